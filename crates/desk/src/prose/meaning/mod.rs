//! What a sentence asks of the desk, once its names are looked up.

mod context;
mod crossing;
mod cue;
mod journey;
mod objects;
mod subjects;
mod tasks;

use skedaddle_files::{Answer, Assignment, Command, Record, Standing, StandingAnswer};
use skedaddle_rules::spelling::whole_number;
use skedaddle_rules::{
    Correction, Cue, Hex, Men, Order, Position, Posture, Side, Target, Task, UnitId, Verb,
};

pub(crate) use context::Context;

use super::names::{Breadth, Names};
use super::syntax::{Act, Choice, Condition, Gait, Journey, Plight, Sentence};

pub(crate) const HOW_LONG: &str = "this does not say how long to hold; add `until` and a time, or order the rest in the turn for it";

/// Where and when a sentence is said.
#[derive(Clone, Copy)]
pub(crate) struct Setting<'a> {
    pub names: &'a Names,
    pub writer: Side,
    /// The turn in which it is to be carried out.
    pub turn: u16,
    pub standing: &'a Standing,
    pub record: &'a Record,
}

pub(crate) struct Meant {
    pub command: Command,
    /// The units that it is for, and how broadly it named each.
    pub units: Vec<(UnitId, Breadth)>,
}

impl Meant {
    pub fn strict(order: Order) -> Self {
        let units = order.units().iter().map(|&unit| (unit, Breadth::Unit)).collect();
        Self { command: Command::Order(order), units }
    }
}

/// What words such as `him` and `there` can stand for.
#[derive(Debug, Clone, Default)]
struct Mentions {
    /// Whether the last time was `tomorrow`.
    is_tomorrow: bool,
    /// Those that the order before was for.
    before: Vec<UnitId>,
    /// Friends that this order has named, beside its own units.
    friends: Vec<UnitId>,
    enemy: Option<UnitId>,
    place: Option<Vec<Hex>>,
}

/// Every result, or every fault.
fn all<T>(results: impl Iterator<Item = Result<T, String>>) -> Result<Vec<T>, String> {
    let mut faults = Vec::new();
    let found =
        results.filter_map(|result| result.map_err(|fault| faults.push(fault)).ok()).collect();
    if faults.is_empty() { Ok(found) } else { Err(faults.join("; ")) }
}

/// Reads one sentence, for units that have been found.
struct Reader<'a> {
    setting: Setting<'a>,
    names: &'a Names,
    side: Side,
    units: Vec<(UnitId, Breadth)>,
    /// What this sentence has named so far, and what the one before it did.
    mentions: Mentions,
    earlier: Mentions,
    /// Where in its line its subject is.
    subject_at: usize,
}

impl<'a> Reader<'a> {
    fn view(&self) -> &'a Position {
        self.names.view()
    }

    fn ids(&self) -> Vec<UnitId> {
        self.units.iter().map(|&(unit, _)| unit).collect()
    }

    fn commands(&mut self, sentence: &Sentence) -> Result<Vec<Command>, String> {
        let scenario = self.view().scenario();
        let strict = |order: Order| Ok(vec![Command::Order(order)]);
        if let Some(not) = sentence.not.as_ref().filter(|not| !self.names.has_place(not)) {
            return Err(format!("`{not}` is no place, so it is not clear what is taken back"));
        }
        match (&sentence.choice, &sentence.acts[..]) {
            (Some(choice), _) => self.choice(sentence, choice),
            (None, [Act::End]) => strict(Order::End),
            (None, [Act::Cancel]) => {
                Ok(vec![Command::Cancel { side: self.side, units: self.named() }])
            }
            (None, [Act::Go(way)]) if is_answer(way) => Ok(vec![self.route(way)?]),
            (None, [Act::Again]) => self.again(sentence),
            (None, [Act::Deploy(to)]) => {
                strict(Order::Deploy { unit: self.one()?, to: self.names.hex(to, self.side)? })
            }
            (None, [Act::Place(at)]) => {
                strict(Order::Place { unit: self.one()?, hex: self.names.hex(at, self.side)? })
            }
            (None, [Act::Lose(men)]) => {
                let number = whole_number(men).and_then(|men| u32::try_from(men).ok());
                let men = Men(number.ok_or_else(|| format!("`{men}` is no number of men"))?);
                strict(Order::Lose { unit: self.one()?, men })
            }
            (None, [Act::Correct { what, value }]) => {
                let to = Correction::read(what, value, scenario)?;
                let unit = match (to, &self.units[..]) {
                    (Correction::Port(_), [(first, Breadth::Corps), ..]) => *first,
                    _ => self.one()?,
                };
                strict(Order::Correct { unit, to })
            }
            (None, acts) => {
                let tasks = self.tasks(acts, &[])?;
                Ok(vec![self.assignment(sentence, acts, tasks)?])
            }
        }
    }

    /// A sentence with an `if` in it.
    fn choice(&mut self, sentence: &Sentence, choice: &Choice) -> Result<Vec<Command>, String> {
        let (first, governed) = sentence.acts.split_at(choice.from.min(sentence.acts.len()));
        let mut tasks = self.tasks(first, &[])?;
        let mut answers = Vec::new();
        match (&choice.condition, governed) {
            (Condition::Own(Plight::Won), [.., Act::Do(Verb::Advance, _)])
                if choice.otherwise.is_empty() =>
            {
                tasks.extend(self.tasks(governed, &tasks)?);
                return Ok(vec![self.assignment(sentence, &sentence.acts, tasks)?]);
            }
            (Condition::Own(Plight::Won), _) => {
                return Err("all that can hang on winning is `advance`".into());
            }
            (
                Condition::Own(Plight::Trapped),
                [Act::Do(verb @ (Verb::Skedaddle | Verb::Surrender), _)],
            ) => {
                answers.push(self.standing(if *verb == Verb::Skedaddle {
                    Answer::Skedaddle
                } else {
                    Answer::Surrender
                })?);
            }
            (Condition::Own(Plight::Trapped), _) => {
                return Err("a trapped rearguard can only `skedaddle` or `surrender`".into());
            }
            (Condition::Own(plight), [Act::Go(way)])
                if *plight == Plight::Driven
                    || (is_answer(way) && *plight != Plight::Approached) =>
            {
                answers.push(self.route(way)?);
            }
            (Condition::Own(Plight::Driven), _) => {
                return Err("all that a driven unit can do is `retreat toward` a place".into());
            }
            (Condition::Own(_) | Condition::Leaves(_), _) => {
                answers =
                    self.contingency(&choice.condition, governed, &tasks, sentence.no_attack)?;
            }
            _ if sentence.instead => {
                return Err(
                    "`instead` and `if` together leave the other order in doubt; write `otherwise`"
                        .into(),
                );
            }
            (condition, _) => {
                let cue = self.cue(condition, &tasks)?;
                let then = self.tasks(governed, &tasks)?;
                let otherwise = self.tasks(&choice.otherwise, &tasks)?;
                let cue = cue.map_or_else(|| cue::odds(condition, &then, &otherwise), Ok)?;
                let [then, otherwise] =
                    if choice.is_reversed { [otherwise, then] } else { [then, otherwise] };
                tasks.push(Task::If { cue, then, otherwise });
                return Ok(vec![self.assignment(sentence, &[], tasks)?]);
            }
        }
        // What is to be done otherwise is done meanwhile.
        tasks.extend(self.tasks(&choice.otherwise, &tasks)?);
        if !(first.is_empty() && choice.otherwise.is_empty()) {
            answers.insert(0, self.assignment(sentence, first, tasks)?);
        }
        Ok(answers)
    }

    /// What is to be done if the enemy does something. One who is to fall back is driven that way too.
    fn contingency(
        &mut self,
        condition: &Condition,
        acts: &[Act],
        earlier: &[Task],
        no_attack: bool,
    ) -> Result<Vec<Command>, String> {
        let cue = self.cue(condition, earlier)?.ok_or("this condition is not understood")?;
        let mut tasks = self.tasks(acts, earlier)?;
        if no_attack {
            Task::forbid_attacks(&mut tasks);
        }
        let falls_back =
            acts.iter().any(|act| matches!(act, Act::Go(way) if way.gait != Gait::Advance));
        let goal = Task::goal(&tasks)
            .filter(|_| falls_back && matches!(cue, Cue::Attacked | Cue::Pressed));
        let route = goal.map(|goal| self.standing(Answer::Toward(goal.into()))).transpose()?;
        let mut units = self.ids();
        if units.is_empty() {
            units = self.view().on_map(self.side).collect();
        }
        let answer = Answer::Whenever { cue, tasks, given: self.setting.turn };
        Ok([Command::Answer(StandingAnswer { side: self.side, units, answer })]
            .into_iter()
            .chain(route)
            .collect())
    }

    fn route(&mut self, way: &Journey) -> Result<Command, String> {
        let is_plain =
            way.via.is_empty() && !way.manner.forced && !way.manner.by_road && way.from.is_none();
        let Some(to) = way.to.as_ref().filter(|_| is_plain) else {
            return Err("a retreat can be given only a place to go toward, as in `if attacked, retreat toward Glendale`".into());
        };
        if !self.units.is_empty() {
            self.journey(way, &[])?;
        }
        let to = self.place(to)?;
        self.standing(Answer::Toward(to))
    }

    /// Those who fought last turn do so again, and the rest go on as they are.
    fn again(&mut self, sentence: &Sentence) -> Result<Vec<Command>, String> {
        let Setting { record, standing, turn, .. } = self.setting;
        let view = self.view();
        if turn <= 1 {
            return Err("there was no last turn; give the orders in full".into());
        }
        let fight = |unit| {
            let is_there = |task: &Task| match *task {
                Task::Attack(Target::Unit(enemy)) => view.knows(enemy) && view[enemy].on_map(),
                Task::Bombard(Target::Hex(hex)) => view.enemy_held(self.side, hex),
                _ => false,
            };
            let is_idle =
                standing.tasks(unit).is_empty() && view[unit].on_map() && !sentence.no_attack;
            record.last_fight(unit, turn - 1).filter(|task| is_idle && is_there(task))
        };
        let mut groups: Vec<Assignment> = Vec::new();
        for unit in self.ids() {
            let tasks: Vec<Task> = fight(unit).into_iter().collect();
            match groups.iter_mut().find(|group| group.tasks == tasks) {
                Some(group) => group.units.push(unit),
                None => groups.push(Assignment {
                    units: vec![unit],
                    body: true,
                    keeps: tasks.is_empty(),
                    no_attack: sentence.no_attack,
                    tasks,
                    ..Assignment::default()
                }),
            }
        }
        Ok(groups.into_iter().map(Command::Assign).collect())
    }

    /// None stands for the whole army.
    fn named(&self) -> Vec<UnitId> {
        let named = self.units.iter().filter(|&&(_, breadth)| breadth < Breadth::Army);
        named.map(|&(unit, _)| unit).collect()
    }

    fn one(&self) -> Result<UnitId, String> {
        match self.units[..] {
            [(unit, _)] => Ok(unit),
            _ => Err("this order is for one unit".into()),
        }
    }

    fn standing(&self, answer: Answer) -> Result<Command, String> {
        let withdrawing = self.view().scenario().withdrawing;
        let gives_up = !matches!(answer, Answer::Toward(_));
        if gives_up && self.side != withdrawing && !self.units.is_empty() {
            return Err("only the withdrawing side has a rearguard to be trapped".into());
        }
        let side = if gives_up { withdrawing } else { self.side };
        Ok(Command::Answer(StandingAnswer { side, units: self.named(), answer }))
    }

    fn assignment(
        &self,
        sentence: &Sentence,
        acts: &[Act],
        mut tasks: Vec<Task>,
    ) -> Result<Command, String> {
        if self.units.is_empty() {
            return Err("this names no unit".into());
        }
        if sentence.no_attack
            && sentence.acts.iter().any(|act| matches!(act, Act::Attack { .. }))
            && Task::has_attack(&tasks)
        {
            return Err("this says both to attack and not to".into());
        } else if sentence.no_attack {
            Task::forbid_attacks(&mut tasks);
        }
        let mut units = self.ids();
        if let Some(lead) = &sentence.lead {
            let lead = self.names.subject(lead, self.side)?.units;
            if !lead.iter().all(|unit| units.contains(unit)) {
                return Err(format!(
                    "{} is not one of those that this is for",
                    self.view().scenario().names(&lead)
                ));
            }
            units.sort_by_key(|unit| !lead.contains(unit));
        }
        Ok(Command::Assign(Assignment {
            units,
            body: sentence.is_body
                || self.units.iter().any(|&(_, breadth)| breadth > Breadth::Unit),
            retires: matches!(
                acts,
                [Act::Go(Journey {
                    gait: Gait::Retreat | Gait::FallBack,
                    posture: Posture::March,
                    ..
                })]
            ) && tasks.iter().all(|task| matches!(task, Task::March { .. })),
            keeps: matches!(acts, [Act::KeepGoing, ..])
                || (sentence.acts.is_empty() && sentence.no_attack),
            no_attack: sentence.no_attack,
            tasks,
            follows: Vec::new(),
        }))
    }
}

/// `Retreat toward` is always a standing answer.
fn is_answer(way: &Journey) -> bool {
    way.gait == Gait::Retreat && way.toward && way.posture == Posture::March
}
