//! What the menu offers: built-in battles, lessons, and the player's saved games.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use jiff::Timestamp;
use skedaddle_files::{Playable, Recorded, ScenarioFile, built_in, dots};

use super::contents::Page;
use crate::app::lessons::Lesson;
use crate::app::navigation::{Go, Launch};
use crate::storage::Files;
use crate::transfer::arrivals::in_brief;

#[derive(Resource)]
pub struct Library {
    pub battles: Vec<ScenarioFile>,
    /// The built-in campaigns on dots.
    pub retreats: Vec<Playable>,
    pub lessons: Vec<(Lesson, Playable)>,
    /// The player's own scenarios, by the names of their files.
    pub own: Vec<(PathBuf, Result<Playable, String>)>,
    /// Newest first.
    pub saves: Vec<Save>,
    /// Those that the desk has saved, newest first.
    pub rosters: Vec<PathBuf>,
    /// Files not opened yet, oldest first.
    unread: Vec<(Timestamp, PathBuf)>,
}

pub struct Save {
    pub path: PathBuf,
    pub played: Timestamp,
    pub record: Result<Recorded, String>,
}

impl Library {
    pub fn open(files: &Files) -> Self {
        let mut unread = files.list(&files.folders.games);
        unread.retain(|(_, path)| path.extension().is_some_and(|extension| extension == "jsonl"));
        let lessons = Lesson::all().map(|lesson| (lesson.clone(), lesson.map()));
        let mut own: Vec<PathBuf> =
            files.list(&files.folders.scenarios).into_iter().map(|(_, path)| path).collect();
        own.retain(|path| {
            path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
        });
        own.sort();
        let read = |path: PathBuf| {
            (path.clone(), files.scenario(&path).map_err(|problems| in_brief(&problems)))
        };
        let mut library = Self {
            own: own.into_iter().map(read).collect(),
            battles: built_in().filter_map(|name| ScenarioFile::open(name, &[]).ok()).collect(),
            retreats: dots::built_in()
                .filter_map(|name| Playable::built_in(name, &[]).ok())
                .collect(),
            lessons: lessons.collect(),
            saves: Vec::new(),
            rosters: files
                .list(&files.folders.rosters)
                .into_iter()
                .rev()
                .map(|(_, path)| path)
                .collect(),
            unread,
        };
        library.read_more(files);
        library
    }

    /// All that can be played, each with its page.
    pub fn playable(&self) -> impl Iterator<Item = (Page, &str)> {
        let titles = self
            .battles
            .iter()
            .map(|file| file.campaign().map_or(&*file.scenario.name, |linked| &linked.name));
        let retreats = (0..).map(Page::Retreat).zip(self.retreats.iter().map(Playable::title));
        let own = (0..).map(Page::Own).zip(&self.own);
        let own = own.filter_map(|(page, (_, file))| Some((page, file.as_ref().ok()?.title())));
        (0..).map(Page::Battle).zip(titles).chain(retreats).chain(own)
    }

    pub fn has_more(&self) -> bool {
        !self.unread.is_empty()
    }

    pub fn read_more(&mut self, files: &Files) {
        for (played, path) in
            self.unread.split_off(self.unread.len().saturating_sub(8)).into_iter().rev()
        {
            let record = files.record(&path);
            self.saves.push(Save {
                record: record.map_err(|problems| problems.to_string()),
                path,
                played,
            });
        }
    }

    pub fn delete(&mut self, path: &Path, files: &Files) -> Result<(), String> {
        files
            .remove(path)
            .map_err(|error| format!("{} could not be deleted: {error}.", path.display()))?;
        self.saves.retain(|save| save.path != path);
        self.own.retain(|(own, _)| own != path);
        self.rosters.retain(|own| own != path);
        Ok(())
    }

    /// The newest game that is not over. A campaign between battles counts only while it is the
    /// newest of all, since its next battle would be newer.
    pub fn unfinished(&self) -> Option<(&PathBuf, &Recorded)> {
        let games =
            self.saves.iter().filter_map(|save| Some((&save.path, save.record.as_ref().ok()?)));
        let mut open = games.enumerate().filter(|(place, (_, record))| {
            !record.standing().0.over || (*place == 0 && record.goes_on())
        });
        open.next().map(|(_, game)| game)
    }
}

pub fn resume(path: &Path, record: &Recorded) -> Go {
    Launch::resume(record.clone(), path.into()).into()
}
