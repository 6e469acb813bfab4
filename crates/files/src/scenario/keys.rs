//! The keys that a setting can change, each with its value and its meaning.

use serde::Serialize;
use serde_json::{Value, json};
use skedaddle_rules::spelling::fold;
use skedaddle_rules::{Scenario, SiteKind};
use toml_edit::{DocumentMut, Item, Table};

use crate::{ScenarioFile, hours_per_turn};

/// Something that `--set` can change.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Key {
    /// Its name.
    pub key: String,
    /// Its value in the scenario, or null if it stands for many keys.
    pub value: Value,
    /// What it does.
    pub meaning: String,
}

impl ScenarioFile {
    /// Every key of the rules, and the most useful of the scenario's own.
    pub fn keys(&self) -> Vec<Key> {
        let mut keys = documented(skedaddle_assets::RULES, &json!(self.scenario.rules));
        keys.extend(scenario_keys(&self.scenario).map(Key::from));
        keys
    }
}

impl From<(&str, Value, &str)> for Key {
    fn from((key, value, meaning): (&str, Value, &str)) -> Self {
        Self { key: key.into(), value, meaning: meaning.into() }
    }
}

/// The keys of a rules file, with these values.
pub(crate) fn documented(file: &str, values: &Value) -> Vec<Key> {
    let keys = rule_keys(file).into_iter().map(|(key, meaning)| {
        let value = values.pointer(&format!("/{}", key.replace('.', "/")));
        Key { value: value.cloned().unwrap_or_default(), key, meaning }
    });
    keys.collect()
}

/// The rule that a key is a slip for, or that it names without its section.
pub(super) fn nearest(typed: &str) -> Option<String> {
    let typed: String = fold(typed).chars().take(60).collect();
    let gap = |key: &str| {
        let last = key.rsplit('.').next().unwrap_or(key);
        strsim::damerau_levenshtein(&typed, key).min(strsim::damerau_levenshtein(&typed, last) * 2)
    };
    rule_keys(skedaddle_assets::RULES)
        .into_iter()
        .map(|(key, _)| key)
        .min_by_key(|key| gap(key))
        .filter(|key| gap(key) <= 3)
}

/// The rules file says what each key means, in the comment beside it.
fn rule_keys(file: &str) -> Vec<(String, String)> {
    let mut keys = Vec::new();
    if let Ok(document) = file.parse::<DocumentMut>() {
        walk(document.as_table(), "", &mut keys);
    }
    keys
}

fn walk(table: &Table, path: &str, keys: &mut Vec<(String, String)>) {
    for (key, item) in table {
        match item {
            Item::Table(inner) => walk(inner, &format!("{path}{key}."), keys),
            Item::Value(value) => {
                let comment =
                    value.decor().suffix().and_then(|text| text.as_str()).unwrap_or_default();
                let meaning = comment.trim().trim_start_matches("# ");
                let parts = value
                    .as_inline_table()
                    .map(|parts| parts.iter().map(|(part, _)| format!(".{part}")).collect());
                for part in parts.unwrap_or(vec![String::new()]) {
                    keys.push((format!("{path}{key}{part}"), meaning.into()));
                }
            }
            _ => {}
        }
    }
}

fn scenario_keys(scenario: &Scenario) -> [(&'static str, Value, &'static str); 16] {
    let calendar = &scenario.calendar;
    let sites = scenario.map.sites();
    let beaches = sites.iter().filter(|site| site.kind == SiteKind::Beach).count();
    let hours = |minutes: u16| json!((f64::from(minutes) / 0.6).round() / 100.0);
    [
        ("clock.turns", json!(calendar.turns), "turns in the game"),
        ("clock.hours_per_turn", hours_per_turn(calendar), "hours in a turn, or 0.5"),
        ("clock.sunrise", hours(calendar.sunrise), "the hour at which day begins"),
        ("clock.sunset", hours(calendar.sunset), "the hour at which night begins"),
        ("clock.first", json!(calendar.first), "the side that has the first half"),
        (
            "scale",
            json!(scenario.scale.map(|scale| scale.to_string())),
            "divisions, brigades or regiments",
        ),
        ("fog", json!(scenario.fog), "whether each side knows only what it sees"),
        ("victory.par", json!(scenario.par()), "the score that the withdrawing side must beat"),
        ("map.open_beaches", json!(beaches), "how many of the listed beaches are in use"),
        ("map.bridges.N.units", Value::Null, "units that the Nth bridge passes in a half"),
        ("home_ports.N.brigades", Value::Null, "room in the Nth home port"),
        ("units.ID.men", Value::Null, "a unit's men; its other keys go the same way"),
        ("units.ID.hex", Value::Null, "where a unit starts"),
        ("units.ID.arrives", Value::Null, "the turn on which a unit enters"),
        ("leaders.N.rating", Value::Null, "the chances in six that the Nth leader is prompt"),
        ("battles.N.after", Value::Null, "campaign turns before a campaign's Nth battle"),
    ]
}
