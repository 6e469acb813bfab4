//! The scenario in the editor, its earlier versions, and what is picked on it.

use bevy::prelude::*;
use skedaddle_chart::{Pencil, Point};
use skedaddle_files::{Edit, Problems, Ruling, ScenarioFile};
use skedaddle_rules::{Arm, Crossing, Hex, Position, RetreatKind, Side, Terrain, UnitId};

use crate::app::words::capitalised;
use crate::board::Drag;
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
    Beach(bool),
    Exit(Side),
    /// Picks a hex to name, or to give an aim.
    Place,
    /// Moves one of the picture's two pins.
    Pin(usize),
    /// These work in the panel alone.
    Battle,
    Map,
    Balance,
    Tricks,
}

impl Tool {
    pub fn drag(self) -> Drag {
        match self {
            Self::Terrain(_) | Self::Road(_) | Self::Beach(_) => Drag::Draws,
            Self::Water(_) | Self::Pin(_) => Drag::Traces,
            _ => Drag::Carries,
        }
    }

    /// Whether the ground has to be seen through any picture.
    pub fn is_for_the_ground(self) -> bool {
        matches!(
            self,
            Self::Terrain(_)
                | Self::Road(_)
                | Self::Water(_)
                | Self::Port
                | Self::Beach(_)
                | Self::Exit(_)
        )
    }

    pub fn hint(self) -> Option<&'static str> {
        Some(match self {
            Self::Retreat => {
                "Click the attacker, then the stack that he drives. Click an empty hex to steer the route. Drag a counter to move it."
            }
            Self::Unit(..) => {
                "Click an empty hex to add a counter, or a counter to change it. Drag a counter to move it."
            }
            Self::Terrain(_) => "Click or drag over the hexes to paint.",
            Self::Road(_) => {
                "Drag along the road, or click its hexes one after another. One that crosses water is bridged."
            }
            Self::Water(_) => "Trace along the edges of the hexes, or click one edge.",
            Self::Port => "Click a hex beside the sea to add one, and again to take it away.",
            Self::Beach(_) => {
                "Click or drag along the coast. All firm coast is beach until you first change some."
            }
            Self::Exit(_) => "Click a hex on a road to add one, and again to take it away.",
            Self::Place => {
                "Click a hex to name it, or to give it an aim, lettering, loose guns or a narrow bridge."
            }
            Self::Pin(_) => {
                "Drag from the middle of a hex in the picture to the hex of the grid that it should be."
            }
            Self::Battle | Self::Map | Self::Balance | Self::Tricks => return None,
        })
    }
}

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
    earlier: Vec<ScenarioFile>,
    later: Vec<ScenarioFile>,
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

pub fn refusal(Problems(problems): Problems) -> String {
    problems
        .first()
        .map(|problem| format!("Not done. {}.", capitalised(&problem.message)))
        .unwrap_or_default()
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
            earlier: Vec::new(),
            later: Vec::new(),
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

    pub fn can_undo_and_redo(&self) -> (bool, bool) {
        (!self.earlier.is_empty(), !self.later.is_empty())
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
        if !self.stroking {
            self.earlier.push(old);
        }
        self.later.clear();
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
