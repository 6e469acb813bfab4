//! The editor's sheets: a name to save under, the question on leaving, and the file as text.

use bevy::prelude::*;
use bevy_egui::egui::{self, RichText};

use super::super::draft::Draft;
use super::super::file::Save;
use super::super::retyping::Retyping;
use crate::app::navigation::{Dialog, Leaving};
use crate::panels::sheet::{Sheet, scrolled};
use crate::storage::{Files, file_stem};
use crate::theme::fields::{Kind, field};
use crate::theme::{DANGER, GO, button, note, primary};

#[derive(Resource, Default)]
pub struct Typed {
    name: String,
}

pub fn suggest_name<D: Draft>(editor: If<Res<D>>, mut typed: ResMut<Typed>) {
    typed.name = file_stem(editor.playable().title());
}

pub fn save_as(
    mut sheet: Sheet,
    files: Res<Files>,
    mut typed: ResMut<Typed>,
    mut save: MessageWriter<Save>,
) {
    sheet.show("Save as", 460.0, "Esc", |ui, dialog| {
        let field = field(ui, "name".into(), Kind::Line, &mut typed.name, "");
        let is_entered =
            field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
        if ui.memory(|memory| memory.focused().is_none()) && !field.lost_focus() {
            field.request_focus();
        }
        let place = match files.browser {
            Some(_) => "It is kept in this browser, and listed in the menu.".into(),
            None => format!(
                "It goes in {}, and is listed in the menu, unless you give a whole path.",
                files.folders.scenarios.display()
            ),
        };
        note(ui, place);
        if (primary(ui, "Save", "Enter", GO).clicked() || is_entered)
            && !typed.name.trim().is_empty()
        {
            save.write(Save::As(typed.name.trim().into()));
            dialog.set(Dialog::None);
        }
    });
}

pub fn unsaved(mut sheet: Sheet, leaving: Res<Leaving>, mut save: MessageWriter<Save>) {
    sheet.show("Save your changes?", 420.0, "Esc", |ui, dialog| {
        ui.label("This scenario has changes that are not saved.");
        ui.add_space(8.0);
        let keeps = primary(ui, "Save them", "", GO).clicked();
        let (drops, stays) = ui
            .horizontal_wrapped(|ui| {
                (
                    button(ui, "Leave without saving").clicked(),
                    button(ui, "Go on editing").clicked(),
                )
            })
            .inner;
        save.write_batch(keeps.then(|| Save::Keep(leaving.0.clone())));
        save.write_batch(drops.then(|| Save::Discard(leaving.0.clone())));
        if keeps || drops || stays {
            dialog.set(Dialog::None);
        }
    });
}

pub fn text<D: Draft>(mut sheet: Sheet, mut editor: If<ResMut<D>>, mut retyping: ResMut<Retyping>) {
    sheet.show("The scenario as text", 860.0, "Esc", |ui, dialog| {
        let foot = if retyping.refusal.is_some() { 150.0 } else { 44.0 };
        scrolled(ui, foot, |ui| {
            field(ui, "text".into(), Kind::Code, &mut retyping.text, "");
        });
        if let Some(refusal) = &retyping.refusal {
            ui.label(RichText::new(refusal).small().color(DANGER));
        }
        ui.horizontal(|ui| {
            ui.spacing_mut().interact_size.y = ui.spacing().interact_size.y.max(32.0);
            if button(ui, "Throw away my changes").clicked() {
                retyping.load(&**editor);
                dialog.set(Dialog::None);
            }
            if primary(ui, "Apply", "", GO).clicked() && retyping.apply(&mut **editor) {
                dialog.set(Dialog::None);
            }
        });
    });
}
