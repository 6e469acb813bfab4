//! Finding puzzles in games between commanders.
//!
//! A plan is known by one order of its first half, its key. A position is kept if the plan's worst
//! game is far better than the best game of any that was tried without that order.

mod bench;

use std::ops::Range;

use rayon::prelude::*;
use skedaddle_ai::{Skill, general, play_out};
use skedaddle_files::{Edit, Recipe, ScenarioFile, Source, generate};
use skedaddle_rules::{Arm, Game, Order, Position, Side, counted};

use crate::{Difficulty, Plan, Puzzle};
use bench::Bench;

/// The thousandths of a point between the plan and the next.
const GAP: i64 = 8000;
const VETERANS: u64 = 12;
/// The dice on which a position is sifted, and those on which it is proved.
const SIFTING: Range<u64> = 0..4;
const PROOF: Range<u64> = 100..300;
/// The battles that are searched at a time.
const BATCH: u64 = 64;

/// At most so many puzzles, easiest first, from so many random battles. `found` hears of each
/// that is found, and how many battles have been searched.
pub fn mine(count: usize, battles: u64, mut found: impl FnMut(&Puzzle, u64)) -> Vec<Puzzle> {
    let mut all: Vec<Puzzle> = Vec::new();
    for first in (0..battles).step_by(BATCH as usize) {
        let last = battles.min(first + BATCH);
        for puzzle in (first..last).into_par_iter().flat_map_iter(search).collect::<Vec<_>>() {
            found(&puzzle, last);
            all.push(puzzle);
        }
    }
    // The next to be kept is the one least like those before it.
    let mut kept: Vec<Puzzle> = Vec::new();
    while kept.len() < count {
        let likeness = |puzzle: &&Puzzle| -> usize {
            let alike = |other: &Puzzle| {
                3 * usize::from(other.theme == puzzle.theme)
                    + 2 * usize::from(other.difficulty == puzzle.difficulty)
                    + usize::from(other.turns == puzzle.turns)
            };
            kept.iter().map(alike).sum()
        };
        let Some(next) = all.iter().min_by_key(likeness).cloned() else { break };
        // Two from one battle would be much alike.
        all.retain(|puzzle| puzzle.name != next.name && puzzle.battle != next.battle);
        kept.push(next);
    }
    kept.sort_by_key(|puzzle| (puzzle.difficulty, puzzle.turns));
    kept
}

/// The puzzles in one small battle. Volunteers fight it, since they get into scrapes.
fn search(seed: u64) -> Vec<Puzzle> {
    let recipe = Recipe { units: 4 + (seed % 3) as u16, ..Recipe::from_seed(seed) };
    let Some(battle) = with_more_guns(recipe) else { return Vec::new() };
    let mut moments: Vec<Position> = Vec::new();
    let commanders = [seed, !seed].map(|own| Skill::Volunteer.commander(own));
    play_out(&mut Game::new(battle.scenario.clone(), seed), commanders, |game| {
        let position = game.position();
        if position.decision().is_none()
            && moments.last().is_none_or(|last| last.clock() != position.clock())
        {
            moments.push(position.clone());
        }
    });
    let tense = moments.iter().skip(1).rev().filter(|position| is_tense(position));
    let found = (seed..).zip(tense).filter_map(|(number, position)| {
        let turns = (1 + (number / 2 % 3) as u16)
            .min(battle.scenario.calendar.turns + 1 - position.clock().turn);
        puzzle(&cut(&battle, position, turns)?, &battle.scenario.name, seed)
    });
    found.collect()
}

/// A random battle's batteries are worth too little for a puzzle to turn on them. So in every
/// other one the wagons become a battery that is worth as much as the largest unit.
fn with_more_guns(recipe: Recipe) -> Option<ScenarioFile> {
    let battle = ScenarioFile::read(Source::new("battle", &generate(recipe)), &[]).ok()?;
    let scenario = battle.scenario.clone();
    let army = || scenario.army(scenario.withdrawing);
    let train = army().find(|&unit| scenario[unit].arm == Arm::Train);
    let Some(unit) = train.filter(|_| recipe.seed.is_multiple_of(2)) else { return Some(battle) };
    let guns = army().map(|unit| scenario[unit].men.0).max()? / 120 + 2;
    let keys = [
        ("arm", "artillery".into()),
        ("id", "reserve-guns".into()),
        ("name", "Reserve guns".into()),
        ("men", (guns * 25).to_string()),
        ("guns", guns.to_string()),
    ];
    keys.into_iter()
        .try_fold(battle, |battle, (key, value)| battle.edited(&Edit::Set(unit, key, value)))
        .ok()
}

fn is_tense(position: &Position) -> bool {
    let side = position.clock().side;
    let hexes = |side| position.on_map(side).map(|unit| position[unit].hex());
    !position.clock().over
        && Side::BOTH.into_iter().all(|side| hexes(side).count() >= 2)
        && hexes(side)
            .any(|own| hexes(side.enemy()).any(|other| position.distance(own, other) <= 3))
}

/// A moment as a short scenario, with no leaders to be late and nobody still to come.
fn cut(battle: &ScenarioFile, position: &Position, turns: u16) -> Option<ScenarioFile> {
    let bare = battle.edited(&Edit::Value("leaders".into(), String::new())).ok()?;
    let mut file = bare.starting_at(position).ok()?;
    while let Some(awaited) =
        file.scenario.clone().units().find(|&unit| file.scenario[unit].arrives > 1)
    {
        file = file.edited(&Edit::Remove(awaited)).ok()?;
    }
    file.edited(&Edit::Value("clock.turns".into(), turns.to_string())).ok()
}

/// Whether a plan has an order, or one that comes to the same.
fn has(plan: &Plan, key: &Order) -> bool {
    plan.0.iter().any(|given| match (&given.order, key) {
        (Order::March { unit, to, .. }, Order::March { unit: same, to: there, .. }) => {
            (unit, to) == (same, there)
        }
        (Order::Attack { hex, .. }, Order::Attack { hex: there, .. }) => hex == there,
        (Order::Embark { unit, mode, .. }, Order::Embark { unit: same, mode: so, .. }) => {
            (unit, mode) == (same, so)
        }
        (order, key) => order == key,
    })
}

fn puzzle(file: &ScenarioFile, field: &str, battle: u64) -> Option<Puzzle> {
    let start = Position::opening(file.scenario.clone());
    let mut bench = Bench::new(start.clone());
    let by = |skill: Skill, seed| Plan::of_commander(&start, skill.commander(seed));
    let naive = [Plan::default(), by(Skill::Recruit, 0)];
    let veterans: Vec<Plan> = (0..VETERANS).map(|seed| by(Skill::Veteran, seed)).collect();
    let mut pool = veterans.clone();
    pool.push(Plan::of_commander(&start, general(0, 25)));
    pool.dedup();
    let worsts = pool.iter().map(|plan| (bench.range(plan, SIFTING).0, plan.clone()));
    let (worst, plan) =
        worsts.max_by_key(|(worst, plan)| (*worst, std::cmp::Reverse(plan.0.len())))?;
    bench.best_below(&naive.each_ref(), SIFTING, worst - GAP)?;

    let plan = bench.pruned(plan);

    // A unit that could leave and does not has no plan to speak of.
    let keys = (0..plan.0.len()).filter(|&key| {
        let order = &plan.0[key].order;
        !order.is_answer()
            && !matches!(order, Order::Exit(_) | Order::Advance(_))
            && !has(&naive[1], order)
    });
    let lacking = |plans: Vec<Plan>, key: usize| -> Vec<Plan> {
        plans.into_iter().filter(|other| !has(other, &plan.0[key].order)).collect()
    };
    let (key, mut rivals) = keys.into_iter().find_map(|key| {
        let rivals = lacking([&naive, &pool[..], &bench.variants(&plan, key)].concat(), key);
        bench.best_below(&rivals.iter().collect::<Vec<_>>(), SIFTING, worst - GAP)?;
        Some((key, rivals))
    })?;

    let (worst, _) = bench.range(&plan, PROOF);
    let more = (1..5)
        .map(|seed| by(Skill::General, seed))
        .chain((0..VETERANS).map(|seed| by(Skill::Volunteer, seed)));
    rivals.extend(lacking(more.collect(), key));
    let proof = PROOF.start..PROOF.start + 24;
    let (best, next) = bench.best_below(&rivals.iter().collect::<Vec<_>>(), proof, worst - GAP)?;

    (0..3)
        .all(|seed| bench.against_the_general(&plan, seed) > i64::midpoint(worst, best) + 1000)
        .then_some(())?;

    let par = i64::midpoint(worst, best) * bench.sign() / 100;
    let solves = |plan: &&Plan| bench.range(plan, SIFTING).0 > i64::midpoint(worst, best);
    let difficulty = match veterans.iter().filter(solves).count() as u64 {
        0 => Difficulty::Hard,
        some if some * 4 < VETERANS * 3 => Difficulty::Middling,
        _ => Difficulty::Easy,
    };
    let theme = bench.theme(&plan, next, &naive[1]);
    let (side, turns) = (start.clock().side, file.scenario.calendar.turns);
    let name = format!("{theme} at {}", field.strip_prefix("Retreat from ").unwrap_or(field));
    let task = format!(
        "{theme}, in {}. One plan does it, whatever the dice.",
        counted(turns.into(), "turn")
    );
    let edits = [
        Edit::Text("name".into(), name.clone()),
        Edit::Text("summary".into(), "A puzzle".into()),
        Edit::Text(format!("briefing.{}", side.enemy().to_string().to_lowercase()), String::new()),
        Edit::Text("briefing.history".into(), String::new()),
        Edit::Text(format!("briefing.{}", side.to_string().to_lowercase()), task),
        Edit::Value("victory.par".into(), format!("{:.1}", par as f64 / 10.0)),
    ];
    let file = edits.iter().try_fold(file.clone(), |file, edit| file.edited(edit)).ok()?;
    let (solution, scenario) = (plan.lines(&start), file.source().text().into());
    (par > 0).then_some(Puzzle { name, theme, difficulty, side, turns, battle, solution, scenario })
}
