//! Files and records that may be a battle's or a campaign's on dots.

use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use skedaddle_rules::{Clock, Decimal, Scenario, Score};

use super::{Record, TheatreFile, has_dots};
use crate::{Access, Edit, Folder, Players, Problem, Problems, ScenarioFile, Source};

/// A file that can be played: a scenario, linked battles, or a campaign on dots.
#[derive(Debug, Clone, derive_more::From)]
pub enum Playable {
    /// A scenario, or the first of some linked battles.
    Battle(ScenarioFile),
    /// A campaign on dots.
    Dots(TheatreFile),
}

impl Playable {
    /// Reads text of any of the three kinds. Any files that it names are in `folder`.
    pub fn open_text(
        source: Source,
        folder: &Folder,
        settings: &[String],
    ) -> Result<Self, Problems> {
        if has_dots(&source) {
            TheatreFile::open_text(source, folder, settings).map(Self::Dots)
        } else {
            ScenarioFile::open_text(source, folder, settings).map(Self::Battle)
        }
    }

    /// The built-in one of a name, whatever files there are.
    pub fn built_in(name: &str, settings: &[String]) -> Result<Self, Problems> {
        Self::alone(Source::built_in(name)?, settings)
    }

    /// Reads text that names no files but built-in ones.
    pub fn alone(source: Source, settings: &[String]) -> Result<Self, Problems> {
        let none = |_: &Path| Err(std::io::ErrorKind::NotFound.into());
        Self::open_text(source, &Folder::given(Path::new(""), &none), settings)
    }

    /// It, if it is a campaign on dots.
    pub fn dots(&self) -> Option<&TheatreFile> {
        if let Self::Dots(file) = self { Some(file) } else { None }
    }

    /// It, if it is fought on hexes.
    pub fn battle(&self) -> Option<&ScenarioFile> {
        if let Self::Battle(file) = self { Some(file) } else { None }
    }

    /// Whether it is one of some linked battles, whose text is not all of it.
    pub fn is_linked(&self) -> bool {
        self.battle().is_some_and(|file| file.campaign().is_some())
    }

    /// Whether it sets no par.
    pub fn lacks_par(&self) -> bool {
        match self {
            Self::Battle(file) => file.lacks_par(),
            Self::Dots(file) => file.lacks_par(),
        }
    }

    /// The same with a par that has been reckoned, if it sets none.
    pub fn with_par(self, par: Option<Decimal>) -> Self {
        match self {
            Self::Battle(file) => file.with_par(|_| par).into(),
            Self::Dots(file) => file.with_par(|_| par).into(),
        }
    }

    /// Its text read again, under other settings.
    pub fn with_settings(&self, settings: &[String]) -> Result<Self, Problems> {
        match self {
            Self::Battle(file) => {
                ScenarioFile::read(file.source().clone(), settings).map(Self::Battle)
            }
            Self::Dots(file) => file.with_settings(settings).map(Self::Dots),
        }
    }

    /// It after an edit. One that would make it wrong is refused.
    pub fn edited(&self, edit: &Edit) -> Result<Self, Problems> {
        match self {
            Self::Battle(file) => file.edited(edit).map(Self::Battle),
            Self::Dots(file) => file.edited(edit).map(Self::Dots),
        }
    }

    /// All that is allowed in it but probably not meant.
    pub fn all_warnings(&self) -> Vec<Problem> {
        match self {
            Self::Battle(file) => file.all_warnings(),
            Self::Dots(file) => file.all_warnings(),
        }
    }

    /// An empty record of it.
    pub fn begin(&self, seed: u64, players: Players) -> Recorded {
        match self {
            Self::Battle(file) => crate::Record::begin(file, seed, players).into(),
            Self::Dots(file) => Record::begin(file, seed, players).into(),
        }
    }

    /// What all of it is called.
    pub fn title(&self) -> &str {
        match self {
            Self::Battle(file) if let Some(linked) = file.campaign() => &linked.name,
            _ => &self.scenario().name,
        }
    }

    /// Its name, sides, clock, rules and par: a battle's scenario, or a campaign's roll.
    pub fn scenario(&self) -> &Arc<Scenario> {
        match self {
            Self::Battle(file) => &file.scenario,
            Self::Dots(file) => &file.theatre.roll,
        }
    }

    /// The text that it was read from.
    pub fn source(&self) -> &Source {
        match self {
            Self::Battle(file) => file.source(),
            Self::Dots(file) => file.source(),
        }
    }

    /// The changes that were made to that text, each `KEY=VALUE`.
    pub fn settings(&self) -> &[String] {
        match self {
            Self::Battle(file) => file.settings(),
            Self::Dots(file) => file.settings(),
        }
    }
}

impl Access {
    /// A file, or else the built-in scenario or campaign of that name.
    pub fn playable(&self, name: &Path, settings: &[String]) -> Result<Playable, Problems> {
        Playable::open_text(self.find(name)?, &Folder::on_disk(name, self), settings)
    }

    /// The text of that.
    pub fn find(&self, name: &Path) -> Result<Source, Problem> {
        Source::find(name, name, self.open(name))
    }
}

/// A record of either kind.
#[derive(Debug, Clone, derive_more::From, Serialize, Deserialize)]
pub enum Recorded {
    /// A battle's.
    Battle(crate::Record),
    /// A campaign's on dots.
    Dots(Record),
}

impl Recorded {
    /// What was played.
    pub fn file(&self) -> Playable {
        match self {
            Self::Battle(record) => record.scenario_file().clone().into(),
            Self::Dots(record) => record.file().clone().into(),
        }
    }

    /// A battle's scenario, or a campaign's roll.
    pub fn scenario(&self) -> &Arc<Scenario> {
        match self {
            Self::Battle(record) => record.scenario(),
            Self::Dots(record) => &record.theatre().roll,
        }
    }

    /// Who commands each side.
    pub fn players(&self) -> &Players {
        match self {
            Self::Battle(record) => record.players(),
            Self::Dots(record) => record.players(),
        }
    }

    /// The clock and the score where it ends.
    pub fn standing(&self) -> (Clock, Score) {
        match self {
            Self::Battle(record) => (record.last().clock, record.last().score),
            Self::Dots(record) => (record.last().clock, record.last().score),
        }
    }

    /// Whether it was last played at an umpire's desk.
    pub fn is_umpired(&self) -> bool {
        match self {
            Self::Battle(record) => record.is_umpired(),
            Self::Dots(record) => record.is_umpired(),
        }
    }

    /// Why nobody can play on from it, if it is a copy for readers.
    pub fn is_only_for_reading(&self) -> Option<&'static str> {
        match self {
            Self::Battle(record) => record.is_only_for_reading(),
            Self::Dots(record) => record.is_only_for_reading(),
        }
    }

    /// Whether there is more to play.
    pub fn goes_on(&self) -> bool {
        match self {
            Self::Battle(record) => record.goes_on(),
            Self::Dots(record) => {
                !record.last().clock.over && record.is_only_for_reading().is_none()
            }
        }
    }
}
