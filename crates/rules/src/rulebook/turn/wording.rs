//! The turn's events in words.

use crate::State;
use crate::engine::prelude::*;

impl Dispatch for event::HalfEnded {
    fn sentence(&self, _: &Scenario) -> String {
        format!("The {} half ends.", self.side)
    }
}

impl Dispatch for event::TurnBegan {
    fn sentence(&self, scenario: &Scenario) -> String {
        let hour = scenario.calendar.first_hour(self.turn);
        format!("Turn {}: {}.", self.turn, scenario.date_and_time(hour))
    }
}

impl Dispatch for event::Recovered {
    fn sentence(&self, scenario: &Scenario) -> String {
        let who = &scenario[self.unit].name;
        match self.state {
            State::Good => format!("{who} is in good order again."),
            State::Disordered | State::Routed => format!("{who} rallies, still in disorder."),
        }
    }
}

impl Dispatch for event::Arrived {
    fn sentence(&self, scenario: &Scenario) -> String {
        format!("{} arrives at {}.", scenario[self.unit].name, scenario.locate(self.hex))
    }
}
