//! Orders as players post them. A line becomes `words`, the `grammar` makes those into sentences,
//! and `meaning` looks up their `names`. A line in the strict form is read as that first.

mod grammar;
mod heading;
mod meaning;
mod names;
mod syntax;
mod vocabulary;
mod words;

use skedaddle_rules::{Order, Scenario, Side};

pub(crate) use heading::Heading;
pub(crate) use meaning::{Meant, meaning};
pub(crate) use names::{Breadth, Names};
use syntax::{Name, Sentence};
use words::{Lexicon, Word, without_bullet};

use crate::{Problem, Source};

/// The longest line of sentences, in letters.
const LONGEST_LINE: usize = 1000;

/// One thing that a line says.
pub(crate) enum Saying {
    Heading(Heading),
    Strict(Order),
    Sentence {
        sentence: Sentence,
        /// What is wrong with it as a strict order, if it begins as one.
        strict: Option<String>,
    },
    /// Who the lines below are for, if it names anyone.
    Address(Vec<Name>),
    Fault(String),
}

pub(crate) struct Line {
    pub number: usize,
    /// Without its bullet or its comment.
    pub typed: String,
    pub sayings: Vec<Saying>,
}

impl Line {
    /// Whether it would be the same from either side.
    pub fn is_blank(&self) -> bool {
        self.sayings.iter().all(|saying| match saying {
            Saying::Heading(_) | Saying::Address(_) | Saying::Strict(Order::End) => true,
            Saying::Sentence { sentence, .. } => matches!(sentence.acts[..], [syntax::Act::End]),
            _ => false,
        })
    }
}

/// A file of orders, parsed.
pub(crate) struct Post<'a> {
    pub source: &'a Source,
    pub lines: Vec<Line>,
    pub warnings: Vec<Problem>,
}

impl<'a> Post<'a> {
    pub fn read(source: &'a Source, names: &Names) -> Self {
        let scenario = names.truth().scenario();
        let lexicon = names.lexicon();
        let mut post = Self { source, lines: Vec::new(), warnings: Vec::new() };
        let mut faults = 0;
        let mut depth = 0;
        // The first line of orders that is quoted, and whether any is not.
        let (mut quoted, mut has_own) = (None, false);
        for (number, whole) in (1..).zip(source.text().lines()) {
            let (text, comment) = whole.split_once('#').unwrap_or((whole, ""));
            let mut sayings = sayings(text.trim(), scenario, &lexicon);
            if sayings.is_empty() && !comment.is_empty() {
                if post.warnings.len() < Problem::MOST
                    && is_meant_as_order(comment, scenario, &lexicon)
                {
                    let warning = "this is a comment, and is not carried out; to number an order, write `1.` and not `#1`";
                    post.warnings.push(source.problem(number, warning));
                }
                sayings.extend(markdown_heading(comment, &lexicon));
            }

            let lower = text.to_lowercase();
            depth += lower.matches("[quote").count();
            if sayings
                .iter()
                .any(|saying| matches!(saying, Saying::Strict(_) | Saying::Sentence { .. }))
            {
                let is_quoted = depth > 0 || text.trim_start().starts_with('>');
                quoted = quoted.or(is_quoted.then_some(post.lines.len()));
                has_own |= !is_quoted;
            }
            depth = depth.saturating_sub(lower.matches("[/quote").count());

            faults += sayings.iter().filter(|saying| matches!(saying, Saying::Fault(_))).count();
            if !sayings.is_empty() {
                let typed = without_bullet(text).trim().replace(char::is_control, " ");
                post.lines.push(Line { number, typed, sayings });
            }
            if faults >= Problem::MOST {
                break;
            }
        }
        if let Some(place) = quoted.filter(|_| has_own) {
            let doubt = "this is quoted, and may be last week's or another's; take out the quotation, or its marks";
            post.lines[place].sayings = vec![Saying::Fault(doubt.into())];
        }
        post
    }

    /// Each line that can only be one side's, with that side.
    pub fn signs(&self, names: &Names) -> Vec<(usize, Side)> {
        let scenario = names.truth().scenario();
        let by_name =
            |name: &Name| match Side::BOTH.map(|side| names.in_army(name, side).is_empty()) {
                [false, true] => Some(Side::Union),
                [true, false] => Some(Side::Confederate),
                _ => None,
            };
        let sign = |saying: &Saying| match saying {
            Saying::Heading(heading) => heading.side,
            Saying::Strict(order) if !order.is_ruling() && !matches!(order, Order::Port { .. }) => {
                order.units().first().map(|&unit| scenario[unit].side)
            }
            Saying::Sentence { sentence, .. } if !sentence.is_ruling() => {
                sentence.subjects.iter().find_map(by_name)
            }
            _ => None,
        };
        let signs = self.lines.iter().flat_map(|line| {
            line.sayings.iter().filter_map(|saying| Some((line.number, sign(saying)?)))
        });
        signs.collect()
    }

    /// Whether it holds the umpire's own results, and nothing else.
    pub fn is_umpires(&self) -> bool {
        let kinds =
            self.lines.iter().flat_map(|line| &line.sayings).filter_map(|saying| match saying {
                Saying::Strict(order) => {
                    Some(order.is_ruling() || matches!(order, Order::Port { .. }))
                }
                Saying::Sentence { sentence, .. } => Some(sentence.is_ruling()),
                _ => None,
            });
        kinds.reduce(|a, b| a && b) == Some(true)
    }
}

/// `## Kearny` says who the lines below are for, and any other such heading ends the last one's.
fn markdown_heading(comment: &str, lexicon: &Lexicon) -> Option<Saying> {
    let title: String = comment.trim_start_matches('#').chars().take(LONGEST_LINE).collect();
    let words = lexicon.words(&title);
    let who = grammar::address(&words).filter(|_| words.iter().any(|word| word.name > 0));
    who.or(comment.starts_with('#').then(Vec::new)).map(Saying::Address)
}

/// Whether a comment is a numbered order, or one set as a heading.
fn is_meant_as_order(comment: &str, scenario: &Scenario, lexicon: &Lexicon) -> bool {
    let comment = comment.trim_start();
    let rest = comment.trim_start_matches(|c: char| c.is_ascii_digit() || c == '#');
    let order = rest.trim_start_matches(['.', ')', ':']).trim();
    let is_order = |saying: &Saying| matches!(saying, Saying::Strict(_) | Saying::Sentence { .. });
    rest.len() < comment.len() && sayings(order, scenario, lexicon).iter().any(is_order)
}

fn sayings(text: &str, scenario: &Scenario, lexicon: &Lexicon) -> Vec<Saying> {
    let bare = without_bullet(text).trim_end_matches(['.', ';', ' ']);
    let wrong = match Order::read(text, scenario).or_else(|_| Order::read(bare, scenario)) {
        _ if text.is_empty() => return Vec::new(),
        Ok(order) => return vec![Saying::Strict(order)],
        Err(wrong) => wrong,
    };
    let strict = bare.split_whitespace().next().is_some_and(Order::begins_with).then_some(wrong);
    if text.chars().count() > LONGEST_LINE {
        let long = format!("this line is longer than the limit of {LONGEST_LINE} letters");
        return vec![Saying::Fault(strict.unwrap_or(long))];
    }

    let words = lexicon.words(text);
    if words.iter().all(Word::is_mark) || heading::is_courtesy(&words) {
        return Vec::new();
    }
    let title = &scenario.name;
    if let Some(heading) = Heading::plain(&words, title) {
        return vec![Saying::Heading(heading)];
    }
    // A heading may have the first order after it.
    let colon = words.iter().position(|word| word.text == ":");
    let heading =
        colon.and_then(|colon| Some((Heading::plain(&words[..colon], title)?, colon + 1)));
    match grammar::sentences(&words[heading.map_or(0, |(_, length)| length)..]) {
        Ok(sentences) => {
            let strict = strict.filter(|_| {
                !grammar::has_prose(&words) && words.iter().any(|word| word.hex().is_some())
            });
            let sentences = sentences
                .into_iter()
                .map(|sentence| Saying::Sentence { sentence, strict: strict.clone() });
            heading
                .map(|(heading, _)| Saying::Heading(heading))
                .into_iter()
                .chain(sentences)
                .collect()
        }
        Err(cause) => vec![match (grammar::address(&words), Heading::free(&words)) {
            (Some(who), Some(Heading { side: None, turn: None })) => Saying::Address(who),
            (_, Some(heading)) => Saying::Heading(heading),
            (Some(who), None)
                if text.ends_with(['*', '_', ']']) && words.iter().any(|word| word.name > 0) =>
            {
                Saying::Address(who)
            }
            // A short line that begins with a strict order's word was meant as one.
            _ => Saying::Fault(strict.filter(|_| !grammar::has_prose(&words)).unwrap_or(cause)),
        }],
    }
}
