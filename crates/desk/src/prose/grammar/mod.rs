//! The grammar of an order as people write it.
//!
//! ```text
//! sentence = order, { ( "," | "and" | "while" ), order }
//! order    = [ condition ], ( subjects, act | verb, subjects, tail | act ), { more }
//! more     = "then" act | condition | "otherwise" act | "do not attack" | reason
//! act      = verb, tail
//! ```
//!
//! Every word has to be accounted for, so a word that is not understood is never passed over.

mod act;
mod clause;
mod condition;
mod phrase;
mod tail;

use skedaddle_rules::Verb;
use skedaddle_rules::spelling::suggest;
use winnow::Parser;
use winnow::combinator::{alt, eof, not, opt, peek, preceded, terminated};

pub use clause::OTHERWISE;
pub use phrase::{begins, is_reserved, is_verb};
pub use tail::is_road;

use super::syntax::{Act, Condition, Name, Sentence};
use super::vocabulary::{END, OPENERS, Predicate, VERBS};
use super::words::Word;
use clause::{Form, order};
use phrase::{Input, Parsed, Unread, hex, said, skip, subjects, verb};

pub const HOW_FAR: &str =
    "it is not clear which orders the condition covers; give each a sentence of its own";

/// What parts one unit's order from another's.
const JOINS: &str = ",|,? and|,? while|,? but|,? with|,? then|, except/meanwhile|except";

/// The orders in one sentence, or what is wrong with it.
pub fn orders(words: &[Word]) -> Result<Vec<Sentence>, String> {
    let is_hour = |pair: &&[Word]| {
        pair[0].text == "by"
            && pair[1]
                .hex()
                .is_some_and(|hex| hex.column() < 24 && hex.row() % 5 == 0 && hex.row() < 60)
    };
    if let Some([_, Word { typed, .. }]) = words.windows(2).find(is_hour) {
        return Err(format!(
            "`by {typed}` could be an hour or a hex; for a hex write `via {typed}`, and for an hour to begin at, `at {typed} hrs`"
        ));
    }
    let mut input = words;
    let mut orders: Vec<Sentence> = Vec::new();
    while !input.is_empty() {
        let (is_first, start) = (orders.is_empty(), words.len() - input.len());
        let order = next(&mut input, is_first).map_err(|Unread(left)| complaint(words, left))?;
        let depends = |order: &Sentence| {
            order.choice.is_some() || matches!(order.acts[..], [Act::Wait(_), ..])
        };
        // One that is said first could govern the orders after it, and one that is last those before.
        let is_doubtful = |first: &Sentence| {
            let is_shared = !matches!(order.condition(), Some(Condition::Odds(_)))
                && !matches!(first.acts[..], [Act::Hold { .. }])
                && words[..start].last().is_some_and(|join| join.text == "and")
                && !is_condition(&words[start..]);
            let reaches_back =
                is_shared && order.choice.as_ref().is_none_or(|choice| choice.from == 0);
            match (depends(first), depends(&order)) {
                (true, false) => is_condition(after(words, OPENERS)),
                (false, true) => reaches_back,
                _ => false,
            }
        };
        if orders.first().is_some_and(is_doubtful) {
            return Err(HOW_FAR.into());
        }
        orders.push(order);
    }
    Ok(orders)
}

/// An order, and whatever joins it to the next.
fn next(input: &mut Input, is_first: bool) -> Parsed<Sentence> {
    let end = (said(END), eof).map(|_| Sentence { acts: vec![Act::End], ..Sentence::default() });
    let whole = |form| {
        let named = (said(":"), peek(|input: &mut Input| order(input, Form::SubjectFirst))).void();
        let join = alt(((said(JOINS), not(eof)).void(), named));
        terminated(
            move |input: &mut Input| order(input, form),
            alt(((opt(said(",")), eof).void(), join)),
        )
    };
    // In `move Kearny to Glendale` the first name is who goes, and not a waypoint.
    let goes = |input: &mut Input| {
        *input = after(input, OPENERS);
        let sends = verb.verify(|verb| {
            matches!(
                verb,
                Predicate::Go(..)
                    | Predicate::Force
                    | Predicate::Embark
                    | Predicate::Do(Verb::Advance | Verb::Rearguard)
            )
        });
        (sends, not(hex)).parse_next(input)
    };
    let sending = preceded(peek(goes), whole(Form::VerbFirst));
    // One place can be held, but `hold Peck and Couch` names who.
    let holds = peek(verb.verify(|verb| *verb == Predicate::Hold));
    let several = preceded(holds, whole(Form::VerbFirst)).verify(|order| order.subjects.len() > 1);
    // After a comma, a verb would have been read with the order before.
    let unsaid = whole(Form::NoSubject).verify(|_| is_first);
    alt((end, whole(Form::SubjectFirst), sending, several, unsaid, whole(Form::VerbFirst)))
        .parse_next(input)
}

/// The units that a line such as `Kearny:` names for the lines below it.
pub fn address(mut words: &[Word]) -> Option<Vec<Name>> {
    terminated(subjects, (opt(said(":|,")), eof)).parse_next(&mut words).ok()
}

/// Some words without any of some phrases that they begin with.
pub fn after<'a>(mut words: &'a [Word], phrases: &'static str) -> &'a [Word] {
    while words.first().is_some_and(|first| first.name == 0) && skip(&mut words, phrases) {}
    words
}

/// Whether some words are a verb and no more.
pub fn is_bare_verb(mut words: &[Word]) -> bool {
    verb(&mut words).is_ok() && words.is_empty()
}

/// Whether some words begin with a condition or a time.
pub fn is_condition(words: &[Word]) -> bool {
    condition::clause.parse_peek(words).is_ok()
}

/// Whether a line has words that no strict order has.
pub fn has_prose(words: &[Word]) -> bool {
    words.iter().any(|word| word.bound || word.is_one_of("to toward via on at then the > if , and"))
}

fn complaint(words: &[Word], left: usize) -> String {
    let mut rest = &words[words.len() - left..];
    // The fault is in what follows a comma or an `and`.
    while rest.len() > 1 && (rest[0].is_mark() || rest[0].is_one_of("and the")) {
        rest = &rest[1..];
    }
    let Some(word) = rest.first() else {
        let last = words.last().map_or("", |last| &last.typed);
        return format!(
            "this stops at `{last}`, short of being an order: say who is to do what, and where"
        );
    };
    let verbs = VERBS.iter().flat_map(|(_, phrases)| phrases.split('|'));
    // Most words that are not understood are no slip for any verb.
    let near: Vec<&str> = verbs
        .filter(|verb| {
            strsim::damerau_levenshtein(&word.text, verb)
                <= verb.len() / 4 + usize::from(verb.len() > 4)
                && !verb.contains(['/', '?'])
        })
        .collect();
    let is_slip = word.name == 0 && !is_reserved(rest) && !near.is_empty();
    let hint = Some(suggest(&word.text, near))
        .filter(|hint| is_slip && hint.contains("did you mean"))
        .unwrap_or_default();
    let more: Vec<&str> =
        rest.iter().take(4).take_while(|word| !word.is_mark()).map(|word| &*word.typed).collect();
    let place =
        if more.len() > 1 { format!(", in “{}”", more.join(" ")) } else { String::new() };
    format!("`{}` is not understood here{place}{hint}", word.typed)
}
