//! Building a scenario by edits, and making one from a moment of a game.

use skedaddle_ai::Skill;
use skedaddle_files::{Edit, Players, Record, Ruling, ScenarioFile, Source, built_in};
use skedaddle_rules::{
    Arm, Crossing, LowColumns, Position, RetreatKind, Side, SiteKind, Terrain, UnitId,
};
use skedaddle_testing::hex;

fn after(file: ScenarioFile, edits: impl IntoIterator<Item = Edit>) -> ScenarioFile {
    edits.into_iter().fold(file, |file, edit| {
        file.edited(&edit).unwrap_or_else(|problems| panic!("{edit:?}: {problems}"))
    })
}

fn built() -> ScenarioFile {
    let sea = (1..=6).map(|column| Edit::Paint(hex(&format!("0{column}05")), Terrain::Sea));
    let road = ["0301", "0302", "0303", "0304"].map(hex);
    let road = road.windows(2).map(|pair| Edit::Road(pair[0], pair[1], true));
    let text = |key: &str, text: &str| Edit::Text(key.into(), text.into());
    let rest = [
        Edit::TogglePort(hex("0304")),
        Edit::ToggleBeach(hex("0604")),
        Edit::Water(hex("0601"), hex("0602"), Crossing::River),
        Edit::Add(Side::Union, Arm::Infantry, hex("0302")),
        Edit::Add(Side::Confederate, Arm::Cavalry, hex("0101")),
        Edit::Set(UnitId(0), "name", "Kearny's Division".into()),
        Edit::Set(UnitId(0), "corps", "3".into()),
        Edit::Set(UnitId(1), "arrives", "2".into()),
        text("name", "1862"),
        text("briefing.union", "Get \"away\".\nNow."),
        text("clock.start", "2 July 1862 4 pm"),
        text("map.places.0601", "Far Ford"),
        Edit::Value("clock.turns".into(), "8".into()),
        Edit::Value("rules.retreat.loss_step".into(), "200".into()),
        Edit::Append("victory.aims".into(), "{ hex = '0303', points = 5 }".into()),
        Edit::Value("victory.aims.1.turn".into(), "4".into()),
    ];
    after(ScenarioFile::blank(6, 5, LowColumns::Odd).unwrap(), sea.chain(road).chain(rest))
}

#[test]
fn a_battle_is_built_from_nothing() {
    let blank = ScenarioFile::blank(6, 5, LowColumns::Odd).unwrap();
    assert_eq!(blank.all_warnings().len(), 3, "no way out, and neither army");
    let file = built();
    let scenario = &file.scenario;
    assert_eq!(file.all_warnings(), []);
    assert_eq!((&*scenario.name, &*scenario.formations[0].id), ("1862", "kearnys-division"));
    assert_eq!(
        (
            scenario.calendar.turns,
            scenario.victory.aims[0].turn,
            scenario.rules.retreat.loss_step.0
        ),
        (8, 4, 200)
    );
    assert_eq!(scenario.map.survey().roads.len(), 1, "a stroke makes one road");
    let kind = |at| scenario.map.site_at(hex(at)).map(|site| scenario.map.site(site).kind);
    assert_eq!(
        ["0304", "0504", "0604"].map(kind),
        [Some(SiteKind::Port), Some(SiteKind::Beach), None]
    );
}

#[test]
fn cropping_takes_the_ground_with_it_and_a_refusal_names_its_unit() {
    let refusal = built().edited(&Edit::Resize(hex("0201"), hex("0605"))).unwrap_err().to_string();
    assert!(refusal.contains("cavalry-1: 0101 is off the map"), "{refusal}");
    let refusal =
        built().edited(&Edit::Set(UnitId(0), "men", "lots".into())).unwrap_err().to_string();
    assert!(refusal.contains("Kearny's Division: `men` must be"), "{refusal}");

    let map = after(built(), [Edit::Resize(hex("0000"), hex("0406"))]).scenario.map.clone();
    assert!(
        map.survey().rivers.is_empty()
            && map.survey().places.is_empty()
            && map.on_road(hex("0303"))
    );
    assert_eq!(["0000", "0006"].map(|at| map.terrain(hex(at))), [Terrain::Clear, Terrain::Sea]);
}

#[test]
fn a_ruling_is_applied_by_the_rules() {
    let file = ScenarioFile::open(
        concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases/licking-run-surrounded.toml"),
        &[],
    )
    .unwrap();
    let position = Position::opening(file.scenario.clone());
    let ruling =
        Ruling::new(&position, hex("2712"), hex("2612"), RetreatKind::Retreat, Some(hex("2714")))
            .unwrap();
    let applied = file.starting_at(&ruling.outcome().unwrap()).unwrap();
    for (unit, fate) in ruling.fates() {
        let skedaddle_rules::Fate::Retreats { route, .. } = fate else { panic!() };
        let now = &applied.scenario[*unit];
        assert_eq!(
            (now.hex, now.men),
            (
                ruling.retreat().end(route),
                position[*unit].men() - ruling.retreat().loss(*unit, route)
            )
        );
    }
}

#[test]
fn any_moment_of_a_game_becomes_a_scenario_with_the_same_units_and_comments() {
    let comments = |file: &ScenarioFile| {
        file.source().text().lines().take_while(|line| line.starts_with('#')).collect::<String>()
    };
    for name in built_in() {
        let file = ScenarioFile::open(name, &["retreat.loss_step=123".into()]).unwrap();
        let mut record = Record::begin(&file, 2, Players::default());
        let mut game = record.game();
        let mut commanders = [1, 2].map(|seed| Skill::Veteran.commander(seed));
        while let Some(side) = game.position().to_act() {
            let order = commanders[side as usize].order(game.view());
            record.apply(&mut game, &order, Vec::new()).unwrap();
        }
        for entries in (0..record.entries().len()).step_by(61) {
            let moment = record.position(entries);
            let made = file
                .starting_at(&moment)
                .unwrap_or_else(|problems| panic!("{name}, {entries}: {problems}"));
            let opening = Position::opening(
                ScenarioFile::read(Source::new(name, made.source().text()), &[]).unwrap().scenario,
            );
            let units = |position: &Position| {
                let rows = position.snapshot().units.iter().filter(|unit| unit.in_play());
                rows.map(|unit| {
                    (unit.hex(), unit.men(), unit.strength.guns, unit.on_map(), unit.posted())
                })
                .collect::<Vec<_>>()
            };
            let time = |position: &Position| position.scenario().date_and_time(position.hour());
            assert_eq!(
                (units(&opening), time(&opening), comments(&made)),
                (units(&moment), time(&moment), comments(&file)),
                "{name}, {entries}"
            );
            assert_eq!(
                (opening.rules().retreat.loss_step.0, &opening.snapshot().guns),
                (123, &moment.snapshot().guns)
            );
        }
    }
}
