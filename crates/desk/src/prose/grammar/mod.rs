//! The grammar of an order as people write it.
//!
//! ```text
//! line     = sentence, { "." sentence }
//! sentence = [ condition ], ( subjects, act | verb, subjects, rest | act ), { "then" act }, [ condition ]
//! ```
//!
//! Every word has to be accounted for, so a word that is not understood is never passed over.

mod act;
mod phrase;

use skedaddle_rules::spelling::suggest;
use winnow::Parser;
use winnow::combinator::{alt, eof, fail, not, opt, peek, preceded, repeat, terminated};
use winnow::token::any;

pub use phrase::{is_reserved, is_verb};

use super::syntax::{Act, Condition, Gait, Name, Pronoun, Sentence};
use super::vocabulary::{AT, CONDITIONS, END, IF, PRONOUNS, Predicate, REARGUARD, TO, VERBS, WITH};
use super::words::Word;
use act::{act, correction, journey, rest};
use phrase::{Input, Parsed, Unread, hex, modals, name, one_of_table, said, subjects, verb};

pub const HOW_FAR: &str =
    "it is not clear which orders the condition covers; give each a sentence of its own";

/// A line's sentences, or what is wrong with it.
pub fn sentences(words: &[Word]) -> Result<Vec<Sentence>, String> {
    let is_hour = |pair: &&[Word]| pair[0].text == "by" && pair[1].hex().is_some();
    if let Some([_, Word { typed, .. }]) = words.windows(2).find(is_hour) {
        return Err(format!(
            "`by {typed}` could be an hour or a hex; an order has no hour, and for a hex write `via {typed}`"
        ));
    }
    let mut input = words;
    let mut sentences: Vec<Sentence> = Vec::new();
    let mut is_joined = false;
    while !input.is_empty() {
        let read = sentence.with_taken().parse_next(&mut input);
        let (sentence, own) = read.map_err(|Unread(left)| complaint(words, left))?;
        let mut opening = own.iter().take_while(|word| !is_verb(word));
        let is_conditional = sentence.condition.is_some();
        if is_joined
            && sentences.last().is_some_and(|last| last.condition.is_some() != is_conditional)
        {
            return Err(HOW_FAR.into());
        }
        is_joined = own.last().is_some_and(|last| last.text != ".");
        let pronouns = [(Pronoun::Plural, "they both"), (Pronoun::Singular, "he it")];
        let pronoun =
            pronouns.into_iter().find(|(_, list)| own.iter().any(|word| word.is_one_of(list)));
        sentences.push(Sentence {
            goes_on: opening.any(|word| word.is_one_of("then")),
            pronoun: pronoun.map(|(pronoun, _)| pronoun),
            ..sentence
        });
    }
    Ok(sentences)
}

/// The units that a line such as `Kearny:` names for the lines below it.
pub fn address(mut words: &[Word]) -> Option<Vec<Name>> {
    terminated(subjects, (opt(said(":")), eof)).parse_next(&mut words).ok()
}

/// Whether a line has words that no strict order has.
pub fn has_prose(words: &[Word]) -> bool {
    words.iter().any(|word| word.bound || word.is_one_of("to toward towards via on at then the >"))
}

fn complaint(words: &[Word], left: usize) -> String {
    let Some(word) = words.get(words.len() - left) else {
        return "this stops short of being an order: say who is to do what, and where".into();
    };
    let verbs = VERBS.iter().flat_map(|(_, phrases)| phrases.split('|'));
    // Most words that are not understood are no slip for any verb.
    let near: Vec<&str> = verbs
        .filter(|verb| {
            strsim::damerau_levenshtein(&word.text, verb)
                <= verb.len() / 4 + usize::from(verb.len() > 4)
        })
        .collect();
    let is_slip = word.name == 0 && !is_reserved(word) && !near.is_empty();
    let hint = if is_slip { suggest(&word.text, near) } else { String::new() };
    format!("`{}` is not understood here{hint}", word.typed)
}

/// `I` may be a corps, or the number of a paragraph.
fn pronoun(input: &mut Input) -> Parsed<Vec<Name>> {
    preceded(not(said("i corps|i :")), said(PRONOUNS)).value(Vec::new()).parse_next(input)
}

fn sentence(input: &mut Input) -> Parsed<Sentence> {
    let stops = || alt((repeat(1.., said(".")), eof.void()));
    let end = (said(END), stops()).map(|_| Sentence::new(Vec::new(), None, vec![Act::End]));
    // A comma may lead to another unit's order, as a full stop does.
    let whole = |opening: fn(&mut Input) -> Parsed<Opening>| {
        let next = (said(",|and|, and|while|, while"), peek(subject_first)).void();
        terminated(move |input: &mut Input| body(input, opening), alt((stops(), next)))
    };
    // In `move Kearny to Glendale` the first name is who goes, and not a waypoint.
    let goes = verb.verify(|verb| matches!(verb, Predicate::Go(_) | Predicate::Force));
    let sending = preceded(peek((goes, not(hex))), whole(verb_first));
    alt((end, whole(subject_first), sending, whole(no_subject), whole(verb_first)))
        .parse_next(input)
}

/// A sentence's subjects, any condition among them, and its first act.
type Opening = (Vec<Name>, Option<Condition>, Act);

fn body(input: &mut Input, opening: fn(&mut Input) -> Parsed<Opening>) -> Parsed<Sentence> {
    let before = opt(terminated(condition, opt(said(",|:")))).parse_next(input)?;
    modals(input)?;
    let (mut subjects, among, first) = opening(input)?;
    let link = (said("then|and|,|, and|>"), opt(said(PRONOUNS)), modals);
    let more: Vec<Act> = repeat(0.., preceded(link, act)).parse_next(input)?;
    let after = opt(preceded(opt(said(",")), condition)).parse_next(input)?;

    let mut conditions =
        before.into_iter().chain(among.map(|among| (Vec::new(), among))).chain(after);
    let condition = conditions.next().map(|(named, condition)| {
        if subjects.is_empty() {
            subjects = named;
            return Ok(condition);
        }
        // A condition is about the unit that acts on it.
        let is_same = |(a, b): (&Name, &Name)| a.words == b.words;
        (named.len() <= subjects.len() && named.iter().zip(&subjects).all(is_same))
            .then_some(condition)
            .ok_or(Unread(input.len()))
    });
    if conditions.next().is_some() {
        return fail(input);
    }
    let acts = std::iter::once(first).chain(more).collect();
    Ok(Sentence::new(subjects, condition.transpose()?, acts))
}

fn condition(input: &mut Input) -> Parsed<(Vec<Name>, Condition)> {
    let which = |input: &mut Input| one_of_table(input, CONDITIONS, false);
    let who = alt((pronoun, subjects));
    let named = (terminated(who, opt(said("is|are|am|gets|get"))), which);
    let (who, first) = preceded(said(IF), alt((which.map(|which| (Vec::new(), which)), named)))
        .parse_next(input)?;
    let alike = which.verify(|&other| other == first);
    repeat(0.., (said("or|and"), alike)).map(|()| ()).parse_next(input)?;
    Ok((who, first))
}

/// `Kearny moves to Glendale`, `Kearny: hold` or `Kearny → Glendale`.
fn subject_first(input: &mut Input) -> Parsed<Opening> {
    let posted = terminated(said(REARGUARD).take(), peek((opt(said(":")), modals, verb)))
        .map(|words: Input| vec![Name::new(words.to_vec(), None)]);
    let subjects = alt((pronoun, posted, subjects)).parse_next(input)?;
    opt(said(":|,|.")).parse_next(input)?;
    let condition = opt(terminated(condition, opt(said(",|:")))).parse_next(input)?;
    modals(input)?;
    let verbless = preceded(
        peek(alt((said("to|>|toward|towards|via|from"), hex.void()))),
        |input: &mut Input| journey(input, Gait::March, false),
    );
    let act = alt((act, preceded(said("to"), act), verbless)).parse_next(input)?;
    Ok((subjects, condition.map(|(_, condition)| condition), act))
}

/// `Then embark`, or `Attack Kearny with Hill`.
fn no_subject(input: &mut Input) -> Parsed<Opening> {
    let act = act(input)?;
    let with = opt(preceded(said(WITH), subjects)).parse_next(input)?;
    let with = with.into_iter().flatten().map(|name| Name { is_companion: true, ..name });
    Ok((with.collect(), None, act))
}

/// `Move Kearny to Glendale`. Only this form gives the umpire's results, so that a player who
/// remarks that `Kearny loses 400 men` has given none.
fn verb_first(input: &mut Input) -> Parsed<Opening> {
    let verb = terminated(verb, opt(said(":"))).parse_next(input)?;
    let subjects = subjects(input)?;
    let word = || any.verify(|word: &Word| !word.is_mark());
    let act = match verb {
        Predicate::Place => {
            preceded(opt(alt((said(AT), said(TO)))), name).map(Act::Place).parse_next(input)
        }
        Predicate::Lose => {
            terminated(word(), opt(said("men"))).map(|men| Act::Lose(men.typed)).parse_next(input)
        }
        Predicate::Correct => correction(input),
        _ => rest(input, verb),
    }?;
    Ok((subjects, None, act))
}
