//! The queue at each port and beach, and a unit's place in one.

use derive_more::Display;
use serde::{Deserialize, Serialize};

use crate::engine::prelude::*;
use crate::model::is_default;
use crate::{Map, ShippingPoints, Side, Site, SiteId, SiteKind, Unit};

/// Whether a unit takes its guns, wagons and horses.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, Display)]
#[serde(rename_all = "kebab-case")]
#[expect(missing_docs)]
pub enum Mode {
    #[display("with equipment")]
    WithEquipment,
    #[display("without equipment")]
    WithoutEquipment,
}

/// A unit's place in a queue.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Berth {
    /// Which queue.
    pub site: SiteId,
    /// The lowest ticket is the head.
    pub ticket: u32,
    /// How it is to sail.
    pub mode: Mode,
    /// The points spent on it so far.
    pub loaded: ShippingPoints,
}

/// A unit's way home by sea.
#[derive(Component, Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Passage {
    /// Its place in a queue.
    #[serde(skip_serializing_if = "is_default")]
    pub berth: Option<Berth>,
    /// The home port that its corps has taken, by its place in the scenario's list.
    #[serde(skip_serializing_if = "is_default")]
    pub port: Option<u8>,
    /// How it sailed.
    #[serde(skip_serializing_if = "is_default")]
    pub voyage: Option<Voyage>,
}

/// How a unit sailed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Voyage {
    /// With its equipment or without.
    pub mode: Mode,
    /// The campaign turns for which it is out.
    pub refit_turns: u8,
}

impl Passage {
    /// Takes a unit out of its queue, if it is in one. It loses its loaded points.
    #[inline]
    pub(crate) fn forfeit(&mut self, unit: UnitId, journal: &mut Journal) {
        if self.berth.take().is_some() {
            journal.note(|| Event::Unqueued { unit });
        }
    }

    pub(crate) fn ticket(&self) -> Option<(SiteId, u32)> {
        self.berth.map(|berth| (berth.site, berth.ticket))
    }
}

/// On a port or a beach: the units waiting there, each after its ticket, head first. A snapshot
/// stores only the tickets.
#[derive(Component, Debug, Clone, Default)]
pub(crate) struct EmbarkationQueue(pub Vec<(u32, UnitId)>);

impl EmbarkationQueue {
    /// Each site's queue.
    pub fn all(scenario: &Scenario, units: &[Unit]) -> Vec<Self> {
        let mut queues = vec![Self::default(); scenario.map.sites().len()];
        for (id, unit) in scenario.units().zip(units) {
            if let Some((site, ticket)) = unit.passage.ticket() {
                queues[usize::from(site.0)].join(ticket, id);
            }
        }
        queues
    }

    pub fn units(&self) -> impl Iterator<Item = UnitId> {
        self.0.iter().map(|&(_, unit)| unit)
    }

    fn join(&mut self, ticket: u32, unit: UnitId) {
        self.0.insert(self.0.partition_point(|&ahead| ahead < (ticket, unit)), (ticket, unit));
    }
}

impl Map {
    /// Whether a unit in `hex` can be in a site's queue.
    #[inline]
    pub fn reaches(&self, hex: Hex, id: SiteId) -> bool {
        let beside =
            |site: &Site| site.kind == SiteKind::Port && self.link(hex, site.hexes[0]).is_some();
        self.is_near_shore(hex) && (self.site_at(hex) == Some(id) || beside(self.site(id)))
    }
}

impl Position {
    /// A site's queue, head first.
    pub fn queue(&self, site: SiteId) -> Vec<UnitId> {
        self.queues.get(usize::from(site.0)).into_iter().flat_map(EmbarkationQueue::units).collect()
    }

    /// Whether a site is a port that the enemy has taken, and so loads nobody.
    pub fn is_closed(&self, site: SiteId) -> bool {
        let site = self.map().site(site);
        site.kind == SiteKind::Port && self.is_occupied(Side::Confederate, site.hexes[0])
    }
}

/// Those who take this step lose their places and their points.
pub(crate) fn forfeit_places<S: Actors + Send + Sync + 'static>(
    step: Current<S>,
    mut units: Units<&mut Passage>,
    mut journal: ResMut<Journal>,
) {
    for &unit in step.actors() {
        units.get(unit).forfeit(unit, &mut journal);
    }
}

pub(super) fn changes_queue(before: &Unit, after: &Unit) -> bool {
    before.passage.ticket() != after.passage.ticket() || (after.queued() && !after.on_map())
}

/// Keeps each queue in the order of its tickets, without those who have left the map.
pub(super) fn line_up(
    changes: Changes,
    mut position: ResMut<Position>,
    mut units: Units<&mut Passage>,
    mut sites: Sites<&mut EmbarkationQueue>,
) {
    for Change { unit, before } in changes.iter() {
        let after = &position[*unit];
        if !changes_queue(before, after) {
            continue;
        }
        if let Some((site, _)) = before.passage.ticket() {
            sites.get(site).0.retain(|(_, other)| other != unit);
        }
        match after.passage.ticket() {
            Some((site, ticket)) if after.on_map() => sites.get(site).join(ticket, *unit),
            Some(_) => units.get(*unit).berth = None,
            None => {}
        }
    }
    for (site, queue) in sites.touched() {
        position.queues[usize::from(site.0)].0.clone_from(&queue.0);
    }
    sites.forget_touched();
}

impl Dispatch for event::Unqueued {
    fn sentence(&self, scenario: &Scenario) -> String {
        format!("{} leaves the queue.", scenario[self.unit].name)
    }
}
