//! The coach's review of the game on show, worked out in the background.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use skedaddle_coach::Review;
use skedaddle_files::Record;
use skedaddle_rules::Side;

use crate::app::frame::{Phase, Redraw};
use crate::app::navigation::Screen;
use crate::jobs::{self, Job, JobHandle, Jobs};

/// It outlasts the battle's screen, so that the replay of that game can draw it.
#[derive(Resource, Default)]
pub struct Reviewing {
    asked: Option<(Record, Side)>,
    job: Option<(JobHandle<Option<Review>>, Arc<AtomicBool>)>,
    pub review: Option<Review>,
}

#[derive(Serialize, Deserialize)]
pub struct ReviewGame {
    game: Record,
    side: Side,
    #[serde(skip)]
    stop: Arc<AtomicBool>,
}

impl Job for ReviewGame {
    const NAME: &str = "review";
    type Reply = Option<Review>;

    fn run(self, progress: &dyn Fn(usize)) -> Self::Reply {
        Review::of(&self.game, self.side, |percent| {
            progress(percent);
            if self.stop.load(Ordering::Relaxed) {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        })
    }
}

impl Reviewing {
    pub fn side(&self) -> Option<Side> {
        self.asked.as_ref().map(|&(_, side)| side)
    }

    pub fn percent(&self) -> Option<usize> {
        self.job.as_ref().map(|(job, _)| job.percent())
    }

    pub fn begin(&mut self, game: &Record, side: Side, jobs: &Jobs) {
        self.forget();
        let stop = Arc::<AtomicBool>::default();
        self.job =
            Some((jobs.send(ReviewGame { game: game.clone(), side, stop: stop.clone() }), stop));
        self.asked = Some((game.clone(), side));
    }

    /// Forgets the review of any other game.
    pub fn keep_to(&mut self, game: &Record) {
        if self.asked.as_ref().is_some_and(|(asked, _)| asked.entries() != game.entries()) {
            self.forget();
        }
    }

    fn forget(&mut self) {
        std::mem::take(self).job.inspect(|(_, stop)| jobs::abandon::<ReviewGame>(stop));
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Reviewing>().add_systems(Update, follow.in_set(Phase::Act));
    for screen in [Screen::Menu, Screen::Battle, Screen::Editor, Screen::Desk] {
        app.add_systems(OnEnter(screen), |mut reviewing: ResMut<Reviewing>| reviewing.forget());
    }
}

fn follow(mut reviewing: ResMut<Reviewing>, mut redraw: ResMut<Redraw>) {
    if let Some(review) = reviewing.job.as_ref().and_then(|(job, _)| job.result()) {
        (reviewing.review, reviewing.job) = (review, None);
        redraw.request();
    }
}
