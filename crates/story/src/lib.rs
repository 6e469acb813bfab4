//! A game told as a story: its fights, its turning points, and the film of its highlights.
//! It reads only the record that it is given, so one side's record tells only what that side knew.

mod chapters;
mod chronicle;
mod fights;
mod incidents;
mod wording;

use skedaddle_chart::Reel;
use skedaddle_files::Record;

pub use chapters::{Chapter, Story};
pub use chronicle::{Chronicle, Passage};
pub use fights::Fight;

/// A record as something to film.
pub fn reel(record: &Record) -> Reel<'_> {
    Reel { events: record.events(), position: Box::new(|entries| record.position(entries)) }
}
