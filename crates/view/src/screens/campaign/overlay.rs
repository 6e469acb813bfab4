//! What lies over the map: the last marches, those under way, and the one that is being weighed.

use bevy::prelude::*;
use skedaddle_chart::palette::{self, DANGER, GO, INK};
use skedaddle_rules::dots::DotId;

use super::game::Campaign;
use super::selection::Selection;
use crate::app::settings::Settings;
use crate::board::{Closeness, Shown};
use crate::input::Pointed;
use crate::playback::marches::Marches;

pub fn describe(
    campaign: Res<Campaign>,
    selection: Res<Selection>,
    marches: Res<Marches>,
    settings: Res<Settings>,
    closeness: Closeness,
    pointed: Res<Pointed>,
    mut shown: ResMut<Shown>,
) {
    let (view, chart, size) = (campaign.view(), &marches.chart, closeness.enlargement());
    if campaign.is_curtained() {
        return *shown = default();
    } else if marches.is_behind() {
        let waiting = || Shown::on_dots(marches.position(), chart, marches.still(size), None);
        return *shown = marches.moving(&closeness).unwrap_or_else(waiting);
    }
    let mut scene = chart.still(view, size);
    let enemys = campaign.enemys_marches().filter(|_| settings.moves);
    scene.under.extend(enemys.flat_map(|passage| passage.beat.wakes(chart, size)));

    let with_start = |from: DotId, route: &[DotId]| [&[from], route].concat();
    let marching = view
        .on_map(campaign.viewer())
        .filter(|&id| settings.orders && !view[id].march.route.is_empty());
    let mut ways: Vec<_> =
        marching.map(|id| with_start(view[id].dot(), &view[id].march.route)).collect();
    ways.sort();
    ways.dedup();
    scene.under.extend(
        ways.iter().map(|way| chart.route(way, 0, palette::of_side(campaign.viewer()), size * 0.8)),
    );

    if let Some(dot) = selection.dot {
        scene.under.extend(
            selection
                .reach(view)
                .into_iter()
                .map(|(dot, forced)| chart.ring(dot, GO, forced, size)),
        );
        scene.under.push(chart.spotlight(dot, size));
        scene.under.extend(selection.march.as_ref().map(|march| {
            let colour = if march.battles.is_empty() { GO } else { DANGER };
            chart.route(&with_start(dot, march.route()), march.steps, colour, size)
        }));
    }
    for counter in &mut scene.counters {
        counter.face.selected = selection.units.contains(&counter.unit);
    }
    scene.under.extend(pointed.0.map(|dot| chart.ring(dot, INK.faded(0.6), false, size * 0.8)));
    *shown = Shown::on_dots(view, chart, scene, pointed.0);
}
