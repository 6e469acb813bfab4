//! The way into a game at a server. A watcher under fog stays here until the game is over.

#[cfg(test)]
mod tests;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use crate::app::actions::Action;
use crate::app::frame::Phase;
use crate::app::navigation::{Go, Launch, Opening, Screen};
use crate::board::Shown;
use crate::input::Pressed;
use crate::jobs::Jobs;
use crate::online::{Connection, Net, words};
use crate::panels::curtain;
use crate::storage::Files;
use crate::theme::{Canvas, GO, PanelSet, primary};

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Lobby), open);
    app.add_systems(Update, go_in.in_set(Phase::Act).run_if(in_state(Screen::Lobby)));
}

pub fn panels(app: &mut App) {
    let panel = show.in_set(PanelSet::Top).run_if(in_state(Screen::Lobby));
    app.add_systems(EguiPrimaryContextPass, panel);
}

fn open(
    opening: Res<Opening>,
    net: Res<Net>,
    jobs: Res<Jobs>,
    files: Res<Files>,
    mut shown: ResMut<Shown>,
    mut commands: Commands,
) {
    *shown = default();
    if let Some(link) = opening.link().cloned() {
        commands.insert_resource(Connection::open(link, net.clone(), jobs.clone(), files.clone()));
    }
}

fn go_in(
    connection: If<Res<Connection>>,
    mut pressed: MessageReader<Pressed>,
    mut go: MessageWriter<Go>,
) {
    let leaves = pressed.read().any(|&Pressed(action)| action == Action::Cancel);
    go.write_batch(leaves.then(|| Launch::Menu.into()));
    go.write_batch(connection.screen().map(Go::Seated));
}

fn show(mut canvas: Canvas, mut connection: If<ResMut<Connection>>, mut go: MessageWriter<Go>) {
    let (server, trouble) = (connection.link.server.clone(), connection.trouble());
    let status = connection.status().filter(|_| connection.screen().is_none()).cloned();
    let lines = match (&status, trouble) {
        (None, Some(cause)) if connection.failure.is_some() => {
            [server, "The link leads nowhere".into(), cause]
        }
        (None, trouble) => [server, "Joining the game".into(), trouble.unwrap_or_default()],
        (Some(status), _) if status.outcome.is_some() => {
            [status.title.clone(), "The fog has lifted".into(), words::standing(status)]
        }
        (Some(status), trouble) => {
            let fog = "Watchers see neither army until the end, and then all that happened.";
            let news =
                format!("{}\n{}", words::standing(status), trouble.as_deref().unwrap_or(fog));
            [status.title.clone(), "Under fog".into(), news]
        }
    };
    curtain::show(&mut canvas, lines, &mut go, |ui, go| {
        for record in connection.records.iter().filter(|_| connection.has_records()) {
            let name =
                if connection.records.len() > 1 { &record.scenario().name } else { "the replay" };
            let is_chosen = primary(ui, &format!("Watch {name}"), "", GO).clicked();
            go.write_batch(is_chosen.then(|| Launch::replay(record.clone()).into()));
        }
        if status.is_some_and(|status| status.rematch)
            && primary(ui, "To the rematch", "", GO).clicked()
        {
            connection.rematch();
        }
    });
}
