//! What the player can ask of a battle, whether by key, by pointer or from a panel.

use bevy::prelude::*;
use skedaddle_online::Ask;
use skedaddle_rules::{Hex, Mode, Order, RetreatKind, Side, Task, UnitId};

use super::advice::Advice;
use super::army;
use super::autopilot::{Autopilot, Finish};
use super::game::Battle;
use super::history::History;
use super::intentions::Intention;
use super::opponent::Opponent;
use super::orders::Player;
use super::recap::Recap;
use super::selection::Selection;
use crate::app::actions::Action;
use crate::app::frame::Redraw;
use crate::app::navigation::Notice;
use crate::board::{Look, Viewport};
use crate::input::{Cursor, Pointer, Pressed, Spot};
use crate::jobs::Jobs;
use crate::playback::Playback;

#[derive(Message, Debug, Clone, PartialEq)]
pub enum Command {
    Click(Spot),
    /// Enter: confirms what is on offer, or else acts on the cursor's hex.
    Choose(Option<Hex>),
    /// Makes the attack that is being weighed.
    Confirm,
    /// The rest of that, once a server has said how a unit's march up went.
    PressHome(UnitId, Order, i8),
    Cancel,
    Skip,
    Select(UnitId),
    SelectCorps,
    SelectArmy,
    NextUnit,
    SendTo(Hex),
    ToggleForced,
    ToggleJoining,
    Give(Order),
    /// The selected units take post, or break off.
    Rearguard,
    /// They go to the nearest way out, and leave by it.
    Leave(Mode),
    /// They get a standing order.
    Stand(Vec<Task>),
    Intend(Option<Intention>),
    /// An order in words.
    Say(String),
    CancelOrders,
    ToggleAttacker(UnitId),
    Lead(UnitId),
    AttackFrom(Hex),
    /// Asks for the general's plan, or puts it away.
    Advise(bool),
    /// Gives the orders of that plan, as far as they still can be.
    FollowAdvice,
    DismissSummary,
    Outlook(RetreatKind),
    Choice(usize),
    /// The next or the previous answer to the decision.
    Cycle(bool),
    Explain(usize),
    EndTurn(Finish),
    /// In hot-seat, the other player takes his side back from his staff.
    TakeBack(Side),
    Undo,
    Redo,
    /// A lesson's page is turned.
    ReadOn,
    /// At a server, he has done with a battle that is over.
    GoOn,
}

pub fn listen(
    mut pressed: MessageReader<Pressed>,
    mut pointer: MessageReader<Pointer>,
    cursor: Res<Cursor>,
    selection: Res<Selection>,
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
            Action::ManGuns => Command::Give(Order::ManGuns(selection.first().ok()?)),
            Action::Hold => Command::Stand(vec![Task::StandFast]),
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
    mut player: Player,
    mut history: ResMut<History>,
    mut opponent: ResMut<Opponent>,
    mut recap: ResMut<Recap>,
    mut advice: ResMut<Advice>,
    jobs: Res<Jobs>,
    viewport: Option<Res<Viewport>>,
    mut playback: ResMut<Playback>,
    mut notice: ResMut<Notice>,
    mut cursor: ResMut<Cursor>,
    mut redraw: ResMut<Redraw>,
    mut look: MessageWriter<Look>,
) {
    player.held.add(commands.read().cloned());
    // With no connection he can still look about him.
    let is_held =
        |battle: &Battle| battle.remote().is_some_and(|own| own.is_waiting() && !own.is_cut_off);
    while let Some(command) = &player.held.next(is_held(&player.battle)) {
        redraw.request();
        player.catch_up();
        if let Command::PressHome(..) = command {
            notice.0 = player.obey(command).err();
            continue;
        }
        // News that the player has not seen must not be answered blind, so the first key skips it.
        let unseen = &player.battle.record().entries()[playback.shown()..];
        let only_skips = *command == Command::Skip
            || unseen.iter().any(|entry| entry.rolled || entry.order == "end");
        *playback = Playback::new(player.battle.record(), usize::MAX);
        let pilot = player.autopilot.of_mut(&player.battle);
        pilot.hurried |= *command == Command::Skip && pilot.to_the_end;
        match *command {
            Command::Cancel => player.take_command(),
            Command::TakeBack(side) => player.autopilot.stop(side),
            Command::DismissSummary => recap.is_dismissed = true,
            Command::Advise(false) => *advice = Advice::default(),
            _ => {}
        }
        if only_skips {
            continue;
        }

        let selected = player.selection.first().ok();
        let length = player.battle.record().entries().len();
        if matches!(command, Command::Undo | Command::Redo) {
            notice.0 = player.jump(&mut history, command).err();
            if notice.0.is_none() {
                // The commanders' plans were made for another position.
                *player.autopilot = Autopilot::default();
                *opponent = Opponent::default();
                *recap = Recap::default();
                *playback = Playback::new(player.battle.record(), usize::MAX);
            }
        } else if *command == Command::Advise(true) {
            notice.0 =
                player.may_be_advised().map(|()| advice.ask(&mut player.battle, &jobs)).err();
            recap.is_dismissed = true;
        } else {
            notice.0 = match command {
                Command::FollowAdvice => {
                    player.may_order().and_then(|()| advice.carry_out(&mut player.battle)).err()
                }
                _ => player.obey(command).err(),
            };
            if player.battle.record().entries().len() > length
                || player.battle.is_waiting()
                || player.autopilot.of(&player.battle).is_flying(player.position())
            {
                history.mark(length);
            }
        }

        let picked = player
            .selection
            .first()
            .ok()
            .filter(|&unit| Some(unit) != selected || *command == Command::Select(unit));
        // What is clicked is in view, unless a sheet now opens over it.
        let is_compact = viewport.as_ref().is_some_and(|viewport| viewport.is_compact);
        if let Some(unit) = picked.filter(|_| is_compact || !matches!(command, Command::Click(_))) {
            cursor.0 = Some(player.position()[unit].hex());
            look.write_batch(Look::towards(player.position().map(), cursor.0));
        }
    }
}

impl Player<'_> {
    fn take_command(&mut self) {
        self.autopilot.stop(self.battle.viewer());
        if let Some(remote) = self.battle.remote_mut().filter(|own| own.plays && !own.commands) {
            remote.ask(Ask::Leave(false));
        }
    }

    fn jump(&mut self, history: &mut History, command: &Command) -> Result<(), String> {
        match command {
            _ if self.lesson.is_some() => Err("A lesson cannot be undone.".into()),
            _ if self.battle.remote().is_some()
                && let Err(cause) = self.may_order() =>
            {
                Err(cause)
            }
            Command::Undo => history.undo(&mut self.battle),
            _ => history.redo(&mut self.battle),
        }
    }

    fn may_be_advised(&mut self) -> Result<(), String> {
        self.may_order()?;
        if self.battle.remote().is_some() {
            return Err("The general gives no advice against a friend.".into());
        } else if self.position().decision().is_some() {
            return Err(
                "Answer the open decision first. The answer on show is the advised one.".into()
            );
        }
        self.selection.select([]);
        Ok(())
    }

    fn obey(&mut self, command: &Command) -> Result<(), String> {
        match *command {
            Command::Click(spot) => return self.click(spot),
            Command::Choose(hex) => return self.choose(hex),
            Command::Confirm => return self.confirm(),
            Command::PressHome(unit, ref attack, foreseen) => {
                return self.press_home(unit, attack, foreseen);
            }
            Command::SendTo(hex) => return self.send_to(hex),
            Command::Give(ref order) => return self.order(order),
            Command::AttackFrom(hex) => return self.attack_from(hex),
            Command::Rearguard => return self.post_or_break_off(),
            Command::Leave(mode) => {
                return self
                    .stand(|player, unit| player.army.way_out(player.position(), unit, mode));
            }
            Command::Stand(ref tasks) => return self.stand(|_, _| Ok(tasks.clone())),
            Command::Say(ref words) => return self.say(words),
            Command::Intend(intention) => self.selection.intention = intention,
            Command::CancelOrders => return self.cancel_orders(),
            Command::EndTurn(finish) => return self.finish_half(finish),
            Command::NextUnit => return self.next_unit(),
            Command::Cancel if self.selection.preview.is_some() => self.selection.preview = None,
            Command::Cancel if self.selection.intention.is_some() => {
                self.selection.intention = None;
            }
            Command::Cancel => self.selection.select([]),
            Command::Select(unit) => self.selection.select([unit]),
            Command::SelectCorps => self.selection.widen(self.battle.position(), false),
            Command::SelectArmy => self.selection.widen(self.battle.position(), true),
            Command::ToggleForced => self.selection.forced ^= true,
            Command::ToggleJoining => self.selection.joins ^= true,
            Command::ToggleAttacker(unit) => self.selection.toggle_attacker(unit),
            Command::Lead(unit) => self.selection.lead_with(unit),
            Command::Outlook(kind) => self.selection.show_outlook(kind),
            Command::Choice(choice) => self.choices.choose(choice),
            Command::Cycle(forward) => self.choices.cycle(forward),
            Command::Explain(step) => self.choices.step = step,
            Command::ReadOn => _ = self.read_on(),
            Command::Skip
            | Command::Advise(_)
            | Command::FollowAdvice
            | Command::DismissSummary
            | Command::TakeBack(_)
            | Command::Undo
            | Command::Redo
            | Command::GoOn => {}
        }
        Ok(())
    }

    fn next_unit(&mut self) -> Result<(), String> {
        let idle = army::idle(&self.battle);
        let next = idle.iter().find(|&id| Some(id) > self.selection.units.first()).or(idle.first());
        self.selection.select([*next.ok_or("Every unit has acted or has its orders.")?]);
        Ok(())
    }
}
