//! Changes to a scenario's text that leave its comments and its layout alone.

use skedaddle_rules::spelling::fold;
use skedaddle_rules::{Arm, Crossing, Hex, Side, Terrain, UnitId};
use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Item, TableLike, Value};

use super::map::LETTERS;
use crate::{Problem, Problems, ScenarioFile, Source};

/// One change to a scenario.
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
    /// Sets one of a unit's keys, such as `hex` or `men`.
    Set(UnitId, &'static str, String),
}

impl ScenarioFile {
    /// The scenario after an edit. One that would make it wrong is refused.
    pub fn edited(&self, edit: &Edit) -> Result<Self, Problems> {
        let unfit = || {
            Problem::with_file(
                self.source.name(),
                "this part of the file is laid out in a way that cannot be edited",
            )
        };
        let mut document = document(self.source.text()).ok_or_else(unfit)?;
        self.apply(document.as_table_mut(), edit).ok_or_else(unfit)?;
        Self::read(Source::new(self.source.name(), &document.to_string()), &self.settings)
    }

    fn apply(&self, top: &mut dyn TableLike, edit: &Edit) -> Option<()> {
        match *edit {
            Edit::Paint(hex, terrain) => {
                let survey = self.scenario.map.survey();
                let letter = LETTERS.iter().find(|(_, kind)| *kind == terrain)?.0;
                let place = self
                    .scenario
                    .map
                    .hexes()
                    .position(|other| other == hex)
                    .filter(|&place| place < survey.terrain.len())?;
                let slot = slot(table(top, "map")?, "terrain", Item::None);
                let mut text = slot.as_str()?.to_owned();
                let (at, old) =
                    text.char_indices().filter(|(_, letter)| !letter.is_whitespace()).nth(place)?;
                text.replace_range(at..at + old.len_utf8(), &letter.to_string());
                replace(slot, text.into());
            }
            Edit::Road(a, b, laid) => {
                let roads = list(table(top, "map")?, "roads")?;
                cut(roads, a, b);
                roads.extend(laid.then(|| hexes(&[a, b])));
            }
            Edit::Water(a, b, crossing) => {
                for (key, kind) in [("creeks", Crossing::Creek), ("rivers", Crossing::River)] {
                    let hexsides = list(table(top, "map")?, key)?;
                    cut(hexsides, a, b);
                    hexsides.extend((kind == crossing).then(|| hexes(&[a, b])));
                }
            }
            Edit::TogglePort(hex) => toggle(list(table(top, "map")?, "ports")?, hex),
            Edit::ToggleExit(hex, side) => toggle(
                list(table(table(top, "map")?, "exits")?, &side.to_string().to_lowercase())?,
                hex,
            ),
            Edit::Add(side, arm, hex) => match slot(top, "units", ArrayOfTables::new().into()) {
                Item::ArrayOfTables(units) => units.push(self.recruit(side, arm, hex).into_table()),
                units => units.as_array_mut()?.push(self.recruit(side, arm, hex)),
            },
            Edit::Remove(unit) => match slot(top, "units", Item::None) {
                Item::ArrayOfTables(units) => _ = units.remove(unit.index()),
                units => _ = units.as_array_mut()?.remove(unit.index()),
            },
            Edit::Set(unit, key, ref text) => {
                let unit =
                    slot(top, "units", Item::None).get_mut(unit.index())?.as_table_like_mut()?;
                let bare = text.parse::<Value>().ok().filter(|value| {
                    !matches!(key, "hex" | "name") && (value.is_integer() || value.is_bool())
                });
                replace(slot(unit, key, toml_edit::value(0)), bare.unwrap_or_else(|| text.into()));
            }
        }
        Some(())
    }

    fn recruit(&self, side: Side, arm: Arm, hex: Hex) -> InlineTable {
        let taken = |id: &String| {
            self.scenario.formations.iter().any(|formation| formation.id.eq_ignore_ascii_case(id))
        };
        let id = (1..=u16::MAX)
            .map(|number| format!("{arm}-{number}"))
            .find(|id| !taken(id))
            .unwrap_or_default();
        let words = [
            ("id", id),
            ("side", side.to_string().to_lowercase()),
            ("arm", arm.to_string()),
            ("hex", hex.to_string()),
        ];
        let numbers: &[(&str, i64)] = match arm {
            Arm::Infantry => &[("men", 4000), ("brigades", 2)],
            Arm::Cavalry => &[("men", 1500)],
            Arm::Artillery => &[("men", 300), ("guns", 12)],
            Arm::Train => &[("men", 600)],
        };
        words
            .into_iter()
            .map(|(key, word)| (key, Value::from(word)))
            .chain(numbers.iter().map(|&(key, number)| (key, number.into())))
            .collect()
    }
}

/// Parses the text, quoting any hex written as a bare `0507`, which TOML does not allow.
pub fn document(text: &str) -> Option<DocumentMut> {
    let (_, errors) = toml::de::DeTable::parse_recoverable(text);
    let mut starts: Vec<usize> =
        errors.iter().filter_map(|error| Some(error.span()?.start)).collect();
    let mut text = text.to_owned();
    starts.sort_unstable();
    for start in starts.into_iter().rev() {
        text.insert(
            start
                + text
                    .get(start..)?
                    .find(|c: char| !c.is_ascii_digit())
                    .unwrap_or(text.len() - start),
            '"',
        );
        text.insert(start, '"');
    }
    text.parse().ok()
}

/// A key's item however the file spells the key, made if there is none.
pub fn slot<'a>(table: &'a mut dyn TableLike, key: &str, empty: Item) -> &'a mut Item {
    let spelt = table
        .iter()
        .map(|(spelt, _)| spelt)
        .find(|spelt| fold(spelt) == key)
        .unwrap_or(key)
        .to_owned();
    table.entry(&spelt).or_insert(empty)
}

pub fn table<'a>(parent: &'a mut dyn TableLike, key: &str) -> Option<&'a mut dyn TableLike> {
    slot(parent, key, toml_edit::value(InlineTable::new())).as_table_like_mut()
}

fn list<'a>(parent: &'a mut dyn TableLike, key: &str) -> Option<&'a mut Array> {
    slot(parent, key, toml_edit::value(Array::new())).as_array_mut()
}

/// Changes a value, and keeps the comment beside it.
fn replace(slot: &mut Item, mut value: Value) {
    if let Some(old) = slot.as_value() {
        *value.decor_mut() = old.decor().clone();
    }
    *slot = value.into();
}

fn hex_of(value: &Value) -> Option<Hex> {
    value
        .as_str()
        .map(str::to_owned)
        .or(value.as_integer().map(|number| number.to_string()))?
        .parse()
        .ok()
}

fn hexes(hexes: &[Hex]) -> Array {
    hexes.iter().map(Hex::to_string).collect()
}

fn toggle(list: &mut Array, hex: Hex) {
    let before = list.len();
    list.retain(|value| hex_of(value) != Some(hex));
    if list.len() == before {
        list.push(hex.to_string());
    }
}

/// Breaks each chain where it goes between two hexes. The comment above it stays with what is left.
fn cut(chains: &mut Array, a: Hex, b: Hex) {
    for place in (0..chains.len()).rev() {
        let chain: Vec<Hex> = chains
            .get(place)
            .and_then(Value::as_array)
            .into_iter()
            .flatten()
            .filter_map(hex_of)
            .collect();
        let parts: Vec<&[Hex]> =
            chain.chunk_by(|&from, &to| (from, to) != (a, b) && (from, to) != (b, a)).collect();
        if parts.len() < 2 {
            continue;
        }
        let decor = chains.remove(place).decor().clone();
        let commented = decor
            .prefix()
            .and_then(|prefix| prefix.as_str())
            .is_some_and(|prefix| prefix.contains('#'));
        for (offset, part) in parts.into_iter().filter(|part| part.len() > 1).enumerate() {
            chains.insert(place + offset, hexes(part));
        }
        if let Some(heir) = chains.get_mut(place).filter(|_| commented) {
            let own = heir
                .decor()
                .prefix()
                .and_then(|prefix| prefix.as_str())
                .unwrap_or_default()
                .trim_start()
                .to_owned();
            heir.decor_mut().set_prefix(format!(
                "{}{own}",
                decor.prefix().and_then(|prefix| prefix.as_str()).unwrap_or_default()
            ));
        }
    }
}
