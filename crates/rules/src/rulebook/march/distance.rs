//! The way to a place that may be many marches off.

use std::hint::select_unpredictable;

use crate::{Grid, Hex, Link, Scenario};

/// How far past a unit a field is worked out. No march that far backwards is worth making.
const LOOK_BACK: u16 = 8;

/// How many marching points each hex is from the nearest of some sources.
///
/// It spreads backwards from them, so a toll is shown the step into the hex that a unit would be
/// leaving. A toll is at most [`MOST_TOLL`](Self::MOST_TOLL), or else [`FAR`](Self::FAR) to bar the step.
#[derive(Default)]
pub struct DistanceField {
    distance: Grid<u16>,
    /// The next hex on the way to a source, and a bit for each bridge on that way. Only a
    /// whole field has these.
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

impl DistanceField {
    /// The distance of a hex that cannot be reached, or is beyond a field's limit.
    pub const FAR: u16 = 30_000;
    /// The greatest limit, which leaves room for a step.
    pub const NO_LIMIT: u16 = Self::FAR - 2000;
    /// The most that may be added to the cost of a step, or to a source.
    pub const MOST_TOLL: u16 = 100;

    /// The whole field, with the [way](Self::way) from each hex.
    pub fn new(
        scenario: &Scenario,
        sources: impl IntoIterator<Item = (Hex, u16)>,
        toll: impl Fn(&Link) -> u16,
    ) -> Self {
        let mut field = Self::default();
        let mut onward: Grid<Option<(Hex, u16)>> = scenario.map.grid(None);
        field.begin(scenario, sources);
        field.search(scenario, Self::NO_LIMIT, None, toll, |hex, link| {
            let beyond = onward[hex].map_or(0, |(_, bridges)| bridges);
            onward[link.to] = Some((hex, beyond | link.bridge.map_or(0, |bridge| 1 << bridge)));
        });
        Self { onward, entries: Vec::new(), ..field }
    }

    /// The toll that bars `wagons` from leaving a road.
    #[inline]
    pub fn off_road(scenario: &Scenario, wagons: bool, link: &Link) -> u16 {
        u16::from(wagons && !link.road && scenario.map.on_road(link.to)) * Self::FAR
    }

    /// A hex's distance.
    #[inline]
    pub fn at(&self, hex: Hex) -> u16 {
        self.distance.get(hex).copied().unwrap_or(Self::FAR)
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

    /// Spreads on from where it stopped, as far as `limit`, or until it is a little past `until`.
    #[inline]
    pub fn spread(
        &mut self,
        scenario: &Scenario,
        limit: u16,
        until: Option<Hex>,
        toll: impl Fn(&Link) -> u16,
    ) {
        self.search(scenario, limit, until, toll, |_, _| ());
    }

    /// Starts afresh from some hexes, each with a distance of its own, in the memory that it has.
    pub fn begin(&mut self, scenario: &Scenario, sources: impl IntoIterator<Item = (Hex, u16)>) {
        let march = &scenario.rules.march;
        let costs = [march.road, march.clear, march.town, march.woods, march.hill, march.marsh];
        let dearest = usize::from(costs.into_iter().fold(0, u8::max)) + usize::from(march.creek);
        self.heads.clear();
        self.heads.resize((dearest + usize::from(Self::MOST_TOLL) + 1).next_power_of_two(), 0);
        self.distance.reset(&scenario.map, Self::FAR);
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

    /// `found` is told of each best step.
    #[inline]
    fn search(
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
}
