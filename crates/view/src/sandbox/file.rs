//! The sandbox's file: saving it, and reloading it when something else changes it.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};
use std::time::{Duration, SystemTime};

use bevy::prelude::*;
use skedaddle_files::{ScenarioFile, replace_file};

use super::Sandbox;
use crate::screen::{Job, Notice, Pace};

pub struct Disk {
    pub path: Option<PathBuf>,
    /// The text that the file had when it was last read or written.
    text: String,
    seen: Option<(SystemTime, u64)>,
    /// The watch ends when the token is dropped.
    watch: Option<(Job<()>, Arc<()>)>,
}

fn stamp(path: &Path) -> Option<(SystemTime, u64)> {
    path.metadata().and_then(|file| Ok((file.modified()?, file.len()))).ok()
}

impl Disk {
    pub fn new(file: &ScenarioFile, path: Option<PathBuf>) -> Self {
        Self {
            seen: path.as_deref().and_then(stamp),
            path,
            text: file.source().text().into(),
            watch: None,
        }
    }

    pub fn is_saved(&self, file: &ScenarioFile) -> bool {
        self.text == file.source().text()
    }

    /// Saves, and says so. It writes over no file but its own.
    pub(super) fn save(&mut self, file: &ScenarioFile, path: PathBuf) -> Result<String, String> {
        if path.exists() && self.path.as_ref() != Some(&path) {
            return Err(format!("{} already exists. Choose another name.", path.display()));
        }
        replace_file(&path, |out| out.write_all(file.source().text().as_bytes()))
            .map_err(|problem| problem.to_string())?;
        let news = format!("Saved as {}", path.display());
        *self = Self::new(file, Some(path));
        Ok(news)
    }
}

pub fn reload(mut sandbox: ResMut<Sandbox>, mut notice: ResMut<Notice>, mut pace: ResMut<Pace>) {
    let Some(path) = sandbox.disk.path.clone() else { return };
    if sandbox.disk.watch.as_ref().is_some_and(|(job, _)| job.result().is_none()) {
        return;
    }
    let now = stamp(&path);
    if std::mem::replace(&mut sandbox.disk.seen, now) != now {
        pace.stir();
        notice.0 = Some(match ScenarioFile::open(&path, &[]) {
            Err(problems) => format!("The file has changed, but cannot be loaded. {problems}"),
            Ok(file) => {
                (sandbox.disk.text, sandbox.stroking) = (file.source().text().into(), false);
                sandbox.change(file);
                "The file has changed, and is reloaded. Undo brings back what was here.".into()
            }
        });
    }
    let token = Arc::new(());
    let alive: Weak<()> = Arc::downgrade(&token);
    let job = pace.spawn(move || {
        while alive.strong_count() > 0 && stamp(&path) == now {
            std::thread::sleep(Duration::from_millis(250));
        }
    });
    sandbox.disk.watch = Some((job, token));
}
