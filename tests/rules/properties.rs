//! What holds in any game: random legal play on random maps.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use skedaddle_ai::Skill;
use skedaddle_files::{Recipe, ScenarioFile, Source, generate};
use skedaddle_rules::{Event, Game, Hex, Order, Position, Side, SiteId, UnitId};

use skedaddle_testing::text;

/// A small, crowded, rough map, on which every rule comes up often.
fn melee(seed: u64) -> ScenarioFile {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut pick = |choices: &[&'static str]| choices[rng.random_range(0..choices.len())];
    let rows: Vec<String> = (0..6)
        .map(|_| {
            (0..7).map(|_| pick(&[".", ".", ".", ".", "f", "h", "m", "t", "s", "^"])).collect()
        })
        .collect();
    let map = format!(
        "terrain = \"{}\\n~~~#~~~\"\nroads = [[401, 402, 403, 404, 405, 406], [103, 203, 304, 404, 504, 604, 704]]\n\
         rivers = [[402, 403], [302, 303], [503, 504]]\ncreeks = [[404, 405], [204, 205]]\nports = [606]\nbridges = [{{ between = [402, 403], units = 1 }}]\n\
         exits = {{ union = [103], confederate = [704] }}\n[[guns]]\nhex = 404\ncount = 3",
        rows.join("\\n")
    );
    let units = (0..16).map(|number| {
        let (side, rows) = if number % 2 == 0 {
            ("union", ["04", "05", "06"])
        } else {
            ("confederate", ["01", "02", "03"])
        };
        let arm = pick(&["infantry", "infantry", "infantry", "cavalry", "artillery", "train"]);
        let guns = if arm == "artillery" { "guns=12" } else { "" };
        let column = pick(&["02", "03", "04", "04", "05", "06"]);
        let row = pick(&rows);
        let men = pick(&["300", "700", "1600", "6000"]);
        format!(
            "u{number} {side} {arm} {column}{row} {men} brigades={} arrives={} {guns};",
            pick(&["1", "2", "3"]),
            pick(&["1", "1", "1", "3"])
        )
    });
    let units: String = units.collect();
    let settings = [
        format!("withdrawing={}", pick(&["union", "union", "confederate"])),
        format!("clock.first={}", pick(&["union", "confederate"])),
        pick(&["sequel.after=4", "name=Alone"]).into(),
    ];
    ScenarioFile::read(Source::new("melee", &text(&map, &units)), &settings).unwrap()
}

/// A third of them are under fog.
pub fn battle(seed: u64) -> ScenarioFile {
    if seed.is_multiple_of(3) { fogged(seed) } else { open(seed) }
}

pub fn fogged(seed: u64) -> ScenarioFile {
    let file = open(seed);
    let night = format!("clock.start=1862-05-03 {}:00", [8, 16, 22][(seed % 9 / 3) as usize]);
    let settings = [file.settings(), &["fog=true".into(), night]].concat();
    ScenarioFile::read(file.source().clone(), &settings).unwrap()
}

fn open(seed: u64) -> ScenarioFile {
    if seed.is_multiple_of(4) {
        ScenarioFile::read(Source::new("random", &generate(Recipe::from_seed(seed))), &[]).unwrap()
    } else {
        melee(seed)
    }
}

/// Plays to the end, and shows `look` each order with the position before it and the game after.
fn play(seed: u64, skills: [Skill; 2], look: impl FnMut(&Position, &Order, &mut Game)) {
    play_out(&battle(seed), seed, skills, look);
}

fn play_out(
    file: &ScenarioFile,
    seed: u64,
    skills: [Skill; 2],
    mut look: impl FnMut(&Position, &Order, &mut Game),
) {
    let mut game = Game::new(file.scenario.clone(), seed);
    let mut commanders = skills.map(|skill| skill.commander(seed));
    for _ in 0..20_000 {
        let Some(side) = game.position().to_act() else { return };
        let before = game.position().clone();
        let order = commanders[side as usize].order(&before);
        game.apply(&order).unwrap_or_else(|refusal| panic!("{skills:?} gave {order:?}: {refusal}"));
        look(&before, &order, &mut game);
    }
    panic!("the game does not end");
}

fn guns(position: &Position) -> u32 {
    let snapshot = position.snapshot();
    snapshot
        .units
        .iter()
        .map(|unit| unit.strength.guns + unit.strength.wrecked)
        .chain(snapshot.guns.iter().map(|park| park.count))
        .sum()
}

fn obeys_the_hard_rules(before: &Position, event: &Event) {
    let Event::Retreated { units, from, attacker, kind, legs, .. } = event else { return };
    let side = before.scenario()[units[0].0].side;
    let (shortest, longest) = kind.lengths(before.rules());
    let way: Vec<Hex> = [*from].into_iter().chain(legs.iter().map(|leg| leg.hex)).collect();
    for (step, pair) in way.windows(2).enumerate() {
        assert!(before.map().link(pair[0], pair[1]).is_some());
        assert!(before.distance(pair[1], *attacker) >= before.distance(pair[0], *attacker));
        assert!(!way[..=step].contains(&pair[1]));
    }
    let end = way[way.len() - 1];
    assert!(!before.enemy_held(side, end));
    assert!(
        legs.len() <= longest.into()
            && (legs.len() >= shortest.into() || before.map().is_exit(side, end))
    );
    assert!(legs.iter().filter(|leg| leg.overrides).count() <= 1);
}

/// What the systems keep up to date piece by piece is what a fresh count gives.
fn is_consistent(live: &Position) {
    let scenario = live.scenario();
    let fresh = Position::new(live.scenario().clone(), live.snapshot().clone());
    for hex in scenario.map.hexes() {
        assert_eq!(live.stack(hex), fresh.stack(hex));
        assert!(
            Side::BOTH
                .iter()
                .all(|&side| live.threatened(side, hex) == fresh.threatened(side, hex))
        );
        assert!(
            live.stack(hex).iter().all(|&id| Some(scenario[id].side) == live.holder(hex)),
            "both sides are in {hex}"
        );
    }
    for site in (0..scenario.map.sites().len() as u16).map(SiteId) {
        assert_eq!(live.queue(site), fresh.queue(site));
    }
    for (id, unit) in scenario.units().zip(&live.snapshot().units) {
        assert_eq!(unit.men() + unit.strength.captured + unit.strength.fallen, scenario[id].men);
        assert!(unit.strength.guns * scenario.rules.guns.crew.0 <= unit.men().0);
        assert!(
            unit.passage
                .berth
                .is_none_or(|berth| unit.on_map() && scenario.map.reaches(unit.hex(), berth.site))
        );
    }
    assert!(live.snapshot().fits(scenario) && live.is_playable());
}

/// The same for who is in sight, and for the view that the game keeps.
fn sees_consistently(game: &Game) {
    let (truth, kept) = (game.position(), game.view());
    let Some(side) = kept.viewer() else { return };
    let fresh = truth.seen_by(side);
    assert_eq!(kept.snapshot(), fresh.snapshot());
    assert_eq!(
        format!("{:?}", kept.scenario().formations),
        format!("{:?}", fresh.scenario().formations)
    );
    for hex in truth.map().hexes() {
        assert_eq!(kept.stack(hex), fresh.stack(hex));
        assert_eq!(kept.threatened(side, hex), fresh.threatened(side, hex));
    }
    let sees = truth.sight_of(side);
    for unit in truth.scenario().army(side.enemy()) {
        let ruse = truth.ruses().find(|&(id, ..)| id == unit).map(|(_, hex, _)| hex);
        let seems = ruse.or(truth[unit].on_map().then_some(truth[unit].hex()));
        assert_eq!(seems.filter(|&hex| sees(hex)), kept[unit].on_map().then_some(kept[unit].hex()));
    }
}

fn wild_order(rng: &mut Xoshiro256PlusPlus) -> Order {
    let unit = UnitId(rng.random_range(0..20));
    let hex = Hex::new(rng.random_range(0..10), rng.random_range(0..10)).unwrap();
    let orders = [
        Order::March { unit, to: hex, forced: rng.random() },
        Order::Attack { units: vec![unit; rng.random_range(0..3)], hex },
        Order::Bombard { unit, hex },
        Order::Embark { unit, mode: skedaddle_rules::Mode::WithEquipment, hex: Some(hex) },
        Order::Queue { unit, place: rng.random_range(0..3) },
        Order::Retreat { unit, hexes: vec![hex; rng.random_range(0..12)] },
        Order::Deploy { unit, to: hex },
        Order::Skedaddle(unit),
        Order::Advance(unit),
        Order::Rearguard(unit),
    ];
    orders[rng.random_range(0..orders.len())].clone()
}

proptest! {
    // PROPTEST_CASES asks for more.
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1862), failure_persistence: None, ..Config::default() })]

    #[test]
    fn every_game_ends_with_men_and_guns_conserved_and_every_retreat_legal(seed: u64, union in 0..4usize, confederate in 0..4usize) {
        play(seed, [union, confederate].map(|skill| Skill::ALL[skill]), |before, _, game| {
            assert_eq!(guns(before), guns(game.position()));
            is_consistent(game.position());
            sees_consistently(game);
            game.events().iter().for_each(|event| obeys_the_hard_rules(before, event));
        });
    }

    #[test]
    fn a_refused_order_changes_nothing(seed: u64) {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        play(seed, [Skill::Random; 2], |_, _, game| {
            let order = wild_order(&mut rng);
            let before = game.position().snapshot().clone();
            if game.position().check(&order).is_err() {
                assert!(game.apply(&order).is_err());
                assert_eq!(*game.position().snapshot(), before);
            }
        });
    }

    #[test]
    fn what_a_position_offers_is_legal_reads_back_and_covers_what_is_played(seed: u64) {
        let mut count = 0;
        play(seed | 1, [Skill::Random; 2], |position, played, _| {
            count += 1;
            if count % 8 != 0 && position.decision().is_none() {
                return;
            }
            let orders = position.orders();
            let scenario = position.scenario();
            assert_eq!(orders[0], position.default_order());
            for order in orders.iter().take(60) {
                assert_eq!(position.check(order), Ok(()), "{order:?}");
                assert_eq!(Order::read(&order.write(scenario), scenario).as_ref(), Ok(order));
            }
            let offered = match *played {
                Order::March { unit, to, forced } => position.marches(unit, forced).contains(&to),
                _ if position.decision().is_some() => position.answers_for(played.units()[0]).contains(played),
                // These have more forms than are listed.
                Order::Attack { .. } | Order::Embark { .. } | Order::Queue { .. } => true,
                _ => orders.contains(played),
            };
            assert!(offered, "{played:?}");
        });
    }

    #[test]
    fn a_used_game_restored_at_any_step_goes_on_as_the_unbroken_one_did(seed: u64) {
        let mut steps = Vec::new();
        play(seed, [Skill::Random; 2], |before, order, game| {
            steps.push((before.snapshot().clone(), order.clone(), game.position().snapshot().checksum(), game.events().to_vec()));
        });
        // Backwards, so that the game restored into is always in some other state.
        let mut used = Game::new(battle(seed).scenario, seed);
        for (step, (snapshot, ..)) in steps.iter().enumerate().rev() {
            used.restore(snapshot);
            for (_, order, checksum, events) in steps[step..].iter().take(4) {
                used.apply(order).unwrap();
                prop_assert_eq!((used.position().snapshot().checksum(), used.events()), (*checksum, &events[..]));
            }
        }
    }
}

#[test]
fn random_play_reaches_every_kind_of_event() {
    let mut kinds = std::collections::HashSet::new();
    for seed in 0..300 {
        play(seed, [Skill::Random; 2], |_, _, game| {
            kinds.extend(game.events().iter().map(std::mem::discriminant));
        });
    }
    assert_eq!(
        kinds.len(),
        40,
        "all but an aim held, which these maps lack, and those of one side's record"
    );
}

/// Overflow panics in this build, and `play_out` gives up on a game that will not end.
#[test]
fn no_rule_value_that_is_accepted_overflows_or_hangs() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1864);
    let keys = melee(0).keys();
    let rules: Vec<_> = keys
        .iter()
        .take_while(|key| key.key != "clock.turns")
        .filter(|key| key.key != "embarkation.home_ports")
        .collect();
    let extremes =
        ["false", "true", "0", "0.001", "1", "2", "8", "10", "255", "1000", "65535", "1000000"];
    let accepted = rules.iter().map(|key| {
        let settings = extremes.iter().map(|value| match key.value.as_array() {
            Some(items) => format!("{}=[{}]", key.key, vec![*value; items.len()].join(",")),
            None => format!("{}={value}", key.key),
        });
        let fits = |setting: &String| {
            ScenarioFile::read(
                Source::new("plain", "format = 1\nmap.terrain = '.'"),
                std::slice::from_ref(setting),
            )
            .is_ok()
        };
        let settings: Vec<String> = settings.filter(fits).collect();
        [settings[0].clone(), settings[settings.len() - 1].clone()]
    });
    let accepted: Vec<[String; 2]> = accepted.collect();
    let cases = Config::default().cases;
    let mut played = 0;
    for seed in 0..cases.into() {
        let file = battle(seed);
        let share = [3, 10, 30][seed as usize % 3];
        let some =
            accepted.iter().filter_map(|ends| ends.get(rng.random_range(0..share * 2)).cloned());
        let mut settings: Vec<String> = file.settings().iter().cloned().chain(some).collect();
        if seed % 2 == 0 {
            settings.extend(
                file.scenario
                    .formations
                    .iter()
                    .map(|unit| format!("units.{}.men=1000000", unit.id)),
            );
        }
        let Ok(file) = ScenarioFile::read(file.source().clone(), &settings) else { continue };
        let skills = [(); 2].map(|()| Skill::ALL[rng.random_range(0..4)]);
        println!("{seed}: {settings:?}");
        play_out(&file, seed, skills, |_, _, _| {});
        played += 1;
    }
    assert!(played > cases / 2);
}

#[test]
fn a_random_battles_river_has_a_ford_that_nobody_can_burn() {
    let mut rivers = 0;
    for seed in (0..80).step_by(4) {
        let map = open(seed).scenario.map.clone();
        let survey = map.survey();
        rivers += usize::from(!survey.rivers.is_empty());
        assert_eq!(survey.fords.is_empty(), survey.rivers.is_empty(), "seed {seed}");
        assert!(survey.fords.iter().all(|&[a, b]| map.link(a, b).is_some()), "seed {seed}");
    }
    assert!(rivers > 0);
}
