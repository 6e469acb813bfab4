//! Marks for what a unit could do: where it can march, whom it can attack, and what it endangers.

use skedaddle_ai::Itinerary;
use skedaddle_chart::palette::{DANGER, GO, INK};
use skedaddle_chart::{Scene, Tile, marks};
use skedaddle_rules::{Hex, Order, Reach, Task, UnitId};

use super::preview::Preview;
use super::view::View;
use crate::app::words::plural;

/// An enemy's reach, and the range of anyone's guns.
pub fn mark_danger(scene: &mut Scene, view: &View, unit: UnitId) {
    let map = view.position().map();
    let position = view.position();
    let (formation, here) = (&position.scenario()[unit], position[unit].hex());
    if position.gun_morale(unit).is_some() {
        let range = position.rules().bombardment.range.into();
        let within: Vec<Hex> =
            position.map().hexes().filter(|hex| position.distance(*hex, here) <= range).collect();
        scene.under.push(marks::range(map, &within));
    }
    if formation.side != view.battle.viewer() {
        let mut reach = Reach::default();
        reach.search(position, unit, false);
        let mut within: Vec<Hex> = reach.hexes().map(|(hex, _)| hex).chain([here]).collect();
        let beside = within.iter().flat_map(|&hex| position.map().links(hex)).map(|link| link.to);
        let mut targets: Vec<Hex> = beside
            .filter(|&hex| {
                formation.arm.leads_attacks() && position.enemy_held(formation.side, hex)
            })
            .collect();
        within.append(&mut targets);
        within.sort_unstable();
        within.dedup();
        scene.under.push(marks::menace(map, &within));
    }
}

/// For the unit in hand, with what a click at the cursor would do.
pub fn mark_reach(scene: &mut Scene, view: &View, unit: UnitId, cursor: Option<Hex>) {
    let map = view.position().map();
    let position = view.position();
    let (side, forced) = (position.clock().side, view.selection.forced);
    let alone = view.selection.units.len() == 1;
    let [mut reach, mut unforced] = [(); 2].map(|()| Reach::default());
    reach.search(position, unit, forced);
    unforced.search(position, unit, false);

    let stops = position.marches(unit, forced).into_iter().filter(|_| alone);
    scene.tiles.extend(
        stops.map(|hex| {
            (hex, if unforced.cost(hex).is_some() { Tile::Reach } else { Tile::Forced })
        }),
    );
    let won = position[unit].activity.won.filter(|_| position.check(&Order::Advance(unit)).is_ok());
    if let Some(hex) = won {
        scene.tiles.push((hex, Tile::Chosen));
        scene.label_within("Advance", hex, GO);
    }
    let preview = |hex| Preview::against(position, &unforced, unit, hex, None).ok();
    let enemies = position.on_map(side.enemy()).map(|id| position[id].hex());
    scene
        .tiles
        .extend(enemies.filter(|&hex| preview(hex).is_some()).map(|hex| (hex, Tile::Target)));

    let is_elsewhere = |&hex: &Hex| hex != position[unit].hex() && Some(hex) != won;
    let Some(hex) = cursor.filter(is_elsewhere) else { return };
    if position.enemy_held(side, hex) {
        if let Some(preview) = preview(hex) {
            scene.under.extend(preview.approach().map(|(_, way)| marks::path(map, way, DANGER)));
            scene.label(preview.in_brief(position), hex, INK);
        }
    } else if let Some(cost) = reach.cost(hex).filter(|_| alone) {
        let halts = if position.threatened(side, hex) { ", and halts" } else { "" };
        scene.under.push(marks::path(map, &reach.path(position, hex), GO));
        scene.label(
            format!(
                "{cost} of {}{halts}",
                plural(position.points_left(unit, forced).unwrap_or(0), "point")
            ),
            hex,
            GO,
        );
    } else if let Some(Itinerary { way, turns }) = view
        .itinerary(unit, &[Task::march([hex])])
        .filter(|_| !position[unit].posted() && position.holder(hex).is_none())
    {
        scene.under.push(marks::trail(map, &way, INK));
        scene.label(
            if alone { format!("about {} turns", turns.max(2)) } else { "March here".into() },
            hex,
            INK,
        );
    }
}
