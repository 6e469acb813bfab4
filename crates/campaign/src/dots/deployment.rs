//! Where each unit stands as a battle begins, or where and when it comes on.

use std::collections::BTreeMap;

use skedaddle_rules::dots::{Meeting, Position};
use skedaddle_rules::{Arm, Hex, Map, Side, UnitId};

use super::ground::Ground;

/// The steps from the centre at which the head of an attacking column stands.
const HEAD: usize = 3;

struct Field<'a> {
    map: &'a Map,
    limit: u16,
    stacks: BTreeMap<Hex, (Side, u16)>,
}

impl Field<'_> {
    /// The first of some hexes with room and no enemy beside it, or else the nearest such.
    fn place(&mut self, side: Side, brigades: u16, wishes: &[Hex]) -> Hex {
        let (map, brigades) = (self.map, brigades.min(self.limit));
        let is_enemys = |hex| self.stacks.get(&hex).is_some_and(|&(own, _)| own != side);
        let has_room =
            |hex| self.stacks.get(&hex).is_none_or(|&(_, there)| there + brigades <= self.limit);
        let is_firm = |hex| {
            map.terrain(hex).is_land() && (map.on_road(hex) || !map.terrain(hex).needs_road())
        };
        let faults = |hex: Hex| {
            (!is_firm(hex) || is_enemys(hex), !has_room(hex), map.neighbours(hex).any(is_enemys))
        };
        let nearest = || map.hexes().min_by_key(|&hex| (faults(hex), map.distance(hex, wishes[0])));
        let wished = wishes.iter().copied().find(|&hex| faults(hex) == (false, false, false));
        let hex = wished.or_else(nearest).unwrap_or(wishes[0]);
        self.stacks.entry(hex).or_insert((side, 0)).1 += brigades;
        hex
    }
}

/// For each unit of a meeting, its hex and its turn of entry.
pub fn deploy(
    position: &Position,
    meeting: &Meeting,
    ground: &Ground,
    map: &Map,
) -> Vec<(Hex, u16)> {
    let roll = position.roll();
    let mut field =
        Field { map, limit: roll.rules.stacking.brigades.into(), stacks: BTreeMap::new() };
    let centre = [ground.centre];
    let home = position.ways_home();
    // One who has just arrived on the map comes on by the road that leads farthest from home.
    let behind = position.country().links(meeting.dot).iter().map(|&(next, _)| next);
    let behind = behind.max_by_key(|&next| home.at(next));
    let road_in = |id: UnitId| {
        let came = position[id].station.came.or(behind);
        came.and_then(|came| ground.road(came)).unwrap_or(&centre)
    };
    let (mut attackers, mut holders): (Vec<UnitId>, Vec<UnitId>) =
        meeting.units.iter().partition(|&&id| roll[id].side == meeting.attacker);
    attackers.sort_by_key(|&id| {
        (position[id].station.since, roll[id].arm == Arm::Train, roll[id].arm == Arm::Artillery)
    });
    let threat = attackers.first().map_or(&centre[..], |&id| road_in(id));
    let front = threat[1.min(threat.len() - 1)];

    let mut places = BTreeMap::new();
    let has_post = holders.iter().any(|&id| position[id].station.posted);
    let screens = |id| has_post && position.is_fit_cavalry(id);
    holders.sort_by_key(|&id| {
        let station = position[id].station;
        (!station.posted, !screens(id), roll[id].arm != Arm::Train, !station.deployed)
    });
    for id in holders {
        let road_out = position
            .line_of_retreat(id, true)
            .and_then(|next| ground.road(next))
            .unwrap_or(&centre);
        let station = position[id].station;
        let wishes: Vec<Hex> = if roll[id].arm == Arm::Train {
            road_out.iter().take(3).rev().chain(road_out).copied().collect()
        } else if station.posted || station.deployed || screens(id) {
            // A line faces the enemy's road, on the best ground at hand.
            let anchor = if station.posted || screens(id) { front } else { ground.centre };
            let is_forward = |&hex: &Hex| map.distance(hex, ground.centre) > 1;
            let mut line: Vec<Hex> =
                map.within_a_step(anchor).filter(|hex| !is_forward(hex)).collect();
            line.sort_by_key(|&hex| {
                (map.distance(hex, front), u16::MAX - roll.rules.cover(map.terrain(hex)))
            });
            line
        } else {
            road_out.iter().take(HEAD + 1).copied().collect()
        };
        places.insert(id, (field.place(roll[id].side, roll[id].brigades, &wishes), 1));
    }
    for id in attackers {
        let road = road_in(id);
        let turn = 1 + position[id].station.since.saturating_sub(meeting.hour) as u16;
        let head = &road[HEAD.min(road.len() - 1)..];
        let place = if turn == 1 {
            let beside =
                head.iter().flat_map(|&hex| [hex].into_iter().chain(map.within_a_step(hex)));
            let wishes: Vec<Hex> = beside
                .filter(|&hex| {
                    map.distance(hex, ground.centre) >= map.distance(head[0], ground.centre)
                })
                .collect();
            field.place(roll[id].side, roll[id].brigades, &wishes)
        } else {
            road[road.len() - 1]
        };
        places.insert(id, (place, turn));
    }
    places.into_values().collect()
}
