//! Two ways of playing one half, tried on the same dice.

use std::ops::Range;

use skedaddle_ai::{Dice, Trials};
use skedaddle_rules::{Men, Position, Side, UnitId};

use crate::Plan;
use crate::wording::size;

pub struct Comparison {
    /// The points by which the first does better for the side, on average.
    pub gain: f64,
    /// The standard error of that.
    pub error: f64,
    games: usize,
    /// For each way: the games in which each unit got away, and all the men who did.
    away: [(Vec<usize>, u64); 2],
}

impl Comparison {
    pub fn of(
        view: &Position,
        side: Side,
        ways: [(&Plan, Dice); 2],
        seeds: Range<u64>,
        horizon: Option<u16>,
    ) -> Self {
        let scenario = view.scenario();
        let mut trials = Trials::new(view.clone());
        let mut away = [(); 2].map(|()| (vec![0; scenario.formations.len()], 0));
        let sign = if side == scenario.withdrawing { 0.001 } else { -0.001 };
        let gain = |seed| {
            let [first, second] = [0, 1].map(|way| {
                let ((plan, dice), (units, men)) = (ways[way], &mut away[way]);
                let score = trials.score(&plan.0, dice, seed, horizon);
                for unit in scenario.army(scenario.withdrawing) {
                    units[unit.index()] += usize::from(trials.got_away(unit));
                }
                *men += u64::from(trials.end().tally(scenario.withdrawing).saved().0);
                score
            });
            (first - second) as f64 * sign
        };
        let gains: Vec<f64> = seeds.map(gain).collect();
        let count = gains.len() as f64;
        let gain = gains.iter().sum::<f64>() / count;
        let squares: f64 = gains.iter().map(|one| (one - gain) * (one - gain)).sum();
        Self { gain, error: (squares / (count - 1.0) / count).sqrt(), games: gains.len(), away }
    }

    /// The unit whose fate most hangs on the choice, if any does.
    pub fn key_unit(&self, view: &Position, side: Side) -> Option<UnitId> {
        let scenario = view.scenario();
        let sign = if side == scenario.withdrawing { 1 } else { -1 };
        let swing = |unit: UnitId| {
            let [first, second] = self.tenths(unit);
            (first - second) * sign
        };
        let swung = scenario.army(scenario.withdrawing).filter(|&unit| swing(unit) >= 2);
        swung.max_by_key(|&unit| swing(unit) * size(view, unit))
    }

    fn tenths(&self, unit: UnitId) -> [i64; 2] {
        self.away
            .each_ref()
            .map(|(units, _)| ((units[unit.index()] * 10 + self.games / 2) / self.games) as i64)
    }

    /// What the first way brings about, in a sentence.
    pub fn reason(&self, view: &Position, side: Side) -> Option<String> {
        let scenario = view.scenario();
        if let Some(unit) = self.key_unit(view, side) {
            let ([first, second], name) = (self.tenths(unit), &scenario[unit].name);
            let fate = scenario.agree(unit, format!("{name} gets away"));
            let fate =
                if side == scenario.withdrawing { fate } else { format!("the enemy's {fate}") };
            return Some(format!(
                "Then {fate} {first} in 10 times, against {second} in 10 with your orders."
            ));
        }
        let [first, second] = self.away.each_ref().map(|(_, men)| (men / self.games as u64) as u32);
        let (men, which) = if side == scenario.withdrawing {
            (first.saturating_sub(second), "more men")
        } else {
            (second.saturating_sub(first), "fewer of the enemy")
        };
        (men >= 15).then(|| format!("Then about {} {which} get away.", Men(men).roughly()))
    }
}
