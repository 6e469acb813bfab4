//! Where forces meet: who gives way with no battle, and what a battle begins with.

use super::prelude::*;
use crate::dots::schedule::{Engage, Meet, Withdraw};

pub(super) fn plugin(steps: &mut Steps) {
    steps.add::<Meet, _>(Resolve, give_way).add::<Engage, _>(Resolve, engage);
}

/// A battle that is waiting to be fought.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Meeting {
    /// Where.
    pub dot: DotId,
    /// The side that has marched in.
    pub attacker: Side,
    /// When the first of it came, in hours from the start.
    pub hour: u32,
    /// Both sides' units, in file order. Each one's station says by which road and when it came.
    pub units: Vec<UnitId>,
}

impl Position {
    /// The battle that play waits for.
    pub fn meeting(&self) -> Option<Meeting> {
        let (dot, attacker) = (self.snapshot.agenda.battle()?, self.clock().side);
        let first = self.at(attacker, dot).map(|id| self[id].station.since).min()?;
        let units = self.roll().units().filter(|&id| self[id].on_map() && self[id].dot() == dot);
        Some(Meeting { dot, attacker, hour: first.max(self.hour()), units: units.collect() })
    }

    /// Whether a unit shares its dot with the enemy.
    pub fn is_engaged(&self, unit: UnitId) -> bool {
        self[unit].on_map() && self.holds(self.roll()[unit].side.enemy(), self[unit].dot())
    }

    /// Whether it can lead the way into a dot that the enemy holds.
    pub fn can_attack(&self, unit: UnitId) -> bool {
        self.roll()[unit].arm.leads_attacks()
            && self[unit].state() != State::Routed
            && !self.is_spent(unit)
    }

    /// The next dots or halts to which a side could leave a dot after a battle. It cannot go over a
    /// burned bridge, by a road that the enemy has just come along, or where he is half as strong
    /// as it is. A weaker enemy is pushed aside.
    pub fn roads_out(&self, side: Side, dot: DotId) -> Vec<DotId> {
        let is_attacked = side != self.clock().side;
        let own = self.strength(self.at(side, dot));
        let is_blocked = |next: DotId| {
            let has_come = |id: UnitId| self[id].station.came == Some(next);
            let enemy = self.strength(self.at(side.enemy(), next));
            (is_attacked && self.at(side.enemy(), dot).any(has_come))
                || (self.holds(side.enemy(), next)
                    && (enemy.0 >= own.0 / 2 || self.holds(side, next)))
        };
        let links = self.country().links(dot).iter();
        let open =
            links.filter(|&&(next, stretch)| self.way(stretch).work == 0 && !is_blocked(next));
        open.map(|&(next, _)| next).collect()
    }

    /// Those of them with no enemy at all, which a force needs that gives way with no battle.
    pub fn free_roads(&self, side: Side, dot: DotId) -> Vec<DotId> {
        let mut open = self.roads_out(side, dot);
        open.retain(|&next| !self.holds(side.enemy(), next));
        open
    }

    /// Whether cavalry at a dot would fall back before some attackers, and spare itself a battle.
    pub fn is_screen(&self, side: Side, dot: DotId, attackers: &[UnitId]) -> bool {
        let screen = self.at(side, dot);
        let riders = attackers.iter().copied().filter(|&id| self.is_fit_cavalry(id));
        let strength = self.strength(screen.clone());
        screen
            .clone()
            .all(|id| self.is_fit_cavalry(id) && !self[id].station.deployed && !self.is_spent(id))
            && self.strength(riders) < strength
            && strength < self.strength(attackers.iter().copied())
    }

    /// Whether some units are too few to make a battle with some others.
    pub fn is_token(&self, force: &[UnitId], beside: &[UnitId]) -> bool {
        let [force, beside] = [force, beside].map(|units| self.strength(units.iter().copied()));
        force == Men::NONE || self.roll().rules.is_token(force, beside)
    }
}

/// A screen falls back and delays those who have come. A token is beaten with no battle.
fn give_way(
    step: Current<Meet>,
    position: Res<Position>,
    mut units: Units<(&mut March, &mut Condition)>,
    mut agenda: ResMut<Agenda>,
    mut journal: ResMut<Journal>,
) {
    let (dot, side) = (position[step.0].dot(), position.roll()[step.0].side.enemy());
    let attackers: Vec<UnitId> = position.at(side.enemy(), dot).collect();
    let holders: Vec<UnitId> = position.at(side, dot).collect();
    if holders.is_empty() {
        return;
    }
    let screens =
        position.is_screen(side, dot, &attackers) && !position.free_roads(side, dot).is_empty();
    if screens {
        for &id in &attackers {
            units.get(id).0.spent += i32::from(position.numbers().delay);
        }
        for &id in &holders {
            units.get(id).1.tire(1, &position.roll().rules);
        }
    }
    if screens || position.is_token(&holders, &attackers) {
        journal.note(Event::GaveWay { dot, side });
        agenda.next([Step::Withdraw(Withdraw { dot, side, beaten: !screens })]);
    }
}

/// Takes the meetings in the order in which they came about. A token of an attack draws back.
fn engage(position: Res<Position>, mut agenda: ResMut<Agenda>, mut journal: ResMut<Journal>) {
    let side = position.clock().side;
    let engaged = position.on_map(side).filter(|&id| position.is_engaged(id));
    let Some(first) = engaged.min_by_key(|&id| position[id].station.since) else { return };
    let dot = position[first].dot();
    let [attackers, holders] =
        [side, side.enemy()].map(|side| position.at(side, dot).collect::<Vec<_>>());
    let step = if position.is_token(&attackers, &holders) {
        journal.note(Event::GaveWay { dot, side });
        Step::Withdraw(Withdraw { dot, side, beaten: false })
    } else {
        journal.note(Event::Met { dot, attacker: side });
        Step::Battle(dot)
    };
    agenda.next([step, Step::Engage]);
}
