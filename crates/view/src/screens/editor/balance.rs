//! Trying a scenario's balance, by games between veterans.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use skedaddle_ai::{Skill, fair_par, own_seed, play_out};
use skedaddle_files::{Players, Record};
use skedaddle_rules::{Decimal, Detail, Event, Game, Hex, Side, Snapshot};

use super::state::Editor;
use crate::app::frame::Redraw;
use crate::jobs::{Job, JobHandle, Jobs};

pub const GAMES: usize = 200;

/// The games are those of `sim --games 200`.
#[derive(Serialize, Deserialize)]
pub struct Trial(Record);

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Findings {
    pub wins: [usize; 2],
    pub par: Decimal,
    /// Lowest first.
    pub scores: Vec<Decimal>,
    /// By side, in all the games: the men who got away, were left on the map, were captured, and fell.
    pub men: [[u64; 4]; 2],
    /// The attacks on each hex, in all the games.
    pub fights: Vec<(Hex, u32)>,
}

impl Findings {
    /// The score that so many quarters of the games fall below.
    pub fn quartile(&self, quarters: usize) -> Decimal {
        self.scores.get(self.scores.len() * quarters / 4).copied().unwrap_or_default()
    }
}

impl Job for Trial {
    const NAME: &str = "trial";
    type Reply = Findings;

    fn run(self, progress: &dyn Fn(usize)) -> Findings {
        let scenario = self.0.scenario_file().clone().with_par(fair_par).scenario;
        let opening = Snapshot::opening(&scenario);
        let mut findings = Findings { par: scenario.par(), ..default() };
        let mut fights = BTreeMap::new();
        let mut game = Game::new(scenario, 0);
        game.keep_events(Detail::Brief);
        for seed in 1..=GAMES as u64 {
            game.restore(&opening);
            game.reseed(seed);
            let commanders = Side::BOTH.map(|side| Skill::Veteran.commander(own_seed(seed, side)));
            play_out(&mut game, commanders, |game| {
                for event in game.events() {
                    if let Event::Attacked { hex, .. } = event {
                        *fights.entry(*hex).or_default() += 1;
                    }
                }
            });
            let score = game.position().snapshot().score;
            findings.scores.push(score.total());
            for side in Side::BOTH {
                let tally = game.position().tally(side);
                findings.wins[side as usize] += usize::from(score.winner == Some(side));
                for (sum, men) in findings.men[side as usize].iter_mut().zip([
                    tally.saved(),
                    tally.in_play,
                    tally.captured,
                    tally.fallen,
                ]) {
                    *sum += u64::from(men.0);
                }
            }
            progress(seed as usize * 100 / GAMES);
        }
        findings.scores.sort_unstable();
        Findings { fights: fights.into_iter().collect(), ..findings }
    }
}

#[derive(Message)]
pub struct TryBalance;

/// Each trial is kept with the text that it was of.
#[derive(Resource, Default)]
pub struct Balance {
    playing: Option<(JobHandle<Findings>, String)>,
    pub latest: Option<(Findings, String)>,
    pub previous: Option<Findings>,
}

impl Balance {
    /// The per cent that is done, while there is more to do.
    pub fn progress(&self) -> Option<usize> {
        self.playing.as_ref().map(|(job, _)| job.percent())
    }
}

pub fn follow(
    mut requests: MessageReader<TryBalance>,
    editor: Res<Editor>,
    jobs: Res<Jobs>,
    mut balance: ResMut<Balance>,
    mut redraw: ResMut<Redraw>,
) {
    if requests.read().last().is_some() && balance.playing.is_none() {
        let trial = Trial(Record::begin(&editor.file, 0, Players::default()).moment(0));
        balance.playing = Some((jobs.send(trial), editor.file.source().text().into()));
        redraw.request();
    }
    if let Some(findings) = balance.playing.as_ref().and_then(|(job, _)| job.result()) {
        let latest = balance.playing.take().map(|(_, text)| (findings, text));
        balance.previous =
            std::mem::replace(&mut balance.latest, latest).map(|(findings, _)| findings);
        redraw.request();
    }
}
