//! Random battles. Each is drafted, and comes out as a scenario file that can be saved and edited.

mod armies;
mod country;
mod plot;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use skedaddle_rules::{LowColumns, Scenario, Side};

use super::draft::{draft, write_scenario};
use super::rules;
use country::Country;
use plot::Plot;

type Rng = Xoshiro256PlusPlus;

const LOW: LowColumns = LowColumns::Even;

/// What kind of battle to make. The same recipe always gives the same battle.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Recipe {
    /// Decides the map and the armies.
    pub seed: u64,
    /// Whether the south of the map is sea. A withdrawing Union then leaves by ship.
    pub coast: bool,
    /// The side that has to get away.
    pub withdrawing: Side,
    /// Counters a side, from 4 to 250. The map grows to suit.
    pub units: u16,
}

impl Recipe {
    /// A recipe in which the seed chooses everything.
    pub fn from_seed(seed: u64) -> Self {
        let mut rng = Rng::seed_from_u64(!seed);
        let withdrawing = if rng.random_ratio(3, 5) { Side::Union } else { Side::Confederate };
        Self {
            seed,
            coast: rng.random_ratio(if withdrawing == Side::Union { 3 } else { 1 }, 4),
            withdrawing,
            units: rng.random_range(7..=16),
        }
    }
}

/// The scenario file for a recipe.
pub fn generate(recipe: Recipe) -> String {
    write_scenario(&draft_battle(recipe))
}

/// The same as a draft.
pub fn draft_battle(recipe: Recipe) -> Scenario {
    let mut rng = Rng::seed_from_u64(recipe.seed);
    let units = recipe.units.clamp(4, 250);
    let side = recipe.withdrawing;
    let by_sea = recipe.coast && side == Side::Union;
    let plot = Plot::draw(&mut rng);
    let country = Country::new(&mut rng, &plot, units, recipe.coast, by_sea);
    let goal = &country.goal;
    let field = &country.field;
    let way = if by_sea {
        format!("to the ships at {goal}")
    } else {
        format!("south by the road through {goal}")
    };
    let task = format!("Bring the army away {way}. The wagons are slow, so somebody has to stand.");
    let hunt =
        format!("The enemy is making {way}. Pin his rearguard, cut his road and take his wagons.");

    let mut battle = draft(country.survey(side));
    battle.name = format!("Retreat from {field}");
    battle.withdrawing = side;
    battle.scale = Some(plot.scale);
    battle.rules = rules::usual(battle.scale);
    battle.briefing.summary = format!("A random battle, number {}", recipe.seed);
    battle.briefing.orders = if side == Side::Union { [task, hunt] } else { [hunt, task] };
    battle.briefing.history = "This battle, its ground and its formations are all invented.".into();
    let day: i32 = rng.random_range(1..=28);
    battle.calendar.start = jiff::civil::date(1863, 6, day as i8).at(plot.hour as i8, 0, 0, 0);
    battle.calendar.turns = country.turns as u16;
    battle.calendar.first = if plot.surprised { side.enemy() } else { side };
    armies::raise(&mut battle, &mut rng, &plot, &country, units);
    armies::appoint_leaders(&mut battle, &mut rng);
    battle
}
