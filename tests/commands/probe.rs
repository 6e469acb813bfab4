//! `probe`, and the openings that it prints.

use serde_json::Value;

use crate::shell::{json_of, read, refused, run, write};

fn tricks(json: &Value) -> &[Value] {
    json["tricks"].as_array().unwrap()
}

#[test]
fn each_gain_is_what_sim_gives_for_that_opening_on_any_number_of_threads() {
    let folder = tempfile::tempdir().unwrap();
    let json = |line: &str| json_of(line, folder.path());
    let found = json("probe falling-waters --effort 3 --threads 1");
    assert_eq!(found, json("probe falling-waters --effort 3 --threads 3"));

    let gains: Vec<f64> =
        tricks(&found).iter().map(|trick| trick["gain"].as_f64().unwrap()).collect();
    assert!(gains.len() >= 2 && gains.is_sorted_by(|one, other| one >= other), "{gains:?}");
    let sim = format!("sim falling-waters --games {}", found["confirming_games"]);
    let plain = json(&sim)["score"].as_f64().unwrap();
    for (trick, gain) in tricks(&found).iter().zip(gains) {
        let (side, orders) = (trick["side"].as_str().unwrap(), trick["orders"].as_array().unwrap());
        let orders: Vec<&str> = orders.iter().map(|order| order.as_str().unwrap()).collect();
        let with = json(&format!("{sim} --{side} 'opening:{}'", orders.join(";")));
        let change = with["score"].as_f64().unwrap() - plain;
        let change = if side == "confederate" { change } else { -change };
        assert!((change - gain).abs() < 0.01, "{trick}: {change}");
    }
}

#[test]
fn it_says_what_it_found_in_words_with_a_command_that_plays_it() {
    let folder = tempfile::tempdir().unwrap();
    let line = "probe balls-bluff --side union --effort 2 --set clock.turns=5";
    let (status, out, error) = run(line, folder.path());
    assert_eq!(status, 0, "{error}");
    assert!(error.contains("probing: 40%"), "{error}");
    assert!(out.starts_with("Ball's Bluff: ") && !out.contains("Confederate"), "{out}");
    let watch = out.split("To watch it: skedaddle ").nth(1).unwrap();
    let (sim, replay) = watch.lines().next().unwrap().split_once(" && skedaddle replay ").unwrap();
    assert!(sim.contains("clock.turns=5"), "{sim}");
    assert_eq!(run(&sim.replace("--records .", "--records DIR"), folder.path()).0, 0);
    assert_eq!(run(&format!("verify DIR/{replay}"), folder.path()).0, 0);
}

#[test]
fn a_side_with_nothing_to_command_has_no_tricks() {
    let folder = tempfile::tempdir().unwrap();
    let battle = "format = 1\nwithdrawing = \"union\"\n[map]\nterrain = \"...\"\nroads = [[\"0101\", \"0201\"]]\n\
        exits = { union = [\"0101\"] }\n[[units]]\nid = \"a\"\nside = \"union\"\narm = \"infantry\"\nhex = \"0301\"\nmen = 500";
    write(folder.path(), "battle.toml", battle);
    let found = json_of("probe DIR/battle.toml --effort 1", folder.path());
    assert!(tricks(&found).iter().all(|trick| trick["side"] == "union" && trick["noise"] == true));
}

#[test]
fn an_opening_is_carried_out_however_it_is_typed() {
    let folder = tempfile::tempdir().unwrap();
    let sim = |opening: &str| {
        json_of(&format!("sim second-manassas --games 2 --union '{opening}'"), folder.path())
    };
    let clean = sim("opening:1 burn pope-ammunition,pope-ambulances; 1-2 rearguard buford");
    assert_eq!(clean["trains_saved"], 0.0);
    let typed = sim("opening: 1 BURN Pope-Ammunition, pope-ambulances ;; 1–2  Rearguard buford;");
    assert_eq!(typed["digest"], clean["digest"]);
    assert_eq!(sim("opening:")["digest"], sim("veteran")["digest"]);
}

#[test]
fn a_sweep_can_vary_an_opening_that_names_several_units() {
    let folder = tempfile::tempdir().unwrap();
    let vary = "union=veteran,opening:1 burn pope-ammunition,pope-ambulances,recruit";
    let sweep = json_of(&format!("sweep second-manassas --games 2 --vary '{vary}'"), folder.path());
    assert_eq!(sweep["variants"].as_array().unwrap().len(), 3);
    assert_eq!(sweep["variants"][1]["trains_saved"], 0.0);
}

#[test]
fn an_opening_that_could_never_be_carried_out_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    for (opening, cause) in [
        ("burn buford", "write the turns, a deed and its units"),
        ("0 stand buford", "begin with a turn"),
        ("21 stand buford", "the battle ends with turn 20"),
        ("1 brun buford", "`burn`"),
        ("1 burn buford", "Buford is not a train"),
        ("1 stand bufort", "no unit has the id `bufort`"),
        ("1 stand stuart", "Stuart is not a Union unit"),
        ("1 march buford", "write this as `TURNS march UNITS HEX [forced]`"),
        ("1 march buford 9999", "no unit can stand in 9999"),
        ("1 exit buford 0101", "0101 is not a Union exit"),
        ("1 embark buford with-equipment 9999", "9999 is no port or beach"),
        ("1 obstruct buford 9999 0101", "no road leads from 9999 to 0101"),
        ("1 attack buford reno", "Reno is not an enemy"),
        ("1 cut buford", "only the pursuer"),
        ("1 use buford 0101", "0101 is no way out"),
        ("1 rearguard pope-ambulances", "cannot take post"),
        ("1 attack pope-ambulances stuart", "cannot fight"),
        ("1 ruse reno", "needs fog"),
    ] {
        refused(&format!("sim second-manassas --union 'opening:{opening}'"), folder.path(), cause);
    }
}

#[test]
fn a_record_does_not_name_an_opening_to_the_other_side() {
    let folder = tempfile::tempdir().unwrap();
    let line = "sim yorktown --games 1 --confederate 'opening:1 rearguard rains' --records DIR";
    json_of(line, folder.path());
    let record = read(folder.path(), "game-000001.jsonl");
    let header: Value = serde_json::from_str(record.lines().next().unwrap()).unwrap();
    assert_eq!(header["players"]["confederate"], "veteran");
}
