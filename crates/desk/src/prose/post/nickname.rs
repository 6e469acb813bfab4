//! A nickname that a post explains, as in `Old Pete is Longstreet`.

use skedaddle_files::Nickname;
use skedaddle_rules::Side;
use skedaddle_rules::spelling::plain;

use crate::prose::vocabulary::{is_filler, qualifies};
use crate::prose::words::{Word, keys, split, without_bullet};
use crate::prose::{Names, grammar};

/// The most words in one, and in what it means.
const LONGEST: usize = 6;
const LONGEST_MEANING: usize = 24;

/// What parts the two, and whether the nickname comes second.
const LINKS: [(&str, bool); 8] = [
    ("is short for", false),
    ("is my name for", false),
    ("i mean", false),
    ("means", false),
    ("is also known as", true),
    ("is known as", true),
    ("is called", true),
    ("aka", true),
];

/// One that a sentence explains, and whether that is all that it does.
pub struct Explained {
    pub name: String,
    pub means: String,
    /// Whether the words could be nothing else. `Target is Hill` could.
    pub is_sure: bool,
}

impl Explained {
    pub fn kept(self, side: Option<Side>) -> Nickname {
        Nickname { side, name: self.name, means: self.means }
    }
}

fn text(line: &str, words: &[Word]) -> String {
    let span = words.first().zip(words.last()).map(|(first, last)| first.span.start..last.span.end);
    plain(span.and_then(|span| line.get(span)).unwrap_or_default())
}

/// `name` has to be new, and `means` known.
fn pair(
    line: &str,
    name: &[Word],
    means: &[Word],
    names: &Names,
    is_sure: bool,
) -> Option<Explained> {
    let own: Vec<&Word> = name.iter().filter(|word| !word.is_mark() && !is_filler(word)).collect();
    let is_new = (1..=LONGEST).contains(&own.len())
        && name.iter().all(|word| word.hex().is_none() && (!word.is_mark() || word.typed == "."))
        && !(0..name.len()).any(|place| {
            name[place].is_one_of(crate::prose::vocabulary::RESERVED)
                || (own.len() == 1 && grammar::is_verb(&name[place..]))
        })
        && !own.iter().any(|word| word.text != "old" && qualifies(word))
        && (is_sure
            || own.iter().all(|word| word.name == 0)
            || own.iter().all(|word| word.is_capital()))
        && !names.is_exactly(name);
    let meant = grammar::address(means).filter(|_| is_new && means.len() <= LONGEST_MEANING)?;
    let is_proper = own.len() > 1 && own.iter().all(|word| word.is_capital());
    let is_sure = is_sure || is_proper || own.iter().all(|word| word.quoted);
    meant.iter().all(|name| names.has(name) || names.has_place(name)).then(|| Explained {
        name: text(line, name),
        means: text(line, means),
        is_sure,
    })
}

/// What a sentence explains, if that is all that it does. Its words are as they were typed.
pub fn explained(line: &str, mut words: &[Word], names: &Names) -> Option<Explained> {
    let mut is_sure = false;
    while let [first, rest @ ..] = words
        && first.name == 0
        && first.is_one_of("nickname by btw fyi note ps ooc : , and")
    {
        is_sure |= first.is_one_of("nickname by");
        words = rest;
    }
    (1..words.len()).find_map(|place| {
        let (before, rest) = words.split_at(place);
        let has = |link: &str| {
            link.split(' ')
                .enumerate()
                .all(|(at, own)| rest.get(at).is_some_and(|word| word.text == own))
        };
        if let Some((link, is_second)) = LINKS.into_iter().find(|(link, _)| has(link)) {
            let after = &rest[link.split(' ').count()..];
            let [name, means] = if is_second { [after, before] } else { [before, after] };
            return pair(line, name, means, names, true).or_else(|| {
                pair(line, means, name, names, link == "aka").filter(|_| link == "aka")
            });
        }
        let is_equals = rest[0].typed == "=";
        let after = Some(&rest[1..]).filter(|_| is_equals || rest[0].is_one_of("is are"))?;
        let is_quoted = after.iter().all(|word| word.quoted);
        pair(line, before, after, names, is_sure || is_equals)
            .or_else(|| pair(line, after, before, names, true).filter(|_| is_quoted))
    })
}

/// Every one in a line: those that have a sentence, and those such as `Old Pete (Longstreet)`.
pub fn in_line(whole: &str, names: &Names) -> Vec<Explained> {
    let line = without_bullet(whole);
    let words = names.lexicon.marked(&split(line));
    let mut found = Vec::new();
    for sentence in words.split(|word| word.text == ".") {
        let parts = sentence
            .split(|word| word.is_one_of(", and"))
            .filter_map(|part| explained(line, part, names));
        match explained(line, sentence, names) {
            Some(one) => found.push(one),
            None => found.extend(parts),
        }
        let groups: Vec<&[Word]> = sentence.chunk_by(|a, b| a.bracketed == b.bracketed).collect();
        for group in groups.windows(2).filter(|group| group[1][0].bracketed && !group[1][0].aside) {
            let is_part =
                |word: &&Word| word.is_capital() || (is_filler(word) && word.text != "the");
            let length = group[0].iter().rev().take_while(is_part).count();
            let before = &group[0][group[0].len() - length..];
            let inside = group[1]
                .strip_prefix(&group[1][..usize::from(group[1][0].text == "aka")])
                .unwrap_or_default();
            let is_unknown = |words: &[Word]| {
                grammar::address(words).is_some_and(|who| {
                    who.len() == 1 && !names.has(&who[0]) && !names.has_place(&who[0])
                })
            };
            let first = pair(line, before, inside, names, true)
                .filter(|_| is_unknown(before) && !grammar::is_verb(before));
            let second = || {
                pair(line, inside, before, names, false)
                    .filter(|one| one.is_sure && is_unknown(inside))
            };
            found.extend(first.or_else(second));
        }
    }
    found
}

/// Whether a sentence only explains nicknames that are now known.
pub fn is_explanation(line: &str, words: &[Word], names: &Names) -> bool {
    let is_known = |words: &[Word]| {
        explained(line, words, names).is_some_and(|one| {
            let [key, _] = keys(&crate::prose::words::of_name(&one.name));
            names.lexicon.nicknames.iter().any(|(own, _)| own[0] == key)
        })
    };
    !names.lexicon.nicknames.is_empty()
        && (is_known(words)
            || words
                .split(|word| word.is_one_of(", and"))
                .filter(|part| !part.is_empty())
                .all(is_known))
}
