//! What the enemy knows of each unit, and the system that keeps it up to date.

use bevy_ecs::prelude::Bundle;
use bevy_ecs::prelude::InRef;
use serde::{Deserialize, Serialize};

use super::lookout::{Lookout, Lookouts};
use super::{Figure, Ruse, Views};
use crate::engine::prelude::*;
use crate::engine::schedule::Look;
use crate::model::is_default;
use crate::{Condition, Men, Place, Snapshot, Status, Strength};

/// How well a unit is seen.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Sight {
    /// It has passed out of sight, and left a marker.
    Lost,
    /// From afar, so its strength is an estimate.
    Distant,
    /// From the next hex.
    Contact,
    /// It was seen to leave the game.
    Gone,
}

/// The last that its enemy saw of a unit.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Sighting {
    /// How well he sees it now.
    pub sight: Sight,
    /// Where.
    pub hex: Hex,
    /// When he lost it, in hours from the start.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hour: u32,
    /// What he took it to have.
    pub strength: Strength,
    /// Whether he has ever been in contact with it, and so knows its grade.
    #[serde(default, skip_serializing_if = "is_default")]
    pub met: bool,
    /// Whether what he saw there turned out to be its ruse, so that it had gone by that hour.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ruse: bool,
}

impl Sighting {
    /// Whether he sees it now.
    pub fn in_sight(&self) -> bool {
        matches!(self.sight, Sight::Distant | Sight::Contact)
    }
}

/// On a unit: its sighting, once it has had one.
#[derive(Component, Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Seen(pub Option<Sighting>);

/// All that fog adds to a unit.
#[derive(Bundle, Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct Concealment {
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) seen: Seen,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) ruse: Ruse,
}

/// A unit has gone through a hex on its way elsewhere, seeing and being seen.
#[derive(Message, Clone, Copy)]
pub(super) struct Passing {
    pub unit: UnitId,
    pub hex: Hex,
}

/// The middle of the band that a number is in. Bands begin at 1, 2, 5, 10, 20, 50 and so on.
pub(crate) fn estimate(number: u32) -> u32 {
    let Some(power) = number.checked_ilog10().map(|digits| 10u64.pow(digits)) else { return 0 };
    let halves = match u64::from(number) / power {
        1 => 3,
        2..5 => 7,
        _ => 15,
    };
    (power * halves / 2) as u32
}

impl Seen {
    pub fn in_sight(self) -> bool {
        self.0.is_some_and(|sighting| sighting.in_sight())
    }

    fn see(&mut self, sight: Sight, hex: Hex, real: Strength) {
        let known = self.0.map(|sighting| sighting.strength).unwrap_or_default();
        // A count made in contact stands until it is plainly wrong.
        let guess =
            |known, real| if estimate(known) == estimate(real) { known } else { estimate(real) };
        let strength = match sight {
            Sight::Contact => real,
            _ => Strength {
                men: Men(guess(known.men.0, real.men.0)),
                guns: guess(known.guns, real.guns),
                captured: real.captured,
                ..known
            },
        };
        let met = sight == Sight::Contact || self.0.is_some_and(|sighting| sighting.met);
        self.0 = Some(Sighting { sight, hex, hour: 0, strength, met, ruse: false });
    }

    fn lose(&mut self, hour: u32) {
        if let Some(sighting) = self.0.as_mut().filter(|sighting| sighting.in_sight()) {
            *sighting = Sighting { sight: Sight::Lost, hour, ..*sighting };
        }
    }
}

impl Concealment {
    /// What each side sees of the other as a scenario opens.
    pub(crate) fn opening(scenario: &Scenario, snapshot: &Snapshot) -> Vec<Self> {
        Self::after_a_look(scenario, snapshot, std::iter::empty())
    }

    /// The same at any moment, going on from what is `known` of the first units.
    pub fn after_a_look(
        scenario: &Scenario,
        snapshot: &Snapshot,
        mut known: impl Iterator<Item = Self>,
    ) -> Vec<Self> {
        let lookouts = Lookouts::of(scenario, snapshot);
        let hour = scenario.calendar.first_hour(snapshot.clock.turn);
        let rows = scenario.units().zip(&snapshot.units).map(|(id, unit)| {
            let sight = |hex| lookouts.sight(&scenario.map, scenario[id].side.enemy(), hex);
            let mut row = known.next().unwrap_or_default();
            row.watch(&unit.place, unit.strength, hour, sight, &mut Journal::default());
            row
        });
        rows.collect()
    }

    /// Takes in a look at a unit and at its ruse, and says whether either was seen.
    fn notice(
        &mut self,
        place: &Place,
        strength: Strength,
        hour: u32,
        sight: impl Fn(Hex) -> Option<Sight>,
        journal: &mut Journal,
    ) -> bool {
        let standing = (place.status == Status::OnMap).then_some(place.hex);
        let real = standing.and_then(&sight);

        if let Ruse::Standing(figure) = self.ruse {
            let empty = standing != Some(figure.hex);
            let at_ruse = sight(figure.hex);
            let close = at_ruse == Some(Sight::Contact);
            if !(close || (empty && real.is_some())) {
                at_ruse.inspect(|&sight| self.seen.see(sight, figure.hex, figure.strength));
                return at_ruse.is_some();
            }
            if empty && (close || self.seen.in_sight()) {
                journal.note(|| figure.found());
            }
            self.ruse = Ruse::Found(figure);
            if let Some(last) =
                self.seen.0.as_mut().filter(|last| last.hex == figure.hex && last.in_sight())
            {
                *last = Sighting { sight: Sight::Lost, hour, ruse: true, ..*last };
            }
        }
        real.inspect(|&sight| self.seen.see(sight, place.hex, strength)).is_some()
    }

    /// The same for the look of a whole army, which loses whatever it does not see.
    fn watch(
        &mut self,
        place: &Place,
        strength: Strength,
        hour: u32,
        sight: impl Fn(Hex) -> Option<Sight>,
        journal: &mut Journal,
    ) {
        if self.notice(place, strength, hour, sight, journal) {
            return;
        }
        let left = place.status != Status::OnMap && self.ruse.standing().is_none();
        match self.seen.0.filter(|last| left && last.in_sight()) {
            Some(last) => {
                self.seen.see(last.sight, place.hex, strength);
                self.seen.0 = self.seen.0.map(|last| Sighting { sight: Sight::Gone, ..last });
            }
            None => self.seen.lose(hour),
        }
    }
}

pub(super) fn post_lookouts(
    position: Res<Position>,
    units: Query<(Entity, &UnitId)>,
    mut commands: Commands,
) {
    for (entity, id) in &units {
        commands.entity(entity).insert(position.snapshot().concealment[id.index()]);
    }
    commands.insert_resource(Lookouts::of(position.scenario(), position.snapshot()));
    commands.insert_resource(Views::of(&position));
}

type Watched<'w, 's> = Units<
    'w,
    's,
    (&'static Place, &'static Strength, &'static Condition, &'static mut Seen, &'static mut Ruse),
>;

/// Changes a unit's concealment. One that stays as it was is not touched.
fn revise(
    units: &mut Watched,
    unit: UnitId,
    change: impl FnOnce(&mut Concealment, &Place, Strength),
) {
    let (place, &strength, _, &seen, &ruse) = units.peek(unit);
    let mut row = Concealment { seen, ruse };
    change(&mut row, place, strength);
    if row != (Concealment { seen, ruse }) {
        let (.., mut seen, mut ruse) = units.get(unit);
        (*seen, *ruse) = (row.seen, row.ruse);
    }
}

/// After each step, looks again at every unit that may have come into sight or passed out of it.
pub(super) fn look_round(
    look: Current<Look>,
    position: Res<Position>,
    mut passings: ResMut<Messages<Passing>>,
    mut lookouts: ResMut<Lookouts>,
    mut units: Watched,
    mut journal: ResMut<Journal>,
) {
    let scenario = position.scenario();
    let map = position.map();
    let hour = position.hour();
    let mut doubtful = look.units.clone();
    if lookouts.turn != position.clock().turn {
        (lookouts.turn, lookouts.night) = (position.clock().turn, position.is_night());
        doubtful = scenario.units().collect();
    }
    let moved = doubtful.len();

    for Passing { unit, hex } in passings.drain() {
        let side = scenario[unit].side;
        let (&place, strength, condition, ..) = units.peek(unit);
        let place = Place { hex, ..place };
        let passer = Lookout::of(scenario, lookouts.night, unit, (&place, strength, condition));
        revise(&mut units, unit, |row, _, strength| {
            let sight = |hex| lookouts.sight(map, side.enemy(), hex);
            row.notice(&place, strength, hour, sight, &mut journal);
        });
        for enemy in near(&position, &lookouts, side.enemy(), |at| passer.reaches(at)) {
            doubtful.push(enemy);
            revise(&mut units, enemy, |row, place, strength| {
                let sight = |hex| lookouts.sight_from(map, side, &passer, hex);
                row.notice(place, strength, hour, sight, &mut journal);
            });
        }
    }

    for place in 0..moved {
        let unit = doubtful[place];
        let side = scenario[unit].side;
        let (place, strength, condition, ..) = units.peek(unit);
        let new = Lookout::of(scenario, lookouts.night, unit, (place, strength, condition));
        let old = lookouts.replace(side, unit, new);
        if old == new || moved == scenario.formations.len() {
            continue;
        }
        doubtful.extend(near(&position, &lookouts, side.enemy(), |at| {
            old.reaches(at) || new.reaches(at)
        }));
        if old.screens || new.screens {
            let sight = &scenario.rules.sight;
            let farthest = u32::from(sight.range + sight.hill + sight.cavalry);
            let behind =
                |at| [old, new].iter().any(|screen| screen.at.unsigned_distance_to(at) <= farthest);
            doubtful.extend(near(&position, &lookouts, side, behind));
        }
    }

    doubtful.sort_unstable();
    doubtful.dedup();
    for unit in doubtful {
        revise(&mut units, unit, |row, place, strength| {
            let sight = |hex| lookouts.sight(map, scenario[unit].side.enemy(), hex);
            row.watch(place, strength, hour, sight, &mut journal);
        });
    }
}

/// A side's units that stand, or have a ruse, at a place that passes a test.
fn near(
    position: &Position,
    lookouts: &Lookouts,
    side: crate::Side,
    test: impl Fn(hexx::Hex) -> bool,
) -> impl Iterator<Item = UnitId> {
    let ruse = |unit: UnitId| position.snapshot().concealment[unit.index()].ruse.standing();
    lookouts.army(side).iter().filter_map(move |&(unit, lookout)| {
        (test(lookout.at)
            || ruse(unit)
                .is_some_and(|Figure { hex, .. }| test(position.map().low_columns().axial(hex))))
        .then_some(unit)
    })
}

/// Copies the sightings that a step touched into the position.
pub(super) fn publish(
    look: Current<Look>,
    mut position: ResMut<Position>,
    mut units: Units<(&Seen, &Ruse)>,
    mut views: ResMut<Views>,
) {
    let changed = look.units.iter().map(|&unit| (unit, units.peek(unit)));
    for (unit, (&seen, &ruse)) in changed.chain(units.touched()) {
        position.snapshot.concealment[unit.index()] = Concealment { seen, ruse };
        views.outdate(unit);
    }
    units.forget_touched();
}

/// Writes a snapshot's sightings into the components that differ from it.
pub(crate) fn restore(
    snapshot: InRef<Snapshot>,
    position: Res<Position>,
    mut units: Units<(&mut Seen, &mut Ruse)>,
) {
    for (unit, row) in position.scenario().units().zip(&snapshot.concealment) {
        if position.snapshot().concealment[unit.index()] != *row {
            let (mut seen, mut ruse) = units.get(unit);
            (*seen, *ruse) = (row.seen, row.ruse);
        }
    }
}

impl Position {
    /// The last that its enemy saw of a unit. A side's view has this only for the other side.
    pub fn sighting(&self, unit: UnitId) -> Option<Sighting> {
        self.snapshot.concealment.get(unit.index())?.seen.0
    }

    /// The markers in a side's view: each enemy who was seen and lost.
    pub fn markers(&self) -> impl Iterator<Item = (UnitId, Sighting)> {
        let hidden = self.scenario().units().filter(|&id| self[id].place.status == Status::Hidden);
        hidden.filter_map(|id| Some((id, self.sighting(id)?)))
    }

    /// A stack's weight as its enemy sees it. A view is already as he sees it.
    pub(crate) fn seeming_weight(&self, hex: Hex) -> Men {
        let weight = |&id: &UnitId| match self.sighting(id) {
            _ if !self.hides() => self.weight(id),
            Some(seen) if seen.in_sight() => self.rules().weight(seen.strength),
            _ => Men::NONE,
        };
        Men::capped(self.stack(hex).iter().map(|id| u64::from(weight(id).0)).sum())
    }
}
