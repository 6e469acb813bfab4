//! A line of a forum post as words and marks, with its bullets and its markup left out.

use std::collections::BTreeSet;
use std::ops::Range;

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
const ABBREVIATIONS: &str = "gen maj brig col lt capt div bde regt inf cav art st mt ft mr no vs approx hdqrs \
    jan feb apr aug sep sept oct nov dec";

/// Nor does one before these.
const LINKS: &str = "to toward via on at with without and division brigade regiment";

/// Short or other spellings, each before the word that it is compared as.
const SPELLINGS: &str = "rd=road ft=fort mt=mount thru=through til=until till=until turnpike=pike \
    tpk=pike natl=national arty=artillery cav=cavalry inf=infantry divs=divisions bdes=brigades \
    towards=toward around=round onto=to pls=please plz=please rg=rearguard thx=thanks vs=against \
    defence=defense harbour=harbor xroads=crossroads thither=there";

/// A word, or a mark: `,`, `.`, `:` for any dash or colon, or `>` for any arrow.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[expect(clippy::struct_excessive_bools, reason = "each is a separate fact about it")]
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
    /// Whether it is in round brackets.
    pub bracketed: bool,
    /// Whether it is in quotation marks.
    pub quoted: bool,
    /// Where it is in its line.
    pub span: Range<usize>,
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

    pub fn is_capital(&self) -> bool {
        self.typed.starts_with(char::is_uppercase)
    }

    pub fn hex(&self) -> Option<Hex> {
        self.typed.parse().ok()
    }
}

/// An ordinal as its digits, and any other word in its usual spelling.
fn number(word: &str) -> String {
    let mut spellings = SPELLINGS.split(' ').filter_map(|pair| pair.split_once('='));
    if let Some((_, usual)) = spellings.find(|&(other, _)| other == word) {
        return usual.into();
    }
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
        (
            count(),
            alt(("st", "nd", "rd", "th", "d")),
            one_of(['.', ')']),
            not((space0, Caseless("corps"))),
        )
            .void(),
        (opt('('), numeral, one_of(['.', ')']), not(corps)).void(),
        (opt('('), one_of(|c: char| c.is_ascii_alphabetic()), ')').void(),
    ));
    let _: Result<(), EmptyError> = repeat(0.., bullet).parse_next(&mut line);
    line
}

/// Some text without the markup that leaves its sense as it is.
pub fn without_tags(mut text: &str) -> String {
    let letter = alt((tag.value(None), alt(("**", "__")).value(None), any.map(Some)));
    let letters: Result<Vec<Option<char>>, EmptyError> = repeat(0.., letter).parse_next(&mut text);
    letters.into_iter().flatten().flatten().collect()
}

/// Forum markup that leaves the sense as it is. Striking out does not, and is not here.
fn tag(input: &mut &str) -> Result<(), EmptyError> {
    let name =
        take_while(1.., |c: char| c.is_ascii_alphabetic() || c == '*').verify(|name: &str| {
            "b i u * list ul ol li color colour size font center left right indent code quote h heading highlight spoiler"
                .split(' ')
                .any(|known| known.eq_ignore_ascii_case(name))
        });
    ('[', opt('/'), name, opt(('=', take_till(0.., ']'))), ']').void().parse_next(input)
}

pub fn split(line: &str) -> Vec<Word> {
    let (mut rest, mut words) = (line, Vec::new());
    let (mut depth, mut quoted) = (0_usize, false);
    while let Some(first) = rest.chars().next() {
        let start = line.len() - rest.len();
        match token.parse_next(&mut rest) {
            Ok(Some(word)) => {
                let span = start..line.len() - rest.len();
                words.push(Word { bracketed: depth > 0, quoted, span, ..word });
            }
            Ok(None) if first == '(' => depth += 1,
            Ok(None) if first == ')' => depth = depth.saturating_sub(1),
            Ok(None) => quoted ^= "\"“”".contains(first),
            Err(_) => break,
        }
    }
    words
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

    let clock = (
        digits(1..=2),
        ':',
        digits(2..=2),
        not(digit1),
        opt(alt((Caseless("am"), Caseless("pm")))),
    );
    let fraction = (digits(1..=1), '.', digits(1..=1), not(digit1));
    // The last stop of `p.m.` ends a sentence only if another begins.
    let half = (one_of(['a', 'p', 'A', 'P']), '.', one_of(['m', 'M']), not(letters()));
    let stop = opt(('.', not((space0, one_of(|c: char| c.is_uppercase())))));
    let face = alt((
        (one_of([':', ';']), opt('-'), one_of([')', '(', 'D', 'P']), not(letters())).void(),
        (':', take_while(3.., |c: char| c.is_ascii_lowercase() || c == '_'), ':', not(letters()))
            .void(),
    ));

    alt((
        alt((tag, face)).value(None),
        alt((
            clock.take(),
            fraction.take(),
            (alt(("http://", "https://", "www.")), take_till(1.., [' ', '[', ')'])).take(),
        ))
        .map(|typed: &str| Some(Word::new(typed))),
        terminated(half.take(), stop)
            .map(|typed: &str| Some(Word::mark(typed, &typed.to_lowercase().replace('.', "")))),
        (Caseless("w/o"), not(letters())).take().map(|typed| Some(Word::mark(typed, "without"))),
        (Caseless("w/"), not(digit1)).take().map(|typed| Some(Word::mark(typed, "with"))),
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
                '\u{1f600}'..='\u{1f64f}' | '👍' => return None,
                '@' => "at",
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

/// The keys of every name in a scenario, and what each nickname stands for.
pub struct Lexicon {
    pub names: BTreeSet<String>,
    pub nicknames: Vec<([String; 2], Vec<Word>)>,
    /// The words with which names such as `8th Va.` end.
    pub abbreviations: BTreeSet<String>,
}

impl Lexicon {
    /// A line's words, with each nickname put into those that it stands for.
    pub fn words(&self, line: &str) -> Vec<Word> {
        let (mut all, mut place) = (split(without_bullet(line)), 0);
        while place < all.len() && !self.nicknames.is_empty() {
            let meaning = |length: usize| {
                let words = all.get(place..place + length)?;
                let typed = keys(&unstopped(words));
                let is_whole = !(words[0].is_mark() || words[length - 1].is_mark());
                let mut all = self.nicknames.iter().filter(|_| is_whole);
                Some((length, &all.find(|(own, _)| typed.iter().any(|key| own[0] == *key))?.1))
            };
            let Some((length, means)) = (1..=LONGEST_NAME).rev().find_map(meaning) else {
                place += 1;
                continue;
            };
            let (span, bracketed) =
                (all[place].span.start..all[place + length - 1].span.end, all[place].bracketed);
            let put =
                means.iter().map(|word| Word { span: span.clone(), bracketed, ..word.clone() });
            // The brackets that explain it have nothing to add.
            let inside = all[place + length..]
                .iter()
                .take_while(|word| word.bracketed && !bracketed)
                .count();
            let is_same = keys(&all[place + length..][..inside]) == keys(means);
            all.splice(place..place + length + if is_same { inside } else { 0 }, put);
            place += means.len().max(1);
        }
        self.marked(&all)
    }

    /// The longest known names are marked, so that `Point of Rocks` stays whole.
    pub fn marked(&self, all: &[Word]) -> Vec<Word> {
        let mut words: Vec<Word> = Vec::new();
        let mut rest = all;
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
                !word.bound
                    && (initial
                        || ABBREVIATIONS
                            .split(' ')
                            .any(|own| own.eq_ignore_ascii_case(&word.typed)))
            };
            let is_names_own = words.last().is_some_and(|last| {
                (last.bound || last.name > 0) && self.abbreviations.contains(&last.text)
            }) && after.first().is_some_and(|next| {
                !next.is_capital() && !next.typed.starts_with(char::is_numeric)
                    || next.hex().is_some()
            });
            let ends_nothing = first.typed == "."
                && (words.last().is_some_and(is_short)
                    || is_names_own
                    || after
                        .first()
                        .is_some_and(|next| next.is_one_of(LINKS) && !next.is_capital()));
            words.extend((!ends_nothing).then(|| first.clone()));
            rest = after;
        }
        words
    }

    fn knows(&self, words: &[Word]) -> bool {
        let [first, .., last] = words else {
            return !words[0].is_mark() && keys(words).iter().any(|key| self.names.contains(key));
        };
        let is_whole = words.iter().all(|word| {
            !word.aside
                && word.bracketed == first.bracketed
                && (!word.is_mark() || word.typed == ".")
        });
        is_whole
            && !(first.is_mark() || last.is_mark())
            && keys(&unstopped(words)).iter().any(|key| self.names.contains(key))
    }
}

fn unstopped(words: &[Word]) -> Vec<Word> {
    words.iter().filter(|word| !word.is_mark()).cloned().collect()
}
