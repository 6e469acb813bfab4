//! The bar along the top: the title, the clock, the score, the tally of men, and the way to everything else.

use bevy::ecs::system::SystemParam;
use bevy::prelude::{MessageWriter, NextState, Res, ResMut, State};
use bevy_egui::egui::{self, Align, Align2, Layout, RichText, Ui, vec2};
use skedaddle_files::Lines;
use skedaddle_rules::Side;

use super::gauge::Gauge;
use super::moment::Moment;
use super::{sheet, tally};
use crate::app::lessons::Lesson;
use crate::app::navigation::{Dialog, Go, Launch};
use crate::app::settings::{Settings, adjust};
use crate::online::Connection;
use crate::playback::forecast::Forecast;
use crate::storage::Files;
use crate::theme::{self, Canvas, DIM, PAPER, Shape, button};
use crate::transfer::download::Download;

#[derive(SystemParam)]
pub struct TopBar<'w> {
    canvas: Canvas<'w>,
    settings: ResMut<'w, Settings>,
    dialog: ResMut<'w, NextState<Dialog>>,
    open: Res<'w, State<Dialog>>,
    go: MessageWriter<'w, Go>,
    forecast: Option<Res<'w, Forecast>>,
    lesson: Option<Res<'w, Lesson>>,
    files: Res<'w, Files>,
    connection: Option<Res<'w, Connection>>,
    download: MessageWriter<'w, Download>,
}

/// What one of its buttons does.
#[derive(Clone, Copy)]
enum Way {
    Open(Dialog),
    Download,
    Leave,
}

impl TopBar<'_> {
    /// `eyes` is the side that is looking, `extra` is the screen's own dialog, and `game` is what a
    /// browser can download.
    pub fn show<'a>(
        &mut self,
        moment: impl Into<Moment<'a>>,
        eyes: Side,
        extra: Option<(&str, Dialog)>,
        game: Option<&dyn Lines>,
    ) {
        let moment = &moment.into();
        // A scripted lesson is not played to win.
        let forecast = self.forecast.as_ref().filter(|_| self.lesson.is_none());
        let gauge = forecast
            .zip(moment.scored)
            .map(|(forecast, position)| Gauge::of(position, forecast, eyes));
        let dialogs =
            extra.into_iter().chain([("Rules", Dialog::Rulebook), ("Settings", Dialog::Settings)]);
        let download = game.and(self.files.browser.as_ref()).map(|_| ("Download", Way::Download));
        let messages = self.connection.as_deref().map(super::online::button_words);
        let ways: Vec<_> = (messages.as_deref().map(|words| (words, Way::Open(Dialog::Online))))
            .or(download)
            .into_iter()
            .chain(dialogs.map(|(words, dialog)| (words, Way::Open(dialog))))
            .collect();
        let taken = if Shape::of(self.canvas.context()).is_compact() {
            self.compact(moment, eyes, gauge.as_ref(), &ways)
        } else {
            self.wide(moment, eyes, gauge.as_ref(), &ways)
        };
        match taken {
            Some(Way::Open(dialog)) => self.dialog.set(dialog),
            Some(Way::Download) => _ = self.download.write_batch(game.map(Download::of)),
            Some(Way::Leave) => _ = self.go.write(Launch::Menu.into()),
            None => {}
        }
    }

    fn wide(
        &mut self,
        moment: &Moment,
        eyes: Side,
        gauge: Option<&Gauge>,
        ways: &[(&str, Way)],
    ) -> Option<Way> {
        let mut taken = None;
        bar(&mut self.canvas, |ui| {
            let has_room = ui.available_width() > 1150.0;
            for &(words, way) in [("Menu", Way::Leave)].iter().chain(ways.iter().rev()) {
                taken = taken.or(ui.button(words).clicked().then_some(way));
            }
            if moment.is_on_hexes {
                ui.menu_button("Layers", |ui| {
                    ui.reset_style();
                    adjust(&mut self.settings, |settings| layers(ui, settings));
                });
            }
            ui.add_space(14.0);
            if has_room || gauge.is_none() {
                tally::show(ui, moment, eyes, 286.0);
                ui.add_space(14.0);
            }
            gauge.zip(moment.scored).inspect(|(gauge, position)| gauge.show(ui, position, 206.0));
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| heading(ui, moment));
        });
        taken
    }

    /// The clock and the score, and one button for a sheet with all the rest.
    fn compact(
        &mut self,
        moment: &Moment,
        eyes: Side,
        gauge: Option<&Gauge>,
        ways: &[(&str, Way)],
    ) -> Option<Way> {
        let (scenario, mut taken) = (moment.scenario, None);
        bar(&mut self.canvas, |ui| {
            taken = ui.button("Menu").clicked().then_some(Way::Open(Dialog::Bar));
            let room = ui.available_rect_before_wrap();
            let (painter, middle) = (ui.painter_at(room), room.left_center());
            painter.text(middle, Align2::LEFT_BOTTOM, &moment.turn, theme::bold(ui), PAPER);
            let (words, colour) = gauge.map_or(
                (if moment.is_on_hexes { &scenario.name } else { &moment.now }, DIM),
                |gauge| (&gauge.heading, gauge.colour()),
            );
            painter.text(
                middle + vec2(0.0, 1.0),
                Align2::LEFT_TOP,
                words,
                theme::small(ui),
                colour,
            );
        });
        let contents = |ui: &mut Ui| {
            theme::dark_bar().corner_radius(5).inner_margin(8).show(ui, |ui| {
                ui.label(theme::strong(&moment.now, PAPER));
                gauge
                    .zip(moment.scored)
                    .inspect(|(gauge, position)| gauge.show(ui, position, ui.available_width()));
                tally::show(ui, moment, eyes, ui.available_width());
            });
            ui.horizontal_wrapped(|ui| {
                for &(words, way) in ways.iter().chain(&[("To the main menu", Way::Leave)]) {
                    taken = taken.or(button(ui, words).clicked().then_some(way));
                }
            });
            if moment.is_on_hexes {
                theme::section(ui, "On the map");
                adjust(&mut self.settings, |settings| layers(ui, settings));
            }
        };
        if *self.open.get() == Dialog::Bar {
            sheet::show(
                self.canvas.context(),
                &mut self.dialog,
                &scenario.name,
                480.0,
                "",
                |ui, _| {
                    sheet::scrolled(ui, 0.0, contents);
                },
            );
        }
        taken
    }
}

/// It is filled from the right.
fn bar(canvas: &mut Canvas, contents: impl FnOnce(&mut Ui)) {
    let bar = egui::Panel::top("top").exact_size(46.0).resizable(false).show_separator_line(false);
    canvas.dock_on(theme::FRAME, "top", |ui| {
        bar.frame(theme::dark_bar().fill(egui::Color32::TRANSPARENT)).show(ui, |ui| {
            theme::on_dark(ui);
            ui.spacing_mut().item_spacing.x = 0.0;
            ui.with_layout(Layout::right_to_left(Align::Center), contents);
        });
    });
}

fn heading(ui: &mut Ui, moment: &Moment) {
    let scenario = moment.scenario;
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
        ui.label(theme::strong(&moment.now, PAPER));
        ui.label(RichText::new(&moment.turn).small().color(DIM));
    });
}

fn layers(ui: &mut Ui, settings: &mut Settings) {
    ui.checkbox(&mut settings.figures, "Figures, close up");
    ui.checkbox(&mut settings.threats, "Threat zones");
    ui.checkbox(&mut settings.orders, "Standing orders and roads out");
    ui.checkbox(&mut settings.moves, "Last moves and fights");
    if !theme::is_compact(ui) {
        ui.checkbox(&mut settings.minimap, "Minimap");
    }
    ui.checkbox(&mut settings.grid, "Hex grid");
    ui.checkbox(&mut settings.numbers, "Hex numbers");
}
