//! The player's settings. Every change is saved at once.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use strum::IntoEnumIterator;

use crate::app::actions::{Action, Binding};
use crate::app::honours::Best;
use crate::app::navigation::Notice;
use crate::app::progress::Progress;
use crate::storage::Files;

pub fn plugin(app: &mut App) {
    let (settings, trouble) = Settings::load(app.world().resource());
    app.insert_resource(settings).insert_resource(Notice(trouble));
    app.add_systems(Last, save);
}

fn save(settings: Res<Settings>, files: Res<Files>, mut notice: ResMut<Notice>) {
    if settings.is_changed() && !settings.is_added() {
        notice.0 = settings.save(&files).err().or(notice.0.take());
    }
}

/// Lets a panel edit the settings, which count as changed only if that made a difference.
pub fn adjust(settings: &mut ResMut<Settings>, edit: impl FnOnce(&mut Settings)) {
    let mut edited = settings.clone();
    edit(&mut edited);
    settings.set_if_neq(edited);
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
    /// And when the advised one costs nothing and risks nothing.
    pub free_retreat: bool,
    /// At the desk, play stops for a player's choice.
    pub desk_asks: bool,
    pub follow: bool,
    /// Whether units are castings close up.
    pub figures: bool,
    pub grid: bool,
    pub numbers: bool,
    pub threats: bool,
    pub orders: bool,
    /// Arrows for the enemy's last moves.
    pub moves: bool,
    #[serde(rename = "pane")]
    pub minimap: bool,
    /// From 0 to 1.
    pub volume: f32,
    pub muted: bool,
    /// Where the window last began a game with a friend.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub server: String,
    /// Only those that differ from the defaults.
    pub keys: BTreeMap<Action, Binding>,
    pub best: Vec<Best>,
    pub progress: Progress,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            speed: 1.0,
            scale: 1.0,
            auto_retreat: false,
            server: String::new(),
            follow: true,
            figures: true,
            grid: true,
            numbers: true,
            threats: true,
            orders: true,
            moves: true,
            minimap: true,
            free_retreat: true,
            desk_asks: false,
            progress: Progress::default(),
            volume: 0.8,
            muted: false,
            keys: BTreeMap::new(),
            best: Vec::new(),
        }
    }
}

impl Settings {
    pub const SPEEDS: [f32; 5] = [0.5, 1.0, 2.0, 4.0, 8.0];
    pub const SCALES: [f32; 5] = [0.8, 0.9, 1.0, 1.15, 1.3];

    /// The saved settings, or the defaults and what was wrong. A damaged file is set aside.
    pub fn load(files: &Files) -> (Self, Option<String>) {
        let path = &files.folders.settings;
        let Ok(text) =
            files.open(path).and_then(skedaddle_files::text_of).and_then(std::io::read_to_string)
        else {
            return (Self::default(), None);
        };
        let sane = |settings: &Self| {
            (0.1..=100.0).contains(&settings.speed)
                && (0.5..=3.0).contains(&settings.scale)
                && (0.0..=1.0).contains(&settings.volume)
        };
        if let Some(settings) = toml::from_str(&text).ok().filter(sane) {
            return (settings, None);
        }
        let aside = files.claim(path.parent().unwrap_or(path), "damaged settings", "toml").ok();
        let kept = aside.as_ref().filter(|aside| files.rename(path, aside).is_ok()).unwrap_or(path);
        let trouble = format!(
            "The settings file is damaged, so it is not in use. It is kept as {}.",
            kept.display()
        );
        (Self::default(), Some(trouble))
    }

    fn save(&self, files: &Files) -> Result<(), String> {
        // Another window may have saved results since, or the player may have edited the file.
        let (saved, trouble) = Self::load(files);
        let mut all = self.clone();
        saved.best.into_iter().for_each(|best| best.enter(&mut all.best));
        all.progress.merge(saved.progress);
        let text = toml::to_string(&all).map_err(|error| error.to_string())?;
        let path = &files.folders.settings;
        // This makes the folder. If that fails, writing the file says so.
        _ = files.create(path);
        let seen = files.bytes(path).unwrap_or_default();
        files.replace(path, &seen, text.as_bytes()).map_err(|problem| problem.to_string())?;
        trouble.map_or(Ok(()), Err)
    }

    pub fn next_speed(&mut self) {
        self.speed =
            Self::SPEEDS.into_iter().find(|&speed| speed > self.speed).unwrap_or(Self::SPEEDS[0]);
    }

    pub fn key(&self, action: Action) -> Binding {
        self.keys.get(&action).copied().unwrap_or(action.usual())
    }

    /// What an action's key is called on a button.
    pub fn key_name(&self, action: Action) -> String {
        self.key(action).to_string()
    }

    /// Gives a key to an action. An action that had that key gets the old one in exchange.
    pub fn rebind(&mut self, action: Action, binding: Binding) {
        let old = self.key(action);
        if let Some(other) = Action::iter().find(|&other| self.key(other).clashes(binding)) {
            self.keys.insert(other, old);
        }
        self.keys.insert(action, binding);
        self.keys.retain(|action, binding| action.usual() != *binding);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn settings_of_format_1_open_whole() {
        let text = include_str!("../../../../tests/samples/settings-1.toml");
        let settings: Settings = toml::from_str(text).unwrap();
        let kept = toml::Table::try_from(settings).unwrap();
        for (key, value) in text.parse::<toml::Table>().unwrap() {
            assert_eq!(kept[&key], value, "{key}");
        }
    }
}
