//! Scenarios that a program makes. A draft is a [`Scenario`] that nothing has checked. It is
//! written as a file and read back, so that it gets a typed file's checks and a record can hold it.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::{Map as Object, Value as Json, json};
use skedaddle_rules::{Formation, Hex, Leader, Map, Scale, Scenario, Side, Survey, Terrain};
use toml_edit::{DocumentMut, InlineTable, Item, Table, Value};

use super::{FORMAT, clock, rules, terrain};
use crate::{Problems, ScenarioFile, Source, hours_per_turn, time_json};

impl ScenarioFile {
    /// Checks a draft, which errors call `name`. Each setting is `KEY=VALUE`.
    pub fn from_draft(name: &str, draft: &Scenario, settings: &[String]) -> Result<Self, Problems> {
        Self::read(Source::new(name, &write_scenario(draft)), settings)
    }
}

/// A draft of this ground, with no units and the usual clock and rules.
pub(crate) fn draft(survey: Survey) -> Scenario {
    Scenario::new(Map::new(survey), clock::read(None), rules::usual(None))
}

/// Clear ground of from 1 to 99 columns and rows.
pub(crate) fn clear_ground(columns: u8, rows: u8) -> Survey {
    let [columns, rows] = [columns, rows].map(|count| count.clamp(1, 99));
    let hex = |column: u8, row: u8| Hex::new(column.into(), row.into()).expect("both are clamped");
    let terrain = vec![Terrain::Clear; usize::from(columns) * usize::from(rows)];
    Survey::new(hex(1, 1), hex(columns, rows), terrain)
}

/// A scenario as a file has it, but for any picture. What goes without saying is left out.
pub fn write_scenario(scenario: &Scenario) -> String {
    let Scenario { briefing, calendar, victory, .. } = scenario;
    let usual = draft(clear_ground(1, 1));
    let aims = victory.aims.iter().map(|aim| unusual(aim, &json!({ "turn": calendar.turns })));
    let units = scenario.units().map(|id| unit_keys(&scenario.listing(id), scenario.scale));
    let leaders = scenario.corps.iter().filter_map(|corps| {
        let Leader { name, rating } = corps.leader.as_ref()?;
        Some(json!({ "name": name, "side": corps.side, "corps": corps.name, "rating": rating }))
    });
    let own_ports = scenario.home_ports != scenario.rules.embarkation.home_ports;
    let keys = json!({
        "format": FORMAT,
        "name": scenario.name,
        "summary": briefing.summary,
        "withdrawing": scenario.withdrawing,
        "scale": scenario.scale,
        "fog": scenario.fog.then_some(true),
        "home_ports": own_ports.then_some(&scenario.home_ports),
        "guns": scenario.guns,
        "obstacles": scenario.obstacles,
        "leaders": leaders.collect::<Json>(),
        "sequel": scenario.sequel,
        "briefing": { "union": briefing.orders[0], "confederate": briefing.orders[1], "history": briefing.history },
        "clock": unusual(&clock_keys(scenario), &clock_keys(&usual)),
        "victory": { "par": victory.par, "worth": victory.worth, "aims": aims.collect::<Json>() },
        "rules": unusual(&scenario.rules, &json!(rules::usual(scenario.scale))),
        "map": map_keys(&scenario.map),
        "units": units.collect::<Json>(),
    });
    let mut file = DocumentMut::new();
    for (key, item) in inline(&keys) {
        file[&key] = match item {
            Value::InlineTable(table) => spread(table).into(),
            Value::Array(units) if key == "units" || key == "leaders" => {
                Item::from(units).into_array_of_tables().unwrap_or_default().into()
            }
            other => other.into(),
        };
    }
    // No beaches is not the same as no list of them.
    if scenario.map.survey().beaches.is_some() && file["map"].get("beaches").is_none() {
        file["map"]["beaches"] = toml_edit::Array::new().into();
    }
    file.to_string()
}

/// A unit's keys, without those that a file need not give.
pub(super) fn unit_keys(unit: &Formation<String>, scale: Option<Scale>) -> Json {
    let mut usual =
        json!(Formation::<String>::new(unit.id.clone(), unit.side, unit.arm, unit.hex, unit.men));
    usual["regiments"] = super::units::usual_regiments(unit, scale).into();
    for needed in ["id", "side", "arm", "hex", "men"] {
        usual[needed] = Json::Null;
    }
    unusual(unit, &usual)
}

fn clock_keys(scenario: &Scenario) -> Json {
    let calendar = &scenario.calendar;
    let hours = |minutes: u16| f64::from(minutes) / 60.0;
    json!({
        "start": time_json(calendar, 0),
        "turns": calendar.turns,
        "hours_per_turn": hours_per_turn(calendar),
        "sunrise": hours(calendar.sunrise),
        "sunset": hours(calendar.sunset),
        "first": calendar.first,
    })
}

fn map_keys(map: &Map) -> Json {
    let survey = map.survey();
    let width = (survey.last.column() - survey.first.column() + 1) as usize;
    let open = survey.beaches.as_ref();
    let is_closed = !survey.closed_beaches.is_empty();
    let keys = json!({
        "first_hex": survey.first,
        "low_columns": survey.low_columns,
        "terrain": terrain::text(&survey.terrain, width),
        "roads": survey.roads,
        "road_names": Some(survey.road_names.iter().cloned().collect::<BTreeMap<_, _>>())
            .filter(|names| !names.is_empty()),
        "rivers": survey.rivers,
        "creeks": survey.creeks,
        "bridges": survey.bridges,
        "fords": survey.fords,
        "ports": survey.ports,
        "beaches": open.map(|open| [&open[..], &survey.closed_beaches].concat()),
        "open_beaches": open.filter(|_| is_closed).map(Vec::len),
        "unusable_coast": survey.unusable_coast,
        "exits": { "union": map.exits(Side::Union), "confederate": map.exits(Side::Confederate) },
        "places": survey.places.iter().cloned().collect::<BTreeMap<_, _>>(),
        "labels": survey.labels,
    });
    unusual(&keys, &json!({ "first_hex": "0101", "low_columns": "even" }))
}

/// The keys of a value that differ from the usual, however deep they lie.
fn unusual(value: &impl Serialize, usual: &Json) -> Json {
    match json!(value) {
        Json::Object(keys) => {
            let differ = keys.into_iter().filter(|(key, value)| *value != usual[key]);
            differ
                .map(|(key, value)| (key.clone(), unusual(&value, &usual[key])))
                .collect::<Object<_, _>>()
                .into()
        }
        other => other,
    }
}

/// An object as TOML, without what is empty.
pub(super) fn inline(object: &Json) -> InlineTable {
    let keys = object.as_object().into_iter().flatten();
    keys.filter_map(|(key, json)| Some((key, value(json)?))).collect()
}

fn value(json: &Json) -> Option<Value> {
    Some(match json {
        Json::Bool(flag) => (*flag).into(),
        Json::Number(number) => {
            number.as_i64().map(Value::from).or(number.as_f64().map(Value::from))?
        }
        Json::String(text) if !text.is_empty() => text.into(),
        Json::Array(items) if !items.is_empty() => items.iter().filter_map(value).collect(),
        Json::Object(_) => Some(inline(json)).filter(|table| !table.is_empty())?.into(),
        _ => return None,
    })
}

/// A table under a heading of its own, with a line for each list or table in a list.
fn spread(table: InlineTable) -> Table {
    let mut table = table.into_table();
    for list in table.iter_mut().filter_map(|(_, item)| item.as_array_mut()) {
        if list.iter().any(|item| item.is_array() || item.is_inline_table()) {
            list.iter_mut().for_each(|item| item.decor_mut().set_prefix("\n    "));
            list.set_trailing("\n");
            list.set_trailing_comma(true);
        }
    }
    table
}
