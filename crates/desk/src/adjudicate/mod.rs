//! Players' posts carried out, and a report of it.
//!
//! A `parser` makes the files into one `batch` of commands, a `run` gives those to the referee,
//! and an `adjudication` tells of it.

mod adjudication;
mod answers;
mod batch;
mod campaign;
mod draft;
mod parser;
mod revisions;
mod run;
mod situation;
mod typed;

pub use adjudication::Adjudication;
pub use campaign::next_battle;
pub use draft::Draft;
pub use run::{Desk, Perusal, Perused};
pub use typed::Clerk;
