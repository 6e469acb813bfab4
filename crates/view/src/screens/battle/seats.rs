//! The people at the screen: what each has been told, and who is looking now.

use skedaddle_files::Entry;
use skedaddle_referee::{Client, Referee};
use skedaddle_rules::{Event, Side};

pub struct Seats {
    /// One for each person. The first is whoever is looking.
    people: Vec<Person>,
    is_fogged: bool,
    /// The screen shows nothing until the next person says that he is ready.
    pub curtain: bool,
}

struct Person {
    client: Client,
    /// How much of his record he had been shown when he last got up.
    watched: usize,
}

impl Seats {
    pub fn new(referee: &mut Referee) -> Self {
        let players = referee.record().players().clone();
        let sits = |&side: &Side| players.of(side).is_none() || players.of(side.enemy()).is_some();
        let people = Side::BOTH.into_iter().filter(sits).map(|side| {
            let mut client = Client::new(referee.sit(side));
            client.apply(referee.update(side));
            let is_own = |entry: &Entry| match &*entry.order {
                "end" => entry.events.contains(&Event::HalfEnded { side }),
                order => order != Entry::ENEMY,
            };
            let watched =
                client.record().entries().iter().rposition(is_own).map_or(0, |last| last + 1);
            Person { client, watched }
        });
        let people: Vec<Person> = people.collect();
        let is_fogged = people[0].client.view().viewer().is_some();
        let mut seats = Self { curtain: is_fogged && people.len() > 1, people, is_fogged };
        seats.follow(referee);
        seats
    }

    /// One person, whose opponent is elsewhere.
    pub fn alone(client: Client) -> Self {
        Self { people: vec![Person { client, watched: 0 }], is_fogged: false, curtain: false }
    }

    /// That of whoever is looking.
    pub fn client(&self) -> &Client {
        &self.people[0].client
    }

    pub fn client_mut(&mut self) -> &mut Client {
        &mut self.people[0].client
    }

    /// Tells each what he has learnt. With no fog, whoever has to act is at once the one looking.
    pub fn follow(&mut self, referee: &mut Referee) {
        for Person { client, .. } in &mut self.people {
            client.apply(referee.update(client.side()));
        }
        if !self.is_fogged {
            self.sit(self.client().to_act().unwrap_or(self.client().view().scenario().withdrawing));
        }
    }

    /// Under fog, whoever is looking has been shown all, and gets up. It says whether he did.
    pub fn draw_curtain(&mut self) -> bool {
        let draws = self.is_fogged && !self.curtain;
        if draws {
            self.people[0].watched = self.client().record().entries().len();
            self.curtain = true;
        }
        draws
    }

    /// A side's player sits down. This gives how much of his record he has been shown already.
    pub fn sit(&mut self, side: Side) -> usize {
        self.people.sort_by_key(|person| person.client.side() != side);
        self.curtain = false;
        self.people[0].watched
    }
}
