//! Batches of AI-against-AI games, and their statistics.

mod batch;
mod outcome;
mod summary;

pub use batch::{Batch, Failure, whim};
pub use outcome::Outcome;
pub use summary::{Summary, Wins, wilson};
