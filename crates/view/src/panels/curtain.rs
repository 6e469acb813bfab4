//! A cleared screen, for two people who share one and must not see each other's army.

use bevy::prelude::MessageWriter;
use bevy_egui::egui::{self, Frame, RichText, Ui};
use skedaddle_rules::Side;

use crate::app::navigation::{Go, Launch};
use crate::theme::{self, Canvas, DIM, GO, GOLD, PAPER, primary};

/// Its three lines are the game, what is wanted, and who should look away.
pub fn show(
    canvas: &mut Canvas,
    [game, heading, warning]: [String; 3],
    go: &mut MessageWriter<Go>,
    buttons: impl FnOnce(&mut Ui, &mut MessageWriter<Go>),
) {
    let contents = |ui: &mut Ui| {
        theme::on_dark(ui);
        ui.vertical_centered(|ui| {
            ui.add_space((ui.available_height() - 280.0).max(0.0) * 0.45);
            ui.label(RichText::new(game).color(GOLD));
            ui.label(
                RichText::new(heading)
                    .font(theme::serif(if theme::is_compact(ui) { 30.0 } else { 44.0 }))
                    .color(PAPER),
            );
            ui.label(RichText::new(warning).color(DIM));
            ui.add_space(18.0);
            ui.allocate_ui(egui::vec2(300.0, 32.0), |ui| buttons(ui, go));
            ui.add_space(6.0);
            go.write_batch(ui.button("To the menu").clicked().then(|| Launch::Menu.into()));
        });
    };
    let curtain = egui::CentralPanel::default().frame(Frame::new().fill(theme::FRAME));
    canvas.dock("curtain", |ui| _ = curtain.show(ui, contents));
}

/// Before the replay of a game under fog that two people are still playing: which of them is looking.
pub fn ask_who(canvas: &mut Canvas, game: &str, go: &mut MessageWriter<Go>) -> Option<Side> {
    let warning = "This game is under fog and is not over, so the other player should look away.";
    let mut chosen = None;
    show(canvas, [game, "Whose replay?", warning].map(String::from), go, |ui, _| {
        for side in Side::BOTH {
            let is_he = primary(ui, &format!("I am the {side} player"), "", GO).clicked();
            chosen = chosen.or(is_he.then_some(side));
        }
    });
    chosen
}
