//! What a half's orders are worth: they are given again with other dice, and veterans play on.

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use serde::{Deserialize, Serialize};
use skedaddle_rules::{CombatResult, Detail, Event, Game, Order, Position, Side, Task, UnitId};

use crate::distances::Distances;
use crate::general::Guesses;
use crate::prospect::Prospect;
use crate::{Commander, Judgment, Veteran};

/// The seeds that are tried for one with which a leader does as he did.
const MOST_TRIES: u64 = 60;

/// An order, with what came of it when it was first given.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs)]
pub struct Move {
    pub order: Order,
    pub events: Vec<Event>,
}

impl Move {
    fn faces(&self) -> Vec<u8> {
        let faces = self.events.iter().flat_map(|event| match *event {
            Event::Attacked { dice, .. } => dice.to_vec(),
            Event::Bombarded { die, .. } | Event::Skedaddled { die, .. } => vec![die],
            _ => Vec::new(),
        });
        faces.collect()
    }

    fn was_late(&self) -> bool {
        self.events.iter().any(|event| matches!(event, Event::Urged { late: true, .. }))
    }

    fn won(&self) -> bool {
        use CombatResult::{Retreat, Rout};
        self.events
            .iter()
            .any(|event| matches!(event, Event::Attacked { result: Retreat | Rout, .. }))
    }
}

/// The dice that some moves meet.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Dice {
    /// The trial's own.
    Fresh,
    /// Those that they met at first.
    AsTheyFell,
}

/// Plays on from one side's view, again and again. Under fog each trial has a guess at the rest.
pub struct Trials {
    view: Position,
    game: Game,
    /// With the number of their batch. Each batch of seeds has its own.
    guesses: (Guesses, u64),
    distances: Distances,
    prospect: Prospect,
}

impl Trials {
    /// From a position in which no decision is open.
    pub fn new(view: Position) -> Self {
        let mut distances = Distances::default();
        let guesses = guess(&view, &mut distances, 0);
        let mut game = Game::from_position(guesses.positions[0].clone(), 0);
        game.keep_events(Detail::Nothing);
        Self { view, game, guesses: (guesses, 0), distances, prospect: Prospect::default() }
    }

    /// The withdrawing side's score, in thousandths of a point, if this half is played by some
    /// moves. With a `horizon` only so many more halves are played, and the rest is foretold.
    pub fn score(&mut self, moves: &[Move], dice: Dice, seed: u64, horizon: Option<u16>) -> i64 {
        let count = self.guesses.0.positions.len() as u64;
        if count > 1 && seed / count != self.guesses.1 {
            self.guesses = (guess(&self.view, &mut self.distances, seed / count), seed / count);
        }
        self.game.restore(self.guesses.0.positions[(seed % count) as usize].snapshot());
        self.game.reseed(seed);
        let mut veterans = Side::BOTH.map(|side| Veteran::new(seed.wrapping_mul(2) + side as u64));
        self.follow(moves, dice, seed, &mut veterans);

        let game = &mut self.game;
        for _ in 0..horizon.unwrap_or(u16::MAX) {
            let half = game.position().clock();
            while game.position().clock() == half && step(game, &mut veterans) {}
            if game.position().clock().over {
                break;
            }
        }
        let leaving = &veterans[self.view.scenario().withdrawing as usize].staff.intentions;
        self.prospect.score(Judgment::built_in(), game.position(), leaving, |_| ())
    }

    /// Where the last trial ended. Under fog its units have numbers of their own.
    pub fn end(&self) -> &Position {
        self.game.position()
    }

    /// Whether a unit of the view's got away in the last trial.
    pub fn got_away(&self, unit: UnitId) -> bool {
        self.view.knows(unit) && self.end()[self.guesses.0.unit(unit)].place.status.got_away()
    }

    /// Plays the half. Orders that were given for other dice may not suit these, so the staff
    /// looks after the units whose lot has changed, and after no others.
    fn follow(&mut self, moves: &[Move], dice: Dice, seed: u64, veterans: &mut [Veteran; 2]) {
        let game = &mut self.game;
        let (half, scenario) = (game.position().clock(), game.position().scenario().clone());
        let mut adrift: Vec<UnitId> = Vec::new();
        for given in moves {
            let Ok(order) = Order::read(&given.order.write(self.view.scenario()), &scenario) else {
                continue;
            };
            while game.position().decision().is_some()
                && game.view().check(&order).is_err()
                && step(game, veterans)
            {}
            let units = order.units().iter().copied();
            let is_given = match dice {
                Dice::Fresh => game.apply(&order).is_ok(),
                Dice::AsTheyFell => repeat(game, &order, given, seed),
            };
            let position = game.position();
            if !is_given {
                adrift.extend(units.filter(|_| !order.is_answer()));
            } else if is_late(position, &order) != given.was_late() {
                adrift.extend(units.flat_map(|unit| scenario.corps_mates(unit)));
            } else if order.target().is_some() && !given.won() {
                adrift.extend(units.filter(|&unit| position[unit].activity.won.is_some()));
            }
        }
        while game.position().decision().is_some() && step(game, veterans) {}
        if game.position().clock() != half {
            return;
        } else if adrift.is_empty() {
            _ = game.apply(&Order::End);
            return;
        }
        let bound = scenario.army(half.side).filter(|unit| !adrift.contains(unit));
        let bound: Vec<_> = bound.map(|unit| (unit, vec![Task::StandFast])).collect();
        let own = std::mem::replace(&mut veterans[half.side as usize], Veteran::respecting(&bound));
        while game.position().clock() == half && step(game, veterans) {}
        veterans[half.side as usize] = own;
    }
}

fn guess(view: &Position, distances: &mut Distances, batch: u64) -> Guesses {
    Guesses::of(view, distances, &mut Xoshiro256PlusPlus::seed_from_u64(batch)).under_fog(view)
}

/// Has whoever is to act give one order, and says whether he did.
fn step(game: &mut Game, veterans: &mut [Veteran; 2]) -> bool {
    let side = game.position().to_act();
    side.is_some_and(|side| game.apply(&veterans[side as usize].order(game.view())).is_ok())
}

fn is_late(position: &Position, order: &Order) -> bool {
    order.units().iter().any(|&unit| position.is_late(unit))
}

/// Gives an order with the dice that it first had. A leader's die cannot be given, and is rolled
/// until it comes out the same.
fn repeat(game: &mut Game, order: &Order, first: &Move, seed: u64) -> bool {
    let is_urged = first.events.iter().any(|event| matches!(event, Event::Urged { .. }));
    let before = is_urged.then(|| game.position().snapshot().clone());
    let mut is_given = false;
    for attempt in 0..MOST_TRIES {
        game.reseed(seed ^ attempt << 56);
        game.give_dice(&first.faces());
        is_given = game.apply(order).is_ok();
        match &before {
            Some(before) if is_given && is_late(game.position(), order) != first.was_late() => {
                game.restore(before);
            }
            _ => break,
        }
    }
    game.give_dice(&[]);
    game.reseed(seed);
    is_given
}
