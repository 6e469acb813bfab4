//! Where each seat had got to each time that he had news. A seat gets a mark only when there is
//! something for him to know, so his counts tell nothing of hidden orders.

use serde::{Deserialize, Serialize};
use skedaddle_referee::Notice;
use skedaddle_rules::{Clock, Side};

use crate::{Match, Seat};

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Mark {
    pub number: u64,
    /// How many messages had been said, to anyone.
    pub heard: usize,
    pub extent: Extent,
    /// The fewest entries that an undo may leave him.
    pub floor: usize,
    /// Whether it came of his own play, so that he had seen all before it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_own: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notices: Vec<Notice>,
}

/// How much of the game a seat knows.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Extent {
    /// His entries of the map, the battles that have begun, and his entries of the last of those.
    pub map: usize,
    pub battles: usize,
    pub entries: usize,
    pub clock: Option<Clock>,
    pub to_act: Option<Side>,
}

impl Match {
    /// Whether a seat is kept from all but the clock.
    pub(crate) fn is_blind(&self, seat: Seat) -> bool {
        seat == Seat::Watch && self.play.has_fog()
    }

    fn extent(&mut self, seat: Seat) -> Extent {
        if self.is_blind(seat) {
            let clock = self.play.calendar().map(|(clock, _)| clock);
            let to_act = self.play.to_act().and(clock).map(|clock| clock.side);
            return Extent { clock, to_act, ..Extent::default() };
        }
        let entries = match (&mut self.play.battle, seat.side()) {
            (Some(battle), Some(side)) => battle.known_to(side).0.entries().len(),
            // A battle on a map of dots has no fog.
            _ => self.play.records().next_back().map_or(0, |record| record.entries().len()),
        };
        let map = self.play.map.as_mut().map_or(0, |map| map.told(seat).record().entries().len());
        let (battles, clock, to_act) = (self.play.battles(), self.play.clock(), self.play.to_act());
        Extent { map, battles, entries, clock, to_act }
    }

    /// A seat's next mark, if he has news. `by` has spoken, and the messages after `heard` are new.
    pub(crate) fn next_mark(
        &mut self,
        seat: Seat,
        by: Option<Seat>,
        heard: usize,
        is_play: bool,
        notices: Vec<Notice>,
    ) -> Option<Mark> {
        let (extent, is_own) = (self.extent(seat), is_play && by == Some(seat));
        let last = self.marks[seat as usize].last();
        let sees_all = seat == Seat::Umpire || !self.play.has_fog();
        let has_moved =
            is_own || (is_play && sees_all) || last.is_some_and(|last| last.extent != extent);
        let is_told = self.messages[heard..].iter().any(|message| message.is_for(seat));
        if !(has_moved || is_told || by == Some(seat) || last.is_none()) {
            return None;
        }
        let Mark { number, extent: before, floor, .. } = last.cloned().unwrap_or_default();
        let is_in_half = is_own && (before.battles, before.clock) == (extent.battles, extent.clock);
        let floor = match self.play.battle.as_mut().zip(seat.side()) {
            _ if !is_play => floor,
            Some((battle, side)) => {
                let has_rolled = battle.known_to(side).1.rolled > before.entries;
                if is_in_half && !has_rolled { floor } else { extent.entries }
            }
            None if is_in_half => floor,
            None => extent.map,
        };
        let (number, heard) = (number + u64::from(has_moved), self.messages.len());
        Some(Mark { number, heard, extent, floor, is_own, notices })
    }
}
