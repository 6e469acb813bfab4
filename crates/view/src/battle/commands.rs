//! What the player can ask of a battle, whether by key, by pointer or from a panel.

use bevy::prelude::*;
use skedaddle_ai::{Role, StandingOrders};
use skedaddle_chart::{Area, centre};
use skedaddle_rules::{Arm, Hex, Mode, Order, Progress, RetreatKind, SiteKind, UnitId};

use super::turn::Finish;
use super::{Battle, Plan, STANDING};
use crate::controls::{Action, Cursor, Pointer, Pressed, Spot};
use crate::projector::Projector;
use crate::screen::{Look, Notice, Pace};

#[derive(Message, Debug, Clone, PartialEq)]
pub enum Command {
    Click(Spot),
    /// Enter: confirms what is on offer, or else acts on the cursor's hex.
    Choose(Option<Hex>),
    Cancel,
    Skip,
    Select(UnitId),
    SelectCorps,
    SelectArmy,
    NextUnit,
    SendTo(Hex),
    ToggleForced,
    Give(Order),
    /// The selected units take post, or break off.
    Rearguard,
    /// They go to the nearest way out, and leave by it.
    Leave(Mode),
    /// They get a standing order, or lose theirs.
    Stand(Option<Role>),
    ToggleAttacker(UnitId),
    Lead(UnitId),
    Outlook(RetreatKind),
    Choice(usize),
    /// The next or the previous answer to the decision.
    Cycle(bool),
    Explain(usize),
    EndTurn(Finish),
    Undo,
    Redo,
    /// A lesson's page is turned.
    ReadOn,
}

pub fn listen(
    mut pressed: MessageReader<Pressed>,
    mut pointer: MessageReader<Pointer>,
    cursor: Res<Cursor>,
    battle: Res<Battle>,
    mut commands: MessageWriter<Command>,
) {
    commands.write_batch(pointer.read().filter_map(|&pointer| match pointer {
        Pointer::Click(spot) => Some(Command::Click(spot)),
        Pointer::RightClick(hex) => Some(Command::SendTo(hex)),
        _ => None,
    }));
    commands.write_batch(pressed.read().filter_map(|&Pressed(action)| {
        Some(match action {
            Action::Choose => Command::Choose(cursor.0),
            Action::Cancel => Command::Cancel,
            Action::Play => Command::Skip,
            Action::NextUnit => Command::NextUnit,
            Action::Corps => Command::SelectCorps,
            Action::MarchHere => Command::SendTo(cursor.0?),
            Action::Forced => Command::ToggleForced,
            Action::Rearguard => Command::Rearguard,
            Action::Leave => Command::Leave(Mode::WithEquipment),
            Action::LeaveBare => Command::Leave(Mode::WithoutEquipment),
            Action::ManGuns => Command::Give(Order::ManGuns(*battle.selection.first()?)),
            Action::Hold => Command::Stand(Some(Role::Rest)),
            Action::EndTurn => Command::EndTurn(Finish::Now),
            Action::Staff => Command::EndTurn(Finish::ByStaff),
            Action::RunOn => Command::EndTurn(Finish::RunOn),
            Action::Undo => Command::Undo,
            Action::Redo => Command::Redo,
            Action::Next | Action::Previous => Command::Cycle(action == Action::Next),
            _ => return None,
        })
    }));
}

pub fn obey(
    mut commands: MessageReader<Command>,
    mut battle: ResMut<Battle>,
    mut projector: ResMut<Projector>,
    (mut notice, mut cursor, mut pace): (ResMut<Notice>, ResMut<Cursor>, ResMut<Pace>),
    mut look: MessageWriter<Look>,
) {
    for command in commands.read() {
        pace.stir();
        // News that the player has not seen must not be answered blind, so the first key skips it.
        let unseen = &battle.record.entries()[projector.shown()..];
        let only_skips = *command == Command::Skip
            || unseen.iter().any(|entry| entry.rolled || entry.order == "end");
        *projector = Projector::new(&battle.record, usize::MAX);
        if *command == Command::Cancel {
            battle.autopilot.stop_running();
        }
        if only_skips {
            continue;
        }
        let selected = battle.selection.first().copied();
        notice.0 = match command {
            Command::Undo => battle.undo(),
            Command::Redo => battle.redo(),
            _ => battle.as_one_step(|battle| battle.obey(command)),
        }
        .err();
        if matches!(command, Command::Undo | Command::Redo) {
            *projector = Projector::new(&battle.record, usize::MAX);
        }
        let picked = battle
            .selection
            .first()
            .filter(|&&unit| Some(unit) != selected || *command == Command::Select(unit));
        if let Some(hex) = picked
            .map(|&unit| battle.position()[unit].hex())
            .filter(|_| !matches!(command, Command::Click(_)))
        {
            cursor.0 = Some(hex);
            look.write_batch(Area::around([centre(hex)]).map(Look::Follow));
        }
    }
}

impl Battle {
    fn obey(&mut self, command: &Command) -> Result<(), String> {
        match *command {
            Command::Click(spot) => return self.click(spot),
            Command::Choose(hex) => return self.choose(hex),
            Command::SendTo(hex) => return self.send_to(hex),
            Command::Give(ref order) => return self.order(order),
            Command::Rearguard => return self.post_or_break_off(),
            Command::Leave(mode) => {
                return self.stand(|battle, unit| battle.way_out(unit, mode).map(Some));
            }
            Command::Stand(role) => return self.stand(|_, _| Ok(role)),
            Command::EndTurn(finish) => return self.finish_half(finish),
            Command::NextUnit => return self.next_unit(),
            Command::Cancel if self.plan.is_some() => self.plan = None,
            Command::Cancel => self.select(Vec::new()),
            Command::Select(unit) => self.select(vec![unit]),
            Command::SelectCorps | Command::SelectArmy => {
                self.widen(*command == Command::SelectArmy);
            }
            Command::ToggleForced => self.forced = !self.forced,
            Command::ToggleAttacker(_) | Command::Lead(_) | Command::Outlook(_) => {
                self.amend_attack(command);
            }
            Command::Choice(choice) => self.choices.choose(choice),
            Command::Cycle(forward) => {
                let count = self.choices.orders.len().max(1);
                self.choices
                    .choose((self.choices.chosen + if forward { 1 } else { count - 1 }) % count);
            }
            Command::Explain(step) => self.choices.step = step,
            Command::ReadOn => self.turn_page(),
            Command::Skip | Command::Undo | Command::Redo => {}
        }
        Ok(())
    }

    pub(super) fn select(&mut self, units: Vec<UnitId>) {
        (self.selection, self.plan, self.forced) = (units, None, false);
    }

    /// Adds the rest of the selected unit's corps, or of its army.
    fn widen(&mut self, army: bool) {
        let (position, Some(&first)) = (self.position(), self.selection.first()) else { return };
        let (scenario, corps) = (position.scenario(), &position.scenario()[first].corps);
        let others = position.on_map(scenario[first].side).filter(|&id| {
            id != first && (army || (corps.is_some() && scenario[id].corps == *corps))
        });
        self.select([first].into_iter().chain(others).collect());
    }

    /// The player's units that have neither acted nor been given a task.
    pub fn idle(&self) -> Vec<UnitId> {
        let (position, standing) = (self.position(), self.standing());
        let idle = |id: &UnitId| {
            let unit = &position[*id];
            let can_act = position.points_left(*id, false).is_ok()
                || position.threatened(self.viewer(), unit.hex());
            unit.activity.progress == Progress::Fresh
                && !unit.queued()
                && !standing.contains_key(id)
                && can_act
        };
        position.on_map(self.viewer()).filter(idle).collect()
    }

    fn next_unit(&mut self) -> Result<(), String> {
        let idle = self.idle();
        let next = idle.iter().find(|&id| Some(id) > self.selection.first()).or(idle.first());
        self.select(vec![*next.ok_or("Every unit has acted or has its orders.")?]);
        Ok(())
    }

    fn amend_attack(&mut self, command: &Command) {
        let Some(Plan::Attack { units, outlook, .. }) = &mut self.plan else { return };
        match *command {
            Command::ToggleAttacker(unit) if !units.contains(&unit) => units.push(unit),
            Command::ToggleAttacker(unit) if units.len() > 1 => {
                units.retain(|&other| other != unit);
            }
            Command::Lead(unit) => {
                *units = [unit]
                    .into_iter()
                    .chain(units.iter().copied().filter(|&other| other != unit))
                    .collect();
            }
            Command::Outlook(kind) => *outlook = kind,
            _ => {}
        }
    }

    pub(super) fn may_order(&self) -> Result<(), String> {
        match self.position().to_act() {
            None => Err("The game is over.".into()),
            Some(side) if !self.awaits_player() => {
                Err(format!("The {side} side is still giving its orders."))
            }
            Some(_) => Ok(()),
        }
    }

    /// Gives the player's own order. It replaces the standing orders of the units that it moves.
    pub(super) fn order(&mut self, order: &Order) -> Result<(), String> {
        self.may_order()?;
        self.position().check(order).map_err(|refusal| super::sentence(&refusal.to_string()))?;
        self.lesson_allows(order)?;
        let replaces = matches!(
            order,
            Order::March { .. }
                | Order::Embark { .. }
                | Order::Unqueue(_)
                | Order::Rearguard(_)
                | Order::BreakOff(_)
        );
        let roles = self.record.roles(usize::MAX);
        let cleared = order
            .units()
            .iter()
            .filter(|id| replaces && roles.contains_key(id))
            .map(|&id| (id, String::new()))
            .collect();
        self.give(order, cleared)?;
        self.lesson_done();
        Ok(())
    }

    fn post_or_break_off(&mut self) -> Result<(), String> {
        let posted =
            self.position()[*self.selection.first().ok_or("Select a unit first.")?].posted();
        let order =
            |&unit: &UnitId| if posted { Order::BreakOff(unit) } else { Order::Rearguard(unit) };
        let results: Vec<_> =
            self.selection.clone().iter().map(|unit| self.order(&order(unit))).collect();
        results.into_iter().reduce(Result::or).unwrap_or(Ok(()))
    }

    /// The role that takes a unit to its nearest way out that suits the mode.
    fn way_out(&self, unit: UnitId, mode: Mode) -> Result<Role, String> {
        let (scenario, side) = (self.record.scenario(), self.record.scenario()[unit].side);
        let mode = if scenario[unit].arm == Arm::Train { Mode::WithEquipment } else { mode };
        let sites = scenario.map.sites().iter().filter(|site| {
            side == skedaddle_rules::Side::Union
                && (site.kind == SiteKind::Port || mode == Mode::WithoutEquipment)
        });
        let queued =
            self.position()[unit].passage.berth.map(|berth| scenario.map.site(berth.site).hexes[0]);
        let by_road = (side == scenario.withdrawing && !scenario.map.exits(side).is_empty())
            .then_some(Role::Withdraw);
        let roles = by_road.into_iter().chain(sites.map(|site| Role::Embark(site.hexes[0], mode)));
        let ways = roles.filter_map(|role| {
            Some((
                !matches!(role, Role::Embark(hex, _) if Some(hex) == queued),
                self.itinerary(unit, role)?.0.len(),
                role,
            ))
        });
        ways.min_by_key(|&(elsewhere, length, _)| (elsewhere, length))
            .map(|(.., role)| role)
            .ok_or_else(|| format!("{} has no way out {mode}.", scenario[unit].name))
    }

    /// Gives each selected unit a standing order, and has it do what it can of it at once.
    pub(super) fn stand(
        &mut self,
        role_for: impl Fn(&Self, UnitId) -> Result<Option<Role>, String>,
    ) -> Result<(), String> {
        self.may_order()?;
        let (position, first) =
            (self.position(), *self.selection.first().ok_or("Select a unit first.")?);
        if position.decision().is_some() || position.scenario()[first].side != position.clock().side
        {
            return self.order(&Order::Exit(first));
        }
        let (roles, refusals): (Vec<_>, Vec<_>) = self
            .selection
            .iter()
            .map(|&unit| role_for(self, unit).map(|role| (unit, role)))
            .partition(Result::is_ok);
        let roles: Vec<(UnitId, Option<Role>)> = roles.into_iter().flatten().collect();
        let given: Vec<(UnitId, Role)> =
            roles.iter().filter_map(|&(unit, role)| Some((unit, role?))).collect();
        let mut staff = StandingOrders::new(self.position(), &given);
        if self.lesson.is_some() {
            return staff
                .next_order(self.position())
                .map_or(Err("That unit can do no more in this half.".into()), |order| {
                    self.order(&order)
                });
        }
        if !roles.is_empty() {
            self.record.note(
                roles
                    .iter()
                    .map(|(unit, role)| {
                        (*unit, role.map(|role| format!("{STANDING}{role}")).unwrap_or_default())
                    })
                    .collect(),
            );
            self.changed();
        }
        while let Some(order) = self
            .position()
            .decision()
            .is_none()
            .then(|| staff.next_order(self.position()))
            .flatten()
        {
            self.give(&order, Vec::new())?;
        }
        refusals.into_iter().next().map_or(Ok(()), |refusal| refusal.map(drop))
    }
}
