//! Giving a browser a game's record.

use bevy::prelude::*;
use skedaddle_files::Record;

use crate::app::frame::Phase;
use crate::app::navigation::Notice;
use crate::storage::{Files, file_stem};

#[derive(Message)]
pub struct Download(pub Record);

pub fn plugin(app: &mut App) {
    app.add_message::<Download>().add_systems(Update, download.in_set(Phase::Act));
}

fn download(mut requests: MessageReader<Download>, files: Res<Files>, mut notice: ResMut<Notice>) {
    let (Some(Download(record)), Some(browser)) = (requests.read().last(), &files.browser) else {
        return;
    };
    let name = format!("{}.jsonl", file_stem(&record.scenario().name));
    let mut bytes = Vec::new();
    notice.0 = Some(match record.write(&mut bytes) {
        Ok(()) => {
            browser.download(&name, &bytes);
            format!("Downloaded as {name}")
        }
        Err(error) => format!("The game cannot be written: {error}."),
    });
}
