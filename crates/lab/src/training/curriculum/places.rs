//! Other places to begin in, and things to fight for.

use std::sync::Arc;

use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};
use skedaddle_rules::{Aim, Arm, Decimal, DistanceField, GunPark, Hex, Position, Scenario};

use super::{Rng, pick};

fn way_home(battle: &Scenario, wagons: bool) -> Arc<DistanceField> {
    let sources = battle.ways_out(battle.withdrawing).map(|hex| (hex, 0)).collect();
    DistanceField::over_ground(&Position::opening(Arc::new(battle.clone())), false, sources, wagons)
}

/// The battle may begin later in the chase, at closer quarters, or with a part of the pursuer on
/// the flank.
pub fn close_up(battle: &mut Scenario, rng: &mut Rng) {
    let (map, withdrawing) = (battle.map.clone(), battle.withdrawing);
    let homes = [false, true].map(|wagons| way_home(battle, wagons));
    let [later, closer, flank]: [usize; 3] = [
        pick(&[0, 0, 0, 0, 2, 4, 6, if map.sites().is_empty() { 8 } else { 11 }], rng),
        pick(&[0, 0, 1, 2], rng),
        pick(&[0, 0, 4, 7], rng),
    ];
    let west = rng.random();
    let mut taken: Vec<Hex> = Vec::new();
    for unit in battle.formations.iter_mut().filter(|unit| unit.arrives == 1) {
        let (wagons, pursues) = (unit.arm == Arm::Train, unit.side != withdrawing);
        let home = &homes[usize::from(wagons)];
        let outflanks = pursues && (unit.hex.column() * 2 < map.survey().last.column()) == west;
        let steps = later + usize::from(pursues) * closer + usize::from(outflanks) * flank;
        let ahead = if outflanks && flank > 0 {
            let column = unit.hex.column() + if west { -3 } else { 3 };
            Hex::new(column.clamp(1, map.survey().last.column()), unit.hex.row() + steps as i32)
        } else {
            home.way(unit.hex).take(steps + 1).last()
        };
        let is_free = |&hex: &Hex| {
            map.contains(hex)
                && home.at(hex) < DistanceField::FAR
                && !taken.contains(&hex)
                && (!wagons || map.on_road(hex))
                && !(pursues && home.at(hex) < 6 && steps > 0)
        };
        let around = ahead.into_iter().chain([unit.hex]).find_map(|centre| {
            let near = || map.hexes().filter(|&hex| map.distance(hex, centre) <= 2).filter(is_free);
            Some(centre).filter(is_free).or_else(|| near().choose(rng))
        });
        // One that finds no room comes on next turn.
        unit.arrives += u16::from(around.is_none());
        unit.hex = around.unwrap_or(unit.hex);
        taken.push(unit.hex);
    }
    let saved = (later as u16 / 2).min(battle.calendar.turns / 2);
    let percent = pick(&[70, 85, 100, 100, 100, 125], rng);
    battle.calendar.turns = ((battle.calendar.turns - saved) * percent / 100).max(4);
    if rng.random_ratio(1, 5) {
        battle.calendar.first = withdrawing.enemy();
    }
}

/// The withdrawing army stands about a road, near its way out or far from it. The pursuer faces
/// it from behind or from a flank.
pub fn draw_up(battle: &mut Scenario, rng: &mut Rng) {
    let (map, withdrawing) = (battle.map.clone(), battle.withdrawing);
    let homes = [false, true].map(|wagons| way_home(battle, wagons));
    let depth = |hex| homes[0].at(hex) / u16::from(battle.rules.march.road);
    let hexes: Vec<Hex> =
        map.hexes().filter(|&hex| homes[0].at(hex) < DistanceField::FAR).collect();
    let is_by_sea = map.exits(withdrawing).is_empty();
    let wanted = if is_by_sea { pick(&[1, 2, 3, 5, 8, 12], rng) } else { rng.random_range(5..=18) };
    let roads = hexes.iter().filter(|&&hex| map.on_road(hex));
    let Some(&centre) =
        roads.min_by_key(|&&hex| depth(hex).abs_diff(wanted) + rng.random_range(0..3))
    else {
        return;
    };
    let spread = (battle.formations.len() as u32 / 2).isqrt() + rng.random_range(0..=2);
    let (gap, room) = (spread / 2 + rng.random_range(2..=6), pick(&[1, 2, 2], rng));
    let behind = hexes.iter().filter(|&&hex| depth(hex) >= depth(centre) + gap as u16 / 3);
    let front = *behind
        .min_by_key(|&&hex| map.distance(hex, centre).abs_diff(gap) * 8 + rng.random_range(0..8))
        .unwrap_or(&centre);

    let mut taken: Vec<(Hex, bool)> = Vec::new();
    for unit in &mut battle.formations {
        let (wagons, pursues) = (unit.arm == Arm::Train, unit.side != withdrawing);
        let is_free = |&&hex: &&Hex| {
            let is_clear = |&(other, theirs): &(Hex, bool)| {
                map.distance(hex, other) >= if theirs == pursues { 1 } else { room }
            };
            (!wagons || (map.on_road(hex) && homes[1].at(hex) < DistanceField::FAR))
                && (!pursues || depth(hex) + 1 >= depth(centre).max(4))
                && taken.iter().all(is_clear)
        };
        // Wagons keep on the side that is away from the enemy, and latecomers stand well back.
        let shyness = u32::from(wagons) + u32::from(unit.arrives > 1);
        let (own, other) = if pursues { (front, centre) } else { (centre, front) };
        let unlikely = |&&hex: &&Hex| {
            let danger = (gap + spread).saturating_sub(map.distance(hex, other));
            (map.distance(hex, own) + danger * shyness) * 4
                + rng.random_range(0..spread.max(1) * 12)
        };
        unit.hex = *hexes.iter().filter(is_free).min_by_key(unlikely).unwrap_or(&unit.hex);
        taken.push((unit.hex, pursues));
    }
    let loading =
        if is_by_sea { battle.calendar.turns * rng.random_range(15..=55) / 100 } else { 0 };
    battle.calendar.turns = depth(centre) * 2 / 5 + loading + rng.random_range(3..=7);
    battle.calendar.first = if rng.random() { withdrawing } else { withdrawing.enemy() };
}

/// The last two divisions on a road may be at their posts already.
pub fn post_guards(battle: &mut Scenario, rng: &mut Rng) {
    let (home, map, withdrawing) =
        (way_home(battle, false), battle.map.clone(), battle.withdrawing);
    let posts = pick(&[0, 0, 0, 0, 0, 1, 1, 2], rng) * usize::from(battle.rules.rearguard.allowed);
    let guards = battle.formations.iter_mut().filter(|unit| {
        unit.side == withdrawing
            && unit.arm == Arm::Infantry
            && unit.arrives == 1
            && map.on_road(unit.hex)
    });
    let mut guards: Vec<_> = guards.collect();
    guards.sort_by_key(|unit| home.at(unit.hex));
    guards.into_iter().rev().take(posts).for_each(|unit| unit.rearguard = true);
}

/// Aims and loose guns, on or beside the withdrawing side's way.
pub fn add_prizes(battle: &mut Scenario, rng: &mut Rng) {
    let home = way_home(battle, false);
    let (map, withdrawing) = (battle.map.clone(), battle.withdrawing);
    let army: Vec<Hex> = battle.army(withdrawing).map(|unit| battle[unit].hex).collect();
    let place = |rng: &mut Rng| {
        let on_the_way = home.way(*army.choose(rng)?).take(8).choose(rng)?;
        map.within_a_step(on_the_way).choose(rng)
    };
    for _ in 0..pick(&[0, 0, 0, 1, 2], rng) {
        let turn = rng.random_range(2..=(battle.calendar.turns / 2).max(2));
        let points = Decimal::from_thousandths(rng.random_range(1..=5) * 1000);
        battle.victory.aims.extend(place(rng).map(|hex| Aim {
            name: String::new(),
            hex,
            turn,
            points,
        }));
    }
    if rng.random_ratio(1, 8) {
        let count = rng.random_range(2..=10);
        battle.guns.extend(place(rng).map(|hex| GunPark { hex, count }));
    }
}
