//! A line of a forum post as words and marks, with its bullets and its markup left out.

use std::collections::BTreeSet;

use skedaddle_rules::Hex;
use winnow::ascii::{Caseless, digit1, space0};
use winnow::combinator::{alt, delimited, not, opt, repeat, terminated};
use winnow::error::EmptyError;
use winnow::token::{any, one_of, take_till, take_while};
use winnow::{Parser, Result};

/// No name is looked for in more words than this.
const LONGEST_NAME: usize = 12;

const ORDINALS: &str = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh \
    twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth";

/// A full stop after one of these ends no sentence.
const ABBREVIATIONS: &str = "gen maj brig col lt capt div bde regt inf cav art st mt ft";

/// Nor does one before these.
const LINKS: &str = "to toward towards via on onto at with without and division brigade regiment";

/// A word, or a mark: `,`, `.`, `:` for any dash or colon, or `>` for any arrow.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Word {
    pub typed: String,
    /// In lower case, with no apostrophe, and with `5` for `5th` or `fifth`.
    pub text: String,
    /// The same without a possessive `'s`.
    pub stem: String,
    /// How many words are in the known name that it begins.
    pub name: usize,
    /// Whether it is one of a known name's several words, and so no keyword.
    pub bound: bool,
    /// Whether it is a hex number in brackets, which explains the name before it.
    pub aside: bool,
}

impl Word {
    fn new(typed: &str) -> Self {
        let lower = typed.to_lowercase().replace(['’', '‘', 'ʼ', '´'], "'");
        let stem = number(&lower.strip_suffix("'s").unwrap_or(&lower).replace('\'', ""));
        Self {
            typed: typed.into(),
            text: number(&lower.replace('\'', "")),
            stem,
            ..Self::default()
        }
    }

    fn mark(typed: &str, text: &str) -> Self {
        Self { typed: typed.into(), text: text.into(), stem: text.into(), ..Self::default() }
    }

    pub fn is_mark(&self) -> bool {
        !self.text.starts_with(char::is_alphanumeric)
    }

    pub fn is_one_of(&self, list: &str) -> bool {
        list.split(' ').any(|word| word == self.text)
    }

    /// Whether it is typed as a count, such as `2`, and not as `2nd`.
    pub fn is_count(&self) -> bool {
        self.typed.bytes().all(|byte| byte.is_ascii_digit())
    }

    pub fn hex(&self) -> Option<Hex> {
        self.typed.parse().ok()
    }
}

/// An ordinal as its digits.
fn number(word: &str) -> String {
    let digits = word.trim_end_matches(char::is_alphabetic);
    let is_ordinal = digits.parse::<u16>().is_ok()
        && ["st", "nd", "rd", "th", "d"].contains(&&word[digits.len()..]);
    match ORDINALS.split(' ').position(|ordinal| ordinal == word) {
        Some(place) => (place + 1).to_string(),
        None if is_ordinal => digits.into(),
        None => word.into(),
    }
}

/// The two ways in which some words are compared: with their possessives, and without.
pub fn keys(words: &[Word]) -> [String; 2] {
    [
        words.iter().map(|word| word.text.as_str()).collect(),
        words.iter().map(|word| word.stem.as_str()).collect(),
    ]
}

/// The words of a name as a scenario gives it.
pub fn of_name(name: &str) -> Vec<Word> {
    split(name).into_iter().filter(|word| !word.is_mark()).collect()
}

/// What is left of a line once its bullet or its number is taken off.
pub fn without_bullet(mut line: &str) -> &str {
    let count = || take_while(1..=2, |c: char| c.is_ascii_digit());
    // `II.` numbers a paragraph, unless it is `II. Corps`.
    let numeral = take_while(1..=5, ['I', 'V', 'X', 'i', 'v', 'x']);
    let corps = (space0, Caseless("corps"));
    let bullet = alt((
        tag,
        one_of(|c: char| c.is_whitespace() || "-–—*_+>•·◦▪‣●○=".contains(c)).void(),
        (opt('('), count(), space0, one_of(['.', ')', ':', '-', '–']), not(digit1)).void(),
        (opt('('), numeral, one_of(['.', ')']), not(corps)).void(),
        (opt('('), one_of(|c: char| c.is_ascii_alphabetic()), ')').void(),
    ));
    let _: Result<(), EmptyError> = repeat(0.., bullet).parse_next(&mut line);
    line
}

/// Forum markup that leaves the sense as it is. Striking out does not, and is not here.
fn tag(input: &mut &str) -> Result<(), EmptyError> {
    let name =
        take_while(1.., |c: char| c.is_ascii_alphabetic() || c == '*').verify(|name: &str| {
            "b i u * list ul ol li color size font center code quote"
                .split(' ')
                .any(|known| known.eq_ignore_ascii_case(name))
        });
    ('[', opt('/'), name, opt(('=', take_till(0.., ']'))), ']').void().parse_next(input)
}

fn split(mut text: &str) -> Vec<Word> {
    let words: Result<Vec<Option<Word>>, EmptyError> = repeat(0.., token).parse_next(&mut text);
    words.into_iter().flatten().flatten().collect()
}

fn token(input: &mut &str) -> Result<Option<Word>, EmptyError> {
    let digits = |count| take_while(count, |c: char| c.is_ascii_digit());
    let letters = || take_while(1.., char::is_alphanumeric);
    let thousands = (digits(1..=2), ',', digits(3..=3), not(digit1)).take();
    let apostrophe = (one_of(['\'', '’', '‘', 'ʼ', '´']), letters());
    let word = (letters(), repeat(0.., apostrophe).map(|()| ())).take();
    let hyphen = opt(('-', winnow::combinator::peek(letters())));
    let aside = delimited(('(', opt(Caseless("hex")), space0), digits(3..=4), ')');
    let shaft = take_while(0..=3, ['-', '=', '–', '—']);
    let arrow = alt((
        (shaft, take_while(1.., '>')).take(),
        take_while(1.., ['→', '⇒', '➔', '➜', '➡', '⟶']),
    ));

    alt((
        tag.value(None),
        aside.map(|hex| Some(Word { aside: true, ..Word::new(hex) })),
        terminated(alt((thousands, word)), hyphen).map(|typed| Some(Word::new(typed))),
        arrow.map(|typed| Some(Word::mark(typed, ">"))),
        any.map(|c: char| {
            let typed = c.to_string();
            let text = match c {
                _ if c.is_whitespace()
                    || "*_`\"“”'‘’()\u{200b}\u{200e}\u{200f}\u{fe0f}\u{feff}".contains(c) =>
                {
                    return None;
                }
                '.' | '!' | '…' | ';' => ".",
                ':' | '-' | '–' | '—' | '=' => ":",
                '&' | '+' => "and",
                _ => &typed,
            };
            Some(Word::mark(&typed, text))
        }),
    ))
    .parse_next(input)
}

/// The keys of every name in a scenario.
pub struct Lexicon(pub BTreeSet<String>);

impl Lexicon {
    /// A line's words. The longest known names are marked, so that `Point of Rocks` stays whole.
    pub fn words(&self, line: &str) -> Vec<Word> {
        let all = split(without_bullet(line));
        let mut words: Vec<Word> = Vec::new();
        let mut rest = &all[..];
        while let Some((first, after)) = rest.split_first() {
            let length = (1..=rest.len().min(LONGEST_NAME)).rev().find(|&n| self.knows(&rest[..n]));
            if let Some(length) = length {
                let mut name = unstopped(&rest[..length]);
                let count = name.len();
                for word in &mut name {
                    word.bound = count > 1;
                }
                name[0].name = count;
                words.extend(name);
                rest = &rest[length..];
                continue;
            }
            let is_short = |word: &Word| {
                let initial = word.name == 0 && word.text.len() == 1 && word.typed != word.text;
                !word.bound && (initial || word.is_one_of(ABBREVIATIONS))
            };
            let ends_nothing = first.typed == "."
                && (words.last().is_some_and(is_short)
                    || after.first().is_some_and(|next| next.is_one_of(LINKS)));
            words.extend((!ends_nothing).then(|| first.clone()));
            rest = after;
        }

        // A line's number may have no mark after it.
        if let [first, second, ..] = &words[..]
            && !first.bound
            && first.typed.parse::<u8>().is_ok()
            && first.typed.len() < 3
            && (second.name > 0 || (first.name == 0 && super::grammar::is_verb(second)))
            && !super::names::is_filler(second)
        {
            words.remove(0);
        }
        words
    }

    fn knows(&self, words: &[Word]) -> bool {
        let [first, .., last] = words else {
            return !words[0].is_mark() && keys(words).iter().any(|key| self.0.contains(key));
        };
        let is_whole =
            words.iter().all(|word| !word.aside && (!word.is_mark() || word.typed == "."));
        is_whole
            && !(first.is_mark() || last.is_mark())
            && keys(&unstopped(words)).iter().any(|key| self.0.contains(key))
    }
}

fn unstopped(words: &[Word]) -> Vec<Word> {
    words.iter().filter(|word| !word.is_mark()).cloned().collect()
}
