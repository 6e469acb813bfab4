//! What the player can ask of a campaign, whether by key, by pointer or from a panel.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use skedaddle_chart::Area;
use skedaddle_online::Ask;
use skedaddle_rules::dots::{DotId, Order};
use skedaddle_rules::{Arm, UnitId};

use super::game::Campaign;
use super::remote;
use super::selection::Selection;
use super::staff::Staff;
use crate::app::actions::Action;
use crate::app::frame::Redraw;
use crate::app::lessons::Lesson;
use crate::app::navigation::{Dialog, Go, Notice};
use crate::board::Look;
use crate::input::{Pointed, Pressed, Trace};
use crate::jobs::Jobs;
use crate::online::{Connection, Held};
use crate::playback::marches::Marches;

#[derive(Message, Debug, Clone, PartialEq)]
pub enum Command {
    /// Selects a dot, or aims the units in hand at it, or confirms that.
    Touch(DotId),
    /// Enter: confirms what is on offer, or else touches the cursor's dot.
    Choose(Option<DotId>),
    Cancel,
    Skip,
    Select(DotId),
    /// Takes a unit in hand, or leaves it out.
    Toggle(UnitId),
    Only(UnitId),
    /// The next dot with units that have no orders.
    Next,
    Route(usize),
    ToggleForced,
    Together(bool),
    March,
    /// The strongest in hand that may takes post.
    Rearguard,
    Halt,
    Give(Vec<Order>),
    Undo,
    End,
    /// The staff orders those that have no orders, and ends the half.
    Staff,
    StaffToTheEnd,
    FightOnHexes,
    LeaveBattle {
        watch: bool,
    },
    ReadOn,
}

pub fn listen(
    mut pressed: MessageReader<Pressed>,
    mut traces: MessageReader<Trace>,
    pointed: Res<Pointed>,
    marches: Res<Marches>,
    mut commands: MessageWriter<Command>,
) {
    commands.write_batch(traces.read().filter_map(|trace| match *trace {
        Trace::Touch(point) => {
            Some(marches.chart.pick(point).map_or(Command::Cancel, Command::Touch))
        }
        Trace::Dismiss => Some(Command::Cancel),
        _ => None,
    }));
    commands.write_batch(pressed.read().filter_map(|&Pressed(action)| {
        Some(match action {
            Action::Choose => Command::Choose(pointed.0),
            Action::MarchHere => Command::Touch(pointed.0?),
            Action::Cancel => Command::Cancel,
            Action::Play => Command::Skip,
            Action::NextUnit => Command::Next,
            Action::Forced => Command::ToggleForced,
            Action::Rearguard => Command::Rearguard,
            Action::Hold => Command::Halt,
            Action::Undo => Command::Undo,
            Action::EndTurn => Command::End,
            Action::Staff => Command::Staff,
            _ => return None,
        })
    }));
}

#[derive(SystemParam)]
pub struct Player<'w> {
    campaign: ResMut<'w, Campaign>,
    selection: ResMut<'w, Selection>,
    staff: ResMut<'w, Staff>,
    marches: ResMut<'w, Marches>,
    lesson: Option<ResMut<'w, Lesson>>,
    jobs: Res<'w, Jobs>,
    connection: Option<ResMut<'w, Connection>>,
    dialog: ResMut<'w, NextState<Dialog>>,
    look: MessageWriter<'w, Look>,
    go: MessageWriter<'w, Go>,
}

pub fn obey(
    mut commands: ResMut<Messages<Command>>,
    mut held: ResMut<Held<Command>>,
    mut player: Player,
    mut notice: ResMut<Notice>,
    mut redraw: ResMut<Redraw>,
) {
    held.add(commands.drain());
    while let Some(command) = held.next(player.is_waiting() && !player.is_cut_off()) {
        let keeps = command == Command::Skip;
        notice.0 = player.obey(command).err().or(notice.0.take().filter(|_| keeps));
        redraw.request();
    }
}

impl Player<'_> {
    /// Whether a server has yet to say what came of his last order.
    fn is_waiting(&self) -> bool {
        self.campaign.remote().is_some_and(|remote| !remote.outbox.is_empty())
            || self.connection.as_ref().is_some_and(|connection| connection.is_waiting())
    }

    fn is_cut_off(&self) -> bool {
        self.connection.as_ref().is_some_and(|connection| connection.trouble().is_some())
    }

    fn ask_server(&mut self, ask: Ask) {
        self.campaign.remote_mut().into_iter().for_each(|remote| remote.outbox.push(ask.clone()));
    }

    fn obey(&mut self, command: Command) -> Result<(), String> {
        let viewer = self.campaign.viewer() as usize;
        let is_open = self.campaign.view().meeting().is_some() && !self.staff.is_busy();
        let is_reading = self.lesson.as_ref().is_some_and(|lesson| lesson.is_reading());
        let is_seen = !self.marches.is_behind()
            && self.campaign.told == self.campaign.record().entries().len();
        match command {
            Command::FightOnHexes | Command::End
                if is_open
                    && is_seen
                    && let Some(own) = &mut self.connection =>
            {
                self.go.write_batch(remote::meet(own, command == Command::FightOnHexes));
            }
            Command::FightOnHexes if is_open => {
                _ = self.go.write(self.campaign.go_to_battle()?.into());
            }
            Command::LeaveBattle { watch } if is_open => {
                self.staff.fight(&self.campaign, &self.jobs)?;
                self.staff.is_watched = watch;
            }
            Command::Choose(_) if self.campaign.is_curtained() => self.take_seat(),
            _ if self.campaign.is_curtained() => {}
            Command::ReadOn | Command::Choose(_) if is_reading => {
                self.lesson.iter_mut().for_each(|lesson| lesson.page += 1);
            }
            Command::Cancel if self.staff.has_command[viewer] => {
                self.staff.has_command[viewer] = false;
                self.ask_server(Ask::Leave(false));
            }
            Command::Skip => self.skip(),
            // A click that hurries the enemy's moves along must not order anything.
            _ if self.marches.is_behind()
                && self.marches.position().to_act() != Some(self.campaign.viewer()) =>
            {
                self.skip();
            }
            _ => {
                self.skip();
                return self.act(command);
            }
        }
        Ok(())
    }

    fn skip(&mut self) {
        self.look.write_batch(self.marches.seek(usize::MAX));
    }

    fn take_seat(&mut self) {
        self.campaign.take_seat();
        if self.campaign.told == 0 && !self.campaign.is_curtained() {
            self.dialog.set(Dialog::Briefing);
        }
        *self.selection = default();
        self.look.write(Look::at_armies(self.campaign.view(), &self.marches.chart));
    }

    fn act(&mut self, command: Command) -> Result<(), String> {
        let (view, selection) = (self.campaign.view(), &mut *self.selection);
        let has_say = self.campaign.has_say() && !self.staff.is_busy();
        let goal = selection.march.as_ref().and_then(super::selection::March::goal);
        match command {
            Command::Choose(_) if goal.is_some() => return self.act(Command::March),
            Command::Touch(dot) if goal == Some(dot) => return self.act(Command::March),
            Command::Choose(Some(dot)) => return self.act(Command::Touch(dot)),
            Command::Touch(dot)
                if has_say && !selection.units.is_empty() && selection.dot != Some(dot) =>
            {
                selection.aim(view, dot)?;
            }
            Command::Touch(dot) => *selection = Selection::at(view, dot, has_say),
            Command::Select(dot) => {
                *selection = Selection::at(view, dot, has_say);
                self.look
                    .write_batch(Area::around([self.marches.chart.spot(dot)]).map(Look::Follow));
            }
            Command::Cancel if goal.is_some() => selection.march = None,
            Command::Cancel => *selection = default(),
            Command::Choose(None) | Command::ReadOn => {}
            _ if !has_say => return Err("It is not time for orders.".into()),
            _ if self.is_waiting() => {
                return Err("Your last order has yet to reach the server.".into());
            }
            _ => return self.order(command),
        }
        Ok(())
    }

    fn order(&mut self, command: Command) -> Result<(), String> {
        let (view, selection) = (self.campaign.view(), &mut *self.selection);
        match command {
            Command::Toggle(unit) if selection.units.contains(&unit) => {
                selection.units.retain(|&id| id != unit);
            }
            Command::Toggle(unit) => selection.units.push(unit),
            Command::Only(unit) => selection.units = vec![unit],
            Command::Route(chosen) => selection
                .march
                .iter_mut()
                .filter(|march| chosen < march.routes.len())
                .for_each(|march| march.chosen = chosen),
            Command::ToggleForced => selection.forced ^= true,
            Command::Together(wanted) => selection.together = Some(wanted),
            Command::Next => return self.next(),
            Command::March => {
                let orders = selection.march.take().map(|march| march.orders).unwrap_or_default();
                *selection = default();
                return self.campaign.give(&orders);
            }
            Command::Rearguard => {
                let troops = selection.units.iter().copied().filter(|&id| !view[id].station.posted);
                let best = troops.max_by_key(|&id| {
                    (
                        view.check(&Order::Rearguard(id)).is_ok(),
                        view.roll()[id].arm == Arm::Infantry,
                        view.strength([id]),
                    )
                });
                let unit = best.ok_or("Select a unit that is not posted yet.")?;
                selection.units.retain(|&id| id != unit);
                return self.order(Command::Give(vec![Order::Rearguard(unit)]));
            }
            Command::Halt => {
                let orders = selection.units.iter().copied().map(Order::Halt).collect();
                return self.order(Command::Give(orders));
            }
            Command::Give(orders) => {
                let given = self.campaign.give(&orders);
                let (view, dot) = (self.campaign.view(), selection.dot);
                selection.units.retain(|&id| view[id].on_map() && Some(view[id].dot()) == dot);
                selection.march = None;
                return given;
            }
            Command::Undo => {
                *selection = default();
                return self.campaign.undo();
            }
            Command::End => {
                *selection = default();
                return self.campaign.give(&[Order::End]);
            }
            Command::Staff | Command::StaffToTheEnd if self.campaign.remote().is_some() => {
                *selection = default();
                self.ask_server(if command == Command::Staff {
                    Ask::Staff
                } else {
                    Ask::Leave(true)
                });
                return Ok(());
            }
            Command::Staff | Command::StaffToTheEnd => {
                *selection = default();
                self.staff.has_command[self.campaign.viewer() as usize] =
                    command == Command::StaffToTheEnd;
                self.staff.plan(&self.campaign, self.campaign.ordered(), &self.jobs);
            }
            _ => {}
        }
        selection.weigh(view);
        Ok(())
    }

    fn next(&mut self) -> Result<(), String> {
        let (view, ordered) = (self.campaign.view(), self.campaign.ordered());
        let is_idle =
            |id: &UnitId| !(ordered.contains(id) || view.is_under_way(*id) || view.is_engaged(*id));
        let dots = || view.on_map(self.campaign.viewer()).filter(is_idle).map(|id| view[id].dot());
        let next = dots().filter(|&dot| Some(dot) > self.selection.dot).min().or(dots().min());
        let dot = next.ok_or("Every unit has its orders.")?;
        let units = view.at(self.campaign.viewer(), dot).filter(is_idle).collect();
        self.act(Command::Select(dot)).map(|()| self.selection.units = units)
    }
}
