//! The umpire's desk: rulings on retreats, written orders carried out, and reports to post.

mod adjudication;
mod report;
mod ruling;
mod standing;

pub use adjudication::Adjudication;
pub use report::{Markup, Report};
pub use ruling::Ruling;
