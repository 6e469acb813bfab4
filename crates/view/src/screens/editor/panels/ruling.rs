//! The page for the ruling on a retreat.

use bevy_egui::egui::{RichText, Ui};
use skedaddle_chart::Format;
use skedaddle_files::{Markup, Players, Record};
use skedaddle_rules::RetreatKind;

use super::super::draft::Work;
use super::super::state::Editor;
use super::Buttons;
use super::form::{Form, labelled};
use crate::playback::export::{Export, Subject};
use crate::theme::{button, pick, section};
use crate::transfer::clipboard::CopyText;

pub fn show(ui: &mut Ui, form: &mut Form, buttons: &mut Buttons, editor: &Editor) {
    let mut kind = editor.kind;
    if pick(ui, &mut kind, [(RetreatKind::Retreat, "Retreat"), (RetreatKind::Rout, "Rout")]) {
        form.works.push(Work::Kind(kind));
    }
    let (Some(ruling), Some(from), Some(attacker)) =
        (editor.ruling(), editor.defender, editor.attacker)
    else {
        return;
    };
    let report = ruling.report();
    labelled(ui, "Copy as", |ui| {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            for (words, markup) in
                [("Text", Markup::Text), ("BBCode", Markup::BbCode), ("Markdown", Markup::Markdown)]
            {
                if button(ui, words).clicked() {
                    buttons.copy.write(CopyText(report.render(markup)));
                }
            }
        });
    });
    labelled(ui, "Export", |ui| {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            for format in [Format::Png, Format::Gif, Format::Svg] {
                if button(ui, &format.extension().to_uppercase()).clicked() {
                    let subject = Subject::Ruling {
                        from,
                        attacker,
                        kind: editor.kind,
                        toward: editor.toward,
                    };
                    buttons.export.write(Export::new(
                        Record::begin(&editor.file, 0, Players::default()),
                        None,
                        subject,
                        format,
                        false,
                    ));
                }
            }
        });
    });
    form.works
        .extend(button(ui, "Apply it to the position").clicked().then_some(Work::ApplyRuling));
    for block in report.render(Markup::Text).split("\n\n").skip(1) {
        match block.split_once("\n--") {
            Some((heading, _)) => section(ui, heading),
            None => _ = ui.label(RichText::new(block.trim_end()).small()),
        }
    }
}
