//! A club's roster: how its columns are read, what is to be settled, and the result.

use bevy::prelude::*;
use bevy_egui::egui::{self, Frame, Id, RichText, Ui};
use skedaddle_desk::Evacuation;
use skedaddle_files::Roster;
use skedaddle_rules::{Side, Trap};

use super::report::{copy_buttons, lay_out};
use crate::app::frame::Redraw;
use crate::app::navigation::{Go, Launch, Notice};
use crate::app::words::{plural, sentence, shortened};
use crate::screens::desk::club::{Business, Club};
use crate::screens::desk::words::{dice_left, without_flags};
use crate::storage::Files;
use crate::theme::fields::{Kind, field, number};
use crate::theme::{
    self, Canvas, DANGER, GO, Shape, WARNING, button, note, pick, primary, section, strong,
};
use crate::transfer::arrivals::Pick;
use crate::transfer::clipboard::CopyText;

/// A sheet may have thousands of columns, which nobody would go through here.
const MOST_HEADINGS: usize = 40;

pub fn show(
    mut canvas: Canvas,
    mut club: ResMut<Club>,
    files: Res<Files>,
    mut notice: ResMut<Notice>,
    mut go: MessageWriter<Go>,
    mut picks: MessageWriter<Pick>,
    mut copy: MessageWriter<CopyText>,
    mut redraw: ResMut<Redraw>,
) {
    let (club, is_compact) = (&mut *club, Shape::of(canvas.context()).is_compact());
    let before = club.sheet.clone();
    canvas.dock("bar", |ui| {
        let bar = egui::Panel::top("bar").exact_size(46.0).resizable(false);
        bar.frame(theme::dark_bar()).show(ui, |ui| {
            theme::on_dark(ui);
            ui.horizontal_centered(|ui| {
                go.write_batch(ui.button("\u{2190} Menu").clicked().then(|| Launch::Menu.into()));
                picks.write_batch(ui.button("Open a file").clicked().then_some(Pick));
                ui.add(
                    egui::Label::new(RichText::new(&club.sheet.name).font(theme::serif(20.0)))
                        .truncate(),
                );
            });
        });
    });
    let mut result = |ui: &mut Ui, club: &mut Club| {
        if club.is_pending() {
            if primary(ui, "Save the roster, and go on with it", "", GO).clicked() {
                notice.0 = Some(club.save(&files).unwrap_or_else(|cause| cause));
            } else if button(ui, "Throw this result away").clicked() {
                club.settled = None;
            }
        }
        let report = match (&club.settled, &club.saved) {
            (Some(Ok(settlement)), _) => {
                dice_left(&settlement.dice_left).map(|words| ui.colored_label(WARNING, words));
                &settlement.report
            }
            (Some(Err(cause)), _) => {
                ui.label(strong(cause, DANGER));
                return;
            }
            (None, Some(report)) => {
                ui.label(strong(format!("This is entered in {}.", club.sheet.name), GO));
                report
            }
            (None, None) => {
                return note(ui, "The report comes here. Nothing changes in your own file.");
            }
        };
        copy.write_batch(copy_buttons(ui).map(|markup| CopyText(report.render(markup))));
        lay_out(ui, report);
    };
    // Anything more would be worked out from the roster as it was before this result.
    let form = |ui: &mut Ui, club: &mut Club| {
        if club.is_pending() {
            ui.label("This result is not in the roster yet. Save it, or throw it away, to go on.");
        } else {
            form(ui, club);
        }
    };
    let frame = Frame::new().fill(theme::PANEL);
    canvas.dock("roster", |ui| {
        if !is_compact {
            let left = egui::Panel::left("form").exact_size(460.0).resizable(false).frame(frame);
            left.show(ui, |ui| theme::scrolling(ui, "form".into(), false, |ui| form(ui, club)));
        }
        egui::CentralPanel::default().frame(frame).show(ui, |ui| {
            theme::scrolling(ui, "result".into(), false, |ui| {
                if is_compact {
                    form(ui, club);
                }
                result(ui, club);
            });
        });
    });
    if before != club.sheet || canvas.context().input(|input| input.pointer.any_click()) {
        redraw.request();
    }
}

fn form(ui: &mut Ui, club: &mut Club) {
    if club.sheet.file.is_empty() {
        let hint = "Copy the rows from your spreadsheet, with their headings, and paste them here.";
        let room = egui::ScrollArea::vertical().max_height(130.0).min_scrolled_height(130.0);
        room.show(ui, |ui| field(ui, "roster".into(), Kind::Code, &mut club.sheet.pasted, hint));
    }
    match &club.roster {
        None => return,
        Some(Err(cause)) => _ = ui.label(strong(cause, DANGER)),
        Some(Ok(roster)) => {
            ui.label(strong(armies(roster), GO));
            let warnings = roster
                .warnings
                .iter()
                .take(5)
                .map(|warning| sentence(without_flags(&warning.message)));
            warnings.for_each(|warning| _ = ui.colored_label(WARNING, warning));
            business(ui, club);
        }
    }
    section(ui, "How it is read");
    columns(ui, club);
    club.roster.iter().flatten().flat_map(|roster| &roster.notes).for_each(|words| note(ui, words));
    ui.label("Settings, one to a line");
    field(
        ui,
        "settings".into(),
        Kind::Prose,
        &mut club.sheet.settings,
        "None. For example: rearguard.casting=30",
    );
}

fn armies(roster: &Roster) -> String {
    let army = |side: Side| {
        let units = roster.scenario.formations.iter().filter(|unit| unit.side == side).count();
        (units > 0).then(|| plural(units, &format!("{side} unit")))
    };
    Side::BOTH.into_iter().filter_map(army).collect::<Vec<_>>().join(" and ")
}

fn columns(ui: &mut Ui, club: &mut Club) {
    let mut chosen = None;
    for (place, (heading, key)) in club.headings.iter().take(MOST_HEADINGS).enumerate() {
        ui.horizontal(|ui| {
            let picker = egui::ComboBox::from_id_salt(("column", place)).width(130.0);
            picker.selected_text(key.unwrap_or("not read")).show_ui(ui, |ui| {
                for own in [None].into_iter().chain(Roster::column_keys().map(Some)) {
                    if ui.selectable_label(own == *key, own.unwrap_or("not read")).clicked() {
                        chosen = Some((heading.clone(), own.unwrap_or("none")));
                    }
                }
            });
            ui.add(egui::Label::new(shortened(heading, 40)).truncate());
        });
    }
    if let Some((heading, key)) = chosen {
        club.set_column(&heading, key);
    }
}

fn business(ui: &mut Ui, club: &mut Club) {
    let all = [
        (Business::Pursuit, "Pursuit"),
        (Business::Evacuation, "Evacuation"),
        (Business::Muster, "Muster"),
    ];
    pick(ui, &mut club.business, all);
    ui.separator();
    let words = match club.business {
        Business::Pursuit => {
            let pursuit = &mut club.pursuit;
            pick(
                ui,
                &mut pursuit.withdrawing,
                Side::BOTH.map(|side| (side, format!("{side} withdraws"))),
            );
            let traps = [
                (None, "Play it out"),
                (Some(Trap::Pinned), "Pinned on the table"),
                (Some(Trap::CutOff), "Road blocked"),
            ];
            pick(ui, &mut pursuit.trap, traps);
            ui.checkbox(&mut pursuit.surrenders, "A trapped rearguard surrenders");
            "Settle the pursuit"
        }
        Business::Evacuation => {
            evacuation(ui, club);
            "Work out the sailings"
        }
        Business::Muster => {
            ui.horizontal(|ui| {
                ui.label("Campaign turns that pass");
                number(ui, "turns", &mut club.turns, 0..=999);
            });
            "Call the roll"
        }
    };
    if club.business != Business::Muster {
        line(ui, "Real dice", &mut club.dice, "None: the game rolls its own");
    }
    if primary(ui, words, "", GO).clicked() {
        club.settle();
    }
}

fn evacuation(ui: &mut Ui, club: &mut Club) {
    let evacuation = &mut club.evacuation;
    line(ui, "Start", &mut evacuation.start, "A date and a time");
    line(ui, "Deadline", &mut club.deadline, "None, or a time such as 6 am");
    ui.horizontal(|ui| {
        for (words, count) in
            [("Ports", &mut evacuation.ports), ("Beaches", &mut evacuation.beaches)]
        {
            ui.label(words);
            let mut typed = u16::from(*count);
            number(ui, words, &mut typed, 0..=Evacuation::MOST_SITES.into());
            *count = typed as u8;
        }
    });
    ui.checkbox(&mut evacuation.without_equipment, "Leave the equipment behind");
}

fn line(ui: &mut Ui, words: &str, text: &mut String, hint: &str) {
    ui.horizontal(|ui| {
        ui.label(words);
        field(ui, Id::new(words), Kind::Line, text, hint);
    });
}
