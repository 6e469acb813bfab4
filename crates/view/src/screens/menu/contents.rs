//! The list at the left, and which of its pages is open.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align, Frame, Layout, RichText, Ui};

use super::library::{Library, resume, title};
use super::setup::Setup;
use crate::app::navigation::{Dialog, Go};
use crate::panels::briefing::describe;
use crate::storage::Files;
use crate::theme::{self, Canvas, DIM, GO, GOLD, PAPER, primary};

#[derive(Resource, Debug, Clone, Copy, PartialEq, Eq)]
pub enum Page {
    Battle(usize),
    Random,
    /// A scenario that the player has opened.
    Brought,
    /// One of those in his folder.
    Own(usize),
    Editor,
    Lessons,
    Games,
}

/// Fills the rest of the window with a page.
pub fn page(canvas: &mut Canvas, contents: impl FnOnce(&mut Ui)) {
    let frame = Frame::new().fill(theme::PANEL).inner_margin(26);
    canvas.dock("page", |ui| _ = egui::CentralPanel::default().frame(frame).show(ui, contents));
}

pub fn show(
    mut canvas: Canvas,
    library: Res<Library>,
    setup: Res<Setup>,
    files: Res<Files>,
    mut open: ResMut<Page>,
    mut dialog: ResMut<NextState<Dialog>>,
    mut go: MessageWriter<Go>,
) {
    let panel =
        egui::Panel::left("menu").exact_size(270.0).resizable(false).show_separator_line(false);
    canvas.dock("menu", |ui| {
        panel.frame(theme::dark_bar().inner_margin(24)).show(ui, |ui| {
            theme::on_dark(ui);
            let foot = egui::Panel::bottom("menu foot").resizable(false).show_separator_line(false);
            foot.frame(Frame::new())
                .show(ui, |ui| ui.horizontal(|ui| ways_out(ui, &files, &mut dialog, &mut go)));
            egui::ScrollArea::vertical().show(ui, |ui| {
                ui.with_layout(Layout::top_down_justified(Align::Min), |ui| {
                    contents(ui, &library, &setup, &mut open, &mut go);
                });
            });
        });
    });
}

fn contents(
    ui: &mut Ui,
    library: &Library,
    setup: &Setup,
    open: &mut Page,
    go: &mut MessageWriter<Go>,
) {
    ui.label(RichText::new("Skedaddle").font(theme::serif(50.0)));
    ui.label(
        RichText::new("The fighting withdrawal, 1861\u{2013}65")
            .font(theme::serif(16.0))
            .color(GOLD),
    );
    ui.add_space(16.0);
    if let Some((path, record)) = library.unfinished() {
        if primary(ui, "Continue", "", GO).clicked() {
            go.write(resume(path, record));
        }
        ui.label(
            RichText::new(format!("{}. {}.", record.scenario().name, describe(record)))
                .small()
                .color(DIM),
        );
        ui.add_space(10.0);
    }
    ui.visuals_mut().selection.bg_fill = theme::TRACK;
    let item = |ui: &mut Ui, words: &str, chosen| {
        ui.add(egui::Button::new(RichText::new(words).font(theme::serif(20.0))).selected(chosen))
            .clicked()
    };
    let battles = library.battles.iter().enumerate().map(|(number, file)| {
        (
            if file.campaign().is_some() { "The campaign" } else { file.scenario.name.as_str() },
            Page::Battle(number),
        )
    });
    let pages = [("Lessons", Page::Lessons)].into_iter().chain(battles);
    let own =
        library.own.iter().enumerate().filter_map(|(number, (_, file))| {
            Some((title(file.as_ref().ok()?), Page::Own(number)))
        });
    let pages = pages.chain(own).chain(setup.brought().map(|file| (title(file), Page::Brought)));
    for (words, page) in pages.chain([
        ("Random battle", Page::Random),
        ("The editor", Page::Editor),
        ("Past games", Page::Games),
    ]) {
        let words = &crate::app::words::shortened(words, 24);
        if item(ui, words, *open == page) {
            *open = page;
        }
    }
}

fn ways_out(ui: &mut Ui, files: &Files, next: &mut NextState<Dialog>, go: &mut MessageWriter<Go>) {
    for (words, dialog) in [("Rules", Dialog::Rulebook), ("Settings", Dialog::Settings)] {
        if ui.button(RichText::new(words).color(PAPER)).clicked() {
            next.set(dialog);
        }
    }
    match &files.browser {
        Some(browser) => {
            let hint = "A scenario or a game's record. One can also be dropped on the page.";
            if ui.button("Open a file").on_hover_text(hint).clicked() {
                browser.pick();
            }
        }
        None => _ = go.write_batch(ui.button("Quit").clicked().then_some(Go::Quit)),
    }
}
