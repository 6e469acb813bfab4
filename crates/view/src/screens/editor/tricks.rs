//! Probing a scenario for tricks, as `skedaddle probe` does.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use skedaddle_ai::{Probe, Skill, Trick, fair_par};
use skedaddle_files::{Players, Record, ScenarioFile};
use skedaddle_referee::{Referee, Seat};
use skedaddle_rules::Side;

use super::state::Editor;
use crate::app::frame::Redraw;
use crate::jobs::{self, Job, JobHandle, Jobs};

#[derive(Serialize, Deserialize)]
pub struct Search {
    opening: Record,
    effort: u64,
    #[serde(skip)]
    stop: Arc<AtomicBool>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Found {
    pub probe: Probe,
    /// A usual game with each trick.
    pub games: Vec<Record>,
}

impl Job for Search {
    const NAME: &str = "probe";
    type Reply = Found;

    fn run(self, progress: &dyn Fn(usize)) -> Found {
        let file = self.opening.scenario_file().clone().with_par(fair_par);
        let progress = |percent| progress(percent as usize);
        let probe = Probe::of(&file.scenario, &Side::BOTH, self.effort, &self.stop, progress);
        Found { games: probe.tricks.iter().map(|trick| usual_game(&file, trick)).collect(), probe }
    }
}

fn usual_game(file: &ScenarioFile, trick: &Trick) -> Record {
    let name = Some(Skill::Veteran.to_string());
    let players = Players { union: name.clone(), confederate: name };
    let mut referee = Referee::new(Record::begin(file, trick.seed, players));
    let mut commanders = trick.gambit.against_a_veteran(trick.side, trick.seed);
    while let Some(side) = referee.to_act() {
        let commander = &mut commanders[side as usize];
        let order = commander.order(referee.game().view());
        referee.note_roles(|| commander.new_roles());
        if referee.submit(Seat::Side(side), order.into()).is_err() {
            break;
        }
    }
    referee.finish()
}

#[derive(Message)]
pub enum Probing {
    /// With so many per cent of the usual effort.
    Begin(u64),
    Stop,
}

/// It outlasts the screen, so that watching a trick does not lose the others.
#[derive(Resource, Default)]
pub struct Tricks {
    running: Option<Running>,
    /// With the text that was probed.
    pub latest: Option<(Found, String)>,
}

struct Running {
    job: JobHandle<Found>,
    text: String,
    stop: Arc<AtomicBool>,
}

impl Tricks {
    /// The per cent that is done, while there is more to do.
    pub fn progress(&self) -> Option<usize> {
        self.running.as_ref().map(|running| running.job.percent())
    }

    fn stop(&mut self) {
        self.running.take().inspect(|running| jobs::abandon::<Search>(&running.stop));
    }
}

/// Those of another scenario are not to be shown. Those from before an edit are, with a warning.
pub fn recall(editor: Res<Editor>, mut tricks: ResMut<Tricks>) {
    let is_its_own = |game: &Record| game.scenario().name == editor.file.scenario.name;
    tricks.latest.take_if(|(found, _)| !found.games.iter().any(is_its_own));
}

pub fn leave(mut tricks: ResMut<Tricks>) {
    tricks.stop();
}

pub fn follow(
    mut requests: MessageReader<Probing>,
    editor: Res<Editor>,
    jobs: Res<Jobs>,
    mut tricks: ResMut<Tricks>,
    mut redraw: ResMut<Redraw>,
) {
    for request in requests.read() {
        tricks.stop();
        redraw.request();
        let &Probing::Begin(effort) = request else { continue };
        let stop = Arc::<AtomicBool>::default();
        let opening = Record::begin(&editor.file, 0, Players::default()).moment(0);
        let job = jobs.send(Search { opening, effort, stop: stop.clone() });
        let text = editor.file.source().text().into();
        tricks.running = Some(Running { job, text, stop });
    }
    if let Some(found) = tricks.running.as_ref().and_then(|running| running.job.result()) {
        tricks.latest = tricks.running.take().map(|running| (found, running.text));
        redraw.request();
    }
}
