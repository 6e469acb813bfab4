//! Before the replay of a game under fog that two people are still playing: which of them is looking.

use bevy::prelude::*;
use skedaddle_files::Record;
use skedaddle_rules::Side;

use crate::app::navigation::{Go, Launch, Opening};
use crate::panels::curtain;
use crate::theme::{Canvas, GO, primary};

/// The record, and how many of its true entries lead up to the moment asked for.
#[derive(Resource)]
pub struct Waiting(Record, usize);

impl Waiting {
    pub fn launch(&self, side: Side) -> Launch {
        let Self(record, start) = self;
        Launch::replay_as(record.clone(), *start, side)
    }
}

pub fn open(mut opening: ResMut<Opening>, mut commands: Commands) {
    if let Some(Launch::Replay(record, start)) = opening.take_launch() {
        commands.insert_resource(Waiting(record, start));
    }
}

pub fn show(mut canvas: Canvas, waiting: Res<Waiting>, mut go: MessageWriter<Go>) {
    let lines = [
        &*waiting.0.scenario().name,
        "Whose replay?",
        "This game is under fog and is not over, so the other player should look away.",
    ];
    curtain::show(&mut canvas, lines.map(String::from), &mut go, |ui, go| {
        for side in Side::BOTH {
            let chosen = primary(ui, &format!("I am the {side} player"), "", GO).clicked();
            go.write_batch(chosen.then(|| waiting.launch(side).into()));
        }
    });
}
