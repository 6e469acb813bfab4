//! The rearguard: when a post pays, when to break off, and how to give up.
//!
//! A post is weighed as what it would save of the friends that it shelters, against what it puts
//! at risk of its own worth.

use skedaddle_rules::{Arm, Hex, Order, Position, Rearguard, State, Trap, UnitId};

use super::Staff;
use crate::doctrine::Weight;
use crate::reckoning::{can_fight, stake, steps};
use crate::{Role, legal};

/// A pursuer near a post, and how far his next march and his stragglers' net would reach.
struct Chaser {
    from: Hex,
    range: u32,
    horse: bool,
    /// Whether the post would hold him on his way.
    held: bool,
    /// Whether another post already would.
    shared: bool,
}

impl Staff {
    pub(super) fn post(&mut self, position: &Position, unit: UnitId) -> Option<Order> {
        let role = self.situation.roles[unit.index()];
        let ordered = role == Role::Hold(position[unit].hex());
        // This comes last, since the marches and the fighting may have freed it from a trap.
        if position[unit].posted() {
            let stays = ordered
                || role == Role::Rest
                || self.covers_the_boats(position, unit)
                || self.post_pays(position, unit);
            return (!stays).then(|| legal(position, Order::BreakOff(unit)))?;
        }
        let stranded = self.situation.schedules[unit.index()].stranded;
        let may = position.clock().side == position.scenario().withdrawing
            && self.situation.enemy.at(position[unit].hex()) < crate::distances::FAR
            && position[unit].activity.progress <= skedaddle_rules::Progress::Halted
            && (stranded
                || !matches!(role, Role::Rest | Role::March(_) | Role::Hold(_) | Role::Exit(_)));
        let is_needed = ordered || self.covers_the_boats(position, unit);
        let mut has_room = || {
            let (posted, most) = *self.posted.get_or_insert_with(|| position.rearguard_brigades());
            posted + u32::from(position.scenario()[unit].brigades) <= most
        };
        let wanted = is_needed || (may && has_room() && self.post_pays(position, unit));
        wanted.then(|| legal(position, Order::Rearguard(unit)))?
    }

    /// Whether friends at its side who are worth more than it can load only while it is posted.
    fn covers_the_boats(&self, position: &Position, unit: UnitId) -> bool {
        let (map, here) = (position.map(), position[unit].hex());
        if map.sites().is_empty() || self.situation.enemy.at(here) > position.allowance(unit) {
            return false;
        }
        let near = |hex| {
            map.within_a_step(hex)
                .flat_map(|hex| position.stack(hex))
                .copied()
                .filter(|&id| id != unit)
        };
        let needs_it = |&id: &UnitId| {
            let hex = position[id].hex();
            let waits = matches!(self.situation.roles[id.index()], Role::Embark(site, _) if map.site_at(site).is_some_and(|site| map.reaches(hex, site)));
            // An enemy who is unfit now may not be for long, so a post that is there stays.
            let is_pressed = if position[unit].posted() {
                position.threatened(position.clock().side, hex)
            } else {
                position.is_pressed_at_the_boats(id, hex)
            };
            waits
                && is_pressed
                && !position[id].posted()
                && !near(hex).any(|other| position[other].posted())
        };
        let loads = position[unit].queued() && !position.is_kept_ashore(unit);
        !loads
            && near(here).filter(needs_it).map(|id| stake(position, id)).sum::<i64>()
                >= stake(position, unit)
    }

    /// Surrenders, if the march that it costs the captors is worth the men who might have run.
    pub fn give_up(&self, position: &Position, units: &[UnitId]) -> Option<Order> {
        let scenario = position.scenario();
        let captors = Rearguard::around(position, units[0]).captors(position);
        let chased = |&id: &UnitId| {
            let reaches = |&captor: &UnitId| {
                position.distance(position[captor].hex(), position[id].hex())
                    <= range(position, steps(position, captor))
            };
            !units.contains(&id) && captors.iter().any(reaches)
        };
        let spared: i64 = position
            .on_map(scenario.withdrawing)
            .filter(chased)
            .map(|id| stake(position, id))
            .sum();
        let runs =
            |&id: &UnitId| i64::from((position[id].men() - position.skedaddle_loss(id, 3)).0);
        let runaways =
            units.iter().map(runs).sum::<i64>() * i64::from(scenario.rules.score.stragglers);
        (spared * self.situation.doctrine.of(Weight::SurrenderSaves) / 1000 > runaways)
            .then_some(Order::Surrender(units[0]))
    }

    /// Whether a post where a unit stands would save more in the enemy's next half than it risks.
    fn post_pays(&mut self, position: &Position, unit: UnitId) -> bool {
        let scenario = position.scenario();
        let fit = scenario.rules.rearguard.allowed && can_fight(position, unit);
        if !fit {
            return false;
        }
        let situation = &self.situation;
        let (row, role) = (&position[unit], situation.roles[unit.index()]);
        let schedule = situation.schedules[unit.index()];
        // One who cannot get away has nothing to lose by standing.
        if schedule.slack < 1 {
            return schedule.stranded && situation.is_exposed(row.hex());
        }
        let calling = match (role, scenario[unit].arm) {
            (Role::Cover, _) => Weight::RiskCovering,
            (_, Arm::Infantry) => Weight::RiskInfantry,
            (_, Arm::Cavalry) => Weight::RiskCavalry,
            _ => Weight::RiskArtillery,
        };
        let full = |holds: bool| i64::from(holds) * 100;
        let ground = scenario.rules.cover(scenario.map.terrain(row.hex()));
        let is_screen =
            |id: UnitId| scenario[id].arm == Arm::Cavalry && position[id].state() == State::Good;
        let screened = position.any_near(scenario.withdrawing, row.hex(), 1, is_screen);
        let percents = [
            (calling, 100),
            (Weight::RiskEscort, full(matches!(role, Role::Escort(_)))),
            (Weight::RiskPosted, full(row.posted())),
            (Weight::RiskNight, full(position.is_night())),
            (Weight::RiskShaken, full(row.state() != State::Good)),
            (
                Weight::RiskPeril,
                situation.peril(row.hex(), position.fighting_strength(unit).0, ground),
            ),
            (Weight::RiskOvertaken, situation.overtaken(row.hex())),
            (Weight::RiskBySea, full(matches!(schedule.goal, crate::ways::Goal::Site(_)))),
            (Weight::RiskQueued, full(row.queued())),
            (Weight::RiskLate, full(schedule.slack == 2) + full(schedule.slack == 1) * 3),
            (Weight::RiskDriven, full(row.activity.driven >= position.allowance(unit))),
            (
                Weight::RiskFar,
                (i64::from(situation.home.at(row.hex())) * 50
                    / i64::from(position.allowance(unit).max(1)))
                .min(200),
            ),
            (Weight::RiskDelays, situation.delays(row.hex())),
            (Weight::RiskGround, (i64::from(ground) - 100).clamp(-50, 50) * 2),
            (Weight::RiskScreened, full(screened)),
            (Weight::RiskEngaged, full(position.threatened(scenario.withdrawing, row.hex()))),
            (Weight::RiskMenace, (situation.menace - 100) * 3),
        ];
        let weight = |weight| situation.doctrine.of(weight);
        let risk =
            percents.into_iter().map(|(risk, percent)| weight(risk) * percent).sum::<i64>() / 100;
        let own = stake(position, unit);
        let saved = self.sheltered(position, unit) * weight(Weight::Saves) / 2;
        let margin = saved - own * risk;
        let [pinned, cut_off] =
            [Weight::RiskPinned, Weight::RiskCutOff].map(|risk| margin > own * weight(risk));
        let pays = margin > 0 && (saved > 0 || situation.is_exposed(row.hex()));
        if !pays || (pinned && cut_off) {
            return pays;
        }
        self.peril(position, unit)
            .is_none_or(|trap| if trap == Trap::Pinned { pinned } else { cut_off })
    }

    /// The worth of the friends whom a post would shelter from the pursuers that it would hold.
    fn sheltered(&self, position: &Position, unit: UnitId) -> i64 {
        let here = position[unit].hex();
        let weight = |weight| self.situation.doctrine.of(weight);
        let chasers = self.chasers(position, unit);
        let against = |chaser: &Chaser| {
            let alone = if chaser.shared { weight(Weight::SavesShared) } else { 100 };
            alone * if chaser.horse { weight(Weight::SavesFromHorse) } else { 100 } / 100
        };
        // The first who reaches a friend is then the one from whom he is best sheltered.
        let mut held: Vec<&Chaser> = chasers.iter().filter(|chaser| chaser.held).collect();
        held.sort_by_key(|chaser| -against(chaser));
        let loose: Vec<&Chaser> =
            chasers.iter().filter(|chaser| !chaser.held && !chaser.shared).collect();
        let farthest =
            held.iter().map(|chaser| position.distance(chaser.from, here) + chaser.range);
        let Some(farthest) = farthest.max() else { return 0 };

        let home = &self.situation.home;
        let rear = home.at(here).saturating_add(6);
        let mut friends = position.near(position.scenario().withdrawing, here, farthest);
        friends.retain(|&id| {
            id != unit && !position[id].posted() && home.at(position[id].hex()) <= rear
        });
        let saved = |id: UnitId| {
            let hex = position[id].hex();
            let reaches = |chaser: &&&Chaser| position.distance(chaser.from, hex) <= chaser.range;
            let Some(share) = held.iter().find(reaches).map(|chaser| against(chaser)) else {
                return 0;
            };
            let lessened = [
                (Weight::SavesLoose, loose.iter().any(|chaser| reaches(&chaser))),
                (Weight::SavesStanding, !position[id].activity.column),
                (Weight::SavesWagons, position.scenario()[id].arm == Arm::Train),
                (Weight::SavesDriven, position[id].activity.driven > 0),
            ];
            let holding = lessened.into_iter().filter(|&(_, holds)| holds);
            stake(position, id) * holding.fold(share, |share, (by, _)| share * weight(by) / 100)
                / 100
        };
        friends.into_iter().map(saved).sum()
    }

    fn chasers(&self, position: &Position, unit: UnitId) -> Vec<Chaser> {
        let scenario = position.scenario();
        let here = position[unit].hex();
        let front = u32::from(scenario.rules.rearguard.front);
        let home = &self.situation.home;
        let march = &scenario.rules.march;
        let most_steps = u32::from(march.infantry.max(march.cavalry) / march.road);
        let farthest = range(position, most_steps) + front + 3;
        let posts = self.situation.units.iter().filter(|&&id| id != unit && position[id].posted());
        // A post farther off than this can hold none of them.
        let mut others: Vec<Hex> = posts.map(|&id| position[id].hex()).collect();
        others.retain(|&post| position.distance(post, here) <= farthest + most_steps + front);
        let mut way = Vec::new();
        let near = |&id: &UnitId| {
            can_fight(position, id)
                && scenario[id].arm != Arm::Artillery
                && position.distance(position[id].hex(), here)
                    <= range(position, steps(position, id)) + front + 3
        };
        let chaser = |id: UnitId| {
            let from = position[id].hex();
            let steps = steps(position, id);
            way.clear();
            way.extend(home.way(from).take(steps as usize + 1));
            let meets = |post: Hex| {
                position.distance(from, post) <= steps + front
                    && way.iter().any(|&hex| position.distance(hex, post) <= front)
            };
            let behind = home.at(from).saturating_add(4) >= home.at(here);
            Chaser {
                from,
                range: range(position, steps),
                horse: scenario[id].arm == Arm::Cavalry,
                held: behind && !position.is_token(&[unit], &[id]) && meets(here),
                shared: others.iter().any(|&post| meets(post)),
            }
        };
        let enemies = position.near(scenario.withdrawing.enemy(), here, farthest);
        enemies.into_iter().filter(near).map(chaser).collect()
    }

    /// How the enemy could trap a post here in his next half.
    fn peril(&mut self, position: &Position, unit: UnitId) -> Option<Trap> {
        let scenario = position.scenario();
        let here = position[unit].hex();
        let rearguard = Rearguard::around(position, unit);
        let mut enemies = position
            .on_map(scenario.withdrawing.enemy())
            .filter(|&id| position.distance(position[id].hex(), here) <= steps(position, id) + 3);
        let home = &self.situation.home;
        // Only an enemy that is cavalry, or is level with the post already, is worth a search.
        let menace = |id: UnitId| {
            let horse = scenario[id].arm == Arm::Cavalry && position[id].state() == State::Good;
            (horse && !rearguard.is_screened(position))
                || home.at(position[id].hex()) <= home.at(here).saturating_add(4)
        };
        let near = enemies.any(menace);
        near.then(|| rearguard.peril(position, &mut self.reach))?.map(|(trap, _)| trap)
    }
}

/// How far off a pursuer could gather stragglers after a march of so many steps.
fn range(position: &Position, steps: u32) -> u32 {
    steps + u32::from(position.rules().rearguard.cavalry_reach)
}
