//! Plays some of a campaign on dots: each half's marches, and between them its battles on hexes.

use std::ops::Range;
use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use skedaddle_chart::dots::Chart;
use skedaddle_chart::{Layers, Scene};
use skedaddle_files::dots::Record;
use skedaddle_rules::Side;
use skedaddle_rules::dots::Position;
use skedaddle_story::{Chronicle, Passage};

use super::Playback;
use crate::app::frame::{Redraw, frame_time};
use crate::app::settings::Settings;
use crate::board::{Closeness, Look, Shown};
use crate::sound::Cue;

/// How much faster than on its own screen a battle goes by.
const HASTE: f32 = 1.6;

#[derive(Resource)]
pub struct Marches {
    pub chart: Arc<Chart>,
    chronicle: Chronicle,
    /// How many passages have been shown in full.
    shown: usize,
    /// The battle that opens the next, while that is playing.
    battle: Option<Playback>,
    /// How far into its beat it is, in seconds, once that has begun.
    time: Option<f32>,
    pub with_battles: bool,
}

impl Marches {
    pub fn new(
        chart: Arc<Chart>,
        record: &Record,
        entries: Range<usize>,
        side: Option<Side>,
    ) -> Self {
        let chronicle = Chronicle::of(record, entries, side);
        Self { chart, chronicle, shown: 0, battle: None, time: None, with_battles: false }
    }

    pub fn passages(&self) -> &[Passage] {
        &self.chronicle.passages
    }

    pub fn shown(&self) -> usize {
        self.shown
    }

    /// The last that has been shown in full.
    pub fn last(&self) -> Option<&Passage> {
        self.passages()[..self.shown].last()
    }

    pub fn is_behind(&self) -> bool {
        self.shown < self.passages().len()
    }

    /// How things stand after what has been shown.
    pub fn position(&self) -> &Position {
        self.last().map_or(&self.chronicle.start, |passage| passage.beat.after())
    }

    /// The battle that is playing.
    pub fn battle(&self) -> Option<&Playback> {
        self.battle.as_ref()
    }

    /// Goes to the end of so many passages. The camera has to come back if it was at a battle.
    pub fn seek(&mut self, shown: usize) -> Option<Look> {
        (self.shown, self.time) = (shown.min(self.passages().len()), None);
        self.battle.take().map(|_| Look::at_armies(self.position(), &self.chart))
    }

    fn advance(&mut self, seconds: f32, cues: &mut Vec<Cue>) -> Option<Look> {
        let Passage { battle, beat, .. } = self.chronicle.passages.get(self.shown)?;
        if let Some(record) = battle.as_ref().filter(|_| self.with_battles && self.time.is_none()) {
            let Some(playback) = &mut self.battle else {
                self.battle = Some(Playback::new(record, 0));
                return Some(Look::at_action(&record.position(0), record.scenario().withdrawing));
            };
            cues.extend(playback.advance(record, seconds * HASTE));
            if playback.is_behind(record) {
                return None;
            }
        }
        if self.time.is_none() {
            cues.extend(Cue::of_beat(beat, &self.chart));
        }
        let time = *self.time.insert(self.time.unwrap_or(0.0) + seconds);
        let back = self.battle.take().map(|_| Look::at_armies(beat.before(), &self.chart));
        if time >= beat.length() {
            (self.shown, self.time) = (self.shown + 1, None);
        }
        back
    }

    /// What is to be seen while something is under way.
    pub fn moving(&self, closeness: &Closeness) -> Option<Shown> {
        if let Some(battle) = &self.battle {
            let scene = battle.scene(Layers { figures: closeness.has_figures(), ..default() });
            return Some(Shown::new(battle.position(), scene, None));
        }
        let beat = &self.passages().get(self.shown)?.beat;
        let scene = beat.scene(&self.chart, self.time?, closeness.enlargement());
        Some(Shown::on_dots(beat.before(), &self.chart, scene, None))
    }

    /// And while nothing is.
    pub fn still(&self, size: f32) -> Scene {
        self.chart.still(self.position(), size)
    }
}

/// All that it takes to run them for a frame.
#[derive(SystemParam)]
pub struct Projector<'w> {
    settings: Res<'w, Settings>,
    time: Res<'w, Time<Real>>,
    shown: Res<'w, Shown>,
    redraw: ResMut<'w, Redraw>,
    cues: MessageWriter<'w, Cue>,
    look: MessageWriter<'w, Look>,
}

impl Projector<'_> {
    pub fn run(&mut self, marches: &mut Marches) {
        let mut cues = Vec::new();
        let cut = marches.advance(frame_time(&self.time) * self.settings.speed, &mut cues);
        // What is on show may still be the ground that was left a frame ago.
        let is_same_ground = self.shown.scenario.is_some() == marches.battle.is_some();
        let focus = self.shown.scene.focus.filter(|_| self.settings.follow && is_same_ground);
        self.look.write_batch(cut.or(focus.map(Look::Follow)));
        self.cues.write_batch(cues);
        self.redraw.request();
    }
}
