//! The replay screen. It reads only the record, so a game of any age plays.

use std::ops::Range;

use bevy::prelude::*;
use skedaddle_chart::{Drawing, Layers, Tile, Tracks, marks, palette};
use skedaddle_files::Record;

use crate::Phase;
use crate::battle::STANDING;
use crate::controls::{Action, Cursor, Pointer, Pressed};
use crate::projector::{Projector, reel};
use crate::screen::{Look, Pace, Shown, frame_time};
use crate::settings::Settings;

#[derive(Resource)]
pub struct Replay {
    pub record: Record,
    /// 1 forward, -1 backward, 0 paused.
    pub direction: i8,
    pub tracks: bool,
    pub roles: bool,
    pub retreats: Vec<Range<usize>>,
    /// The tracks, and the entry up to which they were drawn.
    drawn: Option<(usize, Drawing)>,
}

#[derive(Message, Debug, Clone, Copy, PartialEq, Eq)]
pub enum Transport {
    /// Plays in a direction, or pauses if it already is.
    Play(i8),
    Step {
        forward: bool,
    },
    Retreat {
        forward: bool,
    },
    Seek(usize),
    Tracks(bool),
    Roles(bool),
}

impl Replay {
    pub fn new(record: Record) -> Self {
        let retreats = reel(&record).retreats();
        Self { record, direction: 0, tracks: false, roles: false, retreats, drawn: None }
    }

    /// The retreat that is showing, or else the last one shown.
    pub fn retreat_at(&self, shown: usize) -> Option<usize> {
        self.retreats.iter().rposition(|retreat| retreat.start <= shown)
    }
}

pub fn plugin(app: &mut App) {
    app.add_message::<Transport>();
    let systems =
        ((keys, transport, play).chain().in_set(Phase::Act), describe.in_set(Phase::Describe));
    app.add_systems(Update, systems.run_if(resource_exists::<Replay>));
}

fn keys(
    mut pressed: MessageReader<Pressed>,
    mut pointer: MessageReader<Pointer>,
    mut transport: MessageWriter<Transport>,
) {
    pointer.clear();
    transport.write_batch(pressed.read().filter_map(|&Pressed(action)| match action {
        Action::Play => Some(Transport::Play(1)),
        Action::StepOn | Action::StepBack => {
            Some(Transport::Step { forward: action == Action::StepOn })
        }
        Action::Next | Action::Previous => {
            Some(Transport::Retreat { forward: action == Action::Next })
        }
        _ => None,
    }));
}

fn transport(
    mut messages: MessageReader<Transport>,
    mut replay: ResMut<Replay>,
    mut projector: ResMut<Projector>,
    mut look: MessageWriter<Look>,
) {
    for &message in messages.read() {
        match message {
            Transport::Tracks(on) => replay.tracks = on,
            Transport::Roles(on) => replay.roles = on,
            Transport::Play(direction) => {
                if direction > 0 && !projector.is_behind(&replay.record) {
                    *projector = Projector::new(&replay.record, 0);
                }
                replay.direction = if replay.direction == direction { 0 } else { direction };
            }
            Transport::Seek(entries) => *projector = Projector::new(&replay.record, entries),
            Transport::Step { forward } => {
                replay.direction = 0;
                projector.step(&replay.record, forward);
            }
            Transport::Retreat { forward } => {
                // It stops on the retreat's first step, where the choice can be studied.
                let mut falls = replay.retreats.iter().map(|retreat| retreat.end - 1);
                let found = if forward {
                    falls.find(|&entry| entry > projector.shown())
                } else {
                    falls.rfind(|&entry| entry < projector.shown())
                };
                let Some(entry) = found else { continue };
                *projector = Projector::new(&replay.record, entry);
                projector.step(&replay.record, true);
                look.write_batch(
                    projector.playing().and_then(|(take, _)| take.area()).map(Look::Follow),
                );
            }
        }
    }
}

fn play(
    mut replay: ResMut<Replay>,
    mut projector: ResMut<Projector>,
    settings: Res<Settings>,
    time: Res<Time<Real>>,
    mut pace: ResMut<Pace>,
) {
    let seconds = frame_time(&time) * settings.speed;
    let goes_on = match replay.direction {
        0 => return,
        1.. => {
            projector.advance(&replay.record, seconds);
            projector.is_behind(&replay.record)
        }
        _ => {
            projector.rewind(&replay.record, seconds);
            projector.shown() > 0 || projector.playing().is_some_and(|(_, time)| time > 0.0)
        }
    };
    replay.direction *= i8::from(goes_on);
    pace.stir();
}

fn describe(
    mut replay: ResMut<Replay>,
    (projector, settings, cursor): (Res<Projector>, Res<Settings>, Res<Cursor>),
    mut shown: ResMut<Shown>,
    mut look: MessageWriter<Look>,
) {
    let (scenario, entries) = (replay.record.scenario().clone(), projector.shown());
    let layers = Layers {
        threats_to: (settings.threats && !replay.tracks).then_some(scenario.withdrawing),
        barred: replay.direction == 0,
    };
    let mut scene = projector.scene(layers);
    if replay.tracks {
        if replay.drawn.as_ref().is_none_or(|(drawn, _)| *drawn != entries) {
            let events = replay.record.entries()[..entries].iter().flat_map(|entry| &entry.events);
            replay.drawn = Some((entries, Tracks::new(&scenario, events).drawing(&scenario)));
        }
        scene.under.extend(replay.drawn.iter().map(|(_, tracks)| tracks.clone()));
    }
    if replay.roles {
        let roles = replay.record.roles(entries + 1);
        let labels = scene.counters.iter().filter_map(|counter| {
            let verb = roles.get(&counter.unit)?.trim_start_matches(STANDING).split(' ').next()?;
            Some(marks::tag(verb, counter, palette::of_side(scenario[counter.unit].side)))
        });
        scene.over.extend(labels.collect::<Vec<_>>());
    }
    scene.tiles.extend(cursor.0.map(|hex| (hex, Tile::Cursor)));
    let moving = replay.direction != 0 || scene.focus != shown.scene.focus;
    look.write_batch(scene.focus.filter(|_| settings.follow && moving).map(Look::Follow));
    *shown = Shown { scenario: Some(scenario), scene };
}
