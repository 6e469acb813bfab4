//! The bar along the top: the title, the clock, the score, the tally of men, and the way to everything else.

use bevy::ecs::system::SystemParam;
use bevy::prelude::{MessageWriter, NextState, Res, ResMut};
use bevy_egui::egui::{self, Align, Layout, RichText, Ui, vec2};
use skedaddle_files::Record;
use skedaddle_rules::{Men, Position};

use super::gauge;
use crate::app::lessons::Lesson;
use crate::app::navigation::{Dialog, Go, Launch};
use crate::app::settings::{Settings, adjust};
use crate::app::words::plural;
use crate::playback::forecast::Forecast;
use crate::storage::Files;
use crate::theme::{self, Canvas, DIM, LOST, PAPER, SAVED, SAVED_BARE, TRACK};
use crate::transfer::download::Download;

#[derive(SystemParam)]
pub struct TopBar<'w> {
    canvas: Canvas<'w>,
    settings: ResMut<'w, Settings>,
    dialog: ResMut<'w, NextState<Dialog>>,
    go: MessageWriter<'w, Go>,
    forecast: Option<Res<'w, Forecast>>,
    lesson: Option<Res<'w, Lesson>>,
    files: Res<'w, Files>,
    download: MessageWriter<'w, Download>,
}

impl TopBar<'_> {
    /// `extra` is the screen's own dialog, and `game` is what a browser can download.
    pub fn show(
        &mut self,
        position: &Position,
        extra: Option<(&str, Dialog)>,
        game: Option<&Record>,
    ) {
        let mut leaving = false;
        let contents = |ui: &mut Ui| {
            theme::on_dark(ui);
            let wide = ui.available_width() > 1150.0;
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.spacing_mut().item_spacing.x = 0.0;
                leaving = ui.button("Menu").clicked();
                let dialogs = [("Settings", Dialog::Settings), ("Rules", Dialog::Rulebook)];
                for (words, dialog) in dialogs.into_iter().chain(extra) {
                    if ui.button(words).clicked() {
                        self.dialog.set(dialog);
                    }
                }
                if let Some(game) = game.filter(|_| self.files.browser.is_some()) {
                    let button = ui
                        .button("Download")
                        .on_hover_text("The game's record, to keep or to post.");
                    self.download.write_batch(button.clicked().then(|| Download(game.clone())));
                }
                ui.menu_button("Layers", |ui| {
                    adjust(&mut self.settings, |settings| layers(ui, settings));
                });
                ui.add_space(14.0);
                // A scripted lesson is not played to win.
                let forecast = self.forecast.as_ref().filter(|_| self.lesson.is_none());
                if wide || forecast.is_none() {
                    tally(ui, position, 270.0);
                    ui.add_space(14.0);
                }
                if let Some(forecast) = forecast {
                    gauge::show(ui, position, forecast.latest.as_ref());
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| heading(ui, position));
            });
        };
        let bar =
            egui::Panel::top("top").exact_size(46.0).resizable(false).show_separator_line(false);
        self.canvas.dock("top", |ui| _ = bar.frame(theme::dark_bar()).show(ui, contents));
        self.go.write_batch(leaving.then(|| Launch::Menu.into()));
    }
}

fn heading(ui: &mut Ui, position: &Position) {
    let scenario = position.scenario();
    let turn = position.clock().turn;
    let calendar = &scenario.calendar;
    let change =
        (turn..=calendar.turns).find(|&later| calendar.is_night(later) != position.is_night());
    let light = change.map(|later| {
        let next = if position.is_night() { "dawn" } else { "dusk" };
        format!(" · {next} in {}", plural(calendar.length(later - turn), "hour"))
    });
    ui.allocate_ui_with_layout(
        vec2((ui.available_width() - 190.0).max(20.0), 46.0),
        Layout::left_to_right(Align::Center),
        |ui| {
            ui.add(
                egui::Label::new(RichText::new(&scenario.name).font(theme::serif(24.0))).truncate(),
            );
        },
    );
    ui.add_space(18.0);
    ui.vertical(|ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.add_space(7.0);
        let hour =
            if position.clock().over { calendar.first_hour(turn + 1) } else { position.hour() };
        ui.label(theme::strong(scenario.date_and_time(hour), PAPER));
        ui.label(
            RichText::new(format!(
                "Turn {turn} of {}{}",
                calendar.turns,
                light.unwrap_or_default()
            ))
            .small()
            .color(DIM),
        );
    });
}

fn tally(ui: &mut Ui, position: &Position, width: f32) {
    let side = position.scenario().withdrawing;
    let tally = position.tally(side);
    let all = tally.saved() + tally.in_play + tally.lost();
    let share = |men: Men| men.0 as f32 / all.0.max(1) as f32;
    let guessed = position.viewer() == Some(side.enemy());
    let (about, away, present) =
        if guessed { ("~", "seen to go", "sighted") } else { ("", "away", "on the map") };
    let in_play = if guessed { Men((tally.in_play.0 + 50) / 100 * 100) } else { tally.in_play };
    let whose =
        if guessed { format!("{side} men, as far as is known") } else { format!("{side} men") };
    ui.allocate_ui_with_layout(vec2(width, 46.0), Layout::top_down(Align::Min), |ui| {
        ui.add_space(10.0);
        let parts = [(tally.with_equipment, SAVED), (tally.without_equipment + tally.stragglers, SAVED_BARE), (tally.in_play, TRACK), (tally.lost(), LOST)];
        let bar = theme::bar(ui, vec2(width, 9.0), TRACK, &parts.map(|(men, colour)| (share(men), colour)));
        let label = |words: String, colour, x, anchor| {
            let at = egui::pos2(x, bar.rect.bottom() + 4.5);
            ui.painter().text(at, anchor, words, egui::FontId::proportional(11.5), colour)
        };
        let left = label(format!("{} {away}", tally.saved()), SAVED_BARE, bar.rect.left(), egui::Align2::LEFT_TOP);
        let right = label(format!("{} lost", tally.lost()), LOST, bar.rect.right(), egui::Align2::RIGHT_TOP);
        label(format!("{about}{in_play} {present}"), DIM, left.right().midpoint(right.left()), egui::Align2::CENTER_TOP);
        bar.on_hover_text(format!(
            "{whose}\n{} away with equipment\n{} away without\n{} stragglers\n{} captured\n{} killed and wounded",
            tally.with_equipment, tally.without_equipment, tally.stragglers, tally.captured, tally.fallen
        ));
    });
}

fn layers(ui: &mut Ui, settings: &mut Settings) {
    ui.reset_style();
    ui.checkbox(&mut settings.threats, "Threat zones");
    ui.checkbox(&mut settings.orders, "Standing orders and rearguards' roads");
    ui.checkbox(&mut settings.moves, "The enemy's last moves");
    ui.checkbox(&mut settings.pane, "Minimap, dispatches and army list");
    ui.checkbox(&mut settings.grid, "Hex grid");
    ui.checkbox(&mut settings.numbers, "Hex numbers");
}
