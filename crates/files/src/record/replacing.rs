//! Which files a record may be written over.

use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use serde::Deserialize;

use super::format::{self, Header};
use super::{Players, Record};
use crate::{Access, Loss, Output, Problem, Recorded};

const NO_RECORD: Loss = Loss::Lasting("is not a record");

impl Record {
    /// Whether it begins as another does, whatever their dice and whoever plays.
    pub fn opens_as(&self, other: &Self) -> bool {
        let opening = |record: &Self| {
            let (seed, players, assisted) = Default::default();
            format::line(&Header { seed, players, assisted, ..record.header.clone() }).ok()
        };
        opening(self) == opening(other)
    }

    /// The seed that it began with.
    pub fn first_seed(&self) -> u64 {
        self.header.seed.unwrap_or_default()
    }

    /// Whether it begins with the whole of another.
    pub fn goes_on_from(&self, other: &Self) -> bool {
        self.first_seed() == other.first_seed()
            && self.entries.starts_with(&other.entries)
            && self.opens_as(other)
    }

    /// What would be lost with a file, of which only so many entries are known to be in this.
    pub fn loss_within(&self, old: &mut dyn Read, entries: usize) -> Loss {
        match Self::read("", BufReader::new(old)) {
            Ok(old) if old.entries.len() <= entries && self.goes_on_from(&old) => Loss::Nothing,
            Ok(_) => Loss::Lasting("holds orders or dice that this game does not"),
            Err(_) => NO_RECORD,
        }
    }

    /// Writes a game between commanders, which may replace another such.
    pub fn save_computers(&self, path: &Path, access: &Access) -> Result<(), Problem> {
        access.write(path, &ComputersGame, |out| self.write(out))
    }
}

impl Output for Record {
    fn loss(&self, old: &mut dyn Read) -> Loss {
        self.loss_within(old, usize::MAX)
    }
}

/// A copy for readers, which may replace another such.
#[derive(Debug, Clone, Copy)]
pub struct ReadersCopy;

impl Output for ReadersCopy {
    fn loss(&self, old: &mut dyn Read) -> Loss {
        match Recorded::read("", old) {
            Ok(Recorded::Battle(old)) if old.is_only_for_reading().is_some() => Loss::Remakeable,
            Ok(Recorded::Dots(old)) if old.is_only_for_reading().is_some() => Loss::Remakeable,
            _ => Loss::Lasting("is not a copy for readers"),
        }
    }
}

/// The record of a game that no person had a part in.
#[derive(Debug, Clone, Copy)]
pub struct ComputersGame;

impl Output for ComputersGame {
    /// A run may replace thousands, so the old one is not played through.
    fn loss(&self, old: &mut dyn Read) -> Loss {
        #[derive(Deserialize)]
        struct First {
            players: Players,
        }
        let mut lines = BufReader::new(old).lines();
        let first = lines.next().and_then(|line| serde_json::from_str(&line.ok()?).ok());
        let Some(First { players }) = first else { return NO_RECORD };
        let is_umpires = |line: &str| {
            ["\"adjudicated\"", "\"umpire\"", "\"standing\""].iter().any(|key| line.contains(key))
        };
        if players.union.is_some()
            && players.confederate.is_some()
            && lines.all(|line| line.is_ok_and(|line| !is_umpires(&line)))
        {
            Loss::Remakeable
        } else {
            Loss::Lasting("is a game that people have played")
        }
    }
}
