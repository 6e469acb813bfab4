//! A battle at a server: what the screen keeps of it, and how that follows the connection.

use bevy::prelude::*;
use skedaddle_files::{Record, Recorded};
use skedaddle_online::{Ask, Seat};
use skedaddle_referee::{Client, Request};

use super::autopilot::{Autopilot, Pilot};
use super::commands::Command;
use super::game::Battle;
use super::recap::setbacks;
use crate::app::frame::Redraw;
use crate::app::navigation::{Go, Notice};
use crate::online::{Connection, Held};
use crate::playback::Playback;

#[derive(Default)]
#[expect(clippy::struct_excessive_bools, reason = "each is a separate fact")]
pub struct Remote {
    /// What he has asked for in this frame.
    outbox: Vec<Ask>,
    is_answered: bool,
    pub is_cut_off: bool,
    /// Whether he is a player, and whether he has not left it to his staff.
    pub plays: bool,
    pub commands: bool,
    pub is_on_a_map: bool,
    /// All of it, once the game is over.
    pub whole: Option<Record>,
    /// How far it has followed the connection.
    told: usize,
    refusals: u32,
}

impl Remote {
    pub fn ask(&mut self, ask: Ask) {
        self.outbox.push(ask);
    }

    pub fn request(&mut self, request: Request) -> Result<(), String> {
        self.ask(match request {
            Request::Command(command) => Ask::Command(command),
            Request::Undo(entries) => Ask::Undo(entries),
            Request::CarryOn | Request::Redo => {
                return Err("There is no redo in a game at a server.".into());
            }
        });
        Ok(())
    }

    pub fn is_waiting(&self) -> bool {
        !(self.is_answered && self.outbox.is_empty())
    }

    /// Catches up, and gives what he now knows of the battle if that is new.
    fn follow(&mut self, connection: &mut Connection) -> Option<Client> {
        (self.is_answered, self.is_cut_off) =
            (!connection.is_waiting(), connection.trouble().is_some());
        let last = connection.records.last().filter(|_| connection.has_records());
        let guest = connection.guest.as_ref()?;
        if let (None, Some(Recorded::Battle(record)), false) =
            (&self.whole, last, guest.can_go_on())
        {
            self.whole = Some(record.clone());
        }
        let guest = connection.guest.as_mut()?;
        self.plays = !matches!(guest.status().seat, Seat::Umpire | Seat::Watch);
        self.commands = self.plays && !guest.status().is_left;
        self.is_on_a_map = guest.map().is_some();
        if std::mem::replace(&mut self.told, guest.told()) == guest.told() {
            return None;
        }
        let own = &mut guest.battle_mut()?.client;
        let client = own.clone();
        own.take_notices();
        Some(client)
    }
}

/// The battle that he is to see now, and how much of it he has seen.
pub fn open(connection: &mut Connection) -> Option<(Battle, usize)> {
    let mut remote = Remote { told: usize::MAX, refusals: connection.refusals, ..default() };
    let client = remote.follow(connection)?;
    Some((Battle::at_server(client, remote), connection.guest.as_ref()?.battle()?.watched))
}

pub fn take_news(
    mut connection: ResMut<Connection>,
    mut battle: ResMut<Battle>,
    mut playback: ResMut<Playback>,
    mut autopilot: ResMut<Autopilot>,
    mut held: ResMut<Held<Command>>,
    mut notice: ResMut<Notice>,
    mut redraw: ResMut<Redraw>,
) {
    let commanded = battle.has_say();
    let half = commanded.then(|| battle.position().clock());
    let Some(remote) = battle.remote_mut() else { return };
    let is_refused =
        std::mem::replace(&mut remote.refusals, connection.refusals) != connection.refusals;
    let client = remote.follow(&mut connection);
    let is_left = remote.plays && !remote.commands;
    let pilot = autopilot.of_mut(&battle);
    if is_refused {
        // Or it would end a half that he has not seen.
        *pilot = Pilot::default();
        held.clear();
    }
    (pilot.to_the_end, pilot.hurried) = (is_left, is_left && pilot.hurried);
    let Some(client) = client else { return };
    let (old, new) = (battle.record().entries(), client.record().entries());
    let kept = old.iter().zip(new).take_while(|(old, new)| old == new).count();
    let state = |own: &Client| (own.record().entries().len(), own.to_act(), own.undo());
    if kept == old.len()
        && state(battle.client()) == state(&client)
        && commanded == battle.has_say()
    {
        // A message must not take away the attack that he is weighing.
        return;
    } else if kept < old.len() {
        *playback = Playback::new(client.record(), kept.min(playback.shown()));
    }
    battle.hear(client);
    if battle.has_say() && half == Some(battle.position().clock()) {
        let news = setbacks(battle.take_notices(), battle.position());
        notice.0 = Some(news.join("\n")).filter(|_| !news.is_empty()).or(notice.0.take());
    }
    redraw.request();
}

/// Leaves a battle that is over, once he has seen all of it, for the map or the next.
pub fn go_on(
    mut commands: MessageReader<Command>,
    mut connection: ResMut<Connection>,
    battle: Res<Battle>,
    playback: Res<Playback>,
    mut go: MessageWriter<Go>,
) {
    let asks = |command: &Command| matches!(command, Command::GoOn | Command::EndTurn(_));
    let is_asked = commands.read().filter(|command| asks(command)).count() > 0;
    let is_seen = battle.to_act().is_none() && !playback.is_behind(battle.record());
    if let Some(guest) =
        connection.guest.as_mut().filter(|own| is_asked && is_seen && own.can_go_on())
    {
        guest.go_on();
        go.write_batch(connection.screen().map(Go::Seated));
    }
}

pub fn send(mut connection: ResMut<Connection>, mut battle: ResMut<Battle>) {
    let Some(remote) = battle.remote_mut() else { return };
    remote.outbox.drain(..).for_each(|ask| connection.ask(ask));
    remote.is_answered = !connection.is_waiting();
}
