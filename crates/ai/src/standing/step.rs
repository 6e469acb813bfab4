//! What one unit does next about its tasks.

use skedaddle_rules::{Cue, Hex, Mode, Order, Position, Progress, Refusal, Status, Target, Task};
use skedaddle_rules::{Side, UnitId, Verb};

use super::route::{Destination, Routes};
use super::{Given, has_come};

pub enum Step {
    /// An order that does a part of the first task.
    Part(Order),
    /// The order that does all of it.
    Whole(Order),
    /// It is done, and the player may need telling how.
    Done(Option<String>),
    /// It comes to these other tasks, and the player may need telling why.
    Become(Vec<Task>, Option<String>),
    Wait,
    Fail(String),
}

/// Whether a later half would put a refusal right.
pub fn passes(refusal: Refusal) -> bool {
    use Refusal::{
        AlreadyFought, Blown, Deployed, Driven, HalfSpent, Halted, Late, NoTimeToObstruct,
        NotOnMap, Spent,
    };
    matches!(
        refusal,
        HalfSpent
            | AlreadyFought
            | Halted
            | Driven
            | Deployed
            | Blown
            | Spent
            | Late
            | NoTimeToObstruct(_)
            | NotOnMap(Status::Awaited)
    )
}

pub fn locate(view: &Position, target: Target) -> Result<Hex, String> {
    match target {
        Target::Hex(hex) => Ok(hex),
        Target::Unit(unit) if view[unit].on_map() => Ok(view[unit].hex()),
        Target::Unit(unit) => Err(format!("{} is nowhere in sight", view.scenario()[unit].name)),
    }
}

pub fn marches(tasks: &[Task]) -> bool {
    matches!(tasks.first(), Some(Task::March { .. }))
}

/// A unit whose next step is wanted.
pub struct Actor<'a> {
    pub view: &'a Position,
    pub unit: UnitId,
    pub tasks: &'a [Task],
    /// Its order is new and has done nothing yet, so what it cannot do now is not left for later.
    pub is_new: bool,
    /// It alone has just been given the order, so friends at the end of a march must make room.
    pub insists: bool,
    /// Nobody else can move, so no more room will be made in this half.
    pub is_last_chance: bool,
    /// If it was just now, older orders have still to be carried out, and may make room.
    pub given: Given,
    /// What each of its friends has still to do.
    pub tasks_of: &'a dyn Fn(UnitId) -> &'a [Task],
    /// Whether one has yet to make his attack in this half.
    pub is_to_attack: &'a dyn Fn(UnitId) -> bool,
}

impl Actor<'_> {
    pub fn step(&self, routes: &mut Routes) -> Step {
        let &Self { view, unit, .. } = self;
        match *self.tasks {
            [ref task, Task::Until(ref cue), ..] if task.lasts() && self.has_come(cue) => {
                Step::Done(None)
            }
            [Task::Until(ref cue), ..] if self.has_come(cue) => Step::Done(None),
            [
                Task::If { cue: Cue::Odds(..), .. }
                | Task::Until(_)
                | Task::Attack(_)
                | Task::StandFast,
                ..,
            ]
            | [] => Step::Wait,
            [Task::If { .. }, ..] if !view[unit].on_map() => Step::Wait,
            [Task::If { ref cue, ref then, ref otherwise }, ..] => {
                if has_come(cue, view, unit, self.tasks_of) {
                    return Step::Become(then.clone(), None);
                }
                let scenario = view.scenario();
                let news = format!(
                    "“if {}” does not hold, so it is to {}",
                    cue.words(scenario),
                    Task::words(otherwise, scenario)
                );
                Step::Become(otherwise.clone(), Some(news))
            }
            [Task::Follow(other), ..] => self.follow(other, false, routes),
            [Task::Support(friend), ..] => self.follow(friend, true, routes),
            [Task::Screen(what), ..] => self.screen(what, routes),
            [Task::March { .. }, ..] => self.march(routes).unwrap_or_else(|refusal| {
                if passes(refusal) { Step::Wait } else { Step::Fail(refusal.to_string()) }
            }),
            [Task::Bombard(target), ..] => {
                locate(view, target).map_or_else(Step::Fail, |hex| self.bombard(hex, routes))
            }
            [Task::Embark(mode), ref rest @ ..] => self.embark(mode, None, rest),
            [Task::Obstruct([from, _]), ..] if view[unit].on_map() && view[unit].hex() != from => {
                Step::Fail(format!("it is not at {}", view.scenario().locate(from)))
            }
            [Task::Obstruct([_, to]), ..] => self.give(Order::Obstruct { unit, to }, Step::Whole),
            [Task::Do(Verb::Advance), ..] => match self.advance() {
                Ok(order) => Step::Whole(order),
                Err(cause) => Step::Done(Some(format!("no advance, since {cause}"))),
            },
            [Task::Do(Verb::Rearguard), ..] if view[unit].posted() => Step::Done(None),
            [Task::Do(Verb::BreakOff), _, ..] if !view[unit].posted() => Step::Done(None),
            [Task::Do(Verb::Ruse), _, ..] => match self.give(Order::Ruse(unit), Step::Whole) {
                Step::Fail(cause) => Step::Done(Some(format!("no ruse, since {cause}"))),
                step => step,
            },
            [Task::Do(verb), ..] => {
                verb.order(unit).map_or(Step::Done(None), |order| self.give(order, Step::Whole))
            }
        }
    }

    pub(super) fn side(&self) -> Side {
        self.view.scenario()[self.unit].side
    }

    /// What others do is judged as the half ends, when they have all had their orders.
    fn has_come(&self, cue: &Cue) -> bool {
        (self.given == Given::Earlier || matches!(cue, Cue::Turn(_)))
            && has_come(cue, self.view, self.unit, self.tasks_of)
    }

    /// A march that is part of its task. One who is posted has first to break off.
    pub(super) fn set_out(&self, to: Hex, forced: bool) -> Step {
        let &Self { view, unit, .. } = self;
        if view[unit].posted() {
            return Self { is_new: false, ..*self }.give(Order::BreakOff(unit), Step::Part);
        }
        Step::Part(Order::March { unit, to, forced })
    }

    /// Guns with no shot march to the nearest safe hex that has one, or else toward their target.
    fn bombard(&self, hex: Hex, routes: &mut Routes) -> Step {
        let &Self { view, unit, .. } = self;
        let shot = Order::Bombard { unit, hex };
        let has_no_shot =
            matches!(view.check(&shot), Err(Refusal::OutOfRange(_) | Refusal::NoSight));
        if !has_no_shot || view[unit].posted() {
            return Self { is_new: self.is_new && view[unit].on_map(), ..*self }
                .give(shot, Step::Whole);
        }
        let route = routes.route(view, unit, Destination::new(view, unit, &[hex]));
        let is_safe = |at| !view.threatened(self.side(), at);
        let bears = |at| {
            view.distance(at, hex) <= view.rules().bombardment.range.into()
                && is_safe(at)
                && view.supposing_march(unit, at).check(&shot).is_ok()
        };
        match route.nearest_halt_where(bears).or_else(|| route.next_halt_where(false, is_safe)) {
            Some(to) => self.set_out(to, false),
            None if view[unit].activity.progress == Progress::Fresh => self.give(shot, Step::Whole),
            None => Step::Wait,
        }
    }

    fn give(&self, order: Order, step: fn(Order) -> Step) -> Step {
        match self.view.check(&order) {
            Ok(()) => step(order),
            Err(refusal) if passes(refusal) && !self.is_new => Step::Wait,
            Err(refusal) => Step::Fail(refusal.to_string()),
        }
    }

    /// It does not turn out a friend who has got there first.
    fn advance(&self) -> Result<Order, String> {
        let order = Order::Advance(self.unit);
        let won = self.view[self.unit].activity.won.ok_or("it has won no hex")?;
        self.view.check(&order).map_err(|refusal| refusal.to_string())?;
        if self.view.has_room(self.unit, won) {
            Ok(order)
        } else {
            Err(format!("{} is full", self.view.scenario().locate(won)))
        }
    }

    /// With nothing to follow, the task stands until the unit sails, and so brings it back if it
    /// loses its place.
    fn embark(&self, mode: Mode, hex: Option<Hex>, rest: &[Task]) -> Step {
        let &Self { view, unit, .. } = self;
        let site = hex.and_then(|hex| view.map().site_at(hex));
        match view[unit].passage.berth {
            Some(berth) if berth.mode == mode && site.is_none_or(|site| site == berth.site) => {
                if rest.is_empty() {
                    Step::Wait
                } else {
                    Step::Done(None)
                }
            }
            _ => self.give(Order::Embark { unit, mode, hex }, Step::Part),
        }
    }

    fn march(&self, routes: &mut Routes) -> Result<Step, Refusal> {
        let &Self { view, unit, tasks, .. } = self;
        let (Some(to), &[Task::March { passing, forced, spreads, posture, .. }, ref rest @ ..]) =
            (Destination::of(view, unit, tasks), tasks)
        else {
            return Ok(Step::Done(None));
        };
        let row = &view[unit];
        if !row.on_map() {
            return Err(Refusal::NotOnMap(row.place.status));
        }
        match (to.reached(view, row.hex()), rest) {
            (Some(quay), [Task::Embark(mode), rest @ ..]) => {
                return Ok(Self { is_new: false, ..*self }.embark(*mode, Some(quay), rest));
            }
            (Some(_), _) => return Ok(Step::Done(None)),
            (None, _) => {}
        }
        let forced =
            forced && (row.activity.forced || !(view.is_spent(unit) || view.is_late(unit)));
        if let Some(step) = self.in_posture(posture, &to, forced, routes) {
            return Ok(step);
        } else if row.posted() {
            return Ok(self.set_out(row.hex(), forced));
        }
        let has_won = row.activity.won.is_some_and(|won| to.hexes.contains(&won));
        if let Some(advance) = self.advance().ok().filter(|_| has_won) {
            return Ok(Step::Whole(advance));
        }
        if let Some(order) = self.displacing(&to, forced).filter(|_| !marches(rest)) {
            return Ok(Step::Part(order));
        }

        let route = routes.route(view, unit, to);
        if route.has_closed_up() {
            let attacks =
                matches!(rest.first(), Some(Task::Attack(_) | Task::Bombard(_) | Task::If { .. }));
            return Ok(if attacks { Step::Done(None) } else { Step::Wait });
        }
        let is_final = self.is_last_chance && self.given == Given::Earlier;
        let is_leaving = |friend| self.is_leaving(friend, &route.to);
        if route.is_mending() {
            return Ok(Step::Wait);
        }
        if let Some(to) = route.next_halt(forced) {
            // It would spend its march on the next hex, when the goal is about to be free.
            let waits = !is_final && route.friends_at_goal(to).iter().copied().any(is_leaving);
            return Ok(if waits {
                Step::Wait
            } else {
                Step::Part(Order::March { unit, to, forced })
            });
        }
        let near_will_do = match rest.first() {
            Some(Task::Embark(_) | Task::Do(Verb::Exit)) => false,
            next => spreads || next.is_some(),
        };
        let settles = if passing {
            self.is_last_chance
        } else {
            is_final && !route.friends_ahead().any(is_leaving)
        };
        if let Some(goal) = (near_will_do && settles).then(|| route.crowded_goal()).flatten() {
            let place = view.scenario().locate(goal);
            let news = match view.distance(row.hex(), goal) {
                ..=2 => format!("stops near {place}, which is full"),
                _ => format!("stops short of {place}, since friends fill the way"),
            };
            return Ok(Step::Done((!passing).then_some(news)));
        }
        view.points_left(unit, forced).map(|_| Step::Wait)
    }

    /// Whether a friend is under orders to march to some other place than this one.
    fn is_leaving(&self, friend: UnitId, to: &Destination) -> bool {
        Task::goal((self.tasks_of)(friend))
            .is_some_and(|goal| goal != to.hexes && !goal.contains(&self.view[friend].hex()))
    }

    /// A march into a full hex, as a strict order would make it, unless one of those there has just
    /// come, is about to go, or is at its post.
    fn displacing(&self, to: &Destination, forced: bool) -> Option<Order> {
        let &Self { view, unit, .. } = self;
        let [hex] = to.hexes[..] else { return None };
        let is_spared = |&id: &UnitId| {
            view[id].activity.progress != Progress::Fresh
                || view[id].posted()
                || self.is_leaving(id, to)
        };
        let order = Order::March { unit, to: hex, forced };
        let wanted = self.insists
            && !to.embarks
            && to.along.is_empty()
            && (!to.by_road || view.map().link(view[unit].hex(), hex).is_some())
            && !view.has_room(unit, hex)
            && !view.stack(hex).iter().any(is_spared);
        (wanted && view.check(&order).is_ok()).then_some(order)
    }
}
