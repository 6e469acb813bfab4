//! A line with a `#` in it. That begins a comment, but on a forum it also numbers an order or
//! sets a heading.

use skedaddle_rules::spelling::plain;

use super::heading;
use super::line::{self, LONGEST, Saying};
use crate::prose::vocabulary::qualifies;
use crate::prose::words::{Word, without_bullet};
use crate::prose::{Names, grammar};

/// After an order, words that begin to say how it is done, or by whom.
const OPENERS: &str =
    "and or but also plus less with via by leave leaving should one two three half";

/// The most words in a comment that could be meant as a heading.
const SHORT: usize = 4;

/// Whether some text begins as `#2` does.
pub fn is_number(text: &str) -> bool {
    text.strip_prefix('#').is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
}

/// `rest` begins with the `#`.
pub fn sayings((text, rest): (&str, &str), names: &Names, in_prose: bool) -> Vec<Saying> {
    let said: String = rest.trim_start_matches('#').trim().chars().take(LONGEST + 1).collect();
    // This is how a draft marks what has to be mended.
    if text.is_empty()
        && ["NOT UNDERSTOOD (", "A draft of the posts", "Made by Skedaddle"]
            .iter()
            .any(|mark| said.starts_with(mark))
    {
        return Vec::new();
    } else if text.is_empty() && said.starts_with("? ") {
        return vec![if said.ends_with(':') {
            line::doubtful_heading()
        } else {
            Saying::Comment(plain(rest))
        }];
    }
    let words = names.lexicon.words(&said);
    let qualifies = words.iter().any(self::qualifies);
    let has_verb = (0..words.len()).any(|place| grammar::is_verb(&words[place..]));
    let unnumbered = said.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_numbered = (1..=2).contains(&(said.len() - unnumbered.len()));
    let unnumbered = unnumbered.trim_start_matches(['.', ')', ':']);
    let is_order = |text: &str| line::sayings(text, names).iter().any(Saying::is_order);
    let comment = Saying::Comment(plain(rest));
    let doubt = || {
        let cause = "what follows the `#` could be a comment or could be meant; take out the `#`, or the words";
        vec![Saying::Fault(cause.into())]
    };

    if !without_bullet(text).trim().is_empty() {
        let mut sayings = line::sayings(text, names);
        let is_strict = matches!(sayings[..], [Saying::Strict(_)]);
        let is_figure = |word: &Word| word.hex().is_some() || heading::is_turn(word);
        let goes_on = || {
            words.first().is_some_and(|first| first.is_one_of(OPENERS))
                || words.iter().any(is_figure)
                || (!words.is_empty() && is_order(&format!("{text} {said}")))
        };
        let is_qualified = in_prose && (qualifies || (!is_strict && goes_on()));
        return if is_number(rest) && !is_strict {
            line::sayings(&[text, rest].concat(), names)
        } else if (is_numbered && is_order(unnumbered)) || is_qualified {
            doubt()
        } else {
            sayings.push(comment);
            sayings
        };
    }
    if is_number(rest) && is_numbered && (in_prose || has_verb || is_order(unnumbered)) {
        return line::sayings(unnumbered, names);
    }
    let is_heading = rest.starts_with("##");
    if ((is_numbered || is_number(rest)) && is_order(unnumbered)) || (is_heading && is_order(&said))
    {
        return doubt();
    }
    let is_short = words.len() <= SHORT || said.ends_with(':');
    let may_head = is_heading || (qualifies && is_short && !is_order(&said));
    vec![match line::title(&words, names) {
        _ if !in_prose => comment,
        Some(title) => title,
        None if may_head && !words.iter().all(Word::is_mark) => line::doubtful_heading(),
        None => comment,
    }]
}
