//! Marks that more than one screen puts on the board.

use std::collections::BTreeMap;

use skedaddle_chart::palette::DANGER;
use skedaddle_chart::{Point, Scene, Tile, centre, marks};
use skedaddle_rules::{Hex, Men, Retreat, Route, UnitId};

/// Where a note on a hex goes, clear of its counter.
pub fn above(hex: Hex) -> Point {
    centre(hex) - Point { x: 0.0, y: 37.0 }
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
        scene.over.extend((loss > Men::NONE).then(|| {
            marks::note(&format!("\u{2212}{loss}"), centre(hex) + Point { x: 0.0, y: 18.0 }, DANGER)
        }));
    }
}
