//! How the battle on show is likely to end, worked out in the background.

use std::sync::Arc;

use bevy::prelude::*;
use skedaddle_ai::Projection;
use skedaddle_rules::{Position, Side, Snapshot, StandingOrder};

use serde::{Deserialize, Serialize};

use crate::app::frame::Redraw;
use crate::jobs::{Job, JobHandle, Jobs};
use crate::playback::Playback;

#[derive(Resource, Default)]
pub struct Forecast {
    /// It stays on show while the next is being made.
    pub latest: Option<Projection>,
    /// The player's standing orders, which it takes as given.
    pub standing: Vec<StandingOrder>,
    /// In a puzzle it would tell of the solution, and not of the player's own plan.
    pub is_withheld: bool,
    viewer: Option<Side>,
    asked: Option<(Snapshot, Vec<StandingOrder>)>,
    job: Option<JobHandle<Option<Projection>>>,
}

#[derive(Serialize, Deserialize)]
pub struct ProjectScore {
    view: Position,
    standing: Vec<StandingOrder>,
}

impl ProjectScore {
    pub fn new(position: &Position, standing: Vec<StandingOrder>) -> Self {
        // The map's picture would be copied to the worker each time.
        let mut scenario = position.scenario().clone();
        if scenario.underlay.is_some() {
            Arc::make_mut(&mut scenario).underlay = None;
        }
        let view = Position::of_view(scenario, position.snapshot().clone(), position.viewer());
        Self { view, standing }
    }
}

impl Job for ProjectScore {
    const NAME: &str = "project";
    type Reply = Option<Projection>;

    fn run(self, _: &dyn Fn(usize)) -> Self::Reply {
        Projection::of(&self.view, &self.standing)
    }
}

/// Asks again whenever the board comes to rest on something new, and once a turn if it never does.
pub fn follow(
    mut forecast: ResMut<Forecast>,
    playback: Res<Playback>,
    jobs: Res<Jobs>,
    mut redraw: ResMut<Redraw>,
) {
    if forecast.is_withheld {
        return;
    }
    let position = playback.position();
    if forecast.viewer != position.viewer() {
        // What one side can foresee is not for the other.
        *forecast = Forecast { viewer: position.viewer(), ..default() };
    }
    if let Some(projection) = forecast.job.as_ref().and_then(JobHandle::result) {
        (forecast.latest, forecast.job) = (projection, None);
        redraw.request();
    }
    let is_due = forecast.asked.as_ref().is_none_or(|(snapshot, standing)| {
        let is_new = snapshot != position.snapshot() || *standing != forecast.standing;
        snapshot.clock.turn != position.clock().turn || (is_new && playback.playing().is_none())
    });
    if is_due && forecast.job.is_none() {
        forecast.asked = Some((position.snapshot().clone(), forecast.standing.clone()));
        forecast.job = Some(jobs.send(ProjectScore::new(position, forecast.standing.clone())));
    }
}
