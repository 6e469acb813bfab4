//! The commander who looks ahead. Each morning he plays the campaign out with several tempers, on
//! dice of his own, and goes by the one that does best.

use skedaddle_rules::Side;
use skedaddle_rules::dots::{Game, Position};

use super::{Commander, Temper};
use crate::dots::derive_seed;
use crate::dots::playout::play_out;

/// For each round, the tempers that are in it and the games of each.
const ROUNDS: [(usize, usize); 3] = [(16, 3), (6, 6), (2, 10)];
/// The units times turns that those rounds are meant for. A larger campaign has fewer games.
const USUAL_SIZE: usize = 600;

/// The temper to go by. He keeps the one that he had until the next morning. `veteran` makes one
/// with a temper, or else from a seed.
pub fn choose(
    view: &Position,
    seed: u64,
    had: Option<Temper>,
    veteran: fn(Option<Temper>, u64) -> Commander,
) -> Temper {
    let (roll, clock) = (view.roll(), view.clock());
    let is_morning = clock.turn > 1 && roll.calendar.is_night(clock.turn - 1);
    if let Some(had) = had.filter(|_| !is_morning) {
        return had;
    }
    let start = view.as_it_seems();
    // With nobody known to outwit, a search would only chase chance.
    if !roll.army(clock.side.enemy()).any(|id| start[id].in_play()) {
        return had.unwrap_or(Temper::new(seed, false));
    }
    let known = roll.units().filter(|&id| start[id].in_play()).count();
    let size = (known * usize::from(roll.calendar.turns + 1 - clock.turn)).max(USUAL_SIZE);
    let fresh = (0u8..).map(|number| Temper::bold(derive_seed(seed, &[number, clock.turn as u8])));
    let mut field: Vec<(i64, Temper)> = [had.unwrap_or(Temper::new(seed, false))]
        .into_iter()
        .chain(fresh)
        .map(|temper| (0, temper))
        .take(ROUNDS[0].0)
        .collect();
    let mut game = Game::new(start.clone(), 0);
    for (round, (tempers, games)) in (0u8..).zip(ROUNDS) {
        field.truncate(tempers);
        // Every temper meets the same dice and the same enemies.
        let games = (games * USUAL_SIZE / size).max(1);
        let dice =
            (0..games as u8).map(|game| derive_seed(!seed, &[round, game, clock.turn as u8]));
        let trials: Vec<(Temper, u64)> = field
            .iter()
            .flat_map(|&(_, temper)| dice.clone().map(move |dice| (temper, dice)))
            .collect();
        // On one thread: in a study, the others are waiting for this game.
        let play = |&(temper, dice): &(Temper, u64)| {
            let mut both =
                Side::BOTH.map(|side| veteran((side == clock.side).then_some(temper), dice));
            game.restore(start.snapshot());
            play_out(&mut game, dice, &mut both, &mut ())
        };
        let scores: Vec<_> = trials.iter().map(play).collect();
        for ((total, _), scores) in field.iter_mut().zip(scores.chunks(games)) {
            let sum: i64 = scores.iter().map(|score| score.total().thousandths()).sum();
            *total += if clock.side == roll.withdrawing { sum } else { -sum };
        }
        field.sort_by_key(|&(total, _)| -total);
    }
    field[0].1
}
