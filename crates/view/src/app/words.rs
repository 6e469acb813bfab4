//! Small help with sentences.

use skedaddle_rules::{Scale, Scenario};

/// Words with a capital and one full stop. A name such as `1st Div.` brings its own.
pub fn sentence(words: impl ToString) -> String {
    let words = capitalised(words);
    format!("{}.", words.strip_suffix('.').unwrap_or(&words))
}

pub fn capitalised(words: impl ToString) -> String {
    let words = words.to_string();
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A name cut to so many letters, for a place where it cannot wrap.
pub fn shortened(words: &str, most: usize) -> String {
    if words.chars().count() <= most {
        return words.into();
    }
    words.chars().take(most - 1).chain(['\u{2026}']).collect()
}

/// A size in the formations that a battle counts by.
pub fn brigades(scenario: &Scenario, count: impl ToString) -> String {
    plural(count, if scenario.scale == Some(Scale::Regiments) { "regiment" } else { "brigade" })
}

/// A count with its noun.
pub fn plural(count: impl ToString, word: &str) -> String {
    let count = count.to_string();
    format!("{count} {word}{}", if count == "1" { "" } else { "s" })
}
