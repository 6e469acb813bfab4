//! How a campaign stands, and the questions that systems, commanders and previews all ask of it.

use std::ops::Index;
use std::sync::Arc;

use bevy_ecs::prelude::{Component, Resource};
use serde::{Deserialize, Serialize};

use super::{Country, DotId, Force, Numbers, Rations, StretchId, Theatre};
use crate::dots::rulebook::{sight, stacking};
use crate::dots::schedule::Agenda;
use crate::model::is_default;
use crate::rulebook::guns;
use crate::{Arm, Clock, Decimal, Men, Scenario, Score, Side, State, Status, Tally, Unit, UnitId};

/// On a stretch of road: how it stands.
#[derive(Component, Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Way {
    /// The brigades that have passed in this half.
    #[serde(skip_serializing_if = "is_default")]
    pub traffic: u16,
    /// The halves of work that its bridge needs, if that is burned.
    #[serde(skip_serializing_if = "is_default")]
    pub work: u16,
    /// Somebody has tried to burn it in this half.
    #[serde(skip_serializing_if = "is_default")]
    pub tried: bool,
}

/// On a dot: whose stores are there.
#[derive(Component, Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Depot(pub Option<Side>);

/// All of a campaign that changes.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Snapshot {
    /// The turn and the half.
    pub clock: Clock,
    /// A row for each unit, in file order.
    pub forces: Vec<Force>,
    /// A row for each stretch.
    pub ways: Vec<Way>,
    pub(crate) depots: Vec<Depot>,
    pub(crate) agenda: Agenda,
    /// The score at the end of the last turn.
    pub score: Score,
}

impl Snapshot {
    /// The same with no units' rows, which a record stores apart.
    pub fn without_forces(&self) -> Self {
        let Self { clock, ways, depots, agenda, score, .. } = self;
        let (ways, depots, agenda) = (ways.clone(), depots.clone(), agenda.clone());
        Self { clock: *clock, forces: Vec::new(), ways, depots, agenda, score: *score }
    }

    /// The same with nothing of what some units mean to do.
    pub fn without_plans(&self, units: impl IntoIterator<Item = UnitId>) -> Self {
        let mut bare = self.clone();
        for unit in units {
            let force = &mut bare.forces[unit.index()];
            force.march.route.clear();
            force.march.together = false;
            (force.station.surrenders, force.shipping.bare) = (false, false);
        }
        bare
    }

    /// Whether all that it names is in a theatre, as it may not be in a damaged record.
    pub fn fits(&self, theatre: &Theatre) -> bool {
        let Theatre { roll, country, .. } = theatre;
        let has = |dot: &DotId| dot.index() < country.dots.len();
        let fits = |(force, listed): (&Force, &crate::Formation)| {
            let crate::Strength { men, captured, fallen, guns, wrecked } = force.strength;
            let mut dots = force.march.route.iter().chain(&force.station.came);
            has(&force.station.dot)
                && dots.all(has)
                && force.seen.0.is_none_or(|seen| has(&seen.dot))
                && force.shipping.passage.port.is_none_or(|port| roll.has_home_port(port))
                && [men, captured, fallen].iter().all(|&part| part <= listed.men)
                && guns.max(wrecked) <= 1 << 20
                && force.march.carried.unsigned_abs().max(force.march.spent.unsigned_abs())
                    < 1 << 20
        };
        self.forces.len() == roll.formations.len()
            && self.ways.len() == country.stretches.len()
            && self.depots.len() == country.dots.len()
            && (1..=roll.calendar.turns).contains(&self.clock.turn)
            && self.forces.iter().zip(&roll.formations).all(fits)
            && self.agenda.fits(theatre)
    }
}

/// A theatre with how things stand in it. Under fog it is the truth, or one side's view.
#[derive(Resource, Debug, Clone, Serialize, Deserialize)]
pub struct Position {
    pub(crate) theatre: Arc<Theatre>,
    pub(crate) snapshot: Snapshot,
    pub(crate) viewer: Option<Side>,
}

impl Position {
    /// The truth, from a snapshot.
    pub fn new(theatre: Arc<Theatre>, snapshot: Snapshot) -> Self {
        Self { theatre, snapshot, viewer: None }
    }

    /// The start of a campaign. No leader is late in its first half.
    pub fn opening(theatre: Arc<Theatre>) -> Self {
        let Theatre { roll, country, starts, rations, .. } = &*theatre;
        let forces = roll.formations.iter().zip(starts).map(|(unit, &dot)| {
            let mut force =
                Force::at(dot, if unit.arrives > 1 { Status::Awaited } else { Status::OnMap });
            force.strength.men = unit.men;
            force.strength.guns = unit.guns.min(guns::served(&roll.rules, unit.men, unit.state));
            (force.condition.state, force.condition.fatigue) = (unit.state, unit.fatigue);
            force.station.posted = unit.rearguard && roll.rules.rearguard.allowed;
            force.station.deployed = force.station.posted;
            force.rations = Rations(if unit.side == roll.withdrawing { *rations } else { 0 });
            force
        });
        let snapshot = Snapshot {
            clock: Clock { turn: 1, side: roll.withdrawing, over: false },
            forces: forces.collect(),
            ways: vec![Way::default(); country.stretches.len()],
            depots: country.dots.iter().map(|dot| Depot(dot.depot)).collect(),
            agenda: Agenda::default(),
            score: Score::default(),
        };
        let mut opening = Self::new(theatre, snapshot);
        opening.snapshot.score = opening.score_now();
        stacking::deploy_at_the_start(&mut opening);
        sight::look_at_the_start(&mut opening);
        opening
    }

    /// All that never changes.
    pub fn theatre(&self) -> &Arc<Theatre> {
        &self.theatre
    }

    /// The armies, the clock and a battle's rules.
    pub fn roll(&self) -> &Scenario {
        &self.theatre.roll
    }

    /// The map.
    pub fn country(&self) -> &Country {
        &self.theatre.country
    }

    /// The numbers of the campaign's own rules.
    pub fn numbers(&self) -> &Numbers {
        &self.theatre.numbers
    }

    /// All that changes.
    pub fn snapshot(&self) -> &Snapshot {
        &self.snapshot
    }

    /// The turn and the half.
    pub fn clock(&self) -> Clock {
        self.snapshot.clock
    }

    /// The hour at which this turn began.
    pub fn hour(&self) -> u32 {
        self.roll().calendar.first_hour(self.clock().turn)
    }

    /// Whether this is a night turn.
    pub fn is_night(&self) -> bool {
        self.roll().calendar.is_night(self.clock().turn)
    }

    /// The side whose orders are wanted. There is none at the end, nor while a battle is open.
    pub fn to_act(&self) -> Option<Side> {
        let clock = self.clock();
        (!clock.over && self.snapshot.agenda.battle().is_none()).then_some(clock.side)
    }

    /// A side's units on the map, in file order.
    pub fn on_map(&self, side: Side) -> impl Iterator<Item = UnitId> + Clone {
        self.roll().army(side).filter(|&id| self[id].on_map())
    }

    /// Those of them at a dot.
    pub fn at(&self, side: Side, dot: DotId) -> impl Iterator<Item = UnitId> + Clone {
        self.on_map(side).filter(move |&id| self[id].dot() == dot)
    }

    /// Whether there are any.
    pub fn holds(&self, side: Side, dot: DotId) -> bool {
        self.at(side, dot).next().is_some()
    }

    /// Whose stores are at a dot now.
    pub fn depot(&self, dot: DotId) -> Option<Side> {
        self.snapshot.depots[dot.index()].0
    }

    /// How a stretch stands.
    pub fn way(&self, stretch: StretchId) -> Way {
        self.snapshot.ways[stretch.index()]
    }

    /// What some units are worth in a fight, in average men. Trains count for nothing.
    pub fn strength(&self, units: impl IntoIterator<Item = UnitId>) -> Men {
        let (roll, rules) = (self.roll(), &self.roll().rules);
        let troops = units.into_iter().filter(|&id| roll[id].arm != Arm::Train).map(|id| {
            u64::from(rules.weight(self[id].strength).0)
                * u64::from(rules.grade(roll[id].morale))
                * u64::from(rules.steadiness(self[id].state()))
                / 10_000
        });
        Men::capped(troops.sum())
    }

    /// Whether a unit is too tired to hurry or to attack.
    pub fn is_spent(&self, unit: UnitId) -> bool {
        self[unit].condition.fatigue >= self.roll().rules.fatigue.spent
    }

    /// Whether it is cavalry in good order, which screens, scouts and pins.
    pub fn is_fit_cavalry(&self, unit: UnitId) -> bool {
        self.roll()[unit].arm == Arm::Cavalry
            && self[unit].state() == State::Good
            && !self.roll().rules.is_remnant(self[unit].strength)
    }

    /// Every unit's row as a battle would have it.
    pub fn units(&self) -> Vec<Unit> {
        self.snapshot.forces.iter().map(Force::as_unit).collect()
    }

    /// Where one side's men are.
    pub fn tally(&self, side: Side) -> Tally {
        Tally::of(self.roll(), &self.units(), side)
    }

    /// The score as if the campaign ended now. It is counted as a battle's is.
    pub fn score_now(&self) -> Score {
        Score::of(self.roll(), &self.units(), Decimal::ZERO)
    }
}

impl Index<UnitId> for Position {
    type Output = Force;

    fn index(&self, id: UnitId) -> &Force {
        &self.snapshot.forces[id.index()]
    }
}
