//! All that passes between a match and its seats.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use skedaddle_files::{Command, Verdict, dots};
use skedaddle_referee::{Opening, Update};
use skedaddle_rules::{Formation, Side, UnitId};

use crate::Secret;

/// Whom a link is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[expect(missing_docs)]
pub enum Seat {
    Union,
    Confederate,
    Umpire,
    Watch,
}

impl Seat {
    /// Each is at its own number, and a player's is his side's.
    pub const ALL: [Self; 4] = [Self::Union, Self::Confederate, Self::Umpire, Self::Watch];

    /// The side that it commands.
    pub fn side(self) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| Self::from(side) == self)
    }

    /// The one that its holder has in a rematch, where the players change sides.
    pub fn in_rematch(self) -> Self {
        self.side().map_or(self, |side| side.enemy().into())
    }

    /// What its holder is called.
    pub fn title(self) -> &'static str {
        ["Union", "Confederate", "Umpire", "Watcher"][self as usize]
    }
}

impl From<Side> for Seat {
    fn from(side: Side) -> Self {
        match side {
            Side::Union => Self::Union,
            Side::Confederate => Self::Confederate,
        }
    }
}

/// A new game's secrets, which are given out once.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Invitation {
    /// Its name, which is no secret.
    pub game: String,
    /// The hash of its seed.
    pub seed_hash: String,
    /// Each seat's secret.
    pub seats: BTreeMap<Seat, Secret>,
}

/// A seat in a rematch.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Rematch {
    /// The new game's name.
    pub game: String,
    /// The seat there.
    pub seat: Seat,
    /// Its secret.
    pub secret: Secret,
}

/// What a seat can ask for.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ask {
    /// An order in the strict form, on hexes or on dots.
    Order(String),
    /// An order, a standing order or a standing answer on hexes. Its units are numbered as in his news.
    Command(Command),
    /// Goes back to when he had been told so many entries.
    Undo(usize),
    /// His staff finishes the half.
    Staff,
    /// His staff commands to the end of the battle or the campaign, or no longer.
    Leave(bool),
    /// Play waits for his decisions in the enemy's half even when he is away, or no longer.
    AskMe(bool),
    /// A message for the other player and the umpire.
    Say(String),
    /// He gives up the game.
    Resign,
}

impl Ask {
    /// In letters.
    pub const LONGEST_MESSAGE: usize = 1000;

    /// Whether it rests on how the game stands, and so is refused from a stale view.
    pub fn is_play(&self) -> bool {
        !matches!(self, Self::Leave(false) | Self::AskMe(_) | Self::Say(_))
    }
}

/// One of those as it is sent.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Request {
    /// The seat's [number](Status::number), as he last knew it.
    pub number: u64,
    /// His own name for it. One that has been carried out is not carried out again.
    pub id: String,
    /// What he wants.
    pub ask: Ask,
}

/// The answer to one that has been stored.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Receipt {
    /// The seat's number after it.
    pub number: u64,
    /// The [news](News::told) that will have what came of it.
    pub told: usize,
}

/// Why a request changed nothing.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Denial {
    /// It was made from a view that is out of date.
    #[error("the game has moved on: its number is {0}")]
    Stale(u64),
    /// It is not for this seat to ask, or not now.
    #[error("{0}")]
    Forbidden(String),
    /// The rules or a limit refuse it.
    #[error("{0}")]
    Refused(String),
    /// Something went wrong half-way. The match has to be loaded again.
    #[error("{0}")]
    Fault(String),
}

impl Denial {
    pub(crate) fn refused(cause: impl ToString) -> Self {
        Self::Refused(cause.to_string())
    }

    pub(crate) fn fault(cause: impl ToString) -> Self {
        Self::Fault(cause.to_string())
    }
}

/// How a game stands, for one seat.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[expect(clippy::struct_excessive_bools, reason = "each is a separate fact")]
pub struct Status {
    /// Its name, which is no secret.
    pub game: String,
    /// That of its battle or campaign.
    pub title: String,
    /// Whose this is.
    pub seat: Seat,
    /// It goes up whenever the game changes, as far as this seat can see.
    pub number: u64,
    /// The side that must speak next, unless the game is over.
    pub to_act: Option<Side>,
    /// The turn, of the campaign if it is one on dots.
    pub turn: u16,
    /// How many there are.
    pub turns: u16,
    /// Whether any of it is under fog.
    pub fog: bool,
    /// The hash of the seed.
    pub seed_hash: String,
    /// The seconds that each half may take.
    pub deadline: Option<u32>,
    /// Those that are left before the staff acts for whoever is waited for.
    pub seconds_left: Option<u64>,
    /// Whether play waits for this player's decisions when he is away.
    pub asks: bool,
    /// Whether he has left his side to his staff.
    pub is_left: bool,
    /// How the linked battles so far have ended.
    pub fought: Vec<Verdict>,
    /// How it all ended.
    pub outcome: Option<Outcome>,
    /// Whether a rematch has been offered.
    pub rematch: bool,
}

impl Status {
    /// Whether the game is waiting for this seat.
    pub fn has_say(&self) -> bool {
        self.to_act.is_some() && self.to_act == self.seat.side() && !self.is_left
    }
}

/// The end of a game.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    /// None for a draw.
    pub winner: Option<Side>,
    /// Whether the loser gave up.
    pub resigned: bool,
}

/// Something said.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Message {
    /// None for the referee, who alone is heard by watchers.
    pub from: Option<Seat>,
    /// Plain text.
    pub text: String,
}

impl Message {
    pub(crate) fn is_for(&self, seat: Seat) -> bool {
        seat != Seat::Watch || self.from.is_none()
    }
}

/// All that a seat has learnt since some earlier news, or else since the start.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct News {
    /// What he is to ask for news after, next time.
    pub told: usize,
    pub(crate) is_first: bool,
    pub(crate) status: Status,
    pub(crate) messages: Vec<Message>,
    pub(crate) map: Option<MapNews>,
    pub(crate) battles: Vec<BattleNews>,
}

/// That of a map of dots. Its parts are those of a battle's [`Update`].
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct MapNews {
    /// The start, and how many entries he has seen before.
    pub opening: Option<(skedaddle_rules::dots::Position, usize)>,
    pub kept: usize,
    pub entries: Vec<dots::Entry>,
    pub formations: Vec<(UnitId, Formation)>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct BattleNews {
    /// Its place among the game's battles, from 0.
    pub number: usize,
    /// How many of the map's entries come before it.
    pub after: usize,
    pub opening: Option<(Opening, usize)>,
    pub update: Update,
}
