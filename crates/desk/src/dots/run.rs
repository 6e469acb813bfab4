//! Carrying out a batch of posts. It is done on a copy of the record, so a fault changes nothing.

use skedaddle_ai::own_seed;
use skedaddle_campaign::dots::Commander;
use skedaddle_files::dots::Record;
use skedaddle_files::{Nickname, Problem, Problems, Source};
use skedaddle_referee::Seat;
use skedaddle_referee::dots::{Referee, staff};
use skedaddle_rules::Side;
use skedaddle_rules::dots::{DotId, Game, Order, Refusal};

use super::batch::{Batch, Fault, Item};
use super::posts;
use super::{Adjudication, Desk, Note};
use crate::Draft;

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
        if run.referee.position().meeting().is_some() {
            return self.wait(run, record, files);
        }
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

    /// No post can be carried out until a battle is settled.
    fn wait(
        &self,
        mut run: Run,
        record: &mut Record,
        files: &[Source],
    ) -> Result<Adjudication, Problems> {
        let mut posts = self.umpires.iter().chain(files).map(Source::name);
        let early = posts.next().or(self.silent.first().map(|_| "--silent"));
        if let Some(name) = early.filter(|_| self.result.is_none()) {
            let cause = "a battle is waiting; give its roster or its record with --result, or `--result staff` to leave it to the staffs";
            return Err(Problem::with_file(name, cause).into());
        }
        let says =
            "another battle of the same half is waiting, so give the orders again after its result";
        run.told.not_as_ordered.extend(early.map(|_| Note {
            side: None,
            line: String::new(),
            says: says.into(),
        }));
        *record = run.referee.finish();
        Ok(run.told)
    }

    /// Carries out nothing, and says how the posts are read or what is wrong with them.
    pub fn peruse(&self, record: &Record, files: &[Source]) -> Result<Vec<String>, Problems> {
        let has_words = |post: &Source| !post.text().trim().is_empty();
        if !self.umpires.iter().chain(files).any(has_words) {
            return Ok(Vec::new());
        }
        // With no battle fought, it is quick enough for every keystroke.
        let told = Self { asks: true, ..self.clone() }.adjudicate(&mut record.clone(), files)?;
        Ok(told.readings())
    }

    /// Carries out nothing, and gives the posts in the strict form, with what was not understood.
    pub fn draft(&self, record: &Record, files: &[Source]) -> Result<Draft, Problems> {
        let referee = self.begin(record)?.referee;
        let batch = self.read(&referee, files);
        // What is to be done where a march ends is kept if the march would get there.
        let mut trial = Game::new(referee.position().clone(), 0);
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
            let is_away = |dot: &DotId| {
                item.meant.order.unit().is_some_and(|id| trial.position()[id].dot() != *dot)
            };
            if let Some(dot) = item.meant.at.filter(is_away) {
                lines.push(format!(
                    "# In a later turn, at {}: {order}\n",
                    record.theatre().country[dot].name
                ));
            } else {
                _ = trial.apply(&item.meant.order);
                lines.push(order + "\n");
            }
        }
        let silent = |side: &Side| {
            format!(
                "# There are no {side} orders, so give --silent {}.\n",
                side.to_string().to_lowercase()
            )
        };
        lines.extend(batch.silent.iter().map(silent));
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
            result.enter(&mut run.referee)?;
            run.catch_up(None)?;
        }
        Ok(run)
    }

    fn read(&self, referee: &Referee, files: &[Source]) -> Batch {
        let known: Vec<Nickname> =
            referee.record().entries().iter().flat_map(|entry| entry.nicknames.clone()).collect();
        posts::read(referee.position(), &known, self, files)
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
                    self.referee.leave_to(skills, &mut ())?;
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
    fn give(&mut self, Item { meant, side, typed, is_strict, .. }: &Item) -> Result<(), String> {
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
            && (meant.is_general || self.has_moved_on || !is_strict)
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
    use Refusal::{
        AlreadyBurned, Engaged, GameOver, HasTried, Late, NoBridge, NotOnMap, Routed, Spent,
    };
    matches!(
        refusal,
        GameOver | NotOnMap | Engaged | Spent | Late | Routed | NoBridge | AlreadyBurned | HasTried
    )
}
