//! What one line of a post says: a heading, talk, or orders.

use skedaddle_rules::dots::Order;

use super::{Author, Post, Reader, is_meant_as_strict};
use crate::dots::Note;
use crate::dots::meaning::Meant;
use crate::prose::syntax::{Act, Name, Sentence};
use crate::prose::{Breadth, Heading, Line, Saying, remark};

impl Reader<'_> {
    fn pass_over(&mut self, post: &Post, typed: String, what: &str) {
        self.batch.passed_over.push(Note {
            side: self.writer(post),
            line: typed,
            says: what.into(),
        });
    }

    pub(super) fn take_line(&mut self, post: &mut Post, line: &Line) -> Result<(), String> {
        let typed = line.typed();
        let strict = Order::looks_strict(&typed)
            .then(|| Order::read(&typed, self.book(post).view.theatre()));
        if let Some(Ok(orders)) = strict {
            // `March Gordon to Marlboro.` reads as one too, and is still prose.
            let is_strict = !typed.ends_with('.') && is_meant_as_strict(&typed);
            return self.give(
                post,
                line,
                &typed,
                orders.into_iter().map(Meant::from).collect(),
                is_strict,
            );
        }
        let mut sayings = post.text.sayings(line, &self.book(post).names);
        if let Some(Saying::Heading(heading)) = sayings.first() {
            self.take_heading(post, *heading, line)?;
            sayings = post.text.sayings(line, &self.book(post).names);
        }
        let read = sayings.into_iter().try_for_each(|saying| self.take_saying(post, line, saying));
        read.map_err(|cause| {
            strict.and_then(Result::err).filter(|_| is_meant_as_strict(&typed)).unwrap_or(cause)
        })
    }

    fn take_heading(
        &mut self,
        post: &mut Post,
        heading: Heading,
        line: &Line,
    ) -> Result<(), String> {
        match (heading.side, post.author) {
            (Some(side), Author::Side(owner)) if side != owner => {
                return Err(format!(
                    "this is {side}, in a {owner} file; of two files, each is one side's"
                ));
            }
            (Some(side), Author::Players) => {
                if side != self.side && self.has_orders {
                    self.end(post, line.number);
                }
                post.headed = Some(side);
            }
            _ => {}
        }
        (post.subject, post.addressed) = (None, None);
        heading.misfit(self.turn, self.books[2].view.roll()).map_or(Ok(()), Err)
    }

    fn take_saying(&mut self, post: &mut Post, line: &Line, saying: Saying) -> Result<(), String> {
        let (cause, typed) = match saying {
            Saying::Fault(cause) => return Err(cause),
            Saying::Heading(_) | Saying::Comment(_) => return Ok(()),
            Saying::Address(who) => {
                (post.subject, post.addressed) = (None, (!who.is_empty()).then_some(who));
                return Ok(());
            }
            Saying::Aside(text, what) => {
                self.pass_over(post, text, what);
                return Ok(());
            }
            Saying::Strict(skedaddle_rules::Order::End) => {
                return self.give(post, line, "end", vec![Order::End.into()], true);
            }
            // A battle's strict orders that are a campaign's too have been taken already.
            Saying::Strict(_) => {
                return Order::read(&line.typed(), self.book(post).view.theatre()).map(drop);
            }
            Saying::Doubt(typed, cause) => (cause, typed),
            Saying::Orders { mut orders, typed, .. } => {
                // On a battlefield a unit that deploys only holds its ground, and the grammar says no more.
                let deploys = typed.words.iter().any(|word| {
                    ["deploy", "dig", "entrench", "defend"]
                        .iter()
                        .any(|stem| word.text.starts_with(stem))
                });
                for act in orders.iter_mut().flat_map(|sentence| &mut sentence.acts) {
                    if deploys && matches!(act, Act::Hold { at: None, .. }) {
                        *act = Act::Do(skedaddle_rules::Verb::Deploy, None);
                    }
                }
                let before = self.batch.items.len();
                let given = orders.iter().try_for_each(|sentence| {
                    let meant = self.understand(post, sentence)?;
                    self.give(post, line, &typed.text, meant, false)
                });
                match given {
                    Err(cause) if self.batch.items.len() == before => (cause, typed),
                    other => return other,
                }
            }
        };
        let what = remark::judge(
            &typed.words,
            &self.book(post).names,
            self.writer(post),
            line.is_signature,
        );
        let may_chat =
            post.author != Author::Umpire && post.text.has_prose && post.text.lines.len() > 1;
        let what = what.filter(|_| may_chat).ok_or(cause)?;
        self.pass_over(post, typed.text, what);
        Ok(())
    }

    fn understand(&self, post: &mut Post, sentence: &Sentence) -> Result<Vec<Meant>, String> {
        if matches!(sentence.acts[..], [Act::End]) {
            return Ok(vec![Order::End.into()]);
        } else if sentence.retracts {
            return Err("say which unit is to do what; a later order replaces an earlier".into());
        }
        let (book, writer) = (self.book(post), self.writer(post).unwrap_or(self.side));
        let is_for_all = sentence.acts.iter().all(|act| {
            matches!(
                act,
                Act::Do(skedaddle_rules::Verb::Skedaddle | skedaddle_rules::Verb::Surrender, _)
                    | Act::KeepGoing
                    | Act::Again
            )
        });
        let (mut units, mut breadth) = match (&post.addressed, &post.subject) {
            _ if !sentence.needs_subject() && sentence.pronoun.is_none() => {
                (Vec::new(), Breadth::Unit)
            }
            (Some(who), _) => book.subjects(who, writer)?,
            _ if is_for_all && sentence.pronoun.is_none() => {
                (book.view.on_map(writer).collect(), Breadth::Army)
            }
            (_, Some(last)) if sentence.goes_on || sentence.pronoun.is_some() => last.clone(),
            _ => return Err("this does not say who is to do it".into()),
        };
        let helpers = sentence
            .acts
            .iter()
            .flat_map(|act| if let Act::Attack { with, .. } = act { &with[..] } else { &[] });
        let named: Vec<Name> = sentence
            .subjects
            .iter()
            .chain(helpers)
            .filter(|name| !name.is("he they it"))
            .cloned()
            .collect();
        let (more, wider) = book.subjects(&named, writer)?;
        units.extend(more.into_iter().filter(|id| !units.contains(id)).collect::<Vec<_>>());
        breadth = breadth.max(wider);
        post.subject = Some((units.clone(), breadth));
        let earlier: Vec<Meant> =
            self.batch.items[post.first..].iter().map(|item| item.meant.clone()).collect();
        book.orders(sentence, &units, breadth, &earlier)
    }
}
