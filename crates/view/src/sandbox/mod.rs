//! The umpire's sandbox: a scenario that can be changed on the board, with its retreats shown at once.

mod file;
mod tools;

use bevy::prelude::*;
use skedaddle_chart::palette::{DANGER, GO};
use skedaddle_chart::{Layers, Scene, Tile, centre, marks};
use skedaddle_files::{Edit, Ruling, ScenarioFile};
use skedaddle_rules::{Event, Hex, Position, RetreatKind, UnitId};

pub use tools::Tool;

use crate::Phase;
use crate::battle::{above, mark_ends, priced_ends};
use crate::controls::{Action, Cursor, Pointer, Pressed, Spot};
use crate::screen::{Notice, Pace, Shown};
use crate::settings::Settings;

#[derive(Resource)]
pub struct Sandbox {
    pub file: ScenarioFile,
    pub position: Position,
    pub disk: file::Disk,
    pub tool: Tool,
    pub selected: Option<UnitId>,
    pub attacker: Option<Hex>,
    pub defender: Option<Hex>,
    pub toward: Option<Hex>,
    pub kind: RetreatKind,
    earlier: Vec<ScenarioFile>,
    later: Vec<ScenarioFile>,
    /// Where a drag or a line has got to, and the counter that it holds.
    held: Option<Spot>,
    /// Whether this drag has already made a step for undo.
    stroking: bool,
}

#[derive(Message, Debug, Clone, PartialEq)]
pub enum Work {
    Tool(Tool),
    Edit(Edit),
    Kind(RetreatKind),
    Undo,
    Redo,
    Save(String),
}

pub fn plugin(app: &mut App) {
    app.add_message::<Work>();
    let systems =
        ((work, file::reload).chain().in_set(Phase::Act), describe.in_set(Phase::Describe));
    app.add_systems(Update, systems.run_if(resource_exists::<Sandbox>));
}

impl Sandbox {
    pub fn new(file: ScenarioFile, path: Option<std::path::PathBuf>) -> Self {
        Self {
            position: Position::opening(file.scenario.clone()),
            disk: file::Disk::new(&file, path),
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

    fn change(&mut self, file: ScenarioFile) {
        let old = self.swap(file);
        if !self.stroking {
            self.earlier.push(old);
        }
        self.later.clear();
    }

    fn edit(&mut self, edit: &Edit) -> Result<(), String> {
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

    fn work(&mut self, work: &Work) -> Result<(), String> {
        (self.held, self.stroking) = (None, false);
        match work {
            Work::Tool(tool) => self.tool = *tool,
            Work::Kind(kind) => self.kind = *kind,
            Work::Edit(edit) => self.edit(edit)?,
            Work::Save(path) => {
                return Err(self
                    .disk
                    .save(&self.file, path.trim().into())
                    .unwrap_or_else(|trouble| trouble));
            }
            Work::Undo => {
                let file = self.earlier.pop().ok_or("There is nothing to undo.")?;
                let undone = self.swap(file);
                self.later.push(undone);
            }
            Work::Redo => {
                let file = self.later.pop().ok_or("There is nothing to redo.")?;
                let redone = self.swap(file);
                self.earlier.push(redone);
            }
        }
        Ok(())
    }
}

fn work(
    (mut works, mut pointer, mut pressed): (
        MessageReader<Work>,
        MessageReader<Pointer>,
        MessageReader<Pressed>,
    ),
    (mut sandbox, mut notice, mut pace): (ResMut<Sandbox>, ResMut<Notice>, ResMut<Pace>),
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
                (
                    sandbox.attacker,
                    sandbox.defender,
                    sandbox.toward,
                    sandbox.selected,
                    sandbox.held,
                ) = default();
                Ok(())
            }
            _ => continue,
        });
    }
    if !results.is_empty() {
        notice.0 = results.into_iter().find_map(Result::err);
        pace.stir();
    }
}

fn describe(
    sandbox: Res<Sandbox>,
    settings: Res<Settings>,
    cursor: Res<Cursor>,
    mut shown: ResMut<Shown>,
) {
    let position = &sandbox.position;
    let side = sandbox
        .defender
        .and_then(|hex| position.holder(hex))
        .unwrap_or(position.scenario().withdrawing);
    let layers = Layers { threats_to: settings.threats.then_some(side), barred: false };
    let mut scene = Scene::still(position, layers);
    if let Some(ruling) = sandbox.ruling() {
        mark_ruling(&mut scene, &sandbox, &ruling);
    } else {
        scene.over.extend(sandbox.attacker.map(|hex| marks::note("Attacker", above(hex), DANGER)));
    }
    scene.over.extend(sandbox.toward.map(|hex| marks::note("Toward", centre(hex), GO)));
    for counter in &mut scene.counters {
        counter.face.selected = sandbox.selected == Some(counter.unit);
        if let Some(Spot { hex, .. }) =
            sandbox.held.filter(|held| held.unit == Some(counter.unit) && held.hex != counter.hex)
        {
            (counter.at, counter.opacity) = (centre(hex), 0.8);
        }
    }
    scene.tiles.extend(
        sandbox
            .held
            .map(|held| (held.hex, Tile::Chosen))
            .into_iter()
            .chain(cursor.0.map(|hex| (hex, Tile::Cursor))),
    );
    *shown = Shown { scenario: Some(position.scenario().clone()), scene };
}

/// Each party's route, and where else one unit could end: the selected one, or else the first.
/// The counters stay where they are, so that they can be dragged.
fn mark_ruling(scene: &mut Scene, sandbox: &Sandbox, ruling: &Ruling) {
    let (retreat, mut taken) = (ruling.retreat(), Vec::new());
    for event in ruling.events() {
        let Event::Retreated { units, from, attacker, legs, .. } = event else { continue };
        scene.under.extend([marks::route(from, &legs), marks::thrust(attacker, from)]);
        scene.over.push(marks::steps(&legs, retreat.loss_step(units[0].0), &scene.counters));
        scene.tiles.extend(legs.last().map(|leg| (leg.hex, Tile::Chosen)));
        taken.extend(legs.iter().map(|leg| leg.hex));
    }
    let units = ruling.fates().iter().map(|&(unit, _)| unit);
    let Some(unit) = units.min_by_key(|&unit| Some(unit) != sandbox.selected) else { return };
    let mut ends = priced_ends(retreat, unit, &ruling.routes(unit));
    ends.retain(|end, _| !taken.contains(end));
    mark_ends(scene, ends);
}
