//! What the top bar tells of a position, on hexes or on dots.

use skedaddle_rules::{Position, Scenario, Side, Tally, dots};

use crate::app::words::plural;

pub struct Moment<'a> {
    pub scenario: &'a Scenario,
    pub tally: Tally,
    pub viewer: Option<Side>,
    pub now: String,
    pub turn: String,
    pub is_on_hexes: bool,
    /// The battle whose score is forecast.
    pub scored: Option<&'a Position>,
}

impl<'a> From<&'a Position> for Moment<'a> {
    fn from(position: &'a Position) -> Self {
        let scenario = position.scenario();
        let (tally, viewer) = (position.tally(scenario.withdrawing), position.viewer());
        let (now, turn) = (now(position), turn(position));
        Self { scenario, tally, viewer, now, turn, is_on_hexes: true, scored: Some(position) }
    }
}

impl<'a> From<&'a dots::Position> for Moment<'a> {
    fn from(position: &'a dots::Position) -> Self {
        let (scenario, turn) = (position.roll(), position.clock().turn);
        let (tally, viewer) = (position.tally(scenario.withdrawing), position.viewer());
        let now = position.theatre().turn_name(turn);
        let turn = format!("Turn {turn} of {}", scenario.calendar.turns);
        Self { scenario, tally, viewer, now, turn, is_on_hexes: false, scored: None }
    }
}

impl Moment<'_> {
    pub fn unscored(self) -> Self {
        Self { scored: None, ..self }
    }
}

fn now(position: &Position) -> String {
    let (scenario, clock) = (position.scenario(), position.clock());
    scenario.date_and_time(scenario.calendar.first_hour(clock.turn + u16::from(clock.over)))
}

fn turn(position: &Position) -> String {
    let (calendar, turn) = (&position.scenario().calendar, position.clock().turn);
    let change =
        (turn..=calendar.turns).find(|&later| calendar.is_night(later) != position.is_night());
    let light = change.map(|later| {
        let next = if position.is_night() { "dawn" } else { "dusk" };
        format!(" · {next} in {}", plural(calendar.length(later - turn), "hour"))
    });
    format!("Turn {turn} of {}{}", calendar.turns, light.unwrap_or_default())
}
