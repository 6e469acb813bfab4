//! The commands and their flags. Each doc comment here is also the `--help` text.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};
use skedaddle_ai::Skill;
use skedaddle_rules::Hex;

const EXAMPLES: &str = "\
Examples:
  skedaddle                                  open the menu
  skedaddle play change-of-base --side union
  skedaddle sim change-of-base --games 1000 --set embarkation.beach_day=2
  skedaddle retreat position.toml --from 2712 --attacker 2612

SCENARIO is a file, or the name of a built-in scenario.";

/// An American Civil War hex wargame about the fighting withdrawal.
#[derive(Parser)]
#[command(version, after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Play a battle in the window
    Play(Play),
    /// Play AI against AI, and sum up the games
    Sim(Sim),
    /// Animate a game record
    Replay(Replay),
    /// Play a record again and check it to the end
    Verify {
        /// One or more game records
        #[arg(required = true)]
        records: Vec<PathBuf>,
    },
    /// Adjudicate one retreat, and explain it
    Retreat(Retreat),
    /// Carry out written orders for both sides
    Adjudicate(Adjudicate),
    /// Check a scenario, and report every problem
    Check {
        /// A scenario file, or a built-in name
        scenario: PathBuf,
    },
    /// Show a scenario
    View(View),
    /// Print a random battle as a scenario file
    Generate(Generate),
    /// List the built-in scenarios
    Scenarios,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Seat {
    Union,
    Confederate,
    /// Hot-seat: people play both sides
    Both,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Format {
    Text,
    Markdown,
    Bbcode,
}

impl From<Format> for skedaddle_files::Markup {
    fn from(format: Format) -> Self {
        match format {
            Format::Text => Self::Text,
            Format::Markdown => Self::Markdown,
            Format::Bbcode => Self::BbCode,
        }
    }
}

#[derive(Args)]
pub struct Play {
    /// A scenario file, or a built-in name [default: change-of-base]
    #[arg(conflicts_with = "resume")]
    pub scenario: Option<PathBuf>,
    /// Your side [default: the withdrawing one]
    #[arg(long, ignore_case = true)]
    pub side: Option<Seat>,
    /// The commander against you: random, recruit, veteran or general [default: veteran]
    #[arg(long, value_name = "NAME")]
    pub opponent: Option<Skill>,
    /// Decides the dice [default: by chance]
    #[arg(long, value_name = "N", conflicts_with = "resume")]
    pub seed: Option<u64>,
    /// Go on with a saved game
    #[arg(long, value_name = "RECORD")]
    pub resume: Option<PathBuf>,
    /// Save the game in this file, and not among your other games
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
}

#[derive(Args)]
pub struct Sim {
    /// A scenario file, or a built-in name
    pub scenario: PathBuf,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u64).range(1..=1_000_000_000))]
    pub games: u64,
    /// The first game's seed; each later game has the next
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// The Union's commander: random, recruit, veteran or general
    #[arg(long, value_name = "NAME", default_value = "veteran")]
    pub union: Skill,
    /// The Confederacy's commander
    #[arg(long, value_name = "NAME", default_value = "veteran")]
    pub confederate: Skill,
    /// How many games to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// Change a rule or a scenario value, such as `retreat.loss_step=200`
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<String>,
    /// Write each game's record in this folder
    #[arg(long, value_name = "DIR")]
    pub records: Option<PathBuf>,
    /// Write a row for each game in this file
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Replay {
    /// A game record
    pub record: PathBuf,
    /// Write a picture and open no window: a .gif of the play, or a .png or .svg of its end
    #[arg(long, value_name = "FILE")]
    pub export: Option<PathBuf>,
    /// Only these turns, such as 7 or 7-9
    #[arg(long, value_name = "A[-B]", group = "span", value_parser = turns)]
    pub turns: Option<RangeInclusive<u16>>,
    /// Only this retreat, counted from 1, cropped to the action
    #[arg(long, value_name = "N", group = "span")]
    pub retreat: Option<usize>,
    /// Only up to this order, counted from 1; 0 is the start
    #[arg(long, value_name = "N", group = "span")]
    pub order: Option<usize>,
    /// Draw every unit's whole track, as wide as its strength
    #[arg(long)]
    pub tracks: bool,
}

fn turns(text: &str) -> Result<RangeInclusive<u16>, &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let turns = first
        .parse()
        .ok()
        .zip(last.parse().ok())
        .filter(|&(first, last)| 0 < first && first <= last);
    turns
        .map(|(first, last)| first..=last)
        .ok_or("write a turn or a span of them, such as 7 or 7-9")
}

#[derive(Args)]
pub struct Generate {
    /// Decides the map and the armies
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// Counters a side; the map grows to suit
    #[arg(long, value_name = "N", default_value_t = 12, value_parser = clap::value_parser!(u16).range(4..=250))]
    pub units: u16,
    /// Leave out the sea
    #[arg(long)]
    pub inland: bool,
    /// The side that has to get away
    #[arg(long, value_name = "SIDE", default_value = "union", value_parser = ["union", "confederate"])]
    pub withdrawing: String,
}

#[derive(Args)]
pub struct View {
    /// A scenario file, or a built-in name
    pub scenario: PathBuf,
    /// Write a picture and open no window: .png, .svg or .gif
    #[arg(long, value_name = "FILE")]
    pub export: Option<PathBuf>,
}

#[derive(Args)]
pub struct Retreat {
    /// A scenario file, or a built-in name
    pub scenario: PathBuf,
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
pub struct Adjudicate {
    /// A scenario to start from, or a record to go on from
    #[arg(value_name = "SCENARIO|RECORD")]
    pub start: PathBuf,
    /// The orders file
    pub orders: PathBuf,
    /// The faces that the next rolls show, for people who roll real dice
    #[arg(long, value_name = "4,3,…", value_delimiter = ',')]
    pub dice: Vec<u8>,
    /// Decides the dice that are not given [default: 1, or the record's own]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Change a rule or a scenario value
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<String>,
    /// How to mark up the report, for posting
    #[arg(long, default_value = "text", ignore_case = true, conflicts_with = "json")]
    pub format: Format,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    /// Write the game so far as a record
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
}
