//! Joining, reordering and leaving an embarkation queue.

use bevy_ecs::prelude::*;

use crate::refusal::require;
use crate::step::{Current, Step};
use crate::world::Units;
use crate::{Arm, Berth, Event, Hex, Mode, Position, Refusal, ShippingPoints, Side, SiteId};
use crate::{SiteKind, UnitId};

pub(crate) fn check_embark(
    position: &Position,
    unit: UnitId,
    mode: Mode,
    hex: Option<Hex>,
) -> Result<Step, Refusal> {
    let (formation, map, here) = (&position.scenario()[unit], position.map(), position[unit].hex());
    require(formation.side == Side::Union, Refusal::OnlyUnionEmbarks)?;
    require(!position[unit].posted(), Refusal::Posted)?;
    position.has_half_left(unit)?;
    position.has_march(unit)?;
    require(
        formation.arm != Arm::Train || mode == Mode::WithEquipment,
        Refusal::TrainNeedsEquipment,
    )?;

    // With no hex named: the queue that it is in, its own hex's, then a neighbouring port's.
    let queued = position[unit].passage.berth.map(|berth| berth.site).filter(|_| hex.is_none());
    let hexes = map.within_a_step(here).filter(|_| hex.is_none()).chain(hex);
    let sites = queued.into_iter().chain(hexes.filter_map(|hex| map.site_at(hex)));
    let mut refusal = Refusal::NoSite;
    for site in sites.filter(|&site| map.reaches(here, site)) {
        if position.is_closed(site) {
            refusal = Refusal::EnemyHeld(map.site(site).hexes[0]);
        } else if map.site(site).kind == SiteKind::Beach && mode == Mode::WithEquipment {
            refusal = Refusal::BeachTakesNoEquipment;
        } else {
            return Ok(Step::JoinQueue { unit, site, mode });
        }
    }
    Err(refusal)
}

pub(crate) fn check_reorder(
    position: &Position,
    unit: UnitId,
    place: u16,
) -> Result<Step, Refusal> {
    let berth = position[unit].passage.berth.ok_or(Refusal::NotQueued)?;
    let length = position.queue(berth.site).len();
    require((1..=length).contains(&place.into()), Refusal::NoSuchPlace(length))?;
    Ok(Step::ReorderQueue { unit, place })
}

pub(crate) fn check_leave(position: &Position, unit: UnitId) -> Result<Step, Refusal> {
    require(position[unit].queued(), Refusal::NotQueued)?;
    Ok(Step::LeaveQueue(unit))
}

pub(crate) fn work_queues(step: Res<Current>, position: Res<Position>, mut units: Units) {
    match **step {
        Step::JoinQueue { unit, site, mode } => join(&position, &mut units, unit, site, mode),
        Step::ReorderQueue { unit, place } => reorder(&position, &mut units, unit, place),
        Step::LeaveQueue(unit) => units.unqueue(unit),
        _ => {}
    }
}

fn join(position: &Position, units: &mut Units, unit: UnitId, site: SiteId, mode: Mode) {
    let kept = position[unit].passage.berth.filter(|berth| berth.site == site);
    let berth = kept.unwrap_or_else(|| {
        let tickets =
            position.snapshot().units.iter().filter_map(|unit| Some(unit.passage.berth?.ticket));
        let ticket = tickets.max().map_or(0, |last| last.saturating_add(1));
        Berth { site, ticket, mode, loaded: ShippingPoints::ZERO }
    });
    units.get(unit).passage.berth = Some(Berth { mode, ..berth });
    units.note(|| Event::Queued { unit, site, mode });
}

fn reorder(position: &Position, units: &mut Units, unit: UnitId, place: u16) {
    let Some(berth) = position[unit].passage.berth else { return };
    let mut queue = position.queue(berth.site);
    queue.retain(|&other| other != unit);
    queue.insert(usize::from(place) - 1, unit);
    for (ticket, id) in (0..).zip(queue) {
        if let Some(berth) = &mut units.get(id).passage.berth {
            berth.ticket = ticket;
        }
    }
    units.note(|| Event::Requeued { unit, place });
}
