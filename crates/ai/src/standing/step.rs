//! What one unit does next about its tasks.

use skedaddle_rules::{Hex, Mode, Order, Position, Progress, Refusal, Status, Target, Task};
use skedaddle_rules::{UnitId, Verb};

use super::route::{Destination, Routes};

pub enum Step {
    /// An order that does a part of the first task.
    Part(Order),
    /// The order that does all of it.
    Whole(Order),
    /// It is done, and the player may need telling how.
    Done(Option<String>),
    Wait,
    Fail(String),
}

/// Whether a later half would put a refusal right.
pub fn passes(refusal: Refusal) -> bool {
    use Refusal::{AlreadyFought, Blown, Deployed, Driven, HalfSpent, Halted, NotOnMap};
    matches!(
        refusal,
        HalfSpent | AlreadyFought | Halted | Driven | Deployed | Blown | NotOnMap(Status::Awaited)
    )
}

pub fn locate(view: &Position, target: Target) -> Result<Hex, String> {
    match target {
        Target::Hex(hex) => Ok(hex),
        Target::Unit(unit) if view[unit].on_map() => Ok(view[unit].hex()),
        Target::Unit(unit) => Err(format!("{} is nowhere in sight", view.scenario()[unit].name)),
    }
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
}

impl Actor<'_> {
    pub fn step(&self, routes: &mut Routes) -> Step {
        let &Self { view, unit, .. } = self;
        match *self.tasks {
            [Task::March { .. }, ..] => self.march(routes).unwrap_or_else(|refusal| {
                if passes(refusal) { Step::Wait } else { Step::Fail(refusal.to_string()) }
            }),
            [Task::Bombard(target), ..] => locate(view, target).map_or_else(Step::Fail, |hex| {
                self.give(Order::Bombard { unit, hex }, Step::Whole)
            }),
            [Task::Embark(mode), ref rest @ ..] => self.embark(mode, None, rest),
            [Task::Do(Verb::Advance), ..] => match self.advance() {
                Ok(order) => Step::Whole(order),
                Err(cause) => Step::Done(Some(format!("no advance, since {cause}"))),
            },
            [Task::Do(verb), ..] => {
                verb.order(unit).map_or(Step::Done(None), |order| self.give(order, Step::Whole))
            }
            [Task::Attack(_) | Task::StandFast, ..] | [] => Step::Wait,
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
        self.view.check(&order).map_err(|refusal| refusal.to_string())?;
        match self.view[self.unit].activity.won.filter(|&hex| !self.view.has_room(self.unit, hex)) {
            Some(hex) => Err(format!("{} is full", self.view.scenario().locate(hex))),
            None => Ok(order),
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
        let (Some(to), &[Task::March { passing, forced, spreads, .. }, ref rest @ ..]) =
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
        let has_won = row.activity.won.is_some_and(|won| to.hexes.contains(&won));
        if let Some(advance) = self.advance().ok().filter(|_| has_won) {
            return Ok(Step::Whole(advance));
        }
        if let Some(order) = self.displacing(&to, forced).filter(|_| !passing) {
            return Ok(Step::Part(order));
        }

        let route = routes.route(view, unit, to);
        if route.has_closed_up() {
            let attacks = matches!(rest.first(), Some(Task::Attack(_) | Task::Bombard(_)));
            return Ok(if attacks { Step::Done(None) } else { Step::Wait });
        }
        if let Some(to) = route.next_halt(forced) {
            return Ok(Step::Part(Order::March { unit, to, forced }));
        }
        let near_will_do = match rest.first() {
            Some(Task::Embark(_) | Task::Do(Verb::Exit)) => false,
            next => spreads || next.is_some(),
        };
        if let Some(goal) =
            (near_will_do && self.is_last_chance).then(|| route.crowded_goal()).flatten()
        {
            let news = format!("stops near {}, which is full", view.scenario().locate(goal));
            return Ok(Step::Done((!passing).then_some(news)));
        }
        view.points_left(unit, forced).map(|_| Step::Wait)
    }

    /// A march into a full hex, as a strict order would make it, unless those there have just come.
    fn displacing(&self, to: &Destination, forced: bool) -> Option<Order> {
        let &Self { view, unit, .. } = self;
        let [hex] = to.hexes[..] else { return None };
        let has_come = |&id: &UnitId| view[id].activity.progress != Progress::Fresh;
        let order = Order::March { unit, to: hex, forced };
        let wanted = self.insists
            && !to.embarks
            && (!to.by_road || view.map().link(view[unit].hex(), hex).is_some())
            && !view.has_room(unit, hex)
            && !view.stack(hex).iter().any(has_come);
        (wanted && view.check(&order).is_ok()).then_some(order)
    }
}
