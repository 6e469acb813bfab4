//! Every place where text is typed.
//!
//! In a page the browser does the typing, in a field of its own that is laid over ours. Only that
//! has a touch keyboard, composed letters and the system's shortcuts.

use std::ops::RangeInclusive;

use bevy_egui::egui::{self, Id, Response, TextEdit, Ui, vec2};
use serde::Serialize;

use super::shape::is_compact;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Line,
    Number,
    Prose,
    Code,
}

/// One that is on the screen.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Field {
    #[serde(skip)]
    pub id: Id,
    pub name: String,
    pub kind: Kind,
    /// The left, top, width and height of as much as shows, in the window's own points.
    pub place: [f32; 4],
    pub text: String,
    /// The letters before the cursor, if it has the focus.
    pub cursor: Option<usize>,
}

/// What passes between the fields and the page, in egui's memory.
#[derive(Clone, Default)]
pub struct Fields {
    pub shown: Vec<Field>,
    /// A field's whole new text.
    pub typed: Vec<(Id, String)>,
}

impl Fields {
    pub fn with<T>(context: &egui::Context, work: impl FnOnce(&mut Self) -> T) -> T {
        context.data_mut(|data| work(data.get_temp_mut_or_default(Id::NULL)))
    }
}

/// It is as wide as there is room. `hint` shows while it is empty.
pub fn field(ui: &mut Ui, id: Id, kind: Kind, text: &mut String, hint: &str) -> Response {
    let typed =
        Fields::with(ui.ctx(), |fields| fields.typed.extract_if(.., |(to, _)| *to == id).last());
    let is_typed = typed.map(|(_, typed)| *text = typed).is_some();
    let editor = match kind {
        Kind::Line | Kind::Number => TextEdit::singleline(text),
        Kind::Prose => TextEdit::multiline(text).desired_rows(2),
        Kind::Code => TextEdit::multiline(text).code_editor(),
    };
    let margin = vec2(5.0, if is_compact(ui) { 13.0 } else { 3.0 });
    let mut shown =
        editor.id(id).hint_text(hint).margin(margin).desired_width(f32::INFINITY).show(ui);
    // What is typed in a short field nearly always replaces what is there.
    if shown.response.gained_focus() && matches!(kind, Kind::Line | Kind::Number) {
        shown
            .state
            .cursor
            .set_char_range(Some(egui::text::CCursorRange::select_all(&shown.galley)));
        shown.state.clone().store(ui.ctx(), id);
    }
    let mut response = shown.response.response.clone();
    if is_typed {
        response.mark_changed();
    }
    let (has_focus, is_in_reach) =
        ui.memory(|memory| (memory.has_focus(id), memory.allows_interaction(ui.layer_id())));
    let seen = response.rect.intersect(ui.clip_rect());
    if has_focus || (is_in_reach && seen.is_positive()) {
        let place = [seen.left(), seen.top(), seen.width(), seen.height()];
        let cursor = shown.state.cursor.char_range().map_or(0, |range| range.primary.index.into());
        let field = Field {
            id,
            name: id.value().to_string(),
            kind,
            place: place.map(|points| points * ui.ctx().zoom_factor()),
            text: text.clone(),
            cursor: has_focus.then_some(cursor),
        };
        Fields::with(ui.ctx(), |fields| fields.shown.push(field));
    }
    response
}

/// A small one for a whole number, which is kept within a range.
pub fn number(ui: &mut Ui, name: &str, value: &mut u16, range: RangeInclusive<u16>) {
    let id = Id::new(("number", name));
    let typing =
        ui.data(|data| data.get_temp(id)).filter(|_| ui.memory(|memory| memory.has_focus(id)));
    let mut text: String = typing.unwrap_or_else(|| value.to_string());
    ui.allocate_ui(vec2(52.0, ui.spacing().interact_size.y.max(22.0)), |ui| {
        field(ui, id, Kind::Number, &mut text, "")
    });
    *value = text.trim().parse().unwrap_or(*value).clamp(*range.start(), *range.end());
    ui.data_mut(|data| data.insert_temp(id, text));
}
