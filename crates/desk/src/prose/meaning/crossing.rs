//! Which bridge or road a unit is told to close or to mend, and from which end.

use skedaddle_rules::{DistanceField, Hex, Side, Task};

use crate::prose::Names;
use crate::prose::syntax::{Crossing, Name};

/// `starts` is where the unit will be by then.
pub(super) fn closing(
    crossing: &Crossing,
    starts: &[Hex],
    names: &Names,
    side: Side,
) -> Result<Vec<Task>, String> {
    let (view, kind) = (names.view(), if crossing.is_bridge { "bridge" } else { "road" });
    let (scenario, map) = (view.scenario(), view.map());
    let place = |name: &Name| names.place(name, side);
    let at = crossing.at.as_ref().map(place).transpose()?;
    let to = crossing.to.as_ref().map(place).transpose()?;

    let fits = |&[from, next]: &[Hex; 2]| {
        (map.is_bridged(from, next) || !crossing.is_bridge)
            && to.as_ref().is_none_or(|to| to.contains(&next))
    };
    let roads = |from: Hex| {
        map.links(from).iter().filter(|link| link.road).map(move |link| [from, link.to])
    };
    let leaving = |hexes: &[Hex]| -> Vec<[Hex; 2]> {
        hexes.iter().copied().flat_map(roads).filter(fits).collect()
    };
    // Of a long road, it is the part that the unit is on.
    let on_it: Vec<Hex> = starts
        .iter()
        .copied()
        .filter(|hex| at.as_ref().is_some_and(|at| at.len() > 2 && at.contains(hex)))
        .collect();
    let hexes = if on_it.is_empty() { at.as_deref().unwrap_or(starts) } else { &on_it };
    let mut steps = leaving(hexes);
    // The road behind it is the one that leads away from home.
    let ways_out = scenario.ways_out(side).map(|hex| (hex, 0)).collect();
    let home = DistanceField::over_ground(view, false, ways_out, false);
    let behind: Vec<[Hex; 2]> =
        steps.iter().copied().filter(|&[from, next]| home.at(next) > home.at(from)).collect();
    if (crossing.is_behind || (behind.len() == 1 && to.is_none() && !crossing.blocks))
        && hexes.len() == 1
        && !crossing.is_bridge
    {
        steps = behind;
    }
    // A bridge's own name stands for both its ends.
    if let &[a, b] = hexes
        && steps.contains(&[a, b])
        && to.is_none()
    {
        steps = vec![[a, b]];
    }
    // `The bridge` may be some way off, if there is only one.
    if steps.is_empty() && crossing.is_bridge && at.is_none() {
        steps = leaving(&map.hexes().collect::<Vec<_>>());
        steps.retain(|[from, next]| from < next || to.is_some());
    }
    let [a, b] = match steps[..] {
        [only] => only,
        [] => return Err(format!("no such {kind} is open at {}", scenario.locate_any(hexes))),
        _ => {
            let ways: Vec<String> =
                steps.iter().take(4).map(|[a, b]| format!("from {a} to {b}")).collect();
            return Err(format!("say which {kind}: {}", ways.join(", or ")));
        }
    };

    // Unless it is told which way to face, it works from the end nearer home.
    let step @ [from, _] = if to.is_none() && home.at(b) < home.at(a) { [b, a] } else { [a, b] };
    let march = (starts != [from]).then(|| Task::march([from]));
    Ok(march.into_iter().chain([Task::Obstruct(step)]).collect())
}

/// Mending needs no order of its own, so this is a march to the nearer end.
pub(super) fn mending(
    crossing: &Crossing,
    starts: &[Hex],
    names: &Names,
    side: Side,
) -> Result<Vec<Task>, String> {
    let (view, scenario) = (names.view(), names.view().scenario());
    if side == scenario.withdrawing {
        return Err("only the pursuer mends a road or a bridge".into());
    }
    let places = [&crossing.at, &crossing.to].into_iter().flatten();
    let places: Vec<Vec<Hex>> =
        places.map(|name| names.place(name, side)).collect::<Result<_, _>>()?;
    let fits = |&[a, b]: &[Hex; 2]| {
        (scenario.map.is_bridged(a, b) || !crossing.is_bridge)
            && places.iter().all(|place| place.contains(&a) || place.contains(&b))
    };
    let closed = view.snapshot().obstacles.iter().map(|obstacle| obstacle.between);
    let ends = match closed.filter(fits).collect::<Vec<_>>()[..] {
        [only] => only,
        [] => return Err("nothing there needs mending".into()),
        ref several => {
            let names: Vec<String> =
                several.iter().map(|&ends| scenario.crossing_name(ends)).collect();
            return Err(format!("say which: {}", names.join(", or ")));
        }
    };
    let is_there = starts.iter().all(|start| ends.contains(start));
    Ok((!is_there).then(|| Task::march(ends)).into_iter().collect())
}
