//! The lines of a record, as they are stored.

use std::sync::Arc;

use base64::prelude::*;
use serde::{Deserialize, Serialize};
use skedaddle_rules::{Event, RULES_VERSION, Side, Snapshot, UnitId};

use super::changes::Changes;
use super::posts::PostNotes;
use crate::{CampaignFile, ScenarioFile};

/// The newest record format that this release reads, and the one that it writes.
pub const FORMAT: u32 = 1;

/// Who commands each side: a commander's name, or none for a person.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs)]
pub struct Players {
    pub union: Option<String>,
    pub confederate: Option<String>,
}

impl Players {
    /// A person on one side, and a commander on the other.
    pub fn solo(person: Side, opponent: String) -> Self {
        match person {
            Side::Union => Self { union: None, confederate: Some(opponent) },
            Side::Confederate => Self { union: Some(opponent), confederate: None },
        }
    }

    /// The commander of a side, unless a person has it.
    pub fn of(&self, side: Side) -> Option<&str> {
        match side {
            Side::Union => self.union.as_deref(),
            Side::Confederate => self.confederate.as_deref(),
        }
    }
}

/// What a game was played as, beside a battle.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Occasion {
    /// An attempt at the puzzle of this name.
    Puzzle(String),
    /// The battle of this day.
    Day(jiff::civil::Date),
}

/// The first line. It holds all that the game needs, so that the file stands alone.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Header {
    pub format: u32,
    pub rules_version: u32,
    /// A copy for readers has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub for_readers: Option<ForReaders>,
    pub players: Players,
    pub scenario: Arc<str>,
    pub settings: Vec<String>,
    pub rules: Arc<serde_json::Value>,
    pub position: Snapshot,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub campaign: Option<Arc<CampaignFile>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub picture: Option<Picture>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub occasion: Option<Occasion>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub assisted: bool,
    #[serde(skip)]
    pub stored: Stored,
}

/// The file of the map's picture, stored in Base64.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Picture(pub Arc<[u8]>);

impl TryFrom<String> for Picture {
    type Error = base64::DecodeError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        BASE64_STANDARD.decode(text).map(|bytes| Self(bytes.into()))
    }
}

impl From<Picture> for String {
    fn from(picture: Picture) -> Self {
        BASE64_STANDARD.encode(picture.0)
    }
}

impl Header {
    pub fn new(file: &ScenarioFile, seed: u64, players: Players, position: Snapshot) -> Self {
        Self {
            format: FORMAT,
            rules_version: RULES_VERSION,
            seed: Some(seed),
            for_readers: None,
            players,
            scenario: file.source.shared_text(),
            settings: file.settings.clone(),
            rules: serde_json::json!(file.scenario.rules).into(),
            position,
            campaign: file.campaign.clone(),
            picture: file.scenario.underlay.as_ref().map(|underlay| Picture(underlay.file.clone())),
            occasion: None,
            assisted: false,
            stored: Stored::default(),
        }
    }

    /// Whether both read as the same scenario.
    pub fn has_scenario_of(&self, other: &Self) -> bool {
        let [own, others] = [self, other].map(|header| {
            let picture = header.picture.as_ref().map(|picture| &picture.0);
            (
                header.for_readers.is_some(),
                header.rules_version,
                &header.scenario,
                &header.settings,
                &header.rules,
                picture,
            )
        });
        own == others
    }

    pub fn set_players(&mut self, players: Players) {
        if players != self.players {
            self.store("players", serde_json::json!(players));
            self.players = players;
        }
    }

    /// Changes one key of the line as it was read.
    pub fn store(&mut self, key: &str, value: serde_json::Value) {
        let changed = self.stored.0.as_ref().and_then(|stored| {
            let mut keys: serde_json::Map<_, _> = serde_json::from_slice(stored).ok()?;
            keys.insert(key.into(), value);
            line(&keys).ok()
        });
        self.stored = Stored(changed.map(Into::into));
    }
}

/// One order and what came of it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Entry {
    /// The order, in the words of an orders file. It is empty in a line that only changes standing orders.
    pub order: String,
    /// Whether it is one of the umpire's own results.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub umpire: bool,
    /// Whether it was given through an umpire's orders file.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub adjudicated: bool,
    /// Whether it rolled a die.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub rolled: bool,
    /// The faces that it took from real dice.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub dice: Vec<u8>,
    /// The seed from this order on, if it was changed here.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) seed: Option<u64>,
    /// The version of the rules from this order on, if it was changed here.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) rules_version: Option<u32>,
    /// The roles that a commander gave his units with it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub roles: Vec<(UnitId, String)>,
    /// What it changed in the standing orders.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) standing: Option<Box<super::standing::StandingChanges>>,
    /// What the desk said of the posts.
    #[serde(default, skip_serializing_if = "PostNotes::is_empty")]
    pub(super) posts: PostNotes,
    /// Only an earlier release wrote this.
    #[serde(default, skip_serializing)]
    pub(super) desk: Option<Box<serde_json::Value>>,
    /// What it caused.
    pub events: Vec<Event>,
    pub(super) changes: Changes,
    pub(super) checksum: Checksum,
    #[serde(skip)]
    pub(super) stored: Stored,
}

/// A line as it was read. It is written back as that, so that keys which this release does not
/// know are kept.
#[derive(Debug, Clone, Default)]
pub struct Stored(pub Option<Arc<[u8]>>);

impl Stored {
    pub fn of(line: &str) -> Self {
        Self(Some([line.trim_ascii().as_bytes(), b"\n"].concat().into()))
    }

    /// That, or else a value as a line.
    pub fn or(&self, value: &impl Serialize) -> std::io::Result<Vec<u8>> {
        self.0.as_ref().map_or_else(|| line(value), |stored| Ok(stored.to_vec()))
    }
}

/// How a line was spelt is no part of what it says.
impl PartialEq for Stored {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Entry {
    /// What stands for an order of the other side's, under fog.
    pub const ENEMY: &str = "enemy";

    /// With no fog, all that a player may be told of it: nothing of the dice to come, and nobody's plans.
    pub fn for_player(&self) -> Self {
        let (seed, roles, standing, posts, desk, stored) = Default::default();
        Self { seed, roles, standing, posts, desk, stored, ..self.clone() }
    }

    /// The units that it changes or tells of. One may come twice.
    pub fn units(&self) -> impl Iterator<Item = UnitId> {
        self.changes.units().chain(self.events.iter().flat_map(Event::units))
    }

    /// Gives each of those another number, in one of a side's own.
    pub fn renumber(&mut self, new: &dyn Fn(UnitId) -> UnitId) {
        self.changes.renumber(new);
        self.events.iter_mut().for_each(|event| event.renumber(new));
    }

    /// Leaves only the total of any score in it, since the parts tell how many got away.
    pub fn hide_parts_of_score(&mut self) {
        if let Some(score) = self.changes.score_mut() {
            let whole = std::mem::take(score);
            (score.left_behind, score.par, score.winner) = (whole.total(), whole.par, whole.winner);
        }
    }

    /// One with no order, which leaves a position as it is.
    pub(super) fn empty() -> Self {
        Self {
            order: String::new(),
            umpire: false,
            adjudicated: false,
            rolled: false,
            dice: Vec::new(),
            seed: None,
            rules_version: None,
            roles: Vec::new(),
            standing: None,
            posts: PostNotes::default(),
            desk: None,
            events: Vec::new(),
            changes: Changes::default(),
            checksum: Checksum(0),
            stored: Stored::default(),
        }
    }
}

/// Stored as text, since many JSON readers lose the low bits of a large number.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Checksum(pub u64);

impl TryFrom<String> for Checksum {
    type Error = std::num::ParseIntError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        u64::from_str_radix(&text, 16).map(Self)
    }
}

impl From<Checksum> for String {
    fn from(checksum: Checksum) -> Self {
        format!("{:016x}", checksum.0)
    }
}

pub fn line(value: &impl Serialize) -> std::io::Result<Vec<u8>> {
    let mut line = serde_json::to_vec(value)?;
    line.push(b'\n');
    Ok(line)
}

/// What the first line of a copy says of it.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct ForReaders {
    /// Under fog, whose view it is.
    pub side: Option<Side>,
    pub hides_par: bool,
}
