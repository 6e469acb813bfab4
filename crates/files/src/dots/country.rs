//! A campaign's `dots`, `roads` and scenery.

use std::collections::BTreeSet;

use skedaddle_rules::dots::{Country, Dot, DotId, Feature, FeatureKind, Point, Road};
use skedaddle_rules::{Side, SiteKind, Survey, Terrain};

use crate::SIDES;
use crate::scenario::node::{Node, Table};

const MOST_DOTS: usize = 100;
const MOST_ROADS: usize = 300;
const MOST_MILES: i64 = 200;
/// Dots and halts together.
const MOST_PLACES: usize = 1000;
const MOST_FEATURES: usize = 50;
const MOST_POINTS: usize = 500;
/// A place farther than this from the middle of the map, in miles, is a slip.
const FARTHEST: u32 = 600;
/// Hundredths of a mile in a degree of latitude.
const DEGREE: i64 = 6909;

/// A latitude and a longitude, in thousandths of a degree.
pub(super) type Bearings = [i64; 2];

/// Lays latitudes and longitudes flat, about the middle of a map.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Projection(Bearings);

impl Projection {
    /// The median is the middle, so that one mistyped dot does not move it.
    pub fn about(places: &[Bearings]) -> Self {
        Self([0, 1].map(|part| {
            let mut all: Vec<i64> = places.iter().map(|place| place[part]).collect();
            all.sort_unstable();
            all.get(all.len() / 2).copied().unwrap_or(0)
        }))
    }

    /// A degree of longitude, by Bhaskara's cosine, which needs no floats.
    fn degree_east(self) -> i64 {
        let square = self.0[0] * self.0[0] / 1000;
        (DEGREE * (32_400_000 - 4 * square) / (32_400_000 + square)).max(1)
    }

    pub fn bearings(self, Point { east, south }: Point) -> Bearings {
        let [east, south] = [east, south].map(|hundredths| i64::from(hundredths) * 1000);
        [self.0[0] - south / DEGREE, self.0[1] + east / self.degree_east()]
    }

    pub fn point(self, [latitude, longitude]: Bearings) -> Point {
        Point {
            east: ((longitude - self.0[1]) * self.degree_east() / 1000) as i32,
            south: ((self.0[0] - latitude) * DEGREE / 1000) as i32,
        }
    }
}

pub(super) fn bearings(node: Node) -> Option<Bearings> {
    let parts = node.items();
    if let [latitude, longitude] = parts[..] {
        let latitude = latitude.called("latitude").decimal(-90.0..=90.0);
        let longitude = longitude.called("longitude").decimal(-180.0..=180.0);
        return Some([latitude?.thousandths(), longitude?.thousandths()]);
    }
    node.fail("a place is its latitude and longitude, such as [39.186, -78.163]")
}

/// The dot that a key names.
pub(super) fn dot(node: Node, country: &Country) -> Option<DotId> {
    country.named(&node.name()?).map_or_else(|cause| node.fail(cause), Some)
}

fn at_most<'a>(top: &Table<'a>, key: &str, most: usize) -> Option<Vec<Node<'a>>> {
    let items = top.list(key);
    match items.get(most) {
        Some(extra) => extra.fail(format!("a campaign may have at most {most} {key}")),
        None => Some(items),
    }
}

pub(super) fn read(
    top: &Table,
    longest: u16,
    withdrawing: Side,
    ground: &dyn Fn(&str) -> Option<Survey>,
) -> Option<Country> {
    let list = top.need("dots")?;
    let items = at_most(top, "dots", MOST_DOTS)?;
    list.ensure(!items.is_empty(), || "list at least one dot".into())?;
    let keys = ["name", "at", "depot", "exit", "port", "beach", "terrain", "ground"];
    let tables: Vec<Table> = items.iter().map(|item| item.of_a_unit().table(&keys)).collect();
    let places: Vec<_> = tables.iter().map(|table| table.need("at").and_then(bearings)).collect();
    let projection = Projection::about(&places.iter().flatten().copied().collect::<Vec<_>>());

    let mut dots: Vec<Dot> = Vec::new();
    for (table, place) in tables.iter().zip(places) {
        let Some(name) = table.need("name").and_then(Node::name) else { continue };
        let at = place.and_then(|place| locate(table.node, place, projection));
        let key = Country::key(&name);
        table.node.ensure(!key.is_empty() && !name.contains('#'), || {
            "a dot's name needs a letter or a figure, and no #, or orders could not name it".into()
        });
        table.node.ensure(dots.iter().all(|other| Country::key(&other.name) != key), || {
            "another dot has this name".into()
        });
        if let Some(twin) = dots.iter().find(|other| Some(other.at) == at) {
            table.node.warn(format!("it lies on top of {}", twin.name));
        }
        dots.push(furnish(Dot::new(name, at.unwrap_or_default()), table, withdrawing, ground));
    }
    let bare = Country::new(dots, Vec::new(), Vec::new(), longest);
    let roads = roads(top, &bare)?;
    let halts: usize = roads.iter().map(|road| usize::from(road.miles / longest)).sum();
    list.ensure(bare.dots.len() + halts <= MOST_PLACES, || {
        format!("the roads are so long that they would have over {MOST_PLACES} dots and halts")
    })?;
    Some(Country::new(bare.dots, roads, features(top, projection), longest))
}

fn locate(node: Node, place: Bearings, projection: Projection) -> Option<Point> {
    let point = projection.point(place);
    let miles = point.distance(Point::default()) / 100;
    node.ensure(miles <= FARTHEST, || {
        format!(
            "this is {miles} miles from the middle of the map; the latitude comes first, and a \
             longitude in America has a minus sign"
        )
    })?;
    Some(point)
}

fn furnish(
    mut dot: Dot,
    table: &Table,
    withdrawing: Side,
    ground: &dyn Fn(&str) -> Option<Survey>,
) -> Dot {
    const TERRAINS: &[(&str, Terrain)] = &[
        ("clear", Terrain::Clear),
        ("town", Terrain::Town),
        ("woods", Terrain::Woods),
        ("hill", Terrain::Hill),
        ("mountain", Terrain::Mountain),
        ("marsh", Terrain::Marsh),
        ("swamp", Terrain::Swamp),
    ];
    let is = |key| table.get(key).and_then(Node::flag).unwrap_or(false);
    dot.depot = table.get("depot").and_then(|node| node.word(SIDES));
    dot.exit = table.get("exit").and_then(|node| node.word(SIDES));
    dot.site = is("port").then_some(SiteKind::Port).or(is("beach").then_some(SiteKind::Beach));
    dot.terrain = table.get("terrain").and_then(|node| node.word(TERRAINS));
    if let Some(node) = table.get("ground")
        && let Some(name) = node.name()
    {
        dot.ground = ground(&name).or_else(|| node.fail("this scenario cannot be read"));
        let has_roads = dot.ground.as_ref().is_none_or(|survey| !survey.roads.is_empty());
        node.ensure(has_roads, || "this scenario's map has no road to come or go by".into());
    }
    if dot.exit == Some(withdrawing.enemy()) {
        table.node.warn(format!(
            "only the withdrawing side leaves the map, and that is the {withdrawing}"
        ));
    }
    if dot.site.is_some() && withdrawing != Side::Union {
        table.node.warn("only the Union leaves by sea, and it is not withdrawing");
    }
    dot
}

fn roads(top: &Table, country: &Country) -> Option<Vec<Road>> {
    let mut joined = BTreeSet::new();
    let roads = at_most(top, "roads", MOST_ROADS)?.into_iter().filter_map(|item| {
        let table = item.table(&["between", "miles", "name", "bridge", "brigades"]);
        let miles = table.get("miles").map(|node| node.decimal(0.1..=MOST_MILES as f64));
        let [name, bridge] = ["name", "bridge"].map(|key| table.get(key).and_then(Node::name));
        let bridge = bridge.and_then(|name| match &*name.to_lowercase() {
            "true" | "yes" => Some("the bridge".into()),
            "false" | "no" | "none" => None,
            _ => Some(name),
        });
        let brigades = table.get("brigades").and_then(|node| node.number(1..=999));
        let ends = table.need("between")?;
        let [from, to] = ends.items()[..] else {
            return ends
                .fail("a road lies `between` two dots, such as [\"Strasburg\", \"Winchester\"]");
        };
        let (from, to) = (dot(from, country), dot(to, country));
        let between = [from?, to?];
        let [a, b] = between.map(|end| &country[end]);
        let title = format!("the road between {} and {}", a.name, b.name);
        item.ensure(from != to, || format!("this road leads from {} to itself", a.name))?;
        item.ensure(joined.insert([from.min(to), from.max(to)]), || {
            format!("{title} is listed twice")
        })?;

        let straight = i64::from(a.at.distance(b.at));
        // A road winds, by about a tenth.
        let hundredths =
            miles.map_or(Some(straight * 11 / 10), |miles| Some(miles?.thousandths() / 10))?;
        let miles = ((hundredths + 50) / 100).max(1);
        item.ensure(miles <= MOST_MILES, || {
            format!("{title} would be {miles} miles long, and the limit is {MOST_MILES}")
        })?;
        if hundredths + 100 < straight * 3 / 4 || hundredths > straight * 4 + 500 {
            item.warn(format!(
                "{title} is {miles} miles long, but they lie {} apart",
                straight / 100
            ));
        }
        Some(Road { between, miles: miles as u16, name, bridge, brigades })
    });
    Some(roads.collect())
}

fn features(top: &Table, projection: Projection) -> Vec<Feature> {
    let kinds = [
        ("rivers", FeatureKind::River, 2),
        ("mountains", FeatureKind::Mountains, 2),
        ("seas", FeatureKind::Sea, 3),
    ];
    let each = kinds.into_iter().flat_map(|(key, kind, least)| {
        at_most(top, key, MOST_FEATURES).into_iter().flatten().filter_map(move |item| {
            let table = item.of_a_unit().table(&["name", "through"]);
            let name = table.get("name").and_then(Node::name);
            let course = table.need("through")?;
            let places = course.list();
            course.ensure((least..=MOST_POINTS).contains(&places.len()), || {
                format!("list from {least} to {MOST_POINTS} places that it runs through")
            })?;
            let through = places.into_iter().map(|node| locate(node, bearings(node)?, projection));
            Some(Feature { kind, name, through: through.collect::<Option<_>>()? })
        })
    });
    each.collect()
}
