//! Whether what an order waits for has come about, as far as its side can tell.

use skedaddle_rules::{Cue, DistanceField, Hex, Men, Position, Progress, Status, Task, UnitId};

/// How near a friend has to be to have come up, or an enemy to be approaching.
const NEAR: u32 = 2;

/// Whether a cue holds for a unit. Odds are judged where the attack is made up, and not here.
pub fn has_come<'a>(
    cue: &Cue,
    view: &Position,
    unit: UnitId,
    tasks_of: &dyn Fn(UnitId) -> &'a [Task],
) -> bool {
    let (scenario, here) = (view.scenario(), view[unit].hex());
    let side = scenario[unit].side;
    let is_held = |hexes: &[Hex]| hexes.iter().any(|&hex| view.enemy_held(side, hex));
    let is_attacked = view[unit].activity.attacked > 0;
    // One who is lost is not waited for.
    let all = |units: &[UnitId], test: &dyn Fn(UnitId) -> bool| {
        units.iter().all(|&id| !view[id].in_play() || (view[id].on_map() && test(id)))
    };
    let near = || {
        let enemies = view.on_map(side.enemy()).map(|id| view[id].hex());
        enemies.filter(|&hex| view.distance(hex, here) <= NEAR)
    };
    let way_out = || {
        let hexes = scenario.ways_out(scenario.withdrawing).map(|hex| (hex, 0)).collect();
        DistanceField::over_ground(view, false, hexes, false)
    };
    match cue {
        &Cue::Turn(turn) => view.clock().turn >= turn,
        Cue::Free(hexes) => !is_held(hexes),
        Cue::Held(hexes) => is_held(hexes),
        Cue::Odds(..) => false,
        Cue::Attacked => is_attacked,
        Cue::Pressed => {
            let strength = |id| view.fighting_strength(id);
            let enemy: Men = view.threateners(side, here).map(strength).sum();
            let own: Men = view.stack(here).iter().copied().map(strength).sum();
            is_attacked || (enemy > Men::NONE && enemy >= own)
        }
        Cue::Approached => near().next().is_some(),
        Cue::Flanked => {
            // The pursuer's home is the way that he came.
            let (out, withdraws) = (way_out(), side == scenario.withdrawing);
            near().any(|hex| {
                if withdraws { out.at(hex) < out.at(here) } else { out.at(hex) > out.at(here) }
            })
        }
        Cue::Entered(units) => units.iter().all(|&id| view[id].place.status != Status::Awaited),
        Cue::Arrived(units, at) => all(units, &|id| {
            let gap = |&hex: &Hex| view.distance(view[id].hex(), hex);
            let has_halted = !super::step::marches(tasks_of(id));
            match at.iter().map(gap).min() {
                Some(gap) => gap == 0 || (gap == 1 && has_halted),
                // With no place named, it is wherever he was going.
                None => {
                    has_halted
                        && (gap(&here) <= NEAR || view[id].activity.progress != Progress::Fresh)
                }
            }
        }),
        Cue::Passed(units) => {
            let home = way_out();
            all(units, &|id| home.at(view[id].hex()) < home.at(here))
        }
    }
}
