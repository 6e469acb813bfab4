//! An order as far as its first act.

use skedaddle_rules::Posture;
use winnow::Parser;
use winnow::combinator::{alt, fail, not, opt, peek, preceded, terminated};
use winnow::token::any;

use crate::prose::grammar::act::{act, correction, journey, rest};
use crate::prose::grammar::condition::clause;
use crate::prose::grammar::phrase::{
    Input, Parsed, begins, hex, is_verb, modals, name, said, skip, subjects, verb,
};
use crate::prose::syntax::{Act, Gait, Name, Pronoun};
use crate::prose::vocabulary::{
    AT, COMPASS, CORPS_WORDS, IDLE, INSTEAD, NOBODY, OPENERS, PRONOUNS, Predicate, REARGUARD, TO,
    WITH,
};
use crate::prose::words::Word;

use super::Builder;

/// What stands for all those in a heading or a label: `Keyes: both divisions march`.
const THOSE: &str =
    "both/all/whole/entire two/three/four? his/their? divisions/brigades/corps|both/all of them";

const SENDS_HIM: &str = "send/pull/put/bring/move/get/march/withdraw him/them/it";

impl Builder {
    /// Openers, and any conditions that come first.
    pub(super) fn open(&mut self, input: &mut Input) -> Parsed<()> {
        loop {
            self.sentence.goes_on |= begins(input, "then|and then|after that|afterwards");
            if let Some(clause) =
                opt(terminated(clause, opt(said(",|:|,? then")))).parse_next(input)?
            {
                self.depend(clause, 0, input)?;
            } else if skip(input, "scratch/cancel/ignore/forget/belay that|make that") {
                (self.sentence.instead, self.sentence.retracts) = (true, true);
            } else if skip(input, INSTEAD) {
                self.sentence.instead = true;
            } else if input.first().is_none_or(|word| word.name > 0)
                || begins(input, "first/well corps")
                || !skip(input, OPENERS) && !skip(input, "after that|afterwards|,|:")
            {
                return Ok(());
            }
        }
    }

    pub(super) fn subject_first(&mut self, input: &mut Input) -> Parsed<()> {
        if let Some(nobody) = opt(said(NOBODY).take()).parse_next(input)? {
            let everyone =
                Word { text: "everyone".into(), stem: "everyone".into(), ..nobody[0].clone() };
            let other = nobody.iter().filter(|word| word.is_one_of("else other")).cloned();
            self.sentence.subjects =
                vec![Name::new(&[everyone].into_iter().chain(other).collect::<Vec<_>>())];
            self.sentence.no_attack = true;
            return Ok(());
        }
        self.sentence.is_body = skip(input, "any of");
        let is_acting = |input: &mut Input| {
            skip(input, ":");
            modals(input);
            verb(input)
        };
        let posted =
            terminated(said(REARGUARD).take(), peek(is_acting)).map(|words| vec![Name::new(words)]);
        let start = *input;
        // `I` may be a corps, or the number of a paragraph.
        let pronoun = terminated(
            preceded(not(said("i corps|i :")), alt((said(THOSE), said(PRONOUNS)))),
            not(name),
        );
        let corps =
            terminated(said("i").take(), peek(said(":"))).map(|words| vec![Name::new(words)]);
        let mut who =
            alt((pronoun.value(Vec::new()), corps, posted, subjects)).parse_next(input)?;
        if who.is_empty() && !begins(start, THOSE) {
            let kinds = [
                (Pronoun::Plural, "they both theyll theyre all"),
                (Pronoun::Singular, "he it hell hes"),
            ];
            self.sentence.pronoun =
                kinds.into_iter().find(|(_, list)| start[0].is_one_of(list)).map(|(kind, _)| kind);
        }
        let is_set_off = skip(input, ":");
        if let Some(mut with) =
            opt(preceded((opt(said(",")), said(WITH)), subjects)).parse_next(input)?
        {
            // `Cabell with McLaws`, and no more.
            if input.is_empty() && with.len() == 1 {
                self.sentence.subjects = who;
                self.add(Act::Follow(with.pop()).into());
                return Ok(());
            }
            who.extend(with);
        }
        self.sentence.subjects = who;
        let is_set_off = skip(input, ":|,|.") || is_set_off;
        if is_set_off && skip(input, THOSE) {
            skip(input, ":|,");
        }
        while let Some(clause) = opt(terminated(clause, opt(said(",|:")))).parse_next(input)? {
            self.depend(clause, 0, input)?;
        }
        while !is_verb(input) && skip(input, IDLE) {
            skip(input, ":|,");
        }
        let before = *input;
        modals(input);
        self.sentence.goes_on |=
            before[..before.len() - input.len()].iter().any(|word| word.text == "then");
        if self.forbids(input) {
            return Ok(());
        }
        // `Gordon pulls Second Corps back`.
        let corps = name.verify(|name| name.words.len() > 1 && name.has(CORPS_WORDS));
        let moves = terminated(said("pulls|gets|moves|marches|withdraws|sends"), peek(corps));
        if !is_set_off && opt(moves).parse_next(input)?.is_some() {
            return rest(input, Predicate::Take).map(|said| self.add(said));
        }
        let is_sent = skip(input, "send/move/get/march him/them/it") && is_set_off;
        let is_bare = is_sent
            || is_set_off
            || start.len() - input.len() > 0 && input.first().is_some_and(|word| word.name > 0);
        let leads = alt((
            said(
                "to|>|toward|via|from|back|up|down|along|through|over|across|forward|on to|off|round|by|straight|behind|for",
            ),
            said("right/close/just behind"),
            hex.void(),
            said(COMPASS),
            name.verify(|_| is_bare).void(),
        ));
        let verbless = preceded(peek(leads), |input: &mut Input| {
            journey(input, Gait::March, Posture::March, false)
        });
        let said = alt((act, preceded(said("to"), act), verbless)).parse_next(input)?;
        self.add(said);
        Ok(())
    }

    pub(super) fn no_subject(&mut self, input: &mut Input) -> Parsed<()> {
        modals(input);
        if self.forbids(input) {
            return Ok(());
        } else if begins(input, SENDS_HIM) {
            return fail(input);
        }
        let verbless = preceded(peek(said("to|>|toward|on to")), |input: &mut Input| {
            journey(input, Gait::March, Posture::March, false)
        });
        let mut own = alt((act, preceded(said("to"), act), verbless)).parse_next(input)?;
        own.with
            .extend(opt(preceded(said(WITH), subjects)).parse_next(input)?.into_iter().flatten());
        self.add(own);
        Ok(())
    }

    /// Only this form gives the umpire's results, so that a player who remarks that `Kearny loses
    /// 400 men` has given none.
    pub(super) fn verb_first(&mut self, input: &mut Input) -> Parsed<()> {
        let keeps = skip(input, "keep");
        let verb = if keeps {
            Predicate::Hold
        } else {
            terminated(verb, opt(said(":"))).parse_next(input)?
        };
        if let Some(word) =
            opt(any.verify(|word: &Word| word.is_one_of("him them it"))).parse_next(input)?
        {
            self.sentence.pronoun =
                Some(if word.text == "them" { Pronoun::Plural } else { Pronoun::Singular });
        } else {
            self.sentence.subjects = subjects(input)?;
        }
        let word = || any.verify(|word: &Word| !word.is_mark());
        let said = match verb {
            Predicate::Place => preceded(opt(alt((said(AT), said(TO)))), name)
                .map(Act::Place)
                .parse_next(input)?
                .into(),
            Predicate::Lose => terminated(word(), opt(said("men")))
                .map(|men| Act::Lose(men.typed))
                .parse_next(input)?
                .into(),
            Predicate::Correct => correction(input)?.into(),
            // `Get the wagons moving to Glendale`, `send Hood up to support Hill`.
            Predicate::Go(Gait::March, Posture::March) | Predicate::Take | Predicate::Hold
                if keeps || !is_verb(input) && skip_to_act(input) || is_verb(input) =>
            {
                if is_verb(input) { act(input)? } else { rest(input, Predicate::Hold)? }
            }
            Predicate::Take => journey(input, Gait::March, Posture::March, false)?,
            _ => rest(input, verb)?,
        };
        self.add(said);
        Ok(())
    }
}

/// Passes over `up to` in `send Hood up to support Hill`, if a verb follows.
fn skip_to_act(input: &mut Input) -> bool {
    let mut rest = *input;
    let does = skip(&mut rest, "up/down/forward/over/back/out/off? to") && is_verb(rest);
    if does {
        *input = rest;
    }
    does
}
