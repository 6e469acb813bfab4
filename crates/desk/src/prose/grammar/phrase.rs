//! The grammar's smallest parts: set phrases, verbs and names.

use std::cell::RefCell;
use std::collections::HashMap;

use winnow::Parser;
use winnow::combinator::{alt, fail, opt, preceded, repeat};
use winnow::error::ParserError;
use winnow::token::any;

use crate::prose::syntax::Name;
use crate::prose::vocabulary::{
    COMPASS, EXCEPT, IDLE, MODALS, NO_ATTACK, OBJECTS, Predicate, RESERVED, VERBS, is_filler,
};
use crate::prose::words::Word;

pub type Input<'a> = &'a [Word];
pub type Parsed<T> = Result<T, Unread>;

/// How many words were left where the reading that got farthest gave up.
pub struct Unread(pub usize);

impl ParserError<Input<'_>> for Unread {
    type Inner = Self;

    fn from_input(input: &Input) -> Self {
        Self(input.len())
    }

    fn or(self, other: Self) -> Self {
        Self(self.0.min(other.0))
    }

    fn into_inner(self) -> Result<Self, Self> {
        Ok(self)
    }
}

/// One place in a phrase: the words that may fill it, and whether it may be empty.
type Slot = (Vec<&'static str>, bool);

/// A list's phrases by their first words, each with the rest of its slots.
type Index = HashMap<&'static str, Vec<Vec<Slot>>>;

/// An ordinal is compared as its digits.
fn as_compared(word: &str) -> &str {
    match word {
        "first" => "1",
        "second" => "2",
        _ => word,
    }
}

fn index(phrases: &'static str) -> Index {
    let mut index = Index::new();
    for phrase in phrases.split('|') {
        let slot = |part: &'static str| match part.strip_suffix('?') {
            _ if part.len() == 1 => (vec![part], false),
            bare => (bare.unwrap_or(part).split('/').map(as_compared).collect(), bare.is_some()),
        };
        let slots: Vec<Slot> = phrase.split(' ').map(slot).collect();
        for (place, (firsts, is_optional)) in slots.iter().enumerate() {
            for first in firsts {
                index.entry(first).or_default().push(slots[place + 1..].into());
            }
            if !is_optional {
                break;
            }
        }
    }
    index
}

/// What a word could be a form of: `marches`, `carries`, `moving`, `digging`.
fn roots(word: &str) -> Vec<String> {
    let mut roots: Vec<String> =
        ["s", "es"].iter().filter_map(|end| word.strip_suffix(end)).map(Into::into).collect();
    roots.extend(word.strip_suffix("ies").map(|root| format!("{root}y")));
    if let Some(root) = word.strip_suffix("ing") {
        let mut single = root.to_owned();
        let is_doubled = single.pop().is_some_and(|last| single.ends_with(last));
        roots.extend(
            [root.into(), format!("{root}e")].into_iter().chain(is_doubled.then_some(single)),
        );
    }
    roots
}

/// How many words the longest of some phrases takes from the front.
fn length(input: Input, phrases: &'static str, inflected: bool) -> Option<usize> {
    thread_local! {
        static INDEXES: RefCell<HashMap<*const str, Index>> = RefCell::default();
    }
    let first = input.first().filter(|word| !word.bound)?;
    let fits = |slots: &Vec<Slot>| {
        slots.iter().try_fold(1, |taken, (words, is_optional)| {
            let next = input.get(taken).filter(|word| !word.bound && words.contains(&&*word.text));
            (next.is_some() || *is_optional).then(|| taken + usize::from(next.is_some()))
        })
    };
    let roots = if inflected { roots(&first.text) } else { Vec::new() };
    INDEXES.with_borrow_mut(|indexes| {
        let index = indexes.entry(phrases).or_insert_with(|| index(phrases));
        let forms = roots.iter().chain([&first.text]);
        forms.filter_map(|form| index.get(form.as_str())).flatten().filter_map(fits).max()
    })
}

pub fn begins(input: Input, phrases: &'static str) -> bool {
    length(input, phrases, false).is_some()
}

pub fn said<'a>(phrases: &'static str) -> impl Parser<Input<'a>, (), Unread> {
    move |input: &mut Input<'a>| one_of_table(input, &[((), phrases)], false)
}

/// Takes a phrase if it is there, and says whether it was.
pub fn skip(input: &mut Input, phrases: &'static str) -> bool {
    said(phrases).parse_next(input).is_ok()
}

/// Of two as long, the later in the table is taken.
pub fn one_of_table<T: Copy>(
    input: &mut Input,
    table: &[(T, &'static str)],
    inflected: bool,
) -> Parsed<T> {
    let found = table
        .iter()
        .filter_map(|&(value, phrases)| Some((value, length(input, phrases, inflected)?)));
    let (value, length) = found.max_by_key(|&(_, length)| length).ok_or(Unread(input.len()))?;
    *input = &input[length..];
    Ok(value)
}

pub fn verb(input: &mut Input) -> Parsed<Predicate> {
    one_of_table(input, &VERBS, true)
}

/// Whether some words begin with a verb.
pub fn is_verb(mut words: Input) -> bool {
    words.first().is_some_and(|first| !first.is_one_of("the my our")) && verb(&mut words).is_ok()
}

/// Whether some words begin with one of the grammar's own.
pub fn is_reserved(words: Input) -> bool {
    words.first().is_some_and(|first| first.is_one_of(RESERVED))
        || is_verb(words)
        || [IDLE, NO_ATTACK].into_iter().any(|list| begins(words, list))
}

/// A hex, or one known name, or else a run of words that are not the grammar's. Words such as
/// `division` may go with either.
pub fn name(input: &mut Input) -> Parsed<Name> {
    let mut length = 0;
    let mut is_whole = false;
    let is_inside =
        |word: &&Word| !word.is_mark() && !word.aside && word.bracketed == input[0].bracketed;
    while let Some(word) = input.get(length).filter(is_inside) {
        let (before, rest) = input.split_at(length);
        let is_first = before.iter().all(is_filler);
        let is_known = word.name > 0 && (word.bound || !is_reserved(rest) || is_first);
        let is_count = word.is_one_of("two three four five") && rest.get(1).is_some_and(is_filler);
        let is_turn = word.typed == "first"
            && rest.get(1).is_none_or(|next| next.is_mark() || is_reserved(&rest[1..]));
        let is_bearing = is_turn
            || (!is_first
                && begins(rest, COMPASS)
                && rest.get(1).is_none_or(|next| next.text != "edge"));
        if (is_filler(word) || (is_count && length > 0)) && !word.bound {
            // In `Kearny and Hooker both march` it goes with the verb.
            // In `correct Hunt guns 6` it is what is corrected.
            let is_amount = word.is_one_of("men guns")
                && rest[1..].iter().take(2).any(|next| {
                    next.is_count() && next.hex().is_none() || next.is_count() && word.text == "men"
                });
            if !is_first && (word.is_one_of("both all every") || is_amount) {
                break;
            }
            length += 1;
        } else if is_whole {
            // `The Boonsboro road` is no place.
            length += usize::from(word.is_one_of("road pike") && word.name == 0 && !word.bound);
            break;
        } else if is_known {
            length += word.name;
            is_whole = true;
        } else if word.hex().is_some() && is_first {
            length += 1;
            break;
        } else if word.hex().is_none()
            && !is_bearing
            && (!is_reserved(rest) || is_noun(before, word))
        {
            length += 1;
        } else {
            break;
        }
    }
    // An article belongs to what follows it.
    while length > 0 && input[length - 1].is_one_of("the my our") {
        length -= 1;
    }
    if length == 0 {
        return fail(input);
    }
    let name = Name::new(&input[..length]);
    *input = &input[length..];
    let aside =
        opt(any.verify_map(|word: Word| word.hex().filter(|_| word.aside))).parse_next(input)?;
    Ok(Name { aside, ..name })
}

/// Whether a word that could be a verb is none, as in `the exit`.
fn is_noun(before: &[Word], word: &Word) -> bool {
    before.last().is_some_and(|last| last.is_one_of("the nearest an both"))
        && word.is_one_of("exit crossing rest attack assault pickets pass rearguard rearguards retreat advance march")
}

/// A name, or a word such as `him` that stands for one.
pub fn object(input: &mut Input) -> Parsed<Name> {
    let pronoun = any.verify(|word: &Word| word.is_one_of(OBJECTS) && !word.bound);
    alt((pronoun.map(|word| Name::new(&[word])), name)).parse_next(input)
}

/// The same, with any others that would do.
pub fn place(input: &mut Input) -> Parsed<Name> {
    let side = (opt(said("the")), said(COMPASS).take(), opt(said("side/end/bank")), said("of"));
    let bearing = opt(side.map(|(_, words, ..): (_, Input, _, _)| {
        words.iter().map(|word| &*word.text).collect::<String>()
    }))
    .parse_next(input)?;
    let (mut first, or): (Name, Vec<Name>) =
        (object, repeat(0.., preceded(said("or"), name))).parse_next(input)?;
    // In `to Glendale 1207` the number says where Glendale is.
    if first.aside.is_none() && first.words.iter().all(|word| word.hex().is_none()) {
        let number = any.verify_map(|word: Word| word.hex());
        first.aside = opt(preceded(opt(said(",|at")), number)).parse_next(input)?;
    }
    Ok(Name { bearing, or, ..first })
}

fn list(input: &mut Input) -> Parsed<Vec<Name>> {
    let mut names = vec![glossed(input)?];
    while let Some(next) = opt(preceded(said(",|and|, and|/|plus"), glossed)).parse_next(input)? {
        names.push(next);
    }
    Ok(names)
}

/// `I Corps (Hooker, Meade)`.
fn glossed(input: &mut Input) -> Parsed<Name> {
    let head = name(input)?;
    let inside = input.iter().take_while(|word| word.bracketed).count();
    let (mut gloss, rest) = input.split_at(inside);
    if head.words[0].bracketed || begins(gloss, EXCEPT) {
        return Ok(head);
    }
    match list(&mut gloss) {
        Ok(names) if gloss.is_empty() => {
            *input = rest;
            Ok(Name { gloss: names, ..head })
        }
        _ => Ok(head),
    }
}

pub fn subjects(input: &mut Input) -> Parsed<Vec<Name>> {
    let mut names = list(input)?;
    let is_all = names.last().is_some_and(|last| last.words.iter().all(is_filler));
    if is_all {
        skip(
            input,
            "not mentioned/listed/named/ordered above?|i havent/didnt/dont mention/mentioned/list/listed/name/named",
        );
    }
    let except = alt((said(EXCEPT), said("but").verify(|()| is_all)));
    let excepted = opt(preceded((opt(said(",")), except), list)).parse_next(input)?;
    names.extend(excepted.into_iter().flatten().map(|name| Name { is_excepted: true, ..name }));
    Ok(names)
}

pub fn modals(input: &mut Input) {
    // `Be the rearguard` and `keep on to Glendale` are verbs of their own.
    while let Some(taken) = length(input, MODALS, false) {
        let mut own = *input;
        let is_followed = is_verb(&input[taken..]) || begins(&input[taken..], MODALS);
        let is_own_verb =
            verb(&mut own).is_ok() && (input.len() - own.len() > taken || !is_followed);
        if is_own_verb || begins(input, NO_ATTACK) {
            break;
        }
        *input = &input[taken..];
    }
}

pub fn hex(input: &mut Input) -> Parsed<Name> {
    name.verify(|name| name.words.iter().any(|word| word.hex().is_some())).parse_next(input)
}
