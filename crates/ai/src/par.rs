//! A par that makes a contest, for a scenario that sets none.

use std::sync::Arc;

use skedaddle_rules::{Decimal, Detail, Game, Rules, Scenario, Snapshot};

use crate::Skill;

/// The counters times turns that may be played through, which is a second or so of work.
const BUDGET: usize = 100_000;
const MOST_GAMES: usize = 96;
/// Far from any seed that a study is likely to report.
const FIRST_SEED: u64 = 0x7061_7200_0000_0000;

/// The par, to a tenth of a point, that splits some games between veterans most evenly. It depends
/// on the scenario alone. One that is too large for a single quick game gets none.
pub fn fair_par(scenario: &Arc<Scenario>) -> Option<Decimal> {
    let size = scenario.formations.len() * usize::from(scenario.calendar.turns);
    let games = (BUDGET / size.max(1)).min(MOST_GAMES) as u64;
    let opening = Snapshot::opening(scenario);
    let mut game = Game::new(scenario.clone(), 0);
    game.keep_events(Detail::Nothing);
    let scores = (FIRST_SEED..FIRST_SEED + games).map(|seed| score(&mut game, &opening, seed));
    even_par(scores, &scenario.rules)
}

/// The par, to a tenth of a point, that splits some scores most evenly into wins and losses.
pub fn even_par(scores: impl Iterator<Item = Decimal>, rules: &Rules) -> Option<Decimal> {
    let mut scores: Vec<i64> = scores.map(Decimal::thousandths).collect();
    scores.sort_unstable();

    let median = *scores.get(scores.len() / 2)?;
    let draw = rules.score.draw.thousandths();
    let fewer_wins = |par: i64| {
        let losses = scores.partition_point(|&score| score < par - draw);
        losses.min(scores.len() - scores.partition_point(|&score| score <= par + draw))
    };
    // Getting everyone away whole is always a win.
    let most = i64::from(rules.score.good_order) * 1000 - draw - 100;
    let pars = (scores[0].max(median - 50_000) / 100
        ..=scores[scores.len() - 1].min(median + 50_000) / 100)
        .map(|tenths| tenths * 100);
    let par = pars.max_by_key(|&par| (fewer_wins(par), -(par - median).abs()))?;
    Some(Decimal::from_thousandths(par.min(most).clamp(-1_000_000, 1_000_000)))
}

fn score(game: &mut Game, opening: &Snapshot, seed: u64) -> Decimal {
    game.restore(opening);
    game.reseed(seed);
    crate::play_out(game, [seed, !seed].map(|own| Skill::Veteran.commander(own)), |_| ())
}
