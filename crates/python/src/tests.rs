use std::sync::Arc;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;
use skedaddle_ai::Skill;
use skedaddle_files::{ScenarioFile, built_in};
use skedaddle_rules::{Game, Order, Side};

use crate::battle::{Battle, Reward};
use crate::observation;
use crate::setup::Setup;
use crate::solo::Solo;

fn setup(name: &str, settings: &[&str]) -> Arc<Setup> {
    let settings: Vec<String> = settings.iter().map(|&setting| setting.into()).collect();
    Setup::new(ScenarioFile::open(name, &settings).unwrap())
}

fn observe(battle: &Battle, side: Side) -> (Vec<f32>, Vec<i8>) {
    let observer = battle.setup.observer(side);
    let mut seen = (vec![0.0; observer.size()], vec![0; observer.numbering.count()]);
    battle.observe(side, &mut seen.0, &mut seen.1);
    seen
}

fn step_at_random(battle: &mut Battle, rng: &mut Xoshiro256PlusPlus) {
    let side = battle.to_act().unwrap();
    let mut mask = vec![0; battle.setup.observer(side).numbering.count()];
    battle.mask(side, &mut mask);
    let legal = (0..).zip(mask).filter(|&(_, allowed)| allowed == 1);
    let (number, _) = legal.choose(rng).expect("the mask leads to no dead end");
    battle.take(battle.check(number).unwrap());
}

#[test]
fn the_actions_reach_every_order_that_a_commander_gives() {
    let mut kinds = std::collections::BTreeSet::new();
    for (name, skill) in built_in().flat_map(|name| [(name, Skill::Random), (name, Skill::Veteran)])
    {
        let setup = setup(name, &[]);
        let mut battle = Battle::new(&setup, Reward::Result, 3);
        let mut game = Game::new(setup.file.scenario.clone(), 3);
        let mut commanders = [skill.commander(1), skill.commander(2)];
        while let Some(side) = game.position().to_act() {
            let order = commanders[side as usize].order(game.view());
            let text = order.write(&setup.file.scenario);
            let Ok(numbers) = battle.actions_for(&text) else {
                assert!(
                    matches!(order, Order::Queue { .. } | Order::Embark { .. }),
                    "{name}: {text}"
                );
                let queues = |game: &Game| {
                    let rows = game.position().snapshot().units.iter();
                    let modes: Vec<_> = rows
                        .map(|row| row.passage.berth.map(|berth| (berth.site, berth.mode)))
                        .collect();
                    (
                        modes,
                        game.position()
                            .queue(game.position()[order.units()[0]].passage.berth.unwrap().site),
                    )
                };
                let mut tried = Game::from_position(game.position().clone(), 3);
                tried.apply(&order).unwrap();
                assert_eq!(
                    queues(&tried),
                    queues(&game),
                    "{name}: {text} is left out, but does something"
                );
                continue;
            };
            game.apply(&order).unwrap();
            for number in numbers {
                battle.take(battle.check(number as i64).unwrap());
            }
            assert_eq!(battle.truth().snapshot(), game.position().snapshot(), "{name}: {text}");
            kinds.insert(order.verb().title());
        }
    }
    assert!(kinds.len() >= 17, "{kinds:?}");
}

#[test]
fn masked_play_ends_and_its_rewards_add_up_to_the_margin() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for name in built_in() {
        let mut battle = Battle::new(&setup(name, &[]), Reward::Score, 5);
        let mut sums = [0.0; 2];
        while let Some(side) = battle.to_act() {
            sums[side as usize] += battle.pay(side);
            step_at_random(&mut battle, &mut rng);
        }
        let score = battle.truth().snapshot().score;
        let margin = (score.total().thousandths() - score.par.thousandths()) as f64 / 100_000.0;
        for side in Side::BOTH {
            let sign = if side == battle.setup.file.scenario.withdrawing { 1.0 } else { -1.0 };
            assert!(
                (sums[side as usize] + battle.pay(side) - sign * margin).abs() < 1e-9,
                "{name}"
            );
            assert!(
                observe(&battle, side).0.iter().all(|value| (0.0..=1.0).contains(value)),
                "{name}"
            );
        }
    }
}

#[test]
fn what_is_hidden_changes_neither_observation_nor_mask() {
    let plain = setup("yorktown", &[]);
    let opening = Battle::new(&plain, Reward::Score, 1);
    let view = opening.view(Side::Union);
    let scenario = &plain.file.scenario;
    let hidden = scenario.army(Side::Confederate).find(|&unit| !view.knows(unit)).unwrap();
    let other = setup("yorktown", &[&format!("units.{}.men=777", scenario[hidden].id)]);
    let changed = Battle::new(&other, Reward::Score, 1);
    assert_eq!(observe(&opening, Side::Union), observe(&changed, Side::Union));
    assert_ne!(observe(&opening, Side::Confederate), observe(&changed, Side::Confederate));
}

#[test]
fn a_fork_has_its_own_dice_and_a_record_that_verifies() {
    let setup = setup("balls-bluff", &[]);
    let mut solo =
        Solo::new(Battle::new(&setup, Reward::Result, 0), Side::Union, Skill::Recruit, 0);
    solo.reset(4);
    let finish = |mut solo: Solo| {
        while !solo.has_ended {
            let mut mask = vec![0; setup.observer(Side::Union).numbering.count()];
            solo.mask(&mut mask);
            let first = mask.iter().position(|&allowed| allowed == 1).unwrap();
            solo.take(solo.check(first as i64).unwrap());
        }
        solo.record().verify("the game").unwrap();
        solo.battle.truth().snapshot().clone()
    };
    let [same_seed, again, other] = [4, 4, 5].map(|seed| finish(solo.fork(seed)));
    assert_eq!(same_seed, again);
    assert_ne!(same_seed, other);
    assert_ne!(same_seed, finish(solo));
}

#[test]
fn an_illegal_action_is_named_with_what_is_allowed() {
    let battle = Battle::new(&setup("balls-bluff", &[]), Reward::Result, 1);
    assert!(
        battle
            .check(2)
            .unwrap_err()
            .contains("2 (march) is not legal now; the action mask allows 0 (end)")
    );
    assert!(battle.check(-1).unwrap_err().contains("no action -1"));
    assert!(battle.actions_for("conclude").unwrap_err().contains("umpire"));
    assert_eq!(battle.record(None).orders(), 0);
}

/// Trained agents depend on both.
#[test]
fn the_numbers_of_actions_and_observations_stay_as_they_are() {
    let setup = setup("balls-bluff", &[]);
    let numbering = &setup.observer(Side::Union).numbering;
    for number in 0..numbering.count() {
        assert!(numbering.action(number).is_none_or(|action| numbering.number(action) == number));
    }
    assert_eq!(numbering.name(21, &setup.file.scenario), "port");
    assert_eq!(observation::names().map(|names| names.len()), [45, 44, 24]);
}
