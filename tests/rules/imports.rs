//! Rosters, Tiled maps and pictures that a scenario names.

use std::path::Path;

use skedaddle_chart::{Area, Graticule, centre, ground};
use skedaddle_files::{Players, Record, ScenarioFile};
use skedaddle_rules::{LowColumns, Terrain};
use skedaddle_testing::hex;

const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/imports");

/// The sample, with one piece of one of its files replaced.
fn open(file: &str, old: &str, new: &str) -> Result<ScenarioFile, String> {
    let folder = tempfile::tempdir().unwrap();
    for entry in Path::new(SAMPLES).read_dir().unwrap().map(Result::unwrap) {
        std::fs::copy(entry.path(), folder.path().join(entry.file_name())).unwrap();
    }
    let text = std::fs::read_to_string(folder.path().join(file)).unwrap();
    assert!(text.contains(old), "{old}");
    std::fs::write(folder.path().join(file), text.replacen(old, new, 1)).unwrap();
    ScenarioFile::open(folder.path().join("battle.toml"), &[])
        .map_err(|problems| problems.to_string())
}

#[test]
fn a_record_stands_alone_with_its_roster_its_ground_and_its_picture() {
    let file = open("battle.toml", "", "").unwrap();
    assert!(
        file.source().text().contains("# The Union army") && file.warnings.is_empty(),
        "{:?}",
        file.warnings
    );
    let mut bytes = Vec::new();
    Record::begin(&file, 1, Players::default()).write(&mut bytes).unwrap();
    let scenario = Record::read("a", &bytes[..]).unwrap().scenario().clone();

    let ids: Vec<&str> = scenario.formations.iter().map(|unit| unit.id.as_str()).collect();
    assert_eq!(ids, ["hill", "kearnys-division", "battery-b"]);
    assert_eq!((scenario.formations[2].hex, scenario.formations[2].arrives), (hex("0101"), 3));
    assert_eq!(
        [hex("0201"), hex("0302"), hex("0103")].map(|hex| scenario.map.terrain(hex)),
        [Terrain::Woods, Terrain::Hill, Terrain::Sea]
    );
    assert_eq!(scenario.map.low_columns(), LowColumns::Odd);

    // The picture has a red spot at one pin and a blue one at the other.
    let drawing = ground(&scenario, Graticule { grid: false, numbers: false });
    let colour = |at: &str| {
        drawing
            .raster(Area::around([centre(&scenario.map, hex(at))]).unwrap().grown(0.5), 1.0)
            .into_rgba()
    };
    assert_eq!([colour("0101"), colour("0402")], [[255, 0, 0, 255], [0, 0, 255, 255]]);
}

#[test]
fn a_fault_is_named_in_the_file_and_on_the_line_where_it_was_typed() {
    for (file, old, new, cause) in [
        ("army.csv", "302", "909", "army.csv, line 3: Kearny's Division: 0909 is off the map"),
        ("army.csv", "302", "", "army.csv, line 3: `hex` is blank"),
        ("army.csv", "Hex", "Square", "army.csv, line 2: the header has no column `hex`"),
        ("battle.toml", "men = 6000", "men = 0", "battle.toml, line 15: hill: `men` must be"),
        ("battle.toml", "army.csv", "navy.csv", "navy.csv: cannot be read"),
        ("battle.toml", "[map]", "[map]\nlow_columns = 'even'", "has its odd columns low"),
        ("battle.toml", "[map]", "[map]\nterrain = '.'", "both `terrain` and `tiled`"),
        (
            "ground.tsx",
            "Woods",
            "wods",
            "0201 (x 1, y 0) has the class `wods`, which is no terrain; did you mean `woods`?",
        ),
        ("ground.tsx", " type=\"Woods\"", "", "has no class"),
        ("ground.tmx", "hexagonal", "orthogonal", "must have hexes"),
        ("ground.tmx", "1,2,1,1,\n", "", "fewer tiles"),
        ("ground.tmx", "</map>", "", "not a Tiled map"),
    ] {
        let error = open(file, old, new).map(drop).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
    let turned = open("ground.tmx", "1,2,1", &format!("1,{},1", 2 | 1 << 28)).unwrap();
    assert_eq!(turned.scenario.map.terrain(hex("0201")), Terrain::Woods);
    let without = open("battle.toml", "map.png", "army.csv").unwrap();
    assert!(
        without.scenario.underlay.is_none()
            && without.warnings[0].message.contains("not a PNG or JPEG")
    );
}

#[test]
fn a_small_tiled_file_cannot_ask_for_much() {
    let nested = format!("{}<layer", "<group>".repeat(100_000));
    assert!(open("ground.tmx", "<layer", &nested).unwrap_err().contains("nested more than"));
    let template = "<objectgroup><object template='ground.tmx'/></objectgroup></map>";
    let huge = "<tileset tilecount='400000000' ";
    for (file, old, new) in [("ground.tmx", "</map>", template), ("ground.tsx", "<tileset ", huge)]
    {
        assert_eq!(open(file, old, new).unwrap().scenario.map.terrain(hex("0201")), Terrain::Woods);
    }
}

#[test]
fn a_map_of_pointed_hexes_is_turned_with_the_same_neighbours() {
    for (index, rows, first) in
        [("odd", 2, "0101"), ("even", 2, "0101"), ("odd", 3, "0201"), ("even", 3, "0101")]
    {
        let folder = tempfile::tempdir().unwrap();
        let classes =
            ["clear", "woods", "hill", "town", "marsh", "swamp", "mountain", "sea", "impassable"];
        let tile = |id: usize| {
            format!(
                "<tile id='{id}'><properties><property name='terrain' value='{}'/></properties></tile>",
                classes[id]
            )
        };
        let tiles: Vec<String> = (0..9).map(tile).collect();
        let map = format!(
            "<map orientation='hexagonal' width='3' height='{rows}' staggeraxis='y' staggerindex='{index}'>\
             <tileset firstgid='1'>{}</tileset><layer><data encoding='csv'>1,2,3,4,5,6,7,8,9</data></layer></map>",
            tiles.concat()
        );
        std::fs::write(folder.path().join("a.tmx"), map).unwrap();
        let text = format!("format = 1\nmap = {{ tiled = 'a.tmx', first_hex = '{first}' }}");
        std::fs::write(folder.path().join("a.toml"), text).unwrap();
        let file = ScenarioFile::open(folder.path().join("a.toml"), &[]).unwrap();
        let map = &file.scenario.map;
        let at = |kind| map.hexes().find(|&hex| map.terrain(hex) == kind).unwrap();
        // The first tile touches the second of the next row only if its own row is set to the right.
        assert_eq!(map.distance(at(Terrain::Clear), at(Terrain::Marsh)) == 1, index == "even");
        assert_eq!(map.distance(at(Terrain::Woods), at(Terrain::Town)) == 1, index == "odd");
    }
}

#[test]
fn a_picture_of_too_many_pixels_is_never_decoded() {
    let folder = tempfile::tempdir().unwrap();
    // The header of a PNG file of 11,000 pixels a side, and nothing more.
    let header = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x2a\xf8\0\0\x2a\xf8\x01\0\0\0\0\xe6\x54\xa7\x27\0\0\0\0IDAT";
    std::fs::write(folder.path().join("a.png"), header).unwrap();
    let text = "format = 1\nmap.terrain = '..'\nmap.picture = { file = 'a.png', hexes = { 0101 = [0, 0], 0201 = [90, 50] } }";
    std::fs::write(folder.path().join("a.toml"), text).unwrap();
    let file = ScenarioFile::open(folder.path().join("a.toml"), &[]).unwrap();
    assert!(
        file.scenario.underlay.is_none()
            && file.warnings[0].message.contains("limit is 32 million")
    );
}
