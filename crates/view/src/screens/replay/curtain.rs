//! Before the replay of a game under fog that two people are still playing: which of them is looking.

use bevy::prelude::*;
use skedaddle_files::Record;
use skedaddle_rules::Side;

use crate::app::navigation::{Go, Launch, Opening};
use crate::panels::curtain;
use crate::theme::Canvas;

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
    let side = curtain::ask_who(&mut canvas, &waiting.0.scenario().name, &mut go);
    go.write_batch(side.map(|side| waiting.launch(side).into()));
}
