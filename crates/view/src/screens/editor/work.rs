//! What the player can ask of the editor, whether by key, by pointer or from its panel.

use bevy::prelude::*;
use skedaddle_chart::Area;
use skedaddle_files::{Edit, Playable};
use skedaddle_rules::Hex;

use super::draft::{Draft, Work, refusal};
use super::state::Editor;
use super::tool::Tool;
use crate::app::actions::Action;
use crate::app::frame::Redraw;
use crate::app::navigation::Notice;
use crate::board::Look;
use crate::input::{Cursor, Pointer, Pressed, Spot, Trace};
use crate::storage::Files;
use crate::transfer::arrivals::Materials;

impl Draft for Editor {
    fn playable(&self) -> Playable {
        self.file.clone().into()
    }

    fn take(&mut self, file: Playable) -> bool {
        let Playable::Battle(file) = file else { return false };
        self.stroking = false;
        self.change(file);
        true
    }

    fn refused(&self) -> Option<&String> {
        self.refused.as_ref()
    }

    fn forget_refusal(&mut self) {
        self.refused = None;
    }

    fn work(&mut self, work: &Work) -> Result<(), String> {
        let done = self.attempt(work);
        let is_entry = matches!(work, Work::Edit(_) | Work::Corner(..));
        self.refused = done.clone().err().filter(|_| is_entry);
        done
    }
}

impl Editor {
    fn attempt(&mut self, work: &Work) -> Result<(), String> {
        self.held = None;
        self.stroking = false;
        match work {
            Work::Tool(tool) => self.tool = *tool,
            Work::Pen(_) => {}
            Work::Kind(kind) => self.kind = *kind,
            Work::Edit(edit) => self.edit(edit)?,
            Work::Select(unit) => self.selected = *unit,
            Work::Corner(corner, typed) => {
                let survey = self.position.map().survey();
                let mut corners = [survey.first, survey.last];
                corners[*corner] =
                    typed.parse::<Hex>().map_err(|error| format!("Not done. {error}."))?;
                let [first, last] = corners;
                if first.column() > last.column() || first.row() > last.row() {
                    return Err(format!(
                        "Not done. The last hex, {last}, must lie below and right of the top left one, {first}."
                    ));
                }
                self.edit(&Edit::Resize(first, last))?;
            }
            Work::ApplyRuling => {
                let outcome = self.ruling().ok_or("There is no ruling to apply.")?.outcome();
                let file = self
                    .file
                    .starting_at(&outcome.map_err(|refusal| format!("Not done: {refusal}."))?);
                self.change(file.map_err(refusal)?);
                (self.attacker, self.defender, self.toward) = (None, None, None);
            }
            Work::Undo => self.undo()?,
            Work::Redo => self.redo()?,
        }
        Ok(())
    }
}

pub fn work(
    mut works: MessageReader<Work>,
    mut pointer: MessageReader<Pointer>,
    mut traces: MessageReader<Trace>,
    mut materials: MessageReader<Materials>,
    mut look: MessageWriter<Look>,
    mut pressed: MessageReader<Pressed>,
    mut editor: ResMut<Editor>,
    mut notice: ResMut<Notice>,
    mut redraw: ResMut<Redraw>,
    cursor: Res<Cursor>,
    files: Res<Files>,
) {
    let sheet = Area::of_map(editor.position.map());
    let (traces, pointer): (Vec<_>, Vec<_>) = (traces.read().collect(), pointer.read().collect());
    let dragging =
        traces.iter().filter(|trace| matches!(trace, Trace::Move(_) | Trace::End(_))).count()
            + pointer
                .iter()
                .filter(|pointer| matches!(pointer, Pointer::Drag(_) | Pointer::Drop(_)))
                .count();
    let mut results: Vec<_> = works.read().map(|work| editor.work(work)).collect();
    results.extend(traces.into_iter().map(|&trace| editor.trace(trace)));
    for Materials(arrival) in materials.read() {
        results.push(arrival.added_to(&editor.file, &files.access()).map(|file| {
            if file.scenario.underlay != editor.file.scenario.underlay {
                editor.tool = Tool::Pin(0);
            }
            editor.stroking = false;
            editor.change(file);
        }));
    }
    results.extend(pointer.into_iter().map(|&pointer| editor.point(pointer)));
    for &Pressed(action) in pressed.read() {
        results.push(match (action, cursor.0) {
            (Action::Undo, _) => editor.work(&Work::Undo),
            (Action::Redo, _) => editor.work(&Work::Redo),
            (Action::Choose, Some(hex)) => {
                let unit = editor.position.stack(hex).first().copied();
                editor.point(Pointer::Click(Spot { hex, unit }))
            }
            (Action::MarchHere, Some(hex)) => {
                editor.selected.map_or(Ok(()), |unit| editor.carry(unit, hex))
            }
            (Action::Cancel, _) => {
                editor.attacker = None;
                editor.defender = None;
                editor.toward = None;
                editor.selected = None;
                editor.place = None;
                editor.held = None;
                Ok(())
            }
            _ => continue,
        });
    }
    look.write_batch((sheet != Area::of_map(editor.position.map())).then_some(Look::WholeMap));
    if !results.is_empty() {
        // What a stroke was refused stays in sight to its end.
        let so_far = notice.0.take().filter(|_| dragging == results.len());
        notice.0 = results.into_iter().find_map(Result::err).or(so_far);
        redraw.request();
    }
}
