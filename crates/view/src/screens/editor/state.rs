//! The scenario in the editor, its earlier versions, and what is picked on it.

use bevy::prelude::*;
use skedaddle_chart::{Pencil, Point};
use skedaddle_files::{Edit, Ruling, ScenarioFile};
use skedaddle_rules::{Hex, Position, RetreatKind, Side, Terrain, UnitId};

use super::draft::{Versions, refusal};
use super::tool::Tool;
use crate::board::Drag;
use crate::input::Spot;

#[derive(Resource)]
pub struct Editor {
    pub file: ScenarioFile,
    pub position: Position,
    pub tool: Tool,
    /// What `check` would warn of.
    pub warnings: Vec<String>,
    pub selected: Option<UnitId>,
    pub place: Option<Hex>,
    pub attacker: Option<Hex>,
    pub defender: Option<Hex>,
    pub toward: Option<Hex>,
    pub kind: RetreatKind,
    pub versions: Versions<ScenarioFile>,
    /// Where a drag or a line has got to, and the counter that it holds.
    pub held: Option<Spot>,
    /// Where a trace began, where it has got to, and the pencil that follows it.
    pub trace: Option<(Point, Point, Pencil)>,
    /// Whether this drag has already made a step for undo.
    pub stroking: bool,
    /// Why the last entry was not taken, until something else is done.
    pub refused: Option<String>,
}

fn warnings(file: &ScenarioFile) -> Vec<String> {
    file.all_warnings().into_iter().map(|warning| warning.message).collect()
}

impl Editor {
    pub fn new(file: ScenarioFile) -> Self {
        Self {
            position: Position::opening(file.scenario.clone()),
            tool: if file.scenario.formations.is_empty() {
                Tool::Terrain(Terrain::Woods)
            } else {
                Tool::Retreat
            },
            warnings: warnings(&file),
            file,
            place: None,
            trace: None,
            selected: None,
            attacker: None,
            defender: None,
            toward: None,
            kind: RetreatKind::Retreat,
            versions: Versions::default(),
            held: None,
            stroking: false,
            refused: None,
        }
    }

    /// The retreat of the picked defender from the picked attacker.
    pub fn ruling(&self) -> Option<Ruling<'_>> {
        Ruling::new(&self.position, self.defender?, self.attacker?, self.kind, self.toward).ok()
    }

    pub fn has_two_armies(&self) -> bool {
        Side::BOTH.iter().all(|&side| self.file.scenario.army(side).next().is_some())
    }

    /// Shows another version of the scenario, and gives back the one that it replaces.
    fn swap(&mut self, file: ScenarioFile) -> ScenarioFile {
        self.position = Position::opening(file.scenario.clone());
        self.warnings = warnings(&file);
        self.selected = self
            .selected
            .filter(|_| file.scenario.formations.len() >= self.file.scenario.formations.len());
        std::mem::replace(&mut self.file, file)
    }

    pub fn change(&mut self, file: ScenarioFile) {
        let old = self.swap(file);
        self.refused = None;
        self.versions.leave((!self.stroking).then_some(old));
    }

    pub fn edit(&mut self, edit: &Edit) -> Result<(), String> {
        let file = self.file.edited(edit).map_err(refusal)?;
        if file.source().text() != self.file.source().text() {
            self.change(file);
            self.stroking =
                self.trace.is_some() || (self.held.is_some() && self.tool.drag() == Drag::Draws);
        }
        Ok(())
    }

    pub fn undo(&mut self) -> Result<(), String> {
        self.versions.undo(&self.file).map(|file| _ = self.swap(file))
    }

    pub fn redo(&mut self) -> Result<(), String> {
        self.versions.redo(&self.file).map(|file| _ = self.swap(file))
    }
}
