//! Short positions with one good plan.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use skedaddle_ai::Skill;
use skedaddle_files::{Occasion, Players, Record, ScenarioFile, Source};
use skedaddle_rules::Side;
use strum::Display;

/// A scenario of one to three turns, whose par only one plan beats.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs)]
#[non_exhaustive]
pub struct Puzzle {
    /// No other has the same.
    pub name: String,
    pub theme: Theme,
    pub difficulty: Difficulty,
    pub side: Side,
    pub turns: u16,
    /// The seed of the random battle that it comes from.
    pub battle: u64,
    /// The orders of the first half, in the strict form.
    pub solution: Vec<String>,
    pub(crate) scenario: String,
}

/// What there is to be done.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Display, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[expect(missing_docs)]
pub enum Theme {
    #[strum(to_string = "Save the guns")]
    Guns,
    #[strum(to_string = "Save the wagons")]
    Wagons,
    #[strum(to_string = "Choose whom to leave")]
    Sacrifice,
    #[strum(to_string = "Bring them off")]
    Escape,
    #[strum(to_string = "Shut the trap")]
    Trap,
    #[strum(to_string = "Take the wagons")]
    Plunder,
    #[strum(to_string = "Bar the road")]
    Block,
}

/// How seldom the plan is found.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Display, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Difficulty {
    /// The recruit misses it, and most veterans find it.
    Easy,
    /// Some veterans do.
    Middling,
    /// None does.
    Hard,
}

#[derive(Serialize, Deserialize)]
struct Book {
    puzzles: Vec<Puzzle>,
}

impl Puzzle {
    /// The built-in ones, easiest first.
    pub fn all() -> &'static [Self] {
        static BOOK: LazyLock<Book> = LazyLock::new(|| {
            toml::from_str(skedaddle_assets::PUZZLES).expect("the built-in puzzles are valid")
        });
        &BOOK.puzzles
    }

    /// The one that a game is an attempt at, with its place among [all](Self::all).
    pub fn of(record: &Record) -> Option<(usize, &'static Self)> {
        let Occasion::Puzzle(name) = record.occasion()? else { return None };
        Self::all().iter().enumerate().find(|(_, puzzle)| puzzle.name == *name)
    }

    /// Some as the text of a file like the built-in one.
    pub fn write(puzzles: Vec<Self>) -> Result<String, toml::ser::Error> {
        toml::to_string(&Book { puzzles })
    }

    /// Its scenario.
    #[expect(clippy::missing_panics_doc, reason = "a test reads them")]
    pub fn file(&self) -> ScenarioFile {
        ScenarioFile::read(Source::new(&self.name, &self.scenario), &[])
            .expect("a puzzle's scenario is valid")
    }

    /// An attempt at it, against the veteran.
    pub fn begin(&self, seed: u64) -> Record {
        Record::begin(&self.file(), seed, Players::solo(self.side, Skill::Veteran.to_string()))
            .on(Occasion::Puzzle(self.name.clone()))
    }
}
