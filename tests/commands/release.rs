//! What the first release stored, and what was written against it, still works.
//! The files in `tests/samples/release-1` are as that release left them, and never change.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde_json::Value;
use skedaddle_files::{Record, ScenarioFile};

use crate::shell::{json_of, run};

const RELEASE: &str = "tests/samples/release-1";

/// The release's Rust examples, which only have to compile.
#[rustfmt::skip]
#[path = "../samples/release-1/examples"]
#[allow(dead_code, clippy::all, clippy::pedantic)]
mod examples {
    mod ladder;
    mod own_commander;
    mod worked_retreat;
}

fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(RELEASE).join(name)
}

fn stored_json(name: &str) -> Value {
    serde_json::from_slice(&std::fs::read(sample(name)).unwrap()).unwrap()
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

/// Whether `new` has every key of `old`, with the same value.
fn holds(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (Value::Object(new), Value::Object(old)) => {
            old.iter().all(|(key, old)| new.get(key).is_some_and(|new| holds(new, old)))
        }
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| holds(new, old))
        }
        _ => new == old,
    }
}

#[test]
fn its_whole_games_open_keep_their_checksums_and_verify() {
    let games: Vec<_> = files_in(&sample("records")).iter().flat_map(|f| files_in(f)).collect();
    assert_eq!(games.len(), 9);
    for path in games {
        let record = Record::open(&path).unwrap();
        let text = std::fs::read_to_string(&path).unwrap();
        assert_eq!(record.entries().len(), text.lines().count() - 1);
        assert!(record.last().clock.over);
        for (entries, line) in text.lines().enumerate().skip(1) {
            let stored = serde_json::from_str::<Value>(line).unwrap()["checksum"].take();
            assert_eq!(stored, format!("{:016x}", record.snapshot(entries).checksum()));
        }
        let (status, said, error) = run(&format!("verify '{}'", path.display()), Path::new("."));
        assert_eq!(status, 0, "{error}");
        assert!(said.contains("rules are older"), "{said}");
    }
}

#[test]
fn its_unfinished_game_stands_as_it_did_and_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::copy(sample("unfinished.jsonl"), folder.path().join("game.jsonl")).unwrap();
    let adjudicate =
        |orders| json_of(&format!("adjudicate DIR/game.jsonl {RELEASE}/{orders}"), folder.path());
    let stored = stored_json("unfinished.json");
    assert!(holds(&adjudicate("no-orders.txt"), &stored));
    assert_ne!(adjudicate("orders.txt")["clock"], stored["clock"]);
}

#[test]
fn its_scenarios_open_whole() {
    for path in files_in(&sample("scenarios")) {
        let file = ScenarioFile::open(&path, &[]).unwrap();
        let ids = file.source().text().matches("id = ").count();
        assert_eq!(file.scenario.formations.len(), ids, "{}", path.display());
    }
}

#[test]
fn its_shards_merge_to_the_same_figures() {
    let merged = json_of(&format!("merge {RELEASE}/1.state {RELEASE}/2.state"), Path::new("."));
    assert!(holds(&merged, &stored_json("merged.json")), "{merged}");
}

fn json_keys(value: &Value, path: &str, keys: &mut BTreeSet<String>) {
    for item in value.as_array().into_iter().flatten() {
        json_keys(item, path, keys);
    }
    for (key, item) in value.as_object().into_iter().flatten() {
        keys.insert(format!("{path}.{key}"));
        json_keys(item, &format!("{path}.{key}"), keys);
    }
}

#[test]
fn its_commands_flags_and_keys_are_all_still_there() {
    let here = Path::new(".");
    let mut known = BTreeSet::new();
    for line in [
        &format!("adjudicate {RELEASE}/scenarios/change-of-base.toml {RELEASE}/no-orders.txt"),
        "retreat tests/cases/licking-run-surrounded.toml --from 2712 --attacker 2612",
        "sim change-of-base --games 2",
        "sweep change-of-base --games 2 --vary march.train=4,5",
    ] {
        json_keys(&json_of(line, here), line.split(' ').next().unwrap(), &mut known);
    }
    let settings = json_of("keys", here);
    let settings = settings.as_array().unwrap().iter();
    known.extend(settings.map(|setting| format!("key {}", setting["key"].as_str().unwrap())));

    let promised: Vec<String> = serde_json::from_value(stored_json("interface.json")).unwrap();
    for name in promised.iter().filter(|name| !known.contains(*name)) {
        let (command, flag) = name.split_once(' ').unwrap_or_else(|| panic!("{name} is gone"));
        let (status, help, _) = run(&format!("help {command}"), here);
        assert!(
            status == 0 && (flag.is_empty() || help.split_whitespace().any(|word| word == flag)),
            "{name}"
        );
    }
}
