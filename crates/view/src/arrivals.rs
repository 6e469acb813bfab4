//! Files that are dropped on the window, picked, or named by a link.

use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use bevy::prelude::*;
use skedaddle_files::{Problem, Problems, Record, ScenarioFile, Source};

use crate::frame::{Phase, Redraw};
use crate::navigation::{Go, Launch, Notice, Unsaved};

/// Where a file leads, or what is wrong with it.
#[derive(Message)]
pub struct Arrival(pub Result<Go, String>);

impl Arrival {
    /// A record opens as a replay, and a scenario or a campaign at a page of the menu.
    pub fn of_file(path: &Path, input: impl Read) -> Self {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let mut input = BufReader::new(input);
        let read = || -> Result<Go, Problems> {
            let start = input.fill_buf().map_err(|error| Problem::unreadable(&name, &error))?;
            if Record::looks_like_one(path, start) {
                return Ok(Launch::Replay(Record::read(&name, input)?, 0).into());
            }
            let folder = path.parent().unwrap_or(path);
            Ok(Go::Offer(Box::new(ScenarioFile::open_text(Source::load(name, input)?, folder, &[])?)))
        };
        Self(read().map_err(|problems| in_brief(&problems)))
    }
}

/// As much as a notice has room for.
fn in_brief(Problems(problems): &Problems) -> String {
    const SHOWN: usize = 3;
    let first = Problems(problems.iter().take(SHOWN).cloned().collect());
    match problems.len().saturating_sub(SHOWN) {
        0 => first.to_string(),
        more => format!("{first}\nand {more} more."),
    }
}

pub fn plugin(app: &mut App) {
    app.add_message::<Arrival>().add_systems(Update, receive.after(Phase::Act));
}

fn receive(
    mut arrivals: ResMut<Messages<Arrival>>,
    unsaved: Res<Unsaved>,
    mut notice: ResMut<Notice>,
    mut go: MessageWriter<Go>,
    mut redraw: ResMut<Redraw>,
) {
    const WARNING: &str =
        "There are changes that are not saved. Open the file again to go on without them.";
    let Some(Arrival(arrival)) = arrivals.drain().last() else { return };
    match arrival {
        Ok(_) if unsaved.0 && notice.0.as_deref() != Some(WARNING) => notice.0 = Some(WARNING.into()),
        Ok(place) => _ = go.write(place),
        Err(cause) => notice.0 = Some(cause),
    }
    redraw.request();
}
