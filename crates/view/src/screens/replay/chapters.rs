//! The turning points of the record on show, worked out in the background.

use std::collections::VecDeque;

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use skedaddle_ai::Projection;
use skedaddle_rules::Side;
use skedaddle_story::{Chapter, Story};

use super::transport::{Replay, Transport};
use crate::app::frame::{Redraw, frame_time};
use crate::jobs::{JobHandle, Jobs};
use crate::playback::forecast::ProjectScore;
use crate::theme::{self, note};

/// The projections that are made at once while the replay is paused.
const AT_ONCE: usize = 2;
/// The seconds between them while it plays, when its frames need the processor more.
const REST: f32 = 1.5;

/// Under fog each side's view has a story of its own.
#[derive(Resource, Default)]
pub struct Chapters(Vec<Telling>);

#[derive(Default)]
struct Telling {
    side: Option<Side>,
    /// The moments that have yet to be projected, those in hand, and the scores so far.
    moments: VecDeque<usize>,
    jobs: VecDeque<JobHandle<Option<Projection>>>,
    scores: Vec<Option<f64>>,
    rested: f32,
    story: Option<Story>,
}

impl Chapters {
    /// That of the view on show, once it is ready.
    pub fn story(&self, replay: &Replay) -> Option<&Story> {
        self.0.iter().find(|telling| telling.side == replay.record().side())?.story.as_ref()
    }
}

pub fn follow(
    mut chapters: ResMut<Chapters>,
    replay: Res<Replay>,
    jobs: Res<Jobs>,
    time: Res<Time<Real>>,
    mut redraw: ResMut<Redraw>,
) {
    let (record, side) = (replay.record(), replay.record().side());
    if chapters.0.iter().all(|telling| telling.side != side) {
        chapters.0.push(Telling { side, moments: Story::moments(record).into(), ..default() });
    }
    let is_open = |telling: &&mut Telling| telling.side == side && telling.story.is_none();
    let Some(telling) = chapters.0.iter_mut().find(is_open) else { return };
    while let Some(projection) = telling.jobs.front().and_then(JobHandle::result) {
        telling.jobs.pop_front();
        telling.scores.push(projection.map(|projection| projection.score));
    }
    telling.rested = if telling.jobs.is_empty() { telling.rested + frame_time(&time) } else { 0.0 };
    let at_once = if replay.direction == 0 { AT_ONCE } else { usize::from(telling.rested > REST) };
    while telling.jobs.len() < at_once
        && let Some(entries) = telling.moments.pop_front()
    {
        telling.jobs.push_back(jobs.send(ProjectScore::new(&record.position(entries), Vec::new())));
    }
    if telling.moments.is_empty() && telling.jobs.is_empty() {
        telling.story = Some(Story::from_scores(record, std::mem::take(&mut telling.scores)));
        redraw.request();
    }
}

pub fn hint(chapter: &Chapter) -> String {
    let swing =
        chapter.scores.map(|[from, to]| format!(" Projected score: {from:.0}, then {to:.0}."));
    format!("{}. {}{}", chapter.heading, chapter.caption, swing.unwrap_or_default())
}

/// Each chapter, as a button that plays it.
pub fn list(ui: &mut Ui, story: Option<&Story>) -> Option<Transport> {
    let Some(story) = story else {
        note(ui, "Looking for the turning points");
        return None;
    };
    let mut chosen = None;
    for (number, chapter) in (1..).zip(&story.chapters) {
        let words = format!("{number}  {}", chapter.heading);
        let button = egui::Button::new(words).frame_when_inactive(theme::is_compact(ui)).wrap();
        if ui.add(button).on_hover_text(hint(chapter)).clicked() {
            chosen = Some(Transport::Chapter(chapter.start));
        }
    }
    chosen
}
