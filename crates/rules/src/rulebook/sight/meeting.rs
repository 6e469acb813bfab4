//! Where a plan made on a view meets the truth.

use super::sighting::Passing;
use crate::Driven;
use crate::engine::prelude::*;
use crate::rulebook::march::March;

/// How many steps of a planned path a unit really takes, and what they cost it.
///
/// It stops beside an enemy that it did not know of, and pays for the posts that are there as
/// well as for those that only seem to be.
pub(crate) fn walk(
    view: &Position,
    truth: &Position,
    unit: UnitId,
    path: &[Hex],
    points: u16,
) -> (usize, u16) {
    let side = truth.scenario()[unit].side;
    let surprises = |hex| truth.enemy_held(side, hex) && !view.enemy_held(side, hex);
    let mut spent = 0;
    for (taken, pair) in path.windows(2).enumerate() {
        let [planned, real] =
            [view, truth].map(|position| position.step_costs(unit).between(pair[0], pair[1]));
        let total = spent + planned.max(real).unwrap_or(0);
        // Nothing is hidden from a neighbour, so the first step is sure.
        if taken > 0 && (real.is_none() || total > points) {
            return (taken, spent);
        }
        spent = total.min(points);
        if truth.map().neighbours(pair[1]).any(surprises) {
            return (taken + 1, spent);
        }
    }
    (path.len() - 1, spent)
}

fn on_the_way(unit: UnitId, entered: &[Hex]) -> impl Iterator<Item = Passing> {
    entered.iter().take(entered.len().saturating_sub(1)).map(move |&hex| Passing { unit, hex })
}

pub(super) fn pass_on_the_march(march: Current<March>, mut passings: MessageWriter<Passing>) {
    passings.write_batch(on_the_way(march.actors()[0], &march.path[1..]));
}

pub(super) fn pass_in_retreat(driven: Current<Driven>, mut passings: MessageWriter<Passing>) {
    for party in driven.parties.iter().filter(|_| driven.waiting().next().is_none()) {
        passings.write_batch(party.units.iter().flat_map(|&unit| on_the_way(unit, &party.hexes)));
    }
}

impl Dispatch for event::HeldUp {
    fn sentence(&self, scenario: &Scenario) -> String {
        format!("{} is held up by an enemy who was out of sight.", scenario[self.unit].name)
    }
}

impl Dispatch for event::Diverted {
    fn sentence(&self, scenario: &Scenario) -> String {
        format!(
            "{} takes another way, since the first was not as it seemed.",
            scenario[self.unit].name
        )
    }
}
