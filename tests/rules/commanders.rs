//! The commanders behave like soldiers, on positions small enough to be sure of.

use skedaddle_ai::{Commander, Role, Skill, Veteran};
use skedaddle_rules::{Event, Game, Mode, Order, Position, Side, Status};

use skedaddle_testing::{COAST, Field, OPEN, PLAIN};

/// Lets a commander play the next so many halves of one side, while the other stands still.
pub fn command(mut field: Field, skill: Skill, side: Side, halves: usize) -> Field {
    let mut game = field.record.game();
    let mut commander = skill.commander(1);
    let mut left = halves;
    while let Some(acting) =
        game.position().to_act().filter(|_| left > 0 || game.position().decision().is_some())
    {
        let order = if acting == side {
            commander.order(game.position())
        } else {
            game.position().default_order()
        };
        left -= usize::from(acting == side && order == Order::End);
        field.record.apply(&mut game, &order, Vec::new()).unwrap();
    }
    field
}

pub fn both(test: impl Fn(Skill)) {
    test(Skill::Veteran);
    test(Skill::General);
}

#[test]
fn every_commander_but_random_gets_an_unopposed_army_away_whole() {
    for skill in [Skill::Recruit, Skill::Volunteer, Skill::Veteran, Skill::General] {
        for (map, road) in [(PLAIN, "0502"), (COAST, "0201")] {
            let field = command(
                Field::new(
                    map,
                    &format!(
                        "a union infantry 0101 4000; t union train {road} 500; h union cavalry 0701 900"
                    ),
                ),
                skill,
                Side::Union,
                12,
            );
            assert_eq!(field.position().tally(Side::Union).with_equipment.0, 5400, "{skill}");
        }
    }
}

#[test]
fn it_does_not_leave_a_port_idle_with_men_waiting() {
    both(|skill| {
        let units = "a union infantry 0204 4000 brigades=3; b union infantry 0203 4000 brigades=3; c union infantry 0104 4000 brigades=2";
        let field = command(Field::with(COAST, units, &["clock.turns=4"]), skill, Side::Union, 5);
        assert_eq!(
            field.position().tally(Side::Union).with_equipment.0,
            12_000,
            "{skill}: the port has no hour to spare"
        );
    });
}

#[test]
fn it_abandons_equipment_when_time_forces_it() {
    both(|skill| {
        let units = "a union infantry 0204 4000 brigades=4; b union infantry 0203 4000 brigades=4";
        let field = command(Field::with(COAST, units, &["clock.turns=2"]), skill, Side::Union, 3);
        assert_eq!(
            ["a", "b"].map(|id| field.unit(id).passage.voyage.map(|voyage| voyage.mode)),
            [Some(Mode::WithoutEquipment); 2],
            "{skill}"
        );
    });
}

const COLUMN: &str = "t union train 0504 500; body union infantry 0508 6000 brigades=4; r union infantry 0503 4000 brigades=2";

#[test]
fn it_posts_a_rearguard_for_its_trains() {
    both(|skill| {
        let units = format!("{COLUMN}; s union infantry 0503 3000; e csa infantry 0501 9000");
        let field = command(Field::new(PLAIN, &units), skill, Side::Union, 1);
        assert!(field.events().iter().any(|event| matches!(event, Event::Posted { .. })));
        let field = command(field, Skill::Veteran, Side::Confederate, 1);
        assert_eq!(field.status("t"), Status::OnMap, "{skill}: the post holds the enemy off");
    });
}

#[test]
fn it_keeps_raiders_from_a_train_that_they_could_reach() {
    let units = "t union train 0504 500; s union infantry 0503 3000; h csa cavalry 0501 900";
    let mut field = Field::new(PLAIN, units);
    for _ in 0..3 {
        field = command(field, Skill::Veteran, Side::Union, 1);
        field = command(field, Skill::Veteran, Side::Confederate, 1);
    }
    assert_eq!(field.status("t"), Status::Exited);
}

#[test]
fn it_lifts_its_rearguard_before_the_trap_shuts() {
    both(|skill| {
        let units = format!("{COLUMN} rearguard=true; h confederate cavalry 0101 9000");
        let mut field = Field::new(PLAIN, &units.replace("train 0504", "train 0509"));
        // The train is safe, but a general may hold on for a turn, since a front slows the horse.
        for _ in 0..2 {
            field = command(field, skill, Side::Union, 1);
            field = command(field, Skill::Veteran, Side::Confederate, 1);
        }
        let kept = matches!(field.status("r"), Status::OnMap | Status::Exited);
        assert!(kept && !field.unit("r").posted(), "{skill}");
    });
}

#[test]
fn it_frees_a_pinned_rearguard_with_its_cavalry() {
    both(|skill| {
        let units = format!(
            "{COLUMN} rearguard=true; own union cavalry 0406 900; h confederate cavalry 0502 2000"
        );
        assert_eq!(
            command(Field::new(PLAIN, &units), skill, Side::Union, 1).status("r"),
            Status::OnMap,
            "{skill}"
        );
    });
}

#[test]
fn it_mans_captured_guns() {
    both(|skill| {
        let field = Field::new(
            &format!("{PLAIN}[[guns]]\nhex = \"0501\"\ncount = 4"),
            "a union infantry 0909 900; e confederate infantry 0501 900",
        );
        assert_eq!(
            command(field, skill, Side::Confederate, 1).unit("e").strength.guns,
            4,
            "{skill}"
        );
    });
}

#[test]
fn as_pursuer_it_pins_with_cavalry() {
    both(|skill| {
        let field = command(
            Field::new(PLAIN, &format!("{COLUMN} rearguard=true; h confederate cavalry 0202 900")),
            skill,
            Side::Confederate,
            2,
        );
        assert_eq!(field.status("r"), Status::Skedaddled, "{skill}");
    });
}

#[test]
fn as_pursuer_it_blocks_the_road_and_does_not_drive_the_enemy_down_it() {
    let units = "a union infantry 0505 4000; e confederate infantry 0503 4000 brigades=2; f confederate infantry 0705 4000 brigades=2";
    let field = command(Field::new(PLAIN, units), Skill::Veteran, Side::Confederate, 1);
    assert_eq!(command(field, Skill::Veteran, Side::Union, 1).status("a"), Status::OnMap);
    let unhindered = command(Field::new(PLAIN, units), Skill::Veteran, Side::Union, 1);
    assert_eq!(unhindered.status("a"), Status::Exited);
}

#[test]
fn it_does_not_shuffle_when_there_is_nothing_to_do() {
    both(|skill| {
        let field = command(
            Field::new(
                OPEN,
                "a union infantry 0101 900; e confederate infantry 0909 900 arrives=12",
            ),
            skill,
            Side::Union,
            4,
        );
        assert_eq!(
            field.record.entries().iter().filter(|entry| entry.order != "end").count(),
            0,
            "{skill}"
        );
    });
}

/// How far the dice of the attacks that a commander chooses lie above the average, in standard
/// errors. It is given the game's own seed, which is more than it ever is in play.
fn luck(commander: impl Fn(u64) -> Box<dyn Commander>) -> f64 {
    let units = "e confederate infantry 0503 6000; a union infantry 0504 4000";
    let field = Field::with(PLAIN, units, &["clock.first=confederate", "clock.turns=1"]);
    let mut rolls = Vec::new();
    for seed in 0..200 {
        let mut game = Game::from_position(field.position(), seed);
        let mut commander = commander(seed);
        while game.position().to_act() == Some(Side::Confederate) && !game.rolled() {
            game.apply(&commander.order(game.position())).unwrap();
        }
        rolls.extend(game.events().iter().find_map(|event| match event {
            Event::Attacked { dice, .. } => Some(f64::from(dice[0] + dice[1]) - 7.0),
            _ => None,
        }));
    }
    assert!(rolls.len() >= 20, "only {} attacks", rolls.len());
    rolls.iter().sum::<f64>() / (rolls.len() as f64 * 35.0 / 6.0).sqrt()
}

/// Tries its attack with the real dice first.
struct Cheat(u64);

impl Commander for Cheat {
    fn order(&mut self, position: &Position) -> Order {
        let wins = |order: &Order| {
            let mut trial = Game::from_position(position.clone(), self.0);
            trial.apply(order).is_ok() && trial.position().decision().is_some()
        };
        position.orders().into_iter().find(wins).unwrap_or(Order::End)
    }
}

#[test]
fn no_commander_can_tell_one_seed_from_another() {
    assert!(luck(|seed| Box::new(Cheat(seed))) > 6.0, "the measure finds a cheat");
    for &skill in Skill::ALL {
        assert!(luck(|seed| skill.commander(seed)).abs() < 3.0, "{skill}");
    }
}

#[test]
fn it_screens_its_rearguard_with_cavalry() {
    let units = format!(
        "{COLUMN}; s union infantry 0503 3000; own union cavalry 0307 900; e confederate infantry 0501 9000"
    );
    let field = command(Field::new(PLAIN, &units), Skill::Veteran, Side::Union, 1);
    let position = field.position();
    let rearguards = field.position().rearguards();
    assert!(
        !rearguards.is_empty()
            && rearguards.iter().all(|rearguard| rearguard.is_screened(&position))
    );
}

#[test]
fn it_gets_into_its_port_before_enemy_cavalry_can() {
    both(|skill| {
        let units = "a union infantry 0202 4000 brigades=2; b union infantry 0101 4000 brigades=4; h confederate cavalry 0603 900";
        let field = command(Field::new(COAST, units), skill, Side::Union, 1);
        assert!(!field.allows("march h 0204"), "{skill}");
    });
}

#[test]
fn it_does_not_loiter_on_an_open_road() {
    both(|skill| {
        let field = command(
            Field::new(
                PLAIN,
                "a union infantry 0501 900; e confederate infantry 0101 900 arrives=6",
            ),
            skill,
            Side::Union,
            2,
        );
        assert_eq!(field.status("a"), Status::Exited, "{skill}");
    });
}

#[test]
fn the_veteran_does_not_leave_wagons_for_a_raider_to_take() {
    let units = "first union train 0505 500; last union train 0503 500; a union infantry 0404 3000; e confederate cavalry 0501 900";
    let field = command(Field::new(PLAIN, units), Skill::Veteran, Side::Union, 1);
    let field = command(field, Skill::Veteran, Side::Confederate, 1);
    assert!(["first", "last"].iter().all(|id| field.status(id) != Status::Surrendered));
    assert_eq!(field.status("first"), Status::OnMap);
}

#[test]
fn the_veteran_does_not_give_up_his_last_boats_to_attack_along_the_beach() {
    let map = COAST.replace(r#"ports = ["0204"]"#, "");
    let units = "a union infantry 0704 3000; e confederate infantry 0604 900 state=disordered";
    let field = Field::with(&map, units, &["clock.turns=1"]);
    let field = command(field, Skill::Veteran, Side::Union, 1);
    assert!(!field.events().iter().any(|event| matches!(event, Event::Attacked { .. })));
    assert!(field.events().iter().any(|event| matches!(event, Event::Queued { .. })));
}

#[test]
fn the_staff_neither_posts_nor_fights_with_units_under_standing_orders() {
    let file = skedaddle_files::ScenarioFile::open("second-manassas", &[]).unwrap();
    let mut game = Game::new(file.scenario.clone(), 1);
    let withdraws = |id| (id, Role::Withdraw.tasks(game.position(), id));
    let orders: Vec<_> = file.scenario.army(Side::Union).map(withdraws).collect();
    let mut commanders = [Veteran::respecting(&orders), Veteran::default()];
    while let Some(side) = game.position().to_act() {
        let order = commanders[usize::from(side != Side::Union)].order(game.position());
        let meddles = matches!(
            order,
            Order::Rearguard(_) | Order::Attack { .. } | Order::Bombard { .. } | Order::Burn(_)
        );
        assert!(side != Side::Union || !meddles, "{order:?}");
        game.apply(&order).unwrap();
    }
}

#[test]
fn the_veteran_posts_a_guard_behind_a_column_that_is_pursued() {
    let posts = |settings: &[String]| {
        let file = skedaddle_files::ScenarioFile::open("second-manassas", settings).unwrap();
        let field = Field {
            record: skedaddle_files::Record::begin(&file, 1, skedaddle_files::Players::default()),
        };
        let field = command(field, Skill::Veteran, Side::Union, 3);
        field.events().iter().filter(|event| matches!(event, Event::Posted { .. })).count()
    };
    assert!(posts(&[]) > 0);
    assert_eq!(posts(&["rearguard.allowed=false".into()]), 0);
}
