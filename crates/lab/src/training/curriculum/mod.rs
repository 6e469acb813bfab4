//! The battles that commanders learn on: random ones, twisted further than `generate` ever does.

mod armies;
mod ground;
mod places;
mod rules;

use std::sync::Arc;

use rand::rngs::Xoshiro256PlusPlus as Rng;
use rand::{RngExt, SeedableRng};
use skedaddle_ai::Skill;
use skedaddle_files::{Recipe, draft_battle};
use skedaddle_rules::Decimal;

use super::Match;

pub fn battle(seed: u64) -> Match {
    let rng = &mut Rng::seed_from_u64(seed.rotate_left(17));
    // Small battles teach more for their time.
    let units = rng.random_range(4..=20).min(rng.random_range(4..=24));
    let mut battle = draft_battle(Recipe { units, ..Recipe::from_seed(seed) });
    let kind = pick(&[Kind::Plain, Kind::Chase, Kind::Chase, Kind::SetPiece, Kind::SetPiece], rng);
    if kind != Kind::Plain {
        rules::vary_rules(&mut battle, rng);
        ground::vary_ground(&mut battle, rng);
        armies::vary_armies(&mut battle, rng);
        if kind == Kind::SetPiece {
            ground::add_detail(&mut battle, rng);
            armies::thin_out(&mut battle, rng);
            places::draw_up(&mut battle, rng);
        } else {
            places::close_up(&mut battle, rng);
        }
        places::post_guards(&mut battle, rng);
        places::add_prizes(&mut battle, rng);
    }
    battle.fog = rng.random_ratio(1, 6);
    battle.victory.par = Some(Decimal::ZERO);
    // Judgment that met only itself would learn to count on its own habits.
    let mut others = [None; 2];
    others[usize::from(rng.random::<bool>())] = rng.random_ratio(1, 20).then_some(Skill::Recruit);
    Match { scenario: Arc::new(battle), others }
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// As `generate` makes it.
    Plain,
    /// The same down the length of the map, with other rules, ground and armies.
    Chase,
    /// The armies face each other anywhere, as in a battle that people type in.
    SetPiece,
}

fn pick<T: Copy>(choices: &[T], rng: &mut Rng) -> T {
    choices[rng.random_range(0..choices.len() as u32) as usize]
}

/// One time in six, gives a number one of some other values.
fn vary<T: Copy>(number: &mut T, others: &[T], rng: &mut Rng) {
    if rng.random_ratio(1, 6) {
        *number = pick(others, rng);
    }
}
