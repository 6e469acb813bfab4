//! The withdrawing side's ways out, as both commanders count them.

use skedaddle_rules::{Hex, Scenario, Side, SiteId, SiteKind};

use crate::distances::Goal;

/// Each has a bit in [`Goal::Ways`]. A coast can have more beaches, and the rest go unused.
const MOST: usize = u32::BITS as usize;

/// A port, a beach, or some exit hexes that lie together.
pub struct Way {
    pub goal: Goal,
    pub hexes: Vec<Hex>,
    pub site: Option<(SiteId, SiteKind)>,
}

impl Way {
    pub fn is(&self, kind: SiteKind) -> bool {
        self.site.is_some_and(|(_, own)| own == kind)
    }
}

/// Exits, then ports, then beaches.
pub fn ways_out(scenario: &Scenario) -> Vec<Way> {
    let mut ways: Vec<Way> = Vec::new();
    for &exit in scenario.map.exits(scenario.withdrawing) {
        // Half of the bits are kept for the coast.
        let full = ways.len() == MOST / 2;
        let nearest = ways.iter_mut().min_by_key(|way| way.hexes[0].distance(exit));
        match nearest.filter(|way| full || way.hexes[0].distance(exit) <= 2) {
            Some(way) => way.hexes.push(exit),
            None => {
                ways.push(Way { goal: Goal::Ways(1 << ways.len()), hexes: vec![exit], site: None });
            }
        }
    }
    for kind in [SiteKind::Port, SiteKind::Beach] {
        let loads = scenario.withdrawing == Side::Union && scenario.lift(kind, 0).thousandths() > 0;
        let sites = (0..)
            .map(SiteId)
            .zip(scenario.map.sites())
            .filter(|(_, site)| loads && site.kind == kind);
        ways.extend(sites.map(|(id, site)| Way {
            goal: Goal::Site(site.hexes[0]),
            hexes: site.hexes.clone(),
            site: Some((id, kind)),
        }));
    }
    ways.truncate(MOST);
    ways
}

/// The ways that carry a good part of an army, given how much each carries.
pub fn busiest(ways: &[Way], loads: &[i64]) -> Goal {
    let most = loads.iter().copied().max().unwrap_or(0);
    let is_busy = |&place: &usize| most > 0 && loads[place] * 3 >= most;
    match (0..ways.len()).filter(is_busy).fold(0u32, |bits, place| bits | 1 << place) {
        0 => Goal::Home,
        bits if bits.is_power_of_two() => ways[bits.trailing_zeros() as usize].goal,
        bits => Goal::Ways(bits),
    }
}
