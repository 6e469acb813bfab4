//! Posts made into one list of commands, with how each line was read.

use skedaddle_files::{Command, Nickname, Problem, Source, Week};
use skedaddle_rules::{Order, Side};

/// A command, and where it came from.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Item {
    /// One kept from an earlier run has none.
    pub origin: Option<Origin>,
    pub typed: String,
    /// The side whose file it is in, where there are several.
    pub owner: Option<Side>,
    pub command: Command,
}

/// A line of a file.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Origin {
    /// The file's place in the list.
    pub file: usize,
    pub line: usize,
    /// The sentence that it is in, if the line has several.
    pub sentence: Option<String>,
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
    /// The file's place in the list, and the line.
    pub place: Option<(usize, usize)>,
    pub turn: u16,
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
    pub origin: Option<Origin>,
    pub problem: Problem,
    /// The player who may be told of it, and in what words.
    pub told: Option<(Side, String)>,
}

impl Fault {
    pub fn at(origin: &Origin, source: &Source, cause: String) -> Self {
        let told =
            origin.writer.map(|side| (side, origin.cover.as_ref().unwrap_or(&cause).clone()));
        Self {
            file: origin.file,
            origin: Some(origin.clone()),
            problem: source.problem(origin.line, cause),
            told,
        }
    }

    /// One that is for the umpire alone.
    pub fn private(file: usize, problem: Problem) -> Self {
        Self { file, origin: None, problem, told: None }
    }
}

#[derive(Default)]
pub(super) struct Batch {
    pub items: Vec<Item>,
    pub readings: Vec<Reading>,
    /// What is no order, each with what it was taken for.
    pub passed_over: Vec<Reading>,
    pub weeks: Vec<Week>,
    /// All that are known, with those that these posts explain.
    pub nicknames: Vec<Nickname>,
    pub faults: Vec<Fault>,
}

impl Batch {
    /// In a file that may be both players', talk is a side's only if the orders on each side of it
    /// are. The rest is for the umpire alone.
    pub fn attribute_talk(&mut self, file: usize) {
        let line = |own: &Reading| own.place.filter(|&(own, _)| own == file).map(|(_, line)| line);
        let mut orders: Vec<(usize, Option<Side>)> =
            self.readings.iter().filter_map(|own| Some((line(own)?, own.side))).collect();
        orders.sort_by_key(|&(line, _)| line);
        for talk in &mut self.passed_over {
            let Some(line) = line(talk) else { continue };
            let above = orders[..orders.partition_point(|&(own, _)| own <= line)].last();
            let below = orders.get(orders.partition_point(|&(own, _)| own < line));
            let is_others =
                [above, below].into_iter().flatten().any(|&(_, side)| side != talk.side);
            talk.side = talk.side.filter(|_| !is_others);
        }
    }
}
