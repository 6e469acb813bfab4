//! The flags of the umpire's commands.

use std::path::PathBuf;

use clap::Args;
use skedaddle_desk::Evacuation;
use skedaddle_rules::{Hex, Side};

use super::{Format, Outlook, side};

#[derive(Args)]
pub struct Retreat {
    /// A scenario file, a built-in name or a record
    #[arg(value_name = "SCENARIO|RECORD")]
    pub scenario: PathBuf,
    /// Take a record as this turn begins, and not at its end
    #[arg(long, value_name = "N")]
    pub turn: Option<u16>,
    /// The hex of the stack that is driven
    #[arg(long, value_name = "HEX")]
    pub from: Hex,
    /// The main attacker's hex
    #[arg(long, value_name = "HEX")]
    pub attacker: Hex,
    /// It is a rout, not a retreat
    #[arg(long)]
    pub rout: bool,
    /// Of equally good routes, choose the one that ends nearest this hex
    #[arg(long, value_name = "HEX")]
    pub toward: Option<Hex>,
    /// Check this route, and take it
    #[arg(long, value_name = "HEX,HEX…", value_delimiter = ',')]
    pub route: Option<Vec<Hex>>,
    /// Also write a picture of it: .gif, .png or .svg
    #[arg(long, value_name = "FILE")]
    pub export: Option<PathBuf>,
    /// Draw castings in place of counters
    #[arg(long, requires = "export")]
    pub figures: bool,
    #[command(flatten)]
    pub umpire: Umpire,
}

#[derive(Args)]
pub struct Adjudicate {
    /// A scenario to start from, or a record to go on from
    #[arg(value_name = "SCENARIO|RECORD")]
    pub start: PathBuf,
    /// The orders file, or one from each player in any order
    #[arg(required_unless_present_any = ["umpires", "post", "result", "silent"])]
    pub orders: Vec<PathBuf>,
    /// Your own results and corrections, which are carried out first
    #[arg(long = "umpire", value_name = "FILE")]
    pub umpires: Option<PathBuf>,
    /// Stop at a choice that is the other player's, and list what he may do; on dots, stop at a battle
    #[arg(long)]
    pub ask: bool,
    /// On dots: the result of the battle that play stopped at, as its roster, its record, or `staff`
    #[arg(long, value_name = "FILE")]
    pub result: Option<PathBuf>,
    /// With such a roster: the side that has to leave the field [default: the weaker]
    #[arg(long, value_name = "SIDE", requires = "result", ignore_case = true, value_parser = side())]
    pub beaten: Option<Side>,
    /// On dots: have this side's staff play its next half
    #[arg(long, value_name = "SIDE", ignore_case = true, value_parser = side())]
    pub silent: Vec<Side>,
    /// Go back to the start of this turn; the record that it came from is never written over
    #[arg(long, value_name = "N")]
    pub turn: Option<u16>,
    /// The faces that the next rolls show, for people who roll real dice
    #[arg(long, value_name = "4,3,…", value_delimiter = ',')]
    pub dice: Vec<u8>,
    /// Decides the dice that are not given [default: the record's own, or else by chance]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    #[command(flatten)]
    pub umpire: Umpire,
    #[command(flatten)]
    pub outlook: Outlook,
    /// Write the game so far as a record, which holds all that both sides know
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Write each player's report and pictures, and your own, in this folder
    #[arg(long, value_name = "DIR")]
    pub post: Option<PathBuf>,
    /// Carry out nothing: write the posts in the strict form, with what was not understood as comments
    #[arg(long, value_name = "FILE")]
    pub draft: Option<PathBuf>,
}

#[derive(Args)]
pub struct Report {
    /// A game record
    pub record: PathBuf,
    /// The turn to report [default: the last that was played]
    #[arg(long, value_name = "N")]
    pub turn: Option<u16>,
    #[command(flatten)]
    pub outlook: Outlook,
    /// How to mark up the report, for posting
    #[arg(long, default_value = "text", ignore_case = true, conflicts_with = "json")]
    pub format: Format,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Umpire {
    /// Change a rule or a scenario value
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<String>,
    /// How to mark up the report, for posting
    #[arg(long, default_value = "text", ignore_case = true, conflicts_with = "json")]
    pub format: Format,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Evacuate {
    /// When loading begins, such as "1862-07-01 16:00"
    #[arg(long, value_name = "TIME")]
    pub start: String,
    /// How many ports load at once
    #[arg(long, value_name = "N", value_parser = sites())]
    pub ports: u8,
    /// How many beaches do; they take only units without their equipment
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = sites())]
    pub beaches: u8,
    /// When loading must end: a date and time, or the next such time of day
    #[arg(long, value_name = "TIME")]
    pub deadline: Option<String>,
    /// Units leave their equipment, unless the roster's `equipment` column says `with`
    #[arg(long)]
    pub without_equipment: bool,
    #[command(flatten)]
    pub tabletop: Tabletop,
}

fn sites() -> clap::builder::RangedI64ValueParser<u8> {
    clap::value_parser!(u8).range(0..=i64::from(Evacuation::MOST_SITES))
}

#[derive(Args)]
pub struct Pursue {
    /// The side that has to get away
    #[arg(long, value_name = "SIDE", ignore_case = true, value_parser = side())]
    pub withdrawing: Side,
    /// On the table, cavalry pinned the rearguard
    #[arg(long, conflicts_with = "road_blocked")]
    pub pinned: bool,
    /// On the table, the enemy blocked the rearguard's road
    #[arg(long)]
    pub road_blocked: bool,
    /// A trapped rearguard surrenders, and does not skedaddle
    #[arg(long)]
    pub surrender: bool,
    #[command(flatten)]
    pub tabletop: Tabletop,
}

#[derive(Args)]
pub struct Tabletop {
    /// A CSV, .xlsx or .ods file with a unit to a row, and the columns name, arm, and men or castings
    pub roster: PathBuf,
    /// The faces that the next rolls show, for people who roll real dice
    #[arg(long, value_name = "4,3,…", value_delimiter = ',')]
    pub dice: Vec<u8>,
    /// Decides the dice that are not given [default: by chance]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Write the roster with its losses in this CSV file
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
    #[command(flatten)]
    pub umpire: Umpire,
}

#[derive(Args)]
pub struct Muster {
    /// A CSV, .xlsx or .ods file with a unit to a row
    pub roster: PathBuf,
    /// How many campaign turns pass; 0 only lists the army
    #[arg(long, value_name = "N")]
    pub turns: u16,
    /// Write the roster as it then stands in this CSV file
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
    #[command(flatten)]
    pub umpire: Umpire,
}
