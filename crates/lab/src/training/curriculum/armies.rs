//! Other armies.

use rand::RngExt;
use skedaddle_rules::{Arm, Men, Morale, Scenario};

use super::{Rng, pick, vary};

pub fn vary_armies(battle: &mut Scenario, rng: &mut Rng) {
    let withdrawing = battle.withdrawing;
    let mut pick = |choices: &[u32]| pick(choices, rng);
    // In twelfths: the pursuer's infantry that is mounted, and that is late; and who is missing.
    let [mounted, late] = [pick(&[0, 0, 0, 0, 3, 5, 11]), pick(&[0, 0, 0, 3])];
    let [no_trains, no_horse, no_pursuer_horse, fewer] = [
        pick(&[0, 0, 0, 6, 12]),
        pick(&[0, 0, 0, 0, 12]),
        pick(&[0, 0, 0, 6, 12]),
        pick(&[0, 0, 0, 2, 4]),
    ];
    let (odds, spread, shaken) =
        (pick(&[70, 85, 100, 100, 100, 125, 150]), pick(&[0, 25, 50, 75]), pick(&[0, 0, 0, 3]));
    let (batteries, weary) = (pick(&[0, 0, 8, 12]), pick(&[0, 0, 4]));
    let mut place = 0;
    battle.formations.retain_mut(|unit| {
        let mut happens = |twelfths| rng.random_ratio(twelfths, 12);
        let is_quarry = unit.side == withdrawing;
        place += 1;
        let is_missing = happens(match (unit.arm, is_quarry) {
            (Arm::Train, _) => no_trains,
            (Arm::Cavalry, true) => no_horse,
            (Arm::Cavalry, false) => no_pursuer_horse,
            (_, true) => 0,
            (_, false) => fewer,
        });
        if unit.arm == Arm::Infantry && !is_quarry && happens(mounted) {
            (unit.arm, unit.brigades, unit.men) =
                (Arm::Cavalry, unit.brigades.min(2), Men(unit.men.0 * 2 / 3));
        }
        if !is_quarry && happens(late) {
            unit.arrives += 2;
        }
        let (has_guns, is_weary) =
            (unit.arm == Arm::Infantry && happens(batteries), happens(weary));
        if unit.arm.leads_attacks() {
            if happens(shaken) {
                (unit.fatigue, unit.morale) = (4, Morale::Green);
            }
            let percent = rng.random_range(100 - spread..=100 + spread)
                * if is_quarry { 100 } else { odds }
                / 100;
            unit.men = Men(unit.men.0 * percent / 100);
            unit.guns = u32::from(has_guns) * unit.men.0 / rng.random_range(250..=900);
            unit.fatigue = if is_weary { rng.random_range(0..=5) } else { unit.fatigue };
        }
        !is_missing || place == 1
    });
    let mut ratings = 0;
    vary(&mut ratings, &[1, 2], rng);
    for leader in battle.corps.iter_mut().filter_map(|corps| corps.leader.as_mut()) {
        leader.rating = (leader.rating + ratings).min(6);
    }
}

/// Now and then only a handful are left. Each one's choices then plainly tell.
pub fn thin_out(battle: &mut Scenario, rng: &mut Rng) {
    let kept = pick(&[3, 7, 12, 12, 12], rng);
    let mut has_any = [false; 2];
    battle.formations.retain(|unit| {
        !std::mem::replace(&mut has_any[unit.side as usize], true) || rng.random_ratio(kept, 12)
    });
}
