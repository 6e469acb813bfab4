//! The scenario as text. What is typed there is applied or thrown away on purpose, and never lost.

use bevy::prelude::*;
use skedaddle_files::Edit;

use super::draft::Draft;
use crate::app::frame::Redraw;
use crate::app::navigation::Dialog;
use crate::transfer::arrivals::in_brief;

const OVERTAKEN: &str = "The scenario has changed since this text was opened. To go on would put this text in place of that change.";

#[derive(Resource, Default)]
pub struct Retyping {
    pub text: String,
    /// The scenario's text, from which that began.
    loaded: String,
    /// Why it could not be applied.
    pub refusal: Option<String>,
}

impl Retyping {
    pub fn is_edited(&self) -> bool {
        self.text != self.loaded
    }

    /// Begins again from the scenario as it stands.
    pub fn load(&mut self, editor: &impl Draft) {
        let file = editor.playable();
        let text = file.source().text();
        *self = Self { text: text.into(), loaded: text.into(), refusal: None };
    }

    /// Puts any changes in the scenario, and says whether that could be done.
    pub fn apply(&mut self, editor: &mut impl Draft) -> bool {
        let file = editor.playable();
        let now = file.source().text();
        if self.is_edited() && self.loaded != now {
            self.loaded = now.into();
            self.refusal = Some(OVERTAKEN.into());
        } else if self.is_edited() {
            match file.edited(&Edit::Retype(self.text.clone())) {
                Ok(file) => {
                    editor.take(file);
                    self.load(editor);
                }
                Err(problems) => self.refusal = Some(in_brief(&problems)),
            }
        }
        !self.is_edited()
    }
}

/// Untouched text follows the scenario. Changed text is applied as its sheet closes, or else the
/// sheet opens again.
pub fn follow<D: Draft>(
    mut retyping: ResMut<Retyping>,
    mut editor: ResMut<D>,
    dialog: Res<State<Dialog>>,
    mut next: ResMut<NextState<Dialog>>,
    mut redraw: ResMut<Redraw>,
) {
    if !retyping.is_edited() {
        if retyping.loaded != editor.playable().source().text() {
            retyping.load(&*editor);
        }
    } else if *dialog.get() == Dialog::None && matches!(*next, NextState::Unchanged) {
        if !retyping.apply(&mut *editor) {
            next.set(Dialog::Text);
        }
        redraw.request();
    }
}
