//! The replay of a campaign on dots, which runs through the marches and into each battle.

mod panels;
#[cfg(test)]
mod tests;
mod transport;

use std::sync::Arc;

use bevy::prelude::*;
use skedaddle_chart::dots::Chart;
use skedaddle_rules::dots::Event;

pub use panels::plugin as panels;

use crate::app::frame::Phase;
use crate::app::navigation::{Launch, Opening, Screen, remove};
use crate::board::{Closeness, Look, Shown};
use crate::input::Pointed;
use crate::playback::marches::Marches;
use transport::{Replay, Transport};

pub fn plugin(app: &mut App) {
    app.add_message::<Transport>();
    app.add_systems(OnEnter(Screen::Chronicle), open);
    app.add_systems(OnExit(Screen::Chronicle), (remove::<Replay>, remove::<Marches>));
    let act = (transport::listen, transport::obey, transport::play).chain().in_set(Phase::Act);
    let systems = (act, describe.in_set(Phase::Describe));
    app.add_systems(Update, systems.run_if(in_state(Screen::Chronicle)));
}

fn open(mut opening: ResMut<Opening>, mut look: MessageWriter<Look>, mut commands: Commands) {
    let Some(Launch::Chronicle(record, start, side)) = opening.take_launch() else { return };
    let chart = Arc::new(Chart::new(record.theatre().country.clone()));
    look.write(Look::Fit(chart.sheet()));
    let replay = Replay::new(record, side);
    let mut marches = Marches::new(chart, &replay.record, 0..usize::MAX, replay.side);
    marches.with_battles = true;
    marches.seek(marches.passages().iter().filter(|passage| passage.entries.end <= start).count());
    commands.insert_resource(marches);
    commands.insert_resource(replay);
}

fn describe(
    replay: Res<Replay>,
    marches: Res<Marches>,
    closeness: Closeness,
    pointed: Res<Pointed>,
    mut shown: ResMut<Shown>,
) {
    if replay.is_curtained {
        return *shown = default();
    }
    *shown = marches.moving(&closeness).unwrap_or_else(|| {
        let (chart, size) = (&marches.chart, closeness.enlargement());
        let mut scene = marches.still(size);
        scene
            .under
            .extend(marches.last().into_iter().flat_map(|last| last.beat.wakes(chart, size)));
        for event in
            marches.passages()[..marches.shown()].iter().flat_map(|passage| passage.beat.events())
        {
            if let Event::Decided { dot, .. } = *event {
                scene.over.push(chart.battlefield(dot, size));
            }
        }
        scene.under.extend(replay.dot.map(|dot| chart.spotlight(dot, size)));
        Shown::on_dots(marches.position(), chart, scene, pointed.0)
    });
}
