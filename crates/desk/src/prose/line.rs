//! One line of a post, and what it says.

use skedaddle_rules::spelling::plain;
use skedaddle_rules::{Order, Verb};

use super::heading::{self, Heading};
use super::syntax::{Act, Name, Sentence};
use super::words::{Word, without_bullet};
use super::{Names, comment, grammar};

/// The longest line of sentences, in letters.
pub(super) const LONGEST: usize = 1000;

/// One thing that a line says.
pub(crate) enum Saying {
    Heading(Heading),
    Strict(Order),
    Sentence {
        sentence: Sentence,
        /// What is wrong with it as a strict order, if it begins as one.
        strict: Option<String>,
    },
    /// Who the lines below are for.
    Address(Vec<Name>),
    /// A greeting, or marks with no words.
    Aside,
    Comment(String),
    Fault(String),
}

impl Saying {
    pub fn is_order(&self) -> bool {
        matches!(self, Self::Strict(_) | Self::Sentence { .. })
    }

    /// Whether it would be the same from either side.
    pub(super) fn is_blank(&self) -> bool {
        match self {
            Self::Heading(_) | Self::Aside | Self::Comment(_) | Self::Strict(Order::End) => true,
            Self::Sentence { sentence, .. } => matches!(sentence.acts[..], [Act::End]),
            _ => false,
        }
    }

    pub(super) fn is_prose(&self) -> bool {
        match self {
            Self::Heading(_) | Self::Address(_) | Self::Aside => true,
            Self::Sentence { sentence, .. } => !sentence.is_ruling(),
            _ => false,
        }
    }
}

pub(crate) struct Line<'a> {
    pub number: usize,
    pub(super) whole: &'a str,
}

impl<'a> Line<'a> {
    /// None if it is blank.
    pub(super) fn new((number, text): (usize, &'a str)) -> Option<Self> {
        Some(Self { number, whole: text.trim() }).filter(|line| !line.whole.is_empty())
    }

    /// As the report quotes it, without its bullet.
    pub fn typed(&self) -> String {
        let bare = without_bullet(self.whole);
        let (before, _) = bare.split_once('#').unwrap_or((bare, ""));
        let has_comment = !before.trim().is_empty() && !comment::is_number(&bare[before.len()..]);
        plain(if has_comment { before } else { bare }.trim())
    }

    /// A comment is held to more in a post that has prose, whose writer may not mean it as one.
    pub(super) fn sayings(&self, names: &Names, in_prose: bool) -> Vec<Saying> {
        match self.whole.find('#') {
            Some(place) => comment::sayings(self.whole.split_at(place), names, in_prose),
            None => sayings(self.whole, names),
        }
    }
}

/// What some text with no comment says.
pub(super) fn sayings(text: &str, names: &Names) -> Vec<Saying> {
    let scenario = names.view().scenario();
    let text = text.trim();
    let bare = without_bullet(text).trim_end_matches(['.', ';', ' ']);
    let wrong = match Order::read(text, scenario).or_else(|_| Order::read(bare, scenario)) {
        _ if bare.is_empty() => return Vec::new(),
        Ok(order) => return vec![Saying::Strict(order)],
        Err(wrong) => wrong,
    };
    let strict = bare.split_whitespace().next().and_then(Verb::of_word).and(Some(wrong));
    if text.chars().count() > LONGEST {
        let long = format!("this line is longer than the limit of {LONGEST} letters");
        return vec![Saying::Fault(strict.unwrap_or(long))];
    }

    let words = names.lexicon.words(text);
    if words.iter().all(Word::is_mark) || heading::is_courtesy(&words) {
        return (!words.is_empty()).then_some(Saying::Aside).into_iter().collect();
    }
    if let Some(heading) = Heading::read(&words, &scenario.name) {
        return vec![Saying::Heading(heading)];
    }
    // A heading may have the first order after it.
    let colon = words.iter().position(|word| word.text == ":");
    let heading =
        colon.and_then(|colon| Some((Heading::read(&words[..colon], &scenario.name)?, colon + 1)));
    match grammar::sentences(&words[heading.map_or(0, |(_, length)| length)..]) {
        Ok(sentences) => {
            let strict = strict.filter(|_| {
                !grammar::has_prose(&words) && words.iter().any(|word| word.hex().is_some())
            });
            let sentences = sentences
                .into_iter()
                .map(|sentence| Saying::Sentence { sentence, strict: strict.clone() });
            let heading = heading.map(|(heading, _)| Saying::Heading(heading));
            heading.into_iter().chain(sentences).collect()
        }
        Err(cause) => {
            let has_colon = words.last().is_some_and(|last| last.typed == ":");
            let is_set_off = has_colon || text.ends_with(['*', '_', ']']);
            let title = title(&words, names).filter(|_| is_set_off);
            vec![title.unwrap_or_else(|| match strict {
                _ if has_colon && heading.is_none() => doubtful_heading(),
                // A short line that begins with a strict order's word was meant as one.
                Some(wrong) if !grammar::has_prose(&words) => Saying::Fault(wrong),
                _ => Saying::Fault(cause),
            })]
        }
    }
}

/// What some words that are set off as a heading say, if they cannot change what follows them.
pub(super) fn title(words: &[Word], names: &Names) -> Option<Saying> {
    let heading = Heading::read(words, &names.view().scenario().name).map(Saying::Heading);
    let address = || grammar::address(words).filter(|who| who.iter().all(|name| names.has(name)));
    heading
        .or_else(|| address().map(Saying::Address))
        .or_else(|| Heading::of_section(words).map(Saying::Heading))
}

pub(super) fn doubtful_heading() -> Saying {
    Saying::Fault(
        "this heading is not understood, and could change the orders below it; a heading may name the side, this turn or some units"
            .into(),
    )
}
