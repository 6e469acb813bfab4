//! How the battle on show is likely to end, worked out in the background.

use bevy::prelude::*;
use skedaddle_ai::{Projection, Role};
use skedaddle_rules::{Side, Snapshot, UnitId};

use serde::{Deserialize, Serialize};

use crate::errand::{Errand, Packed};
use crate::frame::Redraw;
use crate::jobs::{Job, Jobs};
use crate::panels::report::Recorded;
use crate::playback::Playback;

#[derive(Resource, Default)]
pub struct Forecast {
    /// It stays on show while the next is being made.
    pub latest: Option<Projection>,
    /// The player's standing orders, which it takes as given.
    pub standing: Vec<(UnitId, Role)>,
    viewer: Option<Side>,
    asked: Option<(Snapshot, Vec<(UnitId, Role)>)>,
    job: Option<Job<Option<Projection>>>,
}

#[derive(Serialize, Deserialize)]
pub struct Foresee {
    moment: Packed,
    viewer: Option<Side>,
    standing: Vec<(UnitId, String)>,
}

impl Errand for Foresee {
    const NAME: &str = "foresee";
    type Reply = Option<Projection>;

    fn run(self, _: &dyn Fn(usize)) -> Self::Reply {
        let truth = self.moment.position(0);
        let view = self.viewer.map(|side| truth.seen_by(side)).unwrap_or(truth);
        let standing =
            self.standing.iter().filter_map(|(unit, role)| Some((*unit, role.parse().ok()?)));
        Projection::of(&view, &standing.collect::<Vec<_>>())
    }
}

/// Asks again whenever the board comes to rest on something new, and once a turn if it never does.
pub fn follow<R: Recorded>(
    screen: Res<R>,
    mut forecast: ResMut<Forecast>,
    playback: Res<Playback>,
    jobs: Res<Jobs>,
    mut redraw: ResMut<Redraw>,
) {
    let position = playback.position();
    if forecast.viewer != position.viewer() {
        // What one side can foresee is not for the other.
        *forecast = Forecast { viewer: position.viewer(), ..default() };
    }
    if let Some(projection) = forecast.job.as_ref().and_then(Job::result) {
        (forecast.latest, forecast.job) = (projection, None);
        redraw.request();
    }
    let is_due = forecast.asked.as_ref().is_none_or(|(snapshot, standing)| {
        let is_new = snapshot != position.snapshot() || *standing != forecast.standing;
        snapshot.clock.turn != position.clock().turn || (is_new && playback.playing().is_none())
    });
    if is_due && forecast.job.is_none() {
        forecast.asked = Some((position.snapshot().clone(), forecast.standing.clone()));
        let errand = Foresee {
            moment: Packed(screen.record().moment(screen.in_truth(playback.shown()))),
            viewer: position.viewer(),
            standing: forecast
                .standing
                .iter()
                .map(|(unit, role)| (*unit, role.to_string()))
                .collect(),
        };
        forecast.job = Some(jobs.send(errand, drop));
    }
}
