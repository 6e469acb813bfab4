//! How a battle is likely to end: it is played out many times between veterans.

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use skedaddle_rules::{Detail, Game, Men, Position, Side, StandingOrder, UnitId};

use crate::distances::Distances;
use crate::general::Guesses;
use crate::reckoning::turns_left;
use crate::{Commander, Role, Veteran};

/// The counters times turns that may be played through.
const BUDGET: usize = 50_000;
const MOST_GAMES: usize = 96;

/// The games have dice of their own, the same each time, so that it moves only as the battle does.
#[derive(Debug, Clone, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Projection {
    /// The withdrawing side's median score, which lies on the likelier winner's side of par.
    pub score: f64,
    /// The share of the games that each side won.
    pub wins: [f64; 2],
    /// The mean of its men now in play who did not get away: those still on the map at the end,
    /// and those captured or shot before it.
    pub left: Men,
    /// The units that failed to in a third of the games or more, the likeliest first.
    pub stranded: Vec<UnitId>,
}

impl Projection {
    /// Units keep any of the `standing` orders that take them to a way out. Under fog the pursuer
    /// knows too little for one, and the other side's is made against guesses at what is hidden.
    pub fn of(view: &Position, standing: &[StandingOrder]) -> Option<Self> {
        let scenario = view.scenario();
        let side = scenario.withdrawing;
        if view.clock().over || view.viewer() == Some(side.enemy()) {
            return None;
        }
        let guesses =
            Guesses::of(view, &mut Distances::default(), &mut Xoshiro256PlusPlus::seed_from_u64(0))
                .under_fog(view);
        let roles = standing.iter().map(|(unit, tasks)| (*unit, Role::of(tasks)));
        let leaving = roles.filter(|&(unit, role)| {
            scenario[unit].side == side && matches!(role, Role::Withdraw | Role::Embark(..))
        });
        let fixed: Vec<_> = leaving.map(|(unit, role)| (guesses.unit(unit), role)).collect();
        // Its size is the guess's, since how many enemies are hidden is not to be told.
        let size =
            guesses.positions[0].scenario().formations.len() * (turns_left(view) as usize + 1);
        let games = (BUDGET / size.max(1)).clamp(1, MOST_GAMES);

        let mut game = Game::from_position(guesses.positions[0].clone(), 0);
        game.keep_events(Detail::Nothing);
        let mut wins = [0.0; 2];
        let mut times: Vec<(usize, UnitId)> = scenario.army(side).map(|unit| (0, unit)).collect();
        let (mut left, mut scores) = (0, Vec::new());
        for (seed, start) in (0..games as u64).zip(guesses.positions.iter().cycle()) {
            game.restore(start.snapshot());
            game.reseed(seed);
            let commanders = Side::BOTH.map(|own| -> Box<dyn Commander> {
                let mut veteran = Veteran::new(seed * 2 + own as u64);
                veteran.set.roles.extend(fixed.iter().filter(|_| own == side));
                Box::new(veteran)
            });
            scores.push(crate::play_out(&mut game, commanders, |_| ()));
            let end = game.position();
            end.snapshot().score.winner.inspect(|&winner| wins[winner as usize] += 1.0);
            for (count, unit) in times.iter_mut().filter(|(_, unit)| view[*unit].in_play()) {
                let last = &end[guesses.unit(*unit)];
                let saved = if last.in_play() { Men::NONE } else { last.men() };
                *count += usize::from(saved == Men::NONE);
                left += u64::from(view[*unit].men().0.saturating_sub(saved.0));
            }
        }
        times.retain(|&(count, _)| count * 3 >= games);
        times.sort_by_key(|&(count, _)| std::cmp::Reverse(count));
        Some(Self {
            score: (*scores.select_nth_unstable(games / 2).1).into(),
            wins: wins.map(|wins| wins / games as f64),
            left: Men((left / games as u64) as u32),
            stranded: times.into_iter().map(|(_, unit)| unit).collect(),
        })
    }
}
