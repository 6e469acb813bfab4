//! Limits, and a world that lets the program down. Each fault gets one line, and spoils nothing.

use std::process::{Command, Stdio};

use crate::shell::{command, read, refused, run, write};

#[test]
fn a_file_past_a_limit_is_refused_with_the_limit() {
    let folder = tempfile::tempdir().unwrap();
    let unit = "{ id = 'a', side = 'us', arm = 'train', hex = 101, men = 1 },";
    let files = [
        ("#".repeat(3 << 20), "limit of 2 MB"),
        (format!("map.terrain = '{}'", ".".repeat(100)), "past column or row 99"),
        (format!("map.terrain = '.'\nunits = [{}]", unit.repeat(2001)), "at most 2000 units"),
        ("map.terrain = '.'\nclock.turns = 1001".into(), "from 1 to 1000"),
        (format!("name = {}", "[".repeat(100_000)), "nested more than"),
        (format!("name = {}", "{a=".repeat(100_000)), "nested more than"),
        (format!("{}b = 1", "a.".repeat(100_000)), "nested more than"),
    ];
    for (text, cause) in files {
        std::fs::write(folder.path().join("a.toml"), format!("format = 1\n{text}")).unwrap();
        refused("check DIR/a.toml", folder.path(), cause);
    }
}

#[test]
fn no_name_turns_the_terminals_text_round() {
    let folder = tempfile::tempdir().unwrap();
    let here = folder.path();
    write(here, "a.toml", "format = 1\nname = 'A\u{202e}B'\nmap.terrain = '.'");
    write(here, "a.csv", "name,arm,men,\u{2067}notes\nA\u{202e}B,inf,400,");
    write(here, "a.txt", "Kear\u{202e}ny holds");
    for line in [
        "check DIR/a.toml",
        "evacuate DIR/a.csv --start 1862-07-01 --ports 1",
        "adjudicate balls-bluff DIR/a.txt",
        "check '\u{202e}'",
        "'\u{202e}'",
    ] {
        let (_, out, error) = run(line, here);
        let all = out + &error;
        assert!(!all.is_empty() && !all.contains(['\u{202e}', '\u{2067}']), "{line}");
    }
}

#[test]
fn a_closed_pipe_is_no_fault() {
    for line in [
        "scenarios",
        "keys yorktown",
        "completions bash",
        "generate",
        "sim balls-bluff --games 1 --json",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output =
            command(line, ".".as_ref()).stdout(writer).stderr(Stdio::piped()).output().unwrap();
        let error = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.success() && error.is_empty(), "{line}: {error}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_run_that_cannot_print_writes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), "end.txt", "end");
    write(folder.path(), "army.csv", "name,arm,men\nKearny,infantry,3000");
    run("adjudicate balls-bluff DIR/end.txt --record DIR/game.jsonl", folder.path());
    let files = || ["game.jsonl", "army.csv"].map(|name| read(folder.path(), name));
    let before = files();
    for line in [
        "adjudicate DIR/game.jsonl DIR/end.txt --record DIR/game.jsonl",
        "evacuate DIR/army.csv --start 1862-07-01 --ports 1 --out DIR/army.csv",
        "retreat tests/cases/licking-run.toml --from 2712 --attacker 2612 --export DIR/a.svg",
    ] {
        let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
        assert_eq!(
            command(line, folder.path()).stdout(full).output().unwrap().status.code(),
            Some(1),
            "{line}"
        );
        assert!(files() == before && folder.path().read_dir().unwrap().count() == 3, "{line}");
    }
}

#[test]
fn no_escape_in_a_users_text_reaches_the_terminal() {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), "a.toml", "format = 1\n\"\\u001b[2J\" = 1\nscale = \"\\u009b2J\"");
    write(folder.path(), "a.txt", "march \x1b]0;title\x07 0101");
    for line in [
        "check DIR/a.toml",
        "check '\x1b[2J.toml'",
        "adjudicate balls-bluff DIR/a.txt",
        "sim balls-bluff --set '\x1b[2J=1'",
        "sim balls-bluff --union '\x1b[2J'",
        "'\x1b[2J'",
    ] {
        let output = command(line, folder.path()).env("CLICOLOR_FORCE", "1").output().unwrap();
        let error = String::from_utf8(output.stderr).unwrap();
        assert!(
            error.contains("error") && !error.contains(['\x1b', '\u{9b}', '\x07']),
            "{error:?}"
        );
    }
}

/// A limit on the size of files stands in for a full disk.
#[cfg(unix)]
#[test]
fn a_full_disk_leaves_each_earlier_file_whole() {
    let folder = tempfile::tempdir().unwrap();
    let writers = [
        ("sim balls-bluff --games 40 --csv a.csv", "a.csv"),
        ("sim balls-bluff --games 2 --report a.html", "a.html"),
        ("sim balls-bluff --games 2 --state a.state", "a.state"),
        ("sim balls-bluff --games 1 --records .", "game-000001.jsonl"),
        ("replay game-000001.jsonl --export a.svg", "a.svg"),
    ];
    for (line, name) in writers {
        let limited = |limit: &str| {
            let script = format!("trap '' XFSZ; ulimit -f {limit}; exec \"$0\" {line}");
            Command::new("sh")
                .args(["-c", &script, env!("CARGO_BIN_EXE_skedaddle")])
                .current_dir(&folder)
                .output()
                .unwrap()
        };
        assert!(limited("unlimited").status.success(), "{line}");
        let before = read(folder.path(), name);
        let files = folder.path().read_dir().unwrap().count();
        let error = String::from_utf8(limited("1").stderr).unwrap();
        assert!(
            error.contains("cannot be written") && error.lines().count() == 1,
            "{line}: {error}"
        );
        assert!(
            read(folder.path(), name) == before
                && folder.path().read_dir().unwrap().count() == files,
            "{line}"
        );
    }
}

#[test]
fn a_slip_in_an_outputs_name_spoils_no_other_file() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("mine.toml"), "format = 1").unwrap();
    for (flag, cause) in [
        ("--csv", "not written over"),
        ("--report", "not written over"),
        ("--state", "is not the --state file"),
    ] {
        refused(&format!("sim balls-bluff {flag} DIR/mine.toml"), folder.path(), cause);
        refused(
            &format!("sim balls-bluff --games 1000000000 {flag} DIR/no/such"),
            folder.path(),
            "cannot be written",
        );
    }
    run("sim balls-bluff --games 1 --records DIR", folder.path());
    for name in ["mine.toml", "game-000001.jsonl"] {
        let line = format!(
            "adjudicate tests/samples/scenario-1.toml tests/samples/orders.txt --dice 6,4 --record DIR/{name}"
        );
        refused(&line, folder.path(), "not written over");
    }
    assert_eq!(read(folder.path(), "mine.toml"), "format = 1");
}

#[cfg(unix)]
#[test]
fn a_link_is_written_through_and_a_file_in_use_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let line = "adjudicate tests/samples/scenario-1.toml tests/samples/orders.txt --dice 6,4 --record DIR/link.jsonl";
    let real = std::fs::File::create(folder.path().join("real.jsonl")).unwrap();
    std::os::unix::fs::symlink("real.jsonl", folder.path().join("link.jsonl")).unwrap();
    real.lock().unwrap();
    refused(line, folder.path(), "another copy of Skedaddle");
    real.unlock().unwrap();
    assert_eq!(run(line, folder.path()).0, 0);
    assert!(
        folder.path().join("link.jsonl").is_symlink()
            && !read(folder.path(), "real.jsonl").is_empty()
    );
}

#[test]
fn no_color_is_honoured_and_the_version_and_completions_are_given() {
    let help = |line: &mut Command| line.env("CLICOLOR_FORCE", "1").output().unwrap().stdout;
    assert!(help(command("--help", ".".as_ref()).env_remove("NO_COLOR")).contains(&0x1b));
    assert!(!help(command("--help", ".".as_ref()).env("NO_COLOR", "1")).contains(&0x1b));
    assert!(run("--version", ".".as_ref()).1.contains(env!("CARGO_PKG_VERSION")));
    assert!(run("completions zsh", ".".as_ref()).1.contains("--vary"));
}
