//! One sitting at the desk: the docket's commands, given to the game one by one.

mod decisions;

use std::collections::{BTreeSet, VecDeque};

use skedaddle_rules::{Event, Game, Order, Position, Refusal, Side, UnitId};

use super::Adjudication;
use super::docket::{Docket, Fault, Item};
use crate::record::desk::{Command, Desk};
use crate::{Problem, Problems, Record, Source};

/// How the umpire wants orders carried out.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Sitting {
    /// The faces that real dice showed.
    pub dice: Vec<u8>,
    /// Stop at a decision that is the other player's, unless he has answered it.
    pub asks: bool,
    /// The umpire's own results and corrections, which are carried out first.
    pub umpires: Option<Source>,
    /// The player who will be shown any refusal. He is told only of his own lines.
    pub audience: Option<Side>,
    /// Keep the game going even when the withdrawing side has nobody left.
    pub plays_on: bool,
}

impl Sitting {
    /// Carries out orders from where the record ends, and adds them to it. Of several files, each
    /// is one side's half. If any line is at fault, the record is left as it was.
    pub fn hold(&self, record: &mut Record, files: &[Source]) -> Result<Adjudication, Problems> {
        let files: Vec<&Source> = self.umpires.iter().chain(files).collect();
        let mut game = record.game();
        game.set_umpired(true);
        game.give_dice(&self.dice);
        let mut desk = record.desk();
        let Docket { items, readings, passed_over, weeks, faults } =
            Docket::new(record, game.position(), &desk, &files, self.umpires.is_some());
        desk.waiting.clear();
        for week in weeks {
            desk.weeks.retain(|old| old.side != week.side);
            desk.weeks.push(week);
        }

        let mut umpire = Umpire {
            first: record.entries().len(),
            opening: game.position().clone(),
            record: record.clone(),
            speaker: Some(game.position().clock().side).filter(|_| !was_ruled(record)),
            game,
            desk,
            files: &files,
            terms: self,
            docket: items.into(),
            spare: Vec::new(),
            has_begun: false,
            held_up: [false; 2],
            ordered: BTreeSet::new(),
            notes: Vec::new(),
            seeded: false,
            faults,
        };
        if umpire.work_through().is_err() {
            let waiting = umpire.docket.drain(..).map(|item| (item.typed, item.command));
            umpire.desk.waiting = waiting.collect();
        } else {
            umpire.conclude();
        }
        umpire.record.keep_desk(&umpire.desk, umpire.first);
        for item in std::mem::take(&mut umpire.spare) {
            umpire.lapse_item(&item, "no such decision came up");
        }

        let Umpire { faults, first, notes, seeded, game, desk, .. } = umpire;
        if !faults.is_empty() {
            return Err(self.refusal(faults));
        }
        *record = umpire.record;
        let dice_left = game.dice_left();
        Ok(Adjudication { first, dice_left, seeded, readings, passed_over, notes, desk })
    }

    /// As much of what is wrong as its audience may be told.
    fn refusal(&self, mut faults: Vec<Fault>) -> Problems {
        faults
            .sort_by_key(|fault| (fault.file, fault.problem.line.as_ref().map(|(line, _)| *line)));
        let shown = |Fault { problem, told, .. }| match self.audience {
            None => Some(problem),
            side => told
                .filter(|(own, _)| Some(*own) == side)
                .map(|(_, message)| Problem { message, ..problem }),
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

/// Whether the last thing done, answers apart, was by the umpire's own hand.
fn was_ruled(record: &Record) -> bool {
    record.entries().iter().rfind(|entry| !entry.order.is_empty()).is_some_and(|entry| entry.umpire)
}

fn is_decided(position: &Position) -> bool {
    let mut army = position.scenario().army(position.scenario().withdrawing).peekable();
    let is_open = !position.clock().over && position.decision().is_none();
    is_open && army.peek().is_some() && !army.any(|unit| position[unit].in_play())
}

/// Play has stopped for a player's answer.
pub(super) struct Asked;

pub(super) struct Umpire<'a> {
    record: Record,
    /// How many entries it had before the sitting.
    first: usize,
    /// How things stood as the orders were written.
    pub opening: Position,
    pub game: Game,
    pub desk: Desk,
    files: &'a [&'a Source],
    terms: &'a Sitting,
    docket: VecDeque<Item>,
    /// Answers in a player's file, for decisions that have yet to come up.
    spare: Vec<Item>,
    /// Whose order brought on what is happening. None is the umpire.
    speaker: Option<Side>,
    /// Whether anything but answers has been given.
    has_begun: bool,
    /// By side, whether a hidden enemy has hindered a march.
    held_up: [bool; 2],
    /// The units that this sitting has given tasks in this half.
    pub ordered: BTreeSet<UnitId>,
    /// What did not go as ordered, and the side to be told.
    pub notes: Vec<(Option<Side>, String)>,
    seeded: bool,
    faults: Vec<Fault>,
}

impl Umpire<'_> {
    fn work_through(&mut self) -> Result<(), Asked> {
        let mut has_ended = false;
        while self.faults.len() < Problem::MOST {
            if !has_ended {
                self.take_standing();
            }
            self.settle()?;
            if std::mem::take(&mut has_ended) {
                // So that going back to this turn finds what stood then.
                self.record.keep_desk(&self.desk, self.first);
                continue;
            }
            let interrupted = std::mem::take(&mut self.desk.interrupted);
            self.carry_on(&interrupted)?;

            let Some(item) = self.docket.pop_front() else { break };
            if self.game.position().clock().over {
                if self.opening.clock().over {
                    self.refuse(&item, refused(Refusal::GameOver));
                    break;
                } else if !item.is_end() {
                    self.lapse_item(&item, "the game is over");
                }
                continue;
            }
            has_ended = item.is_end();
            self.obey(item)?;
        }
        Ok(())
    }

    fn obey(&mut self, item: Item) -> Result<(), Asked> {
        let scenario = self.record.scenario().clone();
        self.has_begun = true;
        let may_rule = item.origin.as_ref().is_some_and(|origin| origin.may_rule);
        let side = self.game.position().clock().side;
        let done = match (&item.command, item.command.order(&scenario)) {
            (Command::Plan(plan), _) => self.undertake(plan)?,
            // With no decision open, a player's choice of port would be the umpire's.
            (_, Some(order))
                if (order.is_answer() && item.owner.is_some())
                    || (self.game.position().is_ruling(&order)
                        && !order.is_ruling()
                        && !may_rule) =>
            {
                self.spare.push(item);
                return Ok(());
            }
            (_, Some(Order::End)) => {
                let units: Vec<UnitId> = self
                    .desk
                    .tasks
                    .iter()
                    .map(|&(unit, _)| unit)
                    .filter(|&unit| scenario[unit].side == side)
                    .collect();
                if let Err(asked) = self.carry_on(&units) {
                    self.docket.push_front(item);
                    return Err(asked);
                }
                self.ordered.clear();
                if self.game.position().clock().over {
                    return Ok(());
                }
                self.give(&Order::End).map_err(refused)
            }
            (_, Some(order)) => {
                if !self.game.position().is_ruling(&order) {
                    self.desk.tasks.retain(|(unit, _)| !order.units().contains(unit));
                }
                let given = self.give(&order);
                if let Err(refusal) = given
                    && !may_rule
                    && item.command.side(&scenario) == Some(side)
                    && self.has_learnt(side)
                {
                    self.lapse_item(&item, &refusal.to_string());
                    return Ok(());
                }
                given.map_err(|refusal| match (refusal, &order) {
                    (Refusal::TooFar(hex), &Order::March { unit, .. }) => format!(
                        "{}. For a march that goes on in later turns, write `{} marches to {hex}`",
                        refused(refusal),
                        scenario[unit].id
                    ),
                    _ => refused(refusal),
                })
            }
            (_, None) => Err("it cannot be read".into()),
        };
        if let Err(cause) = done {
            self.refuse(&item, cause);
        }
        Ok(())
    }

    /// A fault, unless the line was kept from an earlier sitting and can no longer be put right,
    /// or the game has ended in the middle of it.
    fn refuse(&mut self, item: &Item, cause: String) {
        let has_ended = self.game.position().clock().over && !self.opening.clock().over;
        match item.origin.as_ref().filter(|_| !has_ended) {
            Some(origin) => self.faults.push(Fault::at(origin, self.files[origin.file], cause)),
            None => self.lapse_item(item, &cause),
        }
    }

    fn lapse_item(&mut self, item: &Item, cause: &str) {
        let side = item.command.side(self.record.scenario());
        self.notes.push((side, format!("“{}” is not carried out; {cause}.", item.typed)));
    }

    /// Gives the game an order, and records it.
    pub fn give(&mut self, order: &Order) -> Result<(), Refusal> {
        let position = self.game.position();
        let speaker = if position.decision().is_some() {
            self.speaker
        } else {
            Some(position.clock().side).filter(|_| !position.is_ruling(order))
        };
        let real = self.game.dice_left().len();
        self.record.apply(&mut self.game, order, Vec::new())?;
        self.speaker = speaker;
        self.seeded |= self.game.rolls() > real;
        if let Some(wrong) = self.game.take_wrong_face() {
            let cause = format!("for `{}`, {wrong}", order.write(self.record.scenario()));
            self.faults.push(Fault::private(0, Problem::with_file("--dice", cause)));
        }

        let position = self.game.position();
        for event in self.game.events() {
            if let &Event::HeldUp { unit } = event {
                self.held_up[position.scenario()[unit].side as usize] = true;
            }
        }
        let is_retreat = |event: &&Event| matches!(event, Event::Retreated { .. });
        let driven: Vec<UnitId> =
            self.game.events().iter().filter(is_retreat).flat_map(Event::units).collect();
        self.desk.tasks.retain(|&(unit, _)| {
            let formation = &position.scenario()[unit];
            if driven.contains(&unit) {
                self.notes.push((
                    Some(formation.side),
                    format!("{}: its orders lapse, since it was driven.", formation.name),
                ));
            }
            position[unit].in_play() && !driven.contains(&unit) && !position.clock().over
        });
        self.conclude();
        Ok(())
    }

    /// Ends the game if nobody is left to get away, as the rules do where there is no umpire.
    fn conclude(&mut self) {
        if !self.terms.plays_on && is_decided(self.game.position()) {
            _ = self.give(&Order::Conclude);
        }
    }

    /// Whether a side has learnt anything of its enemy since its orders were written. To refuse
    /// one now would tell its player that, and let him write his half again.
    pub fn has_learnt(&self, side: Side) -> bool {
        let [then, now] = [&self.opening, self.game.position()].map(|truth| truth.seen_by(side));
        let has_moved = |unit| then[unit].place != now[unit].place;
        self.opening.hides()
            && (self.held_up[side as usize] || then.scenario().army(side.enemy()).any(has_moved))
    }
}

pub(super) fn refused(refusal: Refusal) -> String {
    format!("refused: {refusal}")
}
