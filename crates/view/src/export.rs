//! The export button's work, done as a job.

use std::io::{self, Write};
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use bevy::prelude::*;
use skedaddle_chart::{Episode, Format, Reel};
use skedaddle_files::Record;
use skedaddle_rules::{Event, Position};

use crate::frame::{Phase, Redraw};
use crate::jobs::{Job, Jobs};
use crate::navigation::Notice;
use crate::playback::reel;
use crate::storage::Files;

/// Writes a picture, and reports how many of its orders are done.
type Painter = Arc<dyn Fn(&mut dyn Write, &dyn Fn(usize)) -> io::Result<()> + Send + Sync>;

/// Asks for a picture to be written among the player's pictures.
#[derive(Message, Clone)]
pub struct Export {
    title: String,
    format: Format,
    orders: usize,
    paint: Painter,
}

impl Export {
    /// One retreat, skedaddle or sailing, counted from 0.
    pub fn of_episode(record: Record, kind: Episode, number: usize, format: Format) -> Self {
        let title = format!("{} {}", record.scenario().name, kind.name());
        let paint: Painter =
            Arc::new(move |out, _| reel(&record).export_episode(kind, number, format, out));
        Self { title, format, orders: 1, paint }
    }

    /// Some of a record, on the whole map.
    pub fn of_record(record: Record, orders: Range<usize>, tracks: bool, format: Format) -> Self {
        let title = record.scenario().name.clone();
        let count = orders.len();
        let paint: Painter = Arc::new(move |out, progress| {
            reel(&record).export(orders.clone(), false, tracks, format, out, progress)
        });
        Self { title, format, orders: count, paint }
    }

    /// A retreat that has been ruled on but not played.
    pub fn of_ruling(position: Position, events: Vec<Event>, format: Format) -> Self {
        let title = position.scenario().name.clone();
        let paint: Painter =
            Arc::new(move |out, _| Reel::export_events(&position, &events, format, out));
        Self { title, format, orders: 1, paint }
    }
}

#[derive(Resource)]
pub struct Exporting {
    job: Job<String>,
    done: Arc<AtomicUsize>,
    all: usize,
}

impl Exporting {
    pub fn progress(&self) -> f32 {
        self.done.load(Ordering::Relaxed) as f32 / self.all.max(1) as f32
    }
}

pub fn plugin(app: &mut App) {
    app.add_message::<Export>().add_systems(
        Update,
        (start, finish.run_if(resource_exists::<Exporting>)).in_set(Phase::Act),
    );
}

fn start(
    mut requests: MessageReader<Export>,
    files: Res<Files>,
    jobs: Res<Jobs>,
    mut commands: Commands,
) {
    let Some(Export { title, format, orders: all, paint }) = requests.read().last().cloned() else {
        return;
    };
    let done = Arc::new(AtomicUsize::new(0));
    let counter = done.clone();
    let waker = jobs.clone();
    let progress = move |now: usize| {
        // A frame for each fiftieth leaves the processor to the export.
        if counter.swap(now, Ordering::Relaxed) * 50 / all.max(1) != now * 50 / all.max(1) {
            waker.wake();
        }
    };
    let files = files.clone();
    let job = jobs.spawn(move || {
        // No file is made until there is a picture for it, since the window may close meanwhile.
        let mut picture = Vec::new();
        let painted = paint(&mut picture, &progress)
            .map_err(|error| format!("The picture could not be drawn: {error}."));
        let written = painted.and_then(|()| {
            let path = files.claim(&files.folders.pictures, &title, format.extension())?;
            let saved = files.replace(&path, &|out| out.write_all(&picture));
            saved
                .inspect_err(|_| _ = files.remove(&path))
                .map_err(|problem| problem.to_string())?;
            Ok(format!("Saved as {}", path.display()))
        });
        written.unwrap_or_else(|cause| cause)
    });
    commands.insert_resource(Exporting { job, done, all });
}

fn finish(
    exporting: Res<Exporting>,
    mut notice: ResMut<Notice>,
    mut redraw: ResMut<Redraw>,
    mut commands: Commands,
) {
    if let Some(news) = exporting.job.result() {
        notice.0 = Some(news);
        commands.remove_resource::<Exporting>();
        redraw.request();
    }
}
