//! One sitting at the desk: the docket's commands, given to the game one by one.

use std::collections::{BTreeSet, VecDeque};

use skedaddle_rules::{Decision, Event, Game, Order, Position, Refusal, Side, UnitId};

use super::docket::{Docket, Item};
use super::{Adjudication, answers};
use crate::record::desk::{Answer, Command, Desk, StandingAnswer};
use crate::{Problem, Problems, Record, Source};

/// How the umpire wants orders carried out.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Sitting {
    /// The faces that real dice showed.
    pub dice: Vec<u8>,
    /// Stop at a decision that is the other player's, unless he has answered it.
    pub asks: bool,
    /// End the game once the withdrawing side has nobody left.
    pub concludes: bool,
}

impl Sitting {
    /// Carries out orders from where the record ends, and adds them to it. Of several files, each
    /// is one side's half. If any line is at fault, the record is left as it was.
    pub fn hold(&self, record: &mut Record, files: &[Source]) -> Result<Adjudication, Problems> {
        let mut game = record.game();
        game.set_umpired(true);
        game.give_dice(&self.dice);
        let mut desk = record.desk();
        let Docket { items, readings, warnings, faults } =
            Docket::new(record, game.position(), &desk, files);
        desk.waiting.clear();

        let mut umpire = Umpire {
            first: record.entries().len(),
            opening: game.position().clone(),
            record: record.clone(),
            speaker: Some(game.position().clock().side).filter(|_| !was_ruled(record)),
            game,
            desk,
            files,
            asks: self.asks,
            docket: items.into(),
            spare: Vec::new(),
            at: None,
            has_begun: false,
            ordered: BTreeSet::new(),
            notes: Vec::new(),
            seeded: false,
            warnings,
            faults,
        };
        if umpire.work_through().is_err() {
            let waiting = umpire.docket.drain(..).map(|item| (item.typed, item.command));
            umpire.desk.waiting = waiting.collect();
        } else if self.concludes && is_decided(umpire.game.position()) {
            _ = umpire.give(&Order::Conclude);
        }
        umpire.record.keep_desk(&umpire.desk, umpire.first);
        for item in std::mem::take(&mut umpire.spare) {
            let unused =
                item.at.map(|(file, line)| files[file].problem(line, "no such decision came up"));
            umpire.warnings.extend(unused);
        }

        let Umpire { mut faults, first, notes, seeded, warnings, game, desk, .. } = umpire;
        if !faults.is_empty() {
            faults.sort_by_key(|(file, fault)| (*file, fault.line.as_ref().map(|(line, _)| *line)));
            return Err(Problems(
                faults.into_iter().take(Problem::MOST).map(|(_, fault)| fault).collect(),
            ));
        }
        *record = umpire.record;
        Ok(Adjudication {
            first,
            dice_left: game.dice_left(),
            warnings,
            seeded,
            readings,
            notes,
            desk,
        })
    }
}

/// Whether the last thing done, answers apart, was by the umpire's own hand.
fn was_ruled(record: &Record) -> bool {
    record.entries().iter().rfind(|entry| !entry.order.is_empty()).is_some_and(|entry| entry.umpire)
}

fn is_decided(position: &Position) -> bool {
    let mut army = position.scenario().army(position.scenario().withdrawing).peekable();
    army.peek().is_some() && !army.any(|unit| position[unit].in_play()) && !position.clock().over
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
    files: &'a [Source],
    asks: bool,
    docket: VecDeque<Item>,
    /// Answers in a player's file, for decisions that have yet to come up.
    spare: Vec<Item>,
    /// The file and line being carried out.
    at: Option<(usize, usize)>,
    /// Whose order brought on what is happening. None is the umpire.
    speaker: Option<Side>,
    /// Whether anything but answers has been given.
    has_begun: bool,
    /// The units that this sitting has given tasks in this half.
    pub ordered: BTreeSet<UnitId>,
    /// What did not go as ordered, and the side to be told.
    pub notes: Vec<(Side, String)>,
    seeded: bool,
    warnings: Vec<Problem>,
    faults: Vec<(usize, Problem)>,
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
            self.at = item.at;
            if self.game.position().clock().over {
                if !(item.is_end() && item.owner.is_some()) && item.at.is_some() {
                    self.refuse(&item, refused(Refusal::GameOver));
                    break;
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
        let done = match (&item.command, item.command.order(&scenario)) {
            (Command::Plan(plan), _) => self.undertake(plan)?,
            (_, Some(order)) if order.is_answer() && item.owner.is_some() => {
                self.spare.push(item);
                return Ok(());
            }
            (_, Some(Order::End)) => {
                let side = self.game.position().clock().side;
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
                self.give(&Order::End).map_err(refused)
            }
            (_, Some(order)) => {
                if !self.game.position().is_ruling(&order) {
                    self.desk.tasks.retain(|(unit, _)| !order.units().contains(unit));
                }
                self.give(&order).map_err(|refusal| match (refusal, &order) {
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

    /// A fault, unless the line was kept from an earlier sitting and can no longer be put right.
    fn refuse(&mut self, item: &Item, cause: String) {
        if let Some((file, line)) = item.at {
            return self.faults.push((file, self.files[file].problem(line, cause)));
        }
        let side =
            item.command.side(self.record.scenario()).unwrap_or(self.game.position().clock().side);
        self.notes.push((side, format!("“{}” is not carried out; {cause}.", item.typed)));
    }

    fn take_standing(&mut self) {
        while let Some(item) = self.docket.pop_front_if(|item| item.is_standing()) {
            let scenario = self.record.scenario();
            let (side, units, new) = match item.command {
                Command::Standing(new) => (new.side, new.units.clone(), Some(new)),
                Command::Cancel { side, units } => {
                    self.desk.tasks.retain(|(unit, _)| {
                        scenario[*unit].side != side || !(units.is_empty() || units.contains(unit))
                    });
                    (side, units, None)
                }
                _ => continue,
            };
            let is_retreat =
                |standing: &StandingAnswer| matches!(standing.answer, Answer::Toward(_));
            self.desk.answers.retain_mut(|old| {
                if old.side != side
                    || new.as_ref().is_some_and(|new| is_retreat(new) != is_retreat(old))
                {
                    return true;
                }
                if units.is_empty() || old.units.is_empty() {
                    return !units.is_empty() || (new.is_some() && !old.units.is_empty());
                }
                old.units.retain(|unit| !units.contains(unit));
                !old.units.is_empty()
            });
            self.desk.answers.extend(new);
        }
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
            let cause = format!("--dice: {wrong}");
            self.faults.push(match self.at {
                Some((file, line)) => (file, self.files[file].problem(line, cause)),
                None => (0, Problem::with_file("--dice", wrong)),
            });
        }

        let position = self.game.position();
        let is_retreat = |event: &&Event| matches!(event, Event::Retreated { .. });
        let driven: Vec<UnitId> =
            self.game.events().iter().filter(is_retreat).flat_map(Event::units).collect();
        self.desk.tasks.retain(|&(unit, _)| {
            let formation = &position.scenario()[unit];
            if driven.contains(&unit) {
                self.notes.push((
                    formation.side,
                    format!("{}: its orders lapse, since it was driven.", formation.name),
                ));
            }
            position[unit].in_play() && !driven.contains(&unit) && !position.clock().over
        });
        Ok(())
    }

    /// Has every open decision made: by a line, by a standing answer, or by default.
    pub fn settle(&mut self) -> Result<(), Asked> {
        loop {
            while self.docket.front().is_some_and(|item| self.repeats_route(item)) {
                self.docket.pop_front();
            }
            let Some(side) = self.game.position().decision().and(self.game.position().to_act())
            else {
                return Ok(());
            };
            if let Some((item, reply)) = self.take_reply(side) {
                let outer = std::mem::replace(&mut self.at, item.at);
                if let Err(cause) = reply.and_then(|order| self.give(&order).map_err(refused)) {
                    self.refuse(&item, cause);
                }
                self.at = outer;
                continue;
            }
            let view = self.game.view();
            let standing =
                answers::standing(view, &self.desk).filter(|order| view.check(order).is_ok());
            let is_his = self.asks && self.speaker != Some(side) && self.faults.is_empty();
            if standing.is_none() && is_his && view.answers().len() > 1 {
                return Err(Asked);
            }
            let order = standing.unwrap_or_else(|| view.default_order());
            if let Err(refusal) = self.give(&order) {
                self.faults.push((0, Problem::with_file("the record", refused(refusal))));
                return Err(Asked);
            }
        }
    }

    /// The next line, if it answers. So may a later one that the decider has meant for this.
    fn take_reply(&mut self, decider: Side) -> Option<(Item, Result<Order, String>)> {
        let view = self.game.view();
        let reply = |item: &Item| {
            answers::reply(view, &item.command)
                .filter(|_| item.owner.is_none_or(|owner| owner == decider))
        };
        if let Some(place) = self.spare.iter().position(|item| reply(item).is_some()) {
            let item = self.spare.remove(place);
            return reply(&item).map(|reply| (item, reply));
        }
        let is_answer = |item: &Item| {
            item.command.order(view.scenario()).is_some_and(|order| order.is_answer())
        };
        let is_meant = |place: usize, item: &Item| {
            let knew_of_it = !self.has_begun && item.at.is_some();
            place == 0 || knew_of_it || (item.owner.is_some() && is_answer(item))
        };
        let ends_search = |item: &&Item| item.is_end() && item.owner.is_none() && item.at.is_some();
        let near = self.docket.iter().take_while(|item| !ends_search(item)).enumerate();
        let (place, reply) = near
            .filter(|&(place, item)| is_meant(place, item))
            .find_map(|(place, item)| Some((place, reply(item)?)))?;
        Some((self.docket.remove(place)?, reply))
    }

    /// A stack retreats together, so naming the same route for each of its units is harmless.
    fn repeats_route(&self, item: &Item) -> bool {
        let (units, is_same): (Vec<UnitId>, Box<dyn Fn(&[skedaddle_rules::Hex]) -> bool>) =
            match (&item.command, item.command.order(self.record.scenario())) {
                (_, Some(Order::Retreat { unit, hexes })) => {
                    (vec![unit], Box::new(move |route| route == hexes))
                }
                (Command::Plan(plan), _) if plan.retires => {
                    (plan.units.clone(), Box::new(|route| plan.ends_at(route.last())))
                }
                _ => return false,
            };
        let has_all = |party: &[UnitId]| units.iter().all(|unit| party.contains(unit));
        let chosen = matches!(self.game.position().decision(), Some(Decision::Retreat(driven))
            if driven.parties.iter().any(|party| party.chosen && has_all(&party.units) && is_same(&party.hexes)));
        let taken = |event: &Event| {
            matches!(event, Event::Retreated { legs, .. }
                if has_all(&event.units()) && is_same(&legs.iter().map(|leg| leg.hex).collect::<Vec<_>>()))
        };
        chosen || self.record.entries().last().is_some_and(|entry| entry.events.iter().any(taken))
    }
}

pub(super) fn refused(refusal: Refusal) -> String {
    format!("refused: {refusal}")
}
