//! The rulebook with one battle's numbers. In its text each number is followed by a comment, which
//! no reader sees, with that number's key: `500<!--retreat.loss_step-->`.

use serde_json::{Value, json};
use skedaddle_rules::{Scale, Scenario, thousands};

/// The sentence that says whose numbers they are.
const USUAL: &str = "The numbers are defaults, which a scenario, its scale or `--set` can change.";

pub fn of(markdown: &str, scenario: &Scenario) -> String {
    let mut rules = json!(scenario.rules);
    rules["clock"] = json!({ "hours_per_turn": f64::from(scenario.calendar.length(1)) });
    let mut words = vec!["**The numbers here are those of this battle.**".to_owned()];
    if scenario.scale == Some(Scale::Regiments) {
        words.push("It counts by regiments, so read \"regiment\" for \"brigade\".".into());
    }
    let others = other_changes(markdown, &rules);
    words.extend((!others.is_empty()).then(|| format!("It also sets {}.", others.join(", "))));
    filled(markdown, &rules).replace(USUAL, &words.join(" "))
}

fn filled(markdown: &str, rules: &Value) -> String {
    let mut parts = markdown.split("<!--");
    let mut text = parts.next().unwrap_or_default().to_owned();
    for (key, rest) in parts.filter_map(|part| part.split_once("-->")) {
        if let Some(value) = rules.pointer(&format!("/{}", key.replace('.', "/"))) {
            let rest =
                text.trim_end_matches(|sign: char| sign.is_ascii_digit() || ",. ".contains(sign));
            let start = text[rest.len()..].find(|sign: char| sign.is_ascii_digit()).unwrap_or(0);
            text.truncate(rest.len() + start);
            text.push_str(&written(value));
        }
        text.push_str(rest);
    }
    text
}

fn written(value: &Value) -> String {
    match (value.as_array(), value.as_f64()) {
        (Some(items), _) => items.iter().map(written).collect::<Vec<_>>().join(", "),
        (_, Some(number)) if number >= 1000.0 => thousands(number as u64),
        (_, Some(number)) => number.to_string(),
        _ => value.to_string(),
    }
}

/// The switches and variants that are not as usual, and that the text has no number for.
fn other_changes(markdown: &str, rules: &Value) -> Vec<String> {
    let usual: Value = toml::from_str(skedaddle_assets::RULES).unwrap_or_default();
    let entries = |table: &Value| table.as_object().cloned().unwrap_or_default();
    let changes = entries(&usual).into_iter().flat_map(|(section, table)| {
        entries(&table).into_iter().filter_map(move |(key, usual)| {
            let own = written(&rules[&section][&key]);
            let is_told = markdown.contains(&format!("<!--{section}.{key}")) || key == "home_ports";
            (!is_told && own != written(&usual)).then(|| format!("`{section}.{key}` to {own}"))
        })
    });
    changes.collect()
}

#[cfg(test)]
mod tests {
    use skedaddle_files::{ScenarioFile, Source};

    use super::*;

    const BOOK: &str = include_str!("../../../../../docs/rulebook.md");

    fn without_keys(text: &str) -> String {
        text.split("<!--")
            .map(|part| part.split_once("-->").map_or(part, |(_, rest)| rest))
            .collect()
    }

    #[test]
    fn the_manual_has_the_default_of_every_number_that_it_names() {
        let file =
            ScenarioFile::read(Source::new("", "format = 1\nmap.terrain = '..'"), &[]).unwrap();
        let wanted =
            without_keys(BOOK).replace(USUAL, "**The numbers here are those of this battle.**");
        for (line, wanted) in of(BOOK, &file.scenario).lines().zip(wanted.lines()) {
            assert_eq!(line, wanted);
        }
        for key in BOOK.split("<!--").skip(1).filter_map(|part| Some(part.split_once("-->")?.0)) {
            let path = format!("/{}", key.replace('.', "/"));
            assert!(
                key.starts_with("clock") || json!(file.scenario.rules).pointer(&path).is_some(),
                "{key}"
            );
        }
    }

    #[test]
    fn a_battle_has_its_own() {
        let file = ScenarioFile::open("balls-bluff", &["rearguard.allowed=false".into()]).unwrap();
        let book = of(BOOK, &file.scenario);
        assert!(book.contains("every unit in the stack 75 men") && !book.contains("500 men"));
        assert!(book.contains("`rearguard.allowed` to false"));
    }
}
