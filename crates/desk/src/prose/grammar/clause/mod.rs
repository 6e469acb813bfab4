//! Who is to do what, and on what condition.

mod opening;
mod sequel;

use skedaddle_rules::Posture;
use winnow::combinator::fail;

use crate::prose::grammar::act::Said;
use crate::prose::grammar::condition::{Clause, Link};
use crate::prose::grammar::phrase::{Input, Parsed, begins, is_verb, skip};
use crate::prose::syntax::{Act, Choice, Condition, Name, Sentence, Time};
use crate::prose::vocabulary::{CORPS_WORDS, NO_ATTACK};

use crate::prose::grammar::is_road;
use crate::prose::words::keys;

pub const OTHERWISE: &str = "otherwise|or? else|if not|failing that";

/// The three ways in which an order begins.
#[derive(Clone, Copy)]
pub enum Form {
    /// `Kearny moves to Glendale`, `Kearny: hold` or `Kearny → Glendale`.
    SubjectFirst,
    /// `Then embark`, or `Attack Kearny with Hill`.
    NoSubject,
    /// `Move Kearny to Glendale`.
    VerbFirst,
}

#[derive(Default)]
struct Builder {
    sentence: Sentence,
    /// Where the acts of the last verb begin, and those since the last `then`.
    last: usize,
    since_then: usize,
    is_unfinished: bool,
    is_otherwise: bool,
    /// Others are to go along for only a part of it.
    is_muddled: bool,
    about: Vec<Name>,
    arriving: Vec<Name>,
}

pub fn order(input: &mut Input, form: Form) -> Parsed<Sentence> {
    let (mut builder, start) = (Builder::default(), *input);
    builder.open(input)?;
    match form {
        Form::SubjectFirst => builder.subject_first(input)?,
        Form::NoSubject => builder.no_subject(input)?,
        Form::VerbFirst => builder.verb_first(input)?,
    }
    while builder.more(input)? {}
    builder.bring_corps(&start[..start.len() - input.len()]);
    builder.finish(input)
}

impl Builder {
    fn acts(&mut self) -> &mut Vec<Act> {
        match &mut self.sentence.choice {
            Some(choice) if self.is_otherwise => &mut choice.otherwise,
            _ => &mut self.sentence.acts,
        }
    }

    fn add(&mut self, mut said: Said) {
        // `Force march` by itself is how the march before or after it is made.
        let is_pace = |acts: &[Act]| matches!(acts.last(), Some(Act::Go(way)) if way.manner.forced && way.to.is_none() && way.via.is_empty() && way.posture == Posture::March);
        let (is_unfinished, since_then) = (said.is_unfinished, self.since_then);
        let acts = self.acts();
        if is_pace(acts)
            && let Some(Act::Go(way)) = said.acts.first_mut()
        {
            way.manner.forced = true;
            acts.pop();
        } else if is_pace(&said.acts)
            && let Some(Act::Go(way)) = acts.last_mut()
        {
            way.manner.forced = true;
            return;
        }
        // `Delays, falling back on Glendale`.
        if since_then < acts.len()
            && let (Some(Act::Go(first)), Some(Act::Go(next))) =
                (acts.last(), said.acts.first_mut())
            && (first.posture, first.to.is_none(), first.via.is_empty())
                == (Posture::Delay, true, true)
        {
            next.posture = Posture::Delay;
            acts.pop();
        }
        // `Takes the pike and marches to Glendale` is one march.
        if let (Some(Act::Go(first)), Some(Act::Go(next) | Act::Seize(next))) =
            (acts.last_mut(), said.acts.first_mut())
            && first.to.is_none()
            && first.posture == Posture::March
            && (next.to.is_some() || next.posture != Posture::March)
        {
            next.via.splice(..0, first.via.drain(..));
            next.manner.forced |= first.manner.forced;
            next.manner.by_road |= first.manner.by_road;
            acts.pop();
        }
        // `Goes down the pike and attacks Hill` goes only as far as him.
        if let Some(Act::Go(first)) = acts.last_mut()
            && first.to.is_none()
            && first.via.iter().all(is_road)
        {
            first.to = said
                .acts
                .first()
                .and_then(|act| match act {
                    Act::Attack { target: at, .. }
                    | Act::Pin(at)
                    | Act::Hold { at, .. }
                    | Act::Embark { at, .. }
                    | Act::Do(_, at) => at.clone(),
                    Act::Cover(at) => Some(at.clone()),
                    _ => None,
                })
                .filter(|_| first.posture != Posture::Delay && !first.via.is_empty());
            let is_lost =
                first.to.is_none() && !first.via.is_empty() && first.posture == Posture::March;
            if is_lost
                && matches!(
                    said.acts.first(),
                    Some(Act::Follow(_) | Act::Support(_) | Act::Bombard { .. })
                )
            {
                acts.pop();
            }
        }
        let is_muddled = !said.with.is_empty()
            && !said.acts.is_empty()
            && acts.iter().any(|act| !matches!(act, Act::Wait(_)));
        let (before, is_empty) = (acts.len(), said.acts.is_empty());
        acts.append(&mut said.acts);
        self.last = if is_empty { self.last } else { before };
        self.is_muddled |= is_muddled;
        self.is_unfinished = is_unfinished || (self.is_unfinished && is_empty);
        self.sentence
            .subjects
            .extend(said.with.into_iter().map(|name| Name { is_companion: true, ..name }));
    }

    /// Has the acts `from` one on wait for a condition, or depend on it.
    fn depend(&mut self, clause: Clause, from: usize, input: &mut Input) -> Parsed<()> {
        let Clause { link, condition, about } = clause;
        // `When Holmes arrives, send him to Glendale`.
        if let Condition::Arrives(who, _) = &condition {
            self.arriving.clone_from(who);
        }
        let waits = match condition {
            Condition::Able => return Ok(()),
            Condition::Own(_) | Condition::Odds(_) => false,
            Condition::Time(_) | Condition::Arrives(..) | Condition::Passed(_) => true,
            Condition::Free(_) | Condition::Held(_) | Condition::Leaves(_) => link == Link::When,
        };
        let is_now =
            matches!(condition, Condition::Free(_) | Condition::Held(_) | Condition::Odds(_));
        if (link == Link::Unless && !is_now) || (!waits && self.sentence.choice.is_some()) {
            return fail(input);
        }
        if waits {
            let from = from.min(self.acts().len());
            self.acts().insert(from, Act::Wait(condition));
            self.last += usize::from(self.last >= from && from + 1 < self.acts().len());
        } else {
            // `Whenever` makes a question about a place one that goes on being asked.
            let condition = match condition {
                Condition::Free(at @ Some(_)) if link == Link::Whenever => Condition::Leaves(at),
                other => other,
            };
            self.sentence.choice = Some(Choice {
                condition,
                from,
                is_reversed: link == Link::Unless,
                otherwise: Vec::new(),
            });
            self.about = about;
        }
        Ok(())
    }

    fn forbids(&mut self, input: &mut Input) -> bool {
        let does = skip(input, NO_ATTACK);
        while does
            && skip(
                input,
                "yet|just yet|this turn|for now|anything|anyone|anybody|him|them|it|at all|please|though|the enemy",
            )
        {}
        // There is no attack later either, unless one is ordered.
        if does && begins(input, "until|before|without") {
            let (reason, rest) = input.split_at(
                input.iter().position(|word| word.is_one_of(", then")).unwrap_or(input.len()),
            );
            self.sentence.reasons.push(reason.into());
            *input = rest;
        }
        self.sentence.no_attack |= does;
        does
    }

    /// In `Reno moves with his whole corps` it is the corps that he is in.
    fn bring_corps(&mut self, words: Input) {
        let is_his = |place: &usize| {
            let rest = &words[*place..];
            (begins(rest, "with|:") || is_verb(rest))
                && begins(&rest[1..], "his own? whole/entire? corps/wing")
        };
        let Some(place) = (0..words.len()).find(is_his) else { return };
        let corps = words[place..].iter().find(|word| word.is_one_of("corps wing"));
        self.sentence.subjects.retain(|name| !name.has("his"));
        if let ([name], Some(corps)) = (&mut self.sentence.subjects[..], corps)
            && !name.has(CORPS_WORDS)
        {
            name.words.push(corps.clone());
        }
    }

    fn finish(mut self, input: &mut Input) -> Parsed<Sentence> {
        let Sentence { subjects, acts, no_attack, pronoun, .. } = &mut self.sentence;
        // In `at noon tomorrow` the day comes first.
        for place in 1..acts.len() {
            if let [Act::Wait(Condition::Time(_)), Act::Wait(Condition::Time(Time::Tomorrow))] =
                acts[place - 1..=place]
            {
                acts.swap(place - 1, place);
            }
        }
        if subjects.is_empty() {
            subjects.append(&mut self.about);
        }
        if subjects.is_empty()
            && matches!(acts[..], [Act::Wait(_), ..])
            && self.arriving.iter().any(|name| !name.is("he it they"))
            && pronoun.take().is_some()
        {
            subjects.append(&mut self.arriving);
        }
        // A condition is about the unit that acts on it.
        let is_same = |(a, b): (&Name, &Name)| keys(&a.words) == keys(&b.words);
        let is_own =
            self.about.len() <= subjects.len() && self.about.iter().zip(&*subjects).all(is_same);
        let has_order = *no_attack || !acts.iter().all(|act| matches!(act, Act::Wait(_)));
        if is_own && has_order && !self.is_unfinished && !self.is_muddled {
            Ok(self.sentence)
        } else {
            fail(input)
        }
    }
}
