//! What the sandbox lays over the position: the picks, and the ruling on their retreat.

use bevy::prelude::*;
use skedaddle_chart::palette::{DANGER, GO};
use skedaddle_chart::{Layers, Scene, Tile, centre, marks};
use skedaddle_files::Ruling;
use skedaddle_rules::Event;

use super::state::Sandbox;
use crate::board::notes::{mark_ends, priced_ends};
use crate::board::{Drag, Shown};
use crate::input::{Cursor, Spot};
use crate::settings::Settings;

pub fn describe(
    sandbox: Res<Sandbox>,
    settings: Res<Settings>,
    cursor: Res<Cursor>,
    mut shown: ResMut<Shown>,
) {
    let position = &sandbox.position;
    let side = sandbox
        .defender
        .and_then(|hex| position.holder(hex))
        .unwrap_or(position.scenario().withdrawing);
    let layers = Layers { threats_to: settings.threats.then_some(side), barred: false };
    let mut scene = Scene::still(position, layers);
    if let Some(ruling) = sandbox.ruling() {
        mark_ruling(&mut scene, &sandbox, &ruling);
    } else if let Some(hex) = sandbox.attacker {
        scene.label("Attacker", hex, DANGER);
    }
    if let Some(hex) = sandbox.toward {
        scene.label_within("Toward", hex, GO);
    }
    for counter in &mut scene.counters {
        counter.face.selected = sandbox.selected == Some(counter.unit);
        if let Some(Spot { hex, .. }) =
            sandbox.held.filter(|held| held.unit == Some(counter.unit) && held.hex != counter.hex)
        {
            counter.at = centre(hex);
            counter.opacity = 0.8;
        }
    }
    scene.tiles.extend(
        sandbox
            .held
            .map(|held| (held.hex, Tile::Chosen))
            .into_iter()
            .chain(cursor.0.map(|hex| (hex, Tile::Cursor))),
    );
    let drag = if sandbox.tool.is_brush() { Drag::Draws } else { Drag::Carries };
    *shown = Shown { drag, ..Shown::new(position, scene, cursor.0) };
}

/// Each party's route, and where else one unit could end: the selected one, or else the first.
/// The counters stay where they are, so that they can be dragged.
fn mark_ruling(scene: &mut Scene, sandbox: &Sandbox, ruling: &Ruling) {
    let retreat = ruling.retreat();
    let mut taken = Vec::new();
    for event in ruling.events() {
        let Event::Retreated { units, from, attacker, legs, .. } = event else { continue };
        scene.under.extend([marks::route(from, &legs), marks::thrust(attacker, from)]);
        scene.number_steps(&legs, retreat.loss_step(units[0].0));
        scene.tiles.extend(legs.last().map(|leg| (leg.hex, Tile::Chosen)));
        taken.extend(legs.iter().map(|leg| leg.hex));
    }
    let units = ruling.fates().iter().map(|&(unit, _)| unit);
    let Some(unit) = units.min_by_key(|&unit| Some(unit) != sandbox.selected) else { return };
    let mut ends = priced_ends(retreat, unit, &ruling.routes(unit));
    ends.retain(|end, _| !taken.contains(end));
    mark_ends(scene, ends);
}
