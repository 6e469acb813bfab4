//! The withdrawing side's ways out, as both commanders count them.

use skedaddle_rules::{Hex, Scenario, Side, SiteId, SiteKind};

/// Each has a bit in [`Goal::Ways`]. A coast can have more beaches, and the rest go unused.
const MOST: usize = u32::BITS as usize;

/// A port, a beach, or some exit hexes that lie together.
pub struct WayOut {
    pub goal: Goal,
    pub hexes: Vec<Hex>,
    pub site: Option<(SiteId, SiteKind)>,
}

impl WayOut {
    pub fn is(&self, kind: SiteKind) -> bool {
        self.site.is_some_and(|(_, own)| own == kind)
    }
}

/// Exits, then ports, then beaches.
pub fn ways_out(scenario: &Scenario) -> Vec<WayOut> {
    let mut ways: Vec<WayOut> = Vec::new();
    for &exit in scenario.map.exits(scenario.withdrawing) {
        // Half of the bits are kept for the coast.
        let full = ways.len() == MOST / 2;
        let nearest = ways.iter_mut().min_by_key(|way| scenario.map.distance(way.hexes[0], exit));
        match nearest.filter(|way| full || scenario.map.distance(way.hexes[0], exit) <= 2) {
            Some(way) => way.hexes.push(exit),
            None => {
                ways.push(WayOut {
                    goal: Goal::Ways(1 << ways.len()),
                    hexes: vec![exit],
                    site: None,
                });
            }
        }
    }
    for kind in [SiteKind::Port, SiteKind::Beach] {
        let loads = scenario.withdrawing == Side::Union && scenario.lift(kind, 0).thousandths() > 0;
        let sites = (0..)
            .map(SiteId)
            .zip(scenario.map.sites())
            .filter(|(_, site)| loads && site.kind == kind);
        ways.extend(sites.map(|(id, site)| WayOut {
            goal: Goal::Site(site.hexes[0]),
            hexes: site.hexes.clone(),
            site: Some((id, kind)),
        }));
    }
    ways.truncate(MOST);
    ways
}

/// The ways that carry a good part of an army, given how much each carries.
pub fn busiest(ways: &[WayOut], loads: &[i64]) -> Goal {
    let most = loads.iter().copied().max().unwrap_or(0);
    let is_busy = |&place: &usize| most > 0 && loads[place] * 3 >= most;
    match (0..ways.len()).filter(is_busy).fold(0u32, |bits, place| bits | 1 << place) {
        0 => Goal::Home,
        bits if bits.is_power_of_two() => ways[bits.trailing_zeros() as usize].goal,
        bits => Goal::Ways(bits),
    }
}

/// Where a field leads.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Goal {
    /// The withdrawing side's exits, or else its ports, or else its beaches.
    #[default]
    Home,
    /// Some of its [ways out](ways_out), with a bit for each.
    Ways(u32),
    /// The port or beach at a hex.
    Site(Hex),
    Hex(Hex),
}

impl Goal {
    pub fn sources(self, scenario: &Scenario, wagons: bool) -> Vec<(Hex, u16)> {
        let map = &scenario.map;
        let at_site = |hex: Hex| -> Vec<(Hex, u16)> {
            let Some(site) = map.site_at(hex).map(|id| map.site(id)) else { return vec![(hex, 0)] };
            // A wagon can load from beside a port that no road enters.
            let beside = map.links(hex).iter().filter(|_| wagons && site.kind == SiteKind::Port);
            site.hexes.iter().map(|&hex| (hex, 0)).chain(beside.map(|link| (link.to, 1))).collect()
        };
        match self {
            Self::Hex(hex) => vec![(hex, 0)],
            Self::Site(hex) => at_site(hex),
            Self::Ways(bits) => {
                let ways =
                    (0..).zip(ways_out(scenario)).filter(|(place, _)| bits >> place & 1 == 1);
                ways.flat_map(|(_, way)| match way.site {
                    Some(_) => at_site(way.hexes[0]),
                    None => way.hexes.iter().map(|&hex| (hex, 0)).collect(),
                })
                .collect()
            }
            Self::Home if !map.exits(scenario.withdrawing).is_empty() => {
                map.exits(scenario.withdrawing).iter().map(|&hex| (hex, 0)).collect()
            }
            Self::Home if !map.survey().ports.is_empty() && scenario.withdrawing == Side::Union => {
                map.survey().ports.iter().flat_map(|&hex| at_site(hex)).collect()
            }
            Self::Home => scenario.ways_out(scenario.withdrawing).map(|hex| (hex, 0)).collect(),
        }
    }
}
