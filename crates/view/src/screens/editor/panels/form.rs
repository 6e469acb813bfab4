//! Fields that change a scenario's keys.

use bevy_egui::egui::{self, Align, Layout, Ui, vec2};
use skedaddle_files::Edit;
use strum::VariantArray;

use super::super::draft::{Typing, Work};
use crate::app::words::capitalised;
use crate::theme::fields::{Kind, field};
use crate::theme::{button, pick};

/// Each variant of an enum, with its name.
pub fn named<T: VariantArray + ToString + Copy>() -> impl Iterator<Item = (T, String)> {
    T::VARIANTS.iter().map(|&value| (value, capitalised(value)))
}

pub struct Form<'a> {
    typing: &'a mut Typing,
    pub works: Vec<Work>,
}

/// A line with a label of a fixed width.
pub fn labelled<T>(ui: &mut Ui, label: &str, contents: impl FnOnce(&mut Ui) -> T) -> T {
    let line = ui.horizontal_top(|ui| {
        ui.allocate_ui_with_layout(vec2(78.0, 22.0), Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_size(vec2(78.0, 22.0));
            ui.label(label);
        });
        ui.vertical(contents).inner
    });
    line.inner
}

impl<'a> Form<'a> {
    pub fn new(typing: &'a mut Typing) -> Self {
        Self { typing, works: Vec::new() }
    }

    /// What has been asked for. What was typed comes first, once its field is left or has gone.
    pub fn finish(mut self, context: &egui::Context) -> Vec<Work> {
        let left =
            self.typing.0.take_if(|(field, ..)| !context.memory(|memory| memory.has_focus(*field)));
        self.works.splice(..0, left.map(|(.., work)| work));
        self.works
    }

    pub fn edit(&mut self, edit: Edit) {
        self.works.push(Work::Edit(edit));
    }

    /// `name` tells it from every other field. With no `rows` it is one line. `hint` shows when it is empty.
    pub fn field(
        &mut self,
        ui: &mut Ui,
        name: &str,
        stored: &str,
        hint: &str,
        rows: usize,
        work: impl FnOnce(String) -> Work,
    ) {
        let id = egui::Id::new(("field", name));
        let mut text = self
            .typing
            .0
            .as_ref()
            .filter(|(field, ..)| *field == id)
            .map_or(stored, |(_, text, _)| text)
            .to_owned();
        let kind = if rows == 0 { Kind::Line } else { Kind::Prose };
        if field(ui, id, kind, &mut text, hint).changed() {
            let earlier = self.typing.0.replace((id, text.clone(), work(text)));
            self.works.extend(earlier.filter(|(field, ..)| *field != id).map(|(.., work)| work));
        }
    }

    pub fn text(&mut self, ui: &mut Ui, label: &str, key: &str, stored: &str, hint: &str) {
        labelled(ui, label, |ui| {
            self.field(ui, key, stored, hint, 0, |text| Work::Edit(Edit::Text(key.into(), text)));
        });
    }

    pub fn prose(&mut self, ui: &mut Ui, label: &str, key: &str, stored: &str) {
        ui.label(label);
        self.field(ui, key, stored, "", 2, |text| Work::Edit(Edit::Text(key.into(), text)));
    }

    pub fn number(
        &mut self,
        ui: &mut Ui,
        label: &str,
        key: &str,
        stored: Option<impl ToString>,
        hint: &str,
    ) {
        let stored = stored.map(|number| number.to_string()).unwrap_or_default();
        labelled(ui, label, |ui| {
            self.field(ui, key, &stored, hint, 0, |text| Work::Edit(Edit::Value(key.into(), text)));
        });
    }

    /// Each choice is stored as its own words in lower case.
    pub fn choice<T: PartialEq + Copy + ToString>(
        &mut self,
        ui: &mut Ui,
        label: &str,
        key: &str,
        mut stored: T,
        choices: &[T],
    ) {
        if labelled(ui, label, |ui| {
            pick(ui, &mut stored, choices.iter().map(|&choice| (choice, capitalised(choice))))
        }) {
            self.edit(Edit::Text(key.into(), stored.to_string().to_lowercase()));
        }
    }

    pub fn flag(&mut self, ui: &mut Ui, label: &str, key: &str, mut stored: bool) {
        if ui.checkbox(&mut stored, label).changed() {
            self.edit(Edit::Value(key.into(), stored.to_string()));
        }
    }

    /// A button that takes out a key, or an item of a list.
    pub fn removal(&mut self, ui: &mut Ui, words: &str, key: &str) {
        if button(ui, words).clicked() {
            self.edit(Edit::Value(key.into(), String::new()));
        }
    }

    /// A button that adds to a list.
    pub fn addition(&mut self, ui: &mut Ui, words: &str, key: &str, item: String) {
        if button(ui, words).clicked() {
            self.edit(Edit::Append(key.into(), item));
        }
    }
}
