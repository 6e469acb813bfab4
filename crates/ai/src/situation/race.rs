//! The race for home: who is ahead of each distance from it, and who behind.

use skedaddle_rules::{Arm, Hex, Position, UnitId};

use super::Situation;
use crate::features::{part, scaled};
use crate::reckoning::pace;

/// Distances beyond this are all alike.
const DEEPEST: usize = 255;

/// For each distance from home, what [`Race::at`] gives.
#[derive(Default)]
pub struct Race {
    by_depth: Vec<[i16; 6]>,
    /// For each number of half marches from home, what [`Race::in_time`] gives.
    by_time: Vec<[i16; 2]>,
}

const LONGEST: usize = 24;

impl Race {
    pub fn of(position: &Position, situation: &Situation, mut rows: Self) -> Self {
        let scenario = position.scenario();
        let own = situation.units.iter().map(|&id| (id, position[id].hex()));
        let depth = |hex| usize::from(situation.home.at(hex)).min(DEEPEST);
        let all = own.chain(situation.enemies.iter().copied());
        let march = i32::from(scenario.rules.march.infantry);
        let deepest = all.clone().map(|(_, hex)| depth(hex)).max().unwrap_or(0);
        // The withdrawing side's worth, that of its wagons, and the pursuer's strength.
        let mut amounts = [[0; 3]; DEEPEST + 1];
        let mut totals = [0; 3];
        let mut times = [[0; 2]; LONGEST + 1];
        // The leading pursuer, the last wagons and the last post.
        let mut marks: [Option<i32>; 3] = [None; 3];
        let mut count = |(id, hex): (UnitId, Hex)| {
            let (size, depth) = (situation.sizes[id.index()], depth(hex));
            let mark = Some(depth as i32);
            let mut amount = [0; 3];
            if scenario[id].side == scenario.withdrawing {
                let is_train = scenario[id].arm == Arm::Train && !position[id].queued();
                amount = [size.worth, size.worth * i32::from(is_train), 0];
                marks[1] = marks[1].max(mark.filter(|_| is_train));
                marks[2] = marks[2].max(mark.filter(|_| position[id].posted()));
            } else if size.strength > 0 {
                amount[2] = size.strength;
                marks[0] = marks[0].min(mark).or(mark);
            }
            let to_go = depth + usize::from(position[id].activity.driven);
            let time = to_go * 2 / usize::from(pace(position, id))
                + 2 * usize::from(position[id].posted());
            let there = &mut times[time.min(LONGEST)];
            *there = [there[0] + amount[0], there[1] + amount[2]];
            for kind in 0..3 {
                amounts[depth][kind] += amount[kind];
                totals[kind] += amount[kind];
            }
        };
        all.for_each(&mut count);

        let mut nearer = [0; 3];
        let row = |(depth, there): (i32, &[i32; 3])| {
            let ahead = part(nearer[2], totals[2] - nearer[2]);
            nearer = std::array::from_fn(|kind| nearer[kind] + there[kind]);
            let behind = |kind: usize| part(totals[kind] - nearer[kind], nearer[kind]);
            let past = |mark: Option<i32>, none| {
                mark.map_or(none, |mark| {
                    scaled((depth - mark).clamp(-2 * march, 2 * march), 2 * march)
                })
            };
            [
                behind(0),
                behind(1),
                ahead,
                past(marks[0], -crate::judgment::ONE),
                past(marks[1], 0),
                past(marks[2], 0),
            ]
        };
        rows.by_depth.clear();
        rows.by_depth.extend((0..).zip(&amounts).take(deepest + 2 * march as usize).map(row));
        let mut sooner = [0; 2];
        rows.by_time.clear();
        rows.by_time.extend(times.map(|there| {
            let ahead = part(sooner[1], totals[2] - sooner[1]);
            sooner = [sooner[0] + there[0], sooner[1] + there[1]];
            [part(totals[0] - sooner[0], sooner[0]), ahead]
        }));
        rows
    }

    /// The shares of the withdrawing side's worth that would be home later than one who is so many
    /// half marches from it, and of the pursuer that could be there sooner.
    #[inline]
    pub fn in_time(&self, time: usize) -> [i16; 2] {
        self.by_time.get(time.min(LONGEST)).copied().unwrap_or_default()
    }

    /// The shares of the withdrawing side's worth and wagons that are farther from home, and of
    /// the pursuer that is nearer; then how far it is behind the leading pursuer, the last wagons
    /// and the last post.
    #[inline]
    pub fn at(&self, depth: u16) -> [i16; 6] {
        self.by_depth.get(usize::from(depth)).or(self.by_depth.last()).copied().unwrap_or_default()
    }
}
