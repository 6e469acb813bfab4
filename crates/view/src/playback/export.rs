//! The export button's work, done as a job.

use std::collections::VecDeque;
use std::io;
use std::ops::Range;
use std::path::PathBuf;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use skedaddle_chart::{Episode, Format, Reel, Style};
use skedaddle_files::{Recorded, Ruling};
use skedaddle_rules::{Hex, RetreatKind, Side};
use skedaddle_story::{Chronicle, Story, reel};

use crate::app::frame::{Phase, Redraw};
use crate::app::navigation::{Dialog, Go, Notice, Unfinished};
use crate::jobs::{Bytes, Job, JobHandle, Jobs};
use crate::storage::Files;

/// Asks for a picture for the player.
#[derive(Message, Clone, Serialize, Deserialize)]
pub struct Export {
    truth: Recorded,
    /// Under fog, the side whose view is pictured.
    side: Option<Side>,
    subject: Subject,
    extension: String,
    figures: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Subject {
    /// One retreat, skedaddle or sailing, counted from 0.
    Episode { kind: String, number: usize },
    /// Some of the record, on the whole map.
    Orders { orders: Range<usize>, name: String, tracks: bool },
    /// The story, if that has been worked out already. A still of it is its closing map.
    Highlights(Option<Story>),
    /// A retreat that has been ruled on but not played.
    Ruling { from: Hex, attacker: Hex, kind: RetreatKind, toward: Option<Hex> },
}

impl Export {
    pub fn new(
        truth: impl Into<Recorded>,
        side: Option<Side>,
        subject: Subject,
        format: Format,
        figures: bool,
    ) -> Self {
        Self { truth: truth.into(), side, subject, extension: format.extension().into(), figures }
    }

    fn title(&self) -> String {
        let name = &self.truth.scenario().name;
        match &self.subject {
            Subject::Episode { kind, .. } => format!("{name} {kind}"),
            Subject::Highlights(_) if self.extension == Format::Gif.extension() => {
                format!("{name} highlights")
            }
            Subject::Highlights(_) => format!("{name} march"),
            Subject::Orders { name: part, .. } => format!("{name} {part}"),
            Subject::Ruling { .. } => name.clone(),
        }
    }

    fn paint(self, out: &mut Vec<u8>, progress: &dyn Fn(usize)) -> io::Result<()> {
        let unknown = || io::Error::other("there is no such kind of picture");
        let format = Format::of(&PathBuf::from("picture").with_extension(&self.extension))
            .ok_or_else(unknown)?;
        let figures = self.figures;
        let record = match (self.truth, &self.subject) {
            (Recorded::Battle(truth), _) => {
                self.side.map(|side| truth.seen_by(side)).unwrap_or(truth)
            }
            (Recorded::Dots(truth), Subject::Orders { orders, tracks, .. }) => {
                let chronicle = Chronicle::of(&truth, orders.clone(), self.side);
                return chronicle.reel().export(
                    Style { figures, tracks: *tracks },
                    format,
                    out,
                    progress,
                );
            }
            _ => return Err(unknown()),
        };
        match self.subject {
            Subject::Episode { kind, number } => {
                let kind = Episode::ALL.into_iter().find(|known| known.name() == kind);
                reel(&record).export_episode(
                    (kind.ok_or_else(unknown)?, number),
                    Style { figures, tracks: false },
                    format,
                    out,
                )
            }
            Subject::Orders { orders, tracks, .. } => {
                reel(&record).export(orders, Style { figures, tracks }, format, out, progress)
            }
            Subject::Highlights(story) => story
                .unwrap_or_else(|| Story::of(&record))
                .export(&record, figures, format, out, progress),
            Subject::Ruling { from, attacker, kind, toward } => {
                let position = record.position(0);
                let ruling = Ruling::new(&position, from, attacker, kind, toward)
                    .map_err(io::Error::other)?;
                Reel::export_events(&position, &ruling.events(), figures, format, out)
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

/// The pictures that have been asked for. They are drawn one at a time, in that order.
#[derive(Resource, Default)]
pub struct Exports {
    /// With its title and the end of its file's name.
    in_hand: Option<(JobHandle<Result<Bytes, String>>, String, String)>,
    waiting: VecDeque<Export>,
}

impl Exports {
    /// The title of the one in hand, the share of it that is done, and how many are waiting.
    pub fn progress(&self) -> Option<(&str, f32, usize)> {
        let (job, title, _) = self.in_hand.as_ref()?;
        Some((title, job.percent() as f32 / 100.0, self.waiting.len()))
    }
}

pub fn plugin(app: &mut App) {
    app.add_message::<Export>().init_resource::<Exports>();
    let quit = quit_when_done.run_if(in_state(Dialog::Quitting));
    app.add_systems(Update, (draw, quit).chain().in_set(Phase::Act));
}

fn draw(
    mut requests: MessageReader<Export>,
    mut exports: ResMut<Exports>,
    jobs: Res<Jobs>,
    files: Res<Files>,
    mut notice: ResMut<Notice>,
    mut unfinished: ResMut<Unfinished>,
    dialog: Res<State<Dialog>>,
    mut next_dialog: ResMut<NextState<Dialog>>,
    mut redraw: ResMut<Redraw>,
) {
    exports.waiting.extend(requests.read().cloned());
    if let Some((job, title, extension)) = &exports.in_hand
        && let Some(picture) = job.result()
    {
        let given = picture.and_then(|Bytes(bytes)| {
            // Only a disk has files that a later command might write over.
            let bytes = if files.browser.is_some() { bytes } else { skedaddle_files::seal(bytes) };
            files.give(title, extension, &bytes)
        });
        // The window stays open to say why a picture was not saved.
        if given.is_err() && *dialog.get() == Dialog::Quitting {
            next_dialog.set(Dialog::None);
        }
        notice.0 = Some(given.unwrap_or_else(|cause| cause));
        exports.in_hand = None;
        redraw.request();
    }
    if exports.in_hand.is_none()
        && let Some(export) = exports.waiting.pop_front()
    {
        let (title, extension) = (export.title(), export.extension.clone());
        exports.in_hand = Some((jobs.send(export), title, extension));
        redraw.request();
    }
    unfinished.set_if_neq(Unfinished(exports.in_hand.is_some()));
}

fn quit_when_done(
    unfinished: Res<Unfinished>,
    dialog: Res<NextState<Dialog>>,
    mut go: MessageWriter<Go>,
    mut redraw: ResMut<Redraw>,
) {
    if !unfinished.0 && matches!(*dialog, NextState::Unchanged) {
        go.write(Go::Quit);
        redraw.request();
    }
}
