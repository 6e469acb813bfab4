//! What the battle screen lays over the position: reach, paths, odds, routes and warnings.

use bevy::prelude::*;
use skedaddle_ai::Role;
use skedaddle_chart::palette::{self, AMBER, DANGER, GO, INK};
use skedaddle_chart::{Layers, Scene, Tile, centre, marks};
use skedaddle_rules::{Decision, Hex, Order, Progress, Reach, Refusal, UnitId, ratio};

use super::choices::Outlook;
use super::pointing::{approach, may_lead};
use super::selection::Plan;
use super::view::View;
use crate::actions::Action;
use crate::board::notes::{above, mark_ends, priced_ends};
use crate::board::{Look, Shown};
use crate::input::Cursor;
use crate::playback::Playback;
use crate::settings::Settings;

pub fn describe(
    view: View,
    playback: Res<Playback>,
    settings: Res<Settings>,
    cursor: Res<Cursor>,
    mut shown: ResMut<Shown>,
    mut look: MessageWriter<Look>,
) {
    if view.battle.is_curtained() {
        *shown = Shown::default();
        return;
    }
    // An attacker wants to see what will hem the defender in.
    let endangered = if matches!(view.selection.plan, Some(Plan::Attack { .. })) {
        view.battle.viewer().enemy()
    } else {
        view.battle.viewer()
    };
    let mut scene = playback
        .scene(Layers { threats_to: settings.threats.then_some(endangered), barred: false });
    if playback.is_behind(view.battle.record()) {
        look.write_batch(scene.focus.filter(|_| settings.follow).map(Look::Follow));
    } else {
        let cursor = cursor.0.filter(|&hex| view.position().map().contains(hex));
        mark_counters(&mut scene, &view);
        match (view.position().decision(), &view.selection.plan) {
            (Some(decision), _) => mark_decision(&mut scene, &view, decision),
            (None, Some(plan)) => mark_plan(&mut scene, &view, plan),
            (None, None) => mark_orders(&mut scene, &view, cursor, settings.orders),
        }
        let wanted = view.lesson.as_ref().and_then(|lesson| lesson.open_page().look);
        scene.under.extend(wanted.map(marks::pointer));
        scene.tiles.extend(cursor.map(|hex| (hex, Tile::Cursor)));
    }
    *shown = Shown::new(playback.position(), scene, cursor.0);
    if playback.is_behind(view.battle.record()) && !shown.scene.caption.is_empty() {
        let key = settings.key_name(Action::Play);
        shown.scene.caption = format!("{}    Click or {key} to skip", shown.scene.caption);
    }
}

fn mark_counters(scene: &mut Scene, view: &View) {
    let position = view.position();
    for counter in &mut scene.counters {
        counter.face.selected = view.selection.units.contains(&counter.unit);
        counter.face.spent = position[counter.unit].activity.progress != Progress::Fresh;
    }
    scene.counters.sort_by_key(|counter| counter.face.selected);
}

fn mark_orders(scene: &mut Scene, view: &View, cursor: Option<Hex>, all_orders: bool) {
    let position = view.position();
    let mut reach = Reach::default();
    for (&unit, &role) in &view.standing.orders {
        let selected = view.selection.units.contains(&unit);
        if let Some((way, _)) = view.itinerary(unit, role).filter(|(way, _)| {
            (selected || all_orders) && way.len() > 1 && !position[unit].queued()
        }) {
            scene.under.push(marks::trail(
                &way,
                palette::of_side(view.battle.viewer()).faded(if selected { 1.0 } else { 0.45 }),
            ));
        }
    }
    let posts = position.rearguards().into_iter().flat_map(|rearguard| rearguard.units);
    let mut front: Vec<Hex> = posts.flat_map(|id| position.front(position[id].hex())).collect();
    front.sort_unstable();
    front.dedup();
    if !front.is_empty() {
        scene.under.push(marks::border(&front, palette::of_side(position.scenario().withdrawing)));
    }
    for rearguard in position.rearguards() {
        let hex = position[rearguard.units[0]].hex();
        let selected = rearguard.units.iter().any(|unit| view.selection.units.contains(unit));
        if let Some(road) = rearguard.road(position).filter(|_| selected || all_orders) {
            scene.under.push(marks::trail(&road, GO.faded(if selected { 1.0 } else { 0.5 })));
        }
        let trapped = rearguard
            .trap(position)
            .map(|trap| marks::note(&format!("Trapped: {trap}"), above(hex), DANGER));
        scene.over.extend(trapped.or_else(|| {
            rearguard
                .peril(position, &mut reach)
                .map(|_| marks::note("Can be trapped", above(hex), AMBER))
        }));
    }
    if let Some(unit) = view.in_hand() {
        mark_reach(scene, view, unit, cursor);
    }
}

fn mark_reach(scene: &mut Scene, view: &View, unit: UnitId, cursor: Option<Hex>) {
    let position = view.position();
    let mut reach = Reach::default();
    reach.search(position, unit, view.selection.forced);
    let mut unforced = Reach::default();
    let side = position.clock().side;
    let alone = view.selection.units.len() == 1;
    unforced.search(position, unit, false);
    let stops = position.marches(unit, view.selection.forced).into_iter().filter(|_| alone);
    scene.tiles.extend(
        stops.map(|hex| {
            (hex, if unforced.cost(hex).is_some() { Tile::Reach } else { Tile::Forced })
        }),
    );
    if position.check(&Order::Advance(unit)).is_ok() {
        scene.tiles.extend(position[unit].activity.won.map(|hex| (hex, Tile::Chosen)));
        scene
            .over
            .extend(position[unit].activity.won.map(|hex| marks::note("Advance", centre(hex), GO)));
    }
    let storms = |hex| match may_lead(position, unit, hex) {
        Err(Refusal::NotAdjacent(_)) if position.scenario()[unit].arm.leads_attacks() => {
            approach(position, &unforced, unit, hex).is_some()
        }
        result => result.is_ok(),
    };
    let enemies = position.on_map(side.enemy()).map(|id| position[id].hex());
    scene.tiles.extend(
        enemies
            .filter(|&hex| storms(hex) || position.check(&Order::Bombard { unit, hex }).is_ok())
            .map(|hex| (hex, Tile::Target)),
    );

    let Some(hex) = cursor.filter(|&hex| hex != position[unit].hex()) else { return };
    if position.enemy_held(side, hex) {
        let to = approach(position, &unforced, unit, hex)
            .filter(|_| storms(hex) && position.may_attack(unit, hex).is_err());
        scene.under.extend(to.map(|to| marks::path(&unforced.path(to), DANGER)));
    } else if let Some(cost) = reach.cost(hex).filter(|_| alone) {
        let halts = if position.threatened(side, hex) { ", and halts" } else { "" };
        let words = format!(
            "{cost} of {} points{halts}",
            position.points_left(unit, view.selection.forced).unwrap_or(0)
        );
        scene.under.push(marks::path(&reach.path(hex), GO));
        scene.over.push(marks::note(&words, above(hex), GO));
    } else if let Some((way, turns)) = view
        .itinerary(unit, Role::March(hex))
        .filter(|_| !position[unit].posted() && position.holder(hex).is_none())
    {
        scene.under.push(marks::trail(&way, INK));
        scene.over.push(marks::note(
            &if alone { format!("about {} turns", turns.max(2)) } else { "March here".into() },
            above(hex),
            INK,
        ));
    }
}

fn mark_plan(scene: &mut Scene, view: &View, plan: &Plan) {
    let position = view.position();
    let hex = plan.hex();
    scene.tiles.push((hex, Tile::Target));
    scene
        .over
        .extend(plan.order().units().iter().map(|&unit| marks::thrust(position[unit].hex(), hex)));
    let Plan::Attack { units, outlook, .. } = plan else { return };
    let odds = position.odds(units, hex);
    if !odds.unescorted && !odds.token {
        mark_ends(
            scene,
            Outlook::of(position, hex, position[units[0]].hex(), *outlook)
                .into_iter()
                .flat_map(|outlook| outlook.ends),
        );
        scene.over.push(marks::note(&ratio(odds.attack, odds.defence), above(hex), INK));
    }
}

fn mark_decision(scene: &mut Scene, view: &View, decision: &Decision) {
    let position = view.position();
    let choices = &view.choices;
    let (Some(order), chosen) = (choices.orders.get(choices.chosen), choices.end(choices.chosen))
    else {
        return;
    };
    scene.tiles.extend(chosen.map(|hex| (hex, Tile::Chosen)));
    match decision {
        Decision::GiveUp { units, trap } => scene.over.push(marks::note(
            &format!("Trapped: {trap}"),
            above(position[units[0]].hex()),
            DANGER,
        )),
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
            scene.under.extend(chosen.map(|to| marks::path(&[*hex, to], GO)));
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
            mark_ends(scene, ends);
            let before: Vec<Hex> = route.hexes().take(choices.step).collect();
            let barred: Vec<_> = retreat
                .barred(&before)
                .into_iter()
                .filter(|barred| !route.hexes().any(|hex| hex == barred.hex))
                .collect();
            scene.under.push(marks::route(driven.from, route.legs()));
            scene
                .over
                .extend([marks::thrust(driven.attacker, driven.from), marks::barred(&barred)]);
            scene.over.push(marks::steps(route.legs(), retreat.loss_step(unit), &scene.counters));
        }
        _ => {}
    }
}
