//! What closing a bridge or a causeway would do to each side.

use skedaddle_rules::{Arm, DistanceField, Hex, Order, Position, UnitId};

use super::Staff;
use crate::features::{flag, part, scaled};
use crate::legal;
use crate::reckoning::{marches, turns_left};
use crate::situation::USUAL;
use crate::ways::Goal;

impl Staff {
    /// The far end of a defile that a unit could now close, and what that would do.
    pub(super) fn defile(&self, position: &Position, unit: UnitId) -> Option<(Hex, [i16; 6])> {
        let (scenario, situation) = (position.scenario(), &self.situation);
        let near = position[unit].hex();
        let mut ends =
            situation.defiles.iter().filter(|&&[own, _]| own == near).map(|&[_, far]| far);
        let far = ends.find(|&to| legal(position, Order::Obstruct { unit, to }).is_some())?;
        let after = position.supposing_obstacle(far, near);
        let field = |position, mends, goal: Goal, wagons| {
            DistanceField::over_ground(position, mends, goal.sources(scenario, wagons), wagons)
        };

        let [open, shut] =
            [position, &after].map(|each| field(each, true, situation.home_goal, false));
        let march = i32::from(scenario.rules.march.infantry.max(1));
        let (mut delay, mut delayed, mut all) = (0, 0, 1);
        for &(id, hex) in &situation.enemies {
            let strength = situation.sizes[id.index()].strength;
            let lost = i32::from(shut.at(hex).saturating_sub(open.at(hex))).min(march * 3);
            delay += strength * lost;
            delayed += strength * i32::from(lost > 0);
            all += strength;
        }

        let (mut sheltered, mut hindered, mut cut_off) = (0, 0, 0);
        for id in scenario.army(scenario.withdrawing).filter(|&id| position[id].in_play()) {
            let (hex, goal) = (position[id].hex(), situation.schedules[id.index()].goal);
            let (wagons, worth) =
                (scenario[id].arm == Arm::Train, situation.sizes[id.index()].worth);
            let open = field(position, false, goal, wagons);
            let passes = [far, near].iter().all(|end| open.way(hex).any(|step| step == *end));
            let shut = if passes { field(&after, false, goal, wagons).at(hex) } else { 0 };
            if shut <= open.at(hex) {
                sheltered += worth;
            } else if position[id].posted()
                || marches(position, id, shut, false) > turns_left(position)
            {
                cut_off += worth;
            } else {
                hindered += worth * i32::from(shut - open.at(hex)).min(march * 4) / (march * 4);
            }
        }
        let features = [
            scaled(delay, all * march),
            part(cut_off, USUAL),
            part(hindered, USUAL),
            part(sheltered, USUAL * 4),
            scaled(delayed, all),
            flag(scenario.map.is_bridged(near, far)),
        ];
        Some((far, features))
    }
}
