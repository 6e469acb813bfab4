//! The sandbox's file: saving it, and reloading it when something else changes it.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use bevy::prelude::*;
use skedaddle_files::{Edit, ScenarioFile};

use super::state::{Sandbox, refusal};
use super::work::Typing;
use crate::frame::Redraw;
use crate::jobs::Jobs;
use crate::navigation::{Go, Notice, Unsaved};
use crate::storage::{Files, Watch, file_stem};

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
pub enum Save {
    /// In its own file, or else in a new one among the player's scenarios. Then it may go elsewhere.
    Keep(Option<Go>),
    /// Under a name, or at a whole path.
    As(String),
    AndPlay,
    /// Goes elsewhere without it.
    Discard(Option<Go>),
    Download,
}

impl OpenFile {
    pub fn new(file: &ScenarioFile, path: Option<PathBuf>) -> Self {
        Self { path, text: file.source().text().into(), watch: None, touched: Arc::default() }
    }

    pub fn is_saved(&self, file: &ScenarioFile) -> bool {
        self.text == file.source().text()
    }
}

pub fn guard(
    sandbox: Res<Sandbox>,
    open: Res<OpenFile>,
    typing: Res<Typing>,
    mut unsaved: ResMut<Unsaved>,
) {
    unsaved.set_if_neq(Unsaved(!open.is_saved(&sandbox.file) || typing.0.is_some()));
}

pub fn save(
    mut requests: ResMut<Messages<Save>>,
    mut sandbox: ResMut<Sandbox>,
    files: Res<Files>,
    mut open: ResMut<OpenFile>,
    mut notice: ResMut<Notice>,
    mut go: MessageWriter<Go>,
    mut redraw: ResMut<Redraw>,
) {
    let Some(request) = requests.drain().last() else { return };
    redraw.request();
    let own = || {
        open.path.clone().map_or_else(
            || files.claim(&files.folders.scenarios, &sandbox.file.scenario.name, "toml"),
            Ok,
        )
    };
    let path = match &request {
        Save::Download => return notice.0 = download(&sandbox.file, &files),
        Save::Discard(_) => None,
        Save::AndPlay if open.is_saved(&sandbox.file) => None,
        Save::Keep(_) | Save::AndPlay => Some(own()),
        Save::As(name) => Some(named(name, open.path.as_deref(), &files)),
    };
    if let Some(path) = path {
        match path.and_then(|path| write(&mut sandbox, &path, &files).map(|()| path)) {
            Ok(path) => {
                notice.0 = Some(format!("Saved as {}", path.display()));
                *open = OpenFile::new(&sandbox.file, Some(path));
            }
            Err(cause) => return notice.0 = Some(cause),
        }
    }
    open.text = sandbox.file.source().text().into();
    go.write_batch(match request {
        Save::Keep(then) | Save::Discard(then) => then,
        Save::AndPlay => Some(Go::Offer(Box::new(sandbox.file.clone()), open.path.clone())),
        Save::As(_) | Save::Download => None,
    });
}

/// The file for a typed name. It writes over none but its own.
fn named(name: &str, own: Option<&Path>, files: &Files) -> Result<PathBuf, String> {
    let stem = name.strip_suffix(".toml").unwrap_or(name);
    let is_path = files.browser.is_none() && Path::new(stem).is_absolute();
    let stem = if is_path { stem.into() } else { stem.replace(['/', '\\', ':'], "-") };
    let path = files.folders.scenarios.join(stem + ".toml");
    match files.create(&path) {
        Err(_) if own == Some(&path) => Ok(path),
        Err(error) if error.kind() == std::io::ErrorKind::AlreadyExists => {
            Err(format!("{} already exists. Choose another name.", path.display()))
        }
        Err(error) => Err(skedaddle_files::Problem::unwritable(&path, &error).to_string()),
        Ok(()) => Ok(path),
    }
}

/// Its picture goes beside it, under a new name if that is taken.
fn write(sandbox: &mut Sandbox, path: &Path, files: &Files) -> Result<(), String> {
    let folder = path.parent().unwrap_or(path);
    let put = |path: &Path, bytes: &[u8]| {
        files.replace(path, &|out| out.write_all(bytes)).map_err(|problem| problem.to_string())
    };
    if let Some((name, bytes)) = sandbox.file.picture() {
        let there = files.bytes(&folder.join(&name));
        if there.as_deref().ok() != Some(bytes) {
            let name = Path::new(&name);
            let plain = folder.join(name.file_name().unwrap_or_default());
            let [stem, extension] = [name.file_stem(), name.extension()]
                .map(|part| part.unwrap_or_default().to_string_lossy());
            let copy = files
                .create(&plain)
                .map(|()| plain)
                .or_else(|_| files.claim(folder, &stem, &extension))?;
            put(&copy, bytes)?;
            let edit = Edit::Text(
                "map.picture.file".into(),
                copy.file_name().unwrap_or_default().to_string_lossy().into(),
            );
            sandbox.file = sandbox.file.edited(&edit).map_err(refusal)?;
        }
    }
    put(path, sandbox.file.source().text().as_bytes())
}

fn download(file: &ScenarioFile, files: &Files) -> Option<String> {
    let browser = files.browser.as_ref()?;
    let name = format!("{}.toml", file_stem(&file.scenario.name));
    browser.download(&name, file.source().text().as_bytes());
    let Some((picture, bytes)) = file.picture() else {
        return Some(format!("Downloaded as {name}"));
    };
    browser.download(&picture, bytes);
    Some(format!("Downloaded as {name}, with {picture}"))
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
    notice.0 = Some(match files.scenario(path) {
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
