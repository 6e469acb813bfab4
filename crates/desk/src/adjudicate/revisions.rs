//! One half's commands before any is carried out, so that a later or a narrower one can take the
//! place of another.

use std::collections::BTreeMap;

use skedaddle_files::{Assignment, Command};
use skedaddle_rules::{Order, Position, Scenario, Side, Target, Task, UnitId, Verb};

use super::batch::{Batch, Item, Reading};
use crate::prose::{Breadth, HOW_LONG};

/// The most orders that may stand for one unit in one half.
const MOST_ORDERS: usize = 100;

/// How a command stands to its units' earlier ones.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Link {
    /// It names its units, and replaces what it cannot follow.
    Fresh,
    /// It leaves its units understood, and replaces nothing.
    Next,
    /// As `Next`, but it says `then`, and so follows even an order that named a unit more narrowly.
    Then,
    /// It says `instead`, and replaces all.
    Instead,
    /// As `Fresh`, but strict orders are steps to be taken to the letter, and replace none of their kind.
    Strict,
}

struct Version {
    item: Item,
    side: Option<Side>,
    units: Vec<(UnitId, Breadth)>,
    link: Link,
    /// What it has its units do. None unless it is that kind of command.
    tasks: Option<Vec<Task>>,
    /// Whether it comes after an earlier order that stands.
    follows: bool,
    replaced: Vec<UnitId>,
    cancelled: Vec<UnitId>,
}

#[derive(Default)]
pub(super) struct Revisions {
    all: Vec<Version>,
    /// By unit, the places of those that still stand for it, and how broadly each named it.
    standing: BTreeMap<UnitId, Vec<(usize, Breadth)>>,
}

impl Revisions {
    pub fn items(&self) -> impl Iterator<Item = &Item> {
        self.all.iter().map(|version| &version.item)
    }

    /// Whether a unit has had an order, or had its orders cancelled.
    pub fn has(&self, unit: UnitId) -> bool {
        self.standing.contains_key(&unit)
    }

    /// It `counts` against others only if it is a side's order in its own half.
    pub fn add(
        &mut self,
        item: Item,
        side: Option<Side>,
        mut units: Vec<(UnitId, Breadth)>,
        link: Link,
        counts: bool,
        truth: &Position,
    ) -> Result<(), String> {
        let tasks = tasks(&item.command).filter(|_| counts);
        let mut follows = false;
        if counts && matches!(item.command, Command::Cancel { .. }) {
            if units.is_empty() && !self.standing.is_empty() {
                return Err(
                    "this could cancel the order above, or every order; name the units, or `all`"
                        .into(),
                );
            }
            for &(unit, _) in &units {
                for (place, _) in std::mem::take(self.standing.entry(unit).or_default()) {
                    self.all[place].cancelled.push(unit);
                }
            }
        } else if counts
            && let Command::Assign(own) = &item.command
            && own.goes_on()
        {
            if own.no_attack {
                self.forbid_attacks(&units, truth)?;
            }
        } else if counts && !item.is_standing() {
            for (unit, breadth) in units.iter_mut().filter(|_| link == Link::Then) {
                let earlier = self.standing.get(unit).into_iter().flatten();
                *breadth = earlier.map(|&(_, own)| own).fold(*breadth, Breadth::min);
            }
            for &(unit, breadth) in &units {
                follows |= self.stand(unit, breadth, tasks.as_deref(), link, truth)?;
            }
            for &(unit, breadth) in &units {
                self.standing.entry(unit).or_default().push((self.all.len(), breadth));
            }
        }
        let (replaced, cancelled) = Default::default();
        self.all.push(Version { item, side, units, link, tasks, follows, replaced, cancelled });
        Ok(())
    }

    /// Takes units out of the attacks above. A ban on the whole army leaves those who were named.
    fn forbid_attacks(
        &mut self,
        units: &[(UnitId, Breadth)],
        truth: &Position,
    ) -> Result<(), String> {
        for &(unit, breadth) in units {
            for &(place, own) in self.standing.get(&unit).into_iter().flatten() {
                let version = &mut self.all[place];
                match version.tasks.as_deref().filter(|tasks| Task::has_attack(tasks)) {
                    Some([Task::Attack(_)] | [Task::Attack(_), Task::Do(Verb::Advance)])
                        if own >= breadth =>
                    {
                        version.cancelled.push(unit);
                    }
                    Some(_) if own >= breadth || breadth < Breadth::Arm => {
                        let name = &truth.scenario()[unit].name;
                        return Err(format!(
                            "this goes against the order above for {name} to attack; leave only one"
                        ));
                    }
                    _ => {}
                }
            }
        }
        Ok(())
    }

    /// Takes a unit out of those that new tasks replace, and says whether they follow any others.
    fn stand(
        &mut self,
        unit: UnitId,
        breadth: Breadth,
        tasks: Option<&[Task]>,
        link: Link,
        truth: &Position,
    ) -> Result<bool, String> {
        let (Some(standing), Some(tasks)) = (self.standing.get_mut(&unit), tasks) else {
            return Ok(false);
        };
        let is_next = matches!(link, Link::Next | Link::Then);
        let is_hold =
            |&(place, _): &(usize, Breadth)| self.all[place].tasks.as_deref() == Some(&[]);
        let waits = matches!(tasks.first(), Some(Task::Until(_) | Task::If { .. }));
        if is_next
            && standing.last().is_some_and(is_hold)
            && !waits
            && !tasks.iter().all(Task::stays)
        {
            return Err(HOW_LONG.into());
        }
        standing.retain(|&(place, own)| {
            let earlier = &mut self.all[place];
            let may_replace =
                own == breadth && !is_next && (link, earlier.link) != (Link::Strict, Link::Strict);
            let is_replaced = may_replace
                && earlier
                    .tasks
                    .as_ref()
                    .is_some_and(|old| link == Link::Instead || replaces(tasks, old, truth));
            earlier.replaced.extend(is_replaced.then_some(unit));
            !is_replaced
        });
        if standing.len() >= MOST_ORDERS {
            return Err(format!("a unit may have at most {MOST_ORDERS} orders in one half"));
        }
        let leads = |&(place, own): &(usize, Breadth)| {
            own == breadth
                && self.all[place].tasks.as_ref().is_some_and(|tasks| Task::goal(tasks).is_some())
        };
        Ok(link != Link::Strict && standing.iter().any(leads))
    }

    /// Moves them to the batch, in the order in which they are to be given.
    pub fn file(self, scenario: &Scenario, turn: u16, batch: &mut Batch) {
        let disposes = |version: &Version| version.tasks.as_deref().is_some_and(disposes);
        let narrowest = |unit: UnitId| {
            let standing = self.standing.get(&unit)?.iter();
            standing
                .filter(|&&(place, _)| disposes(&self.all[place]))
                .map(|&(_, breadth)| breadth)
                .min()
        };
        let narrowest: BTreeMap<UnitId, Breadth> =
            self.standing.keys().filter_map(|&unit| Some((unit, narrowest(unit)?))).collect();

        let attacks = |unit: UnitId, version: &Version| {
            !version.cancelled.contains(&unit)
                && version.tasks.as_deref().is_some_and(Task::has_attack)
        };
        let mut attackers: Vec<UnitId> = self.standing.keys().copied().collect();
        attackers.retain(|unit| {
            self.standing[unit].iter().any(|&(place, _)| attacks(*unit, &self.all[place]))
        });

        let mut items = Vec::new();
        for version in self.all {
            let is_apart = |&&(unit, breadth): &&(UnitId, Breadth)| {
                disposes(&version)
                    && narrowest.get(&unit).is_some_and(|&least| least < breadth)
                    && !(version.replaced.contains(&unit) || version.cancelled.contains(&unit))
            };
            let mut apart: Vec<UnitId> =
                version.units.iter().filter(is_apart).map(|&(unit, _)| unit).collect();
            if is_ban(&version.item.command) {
                apart.extend(
                    version.item.command.units().iter().filter(|unit| attackers.contains(unit)),
                );
            }
            let Version { mut item, side, link, follows, replaced, cancelled, .. } = version;
            let left_out = [
                (&apart[..], "ordered separately"),
                (&replaced, "replaced by a later order"),
                (&cancelled, "cancelled by a later order"),
            ];
            let rest = without(&item.command, &left_out.map(|(units, _)| units).concat());
            let mut meaning = Command::words(rest.as_ref().unwrap_or(&item.command), scenario);
            if follows && rest.is_some() {
                meaning += ", after the order above";
            }
            let is_whole = left_out.iter().filter(|(units, _)| !units.is_empty()).count() == 1
                && rest.is_none();
            for (units, why) in left_out.iter().filter(|(units, _)| !units.is_empty()) {
                let who = if is_whole {
                    "not carried out".into()
                } else {
                    format!("not {}", scenario.names(units))
                };
                meaning = format!("{meaning} ({who}, {why})");
            }
            let strict = link == Link::Strict && left_out.iter().all(|(units, _)| units.is_empty());
            let place = item.origin.as_ref().map(|origin| (origin.file, origin.line));
            batch.readings.push(Reading {
                place,
                turn,
                side,
                typed: item.typed.clone(),
                meaning,
                strict,
            });
            if let Some(rest) = rest {
                item.command = rest;
                items.push((rank(&item, follows), item));
            }
        }
        items.sort_by_key(|&(rank, _)| rank);
        batch.items.extend(items.into_iter().map(|(_, item)| item));
    }
}

/// Standing answers come first. Those who are to support a friend have to know it before he
/// attacks, and those who are not to attack before that.
fn rank(item: &Item, follows: bool) -> u8 {
    match &item.command {
        _ if item.is_standing() => 0,
        Command::Assign(own) if matches!(own.tasks[..], [Task::Support(_), ..]) && !follows => 1,
        command if is_ban(command) => 2,
        _ => 3,
    }
}

/// Whether it says only not to attack.
fn is_ban(command: &Command) -> bool {
    matches!(command, Command::Assign(own) if own.goes_on() && own.no_attack)
}

/// A command with some units left out, unless that leaves none.
pub(super) fn without(command: &Command, gone: &[UnitId]) -> Option<Command> {
    let rest = |units: &[UnitId]| {
        let rest: Vec<UnitId> = units.iter().copied().filter(|unit| !gone.contains(unit)).collect();
        (!rest.is_empty()).then_some(rest)
    };
    let mut command = command.clone();
    match &mut command {
        _ if gone.is_empty() => {}
        Command::Assign(Assignment { units, .. }) | Command::Order(Order::Attack { units, .. }) => {
            *units = rest(units)?;
        }
        Command::Order(order) if !(order.is_ruling() || order.units().is_empty()) => {
            rest(order.units())?;
        }
        _ => {}
    }
    Some(command)
}

fn tasks(command: &Command) -> Option<Vec<Task>> {
    if let Command::Assign(assignment) = command {
        return (!assignment.goes_on()).then(|| assignment.tasks.clone());
    }
    Some(vec![match *command.order()? {
        Order::March { to, forced, .. } => Task::March {
            to: vec![to],
            passing: false,
            forced,
            by_road: false,
            spreads: false,
            along: None,
            posture: <_>::default(),
        },
        Order::Attack { hex, .. } => Task::Attack(Target::Hex(hex)),
        Order::Bombard { hex, .. } => Task::Bombard(Target::Hex(hex)),
        Order::Embark { mode, .. } => Task::Embark(mode),
        Order::Rearguard(_) => Task::Do(Verb::Rearguard),
        Order::Burn(_) => Task::Do(Verb::Burn),
        Order::Exit(_) => Task::Do(Verb::Exit),
        _ => return None,
    }])
}

/// Whether some tasks say where their units are to be.
fn disposes(tasks: &[Task]) -> bool {
    let moves = |task: &Task| {
        !matches!(task, Task::Embark(_) | Task::Do(_))
            || matches!(task, Task::Do(Verb::Rearguard | Verb::Burn))
    };
    tasks.is_empty() || tasks.iter().any(moves)
}

/// Whether a unit can do nothing much in a half after this.
fn is_last(task: &Task) -> bool {
    !matches!(task, Task::March { .. } | Task::Do(_))
        || matches!(task, Task::Do(Verb::Rearguard | Verb::Burn | Verb::Exit))
}

/// Whether a later order takes the place of an earlier one, and is not its next step.
fn replaces(later: &[Task], earlier: &[Task], truth: &Position) -> bool {
    let is_march = |task: &Task| matches!(task, Task::March { .. });
    let commits = |task: &Task| is_march(task) || is_last(task);
    match later.first() {
        _ if later == earlier => true,
        Some(Task::Until(_)) => false,
        Some(task) if task.lasts() || matches!(task, Task::If { .. }) => {
            earlier.is_empty() || earlier.iter().any(commits)
        }
        None => earlier.iter().any(|task| commits(task) && !task.stays()),
        Some(Task::March { to, passing, forced, by_road, .. }) => {
            let is_plain = !(*passing || *forced || *by_road);
            let is_there = Task::goal(earlier) == Some(to) && !earlier.iter().any(is_last);
            let advances = earlier.iter().any(|task| match *task {
                Task::Attack(Target::Hex(hex)) => to.contains(&hex),
                Task::Attack(Target::Unit(unit)) => to.contains(&truth[unit].hex()),
                _ => false,
            });
            !(is_plain && (is_there || advances))
                && (earlier.is_empty() || earlier.iter().any(commits))
        }
        Some(first) if is_last(first) => {
            earlier.iter().any(is_last) || (earlier.is_empty() && !first.stays())
        }
        Some(_) => earlier.is_empty() && later.iter().any(|task| commits(task) && !task.stays()),
    }
}
