//! The `[map]` table.

use skedaddle_rules::spelling::{fold, suggest};
use skedaddle_rules::{Bridge, Hex, Label, Map, Side, Survey, Terrain};

use super::SIDES;
use super::node::{Node, Table};

const KEYS: &[&str] = &[
    "first_hex",
    "terrain",
    "roads",
    "rivers",
    "creeks",
    "bridges",
    "ports",
    "beaches",
    "open_beaches",
    "unusable_coast",
    "exits",
    "places",
    "labels",
];

/// The letter for each kind of terrain.
pub const LETTERS: [(char, Terrain); 9] = [
    ('.', Terrain::Clear),
    ('f', Terrain::Woods),
    ('h', Terrain::Hill),
    ('t', Terrain::Town),
    ('m', Terrain::Marsh),
    ('s', Terrain::Swamp),
    ('^', Terrain::Mountain),
    ('~', Terrain::Sea),
    ('#', Terrain::Impassable),
];

/// Builds the map in three passes, since roads are checked against the ground, and exits
/// against the roads.
pub fn read(node: Node) -> Option<Map> {
    let table = node.table(KEYS);
    let mut survey = ground(&table)?;
    let ground = Map::new(survey.clone());
    survey.roads =
        table.list("roads").into_iter().filter_map(|road| chain(road, &ground)).collect();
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
            Some(beaches) => beaches.truncate(node.number(0..=beaches.len() as i64).unwrap_or(0)),
            None => _ = node.fail::<()>("`open_beaches` needs a list of `beaches` to count in"),
        }
    }

    let roads = Map::new(survey.clone());
    for item in table.list("bridges") {
        survey.bridges.extend(bridge(item, &roads, &survey.bridges));
    }
    for entry in table.get("exits").map(Node::entries).unwrap_or_default() {
        let exits = entry.list().into_iter().filter_map(|hex| exit(hex, &roads));
        if let Some(side) = side_key(entry) {
            survey.exits[side as usize].extend(exits);
        }
    }
    Some(Map::new(survey))
}

fn ground(table: &Table) -> Option<Survey> {
    let first = table.get("first_hex").map_or(Hex::new(1, 1), Node::hex)?;
    let node = table.need("terrain")?;
    let mut terrain = Vec::new();
    let mut width = 0;
    let mut height = 0;
    for (line, text) in node.raw_text()?.lines().enumerate() {
        let letters: Vec<char> = text.chars().filter(|letter| !letter.is_whitespace()).collect();
        if letters.is_empty() {
            continue;
        }
        width = if height == 0 { letters.len() } else { width };
        height += 1;
        if letters.len() != width {
            node.fail_on_line(
                line,
                format!(
                    "this row of terrain has {} hexes, and the first has {width}",
                    letters.len()
                ),
            );
        }
        let kind = |letter: &char| {
            LETTERS
                .iter()
                .find(|(known, _)| known.eq_ignore_ascii_case(letter))
                .map(|&(_, kind)| kind)
        };
        if let Some(letter) = letters.iter().find(|letter| kind(letter).is_none()) {
            node.fail_on_line(
                line,
                format!("`{letter}` is no terrain; the letters are . f h t m s ^ ~ #"),
            );
        }
        node.ensure(
            first.column() as usize + width <= 100 && first.row() as usize + height <= 100,
            || format!("the terrain runs past column or row 99, starting from {first}"),
        )?;
        terrain.extend(
            (0..width).map(|column| letters.get(column).and_then(kind).unwrap_or(Terrain::Clear)),
        );
    }
    node.ensure(height > 0, || "the terrain has no rows".into())?;
    let last = Hex::new(first.column() + width as i32 - 1, first.row() + height as i32 - 1)?;
    Some(Survey::new(first, last, terrain))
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
    node.ensure(map.terrain(hex).is_land(), || {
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
        item.ensure(pair[0].distance(pair[1]) == 1, || {
            format!("the road has a gap: {} and {} do not touch", pair[0], pair[1])
        });
    }
    if let Some(&hex) = hexes.iter().find(|&&hex| !map.terrain(hex).is_land()) {
        node.warn(format!("the road is broken at {hex}, which is {}", map.terrain(hex)));
    }
    Some(hexes)
}

fn hexside(node: Node, map: &Map) -> Option<[Hex; 2]> {
    let [a, b] = node.list()[..] else {
        return node.fail(format!("each of `{}` is a pair of hexes, one on each bank", node.key));
    };
    let a = map_hex(a, map)?;
    let b = map_hex(b, map)?;
    node.ensure(a.distance(b) == 1, || {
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
