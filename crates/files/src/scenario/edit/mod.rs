//! Changes to a scenario's text that leave its comments and its layout alone.

mod ground;

use skedaddle_rules::dots::{DotId, FeatureKind, Point};
use skedaddle_rules::{Arm, Crossing, Hex, LowColumns, Scale, Scenario, Side, Terrain, UnitId};
use strum::VariantArray;
use toml_edit::{InlineTable, Item, Value};

use super::document::{append, document, place_in, remove, replace, slot, take_out, walk};
use super::draft::{clear_ground, draft};
use crate::scenario::roster::slug;
use crate::{Problem, Problems, ScenarioFile, Source};

/// One change to a scenario. A key is written as for `--set`, such as `victory.aims.1.turn`.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Edit {
    /// Changes a hex's terrain.
    Paint(Hex, Terrain),
    /// Lays a road between two neighbours, or takes it up.
    Road(Hex, Hex, bool),
    /// Sets the water between two neighbours.
    Water(Hex, Hex, Crossing),
    /// Makes a hex a port, or no longer one.
    TogglePort(Hex),
    /// Makes a hex a side's exit, or no longer one.
    ToggleExit(Hex, Side),
    /// Adds a unit of a usual size.
    Add(Side, Arm, Hex),
    /// Takes a unit out.
    Remove(UnitId),
    /// Sets one of a unit's keys, such as `hex` or `men`. Empty text takes it out.
    Set(UnitId, &'static str, String),
    /// Makes a hex part of a beach, or no longer.
    ToggleBeach(Hex),
    /// Gives the map these top-left and bottom-right hexes. Every hex keeps its number.
    Resize(Hex, Hex),
    /// Sets a key to some text. Empty text takes out the key, or the item of a list.
    Text(String, String),
    /// The same for a value written in TOML, or else for text.
    Value(String, String),
    /// Adds a value, written in TOML, to a list.
    Append(String, String),
    /// Replaces the whole file.
    Retype(String),
    /// On a map of dots: adds one, with a name of its own.
    AddDot(Point),
    /// Moves one.
    MoveDot(DotId, Point),
    /// Gives one another name, in its roads and its units too.
    RenameDot(DotId, String),
    /// Takes one out, with its roads and its units.
    RemoveDot(DotId),
    /// Lays a road between two, or takes up the one that is there.
    ToggleRoad(DotId, DotId),
    /// Adds a unit of a usual size at one.
    Station(Side, Arm, DotId),
    /// Draws a river, mountains or a sea through some places.
    Draw(FeatureKind, Vec<Point>),
}

impl ScenarioFile {
    /// Clear ground with nothing on it, of from 2 to 99 columns and rows.
    pub fn blank(columns: u8, rows: u8, low: LowColumns) -> Result<Self, Problems> {
        let mut ground = clear_ground(columns.max(2), rows.max(2));
        ground.low_columns = low;
        let mut blank = draft(ground);
        blank.scale = Some(Scale::Divisions);
        blank.rules = super::rules::usual(blank.scale);
        Self::from_draft("the scenario", &blank, &[])
    }

    /// The scenario after an edit. One that would make it wrong is refused.
    pub fn edited(&self, edit: &Edit) -> Result<Self, Problems> {
        self.after(std::slice::from_ref(edit), &self.settings)
    }

    /// The same after several, each of which speaks of the scenario as it is now.
    pub(super) fn after(&self, edits: &[Edit], settings: &[String]) -> Result<Self, Problems> {
        Self::read(rewrite(&self.source, edits, |top, edit| self.apply(top, edit))?, settings)
    }

    pub(super) fn uneditable(&self) -> Problem {
        uneditable(&self.source)
    }

    fn apply(&self, top: &mut Item, edit: &Edit) -> Option<()> {
        match *edit {
            Edit::Add(side, arm, hex) => {
                recruit(top, &self.scenario, side, arm, ("hex", hex.to_string()))
            }
            Edit::Remove(_)
            | Edit::Set(..)
            | Edit::Text(..)
            | Edit::Value(..)
            | Edit::Append(..) => change_keys(top, &self.scenario, edit),
            _ => ground::apply(&self.scenario.map, walk(top, &["map"])?.as_table_like_mut()?, edit),
        }
    }
}

/// A file's text after some edits, each of which `apply` makes.
pub(crate) fn rewrite(
    source: &Source,
    edits: &[Edit],
    apply: impl Fn(&mut Item, &Edit) -> Option<()>,
) -> Result<Source, Problem> {
    if let [Edit::Retype(text)] = edits {
        return Ok(source.rewritten(text));
    }
    let mut document = document(source.text()).ok_or_else(|| uneditable(source))?;
    for edit in edits {
        apply(document.as_item_mut(), edit).ok_or_else(|| uneditable(source))?;
    }
    Ok(source.rewritten(&document.to_string()))
}

fn uneditable(source: &Source) -> Problem {
    Problem::with_file(
        source.name(),
        "the file has no such part, or lays it out in a way that cannot be edited",
    )
}

/// Makes an edit that is the same on hexes and on dots.
pub(crate) fn change_keys(top: &mut Item, scenario: &Scenario, edit: &Edit) -> Option<()> {
    match *edit {
        Edit::Remove(unit) => take_out(walk(top, &["units"])?, unit.index()),
        Edit::Set(unit, key, ref text) => {
            let row = walk(top, &["units"])?.get_mut(unit.index())?;
            if let Some(id) = id_to_suit(scenario, unit, text).filter(|_| key == "name") {
                put(row, "id", Some(id.into()))?;
            }
            put(row, key, value(text, matches!(key, "hex" | "dot" | "name" | "id" | "corps")))
        }
        Edit::Text(ref key, ref text) => put(top, key, value(text, true)),
        Edit::Value(ref key, ref text) => put(top, key, value(text, false)),
        Edit::Append(ref key, ref text) => {
            let keys: Vec<&str> = key.split('.').collect();
            let (last, before) = keys.split_last()?;
            append(walk(top, before)?.as_table_like_mut()?, last, text.parse().ok()?, "")
        }
        _ => None,
    }
}

fn is_taken(scenario: &Scenario, id: &str) -> bool {
    scenario.formations.iter().any(|formation| formation.id.to_lowercase() == id)
}

/// A unit that has only the id that it was made with takes one from its first name.
fn id_to_suit(scenario: &Scenario, unit: UnitId, name: &str) -> Option<String> {
    let formation = &scenario[unit];
    let (arm, number) = formation.id.rsplit_once('-')?;
    let is_made =
        Arm::VARIANTS.iter().any(|known| known.as_ref() == arm) && number.parse::<u16>().is_ok();
    let stem = slug(name).filter(|_| is_made && formation.name == formation.id)?;
    let numbered = (2..).map(|number| format!("{stem}-{number}"));
    std::iter::once(stem.clone()).chain(numbered).find(|id| !is_taken(scenario, id))
}

/// Adds a unit. `place` is the key that says where it is, with its value.
pub(crate) fn recruit(
    top: &mut Item,
    scenario: &Scenario,
    side: Side,
    arm: Arm,
    place: (&str, String),
) -> Option<()> {
    let id = (1..=u16::MAX)
        .map(|number| format!("{arm}-{number}"))
        .find(|id| !is_taken(scenario, id))?;
    let words =
        [("id", id), ("side", side.to_string().to_lowercase()), ("arm", arm.to_string()), place];
    let numbers: &[(&str, i64)] = match (arm, scenario.scale) {
        (Arm::Infantry, Some(Scale::Regiments)) => &[("men", 500)],
        (Arm::Infantry, Some(Scale::Brigades)) => &[("men", 2000)],
        (Arm::Infantry, _) => &[("men", 4000), ("brigades", 2)],
        (Arm::Cavalry, Some(Scale::Regiments)) => &[("men", 400)],
        (Arm::Cavalry, _) => &[("men", 1500)],
        (Arm::Artillery, Some(Scale::Regiments)) => &[("men", 100), ("guns", 4)],
        (Arm::Artillery, _) => &[("men", 300), ("guns", 12)],
        (Arm::Train, Some(Scale::Regiments)) => &[("men", 100)],
        (Arm::Train, _) => &[("men", 600)],
    };
    let words = words.into_iter().map(|(key, word)| (key, Value::from(word)));
    let unit: InlineTable =
        words.chain(numbers.iter().map(|&(key, number)| (key, number.into()))).collect();
    append(top.as_table_like_mut()?, "units", unit.into(), "")
}

fn value(typed: &str, is_text: bool) -> Option<Value> {
    let typed = typed.trim();
    (!typed.is_empty())
        .then(|| typed.parse().ok().filter(|_| !is_text).unwrap_or_else(|| typed.into()))
}

/// Sets a key, or with no value takes it out.
pub(crate) fn put(top: &mut Item, key: &str, value: Option<Value>) -> Option<()> {
    let keys: Vec<&str> = key.split('.').map(str::trim).collect();
    let (last, before) = keys.split_last()?;
    let parent = walk(top, before)?;
    match (parent.as_table_like_mut(), value) {
        (Some(table), Some(value)) => replace(slot(table, last, toml_edit::value(0)), value),
        (Some(table), None) => _ = remove(table, last),
        (None, Some(value)) => replace(walk(parent, &[last])?, value),
        (None, None) => {
            let place = place_in(parent, last)?;
            take_out(parent, place)?;
        }
    }
    Some(())
}
