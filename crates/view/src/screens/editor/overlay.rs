//! What the editor lays over the position: the picks, and the ruling on their retreat.

use bevy::prelude::*;
use skedaddle_chart::palette::{DANGER, GO};
use skedaddle_chart::{Layers, Scene, Tile, centre, heat, marks};
use skedaddle_files::Ruling;
use skedaddle_rules::{Event, Position, SiteKind, Status};

use super::balance::Balance;
use super::state::Editor;
use super::tool::Tool;
use crate::app::settings::Settings;
use crate::board::notes::{mark_ends, priced_ends};
use crate::board::{Shown, pick};
use crate::input::{Cursor, Spot};

pub fn describe(
    editor: Res<Editor>,
    balance: Res<Balance>,
    settings: Res<Settings>,
    cursor: Res<Cursor>,
    mut shown: ResMut<Shown>,
) {
    let position = &editor.position;
    let side = editor
        .defender
        .and_then(|hex| position.holder(hex))
        .unwrap_or(position.scenario().withdrawing);
    let is_ruling = editor.tool == Tool::Retreat;
    let layers =
        Layers { threats_to: (settings.threats && is_ruling).then_some(side), ..default() };
    let mut scene =
        if is_ruling { Scene::still(position, layers) } else { with_arrivals(position, layers) };
    mark_tool(&mut scene, &editor, &balance);
    for counter in &mut scene.counters {
        counter.face.selected = editor.selected == Some(counter.unit);
        if let Some(Spot { hex, .. }) =
            editor.held.filter(|held| held.unit == Some(counter.unit) && held.hex != counter.hex)
        {
            counter.at = centre(position.map(), hex);
            counter.opacity = 0.8;
        }
    }
    scene.tiles.extend(
        editor
            .held
            .map(|held| (held.hex, Tile::Chosen))
            .into_iter()
            .chain(cursor.0.map(|hex| (hex, Tile::Cursor))),
    );
    let (drag, is_traced) = (editor.tool.drag(), editor.tool.is_for_the_ground());
    *shown = Shown { drag, is_traced, ..Shown::new(position, scene, cursor.0) };
}

/// By daylight, with those who have yet to arrive shown faint where they will.
fn with_arrivals(position: &Position, layers: Layers) -> Scene {
    let mut all = position.snapshot().clone();
    for unit in &mut all.units {
        unit.place.status = Status::OnMap;
    }
    let mut scene = Scene::still(&Position::new(position.scenario().clone(), all), layers);
    scene.darkness = 0.0;
    for counter in scene.counters.iter_mut().filter(|counter| !position[counter.unit].on_map()) {
        counter.opacity = 0.5;
    }
    scene
}

fn mark_tool(scene: &mut Scene, editor: &Editor, balance: &Balance) {
    let scenario = editor.position.scenario();
    let map = &scenario.map;
    match editor.tool {
        Tool::Retreat => {
            if let Some(ruling) = editor.ruling() {
                mark_ruling(scene, editor, &ruling);
            } else if let Some(hex) = editor.attacker {
                scene.label("Attacker", hex, DANGER);
            }
            if let Some(hex) = editor.toward {
                scene.label_within("Toward", hex, GO);
            }
        }
        Tool::Place => scene.tiles.extend(editor.place.map(|hex| (hex, Tile::Chosen))),
        Tool::Beach(_) => {
            let beaches = map.sites().iter().filter(|site| site.kind == SiteKind::Beach);
            scene.tiles.extend(beaches.flat_map(|site| &site.hexes).map(|&hex| (hex, Tile::Reach)));
        }
        Tool::Pin(_) => {
            let pins = scenario.underlay.iter().flat_map(|underlay| underlay.pins).zip(1..);
            for ((hex, _), number) in pins.filter(|&((hex, _), _)| map.contains(hex)) {
                scene.label_within(format!("Pin {number}"), hex, DANGER);
            }
            scene.tiles.extend(
                editor
                    .trace
                    .and_then(|(_, hand, _)| pick(map, hand))
                    .map(|hex| (hex, Tile::Chosen)),
            );
        }
        Tool::Balance => {
            let fights = balance
                .latest
                .iter()
                .flat_map(|(findings, _)| &findings.fights)
                .filter(|(hex, _)| map.contains(*hex));
            scene.under.push(heat(map, &fights.copied().collect::<Vec<_>>()));
        }
        _ => {}
    }
}

/// Each party's route, and where else one unit could end: the selected one, or else the first.
/// The counters stay where they are, so that they can be dragged.
fn mark_ruling(scene: &mut Scene, editor: &Editor, ruling: &Ruling) {
    let (map, retreat) = (editor.position.map(), ruling.retreat());
    let mut taken = Vec::new();
    for event in ruling.events() {
        let Event::Retreated { units, from, attacker, legs, .. } = event else { continue };
        scene.under.extend([marks::route(map, from, &legs), marks::thrust(map, attacker, from)]);
        scene.number_steps(&legs, retreat.loss_step(units[0].0));
        scene.tiles.extend(legs.last().map(|leg| (leg.hex, Tile::Chosen)));
        taken.extend(legs.iter().map(|leg| leg.hex));
    }
    let units = ruling.fates().iter().map(|&(unit, _)| unit);
    let Some(unit) = units.min_by_key(|&unit| Some(unit) != editor.selected) else { return };
    let mut ends = priced_ends(retreat, unit, &ruling.routes(unit));
    ends.retain(|end, _| !taken.contains(end));
    mark_ends(scene, ends);
}
