//! Standing orders and answers: how they are given, when they are carried out, and when they end.

use skedaddle_ai::{Given, Setback, StandingOrders, has_come};
use skedaddle_files::{Answer, Assignment, Command, StandingAnswer};
use skedaddle_rules::{Arm, Decision, Event, Order, Position, Posture, Side, Task, UnitId, Verb};

use crate::{Denial, Notice, Referee, Seat};

impl Referee {
    /// Gives units a standing order, and has them do what they can of it at once.
    pub(crate) fn assign(&mut self, side: Side, assignment: Assignment) -> Result<(), Denial> {
        if assignment.goes_on() {
            assignment
                .units
                .iter()
                .filter(|_| assignment.no_attack)
                .for_each(|&unit| self.restrain(unit));
            return Ok(());
        }
        let view = self.game.view();
        let (mut orders, mut setbacks) = (Vec::new(), Vec::new());
        for &unit in &assignment.units {
            let follows = assignment.keeps || assignment.follows.contains(&unit);
            let mut tasks = if follows { self.standing.tasks(unit).to_vec() } else { Vec::new() };
            tasks.retain(|task| *task != Task::StandFast);
            let Some(own) = share(view, unit, &assignment) else {
                setbacks.push((unit, Setback::Differs, "it stays at its post".into()));
                continue;
            };
            tasks.extend(own);
            if assignment.no_attack {
                Task::forbid_attacks(&mut tasks);
            }
            match self.routes[side as usize].check(view, unit, &tasks) {
                Ok(()) if orders.iter().any(|&(other, _)| other == unit) => {}
                Ok(()) => orders.push((unit, tasks)),
                Err(cause) => setbacks.push((unit, Setback::Lapses, cause)),
            }
        }
        if !setbacks.is_empty() && (orders.is_empty() || !assignment.body) {
            let causes = setbacks.iter().map(|(unit, _, cause)| (*unit, cause));
            return Err(Denial::impossible(view.scenario(), causes));
        }
        for (unit, setback, cause) in setbacks {
            if setback == Setback::Lapses {
                self.standing.set(unit, Vec::new());
            }
            self.notify(unit, setback, cause);
        }
        let units = orders.iter().map(|&(unit, _)| unit).collect();
        for (unit, tasks) in orders {
            self.standing.set(unit, tasks);
            self.drop_contingencies(unit);
        }
        self.work(side, units, if assignment.body { Given::AsABody } else { Given::ByName });
        Ok(())
    }

    /// Takes every attack out of what stands for a unit.
    fn restrain(&mut self, unit: UnitId) {
        let mut tasks = self.standing.tasks(unit).to_vec();
        Task::forbid_attacks(&mut tasks);
        self.standing.set(unit, tasks);
        self.drop_answers(
            unit,
            |answer| matches!(answer, Answer::Whenever { tasks, .. } if Task::has_attack(tasks)),
        );
    }

    /// What a unit was to do if something came about goes with the orders of that turn.
    fn drop_contingencies(&mut self, unit: UnitId) {
        let turn = self.game.position().clock().turn;
        self.drop_answers(
            unit,
            |answer| matches!(*answer, Answer::Whenever { given, .. } if given < turn),
        );
    }

    fn drop_answers(&mut self, unit: UnitId, test: impl Fn(&Answer) -> bool) {
        self.standing.answers.retain_mut(|old| {
            let goes = test(&old.answer) && old.units.contains(&unit);
            old.units.retain(|&own| !(goes && own == unit));
            !(goes && old.units.is_empty())
        });
    }

    /// Gives each unit whose cue has come the order that was left for that.
    fn meet_contingencies(&mut self, side: Side) {
        for StandingAnswer { units, answer, .. } in
            self.standing.answers.clone().into_iter().filter(|left| left.side == side)
        {
            let Answer::Whenever { ref cue, ref tasks, given } = answer else { continue };
            for unit in units {
                let view = self.game.view();
                let is_due = given < view.clock().turn
                    && view[unit].on_map()
                    && has_come(cue, view, unit, &|friend| self.standing.tasks(friend));
                if is_due {
                    let news = format!("it acts on its order, “{}”", answer.words(view.scenario()));
                    self.standing.set(unit, tasks.clone());
                    self.drop_answers(unit, |own| *own == answer);
                    self.notify(unit, Setback::Differs, news);
                }
            }
        }
    }

    /// Carries out all of a side's standing orders, and ends its half if that was asked for.
    pub(crate) fn carry_on(&mut self, side: Side) {
        self.meet_contingencies(side);
        let scenario = self.game.position().scenario();
        let units = self.standing.orders.iter().map(|&(unit, _)| unit);
        self.standing.pending.units = units.filter(|&unit| scenario[unit].side == side).collect();
        self.go_on();
    }

    /// Goes on with the standing orders that a decision broke into, up to the next. It says whether
    /// there was anything to do. Only an umpire has to ask for this.
    pub fn go_on(&mut self) -> bool {
        let pending = &self.standing.pending;
        let position = self.game.position();
        if (pending.units.is_empty() && !pending.ends_half) || position.decision().is_some() {
            return false;
        }
        let side = position.clock().side;
        let mut units = std::mem::take(&mut self.standing.pending.units);
        units.retain(|&unit| position.scenario()[unit].side == side);
        self.work(side, units, Given::Earlier);
        if self.game.position().decision().is_none()
            && std::mem::take(&mut self.standing.pending.ends_half)
        {
            // It is refused only if the game has ended meanwhile.
            _ = self.give(&Order::End);
        }
        true
    }

    fn work(&mut self, side: Side, units: Vec<UnitId>, given: Given) {
        let orders = units.iter().map(|&unit| (unit, self.standing.tasks(unit).to_vec())).collect();
        let routes = std::mem::take(&mut self.routes[side as usize]);
        let others = self.standing.of_side(side, self.game.position().scenario()).orders;
        let mut staff = StandingOrders::of(self.game.view(), orders, given, routes).beside(others);
        while self.to_act().is_some() {
            if self.game.position().decision().is_some() {
                self.standing.pending.units = units;
                break;
            }
            let order = staff.next_order(self.game.view());
            for (unit, tasks) in staff.take_changes() {
                self.standing.set(unit, tasks);
            }
            for (unit, setback, cause) in staff.take_setbacks() {
                self.notify(unit, setback, cause);
            }
            if order.is_none_or(|order| self.give(&order).is_err()) {
                break;
            }
        }
        self.routes[side as usize] = staff.finish();
    }

    /// Does all that needs nobody's word: standing answers, and whatever a decision held up.
    #[inline]
    pub fn resume(&mut self) {
        while !(self.standing.answers.is_empty() && self.standing.pending == <_>::default()) {
            if self.game.position().decision().is_some() {
                let answer = self.posted_answer().or_else(|| self.standing_answer());
                if answer.is_none_or(|answer| self.give(&answer).is_err()) {
                    break;
                }
            } else if !self.go_on() && !self.obey_posted() {
                break;
            }
        }
        self.seal();
    }

    /// Takes up an answer to the open decision that was posted before it came up.
    fn posted_answer(&mut self) -> Option<Order> {
        let commands = &mut self.standing.pending.commands;
        let answers = |command: &Command| {
            command.order().is_some_and(|order| self.game.view().check(order).is_ok())
        };
        let place = commands.iter().position(|(_, command)| answers(command))?;
        commands.remove(place).1.order().cloned()
    }

    /// Carries out the first posted command that waits, and says whether there was one.
    fn obey_posted(&mut self) -> bool {
        if self.standing.pending.commands.is_empty() {
            return false;
        }
        let (typed, command) = self.standing.pending.commands.remove(0);
        let unit = command.units().first().copied();
        if let (Err(denial), Some(unit)) = (self.obey(Seat::Umpire, command), unit) {
            self.notify(unit, Setback::Differs, format!("“{typed}” is not carried out; {denial}"));
        }
        true
    }

    /// The answer to the open decision that its owner has left standing, if that is legal.
    pub fn standing_answer(&self) -> Option<Order> {
        let (view, side) = (self.game.view(), self.to_act()?);
        let order = match view.decision()? {
            Decision::Retreat(driven) => {
                let party = driven.waiting().next()?;
                let Answer::Toward(hexes) = self.standing.answer(side, &party.units, true)? else {
                    return None;
                };
                let toward =
                    hexes.iter().copied().min_by_key(|&hex| view.distance(hex, driven.from));
                let unit = *party.units.first()?;
                let routes = driven.retreat(view)?.routes(unit, party.overriding, toward);
                Order::Retreat { unit, hexes: routes.first()?.hexes().collect() }
            }
            Decision::GiveUp { units, .. } => match self.standing.answer(side, units, false)? {
                Answer::Surrender => Order::Surrender(*units.first()?),
                _ => Order::Skedaddle(*units.first()?),
            },
            _ => return None,
        };
        view.check(&order).is_ok().then_some(order)
    }

    /// One for the army replaces only another such, and one for some units only theirs.
    pub(crate) fn leave_answer(&mut self, new: StandingAnswer) {
        self.standing.answers.retain_mut(|old| {
            let is_like = old.side == new.side
                && old.answer.is_like(&new.answer)
                && old.units.is_empty() == new.units.is_empty();
            old.units.retain(|unit| !(is_like && new.units.contains(unit)));
            !(is_like && old.units.is_empty())
        });
        self.standing.answers.push(new);
    }

    pub(crate) fn cancel(&mut self, side: Side, units: &[UnitId]) {
        let scenario = self.game.position().scenario();
        let is_named = |unit: &UnitId| {
            scenario[*unit].side == side && (units.is_empty() || units.contains(unit))
        };
        self.standing.orders.retain(|(unit, _)| !is_named(unit));
        self.standing.answers.retain_mut(|old| {
            let is_armys = old.units.is_empty();
            old.units.retain(|unit| !is_named(unit));
            if is_armys { old.side != side || !units.is_empty() } else { !old.units.is_empty() }
        });
    }

    /// An order of a unit's own ends its standing one, unless the two can go together.
    pub(crate) fn supersede(&mut self, order: &Order) {
        self.standing.orders.retain(|(unit, tasks)| {
            !order.units().contains(unit)
                || matches!(order.verb(), Verb::Ruse | Verb::ManGuns | Verb::Queue)
                || (order.target().is_some() && *tasks == [Task::StandFast])
        });
        order.units().iter().for_each(|&unit| self.drop_contingencies(unit));
    }

    /// A unit loses its standing order when it is driven, unless that is to delay, or is no longer in play.
    pub(crate) fn drop_lapsed(&mut self) {
        let retreats =
            self.game.events().iter().filter(|event| matches!(event, Event::Retreated { .. }));
        for unit in retreats.flat_map(Event::units).collect::<Vec<_>>() {
            let delays = |task: &Task| matches!(task, Task::March { posture: Posture::Delay, .. });
            if self.standing.tasks(unit).first().is_some_and(|task| !delays(task)) {
                self.standing.set(unit, Vec::new());
                self.notify(unit, Setback::Differs, "its orders lapse, since it was driven".into());
            }
        }
        let position = self.game.position();
        self.standing
            .orders
            .retain(|&(unit, _)| position[unit].in_play() && !position.clock().over);
    }

    fn notify(&mut self, unit: UnitId, setback: Setback, cause: String) {
        self.notices.push(Notice { unit, hex: self.game.position()[unit].hex(), setback, cause });
    }
}

/// A unit's share of an order. A posted rearguard has none in one that would move its corps or its
/// army, unless that begins by breaking off.
fn share(view: &Position, unit: UnitId, assignment: &Assignment) -> Option<Vec<Task>> {
    let Assignment { units, tasks, body, .. } = assignment;
    let mut tasks = tasks.clone();
    // One of a body that is to follow one of its own members leaves that one to lead.
    tasks.retain(|task| {
        !(*body && matches!(*task, Task::Follow(own) | Task::Support(own) if own == unit))
    });
    let first = tasks.first().cloned();
    match (first, *body, view[unit].posted()) {
        (Some(Task::Do(Verb::BreakOff)), true, false) => _ = tasks.remove(0),
        (
            Some(Task::Do(Verb::BreakOff | Verb::Skedaddle | Verb::Surrender) | Task::Until(_)),
            ..,
        ) => {}
        (_, true, true) if !tasks.iter().all(Task::stays) => return None,
        _ => {}
    }
    Task::each(&mut tasks, &mut |task| {
        if let Task::March { to, forced, spreads, .. } = task {
            // Wagons that are sent to a place off the road stop on the road beside it.
            let map = view.map();
            if view.scenario()[unit].arm == Arm::Train
                && !to.iter().any(|&hex| {
                    map.on_road(hex) || map.place(hex).is_none() || map.site_at(hex).is_some()
                })
            {
                let beside: Vec<_> = to
                    .iter()
                    .flat_map(|&hex| map.within_a_step(hex))
                    .filter(|&hex| map.on_road(hex))
                    .collect();
                *to = if beside.is_empty() { std::mem::take(to) } else { beside };
            }
            *forced &= !(*body && view.scenario()[unit].arm == Arm::Train);
            *spreads |= units.len() > 1;
        }
    });
    Some(tasks)
}
