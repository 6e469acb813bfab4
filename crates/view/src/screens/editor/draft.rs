//! What the two editors have in common: a file that is changed a step at a time.

use bevy::ecs::component::Mutable;
use bevy::prelude::*;
use bevy_egui::egui;
use skedaddle_files::{Edit, Playable, Problems};
use skedaddle_rules::{RetreatKind, UnitId};

use super::tool::{Pen, Tool};
use crate::app::words::capitalised;

/// The field that is being typed in, its text so far, and what that would ask for.
#[derive(Resource, Default)]
pub struct Typing(pub Option<(egui::Id, String, Work)>);

#[derive(Message, Debug, Clone, PartialEq)]
pub enum Work {
    Tool(Tool),
    Pen(Pen),
    Edit(Edit),
    Select(Option<UnitId>),
    /// The map's first or last hex, as it was typed.
    Corner(usize, String),
    Kind(RetreatKind),
    ApplyRuling,
    Undo,
    Redo,
}

/// An editor, as saving and the sheet of text know it.
pub trait Draft: Resource<Mutability = Mutable> {
    fn playable(&self) -> Playable;

    fn work(&mut self, work: &Work) -> Result<(), String>;

    /// Shows another version, as a step that can be undone. It says whether that is of its kind.
    fn take(&mut self, file: Playable) -> bool;

    /// Why the last entry was not taken, until something else is done.
    fn refused(&self) -> Option<&String>;

    fn forget_refusal(&mut self);
}

/// The versions of a file that undo and redo lead to.
pub struct Versions<T> {
    earlier: Vec<T>,
    later: Vec<T>,
}

impl<T> Default for Versions<T> {
    fn default() -> Self {
        Self { earlier: Vec::new(), later: Vec::new() }
    }
}

impl<T: Clone> Versions<T> {
    /// There has been a change, from a version that is to be kept if one is given.
    pub fn leave(&mut self, old: Option<T>) {
        self.earlier.extend(old);
        self.later.clear();
    }

    pub fn can_undo_and_redo(&self) -> (bool, bool) {
        (!self.earlier.is_empty(), !self.later.is_empty())
    }

    pub fn undo(&mut self, now: &T) -> Result<T, String> {
        let file = self.earlier.pop().ok_or("There is nothing to undo.")?;
        self.later.push(now.clone());
        Ok(file)
    }

    pub fn redo(&mut self, now: &T) -> Result<T, String> {
        let file = self.later.pop().ok_or("There is nothing to redo.")?;
        self.earlier.push(now.clone());
        Ok(file)
    }
}

pub fn refusal(Problems(problems): Problems) -> String {
    problems
        .first()
        .map(|problem| format!("Not done. {}.", capitalised(&problem.message)))
        .unwrap_or_default()
}
