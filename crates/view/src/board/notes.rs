//! Marks that more than one screen puts on the board.

use std::collections::BTreeMap;

use skedaddle_chart::palette::{self, Colour, DANGER};
use skedaddle_chart::{Scene, Tile, marks};
use skedaddle_coach::Plan;
use skedaddle_rules::{Hex, Men, Order, Position, Retreat, Route, UnitId};

/// A line round the ground in which the rearguards hold the pursuer.
pub fn mark_front(scene: &mut Scene, position: &Position) {
    let posts = position.rearguards().into_iter().flat_map(|rearguard| rearguard.units);
    let mut front: Vec<Hex> = posts.flat_map(|id| position.front(position[id].hex())).collect();
    front.sort_unstable();
    front.dedup();
    if !front.is_empty() {
        scene.under.push(marks::border(
            position.map(),
            &front,
            palette::of_side(position.scenario().withdrawing),
        ));
    }
}

/// Each hex in which some routes end, with the least that it costs a unit. They come best first.
pub fn priced_ends(retreat: Retreat, unit: UnitId, routes: &[Route]) -> BTreeMap<Hex, Men> {
    let mut ends = BTreeMap::new();
    for route in routes {
        ends.entry(retreat.end(route)).or_insert(retreat.loss(unit, route));
    }
    ends
}

/// Each hex where a retreat could end, with its price.
pub fn mark_ends(scene: &mut Scene, ends: impl IntoIterator<Item = (Hex, Men)>) {
    for (hex, loss) in ends {
        scene.tiles.push((hex, if loss == Men::NONE { Tile::Reach } else { Tile::Forced }));
        if loss > Men::NONE {
            scene.label_within(format!("\u{2212}{loss}"), hex, DANGER);
        }
    }
}

/// What a plan has a unit do: its march, where that ends, and whatever else it does there.
pub fn mark_plan(
    scene: &mut Scene,
    position: &Position,
    plan: &Plan,
    unit: UnitId,
    colour: Colour,
) {
    let (map, way, halt) = (position.map(), plan.way(unit), plan.halt(position, unit));
    // What is left of it, for a unit that has set out.
    let rest = &way[way.iter().rposition(|&hex| hex == position[unit].hex()).unwrap_or(0)..];
    if rest.len() > 1 {
        scene.under.extend([marks::halt(map, halt, colour), marks::path(map, rest, colour)]);
    }
    plan.orders(unit).filter_map(Order::target).for_each(|to| scene.thrust(map, halt, to));
    let is_drawn = |order: &&Order| {
        order.target().is_some() || matches!(order, Order::March { .. } | Order::Advance(_))
    };
    // The words name the hex, and from afar no number can be read on the map.
    if rest.len() > 1 && position.holder(halt).is_none() {
        scene.label_within(halt.to_string(), halt, colour);
    } else if rest.len() > 1 && plan.orders(unit).any(|order| order.target().is_some()) {
        // Its arrow would seem to be that of whoever stands there now.
        scene.label(&position.scenario()[unit].name, halt, colour);
    }
    for order in plan.orders(unit).filter(|order| !is_drawn(order)) {
        scene.label(order.verb().title(), halt, colour);
    }
}
