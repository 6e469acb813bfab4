//! What the window tells a player of how things stand.

use skedaddle_ai::{Projection, Skill};
use skedaddle_files::{Players, Record, ScenarioFile};
use skedaddle_rules::{Event, Men, Position, Side, UnitId};

#[test]
fn the_projection_is_near_the_result_from_the_start_and_nearer_at_the_end() {
    let file = ScenarioFile::open("second-manassas", &[]).unwrap();
    let (mut early, mut late) = (0.0, 0.0);
    let opening = Projection::of(&Position::opening(file.scenario.clone()), &[]).unwrap();
    for seed in 0..6 {
        let mut record = Record::begin(&file, seed, Players::default());
        let (mut game, mut commanders) =
            (record.game(), [0, 1].map(|side| Skill::Veteran.commander(seed * 2 + side)));
        while let Some(side) = game.position().to_act() {
            let order = commanders[side as usize].order(game.view());
            record.apply(&mut game, &order, Vec::new()).unwrap();
        }
        let result = f64::from(record.last().score.total());
        let turn = record.position(record.entries().len() - 1).clock().turn;
        let last_turn = record.position(record.start_of_turn(turn));
        early += (opening.score - result).abs() / 6.0;
        late += (Projection::of(&last_turn, &[]).unwrap().score - result).abs() / 6.0;
        assert_eq!(Projection::of(game.position(), &[]), None);
    }
    assert!(late < 2.0 && late < early && early < 12.0, "{early} {late}");
}

#[test]
fn under_fog_the_pursuer_has_no_projection() {
    let truth = Position::opening(ScenarioFile::open("yorktown", &[]).unwrap().scenario);
    let has = Side::BOTH.map(|side| Projection::of(&truth.seen_by(side), &[]).is_some());
    assert_eq!(has, Side::BOTH.map(|side| side == truth.scenario().withdrawing));
}

#[test]
fn under_fog_the_projection_counts_on_ruses_and_can_be_made_at_any_turn() {
    let file = |settings: &[String]| ScenarioFile::open("yorktown", settings).unwrap();
    let (file, bare) = (file(&[]), file(&["sight.ruses=false".into()]));
    let score = |truth: &Position| {
        Projection::of(&truth.seen_by(file.scenario.withdrawing), &[]).unwrap().score
    };
    let [with, without] =
        [&file, &bare].map(|file| score(&Position::opening(file.scenario.clone())));
    assert!(with > without, "{with} {without}");

    // One game can turn on its last attack, so it is the median of five that must be near.
    let mut errors = [1, 2, 3, 4, 5].map(|seed| {
        let mut game = Record::begin(&file, seed, Players::default()).game();
        let mut commanders = [0, 1].map(|own| Skill::Veteran.commander(own));
        let mut turns = Vec::new();
        while let Some(side) = game.position().to_act() {
            if turns.len() < game.position().clock().turn.into() {
                turns.push(game.position().clone());
            }
            game.apply(&commanders[side as usize].order(game.view())).unwrap();
        }
        let first = if seed == 1 { 0 } else { turns.len() - 1 };
        let projected: Vec<f64> = turns[first..].iter().map(score).collect();
        (projected[projected.len() - 1] - f64::from(game.position().snapshot().score.total())).abs()
    });
    errors.sort_by(f64::total_cmp);
    assert!(errors[2] < 3.0, "{errors:?}");
}

#[test]
fn a_dispatch_has_one_full_stop_and_counts_one_man() {
    let mut scenario = (*ScenarioFile::open("change-of-base", &[]).unwrap().scenario).clone();
    scenario.formations[0].name = "1st Div.".into();
    let (unit, hex) = (UnitId(0), scenario.formations[0].hex);
    let lost = Event::Lost { unit, hex, fallen: Men(1), captured: Men::NONE };
    assert_eq!(lost.dispatch(&scenario), "1st Div. loses 1 man.");
    assert!(!Event::Harried { unit, by: unit }.dispatch(&scenario).contains(".."));
}

#[test]
fn a_verb_agrees_with_a_plural_name() {
    let mut scenario = (*ScenarioFile::open("change-of-base", &[]).unwrap().scenario).clone();
    let event = Event::Exited { unit: UnitId(0), hex: scenario.formations[0].hex };
    for (name, begins) in [
        ("Wagons", "Wagons leave "),
        ("Reserve guns", "Reserve guns leave "),
        ("Sykes", "Sykes leaves "),
    ] {
        scenario.formations[0].name = name.into();
        assert!(event.dispatch(&scenario).starts_with(begins), "{}", event.dispatch(&scenario));
    }
}

#[test]
fn those_who_will_be_captured_are_not_forecast_to_get_away() {
    let map = "terrain = '''\n...\n###\n...\n~~~'''";
    let field =
        skedaddle_testing::Field::new(map, "a union infantry 0101 878; e csa infantry 0201 9000");
    let projection = skedaddle_ai::Projection::of(&field.position(), &[]).unwrap();
    assert_eq!((projection.left.0, projection.stranded.len()), (878, 1));
}
