//! Under fog: what each person at the screen may know, and who is looking now.

use skedaddle_files::{Account, Record};
use skedaddle_rules::{Position, Side};

pub struct Seats {
    /// One for each person. The first is whoever is looking.
    people: Vec<Seat>,
    view: Position,
    /// How long the true record was when he sat down.
    pub since: usize,
    /// The screen shows nothing until the next person says that he is ready.
    pub curtain: bool,
}

struct Seat {
    side: Side,
    account: Account,
    /// How much of his account he had been shown when he last got up.
    watched: usize,
}

impl Seats {
    /// None if there is no fog, or nobody to hide anything from.
    pub fn of(record: &Record, truth: &Position) -> Option<Self> {
        let people = Side::BOTH.into_iter().filter(|&side| record.players().of(side).is_none());
        let seat = |side| {
            let account = Account::of(record, side)?;
            Some(Seat { side, watched: account.last_spoke(), account })
        };
        let seats: Vec<Seat> = people.filter_map(seat).collect();
        let view = truth.seen_by(seats.first()?.side);
        Some(Self { curtain: seats.len() > 1, people: seats, view, since: 0 })
    }

    pub fn side(&self) -> Side {
        self.people[0].side
    }

    pub fn view(&self) -> &Position {
        &self.view
    }

    pub fn account(&self) -> &Account {
        &self.people[0].account
    }

    pub fn follow(&mut self, record: &Record, truth: &Position) {
        self.people.iter_mut().for_each(|seat| seat.account.follow(record));
        self.view = truth.seen_by(self.side());
    }

    /// Whoever is looking has been shown all, and gets up.
    pub fn draw_curtain(&mut self) {
        self.people[0].watched = self.account().record().entries().len();
        self.curtain = true;
    }

    /// A side's player sits down. This gives how much of his account he has been shown already.
    pub fn sit(&mut self, side: Side, record: &Record, truth: &Position) -> usize {
        self.people.sort_by_key(|seat| seat.side != side);
        self.follow(record, truth);
        self.since = record.entries().len();
        self.curtain = false;
        self.people[0].watched
    }
}
