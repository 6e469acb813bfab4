//! Distance fields: how many marching points each hex is from somewhere.

use std::hint::select_unpredictable;
use std::sync::Arc;

use skedaddle_rules::{Arm, Grid, Hex, Link, Position, Scenario, Side, SiteKind, UnitId};

use crate::reckoning::marches;
use crate::ways::ways_out;

/// The distance of a hex that cannot be reached, or is beyond a field's limit.
pub const FAR: u16 = 30_000;
/// The most that may be added to the cost of a step, or to a source.
const MOST_TOLL: u16 = 30;
/// How far past a unit a field is worked out. No march that far backwards is worth making.
const LOOK_BACK: u16 = 8;

/// It is empty until it is first spread.
#[derive(Default)]
pub struct Field {
    distance: Grid<u16>,
    /// The next hex on the way to a source, and a bit for each bridge on that way. Only a field
    /// of the ground alone has these.
    onward: Grid<Option<(Hex, u16)>>,
    /// Hexes to be spread from. Each has the place of the one before it at the same distance.
    entries: Vec<(Hex, u32)>,
    /// A ring of the last entries at each distance (Dial's algorithm). The first entry ends every list.
    heads: Vec<u32>,
    entered: usize,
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
        self.heads.clear();
        self.heads.resize((dearest + usize::from(MOST_TOLL) + 1).next_power_of_two(), 0);
        self.distance.reset(&scenario.map, FAR);
        self.entries.clear();
        self.entries.push((scenario.map.survey().first, 0));
        for (hex, start) in sources.into_iter().filter(|&(hex, _)| scenario.map.contains(hex)) {
            self.distance[hex] = start.min(self.distance[hex]);
            let head = &mut self.heads[usize::from(start)];
            self.entries.push((hex, std::mem::replace(head, self.entries.len() as u32)));
        }
        (self.entered, self.waiting, self.frontier) =
            (self.entries.len(), self.entries.len() - 1, 0);
    }

    /// Spreads on from where it stopped, as far as `limit`, or until it is a little past `until`.
    /// `toll` adds to the cost of a step, and `found` is told of each best step.
    #[inline]
    fn spread(
        &mut self,
        scenario: &Scenario,
        limit: u16,
        until: Option<Hex>,
        toll: impl Fn(&Link) -> u16,
        mut found: impl FnMut(Hex, &Link),
    ) {
        let Self { distance, entries, heads, .. } = self;
        let ring = heads.len() - 1;
        while self.waiting > 0 && until.is_none_or(|hex| self.frontier <= distance[hex] + LOOK_BACK)
        {
            let here = self.frontier;
            let mut next = std::mem::take(&mut heads[usize::from(here) & ring]);
            while next > 0 {
                let hex;
                (hex, next) = entries[next as usize];
                self.waiting -= 1;
                if distance[hex] != here {
                    continue;
                }
                if entries.len() < self.entered + 6 {
                    entries.resize(self.entered + 256, (hex, 0));
                }
                // Whether a step is better cannot be foreseen, so it is written either way.
                let mut entered = self.entered;
                for link in scenario.map.links(hex) {
                    let there = here + scenario.rules.step_cost(link) + toll(link);
                    let known = &mut distance[link.to];
                    let better = there < (*known).min(limit + 1);
                    *known = select_unpredictable(better, there, *known);
                    let head = &mut heads[usize::from(there) & ring];
                    entries[entered] = (link.to, *head);
                    *head = select_unpredictable(better, entered as u32, *head);
                    entered += usize::from(better);
                    if better {
                        found(hex, link);
                    }
                }
                self.waiting += entered - std::mem::replace(&mut self.entered, entered);
            }
            self.frontier += 1;
        }
    }

    /// Spreads up to a limit from some hexes, each with a distance of its own to start from.
    pub fn spread_from(
        &mut self,
        scenario: &Scenario,
        limit: u16,
        sources: impl Iterator<Item = (Hex, u16)>,
    ) {
        self.begin(scenario, sources);
        self.spread(scenario, limit, None, |_| 0, |_, _| ());
    }

    /// The distance from the withdrawing side's ways out, going round the enemy. A hex that he
    /// threatens ends a march, and so counts as about a march more.
    pub fn past_the_enemy(position: &Position) -> Self {
        let scenario = position.scenario();
        let side = scenario.withdrawing;
        let mut field = Self::default();
        let open = scenario.ways_out(side).filter(|&hex| !position.enemy_held(side, hex));
        field.begin(scenario, open.map(|hex| (hex, 0)));
        let toll = |link: &Link| {
            let held = u16::from(position.enemy_held(side, link.to)) * FAR;
            held.max(u16::from(position.threatened(side, link.to)) * MOST_TOLL / 3)
        };
        field.spread(scenario, FAR - 2000, None, toll, |_, _| ());
        field
    }

    /// The way down to a source, from a hex.
    pub fn way(&self, from: Hex) -> impl Iterator<Item = Hex> + Clone {
        std::iter::successors(Some(from), |&hex| Some((*self.onward.get(hex)?)?.0))
    }

    /// The narrow bridges on that way, by their places in the map's list.
    pub fn bridges(&self, from: Hex) -> impl Iterator<Item = usize> + use<> {
        let bits = self.onward.get(from).copied().flatten().map_or(0, |(_, bits)| bits);
        (0..(u16::BITS - bits.leading_zeros()) as usize)
            .filter(move |bridge| bits >> bridge & 1 == 1)
    }

    fn of_ground(scenario: &Scenario, goal: Goal, wagons: bool) -> Self {
        let mut field = Self::default();
        let mut onward: Grid<Option<(Hex, u16)>> = scenario.map.grid(None);
        field.begin(scenario, goal.sources(scenario, wagons));
        let toll = |link: &Link| off_road(scenario, wagons, *link);
        field.spread(scenario, FAR - 2000, None, toll, |hex, link| {
            let beyond = onward[hex].map_or(0, |(_, bridges)| bridges);
            onward[link.to] = Some((hex, beyond | link.bridge.map_or(0, |bridge| 1 << bridge)));
        });
        Self { onward, entries: Vec::new(), ..field }
    }
}

/// A toll that bars wagons from leaving a road. A field spreads backwards, so `link.to` is the hex
/// that they would be leaving.
#[inline]
fn off_road(scenario: &Scenario, wagons: bool, link: Link) -> u16 {
    u16::from(wagons && !link.road && scenario.map.on_road(link.to)) * FAR
}

/// Where a field leads.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Goal {
    /// The withdrawing side's exits, or else its ports, or else its beaches.
    #[default]
    Home,
    /// Some of its [ways out](ways_out), with a bit for each.
    Ways(u32),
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
            Self::Ways(bits) => {
                let ways =
                    (0..).zip(ways_out(scenario)).filter(|(place, _)| bits >> place & 1 == 1);
                ways.flat_map(|(_, way)| match way.site {
                    Some(_) => at_site(way.hexes[0]),
                    None => way.hexes.iter().map(|&hex| (hex, 0)).collect(),
                })
                .collect()
            }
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

/// The fields that depend on the ground alone, each made when it is first wanted.
#[derive(Default)]
pub struct Distances(Vec<((Goal, bool), Arc<Field>)>);

impl Distances {
    /// Enough for every port and standing order of a large game, in a few megabytes.
    const MOST: usize = 256;

    pub fn field(&mut self, scenario: &Scenario, goal: Goal, wagons: bool) -> &Arc<Field> {
        if self.0.len() >= Self::MOST {
            self.0.clear();
        }
        let place =
            self.0.binary_search_by_key(&(goal, wagons), |&(key, _)| key).unwrap_or_else(|place| {
                self.0.insert(
                    place,
                    ((goal, wagons), Arc::new(Field::of_ground(scenario, goal, wagons))),
                );
                place
            });
        &self.0[place].1
    }

    /// How far a unit is from a goal.
    pub fn distance(&mut self, position: &Position, unit: UnitId, goal: Goal) -> u16 {
        let wagons = position.scenario()[unit].arm == Arm::Train;
        self.field(position.scenario(), goal, wagons).at(position[unit].hex())
    }

    /// In how many turns a unit could be at a goal: 0 is this one.
    pub fn turns(&mut self, position: &Position, unit: UnitId, goal: Goal) -> u32 {
        let distance = self.distance(position, unit, goal);
        marches(position, unit, to_go(position, goal, distance), false)
    }
}

/// A port is joined from a step away.
pub fn to_go(position: &Position, goal: Goal, distance: u16) -> u16 {
    let map = position.map();
    let is_port = matches!(goal, Goal::Site(hex) if map.site_at(hex).is_some_and(|id| map.site(id).kind == SiteKind::Port));
    distance.saturating_sub(u16::from(is_port) * u16::from(position.rules().march.road))
}

/// Fields that go round the enemy. They hold for one half, and each is worked out only as far
/// as the units that ask for it.
#[derive(Default)]
pub struct Detours {
    fields: Vec<Field>,
    /// Where each of the first fields leads.
    made: Vec<(Goal, bool)>,
    /// What a threatened hex adds to a way.
    wary: u16,
}

impl Detours {
    pub fn begin_half(&mut self, wary: u16) {
        self.made.clear();
        self.wary = wary.min(MOST_TOLL);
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
        let toll = |link: &Link| {
            let held = u16::from(position.enemy_held(side, link.to)) * MOST_TOLL;
            held.max(u16::from(position.threatened(side, link.to)) * self.wary)
                + off_road(scenario, wagons, *link)
        };
        self.fields[place].spread(scenario, FAR - 2000, Some(from), toll, |_, _| ());
        &self.fields[place]
    }
}
