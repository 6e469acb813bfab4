//! Planning a half: which role each unit gets.

mod bridges;
mod pursuit;
mod timetable;
mod withdrawal;

pub use timetable::draw_up;

use skedaddle_rules::Position;

use crate::situation::Situation;

pub fn assign_roles(position: &Position, situation: &mut Situation) {
    if position.clock().side == position.scenario().withdrawing {
        withdrawal::assign(position, situation);
    } else {
        pursuit::assign(position, situation);
    }
}
