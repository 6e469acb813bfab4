//! Posts made into one list of commands: whose each post is, and in what order things are done.

use std::collections::BTreeMap;

use skedaddle_rules::{Event, Order, Position, Side, UnitId};

use super::phrases;
use crate::post::{Breadth, Line, Meant, Names, Post, Saying, meaning};
use crate::record::desk::{Command, Desk};
use crate::{Problem, Record, Source};

/// A command, and where it came from.
#[derive(Debug, Clone)]
pub(super) struct Item {
    /// Its file's place in the list, and its line. One kept from an earlier sitting has neither.
    pub at: Option<(usize, usize)>,
    pub typed: String,
    /// The side whose file it is in, where there are several.
    pub owner: Option<Side>,
    pub command: Command,
}

impl Item {
    pub fn is_end(&self) -> bool {
        matches!(&self.command, Command::Order(order) if order == "end")
    }

    pub fn is_standing(&self) -> bool {
        matches!(self.command, Command::Standing(_) | Command::Cancel { .. })
    }
}

/// How one line was read.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Reading {
    /// Who may be shown it.
    pub side: Option<Side>,
    pub typed: String,
    pub meaning: String,
    pub strict: bool,
}

#[derive(Default)]
pub(super) struct Docket {
    pub items: Vec<Item>,
    pub readings: Vec<Reading>,
    pub warnings: Vec<Problem>,
    /// Each with its file's place in the list.
    pub faults: Vec<(usize, Problem)>,
}

/// Whose half the next command falls in.
struct Half {
    side: Side,
    turn: u16,
    has_orders: bool,
}

struct Clerk<'a> {
    names: &'a Names,
    half: Half,
    /// This half's commands so far, and how each was typed.
    drafts: Vec<(Item, Draft)>,
    docket: Docket,
}

struct Draft {
    side: Option<Side>,
    strict: bool,
    disposes: Vec<(UnitId, Breadth)>,
}

impl Docket {
    pub fn new(record: &Record, position: &Position, desk: &Desk, sources: &[Source]) -> Self {
        let names = Names::new(position);
        let posts: Vec<Post> = sources.iter().map(|source| Post::read(source, &names)).collect();
        let clock = position.clock();
        let ends = |entry: &&crate::Entry| {
            entry
                .events
                .iter()
                .any(|event| matches!(event, Event::HalfEnded { .. } | Event::TurnBegan { .. }))
        };
        let since = record.entries().iter().rev().take_while(|entry| !ends(entry));
        let has_orders = { since }.any(|entry| !entry.umpire);
        let half = Half { side: clock.side, turn: clock.turn, has_orders };
        let mut clerk = Clerk { names: &names, half, drafts: Vec::new(), docket: Self::default() };
        for (_, command) in &desk.waiting {
            if *command == Command::Order("end".into()) {
                clerk.turn_over();
            }
        }

        if let [only] = &posts[..] {
            clerk.take(0, only, None);
            clerk.file();
        } else {
            clerk.take_halves(&posts);
        }
        let mut docket = clerk.docket;
        docket.warnings.splice(..0, posts.into_iter().flat_map(|post| post.warnings));

        // What is left standing holds for the orders that were kept, too.
        let leading = docket.items.iter().take_while(|item| item.is_standing()).count();
        let kept = desk.waiting.iter().cloned();
        let kept = kept.map(|(typed, command)| Item { at: None, typed, owner: None, command });
        docket.items.splice(leading..leading, kept);
        docket
    }
}

impl Clerk<'_> {
    fn fault(&mut self, file: usize, problem: Problem) {
        self.docket.faults.push((file, problem));
    }

    fn turn_over(&mut self) {
        let first = self.names.truth().scenario().calendar.first;
        self.half.turn = self.half.turn.saturating_add(u16::from(self.half.side != first));
        self.half.side = self.half.side.enemy();
        self.half.has_orders = false;
    }

    /// The umpire's own files come first, and then each side's as its half.
    fn take_halves(&mut self, posts: &[Post]) {
        let mut halves: [Option<usize>; 2] = [None; 2];
        let mut unsigned = Vec::new();
        for (file, post) in posts.iter().enumerate() {
            let signs = post.signs(self.names);
            let Some(&(line, side)) = signs.first() else {
                if post.is_umpires() {
                    self.take(file, post, None);
                    self.file();
                } else {
                    unsigned.push(file);
                }
                continue;
            };
            if let Some(&(other, _)) = signs.iter().find(|&&(_, other)| other != side) {
                let mixed = format!(
                    "this is {}, and line {line} is {side}; of several files, each is one side's",
                    side.enemy()
                );
                self.fault(file, post.source.problem(other, mixed));
            } else if let Some(earlier) = halves[side as usize].replace(file) {
                let twice = format!(
                    "this and {} both hold {side} orders; give one file for each side",
                    posts[earlier].source.name()
                );
                self.fault(file, Problem::with_file(post.source.name(), twice));
            }
        }
        if !self.docket.faults.is_empty() {
            return self.docket.items.clear();
        }
        // A file that names nobody is the side's that has none, but two could be either's.
        let is_blank = |&file: &usize| posts[file].lines.iter().all(Line::is_blank);
        let is_doubtful = halves == [None; 2] && !unsigned.iter().all(is_blank);
        for file in unsigned {
            if let Some(half) =
                halves.iter_mut().find(|half| half.is_none()).filter(|_| !is_doubtful)
            {
                *half = Some(file);
            } else {
                let whose = "nothing says whose orders these are; head them `Union orders:` or `Confederate orders:`, with one file for each side";
                self.fault(file, Problem::with_file(posts[file].source.name(), whose));
            }
        }

        for side in [self.half.side, self.half.side.enemy()] {
            let Some(file) = halves[side as usize] else { continue };
            self.take(file, &posts[file], Some(side));
            let position = self.names.truth();
            let only_answers = position.to_act() == Some(side)
                && position.decision().is_some()
                && self.drafts.iter().all(|(item, _)| {
                    item.is_standing() || super::answers::reply(position, &item.command).is_some()
                });
            if only_answers {
                self.file();
            } else if side == self.half.side {
                self.end(file, posts[file].lines.last().map_or(1, |line| line.number), Some(side));
            } else {
                let early = format!(
                    "these are {side} orders, but it is the {} half, and no file is for that",
                    self.half.side
                );
                self.fault(file, Problem::with_file(posts[file].source.name(), early));
                self.drafts.clear();
            }
        }
        self.docket.items.sort_by_key(|item| !item.is_standing());
    }

    fn take(&mut self, file: usize, post: &Post, owner: Option<Side>) {
        let scenario = self.names.truth().scenario().clone();
        let mut headed = owner;
        let mut addressed = Vec::new();
        let mut has_ended = false;
        for line in &post.lines {
            let problem = |cause| post.source.problem(line.number, cause);
            let mut understood = addressed.clone();
            for saying in &line.sayings {
                let writer = headed.unwrap_or(self.half.side);
                let (meant, strict) = match saying {
                    Saying::Fault(cause) => (Err(cause.clone()), false),
                    Saying::Heading(heading) => {
                        headed = heading.side.or(headed);
                        addressed.clear();
                        understood.clear();
                        self.check_turn(heading.turn, headed, problem);
                        continue;
                    }
                    Saying::Address(who) => {
                        let is_known = |name| {
                            Side::BOTH
                                .iter()
                                .any(|&side| !self.names.in_army(name, side).is_empty())
                        };
                        addressed = if who.iter().any(is_known) { who.clone() } else { Vec::new() };
                        continue;
                    }
                    Saying::Strict(order) => (Ok(Meant::strict(order, &scenario)), true),
                    Saying::Sentence { sentence, strict } => {
                        if !sentence.subjects.is_empty() {
                            understood.clone_from(&sentence.subjects);
                        }
                        let meant = meaning(sentence, &understood, self.names, writer);
                        (meant.map_err(|cause| strict.clone().unwrap_or(cause)), false)
                    }
                };
                let Meant { command, disposes } = match meant {
                    Ok(meant) => meant,
                    Err(cause) => {
                        self.fault(file, problem(cause));
                        continue;
                    }
                };

                let item = Item {
                    at: Some((file, line.number)),
                    typed: line.typed.clone(),
                    owner,
                    command,
                };
                let order = item.command.order(&scenario);
                let is_ruling = order.as_ref().is_some_and(Order::is_ruling);
                let side = item.command.side(&scenario).or((!is_ruling).then_some(writer));
                let acts = !(is_ruling
                    || item.is_standing()
                    || order.as_ref().is_some_and(Order::is_answer));
                if owner.is_some() {
                    if is_ruling {
                        self.docket.warnings.push(problem(
                            "this is the umpire's result, in a player's file".into(),
                        ));
                    } else if side != owner {
                        self.fault(file, problem("this is for the other side's units".into()));
                        continue;
                    } else if has_ended && acts && !item.is_end() {
                        self.fault(
                            file,
                            problem(
                                "this comes after `end`; of several files, each is one half".into(),
                            ),
                        );
                        continue;
                    }
                } else if acts
                    && headed == side
                    && writer != self.half.side
                    && self.half.has_orders
                    && !self.is_reply(&item)
                {
                    self.end(file, line.number, None);
                }
                self.half.has_orders |= acts && side == Some(self.half.side);
                if !item.is_end() {
                    self.drafts.push((item, Draft { side, strict, disposes }));
                } else if owner.is_some() {
                    has_ended = true;
                } else {
                    self.end(file, line.number, None);
                    headed = None;
                    addressed.clear();
                }
            }
        }
    }

    /// Whether it answers the decision that was open as the sitting began.
    fn is_reply(&self, item: &Item) -> bool {
        super::answers::reply(self.names.truth(), &item.command).is_some()
    }

    fn check_turn(
        &mut self,
        turn: Option<u16>,
        side: Option<Side>,
        problem: impl Fn(String) -> Problem,
    ) {
        let first = self.names.truth().scenario().calendar.first;
        let is_next = side == Some(first) && self.half.side != first;
        if let Some(turn) = turn.filter(|&turn| {
            turn != self.half.turn && !(is_next && turn.saturating_sub(1) == self.half.turn)
        }) {
            let warning =
                format!("these orders are for turn {turn}, but it is turn {}", self.half.turn);
            self.docket.warnings.push(problem(warning));
        }
    }

    fn end(&mut self, file: usize, line: usize, owner: Option<Side>) {
        self.file();
        let command = Command::Order("end".into());
        self.docket.items.push(Item {
            at: Some((file, line)),
            typed: "end".into(),
            owner,
            command,
        });
        self.turn_over();
    }

    /// Moves a half's drafts to the docket, with its standing answers first.
    fn file(&mut self) {
        let scenario = self.names.truth().scenario();
        let mut narrowest = BTreeMap::new();
        for &(unit, breadth) in self.drafts.iter().flat_map(|(_, draft)| &draft.disposes) {
            let least = narrowest.entry(unit).or_insert(breadth);
            *least = breadth.min(*least);
        }
        let mut items = Vec::new();
        for (mut item, Draft { side, strict, disposes }) in std::mem::take(&mut self.drafts) {
            let apart = disposes.into_iter().filter(|(unit, breadth)| narrowest[unit] < *breadth);
            let apart: Vec<UnitId> = apart.map(|(unit, _)| unit).collect();
            if let Command::Plan(plan) = &mut item.command {
                plan.units.retain(|unit| !apart.contains(unit));
            }
            let meaning = phrases::command(&item.command, &apart, scenario);
            self.docket.readings.push(Reading { side, typed: item.typed.clone(), meaning, strict });
            if !matches!(&item.command, Command::Plan(plan) if plan.units.is_empty()) {
                items.push(item);
            }
        }
        items.sort_by_key(|item| !item.is_standing());
        self.docket.items.extend(items);
    }
}
