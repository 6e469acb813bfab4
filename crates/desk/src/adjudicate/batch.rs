//! Posts made into one list of commands, with how each line was read.

use skedaddle_rules::{Event, Order, Position, Side, UnitId};

use super::parser::{Author, Half, Parser};
use super::revisions::without;
use crate::prose::{Names, OrdersFile};
use skedaddle_files::{Command, Problem, Record, Source, Standing, Week};

/// A command, and where it came from.
#[derive(Debug, Clone)]
pub(super) struct Item {
    /// One kept from an earlier run has none.
    pub origin: Option<Origin>,
    pub typed: String,
    /// The side whose file it is in, where there are several.
    pub owner: Option<Side>,
    pub command: Command,
}

/// A line of a file.
#[derive(Debug, Clone)]
pub(super) struct Origin {
    /// The file's place in the list.
    pub file: usize,
    pub line: usize,
    /// The player who may be told what is wrong with it.
    pub writer: Option<Side>,
    /// Whether its file may use the umpire's hand.
    pub may_rule: bool,
    /// If it names a unit that its writer has not seen, all that he is ever told of it.
    pub cover: Option<String>,
}

impl Item {
    pub fn is_end(&self) -> bool {
        self.command == Command::Order(Order::End)
    }

    pub fn is_standing(&self) -> bool {
        matches!(self.command, Command::Answer(_) | Command::Cancel { .. })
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

/// Something that stops a run.
pub(super) struct Fault {
    /// Its file's place in the list.
    pub file: usize,
    pub problem: Problem,
    /// The player who may be told of it, and in what words.
    pub told: Option<(Side, String)>,
}

impl Fault {
    pub fn at(origin: &Origin, source: &Source, cause: String) -> Self {
        let told =
            origin.writer.map(|side| (side, origin.cover.as_ref().unwrap_or(&cause).clone()));
        Self { file: origin.file, problem: source.problem(origin.line, cause), told }
    }

    /// One that is for the umpire alone.
    pub fn private(file: usize, problem: Problem) -> Self {
        Self { file, problem, told: None }
    }
}

#[derive(Default)]
pub(super) struct Batch {
    pub items: Vec<Item>,
    pub readings: Vec<Reading>,
    /// What is no order, each with what it was taken for.
    pub passed_over: Vec<Reading>,
    pub weeks: Vec<Week>,
    pub faults: Vec<Fault>,
}

impl Batch {
    /// If the umpire has a file of his own, it is the first.
    pub fn new(
        record: &Record,
        truth: &Position,
        standing: &Standing,
        sources: &[&Source],
        has_umpires: bool,
    ) -> Self {
        let all = Names::new(truth.clone());
        let own = truth.hides().then(|| Side::BOTH.map(|side| Names::new(truth.seen_by(side))));
        let posts: Vec<OrdersFile> =
            sources.iter().map(|source| OrdersFile::read(source, &all)).collect();

        let ends = |entry: &&skedaddle_files::Entry| {
            let is_end =
                |event: &Event| matches!(event, Event::HalfEnded { .. } | Event::TurnBegan { .. });
            entry.events.iter().any(is_end)
        };
        let since = record.entries().iter().rev().take_while(|entry| !ends(entry));
        let has_orders = { since }.any(|entry| !entry.umpire);
        let half = Half { side: truth.clock().side, turn: truth.clock().turn, has_orders };
        let mut parser = Parser::new(
            &all,
            own.as_ref().map_or([&all; 2], <[Names; 2]>::each_ref),
            standing,
            half,
        );
        for (_, command) in &standing.pending.commands {
            if *command == Command::Order(Order::End) {
                parser.turn_over();
            }
        }
        if standing.pending.ends_half {
            parser.turn_over();
        }

        let mut posts: Vec<(usize, &OrdersFile)> = posts.iter().enumerate().collect();
        if has_umpires {
            let (file, post) = posts.remove(0);
            parser.take(file, post, Author::Umpire);
        }
        match posts[..] {
            [] => {}
            [(file, post)] if has_umpires || post.has_prose => {
                parser.take(file, post, Author::Players);
            }
            [(file, post)] => parser.take(file, post, Author::Strict),
            _ => parser.take_halves(posts, has_umpires),
        }
        let mut batch = parser.finish();

        // What is left standing holds for the orders that were kept, too.
        let leading = batch.items.iter().take_while(|item| item.is_standing()).count();
        let scenario = truth.scenario();
        let is_cancelled = |&unit: &UnitId| {
            batch.items[..leading].iter().any(|item| item.command.cancels(unit, scenario))
        };
        let cancelled: Vec<UnitId> = scenario.units().filter(is_cancelled).collect();
        let kept = standing.pending.commands.iter().filter_map(|(typed, command)| {
            let command = without(command, &cancelled)?;
            Some(Item { origin: None, typed: typed.clone(), owner: None, command })
        });
        batch.items.splice(leading..leading, kept);
        batch
    }
}
