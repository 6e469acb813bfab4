//! Running the binary.

use std::path::Path;
use std::process::Command;

use serde_json::Value;

/// A command line in the checkout, with no display. `DIR` in it stands for a folder.
pub fn command(line: &str, folder: &Path) -> Command {
    let words = shlex::split(line)
        .unwrap()
        .into_iter()
        .map(|word| word.replace("DIR", folder.to_str().unwrap()));
    let mut command = Command::new(env!("CARGO_BIN_EXE_skedaddle"));
    command
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY");
    command.env("SKEDADDLE_HOME", folder).args(words);
    command
}

/// The exit status, standard output and standard error.
pub fn run(line: &str, folder: &Path) -> (i32, String, String) {
    let output = command(line, folder).output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

#[track_caller]
pub fn json_of(line: &str, folder: &Path) -> Value {
    let (status, out, error) = run(&format!("{line} --json"), folder);
    assert_eq!(status, 0, "{error}");
    serde_json::from_str(&out).unwrap()
}

/// Checks that a command is refused for a cause.
#[track_caller]
pub fn refused(line: &str, folder: &Path, cause: &str) {
    let (status, _, error) = run(line, folder);
    assert!(status == 1 && error.contains(cause), "status {status}: {error}");
}

pub fn read(folder: &Path, name: &str) -> String {
    std::fs::read_to_string(folder.join(name)).unwrap()
}

pub fn write(folder: &Path, name: &str, text: &str) {
    std::fs::write(folder.join(name), text).unwrap();
}
