//! Players' posts carried out, and a report of it.
//!
//! A `parser` makes the files into one `batch` of commands, a `run` gives those to the referee,
//! and an `adjudication` tells of it.

mod adjudication;
mod answers;
mod batch;
mod parser;
mod revisions;
mod run;
mod situation;

pub use adjudication::Adjudication;
pub use run::Desk;
