//! A probe as the command line runs and reports it.

use std::fmt;
use std::path::Path;
use std::sync::atomic::AtomicBool;

use rayon::ThreadPoolBuilder;
use serde_json::{Value, json};
use skedaddle_ai::{Probe, Trick};
use skedaddle_campaign::{dots, with_fair_par};
use skedaddle_files::{Access, Playable, Problem, Problems};
use skedaddle_rules::{Side, thousands};

use crate::entrant::OPENING;
use crate::results::replay_command;

/// An opening as it is typed, and in words.
#[derive(Default)]
struct Opening {
    lines: Vec<String>,
    sentences: Vec<String>,
}

/// A battle or a campaign on dots that is to be probed for tricks, and then what was found.
pub struct Probing {
    /// The scenario, as it would be typed.
    name: String,
    settings: Vec<String>,
    file: Playable,
    found: Probe<Opening>,
}

impl Probing {
    /// Of linked battles, it is the first.
    pub fn new(access: &Access, scenario: &Path, settings: &[String]) -> Result<Self, Problems> {
        let file = with_fair_par(access.playable(scenario, settings)?);
        let name = scenario.display().to_string();
        Ok(Self { name, settings: settings.into(), file, found: Probe::default() })
    }

    /// As [`Probe::of`], on so many threads, or one for each core if that is none.
    pub fn run(
        self,
        sides: &[Side],
        effort: u64,
        threads: usize,
        progress: impl FnMut(u64) + Send,
    ) -> Result<Self, Problems> {
        let pool = ThreadPoolBuilder::new().num_threads(threads).build().map_err(|error| {
            Problem::with_file("--threads", format!("they cannot be started: {error}"))
        })?;
        let found = pool.install(|| match &self.file {
            Playable::Battle(file) => {
                let (scenario, never) = (&file.scenario, &AtomicBool::new(false));
                Probe::of(scenario, sides, effort, never, progress).map(|gambit| Opening {
                    lines: gambit.lines(scenario),
                    sentences: gambit.sentences(scenario),
                })
            }
            Playable::Dots(file) => {
                dots::probe(&file.theatre, sides, effort, progress).map(|gambit| Opening {
                    lines: gambit.lines(&file.theatre),
                    sentences: gambit.sentences(&file.theatre),
                })
            }
        });
        Ok(Self { found, ..self })
    }

    /// The commander that plays a trick, as `sim` takes it.
    fn commander(trick: &Trick<Opening>) -> String {
        format!("{OPENING}{}", trick.gambit.lines.join("; "))
    }

    fn replay(&self, trick: &Trick<Opening>) -> String {
        let mut commanders = ["veteran"; 2].map(String::from);
        commanders[trick.side as usize] = Self::commander(trick);
        replay_command(&self.name, &self.settings, &commanders, trick.seed)
    }

    /// What `--json` prints.
    pub fn to_json(&self) -> Value {
        let round = |figure: f64| (figure * 1000.0).round() / 1000.0;
        let trick = |trick: &Trick<Opening>| {
            json!({
                "side": trick.side,
                "orders": trick.gambit.lines,
                "words": trick.gambit.sentences.join(" "),
                "gain": round(trick.gain),
                "interval": [round(trick.gain - trick.margin), round(trick.gain + trick.margin)],
                "noise": trick.is_noise(),
                "win_rate": round(trick.wins),
                "plain_win_rate": round(trick.plain_wins),
                "commander": Self::commander(trick),
                "seed": trick.seed,
                "replay": self.replay(trick),
            })
        };
        json!({
            "tricks": self.found.tricks.iter().map(trick).collect::<Vec<_>>(),
            "games": self.found.games,
            "confirming_games": self.found.confirming,
        })
    }
}

impl fmt::Display for Probing {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let scenario = self.file.scenario();
        writeln!(f, "{}: {}", scenario.name, self.found.verdict())?;
        for (number, trick) in (1..).zip(&self.found.tricks) {
            writeln!(f, "\n{number}. {}", trick.summary())?;
            for sentence in &trick.gambit.sentences {
                writeln!(f, "   {sentence}")?;
            }
            writeln!(f, "   To watch it: {}", self.replay(trick))?;
        }
        if self.found.tricks.is_empty() {
            return writeln!(f, "There was no unit to give an opening to.");
        }
        let [games, confirming] = [self.found.games, self.found.confirming].map(thousands);
        writeln!(
            f,
            "\nIt played {games} games between veterans. Each gain is over seeds 1 to {confirming}, which the search did not use."
        )
    }
}
