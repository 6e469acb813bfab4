//! One run at the desk: a batch of commands, given to the referee one by one.

mod decisions;
mod desk;
mod excuses;

use std::collections::{BTreeSet, VecDeque};
use std::ops::Range;

use skedaddle_ai::Setback;
use skedaddle_files::{Assignment, Command, NoteKind, PostNote, Problem, Record, Source};
use skedaddle_referee::{Denial, Notice, Referee, Seat};
use skedaddle_rules::{Order, Position, Refusal, Side, UnitId};

use super::batch::{Fault, Item};
pub(super) use desk::Trial;
pub use desk::{Desk, Perusal, Perused};

/// Whether the last thing done, answers apart, was by the umpire's own hand.
fn was_ruled(record: &Record) -> bool {
    record.entries().iter().rfind(|entry| !entry.order.is_empty()).is_some_and(|entry| entry.umpire)
}

/// Play has stopped for a player's answer.
struct Asked;

struct Run<'a> {
    referee: Referee,
    /// How many entries the record had, and how things stood, as the orders were written.
    first: usize,
    opening: Position,
    files: &'a [&'a Source],
    asks: bool,
    queue: VecDeque<Item>,
    /// Answers in a player's file, for decisions that have yet to come up.
    spare: Vec<Item>,
    /// Whose order brought on what is happening. None is the umpire.
    speaker: Option<Side>,
    /// Whether anything but answers has been given.
    has_begun: bool,
    /// The units that this run has given standing orders in this half.
    ordered: BTreeSet<UnitId>,
    /// The lines that were not carried out, each with how many notices came before it.
    lapsed: Vec<(usize, u16, Option<Side>, String)>,
    /// The turn of each notice.
    turns: Vec<u16>,
    /// The standing orders that were all done at once, each with its entries.
    done: Vec<(Item, Range<usize>)>,
    faults: Vec<Fault>,
}

impl<'a> Run<'a> {
    fn new(
        referee: Referee,
        files: &'a [&'a Source],
        asks: bool,
        items: Vec<Item>,
        faults: Vec<Fault>,
    ) -> Self {
        let opening = referee.game().position().clone();
        Self {
            first: referee.record().entries().len(),
            speaker: Some(opening.clock().side).filter(|_| !was_ruled(referee.record())),
            referee,
            opening,
            files,
            asks,
            queue: items.into(),
            spare: Vec::new(),
            has_begun: false,
            ordered: BTreeSet::new(),
            lapsed: Vec::new(),
            turns: Vec::new(),
            done: Vec::new(),
            faults,
        }
    }

    fn play(&mut self) {
        if self.work_through().is_err() {
            let waiting = self.queue.drain(..).map(|item| (item.typed, item.command));
            self.referee.keep_posted(waiting.collect());
        } else {
            self.referee.conclude_if_decided();
        }
        for item in std::mem::take(&mut self.spare) {
            self.lapse(&item, "no such decision came up");
        }
    }

    /// The turn in which the last thing was done, which may have ended it.
    fn last_turn(&self) -> u16 {
        super::Adjudication::last_turn(self.referee.record()).max(self.opening.clock().turn)
    }

    fn truth(&self) -> &Position {
        self.referee.game().position()
    }

    fn work_through(&mut self) -> Result<(), Asked> {
        while self.faults.len() < Problem::MOST {
            while let Some(item) = self.queue.pop_front_if(|item| item.is_standing()) {
                if let Err(denial) = self.referee.submit(Seat::Umpire, item.command.clone().into())
                {
                    self.refuse(&item, refused(denial));
                }
            }
            self.settle()?;
            let Some(item) = self.queue.pop_front() else { break };
            if self.opening.clock().over {
                self.refuse(&item, refused(Refusal::GameOver));
                break;
            } else if item.is_standing() {
                self.queue.push_front(item);
            } else if !self.truth().clock().over {
                self.obey(item)?;
            } else if !item.is_end() {
                self.lapse(&item, "the game is over");
            }
        }
        Ok(())
    }

    fn obey(&mut self, item: Item) -> Result<(), Asked> {
        self.has_begun = true;
        let may_rule = item.origin.as_ref().is_some_and(|origin| origin.may_rule);
        let (side, turn) = (self.truth().clock().side, self.truth().clock().turn);
        self.turns.resize(self.referee.notices().len(), turn);
        let done = match &item.command {
            Command::Assign(assignment) => self.assign(&item, assignment.clone()),
            // With no decision open, a player's choice of port would be the umpire's.
            Command::Order(order)
                if (order.is_answer() && item.owner.is_some())
                    || (self.truth().is_ruling(order) && !order.is_ruling() && !may_rule) =>
            {
                self.spare.push(item);
                return Ok(());
            }
            Command::Order(order) => match self.give(order.clone()) {
                Err(denial)
                    if item.command.side(self.truth().scenario()) == Some(side)
                        && (self.has_been_late(side) || (!may_rule && self.has_learnt(side))) =>
                {
                    self.lapse(&item, &denial.to_string());
                    Ok(())
                }
                Ok(()) if self.came_late(order) => {
                    self.lapse(&item, &Refusal::Late.to_string());
                    Ok(())
                }
                given => given.map_err(|denial| self.explain(order, denial)),
            },
            Command::Answer(_) | Command::Cancel { .. } => Ok(()),
        };
        if let Err(cause) = done {
            self.refuse(&item, cause);
        }
        if item.is_end() {
            self.ordered.clear();
            // What the next half leaves standing does not hold for this one's decisions.
            self.settle()?;
            self.turns.resize(self.referee.notices().len(), turn);
        }
        Ok(())
    }

    fn explain(&self, order: &Order, denial: Denial) -> String {
        match (&denial, order) {
            (Denial::Refused(Refusal::TooFar(hex)), &Order::March { unit, .. }) => format!(
                "{}. For a march that goes on in later turns, write `{} marches to {hex}`",
                refused(&denial),
                self.truth().scenario()[unit].id
            ),
            _ => refused(denial),
        }
    }

    /// It is at fault if a unit that it names cannot obey, or all of a body, unless its writer
    /// could not have known.
    fn assign(&mut self, item: &Item, mut assignment: Assignment) -> Result<(), String> {
        let side = self.truth().clock().side;
        // A second line that is left standing in the same half goes on from the first.
        if !assignment.goes_on() {
            assignment.follows = assignment.units.clone();
            assignment.follows.retain(|&unit| !self.ordered.insert(unit));
        }
        self.speaker = Some(side);
        let (told, before) = (self.referee.notices().len(), self.referee.record().entries().len());
        match self.referee.submit(Seat::Umpire, Command::Assign(assignment.clone()).into()) {
            Err(Denial::Impossible(cause)) if self.is_overtaken(&assignment, side) => {
                self.lapse(item, &cause);
                return Ok(());
            }
            given => given.map_err(refused)?,
        }
        let is_done =
            assignment.units.iter().all(|&unit| self.referee.standing().tasks(unit).is_empty());
        if is_done && self.referee.notices().len() == told {
            self.done.push((item.clone(), before..self.referee.record().entries().len()));
        }
        let notices = self.referee.notices()[told..].iter();
        let failures: Vec<&Notice> = notices
            .filter(|notice| {
                notice.setback == Setback::Lapses && assignment.units.contains(&notice.unit)
            })
            .collect();
        let some_obey = assignment.body && failures.len() < assignment.units.len();
        if failures.is_empty()
            || some_obey
            || self.is_overtaken(&assignment, side)
            || self.has_learnt(side)
        {
            return Ok(());
        }
        let causes = failures.iter().map(|notice| (notice.unit, &notice.cause));
        Err(refused(Denial::impossible(self.truth().scenario(), causes)))
    }

    /// Gives the referee an order, from the seat whose order it can be.
    fn give(&mut self, order: Order) -> Result<(), Denial> {
        let truth = self.truth();
        let side = truth.to_act().filter(|_| !truth.is_ruling(&order));
        let speaker = if truth.decision().is_some() { self.speaker } else { side };
        self.referee.submit(side.map_or(Seat::Umpire, Seat::Side), order.into())?;
        self.speaker = speaker;
        Ok(())
    }

    /// A fault, unless the line was kept from an earlier run and can no longer be put right,
    /// or the game has ended in the middle of it.
    fn refuse(&mut self, item: &Item, cause: String) {
        let has_ended = self.truth().clock().over && !self.opening.clock().over;
        match item.origin.as_ref().filter(|_| !has_ended) {
            Some(origin) => self.faults.push(Fault::at(origin, self.files[origin.file], cause)),
            None => self.lapse(item, &cause),
        }
    }

    fn lapse(&mut self, item: &Item, cause: &str) {
        let side = item.command.side(self.truth().scenario());
        let words = format!("“{}” is not carried out; {cause}.", item.typed);
        let turn = if self.queue.is_empty() { self.last_turn() } else { self.truth().clock().turn };
        self.lapsed.push((self.referee.notices().len(), turn, side, words));
    }

    /// What did not go as ordered, and the side to be told. Of a wait, only the last is news, and
    /// only if the unit is still there.
    fn notes(&self) -> Vec<(u16, PostNote)> {
        let (truth, notices) = (self.truth(), self.referee.notices());
        let mut told = BTreeSet::new();
        let news = notices.iter().enumerate().rev().filter(|(_, notice)| {
            let is_there = truth[notice.unit].on_map() && truth[notice.unit].hex() == notice.hex;
            let stands = !self.referee.standing().tasks(notice.unit).is_empty();
            notice.setback != Setback::Waits || (is_there && stands && told.insert(notice.unit))
        });
        let scenario = truth.scenario();
        let news = news.map(|(place, notice)| {
            (
                place,
                self.turns.get(place).copied().unwrap_or(self.last_turn()),
                Some(scenario[notice.unit].side),
                notice.words(scenario),
            )
        });
        let mut notes: Vec<_> = self.lapsed.iter().cloned().chain(news).collect();
        notes.sort_by_key(|&(place, ..)| place);
        let note =
            |side, says| PostNote { kind: NoteKind::NotAsOrdered, side, line: String::new(), says };
        notes.into_iter().map(|(_, turn, side, words)| (turn, note(side, words))).collect()
    }
}

fn refused(cause: impl std::fmt::Display) -> String {
    format!("refused: {cause}")
}
