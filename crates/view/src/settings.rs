//! The player's settings, and the folders in which they and the games are kept.

use std::collections::BTreeMap;
use std::path::PathBuf;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use skedaddle_files::replace_file;

use crate::controls::{Action, Binding};

#[derive(Resource, Debug, Clone)]
pub struct Folders {
    pub settings: PathBuf,
    pub games: PathBuf,
    pub pictures: PathBuf,
}

impl Folders {
    /// The platform's usual folders, unless `SKEDADDLE_HOME` names one for everything.
    pub fn usual() -> Self {
        let project = directories::ProjectDirs::from("", "", "Skedaddle");
        match (std::env::var_os("SKEDADDLE_HOME"), project) {
            (Some(home), _) => Self::under(home.into()),
            (None, Some(project)) => Self {
                settings: project.config_dir().join("settings.toml"),
                ..Self::under(project.data_dir().into())
            },
            (None, None) => Self::under("skedaddle".into()),
        }
    }

    pub fn under(home: PathBuf) -> Self {
        Self {
            settings: home.join("settings.toml"),
            games: home.join("games"),
            pictures: home.join("pictures"),
        }
    }
}

#[derive(Resource, Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[expect(clippy::struct_excessive_bools, reason = "each is a tick box")]
pub struct Settings {
    /// How fast animations play.
    pub speed: f32,
    /// How large the panels are.
    pub scale: f32,
    /// Take a retreat without asking when every route costs the same.
    pub auto_retreat: bool,
    pub follow: bool,
    pub grid: bool,
    pub numbers: bool,
    pub threats: bool,
    pub orders: bool,
    /// Only those that differ from the defaults.
    pub keys: BTreeMap<Action, Binding>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            speed: 1.0,
            scale: 1.0,
            auto_retreat: false,
            follow: true,
            grid: true,
            numbers: true,
            threats: true,
            orders: true,
            keys: BTreeMap::new(),
        }
    }
}

impl Settings {
    pub const SPEEDS: [f32; 5] = [0.5, 1.0, 2.0, 4.0, 8.0];
    pub const SCALES: [f32; 5] = [0.8, 0.9, 1.0, 1.15, 1.3];

    /// The saved settings, or the defaults and what was wrong. A damaged file is set aside.
    pub fn load(folders: &Folders) -> (Self, Option<String>) {
        let path = &folders.settings;
        let Ok(bytes) = std::fs::read(path) else { return (Self::default(), None) };
        let sane = |settings: &Self| {
            (0.1..=100.0).contains(&settings.speed) && (0.5..=3.0).contains(&settings.scale)
        };
        if let Some(settings) = toml::from_slice(&bytes).ok().filter(sane) {
            return (settings, None);
        }
        let aside = path.with_extension("damaged.toml");
        let kept = if std::fs::rename(path, &aside).is_ok() { &aside } else { path };
        (
            Self::default(),
            Some(format!(
                "The settings file is damaged, so the defaults are in use. It is kept as {}.",
                kept.display()
            )),
        )
    }

    pub fn save(&self, folders: &Folders) -> Result<(), String> {
        let text = toml::to_string(self).map_err(|error| error.to_string())?;
        // If the folder cannot be made, writing the file says so.
        folders.settings.parent().map(std::fs::create_dir_all);
        replace_file(&folders.settings, |out| out.write_all(text.as_bytes()))
            .map_err(|problem| problem.to_string())
    }

    pub fn next_speed(&mut self) {
        self.speed =
            Self::SPEEDS.into_iter().find(|&speed| speed > self.speed).unwrap_or(Self::SPEEDS[0]);
    }

    pub fn key(&self, action: Action) -> Binding {
        self.keys.get(&action).copied().unwrap_or(action.usual())
    }

    /// Gives a key to an action. An action that had that key gets the old one in exchange.
    pub fn rebind(&mut self, action: Action, binding: Binding) {
        let old = self.key(action);
        if let Some(other) = Action::all().find(|&other| self.key(other) == binding) {
            self.keys.insert(other, old);
        }
        self.keys.insert(action, binding);
        self.keys.retain(|action, binding| action.usual() != *binding);
    }
}
