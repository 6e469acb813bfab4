//! The grammar's smallest parts: set phrases, verbs and names.

use winnow::Parser;
use winnow::combinator::{fail, opt, preceded, repeat, separated};
use winnow::error::ParserError;
use winnow::token::any;

use crate::prose::names::is_filler;
use crate::prose::syntax::Name;
use crate::prose::vocabulary::{EXCEPT, MODALS, Predicate, RESERVED, VERBS};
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

fn is_form_of(word: &Word, verb: &str) -> bool {
    let ending = |root| word.text.strip_prefix(root);
    matches!(ending(verb), Some("" | "s" | "es" | "ing"))
        || verb.strip_suffix('e').and_then(ending) == Some("ing")
}

/// How many words the longest of some phrases takes from the front.
fn length(input: Input, phrases: &str, inflected: bool) -> Option<usize> {
    let fits = |phrase: &str| {
        let parts = phrase.split(' ').enumerate().map(|(place, part)| {
            let word = input.get(place).filter(|word| !word.bound)?;
            (word.text == part || (inflected && place == 0 && is_form_of(word, part))).then_some(1)
        });
        parts.sum::<Option<usize>>()
    };
    phrases.split('|').filter_map(fits).max()
}

pub fn said<'a>(phrases: &'static str) -> impl Parser<Input<'a>, (), Unread> {
    move |input: &mut Input<'a>| one_of_table(input, &[((), phrases)], false)
}

pub fn one_of_table<T: Copy>(input: &mut Input, table: &[(T, &str)], inflected: bool) -> Parsed<T> {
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

pub fn is_verb(word: &Word) -> bool {
    let phrases = VERBS.iter().flat_map(|(_, phrases)| phrases.split('|'));
    let mut firsts = phrases.filter_map(|phrase| phrase.split(' ').next());
    !word.bound && word.text != "the" && firsts.any(|first| is_form_of(word, first))
}

pub fn is_reserved(word: &Word) -> bool {
    word.is_one_of(RESERVED) || is_verb(word)
}

/// A hex, or one known name, or else a run of words that are not the grammar's. Words such as
/// `division` may go with either.
pub fn name(input: &mut Input) -> Parsed<Name> {
    let mut length = 0;
    let mut is_whole = false;
    while let Some(word) = input.get(length).filter(|word| !word.is_mark() && !word.aside) {
        let is_first = input[..length].iter().all(is_filler);
        let is_known = word.name > 0 && (word.bound || !is_reserved(word) || is_first);
        if is_filler(word) && !word.bound {
            length += 1;
        } else if is_whole {
            break;
        } else if is_known {
            length += word.name;
            is_whole = true;
        } else if word.hex().is_some() && is_first {
            length += 1;
            break;
        } else if word.hex().is_none() && (!is_reserved(word) || is_the_exit(&input[..=length])) {
            length += 1;
        } else {
            break;
        }
    }
    // An article belongs to what follows it.
    while length > 0 && input[length - 1].text == "the" {
        length -= 1;
    }
    if length == 0 {
        return fail(input);
    }
    let words = input[..length].to_vec();
    *input = &input[length..];
    let aside =
        opt(any.verify_map(|word: Word| word.hex().filter(|_| word.aside))).parse_next(input)?;
    Ok(Name::new(words, aside))
}

fn is_the_exit(words: &[Word]) -> bool {
    matches!(words, [.., before, last] if before.is_one_of("the nearest an") && last.text == "exit")
}

pub fn subjects(input: &mut Input) -> Parsed<Vec<Name>> {
    let list = || separated::<_, _, Vec<Name>, _, _, _, _>(1.., name, said(",|and|, and|/"));
    let (mut names, excepted) =
        (list(), opt(preceded((opt(said(",")), said(EXCEPT)), list()))).parse_next(input)?;
    names.extend(excepted.into_iter().flatten().map(|name| Name { is_excepted: true, ..name }));
    Ok(names)
}

pub fn modals(input: &mut Input) -> Parsed<()> {
    repeat(0.., said(MODALS)).parse_next(input)
}

pub fn hex(input: &mut Input) -> Parsed<Name> {
    name.verify(|name| name.words.iter().any(|word| word.hex().is_some())).parse_next(input)
}
