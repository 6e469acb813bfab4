//! One line of a post, and what it says.

use skedaddle_rules::spelling::plain;
use skedaddle_rules::{Order, Verb};

use super::heading::{self, Heading};
use super::{comment, nickname};
use crate::prose::syntax::{Act, Name, Sentence};
use crate::prose::vocabulary::{is_filler, qualifies};
use crate::prose::words::{Word, split, without_bullet, without_tags};
use crate::prose::{Names, grammar, remark};

/// The longest line of sentences, in letters.
pub(super) const LONGEST: usize = 1000;

/// What may stand before a line that was added afterwards.
const AFTERTHOUGHTS: &str =
    "edit/edited/eta/update/correction/addendum/ps/pps/ooc/nb to? add? 1/2/3? :/,/.?|p .? s .? :?";

/// One sentence as it was typed.
#[derive(Debug, Clone)]
pub(crate) struct Typed {
    pub text: String,
    pub words: Vec<Word>,
}

/// One thing that a line says.
pub(crate) enum Saying {
    Heading(Heading),
    Strict(Order),
    /// The orders in one sentence.
    Orders {
        orders: Vec<Sentence>,
        typed: Typed,
        /// What is wrong with it as a strict order, if it begins as one.
        strict: Option<String>,
    },
    /// Who the lines below are for. With nobody, it ends a label.
    Address(Vec<Name>),
    /// Some words, and what they are taken for.
    Aside(String, &'static str),
    Comment(String),
    /// A sentence that is no order, with its fault. It may be only a remark.
    Doubt(Typed, String),
    Fault(String),
}

impl Saying {
    pub fn is_order(&self) -> bool {
        matches!(self, Self::Strict(_) | Self::Orders { .. })
    }

    /// Whether it would be the same from either side.
    pub(super) fn is_blank(&self) -> bool {
        match self {
            Self::Heading(_) | Self::Aside(..) | Self::Comment(_) | Self::Strict(Order::End) => {
                true
            }
            Self::Orders { orders, .. } => {
                orders.iter().all(|order| matches!(order.acts[..], [Act::End]))
            }
            _ => false,
        }
    }

    pub(super) fn is_prose(&self, names: &Names) -> bool {
        match self {
            Self::Heading(_) | Self::Address(_) | Self::Aside(..) => true,
            Self::Orders { orders, .. } => !orders.iter().all(Sentence::is_ruling),
            // A word or two is more likely a slip in a strict order.
            Self::Doubt(typed, _) => {
                typed.words.len() > 3 && remark::judge(&typed.words, names, None, false).is_some()
            }
            _ => false,
        }
    }
}

#[derive(Default)]
pub(crate) struct Line {
    pub number: usize,
    /// Without what is set aside. A table's row is made into a sentence.
    pub(super) text: String,
    /// The row itself.
    pub(super) typed: Option<String>,
    /// Each with what it is.
    pub(super) set_aside: Vec<(String, &'static str)>,
    pub(super) fault: Option<String>,
    pub is_signature: bool,
}

impl Line {
    /// As the report quotes it, without its bullet.
    pub fn typed(&self) -> String {
        let bare = without_bullet(self.typed.as_ref().unwrap_or(&self.text));
        let (before, _) = bare.split_once('#').unwrap_or((bare, ""));
        let has_comment = !before.trim().is_empty() && !comment::is_number(&bare[before.len()..]);
        plain(without_tags(if has_comment { before } else { bare }).trim())
    }

    /// A comment is held to more in a post that has prose, whose writer may not mean it as one.
    pub(super) fn sayings(&self, names: &Names, in_prose: bool) -> Vec<Saying> {
        let mut all: Vec<Saying> = self.fault.iter().cloned().map(Saying::Fault).collect();
        all.extend(match self.text.find('#').filter(|_| !self.text.contains("=#")) {
            Some(place) => comment::sayings(self.text.split_at(place), names, in_prose),
            None => sayings(&self.text, names),
        });
        all.extend(self.set_aside.iter().map(|(text, what)| Saying::Aside(plain(text), what)));
        all
    }
}

/// What some text with no comment says.
pub(super) fn sayings(text: &str, names: &Names) -> Vec<Saying> {
    let scenario = names.view().scenario();
    // An answer may be pasted back as the report offered it.
    let text = text.trim().trim_end_matches(" (the default)");
    let line = without_bullet(text);
    let bare = line.trim_end_matches(['.', ';', ' ']);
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

    let mut all = names.lexicon.words(text);
    if has_bare_number(&all) {
        all.remove(0);
    }
    if all.iter().all(Word::is_mark) || heading::is_courtesy(&all) {
        return (!all.is_empty())
            .then(|| Saying::Aside(plain(line), "an aside"))
            .into_iter()
            .collect();
    } else if let Some(heading) = Heading::read(&all, &scenario.name) {
        return vec![Saying::Heading(heading)];
    }
    let words = grammar::after(&all, AFTERTHOUGHTS);
    // A short line that begins with a strict order's word was meant as one.
    let strict = strict.filter(|_| !grammar::has_prose(words));
    let read = |words| sentences(line, words, names, strict.as_ref());
    let whole = read(words);
    let is_sound = |sayings: &[Saying]| matches!(sayings.first(), Some(Saying::Orders { orders, .. }) if orders[0].subjects.iter().all(|name| names.has(name)));

    // A heading may have the first order after it.
    let colons =
        (1..words.len().saturating_sub(1)).filter(|&place| words[place].text == ":").take(3);
    for colon in colons.collect::<Vec<_>>().into_iter().rev() {
        let (label, rest) = (&words[..colon], &words[colon + 1..]);
        let is_heading = Heading::read(label, &scenario.name).is_some();
        if let Some(title) = title(label, names).filter(|_| is_heading || !is_sound(&whole)) {
            let rest = read(rest);
            if is_heading || is_sound(&rest) {
                // Units that are named in a label are for this line alone.
                let end = matches!(title, Saying::Address(_)).then(|| Saying::Address(Vec::new()));
                return [title].into_iter().chain(rest).chain(end).collect();
            }
        }
    }
    let [Saying::Doubt(..)] = whole[..] else { return whole };
    let has_colon = words.last().is_some_and(|last| last.typed == ":");
    let is_set_off = has_colon || text.ends_with(['*', '_', ']']);
    let is_innocent =
        || remark::judge(words, names, None, false).is_some() && !words.iter().any(qualifies);
    let title = title(words, names)
        .filter(|title| is_set_off || matches!(title, Saying::Address(_)) && strict.is_none());
    match title.or_else(|| Heading::gleaned(words, names).map(Saying::Heading)) {
        Some(title) => vec![title],
        None if is_set_off && words.len() <= 4 && is_innocent() => {
            vec![Saying::Heading(Heading::of_part(words))]
        }
        None if remark::judge(words, names, None, false) == Some(remark::LETTERHEAD) => whole,
        None if (has_colon && !is_innocent()) || (is_set_off && words.len() <= 4) => {
            vec![doubtful_heading()]
        }
        None => whole,
    }
}

/// A line's number may have no mark after it.
fn has_bare_number(words: &[Word]) -> bool {
    let [first, second, ..] = words else { return false };
    !first.bound
        && first.typed.parse::<u8>().is_ok()
        && first.typed.len() < 3
        && (second.name > 0 || (first.name == 0 && grammar::is_verb(&words[1..])))
        && !is_filler(second)
}

fn sentences(line: &str, words: &[Word], names: &Names, strict: Option<&String>) -> Vec<Saying> {
    let typed = |words: &[Word]| {
        let span = words[0].span.start..words[words.len() - 1].span.end;
        Typed { text: plain(&without_tags(line.get(span).unwrap_or(line))), words: words.into() }
    };
    let (mut all, mut start) = (Vec::new(), 0);
    for end in 1..=words.len() {
        let mark = &words[end - 1];
        // After a name a semicolon is as a colon.
        let goes_on = (mark.text == "." && grammar::begins(&words[end..], grammar::OTHERWISE))
            || (mark.typed == ";" && grammar::address(&words[start..end - 1]).is_some());
        if end < words.len() && (goes_on || !mark.is_one_of(". ?")) {
            continue;
        }
        let whole = &words[std::mem::replace(&mut start, end)..end];
        let length =
            whole.iter().rposition(|word| !word.is_one_of(". ?")).map_or(0, |last| last + 1);
        if whole.iter().all(Word::is_mark) {
            continue;
        }
        // Before `otherwise` a full stop is as a comma.
        let own: Vec<Word> = (whole[..length].iter())
            .map(|word| {
                if word.text == "." {
                    Word { text: ",".into(), ..word.clone() }
                } else {
                    word.clone()
                }
            })
            .collect();
        let as_typed = || {
            let span = own[0].span.start..own[length - 1].span.end;
            let mut all = names.lexicon.marked(&split(line));
            all.retain(|word| span.contains(&word.span.start));
            all
        };
        if !names.lexicon.nicknames.is_empty() && nickname::is_explanation(line, &as_typed(), names)
        {
            all.push(Saying::Aside(typed(whole).text, "a nickname, which is kept"));
            continue;
        }
        // A remark may lead up to an order: `The gap looks empty, so Cox goes through`.
        let lead_in = (1..length)
            .filter(|&place| own[place - 1].is_one_of(", :"))
            .take(4)
            .find_map(|place| {
                let orders = grammar::orders(&own[place..]).ok()?;
                let is_named = !orders[0].needs_subject()
                    && orders[0].subjects.iter().all(|name| names.has(name));
                let is_remark = remark::is_lead_in(&own[..place - 1], names);
                (is_named && is_remark).then_some((place, orders))
            });
        let is_known = |orders: &[Sentence]| orders[0].subjects.iter().all(|name| names.has(name));
        match (grammar::orders(&own), lead_in) {
            (read, Some((place, orders))) if !read.as_deref().is_ok_and(is_known) => {
                all.push(Saying::Aside(typed(&own[..place]).text, "a remark"));
                all.push(Saying::Orders { orders, typed: typed(&whole[place..]), strict: None });
            }
            (Ok(_), _)
                if whole[whole.len() - 1].text == "?"
                    && !grammar::begins(&own, "can|could|please") =>
            {
                all.push(Saying::Doubt(
                    typed(whole),
                    "this is put as a question; take out the `?` if it is an order".into(),
                ));
            }
            (Ok(orders), _) => {
                let strict =
                    strict.filter(|_| own.iter().any(|word| word.hex().is_some())).cloned();
                let reasons: Vec<Saying> = (orders.iter().flat_map(|order| &order.reasons))
                    .map(|words| Saying::Aside(typed(words).text, "a reason or a remark"))
                    .collect();
                all.push(Saying::Orders { orders, typed: typed(whole), strict });
                all.extend(reasons);
            }
            (Err(cause), _) => {
                all.push(Saying::Doubt(typed(whole), strict.cloned().unwrap_or(cause)));
            }
        }
    }
    all
}

/// What some words that are set off as a heading say, if they cannot change what follows them.
pub(super) fn title(words: &[Word], names: &Names) -> Option<Saying> {
    let heading = Heading::read(words, &names.view().scenario().name).map(Saying::Heading);
    let who = grammar::address(words);
    let is_place = who.as_ref().is_some_and(|who| who.iter().all(|name| names.has_place(name)));
    heading
        .or_else(|| who.filter(|who| who.iter().all(|name| names.has(name))).map(Saying::Address))
        .or_else(|| Heading::of_section(words).map(Saying::Heading))
        .or_else(|| {
            (is_place && words.last()?.text != ":" && words.iter().all(|word| word.hex().is_none()))
                .then(|| Saying::Heading(Heading::of_part(words)))
        })
}

pub(super) fn doubtful_heading() -> Saying {
    Saying::Fault(
        "this heading is not understood, and could change the orders below it; a heading may name the side, this turn or some units"
            .into(),
    )
}
