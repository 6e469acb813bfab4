//! The editor's file: saving it, and reloading it when something else changes it.

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use bevy::prelude::*;
use skedaddle_files::{Edit, Playable, ScenarioFile};

use super::draft::{Draft, Typing, refusal};
use super::retyping::Retyping;
use crate::app::frame::Redraw;
use crate::app::navigation::{Go, Notice, Unsaved};
use crate::jobs::Jobs;
use crate::storage::{CHANGED, Files, Watch, file_stem};

#[derive(Resource)]
pub struct OpenFile {
    pub path: Option<PathBuf>,
    /// The scenario as it was last read or safely written.
    kept: Playable,
    /// What the file held then. If it holds anything else, it is not written over.
    bytes: Vec<u8>,
    saving: Option<Saving>,
    /// Whether the storage failed to keep the last save.
    has_failed: bool,
    /// None until a watch has been asked for.
    watch: Option<Result<Watch, String>>,
    touched: Arc<AtomicBool>,
}

/// A save that the storage has yet to confirm.
struct Saving {
    file: Playable,
    /// Its picture's, if that was written, and then its own.
    paths: Vec<PathBuf>,
    then: Option<Go>,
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
    pub fn new(file: &Playable, path: Option<PathBuf>, files: &Files) -> Self {
        let bytes = path.as_ref().and_then(|path| files.bytes(path).ok()).unwrap_or_default();
        Self {
            path,
            kept: file.clone(),
            bytes,
            saving: None,
            has_failed: false,
            watch: None,
            touched: Arc::default(),
        }
    }

    /// Another picture may have the same name, and so leave the text as it was.
    pub fn is_saved(&self, file: &Playable) -> bool {
        let [kept, now] = [&self.kept, file].map(|file| {
            (file.source().text(), file.scenario().underlay.as_ref().map(|underlay| &underlay.file))
        });
        kept == now && !self.has_failed
    }
}

pub fn guard<D: Draft>(
    editor: Res<D>,
    open: Res<OpenFile>,
    typing: Res<Typing>,
    retyping: Res<Retyping>,
    mut unsaved: ResMut<Unsaved>,
) {
    let is_typed = typing.0.is_some() || retyping.is_edited() || editor.refused().is_some();
    unsaved.set_if_neq(Unsaved(!open.is_saved(&editor.playable()) || is_typed));
}

pub fn save<D: Draft>(
    mut requests: ResMut<Messages<Save>>,
    mut editor: ResMut<D>,
    files: Res<Files>,
    mut open: ResMut<OpenFile>,
    mut typing: ResMut<Typing>,
    mut retyping: ResMut<Retyping>,
    mut notice: ResMut<Notice>,
    mut go: MessageWriter<Go>,
    mut redraw: ResMut<Redraw>,
) {
    let Some(request) = requests.drain().last() else { return };
    redraw.request();
    let typed = typing.0.take();
    if let Save::Discard(then) = request {
        retyping.load(&*editor);
        editor.forget_refusal();
        (open.kept, open.has_failed) = (editor.playable(), false);
        go.write_batch(then);
        return;
    }
    if let Some((.., work)) = typed {
        _ = editor.work(&work);
    }
    if let Some(refusal) = editor.refused().cloned() {
        editor.forget_refusal();
        let cause = refusal.trim_start_matches("Not done. ");
        return notice.0 = Some(format!(
            "Not saved, since the last entry was refused. {cause} Put it right, or save again without it."
        ));
    } else if !retyping.apply(&mut *editor) {
        return;
    }

    let offer = |file: &Playable, path| Go::Offer(Box::new(file.clone()), path);
    let own = || {
        let new = || files.claim(&files.folders.scenarios, editor.playable().title(), "toml");
        open.path.clone().map_or_else(new, Ok)
    };
    let path = match &request {
        Save::Download => return notice.0 = download(&editor.playable(), &files),
        Save::AndPlay if open.is_saved(&editor.playable()) => {
            go.write(offer(&editor.playable(), open.path.clone()));
            return;
        }
        Save::As(name) => named(name, open.path.as_deref(), &files),
        _ => own(),
    };
    match path.and_then(|path| write(&mut *editor, &mut open, path, &files)) {
        Ok(paths) => {
            let then = match request {
                Save::Keep(then) => then,
                Save::AndPlay => Some(offer(&editor.playable(), open.path.clone())),
                _ => None,
            };
            open.saving = Some(Saving { file: editor.playable(), paths, then });
        }
        Err(cause) => notice.0 = Some(cause),
    }
}

/// Nothing is called saved, or left, until the storage says that it is.
pub fn confirm(
    files: Res<Files>,
    mut open: ResMut<OpenFile>,
    mut notice: ResMut<Notice>,
    mut go: MessageWriter<Go>,
    mut redraw: ResMut<Redraw>,
) {
    let Some(saving) = &open.saving else { return };
    redraw.request();
    let stored: Option<Result<(), String>> =
        saving.paths.iter().map(|path| files.stored(path)).collect();
    let Some((stored, Saving { file, paths, then })) =
        stored.and_then(|stored| Some((stored, open.saving.take()?)))
    else {
        return;
    };
    notice.0 = Some(match stored {
        Ok(()) => {
            (open.kept, open.has_failed) = (file, false);
            go.write_batch(then);
            format!("Saved as {}", paths[paths.len() - 1].display())
        }
        Err(cause) => {
            open.has_failed = true;
            format!("Not saved. {cause}. Download the scenario to keep it.")
        }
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

/// Its picture goes beside it, under a new name if that is taken. This gives the files that it needs.
fn write(
    editor: &mut impl Draft,
    open: &mut OpenFile,
    path: PathBuf,
    files: &Files,
) -> Result<Vec<PathBuf>, String> {
    let seen = if open.path.as_ref() == Some(&path) { &open.bytes[..] } else { &[] };
    if files.bytes(&path).is_ok_and(|there| !there.is_empty() && there != seen) {
        return Err(format!("Not saved: {} {CHANGED}. Use Save as.", path.display()));
    }
    let folder = path.parent().unwrap_or(&path);
    let put = |path: &Path, seen, bytes: &[u8]| {
        files.replace(path, seen, bytes).map_err(|problem| problem.to_string())
    };
    let mut paths = Vec::new();
    let file = editor.playable();
    if let Some((name, bytes)) = file.battle().and_then(ScenarioFile::picture) {
        // One that lies elsewhere would not be found without being allowed.
        let is_within =
            Path::new(&name).components().all(|part| matches!(part, Component::Normal(_)));
        let beside = folder.join(&name);
        if is_within && files.bytes(&beside).is_ok_and(|there| there == bytes) {
            paths.push(beside);
        } else {
            let name = Path::new(&name);
            let plain = folder.join(name.file_name().unwrap_or_default());
            let [stem, extension] = [name.file_stem(), name.extension()]
                .map(|part| part.unwrap_or_default().to_string_lossy());
            let copy = files
                .create(&plain)
                .map(|()| plain)
                .or_else(|_| files.claim(folder, &stem, &extension))?;
            put(&copy, &[], bytes)?;
            let edit = Edit::Text(
                "map.picture.file".into(),
                copy.file_name().unwrap_or_default().to_string_lossy().into(),
            );
            editor.take(file.edited(&edit).map_err(refusal)?);
            paths.push(copy);
        }
    }
    let file = editor.playable();
    let bytes = file.source().text().as_bytes();
    put(&path, seen, bytes)?;
    open.bytes = bytes.into();
    if open.path.as_ref() != Some(&path) {
        (open.path, open.watch) = (Some(path.clone()), None);
    }
    paths.push(path);
    Ok(paths)
}

fn download(file: &Playable, files: &Files) -> Option<String> {
    let browser = files.browser.as_ref()?;
    let name = format!("{}.toml", file_stem(file.title()));
    browser.download(&name, file.source().text().as_bytes());
    let Some((picture, bytes)) = file.battle().and_then(ScenarioFile::picture) else {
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

pub fn reload<D: Draft>(
    files: Res<Files>,
    mut open: ResMut<OpenFile>,
    mut editor: ResMut<D>,
    mut notice: ResMut<Notice>,
    mut redraw: ResMut<Redraw>,
) {
    let Some(path) = open.path.as_ref().filter(|_| open.touched.swap(false, Ordering::Relaxed))
    else {
        return;
    };
    let (bytes, read) = (files.bytes(path), files.scenario(path));
    if let (Ok(bytes), Ok(_)) = (bytes, &read) {
        open.bytes = bytes;
    }
    notice.0 = Some(match read {
        Err(problems) => format!("The file has changed, but cannot be loaded. {problems}"),
        Ok(file) if open.is_saved(&file) => return,
        Ok(file) if !editor.take(file.clone()) => {
            "The file has changed into another kind, so open it afresh.".into()
        }
        Ok(file) => {
            open.kept = file;
            "The file has changed, and is reloaded. Undo brings back what was here.".into()
        }
    });
    redraw.request();
}
