//! The commands that the manual shows, run in its order with the files that it says to save.

use std::fs;
use std::path::{Path, PathBuf};

use crate::shell::command;

const CHECKOUT: &str = env!("CARGO_MANIFEST_DIR");

fn pages() -> Vec<PathBuf> {
    let docs =
        Path::new(CHECKOUT).join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    docs.filter(|path| path.extension().is_some_and(|extension| extension == "md"))
        .chain([Path::new(CHECKOUT).join("README.md")])
        .collect()
}

/// Runs one line. Batches are cut short, and the window counts as reached when it asks for a display.
fn follow(line: &str, folder: &Path) {
    let (line, file) =
        line.split_once(" > ").map_or((line, None), |(line, file)| (line, Some(file)));
    let mut words = shlex::split(line).unwrap();
    for place in 1..words.len() {
        if words[place - 1] == "--games" {
            words[place] = "2".into();
        } else if words[place].contains('/')
            && words[place - 1] != "--export"
            && Path::new(CHECKOUT).join(&words[place]).is_file()
        {
            words[place] = format!("{CHECKOUT}/{}", words[place]);
        }
    }
    if line.contains("--games") && line.contains("general") {
        words.push("--set=clock.turns=1".into());
    }
    if words.first().is_some_and(|word| word == "probe") {
        words.push("--effort=1".into());
    }
    if words.first().is_some_and(|word| word == "serve") {
        fs::create_dir_all(folder.join("site")).unwrap();
        let flags: Vec<&str> = words[1..].iter().map(String::as_str).collect();
        return drop(crate::server::client::Server::start(folder, &flags));
    }
    let output = command("", folder).args(&words).current_dir(folder).output().unwrap();
    let error = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.success() || error.contains("no display") || error.contains("no window"),
        "{line}: {error}"
    );
    if let Some(file) = file {
        fs::write(folder.join(file), output.stdout).unwrap();
    }
}

#[test]
fn every_command_shown_works() {
    let mut followed = 0;
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir_all(folder.path().join("docs/figures")).unwrap();
        let parts: Vec<&str> = text.split("```").collect();
        for pair in parts.chunks_exact(2) {
            let (language, block) = pair[1].split_once('\n').unwrap();
            if let Some((_, rest)) = pair[0].rsplit_once("Save this as `") {
                fs::write(folder.path().join(rest.split('`').next().unwrap()), block).unwrap();
            }
            for line in block.replace("\\\n", "").lines().filter(|_| language == "sh") {
                let line = line.split(" #").next().unwrap().trim();
                match line.strip_prefix("skedaddle").or(line.strip_prefix("cargo headless")) {
                    // Python is left to tests/test_examples.py, since these tests need only Rust.
                    Some(line) if !line.contains("run:python") => {
                        follow(line, folder.path());
                        followed += 1;
                    }
                    _ => {
                        let mut files = line.split([' ', '"']).filter(|word| {
                            Path::new(word).extension().is_some_and(|extension| extension == "py")
                        });
                        assert!(
                            files.all(|file| Path::new(CHECKOUT).join(file).exists()),
                            "{line}"
                        );
                    }
                }
            }
        }
    }
    assert!(followed > 25, "only {followed} were found");
}

#[test]
fn every_link_leads_to_a_file() {
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        for link in text.split("](").skip(1).map(|rest| rest.split([')', '#']).next().unwrap()) {
            assert!(
                link.starts_with("http") || page.parent().unwrap().join(link).exists(),
                "{}: {link}",
                page.display()
            );
        }
    }
}
