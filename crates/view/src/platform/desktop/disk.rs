//! Storage on the machine's own disk.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use notify::{RecursiveMode, Watcher};
use skedaddle_files::{Access, Lines, Loss, Problem, Recorder};

use crate::storage::{CHANGED, Folders, SavedGame, Storage, Watch};

pub struct Disk;

impl Disk {
    /// The platform's usual folders, unless `SKEDADDLE_HOME` names one for everything.
    pub fn usual_folders() -> Folders {
        let project = directories::ProjectDirs::from("", "", "Skedaddle");
        match (std::env::var_os("SKEDADDLE_HOME"), project) {
            (Some(home), _) => Folders::under(home.into()),
            (None, Some(project)) => Folders {
                settings: project.config_dir().join("settings.toml"),
                ..Folders::under(project.data_dir().into())
            },
            (None, None) => Folders::under("skedaddle".into()),
        }
    }
}

impl Storage for Disk {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read>> {
        Ok(Box::new(File::open(path)?))
    }

    fn is_disk(&self) -> bool {
        true
    }

    fn replace(&self, path: &Path, seen: &[u8], bytes: &[u8]) -> Result<(), Problem> {
        let loss = |old: &mut dyn Read| {
            let mut there = Vec::new();
            let read = old.take(seen.len() as u64 + 1).read_to_end(&mut there);
            if read.is_ok() && there == seen { Loss::Nothing } else { Loss::Lasting(CHANGED) }
        };
        Access::default().write(path, &loss, |out| out.write_all(bytes))
    }

    fn create(&self, path: &Path) -> io::Result<()> {
        // If the folder cannot be made, making the file says so.
        path.parent().map(std::fs::create_dir_all);
        File::create_new(path).map(drop)
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        std::fs::rename(from, to)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        std::fs::remove_file(path)
    }

    fn list(&self, folder: &Path) -> Vec<(Timestamp, PathBuf)> {
        let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
        let dated = entries.filter_map(|entry| {
            Some((entry.metadata().ok()?.modified().ok()?.try_into().ok()?, entry.path()))
        });
        let mut files: Vec<_> = dated.collect();
        files.sort();
        files
    }

    fn keep_game(&self, path: &Path, record: &dyn Lines) -> Result<Box<dyn SavedGame>, Problem> {
        Ok(Box::new(Recorder::start(path, record)?))
    }

    /// It is the folder that is watched, since an editor often saves by replacing the file.
    fn watch(&self, path: &Path, changed: Box<dyn Fn() + Send>) -> Result<Watch, String> {
        let file = path.canonicalize().map_err(|error| error.to_string())?;
        let folder = file.parent().unwrap_or(&file).to_owned();
        let hear = move |event: notify::Result<notify::Event>| {
            if event.is_ok_and(|event| !event.kind.is_access() && event.paths.contains(&file)) {
                changed();
            }
        };
        let watcher = notify::recommended_watcher(hear).and_then(|mut watcher| {
            watcher.watch(&folder, RecursiveMode::NonRecursive).map(|()| watcher)
        });
        Ok(Box::new(watcher.map_err(|error| error.to_string())?))
    }
}

impl SavedGame for Recorder {
    fn sync(&mut self, record: &dyn Lines) -> Result<(), Problem> {
        Self::sync(self, record)
    }
}
