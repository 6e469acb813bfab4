//! Marches, by day and by night, along roads that jam.

use super::prelude::*;
use super::{Hindrance, Order, supply};
use crate::dots::schedule::{MakeRoom, Meet, Tramp};
use crate::dots::{Field, Shipping, StretchId, Way};

/// The hours that a day's ordinary march takes out of its turn.
const HOURS_ON_THE_ROAD: i32 = 4;

/// A unit is given a route. An empty one halts it.
pub(super) struct SetOut {
    pub unit: UnitId,
    pub route: Vec<DotId>,
    pub forced: bool,
    pub together: bool,
}

pub(super) struct Burn(pub UnitId);

pub(super) fn plugin(steps: &mut Steps) {
    steps
        .add::<SetOut, _>(Resolve, set_out)
        .add::<schedule::MarchOn, _>(Resolve, march_on)
        .add::<Tramp, _>(Resolve, tramp)
        .add::<Tramp, _>(Aftermath, (tire, supply::visit_depots).chain())
        .add::<Burn, _>(Resolve, burn_train);
}

impl Position {
    /// The shortest ways to a dot. A burned bridge counts as the marches that its mending costs.
    pub fn ways_to(&self, goals: impl IntoIterator<Item = DotId>) -> Field {
        let goals = goals.into_iter().map(|goal| (goal, 0));
        Field::new(self.country(), goals, |stretch, _| Some(self.length(stretch)))
    }

    /// The same to the withdrawing side's nearest way out.
    pub fn ways_home(&self) -> Field {
        self.ways_to(self.theatre.ways_out())
    }

    /// A stretch's miles, with those lost in mending its bridge.
    pub fn length(&self, stretch: StretchId) -> u32 {
        u32::from(self.country()[stretch].miles)
            + u32::from(self.way(stretch).work) * u32::from(self.numbers().infantry)
    }

    /// The dots and halts that a unit would enter on its way to a dot through others.
    pub fn route(&self, unit: UnitId, to: DotId, via: &[DotId]) -> Option<Vec<DotId>> {
        let mut route: Vec<DotId> = Vec::new();
        for &goal in via.iter().chain([&to]) {
            let from = route.last().copied().unwrap_or(self[unit].dot());
            let field = self.ways_to([goal]);
            field.at(from)?;
            route.extend(field.way(from));
        }
        Some(route)
    }

    /// The order that has a unit take just this route, with as few waypoints as it needs.
    pub fn march_along(&self, unit: UnitId, route: &[DotId], forced: bool) -> Order {
        let (mut from, mut rest, mut via) = (self[unit].dot(), route, Vec::new());
        while !rest.is_empty() {
            let is_shortest = |&steps: &usize| {
                self.ways_to([rest[steps - 1]]).way(from).eq(rest[..steps].iter().copied())
            };
            let steps = (2..=rest.len()).rev().find(is_shortest).unwrap_or(1);
            (from, rest) = (rest[steps - 1], &rest[steps..]);
            via.push(from);
        }
        Order::March { unit, to: via.pop().unwrap_or(from), via, forced, together: false }
    }

    /// The miles that this half gives a unit.
    pub fn pace(&self, unit: UnitId, forced: bool) -> i32 {
        let (numbers, listed) = (self.numbers(), &self.roll()[unit]);
        let is_slow = self[unit].march.late && listed.side != self.roll().withdrawing;
        let share = |applies: bool, percent: u16| if applies { i32::from(percent) } else { 100 };
        let miles = i32::from(numbers.pace(listed.arm) + numbers.forced * u16::from(forced));
        miles * share(self.is_night(), numbers.night) * share(is_slow, numbers.late) / 10_000
    }

    /// What it has left of them, once it is back on the road.
    pub fn miles_left(&self, unit: UnitId, forced: bool) -> i32 {
        let force = &self[unit];
        let forming = if force.station.deployed { self.numbers().deploy.into() } else { 0 };
        self.pace(unit, forced || force.march.forced) + force.march.carried
            - force.march.spent
            - forming
    }

    /// Whether so many miles take a unit along a stretch: half its length is enough.
    pub fn is_within(&self, stretch: StretchId, miles: i32) -> bool {
        miles > 0 && miles * 2 >= self.country()[stretch].miles.into()
    }

    /// The room that a unit takes on a road.
    pub fn road_space(&self, unit: UnitId) -> u16 {
        let listed = &self.roll()[unit];
        let length = if listed.arm == Arm::Train { self.numbers().train_length } else { 1 };
        listed.brigades.saturating_mul(length)
    }

    /// The brigades that a stretch passes in a half.
    pub fn room(&self, stretch: StretchId) -> u16 {
        let road = &self.country().roads[self.country()[stretch].road];
        road.brigades.unwrap_or(self.numbers().road)
    }

    /// What would keep a unit from taking a stretch to a dot now, but for the miles.
    pub fn hindrance(&self, unit: UnitId, stretch: StretchId, to: DotId) -> Option<Hindrance> {
        let Way { traffic, work, .. } = self.way(stretch);
        let side = self.roll()[unit].side;
        let may_enter = || !self.is_night() && (self.can_attack(unit) || self.holds(side, to));
        if work > 0 {
            Some(Hindrance::Bridge)
        } else if traffic > 0 && traffic.saturating_add(self.road_space(unit)) > self.room(stretch)
        {
            Some(Hindrance::Jam)
        } else {
            (self.holds(side.enemy(), to) && !may_enter()).then_some(Hindrance::Enemy)
        }
    }

    /// How many steps of a route a unit has the miles for in this half, over bridges that stand.
    pub fn steps_in_miles(&self, unit: UnitId, route: &[DotId], forced: bool) -> usize {
        let (mut from, mut miles) = (self[unit].dot(), self.miles_left(unit, forced));
        let goes_on = |&&to: &&DotId| {
            let Some(stretch) = self.country().link(from, to) else { return false };
            let can = self.is_within(stretch, miles) && self.way(stretch).work == 0;
            (from, miles) = (to, miles - i32::from(self.country()[stretch].miles));
            can
        };
        route.iter().take_while(goes_on).count()
    }

    /// How many of those it would take, as far as is known of the jams and the enemy.
    pub fn steps_along(&self, unit: UnitId, route: &[DotId], forced: bool) -> usize {
        let enemy = self.roll()[unit].side.enemy();
        let steps = [self[unit].dot()].into_iter().chain(route.iter().copied()).zip(route);
        let is_open = |&(from, &to): &(DotId, &DotId)| {
            let is_free = |stretch| self.hindrance(unit, stretch, to).is_none();
            !self.holds(enemy, from) && self.country().link(from, to).is_some_and(is_free)
        };
        steps.take(self.steps_in_miles(unit, route, forced)).take_while(is_open).count()
    }

    /// The next stretch of a unit's route, and where it leads.
    pub fn next_stretch(&self, unit: UnitId) -> Option<(StretchId, DotId)> {
        let to = *self[unit].march.route.first()?;
        Some((self.country().link(self[unit].dot(), to)?, to))
    }

    /// Whether a unit that keeps together has a friend beside it who lacks the miles for their next
    /// stretch. It does not wait to attack.
    fn is_waiting(&self, unit: UnitId, next: (StretchId, DotId)) -> bool {
        let side = self.roll()[unit].side;
        let lags = |id: UnitId| {
            self.next_stretch(id) == Some(next)
                && !self.is_within(next.0, self.miles_left(id, false))
        };
        self[unit].march.together
            && !self.holds(side.enemy(), next.1)
            && self.at(side, self[unit].dot()).any(lags)
    }

    /// Whether a unit is to go on along its route in this half. At night it needs a fresh order.
    pub fn is_under_way(&self, unit: UnitId) -> bool {
        let march = &self[unit].march;
        self[unit].on_map() && !march.route.is_empty() && (march.ordered || !self.is_night())
    }
}

fn set_out(order: Current<SetOut>, mut units: Units<&mut March>, mut agenda: ResMut<Agenda>) {
    let mut march = units.get(order.unit);
    march.route.clone_from(&order.route);
    (march.ordered, march.hindered, march.together) = (true, false, order.together);
    // Miles that were forced stay so, and an order that was only given can be taken back.
    march.forced = order.forced || (march.forced && march.tired);
    if !march.route.is_empty() {
        agenda.next([Step::Tramp(Tramp(order.unit))]);
    }
}

/// Those nearest their goals go first, and trains ahead of troops, so that a column follows as the
/// road clears. Those who keep together come last, the slowest first. A second pass lets guns and wagons follow troops into a battle.
fn march_on(position: Res<Position>, mut agenda: ResMut<Agenda>) {
    let mut going: Vec<UnitId> =
        position.on_map(position.clock().side).filter(|&id| position.is_under_way(id)).collect();
    going.sort_by_key(|&id| {
        let march = &position[id].march;
        (
            march.together.then(|| position.miles_left(id, false)),
            march.route.len(),
            position.roll()[id].arm != Arm::Train,
        )
    });
    let again = going.iter().filter(|&&id| !position.can_attack(id));
    agenda.next(going.iter().chain(again).map(|&id| Step::Tramp(Tramp(id))).collect::<Vec<_>>());
}

fn tramp(
    step: Current<Tramp>,
    position: Res<Position>,
    mut units: Units<(&mut Station, &mut March, &mut Shipping)>,
    mut stretches: Stretches<&mut Way>,
    mut agenda: ResMut<Agenda>,
    mut journal: ResMut<Journal>,
) {
    let Tramp(unit) = *step;
    let (from, left) = (position[unit].dot(), position.miles_left(unit, false));
    let next = position.next_stretch(unit).filter(|&(stretch, to)| {
        !position.is_waiting(unit, (stretch, to))
            && position[unit].on_map()
            && !position.is_engaged(unit)
            && position.is_within(stretch, left)
    });
    let hindrance = next.and_then(|(stretch, to)| position.hindrance(unit, stretch, to));
    let Some((stretch, to)) = next.filter(|_| hindrance.is_none()) else {
        if let Some(by) = hindrance.filter(|_| !position[unit].march.hindered) {
            units.get(unit).1.hindered = true;
            journal.note(Event::HeldUp { unit, dot: from, by });
        }
        if position[unit].march.moved {
            // Those ahead who have yet to set out do so, and are not crowded off the road.
            let crowd = position.displaced(unit, from).into_iter();
            let leaving = crowd.filter(|&id| {
                position.is_under_way(id)
                    && position[id].march.spent == 0
                    && position[unit].march.spent > 0
            });
            agenda.next(
                leaving
                    .map(|id| Step::Tramp(Tramp(id)))
                    .chain([Step::MakeRoom(MakeRoom(unit))])
                    .collect::<Vec<_>>(),
            );
        }
        return;
    };

    let (mut station, mut march, mut shipping) = units.get(unit);
    march.spent += i32::from(position.country()[stretch].miles)
        + if station.deployed { position.numbers().deploy.into() } else { 0 };
    march.route.remove(0);
    march.moved = true;
    let hours =
        (march.spent - march.carried) * HOURS_ON_THE_ROAD / position.pace(unit, false).max(1);
    station.move_to(to, position.hour() + hours.clamp(1, 7) as u32);
    shipping.loaded = <_>::default();
    let mut way = stretches.get(stretch);
    way.traffic = way.traffic.saturating_add(position.road_space(unit));
    journal.note(Event::Marched { unit, from, to, forced: march.forced });

    let meets = position.holds(position.roll()[unit].side.enemy(), to);
    agenda.next(meets.then_some(Step::Meet(Meet(unit))).into_iter().chain([Step::Tramp(*step)]));
}

/// A forced march or a night march tires troops once in its half, and the withdrawing side's
/// infantry then leaves men by the roadside.
fn tire(
    position: Res<Position>,
    mut units: Units<(&Station, &mut March, &mut Condition, &mut Strength)>,
    mut journal: ResMut<Journal>,
) {
    let (roll, rules) = (position.roll(), &position.roll().rules);
    units.for_each_touched(|unit, (station, mut march, mut condition, mut strength)| {
        let is_night = position.is_night();
        let hurries = (march.forced || is_night) && roll[unit].arm != Arm::Train;
        if station.dot == position[unit].dot() || march.tired || !hurries {
            return;
        }
        march.tired = true;
        condition.tire(rules.fatigue.forced_march * u8::from(march.forced), rules);
        condition.tire(rules.fatigue.night_march * u8::from(is_night), rules);
        let share = position.numbers().stragglers * u16::from(condition.fatigue / 2);
        let men = strength.men.percent(share.min(50));
        if roll[unit].side == roll.withdrawing && roll[unit].arm == Arm::Infantry && men.0 > 0 {
            strength.capture(men);
            journal.note(Event::Straggled { unit, dot: station.dot, men, hungry: false });
        }
    });
}

/// The teamsters get away as stragglers.
fn burn_train(
    order: Current<Burn>,
    position: Res<Position>,
    mut units: Units<(&mut Station, &mut Condition)>,
    mut journal: ResMut<Journal>,
) {
    let (mut station, mut condition) = units.get(order.0);
    station.leave(Status::Burned, position.hour());
    condition.state = State::Routed;
    journal.note(Event::Burned { unit: order.0, dot: station.dot });
}
