//! Posts made into one list of commands, with how each line was read.

use skedaddle_rules::{Event, Position, Side, UnitId};

use super::clerk::{Author, Clerk, Half};
use super::drafts::without;
use crate::post::{Names, Post};
use crate::record::desk::{Command, Desk, Week};
use crate::{Problem, Record, Source};

/// A command, and where it came from.
#[derive(Debug, Clone)]
pub(super) struct Item {
    /// One kept from an earlier sitting has none.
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

/// Something that stops a sitting.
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
pub(super) struct Docket {
    pub items: Vec<Item>,
    pub readings: Vec<Reading>,
    /// What is no order, each with what it was taken for.
    pub passed_over: Vec<Reading>,
    pub weeks: Vec<Week>,
    pub faults: Vec<Fault>,
}

impl Docket {
    /// If the umpire has a file of his own, it is the first.
    pub fn new(
        record: &Record,
        truth: &Position,
        desk: &Desk,
        sources: &[&Source],
        has_umpires: bool,
    ) -> Self {
        let all = Names::new(truth.clone());
        let own = truth.hides().then(|| Side::BOTH.map(|side| Names::new(truth.seen_by(side))));
        let posts: Vec<Post> = sources.iter().map(|source| Post::read(source, &all)).collect();

        let ends = |entry: &&crate::Entry| {
            let is_end =
                |event: &Event| matches!(event, Event::HalfEnded { .. } | Event::TurnBegan { .. });
            entry.events.iter().any(is_end)
        };
        let since = record.entries().iter().rev().take_while(|entry| !ends(entry));
        let has_orders = { since }.any(|entry| !entry.umpire);
        let half = Half { side: truth.clock().side, turn: truth.clock().turn, has_orders };
        let mut clerk =
            Clerk::new(&all, own.as_ref().map_or([&all; 2], <[Names; 2]>::each_ref), desk, half);
        for (_, command) in &desk.waiting {
            if *command == Command::Order("end".into()) {
                clerk.turn_over();
            }
        }

        let mut posts: Vec<(usize, &Post)> = posts.iter().enumerate().collect();
        if has_umpires {
            let (file, post) = posts.remove(0);
            clerk.take(file, post, Author::Umpire);
        }
        match posts[..] {
            [] => {}
            [(file, post)] if has_umpires || post.has_prose => {
                clerk.take(file, post, Author::Players);
            }
            [(file, post)] => clerk.take(file, post, Author::Strict),
            _ => clerk.take_halves(posts, has_umpires),
        }
        let mut docket = clerk.finish();

        // What is left standing holds for the orders that were kept, too.
        let leading = docket.items.iter().take_while(|item| item.is_standing()).count();
        let scenario = truth.scenario();
        let is_cancelled = |&unit: &UnitId| {
            docket.items[..leading].iter().any(|item| item.command.cancels(unit, scenario))
        };
        let cancelled: Vec<UnitId> = scenario.units().filter(is_cancelled).collect();
        let kept = desk.waiting.iter().filter_map(|(typed, command)| {
            let command = without(command, &cancelled, scenario)?;
            Some(Item { origin: None, typed: typed.clone(), owner: None, command })
        });
        docket.items.splice(leading..leading, kept);
        docket
    }
}
