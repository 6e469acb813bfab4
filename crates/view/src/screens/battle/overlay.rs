//! What the battle screen lays over the position: orders, the enemy's moves, routes and warnings.

use std::collections::BTreeMap;

use bevy::prelude::*;
use skedaddle_chart::palette::{self, AMBER, DANGER, GO, INK, SHIP};
use skedaddle_chart::{Layers, Scene, Tile, marks};
use skedaddle_rules::{Decision, Hex, Reach, UnitId};
use skedaddle_story::Fight;

use super::choices::Outlook;
use super::preview::Preview;
use super::reach::{mark_danger, mark_reach};
use super::view::View;
use crate::app::actions::Action;
use crate::app::settings::Settings;
use crate::board::notes::{mark_ends, mark_front, mark_plan, priced_ends};
use crate::board::{Closeness, Look, Shown, Viewport};
use crate::input::Cursor;
use crate::playback::Playback;

pub fn describe(
    view: View,
    playback: Res<Playback>,
    settings: Res<Settings>,
    cursor: Res<Cursor>,
    viewport: Option<Res<Viewport>>,
    closeness: Closeness,
    mut shown: ResMut<Shown>,
    mut look: MessageWriter<Look>,
) {
    let map = playback.position().map();
    if view.battle.is_curtained() {
        *shown = Shown::default();
        return;
    }
    // An attacker wants to see what will hem the defender in.
    let endangered = if matches!(view.selection.preview, Some(Preview::Attack { .. })) {
        view.battle.viewer().enemy()
    } else {
        view.battle.viewer()
    };
    let mut scene = playback.scene(Layers {
        threats_to: settings.threats.then_some(endangered),
        barred: false,
        figures: closeness.has_figures(),
    });
    if playback.is_behind(view.battle.record()) {
        look.write_batch(scene.focus.filter(|_| settings.follow).map(Look::Follow));
    } else {
        let cursor = cursor.0.filter(|&hex| view.position().map().contains(hex));
        mark_counters(&mut scene, &view);
        match (view.position().decision(), &view.selection.preview) {
            (Some(decision), _) => mark_decision(&mut scene, &view, decision),
            (None, Some(preview)) => mark_preview(&mut scene, &view, preview),
            (None, None) => {
                if let Some(advised) = &view.advice.given {
                    let is_meant =
                        |unit: &UnitId| view.in_hand().is_none_or(|selected| selected == *unit);
                    let units = view.position().on_map(view.battle.viewer()).filter(is_meant);
                    units.for_each(|unit| {
                        mark_plan(&mut scene, view.position(), &advised.plan, unit, SHIP);
                    });
                } else if settings.moves && view.awaits_player() {
                    mark_news(&mut scene, &view);
                }
                mark_orders(&mut scene, &view, cursor, settings.orders);
            }
        }
        let wanted = view.teaching().and_then(|lesson| lesson.open_page().look);
        scene.under.extend(wanted.map(|hex| marks::pointer(map, hex)));
        scene.tiles.extend(cursor.map(|hex| (hex, Tile::Cursor)));
    }
    *shown = Shown::new(playback.position(), scene, cursor.0);
    let is_compact = viewport.is_some_and(|viewport| viewport.is_compact);
    if is_compact && !playback.is_behind(view.battle.record()) && !view.selection.units.is_empty() {
        // The sheet tells of the unit, and what is left of the board is needed.
        shown.scene.caption.clear();
    } else if !is_compact
        && playback.is_behind(view.battle.record())
        && !shown.scene.caption.is_empty()
    {
        let key = settings.key_name(Action::Play);
        shown.scene.caption = format!("{}    Click or {key} to skip", shown.scene.caption);
    }
}

/// The enemy's moves and his fights, until their summary is dismissed, and then the player's own fights.
fn mark_news(scene: &mut Scene, view: &View) {
    let (record, recap) = (view.battle.record(), &view.recap);
    let scenario = record.scenario();
    if view.in_hand().is_none() {
        scene.under.extend(recap.moves.iter().map(|way| marks::wake(&scenario.map, way, DANGER)));
    }
    let first = if recap.is_dismissed { recap.entries.end } else { recap.entries.start };
    let mut fights = Fight::all(record.entries().get(first..).unwrap_or_default());
    fights.retain(|fight| !fight.is_slight());
    let latest: BTreeMap<Hex, &Fight> =
        fights.iter().filter_map(|fight| Some((fight.hex()?, fight))).collect();
    for (hex, fight) in latest {
        let colour = if fight.winner(scenario) == view.battle.viewer() { GO } else { DANGER };
        scene.label_within(fight.result(scenario), hex, colour);
    }
}

fn mark_counters(scene: &mut Scene, view: &View) {
    for counter in &mut scene.counters {
        counter.face.selected = view.selection.units.contains(&counter.unit);
        counter.face.done = view.army.finished.contains(&counter.unit);
    }
    scene.counters.sort_by_key(|counter| counter.face.selected);
}

fn mark_orders(scene: &mut Scene, view: &View, cursor: Option<Hex>, all_orders: bool) {
    let map = view.position().map();
    let position = view.position();
    let mut reach = Reach::default();
    for &(unit, ref tasks) in &view.standing().orders {
        let selected = view.selection.units.contains(&unit);
        if (selected || all_orders)
            && position[unit].on_map()
            && let Some(way) = view.itinerary(unit, tasks).map(|itinerary| itinerary.way)
            && way.len() > 1
        {
            scene.under.push(marks::trail(
                map,
                &way,
                palette::of_side(view.battle.viewer()).faded(if selected { 1.0 } else { 0.45 }),
            ));
            let halt = view.army.ahead.halt(position, unit);
            if halt != position[unit].hex() {
                scene.under.push(marks::halt(map, halt, palette::of_side(view.battle.viewer())));
                if selected && view.selection.units.len() == 1 {
                    scene.label(
                        "Ends this turn here",
                        halt,
                        palette::of_side(view.battle.viewer()),
                    );
                }
            }
        }
    }
    mark_front(scene, position);
    for rearguard in position.rearguards().into_iter().filter(|_| !position.clock().over) {
        let hex = position[rearguard.units[0]].hex();
        let selected = rearguard.units.iter().any(|unit| view.selection.units.contains(unit));
        if let Some(road) = rearguard.road(position).filter(|_| selected || all_orders) {
            scene.under.push(marks::trail(map, &road, GO.faded(if selected { 1.0 } else { 0.5 })));
        }
        if let Some(trap) = rearguard.trap(position) {
            scene.label(
                format!("Trapped: {trap}"),
                hex,
                if view.withdraws() { DANGER } else { GO },
            );
        } else if rearguard.peril(position, &mut reach).is_some() {
            scene.label("Can be trapped", hex, if view.withdraws() { AMBER } else { GO });
        }
    }
    let pointed = cursor.and_then(|hex| position.stack(hex).first().copied());
    if let Some(unit) =
        view.selection.first().ok().or(pointed).filter(|_| view.selection.units.len() <= 1)
    {
        mark_danger(scene, view, unit);
    }
    if let Some(unit) = view.in_hand() {
        mark_reach(scene, view, unit, cursor);
    }
}

fn mark_preview(scene: &mut Scene, view: &View, preview: &Preview) {
    let map = view.position().map();
    let position = &*preview.stage(view.position());
    let hex = preview.hex();
    scene.tiles.push((hex, Tile::Target));
    let from = view.selection.units.first().map(|&unit| position[unit].hex());
    for &stand in preview.stands().iter().filter(|_| preview.stands().len() > 1) {
        scene.label_within(stand.to_string(), stand, DANGER);
        scene.under.push(marks::halt(
            map,
            stand,
            DANGER.faded(if Some(stand) == from { 1.0 } else { 0.55 }),
        ));
    }
    scene.under.extend(preview.approach().map(|(_, way)| marks::path(map, way, DANGER)));
    for &unit in preview.order().units() {
        scene.thrust(map, position[unit].hex(), hex);
    }
    scene.label(preview.in_brief(view.position()), hex, INK);
    let Preview::Attack { units, outlook, .. } = preview else { return };
    let odds = position.odds(units, hex);
    if !odds.unescorted && !odds.token {
        let outlook = Outlook::of(position, hex, position[units[0]].hex(), *outlook);
        mark_ends(scene, outlook.into_iter().flat_map(|outlook| outlook.ends));
    }
}

fn mark_decision(scene: &mut Scene, view: &View, decision: &Decision) {
    let map = view.position().map();
    let position = view.position();
    let choices = &view.choices;
    let (Some(order), chosen) = (choices.orders.get(choices.chosen), choices.end(choices.chosen))
    else {
        return;
    };
    scene.tiles.extend(chosen.map(|hex| (hex, Tile::Chosen)));
    match decision {
        Decision::GiveUp { units, trap } => {
            scene.label(format!("Trapped: {trap}"), position[units[0]].hex(), DANGER);
        }
        Decision::HomePort { unit } => scene
            .counters
            .iter_mut()
            .for_each(|counter| counter.face.selected = counter.unit == *unit),
        Decision::Deploy { hex, .. } => {
            let same_unit = (0..choices.orders.len())
                .filter(|&choice| choices.orders[choice].units() == order.units());
            scene.tiles.extend(
                same_unit.filter_map(|choice| choices.end(choice)).map(|hex| (hex, Tile::Reach)),
            );
            scene.under.extend(chosen.map(|to| marks::path(map, &[*hex, to], GO)));
            scene
                .counters
                .iter_mut()
                .for_each(|counter| counter.face.selected = order.units() == [counter.unit]);
        }
        Decision::Retreat(driven) => {
            let (Some(retreat), Some(route), unit) =
                (driven.retreat(position), choices.route(), order.units()[0])
            else {
                return;
            };
            let mut ends = priced_ends(retreat, unit, &choices.routes);
            ends.retain(|&end, _| !route.hexes().any(|hex| hex == end));

            let before: Vec<Hex> = route.hexes().take(choices.step).collect();
            let barred: Vec<_> = retreat
                .barred(&before)
                .into_iter()
                .filter(|barred| !route.hexes().any(|hex| hex == barred.hex))
                .collect();
            scene.under.push(marks::route(map, driven.from, route.legs()));
            scene.thrust(map, driven.attacker, driven.from);
            scene.number_steps(route.legs(), retreat.loss_step(unit));
            scene.cross_off(&barred);
            mark_ends(scene, ends);
        }
        _ => {}
    }
}
