//! What a hex is like for one unit.

use skedaddle_rules::{Arm, Hex, Position, Progress, Side, State, UnitId};

use super::{flag, joined, part, scaled};
use crate::judgment::ONE;
use crate::reckoning::pace;
use crate::situation::{Situation, USUAL};

/// The features of a hex.
pub const PLACE: usize = 42;

/// A unit, as it looks at hexes.
pub struct Viewpoint<'a> {
    pub position: &'a Position,
    pub situation: &'a Situation,
    pub unit: UnitId,
    pub side: Side,
    pub strength: i32,
    /// Whom a post would have to hold. Our own front is wherever it would hold the enemy.
    pursuer: Option<UnitId>,
    /// How far off the enemy's infantry and cavalry can strike, in marching points.
    strikes: [u16; 2],
    /// What each point of his distance takes off his nearness.
    fade: i32,
    /// The half marches in 65,536 of its marching points.
    haste: usize,
    /// The next aim's hex, if it falls due soon, and how much it counts.
    aim: Option<(Hex, i16)>,
}

/// The friends in or beside a hex.
#[derive(Default)]
struct Company {
    /// Their strength, and that of those who have marched or are posted, and so will stay.
    strength: i32,
    settled: i32,
    post: bool,
    horse: bool,
    foot: bool,
    wagons: i32,
    /// The enemy hexes beside theirs.
    foes: u8,
}

impl<'a> Viewpoint<'a> {
    pub fn new(position: &'a Position, situation: &'a Situation, unit: UnitId) -> Self {
        let scenario = position.scenario();
        let march = &scenario.rules.march;
        let turn = position.clock().turn;
        let aims = scenario.victory.aims.iter().filter(|aim| (turn..turn + 5).contains(&aim.turn));
        Self {
            position,
            situation,
            unit,
            side: scenario[unit].side,
            strength: situation.sizes[unit.index()].strength,
            pursuer: if situation.withdrawing {
                situation.enemies.first().map(|&(id, _)| id)
            } else {
                Some(unit)
            },
            strikes: [march.infantry, march.cavalry]
                .map(|points| u16::from(points) + u16::from(march.clear)),
            fade: i32::from(ONE) * 16 / (i32::from(march.infantry) * 5 / 2).max(1),
            haste: (2 << 16) / usize::from(pace(position, unit)) + 1,
            aim: aims
                .min_by_key(|aim| aim.turn)
                .map(|aim| (aim.hex, scaled(aim.points.thousandths(), 3000))),
        }
    }

    #[inline]
    fn count(&self, company: &mut Company, hex: Hex) {
        let position = self.position;
        for &id in position.stack(hex).iter().filter(|&&id| id != self.unit) {
            let (row, arm, size) =
                (&position[id], position.scenario()[id].arm, self.situation.sizes[id.index()]);
            let stays = row.activity.progress != Progress::Fresh || row.posted() || row.queued();
            company.strength += size.strength;
            company.settled += size.strength * i32::from(stays);
            company.post |= row.posted();
            company.horse |= arm == Arm::Cavalry && row.state() == State::Good;
            company.foot |= arm == Arm::Infantry;
            company.wagons += size.worth * i32::from(arm == Arm::Train);
        }
    }

    /// Whether it has loose guns, or an aim that falls due soon.
    pub fn has_prize(&self, hex: Hex) -> bool {
        self.aim.is_some_and(|(aim, _)| aim == hex) || self.position.loose_guns(hex) > 0
    }

    pub fn place(&self, hex: Hex) -> [i16; PLACE] {
        let mut features = [0; PLACE];
        self.describe(hex, &mut features);
        features
    }

    pub fn describe(&self, hex: Hex, features: &mut [i16; PLACE]) {
        let Self { position, situation, side, strength, .. } = *self;
        let (scenario, map) = (position.scenario(), position.map());
        let (mut with, mut beside) = (Company::default(), Company::default());
        self.count(&mut with, hex);
        let here = position[self.unit].hex();
        let alone = (position.stack(here) == [self.unit]).then_some(here);
        for hex in position.beside(side, hex).filter(|&hex| Some(hex) != alone) {
            self.count(&mut beside, hex);
            beside.foes += position.held_beside(side.enemy(), hex);
        }

        let [danger, horse, foes, guns, support, friends, wards, coming] =
            situation.pressure.at(hex);
        let cover = i32::from(scenario.rules.cover(map.terrain(hex)));
        let [enemy, special] = [situation.enemy.at(hex), situation.special.at(hex)];
        let nearness =
            |distance: u16| (i32::from(ONE) - i32::from(distance) * self.fade / 16).max(0) as i16;
        let [traffic, wagons] = situation.traffic[hex].map(i16::from);
        let depth = situation.home.at(hex);
        let near_aim = self.aim.map_or(0, |(aim, points)| {
            points / 8 * (8 - position.distance(hex, aim).min(8) as i16)
        });
        let own = [
            flag(position.threatened(side, hex)),
            i16::from(position.held_beside(side.enemy(), hex)) * (ONE / 3),
            nearness(enemy),
            flag(enemy <= self.strikes[0]),
            nearness(special),
            flag(special <= self.strikes[1]),
            part(danger, (strength + with.strength) * cover / 50 + 1),
            part(danger, support + 1),
            part(horse, strength / 2 + 1),
            part(foes, USUAL * 2),
            part(guns, USUAL),
            part(friends, USUAL * 3),
            part(wards, USUAL * 4),
            part(coming, USUAL * 3),
            ((cover - 100) * 5).clamp(-512, 512) as i16,
            flag(map.on_road(hex)),
            flag(self.pursuer.is_some_and(|pursuer| position.holds(pursuer, hex))),
            traffic,
            wagons * 2,
            flag(depth == 0),
            part(with.strength, USUAL / 2),
            part(with.wagons, with.strength + USUAL / 4),
            part(beside.strength, USUAL),
            part(with.settled + beside.settled, USUAL),
            flag(with.post || beside.post),
            flag(with.horse || beside.horse),
            flag(with.foot || beside.foot),
            flag(beside.wagons > 0),
            near_aim,
            self.aim.filter(|&(aim, _)| aim == hex).map_or(0, |(_, points)| points),
            flag(position.loose_guns(hex) > 0),
            flag(self.has_work(hex)),
        ];
        *features = joined([
            &own,
            &situation.race.at(depth),
            &situation.race.in_time((usize::from(depth) * self.haste) >> 16),
            &[flag(with.foot && with.settled > 0), i16::from(beside.foes) * (ONE / 4)],
        ]);
    }

    /// Whether there is a defile to close there or, for a pursuer, an obstacle on his way to mend.
    #[inline]
    pub fn has_work(&self, hex: Hex) -> bool {
        let Self { position, situation, .. } = *self;
        if situation.withdrawing {
            return situation.defiles.iter().any(|&[near, _]| near == hex);
        }
        !position.snapshot().obstacles.is_empty()
            && situation
                .home
                .way(hex)
                .nth(1)
                .is_some_and(|next| position.obstacle(hex, next).is_some())
    }
}
