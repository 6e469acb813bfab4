//! Where each unit marches.

use arrayvec::ArrayVec;
use skedaddle_rules::{Arm, Hex, Order, Position, Progress, Reach, State, UnitId};

use super::heading::Heading;
use super::{Duty, Staff};
use crate::features::{Targets, Viewpoint, flag, guess, key_of, scaled};
use crate::judgment::{Matter, ONE, Offer};
use crate::reckoning::{can_fight, halves_left};
use crate::{Role, legal};

/// The most hexes that are weighed for one march: with the enemy at hand, in the offing, and far off.
const MOST: [usize; 3] = [14, 7, 4];

/// A hex that a unit could end in, and what that would take.
#[derive(Clone, Copy)]
struct Halt {
    hex: Hex,
    cost: u16,
    forced: bool,
    /// As [`Heading::gains`].
    gains: [i32; 3],
    /// The less, the more it is worth a thought.
    rank: i32,
}

impl Staff {
    pub(super) fn march(&mut self, position: &Position, unit: UnitId) -> Option<Order> {
        let (role, here) = (self.set.role(unit), position[unit].hex());
        role.inspect(|&role| self.roles.push((unit, role)));
        let points = position
            .points_left(unit, false)
            .ok()
            .filter(|&points| points > 0 && role != Some(Role::Rest))?;
        let number = self.situation.sizes[unit.index()].number;
        let sleeps_on = self.intentions.asleep.extract_if(.., |own| *own == number).count() > 0;
        let could_sleep = position.is_night()
            && !self.situation.withdrawing
            && position.held_beside(position.clock().side.enemy(), here) == 0
            && position[unit].activity.progress == Progress::Fresh;
        if role.is_none() && (is_loading(position, unit) || (sleeps_on && could_sleep)) {
            return None;
        }
        let Self { situation, detours, reach, targets, chooser, set, .. } = self;
        let is_bound =
            role.is_some_and(|role| !matches!(role, Role::Cover | Role::Screen | Role::Escort(_)));
        let may_force =
            position.points_left(unit, true).is_ok() && (!is_bound || set.hurried.contains(&unit));
        let heading = Heading::new(position, situation, detours, unit, role);
        let view = Viewpoint::new(position, heading.situation, unit);

        let mut halts = halts(position, reach, &heading, unit, points, may_force);
        match role.filter(|_| is_bound) {
            Some(role) => obey(position, &heading, role, &mut halts),
            None => shortlist(&view, &heading, &mut halts),
        }
        let pace = Pace::new(&view, &heading, points);
        targets.forget_helpers();
        chooser.offers.extend(halts.iter().map(|halt| Offer::new(key_of(halt.hex), [])));
        for (halt, offer) in halts.iter().zip(&mut chooser.offers) {
            pace.describe(halt, targets, offer);
        }
        let key = self.choose(position, Matter::March, unit)?;
        let halt = halts.into_iter().find(|halt| key_of(halt.hex) == key)?;
        if role.is_none() {
            self.roles.push((unit, self.role_of(position, unit, &halt)));
        }

        let Halt { hex: to, forced, .. } = halt;
        self.intentions.asleep.extend((could_sleep && to == here).then_some(number));
        if forced
            && position.leader_to_urge(unit).is_some()
            && !position.march_presses_on(unit, false)
        {
            self.duties.push(Duty::MarchIfLate(unit));
        }
        if to != here && self.leaves_ruse(position, unit, &halt) {
            self.duties.push(Duty::SetOut(unit, to, forced));
            return Some(Order::Ruse(unit));
        }
        (to != here).then_some(Order::March { unit, to, forced })
    }

    fn leaves_ruse(&mut self, position: &Position, unit: UnitId, halt: &Halt) -> bool {
        if position.viewer().is_none() || legal(position, Order::Ruse(unit)).is_none() {
            return false;
        }
        let there = Viewpoint::new(position, &self.situation, unit).place(halt.hex);
        let far = scaled(position.distance(halt.hex, position[unit].hex()), 4);
        self.chooser
            .offers
            .extend([Offer::new(0, [&[0]]), Offer::new(1, [&[0, ONE, far], &there[..20]])]);
        self.choose(position, Matter::Ruse, unit) == Some(1)
    }

    /// What a march that judgment has chosen is for, as far as an onlooker could tell.
    fn role_of(&self, position: &Position, unit: UnitId, halt: &Halt) -> Role {
        let (scenario, situation) = (position.scenario(), &self.situation);
        let (side, arm) = (scenario[unit].side, scenario[unit].arm);
        let stays = halt.hex == position[unit].hex();
        let gains = halt.gains[0].max(halt.gains[1]) * 2 > position.allowance(unit).into();
        if !situation.withdrawing {
            let target = position.beside(side.enemy(), halt.hex).next();
            let is_post = |hex| position.stack(hex).iter().any(|&id| position[id].posted());
            return match target {
                Some(hex) if arm == Arm::Cavalry && is_post(hex) => Role::Pin(hex),
                Some(hex) if arm.leads_attacks() && !halt.forced => Role::Assault(hex),
                _ if situation.race.at(situation.home.at(halt.hex))[0] > ONE / 2 => Role::Cut,
                _ if stays => Role::Rest,
                _ => Role::Pursue,
            };
        }
        let schedule = &situation.schedules[unit.index()];
        let has_wagons = position.stack(halt.hex).iter().any(|&id| scenario[id].arm == Arm::Train);
        match arm {
            _ if arm == Arm::Train || position[unit].queued() => schedule.role,
            _ if has_wagons && situation.is_alert(halt.hex) => Role::Escort(halt.hex),
            _ if gains || (schedule.eta == 0 && !stays) => schedule.role,
            _ if !situation.is_alert(halt.hex) || !can_fight(position, unit) => Role::Rest,
            Arm::Cavalry => Role::Screen,
            _ => Role::Cover,
        }
    }
}

/// Whether it would forfeit something by marching or fighting.
pub fn is_loading(position: &Position, unit: UnitId) -> bool {
    position[unit].passage.berth.is_some_and(|berth| {
        berth.loaded.thousandths() > 0
            && !position.is_closed(berth.site)
            && !position.is_kept_ashore(unit)
    })
}

/// Its own hex, and then all that it can reach and has room in.
fn halts(
    position: &Position,
    reach: &mut Reach,
    heading: &Heading,
    unit: UnitId,
    points: u16,
    may_force: bool,
) -> Vec<Halt> {
    let here = position[unit].hex();
    // Only near the enemy is there reason to go far without getting anywhere.
    let is_at_hand = heading.situation.is_at_hand(position, unit);
    let slack = i32::from(if is_at_hand {
        position.allowance(unit) * 3 / 4
    } else {
        position.rules().march.clear.into()
    });
    reach.search_where(position, unit, may_force, |hex, cost| {
        let [direct, round, closer] = heading.gains(hex);
        direct.max(round).max(if is_at_hand { closer.abs() } else { closer }) * 3
            >= (i32::from(cost) - slack) * 2
    });
    // A unit with its whole march ahead of it can take any one step.
    let mut steps = ArrayVec::<Hex, 6>::new();
    if may_force && points >= position.allowance(unit) {
        let costs = position.step_costs(unit);
        let dear = position.map().strides_where(here, |step| reach.cost(step.to) > Some(points));
        steps.extend(dear.filter(|&step| costs.from(here)(step).is_some()).map(|step| step.to));
    }
    let mut halts = Vec::with_capacity(128);
    halts.push(Halt { hex: here, cost: 0, forced: false, gains: [0; 3], rank: 0 });
    for (hex, cost) in reach.hexes().filter(|&(hex, _)| position.has_room(unit, hex)) {
        let forced = cost > points && !steps.contains(&hex);
        halts.push(Halt { hex, cost, forced, gains: heading.gains(hex), rank: 0 });
    }
    halts
}

/// Keeps those that a role allows.
fn obey(position: &Position, heading: &Heading, role: Role, halts: &mut Vec<Halt>) {
    let merit = |halt: &Halt| match role {
        Role::Assault(target) | Role::Pin(target)
            if position.map().link(halt.hex, target).is_some() =>
        {
            200 - i32::from(halt.forced)
        }
        Role::Pursue => halt.gains[2],
        Role::Cut | Role::Assault(_) | Role::Pin(_) => halt.gains[1],
        _ if heading.has_arrived(halt.hex) => {
            200 + i32::from(halt.cost == 0) - i32::from(halt.forced)
        }
        _ => halt.gains[1],
    };
    let best = halts.iter().map(merit).max();
    halts.retain(|halt| Some(merit(halt)) == best);
    halts.truncate(MOST[1]);
}

/// Keeps those that are worth a thought: the farthest on each way, and those with something in them.
fn shortlist(view: &Viewpoint, heading: &Heading, halts: &mut Vec<Halt>) {
    let Viewpoint { position, situation, side, unit, .. } = *view;
    let (map, here) = (position.map(), position[unit].hex());
    let mut best = [[0; 3]; 2];
    for halt in &*halts {
        let best = &mut best[usize::from(halt.forced)];
        *best = std::array::from_fn(|way| best[way].max(halt.gains[way]));
    }
    let step = i32::from(position.rules().march.road);
    let is_alert = situation.is_alert(here);
    let ways = if situation.withdrawing { 2 } else { 3 };
    let may_arrive =
        heading.is_within(position.allowance(unit) + u16::from(position.rules().march.forced));
    let has_prizes =
        !(position.snapshot().guns.is_empty() && position.scenario().victory.aims.is_empty());
    let rank = |&Halt { hex, forced, cost, gains, .. }: &Halt| {
        let best = best[usize::from(forced)];
        let short = (0..ways).map(|way| best[way] - gains[way]).min().unwrap_or(0) * 2 / step;
        let is_special = (may_arrive && heading.has_arrived(hex))
            || (has_prizes && view.has_prize(hex))
            || (is_alert && map.on_road(hex) && view.has_work(hex));
        if cost == 0 || is_special {
            return i32::from(forced) - 9;
        }
        let [friends, foes] = [side, side.enemy()].map(|side| position.held_beside(side, hex));
        if !is_alert || forced {
            let beside = is_alert && friends + foes > 0;
            return (short * 3).min(if beside { 6 + short / 2 } else { 99 });
        }
        let interest = i32::from(foes > 0) * if situation.withdrawing { 3 } else { 6 }
            + i32::from(friends > 1 || (friends == 1 && position.distance(hex, here) > 1)) * 2
            + i32::from(position.holder(hex).is_some()) * 4
            + i32::from(map.on_road(hex)) * 3
            + i32::from(position.rules().cover(map.terrain(hex)) > 100) * 2;
        let flees = situation.withdrawing && gains[2] < -step;
        (short.min(6 + short / 3) - interest - i32::from(flees)).max(0)
    };
    let room =
        MOST[if situation.is_at_hand(position, unit) { 0 } else { 1 + usize::from(!is_alert) }];
    halts.retain_mut(|halt| {
        let rank = rank(halt);
        // A forced march gains most, and would crowd out every ordinary one.
        let short = best[usize::from(halt.forced)][1] - halt.gains[1];
        halt.rank = ((rank << 8) + short) << 16 | key_of(halt.hex) as i32;
        rank <= if is_alert { 7 } else { 3 }
    });
    if halts.len() > room {
        halts.sort_unstable_by_key(|halt| halt.rank);
        halts.truncate(room);
    }
}

/// What is the same for all of a unit's marches.
struct Pace<'a> {
    view: &'a Viewpoint<'a>,
    heading: &'a Heading<'a>,
    points: u16,
    /// The points of an ordinary march that it can use on a road, and the marches that it has left.
    stride: u16,
    left: i32,
    /// The marches to its goal from its own hex.
    marches: i32,
    /// For an ordinary march and a forced one: what it adds to fatigue, and whether that spends
    /// or disorders the unit.
    toil: [[i16; 3]; 2],
}

impl<'a> Pace<'a> {
    fn new(view: &'a Viewpoint<'a>, heading: &'a Heading<'a>, points: u16) -> Self {
        let Viewpoint { position, unit, side, .. } = *view;
        let rules = position.rules();
        let toil = [false, true].map(|forced| {
            let tiring = position.march_fatigue(unit, forced);
            let after = position[unit].condition.fatigue.saturating_add(tiring);
            let breaks = tiring > 0
                && after >= rules.fatigue.disorder_at
                && position[unit].state() == State::Good;
            [scaled(tiring, 4), flag(tiring > 0 && after >= rules.fatigue.spent), flag(breaks)]
        });
        let (allowance, road) = (position.allowance(unit), u16::from(rules.march.road));
        let stride = (allowance - allowance % road).max(road);
        let marches = heading.to_go(position[unit].hex()).div_ceil(stride).into();
        let left = halves_left(position, side) as i32;
        Self { view, heading, points, stride, left, marches, toil }
    }

    #[inline]
    fn describe(&self, halt: &Halt, targets: &mut Targets, offer: &mut Offer) {
        let Self { view, heading, .. } = *self;
        let Viewpoint { position, situation, unit, side, .. } = *view;
        let &Halt { hex, cost, forced, gains, .. } = halt;
        let stays = cost == 0;
        let [direct, round, closer] = gains
            .map(|gain| (gain * i32::from(ONE) / i32::from(self.stride)).clamp(-512, 512) as i16);
        let toil = if stays { [0; 3] } else { self.toil[usize::from(forced)] };
        let to_go = heading.to_go(hex);
        let marches = i32::from(to_go.div_ceil(self.stride));
        let is_threatened = position.threatened(side, hex);
        let is_kept_ashore = to_go == 0
            && is_threatened
            && situation.withdrawing
            && position.would_be_kept_ashore(unit, hex);
        let target = (position.held_beside(side.enemy(), hex) > 0)
            .then(|| targets.best_from(view, hex, forced))
            .flatten();
        let onward = if situation.withdrawing { round } else { round / 2 + closer / 2 };
        let rough = onward * 2
            + guess(
                i16::from(to_go == 0 && situation.withdrawing) * 4 - i16::from(forced) * 5
                    + i16::from(stays) * 3,
            )
            - toil[2]
            + target.map_or(0, |(_, features)| features[0]);
        *offer.more() = [
            rough,
            flag(stays),
            flag(forced),
            direct,
            round,
            closer,
            flag(to_go == 0 && !is_kept_ashore),
            (marches - self.marches).clamp(-2, 2) as i16 * ONE,
            flag(marches > self.left && heading.leads_anywhere()),
            toil[0],
            toil[1] / 2 + toil[2],
            flag(stays && !is_threatened && position[unit].activity.progress == Progress::Fresh),
            flag(heading.crosses(hex)),
            flag(view.has_work(hex) && cost + position.effort_to_obstruct(unit) <= self.points),
        ];
        view.describe(hex, offer.more());
        if let Some((_, target)) = target {
            *offer.more() = target;
        }
        // With no enemy near, it gets on or stays put.
        let is_idle = situation.withdrawing && !situation.is_alert(position[unit].hex());
        let is_aimless = !stays && round <= 0;
        let haste = if forced { round / 2 } else { round }.min(ONE);
        offer.leaning = if is_idle { (haste - flag(is_aimless) * 2) * 2 } else { 0 };
    }
}
