//! Commanders that are other programs, good and bad.
#![cfg(unix)]

use serde_json::Value;

use crate::shell::{read, refused, run};

/// Plays three games with a shell script as the Union. It gives the results and the warnings.
fn play(script: &str, flags: &str, folder: &std::path::Path) -> (Value, String) {
    std::fs::write(folder.join("bot.sh"), script).unwrap();
    let line = format!(
        "sim balls-bluff --games 3 --seed 987654321 --union 'run:sh DIR/bot.sh DIR' --json {flags}"
    );
    let (status, out, warnings) = run(&line, folder);
    assert_eq!(status, 0, "{warnings}");
    (serde_json::from_str(&out).unwrap(), warnings)
}

#[test]
fn a_bot_gets_the_position_and_its_choices_and_never_the_seed() {
    let folder = tempfile::tempdir().unwrap();
    // It takes the first choice, which is the default.
    let script = r#"while read -r line; do
        printf '%s\n' "$line" >> "$1/heard"
        case $line in *'"orders":["'*) rest=${line#*'"orders":["'}; echo "{\"order\": \"${rest%%'"'*}\"}";; esac
    done"#;
    let (results, warnings) = play(script, "--threads 1 --records DIR", folder.path());
    assert_eq!((&results["forfeits"]["union"], warnings.as_str()), (&0.into(), ""));
    let heard = read(folder.path(), "heard");
    let messages: Vec<Value> =
        heard.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(
        [&messages[0]["type"], &messages[1]["type"], &messages.last().unwrap()["type"]],
        ["start", "position", "end"]
    );
    assert!(messages.iter().any(|message| {
        message["choices"]["marches"].as_object().is_some_and(|marches| !marches.is_empty())
    }));
    assert!(!heard.contains("98765432") && !heard.contains("seed"));
    assert_eq!(run("verify DIR/game-987654321.jsonl", folder.path()).0, 0);
}

#[test]
fn a_bad_bot_forfeits_each_game_and_the_run_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let bots = [
        ("exit 3", "", "it ended without a reply"),
        ("sleep 600", "--patience 0.2", "it gave no reply within 200ms"),
        ("yes hello", "", "it sent `hello`"),
        ("cat /dev/zero", "", "over 64 KB"),
        (r#"yes '{"order": "mrach"}'"#, "", "did you mean `march`?"),
        (r#"yes '{"order": "drive 0101 from 0102 rout"}'"#, "", "is illegal"),
    ];
    for (script, flags, cause) in bots {
        let (results, warnings) = play(script, flags, folder.path());
        assert_eq!(
            [&results["forfeits"]["union"], &results["wins"]["confederate"]],
            [3, 3],
            "{script}"
        );
        assert!(
            warnings.contains("the Union commander forfeits") && warnings.contains(cause),
            "{warnings}"
        );
    }
    refused("sim balls-bluff --union run:DIR/none", folder.path(), "cannot be started");
}

#[test]
fn a_bot_that_never_ends_its_half_forfeits() {
    let folder = tempfile::tempdir().unwrap();
    let bot = r#"yes '{"order": "embark a without-equipment"}'"#;
    let scenario = "format = 1\nunits = [{ id = 'a', side = 'union', arm = 'infantry', hex = 101, men = 900 }]\nmap.terrain = '.~'";
    std::fs::write(folder.path().join("bot.sh"), bot).unwrap();
    std::fs::write(folder.path().join("beach.toml"), scenario).unwrap();
    let (_, _, warnings) =
        run("sim DIR/beach.toml --games 1 --union 'run:sh DIR/bot.sh'", folder.path());
    assert!(warnings.contains("without ending its half"), "{warnings}");
}

#[test]
fn a_bot_may_stay_for_the_next_game_and_hand_its_halves_to_the_veteran() {
    let folder = tempfile::tempdir().unwrap();
    let script = r#"echo started >> "$1/starts"
    while read -r line; do
        printf '%s\n' "$line" >> "$1/heard"
        case $line in *'"choices"'*) echo '{"veteran": true, "stay": true}';; esac
    done"#;
    let (results, warnings) = play(script, "--threads 1", folder.path());
    assert_eq!((read(folder.path(), "starts").as_str(), warnings.as_str()), ("started\n", ""));
    let veterans =
        crate::shell::json_of("sim balls-bluff --games 3 --seed 987654321", folder.path());
    assert_eq!(results["digest"], veterans["digest"]);

    let heard = read(folder.path(), "heard");
    let messages: Vec<Value> =
        heard.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(messages.iter().filter(|message| message["type"] == "start").count(), 3);
    assert!(messages[1]["marching_points"].as_object().unwrap().values().any(|points| points == 8));
    let events: Vec<&Value> =
        messages.iter().filter_map(|message| message["events"].as_array()).flatten().collect();
    let attack = events.iter().find(|event| event["event"] == "attacked").unwrap();
    assert!(attack["units"][0].is_string() && attack["defenders"][0].is_string());
    assert!(events.iter().all(|event| event["text"].is_string() && !event["unit"].is_number()));
}

/// Starts a game with a script as the Union, and waits until that has written its number in `pid`.
fn begun(script: &str, flags: &str, folder: &std::path::Path) -> (std::process::Child, String) {
    crate::shell::write(folder, "bot.sh", script);
    let line = format!("sim balls-bluff --games 1 --union 'run:sh DIR/bot.sh DIR' --json {flags}");
    let child =
        crate::shell::command(&line, folder).stdout(std::process::Stdio::piped()).spawn().unwrap();
    let pid = || std::fs::read_to_string(folder.join("pid")).ok().filter(|pid| pid.ends_with('\n'));
    until("the bot's start", || pid().is_some());
    (child, pid().unwrap().trim().into())
}

/// The limit only turns a test that would hang into one that fails.
fn until(what: &str, holds: impl Fn() -> bool) {
    let mut tries = (0..6000).inspect(|_| std::thread::sleep(std::time::Duration::from_millis(10)));
    assert!(tries.any(|_| holds()), "{what} never came");
}

fn signal(name: &str, pid: impl std::fmt::Display) {
    assert!(
        std::process::Command::new("sh")
            .args(["-c", &format!("kill -s {name} {pid}")])
            .status()
            .unwrap()
            .success()
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_stuck_bot_and_its_children_end_with_the_run_whatever_ends_that() {
    for name in ["TERM", "HUP", "KILL"] {
        let folder = tempfile::tempdir().unwrap();
        let (mut child, pid) = begun(
            "read -r line; sleep 600 & echo $! > \"$1/pid\"; wait",
            "--patience 600",
            folder.path(),
        );
        signal(name, child.id());
        child.wait().unwrap();
        let is_gone = || {
            std::fs::read_to_string(format!("/proc/{pid}/stat"))
                .map_or(true, |state| state.contains(") Z"))
        };
        until(name, is_gone);
    }
}

#[test]
fn a_bot_is_not_timed_while_the_run_is_suspended() {
    let folder = tempfile::tempdir().unwrap();
    let script = r#"while read -r line; do case $line in *'"choices"'*)
        echo $$ > "$1/pid"; until [ -f "$1/go" ]; do sleep 0.05; done; echo '{"veteran": true}';; esac
    done"#;
    let (child, _) = begun(script, "--patience 3", folder.path());
    signal("STOP", child.id());
    std::thread::sleep(std::time::Duration::from_millis(3200));
    signal("CONT", child.id());
    crate::shell::write(folder.path(), "go", "");
    let results: Value = serde_json::from_slice(&child.wait_with_output().unwrap().stdout).unwrap();
    assert_eq!(results["forfeits"]["union"], 0);
}
