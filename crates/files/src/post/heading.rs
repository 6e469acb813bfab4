//! Headings, such as `Union orders, turn 3:`.

use skedaddle_rules::Side;

use super::grammar::is_verb;
use super::words::{Word, keys, of_name};
use crate::scenario::SIDES;

/// What a heading is made of, beside sides and numbers.
const WORDS: &str = "orders order moves turn week half move for the of my our here are is army \
    player side standing to and am pm january february march april may june july august september \
    october november december re subject from";

const NUMBERS: &str = "one two three four five six seven eight nine ten eleven twelve";

/// What a greeting or a farewell begins with, and what else it may have.
const COURTESIES: &str = "hi hello greetings dear thanks thank cheers regards best kind good";
const ADDRESSED: &str = "all everyone umpire gentlemen you again luck wishes morning evening";

/// Whether a line such as `Hi all,` or `Thanks!` is only good manners.
pub fn is_courtesy(words: &[Word]) -> bool {
    let fits = |word: &Word| word.is_one_of(COURTESIES) || word.is_one_of(ADDRESSED);
    words.first().is_some_and(|first| first.is_one_of(COURTESIES))
        && words.iter().all(|word| word.name == 0 && (word.is_mark() || fits(word)))
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Heading {
    pub side: Option<Side>,
    pub turn: Option<u16>,
}

fn side(word: &Word) -> Option<Side> {
    let known =
        SIDES.iter().find(|(name, _)| [&word.stem, &word.text].contains(&&(*name).to_owned()));
    known.map(|&(_, side)| side).or_else(|| match &*word.text {
        "federals" => Some(Side::Union),
        "rebels" => Some(Side::Confederate),
        _ => None,
    })
}

fn number(word: &Word) -> Option<u16> {
    let spelt = NUMBERS.split(' ').position(|number| number == word.text);
    word.text.parse().ok().or(spelt.map(|place| place as u16 + 1))
}

impl Heading {
    fn of(words: &[Word]) -> Self {
        let mut sides = words.iter().filter(|word| !word.bound).filter_map(side);
        let first = sides.next();
        let turn = words.windows(2).find(|pair| pair[0].text == "turn");
        Self {
            side: first.filter(|&first| sides.all(|other| other == first)),
            turn: turn.and_then(|pair| number(&pair[1])),
        }
    }

    /// One that has only a heading's words, and perhaps the battle's `title`.
    pub fn plain(words: &[Word], title: &str) -> Option<Self> {
        let title = of_name(title);
        let words: Vec<Word> = words.iter().filter(|word| !word.is_mark()).cloned().collect();
        let fits = |word: &Word| {
            word.is_one_of(WORDS) || side(word).or(number(word).and(Some(Side::Union))).is_some()
        };
        let is_titled = !title.is_empty() && keys(&words)[0].contains(&keys(&title)[0]);
        let in_title = |word: &Word| is_titled && title.iter().any(|own| own.text == word.text);
        let tells = |word: &Word| word.is_one_of("orders turn week") || side(word).is_some();
        (words.iter().all(|word| fits(word) || in_title(word))
            && (is_titled || words.iter().any(tells)))
        .then(|| Self::of(&words))
    }

    /// One in the writer's own words, such as `On the left:`. It has no verb that could be an order.
    pub fn free(words: &[Word]) -> Option<Self> {
        let has_colon = words.last().is_some_and(|last| last.typed == ":");
        let tells = words.iter().any(|word| word.is_one_of("orders"))
            && words.iter().any(|word| side(word).is_some() || word.text == "turn");
        let orders = |word: &Word| is_verb(word) || word.is_one_of("to > if when unless not no");
        let heading = Self::of(words);
        ((has_colon || tells) && !words.iter().any(orders)).then_some(if tells {
            heading
        } else {
            Self { side: None, ..heading }
        })
    }
}
