//! The hexes of a dot. They depend on the map alone, so a dot has the same ground every time.

use std::collections::VecDeque;

use rand::rngs::Xoshiro256PlusPlus as Rng;
use rand::{RngExt, SeedableRng};
use skedaddle_rules::dots::{Country, Departure, DotId, FeatureKind, Point, StretchId};
use skedaddle_rules::{Hex, LowColumns, Map, SiteKind, Survey, Terrain};

const COLUMNS: i32 = 17;
const ROWS: i32 = 15;
const LOW: LowColumns = LowColumns::Even;
/// Mountains within so many hundredths of a mile make a dot's ground hilly.
const FOOTHILLS: u32 = 300;

/// A step east and south, in any unit.
type Heading = [i64; 2];

/// A dot's map, with the road from its middle to each of its ways out.
pub struct Ground {
    pub survey: Survey,
    pub centre: Hex,
    /// Each road's hexes run from the centre to the edge.
    pub roads: Vec<(Departure, Vec<Hex>)>,
}

impl Ground {
    pub fn of(country: &Country, dot: DotId) -> Self {
        let heading = |to: DotId| {
            let [from, to] = [dot, to].map(|id| country[id].at);
            unit([(to.east - from.east).into(), (to.south - from.south).into()])
        };
        let links = country.links(dot).iter();
        let mut ways: Vec<_> =
            links.map(|&(next, _)| (Departure::By(next), heading(next))).collect();
        if country[dot].exit.is_some() {
            ways.push((Departure::Exited, emptiest(&ways)));
        }
        let mut ground = match &country[dot].ground {
            Some(survey) => Self::borrowed(survey, &ways),
            None => Self::made(country, dot, &ways),
        };
        if country[dot].site.is_none() {
            (ground.survey.ports, ground.survey.beaches) = (Vec::new(), Some(Vec::new()));
            ground.survey.closed_beaches.clear();
        }
        ground.survey.exits = Default::default();
        for (way, road) in &ground.roads {
            let name = match *way {
                Departure::By(next) => format!("{} road", country[country.beyond(dot, next)].name),
                _ => "The way out".into(),
            };
            let end = road[road.len() - 1];
            if ground.survey.places.iter().all(|&(hex, _)| hex != end) {
                ground.survey.places.push((end, name.chars().take(200).collect()));
            }
        }
        ground.survey.places.sort();
        ground
    }

    /// The road that leads to a dot or a halt.
    pub fn road(&self, to: DotId) -> Option<&[Hex]> {
        self.roads.iter().find(|(way, _)| *way == Departure::By(to)).map(|(_, road)| &road[..])
    }

    /// A scenario's map, whose roads are matched to the dot's by the way that they run.
    fn borrowed(survey: &Survey, ways: &[(Departure, Heading)]) -> Self {
        let map = Map::new(survey.clone());
        let (first, last) = (survey.first, survey.last);
        let middle = Hex::new(
            i32::midpoint(first.column(), last.column()),
            i32::midpoint(first.row(), last.row()),
        );
        let paved = map.hexes().filter(|&hex| map.on_road(hex) && map.terrain(hex).is_land());
        let centre =
            paved.min_by_key(|&hex| map.distance(hex, middle.unwrap_or(first))).unwrap_or(first);

        let mut before = map.grid(None);
        let (mut open, mut reached) = (VecDeque::from([centre]), Vec::new());
        while let Some(hex) = open.pop_front() {
            reached.push(hex);
            for link in map.links(hex).iter().filter(|link| link.road && link.to != centre) {
                if before[link.to].is_none() {
                    before[link.to] = Some(hex);
                    open.push_back(link.to);
                }
            }
        }
        reached.retain(|&hex| map.terrain(hex).is_land());
        let is_edge = |hex: &Hex| map.neighbours(*hex).count() < 6;
        let is_dead_end = |hex: &Hex| map.links(*hex).iter().filter(|link| link.road).count() == 1;
        let mut ends: Vec<Hex> = reached.iter().copied().filter(is_edge).collect();
        if spread(&ends, map.low_columns()) < ways.len() {
            ends = reached.iter().copied().filter(|hex| is_edge(hex) || is_dead_end(hex)).collect();
        }
        if ends.is_empty() {
            ends = reached;
        }
        let roads =
            choose_ends(centre, &ends, ways, map.low_columns()).into_iter().map(|(way, end)| {
                let mut road: Vec<Hex> =
                    std::iter::successors(Some(end), |&hex| before[hex]).collect();
                road.reverse();
                (way, road)
            });
        Self { survey: survey.clone(), centre, roads: roads.collect() }
    }

    fn made(country: &Country, dot: DotId, ways: &[(Departure, Heading)]) -> Self {
        let place = &country[dot];
        let mut rng = Rng::seed_from_u64(super::derive_seed(0, place.name.as_bytes()));
        let hex = |column, row| Hex::new(column, row).unwrap_or(Hex::FIRST);
        let (centre, last) = (hex(COLUMNS / 2 + 1, ROWS / 2 + 1), hex(COLUMNS, ROWS));
        let mut plan =
            Plan(Survey::new(Hex::FIRST, last, vec![Terrain::Clear; (COLUMNS * ROWS) as usize]));
        let rim: Vec<Hex> = all().filter(|&hex| around(hex).count() < 6).collect();
        let roads = choose_ends(centre, &rim, ways, LOW).into_iter();
        let roads: Vec<_> = roads.map(|(way, end)| (way, wind(centre, end, &mut rng))).collect();
        plan.0.roads = roads.iter().map(|(_, road)| road.clone()).collect();

        let is_hilly = is_near(country, FeatureKind::Mountains, place.at);
        let kind = place.terrain.unwrap_or(if is_hilly { Terrain::Hill } else { Terrain::Clear });
        plan.cover(kind, &mut rng);
        if place.halt.is_none() {
            let is_town = place.terrain.is_none_or(|terrain| terrain == Terrain::Town);
            plan.set(centre, if is_town { Terrain::Town } else { plan.get(centre) });
            plan.0.places.push((centre, place.name.clone()));
        }
        // A stream lies across the first road that crosses one on the campaign's map.
        let is_wet = |&(_, stretch): &(DotId, StretchId)| {
            country[stretch].has_bridge || country.river(stretch).is_some()
        };
        if let Some(place) = country.links(dot).iter().position(is_wet) {
            plan.stream(centre, ways[place].1, rng.random_range(600..=800));
        }
        if let Some(site) = place.site {
            plan.shore(centre, emptiest(ways), site);
        }
        Self { survey: plan.0, centre, roads }
    }
}

/// Ground that is being made.
struct Plan(Survey);

impl Plan {
    fn place(hex: Hex) -> usize {
        ((hex.row() - 1) * COLUMNS + hex.column() - 1) as usize
    }

    fn get(&self, hex: Hex) -> Terrain {
        self.0.terrain[Self::place(hex)]
    }

    fn set(&mut self, hex: Hex, terrain: Terrain) {
        self.0.terrain[Self::place(hex)] = terrain;
    }

    fn is_paved(&self, hex: Hex) -> bool {
        self.0.roads.iter().any(|road| road.contains(&hex))
    }

    /// Patches of woods and hills, with more of whatever the dot is known for.
    fn cover(&mut self, kind: Terrain, rng: &mut Rng) {
        let own = match kind {
            Terrain::Woods => &[(Terrain::Woods, 12)][..],
            Terrain::Hill => &[(Terrain::Hill, 6)],
            Terrain::Mountain => &[(Terrain::Hill, 6), (Terrain::Mountain, 7)],
            Terrain::Marsh => &[(Terrain::Marsh, 7)],
            Terrain::Swamp => &[(Terrain::Woods, 6), (Terrain::Marsh, 3), (Terrain::Swamp, 5)],
            _ => &[],
        };
        let hills = if matches!(kind, Terrain::Marsh | Terrain::Swamp) { 0 } else { 3 };
        let hexes: Vec<Hex> = all().collect();
        for &(terrain, patches) in [(Terrain::Woods, 8), (Terrain::Hill, hills)].iter().chain(own) {
            for _ in 0..patches {
                let mut at = hexes[rng.random_range(0..hexes.len() as u32) as usize];
                for _ in 0..rng.random_range(4..=9u32) {
                    let is_by_road = || around(at).chain([at]).any(|hex| self.is_paved(hex));
                    if !(terrain.needs_road() && is_by_road()) {
                        self.set(at, terrain);
                    }
                    let next: Vec<Hex> = around(at).collect();
                    at = next[rng.random_range(0..next.len() as u32) as usize];
                }
            }
        }
    }

    fn stream(&mut self, centre: Hex, heading: Heading, distance: i64) {
        let is_beyond = |hex| along(centre, hex, heading, LOW) > distance;
        for near in all().filter(|&hex| !is_beyond(hex)) {
            let far = around(near).filter(|&hex| is_beyond(hex));
            self.0.creeks.extend(far.map(|far| [near.min(far), near.max(far)]));
        }
        self.0.creeks.sort();
    }

    /// The sea lies where no road goes, with a landing at the end of a lane.
    fn shore(&mut self, centre: Hex, heading: Heading, site: SiteKind) {
        let is_out = |hex| along(centre, hex, heading, LOW) > 650;
        let sea: Vec<Hex> = all().filter(|&hex| is_out(hex) && !self.is_paved(hex)).collect();
        let coast =
            all().filter(|hex| !sea.contains(hex) && around(*hex).any(|next| sea.contains(&next)));
        let Some(landing) = coast.min_by_key(|&hex| LOW.distance(centre, hex)) else { return };
        let lane: Vec<Hex> = line(centre, landing).collect();
        sea.iter().filter(|hex| !lane.contains(hex)).for_each(|&hex| self.set(hex, Terrain::Sea));
        self.0.creeks.retain(|banks| !banks.iter().any(|bank| sea.contains(bank)));
        self.set(landing, if site == SiteKind::Port { Terrain::Town } else { Terrain::Clear });
        self.0.roads.extend((lane.len() > 1).then_some(lane));
        self.0.ports.extend((site == SiteKind::Port).then_some(landing));
        self.0.beaches =
            Some((site == SiteKind::Beach).then(|| vec![landing]).into_iter().collect());
    }
}

fn all() -> impl Iterator<Item = Hex> {
    (1..=ROWS).flat_map(|row| (1..=COLUMNS).filter_map(move |column| Hex::new(column, row)))
}

fn is_inside(hex: Hex) -> bool {
    (1..=COLUMNS).contains(&hex.column()) && (1..=ROWS).contains(&hex.row())
}

fn around(hex: Hex) -> impl Iterator<Item = Hex> {
    LOW.neighbours(hex).filter(|&hex| is_inside(hex))
}

/// Hexes from one to another, each nearer than the last and as straight as they can be.
fn line(from: Hex, to: Hex) -> impl Iterator<Item = Hex> {
    let [east, south] = offset(from, to, LOW);
    std::iter::successors(Some(from), move |&at| {
        let nearer = around(at).filter(|&next| LOW.distance(next, to) < LOW.distance(at, to));
        nearer.min_by_key(|&next| along(from, next, [-south, east], LOW).abs())
    })
}

/// A road with a bend in it.
fn wind(centre: Hex, end: Hex, rng: &mut Rng) -> Vec<Hex> {
    let straight: Vec<Hex> = line(centre, end).collect();
    let middle = straight[straight.len() / 2];
    let is_no_longer = |&hex: &Hex| {
        LOW.distance(centre, hex) + LOW.distance(hex, end) <= LOW.distance(centre, end) + 1
    };
    let bends: Vec<Hex> = around(middle).filter(is_no_longer).chain([middle]).collect();
    let bend = bends[rng.random_range(0..bends.len() as u32) as usize];
    line(centre, bend).chain(line(bend, end).skip(1)).collect()
}

/// From one hex to another, where a hex is 200 across its corners.
fn offset(from: Hex, to: Hex, low: LowColumns) -> Heading {
    let place =
        |hex: Hex| [hex.column() * 150, (hex.row() * 2 + i32::from(low.has(hex.column()))) * 87];
    [0, 1].map(|part| (place(to)[part] - place(from)[part]).into())
}

/// The same heading with a length of 1,000.
fn unit([east, south]: Heading) -> Heading {
    let length = (east * east + south * south).isqrt();
    if length == 0 { [1000, 0] } else { [east * 1000 / length, south * 1000 / length] }
}

/// How far a hex lies from another in the direction of a heading.
fn along(from: Hex, to: Hex, heading: Heading, low: LowColumns) -> i64 {
    let ([east, south], heading) = (offset(from, to, low), unit(heading));
    (east * heading[0] + south * heading[1]) / 1000
}

/// The point of the compass that is farthest from any of the roads.
fn emptiest(ways: &[(Departure, Heading)]) -> Heading {
    let compass = [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1]];
    let points = compass.map(|point: Heading| unit(point.map(|part| part * 1000)));
    let nearest =
        |point: &Heading| ways.iter().map(|(_, way)| point[0] * way[0] + point[1] * way[1]).max();
    points.into_iter().min_by_key(nearest).unwrap_or([1000, 0])
}

/// How many of some hexes lie well apart from each other.
fn spread(hexes: &[Hex], low: LowColumns) -> usize {
    let mut apart: Vec<Hex> = Vec::new();
    for &hex in hexes {
        apart.extend(apart.iter().all(|&other| low.distance(hex, other) > 3).then_some(hex));
    }
    apart.len()
}

/// For each way, the end that lies most nearly in its direction and is not by another's.
fn choose_ends(
    centre: Hex,
    ends: &[Hex],
    ways: &[(Departure, Heading)],
    low: LowColumns,
) -> Vec<(Departure, Hex)> {
    let mut chosen: Vec<(Departure, Hex)> = Vec::new();
    for &(way, heading) in ways {
        let merit = |&end: &Hex| {
            let room = chosen.iter().map(|&(_, other)| low.distance(end, other)).min();
            let [east, south] = unit(offset(centre, end, low));
            (room.unwrap_or(4).min(4), east * heading[0] + south * heading[1])
        };
        chosen.extend(ends.iter().copied().max_by_key(merit).map(|end| (way, end)));
    }
    chosen
}

fn is_near(country: &Country, kind: FeatureKind, at: Point) -> bool {
    let ranges = country.features.iter().filter(|feature| feature.kind == kind);
    ranges.flat_map(|range| range.through.windows(2)).any(|pair| {
        let steps = (pair[0].distance(pair[1]) / 100).max(1) as u16;
        (0..=steps).any(|step| pair[0].towards(pair[1], step, steps).distance(at) <= FOOTHILLS)
    })
}
