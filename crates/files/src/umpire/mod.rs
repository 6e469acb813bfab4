//! The umpire's desk: rulings on retreats, written orders carried out, and reports to post.
//!
//! A `clerk` makes posts into a `docket`, a `sitting` gives that to the game, and an `adjudication` tells of it.

mod adjudication;
mod answers;
mod clerk;
mod docket;
mod drafts;
mod halves;
mod leg;
pub(crate) mod phrases;
mod report;
mod ruling;
mod sitting;
mod standing;
mod tasks;
pub(crate) mod way;

pub use adjudication::Adjudication;
pub use report::{Markup, Report};
pub use ruling::Ruling;
pub use sitting::Sitting;
