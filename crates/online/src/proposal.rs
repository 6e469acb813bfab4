//! What a game is set up with, and the limits on that.

use std::io;
use std::path::Path;

use serde::{Deserialize, Serialize};
use skedaddle_files::{Folder, Lines, Playable, Players, Problems, Recorded, Source};

use crate::Denial;

const NO_FILES: &str = "a server reads no files, so begin this one from the game's menu";

/// A game that somebody wants.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Proposal {
    /// A built-in name, or the text of a file that names no other.
    pub scenario: Option<String>,
    /// In its place, a record. Its first line holds all that a scenario's own files do.
    pub record: Option<String>,
    /// Turns a `scenario`'s fog on or off.
    pub fog: Option<bool>,
    /// The seconds that each half may take.
    pub deadline: Option<u32>,
    /// How battles on a map of dots are fought.
    pub battles: Battles,
}

/// Who fights the battles that arise on a map of dots.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Battles {
    /// The staffs, at once.
    #[default]
    Staff,
    /// The players.
    Hexes,
}

/// What the players have agreed, beside the scenario.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Terms {
    pub(crate) deadline: Option<u32>,
    pub(crate) battles: Battles,
}

impl Proposal {
    /// In all of a campaign's battles together.
    pub(crate) const MOST_UNITS: usize = 300;
    const MOST_HEXES: usize = 10_000;
    const MOST_TURNS: usize = 300;
    const MOST_DAYS: u32 = 30;

    /// One of a built-in name, or of a file's text.
    pub fn of(scenario: &str) -> Self {
        Self { scenario: Some(scenario.into()), ..Self::default() }
    }

    /// One of a file that has been read, with all that it has brought in.
    pub fn of_file(file: &Playable) -> Self {
        let bytes = match file.begin(0, Players::default()) {
            Recorded::Battle(record) => record.bytes(),
            Recorded::Dots(record) => record.bytes(),
        };
        Self {
            record: bytes.ok().and_then(|bytes| String::from_utf8(bytes).ok()),
            ..Self::default()
        }
    }

    /// Its terms, if they can be kept.
    pub fn terms(&self) -> Result<Terms, Denial> {
        let most = Self::MOST_DAYS * 24 * 60 * 60;
        if self.deadline.is_some_and(|seconds| !(1..=most).contains(&seconds)) {
            return Err(Denial::Refused(format!("`deadline` is in seconds, from 1 to {most}")));
        }
        Ok(Terms { deadline: self.deadline, battles: self.battles })
    }

    /// Its scenario, which may still lack a par. No file is read for it.
    pub fn read(&self) -> Result<Playable, Denial> {
        let settings: Vec<String> = self.fog.iter().map(|fog| format!("fog={fog}")).collect();
        let file = match (&self.scenario, &self.record) {
            (Some(blank), None) if blank.trim().is_empty() => {
                return Err(Denial::refused("`scenario` is empty"));
            }
            (Some(name), None) if !name.trim().contains(['\n', '=']) => {
                Playable::built_in(name.trim(), &settings)
            }
            (Some(text), None) => {
                let text = text.trim_start_matches('\u{feff}');
                let none = |_: &Path| Err(io::Error::new(io::ErrorKind::NotFound, NO_FILES));
                let folder = Folder::given(Path::new(""), &none);
                Playable::open_text(Source::new("the scenario", text), &folder, &settings)
            }
            (None, Some(record)) if self.fog.is_none() => file_of(record),
            (None, Some(_)) => return Err(Denial::refused("a `record` has its own `fog`")),
            _ => return Err(Denial::refused("give one of `scenario` and `record`")),
        };
        let file = file.map_err(Denial::refused)?;
        within_limits(&file).map(|()| file)
    }
}

fn file_of(record: &str) -> Result<Playable, Problems> {
    let first = record.trim_start().lines().next().unwrap_or_default();
    let record = Recorded::read("the record", first.as_bytes())?;
    match record.is_only_for_reading() {
        Some(cause) => Err(skedaddle_files::Problem::with_file("the record", cause).into()),
        None => Ok(record.file()),
    }
}

fn within_limits(file: &Playable) -> Result<(), Denial> {
    let scenario = file.scenario();
    let later = file.battle().and_then(|file| file.campaign());
    let later = later.iter().flat_map(|linked| linked.stages.iter().skip(1));
    let units: usize = later.clone().map(|stage| stage.ids.len()).sum();
    let turns: usize = later.map(|stage| usize::from(stage.turns)).sum();
    let sizes = [
        ("units", scenario.formations.len() + units, Proposal::MOST_UNITS),
        ("hexes", scenario.map.hexes().count(), Proposal::MOST_HEXES),
        ("turns", usize::from(scenario.calendar.turns) + turns, Proposal::MOST_TURNS),
    ];
    match sizes.into_iter().find(|(_, size, most)| size > most) {
        Some((what, size, most)) => Err(Denial::Refused(format!(
            "it has {size} {what}, and the limit for a game on a server is {most}"
        ))),
        None => Ok(()),
    }
}
