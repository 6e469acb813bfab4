//! Fog of war: what each side sees, and the view that is made of that alone.

use std::sync::Arc;

use super::prelude::*;
use crate::dots::model::Seen;
use crate::dots::schedule::Look;
use crate::dots::{Field, Force, Sighting, Snapshot, Theatre};
use crate::rulebook::sight::{estimate, rows_of};
use crate::{Decimal, Formation, Hex, Score};

pub(super) fn plugin(steps: &mut Steps) {
    steps.add::<Look, _>(Resolve, look_round);
}

impl Position {
    /// The side whose view this is, or none if it is the truth.
    pub fn viewer(&self) -> Option<Side> {
        self.viewer
    }

    /// Whether it holds more than either side may know. The fog lifts at the end.
    pub fn hides(&self) -> bool {
        self.roll().fog && self.viewer.is_none() && !self.clock().over
    }

    /// Whether it holds anything of a unit. A view has a blank row for an enemy never seen.
    pub fn knows(&self, unit: UnitId) -> bool {
        self[unit].station.status != Status::Hidden || self[unit].sighting().is_some()
    }

    /// Whether a unit's men and guns are only its enemy's estimate.
    pub fn is_estimate(&self, unit: UnitId) -> bool {
        self.viewer == Some(self.roll()[unit].side.enemy()) && !self.is_engaged(unit)
    }

    /// For each dot, whether a side sees it. Every unit sees the next dots, and by day some miles
    /// along the roads, but not past the enemy's cavalry.
    pub fn sight_of(&self, side: Side) -> Vec<bool> {
        let (country, numbers) = (self.country(), self.numbers());
        let mut screens = vec![false; country.dots.len()];
        for enemy in self.on_map(side.enemy()).filter(|&id| self.is_fit_cavalry(id)) {
            screens[self[enemy].dot().index()] = true;
        }
        let range = |id| match self.is_fit_cavalry(id) {
            _ if self.is_night() => 0,
            true => numbers.scouts,
            false => numbers.sight,
        };
        let most = u32::from(numbers.scouts.max(numbers.sight));
        let lookouts = self.on_map(side).map(|id| (self[id].dot(), most - u32::from(range(id))));
        let field = Field::new(country, lookouts, |stretch, nearer| {
            (!screens[nearer.index()]).then_some(country[stretch].miles.into())
        });
        let mut seen: Vec<bool> =
            country.ids().map(|dot| field.at(dot).is_some_and(|far| far <= most)).collect();
        for id in self.on_map(side) {
            country.links(self[id].dot()).iter().for_each(|(next, _)| seen[next.index()] = true);
        }
        seen
    }

    /// What a unit's enemy knows of it, now that he sees these dots.
    fn sighting(&self, unit: UnitId, sight: &[bool], was_watched: bool) -> Seen {
        let force = &self[unit];
        let before = force.sighting();
        let is_gone = !force.in_play() && was_watched;
        if !(is_gone || force.on_map() && sight[force.dot().index()]) {
            let lost = |seen: Sighting| match seen.status {
                Status::OnMap => Sighting { status: Status::Hidden, ..seen },
                _ => seen,
            };
            return Seen(before.map(lost));
        }
        Seen(Some(Sighting {
            dot: force.dot(),
            turn: self.clock().turn,
            status: force.station.status,
            men: Men(estimate(force.men().0)),
            guns: estimate(force.strength.guns),
            state: force.state(),
        }))
    }

    /// What a side knows. Whatever is worked out from it can tell no more.
    pub fn seen_by(&self, side: Side) -> Self {
        if self.hides() { self.known_to(side) } else { self.clone() }
    }

    /// The same under fog, even once that has lifted.
    pub fn known_to(&self, side: Side) -> Self {
        let mut theatre = Theatre::clone(&self.theatre);
        let mut snapshot = self.snapshot.clone();
        let roll = Arc::make_mut(&mut theatre.roll);
        roll.victory.par = Some(self.roll().par());
        roll.briefing.orders[side.enemy() as usize].clear();
        roll.keep_corps_of(side);
        theatre.reported.clear();
        for unit in self.roll().units() {
            let row = &mut snapshot.forces[unit.index()];
            if roll[unit].side == side {
                row.seen = Seen(None);
            } else {
                *row = self.row_as_seen(unit);
                roll.formations[unit.index()] = self.listing_as_seen(unit, row);
                theatre.starts[unit.index()] = row.dot();
            }
        }
        if side != self.clock().side {
            snapshot.ways.iter_mut().for_each(|way| (way.traffic, way.tried) = (0, false));
        }
        snapshot.score = match snapshot.score {
            score if self.clock().over => score,
            Score { par, .. } if side != roll.withdrawing => Score { par, ..Score::default() },
            // The pursuer may have lost men out of sight.
            score => Score { inflicted: Decimal::ZERO, ..score },
        };
        Self { theatre: Arc::new(theatre), snapshot, viewer: Some(side) }
    }

    /// The same view with no par until the end, since one that was reckoned tells of both armies.
    pub fn without_par(mut self) -> Self {
        let victory = &mut Arc::make_mut(&mut Arc::make_mut(&mut self.theatre).roll).victory;
        (victory.par, victory.par_is_hidden) = (Some(Decimal::ZERO), true);
        if !self.clock().over {
            self.snapshot.score.par = Decimal::ZERO;
        }
        self
    }

    /// A view again, from its own theatre and snapshot.
    pub fn of_view(theatre: Arc<Theatre>, snapshot: Snapshot, viewer: Option<Side>) -> Self {
        Self { theatre, snapshot, viewer }
    }

    /// The view with the rows of only these units, in this order.
    pub fn narrowed(&self, units: &[UnitId]) -> Self {
        let mut narrow = self.clone();
        let theatre = Arc::make_mut(&mut narrow.theatre);
        Arc::make_mut(&mut theatre.roll).formations = rows_of(&self.roll().formations, units);
        theatre.starts = rows_of(&self.theatre.starts, units);
        narrow.snapshot.forces = rows_of(&self.snapshot.forces, units);
        narrow
    }

    /// The view with blank rows for enemies to come, up to so many in all.
    pub fn widened(mut self, rows: usize) -> Self {
        let Some(side) = self.viewer else { return self };
        let rows = rows.max(self.snapshot.forces.len());
        let theatre = Arc::make_mut(&mut self.theatre);
        Arc::make_mut(&mut theatre.roll).formations.resize(rows, unlisted(side.enemy()));
        theatre.starts.resize(rows, DotId(0));
        self.snapshot.forces.resize(rows, Force::at(DotId(0), Status::Hidden));
        self
    }

    /// A whole game that fits a view, for looking ahead in: each enemy stands where it was last
    /// seen, and those never seen are not there.
    pub fn as_it_seems(&self) -> Self {
        let mut theatre = Theatre::clone(&self.theatre);
        Arc::make_mut(&mut theatre.roll).fog = false;
        let mut guess = Self::new(Arc::new(theatre), self.snapshot.clone());
        let Some(side) = self.viewer else { return guess };
        for enemy in self.roll().army(side.enemy()) {
            let row = &mut guess.snapshot.forces[enemy.index()];
            let is_marker = row.station.status == Status::Hidden && row.sighting().is_some();
            if is_marker && !self.holds(side, row.dot()) {
                row.station.status = Status::OnMap;
            }
            (row.rations.0, row.seen) = (self.numbers().rations, Seen(None));
        }
        guess
    }

    fn row_as_seen(&self, unit: UnitId) -> Force {
        let truth = &self[unit];
        let Some(seen) = truth.sighting() else { return Force::at(DotId(0), Status::Hidden) };
        let mut row = Force::at(seen.dot, seen.status);
        (row.strength.men, row.strength.guns) = (seen.men, seen.guns);
        (row.condition.state, row.seen) = (seen.state, truth.seen);
        if seen.status == Status::OnMap {
            (row.station.deployed, row.station.posted) =
                (truth.station.deployed, truth.station.posted);
        }
        if self.is_engaged(unit) {
            (row.station.came, row.station.since) = (truth.station.came, truth.station.since);
            (row.strength.men, row.strength.guns) = (truth.men(), truth.strength.guns);
            row.condition = truth.condition;
        }
        row
    }

    fn listing_as_seen(&self, unit: UnitId, row: &Force) -> Formation {
        let truth = &self.roll()[unit];
        if row.sighting().is_none() {
            return unlisted(truth.side);
        }
        let mut listing =
            Formation::new(truth.id.clone(), truth.side, truth.arm, Hex::FIRST, row.men());
        listing.name.clone_from(&truth.name);
        listing.brigades = truth.brigades;
        listing
    }
}

fn unlisted(side: Side) -> Formation {
    Formation::new(String::new(), side, Arm::Infantry, Hex::FIRST, Men::NONE)
}

/// Each side sees what is near it, and knows where the enemies that were reported began.
pub(in crate::dots) fn look_at_the_start(position: &mut Position) {
    if !position.hides() {
        return;
    }
    let everywhere = vec![true; position.country().dots.len()];
    for unit in position.theatre.reported.clone() {
        position.snapshot.forces[unit.index()].seen = position.sighting(unit, &everywhere, false);
    }
    let sights = Side::BOTH.map(|side| position.sight_of(side));
    for unit in position.roll().units() {
        let sight = &sights[position.roll()[unit].side.enemy() as usize];
        position.snapshot.forces[unit.index()].seen = position.sighting(unit, sight, false);
    }
}

/// Brings the sightings up to date, and judges who saw each event of the step.
fn look_round(position: Res<Position>, mut units: Units<&mut Seen>, mut journal: ResMut<Journal>) {
    let roll = position.roll();
    let sights = Side::BOTH.map(|side| position.sight_of(side));
    let is_in_sight = |seen: Seen| seen.0.is_some_and(|seen| seen.status == Status::OnMap);
    let mut watched = vec![false; roll.formations.len()];
    for unit in roll.units() {
        let before = position[unit].seen;
        let sight = &sights[roll[unit].side.enemy() as usize];
        let now = position.sighting(unit, sight, is_in_sight(before));
        watched[unit.index()] = is_in_sight(before) || is_in_sight(now);
        if now != before {
            *units.get(unit) = now;
        }
    }
    let Journal { events, judged } = &mut *journal;
    for witnessed in &mut events[*judged..] {
        let Some(&unit) = witnessed.event.units().first() else { continue };
        let is_private = matches!(
            witnessed.event,
            Event::HeldUp { .. }
                | Event::Late { .. }
                | Event::Straggled { .. }
                | Event::Fed { .. }
                | Event::Recovered { .. }
                | Event::Sailed { .. }
                | Event::Placed { .. }
        );
        // Only a battle's losses are counted by both sides.
        let is_unfought =
            matches!(witnessed.event, Event::Lost { .. }) && !position[unit].march.fought;
        // A march out of sight would tell where it ended.
        let is_lost = match witnessed.event {
            Event::Marched { to, .. } | Event::FellBack { to, .. } => {
                !sights[roll[unit].side.enemy() as usize][to.index()]
            }
            _ => false,
        };
        if is_private || is_unfought || is_lost || !watched[unit.index()] {
            witnessed.hidden_from = Some(roll[unit].side.enemy());
        }
    }
    *judged = events.len();
}
