//! Skedaddle's computer commanders. Each reads a [`Position`] and nothing else, so none can see
//! the seed or the dice to come, and each takes either role in any scenario.

mod counsel;
mod distances;
mod drill;
mod features;
mod gambit;
mod general;
mod judgment;
mod par;
mod plan;
mod probe;
mod projection;
mod prospect;
mod random;
mod reckoning;
mod recruit;
mod role;
mod situation;
mod staff;
mod standing;
mod trials;
mod veteran;
mod volunteer;
mod ways;

use std::borrow::Cow;
use std::hash::Hasher;
use std::str::FromStr;

use skedaddle_rules::{Decimal, Game, Order, Position, Side, UnitId};
use strum::{Display, VariantArray};

pub use counsel::{Counsel, weigh_routes};
pub use drill::{Drill, Lessons};
pub use gambit::Gambit;
pub use judgment::{Judgment, Pupil};
pub use par::{even_par, fair_par};
pub use probe::{Probe, Trick};
pub use projection::Projection;
pub use role::Role;
pub use standing::{Given, Itinerary, Routes, Setback, StandingOrders, approach, has_come};
pub use trials::{Dice, Move, Trials};
pub use veteran::Veteran;

/// Something that commands one side for one game.
pub trait Commander: Send {
    /// The next order, or the answer to the open decision. It is asked only when its side is
    /// [to act](Position::to_act). Under fog, give it that side's [view](skedaddle_rules::Game::view).
    fn order(&mut self, position: &Position) -> Order;

    /// The roles that it has given since it was last asked, for the record.
    fn new_roles(&mut self) -> Vec<(UnitId, Role)> {
        Vec::new()
    }
}

/// The built-in commanders, weakest first.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Display, VariantArray, serde::Serialize, serde::Deserialize,
)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Skill {
    /// Gives any legal order.
    Random,
    /// Follows a few rules of thumb, unit by unit.
    Recruit,
    /// A veteran, but for a beginner's lapses.
    Volunteer,
    /// Goes by a judgment that was learned in play.
    Veteran,
    /// Tries many plans in games of its own, and takes the best.
    General,
}

impl Skill {
    /// All of them, weakest first.
    pub const ALL: &[Self] = Self::VARIANTS;

    /// A commander for one game. `own_seed` varies its own choices, and is no clue to the dice.
    pub fn commander(self, own_seed: u64) -> Box<dyn Commander> {
        self.commander_with(own_seed, Gambit::default())
    }

    /// The same with some ideas to go by. The two weakest have no use for them, and the general
    /// may think better of them.
    pub fn commander_with(self, own_seed: u64, gambit: Gambit) -> Box<dyn Commander> {
        match self {
            Self::Random => Box::new(random::Random::new(own_seed)),
            Self::Recruit => Box::<recruit::Recruit>::default(),
            Self::Volunteer => Box::new(volunteer::Volunteer::new(own_seed, gambit)),
            Self::Veteran => Box::new(Veteran::new(own_seed).with(gambit)),
            Self::General => Box::new(general::General::new(own_seed, 100, gambit)),
        }
    }
}

/// A general who takes so many per cent of his usual pains.
pub fn general(own_seed: u64, effort: u64) -> Box<dyn Commander> {
    Box::new(general::General::new(own_seed, effort, Gambit::default()))
}

impl FromStr for Skill {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let names = || Self::ALL.iter().map(Self::to_string).collect::<Vec<_>>().join(", ");
        let found =
            Self::ALL.iter().find(|skill| skill.to_string().eq_ignore_ascii_case(name.trim()));
        found
            .copied()
            .ok_or_else(|| format!("no commander is called `{name}`; the choices are {}", names()))
    }
}

/// What varies a built-in commander's own choices. It is no use for foretelling the dice.
pub fn own_seed(seed: u64, side: Side) -> u64 {
    let mut hasher = fnv::FnvHasher::with_key(side as u64 + 1);
    hasher.write(&seed.to_le_bytes());
    hasher.write(b"whim");
    hasher.finish() >> 32
}

/// Plays a game to its end between the Union's commander and the Confederacy's, and gives the score.
/// `watch` is shown the game after each order.
pub fn play_out(
    game: &mut Game,
    mut commanders: [Box<dyn Commander>; 2],
    mut watch: impl FnMut(&Game),
) -> Decimal {
    while let Some(side) = game.position().to_act() {
        let order = commanders[side as usize].order(game.view());
        if game.apply(&order).is_err() {
            break;
        }
        watch(game);
    }
    game.position().snapshot().score.total()
}

/// A commander who is handed the truth of a game under fog looks only at his own side's view.
#[inline]
fn own_view(position: &Position) -> Cow<'_, Position> {
    match position.hides().then(|| position.to_act()).flatten() {
        Some(side) => Cow::Owned(position.seen_by(side)),
        None => Cow::Borrowed(position),
    }
}

/// The order, if the rules allow it.
fn legal(position: &Position, order: Order) -> Option<Order> {
    position.check(&order).is_ok().then_some(order)
}
