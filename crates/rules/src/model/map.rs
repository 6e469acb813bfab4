//! The ground, and the one test of whether a step is passable.

use std::hash::{DefaultHasher, Hash, Hasher};

use arrayvec::ArrayVec;
use bevy_ecs::prelude::Component;
use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

use super::link::{Crossing, Going, Link, Links};
use super::sites::{self, Site, SiteId};
use crate::{Grid, Hex, LowColumns, Side};

/// What covers a hex.
#[derive(
    Component, Debug, Clone, Copy, PartialEq, Eq, Display, VariantArray, Serialize, Deserialize,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[expect(missing_docs)]
pub enum Terrain {
    Clear,
    Woods,
    Hill,
    Town,
    Marsh,
    Swamp,
    Mountain,
    /// Any navigable water.
    Sea,
    Impassable,
}

impl Terrain {
    /// Whether a unit can ever stand in it.
    pub fn is_land(self) -> bool {
        !matches!(self, Self::Sea | Self::Impassable)
    }

    /// Whether it can be entered and left only along a road.
    pub fn needs_road(self) -> bool {
        matches!(self, Self::Swamp | Self::Mountain)
    }
}

/// A step along a road that only so many units can march over in a half.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bridge {
    /// What it is called.
    pub name: String,
    /// The hexes at its two ends.
    pub between: [Hex; 2],
    /// How many units it passes.
    pub units: u16,
}

impl Bridge {
    /// The most on one map, since a unit has a bit for each.
    pub const MOST: usize = u16::BITS as usize;
}

/// Lettering for a river, a swamp or a road.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Label {
    /// The words.
    pub text: String,
    /// Where they are centred.
    pub hex: Hex,
    /// In degrees clockwise.
    pub angle: i16,
}

/// A map as a scenario file gives it. Every hex named must lie between `first` and `last`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Survey {
    /// Which columns sit half a hex lower.
    pub low_columns: LowColumns,
    /// The top-left hex.
    pub first: Hex,
    /// The bottom-right hex.
    pub last: Hex,
    /// Row by row.
    pub terrain: Vec<Terrain>,
    /// Chains of neighbouring hexes.
    pub roads: Vec<Vec<Hex>>,
    /// Hexsides, each named by the hexes on its two sides.
    pub rivers: Vec<[Hex; 2]>,
    /// Hexsides, each named by the hexes on its two sides.
    pub creeks: Vec<[Hex; 2]>,
    /// At most [`Bridge::MOST`].
    pub bridges: Vec<Bridge>,
    /// Sea hexes that a road crosses on a bridge.
    pub spans: Vec<Hex>,
    /// Port hexes.
    pub ports: Vec<Hex>,
    /// The only beaches, where the scenario lists them.
    pub beaches: Option<Vec<Vec<Hex>>>,
    /// More that it lists, but has not opened.
    pub closed_beaches: Vec<Vec<Hex>>,
    /// Coast that is no beach.
    pub unusable_coast: Vec<Hex>,
    /// Each side's exit hexes, indexed by `side as usize`.
    pub exits: [Vec<Hex>; 2],
    /// Named hexes.
    pub places: Vec<(Hex, String)>,
    /// Other lettering.
    pub labels: Vec<Label>,
}

impl Survey {
    /// Bare ground, with nothing on it.
    pub fn new(first: Hex, last: Hex, terrain: Vec<Terrain>) -> Self {
        Self {
            low_columns: LowColumns::Even,
            first,
            last,
            terrain,
            roads: Vec::new(),
            rivers: Vec::new(),
            creeks: Vec::new(),
            bridges: Vec::new(),
            spans: Vec::new(),
            ports: Vec::new(),
            beaches: None,
            closed_beaches: Vec::new(),
            unusable_coast: Vec::new(),
            exits: [Vec::new(), Vec::new()],
            places: Vec::new(),
            labels: Vec::new(),
        }
    }
}

/// The ground of a scenario, with every passable step worked out.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(from = "Survey", into = "Survey")]
pub struct Map {
    survey: Survey,
    terrain: Grid<Terrain>,
    links: Grid<ArrayVec<Link, 6>>,
    on_road: Grid<bool>,
    exit: Grid<[bool; 2]>,
    sites: Vec<Site>,
    site_at: Grid<Option<SiteId>>,
    /// Whether a hex is within a step of any exit, port or beach.
    pub(crate) near_way_out: Grid<bool>,
    /// A hash of the links, by which two maps of the same ground share their distances.
    pub(crate) fingerprint: u64,
}

impl Map {
    /// Works out the steps, the coast and the sites.
    pub fn new(survey: Survey) -> Self {
        let last = survey.last;
        let mut map = Self {
            terrain: Grid::up_to(last, Terrain::Impassable),
            links: Grid::up_to(last, ArrayVec::new()),
            on_road: Grid::up_to(last, false),
            exit: Grid::up_to(last, [false; 2]),
            sites: Vec::new(),
            site_at: Grid::up_to(last, None),
            near_way_out: Grid::default(),
            fingerprint: 0,
            survey,
        };
        for (hex, &terrain) in map.hexes().zip(&map.survey.terrain) {
            map.terrain[hex] = terrain;
        }
        for side in Side::BOTH {
            for &hex in &map.survey.exits[side as usize] {
                map.exit[hex][side as usize] = true;
            }
        }
        map.join_hexes();
        map.fingerprint = map.hash_links();
        map.sites = sites::find(&map);
        for (id, site) in (0..).map(SiteId).zip(&map.sites) {
            for &hex in &site.hexes {
                map.site_at[hex] = Some(id);
            }
        }
        let mut near_way_out = map.grid(false);
        let shore = map.sites.iter().flat_map(|site| &site.hexes);
        for &way_out in map.survey.exits.iter().flatten().chain(shore) {
            map.within_a_step(way_out).for_each(|hex| near_way_out[hex] = true);
        }
        Self { near_way_out, ..map }
    }

    fn join_hexes(&mut self) {
        let mut footing = self.grid(false);
        for hex in self
            .hexes()
            .filter(|&hex| self.terrain(hex).is_land())
            .chain(self.survey.spans.iter().copied())
        {
            footing[hex] = true;
        }
        for from in self.hexes() {
            let land = |&hex: &Hex| footing[from] && footing.get(hex) == Some(&true);
            let link = |to| Link {
                to,
                terrain: self.terrain(to),
                road: false,
                crossing: Crossing::Dry,
                bridge: None,
                going: Going::ROAD,
            };
            self.links[from] = self.neighbours(from).filter(land).map(link).collect();
        }
        let mut mark = |a: Hex, b: Hex, change: &dyn Fn(&mut Link)| {
            for (from, to) in [(a, b), (b, a)] {
                self.links[from].iter_mut().filter(|link| link.to == to).for_each(change);
            }
        };
        for pair in self.survey.roads.iter().flat_map(|road| road.windows(2)) {
            mark(pair[0], pair[1], &|link| link.road = true);
        }
        for &[a, b] in &self.survey.creeks {
            mark(a, b, &|link| link.crossing = Crossing::Creek);
        }
        for &[a, b] in &self.survey.rivers {
            mark(a, b, &|link| link.crossing = Crossing::River);
        }
        for (place, &Bridge { between: [a, b], .. }) in (0..).zip(&self.survey.bridges) {
            mark(a, b, &|link| link.bridge = Some(place));
        }
        let needs_road = |terrain: Terrain| terrain.needs_road() || terrain == Terrain::Sea;
        for from in self.hexes() {
            let mired = needs_road(self.terrain[from]);
            self.links[from].retain(|link| {
                link.road
                    || !(mired || needs_road(link.terrain) || link.crossing == Crossing::River)
            });
            for link in self.links[from].iter_mut().filter(|link| !link.road) {
                link.going = Going::across(link.terrain, link.crossing == Crossing::Creek);
            }
            self.on_road[from] = self.links[from].iter().any(|link| link.road);
        }
    }

    fn hash_links(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        (self.survey.first, self.survey.last).hash(&mut hasher);
        for hex in self.hexes() {
            let mut words = [0; 6];
            for (word, link) in words.iter_mut().zip(self.links(hex)) {
                let bridge = link.bridge.map_or(1, |bridge| u32::from(bridge) + 2);
                *word = bridge << 24 | (link.going.index() << 16 | link.to.index()) as u32;
            }
            words.hash(&mut hasher);
        }
        hasher.finish()
    }

    /// The map as it was given.
    pub fn survey(&self) -> &Survey {
        &self.survey
    }

    /// Every hex, row by row.
    pub fn hexes(&self) -> impl Iterator<Item = Hex> + use<> {
        let first = self.survey.first;
        let last = self.survey.last;
        (first.row()..=last.row()).flat_map(move |row| {
            (first.column()..=last.column()).filter_map(move |column| Hex::new(column, row))
        })
    }

    /// Which of its columns sit half a hex lower.
    #[inline]
    pub fn low_columns(&self) -> LowColumns {
        self.survey.low_columns
    }

    /// The number of steps between two hexes as the crow flies.
    #[inline]
    pub fn distance(&self, from: Hex, to: Hex) -> u32 {
        self.low_columns().distance(from, to)
    }

    /// The hexes that touch one, lowest number first, even those that are off the map.
    pub fn neighbours(&self, hex: Hex) -> impl Iterator<Item = Hex> + use<> {
        self.low_columns().neighbours(hex)
    }

    /// The map's hexes up to so many steps from one, as the crow flies.
    #[inline]
    pub(crate) fn within(&self, hex: Hex, steps: u8) -> impl Iterator<Item = Hex> {
        let columns = self.low_columns().disc(hex, steps.into());
        let hexes =
            columns.flat_map(|(column, rows)| rows.filter_map(move |row| Hex::new(column, row)));
        hexes.filter(|&hex| self.contains(hex))
    }

    /// Whether a unit can stand in a hex: it is land, or a bridge.
    pub fn has_footing(&self, hex: Hex) -> bool {
        self.terrain(hex).is_land() || self.on_road(hex)
    }

    /// Whether a hex is on the map.
    pub fn contains(&self, hex: Hex) -> bool {
        let first = self.survey.first;
        let last = self.survey.last;
        (first.column()..=last.column()).contains(&hex.column())
            && (first.row()..=last.row()).contains(&hex.row())
    }

    /// A table with `value` for each hex.
    pub fn grid<T: Clone>(&self, value: T) -> Grid<T> {
        Grid::up_to(self.survey.last, value)
    }

    /// What covers a hex. Off the map is impassable.
    #[inline]
    pub fn terrain(&self, hex: Hex) -> Terrain {
        self.terrain.get(hex).copied().unwrap_or(Terrain::Impassable)
    }

    /// The passable steps from a hex, lowest number first. Each can be taken both ways.
    #[inline]
    pub fn links(&self, from: Hex) -> &[Link] {
        self.links.get(from).map_or(&[], |links| links)
    }

    /// Those of them that pass a quick test. It is put to all six first, so that a processor has no
    /// answers to guess.
    #[inline]
    pub fn links_where(&self, from: Hex, test: impl Fn(&Link) -> bool) -> Links<'_> {
        let links = self.links(from);
        Links { links, bits: links.iter().rfold(0, |bits, link| bits * 2 + u32::from(test(link))) }
    }

    /// The step between two hexes, if it is passable.
    #[inline]
    pub fn link(&self, from: Hex, to: Hex) -> Option<&Link> {
        self.links(from).iter().find(|link| link.to == to)
    }

    /// A hex, and those one passable step from it.
    pub fn within_a_step(&self, hex: Hex) -> impl Iterator<Item = Hex> {
        std::iter::once(hex).chain(self.links(hex).iter().map(|link| link.to))
    }

    /// Whether a road runs through a hex.
    #[inline]
    pub fn on_road(&self, hex: Hex) -> bool {
        self.on_road.get(hex) == Some(&true)
    }

    /// Whether a hex is passable land that touches sea.
    pub fn is_coast(&self, hex: Hex) -> bool {
        self.terrain(hex).is_land()
            && self.neighbours(hex).any(|near| self.terrain(near) == Terrain::Sea)
    }

    /// A side's exit hexes.
    pub fn exits(&self, side: Side) -> &[Hex] {
        &self.survey.exits[side as usize]
    }

    /// Whether a side may leave the map at a hex.
    #[inline]
    pub fn is_exit(&self, side: Side, hex: Hex) -> bool {
        self.exit.get(hex).is_some_and(|exit| exit[side as usize])
    }

    /// The ports and beaches, in hex order.
    pub fn sites(&self) -> &[Site] {
        &self.sites
    }

    /// One port or beach.
    pub fn site(&self, id: SiteId) -> &Site {
        &self.sites[usize::from(id.0)]
    }

    /// The port or beach that a hex belongs to.
    #[inline]
    pub fn site_at(&self, hex: Hex) -> Option<SiteId> {
        self.site_at.get(hex).copied().flatten()
    }

    /// A hex's name, if it has one.
    pub fn place(&self, hex: Hex) -> Option<&str> {
        let named = self.survey.places.iter().find(|(place, _)| *place == hex);
        named.map(|(_, name)| name.as_str())
    }
}

impl From<Survey> for Map {
    fn from(survey: Survey) -> Self {
        Self::new(survey)
    }
}

impl From<Map> for Survey {
    fn from(map: Map) -> Self {
        map.survey
    }
}
