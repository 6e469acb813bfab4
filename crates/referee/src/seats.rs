//! What each side is told, and how far it may go back.

use std::sync::Arc;

use skedaddle_files::{Entry, Record, SideRecord};
use skedaddle_rules::{Scenario, Side};

use crate::{Denial, Notice, Opening, Referee, Seat, Undo, Update};

/// What the referee keeps for a side that has sat down.
pub(crate) struct Feed {
    /// Under fog, what it has seen.
    seen: Option<SideRecord>,
    /// What it has been sent: how many entries, and the formations as it knows them.
    sent: usize,
    scenario: Arc<Scenario>,
    /// Whether anybody comes for its notices.
    is_seated: bool,
    notices: Vec<Notice>,
}

impl Feed {
    fn new(truth: &Record, side: Side) -> Self {
        let seen = SideRecord::of(truth, side);
        let scenario = seen.as_ref().map_or(truth, SideRecord::record).scenario().clone();
        Self { seen, sent: 0, scenario, is_seated: true, notices: Vec::new() }
    }

    fn follow<'a>(&'a mut self, truth: &'a Record) -> &'a Record {
        self.seen.iter_mut().for_each(|seen| seen.follow(truth));
        let known = self.seen.as_ref().map_or(truth, SideRecord::record);
        self.sent = self.sent.min(known.entries().len());
        known
    }

    pub(crate) fn rest(&mut self) {
        let Some(seen) = &mut self.seen else { return };
        seen.rest();
        if !self.is_seated {
            self.scenario = seen.record().scenario().clone();
        }
    }

    /// The true entries that a side may not go back past, whatever was rolled.
    fn revealed(&self) -> usize {
        self.seen.as_ref().map_or(0, SideRecord::revealed)
    }

    fn undo(&self, truth: &Record, can_redo: bool) -> Undo {
        let rolled =
            truth.entries().iter().rposition(|entry| entry.rolled).map_or(0, |last| last + 1);
        // The enemy's dice are no more known than his orders.
        let rolled = if rolled > self.revealed() { rolled } else { 0 };
        let own = |entries| self.seen.as_ref().map_or(entries, |seen| seen.within(entries));
        Undo { rolled: own(rolled), revealed: own(self.revealed()), can_redo }
    }
}

impl Referee {
    /// Seats a side, in place of whoever had it. Its updates begin again from here.
    pub fn sit(&mut self, side: Side) -> Opening {
        let feed = self.feeds[side as usize].insert(Feed::new(&self.record, side));
        let view = feed.follow(&self.record).position(0);
        Opening { side, view, players: self.record.players().clone() }
    }

    /// What a side has learnt since it [sat down](Self::sit), or since its last update.
    pub fn update(&mut self, side: Side) -> Update {
        let (to_act, can_redo) = (self.to_act(), self.may_go_back(side) && !self.undone.is_empty());
        let Self { feeds, record, standing, .. } = self;
        let feed = feeds[side as usize].get_or_insert_with(|| Feed::new(record, side));
        let scenario = feed.follow(record).scenario().clone();
        let known = feed.seen.as_ref().map_or(&*record, SideRecord::record).entries();
        let kept = std::mem::replace(&mut feed.sent, known.len());
        let before = std::mem::replace(&mut feed.scenario, scenario.clone());
        let is_news =
            |&unit: &_| !Arc::ptr_eq(&before, &scenario) && before[unit] != scenario[unit];
        Update {
            kept,
            entries: known[kept..].iter().map(Entry::for_player).collect(),
            formations: scenario
                .units()
                .filter(is_news)
                .map(|unit| (unit, scenario[unit].clone()))
                .collect(),
            standing: standing.of_side(side, &scenario),
            notices: std::mem::take(&mut feed.notices),
            to_act,
            undo: feed.undo(record, can_redo),
        }
    }

    /// The game as a side knows it, and how far the side may go back. Nothing counts as sent.
    pub fn known_to(&mut self, side: Side) -> (&Record, Undo) {
        let Self { feeds, record, .. } = self;
        let feed = feeds[side as usize]
            .get_or_insert_with(|| Feed { is_seated: false, ..Feed::new(record, side) });
        feed.follow(record);
        (feed.seen.as_ref().map_or(&*record, SideRecord::record), feed.undo(record, false))
    }

    /// Passes on what came of a request. The notices after `told` are new.
    pub(crate) fn tell_seats(&mut self, told: usize) {
        self.undone.clear();
        for (side, feed) in Side::BOTH.into_iter().zip(&mut self.feeds) {
            let Some(feed) = feed.as_mut().filter(|feed| feed.is_seated) else { continue };
            let is_own = |notice: &&Notice| self.record.scenario()[notice.unit].side == side;
            feed.notices.extend(self.notices[told..].iter().filter(is_own).cloned());
        }
    }

    /// With no fog, either player may. There is nothing that he could learn by it.
    fn may_go_back(&self, side: Side) -> bool {
        !self.game.position().hides() || self.to_act() == Some(side)
    }

    fn feed_to_go_back(&self, seat: Seat) -> Option<&Feed> {
        let Seat::Side(side) = seat else { return None };
        self.feeds[side as usize].as_ref().filter(|_| self.may_go_back(side))
    }

    pub(crate) fn undo(&mut self, seat: Seat, entries: usize) -> Result<(), Denial> {
        self.follow_with_feeds();
        let feed = self.feed_to_go_back(seat).ok_or(Denial::Revealed)?;
        feed.undo(&self.record, false).allows(entries)?;
        let kept =
            feed.seen.as_ref().map_or(entries, |seen| seen.in_truth(entries).max(feed.revealed()));
        match self.record.entries().get(kept..).unwrap_or_default() {
            [] => return Err(Denial::NothingToUndo),
            lost if lost.iter().any(|entry| entry.rolled) => return Err(Denial::Rolled),
            _ => self.undone.push(self.record.truncate(kept)),
        }
        self.follow_record();
        self.follow_with_feeds();
        Ok(())
    }

    pub(crate) fn redo(&mut self, seat: Seat) -> Result<(), Denial> {
        self.feed_to_go_back(seat).ok_or(Denial::NothingToRedo)?;
        let entries = self.undone.pop().ok_or(Denial::NothingToRedo)?;
        self.record.extend(entries);
        self.follow_record();
        Ok(())
    }

    fn follow_with_feeds(&mut self) {
        self.feeds.iter_mut().flatten().for_each(|feed| _ = feed.follow(&self.record));
    }
}
