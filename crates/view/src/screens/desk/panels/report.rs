//! A report, and the ways of passing it on.

use std::ops::RangeInclusive;

use bevy_egui::egui::{self, Ui};
use skedaddle_campaign::Campaign;
use skedaddle_chart::Format;
use skedaddle_desk::Adjudication;
use skedaddle_files::{Block, Markup, Report};

use crate::screens::desk::posts::Whose;
use crate::screens::desk::umpiring::{Ask, Page, Umpiring};
use crate::theme::{DANGER, GO, INK, button, choice, note, primary, strong, verb};

pub fn show(ui: &mut Ui, game: &Umpiring, reader: Whose, turn: Option<u16>) -> Option<Ask> {
    let turns = game.record.snapshot(0).clock.turn..=Adjudication::last_turn(&game.record);
    let about = About { turns, has_run: game.can_take_back(), has_fog: game.record.scenario().fog };
    page(ui, &game.told.as_ref()?.report, &about, reader, turn)
}

/// What a report's page needs to know of its game.
pub struct About {
    pub turns: RangeInclusive<u16>,
    /// Whether posts have been adjudicated since the desk was opened.
    pub has_run: bool,
    pub has_fog: bool,
}

pub fn page(
    ui: &mut Ui,
    report: &Report,
    about: &About,
    reader: Whose,
    turn: Option<u16>,
) -> Option<Ask> {
    let mut asked = None;
    let mut on = |button: egui::Response, ask| asked = asked.or(button.clicked().then_some(ask));
    ui.horizontal_wrapped(|ui| {
        let open = |turn| Ask::Open(Page::Report(reader, turn));
        let shown = turn.unwrap_or(*about.turns.end());
        let is_run = turn.is_none() && about.has_run;
        if about.has_run {
            on(choice(ui, "The last posts", is_run), open(None));
        }
        on(choice(ui, &format!("All of turn {shown}"), !is_run), open(Some(shown)));
        for (words, to) in
            [("Earlier", shown.saturating_sub(1)), ("Later", shown.saturating_add(1))]
        {
            if about.turns.contains(&to) {
                on(button(ui, words), open(Some(to)));
            }
        }
    });
    let markup = copy_buttons(ui);
    ui.horizontal_wrapped(|ui| {
        on(button(ui, "The map"), Ask::Picture(Format::Png));
        on(button(ui, "Animation"), Ask::Picture(Format::Gif));
        let hint = "The game so far, to be replayed. It has no dice to come, and only what this reader knows.";
        on(button(ui, "Record for readers").on_hover_text(hint), Ask::ReadersCopy);
    });
    match reader {
        None if about.has_fog => {
            ui.label(strong("This shows both armies. It is not for the players.", DANGER));
        }
        Some(side) => {
            note(ui, format!("The report and the map are as the {side} player is to see them."));
        }
        None => {}
    }
    lay_out(ui, report);
    asked.or(markup.map(Ask::Copy))
}

pub fn foot(ui: &mut Ui, game: &Umpiring) -> Option<Ask> {
    let next =
        Campaign::of(&game.record).and_then(|campaign| campaign.next_name().map(String::from));
    let row = ui.horizontal(|ui| {
        ui.spacing_mut().interact_size.y = ui.spacing().interact_size.y.max(32.0);
        let back = game.can_take_back() && verb(ui, "Take it back", "", None).clicked();
        let on = match (next, game.record.position(usize::MAX).to_act()) {
            (Some(next), _) => {
                primary(ui, &format!("On to {next}"), "", GO).clicked().then_some(Ask::NextBattle)
            }
            (None, Some(side)) => primary(ui, "The next posts", "", GO)
                .clicked()
                .then_some(Ask::Open(Page::Post(Some(side)))),
            (None, None) => None,
        };
        on.or(back.then_some(Ask::TakeBack))
    });
    row.inner
}

pub fn copy_buttons(ui: &mut Ui) -> Option<Markup> {
    let kinds = [
        (Markup::Text, "Copy as text"),
        (Markup::BbCode, "BBCode"),
        (Markup::Markdown, "Markdown"),
    ];
    let mut chosen = None;
    ui.horizontal_wrapped(|ui| {
        for (markup, words) in kinds {
            chosen = chosen.or(button(ui, words)
                .on_hover_text("Copies the report.")
                .clicked()
                .then_some(markup));
        }
    });
    chosen
}

pub fn lay_out(ui: &mut Ui, report: &Report) {
    for block in report.blocks() {
        match block {
            Block::Heading(words) => {
                ui.add_space(6.0);
                ui.add(egui::Label::new(strong(words, INK)).wrap());
            }
            Block::Paragraph(words) => _ = ui.add(egui::Label::new(words).wrap()),
            Block::List { numbered, items } => {
                for (number, item) in (1..).zip(items) {
                    ui.horizontal_top(|ui| {
                        ui.label(if *numbered { format!("{number}.") } else { "\u{b7}".into() });
                        ui.add(egui::Label::new(item).wrap());
                    });
                }
            }
        }
    }
}
