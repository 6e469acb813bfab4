//! Other ground.

use std::sync::Arc;

use rand::RngExt;
use rand::seq::IndexedRandom;
use skedaddle_rules::{Arm, Bridge, Hex, Map, Scenario, Survey, Terrain};

use super::{Rng, pick};

pub fn vary_ground(battle: &mut Scenario, rng: &mut Rng) {
    let map = &battle.map;
    let mut survey = map.survey().clone();
    scatter(map, &mut survey, Terrain::Woods, pick(&[0, 8, 16, 30], rng), rng);
    scatter(map, &mut survey, Terrain::Hill, pick(&[0, 0, 2, 6], rng), rng);
    if rng.random_ratio(1, 5) && survey.bridges.is_empty() {
        // The water becomes a river, or else is more to a column than it seemed.
        let steps =
            survey.roads.iter().flat_map(|road| road.windows(2)).map(|step| [step[0], step[1]]);
        let mut crossings: Vec<[Hex; 2]> = steps
            .filter(|step| survey.creeks.contains(step) || survey.rivers.contains(step))
            .collect();
        crossings.sort_unstable();
        crossings.dedup();
        let bridge = |between| Bridge { name: String::new(), between, units: 3 };
        survey.bridges = crossings.into_iter().take(Bridge::MOST).map(bridge).collect();
        if rng.random() {
            let creeks = std::mem::take(&mut survey.creeks);
            survey.rivers.extend(creeks);
        }
    }
    for bridge in &mut survey.bridges {
        bridge.units = rng.random_range(1..=3);
    }
    if rng.random_ratio(1, 3) && !survey.ports.is_empty() {
        // A landing with no wharf.
        let shore = |&port: &Hex| {
            map.neighbours(port)
                .filter(|&hex| map.contains(hex) && map.is_coast(hex))
                .chain([port])
                .collect()
        };
        survey.beaches =
            Some(std::mem::take(&mut survey.ports).iter().take(1).map(shore).collect());
        battle.formations.retain(|unit| unit.arm != Arm::Train);
    }
    battle.map = Arc::new(Map::new(survey));
}

/// Bad ground, creeks, and more roads, some of them to exits. The armies must be placed afresh.
pub fn add_detail(battle: &mut Scenario, rng: &mut Rng) {
    let map = &battle.map;
    let mut survey = map.survey().clone();
    for kind in [Terrain::Marsh, Terrain::Swamp] {
        scatter(map, &mut survey, kind, pick(&[0, 0, 2, 5], rng), rng);
    }
    let land: Vec<Hex> = map.hexes().filter(|&hex| map.terrain(hex).is_land()).collect();
    let line = |from, to| {
        Some(map.low_columns().line(from, to).collect::<Vec<_>>())
            .filter(|line| line.len() > 1 && line.iter().all(|hex| land.contains(hex)))
    };
    for _ in 0..pick(&[0, 1, 2], rng) {
        let Some(bank) = line(pick(&land, rng), pick(&land, rng)) else { continue };
        for &hex in bank.iter().take(10) {
            let is_across =
                |other: &Hex| other > &hex && !bank.contains(other) && land.contains(other);
            survey.creeks.extend(map.neighbours(hex).filter(is_across).map(|other| [hex, other]));
        }
    }
    let edge: Vec<Hex> = land
        .iter()
        .copied()
        .filter(|&hex| map.neighbours(hex).filter(|&other| map.contains(other)).count() < 6)
        .collect();
    for _ in 0..pick(&[0, 1, 2, 4], rng) {
        let Some(&from) = survey.roads.choose(rng).and_then(|road| road.choose(rng)) else { break };
        let to = pick(&edge, rng);
        let Some(road) = line(from, to) else { continue };
        survey.roads.push(road);
        let exits = &mut survey.exits[battle.withdrawing as usize];
        if !exits.is_empty() && !exits.contains(&to) && to.row() * 3 > survey.last.row() * 2 {
            exits.push(to);
        }
    }
    battle.map = Arc::new(Map::new(survey));
}

/// So many patches for every 300 hexes, on clear ground away from the shore.
fn scatter(map: &Map, survey: &mut Survey, kind: Terrain, patches: usize, rng: &mut Rng) {
    let hexes: Vec<Hex> = map.hexes().collect();
    for _ in 0..patches * hexes.len() / 300 {
        let centre = pick(&hexes, rng);
        for (&hex, terrain) in hexes.iter().zip(&mut survey.terrain) {
            if *terrain == Terrain::Clear
                && map.distance(hex, centre) <= 1
                && !map.is_coast(hex)
                && rng.random_ratio(4, 5)
            {
                *terrain = kind;
            }
        }
    }
}
