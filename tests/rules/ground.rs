//! Maps as they are printed and pasted: low columns, bridges over water, ponds and blank cells.

use skedaddle_ai::Skill;
use skedaddle_files::{Players, Record, ScenarioFile, Source, built_in};
use skedaddle_rules::Terrain;
use skedaddle_testing::{Field, hex, text};

fn read(map: &str, settings: &[String]) -> ScenarioFile {
    ScenarioFile::read(Source::new("a.toml", &text(map, "")), settings).unwrap()
}

/// Every hex number in a text, one column on.
fn shifted(text: &str) -> String {
    let parts = text.split_inclusive(|c: char| !c.is_ascii_digit());
    let mut before = ' ';
    parts
        .map(|part| {
            let (digits, after) =
                part.split_at(part.trim_end_matches(|c: char| !c.is_ascii_digit()).len());
            let is_hex = digits.len() == 4 && ((before == '"' && after == "\"") || before == '\n');
            before = after.chars().next().unwrap_or(' ');
            if is_hex {
                format!("{:04}{after}", digits.parse::<u16>().unwrap() + 100)
            } else {
                part.into()
            }
        })
        .collect()
}

fn fought(file: &ScenarioFile, skill: Skill) -> Record {
    let mut record = Record::begin(file, 5, Players::default());
    let mut game = record.game();
    let mut commanders = [skill.commander(1), skill.commander(2)];
    while let Some(side) = game.position().to_act() {
        // Orders come as text, in which a hex is only a number.
        let order = commanders[side as usize].order(game.view()).write(&file.scenario);
        record
            .apply(
                &mut game,
                &skedaddle_rules::Order::read(&order, &file.scenario).unwrap(),
                Vec::new(),
            )
            .unwrap();
    }
    record
}

#[test]
fn a_map_numbered_one_column_on_with_its_odd_columns_low_gives_the_same_game() {
    for name in built_in() {
        let even = ScenarioFile::open(name, &[]).unwrap();
        let first = shifted(&format!("\"{}\"", even.scenario.map.survey().first));
        let settings =
            [even.settings(), &["map.low_columns=odd".into(), format!("map.first_hex={first}")]]
                .concat();
        let odd = ScenarioFile::read(Source::new(name, &shifted(even.source().text())), &settings)
            .unwrap();
        for skill in [Skill::Random, Skill::Recruit] {
            let [even, odd] = [&even, &odd].map(|file| fought(file, skill));
            let events = |record: &Record| serde_json::to_string(&record.events()).unwrap();
            assert!(shifted(&events(&even)) == events(&odd), "{name}, {skill}");

            let mut bytes = Vec::new();
            odd.write(&mut bytes).unwrap();
            let opened = Record::read(name, &bytes[..]).unwrap();
            opened.verify(name).unwrap();
        }
    }
}

const STRAIT: &str = "terrain = '''\n...\n~~~\n~~~\n...'''\nroads = [['0201', '0202', '0203', '0204'], ['0101', '0102']]";

#[test]
fn a_road_across_water_is_a_bridge_and_one_into_it_is_broken() {
    let mut field = Field::new(STRAIT, "a union infantry 0201 900");
    assert!(!field.allows("march a 0102") && !field.allows("march a 0302"));
    assert_eq!(field.play("march a 0203").at("a"), "0203");
    assert!(field.allows("march a 0204") && !field.allows("march a 0303"));
    let warnings = read(STRAIT, &[]).warnings;
    assert!(
        matches!(&warnings[..], [only] if only.message.contains("broken at 0102")),
        "{warnings:?}"
    );
}

const POND: &str =
    "terrain = '''\n.......\n.......\n..~....\n.......\n.......\n.......\n~~~~~~~'''";

#[test]
fn a_pond_has_no_beach_unless_it_has_a_port() {
    let is_beach = |map: &str| read(map, &[]).scenario.map.site_at(hex("0302")).is_some();
    assert!(!is_beach(POND) && is_beach(&format!("{POND}\nports = ['0304']")));
    assert!(read(POND, &[]).scenario.map.site_at(hex("0306")).is_some());
}

const PASTED: &str = "terrain = '''\nf\t\th\n\tt\tm\n\t\t\n'''";

#[test]
fn a_blank_cell_keeps_its_place_and_draws_a_warning() {
    use Terrain::{Clear, Hill, Marsh, Town, Woods};
    let file = read(PASTED, &[]);
    assert_eq!(
        file.scenario.map.survey().terrain,
        [Woods, Clear, Hill, Clear, Town, Marsh, Clear, Clear, Clear]
    );
    assert!(
        file.warnings[0]
            .to_string()
            .starts_with("a.toml, line 4: a blank cell is taken as clear ground, at 0201")
    );
}

#[test]
fn a_record_of_the_first_rules_keeps_the_map_that_it_was_played_on() {
    let as_recorded = |map: &str| {
        let mut bytes = Vec::new();
        Record::begin(&read(map, &[]), 1, Players::default()).write(&mut bytes).unwrap();
        let old = String::from_utf8(bytes).unwrap().replace(
            &format!("\"rules_version\":{}", skedaddle_rules::RULES_VERSION),
            "\"rules_version\":1",
        );
        // Play from it begins a new record, which has to keep that map too.
        let mut bytes = Vec::new();
        Record::read("a", old.as_bytes())
            .unwrap()
            .branch(0, Players::default())
            .write(&mut bytes)
            .unwrap();
        Record::read("a", &bytes[..]).unwrap().scenario().map.clone()
    };
    assert!(as_recorded(POND).site_at(hex("0302")).is_some());
    assert!(!as_recorded(STRAIT).on_road(hex("0202")));
    assert_eq!(as_recorded(PASTED).survey().last, hex("0202"));
}

#[test]
fn a_picture_of_a_ruling_leaves_the_guns_where_the_rules_do() {
    use skedaddle_chart::{Animation, Layers, Scene};
    use skedaddle_testing::{Field, PLAIN, hex};
    let position =
        Field::new(PLAIN, "guns union artillery 0505 300 guns=12; e csa infantry 0504 4000")
            .position();
    let rout = skedaddle_rules::RetreatKind::Rout;
    let ruling =
        skedaddle_files::Ruling::new(&position, hex("0505"), hex("0504"), rout, None).unwrap();
    let layers = Layers::usual(&position);
    let animation = Animation::new(position.clone(), ruling.events());
    let (shown, truth) = (
        animation.scene(animation.length(), layers),
        Scene::still(&ruling.outcome().unwrap(), layers),
    );
    assert!(truth.over.len() == 1 && shown.over.contains(&truth.over[0]));
    assert_eq!(shown.counters[0].face, truth.counters[0].face);
}

#[test]
fn a_far_off_stack_is_named_for_its_largest_unit() {
    use skedaddle_chart::{Layers, Scene};
    use skedaddle_rules::{Position, UnitId};

    let text = "format = 1\nmap.terrain = '..'\nunits = [\
        { id = 'a', side = 'union', arm = 'infantry', hex = 101, men = 300 },\
        { id = 'b', side = 'union', arm = 'infantry', hex = 101, men = 900 },\
        { id = 'c', side = 'union', arm = 'cavalry', hex = 101, men = 100 }]";
    let file = skedaddle_files::ScenarioFile::read(skedaddle_files::Source::new("", text), &[]);
    let position = Position::opening(file.unwrap().scenario);
    let mut scene = Scene::still(&position, Layers::usual(&position));
    scene.simplify(position.map(), true);
    assert_eq!(scene.counters.iter().map(|counter| counter.unit).collect::<Vec<_>>(), [UnitId(1)]);
}
