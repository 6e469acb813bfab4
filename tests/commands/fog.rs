//! A double-blind game at the umpire's desk, and bots under fog.

use std::path::Path;

use skedaddle_testing::{PLAIN, text};

use crate::shell::{json_of, run};

/// Two games in which the Union sees the same: a picket, and nothing of what is behind it.
fn twins() -> [tempfile::TempDir; 2] {
    let lurkers = [
        ("lurker csa cavalry 0101 900", "march lurker 0201"),
        ("lurker csa infantry 0901 7000 name=Secret; extra csa train 0801 300", "burn extra"),
    ];
    lurkers.map(|(lurker, order)| {
        let folder = tempfile::tempdir().unwrap();
        let units =
            format!("own union infantry 0508 3000; picket csa infantry 0504 2400; {lurker}");
        let scenario = format!("fog = true\nvictory.par = 50\n{}", text(PLAIN, &units));
        std::fs::write(folder.path().join("battle.toml"), scenario).unwrap();
        let orders = format!("march own 0507\nend\nmarch picket 0502\n{order}\nend\n");
        std::fs::write(folder.path().join("orders.txt"), orders).unwrap();
        folder
    })
}

/// What a command prints, and the file that it writes.
fn output(line: &str, folder: &Path, file: &str) -> (String, Vec<u8>) {
    let (status, out, error) = run(line, folder);
    assert_eq!(status, 0, "{line}: {error}");
    (out, std::fs::read(folder.join(file)).unwrap_or_default())
}

#[test]
fn a_side_is_told_the_same_whatever_is_hidden_and_the_umpire_is_told_all() {
    let twins = twins();
    let adjudicate = "adjudicate DIR/battle.toml DIR/orders.txt --record DIR/game.jsonl";
    for (line, file) in [
        (adjudicate, ""),
        (&format!("{adjudicate} --json"), ""),
        ("view DIR/battle.toml --export DIR/start.svg", "start.svg"),
        ("replay DIR/game.jsonl --export DIR/end.png --tracks", "end.png"),
        ("replay DIR/game.jsonl --export DIR/game.gif", "game.gif"),
    ] {
        let [first, second] =
            twins.each_ref().map(|twin| output(&format!("{line} --side Union"), twin.path(), file));
        assert!(first == second, "{line}");
        assert!(output(line, twins[0].path(), file) != first, "{line}");
    }

    let (report, _) = output(&format!("{adjudicate} --side union"), twins[1].path(), "");
    assert!(
        report.contains("picket: last seen at 0503 on") && report.contains("about 3,500 men"),
        "{report}"
    );
    let units = json_of(&format!("{adjudicate} --side union"), twins[1].path())["units"].take();
    assert_eq!(
        (units.as_array().unwrap().len(), &units[1]["last_seen"]["hex"]),
        (2, &"0503".into())
    );
    assert!(output(adjudicate, twins[1].path(), "").0.contains("Secret"));
}

#[test]
fn without_fog_a_side_is_told_everything() {
    let [twin, _] = twins();
    let line = "adjudicate DIR/battle.toml DIR/orders.txt --set fog=false --seed 1";
    assert_eq!(
        output(line, twin.path(), ""),
        output(&format!("{line} --side union"), twin.path(), "")
    );
}

#[test]
#[cfg(unix)]
fn a_bot_hears_the_same_whatever_is_hidden() {
    let [first, second] = twins().map(|twin| {
        let script = r#"while read -r line; do printf '%s\n' "$line" >> "$1/$2"; echo '{"order": "end"}'; done"#;
        std::fs::write(twin.path().join("bot.sh"), script).unwrap();
        let bots = "--union 'run:sh DIR/bot.sh DIR heard' --confederate 'run:sh DIR/bot.sh DIR other'";
        let line = format!("sim DIR/battle.toml --games 1 --set clock.turns=2 {bots}");
        String::from_utf8(output(&line, twin.path(), "heard").1).unwrap()
    });
    assert_eq!(first, second);
    assert!(first.lines().count() == 4 && first.contains("picket") && !first.contains("lurker"));
}
