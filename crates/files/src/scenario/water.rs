//! What follows from the lie of the water: where roads bridge it, and which of it is only a pond.

use std::collections::{BTreeMap, BTreeSet};

use skedaddle_rules::{Hex, Map, Terrain};

/// The sea hexes through which a road goes from land to land.
pub fn spans(ground: &Map, roads: &[Vec<Hex>]) -> Vec<Hex> {
    let mut ways: BTreeMap<Hex, BTreeSet<Hex>> = BTreeMap::new();
    for pair in roads.iter().flat_map(|road| road.windows(2)) {
        for (from, to) in [(pair[0], pair[1]), (pair[1], pair[0])] {
            if ground.terrain(from) == Terrain::Sea && ground.terrain(to) != Terrain::Impassable {
                ways.entry(from).or_default().insert(to);
            }
        }
    }
    // A road that ends in the water is taken up, back to the shore.
    let mut doubtful: Vec<Hex> = ways.keys().copied().collect();
    while let Some(hex) = doubtful.pop() {
        if ways.get(&hex).is_some_and(|onward| onward.len() < 2) {
            for next in ways.remove(&hex).unwrap_or_default() {
                ways.get_mut(&next).map(|onward| onward.remove(&hex));
                doubtful.push(next);
            }
        }
    }
    ways.into_keys().collect()
}

/// The coast that no ship can reach, since its water meets neither the map's edge nor a port.
pub fn pond_shores(ground: &Map, ports: &[Hex]) -> Vec<Hex> {
    let at_the_edge =
        |hex: &Hex| ground.neighbours(*hex).filter(|&near| ground.contains(near)).count() < 6;
    let mut open = ground.grid(false);
    let mut flood: Vec<Hex> = ground
        .hexes()
        .filter(at_the_edge)
        .chain(ports.iter().flat_map(|port| ground.neighbours(*port)))
        .collect();
    while let Some(hex) = flood.pop() {
        if ground.terrain(hex) == Terrain::Sea && !std::mem::replace(&mut open[hex], true) {
            flood.extend(ground.neighbours(hex));
        }
    }
    let is_landlocked = |hex: Hex| ground.neighbours(hex).all(|near| open.get(near) != Some(&true));
    ground.hexes().filter(|&hex| ground.is_coast(hex) && is_landlocked(hex)).collect()
}
