//! The commands and their flags. Each doc comment here is also the `--help` text.

mod desk;

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum};
use skedaddle_ai::Skill;
use skedaddle_lab::{Entrant, Shard, Vary};
use skedaddle_rules::Side;

pub use desk::{Adjudicate, Evacuate, Muster, Pursue, Report, Retreat, Tabletop, Umpire};

const EXAMPLES: &str = "\
Examples:
  skedaddle
  skedaddle play change-of-base --side union
  skedaddle sim change-of-base --games 1000 --report report.html
  skedaddle sweep change-of-base --vary embarkation.beach_day=0.5,1,2
  skedaddle retreat position.toml --from 2712 --attacker 2612

With no command it opens the menu. SCENARIO is a file, or a name that `scenarios` lists.";

/// An American Civil War hex wargame about the fighting withdrawal.
#[derive(Parser)]
#[command(version, after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    /// Replace a file that would be spared, but never one that the run reads
    #[arg(long, global = true, help_heading = "Files")]
    pub force: bool,
    /// Let a scenario or a campaign name files in this folder too
    #[arg(long, global = true, value_name = "DIR", help_heading = "Files")]
    pub allow_folder: Vec<PathBuf>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Play a battle or a campaign in the window
    #[command(
        after_help = "Example:\n  skedaddle play balls-bluff --side confederate --opponent general"
    )]
    Play(Play),
    /// Keep games between people who are apart, and serve the game's page
    #[command(after_help = "Example:\n  skedaddle serve --site site")]
    Serve(Serve),
    /// Take a seat at a server, in the window
    #[command(after_help = "Example:\n  skedaddle join 'http://127.0.0.1:8000/#seat=SECRET'")]
    Join {
        /// The link that you were given
        link: String,
    },
    /// Play AI against AI, and sum up the games
    #[command(
        after_help = "Example:\n  skedaddle sim change-of-base --games 1000 --set embarkation.port_day=3"
    )]
    Sim(Sim),
    /// Play the same games under each of several values, and compare them
    #[command(
        after_help = "Example:\n  skedaddle sweep change-of-base --vary embarkation.beach_day=0.5,1,2 --report beach.html"
    )]
    Sweep {
        /// A key and its values; `union` and `confederate` vary a commander
        #[arg(long, value_name = "KEY=A,B,C…", required = true)]
        vary: Vec<Vary>,
        /// Fit each side's veteran to each variant first, and say where that changes the answer
        #[arg(long)]
        fit: bool,
        #[command(flatten)]
        sim: Sim,
    },
    /// Look for tricks: short openings that beat the veteran's own
    #[command(after_help = "Example:\n  skedaddle probe change-of-base --side union")]
    Probe(Probe),
    /// Join the shards of a run
    #[command(after_help = "Example:\n  skedaddle merge 1.state 2.state --report all.html")]
    Merge {
        /// The --state file of every shard
        #[arg(required = true)]
        states: Vec<PathBuf>,
        /// Also join the shards' CSV files: 1.csv lies beside 1.state
        #[arg(long, value_name = "FILE")]
        csv: Option<PathBuf>,
        #[command(flatten)]
        output: Output,
    },
    /// List the keys for --set and --vary, with their values and meanings
    #[command(after_help = "Example:\n  skedaddle keys balls-bluff")]
    Keys {
        /// A scenario file, or a built-in name [default: change-of-base]
        scenario: Option<PathBuf>,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Animate a game record
    #[command(
        after_help = "Example:\n  skedaddle replay game.jsonl --retreat 3 --export retreat.gif\n  skedaddle replay game.jsonl --highlights --figures --export story.gif"
    )]
    Replay(Replay),
    /// Say what each of a side's halves cost it, and what the general would have done
    #[command(after_help = "Example:\n  skedaddle review game.jsonl --side union")]
    Review {
        /// A game record
        record: PathBuf,
        /// Whose play to review; under fog it is judged by what that side knew
        #[arg(long, ignore_case = true, value_parser = side())]
        side: Side,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Play a record again and check it to the end
    #[command(after_help = "Example:\n  skedaddle verify game.jsonl")]
    Verify {
        /// One or more game records
        #[arg(required = true)]
        records: Vec<PathBuf>,
        /// How many to check at once [default: one for each core]
        #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
        threads: Option<u16>,
    },
    /// Adjudicate one retreat, and explain it
    #[command(
        after_help = "Example:\n  skedaddle retreat position.toml --from 2712 --attacker 2612 --format bbcode"
    )]
    Retreat(Retreat),
    /// Carry out written orders for both sides
    #[command(
        after_help = "Example:\n  skedaddle adjudicate position.toml orders.txt --dice 6,4 --record week-1.jsonl\n  skedaddle adjudicate game.jsonl union.txt rebels.txt --record game.jsonl --post reports"
    )]
    Adjudicate(Adjudicate),
    /// Give a turn's report again, from the record alone
    #[command(after_help = "Example:\n  skedaddle report game.jsonl --turn 3 --side union")]
    Report(Report),
    /// Give the timetable for shipping a roster, with no map
    #[command(
        after_help = "Example:\n  skedaddle evacuate army.csv --start \"1862-07-01 16:00\" --ports 2 --deadline 06:00"
    )]
    Evacuate(Evacuate),
    /// Settle the pursuit after a tabletop battle, with no map
    #[command(
        after_help = "Example:\n  skedaddle pursue armies.csv --withdrawing union --pinned --dice 4 --out next.csv"
    )]
    Pursue(Pursue),
    /// Let campaign turns pass over a roster, and list who can fight next
    #[command(after_help = "Example:\n  skedaddle muster next.csv --turns 3 --out game-2.csv")]
    Muster(Muster),
    /// Check a scenario or a campaign, and report every problem
    #[command(after_help = "Example:\n  skedaddle check battle.toml")]
    Check {
        /// A scenario or campaign file, or a built-in name
        scenario: PathBuf,
    },
    /// Show a scenario, or how a recorded game stands
    #[command(after_help = "Example:\n  skedaddle view cedar-creek --export map.png")]
    View(View),
    /// Print a random battle as a scenario file
    #[command(
        after_help = "Example:\n  skedaddle generate --seed 7 --units 16 --inland > battle.toml"
    )]
    Generate(Generate),
    /// List the built-in scenarios and campaigns, or print one as a start for your own
    #[command(after_help = "Example:\n  skedaddle scenarios balls-bluff > battle.toml")]
    Scenarios {
        /// The one to print
        name: Option<String>,
    },
    /// Print a shell's completion script
    #[command(after_help = "Example:\n  skedaddle completions bash > skedaddle.bash")]
    Completions {
        /// The shell
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Seat {
    Union,
    Confederate,
    /// Hot-seat: people play both sides
    Both,
}

#[derive(Args)]
pub struct Serve {
    /// 0 takes a free one
    #[arg(long, value_name = "N", default_value_t = 8000)]
    pub port: u16,
    /// The address to listen on; 0.0.0.0 is open to other machines
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
    pub host: String,
    /// A file, which is made if need be, or a postgres:// URL that servers may share
    #[arg(long, value_name = "URL", default_value = "skedaddle.db")]
    pub database: String,
    /// The folder that crates/web/build.sh has written
    #[arg(long, value_name = "DIR")]
    pub site: Option<PathBuf>,
    /// The most games to keep
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    pub games: u32,
    /// The megabytes of games to keep in memory; the server takes up to about twice that
    #[arg(long, value_name = "MB", default_value_t = 350)]
    pub cache: u32,
}

#[derive(Args)]
pub struct Outlook {
    /// Under fog, show only what this side knows
    #[arg(long, ignore_case = true, value_parser = side())]
    pub side: Option<Side>,
}

fn side() -> impl TypedValueParser<Value = Side> {
    PossibleValuesParser::new(["union", "confederate"]).map(|word| {
        if word.eq_ignore_ascii_case("union") { Side::Union } else { Side::Confederate }
    })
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
    /// The commander against you: random, recruit, volunteer, veteran or general [default: veteran]
    #[arg(long, value_name = "NAME")]
    pub opponent: Option<Skill>,
    /// Decides the dice [default: by chance]
    #[arg(long, value_name = "N", conflicts_with = "resume")]
    pub seed: Option<u64>,
    /// Change a rule or a scenario value, such as `fog=true`
    #[arg(long, value_name = "KEY=VALUE", conflicts_with = "resume")]
    pub set: Vec<String>,
    /// Go on with a saved game
    #[arg(long, value_name = "RECORD")]
    pub resume: Option<PathBuf>,
    /// Save the game in this file, and not among your other games
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
}

#[derive(Args)]
pub struct Sim {
    /// A scenario or campaign file, or a built-in name
    pub scenario: PathBuf,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u64).range(1..=1_000_000_000))]
    pub games: u64,
    /// The first game's seed; each later game has the next
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// The Union's commander: random, recruit, volunteer, veteran, general, opening:IDEAS, or run:COMMAND for a bot
    #[arg(long, value_name = "NAME", default_value = "veteran")]
    pub union: Entrant,
    /// The Confederacy's commander
    #[arg(long, value_name = "NAME", default_value = "veteran")]
    pub confederate: Entrant,
    /// How long a bot has for each reply
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    pub patience: Duration,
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
    /// Keep the results in this file as they grow, and go on from it if it exists
    #[arg(long, value_name = "FILE")]
    pub state: Option<PathBuf>,
    /// Play only one part of the seeds, such as 2/8, for `merge` to join
    #[arg(long, value_name = "I/N", requires = "state")]
    pub shard: Option<Shard>,
    #[command(flatten)]
    pub output: Output,
}

#[derive(Args)]
pub struct Probe {
    /// A scenario or campaign file, or a built-in name
    pub scenario: PathBuf,
    /// Look for only this side's tricks
    #[arg(long, ignore_case = true, value_parser = side())]
    pub side: Option<Side>,
    /// How long to search, in per cent of the usual
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u64).range(1..=10_000))]
    pub effort: u64,
    /// How many games to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// Change a rule or a scenario value, such as `retreat.loss_step=200`
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<String>,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=86_400.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("write a number of seconds from 0.001 to 86400")
}

#[derive(Args)]
pub struct Output {
    /// Also write a report with charts and maps, as one HTML file
    #[arg(long, value_name = "FILE")]
    pub report: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Replay {
    /// A game record
    pub record: PathBuf,
    /// Write a picture and open no window: a .gif of the play, a .png or .svg of its end, or a .jsonl copy for readers
    #[arg(long, value_name = "FILE")]
    pub export: Option<PathBuf>,
    /// Only this battle of a campaign on dots, counted from 1; the other flags then count within it
    #[arg(long, value_name = "N")]
    pub battle: Option<usize>,
    /// Only these turns, such as 7 or 7-9
    #[arg(long, value_name = "A[-B]", group = "span", value_parser = turns)]
    pub turns: Option<RangeInclusive<u16>>,
    /// Only this retreat, counted from 1, cropped to the action
    #[arg(long, value_name = "N", group = "span")]
    pub retreat: Option<usize>,
    /// Only this skedaddle, likewise
    #[arg(long, value_name = "N", group = "span")]
    pub skedaddle: Option<usize>,
    /// Only this sailing, likewise
    #[arg(long, value_name = "N", group = "span")]
    pub sailing: Option<usize>,
    /// Only up to this order, counted from 1; 0 is the start
    #[arg(long, value_name = "N", group = "span")]
    pub order: Option<usize>,
    /// The story of the game in under a minute; a .png or .svg is its closing map
    #[arg(long, group = "span", requires = "export", conflicts_with = "tracks")]
    pub highlights: bool,
    /// Draw castings in place of counters
    #[arg(long, requires = "export")]
    pub figures: bool,
    /// Draw every unit's whole track, as wide as its strength
    #[arg(long)]
    pub tracks: bool,
    #[command(flatten)]
    pub outlook: Outlook,
}

fn turns(text: &str) -> Result<RangeInclusive<u16>, &'static str> {
    skedaddle_rules::spelling::turns(text)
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
    #[arg(long, value_name = "SIDE", default_value = "union", ignore_case = true, value_parser = side())]
    pub withdrawing: Side,
}

#[derive(Args)]
pub struct View {
    /// A scenario file, a built-in name or a record
    #[arg(value_name = "SCENARIO|RECORD")]
    pub scenario: PathBuf,
    /// Show a record as this turn begins, and not at its end
    #[arg(long, value_name = "N")]
    pub turn: Option<u16>,
    /// Write a picture and open no window: .png, .svg or .gif
    #[arg(long, value_name = "FILE")]
    pub export: Option<PathBuf>,
    /// Draw castings in place of counters
    #[arg(long, requires = "export")]
    pub figures: bool,
    /// Change a rule or a scenario value, such as `fog=true`
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<String>,
    #[command(flatten)]
    pub outlook: Outlook,
}
