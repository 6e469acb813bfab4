//! Where each role sends a unit that has somewhere to go.

use skedaddle_rules::{Arm, Hex, Order, Position, State, UnitId};

use super::Staff;
use super::ground::{MarchChoice, STEP, in_steps};
use crate::distances::FAR;
use crate::doctrine::{Stance, Weight};
use crate::reckoning::turns_left;
use crate::ways::Goal;
use crate::{Role, legal};

impl Staff {
    pub(super) fn march(&mut self, position: &Position, unit: UnitId) -> Option<Order> {
        position.points_left(unit, false).ok()?;
        if self.is_mending(position, unit) {
            return None;
        }
        match self.situation.roles[unit.index()] {
            Role::Rest => self.stand(position, unit),
            Role::Obstruct(to, _) => legal(position, Order::March { unit, to, forced: false }),
            Role::March(hex) | Role::Hold(hex) | Role::Exit(hex) => {
                self.travel(position, unit, Goal::Hex(hex))
            }
            Role::Withdraw => match self.situation.schedules[unit.index()].goal {
                exits @ Goal::Ways(_) => self.travel(position, unit, exits),
                _ => self.travel(position, unit, Goal::Home),
            },
            Role::Embark(hex, _) => self.travel(position, unit, Goal::Site(hex)),
            Role::Cover => self.cover(position, unit),
            Role::Screen => self.screen(position, unit),
            Role::Escort(_) => self.escort(position, unit),
            Role::Pursue => self.pursue(position, unit),
            Role::Assault(hex) | Role::Pin(hex) => self.close_with(position, unit, hex),
            Role::Cut => self.cut(position, unit),
        }
    }

    /// One with nowhere to go moves only to get out of harm's way, or to where it could recover.
    fn stand(&mut self, position: &Position, unit: UnitId) -> Option<Order> {
        let here = position[unit].hex();
        let side = position.scenario()[unit].side;
        let harried = if side == position.scenario().withdrawing {
            self.situation.is_exposed(here)
        } else {
            position[unit].state() != State::Good && position.threatened(side, here)
        };
        let choice = || MarchChoice::new(position, &self.situation, unit, Stance::Stand);
        harried
            .then(choice)?
            .choose(&mut self.reach, |hex| i64::from(position.threatened(side, hex)) * STEP * 2)
    }

    pub(super) fn travel(
        &mut self,
        position: &Position,
        unit: UnitId,
        goal: Goal,
    ) -> Option<Order> {
        let scenario = position.scenario();
        let here = position[unit].hex();
        let side = scenario[unit].side;
        let wagons = scenario[unit].arm == Arm::Train;
        let arrived = |hex| match goal {
            Goal::Home | Goal::Ways(_) => scenario.map.is_exit(side, hex),
            Goal::Site(site) => {
                scenario.map.site_at(site).is_some_and(|site| position.map().reaches(hex, site))
                    && !position.would_be_kept_ashore(unit, hex)
            }
            Goal::Hex(goal) => hex == goal,
        };
        // One that the enemy keeps ashore stays by the boats, where a post may yet cover it.
        let is_at_the_boats = matches!(goal, Goal::Site(site) if scenario.map.site_at(site).is_some_and(|site| position.map().reaches(here, site)));
        if arrived(here) || (is_at_the_boats && position[unit].queued()) {
            // One who has yet to queue takes the port itself if nobody else holds it.
            let Goal::Site(port) = goal else { return None };
            let steps_in = !wagons
                && !position[unit].queued()
                && position.holder(port).is_none()
                && !position.would_be_kept_ashore(unit, port)
                && position.march_fatigue(unit, false) == 0;
            return steps_in
                .then(|| legal(position, Order::March { unit, to: port, forced: false }))?;
        }

        let schedule = self.situation.schedules[unit.index()];
        let spare = i64::from(turns_left(position))
            - i64::from(self.situation.distances.turns(position, unit, goal))
            - schedule.jam;
        let shaken = position[unit].state() != State::Good;
        if shaken && spare > 2 && self.situation.enemy.at(here) == FAR {
            return None;
        }
        let direct = self.situation.distances.field(position, goal, wagons).clone();
        let situation = &self.situation;
        let blocked = direct.way(here).skip(1).take(7).any(|hex| {
            position.enemy_held(side, hex) || (position.threatened(side, hex) && !arrived(hex))
        });
        // Far from the nearest way out, one way round serves the whole army.
        let shared = !wagons
            && situation.home.at(here) == direct.at(here)
            && in_steps(position, direct.at(here)) > STEP * 12;
        let field = if blocked {
            self.detours.field(
                position,
                if shared { situation.home_goal } else { goal },
                wagons,
                here,
            )
        } else {
            &direct
        };

        let doctrine = &situation.doctrine;
        let waits_for_ships = matches!(goal, Goal::Site(_));
        let haste = match if waits_for_ships { spare.min(schedule.slack.max(0) + 2) } else { spare }
        {
            ..=0 => 1000,
            1 => 100 + doctrine.of(Weight::Hurry),
            2 => 100 + doctrine.of(Weight::Hurry) / 3,
            _ if waits_for_ships => doctrine.of(Weight::SeaHaste),
            _ => 100,
        };
        let stance = match scenario[unit].arm {
            Arm::Train => Stance::Train,
            Arm::Cavalry => Stance::Horse,
            _ if waits_for_ships => Stance::Quay,
            _ => Stance::Column,
        };
        let mut choice = MarchChoice::new(position, situation, unit, stance);
        choice.may_rest &= spare > 2;
        choice.most_gain = choice.most_gain * haste / 100;
        let arrival = match goal {
            Goal::Site(_) => doctrine.of(Weight::Berth),
            _ => {
                doctrine.of(Weight::Arrival)
                    + doctrine.of(Weight::Escape) * situation.nearness(position, here) / 100
            }
        };
        let gap = |hex| {
            (in_steps(position, field.at(hex)) - i64::from(arrived(hex)) * arrival) * haste / 100
        };
        choice.choose(&mut self.reach, gap)
    }

    fn escort(&mut self, position: &Position, unit: UnitId) -> Option<Order> {
        let &(_, train) = self.situation.wards.iter().find(|(escort, _)| *escort == unit)?;
        if !position[train].on_map() {
            return self.travel(position, unit, self.situation.schedules[unit.index()].goal);
        }
        let gap =
            |hex: Hex| i64::from(position.distance(hex, position[train].hex()).min(3)) * STEP * 12;
        let choice = MarchChoice::new(position, &self.situation, unit, Stance::Column);
        (gap(position[unit].hex()) > 0).then(|| choice.choose(&mut self.reach, gap))?
    }
}
