//! The map: dots, the roads between them, and the rivers and mountains that are only drawn.

use std::ops::Index;

use bevy_ecs::prelude::Component;
use serde::{Deserialize, Serialize};

use crate::spelling::suggest;
use crate::{Side, SiteKind, Survey, Terrain};

/// A dot's place in its country's list. Those of the file come first, and then the halts.
#[derive(
    Component, Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct DotId(pub u16);

impl DotId {
    /// For tables with an entry for each dot.
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// A stretch's place in its country's list.
#[derive(Component, Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct StretchId(pub u16);

impl StretchId {
    /// For tables with an entry for each stretch.
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// A place on the map, in hundredths of a mile.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs)]
pub struct Point {
    pub east: i32,
    pub south: i32,
}

impl Point {
    /// As the crow flies, in hundredths of a mile.
    pub fn distance(self, other: Self) -> u32 {
        let [east, south] = [self.east - other.east, self.south - other.south].map(i64::from);
        (east * east + south * south).isqrt() as u32
    }

    /// So many parts of the way to another.
    pub fn towards(self, other: Self, part: u16, whole: u16) -> Self {
        let between = |from: i32, to: i32| {
            from + (i64::from(to - from) * i64::from(part) / i64::from(whole.max(1))) as i32
        };
        Self { east: between(self.east, other.east), south: between(self.south, other.south) }
    }

    /// Whether the line from here to `end` crosses another.
    fn crosses(self, end: Self, [a, b]: [Self; 2]) -> bool {
        let is_left = |from: Self, to: Self, point: Self| {
            i64::from(to.east - from.east) * i64::from(point.south - from.south)
                > i64::from(to.south - from.south) * i64::from(point.east - from.east)
        };
        is_left(self, end, a) != is_left(self, end, b) && is_left(a, b, self) != is_left(a, b, end)
    }
}

/// A place where forces stand and meet.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Dot {
    /// What it is called.
    pub name: String,
    /// Where it is.
    pub at: Point,
    /// Whose stores it begins with.
    pub depot: Option<Side>,
    /// Who may leave the map here.
    pub exit: Option<Side>,
    /// Whether the Union can embark here.
    pub site: Option<SiteKind>,
    /// What most of its ground is like, if the file says.
    pub terrain: Option<Terrain>,
    /// A scenario's map, to be fought on in place of one made for it.
    pub ground: Option<Survey>,
    /// Where it lies, if it is only a halt on a long road.
    pub halt: Option<Halt>,
}

impl Dot {
    /// One with nothing at it.
    pub fn new(name: String, at: Point) -> Self {
        let (depot, exit, site, terrain, ground, halt) = Default::default();
        Self { name, at, depot, exit, site, terrain, ground, halt }
    }
}

/// Where a halt lies.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Halt {
    /// Its road's place in the list.
    pub road: usize,
    /// From that road's first dot.
    pub miles: u16,
}

/// A road as the file lists it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Road {
    /// The dots at its ends.
    pub between: [DotId; 2],
    /// Its length.
    pub miles: u16,
    /// What it is called, if anything.
    pub name: Option<String>,
    /// The name of its bridge, if it has one that can be burned.
    pub bridge: Option<String>,
    /// The brigades that it passes in a half, where that is not the usual.
    pub brigades: Option<u16>,
}

/// One step of a march: a short road, or a part of a long one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stretch {
    /// The dots or halts at its ends.
    pub ends: [DotId; 2],
    /// Its length.
    pub miles: u16,
    /// Its road's place in the list.
    pub road: usize,
    /// Whether that road's bridge is on it.
    pub has_bridge: bool,
}

/// What a feature is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs)]
pub enum FeatureKind {
    River,
    Mountains,
    /// Its points go round it.
    Sea,
}

/// Scenery. It shapes the ground of battles near it, and has no other effect.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Feature {
    /// What it is.
    pub kind: FeatureKind,
    /// What it is called, if anything.
    pub name: Option<String>,
    /// Its course.
    pub through: Vec<Point>,
}

/// The map of a campaign.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Country {
    /// Its dots, and then its halts.
    pub dots: Vec<Dot>,
    /// Its roads.
    pub roads: Vec<Road>,
    /// Those, cut at their halts.
    pub stretches: Vec<Stretch>,
    /// Its scenery.
    pub features: Vec<Feature>,
    /// For each dot, where its stretches lead.
    links: Vec<Vec<(DotId, StretchId)>>,
}

impl Country {
    /// Cuts each road into equal stretches of no more than so many miles.
    pub fn new(mut dots: Vec<Dot>, roads: Vec<Road>, features: Vec<Feature>, longest: u16) -> Self {
        let mut stretches = Vec::new();
        for (place, road) in roads.iter().enumerate() {
            let [first, last] = road.between.map(|end| dots[end.index()].clone());
            let parts = road.miles.div_ceil(longest.max(1)).max(1);
            let (mut from, mut gone) = (road.between[0], 0);
            let start = stretches.len();
            for part in 1..=parts {
                let miles = (u32::from(road.miles) * u32::from(part) / u32::from(parts)) as u16;
                let to = if part == parts {
                    road.between[1]
                } else {
                    let name =
                        format!("mile {miles} of the {}\u{2013}{} road", first.name, last.name);
                    let halt = Dot::new(name, first.at.towards(last.at, miles, road.miles));
                    dots.push(Dot { halt: Some(Halt { road: place, miles }), ..halt });
                    DotId(dots.len() as u16 - 1)
                };
                let ends = [from, to];
                stretches.push(Stretch {
                    ends,
                    miles: miles - gone,
                    road: place,
                    has_bridge: false,
                });
                (from, gone) = (to, miles);
            }
            if road.bridge.is_some() {
                let own = &mut stretches[start..];
                let is_wet = |stretch: &Stretch| {
                    river_between(&features, stretch.ends.map(|end| dots[end.index()].at)).is_some()
                };
                own[own.iter().position(is_wet).unwrap_or(own.len() / 2)].has_bridge = true;
            }
        }
        let mut links = vec![Vec::new(); dots.len()];
        for (id, &Stretch { ends: [a, b], .. }) in (0..).map(StretchId).zip(&stretches) {
            links[a.index()].push((b, id));
            links[b.index()].push((a, id));
        }
        Self { dots, roads, stretches, features, links }
    }

    /// Every dot and halt.
    pub fn ids(&self) -> impl Iterator<Item = DotId> + Clone + use<> {
        (0..self.dots.len() as u16).map(DotId)
    }

    /// Every stretch.
    pub fn stretch_ids(&self) -> impl Iterator<Item = StretchId> + Clone + use<> {
        (0..self.stretches.len() as u16).map(StretchId)
    }

    /// Where a dot's stretches lead, in the order of the file's roads.
    pub fn links(&self, dot: DotId) -> &[(DotId, StretchId)] {
        &self.links[dot.index()]
    }

    /// The stretch that joins two dots.
    pub fn link(&self, from: DotId, to: DotId) -> Option<StretchId> {
        self.links(from).iter().find(|&&(end, _)| end == to).map(|&(_, stretch)| stretch)
    }

    /// The dot at the far end of a road, from a dot or a halt and the next place along it.
    pub fn beyond(&self, from: DotId, next: DotId) -> DotId {
        let (mut from, mut next) = (from, next);
        while self[next].halt.is_some()
            && let Some(&(on, _)) = self.links(next).iter().find(|&&(on, _)| on != from)
        {
            (from, next) = (next, on);
        }
        next
    }

    /// The bridge on a stretch, as a sentence calls it.
    pub fn bridge(&self, stretch: StretchId) -> Option<String> {
        let name = self.roads[self[stretch].road].bridge.as_ref()?;
        let is_whole = name.to_lowercase().contains("bridge");
        let name = if is_whole { name.clone() } else { format!("the {name} bridge") };
        self[stretch].has_bridge.then_some(name)
    }

    /// The river that a stretch crosses.
    pub fn river(&self, stretch: StretchId) -> Option<&Feature> {
        river_between(&self.features, self[stretch].ends.map(|end| self[end].at))
    }

    /// A name without its case, spaces and marks.
    pub fn key(name: &str) -> String {
        name.to_lowercase().chars().filter(|letter| letter.is_alphanumeric()).collect()
    }

    /// The dot or halt of a name.
    pub fn named(&self, name: &str) -> Result<DotId, String> {
        let key = Self::key(name);
        self.ids().find(|&id| Self::key(&self[id].name) == key).ok_or_else(|| {
            let dots = self.dots.iter().filter(|dot| dot.halt.is_none());
            format!("no dot is called `{name}`{}", suggest(name, dots.map(|dot| &*dot.name)))
        })
    }
}

fn river_between(features: &[Feature], [from, to]: [Point; 2]) -> Option<&Feature> {
    features
        .iter()
        .filter(|feature| feature.kind == FeatureKind::River)
        .find(|river| river.through.windows(2).any(|reach| from.crosses(to, [reach[0], reach[1]])))
}

impl Index<DotId> for Country {
    type Output = Dot;

    fn index(&self, id: DotId) -> &Dot {
        &self.dots[id.index()]
    }
}

impl Index<StretchId> for Country {
    type Output = Stretch;

    fn index(&self, id: StretchId) -> &Stretch {
        &self.stretches[id.index()]
    }
}
