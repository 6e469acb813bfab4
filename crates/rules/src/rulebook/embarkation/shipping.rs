//! Loading the ships hour by hour, and the forecast of who sails when.

use std::collections::BTreeMap;

use super::EmbarkationQueue;
use crate::engine::prelude::*;
use crate::engine::schedule::Ship;
use crate::{Berth, Mode, Passage, Place, ShippingPoints, Side, Site, SiteId, Status, Voyage};

/// One line of a queue's forecast.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sailing {
    /// Who.
    pub unit: UnitId,
    /// Its place, its mode and what it has loaded now.
    pub berth: Berth,
    /// What it costs as it stands.
    pub cost: ShippingPoints,
    /// When it will sail, in hours from the start, if that is before the game ends.
    pub hour: Option<u32>,
}

/// Gives a unit what it needs of an hour's points, and says whether it is now aboard.
pub(crate) fn load(
    loaded: &mut ShippingPoints,
    cost: ShippingPoints,
    points: &mut ShippingPoints,
) -> bool {
    let used = (cost - *loaded).clamp(ShippingPoints::ZERO, *points);
    *loaded += used;
    *points = *points - used;
    *loaded >= cost
}

impl Position {
    /// Whether the enemy is too close for a unit to load. Those behind it go ahead meanwhile.
    pub fn is_kept_ashore(&self, unit: UnitId) -> bool {
        self.would_be_kept_ashore(unit, self[unit].hex())
    }

    /// The same if it stood in some hex.
    pub fn would_be_kept_ashore(&self, unit: UnitId, hex: Hex) -> bool {
        let is_covered = || {
            let mut near = self.map().within_a_step(hex).flat_map(|hex| self.stack(hex));
            let mut enemies = self.threateners(Side::Union, hex);
            near.any(|&id| self[id].posted())
                && enemies.all(|enemy| self.is_held(enemy) || !self.can_harry(enemy, unit))
        };
        self.is_pressed_at_the_boats(unit, hex) && !is_covered()
    }

    /// Whether it could load there only with a post in or beside its hex.
    pub fn is_pressed_at_the_boats(&self, unit: UnitId, hex: Hex) -> bool {
        !self.rules().embarkation.under_threat
            && self.threatened(Side::Union, hex)
            && self.threateners(Side::Union, hex).any(|enemy| self.can_harry(enemy, unit))
    }

    /// Who sails when from a site, head first, if nothing changes.
    pub fn forecast(&self, site: SiteId) -> Vec<Sailing> {
        self.forecast_with(site, &[])
    }

    /// The same if some units join, each in a mode and at an hour, the earliest first. One that is
    /// in the queue already only changes its mode.
    pub fn forecast_with(&self, site: SiteId, coming: &[(UnitId, Mode, u32)]) -> Vec<Sailing> {
        let sailing = |unit: UnitId| {
            let berth = self[unit].passage.berth?;
            Some(Sailing { unit, berth, cost: self.shipping_cost(unit, berth.mode), hour: None })
        };
        let mut sailings: Vec<Sailing> = self.queue(site).into_iter().filter_map(sailing).collect();
        let mut hours = vec![self.hour(); sailings.len()];
        for &(unit, mode, hour) in coming {
            let cost = self.shipping_cost(unit, mode);
            if let Some(queued) = sailings.iter_mut().find(|sailing| sailing.unit == unit) {
                (queued.berth.mode, queued.cost) = (mode, cost);
            } else {
                let berth = Berth { site, ticket: u32::MAX, mode, loaded: ShippingPoints::ZERO };
                sailings.push(Sailing { unit, berth, cost, hour: None });
                hours.push(hour);
            }
        }
        let mut loaded: Vec<_> = sailings.iter().map(|sailing| sailing.berth.loaded).collect();
        let open = !(self.is_closed(site) || self.clock().over);
        for hour in (self.hour()..self.scenario().calendar.hours()).filter(|_| open) {
            let mut points = self.scenario().rate(self.map().site(site).kind, hour);
            for ((sailing, loaded), &comes) in sailings.iter_mut().zip(&mut loaded).zip(&hours) {
                let is_there = self.map().reaches(self[sailing.unit].hex(), site);
                if sailing.hour.is_none()
                    && comes <= hour
                    && !(is_there && self.is_kept_ashore(sailing.unit))
                    && load(loaded, sailing.cost, &mut points)
                {
                    sailing.hour = Some(hour + 1);
                }
            }
        }
        sailings
    }
}

impl Position {
    /// The Union's units that would be left ashore if no quay stood idle once its next unit could
    /// be there. For a unit in no queue, `bound` gives its site, its mode and that hour.
    pub fn left_ashore(
        &self,
        bound: impl Fn(UnitId) -> Option<(SiteId, Mode, u32)>,
    ) -> Vec<UnitId> {
        let scenario = self.scenario();
        let mut coming = Vec::new();
        for unit in scenario.army(Side::Union).filter(|&id| self[id].in_play()) {
            let berth = self[unit].passage.berth;
            let queued = berth.map(|berth| (berth.site, berth.mode, self.hour()));
            let Some((site, mode, hour)) = queued.or_else(|| bound(unit)) else { continue };
            let cost = self.shipping_cost(unit, mode)
                - berth.map(|berth| berth.loaded).unwrap_or_default();
            coming.push((berth.map_or(u32::MAX, |berth| berth.ticket), hour, unit, site, cost));
        }
        coming.sort_unstable();
        let mut room = BTreeMap::new();
        coming.retain(|&(_, hour, _, site, cost)| {
            let lift = scenario.lift(self.map().site(site).kind, hour);
            let room = room.entry(site).or_insert(lift);
            *room = lift.min(*room) - cost;
            *room < ShippingPoints::ZERO || self.is_closed(site)
        });
        coming.into_iter().map(|(_, _, unit, ..)| unit).collect()
    }
}

/// Each open site loads the head of its queue, and passes on what is left of the hour's points.
/// Nobody sails until all who will have a home port.
pub(super) fn load_ships(
    step: Current<Ship>,
    position: Res<Position>,
    sites: Sites<(&Site, &EmbarkationQueue)>,
    mut units: Units<(&mut Place, &mut Passage)>,
    mut dice: ResMut<Dice>,
    mut agenda: ResMut<Agenda>,
    mut journal: ResMut<Journal>,
) {
    let mut loadings = Vec::new();
    let busy = sites.select(|(_, queue)| !queue.0.is_empty());
    for id in busy.into_iter().filter(|&id| !position.is_closed(id)) {
        let (site, queue) = sites.peek(id);
        let mut points = position.scenario().rate(site.kind, step.hour);
        for unit in queue.units().filter(|&unit| !position.is_kept_ashore(unit)) {
            let (_, passage) = units.peek(unit);
            let Some(mut berth) = passage.berth else { continue };
            let aboard =
                load(&mut berth.loaded, position.shipping_cost(unit, berth.mode), &mut points);
            if aboard && passage.port.is_none() {
                return agenda.next([position.booking(unit), Step::Ship(*step)]);
            }
            loadings
                .extend((aboard || passage.berth != Some(berth)).then_some((unit, berth, aboard)));
        }
    }
    for (unit, berth, aboard) in loadings {
        let (mut place, mut passage) = units.get(unit);
        passage.berth = Some(berth);
        if aboard {
            let Berth { site, mode, .. } = berth;
            let refit_turns = match mode {
                Mode::WithEquipment => 0,
                Mode::WithoutEquipment => {
                    dice.roll(Roll::Refit(unit), position.rules().embarkation.refit_die)
                }
            };
            let hour = step.hour + 1;
            place.leave(Status::Sailed, hour);
            passage.voyage = Some(Voyage { mode, refit_turns });
            let port = passage.port.unwrap_or(0);
            journal.note(|| Event::Sailed { unit, site, hour, mode, port, refit_turns });
        }
    }
}

impl Dispatch for event::Sailed {
    fn sentence(&self, scenario: &Scenario) -> String {
        let port = &scenario.home_ports[usize::from(self.port)].name;
        let time = scenario.time_of_day(self.hour);
        let refit = match self.mode {
            Mode::WithEquipment => String::new(),
            Mode::WithoutEquipment => {
                let turns = self.refit_turns;
                format!(
                    ", and will need {turns} turn{} to refit",
                    if turns == 1 { "" } else { "s" }
                )
            }
        };
        format!("{} sails for {port} at {time} {}{refit}.", scenario[self.unit].name, self.mode)
    }

    fn fits(&self, scenario: &Scenario) -> bool {
        scenario.has_site(self.site) && scenario.has_home_port(self.port)
    }
}
