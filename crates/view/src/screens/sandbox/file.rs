//! The sandbox's file: saving it, and reloading it when something else changes it.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use bevy::prelude::*;
use skedaddle_files::{Problems, ScenarioFile, Source};

use super::state::Sandbox;
use crate::frame::Redraw;
use crate::jobs::Jobs;
use crate::navigation::{Notice, Unsaved};
use crate::storage::{Files, Watch};

#[derive(Resource)]
pub struct OpenFile {
    pub path: Option<PathBuf>,
    /// The text that the file had when it was last read or written.
    text: String,
    /// None until a watch has been asked for.
    watch: Option<Result<Watch, String>>,
    touched: Arc<AtomicBool>,
}

#[derive(Message)]
pub struct SaveAs(pub PathBuf);

impl OpenFile {
    pub fn new(file: &ScenarioFile, path: Option<PathBuf>) -> Self {
        Self { path, text: file.source().text().into(), watch: None, touched: Arc::default() }
    }

    pub fn is_saved(&self, file: &ScenarioFile) -> bool {
        self.text == file.source().text()
    }
}

pub fn guard(sandbox: Res<Sandbox>, open: Res<OpenFile>, mut unsaved: ResMut<Unsaved>) {
    unsaved.set_if_neq(Unsaved(!open.is_saved(&sandbox.file)));
}

/// Saves, and says so. It writes over no file but its own.
pub fn save(
    mut requests: MessageReader<SaveAs>,
    sandbox: Res<Sandbox>,
    files: Res<Files>,
    mut open: ResMut<OpenFile>,
    mut notice: ResMut<Notice>,
) {
    let Some(SaveAs(path)) = requests.read().last() else { return };
    let text = sandbox.file.source().text();
    notice.0 = Some(if let Some(browser) = &files.browser {
        browser.download(&path.to_string_lossy(), text.as_bytes());
        *open = OpenFile::new(&sandbox.file, None);
        format!("Downloaded as {}", path.display())
    } else if open.path.as_ref() != Some(path) && files.open(path).is_ok() {
        format!("{} already exists. Choose another name.", path.display())
    } else if let Err(problem) = files.replace(path, &|out| out.write_all(text.as_bytes())) {
        problem.to_string()
    } else {
        *open = OpenFile::new(&sandbox.file, Some(path.clone()));
        format!("Saved as {}", path.display())
    });
}

pub fn watch(
    files: Res<Files>,
    jobs: Res<Jobs>,
    mut open: ResMut<OpenFile>,
    mut notice: ResMut<Notice>,
) {
    let Some(path) = open.path.as_ref().filter(|_| open.watch.is_none()) else { return };
    let touched = open.touched.clone();
    let jobs = jobs.clone();
    let changed = move || {
        touched.store(true, Ordering::Relaxed);
        jobs.wake();
    };
    let watch = files.watch(path, Box::new(changed));
    if let Err(cause) = &watch {
        notice.0 = Some(format!("Changes made to the file elsewhere will not be seen: {cause}"));
    }
    open.watch = Some(watch);
}

pub fn reload(
    files: Res<Files>,
    mut open: ResMut<OpenFile>,
    mut sandbox: ResMut<Sandbox>,
    mut notice: ResMut<Notice>,
    mut redraw: ResMut<Redraw>,
) {
    let Some(path) = open.path.as_ref().filter(|_| open.touched.swap(false, Ordering::Relaxed))
    else {
        return;
    };
    notice.0 = Some(match read(&files, path) {
        Err(problems) => format!("The file has changed, but cannot be loaded. {problems}"),
        Ok(file) if open.is_saved(&file) => return,
        Ok(file) => {
            open.text = file.source().text().into();
            sandbox.stroking = false;
            sandbox.change(file);
            "The file has changed, and is reloaded. Undo brings back what was here.".into()
        }
    });
    redraw.request();
}

fn read(files: &Files, path: &Path) -> Result<ScenarioFile, Problems> {
    ScenarioFile::read(Source::load(path.display().to_string(), files.reader(path)?)?, &[])
}
