//! What may follow an order's first act.

use skedaddle_rules::{Posture, Verb};
use winnow::Parser;
use winnow::combinator::{alt, eof, fail, opt, peek, preceded, repeat, terminated};
use winnow::token::any;

use crate::prose::grammar::act::{Said, act, journey};
use crate::prose::grammar::condition::{Clause, Link, clause};
use crate::prose::grammar::phrase::{
    Input, Parsed, Unread, begins, is_verb, modals, name, object, said, skip, subjects, verb,
};
use crate::prose::grammar::tail::Tail;
use crate::prose::remark::{is_colour, is_reason};
use crate::prose::syntax::{Act, Condition, Gait, Name, Plight};
use crate::prose::vocabulary::{EXCEPT, LEADS, PRONOUNS, Predicate, REASONS};
use crate::prose::words::Word;

use super::Builder;

impl Builder {
    /// Takes the next part of the order, and says whether there was one.
    pub(super) fn more(&mut self, input: &mut Input) -> Parsed<bool> {
        let start = *input;
        let is_apart = skip(input, ",|:");
        let after_mark = *input;
        if let Some(clause) = opt(clause).parse_next(input)? {
            return self.condition_after(clause, is_apart, start, input);
        } else if self.sentence.choice.is_some()
            && !self.is_otherwise
            && skip(input, "and/but? otherwise|or? else|and/but? if not|failing that")
        {
            self.is_otherwise = true;
            skip(input, ",|:");
            skip(input, PRONOUNS);
            modals(input);
            let verbless = preceded(peek(said("to|>|toward|back|on to")), |input: &mut Input| {
                journey(input, Gait::March, Posture::March, false)
            });
            alt((act, verbless)).parse_next(input).map(|said| self.add(said))?;
            return Ok(true);
        } else if let Some(not) =
            opt(preceded(said("and? not to?|instead of|rather than"), name)).parse_next(input)?
        {
            self.sentence.not = Some(not);
            return Ok(true);
        } else if let Some(names) =
            opt(preceded(said(EXCEPT), terminated(subjects, eof))).parse_next(input)?
        {
            self.sentence
                .subjects
                .extend(names.into_iter().map(|name| Name { is_excepted: true, ..name }));
            return Ok(true);
        } else if skip(input, "instead") {
            self.sentence.instead = true;
            return Ok(true);
        } else if let Some(lead) = opt(preceded(opt(said("with")), terminated(name, said(LEADS))))
            .parse_next(input)?
            .filter(|_| is_apart || after_mark[0].text == "with")
        {
            self.sentence.lead = Some(lead);
            self.sentence.reasons.push(after_mark[..after_mark.len() - input.len()].into());
            return Ok(true);
        }
        *input = after_mark;
        if self.formation(input, is_apart) {
            return Ok(true);
        }
        let is_then = skip(input, "and? then|and? after that|and? afterwards|and? thence|>");
        let is_joined = is_then
            || skip(input, "and|but")
            || is_apart
            || input.first().is_some_and(|word| word.bracketed || word.text.ends_with("ing"));
        let before = opt(terminated(clause, opt(said(",")))).parse_next(input)?;
        let is_other = name.parse_peek(input).is_ok_and(|(_, name)| name.words.len() > 1)
            || begins(input, "i|we")
            || (self.sentence.subjects.len() == 1 && begins(input, "they|theyll|both"));
        if !is_other {
            skip(input, PRONOUNS);
        }
        modals(input);
        if is_joined && before.is_none() && self.forbids(input) {
            return Ok(true);
        }
        let off = said("off").value(Act::Do(Verb::Exit, None));
        let is_place =
            terminated(name, peek(alt((eof.void(), said("via|by|then"))))).verify(|name| {
                is_then && name.words.iter().any(|word| word.name > 0 || word.hex().is_some())
            });
        let onward = preceded(
            peek(alt((
                said("to|on to|back to|toward|over|across|up|down|through"),
                is_place.void(),
            ))),
            |input: &mut Input| journey(input, Gait::March, Posture::March, false),
        );
        if is_joined
            && let Some(said) =
                opt(alt((act, onward.verify(|said| !said.is_unfinished), off.map(Said::from))))
                    .parse_next(input)?
        {
            let from = self.acts().len();
            self.since_then = if is_then { from } else { self.since_then };
            self.add(said);
            before.map_or(Ok(()), |clause| self.depend(clause, from, input))?;
            return Ok(true);
        }
        *input = after_mark;
        if !is_apart && self.forbids(input) || self.purpose(input) {
            return Ok(true);
        }
        *input = start;
        let before = input.len();
        Tail::read(input, <_>::default());
        Ok(input.len() < before)
    }

    /// Words on how a march is drawn up, which the rules see to: `Grimes last`, `on Hood's left`,
    /// `and keeps Custer off the road`.
    fn formation(&mut self, input: &mut Input, is_apart: bool) -> bool {
        let start = *input;
        let has_goal = self.acts().iter().any(|act| {
            matches!(act, Act::Go(way) if way.to.is_some()) || matches!(act, Act::Hold { .. })
        });
        let side = any.verify(|word: &Word| word.is_one_of("left right flank rear"));
        let flank = (
            said("on|to"),
            any,
            opt(any.verify(|word: &Word| word.bound)),
            side,
            opt(said("flank")),
        )
            .void()
            .verify(|()| has_goal);
        let last = (name, said("last out?|bringing up the rear")).void().verify(|()| is_apart);
        let is_more = |word: &Word| !word.is_one_of(", and then if unless until when but");
        let rest = repeat(1.., any.verify(is_more)).map(|()| ());
        let aim = (
            said("and? keep/keeps/keeping/stop/stops/prevent/prevents"),
            object,
            said("off|from|out|away"),
            rest,
        )
            .void()
            .verify(|()| has_goal);
        match alt((flank, last, aim)).take().parse_next(input) {
            Ok(words) => self.sentence.reasons.push(words.into()),
            Err(_) => *input = start,
        }
        input.len() < start.len()
    }

    /// A condition that comes after an act is about that act, unless another follows it.
    fn condition_after<'a>(
        &mut self,
        mut clause: Clause,
        is_apart: bool,
        start: Input<'a>,
        input: &mut Input<'a>,
    ) -> Parsed<bool> {
        let mut next = *input;
        skip(&mut next, ",");
        let is_case = clause.link == Link::Unless && skip(&mut next, "in which case|when");
        if is_case {
            clause.link = Link::If;
        }
        skip(&mut next, PRONOUNS);
        modals(&mut next);
        let has_own_act = (is_apart || is_case)
            && !self.sentence.acts.is_empty()
            && is_verb(next)
            && !begins(input, ", then/and/otherwise");
        if has_own_act {
            // `Holds, if pressed he falls back`.
            *input = next;
            let from = self.acts().len();
            act(input).map(|said| self.add(said))?;
            return self.depend(clause, from, input).map(|()| true);
        }
        if is_case {
            return fail(input);
        }
        let (last, since_then) = (self.last, self.since_then);
        let acts = self.acts();
        if let Condition::Free(at @ None) | Condition::Held(at @ None) = &mut clause.condition {
            *at = acts.iter().rev().find_map(|act| match act {
                Act::Go(way) | Act::Seize(way) => way.to.clone().or(way.via.last().cloned()),
                Act::Attack { target: at, .. } | Act::Hold { at, .. } => at.clone(),
                _ => None,
            });
        }
        let stays =
            |act: &Act| matches!(act, Act::Hold { at: None, .. } | Act::Do(Verb::Rearguard, None));
        let is_last_idle =
            last > since_then && acts.get(last..).is_some_and(|own| own.iter().all(stays));
        let is_about_fate =
            matches!(clause.condition, Condition::Own(plight) if plight != Plight::Won);
        let is_standing = |act: &Act| {
            matches!(
                act,
                Act::Hold { .. }
                    | Act::Cover(_)
                    | Act::Screen(_)
                    | Act::Wait(_)
                    | Act::Do(Verb::Rearguard, _)
            )
        };
        let from = if is_last_idle {
            // `Falls back to Glendale and digs in if pressed`.
            since_then
        } else if is_about_fate
            && last > since_then
            && !acts[since_then..last].iter().any(is_standing)
        {
            return Err(Unread(start.len()));
        } else {
            last
        };
        self.depend(clause, from, input)
            .map(|()| true)
            .map_err(|_| Unread(start.len() - usize::from(is_apart)))
    }

    /// `to attack Hill` is the next act. `to cover the ford` and `so that he is safe` only say why.
    fn purpose(&mut self, input: &mut Input) -> bool {
        let start = *input;
        let is_to = skip(input, "to|in order to");
        let is_unfinished = self.is_unfinished;
        let is_next = move |said: &Said| {
            is_unfinished
                || !matches!(
                    said.acts[..],
                    [] | [
                        Act::Cover(_)
                            | Act::Screen(_)
                            | Act::Obstruct(_)
                            | Act::Go(_)
                            | Act::Pin(_),
                        ..
                    ]
                )
        };
        let is_fight = is_to
            && matches!(
                verb.parse_peek(input),
                Ok((
                    _,
                    Predicate::Attack | Predicate::Bombard | Predicate::Embark | Predicate::Do(_)
                ))
            );
        let end = peek(alt((eof.void(), said(",|and|then|but|:"), clause.void())));
        if is_to && let Ok(said) = terminated(act.verify(is_next), end).parse_next(input) {
            self.add(said);
            return true;
        }
        *input = start;
        let is_bracketed = input.first().is_some_and(|word| word.bracketed);
        let ends = |&place: &usize| {
            let (word, rest) = (&input[place], &input[place + 1..]);
            let is_next = word.is_one_of("and while")
                && (is_verb(rest) || rest.first().is_some_and(|next| next.name > 0));
            if is_bracketed { !word.bracketed } else { word.is_one_of(", . ? but then") || is_next }
        };
        let (words, rest) = input.split_at((0..input.len()).find(ends).unwrap_or(input.len()));
        let is_why = begins(words, REASONS)
            || (is_to
                && words.get(1).is_some_and(|word| {
                    word.name == 0
                        && word.hex().is_none()
                        && !word.is_capital()
                        && word.text != "the"
                }));
        let is_one = !self.is_unfinished
            && !is_fight
            && words.len() > usize::from(is_why)
            && (is_reason(words, is_why, is_bracketed)
                || is_colour(words, self.sentence.acts.last()));
        if is_one {
            self.sentence.reasons.push(words.into());
            *input = rest;
        }
        is_one
    }
}
