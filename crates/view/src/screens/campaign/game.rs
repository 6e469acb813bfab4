//! The campaign being played: its referee, who is looking, and the file that it is saved in.

use std::path::Path;

use bevy::prelude::*;
use skedaddle_files::dots::{Entry, Record};
use skedaddle_referee::dots::Referee;
use skedaddle_referee::{Denial, Seat};
use skedaddle_rules::dots::{Event, Order, Position};
use skedaddle_rules::{Side, UnitId};
use skedaddle_story::{Chronicle, Passage};

use crate::app::navigation::Launch;
use crate::app::words::sentence;
use crate::storage::Save;

#[derive(Resource)]
pub struct Campaign {
    referee: Referee,
    save: Save,
    /// What the player who is looking knows.
    view: Position,
    viewer: Side,
    /// What he knows of the last two days.
    news: Vec<Passage>,
    /// The screen shows nothing until the next person says that he is ready.
    is_curtained: bool,
    /// How many entries have been put on show for him.
    pub told: usize,
    /// How long the record was before each thing that he did.
    marks: Vec<usize>,
}

impl Campaign {
    pub fn new(record: Record, save: Save) -> Self {
        let referee = Referee::new(record);
        let (record, truth) = (referee.record(), referee.position());
        let sides = [truth.clock().side, truth.clock().side.enemy()];
        let person = sides.into_iter().find(|&side| record.players().of(side).is_none());
        let mut campaign = Self {
            view: truth.clone(),
            viewer: person.unwrap_or(truth.roll().withdrawing),
            news: Vec::new(),
            is_curtained: record.kept_from().len() > 1,
            told: record.entries().len(),
            marks: Vec::new(),
            referee,
            save,
        };
        campaign.changed();
        campaign
    }

    /// All of it, for saving and for the computer. Under fog it is not for showing.
    pub fn record(&self) -> &Record {
        self.referee.record()
    }

    pub fn view(&self) -> &Position {
        &self.view
    }

    pub fn viewer(&self) -> Side {
        self.viewer
    }

    pub fn news(&self) -> &[Passage] {
        &self.news
    }

    /// Those of them that are the enemy's last half.
    pub fn enemys_marches(&self) -> impl Iterator<Item = &Passage> {
        let since = self.since_half_of(self.viewer);
        self.news.iter().filter(move |own| {
            own.entries.end > since && own.beat.before().clock().side != self.viewer
        })
    }

    pub fn is_human(&self, side: Side) -> bool {
        self.record().players().of(side).is_none()
    }

    pub fn is_curtained(&self) -> bool {
        self.is_curtained
    }

    /// Whether the next order is for the person who is looking.
    pub fn has_say(&self) -> bool {
        self.view.to_act() == Some(self.viewer) && self.is_human(self.viewer) && !self.is_curtained
    }

    pub fn file(&self) -> Option<&Path> {
        self.save.file()
    }

    /// Why it is not being saved, if it is not.
    pub fn trouble(&self) -> Option<String> {
        self.save.trouble()
    }

    /// The entries since a side last gave `end`.
    fn since_half_of(&self, side: Side) -> usize {
        let ends = |entry: &Entry| {
            entry.order == "end"
                && entry.seen_by(None).any(|event| matches!(*event, Event::HalfEnded { side: own } | Event::Met { attacker: own, .. } if own == side))
        };
        self.record().entries().iter().rposition(ends).unwrap_or(0)
    }

    fn changed(&mut self) {
        self.save.sync(self.referee.record());
        self.view = self.referee.view(self.viewer);
        let since =
            self.record().start_of_turn(self.view.clock().turn.saturating_sub(6))..usize::MAX;
        self.news = Chronicle::of(self.record(), since, Some(self.viewer)).passages;
    }

    /// Has the right person looking. Under fog that waits behind a curtain, and so does a battle,
    /// which both must agree how to fight. It says whether anything changed.
    pub fn hand_over(&mut self) -> bool {
        let next = self.view.to_act().filter(|&side| self.is_human(side) && side != self.viewer);
        let is_secret = self.referee.position().hides()
            && Side::BOTH.map(|side| self.is_human(side)) == [true; 2];
        match next {
            _ if self.is_curtained => return false,
            _ if is_secret && (next.is_some() || self.view.to_act().is_none()) => {
                self.is_curtained = true;
            }
            Some(side) => {
                self.viewer = side;
                self.changed();
            }
            None => return false,
        }
        true
    }

    /// Whoever is to act sits down, and is to be shown what he has missed.
    pub fn take_seat(&mut self) {
        let Some(side) = self.view.to_act().or(self.view.clock().over.then_some(self.viewer))
        else {
            return;
        };
        (self.viewer, self.is_curtained) = (side, false);
        self.told = self.since_half_of(side);
        self.changed();
    }

    /// Gives some orders as one deed. If none can be carried out, it says why the first cannot.
    pub fn give(&mut self, orders: &[Order]) -> Result<(), String> {
        let (before, mut refusals) = (self.record().entries().len(), Vec::new());
        for order in orders {
            let done = self.referee.submit(Seat::Side(self.viewer), order);
            refusals.extend(done.err().map(|refusal| match order.unit() {
                Some(unit) => format!("{}: {refusal}.", self.view.roll()[unit].name),
                None => sentence(refusal),
            }));
            // Each is saved by itself, in case the window is killed between two.
            self.save.sync(self.referee.record());
        }
        self.marks.extend((self.record().entries().len() > before).then_some(before));
        self.changed();
        refusals.into_iter().next().map_or(Ok(()), Err)
    }

    /// What a commander or a staff knows of the half that it is.
    pub fn view_to_act(&self) -> Position {
        self.referee.view(self.view.clock().side)
    }

    /// Those of the viewer's units that he has given orders in this half, or that are on a march
    /// of his.
    pub fn ordered(&self) -> Vec<UnitId> {
        let entries = self.record().entries();
        let closes = |entry: &Entry| {
            entry.seen_by(None).any(|event| matches!(event, Event::HalfEnded { .. }))
        };
        let half = entries.iter().rposition(closes).map_or(0, |last| last + 1);
        let is_ordered = |&unit: &UnitId| {
            let id = &*self.view.roll()[unit].id;
            let last = entries.iter().rposition(|entry| entry.order.split(' ').nth(1) == Some(id));
            last.is_some_and(|last| {
                !entries[last].staff && (last >= half || self.view.is_under_way(unit))
            })
        };
        self.view.on_map(self.viewer).filter(is_ordered).collect()
    }

    /// Carries out a commander's half.
    pub fn follow(&mut self, orders: &[Order]) {
        self.referee.follow(orders, &mut ());
        self.changed();
    }

    pub fn undo(&mut self) -> Result<(), String> {
        // A resumed game has no marks, and goes back an order at a time.
        let mark = self.marks.last().copied().or(self.record().entries().len().checked_sub(1));
        let mark = mark.ok_or(Denial::NothingToUndo);
        mark.and_then(|mark| self.referee.undo(self.viewer, mark)).map_err(sentence)?;
        self.marks.pop();
        self.told = self.told.min(self.record().entries().len());
        self.changed();
        Ok(())
    }

    /// The open battle, as far as it has gone.
    pub fn on_hexes(&self) -> Result<skedaddle_files::Record, String> {
        self.referee.on_hexes().map_err(|problems| problems.to_string())
    }

    /// The way to the battle screen, to fight it there.
    pub fn go_to_battle(&mut self) -> Result<Launch, String> {
        self.take_battle(self.on_hexes()?)?;
        Ok(Launch::Campaign(self.record().clone(), self.file().map(Into::into)))
    }

    pub fn take_battle(&mut self, fought: skedaddle_files::Record) -> Result<(), String> {
        let taken = self.referee.take_battle(fought).map_err(sentence);
        self.changed();
        taken
    }

    /// Takes the result of the one that he has come back from.
    pub fn take_finished_battle(&mut self) -> Result<(), String> {
        self.record().battle().cloned().map_or(Ok(()), |fought| self.take_battle(fought))
    }
}
