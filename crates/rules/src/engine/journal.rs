//! The journal, in which systems note the events of the order being carried out.

use bevy_ecs::prelude::Resource;

use crate::{Event, Scenario};

/// How an event is told. The section of the rulebook that causes it implements this.
pub(crate) trait Dispatch {
    /// One sentence that says what happened.
    fn sentence(&self, scenario: &Scenario) -> String;

    /// Whether one read from a record can be told. Its units have been checked already.
    fn fits(&self, _scenario: &Scenario) -> bool {
        true
    }
}

/// How much of what happens a game writes down. Less is faster.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Detail {
    /// Nothing, for looking ahead.
    Nothing,
    /// All but marches and the hexes that a retreat could not take, for statistics.
    Brief,
    /// Everything, for records.
    #[default]
    Full,
}

/// The events of the order being carried out.
#[derive(Resource, Default)]
pub(crate) struct Journal {
    pub events: Vec<Event>,
    pub detail: Detail,
}

impl Journal {
    /// Takes a closure, so that an event that is not kept costs nothing.
    #[inline]
    pub fn note(&mut self, event: impl FnOnce() -> Event) {
        if self.detail != Detail::Nothing {
            self.events.push(event());
        }
    }

    #[inline]
    pub fn note_in_full(&mut self, event: impl FnOnce() -> Event) {
        if self.detail == Detail::Full {
            self.events.push(event());
        }
    }
}
