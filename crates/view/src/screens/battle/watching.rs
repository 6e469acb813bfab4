//! Playing what has happened, and then turning to whatever needs the player.

use bevy::prelude::*;
use skedaddle_rules::Decision;

use super::choices::Choices;
use super::game::Battle;
use crate::board::Look;
use crate::frame::{Redraw, frame_time};
use crate::lessons::Lesson;
use crate::navigation::Dialog;
use crate::playback::Playback;
use crate::settings::Settings;

/// What the player has been shown already.
#[derive(Resource, Default)]
pub struct Announced {
    the_end: bool,
    /// How long the record was when the camera last went to a decision.
    decision: Option<usize>,
}

pub fn animate(
    battle: Res<Battle>,
    choices: Res<Choices>,
    lesson: Option<Res<Lesson>>,
    settings: Res<Settings>,
    time: Res<Time<Real>>,
    dialog: Res<State<Dialog>>,
    mut next_dialog: ResMut<NextState<Dialog>>,
    mut playback: ResMut<Playback>,
    mut announced: ResMut<Announced>,
    mut redraw: ResMut<Redraw>,
    mut look: MessageWriter<Look>,
) {
    if playback.is_behind(battle.record()) {
        if *dialog.get() != Dialog::Briefing {
            playback.advance(battle.record(), frame_time(&time) * settings.speed);
            redraw.request();
        }
        return;
    }
    let position = battle.position();
    if position.clock().over && lesson.is_none() && !std::mem::replace(&mut announced.the_end, true)
    {
        next_dialog.set(Dialog::Report);
        redraw.request();
    }
    let Some(decision) = position.decision() else { return };
    if announced.decision.replace(playback.shown()) != Some(playback.shown()) {
        let hex = match decision {
            Decision::Retreat(driven) => Some(driven.from),
            Decision::Deploy { hex, .. } => Some(*hex),
            _ => position.default_order().units().first().map(|&unit| position[unit].hex()),
        };
        look.write_batch(Look::towards(hex.into_iter().chain(choices.end(0))));
    }
}
