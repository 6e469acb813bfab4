//! The commanders choose their way out from the map, and know what to give up.

use std::collections::BTreeSet;

use skedaddle_ai::{Skill, fair_par};
use skedaddle_files::{Recipe, ScenarioFile, Source, generate};
use skedaddle_lab::Study;
use skedaddle_rules::{Event, Game, Mode, Order, Side, Status};
use skedaddle_testing::{Field, PLAIN, RIVER, hex};

use crate::commanders::{both, command};

const SHORE: &str = r#"terrain = ".............\n.............\n.............\n...........t.\n~~~~~~~~~~~~~"
ports = ["1204"]
beaches = [["0204", "0304"]]"#;

const TWO_EXITS: &str = r#"terrain = "............."
roads = [["0101", "0201", "0301", "0401", "0501", "0601", "0701", "0801", "0901", "1001", "1101", "1201", "1301"]]
exits = { union = ["0101", "1301"] }"#;

const BROKEN_ROAD: &str = r#"terrain = ".........\n.........\n.........\n........."
roads = [["0203", "0303"], ["0703", "0803", "0903"]]
exits = { union = ["0903"] }"#;

fn random_battle(seed: u64) -> ScenarioFile {
    ScenarioFile::read(Source::new("random battle", &generate(Recipe::from_seed(seed))), &[])
        .unwrap()
}

#[test]
fn it_takes_the_beach_when_the_port_is_strongly_held_and_the_port_when_not() {
    both(|skill| {
        let sails = |enemy: &str| {
            let field = Field::new(SHORE, &format!("a union infantry 0504 1500; {enemy}"));
            let field = command(field, skill, Side::Union, 8);
            assert_eq!(field.status("a"), Status::Sailed, "{skill}");
            field.position().distance(field.unit("a").hex(), hex("1204"))
        };
        assert!(sails("e confederate infantry 1204 12000 brigades=4") > 8, "{skill}");
        assert!(sails("e confederate infantry 0101 100 arrives=12") <= 1, "{skill}");
    });
}

#[test]
fn it_leaves_by_the_far_exit_when_the_near_one_is_held() {
    both(|skill| {
        let units =
            "a union infantry 0401 2000; t union train 0501 200; e confederate infantry 0101 9000";
        let field = command(Field::new(TWO_EXITS, units), skill, Side::Union, 12);
        assert_eq!(
            ["a", "t"].map(|id| (field.status(id), field.unit(id).hex())),
            [(Status::Exited, hex("1301")); 2],
            "{skill}"
        );
    });
}

#[test]
fn it_burns_wagons_that_cannot_be_saved_and_rides_on() {
    both(|skill| {
        let units =
            "t union train 0303 100; h union cavalry 0403 3000; e confederate cavalry 0101 300";
        let field = command(Field::new(BROKEN_ROAD, units), skill, Side::Union, 12);
        assert_eq!(field.status("h"), Status::Exited, "{skill}");
        // The general may see that this enemy is in no hurry, and wagons left whole score a little.
        assert!(field.status("t") == Status::Burned || skill == Skill::General);
    });
    let outmatched =
        "t union train 0303 100; a union infantry 0303 2000; e confederate infantry 0302 2500";
    assert_eq!(
        command(Field::new(BROKEN_ROAD, outmatched), Skill::Veteran, Side::Union, 1).status("t"),
        Status::Burned
    );
}

#[test]
fn with_no_way_out_it_does_no_worse_than_to_stand_still() {
    let map = r#"terrain = "......\n......\n######\n.t....\n~~~~~~"
ports = ["0204"]"#;
    let units =
        "a union infantry 0101 2000; t union train 0201 200; e confederate infantry 0601 2000";
    let file = Field::new(map, units).record.scenario_file().clone();
    let total = |union: skedaddle_lab::Entrant| -> f64 {
        let study = Study::new(file.clone(), [union, Skill::Veteran.into()]);
        (1..=6).map(|seed| f64::from(study.play(seed).unwrap().score)).sum()
    };
    let idle = total(skedaddle_lab::Entrant::custom("idle", || Idle));
    both(|skill| assert!(total(skill.into()) >= idle, "{skill}"));
}

struct Idle;

impl skedaddle_ai::Commander for Idle {
    fn order(&mut self, position: &skedaddle_rules::Position) -> skedaddle_rules::Order {
        position.default_order()
    }
}

#[test]
fn veterans_open_differently_from_seed_to_seed_and_alike_on_one() {
    let file = ScenarioFile::open("change-of-base", &[]).unwrap();
    let opening = |seed| {
        let mut game = skedaddle_rules::Game::new(file.scenario.clone(), 1);
        let mut veteran = Skill::Veteran.commander(seed);
        while game.position().clock().turn == 1 {
            game.apply(&veteran.order(game.position())).unwrap();
        }
        game.position().snapshot().checksum()
    };
    assert_eq!(opening(1), opening(1));
    assert!((1..=8).map(opening).collect::<BTreeSet<_>>().len() > 4);
}

#[test]
fn the_volunteer_stands_between_the_recruit_and_the_veteran() {
    let lead = |rival: Skill| -> f64 {
        let pair = |seed| {
            let file = random_battle(seed);
            let score = |withdrawing: Skill, pursuing| {
                let skill =
                    |side| if side == file.scenario.withdrawing { withdrawing } else { pursuing };
                let study = Study::new(file.clone(), Side::BOTH.map(|side| skill(side).into()));
                f64::from(study.play(seed).unwrap().score)
            };
            score(Skill::Volunteer, rival) - score(rival, Skill::Volunteer)
        };
        (1..=40).map(pair).sum::<f64>() / 40.0
    };
    assert!(lead(Skill::Recruit) > 5.0 && lead(Skill::Veteran) < -5.0);
}

#[test]
fn random_battles_are_valid_and_have_every_twist() {
    let mut twists = BTreeSet::new();
    for file in (0..60).map(random_battle) {
        let scenario = &file.scenario;
        let side = scenario.withdrawing;
        let ways: Vec<_> =
            scenario.map.exits(side).iter().chain(&scenario.map.survey().ports).collect();
        let has = [
            ("several ways out", ways.len() > 1),
            ("a held one", scenario.army(side.enemy()).any(|id| ways.contains(&&scenario[id].hex))),
            ("late arrivals", scenario.formations.iter().any(|unit| unit.arrives > 1)),
            ("narrow bridges", !scenario.map.survey().bridges.is_empty()),
            ("regiments", scenario.scale == Some(skedaddle_rules::Scale::Regiments)),
        ];
        twists.extend(has.into_iter().filter(|&(_, has)| has).map(|(twist, _)| twist));
        assert_eq!(file.warnings, [], "{}", file.scenario.briefing.summary);
    }
    assert_eq!(twists.len(), 5, "{twists:?}");
}

#[test]
fn a_reckoned_par_makes_a_contest_and_no_setting_moves_it() {
    let plain = random_battle(3);
    let file = plain.clone().with_par(fair_par);
    let study = Study::new(file.clone(), [Skill::Veteran; 2].map(Into::into));
    let wins =
        (1..=60).filter(|&seed| study.play(seed).unwrap().winner == Some(Side::Union)).count();
    assert!((15..=45).contains(&wins), "{wins}");

    let with = |setting: &str| {
        ScenarioFile::read(plain.source().clone(), &[setting.into()]).unwrap().with_par(fair_par)
    };
    assert_eq!(with("march.infantry=2").scenario.par(), file.scenario.par());
    assert_eq!(with("victory.par=12").scenario.par().thousandths(), 12_000);
    assert!(!with("score.par=50").par_is_reckoned());
}

#[test]
fn it_burns_the_bridge_once_the_last_friend_is_over() {
    let units = "a union infantry 0204 1000; b union infantry 0202 3000; t union train 0205 200;\
                 e csa infantry 0301 9000";
    let field = Field::with(RIVER, units, &["march.train=2", "map.fords=[]", "map.roads.2=[]"]);
    let field = command(field, Skill::Veteran, Side::Union, 6);
    assert!(field.events().iter().any(|event| matches!(event, Event::Obstructed { .. })));
    assert_eq!(["a", "b", "t"].map(|id| field.status(id)), [Status::Exited; 3]);
}

#[test]
fn a_pursuer_mends_the_only_bridge_and_takes_a_near_ford_instead() {
    let units = "a union infantry 0208 1000; e csa infantry 0201 3000";
    let burned = r#"obstacles=[["0203","0204"]]"#;
    for skill in [Skill::Recruit, Skill::Veteran] {
        let mends = |settings: &[&str]| {
            let field = command(Field::with(RIVER, units, settings), skill, Side::Confederate, 7);
            assert!(field.unit("e").hex().row() > 3, "{skill}");
            field.record.last().obstacles.is_empty()
        };
        assert!(mends(&[burned, "map.fords=[]", "map.roads.2=[]"]), "{skill}");
        assert!(
            !mends(&[burned, r#"map.fords=[["0303","0304"]]"#, r#"map.roads.2=["0303","0304"]"#]),
            "{skill}"
        );
    }
}

#[test]
fn a_spent_unit_does_not_sit_out_the_night_under_the_guns() {
    let units = "a union infantry 0503 3000 fatigue=7; e csa artillery 0501 400 guns=24";
    let field = Field::with(PLAIN, units, &["clock.start=1862-07-01 22:00", "clock.turns=20"]);
    assert_ne!(command(field, Skill::Veteran, Side::Union, 1).at("a"), "0503");
}

#[test]
fn under_fog_he_leaves_ruses_behind_him() {
    let file = ScenarioFile::open("sailors-creek", &["fog=true".into()]).unwrap();
    both(|skill| {
        let leaves_one = |seed| {
            let mut game = Game::new(file.scenario.clone(), seed);
            let mut commanders = [Skill::Veteran, skill].map(|skill| skill.commander(seed));
            while let Some(side) = game.position().to_act() {
                let order = commanders[side as usize].order(game.view());
                game.apply(&order).unwrap();
                if matches!(order, Order::Ruse(_)) {
                    return true;
                }
            }
            false
        };
        assert!((1..=4).any(leaves_one), "{skill}");
    });
}

#[test]
fn he_passes_a_beach_by_while_the_port_can_serve() {
    let units = "a union infantry 0104 1500; e confederate infantry 0101 100 arrives=12";
    let sailed = |field: Field| field.unit("a").passage.voyage.map(|voyage| voyage.mode);
    let field = || Field::new(SHORE, units);
    assert_eq!(sailed(command(field(), Skill::Veteran, Side::Union, 8)), Some(Mode::WithEquipment));
    let late = Field::with(SHORE, units, &["clock.turns=2"]);
    assert_eq!(sailed(command(late, Skill::Veteran, Side::Union, 3)), Some(Mode::WithoutEquipment));
}
