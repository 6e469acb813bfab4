//! Planning a half: where home is, and which way out each unit is to use.

mod beaches;
mod outlets;
mod pursuit;
mod timetable;
mod ways;

use skedaddle_rules::{Position, Side};

use crate::judgment::Chooser;
use crate::situation::Situation;
use timetable::Timetable;
pub use ways::Intentions;

/// Works out the whole situation for a side. With no `chooser`, units keep to their intentions.
pub fn appreciate(
    position: &Position,
    side: Side,
    situation: &mut Situation,
    intentions: &mut Intentions,
    chooser: Option<&mut Chooser>,
) {
    situation.take_stock(position, side);
    if !situation.withdrawing {
        pursuit::guess_the_ways(position, situation);
        return situation.survey(position, side);
    }
    let mut timetable = Timetable::draft(position, situation);
    let drafted = intentions.impose(position, situation, &mut timetable);
    timetable.set_home(position, situation);
    timetable.publish(position, situation);
    situation.survey(position, side);
    if let Some(chooser) = chooser
        && intentions.review(position, situation, &mut timetable, &drafted, chooser)
    {
        timetable.publish(position, situation);
    }
}
