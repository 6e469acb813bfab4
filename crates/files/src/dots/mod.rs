//! The files of a campaign on dots: its own, its record, and its position as JSON.

mod country;
mod edit;
mod either;
mod json;
mod read;
mod record;
mod warnings;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use skedaddle_rules::Decimal;
use skedaddle_rules::dots::Theatre;

use crate::scenario::syntax;
use crate::{Access, Problem, Problems, Source};
pub use either::{Playable, Recorded};
pub use json::position_json;
pub(crate) use read::KEYS;
pub(crate) use record::is_header;
pub use record::{Entry, Outlook, Record, SeatRecord, digest};

/// A campaign on dots that has been read and checked, with the text that it came from.
#[derive(Debug, Clone)]
pub struct TheatreFile {
    /// The campaign.
    pub theatre: Arc<Theatre>,
    /// What is allowed in it but probably not meant.
    pub warnings: Vec<Problem>,
    source: Source,
    settings: Vec<String>,
    /// The text of each scenario that a dot names for its ground.
    grounds: BTreeMap<String, String>,
    par_is_reckoned: bool,
}

/// Whether a file is meant as a campaign on dots.
pub fn has_dots(source: &Source) -> bool {
    // With `dots` mistyped, it should still get a campaign's errors.
    syntax::has_key(source, "dots")
        || (syntax::has_key(source, "days") && !syntax::has_key(source, "map"))
}

/// The names of the built-in campaigns on dots.
pub fn built_in() -> impl Iterator<Item = &'static str> {
    skedaddle_assets::THEATRES.iter().map(|&(name, _)| name)
}

impl TheatreFile {
    /// One with no text.
    fn of(theatre: Arc<Theatre>) -> Self {
        let (warnings, settings, grounds) = Default::default();
        let source = Source::new(&theatre.roll.name, "");
        Self { theatre, warnings, source, settings, grounds, par_is_reckoned: false }
    }

    /// Opens a file, or else the built-in campaign of that name. Each setting is `KEY=VALUE`.
    pub fn open(name: impl AsRef<Path>, settings: &[String]) -> Result<Self, Problems> {
        match Access::default().playable(name.as_ref(), settings)? {
            Playable::Dots(file) => Ok(file),
            Playable::Battle(_) => {
                Err(Problem::with_file(name.as_ref().display(), "has no `dots`").into())
            }
        }
    }

    /// The same with a par, if it sets none. `reckon` is shown the campaign as its text has it, so
    /// no setting moves par. The par becomes a setting, and so records keep it.
    pub fn with_par(self, reckon: impl FnOnce(&Arc<Theatre>) -> Option<Decimal>) -> Self {
        if !self.lacks_par() {
            return self;
        }
        let plain = self.with_settings(&[]).map_or(self.theatre.clone(), |file| file.theatre);
        let Some(par) = reckon(&plain) else { return self };
        let settings = [&self.settings[..], &[format!("victory.par={par}")]].concat();
        self.with_settings(&settings).map_or(self, |file| Self { par_is_reckoned: true, ..file })
    }

    /// Whether [`with_par`](Self::with_par) would reckon one.
    pub fn lacks_par(&self) -> bool {
        self.theatre.roll.victory.par.is_none()
    }

    /// Whether it did.
    pub fn par_is_reckoned(&self) -> bool {
        self.par_is_reckoned
    }

    /// The text that it was read from.
    pub fn source(&self) -> &Source {
        &self.source
    }

    /// The changes that were made to that text, each `KEY=VALUE`.
    pub fn settings(&self) -> &[String] {
        &self.settings
    }
}
