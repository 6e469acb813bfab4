//! The way that a standing order takes a unit, and who is in it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use skedaddle_rules::{Arm, DistanceField, Hex, Position, Posture, Progress, Reach, Side};
use skedaddle_rules::{Task, UnitId};

use crate::distances::FAR;
use crate::reckoning::marches;

/// How many infantry marches longer a way round the enemy may be than the direct one.
const LONGEST_DETOUR: u32 = 2;
/// For a march by road, what a step off the road adds.
const OFF_ROAD: u16 = 60;
/// For one by a named road, what a step off that adds.
const ASTRAY: u16 = 30;
/// Enough fields for every standing order of a large game, in a few megabytes.
const MOST_FIELDS: usize = 256;

/// Where a march leads, and on what terms.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
#[expect(clippy::struct_excessive_bools, reason = "each is a separate term")]
pub struct Destination {
    pub hexes: Vec<Hex>,
    /// Whether it is to embark there, which it can from beside a port.
    pub embarks: bool,
    pub by_road: bool,
    /// The hexes, in order of number, of a road that it is to keep to.
    pub along: Vec<Hex>,
    /// Whether it makes no detour round the enemy.
    pub is_straight: bool,
    pub wagons: bool,
    /// Whether its way may lead over an obstacle, which it would stop to mend.
    pub mends: bool,
}

impl Destination {
    pub fn new(view: &Position, unit: UnitId, hexes: &[Hex]) -> Self {
        let wagons = view.scenario()[unit].arm == Arm::Train;
        let mends =
            view.scenario()[unit].side != view.scenario().withdrawing && view.can_labour(unit);
        let (embarks, by_road, along, is_straight) = Default::default();
        Self { hexes: hexes.into(), embarks, by_road, along, is_straight, wagons, mends }
    }

    /// That of the first of some tasks, if it is a march.
    pub fn of(view: &Position, unit: UnitId, tasks: &[Task]) -> Option<Self> {
        let &Task::March { ref to, by_road, ref along, posture, .. } = tasks.first()? else {
            return None;
        };
        let embarks = matches!(tasks.get(1), Some(Task::Embark(_)));
        let mut along = along.as_ref().map(|road| road.hexes.clone()).unwrap_or_default();
        along.sort_unstable();
        let is_straight = posture == Posture::Contact || !along.is_empty();
        Some(Self { embarks, by_road, along, is_straight, ..Self::new(view, unit, to) })
    }

    /// The one of its hexes that a unit at `from` has got to.
    pub fn reached(&self, view: &Position, from: Hex) -> Option<Hex> {
        let map = view.map();
        let loads = |hex| map.site_at(hex).is_some_and(|site| map.reaches(from, site));
        let own = self.hexes.contains(&from).then_some(from);
        own.or(self.hexes.iter().copied().find(|&hex| self.embarks && loads(hex)))
    }

    /// What a step out of a hex adds, for leaving the way that was ordered.
    fn toll(&self, from: Hex, is_road: bool) -> u16 {
        if self.along.is_empty() {
            u16::from(self.by_road && !is_road) * OFF_ROAD
        } else {
            u16::from(!is_road || self.along.binary_search(&from).is_err()) * ASTRAY
        }
    }

    fn field(&self, view: &Position, enemy: impl Fn(Hex) -> u16) -> Arc<DistanceField> {
        let near = self.hexes.iter().flat_map(|&hex| view.map().within_a_step(hex));
        let is_open = self.hexes.iter().any(|&hex| enemy(hex) < FAR);
        let sources = near
            .filter(|&hex| self.reached(view, hex).is_some() && !(is_open && enemy(hex) == FAR))
            .map(|hex| (hex, u16::from(!self.hexes.contains(&hex))));
        Arc::new(DistanceField::new(view, self.mends, sources, |step| {
            let toll = self.toll(step.to, step.is_road()) + enemy(step.to);
            toll.min(FAR).max(DistanceField::off_road(view, self.wagons, step))
        }))
    }
}

/// Where a standing order leads.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Itinerary {
    /// From the unit's own hex.
    pub way: Vec<Hex>,
    /// The turns that it would take if nobody were in the way, with this one.
    pub turns: u32,
}

/// Works out ways, for one side of one scenario. It remembers the ground that it has measured.
#[derive(Default)]
pub struct Routes {
    direct: BTreeMap<Destination, Arc<DistanceField>>,
    /// Those that go round the enemy, and the hexes that he held and threatened then.
    round: BTreeMap<Destination, Arc<DistanceField>>,
    enemy: Vec<(Hex, bool)>,
    /// The fingerprint of the ground that all of them are for.
    ground: u64,
}

impl Routes {
    /// The way of a unit's tasks up to the first that is no march, unless the ground has none.
    pub fn itinerary(
        &mut self,
        view: &Position,
        unit: UnitId,
        tasks: &[Task],
    ) -> Option<Itinerary> {
        let mut way = vec![view[unit].hex()];
        for to in (0..tasks.len()).map_while(|task| Destination::of(view, unit, &tasks[task..])) {
            let from = way.pop()?;
            let field = self.field(view, unit, from, &to);
            way.extend((field.at(from) < FAR).then(|| field.way(from))?);
        }
        let forced = matches!(tasks.first(), Some(Task::March { forced: true, .. }));
        let points = length(view, way.iter().copied()).min(FAR.into()) as u16;
        Some(Itinerary { way, turns: marches(view, unit, points, forced) + 1 })
    }

    /// Where a unit that is making for a hex had best halt in this half, if it can get any nearer.
    pub fn next_halt(
        &mut self,
        view: &Position,
        unit: UnitId,
        goal: Hex,
        forced: bool,
    ) -> Option<Hex> {
        self.route(view, unit, Destination::new(view, unit, &[goal])).next_halt(forced)
    }

    pub(super) fn route<'a>(
        &mut self,
        view: &'a Position,
        unit: UnitId,
        to: Destination,
    ) -> Route<'a> {
        Route { field: self.field(view, unit, view[unit].hex(), &to), view, unit, to }
    }

    /// By the ground alone.
    pub(super) fn direct(&mut self, view: &Position, to: &Destination) -> Arc<DistanceField> {
        let ground = view.map().fingerprint();
        if self.direct.len() >= MOST_FIELDS || self.ground != ground {
            *self = Self { ground, ..Self::default() };
        }
        self.direct.entry(to.clone()).or_insert_with(|| to.field(view, |_| 0)).clone()
    }

    /// It goes round the enemy if that is not much longer, and otherwise straight up to him. A clear
    /// way is no reason to ignore him, since a halt may be chosen on another that is as short.
    fn field(
        &mut self,
        view: &Position,
        unit: UnitId,
        from: Hex,
        to: &Destination,
    ) -> Arc<DistanceField> {
        let side = view.scenario()[unit].side;
        let direct = self.direct(view, to);
        if to.is_straight {
            return direct;
        }
        let lost = out_of_sight(view, side);
        let is_held = |hex| view.enemy_held(side, hex) || lost.contains(&hex);
        let near: BTreeSet<Hex> =
            lost.iter().flat_map(|&at| view.map().within_a_step(at)).collect();
        let hinders = |hex| is_held(hex) || view.threatened(side, hex) || near.contains(&hex);
        let stands = view.on_map(side.enemy()).map(|id| view[id].hex()).chain(lost.iter().copied());
        let enemy = stands.flat_map(|at| view.map().within_a_step(at)).filter(|&hex| hinders(hex));
        let enemy: Vec<_> = enemy.map(|hex| (hex, is_held(hex))).collect();
        if self.enemy != enemy {
            (self.enemy, self.round) = (enemy, BTreeMap::new());
        }
        let march = u16::from(view.rules().march.infantry);
        // A threatened hex ends a march.
        let halt = march.min(DistanceField::MOST_TOLL - OFF_ROAD);
        let toll = |hex| if is_held(hex) { FAR } else { u16::from(hinders(hex)) * halt };
        let round = self.round.entry(to.clone()).or_insert_with(|| to.field(view, toll));
        let most = length(view, direct.way(from)) + LONGEST_DETOUR * u32::from(march);
        if round.at(from) < FAR && length(view, round.way(from)) <= most {
            round.clone()
        } else {
            direct
        }
    }
}

/// Where enemies were last seen, and may still be. A unit that forgot them would turn away from
/// one, lose sight of him, and turn back for ever.
fn out_of_sight(view: &Position, side: Side) -> BTreeSet<Hex> {
    let markers = view.markers().filter(|(_, seen)| !seen.ruse);
    let mut hexes: BTreeSet<Hex> = markers.map(|(_, seen)| seen.hex).collect();
    if !hexes.is_empty() {
        let sees = view.sight_of(side);
        hexes.retain(|&hex| !sees(hex));
    }
    hexes
}

/// In marching points, with the marches lost in mending.
fn length(view: &Position, way: impl Iterator<Item = Hex> + Clone) -> u32 {
    let cost = |(from, to)| {
        let work = view.obstacle(from, to).map_or(0, |obstacle| obstacle.work);
        let step =
            view.scenario().map.link(from, to).map_or(0, |link| view.rules().step_cost(link));
        u32::from(step) + u32::from(work) * u32::from(view.rules().march.infantry)
    };
    way.clone().zip(way.skip(1)).map(cost).sum()
}

/// One unit's way from where it stands.
pub(super) struct Route<'a> {
    view: &'a Position,
    unit: UnitId,
    pub to: Destination,
    field: Arc<DistanceField>,
}

impl Route<'_> {
    fn here(&self) -> Hex {
        self.view[self.unit].hex()
    }

    pub fn ahead(&self) -> impl Iterator<Item = Hex> {
        self.field.way(self.here()).skip(1)
    }

    fn is_held(&self, hex: Hex) -> bool {
        self.view.enemy_held(self.view.scenario()[self.unit].side, hex)
    }

    fn is_full(&self, hex: Hex) -> bool {
        !self.is_held(hex) && !self.view.has_room(self.unit, hex)
    }

    fn full_ahead(&self) -> impl Iterator<Item = Hex> {
        self.ahead().take_while(|&hex| self.is_full(hex))
    }

    fn has_yet_to_move(&self) -> bool {
        self.view[self.unit].activity.progress == Progress::Fresh
            && self.view.points_left(self.unit, false).is_ok()
    }

    /// Wagons do not close up on the enemy.
    fn shuns(&self, hex: Hex) -> bool {
        let side = self.view.scenario()[self.unit].side;
        let is_barred = || self.field.way(hex).any(|hex| self.is_held(hex));
        self.to.wagons && self.view.threatened(side, hex) && is_barred()
    }

    /// Whether its next step is over an obstacle, so that it had best stay and mend that.
    pub fn is_mending(&self) -> bool {
        self.ahead().next().is_some_and(|next| self.view.obstacle(self.here(), next).is_some())
    }

    /// Whether it stands beside its goal, and the enemy holds that.
    pub fn has_closed_up(&self) -> bool {
        let goal = self.ahead().last().filter(|&goal| self.is_held(goal));
        goal.is_some_and(|goal| self.view.map().link(self.here(), goal).is_some())
    }

    /// The friends who fill its way, from the next hex on.
    pub fn friends_ahead(&self) -> impl Iterator<Item = UnitId> {
        self.full_ahead().flat_map(|hex| self.view.stack(hex)).copied()
    }

    /// Those who fill its goal, if a halt is beside that.
    pub fn friends_at_goal(&self, halt: Hex) -> &[UnitId] {
        let is_beside = |goal| self.view.map().link(halt, goal).is_some();
        let goal =
            self.field.way(halt).last().filter(|&goal| self.is_full(goal) && is_beside(goal));
        goal.map_or(&[], |goal| self.view.stack(goal))
    }

    /// Its goal, if that is full of friends and it can find no room nearer than it is.
    pub fn crowded_goal(&self) -> Option<Hex> {
        let is_nearer = |&hex: &Hex| self.field.at(hex) < self.field.at(self.here());
        let mut nearer = self.view.map().hexes().filter(is_nearer);
        let is_nearest = self.ahead().all(|hex| self.is_full(hex))
            && (self.has_yet_to_move() || nearer.all(|hex| self.is_held(hex) || self.is_full(hex)));
        self.ahead().last().filter(|_| is_nearest)
    }

    /// The hex with room, nearest the goal, in which a march could end now.
    pub fn next_halt(&self, forced: bool) -> Option<Hex> {
        self.next_halt_where(forced, |_| true)
    }

    /// The same among those that pass a test.
    pub fn next_halt_where(&self, forced: bool, test: impl Fn(Hex) -> bool) -> Option<Hex> {
        let halts = self.halts(forced).into_iter().filter(|&(hex, _)| test(hex));
        halts.min_by_key(|&(hex, cost)| (self.field.at(hex), cost, hex)).map(|(hex, _)| hex)
    }

    /// The one of those that is cheapest to reach.
    pub fn nearest_halt_where(&self, test: impl Fn(Hex) -> bool) -> Option<Hex> {
        let halts = self.halts(false).into_iter().filter(|&(hex, _)| test(hex));
        halts.min_by_key(|&(hex, cost)| (cost, self.field.at(hex), hex)).map(|(hex, _)| hex)
    }

    /// Those nearer the goal that have room, each with its cost.
    fn halts(&self, forced: bool) -> Vec<(Hex, u16)> {
        let mut reach = Reach::default();
        reach.search(self.view, self.unit, forced);
        // The rules take the cheapest way to a halt, which may cut a corner.
        let keeps_to_road =
            |hex| reach.path(self.view, hex).windows(2).all(|step| self.takes(step[0], step[1]));
        let is_free = !self.to.by_road && self.to.along.is_empty();
        let halts = reach.hexes().filter(|&(hex, _)| {
            self.field.at(hex) < self.field.at(self.here())
                && self.view.has_room(self.unit, hex)
                && !self.shuns(hex)
                && (is_free || keeps_to_road(hex))
        });
        halts.collect()
    }

    /// Whether a step is by the road, or is one that the way itself takes off it.
    fn takes(&self, from: Hex, to: Hex) -> bool {
        let is_road = self.view.map().link(from, to).is_some_and(|link| link.road);
        let toll = self.to.toll(from, is_road);
        let strays = !self.to.along.is_empty() && self.to.toll(to, true) > toll;
        let is_own_way = self.field.way(from).nth(1) == Some(to);
        is_own_way
            || (!strays
                && (toll == 0 || self.field.at(from).saturating_sub(self.field.at(to)) >= toll))
    }

    /// What stops it: the enemy, or whatever has kept it from setting out.
    pub fn obstacle(&self) -> Option<String> {
        let view = self.view;
        let scenario = view.scenario();
        let Some(next) = self.ahead().next() else {
            return Some("an obstacle has closed its last way there".into());
        };
        if self.is_mending() {
            return Some(format!("it has to mend {}", scenario.crossing_name([self.here(), next])));
        }
        let in_the_way = |hexes: Vec<Hex>| {
            let units: Vec<UnitId> =
                hexes.iter().flat_map(|&hex| view.stack(hex)).copied().collect();
            let places: Vec<String> = hexes.into_iter().map(|hex| scenario.locate(hex)).collect();
            let verb = if units.len() == 1 { "is" } else { "are" };
            let (names, places) = (scenario.names(&units), places.join(" and "));
            let sentence = format!("{names} {verb} in the way at {places}");
            Some(scenario.agree(*units.first()?, sentence))
        };
        let mut near = self.ahead().take(if self.shuns(next) { usize::MAX } else { 1 });
        let goal = self.ahead().last().filter(|_| self.has_closed_up());
        if let Some(held) = goal.or(near.find(|&hex| self.is_held(hex))) {
            return in_the_way(vec![held]);
        } else if !self.has_yet_to_move() {
            return None;
        }
        let full: Vec<Hex> = self.full_ahead().take(3).collect();
        let steps = self.field.way(self.here()).zip(self.ahead()).take(full.len() + 1);
        let mut bridges = steps.filter_map(|(from, to)| view.map().link(from, to)?.bridge);
        match bridges.find(|&bridge| view.bridge_room(bridge) == 0) {
            Some(bridge) => Some(format!(
                "{} has passed all that it can",
                view.map().survey().bridges[usize::from(bridge)].name
            )),
            None => in_the_way(full),
        }
    }
}

/// The cheapest hex with room from which a unit could attack another in this half.
pub fn approach(view: &Position, unit: UnitId, target: Hex) -> Option<Hex> {
    let mut reach = Reach::default();
    reach.search(view, unit, false);
    let beside = reach
        .hexes()
        .filter(|&(hex, _)| view.map().link(hex, target).is_some() && view.has_room(unit, hex));
    beside.min_by_key(|&(hex, cost)| (cost, hex)).map(|(hex, _)| hex)
}
