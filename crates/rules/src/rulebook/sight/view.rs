//! A side's view: a position in which all that it has not seen is blank.
//!
//! Whatever is worked out from a view cannot tell more than the view does. So this file alone
//! decides what a side knows.

use std::sync::Arc;

use bevy_ecs::prelude::Resource;

use super::{Concealment, Lookouts, Ruse, Seen, Sight};
use crate::engine::prelude::*;
use crate::{Activity, Arm, Berth, Condition, Decimal, Decision, Formation, Men, Passage, Place};
use crate::{Post, Score, Side, Snapshot, Status, Unit, Voyage};

impl Position {
    /// What one side knows. Without fog that is everything.
    pub fn seen_by(&self, side: Side) -> Self {
        if !self.hides() {
            return self.clone();
        }
        let truth = (&**self.scenario(), self.snapshot());
        let mut view = Self::blank(truth, side);
        view.learn(truth, &Lookouts::of(truth.0, truth.1), truth.0.units());
        view
    }

    /// The side whose view this is, or none if it is the truth.
    #[inline]
    pub fn viewer(&self) -> Option<Side> {
        self.viewer
    }

    /// Whether it is the truth of a game under fog, and so holds more than either side may know.
    #[inline]
    pub fn hides(&self) -> bool {
        self.viewer.is_none() && !self.snapshot.concealment.is_empty()
    }

    /// Whether it holds anything of a unit. A view keeps a blank row for each enemy that has never
    /// been seen, so that a [`UnitId`] means the same to everyone.
    pub fn knows(&self, unit: UnitId) -> bool {
        self[unit].place.status != Status::Hidden || self.sighting(unit).is_some()
    }

    /// Whether a unit's men and guns are only its enemy's estimate.
    pub fn is_estimate(&self, unit: UnitId) -> bool {
        let unsure = |seen: crate::Sighting| seen.sight != Sight::Contact;
        self.viewer.is_some() && self.sighting(unit).is_some_and(unsure)
    }

    /// A view again, from its own scenario and snapshot.
    pub fn of_view(scenario: Arc<Scenario>, snapshot: Snapshot, viewer: Option<Side>) -> Self {
        let mut position = Self::new(scenario, snapshot);
        position.viewer = viewer;
        position
    }

    /// The same view with no par until the end, since one that was reckoned tells of both armies.
    pub(super) fn hide_par(&mut self) {
        let victory = &mut Arc::make_mut(&mut self.scenario).victory;
        (victory.par, victory.par_is_hidden) = (Some(Decimal::ZERO), true);
        self.snapshot.score.par = Decimal::ZERO;
    }

    /// The view of the side that must speak next, where that is not this position itself.
    #[inline]
    pub(crate) fn speakers_view(&self) -> Option<Self> {
        self.hides().then(|| self.seen_by(self.to_act().unwrap_or(self.clock().side)))
    }

    /// A view that knows the ground and the rules, and of no unit yet.
    fn blank((scenario, snapshot): (&Scenario, &Snapshot), side: Side) -> Self {
        let mut known = scenario.clone();
        known.victory.par = Some(scenario.par());
        known.briefing.orders[side.enemy() as usize].clear();
        known.guns.clear();
        known.keep_corps_of(side);
        for enemy in scenario.army(side.enemy()) {
            known.formations[enemy.index()] = formation(scenario, enemy, Seen(None));
        }
        let snapshot = Snapshot {
            units: vec![unseen(scenario, Seen(None)); snapshot.units.len()],
            concealment: vec![Concealment::default(); snapshot.units.len()],
            guns: Vec::new(),
            obstacles: Vec::new(),
            agenda: Agenda::default(),
            score: Score::default(),
            clock: snapshot.clock,
        };
        Self::of_view(Arc::new(known), snapshot, Some(side))
    }

    /// Brings a view up to date with the truth, in which no other units have changed than these.
    pub(super) fn learn(
        &mut self,
        (scenario, truth): (&Scenario, &Snapshot),
        lookouts: &Lookouts,
        changed: impl Iterator<Item = UnitId>,
    ) {
        let Some(side) = self.viewer else { return };
        let mut recount = self.clock() != truth.clock;
        if self.snapshot.obstacles != truth.obstacles {
            self.set_obstacles(truth.obstacles.clone());
        }
        for id in changed {
            let (unit, row) = (&truth.units[id.index()], truth.concealment[id.index()]);
            let known = &mut self.snapshot.concealment[id.index()];
            if scenario[id].side == side {
                known.ruse = row.ruse.figure().map_or(row.ruse, Ruse::Standing);
                self.set_row(id, unit);
                continue;
            }
            let was = std::mem::replace(&mut known.seen, row.seen);
            if was.0.map(|seen| seen.met) != row.seen.0.map(|seen| seen.met) {
                // Its zone has to be lifted as what it was taken for.
                self.set_row(id, &unseen(scenario, was));
                Arc::make_mut(&mut self.scenario).formations[id.index()] =
                    formation(scenario, id, row.seen);
            }
            let seen = appearance(scenario, unit, row);
            recount |= seen.strength != self[id].strength;
            self.set_row(id, &seen);
        }

        let in_sight = |hex| lookouts.sight(&scenario.map, side, hex).is_some();
        self.snapshot.guns.clear();
        self.snapshot.guns.extend(truth.guns.iter().filter(|park| in_sight(park.hex)));
        self.snapshot.clock = truth.clock;
        let par = if self.scenario.victory.par_is_hidden { Decimal::ZERO } else { truth.score.par };
        self.snapshot.score = match truth.score {
            score if truth.clock.over => score,
            _ if side != scenario.withdrawing => Score { par, ..Score::default() },
            score if recount => Score { inflicted: self.credit_for_losses(), par, ..score },
            score => Score { inflicted: self.snapshot.score.inflicted, par, ..score },
        };

        // The steps that wait behind a decision would tell of hidden arrivals.
        let own = truth.agenda.decision().filter(|decision| self.decides(decision));
        let own = own.map(|decision| match decision {
            Decision::Retreat(driven) => Decision::Retreat(driven.as_seen_in(self)),
            other => other.clone(),
        });
        self.snapshot.agenda = Agenda(own.map(Step::Decide).into_iter().collect());
    }

    pub(super) fn decides(&self, decision: &Decision) -> bool {
        let side = match decision {
            Decision::Retreat(crate::Driven { from: hex, .. }) | Decision::Deploy { hex, .. } => {
                self.holder(*hex)
            }
            other => Some(other.side(self)),
        };
        side == self.viewer
    }
}

/// What is known of an enemy's formation: nothing, then its name, arm and size, then its grade.
fn formation(scenario: &Scenario, unit: UnitId, Seen(seen): Seen) -> Formation {
    let real = &scenario[unit];
    let Some(seen) = seen else { return unlisted(scenario, real.side) };
    let blank = nameless(scenario, real.side);
    Formation {
        id: real.id.clone(),
        name: real.name.clone(),
        arm: real.arm,
        brigades: real.brigades,
        regiments: if seen.met {
            real.regiments
        } else {
            real.brigades.saturating_mul(blank.regiments)
        },
        morale: if seen.met { real.morale } else { blank.morale },
        ..blank
    }
}

fn nameless(scenario: &Scenario, side: Side) -> Formation {
    Formation::new(String::new(), side, Arm::Infantry, scenario.map.survey().first, Men::NONE)
}

pub(super) fn unlisted(scenario: &Scenario, side: Side) -> Formation {
    Formation { brigades: 0, regiments: 0, ..nameless(scenario, side) }
}

pub(super) fn unseen(scenario: &Scenario, Seen(seen): Seen) -> Unit {
    let hex = seen.map_or(scenario.map.survey().first, |seen| seen.hex);
    Unit {
        place: Place { status: Status::Hidden, hex, left_at: None },
        strength: seen.map(|seen| seen.strength).unwrap_or_default(),
        condition: Condition::default(),
        activity: Activity::default(),
        post: Post(false),
        passage: Passage::default(),
    }
}

/// An enemy's row. It is built up from nothing, so that what is added to a unit later is hidden.
fn appearance(scenario: &Scenario, real: &Unit, row: Concealment) -> Unit {
    let mut unit = unseen(scenario, row.seen);
    let Some(seen) = row.seen.0.filter(|seen| seen.sight != Sight::Lost) else { return unit };
    if let Some(figure) = row.ruse.standing() {
        unit.place.status = Status::OnMap;
        unit.post = figure.post;
        return unit;
    }
    unit.place = real.place;
    unit.post = real.post;
    unit.condition.state = real.state();
    unit.activity.column = real.activity.column && real.on_map();
    // A ticket would count those ahead of it.
    let queued = |berth: Berth| Berth { ticket: 0, loaded: Decimal::ZERO, ..berth };
    unit.passage.berth = real.passage.berth.map(queued);
    unit.passage.voyage = real.passage.voyage.map(|voyage| Voyage { refit_turns: 0, ..voyage });
    if seen.sight == Sight::Contact {
        unit.condition.fatigue = real.condition.fatigue;
        unit.activity.driven = real.activity.driven;
    }
    unit
}

/// A game's two views. Each is brought up to date only when its side has to speak.
#[derive(Resource)]
pub(crate) struct Views {
    pub sides: [Position; 2],
    /// By side, the units that have changed since then.
    outdated: [Vec<UnitId>; 2],
}

impl Views {
    pub(super) fn of(truth: &Position) -> Self {
        Self { sides: Side::BOTH.map(|side| truth.seen_by(side)), outdated: Default::default() }
    }

    pub(super) fn outdate(&mut self, unit: UnitId) {
        self.outdated.iter_mut().for_each(|units| units.push(unit));
    }

    pub fn refresh(mut views: ResMut<Self>, truth: Res<Position>, lookouts: Res<Lookouts>) {
        let side = truth.to_act().unwrap_or(truth.clock().side) as usize;
        let Self { sides, outdated } = &mut *views;
        outdated[side].sort_unstable();
        outdated[side].dedup();
        sides[side].learn(
            (truth.scenario(), truth.snapshot()),
            &lookouts,
            outdated[side].drain(..),
        );
    }
}
