//! Where a unit is making for, and how much nearer a hex would bring it.

use std::sync::Arc;

use skedaddle_rules::{Arm, DistanceField, Hex, Position, UnitId};

use crate::Role;
use crate::distances::{Detours, FAR, to_go};
use crate::situation::Situation;
use crate::ways::Goal;

pub struct Heading<'a> {
    position: &'a Position,
    pub situation: &'a Situation,
    unit: UnitId,
    goal: Goal,
    direct: Arc<DistanceField>,
    /// The way round the enemy, if he is on the direct one.
    round: Option<&'a DistanceField>,
    /// The nearest enemy, for a pursuer who has none at hand.
    quarry: Option<Hex>,
    /// The three distances from its own hex.
    start: [i32; 3],
}

impl<'a> Heading<'a> {
    /// It is for the unit's way out or the enemy's, unless a role names another place.
    pub fn new(
        position: &'a Position,
        situation: &'a mut Situation,
        detours: &'a mut Detours,
        unit: UnitId,
        role: Option<Role>,
    ) -> Self {
        let scenario = position.scenario();
        let (side, here) = (scenario[unit].side, position[unit].hex());
        let wagons = scenario[unit].arm == Arm::Train;
        let goal = match role {
            Some(
                Role::March(hex)
                | Role::Hold(hex)
                | Role::Obstruct(hex, _)
                | Role::Assault(hex)
                | Role::Pin(hex),
            ) => Goal::Hex(hex),
            _ if situation.withdrawing => situation.schedules[unit.index()].goal,
            _ => situation.home_goal,
        };
        let direct = situation.distances.field(position, goal, wagons).clone();
        let is_blocked = situation.is_at_hand(position, unit)
            && !matches!(role, Some(Role::Assault(_) | Role::Pin(_)))
            && direct.way(here).skip(1).take(9).any(|hex| {
                position.enemy_held(side, hex)
                    || (position.threatened(side, hex) && direct.at(hex) > 0)
            });
        // Far from the nearest way out, one way round serves the whole army.
        let is_shared = !wagons
            && situation.home.at(here) == direct.at(here)
            && direct.at(here) > position.allowance(unit) * 3
            && !matches!(goal, Goal::Hex(_));
        let round = is_blocked.then(|| {
            detours.field(
                position,
                if is_shared { situation.home_goal } else { goal },
                wagons,
                here,
            )
        });
        let is_far = !situation.withdrawing && !situation.is_alert(here);
        let enemies = situation.enemies.iter().map(|&(_, hex)| hex);
        let quarry =
            is_far.then(|| enemies.min_by_key(|&hex| position.distance(hex, here))).flatten();
        let mut heading =
            Self { position, situation, unit, goal, direct, round, quarry, start: [0; 3] };
        heading.start = heading.distances(here);
        heading
    }

    #[inline(always)]
    #[expect(clippy::inline_always, reason = "a search asks it of every hex")]
    fn distances(&self, hex: Hex) -> [i32; 3] {
        let direct = self.direct.at(hex);
        let march = &self.position.rules().march;
        let enemy = match self.quarry {
            Some(quarry) => self.position.distance(quarry, hex) as i32 * i32::from(march.clear),
            None => i32::from(self.situation.enemy.at(hex)).min(i32::from(march.infantry) * 5 / 2),
        };
        [direct.into(), self.round.map_or(direct, |round| round.at(hex)).into(), enemy]
    }

    /// The marching points that a hex gains on the direct way, on the way round, and on the enemy.
    #[inline]
    pub fn gains(&self, hex: Hex) -> [i32; 3] {
        let there = self.distances(hex);
        std::array::from_fn(|way| (self.start[way] - there[way]).clamp(-40, 40))
    }

    /// The marching points that it would still have to go from a hex.
    #[inline]
    pub fn to_go(&self, hex: Hex) -> u16 {
        if self.has_arrived(hex) {
            0
        } else {
            to_go(self.position, self.goal, self.direct.at(hex)).max(1)
        }
    }

    pub fn leads_anywhere(&self) -> bool {
        self.start[0] < FAR.into()
    }

    /// Whether a march to a hex would take it over a narrow bridge.
    #[inline]
    pub fn crosses(&self, hex: Hex) -> bool {
        self.direct.bridges(hex).count()
            < self.direct.bridges(self.position[self.unit].hex()).count()
    }

    /// Whether a march of so many points could bring it to its goal.
    pub fn is_within(&self, points: u16) -> bool {
        self.start[0] <= i32::from(points) + i32::from(self.position.rules().march.marsh)
    }

    /// Whether it could leave from a hex, or is otherwise at its goal there.
    #[inline]
    pub fn has_arrived(&self, hex: Hex) -> bool {
        let map = self.position.map();
        match self.goal {
            Goal::Site(site) if self.situation.withdrawing => {
                map.is_near_shore(hex)
                    && map.site_at(site).is_some_and(|site| map.reaches(hex, site))
            }
            _ => self.direct.at(hex) == 0,
        }
    }
}
