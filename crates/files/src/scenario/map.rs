//! The `[map]` table.

use skedaddle_rules::spelling::{fold, plain, suggest};
use skedaddle_rules::{Bridge, Hex, Label, Map, Side, Survey, Terrain, Underlay};

use super::node::Node;
use super::{SIDES, terrain, water};
use crate::Source;

const KEYS: &[&str] = &[
    "first_hex",
    "low_columns",
    "terrain",
    "tiled",
    "picture",
    "rules_version",
    "roads",
    "road_names",
    "rivers",
    "creeks",
    "bridges",
    "fords",
    "ports",
    "beaches",
    "open_beaches",
    "unusable_coast",
    "exits",
    "places",
    "labels",
];

/// Builds the map in three passes, since roads are checked against the ground, and exits
/// against the roads.
pub fn read(node: Node, source: &Source) -> Option<(Map, Option<Underlay>)> {
    let table = node.table(KEYS);
    let as_at_first = table.number_or("rules_version", 1..=2, 2) == 1;
    let mut survey = terrain::read(&table, as_at_first)?;
    let ground = Map::new(survey.clone());
    let roads =
        table.list("roads").into_iter().filter_map(|road| Some((road, chain(road, &ground)?)));
    let (road_nodes, roads): (Vec<Node>, _) = roads.unzip();
    survey.roads = roads;
    if !as_at_first {
        survey.spans = water::spans(&ground, &survey.roads);
    }
    let hexsides =
        |key| table.list(key).into_iter().filter_map(|pair| hexside(pair, &ground)).collect();
    survey.rivers = hexsides("rivers");
    survey.creeks = hexsides("creeks");
    survey.places =
        table.get("places").map(|places| read_places(places, &ground)).unwrap_or_default();
    survey.labels =
        table.list("labels").into_iter().filter_map(|item| label(item, &ground)).collect();
    survey.unusable_coast =
        table.list("unusable_coast").into_iter().filter_map(|hex| map_hex(hex, &ground)).collect();

    let mut taken = Vec::new();
    let ports = table.list("ports").into_iter();
    survey.ports = ports.filter_map(|hex| coast_hex(hex, &ground, &mut taken)).collect();
    let mut beach = |hexes: Node| {
        hexes.list().into_iter().filter_map(|hex| beach_hex(hex, &ground, &mut taken)).collect()
    };
    survey.beaches =
        table.get("beaches").map(|all| all.list().into_iter().map(&mut beach).collect());

    if let Some(node) = table.get("open_beaches") {
        match &mut survey.beaches {
            Some(beaches) => {
                let open = node.number(0..=beaches.len() as i64).unwrap_or(0);
                survey.closed_beaches = beaches.split_off(open);
            }
            None => _ = node.fail::<()>("`open_beaches` needs a list of `beaches` to count in"),
        }
    }

    if !as_at_first {
        let shores = water::pond_shores(&ground, &survey.ports);
        if let Some((node, hex)) = table
            .get("beaches")
            .zip(survey.beaches.iter().flatten().flatten().find(|hex| shores.contains(hex)))
        {
            node.warn(format!("the beach at {hex} is on a pond, which no ship could really reach; it is used as listed"));
        }
        survey.unusable_coast.extend(shores);
    }

    let roads = Map::new(survey.clone());
    for (node, road) in road_nodes.into_iter().zip(&survey.roads) {
        if let Some(&hex) = road.iter().find(|&&hex| !roads.has_footing(hex)) {
            node.warn(format!("the road is broken at {hex}, which is {}", roads.terrain(hex)));
        }
    }
    let names = table.get("road_names").map(Node::entries).unwrap_or_default();
    survey.road_names = names.into_iter().filter_map(|entry| road_name(entry, &roads)).collect();
    for item in table.list("bridges") {
        survey.bridges.extend(bridge(item, &roads, &survey.bridges));
    }
    let bridged = Map::new(survey.clone());
    survey.fords =
        table.list("fords").into_iter().filter_map(|pair| ford(pair, &bridged)).collect();
    for entry in table.get("exits").map(Node::entries).unwrap_or_default() {
        let exits = entry.list().into_iter().filter_map(|hex| exit(hex, &roads));
        if let Some(side) = side_key(entry) {
            survey.exits[side as usize].extend(exits);
        }
    }
    let pins = table.get("picture").and_then(pins);
    Some((
        Map::new(survey),
        source.picture.clone().zip(pins).map(|(file, pins)| Underlay { file, pins }),
    ))
}

/// The two hexes that align a picture. They may lie off the map, which may be a part of it.
fn pins(node: Node) -> Option<[(Hex, [i32; 2]); 2]> {
    let table = node.table(&["file", "hexes"]);
    table.need("file").and_then(Node::name);
    let pin = |entry: Node| {
        let hex: Hex =
            entry.key.parse().map_or_else(|error| entry.fail(format!("{error}")), Some)?;
        let [x, y] = entry.list()[..] else {
            return entry.fail("give a hex the pixel at its middle, as [x, y]");
        };
        let [x, y] = [x, y].map(|part| part.number(-100_000..=100_000));
        Some((hex, [x?, y?]))
    };
    let hexes = table.need("hexes")?;
    let [a, b] = hexes.entries()[..] else {
        return hexes
            .fail("align the picture by two hexes, as in { 0101 = [40, 35], 1210 = [700, 690] }");
    };
    let [a, b] = [pin(a)?, pin(b)?];
    hexes.ensure(a.0 != b.0 && a.1 != b.1, || {
        "the two hexes, and their two pixels, must differ".into()
    })?;
    Some([a, b])
}

fn on_map(node: Node, hex: Hex, map: &Map) -> Option<Hex> {
    let Survey { first, last, .. } = map.survey();
    node.ensure(map.contains(hex), || {
        format!("{hex} is off the map, which runs from {first} to {last}")
    })?;
    Some(hex)
}

fn map_hex(node: Node, map: &Map) -> Option<Hex> {
    on_map(node, node.hex()?, map)
}

pub fn land_hex(node: Node, map: &Map) -> Option<Hex> {
    let hex = map_hex(node, map)?;
    node.ensure(map.has_footing(hex), || {
        format!("{hex} is {}, where nothing can stand", map.terrain(hex))
    })?;
    Some(hex)
}

fn coast_hex(node: Node, map: &Map, taken: &mut Vec<Hex>) -> Option<Hex> {
    let hex = land_hex(node, map)?;
    node.ensure(map.is_coast(hex), || {
        format!("{hex} does not touch the sea, so it cannot be a port or a beach")
    })?;
    node.ensure(!taken.contains(&hex), || format!("{hex} is already a port or a beach"))?;
    taken.push(hex);
    Some(hex)
}

fn beach_hex(node: Node, map: &Map, taken: &mut Vec<Hex>) -> Option<Hex> {
    let hex = coast_hex(node, map, taken)?;
    if matches!(map.terrain(hex), Terrain::Marsh | Terrain::Swamp) {
        node.warn(format!(
            "the beach at {hex} is {}, where boats could not really land; it is used as listed",
            map.terrain(hex)
        ));
    }
    Some(hex)
}

fn chain(node: Node, map: &Map) -> Option<Vec<Hex>> {
    let items = node.list();
    let hexes: Vec<Option<Hex>> = items.iter().map(|&item| map_hex(item, map)).collect();
    let hexes: Vec<Hex> = hexes.into_iter().collect::<Option<_>>()?;
    for (pair, item) in hexes.windows(2).zip(items.iter().skip(1)) {
        item.ensure(map.distance(pair[0], pair[1]) == 1, || {
            format!("the road has a gap: {} and {} do not touch", pair[0], pair[1])
        });
    }
    Some(hexes)
}

fn road_name(entry: Node, map: &Map) -> Option<(String, Vec<Hex>)> {
    const MOST_HEXES: usize = 100;
    let items = entry.list();
    entry.ensure((2..=MOST_HEXES).contains(&items.len()), || {
        format!("give a road's two ends, and any hexes between them, up to {MOST_HEXES} in all")
    })?;
    let hexes: Vec<Option<Hex>> = items.into_iter().map(|item| map_hex(item, map)).collect();
    let hexes: Vec<Hex> = hexes.into_iter().collect::<Option<_>>()?;
    let name = plain(&entry.key.chars().take(200).collect::<String>());
    if map.road_through(&hexes).is_none() {
        entry.warn(format!("no road joins these hexes, so no order can name the {name}"));
    }
    Some((name, hexes))
}

fn hexside(node: Node, map: &Map) -> Option<[Hex; 2]> {
    let [a, b] = node.list()[..] else {
        return node.fail(format!("each of `{}` is a pair of hexes, one on each bank", node.key));
    };
    let a = map_hex(a, map)?;
    let b = map_hex(b, map)?;
    node.ensure(map.distance(a, b) == 1, || {
        format!("{a} and {b} do not touch, so no hexside lies between them")
    })?;
    Some([a, b])
}

fn bridge(node: Node, map: &Map, others: &[Bridge]) -> Option<Bridge> {
    let table = node.table(&["name", "between", "units"]);
    let units = table.need("units").and_then(|units| units.number(1..=2000));
    let [a, b] = hexside(table.need("between")?, map)?;
    node.ensure(map.link(a, b).is_some_and(|link| link.road), || {
        format!("a bridge carries a road, and none joins {a} and {b}")
    })?;
    let between = [a.min(b), a.max(b)];
    node.ensure(others.iter().all(|other| other.between != between), || {
        format!("{a} and {b} already have a bridge")
    })?;
    node.ensure(others.len() < Bridge::MOST, || {
        format!("a map may have at most {} bridges with a limit", Bridge::MOST)
    })?;
    let name =
        table.get("name").and_then(Node::name).unwrap_or_else(|| format!("The bridge at {a}"));
    Some(Bridge { name, between, units: units? })
}

fn road_step(node: Node, map: &Map) -> Option<[Hex; 2]> {
    let [a, b] = hexside(node, map)?;
    node.ensure(map.link(a, b).is_some_and(|link| link.road), || {
        format!("each of `{}` lies on a road, and none joins {a} and {b}", node.key)
    })?;
    Some([a.min(b), a.max(b)])
}

fn ford(node: Node, map: &Map) -> Option<[Hex; 2]> {
    let [a, b] = road_step(node, map)?;
    node.ensure(map.is_bridged(a, b), || {
        format!("no water lies between {a} and {b}, so there is nothing to ford")
    })?;
    Some([a, b])
}

pub fn obstacle(node: Node, map: &Map) -> Option<[Hex; 2]> {
    let [a, b] = road_step(node, map)?;
    node.ensure(!map.is_ford(a, b), || {
        format!("a ford joins {a} and {b}, and cannot be obstructed")
    })?;
    Some([a, b])
}

fn exit(node: Node, map: &Map) -> Option<Hex> {
    let hex = land_hex(node, map)?;
    node.ensure(map.on_road(hex), || {
        format!("exit hexes lie on roads, and no road reaches {hex}")
    })?;
    Some(hex)
}

pub fn side_key(entry: Node) -> Option<Side> {
    let side = SIDES.iter().find(|(word, _)| *word == fold(entry.key)).map(|&(_, side)| side);
    side.or_else(|| {
        entry.fail(format!(
            "unknown side `{}`{}",
            entry.key,
            suggest(entry.key, ["union", "confederate"])
        ))
    })
}

fn read_places(node: Node, map: &Map) -> Vec<(Hex, String)> {
    let place = |entry: Node| {
        let hex = entry.key.parse().map_or_else(|error| entry.fail(format!("{error}")), Some)?;
        Some((on_map(entry, hex, map)?, entry.name()?))
    };
    node.entries().into_iter().filter_map(place).collect()
}

fn label(node: Node, map: &Map) -> Option<Label> {
    let label = node.table(&["text", "hex", "angle"]);
    let text = label.need("text").and_then(Node::name);
    let hex = label.need("hex");
    Some(Label {
        hex: map_hex(hex?, map)?,
        text: text?,
        angle: label.number_or("angle", -360..=360, 0),
    })
}
