//! Campaigns played out between commanders with nothing written down, and the par that they give.

use std::sync::Arc;

use rayon::prelude::*;
use skedaddle_ai::{Skill, own_seed};
use skedaddle_rules::dots::{Game, Order, Position, Theatre};
use skedaddle_rules::{Decimal, Detail, Score, Side};

use super::{Battle, Commander, Gambit};

/// The units times turns that may be played through for a par.
const BUDGET: usize = 60_000;
const GAMES: (usize, usize) = (8, 160);
/// Far from any seed that a study is likely to report.
const FIRST_SEED: u64 = 0x7061_7200_0000_0000;

/// One who is shown a campaign as it is played out.
pub trait Watcher {
    /// How much he wants of each battle's events.
    const DETAIL: Detail = Detail::Nothing;

    /// The campaign after each order.
    fn on_the_map(&mut self, _: &Game) {}

    /// A battle after each of its own.
    fn in_battle(&mut self, _: &skedaddle_rules::Game) {}
}

impl Watcher for () {}

/// Plays a campaign to its end between the Union's commander and the Confederacy's, with the dice of
/// a seed, and gives the score.
pub fn play_out<W: Watcher>(
    game: &mut Game,
    seed: u64,
    commanders: &mut [Commander; 2],
    watcher: &mut W,
) -> Score {
    game.reseed(seed);
    while !game.position().clock().over {
        let orders = if let Some(battle) = Battle::of(game.position(), seed) {
            let skills = commanders.each_ref().map(Commander::skill);
            vec![Order::Result(
                battle.fight(skills, W::DETAIL, |game| watcher.in_battle(game)).into(),
            )]
        } else {
            let side = game.position().clock().side;
            commanders[side as usize].half(&game.position().seen_by(side))
        };
        // An earlier order may have turned out so that a later one cannot be given. The last never has.
        let mut is_done = false;
        for order in &orders {
            is_done = game.apply(order).is_ok();
            is_done.then(|| watcher.on_the_map(game));
        }
        if !is_done {
            debug_assert!(false, "a battle's outcome is always in order");
            break;
        }
    }
    game.position().snapshot().score
}

/// The scores of games between veterans from a position, on the threads of the pool that it is
/// called in. For each seed, `commanders` gives the two.
pub(super) fn scores<T: Sync>(
    start: &Position,
    trials: &[T],
    setup: impl Fn(&T) -> (u64, [Commander; 2]) + Sync,
) -> Vec<Score> {
    let play = |game: &mut Game, trial| {
        let (seed, mut commanders) = setup(trial);
        game.restore(start.snapshot());
        play_out(game, seed, &mut commanders, &mut ())
    };
    trials.par_iter().with_min_len(4).map_init(|| Game::new(start.clone(), 0), play).collect()
}

/// Two veterans as `sim` has them for a seed, one of them with a gambit.
pub(super) fn veterans(seed: u64, side: Side, gambit: &Gambit) -> [Commander; 2] {
    Side::BOTH.map(|own| {
        let veteran = Commander::new(Skill::Veteran, own_seed(seed, own));
        if own == side { veteran.with(gambit.clone()) } else { veteran }
    })
}

/// The par, to a tenth of a point, that splits some games between veterans most evenly. It depends
/// on the campaign alone.
pub fn fair_par(theatre: &Arc<Theatre>) -> Option<Decimal> {
    let roll = &theatre.roll;
    let size = roll.formations.len() * usize::from(roll.calendar.turns);
    let games = (BUDGET / size.max(1)).clamp(GAMES.0, GAMES.1) as u64;
    let seeds: Vec<u64> = (FIRST_SEED..FIRST_SEED + games).collect();
    let none = Gambit::default();
    let scores = scores(&Position::opening(theatre.clone()), &seeds, |&seed| {
        (seed, veterans(seed, Side::Union, &none))
    });
    skedaddle_ai::even_par(scores.iter().map(Score::total), &roll.rules)
}
