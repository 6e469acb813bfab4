//! Stacking: who is in each hex, and how they deploy when more arrive than it holds.

use arrayvec::ArrayVec;
use bevy_ecs::prelude::*;

use crate::refusal::require;
use crate::step::{Agenda, Current, Step};
use crate::world::{Register, Units};
use crate::{Arm, Condition, Decision, Event, Hex, Place, Position, Refusal, Scenario, Side};
use crate::{Status, UnitId};

/// The units in a hex.
#[derive(Component, Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Garrison {
    pub units: Vec<UnitId>,
    pub side: Option<Side>,
    pub brigades: u32,
    pub trains: u16,
}

impl Garrison {
    pub fn enter(&mut self, scenario: &Scenario, unit: UnitId) {
        self.units.insert(self.units.partition_point(|&other| other < unit), unit);
        self.count(scenario);
    }

    fn leave(&mut self, scenario: &Scenario, unit: UnitId) {
        self.units.retain(|&other| other != unit);
        self.count(scenario);
    }

    fn count(&mut self, scenario: &Scenario) {
        self.side = self.units.first().map(|&id| scenario[id].side);
        self.brigades = self.units.iter().map(|&id| size(scenario, id)).sum();
        self.trains =
            self.units.iter().filter(|&&id| scenario[id].arm == Arm::Train).count() as u16;
    }

    /// As `clone_from`, which a derived `Clone` would not do in place.
    #[inline]
    pub fn copy_from(&mut self, other: &Self) {
        if !(self.units.is_empty() && other.units.is_empty()) {
            self.units.clone_from(&other.units);
            (self.side, self.brigades, self.trains) = (other.side, other.brigades, other.trains);
        }
    }
}

/// The garrison in which a unit is counted.
#[derive(Component, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Mustered(Option<Hex>);

impl Mustered {
    pub fn at(place: Place) -> Self {
        Self((place.status == Status::OnMap).then_some(place.hex))
    }
}

/// The room that a unit takes. One larger than a hex just fills it.
#[inline]
fn size(scenario: &Scenario, unit: UnitId) -> u32 {
    scenario[unit].brigades.min(scenario.rules.stacking.brigades.into()).into()
}

/// Moves each unit that has changed hex to its new garrison, and lets thinned crowds recover.
pub(crate) fn muster_garrisons(
    position: Res<Position>,
    mut register: ResMut<Register>,
    mut units: Query<(&Place, &mut Mustered)>,
    mut conditions: Query<&mut Condition>,
    mut hexes: Query<&mut Garrison>,
) {
    let scenario = position.scenario();
    let limit = u32::from(scenario.rules.stacking.brigades);
    let mut thinned = Vec::new();
    for touched in 0..register.touched_units.len() {
        let id = register.touched_units[touched];
        let Ok((&place, mut mustered)) = units.get_mut(register.units[id.index()]) else {
            continue;
        };
        let Some(Mustered(was)) = mustered.replace_if_neq(Mustered::at(place)) else { continue };
        if let Some(hex) = was {
            let mut garrison = register.hex(&mut hexes, hex);
            if garrison.brigades > limit {
                thinned.push(hex);
            }
            garrison.leave(scenario, id);
        }
        if let Some(hex) = mustered.0 {
            register.hex(&mut hexes, hex).enter(scenario, id);
        }
    }
    for hex in thinned {
        let garrison = register.hex(&mut hexes, hex);
        for &id in garrison.units.iter().filter(|_| garrison.brigades <= limit) {
            register.unit(&mut conditions, id).crowded = false;
        }
    }
}

impl Position {
    /// Whether a unit from elsewhere fits in a hex with nobody deploying.
    #[inline]
    pub fn has_room(&self, unit: UnitId, hex: Hex) -> bool {
        self.room(hex) >= size(self.scenario(), unit) as i32
    }

    /// Whether a unit from elsewhere fits in a hex, or would once others had deployed.
    pub fn can_make_room(&self, unit: UnitId, hex: Hex) -> bool {
        self.has_room(unit, hex) || Crowd::new(self, hex, &[], Some(unit)).fewest().is_some()
    }

    /// The legal answers to an open decision on deploying, the default first.
    pub fn deployments(&self) -> Vec<(UnitId, Hex)> {
        match self.decision() {
            Some(Decision::Deploy { hex, arrivals }) => {
                Crowd::new(self, *hex, arrivals, None).choices()
            }
            _ => Vec::new(),
        }
    }

    #[inline]
    fn room(&self, hex: Hex) -> i32 {
        i32::from(self.rules().stacking.brigades) - self.garrisons[hex].brigades as i32
    }
}

/// An overfull hex, and the ways of thinning it.
struct Crowd {
    excess: i32,
    /// Those that may deploy, with their sizes, in the default order.
    movers: Vec<(UnitId, i32)>,
    outlets: ArrayVec<Outlet, 6>,
    /// Packing is a hard problem, so a very large stack gets a bounded search.
    effort: u32,
}

struct Outlet {
    hex: Hex,
    room: i32,
    threatened: bool,
}

impl Crowd {
    const EFFORT: u32 = 20_000;

    /// The crowd in a hex now, or once a `newcomer` has left its own hex for it.
    fn new(position: &Position, hex: Hex, arrivals: &[UnitId], newcomer: Option<UnitId>) -> Self {
        let scenario = position.scenario();
        let side = position.holder(hex).unwrap_or(position.clock().side);
        let extra = newcomer.map_or(0, |id| size(scenario, id) as i32);
        let vacated = newcomer.filter(|&id| position[id].on_map()).map(|id| position[id].hex());
        let free = |&id: &UnitId| {
            let trapped = || {
                position.rearguard(id).is_some_and(|rearguard| rearguard.trap(position).is_some())
            };
            !(arrivals.contains(&id) || position[id].activity.deployed || trapped())
        };
        let residents = position.stack(hex).iter().copied().filter(free);
        let mut movers: Vec<_> = residents.map(|id| (id, size(scenario, id) as i32)).collect();
        movers.sort_by_key(|&(id, _)| position[id].queued() || position[id].posted());
        let open =
            position.map().links(hex).iter().filter(|link| !position.enemy_held(side, link.to));
        let outlets = open.map(|link| Outlet {
            hex: link.to,
            room: position.room(link.to) + if vacated == Some(link.to) { extra } else { 0 },
            threatened: position.threatened(side, link.to),
        });
        Self {
            excess: extra - position.room(hex),
            movers,
            outlets: outlets.collect(),
            effort: Self::EFFORT,
        }
    }

    /// The outlets that a unit of this size may take: unthreatened ones if there are any.
    fn outlets_for(&self, size: i32) -> ArrayVec<usize, 6> {
        let roomy = (0..self.outlets.len()).filter(|&outlet| self.outlets[outlet].room >= size);
        let any_safe = roomy.clone().any(|outlet| !self.outlets[outlet].threatened);
        roomy.filter(|&outlet| self.outlets[outlet].threatened != any_safe).collect()
    }

    /// The fewest units whose deploying would make room.
    fn fewest(&mut self) -> Option<usize> {
        (0..=self.movers.len()).find(|&count| self.clears_with(count))
    }

    fn clears_with(&mut self, count: usize) -> bool {
        let largest = self.movers.iter().map(|&(_, size)| size).max().unwrap_or(0);
        if self.excess <= 0 || largest * (count as i32) < self.excess || self.effort == 0 {
            return self.excess <= 0;
        }
        self.effort -= 1;
        (0..self.movers.len()).any(|mover| {
            let outlets = self.outlets_for(self.movers[mover].1);
            outlets.into_iter().any(|outlet| self.clears_after(mover, outlet, count - 1))
        })
    }

    fn clears_after(&mut self, mover: usize, outlet: usize, more: usize) -> bool {
        let (id, size) = self.movers.remove(mover);
        self.excess -= size;
        self.outlets[outlet].room -= size;
        let clears = self.clears_with(more);
        self.excess += size;
        self.outlets[outlet].room += size;
        self.movers.insert(mover, (id, size));
        clears
    }

    /// Each first move of a shortest way to make room. If there is none, whoever can go does.
    fn choices(mut self) -> Vec<(UnitId, Hex)> {
        let fewest = self.fewest();
        let mut choices = Vec::new();
        for mover in (0..self.movers.len()).filter(|_| fewest != Some(0)) {
            for outlet in self.outlets_for(self.movers[mover].1) {
                self.effort = Self::EFFORT;
                if fewest.is_none_or(|count| self.clears_after(mover, outlet, count - 1)) {
                    choices.push((self.movers[mover].0, self.outlets[outlet].hex));
                }
            }
        }
        choices
    }
}

/// Asks for a deployment while a hex is overfull, or disorders it if nobody can go.
pub(crate) fn make_room(
    step: Res<Current>,
    position: Res<Position>,
    mut agenda: ResMut<Agenda>,
    mut units: Units,
) {
    let Step::MakeRoom { hex, ref arrivals } = **step else { return };
    if position.room(hex) >= 0 {
        return;
    }
    if Crowd::new(&position, hex, arrivals, None).choices().is_empty() {
        for &id in position.stack(hex) {
            units.get(id).condition.crowded = true;
        }
        units.note(|| Event::Crowded { hex });
    } else {
        agenda.next([Step::Decide(Decision::Deploy { hex, arrivals: arrivals.clone() })]);
    }
}

pub(crate) fn check(position: &Position, unit: UnitId, to: Hex) -> Result<Step, Refusal> {
    let Some(Decision::Deploy { arrivals, .. }) = position.decision() else {
        return Err(Refusal::NoDecision);
    };
    let choices = position.deployments();
    require(choices.iter().any(|&(mover, _)| mover == unit), Refusal::CannotDeploy)?;
    require(choices.contains(&(unit, to)), Refusal::BadDeployment)?;
    Ok(Step::Deploy { unit, to, arrivals: arrivals.clone() })
}

pub(crate) fn deploy(
    step: Res<Current>,
    position: Res<Position>,
    mut agenda: ResMut<Agenda>,
    mut units: Units,
) {
    let Step::Deploy { unit: id, to, ref arrivals } = **step else { return };
    let from = position[id].hex();
    let cost = position.map().link(from, to).map_or(0, |link| position.rules().step_cost(link));
    let mut unit = units.get(id);
    unit.move_to(to);
    unit.post.0 = false;
    unit.activity.deployed = true;
    unit.activity.won = None;
    unit.activity.owed = unit.activity.owed.saturating_add(cost);
    units.note(|| Event::Deployed { unit: id, from, to });
    if position[id].passage.berth.is_some_and(|berth| !position.map().reaches(to, berth.site)) {
        units.unqueue(id);
    }
    agenda.next([Step::MakeRoom { hex: from, arrivals: arrivals.clone() }]);
}
