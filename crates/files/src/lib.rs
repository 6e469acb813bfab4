//! Skedaddle's files: scenarios, orders and game records. Whatever is wrong with one comes back
//! as [`Problems`], each with its file, its line and its cause.

mod generate;
mod orders;
mod problem;
mod record;
mod scenario;
mod source;
mod umpire;

pub use generate::{Recipe, generate};
pub use orders::{OrderLine, read_orders, write_order};
pub use problem::{Problem, Problems, suggest};
pub use record::{Entry, Players, Record, Recorder};
pub use scenario::{Edit, ScenarioFile, built_in};
pub use source::{Source, replace_file};
pub use umpire::{Adjudication, Markup, Report, Ruling};
