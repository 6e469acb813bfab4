//! The sheet that holds the window open until its pictures are saved.

use bevy::prelude::*;

use super::notice::progress;
use super::sheet::Sheet;
use crate::app::actions::Action;
use crate::app::navigation::Dialog;
use crate::app::settings::Settings;
use crate::playback::export::Exports;
use crate::theme::button;

pub fn show(mut sheet: Sheet, settings: Res<Settings>, mut exports: ResMut<Exports>) {
    sheet.show("Still drawing", 420.0, &settings.key_name(Action::Cancel), |ui, dialog| {
        ui.label("Skedaddle will quit when your pictures are saved.");
        progress(ui, &exports);
        ui.add_space(8.0);
        ui.horizontal_wrapped(|ui| {
            if button(ui, "Quit without them").clicked() {
                *exports = Exports::default();
            }
            if button(ui, "Do not quit").clicked() {
                dialog.set(Dialog::None);
            }
        });
    });
}
