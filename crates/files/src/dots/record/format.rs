//! The lines of a campaign's record, as they are stored.

use std::collections::BTreeMap;
use std::hash::Hasher;
use std::io;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use skedaddle_rules::dots::{
    self, Event, Force, Game, Order, Outcome, Position, Snapshot, Theatre, Witnessed,
};
use skedaddle_rules::{Side, UnitId};

use crate::dots::TheatreFile;
use crate::record::changes::renumber_rows;
use crate::record::format::{Checksum, line};
use crate::{Nickname, Players};

/// The newest format that this release reads, and the one that it writes.
pub const FORMAT: u32 = 1;
/// What each of a battle's lines is wrapped in.
pub const BATTLE: [&str; 2] = ["{\"battle\":", "}"];

/// The first line. It holds all that the campaign needs, so that the file stands alone.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Header {
    /// The version of the campaign's rules. It comes first, since it tells the file from a battle's.
    pub dots: u32,
    pub format: u32,
    /// A copy for readers has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<u64>,
    pub players: Players,
    pub campaign: String,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub grounds: BTreeMap<String, String>,
    pub settings: Vec<String>,
    pub rules: serde_json::Value,
    pub numbers: serde_json::Value,
    pub position: Snapshot,
}

impl Header {
    pub fn new(file: &TheatreFile, seed: u64, players: Players) -> Self {
        let opening = Position::opening(file.theatre.clone());
        Self::starting(file, Some(seed), players, opening.snapshot().clone())
    }

    pub fn starting(
        file: &TheatreFile,
        seed: Option<u64>,
        players: Players,
        position: Snapshot,
    ) -> Self {
        Self {
            dots: dots::RULES_VERSION,
            format: FORMAT,
            seed,
            players,
            campaign: file.source.text().into(),
            grounds: file.grounds.clone(),
            settings: file.settings.clone(),
            rules: serde_json::json!(file.theatre.roll.rules),
            numbers: serde_json::json!(file.theatre.numbers),
            position,
        }
    }
}

/// One order and what came of it.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Entry {
    /// The order, in the strict form.
    pub order: String,
    /// What came of the battle, if the order is `result`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub result: Option<Box<Outcome>>,
    /// Whether it was given at an umpire's desk.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub adjudicated: bool,
    /// Whether a player's staff gave it for him.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub staff: bool,
    /// Whether it rolled a die.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub rolled: bool,
    /// Nicknames that the posts explained with it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub nicknames: Vec<Nickname>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) seed: Option<u64>,
    /// What it caused.
    pub events: Vec<Witnessed>,
    pub(super) changes: Changes,
    pub(super) checksum: Checksum,
    /// The battle on hexes of which it is the result. Its lines come before this one.
    #[serde(skip)]
    pub battle: Option<Arc<crate::Record>>,
}

impl Entry {
    pub(super) fn new(order: &Order, theatre: &Theatre, game: &Game, changes: Changes) -> Self {
        Self {
            order: order.write(theatre),
            result: if let Order::Result(outcome) = order { Some(outcome.clone()) } else { None },
            adjudicated: false,
            staff: false,
            rolled: game.rolled(),
            nicknames: Vec::new(),
            seed: None,
            events: game.events().to_vec(),
            changes,
            checksum: checksum(game.position().snapshot()),
            battle: None,
        }
    }

    /// Without its order, which tells where a march is bound.
    pub(super) fn for_readers(
        &self,
        changes: Changes,
        now: &Snapshot,
        battle: Option<crate::Record>,
    ) -> Self {
        let (order, seed, nicknames) = Default::default();
        let (checksum, battle) = (checksum(now), battle.map(Arc::new));
        Self { order, nicknames, seed, changes, checksum, battle, ..self.clone() }
    }

    /// What a seat is told of it: these changes, the events that a `side` saw, and the order only
    /// if it is his `own` or ends a half.
    pub(super) fn as_told(&self, side: Option<Side>, own: bool, changes: Changes) -> Self {
        let seen = |event: &Event| Witnessed { event: event.clone(), hidden_from: None };
        Self {
            order: if own || self.order == "end" { self.order.clone() } else { String::new() },
            result: None,
            adjudicated: false,
            staff: own && self.staff,
            rolled: own && self.rolled,
            nicknames: Vec::new(),
            seed: None,
            events: self.seen_by(side).map(seen).collect(),
            changes,
            checksum: Checksum(0),
            battle: None,
        }
    }

    /// The units that it changes or tells of. One may come twice.
    pub fn units(&self) -> impl Iterator<Item = UnitId> {
        let changed = self.changes.forces.iter().map(|&(unit, _)| unit);
        changed.chain(self.seen_by(None).flat_map(Event::units))
    }

    /// Gives each of those another number, in one that a seat is told.
    pub fn renumber(&mut self, new: &dyn Fn(UnitId) -> UnitId) {
        renumber_rows(&mut self.changes.forces, new);
        self.events.iter_mut().for_each(|witnessed| witnessed.event.renumber(new));
    }

    /// The events that a side saw, or with no side all of them.
    pub fn seen_by(&self, side: Option<Side>) -> impl Iterator<Item = &Event> + Clone {
        self.events.iter().filter_map(move |witnessed| witnessed.as_seen(side))
    }

    /// Its order again.
    pub fn read(&self, theatre: &Theatre) -> Result<Order, String> {
        if let Some(outcome) = &self.result {
            return Ok(Order::Result(outcome.clone()));
        }
        let [order] = <[Order; 1]>::try_from(Order::read(&self.order, theatre)?)
            .map_err(|_| "it is for several units")?;
        Ok(order)
    }
}

/// A key that is added to a snapshot must be left out at its default, or this changes for old records.
pub fn checksum(snapshot: &Snapshot) -> Checksum {
    Checksum(digest(snapshot))
}

/// A hash of all of a snapshot, as a record's lines have it.
pub fn digest(snapshot: &Snapshot) -> u64 {
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(&serde_json::to_vec(snapshot).unwrap_or_default());
    hasher.finish()
}

/// The parts of a position that an order replaced.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Changes {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    forces: Vec<(UnitId, Force)>,
    /// All else, with no forces in it, if any of that changed.
    #[serde(skip_serializing_if = "Option::is_none")]
    rest: Option<Snapshot>,
}

impl Changes {
    pub fn between(before: &Snapshot, after: &Snapshot) -> Self {
        let rows = (0..).map(UnitId).zip(before.forces.iter().zip(&after.forces));
        let changed =
            rows.filter(|(_, (old, new))| old != new).map(|(id, (_, new))| (id, new.clone()));
        let [old, new] = [before, after].map(Snapshot::without_forces);
        Self { forces: changed.collect(), rest: (old != new).then_some(new) }
    }

    pub fn apply(&self, snapshot: &mut Snapshot) {
        if let Some(rest) = &self.rest {
            let forces = std::mem::take(&mut snapshot.forces);
            snapshot.clone_from(rest);
            snapshot.forces = forces;
        }
        for (id, force) in &self.forces {
            if let Some(row) = snapshot.forces.get_mut(id.index()) {
                row.clone_from(force);
            }
        }
    }
}

/// One line of the file, yet to be written out.
pub enum Line<'a> {
    Header(&'a Header),
    Entry(&'a Entry),
    Battle(&'a crate::Record, usize),
}

impl Line<'_> {
    pub fn bytes(&self) -> io::Result<Vec<u8>> {
        match *self {
            Self::Header(header) => line(header),
            Self::Entry(entry) => line(entry),
            Self::Battle(battle, number) => {
                let [open, close] = BATTLE.map(str::as_bytes);
                Ok([open, battle.line(number)?.trim_ascii_end(), close, b"\n"].concat())
            }
        }
    }
}
