//! Skedaddle's files: scenarios, campaigns, rosters, game records and reports. Whatever is wrong
//! with one comes back as [`Problems`], each with its file, its line and its cause.

mod disk;
pub mod dots;
mod json;
mod problem;
mod record;
mod report;
mod scenario;
mod source;

pub use disk::{Access, Folder, Loss, Output, PendingFile, Sealed, seal, seal_with, vouches_for};
pub use dots::{Playable, Recorded};
pub use json::{
    event_json, hours_per_turn, position_json, position_message, read_reply, time_json,
};
pub use problem::{Problem, Problems};
pub use record::command::{Answer, Assignment, Command, StandingAnswer};
pub use record::legacy::settings_for_rules;
pub use record::posts::{NoteKind, PostNote};
pub use record::standing::{Nickname, Pending, Standing, Week};
pub use record::{
    ComputersGame, Entry, Lines, Occasion, Players, ReadersCopy, Record, Recorder, SideRecord,
    Verifier, fresh_seed,
};
pub use report::{Block, Markup, Report, Ruling};
pub use scenario::campaign::{CampaignFile, Member, Stage, Verdict, Whereabouts};
pub use scenario::clock::{DATE_FORM, read_date, read_time};
pub use scenario::generate::{Recipe, draft_battle, generate};
pub use scenario::roster::{Account, Listing, Roster, RosterUpdate, escape_formula};
pub use scenario::units::MOST_GUNS;
pub use scenario::{Edit, Key, SIDES, ScenarioFile, built_in, is_key, is_picture, write_scenario};
pub use source::{Source, text_of};
