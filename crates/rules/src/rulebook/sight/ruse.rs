//! Campfires and Quaker guns, which the enemy takes for the unit that left them.

use serde::{Deserialize, Serialize};

use crate::engine::prelude::*;
use crate::{Arm, Place, Post, Progress, State, Strength};

/// What a ruse passes for: its unit, as that was.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Figure {
    pub hex: Hex,
    pub strength: Strength,
    pub post: Post,
}

impl Figure {
    pub(super) fn found(self) -> Event {
        Event::RuseFound { hex: self.hex, guns: self.strength.guns > 0 }
    }
}

/// On a unit: the one ruse that it may leave.
#[derive(Component, Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Ruse {
    #[default]
    Unused,
    Standing(Figure),
    /// Its owner does not know, so his view still has it standing.
    Found(Figure),
    /// Its owner has seen the enemy beside it.
    Spent,
}

impl Ruse {
    #[inline]
    pub fn standing(self) -> Option<Figure> {
        if let Self::Standing(figure) = self { Some(figure) } else { None }
    }

    pub fn figure(self) -> Option<Figure> {
        match self {
            Self::Unused | Self::Spent => None,
            Self::Standing(figure) | Self::Found(figure) => Some(figure),
        }
    }
}

impl Position {
    /// Each ruse that stands: its unit, its hex, and whether it is Quaker guns and not campfires.
    pub fn ruses(&self) -> impl Iterator<Item = (UnitId, Hex, bool)> {
        self.scenario().units().zip(&self.snapshot.concealment).filter_map(|(unit, row)| {
            row.ruse.standing().map(|figure| (unit, figure.hex, figure.strength.guns > 0))
        })
    }
}

impl UnitOrderRule for order::Ruse {
    const WORD: &str = "ruse";
    const TITLE: &str = "Leave a ruse";

    fn bears_on(position: &Position, unit: UnitId) -> bool {
        let scenario = position.scenario();
        position
            .snapshot()
            .concealment
            .get(unit.index())
            .is_some_and(|row| row.ruse == Ruse::Unused)
            && scenario.rules.sight.ruses
            && scenario[unit].side == scenario.withdrawing
            && matches!(scenario[unit].arm, Arm::Infantry | Arm::Artillery)
    }

    fn check(position: &Position, unit: UnitId) -> Result<(), Refusal> {
        let scenario = position.scenario();
        let row = &position[unit];
        require(
            position.viewer().is_some() && scenario.rules.sight.ruses,
            Refusal::NoRusesAllowed,
        )?;
        require(Self::bears_on(position, unit), Refusal::NoRuseLeft)?;
        let settled = row.activity.progress == Progress::Fresh && !row.activity.column;
        require(settled && row.state() == State::Good && !row.queued(), Refusal::UnfitForRuse)?;
        let watched = position
            .map()
            .neighbours(row.hex())
            .any(|hex| position.enemy_held(scenario[unit].side, hex));
        require(!watched, Refusal::RuseInContact)
    }
}

pub(super) fn leave_ruse(
    order: Current<order::Ruse>,
    mut units: Units<(&Place, &Strength, &Post, &mut Ruse)>,
    mut journal: ResMut<Journal>,
) {
    let (&Place { hex, .. }, &strength, &post, mut ruse) = units.get(order.unit);
    *ruse = Ruse::Standing(Figure { hex, strength, post });
    journal.note(|| Event::RuseLeft { unit: order.unit, hex, guns: strength.guns > 0 });
}

/// As a half ends, a ruse with an enemy in plain sight beside it is known to have had its day.
pub(super) fn write_off_ruses(
    position: Res<Position>,
    mut units: Units<&mut Ruse>,
    mut journal: ResMut<Journal>,
) {
    let pursuer = position.scenario().withdrawing.enemy();
    let seen = |&id: &UnitId| position.sighting(id).is_some_and(|seen| seen.in_sight());
    let overrun = |figure: Figure| {
        position
            .on_map(pursuer)
            .filter(seen)
            .any(|id| position.distance(position[id].hex(), figure.hex) <= 1)
    };
    for unit in units.select(|ruse| matches!(*ruse, Ruse::Found(figure) if overrun(figure))) {
        spend(unit, &mut units, &mut journal);
    }
}

/// A unit that fires or is fired on among its own campfires is plainly there.
pub(super) fn betray_by_fire(
    order: Current<order::Bombard>,
    position: Res<Position>,
    mut units: Units<&mut Ruse>,
    mut journal: ResMut<Journal>,
) {
    for &unit in position.stack(order.hex).iter().chain([&order.unit]) {
        if units.peek(unit).figure().is_some_and(|figure| figure.hex == position[unit].hex()) {
            spend(unit, &mut units, &mut journal);
        }
    }
}

fn spend(unit: UnitId, units: &mut Units<&mut Ruse>, journal: &mut Journal) {
    if let Some(Figure { hex, .. }) = std::mem::replace(&mut *units.get(unit), Ruse::Spent).figure()
    {
        journal.note(|| Event::RuseSpent { unit, hex });
    }
}

fn kind(guns: bool) -> &'static str {
    if guns { "Quaker guns" } else { "campfires" }
}

impl Dispatch for event::RuseLeft {
    fn sentence(&self, scenario: &Scenario) -> String {
        let place = scenario.locate(self.hex);
        format!("{} leaves {} at {place}.", scenario[self.unit].name, kind(self.guns))
    }
}

impl Dispatch for event::RuseSpent {
    fn sentence(&self, scenario: &Scenario) -> String {
        let place = scenario.locate(self.hex);
        format!("The ruse that {} left at {place} has had its day.", scenario[self.unit].name)
    }
}

impl Dispatch for event::RuseFound {
    fn sentence(&self, scenario: &Scenario) -> String {
        format!("A ruse: there were only {} at {}.", kind(self.guns), scenario.locate(self.hex))
    }
}
