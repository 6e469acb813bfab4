//! The umpire's desk: players' posts carried out and reported on, and a club's roster settled.
//!
//! `prose` reads a post as commands, and `adjudicate` gives those to the referee. `tabletop` plays
//! a roster that has no map. [`dots`] does all that for a campaign on a map of dots.

mod adjudicate;
pub mod dots;
mod prose;
mod tabletop;
mod words;

pub use adjudicate::{Adjudication, Clerk, Desk, Draft, Perusal, Perused, next_battle};
pub use tabletop::{Evacuation, Pursuit, Settlement, muster};
