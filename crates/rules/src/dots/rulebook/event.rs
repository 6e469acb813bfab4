//! What can happen in a campaign, and the journal in which systems note it.

use bevy_ecs::prelude::Resource;
use serde::{Deserialize, Serialize};

use crate::dots::{DotId, StretchId, Theatre};
use crate::{Men, Mode, Side, State, Trap, UnitId};

/// Why a march goes no farther in this half.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Hindrance {
    /// The road has passed all that it can.
    Jam,
    /// The bridge is burned.
    Bridge,
    /// The enemy is next, and it cannot attack him.
    Enemy,
}

/// Something that happened.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "kebab-case")]
#[expect(missing_docs, reason = "`wording.rs` puts each in a sentence")]
#[non_exhaustive]
pub enum Event {
    Marched { unit: UnitId, from: DotId, to: DotId, forced: bool },
    FellBack { unit: UnitId, from: DotId, to: DotId },
    HeldUp { unit: UnitId, dot: DotId, by: Hindrance },
    Deployed { unit: UnitId, dot: DotId, crowded: bool },
    Posted { unit: UnitId, dot: DotId },
    Arrived { unit: UnitId, dot: DotId },
    Exited { unit: UnitId, dot: DotId },
    Sailed { unit: UnitId, dot: DotId, hour: u32, mode: Mode, port: u8, refit_turns: u8 },
    Burned { unit: UnitId, dot: DotId },
    Late { unit: UnitId },
    Straggled { unit: UnitId, dot: DotId, men: Men, hungry: bool },
    Harried { unit: UnitId, dot: DotId, by: UnitId, men: Men },
    Fed { unit: UnitId, dot: DotId },
    DepotLost { dot: DotId },
    Recovered { unit: UnitId, state: State },
    BridgeBurned { stretch: StretchId },
    BridgeStood { unit: UnitId, stretch: StretchId },
    Mended { stretch: StretchId, work: u16 },
    Met { dot: DotId, attacker: Side },
    GaveWay { dot: DotId, side: Side },
    Lost { unit: UnitId, dot: DotId, fallen: Men, captured: Men },
    Decided { dot: DotId, holder: Option<Side>, lost: [Men; 2] },
    Trapped { units: Vec<UnitId>, dot: DotId, trap: Trap },
    Skedaddled { unit: UnitId, dot: DotId, captured: Men },
    Surrendered { unit: UnitId, dot: DotId, captured: Men },
    GunsTaken { unit: UnitId, dot: DotId, guns: u32 },
    Placed { unit: UnitId, dot: DotId },
    HalfEnded { side: Side },
    TurnBegan { turn: u16 },
    Resigned { side: Side },
    GameEnded { winner: Option<Side> },
}

impl Event {
    /// The units that it names, with the one that it befell first.
    pub fn units(&self) -> Vec<UnitId> {
        self.clone().units_mut().into_iter().map(|unit| *unit).collect()
    }

    /// Gives each of those another number.
    pub fn renumber(&mut self, new: &dyn Fn(UnitId) -> UnitId) {
        self.units_mut().into_iter().for_each(|unit| *unit = new(*unit));
    }

    fn units_mut(&mut self) -> Vec<&mut UnitId> {
        match self {
            Self::Trapped { units, .. } => units.iter_mut().collect(),
            Self::Harried { unit, by, .. } => vec![unit, by],
            Self::Marched { unit, .. }
            | Self::FellBack { unit, .. }
            | Self::HeldUp { unit, .. }
            | Self::Deployed { unit, .. }
            | Self::Posted { unit, .. }
            | Self::Arrived { unit, .. }
            | Self::Exited { unit, .. }
            | Self::Sailed { unit, .. }
            | Self::Burned { unit, .. }
            | Self::Late { unit }
            | Self::Straggled { unit, .. }
            | Self::Fed { unit, .. }
            | Self::Recovered { unit, .. }
            | Self::BridgeStood { unit, .. }
            | Self::Lost { unit, .. }
            | Self::Skedaddled { unit, .. }
            | Self::Surrendered { unit, .. }
            | Self::GunsTaken { unit, .. }
            | Self::Placed { unit, .. } => vec![unit],
            _ => Vec::new(),
        }
    }

    /// Where it happened: no dot, one, or the two ends of a move.
    pub fn dots(&self) -> Vec<DotId> {
        match *self {
            Self::Marched { from, to, .. } | Self::FellBack { from, to, .. } => vec![from, to],
            Self::HeldUp { dot, .. }
            | Self::Deployed { dot, .. }
            | Self::Posted { dot, .. }
            | Self::Arrived { dot, .. }
            | Self::Exited { dot, .. }
            | Self::Sailed { dot, .. }
            | Self::Burned { dot, .. }
            | Self::Straggled { dot, .. }
            | Self::Harried { dot, .. }
            | Self::Fed { dot, .. }
            | Self::DepotLost { dot }
            | Self::Met { dot, .. }
            | Self::GaveWay { dot, .. }
            | Self::Lost { dot, .. }
            | Self::Decided { dot, .. }
            | Self::Trapped { dot, .. }
            | Self::Skedaddled { dot, .. }
            | Self::Surrendered { dot, .. }
            | Self::GunsTaken { dot, .. }
            | Self::Placed { dot, .. } => vec![dot],
            _ => Vec::new(),
        }
    }

    /// Whether one read from a record can be told.
    pub fn fits(&self, Theatre { roll, country, .. }: &Theatre) -> bool {
        let rest = match *self {
            Self::BridgeBurned { stretch }
            | Self::BridgeStood { stretch, .. }
            | Self::Mended { stretch, .. } => stretch.index() < country.stretches.len(),
            Self::Sailed { port, .. } => roll.has_home_port(port),
            Self::Trapped { ref units, .. } => !units.is_empty(),
            _ => true,
        };
        rest && self.units().iter().all(|unit| unit.index() < roll.formations.len())
            && self.dots().iter().all(|dot| dot.index() < country.dots.len())
    }
}

/// An event, with the side that did not see it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Witnessed {
    /// What happened.
    #[serde(flatten)]
    pub event: Event,
    /// Under fog, who knows nothing of it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hidden_from: Option<Side>,
}

impl Witnessed {
    /// The event, if a side saw it. The umpire, who is no side, sees all.
    pub fn as_seen(&self, side: Option<Side>) -> Option<&Event> {
        (side.is_none() || self.hidden_from != side).then_some(&self.event)
    }
}

/// The events of the order being carried out.
#[derive(Resource, Default)]
pub(crate) struct Journal {
    pub events: Vec<Witnessed>,
    /// Under fog, how many of them have been judged seen or not.
    pub judged: usize,
}

impl Journal {
    pub fn note(&mut self, event: Event) {
        self.events.push(Witnessed { event, hidden_from: None });
    }

    pub fn clear(&mut self) {
        self.events.clear();
        self.judged = 0;
    }
}
