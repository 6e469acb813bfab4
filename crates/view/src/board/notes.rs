//! Marks that more than one screen puts on the board.

use std::collections::BTreeMap;

use skedaddle_chart::palette::{self, DANGER};
use skedaddle_chart::{Scene, Tile, marks};
use skedaddle_rules::{Hex, Men, Position, Retreat, Route, UnitId};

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
