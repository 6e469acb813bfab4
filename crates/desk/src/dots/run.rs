//! Carrying out a batch of posts. It is done on a copy of the record, so a fault changes nothing.

use skedaddle_ai::own_seed;
use skedaddle_campaign::dots::Commander;
use skedaddle_files::dots::Record;
use skedaddle_files::{Nickname, Problem, Problems, Source};
use skedaddle_referee::Seat;
use skedaddle_referee::dots::{Referee, staff};
use skedaddle_rules::Side;
use skedaddle_rules::dots::{Order, Refusal};

use super::posts::{self, Batch, Fault, Item};
use super::{Adjudication, Note, Settled};
use crate::Draft;

/// How a campaign's posts are to be adjudicated.
#[derive(Debug, Clone, Default)]
pub struct Desk {
    /// The umpire's own hand, which is carried out first.
    pub umpires: Option<Source>,
    /// Whether play stops at a battle, so that it can be fought elsewhere.
    pub asks: bool,
    /// What came of the battle that play has stopped at.
    pub result: Option<Settled>,
    /// The sides whose staffs are to play their next halves.
    pub silent: Vec<Side>,
    /// The one player who is to read any refusal.
    pub audience: Option<Side>,
}

struct Run<'a> {
    desk: &'a Desk,
    referee: Referee,
    told: Adjudication,
    silent: Vec<Side>,
    /// Whether anything has happened that the writers could not have foreseen.
    has_moved_on: bool,
}

impl Desk {
    /// Carries out some posts, and adds them to the record. A refusal leaves that as it was.
    pub fn adjudicate(
        &self,
        record: &mut Record,
        files: &[Source],
    ) -> Result<Adjudication, Problems> {
        let mut run = self.begin(record)?;
        let batch = self.read(&run.referee, files);
        self.refuse(&batch.faults)?;
        run.silent.extend(batch.silent.iter().filter(|side| !self.silent.contains(side)));
        run.told.passed_over = batch.passed_over;
        let sources: Vec<&Source> = self.umpires.iter().chain(files).collect();
        let mut faults = Vec::new();
        for item in &batch.items {
            item.side
                .inspect(|&side| run.has_moved_on |= run.referee.position().clock().side != side);
            run.catch_up(item.side)?;
            if let Err(cause) = run.give(item) {
                faults.push(Fault {
                    problem: sources[item.file].problem(item.line, cause),
                    side: item.side,
                    file: item.file,
                });
            }
        }
        self.refuse(&faults)?;
        run.catch_up(None)?;
        while let Some(side) =
            run.referee.position().to_act().filter(|side| run.silent.contains(side))
        {
            run.catch_up(Some(side.enemy()))?;
        }
        *record = run.referee.finish();
        record.keep_nicknames(run.told.first(), batch.nicknames);
        Ok(run.told)
    }

    /// Carries out nothing, and gives the posts in the strict form, with what was not understood.
    pub fn draft(&self, record: &Record, files: &[Source]) -> Result<Draft, Problems> {
        let batch = self.read(&self.begin(record)?.referee, files);
        let place =
            |fault: &Fault| (fault.file, fault.problem.line.as_ref().map_or(0, |(line, _)| *line));
        let mut faults = batch.faults.iter().peekable();
        let mut lines = Vec::new();
        let mark = |fault: &Fault| {
            let typed = fault.problem.line.as_ref().map_or("", |(_, typed)| typed);
            format!("# NOT UNDERSTOOD: {}\n# ? {typed}\n", fault.problem.message)
        };
        for item in &batch.items {
            let is_before = |fault: &&Fault| fault.file == item.file && place(fault).1 <= item.line;
            lines.extend(std::iter::from_fn(|| faults.next_if(is_before)).map(mark));
            let order = item.meant.order.write(record.theatre());
            lines.push(match item.meant.at {
                Some(dot) => {
                    format!("# Once it is at {}: {order}\n", record.theatre().country[dot].name)
                }
                None => order + "\n",
            });
        }
        lines.extend(faults.map(mark));
        Ok(Draft { text: lines.concat(), marked: batch.faults.len() })
    }

    /// Settles any battle that play has stopped at, so that the posts are read by what came of it.
    fn begin(&self, record: &Record) -> Result<Run<'_>, Problems> {
        let told = Adjudication::since(record.entries().len());
        let mut run = Run {
            desk: self,
            referee: Referee::umpired(record.clone()),
            told,
            silent: self.silent.clone(),
            has_moved_on: false,
        };
        if let Some(result) = &self.result {
            let outcome = result.outcome(&run.referee)?;
            run.referee.drop_battle();
            let entered = run.referee.submit(Seat::Umpire, &Order::Result(outcome.into()));
            entered.map_err(|refusal| Problem::with_file(result.name(), refusal))?;
        }
        run.catch_up(None)?;
        Ok(run)
    }

    fn read(&self, referee: &Referee, files: &[Source]) -> Batch {
        let known: Vec<Nickname> =
            referee.record().entries().iter().flat_map(|entry| entry.nicknames.clone()).collect();
        posts::read(referee.position(), &known, self.umpires.as_ref(), files, &self.silent)
    }

    /// A player is told only of his own lines.
    fn refuse(&self, faults: &[Fault]) -> Result<(), Problems> {
        let own =
            faults.iter().filter(|fault| self.audience.is_none() || fault.side == self.audience);
        let mut problems: Vec<Problem> = own.map(|fault| fault.problem.clone()).collect();
        problems.dedup();
        if problems.is_empty() && !faults.is_empty() {
            problems.push(Problem::with_file(
                "the orders",
                "they were not carried out; run this again without --side to see why",
            ));
        }
        if problems.is_empty() { Ok(()) } else { Err(Problems(problems)) }
    }
}

impl Run<'_> {
    /// Has the staffs fight any battle, and move for a silent side whose half comes before `next`'s.
    fn catch_up(&mut self, next: Option<Side>) -> Result<(), Problems> {
        loop {
            let (position, skills) =
                (self.referee.position(), staff(self.referee.record().players()));
            match position.to_act() {
                None if position.meeting().is_some() && !self.desk.asks => {
                    self.referee.leave_to(skills, &mut ())?
                }
                Some(side) if next == Some(side.enemy()) && self.silent.contains(&side) => {
                    self.silent.retain(|&own| own != side);
                    let mut staff = Commander::new(
                        skills[side as usize],
                        own_seed(self.referee.record().seed(), side),
                    );
                    self.referee.follow(&staff.half(&self.referee.view(side)), &mut ());
                }
                _ => return Ok(()),
            }
            self.has_moved_on = true;
        }
    }

    /// An order lapses, and is not refused, if its writer could not have known that it would fail.
    fn give(&mut self, Item { meant, side, typed, .. }: &Item) -> Result<(), String> {
        let position = self.referee.position();
        let (theatre, unit) = (position.theatre().clone(), meant.order.unit());
        let who = unit.map(|unit| format!("{}: ", theatre.roll[unit].name)).unwrap_or_default();
        let note = |says: String| Note { side: *side, line: typed.clone(), says };
        if position.meeting().is_some() && self.referee.record().entries().len() > self.told.first()
        {
            let says = "play has stopped at a battle before this half, so give it again afterwards";
            self.told.not_as_ordered.extend(unit.map(|_| note(says.into())));
            self.told.not_as_ordered.dedup();
            return Ok(());
        } else if let Some((dot, unit)) =
            meant.at.zip(unit).filter(|&(dot, unit)| position[unit].dot() != dot)
        {
            let rest = theatre.meaning(&[unit], &meant.order);
            self.told.not_as_ordered.push(note(format!(
                "{who}it has not reached {}, so order it again: {rest}",
                theatre.country[dot].name
            )));
            return Ok(());
        }
        let mut order = meant.order.clone();
        if let (
            Err(cause @ (Refusal::Late | Refusal::TrainCannotForce | Refusal::Spent)),
            Order::March { forced: forced @ true, .. },
        ) = (position.check(&order), &mut order)
            && (meant.is_general || self.has_moved_on || !Order::looks_strict(typed))
        {
            *forced = false;
            self.told
                .not_as_ordered
                .push(note(format!("{who}{cause}, so it marches at the usual pace")));
        }
        match self.referee.submit(side.map_or(Seat::Umpire, Seat::Side), &order) {
            Ok(()) => self.told.read(note(String::new()), &order, &theatre),
            Err(Refusal::GameOver) if self.has_moved_on && unit.is_none() => {}
            Err(refusal) if meant.is_general || (self.has_moved_on && may_lapse(&refusal)) => {
                self.told.not_as_ordered.push(note(format!("{who}{refusal}")));
            }
            Err(refusal) => return Err(format!("{who}{refusal}")),
        }
        let last = self.referee.record().entries().last();
        self.has_moved_on |= order == Order::End
            || last.is_some_and(|entry| entry.rolled)
            || unit.is_some_and(|id| self.referee.position().is_engaged(id));
        Ok(())
    }
}

fn may_lapse(refusal: &Refusal) -> bool {
    use Refusal::{AlreadyBurned, Engaged, GameOver, Late, NoBridge, NotOnMap, Routed, Spent};
    matches!(
        refusal,
        GameOver | NotOnMap | Engaged | Spent | Late | Routed | NoBridge | AlreadyBurned
    )
}
