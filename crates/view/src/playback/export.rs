//! The export button's work, done as a job.

use std::io;
use std::ops::Range;
use std::path::PathBuf;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use skedaddle_chart::{Episode, Format, Reel};
use skedaddle_files::{Record, Ruling};
use skedaddle_rules::{Hex, RetreatKind, Side};

use crate::app::frame::{Phase, Redraw};
use crate::app::navigation::Notice;
use crate::jobs::{Bytes, Job, JobHandle, Jobs};
use crate::playback::reel;
use crate::storage::Files;

/// Asks for a picture for the player.
#[derive(Message, Clone, Serialize, Deserialize)]
pub struct Export {
    truth: Record,
    /// Under fog, the side whose view is pictured.
    side: Option<Side>,
    subject: Subject,
    extension: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Subject {
    /// One retreat, skedaddle or sailing, counted from 0.
    Episode { kind: String, number: usize },
    /// Some of the record, on the whole map.
    Orders { orders: Range<usize>, tracks: bool },
    /// A retreat that has been ruled on but not played.
    Ruling { from: Hex, attacker: Hex, kind: RetreatKind, toward: Option<Hex> },
}

impl Export {
    pub fn new(truth: Record, side: Option<Side>, subject: Subject, format: Format) -> Self {
        Self { truth, side, subject, extension: format.extension().into() }
    }

    fn title(&self) -> String {
        let name = &self.truth.scenario().name;
        match &self.subject {
            Subject::Episode { kind, .. } => format!("{name} {kind}"),
            _ => name.clone(),
        }
    }

    fn paint(self, out: &mut Vec<u8>, progress: &dyn Fn(usize)) -> io::Result<()> {
        let unknown = || io::Error::other("there is no such kind of picture");
        let format = Format::of(&PathBuf::from("picture").with_extension(&self.extension))
            .ok_or_else(unknown)?;
        let record = self.side.map(|side| self.truth.seen_by(side)).unwrap_or(self.truth);
        match self.subject {
            Subject::Episode { kind, number } => {
                let kind = Episode::ALL.into_iter().find(|known| known.name() == kind);
                reel(&record).export_episode(kind.ok_or_else(unknown)?, number, format, out)
            }
            Subject::Orders { orders, tracks } => {
                let all = orders.len().max(1);
                reel(&record)
                    .export(orders, false, tracks, format, out, &|done| progress(done * 100 / all))
            }
            Subject::Ruling { from, attacker, kind, toward } => {
                let position = record.position(0);
                let ruling = Ruling::new(&position, from, attacker, kind, toward)
                    .map_err(io::Error::other)?;
                Reel::export_events(&position, &ruling.events(), format, out)
            }
        }
    }
}

impl Job for Export {
    const NAME: &str = "export";
    type Reply = Result<Bytes, String>;

    fn run(self, progress: &dyn Fn(usize)) -> Self::Reply {
        let mut picture = Vec::new();
        self.paint(&mut picture, progress)
            .map_err(|error| format!("The picture could not be drawn: {error}."))?;
        Ok(Bytes(picture))
    }
}

#[derive(Resource)]
pub struct Exporting {
    job: JobHandle<Result<Bytes, String>>,
    title: String,
    extension: String,
}

impl Exporting {
    pub fn progress(&self) -> f32 {
        self.job.percent() as f32 / 100.0
    }
}

pub fn plugin(app: &mut App) {
    app.add_message::<Export>().add_systems(
        Update,
        (start, finish.run_if(resource_exists::<Exporting>)).in_set(Phase::Act),
    );
}

fn start(mut requests: MessageReader<Export>, jobs: Res<Jobs>, mut commands: Commands) {
    let Some(export) = requests.read().last().cloned() else { return };
    let (title, extension) = (export.title(), export.extension.clone());
    commands.insert_resource(Exporting { job: jobs.send(export), title, extension });
}

fn finish(
    exporting: Res<Exporting>,
    files: Res<Files>,
    mut notice: ResMut<Notice>,
    mut redraw: ResMut<Redraw>,
    mut commands: Commands,
) {
    if let Some(picture) = exporting.job.result() {
        let given = picture.and_then(|Bytes(bytes)| {
            files.give_picture(&exporting.title, &exporting.extension, &bytes)
        });
        notice.0 = Some(given.unwrap_or_else(|cause| cause));
        commands.remove_resource::<Exporting>();
        redraw.request();
    }
}
