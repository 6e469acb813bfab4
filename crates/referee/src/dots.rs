//! The referee of a campaign on dots. It holds the truth, and alone changes it.

use skedaddle_ai::Skill;
use skedaddle_campaign::dots::{Battle, Commander, Watcher};
use skedaddle_files::dots::Record;
use skedaddle_files::{Players, Problem, Problems};
use skedaddle_rules::Side;
use skedaddle_rules::dots::{Event, Game, Order, Position, Refusal};

use crate::{Denial, Seat};

/// A campaign being played, and its record.
pub struct Referee {
    game: Game,
    record: Record,
    is_umpired: bool,
}

impl Referee {
    /// One that goes on from the end of a record, and adds to it.
    pub fn new(record: Record) -> Self {
        Self { game: record.game(), record, is_umpired: false }
    }

    /// The same with a game that another has done with, if that is of the same theatre.
    pub fn reusing(record: Record, mut game: Game) -> Self {
        if !std::sync::Arc::ptr_eq(game.position().theatre(), record.theatre())
            || game.position().clock().over
        {
            return Self::new(record);
        }
        game.restore(record.last());
        game.reseed(record.seed());
        Self { game, record, is_umpired: false }
    }

    /// Gives up its record, and its game for another to use.
    pub fn rest(self) -> (Record, Game) {
        (self.record, self.game)
    }

    /// One that goes on from a record at an umpire's desk.
    pub fn umpired(record: Record) -> Self {
        Self { is_umpired: true, ..Self::new(record) }
    }

    /// The game itself. Under fog it is for no player's eyes.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// How things stand. That too is for no player's eyes.
    pub fn position(&self) -> &Position {
        self.game.position()
    }

    /// What a side knows now.
    pub fn view(&self, side: Side) -> Position {
        self.position().seen_by(side)
    }

    /// All of the campaign so far.
    pub fn record(&self) -> &Record {
        &self.record
    }

    /// Gives up its record.
    pub fn finish(self) -> Record {
        self.record
    }

    /// Carries out what a seat orders, and all that follows from it, up to the next battle.
    pub fn submit(&mut self, seat: Seat, order: &Order) -> Result<(), Refusal> {
        self.give(seat, order, false)
    }

    fn give(&mut self, seat: Seat, order: &Order, staff: bool) -> Result<(), Refusal> {
        let half = self.position().clock().side;
        match seat {
            Seat::Side(_) if order.is_ruling() => return Err(Refusal::NotUmpire),
            Seat::Side(side) if side != half && !self.position().clock().over => {
                return Err(Refusal::OtherSidesHalf(half));
            }
            _ => {}
        }
        let entry = self.record.apply(&mut self.game, order)?;
        (entry.adjudicated, entry.staff) = (self.is_umpired, staff);
        Ok(())
    }

    /// Gives the orders of a commander's half, but for any that have been overtaken. Those for a
    /// person's side are marked as his staff's.
    pub fn follow(&mut self, orders: &[Order], watcher: &mut impl Watcher) {
        let side = self.position().clock().side;
        let is_staff = self.record.players().of(side).is_none();
        for order in orders {
            if self.give(Seat::Side(side), order, is_staff).is_ok() {
                watcher.on_the_map(&self.game);
            }
        }
    }

    /// The battle that play waits for.
    pub fn battle(&self) -> Option<Battle> {
        Battle::of(self.position(), self.record.seed())
    }

    /// That battle's record as far as it has gone, which may be nowhere yet.
    pub fn on_hexes(&self) -> Result<skedaddle_files::Record, Problems> {
        if let Some(begun) = self.record.battle() {
            return Ok(begun.clone());
        }
        let no_battle = || Problem::with_file(&self.position().roll().name, Refusal::NoBattle);
        self.battle().ok_or_else(no_battle)?.begin(self.record.players().clone())
    }

    /// Takes in the battle as it has been fought so far. Once it is over, the campaign goes on.
    pub fn take_battle(&mut self, fought: skedaddle_files::Record) -> Result<(), Refusal> {
        let battle = self.battle().ok_or(Refusal::NoBattle)?;
        let end = fought.position(usize::MAX);
        if end.scenario().formations.len() != battle.scenario.formations.len() {
            return Err(Refusal::Result("it is for other units".into()));
        }
        self.record.keep_battle(Some(fought));
        if !end.clock().over {
            return Ok(());
        }
        self.give(Seat::Umpire, &Order::Result(battle.outcome(&end).into()), false)
    }

    /// Drops what has been fought on hexes of the open battle, which is to be settled elsewhere.
    pub fn drop_battle(&mut self) {
        self.record.keep_battle(None);
    }

    /// Has the rest of the open battle fought by the Union's commander and the Confederacy's.
    pub fn leave_to(
        &mut self,
        skills: [Skill; 2],
        watcher: &mut impl Watcher,
    ) -> Result<(), Problems> {
        let fought = fight(self.on_hexes()?, self.battle().as_ref(), skills, watcher);
        let name = self.position().roll().name.clone();
        self.take_battle(fought).map_err(|refusal| Problem::with_file(name, refusal))?;
        watcher.on_the_map(&self.game);
        Ok(())
    }

    /// Plays on to the end between the Union's commander and the Confederacy's.
    pub fn play_out(
        &mut self,
        commanders: &mut [Commander; 2],
        watcher: &mut impl Watcher,
    ) -> Result<(), Problems> {
        while !self.position().clock().over {
            match self.position().to_act() {
                Some(side) => {
                    self.follow(&commanders[side as usize].half(&self.view(side)), watcher);
                }
                None => self.leave_to(commanders.each_ref().map(Commander::skill), watcher)?,
            }
        }
        Ok(())
    }

    /// Goes back to when the record had so many entries. A side may do that within its half, as far
    /// as the last die roll or, under fog, the last that it learnt of the enemy.
    pub fn undo(&mut self, side: Side, entries: usize) -> Result<(), Denial> {
        let undone = self.record.entries().get(entries..).unwrap_or_default();
        let ends = |event: &Event| matches!(event, Event::HalfEnded { .. } | Event::Met { .. });
        if undone.is_empty()
            || self.position().to_act() != Some(side)
            || undone.iter().any(|entry| entry.seen_by(None).any(ends))
        {
            return Err(Denial::NothingToUndo);
        } else if undone.iter().any(|entry| entry.rolled) {
            return Err(Denial::Rolled);
        }
        let before = self.record.position(entries);
        let [then, now] = [&before, self.position()].map(|truth| truth.seen_by(side));
        let is_news =
            |id| then[id] != now[id] && now[id].station.status != skedaddle_rules::Status::Hidden;
        if before.hides() && before.roll().army(side.enemy()).any(is_news) {
            return Err(Denial::Revealed);
        }
        self.record.truncate(entries);
        self.game.restore(before.snapshot());
        Ok(())
    }
}

/// The commander that each side's staff is: the one that the record names, or else a veteran.
pub fn staff(players: &Players) -> [Skill; 2] {
    Side::BOTH
        .map(|side| players.of(side).and_then(|name| name.parse().ok()).unwrap_or(Skill::Veteran))
}

/// A battle's record, played on to its end by the Union's commander and the Confederacy's.
pub fn fight(
    begun: skedaddle_files::Record,
    battle: Option<&Battle>,
    skills: [Skill; 2],
    watcher: &mut impl Watcher,
) -> skedaddle_files::Record {
    let Some(battle) = battle else { return begun };
    let mut commanders = Side::BOTH.map(|side| battle.commander(side, skills[side as usize]));
    let mut referee = crate::Referee::new(begun);
    // The commanders do not go by any orders that a player left.
    for side in Side::BOTH {
        _ = referee.submit(
            Seat::Umpire,
            skedaddle_files::Command::Cancel { side, units: Vec::new() }.into(),
        );
    }
    while let Some(side) = referee.to_act() {
        let commander = &mut commanders[side as usize];
        let order = commander.order(referee.game().view());
        referee.note_roles(|| commander.new_roles());
        if referee.submit(Seat::Side(side), order.into()).is_err() {
            let default = referee.game().view().default_order();
            if referee.submit(Seat::Side(side), default.into()).is_err() {
                break;
            }
        }
        watcher.in_battle(referee.game());
    }
    referee.finish()
}
