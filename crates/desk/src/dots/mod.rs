//! The desk of a campaign on dots. Posts are read by the same grammar as a battle's, and given to the
//! campaign's referee. A battle that arises is left to the staffs, or goes to a table.

mod contact;
mod meaning;
mod posts;
mod report;
mod run;

pub use contact::{Contact, Settled};
pub use report::{Adjudication, Note};
pub use run::Desk;
