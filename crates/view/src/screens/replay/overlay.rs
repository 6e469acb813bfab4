//! What the replay lays over the position: tracks, roles and the coach's better plan.

use bevy::prelude::*;
use skedaddle_chart::{Drawing, Layers, Tile, Tracks, marks, palette};

use skedaddle_rules::Side;

use super::roles::roles;
use super::transport::Replay;
use crate::app::settings::Settings;
use crate::board::notes::{mark_front, mark_plan};
use crate::board::{Closeness, Look, Shown};
use crate::input::Cursor;
use crate::playback::Playback;
use crate::playback::review::Reviewing;

/// The tracks, with the entry up to which they were drawn and the side that saw them.
#[derive(Resource, Default)]
pub struct DrawnTracks(Option<((usize, Option<Side>), Drawing)>);

pub fn describe(
    replay: Res<Replay>,
    playback: Res<Playback>,
    settings: Res<Settings>,
    closeness: Closeness,
    cursor: Res<Cursor>,
    reviewing: Res<Reviewing>,
    mut drawn: ResMut<DrawnTracks>,
    mut shown: ResMut<Shown>,
    mut look: MessageWriter<Look>,
) {
    let scenario = replay.record().scenario().clone();
    let entries = playback.shown();
    let side = replay.record().side();
    let layers = Layers {
        threats_to: (settings.threats && !replay.tracks)
            .then_some(side.unwrap_or(scenario.withdrawing)),
        barred: replay.direction == 0,
        figures: closeness.has_figures(),
    };
    let mut scene = playback.scene(layers);
    if settings.orders && !replay.tracks {
        mark_front(&mut scene, playback.position());
    }
    if replay.tracks {
        if drawn.0.as_ref().is_none_or(|(until, _)| *until != (entries, side)) {
            let events =
                replay.record().entries()[..entries].iter().flat_map(|entry| &entry.events);
            drawn.0 = Some(((entries, side), Tracks::new(&scenario, events).drawing(&scenario)));
        }
        scene.under.extend(drawn.0.iter().map(|(_, tracks)| tracks.clone()));
    }
    if let Some((_, half)) = replay.lesson(&reviewing, &playback) {
        for &unit in half.advice.iter().flat_map(|(units, _)| units) {
            let done = Some(half.done.way(unit)).filter(|way| way.len() > 1);
            scene
                .under
                .extend(done.map(|way| marks::trail(&scenario.map, &way, palette::INK.faded(0.7))));
            mark_plan(&mut scene, playback.position(), &half.better, unit, palette::SHIP);
            scene
                .counters
                .iter_mut()
                .for_each(|counter| counter.face.selected |= counter.unit == unit);
        }
    }
    if replay.roles {
        let roles = roles(&replay.outlook, entries);
        let labels = scene.counters.iter().filter_map(|counter| {
            let role = roles.get(&counter.unit)?.0.to_string();
            Some(marks::tag(
                role.split(' ').next()?,
                counter,
                palette::of_side(scenario[counter.unit].side),
            ))
        });
        scene.over.extend(labels.collect::<Vec<_>>());
    }
    scene.tiles.extend(cursor.0.map(|hex| (hex, Tile::Cursor)));
    let moving = replay.direction != 0 || scene.focus != shown.scene.focus;
    look.write_batch(scene.focus.filter(|_| settings.follow && moving).map(Look::Follow));
    *shown = Shown::new(playback.position(), scene, cursor.0);
}
