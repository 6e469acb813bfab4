//! A club's roster on the desk: how it is read, and what has been settled with it.

use std::sync::Arc;

use bevy::prelude::*;
use skedaddle_desk::{Evacuation, Pursuit, Settlement, muster};
use skedaddle_files::{Problems, Report, Roster, fresh_seed};
use skedaddle_rules::Side;

use super::words;
use crate::app::frame::Redraw;
use crate::storage::Files;
use crate::transfer::arrivals::in_brief;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Business {
    Pursuit,
    Evacuation,
    Muster,
}

/// All that decides how a sheet is read.
#[derive(Clone, Default, PartialEq)]
pub struct Sheet {
    pub name: String,
    /// It is empty for one that is pasted.
    pub file: Arc<[u8]>,
    pub pasted: String,
    /// One `KEY=VALUE` to a line.
    pub settings: String,
}

#[derive(Resource)]
pub struct Club {
    pub sheet: Sheet,
    /// What was last read.
    read: Option<Sheet>,
    /// It is None while nothing has been pasted.
    pub roster: Option<Result<Roster, String>>,
    /// Each heading, and the column that it is taken for.
    pub headings: Vec<(String, Option<&'static str>)>,
    pub business: Business,
    pub pursuit: Pursuit,
    pub evacuation: Evacuation,
    pub deadline: String,
    pub turns: u16,
    pub dice: String,
    /// It stays until the result is saved, so that pressing again is no second throw.
    seed: u64,
    pub settled: Option<Result<Settlement, String>>,
    /// The report of what was last saved.
    pub saved: Option<Report>,
}

impl Club {
    pub fn new(name: String, file: Arc<[u8]>) -> Self {
        let mut evacuation = Evacuation::default();
        (evacuation.ports, evacuation.start) = (1, "1862-07-01 16:00".into());
        Self {
            sheet: Sheet { name, file, ..default() },
            read: None,
            roster: None,
            headings: Vec::new(),
            business: Business::Pursuit,
            pursuit: Pursuit::new(Side::Union, 0),
            evacuation,
            deadline: String::new(),
            turns: 1,
            dice: String::new(),
            seed: fresh_seed(),
            settled: None,
            saved: None,
        }
    }

    /// Whether there is a result that has yet to be saved or thrown away.
    pub fn is_pending(&self) -> bool {
        matches!(self.settled, Some(Ok(_)))
    }

    /// Whether leaving would lose anything.
    pub fn has_work(&self) -> bool {
        self.is_pending() || !self.sheet.pasted.trim().is_empty()
    }

    /// Says what a heading is, in place of anything said of it before.
    pub fn set_column(&mut self, heading: &str, key: &str) {
        let start = format!("column.{heading}=");
        let others = self.sheet.settings.lines().filter(|line| !line.starts_with(&start));
        let lines: Vec<String> =
            others.map(String::from).chain([format!("{start}{key}")]).collect();
        self.sheet.settings = lines.join("\n");
    }

    pub fn settle(&mut self) {
        let Some(Ok(roster)) = &self.roster else { return };
        let settled = words::dice(&self.dice).and_then(|dice| {
            let (mut pursuit, mut evacuation) = (self.pursuit.clone(), self.evacuation.clone());
            (pursuit.dice, evacuation.dice) = (dice.clone(), dice);
            (pursuit.seed, evacuation.seed) = (self.seed, self.seed);
            evacuation.deadline =
                Some(self.deadline.clone()).filter(|time| !time.trim().is_empty());
            let settled = match self.business {
                Business::Pursuit => pursuit.settle(roster),
                Business::Evacuation => evacuation.settle(roster),
                Business::Muster => Ok(muster(roster, self.turns)),
            };
            settled.map_err(|problems| words::without_flags(in_brief(&problems)))
        });
        self.settled = Some(settled);
    }

    /// Keeps the roster as it now stands in a new file, and goes on with that.
    pub fn save(&mut self, files: &Files) -> Result<String, String> {
        let Some(Ok(settlement)) = &self.settled else {
            return Err("Nothing is settled yet.".into());
        };
        let mut bytes = Vec::new();
        settlement.roster.write(&mut bytes).map_err(|error| error.to_string())?;
        let path = files.add(&files.folders.rosters, self.title(), "csv", &bytes)?;
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let news = match &files.browser {
            Some(browser) => {
                browser.download(&name, &bytes);
                format!("Kept in this browser, and downloaded as {name}")
            }
            None => format!("Saved as {}", path.display()),
        };
        // The written roster has one sheet, and says what its columns are.
        let is_rule =
            |line: &&str| !["column.", "sheet"].iter().any(|key| line.trim().starts_with(key));
        let settings = self.sheet.settings.lines().filter(is_rule).collect::<Vec<_>>().join("\n");
        self.saved = Some(settlement.report.clone());
        self.sheet = Sheet { name, file: bytes.into(), pasted: String::new(), settings };
        (self.seed, self.settled, self.dice) = (fresh_seed(), None, String::new());
        Ok(news)
    }

    /// Its name, less the number that an earlier save gave it.
    fn title(&self) -> &str {
        let name = &self.sheet.name;
        let stem = name.rsplit_once('.').map_or(&**name, |(stem, _)| stem);
        let numbered = stem
            .rsplit_once('-')
            .filter(|(_, number)| number.len() < 4 && number.parse::<u16>().is_ok());
        numbered.map_or(stem, |(title, _)| title)
    }

    fn read(&mut self) {
        let Sheet { name, file, pasted, settings } = &self.sheet;
        let lines = settings.lines().map(str::trim).filter(|line| !line.is_empty());
        let settings: Vec<String> = lines.map(|line| line.trim_matches('"').into()).collect();
        let bytes = if file.is_empty() { pasted.as_bytes() } else { file };
        let source = Roster::load(name.clone(), bytes, &settings).map_err(Problems::from);
        self.headings =
            source.iter().flat_map(|source| Roster::headings(source, &settings)).collect();
        self.roster = (!bytes.trim_ascii().is_empty()).then(|| {
            let roster = source.and_then(|source| Roster::from_text(source, &settings));
            roster.map_err(|problems| words::without_flags(in_brief(&problems)))
        });
        (self.settled, self.read) = (None, Some(self.sheet.clone()));
    }
}

pub fn read(mut club: ResMut<Club>, mut redraw: ResMut<Redraw>) {
    if club.read.as_ref() != Some(&club.sheet) {
        club.read();
        redraw.request();
    }
}
