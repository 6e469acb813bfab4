//! A journey as a unit's tasks, once all that it says of the way is found to hold.

use skedaddle_rules::{Hex, Map, Side, Task};

use super::Names;
use super::meaning::all;
use super::syntax::{Journey, Name};

/// The hexes, any of which would do, that a name stands for.
pub(super) fn place(name: &Name, names: &Names, side: Side) -> Result<Vec<Hex>, String> {
    let hexes = names.place(name, side)?;
    match hexes.iter().find(|&&hex| !names.view().map().contains(hex)) {
        Some(hex) => Err(format!("{hex} is off the map")),
        None => Ok(hexes),
    }
}

/// `starts` are the hexes that its units set out from.
pub(super) fn tasks(
    journey: &Journey,
    starts: &[Hex],
    names: &Names,
    side: Side,
) -> Result<Vec<Task>, String> {
    let Journey { from, via, to, manner, .. } = journey;
    if let Some(from) = from
        && !place(from, names, side)?.iter().any(|hex| starts.contains(hex))
    {
        return Err(format!("the unit is not at `{from}`"));
    }
    let stops = all(via.iter().chain([to]).map(|name| place(name, names, side)))?;
    for bearing in &manner.bearings {
        let fits =
            |&hex: &Hex| starts.iter().any(|&start| lies(names.view().map(), bearing, start, hex));
        if !stops.iter().flatten().any(fits) {
            return Err(format!(
                "`{to}` does not lie {bearing} of the unit; to go round that way, name a place after `via`"
            ));
        }
    }
    let (forced, by_road) = (manner.forced, manner.by_road);
    let task =
        |(leg, to)| Task::March { to, passing: leg < via.len(), forced, by_road, spreads: false };
    Ok(stops.into_iter().enumerate().map(task).collect())
}

/// Whether one hex is within about 70 degrees of a bearing from another, with north at the top.
fn lies(map: &Map, bearing: &str, from: Hex, to: Hex) -> bool {
    let towards =
        |more, less| i64::from(bearing.contains(more)) - i64::from(bearing.contains(less));
    let (east, south) = (towards("east", "west"), towards("south", "north"));
    let depth =
        |hex: Hex| i64::from(hex.row()) * 8 + i64::from(map.low_columns().has(hex.column())) * 4;
    let (across, down) = (i64::from(to.column() - from.column()) * 7, depth(to) - depth(from));
    let along = across * east + down * south;
    along >= 0 && along.pow(2) * 9 >= (across.pow(2) + down.pow(2)) * (east.pow(2) + south.pow(2))
}
