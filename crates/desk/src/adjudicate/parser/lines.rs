//! What each thing that a line says comes to: a command, a fault, or words that are passed over.

use skedaddle_files::Command;
use skedaddle_rules::{Order, UnitId};

use super::{Author, NOT_HIS_HAND, Parser, Reader};
use crate::adjudicate::batch::{Origin, Reading};
use crate::adjudicate::revisions::Link;
use crate::prose::{Breadth, Context, Heading, Line, Meant, Saying, Sentence, Setting, remark};

impl Parser<'_> {
    /// Whether the lines below are still its author's.
    pub(super) fn take_line(&mut self, reader: &mut Reader, line: &Line) -> bool {
        let mut sayings = reader.post.sayings(line, self.names_of(reader));
        if let Some(Saying::Heading(Heading { side: Some(side), .. })) = sayings.first() {
            if let Some(owner) = reader.owner().filter(|owner| owner != side) {
                let cause =
                    format!("this is {side}, in a {owner} file; of several, each is one side's");
                self.fault(reader, &reader.origin(line.number, owner), cause);
                return false;
            }
            reader.headed = Some(*side);
            sayings = reader.post.sayings(line, self.names_of(reader));
        }

        let is_sentence =
            |saying: &&Saying| matches!(saying, Saying::Orders { .. } | Saying::Doubt(..));
        let sentences = sayings.iter().filter(is_sentence).count();
        let is_alone = sentences == 0 && sayings.iter().all(|saying| !saying.is_order());
        reader.context.begin_line();
        let mut sides = Vec::new();
        for saying in sayings {
            let mut origin = reader.origin(line.number, self.writer(reader));
            let (mut meant, typed) = match saying {
                Saying::Fault(cause) => (Err(cause), None),
                Saying::Doubt(typed, cause) => (Err(cause), Some(typed)),
                Saying::Strict(order) => (Ok(vec![(Meant::strict(order), Link::Strict)]), None),
                Saying::Orders { orders, typed, strict } => {
                    reader.context.begin_sentence();
                    let each = orders.iter().map(|order| self.understand(reader, order));
                    let (meant, faults): (Vec<_>, Vec<_>) = each.partition(Result::is_ok);
                    let faults: Vec<String> = faults.into_iter().filter_map(Result::err).collect();
                    let is_meant = !meant.is_empty();
                    let meant = match faults[..] {
                        [] => Ok(meant.into_iter().flatten().flatten().collect()),
                        _ => Err(strict.unwrap_or(faults.join("; "))),
                    };
                    origin.sentence = Some(typed.text.clone()).filter(|_| sentences > 1);
                    (meant, Some(typed).filter(|_| !is_meant))
                }
                other => {
                    self.take_aside(reader, line, other, &origin, is_alone);
                    continue;
                }
            };
            if let Some(order) = self.unseen_order(reader, line, &meant) {
                origin.cover = meant.err();
                meant = Ok(vec![(Meant::strict(order), Link::Strict)]);
            }
            if let Some(typed) = typed.filter(|_| meant.is_err()) {
                origin.sentence = Some(typed.text.clone()).filter(|_| sentences > 1);
                let may_chat = reader.post.has_prose
                    && reader.post.has_orders
                    && reader.author != Author::Umpire;
                let (names, writer) = (self.names_of(reader), self.writer(reader));
                let what = remark::judge(&typed.words, names, Some(writer), line.is_signature);
                if let Some(what) = what.filter(|_| may_chat) {
                    reader.context.follow_remark(&typed.words);
                    self.batch.passed_over.push(self.reading(&origin, typed.text, what));
                    continue;
                }
            }
            let taken = meant.and_then(|all| {
                all.into_iter().try_for_each(|(meant, link)| {
                    sides.extend(meant.command.side(self.truth().scenario()));
                    if self.truth().hides() && sides.first() != sides.last() {
                        return Err("under fog, give each side's orders lines of their own".into());
                    }
                    self.take_command(reader, line, origin.clone(), meant, link)
                })
            });
            reader.has_spoken = true;
            if let Err(cause) = taken {
                self.fault(reader, &origin, cause);
            }
        }
        true
    }

    fn reading(&self, origin: &Origin, typed: String, what: &str) -> Reading {
        let (place, turn) = (Some((origin.file, origin.line)), self.half.turn);
        Reading { place, turn, side: origin.writer, typed, meaning: what.into(), strict: false }
    }

    /// Something that is no order. A heading is shown only if it `is_alone` on its line.
    fn take_aside(
        &mut self,
        reader: &mut Reader,
        line: &Line,
        saying: Saying,
        origin: &Origin,
        is_alone: bool,
    ) {
        let heading = is_alone.then(|| self.reading(origin, line.typed(), "a heading"));
        match saying {
            Saying::Heading(own) => {
                self.set_context(reader, Context::headed(own.is_part), None);
                self.batch.passed_over.extend(heading);
                self.take_heading(reader, own, origin);
            }
            Saying::Address(who) if who.is_empty() => reader.context.end_label(),
            Saying::Address(who) => self.set_context(reader, Context::addressed(who), heading),
            Saying::Aside(text, what) => {
                self.batch.passed_over.push(self.reading(origin, text, what));
            }
            // The umpire's own notes are no part of a report.
            Saying::Comment(text) if !origin.may_rule => {
                self.batch.passed_over.push(self.reading(origin, text, "a comment"));
            }
            _ => {}
        }
    }

    /// A strict file has the umpire's results and the other side's answers too, and those may
    /// name units that the side whose half it is has never seen.
    fn unseen_order(
        &self,
        reader: &Reader,
        line: &Line,
        seen: &Result<Vec<(Meant, Link)>, String>,
    ) -> Option<Order> {
        if reader.author != Author::Strict
            || !self.truth().hides()
            || matches!(seen.as_deref(), Ok([(_, Link::Strict)]))
        {
            return None;
        }
        match reader.post.sayings(line, self.all).into_iter().next()? {
            Saying::Strict(order) => Some(order),
            _ => None,
        }
    }

    fn understand(
        &self,
        reader: &mut Reader,
        sentence: &Sentence,
    ) -> Result<Vec<(Meant, Link)>, String> {
        let (names, writer) = (self.names_of(reader), self.writer(reader));
        let Self { record, standing, .. } = *self;
        // A side's orders may come under its heading while the other's half has still to end.
        let is_next = writer != self.half.side && writer == self.truth().scenario().calendar.first;
        let turn = self.half.turn.saturating_add(is_next.into());
        let meant = reader
            .context
            .understand(sentence, Setting { names, writer, turn, standing, record })?;
        if sentence.is_ruling() && reader.author != Author::Umpire {
            return Err(NOT_HIS_HAND.into());
        }
        let is_under_orders = |&(unit, _): &(UnitId, Breadth)| {
            !standing.tasks(unit).is_empty() && !self.revisions.has(unit)
        };
        let is_doubtful = |meant: &Meant| {
            matches!(&meant.command, Command::Assign(own) if !own.keeps)
                && meant.units.iter().any(is_under_orders)
        };
        let link = match sentence {
            Sentence { goes_on: true, .. } if meant.iter().any(is_doubtful) => {
                return Err("this could follow the order that stands, or replace it; give the whole order again".into());
            }
            Sentence { goes_on: true, .. } => Link::Then,
            Sentence { instead: true, .. } => Link::Instead,
            _ if sentence.needs_subject() && sentence.not.is_none() => Link::Next,
            _ => Link::Fresh,
        };
        Ok(meant.into_iter().map(|meant| (meant, link)).collect())
    }
}
