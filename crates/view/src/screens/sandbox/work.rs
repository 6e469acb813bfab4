//! What the player can ask of the sandbox, whether by key, by pointer or from its panel.

use bevy::prelude::*;
use skedaddle_files::Edit;
use skedaddle_rules::RetreatKind;

use super::state::{Sandbox, Tool};
use crate::actions::Action;
use crate::frame::Redraw;
use crate::input::{Cursor, Pointer, Pressed, Spot};
use crate::navigation::Notice;

#[derive(Message, Debug, Clone, PartialEq)]
pub enum Work {
    Tool(Tool),
    Edit(Edit),
    Kind(RetreatKind),
    Undo,
    Redo,
}

impl Sandbox {
    fn work(&mut self, work: &Work) -> Result<(), String> {
        self.held = None;
        self.stroking = false;
        match work {
            Work::Tool(tool) => self.tool = *tool,
            Work::Kind(kind) => self.kind = *kind,
            Work::Edit(edit) => self.edit(edit)?,
            Work::Undo => self.undo()?,
            Work::Redo => self.redo()?,
        }
        Ok(())
    }
}

pub fn work(
    mut works: MessageReader<Work>,
    mut pointer: MessageReader<Pointer>,
    mut pressed: MessageReader<Pressed>,
    mut sandbox: ResMut<Sandbox>,
    mut notice: ResMut<Notice>,
    mut redraw: ResMut<Redraw>,
    cursor: Res<Cursor>,
) {
    let mut results: Vec<_> = works.read().map(|work| sandbox.work(work)).collect();
    results.extend(pointer.read().map(|&pointer| sandbox.point(pointer)));
    for &Pressed(action) in pressed.read() {
        results.push(match (action, cursor.0) {
            (Action::Undo, _) => sandbox.work(&Work::Undo),
            (Action::Redo, _) => sandbox.work(&Work::Redo),
            (Action::Choose, Some(hex)) => {
                let unit = sandbox.position.stack(hex).first().copied();
                sandbox.point(Pointer::Click(Spot { hex, unit }))
            }
            (Action::MarchHere, Some(hex)) => {
                sandbox.selected.map_or(Ok(()), |unit| sandbox.carry(unit, hex))
            }
            (Action::Cancel, _) => {
                sandbox.attacker = None;
                sandbox.defender = None;
                sandbox.toward = None;
                sandbox.selected = None;
                sandbox.held = None;
                Ok(())
            }
            _ => continue,
        });
    }
    if !results.is_empty() {
        notice.0 = results.into_iter().find_map(Result::err);
        redraw.request();
    }
}
