//! The desk of a campaign on dots. Posts are read by the same grammar as a battle's, and given to the
//! campaign's referee. A battle that arises is left to the staffs, or goes to a table.

mod batch;
mod bridges;
mod contact;
mod gazetteer;
mod meaning;
mod options;
mod posts;
mod report;
mod result;
mod run;

pub use contact::Contact;
pub use options::Desk;
pub use report::{Adjudication, Note};
pub use result::Settled;
