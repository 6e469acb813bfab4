//! What an umpire asks of the desk: to carry out posts, or only to say how it reads them.

use std::collections::BTreeMap;
use std::ops::Range;

use skedaddle_files::{Command, Nickname, NoteKind, PostNote, Problem, Problems, Record, Source};
use skedaddle_referee::Referee;
use skedaddle_rules::Side;

use super::Run;
use crate::adjudicate::Adjudication;
use crate::adjudicate::batch::{Batch, Fault, Item, Reading};

/// How the umpire wants orders carried out.
#[derive(Debug, Clone, Default)]
pub struct Desk {
    /// The faces that real dice showed.
    pub dice: Vec<u8>,
    /// Stop at a decision that is the other player's, unless he has answered it.
    pub asks: bool,
    /// The umpire's own results and corrections, which are carried out first.
    pub umpires: Option<Source>,
    /// Whose each post is, if that is known. Each is then that side's whole half.
    pub writers: Vec<Side>,
    /// The player who will be shown any refusal. He is told only of his own lines.
    pub audience: Option<Side>,
    /// Keep the game going even when the withdrawing side has nobody left.
    pub plays_on: bool,
}

/// All that comes of a run, on a copy of the record.
pub(in crate::adjudicate) struct Trial {
    pub record: Record,
    /// How many entries that had before.
    pub first: usize,
    pub items: Vec<Item>,
    /// The standing orders that were all done at once, each with its entries.
    pub done: Vec<(Item, Range<usize>)>,
    pub faults: Vec<Fault>,
    /// Those that the posts have explained.
    pub nicknames: Vec<Nickname>,
    readings: Vec<Reading>,
    passed_over: Vec<Reading>,
    /// What did not go as ordered, each with its turn.
    setbacks: Vec<(u16, PostNote)>,
    dice_left: Vec<u8>,
    seeded: bool,
}

/// What the desk makes of some words in a post.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Perusal {
    /// The file's place in the list, in which the umpire's own is first.
    pub file: usize,
    /// The line, or 0 for the whole file.
    pub line: usize,
    /// The words.
    pub typed: String,
    /// What they are taken for, or what is wrong with them.
    pub says: String,
    /// Which of those it is.
    pub perused: Perused,
}

/// What some words in a post come to.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Perused {
    /// They are an order, with these commands.
    Read(Vec<Command>),
    /// They are none.
    PassedOver,
    /// They have to be mended.
    Fault,
}

impl Desk {
    /// Carries out orders from where the record ends, and adds them to it. Of several files, each
    /// is one side's half. If any line is at fault, the record is left as it was.
    pub fn adjudicate(
        &self,
        record: &mut Record,
        files: &[Source],
    ) -> Result<Adjudication, Problems> {
        let Trial {
            record: after,
            first,
            faults,
            readings,
            passed_over,
            setbacks,
            dice_left,
            seeded,
            ..
        } = self.trial(record, files);
        if !faults.is_empty() {
            return Err(self.refusal(faults));
        }
        let note = |kind, reading: Reading| {
            (
                reading.turn,
                PostNote { kind, side: reading.side, line: reading.typed, says: reading.meaning },
            )
        };
        let read = readings
            .into_iter()
            .map(|own| note(if own.strict { NoteKind::Strict } else { NoteKind::Read }, own));
        let passed = passed_over.into_iter().map(|own| note(NoteKind::PassedOver, own));
        let mut by_turn = BTreeMap::<u16, Vec<PostNote>>::new();
        for (turn, note) in read.chain(passed).chain(setbacks) {
            by_turn.entry(turn).or_default().push(note);
        }
        *record = after;
        for (turn, notes) in by_turn {
            record.keep_notes(first, turn, notes);
        }
        let (notes, standing) =
            (record.notes(first).cloned().collect(), record.standing(usize::MAX));
        Ok(Adjudication { first, dice_left, seeded, notes, standing })
    }

    /// How each line of some posts would be read, in order. Nothing is carried out.
    pub fn peruse(&self, record: &Record, files: &[Source]) -> Vec<Perusal> {
        let Trial { items, faults, readings, passed_over, .. } = self.trial(record, files);
        let mut all: Vec<Perusal> = Vec::new();
        for Reading { place, typed, meaning, .. } in readings {
            let (file, line) = place.unwrap_or_default();
            let is_own = |item: &&Item| {
                item.typed == typed
                    && item.origin.as_ref().is_some_and(|own| (own.file, own.line) == (file, line))
            };
            let perused = Perused::Read(
                items.iter().filter(is_own).map(|item| item.command.clone()).collect(),
            );
            match all
                .iter_mut()
                .rev()
                .find(|own| (own.file, own.line, &own.typed) == (file, line, &typed))
            {
                Some(own) => own.says = format!("{}; {meaning}", own.says),
                None => all.push(Perusal { file, line, typed, says: meaning, perused }),
            }
        }
        all.extend(passed_over.into_iter().map(|Reading { place, typed, meaning, .. }| {
            let (file, line) = place.unwrap_or_default();
            Perusal { file, line, typed, says: meaning, perused: Perused::PassedOver }
        }));
        for Fault { file, origin, problem, .. } in faults {
            let (line, whole) = problem.line.unwrap_or_default();
            let typed = origin.and_then(|origin| origin.sentence).unwrap_or(whole);
            // Words that are understood may still be refused.
            all.retain(|own| {
                own.perused == Perused::Fault
                    || (own.file, own.line) != (file, line)
                    || !typed.contains(&own.typed)
            });
            all.push(Perusal { file, line, typed, says: problem.message, perused: Perused::Fault });
        }
        all.sort_by_key(|own| (own.file, own.line));
        all
    }

    pub(in crate::adjudicate) fn trial(&self, record: &Record, files: &[Source]) -> Trial {
        let files: Vec<&Source> = self.umpires.iter().chain(files).collect();
        let mut referee = Referee::umpired(record.clone(), self.plays_on);
        referee.give_dice(&self.dice);
        let opening = referee.game().position().clone();
        let Batch { items, readings, passed_over, weeks, mut nicknames, faults } =
            Batch::read(record, &opening, referee.standing(), &files, self);
        let known = referee.standing().nicknames.clone();
        referee.keep_posted(Vec::new());
        referee.keep_nicknames(nicknames.clone());
        nicknames.retain(|new| !known.contains(new));
        for week in weeks {
            referee.note_week(week);
        }

        let mut run = Run::new(referee, &files, self.asks, items.clone(), faults);
        run.play();
        let setbacks = run.notes();
        let Run { referee, first, done, mut faults, .. } = run;
        let wrong_faces = referee.wrong_faces().iter();
        faults.extend(
            wrong_faces.map(|cause| Fault::private(0, Problem::with_file("--dice", cause))),
        );
        let (dice_left, seeded) = (referee.game().dice_left(), referee.used_the_seed());
        let record = referee.finish();
        Trial {
            record,
            first,
            items,
            done,
            faults,
            nicknames,
            readings,
            passed_over,
            setbacks,
            dice_left,
            seeded,
        }
    }

    /// As much of what is wrong as its audience may be told.
    fn refusal(&self, mut faults: Vec<Fault>) -> Problems {
        faults
            .sort_by_key(|fault| (fault.file, fault.problem.line.as_ref().map(|(line, _)| *line)));
        let shown = |Fault { mut problem, told, .. }| match self.audience {
            None => Some(problem),
            side => told.filter(|(own, _)| Some(*own) == side).map(|(_, message)| {
                problem.message = message;
                problem
            }),
        };
        let problems: Vec<Problem> =
            faults.into_iter().filter_map(shown).take(Problem::MOST).collect();
        if problems.is_empty() {
            let cause = "nothing is carried out, for a cause that is not this side's to know; run it without --side to see it";
            return Problem::with_file("--side", cause).into();
        }
        Problems(problems)
    }
}
