//! Distance fields: how many marching points each hex is from somewhere.

use std::collections::BTreeMap;

use skedaddle_rules::{Arm, Grid, Hex, Link, Position, Scenario, Side, SiteKind, UnitId};

/// The distance of a hex that cannot be reached, or is beyond a field's limit.
pub const FAR: u16 = 30_000;

/// The most that may be added to the cost of a step.
const MOST_TOLL: u16 = 30;

/// How far past a unit a field is worked out. No march that far backwards is worth making.
const LOOK_BACK: u16 = 8;

/// It is empty until it is first spread.
#[derive(Default)]
pub struct Field {
    distance: Grid<u16>,
    /// A ring of hexes waiting to be spread from, by distance (Dial's algorithm).
    buckets: Vec<Vec<Hex>>,
    waiting: usize,
    /// Every hex nearer than this has its final distance.
    frontier: u16,
}

impl Field {
    #[inline]
    pub fn at(&self, hex: Hex) -> u16 {
        self.distance.get(hex).copied().unwrap_or(FAR)
    }

    fn begin(&mut self, scenario: &Scenario, sources: impl IntoIterator<Item = (Hex, u16)>) {
        let march = &scenario.rules.march;
        let costs = [march.road, march.clear, march.town, march.woods, march.hill, march.marsh];
        let dearest = usize::from(costs.into_iter().fold(0, u8::max)) + usize::from(march.creek);
        self.buckets.iter_mut().for_each(Vec::clear);
        self.buckets
            .resize_with((dearest + usize::from(MOST_TOLL) + 1).next_power_of_two(), Vec::new);
        self.distance.reset(&scenario.map, FAR);
        self.waiting = 0;
        self.frontier = 0;
        for (hex, start) in sources.into_iter().filter(|&(hex, _)| scenario.map.contains(hex)) {
            self.distance[hex] = start.min(self.distance[hex]);
            self.buckets[usize::from(start)].push(hex);
            self.waiting += 1;
        }
    }

    /// Spreads on from where it stopped, as far as `limit`, or until it is a little past `until`.
    /// `toll` adds to the cost of a step, or forbids it.
    fn spread(
        &mut self,
        scenario: &Scenario,
        limit: u16,
        until: Option<Hex>,
        toll: impl Fn(&Link) -> Option<u16>,
    ) {
        let distance = &mut self.distance;
        let ring = self.buckets.len() - 1;
        while self.waiting > 0 && until.is_none_or(|hex| self.frontier <= distance[hex] + LOOK_BACK)
        {
            let here = self.frontier;
            while let Some(hex) = self.buckets[usize::from(here) & ring].pop() {
                self.waiting -= 1;
                for link in if distance[hex] == here { scenario.map.links(hex) } else { &[] } {
                    if distance[link.to] <= here {
                        continue;
                    }
                    let Some(toll) = toll(link) else { continue };
                    let there = here + scenario.rules.step_cost(link) + toll;
                    if there < distance[link.to] && there <= limit {
                        distance[link.to] = there;
                        self.buckets[usize::from(there) & ring].push(link.to);
                        self.waiting += 1;
                    }
                }
            }
            self.frontier += 1;
        }
    }

    /// Spreads from some hexes, as far as matters for the next few turns.
    pub fn spread_from(&mut self, scenario: &Scenario, sources: impl Iterator<Item = Hex>) {
        self.begin(scenario, sources.map(|hex| (hex, 0)));
        self.spread(scenario, u16::from(scenario.rules.march.infantry) * 2 + 2, None, |_| Some(0));
    }

    /// The way down to a source, from a hex.
    pub fn way(&self, scenario: &Scenario, from: Hex) -> impl Iterator<Item = Hex> + Clone {
        std::iter::successors(Some(from), |&hex| self.downhill(scenario, hex))
    }

    /// The next hex on the way down to a source.
    pub fn downhill(&self, scenario: &Scenario, hex: Hex) -> Option<Hex> {
        let lower = scenario.map.links(hex).iter().filter(|link| self.at(link.to) < self.at(hex));
        lower
            .min_by_key(|link| self.at(link.to) + scenario.rules.step_cost(link))
            .map(|link| link.to)
    }
}

/// Where a field leads.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Goal {
    /// The withdrawing side's exits, or else its ports, or else its beaches.
    Home,
    /// The port or beach at a hex.
    Site(Hex),
    Hex(Hex),
}

impl Goal {
    fn sources(self, scenario: &Scenario, wagons: bool) -> Vec<(Hex, u16)> {
        let map = &scenario.map;
        let at_site = |hex: Hex| -> Vec<(Hex, u16)> {
            let Some(site) = map.site_at(hex).map(|id| map.site(id)) else { return vec![(hex, 0)] };
            // A wagon can load from beside a port that no road enters.
            let beside = map.links(hex).iter().filter(|_| wagons && site.kind == SiteKind::Port);
            site.hexes.iter().map(|&hex| (hex, 0)).chain(beside.map(|link| (link.to, 1))).collect()
        };
        match self {
            Self::Hex(hex) => vec![(hex, 0)],
            Self::Site(hex) => at_site(hex),
            Self::Home if !map.exits(scenario.withdrawing).is_empty() => {
                map.exits(scenario.withdrawing).iter().map(|&hex| (hex, 0)).collect()
            }
            Self::Home if !map.survey().ports.is_empty() && scenario.withdrawing == Side::Union => {
                map.survey().ports.iter().flat_map(|&hex| at_site(hex)).collect()
            }
            Self::Home => scenario.ways_out(scenario.withdrawing).map(|hex| (hex, 0)).collect(),
        }
    }
}

impl Field {
    /// Spreads a field that leads to a goal. `danger` adds to the cost of each hex.
    fn lead_in(
        &mut self,
        scenario: &Scenario,
        wagons: bool,
        until: Option<Hex>,
        danger: impl Fn(Hex) -> u16,
    ) {
        // The field spreads backwards, so `link.to` is the hex that a wagon would be leaving.
        let toll = |link: &Link| {
            (link.road || !wagons || !scenario.map.on_road(link.to)).then(|| danger(link.to))
        };
        self.spread(scenario, FAR - 2000, until, toll);
    }
}

/// The fields that depend on the ground alone, each made when it is first wanted.
#[derive(Default)]
pub struct Distances(BTreeMap<(Goal, bool), Field>);

impl Distances {
    /// Enough for every port and standing order of a large game, in a few megabytes.
    const MOST: usize = 256;

    pub fn field(&mut self, scenario: &Scenario, goal: Goal, wagons: bool) -> &Field {
        if self.0.len() >= Self::MOST {
            self.0.clear();
        }
        self.0.entry((goal, wagons)).or_insert_with(|| {
            let mut field = Field::default();
            field.begin(scenario, goal.sources(scenario, wagons));
            field.lead_in(scenario, wagons, None, |_| 0);
            field
        })
    }

    /// How far a unit is from a goal.
    pub fn distance(&mut self, position: &Position, unit: UnitId, goal: Goal) -> u16 {
        let wagons = position.scenario()[unit].arm == Arm::Train;
        self.field(position.scenario(), goal, wagons).at(position[unit].hex())
    }

    /// In how many turns a unit could be at a goal: 0 is this one.
    pub fn turns(&mut self, position: &Position, unit: UnitId, goal: Goal) -> u32 {
        let distance = self.distance(position, unit, goal);
        // A port is joined from a step away.
        let slack =
            if matches!(goal, Goal::Site(_)) { position.rules().march.road.into() } else { 0 };
        marches(position, unit, distance.saturating_sub(slack))
    }
}

/// In how many turns a unit could have gone so many marching points: 0 is this one.
pub fn marches(position: &Position, unit: UnitId, to_go: u16) -> u32 {
    let owed = u32::from(position[unit].activity.driven);
    let marches =
        (u32::from(to_go).max(1) + owed).div_ceil(u32::from(position.allowance(unit)).max(1));
    marches.saturating_sub(1) + u32::from(position[unit].posted())
}

/// Fields that go round the enemy. They hold for one half, and each is worked out only as far
/// as the units that ask for it.
#[derive(Default)]
pub struct Detours {
    fields: Vec<Field>,
    /// Where each of the first fields leads.
    made: Vec<(Goal, bool)>,
}

impl Detours {
    pub fn forget(&mut self) {
        self.made.clear();
    }

    pub fn field(&mut self, position: &Position, goal: Goal, wagons: bool, from: Hex) -> &Field {
        let scenario = position.scenario();
        let side = position.clock().side;
        let place =
            self.made.iter().position(|&made| made == (goal, wagons)).unwrap_or_else(|| {
                let place = self.made.len();
                self.made.push((goal, wagons));
                self.fields.resize_with(self.fields.len().max(place + 1), Field::default);
                self.fields[place].begin(scenario, goal.sources(scenario, wagons));
                place
            });
        let danger = |hex| {
            if position.enemy_held(side, hex) {
                MOST_TOLL
            } else {
                u16::from(position.threatened(side, hex)) * 6
            }
        };
        self.fields[place].lead_in(scenario, wagons, Some(from), danger);
        &self.fields[place]
    }
}
