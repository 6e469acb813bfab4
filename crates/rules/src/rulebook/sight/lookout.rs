//! Who can see a hex: range, the ground between, and cavalry screens.

use bevy_ecs::prelude::Resource;
use hexx::Hex as Axial;

use super::Sight;
use crate::{Arm, Condition, Hex, Map, Place, Position, Scenario, Side, Snapshot, State};
use crate::{Status, Strength, Terrain, UnitId};

/// One unit as a pair of eyes, and as a screen against the enemy's.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Lookout {
    pub at: Axial,
    range: u32,
    high: bool,
    pub screens: bool,
}

impl Lookout {
    /// Off the map it is simply too far from anything.
    const ABSENT: Self = Self { at: Axial::splat(1000), range: 0, high: false, screens: false };

    pub fn of(
        scenario: &Scenario,
        night: bool,
        unit: UnitId,
        (place, strength, condition): (&Place, &Strength, &Condition),
    ) -> Self {
        if place.status != Status::OnMap {
            return Self::ABSENT;
        }
        let sight = &scenario.rules.sight;
        let high = is_high(scenario.map.terrain(place.hex));
        let horse = scenario[unit].arm == Arm::Cavalry;
        let by_day = sight.range + u8::from(high) * sight.hill + u8::from(horse) * sight.cavalry;
        let light = if night { sight.night } else { 100 };
        let steady = condition.state == State::Good && !condition.crowded;

        Self {
            at: scenario.map.low_columns().axial(place.hex),
            range: (u32::from(by_day) * u32::from(light) / 100).max(1),
            high,
            screens: sight.screens && horse && steady && !scenario.rules.is_remnant(*strength),
        }
    }

    #[inline]
    pub fn reaches(&self, at: Axial) -> bool {
        self.at.unsigned_distance_to(at) <= self.range
    }
}

/// Both armies' lookouts.
#[derive(Resource, Debug, Clone)]
pub(crate) struct Lookouts {
    /// By side, in file order.
    armies: [Vec<(UnitId, Lookout)>; 2],
    /// By side, where its screens are.
    screens: [Vec<Axial>; 2],
    pub night: bool,
    /// The turn in which they last all looked.
    pub turn: u16,
}

impl Lookouts {
    pub fn of(scenario: &Scenario, snapshot: &Snapshot) -> Self {
        let night = scenario.calendar.is_night(snapshot.clock.turn);
        let lookout = |id: UnitId| {
            let unit = &snapshot.units[id.index()];
            (id, Lookout::of(scenario, night, id, (&unit.place, &unit.strength, &unit.condition)))
        };
        let armies = Side::BOTH.map(|side| scenario.army(side).map(lookout).collect::<Vec<_>>());
        Self {
            screens: armies.each_ref().map(|army| screens(army).collect()),
            armies,
            turn: snapshot.clock.turn,
            night,
        }
    }

    pub fn army(&self, side: Side) -> &[(UnitId, Lookout)] {
        &self.armies[side as usize]
    }

    /// Changes a unit's lookout, and gives the old one.
    pub fn replace(&mut self, side: Side, unit: UnitId, new: Lookout) -> Lookout {
        let army = &mut self.armies[side as usize];
        let place = army.partition_point(|&(id, _)| id < unit);
        let old = std::mem::replace(&mut army[place].1, new);
        if old.screens || new.screens {
            self.screens[side as usize].clear();
            self.screens[side as usize].extend(screens(army));
        }
        old
    }

    /// How well a side would see an enemy who stood in a hex.
    pub fn sight(&self, map: &Map, side: Side, hex: Hex) -> Option<Sight> {
        let at = map.low_columns().axial(hex);
        let mut best = None;
        for (_, lookout) in self.army(side).iter().filter(|(_, lookout)| lookout.reaches(at)) {
            if lookout.at.unsigned_distance_to(at) <= 1 {
                return Some(Sight::Contact);
            }
            best = best.or_else(|| self.sight_from(map, side, lookout, hex));
        }
        best
    }

    /// How well one of a side's lookouts would see an enemy who stood in a hex.
    pub fn sight_from(&self, map: &Map, side: Side, from: &Lookout, hex: Hex) -> Option<Sight> {
        let to = map.low_columns().axial(hex);
        let distance = from.at.unsigned_distance_to(to);
        if distance <= 1 {
            return Some(Sight::Contact);
        }
        let between = |screen: &Axial| {
            let near = from.at.unsigned_distance_to(*screen);
            near < distance && near + screen.unsigned_distance_to(to) <= distance + 1
        };
        let seen = distance <= from.range
            && !is_cover(map.terrain(hex))
            && !self.screens[side.enemy() as usize].iter().any(between)
            && is_open(map, from.high, from.at, to);
        seen.then_some(Sight::Distant)
    }
}

fn screens(army: &[(UnitId, Lookout)]) -> impl Iterator<Item = Axial> {
    army.iter().filter(|(_, lookout)| lookout.screens).map(|(_, lookout)| lookout.at)
}

fn is_high(terrain: Terrain) -> bool {
    matches!(terrain, Terrain::Hill | Terrain::Mountain)
}

fn is_cover(terrain: Terrain) -> bool {
    matches!(terrain, Terrain::Woods | Terrain::Town)
}

/// Whether nothing blocks the straight line between two hexes. One that runs along a hexside
/// may pass on either hand.
fn is_open(map: &Map, high: bool, from: Axial, to: Axial) -> bool {
    let blocks = |at: Axial| {
        let terrain = map.low_columns().numbered(at).map_or(Terrain::Clear, |hex| map.terrain(hex));
        is_cover(terrain) || (is_high(terrain) && !high)
    };
    // Every shortest line is made of steps in two neighbouring directions.
    let length = from.distance_to(to);
    let nearer = |step: &Axial| (from + *step).distance_to(to) < length;
    let mut steps = Axial::NEIGHBORS_COORDS.into_iter().filter(nearer);
    let ahead = steps.next().unwrap_or_default();
    let aside = steps.next().unwrap_or(ahead);
    let asides = if aside == ahead { 0 } else { (from + ahead * length).distance_to(to) };

    [length - 1, length].into_iter().any(|rounding| {
        !(1..length).any(|taken| {
            let swerved = (2 * taken * asides + rounding) / (2 * length);
            blocks(from + ahead * (taken - swerved) + aside * swerved)
        })
    })
}

impl Position {
    /// Says whether a side would see an enemy in a hex, with such screens as this position has.
    pub fn sight_of(&self, side: Side) -> impl Fn(Hex) -> bool + use<'_> {
        let lookouts = Lookouts::of(self.scenario(), self.snapshot());
        move |hex| lookouts.sight(self.map(), side, hex).is_some()
    }
}
