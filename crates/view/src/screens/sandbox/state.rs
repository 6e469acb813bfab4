//! The scenario in the sandbox, its earlier versions, and what is picked on it.

use bevy::prelude::*;
use skedaddle_files::{Edit, Ruling, ScenarioFile};
use skedaddle_rules::{Arm, Crossing, Hex, Position, RetreatKind, Side, Terrain, UnitId};

use crate::input::Spot;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tool {
    /// Picks an attacker, then a defender, then where to steer.
    Retreat,
    Unit(Side, Arm),
    Terrain(Terrain),
    /// Lays a road, or takes one up.
    Road(bool),
    Water(Crossing),
    Port,
    Exit(Side),
}

impl Tool {
    /// Whether dragging draws. With the other tools it carries a counter, or pans.
    pub fn is_brush(self) -> bool {
        matches!(self, Self::Terrain(_) | Self::Road(_) | Self::Water(_))
    }

    pub fn hint(self) -> &'static str {
        match self {
            Self::Retreat => {
                "Click the attacker, then the stack that he drives. Click an empty hex to steer the route. Drag a counter to move it."
            }
            Self::Unit(..) => {
                "Click an empty hex to add a counter, or a counter to change it. Drag a counter to move it."
            }
            Self::Terrain(_) => "Click or drag over the hexes to paint.",
            Self::Road(_) => "Drag along the road, or click its hexes one after another.",
            Self::Water(_) => "Drag across a hexside, or click the hex on each bank.",
            Self::Port | Self::Exit(_) => "Click a hex to add one, and again to take it away.",
        }
    }
}

#[derive(Resource)]
pub struct Sandbox {
    pub file: ScenarioFile,
    pub position: Position,
    pub tool: Tool,
    pub selected: Option<UnitId>,
    pub attacker: Option<Hex>,
    pub defender: Option<Hex>,
    pub toward: Option<Hex>,
    pub kind: RetreatKind,
    earlier: Vec<ScenarioFile>,
    later: Vec<ScenarioFile>,
    /// Where a drag or a line has got to, and the counter that it holds.
    pub held: Option<Spot>,
    /// Whether this drag has already made a step for undo.
    pub stroking: bool,
}

impl Sandbox {
    pub fn new(file: ScenarioFile) -> Self {
        Self {
            position: Position::opening(file.scenario.clone()),
            file,
            tool: Tool::Retreat,
            selected: None,
            attacker: None,
            defender: None,
            toward: None,
            kind: RetreatKind::Retreat,
            earlier: Vec::new(),
            later: Vec::new(),
            held: None,
            stroking: false,
        }
    }

    /// The retreat of the picked defender from the picked attacker.
    pub fn ruling(&self) -> Option<Ruling<'_>> {
        Ruling::new(&self.position, self.defender?, self.attacker?, self.kind, self.toward).ok()
    }

    pub fn can_undo_and_redo(&self) -> (bool, bool) {
        (!self.earlier.is_empty(), !self.later.is_empty())
    }

    /// Shows another version of the scenario, and gives back the one that it replaces.
    fn swap(&mut self, file: ScenarioFile) -> ScenarioFile {
        self.position = Position::opening(file.scenario.clone());
        self.selected = self
            .selected
            .filter(|_| file.scenario.formations.len() >= self.file.scenario.formations.len());
        std::mem::replace(&mut self.file, file)
    }

    pub fn change(&mut self, file: ScenarioFile) {
        let old = self.swap(file);
        if !self.stroking {
            self.earlier.push(old);
        }
        self.later.clear();
    }

    pub fn edit(&mut self, edit: &Edit) -> Result<(), String> {
        let refused = |problems: skedaddle_files::Problems| {
            problems
                .0
                .first()
                .map(|problem| format!("Not done: {}.", problem.message))
                .unwrap_or_default()
        };
        let file = self.file.edited(edit).map_err(refused)?;
        if file.source().text() != self.file.source().text() {
            self.change(file);
            self.stroking = self.held.is_some() && self.tool.is_brush();
        }
        Ok(())
    }

    pub fn undo(&mut self) -> Result<(), String> {
        let file = self.earlier.pop().ok_or("There is nothing to undo.")?;
        let undone = self.swap(file);
        self.later.push(undone);
        Ok(())
    }

    pub fn redo(&mut self) -> Result<(), String> {
        let file = self.later.pop().ok_or("There is nothing to redo.")?;
        let redone = self.swap(file);
        self.earlier.push(redone);
        Ok(())
    }
}
