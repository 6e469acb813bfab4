//! How the battle's buttons name their keys, and send their commands.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};

use crate::app::actions::Action;
use crate::app::navigation::{Dialog, Go};
use crate::app::settings::Settings;
use crate::panels::lesson::Turn;
use crate::screens::battle::choices::Choices;
use crate::screens::battle::commands::Command;
use crate::theme::{GO, is_compact, primary};

#[derive(SystemParam)]
pub struct Buttons<'w> {
    pub settings: ResMut<'w, Settings>,
    pub dialog: ResMut<'w, NextState<Dialog>>,
    pub command: MessageWriter<'w, Command>,
    pub go: MessageWriter<'w, Go>,
}

impl Buttons<'_> {
    pub fn key(&self, action: Action) -> String {
        self.settings.key_name(action)
    }

    /// Sends a command if its button was pressed.
    pub fn on(&mut self, button: egui::Response, command: Command) {
        self.command.write_batch(button.clicked().then_some(command));
    }

    /// Does what a lesson's page has asked for.
    pub fn turn(&mut self, turn: Option<Turn>) {
        match turn {
            Some(Turn::ReadOn) => _ = self.command.write(Command::ReadOn),
            Some(Turn::Leave(go)) => _ = self.go.write(go),
            None => {}
        }
    }

    /// The button that gives the chosen answer to a decision. A small screen has it in the foot.
    pub fn confirm(&mut self, ui: &mut Ui, choices: &Choices) {
        if let Some(order) = choices.order().filter(|_| !is_compact(ui)) {
            self.on(
                primary(ui, order.verb().title(), &self.key(Action::Choose), GO),
                Command::Give(order.clone()),
            );
        }
    }
}
