//! Other rules.

use skedaddle_rules::{Decimal, Men, Scenario, ShippingPoints};

use super::{Rng, pick, vary};

pub fn vary_rules(battle: &mut Scenario, rng: &mut Rng) {
    battle.calendar.hours_per_turn = pick(&[1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 3], rng);
    let rules = &mut battle.rules;
    vary(&mut rules.march.train, &[3, 5, 6, 8], rng);
    vary(&mut rules.march.infantry, &[6, 9, 10, 10, 12], rng);
    rules.march.artillery = rules.march.infantry;
    vary(&mut rules.march.cavalry, &[10, 12, 12, 16], rng);
    vary(&mut rules.march.clear, &[4, 5], rng);
    rules.march.woods = rules.march.clear + 1;
    rules.march.hill = rules.march.clear + 1;
    vary(&mut rules.fatigue.night_march, &[0, 1, 1, 3], rng);
    vary(&mut rules.fatigue.attack, &[1, 3], rng);
    vary(&mut rules.command.leaders, &[false], rng);
    vary(&mut rules.obstacle.bridge, &[2, 5], rng);
    vary(&mut rules.combat.rearguard, &[100, 150, 250, 300], rng);
    vary(&mut rules.combat.column, &[40, 80, 100], rng);
    vary(&mut rules.rearguard.front, &[2, 3, 5, 6], rng);
    vary(&mut rules.rearguard.delay, &[0, 1, 3, 4], rng);
    vary(&mut rules.rearguard.stragglers, &[0, 1, 6, 9], rng);
    vary(&mut rules.rearguard.one_in, &[2, 4], rng);
    vary(&mut rules.rearguard.pinning, &[2, 99], rng);
    vary(&mut rules.rearguard.allowed, &[true, true, false], rng);
    vary(&mut rules.score.disordered, &[70, 95], rng);
    vary(&mut rules.score.without_equipment, &[50, 75, 85], rng);
    vary(&mut rules.score.inflicted, &[0, 10, 25], rng);
    let ships = &mut rules.embarkation;
    vary(&mut ships.disordered, &[Decimal::from_thousandths(1000)], rng);
    for rates in [
        [&mut ships.port_day, &mut ships.port_night],
        [&mut ships.beach_day, &mut ships.beach_night],
    ] {
        let percent = pick(&[40, 60, 80, 100, 100, 100, 100, 150, 200], rng);
        for rate in rates {
            let mut own = percent;
            vary(&mut own, &[50, 100, 150], rng);
            *rate = ShippingPoints::from_thousandths(rate.thousandths() * own / 100);
        }
    }
    let mut percent = 100;
    vary(&mut percent, &[40, 200], rng);
    rules.retreat.loss_step = Men(rules.retreat.loss_step.0 * percent / 100);
}
