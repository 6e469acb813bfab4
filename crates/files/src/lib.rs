//! Skedaddle's files: scenarios, campaigns, orders and game records. Whatever is wrong with one comes back
//! as [`Problems`], each with its file, its line and its cause.

mod campaign;
mod disk;
mod generate;
mod json;
mod orders;
mod post;
mod problem;
mod record;
mod scenario;
mod source;
mod tabletop;
mod umpire;

pub use campaign::{Campaign, Member, Verdict, Whereabouts};
pub use disk::{Access, Loss, Output, PendingFile, Sealed, seal};
pub use generate::{Recipe, generate};
pub use json::hours_per_turn;
pub use json::{event_json, position_json, read_reply};
pub use orders::{OrderLine, read_orders, write_order};
pub use problem::{Problem, Problems};
pub use record::{Account, ComputersGame, Entry, Players, Record, Recorder, fresh_seed};
pub use scenario::{Edit, Key, ScenarioFile, built_in};
pub use source::Source;
pub use tabletop::{Evacuation, Pursuit, Roster, Settlement, inert};
pub use umpire::{Adjudication, Markup, Report, Ruling, Sitting};
pub use {disk::Folder, scenario::is_key, scenario::map::AS_AT_FIRST, source::text_of};
