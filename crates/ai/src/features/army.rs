//! What is the same for a whole army in one half: the time, the two armies, and the rules.

use skedaddle_rules::{Arm, Position, Side, State, Status, UnitId};

use super::{flag, joined, part, scaled};
use crate::reckoning::halves_left;
use crate::situation::{Situation, USUAL};

#[derive(Clone, Copy)]
pub struct Army(pub [i16; 46]);

impl Default for Army {
    fn default() -> Self {
        Self([0; 46])
    }
}

pub fn army(position: &Position, situation: &Situation, side: Side) -> Army {
    Army(joined([
        &time(position, side),
        &armies(position, situation, side),
        &rules(position, situation),
    ]))
}

fn time(position: &Position, side: Side) -> [i16; 11] {
    let scenario = position.scenario();
    let turn = position.clock().turn;
    let left = halves_left(position, side);
    let is_night = |ahead: u16| flag(scenario.calendar.is_night(turn + ahead));
    let aim =
        scenario.victory.aims.iter().filter(|aim| aim.turn >= turn).min_by_key(|aim| aim.turn);
    [
        is_night(0),
        is_night(1),
        is_night(3),
        scaled(left, 12),
        scaled(4 - left.min(4), 4),
        flag(left <= 0),
        flag(position.clock().side != side),
        flag(scenario.calendar.first == side),
        flag(scenario.fog),
        aim.map_or(0, |aim| scaled(aim.points.thousandths(), 4000)),
        aim.map_or(0, |aim| scaled(1, aim.turn - turn + 1)),
    ]
}

fn armies(position: &Position, situation: &Situation, side: Side) -> [i16; 19] {
    let scenario = position.scenario();
    let size = |id: UnitId| situation.sizes[id.index()];
    // Strength in all, and of cavalry, the spent, the shaken and those in touch; then fatigue.
    let sums = |units: &mut dyn Iterator<Item = UnitId>| {
        units.fold([0; 6], |sums, id| {
            let unit = &position[id];
            let kinds = [
                1,
                i32::from(scenario[id].arm == Arm::Cavalry),
                i32::from(position.is_spent(id)),
                i32::from(unit.state() != State::Good),
                i32::from(unit.activity.driven > 0),
                i32::from(unit.condition.fatigue),
            ];
            std::array::from_fn(|kind| sums[kind] + size(id).strength * kinds[kind])
        })
    };
    let own = sums(&mut situation.units.iter().copied());
    let theirs = sums(&mut situation.enemies.iter().map(|&(id, _)| id));
    let shares = |sums: [i32; 6]| {
        let share = |kind: usize| part(sums[kind], sums[0] - sums[kind]);
        let spent = i32::from(scenario.rules.fatigue.spent);
        [share(1), share(2), share(3), share(4), scaled(sums[5], sums[0] * spent)]
    };
    let worth = |test: &dyn Fn(UnitId) -> bool| -> i32 {
        let quarry = scenario.army(scenario.withdrawing);
        quarry.filter(|&id| test(id)).map(|id| size(id).worth).sum()
    };
    let all = worth(&|_| true);
    let share = |test: &dyn Fn(UnitId) -> bool| scaled(worth(test), all);
    let awaited =
        scenario.army(side.enemy()).filter(|&id| position[id].place.status == Status::Awaited);
    let (posted, most) = if situation.withdrawing { position.rearguard_brigades() } else { (0, 0) };
    let whole = [
        scaled(situation.menace - 100, 50),
        part(USUAL * 8, own[0]),
        part(all, theirs[0].max(own[0])),
        share(&|id| scenario[id].arm == Arm::Train),
        share(&|id| position[id].posted()),
        share(&|id| position[id].queued()),
        part(awaited.map(|id| size(id).strength).sum(), theirs[0]),
        scaled(most.saturating_sub(posted) * u32::from(scenario.rules.rearguard.allowed), most),
        flag(situation.enemies.is_empty()),
    ];
    joined([&whole, &shares(own), &shares(theirs)])
}

/// Each is nought, or near it, under the usual rules.
fn rules(position: &Position, situation: &Situation) -> [i16; 16] {
    let rules = position.rules();
    let off = |value: i64, usual: i64, span: i64| scaled(value - usual, span);
    let pace = |points: u8| i64::from(points) * 8 / i64::from(rules.march.infantry.max(1));
    let road = i64::from(rules.march.road);
    let number = i64::from;
    [
        off(pace(rules.march.cavalry), 14, 8),
        off(pace(rules.march.train - rules.march.train % rules.march.road), 4, 6),
        off(i64::from(rules.march.clear) * 2 / road, 3, 3),
        off(i64::from(rules.march.infantry) * 2 / road, 8, 6),
        off(rules.fatigue.night_march.into(), 2, 3),
        off(rules.fatigue.attack.into(), 2, 3),
        off(number(rules.combat.rearguard), 200, 150),
        off(number(rules.combat.column), 60, 50),
        off(rules.rearguard.front.into(), 4, 4),
        off(rules.rearguard.delay.into(), 2, 3),
        off(rules.rearguard.stragglers.into(), 3, 6),
        off(i64::from(rules.rearguard.pinning).min(3), 1, 2),
        off(rules.combat.repulse.attacker.into(), 22, 25),
        off(situation.size(rules.retreat.loss_step.0.into()).min(32).into(), 7, 16),
        off(rules.score.inflicted.into(), 10, 30),
        off(rules.score.disordered.into(), 85, 30),
    ]
}
