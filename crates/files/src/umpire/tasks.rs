//! A unit's tasks turned into orders, as far as this half allows. What is left stands.

use std::collections::BTreeMap;

use skedaddle_rules::{Arm, Hex, Mode, Order, Position, Progress, Refusal, Side, Status, UnitId};

use super::leg::{Leg, Move};
use super::phrases;
use super::sitting::{Asked, Umpire, refused};
use super::way::{Way, approach};
use crate::record::desk::{Deed, Plan, Target, Task};

/// Why each unit that could not obey has given up.
type Failures = BTreeMap<UnitId, String>;

/// Whether a later half would put a refusal right.
fn passes(refusal: Refusal) -> bool {
    use Refusal::{AlreadyFought, Blown, Deployed, Driven, HalfSpent, Halted, NotOnMap};
    matches!(
        refusal,
        HalfSpent | AlreadyFought | Halted | Driven | Deployed | Blown | NotOnMap(Status::Awaited)
    )
}

impl Umpire<'_> {
    /// Gives units a new plan. It is at fault if a unit that it names cannot obey, or all of a body.
    pub fn undertake(&mut self, plan: &Plan) -> Result<Result<(), String>, Asked> {
        let position = self.game.position();
        let scenario = position.scenario().clone();
        let side = position.clock().side;
        if scenario[plan.units[0]].side != side {
            return Ok(Err(refused(Refusal::OtherSidesHalf(side))));
        }

        let mut failures = Failures::new();
        let mut able = Vec::new();
        for &unit in &plan.units {
            let mut tasks = plan.tasks.clone();
            for task in tasks.iter_mut().filter(|_| plan.body && scenario[unit].arm == Arm::Train) {
                if let Task::March { forced, .. } = task {
                    *forced = false;
                }
            }
            // A second line that is left standing in the same half goes on from the first.
            let follows = !self.ordered.insert(unit);
            let earlier = self.drop_tasks(unit).filter(|_| follows).unwrap_or_default();
            let foreseen = foresee(self.game.view(), unit, &earlier, &tasks);
            let tasks = [earlier, tasks].concat();
            match foreseen {
                Ok(()) if tasks.is_empty() => {}
                Ok(()) => {
                    self.desk.tasks.push((unit, tasks.into()));
                    able.push(unit);
                }
                Err(cause) => _ = failures.insert(unit, cause),
            }
        }
        let is_sound = failures.is_empty();
        failures.extend(self.work(&able, Some(plan))?);

        let some_obey = plan.body && failures.len() < plan.units.len();
        if failures.is_empty()
            || some_obey
            || self.is_overtaken(plan, side)
            || (is_sound && self.has_learnt(side))
        {
            self.lapse(failures);
            return Ok(Ok(()));
        }
        let causes =
            failures.into_iter().map(|(unit, cause)| format!("{}: {cause}", scenario[unit].name));
        Ok(Err(format!("refused: {}", causes.take(4).collect::<Vec<_>>().join("; "))))
    }

    /// Whether its writer could not have known that it would fail: its target has moved or was never
    /// there, or its unit has been driven. Refusing it would let him write his turn again.
    fn is_overtaken(&self, plan: &Plan, side: Side) -> bool {
        let [then, now] = [&self.opening, self.game.position()].map(|truth| truth.seen_by(side));
        let has_changed = |&hex: &Hex| then.enemy_held(side, hex) != now.enemy_held(side, hex);
        let is_struck = |&unit: &UnitId| {
            now[unit].activity.driven > then[unit].activity.driven
                || (then[unit].in_play() && !now[unit].in_play())
        };
        plan.units.iter().any(is_struck)
            || plan.tasks.iter().any(|task| match task {
                Task::March { to, .. } => to.iter().any(has_changed),
                Task::Attack(Target::Hex(hex)) | Task::Bombard(Target::Hex(hex)) => {
                    has_changed(hex)
                }
                &(Task::Attack(Target::Unit(unit)) | Task::Bombard(Target::Unit(unit))) => {
                    then[unit].place != now[unit].place
                }
                Task::Embark(_) | Task::Do(_) => false,
            })
    }

    /// Goes on with what units were told earlier.
    pub fn carry_on(&mut self, units: &[UnitId]) -> Result<(), Asked> {
        let failures = self.work(units, None)?;
        self.lapse(failures);
        Ok(())
    }

    fn lapse(&mut self, failures: Failures) {
        for (unit, cause) in failures {
            self.tell(unit, &format!("the order lapses, since {cause}"));
        }
    }

    fn tell(&mut self, unit: UnitId, news: &str) {
        let formation = &self.game.position().scenario()[unit];
        self.notes.push((Some(formation.side), format!("{}: {news}.", formation.name)));
    }

    fn drop_tasks(&mut self, unit: UnitId) -> Option<Vec<Task>> {
        let place = self.desk.tasks.iter().position(|&(other, _)| other == unit)?;
        Some(self.desk.tasks.remove(place).1.into())
    }

    fn tasks_of(&self, unit: UnitId) -> [Option<Task>; 2] {
        let tasks = self.desk.tasks.iter().find(|&&(other, _)| other == unit);
        [0, 1].map(|place| tasks.and_then(|(_, tasks)| tasks.get(place).cloned()))
    }

    fn tick_off(&mut self, unit: UnitId) {
        self.desk.tasks.retain_mut(|(other, tasks)| {
            if *other == unit {
                tasks.pop_front();
            }
            !tasks.is_empty()
        });
    }

    /// Marches come first, the nearest to its goal leading, so that attacks are made together.
    fn work(&mut self, units: &[UnitId], fresh: Option<&Plan>) -> Result<Failures, Asked> {
        let mut failures = Failures::new();
        let mut marchers = units.to_vec();
        let to_go = |unit: UnitId| match &self.tasks_of(unit)[0] {
            Some(Task::March { to, .. }) => to
                .iter()
                .map(|hex| self.game.position().distance(*hex, self.game.position()[unit].hex()))
                .min(),
            _ => None,
        };
        marchers.sort_by_cached_key(|&unit| to_go(unit));

        let mut is_new = fresh.is_some();
        let mut waiting = Vec::new();
        let mut rounds = || loop {
            for &unit in &marchers {
                if let Err(cause) = self.go_on(unit, fresh.filter(|_| is_new))? {
                    self.drop_tasks(unit);
                    failures.insert(unit, cause);
                }
            }
            let aim = |unit: UnitId| match self.tasks_of(unit)[0] {
                Some(Task::Attack(target)) if !waiting.contains(&unit) => Some(target),
                _ => None,
            };
            let Some(target) = units.iter().find_map(|&unit| aim(unit)) else { return Ok(()) };
            let party: Vec<UnitId> =
                units.iter().copied().filter(|&unit| aim(unit) == Some(target)).collect();
            let is_first =
                fresh.is_some_and(|plan| is_new && matches!(plan.tasks[..], [Task::Attack(_), ..]));
            for (unit, refusal) in
                self.attack(&party, target, fresh.is_none_or(|plan| plan.body))?
            {
                let has_marched = self.game.position()[unit].activity.progress != Progress::Fresh;
                match refusal {
                    Ok(refusal) if !is_first && passes(refusal) => waiting.push(unit),
                    Ok(Refusal::NotAdjacent(_)) if !is_first && has_marched => waiting.push(unit),
                    _ => {
                        self.drop_tasks(unit);
                        failures.insert(unit, explain(refusal, self.game.position()));
                    }
                }
            }
            is_new = false;
        };
        rounds().inspect_err(|Asked| self.desk.interrupted = units.to_vec())?;
        Ok(failures)
    }

    /// Does one unit's tasks up to an attack, or to one that has to wait.
    fn go_on(&mut self, unit: UnitId, fresh: Option<&Plan>) -> Result<Result<(), String>, Asked> {
        let insists = fresh.is_some_and(|plan| plan.units.len() == 1);
        let mut is_first = fresh.is_some();
        let mut site = None;
        while let [Some(task), next] = self.tasks_of(unit) {
            let view = self.game.view();
            let here = view[unit].hex();
            let step = match task {
                Task::Attack(_) => break,
                Task::March { ref to, passing, forced, by_road } => {
                    site = to
                        .iter()
                        .copied()
                        .min_by_key(|hex| self.game.position().distance(*hex, here));
                    let leg = Leg { unit, to, passing, forced, by_road, insists };
                    match leg.next_move(view, next.as_ref()) {
                        Err(refusal) if passes(refusal) => Ok(Move::Wait),
                        other => other.map_err(Ok),
                    }
                }
                Task::Bombard(target) => locate(view, target)
                    .map(|hex| Move::Finish(Order::Bombard { unit, hex }))
                    .map_err(Err),
                Task::Embark(mode) => Ok(Move::Finish(embark(view, unit, mode, site))),
                Task::Do(Deed::Advance) => Ok(match view.check(&Order::Advance(unit)) {
                    Ok(()) => Move::Finish(Order::Advance(unit)),
                    Err(refusal) => Move::Done(Some(format!("no advance, since {refusal}"))),
                }),
                Task::Do(deed) => Ok(Move::Finish(deed.order(unit))),
            };
            let (order, finishes) = match step {
                Err(cause) => return Ok(Err(explain(cause, view))),
                Ok(Move::Wait) => break,
                Ok(Move::Done(news)) => {
                    news.inspect(|news| self.tell(unit, news));
                    self.tick_off(unit);
                    is_first = false;
                    continue;
                }
                Ok(Move::Step(order)) => (order, false),
                Ok(Move::Finish(order)) => (order, true),
            };
            match self.give(&order) {
                Err(refusal) if !is_first && passes(refusal) => break,
                Err(refusal) => return Ok(Err(refusal.to_string())),
                Ok(()) if finishes => self.tick_off(unit),
                // A hidden enemy can stop a march before its first step.
                Ok(()) if self.game.position()[unit].hex() == here => break,
                Ok(()) => {}
            }
            is_first = false;
            self.settle()?;
        }
        Ok(Ok(()))
    }

    /// Brings a party up beside its target, and attacks. It gives those who could not join in.
    fn attack(
        &mut self,
        party: &[UnitId],
        target: Target,
        is_body: bool,
    ) -> Result<Vec<(UnitId, Cause)>, Asked> {
        let hex = match locate(self.game.view(), target) {
            Ok(hex) => hex,
            Err(cause) => {
                return Ok(party.iter().map(|&unit| (unit, Err(cause.clone()))).collect());
            }
        };
        for &unit in party {
            let view = self.game.view();
            if view[unit].on_map()
                && view.may_attack(unit, hex) == Err(Refusal::NotAdjacent(hex))
                && let Some(to) = approach(view, unit, hex)
                && self.give(&Order::March { unit, to, forced: false }).is_ok()
            {
                self.settle()?;
            }
        }

        let view = self.game.view();
        let mut units = Vec::new();
        let mut left_out = Vec::new();
        for &unit in party {
            let status = view[unit].place.status;
            match view.may_attack(unit, hex) {
                _ if status != Status::OnMap => {
                    left_out.push((unit, Ok(Refusal::NotOnMap(status))));
                }
                Ok(()) => units.push(unit),
                Err(refusal) => left_out.push((unit, Ok(refusal))),
            }
        }
        if is_body {
            units.sort_by_key(|&unit| {
                std::cmp::Reverse((view.scenario()[unit].arm.leads_attacks(), view[unit].men()))
            });
        }
        if !units.is_empty() {
            match self.give(&Order::Attack { units: units.clone(), hex }) {
                Ok(()) => units.into_iter().for_each(|unit| self.tick_off(unit)),
                Err(refusal) => left_out.extend(units.into_iter().map(|unit| (unit, Ok(refusal)))),
            }
            self.settle()?;
        }
        Ok(left_out)
    }
}

/// A rule's refusal, or a cause of the desk's own.
type Cause = Result<Refusal, String>;

fn explain(cause: Cause, position: &Position) -> String {
    match cause {
        Ok(Refusal::NotAdjacent(hex)) => {
            format!("it cannot come beside {} in this half", position.scenario().locate(hex))
        }
        Ok(refusal) => refusal.to_string(),
        Err(cause) => cause,
    }
}

fn locate(view: &Position, target: Target) -> Result<Hex, String> {
    match target {
        Target::Hex(hex) => Ok(hex),
        Target::Unit(unit) if view[unit].on_map() => Ok(view[unit].hex()),
        Target::Unit(unit) => Err(format!("{} is nowhere in sight", view.scenario()[unit].name)),
    }
}

/// The order to embark at the site that a unit has marched to, if it has.
fn embark(view: &Position, unit: UnitId, mode: Mode, goal: Option<Hex>) -> Order {
    let map = view.map();
    let is_at_hand =
        |&hex: &Hex| map.site_at(hex).is_some_and(|site| map.reaches(view[unit].hex(), site));
    Order::Embark { unit, mode, hex: goal.filter(is_at_hand) }
}

/// Refuses tasks that the ground alone rules out, however far off they are.
fn foresee(view: &Position, unit: UnitId, earlier: &[Task], tasks: &[Task]) -> Result<(), String> {
    let (scenario, map) = (view.scenario(), view.map());
    let formation = &scenario[unit];
    if !view[unit].in_play() {
        return Err(Refusal::NotOnMap(view[unit].place.status).to_string());
    }
    if earlier.iter().any(|task| matches!(task, Task::Attack(_))) {
        return Ok(());
    }
    let mut at = Task::goal(earlier).map_or(vec![view[unit].hex()], <[Hex]>::to_vec);
    for task in tasks {
        let refusal = match *task {
            Task::March { ref to, .. } => {
                let way = Way::to(view, unit, to);
                if !at.iter().any(|&hex| way.leads_from(hex)) {
                    let kind = if formation.arm == Arm::Train { "road" } else { "way" };
                    return Err(format!("no {kind} leads to {}", phrases::place(to, scenario)));
                }
                at.clone_from(to);
                None
            }
            Task::Embark(mode) => {
                let near =
                    at.iter().flat_map(|&from| map.within_a_step(from).map(move |hex| (from, hex)));
                let sites = near.filter_map(|(from, hex)| {
                    map.site_at(hex).filter(|&site| map.reaches(from, site))
                });
                let best =
                    sites.map(|site| view.takes(site, unit, mode)).min_by_key(Result::is_err);
                best.unwrap_or(Err(Refusal::NoSite)).err()
            }
            Task::Do(Deed::Exit) => (!at.iter().any(|&hex| map.is_exit(formation.side, hex)))
                .then_some(Refusal::NotAnExit),
            // An attack may move the unit, so what follows it cannot be foreseen.
            Task::Attack(_) => break,
            _ => None,
        };
        if let Some(refusal) = refusal {
            return Err(refusal.to_string());
        }
    }
    Ok(())
}
