//! Under fog: where the enemies who were lately lost from sight are likely to be.

use skedaddle_rules::{DistanceField, Hex, Position, Side, UnitId};

use crate::reckoning::steps;

/// The turns after which a marker says too little to act on.
const STALE: u32 = 3;

/// Each enemy with a fresh marker, at the hex to which he could have gone unseen. Both armies make
/// for the same ways out.
pub fn suspects(view: &Position, side: Side, home: &DistanceField) -> Vec<(UnitId, Hex)> {
    let scenario = view.scenario();
    let sees = view.sight_of(side);
    let suspects = view.markers().filter_map(|(unit, seen)| {
        let turns = view.hour().saturating_sub(seen.hour) / scenario.calendar.first_hour(2);
        let way = home.way(seen.hex).take((turns * steps(view, unit)) as usize + 2);
        let mut unseen = way.skip_while(|&hex| sees(hex)).take_while(|&hex| !sees(hex));
        // A pursuer looks where the trail begins, and his quarry fears the worst.
        let hex = if side == scenario.withdrawing { unseen.last() } else { unseen.next() };
        Some((unit, hex.filter(|_| turns <= STALE)?))
    });
    suspects.collect()
}
