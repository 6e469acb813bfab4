//! Giving a browser a game's record.

use bevy::prelude::*;
use skedaddle_files::Lines;

use crate::app::frame::Phase;
use crate::app::navigation::Notice;
use crate::storage::{Files, file_stem};

/// A file's name, and its contents.
#[derive(Message)]
pub struct Download(String, std::io::Result<Vec<u8>>);

impl Download {
    pub fn of(game: &dyn Lines) -> Self {
        Self(format!("{}.jsonl", file_stem(game.title())), game.bytes())
    }
}

pub fn plugin(app: &mut App) {
    app.add_message::<Download>().add_systems(Update, download.in_set(Phase::Act));
}

fn download(mut requests: MessageReader<Download>, files: Res<Files>, mut notice: ResMut<Notice>) {
    let (Some(Download(name, bytes)), Some(browser)) = (requests.read().last(), &files.browser)
    else {
        return;
    };
    notice.0 = Some(match bytes {
        Ok(bytes) => {
            browser.download(name, bytes);
            format!("Downloaded as {name}")
        }
        Err(error) => format!("The game cannot be written: {error}."),
    });
}
