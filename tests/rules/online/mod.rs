//! Games between people who are apart, with no server: a match, and a guest in each seat.

mod play;
mod secrets;
mod terms;

use std::sync::LazyLock;

use skedaddle_files::Recorded;
use skedaddle_online::{
    Ask, Denial, Guest, Match, Moment, Move, News, Proposal, Request, Seat, Spares, Status,
};
use skedaddle_rules::{Position, Side};

/// All passes through JSON, as it would on its way to a database or a player.
fn sent<T: serde::Serialize + serde::de::DeserializeOwned>(value: &T) -> T {
    serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap()
}

/// All the tests' games pass their `World`s round, as a server's do.
static SPARES: LazyLock<Spares> = LazyLock::new(Spares::default);

/// It is empty only while its match rests.
struct Held(Option<Box<Match>>);

impl std::ops::Deref for Held {
    type Target = Match;

    fn deref(&self) -> &Match {
        self.0.as_ref().unwrap()
    }
}

impl std::ops::DerefMut for Held {
    fn deref_mut(&mut self) -> &mut Match {
        self.0.as_mut().unwrap()
    }
}

struct Table {
    game: Held,
    moves: Vec<Move>,
    guests: [Guest; 4],
    moment: Moment,
    /// By seat, all that he has been sent.
    heard: [Vec<String>; 4],
}

impl Table {
    fn new(proposal: &Proposal, seed: u64) -> Self {
        Self::of(
            Match::begin(
                "game",
                &proposal.read().unwrap(),
                proposal.terms().unwrap(),
                seed,
                &SPARES,
            )
            .unwrap(),
        )
    }

    fn of((mut game, first): (Match, Move)) -> Self {
        let news = Seat::ALL.map(|seat| game.news(seat, None, 0));
        let heard = news.each_ref().map(|news| vec![serde_json::to_string(news).unwrap()]);
        let guests = news.map(|news| Guest::new(sent(&news)));
        let game = Held(Some(game.into()));
        Self { game, moves: vec![sent(&first)], guests, moment: Moment::default(), heard }
    }

    fn guest(&self, seat: impl Into<Seat>) -> &Guest {
        &self.guests[seat.into() as usize]
    }

    fn status(&self, seat: impl Into<Seat>) -> &Status {
        self.guest(seat).status()
    }

    fn view(&self, seat: impl Into<Seat>) -> &Position {
        self.guest(seat).battle().unwrap().client.view()
    }

    fn to_act(&self) -> Option<Side> {
        self.status(Seat::Umpire).to_act
    }

    fn ask(&mut self, seat: impl Into<Seat>, ask: Ask) -> Result<(), Denial> {
        let seat = seat.into();
        let request =
            Request { number: self.status(seat).number, id: self.moves.len().to_string(), ask };
        let done = self.game.ask(seat, sent(&request), self.moment);
        let answer = done.as_ref().map(|_| self.game.receipt(seat));
        self.heard[seat as usize].push(format!("{answer:?}"));
        done.map(|done| self.store(done))
    }

    fn order(&mut self, seat: impl Into<Seat>, line: &str) -> Result<(), Denial> {
        self.ask(seat, Ask::Order(line.into()))
    }

    /// Lets some seconds go by.
    fn wait(&mut self, seconds: i64) {
        self.moment.now += seconds * 1000;
        let done = self.game.lapse(self.moment).unwrap();
        self.store(done);
    }

    fn store(&mut self, done: Option<Move>) {
        self.moves.extend(done.as_ref().map(sent));
        self.game.0 = self.game.0.take().map(|game| game.rest(&SPARES).wake(&SPARES).into());
        for (seat, guest) in Seat::ALL.into_iter().zip(&mut self.guests) {
            if self.game.receipt(seat).told > guest.told() {
                let news = self.game.news(seat, Some(guest.told()), self.moment.now);
                let news = serde_json::to_string(&news).unwrap();
                guest.apply(serde_json::from_str::<News>(&news).unwrap());
                self.heard[seat as usize].extend([news, self.game.position(seat).to_string()]);
            }
        }
    }

    /// As another server would have it.
    fn reload(&mut self) {
        *self.game = Match::load("game", &self.moves, &SPARES).unwrap();
    }

    /// One who has just opened his link.
    fn newcomer(&mut self, seat: impl Into<Seat>) -> Guest {
        Guest::new(sent(&self.game.news(seat.into(), None, self.moment.now)))
    }

    fn record(&self, seat: Seat, battle: Option<usize>) -> Recorded {
        Recorded::read("", &self.game.record(seat, battle).unwrap()[..]).unwrap()
    }

    /// Checks each of a finished game's records as `verify` would.
    fn verify(&self) {
        for battle in 1..=self.status(Seat::Umpire).fought.len().max(1) {
            match self.record(Seat::Watch, Some(battle)) {
                Recorded::Battle(record) => record.verify("").unwrap(),
                Recorded::Dots(record) => {
                    record.verify("", skedaddle_campaign::dots::Battle::belongs).unwrap();
                }
            }
        }
    }
}

fn fogged(name: &str) -> Proposal {
    Proposal { fog: Some(true), ..Proposal::of(name) }
}
