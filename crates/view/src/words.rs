//! Small help with sentences.

/// A refusal with a capital and a full stop.
pub fn sentence(words: impl ToString) -> String {
    capitalised(words) + "."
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

/// A count with its noun.
pub fn plural(count: impl Into<u32>, word: &str) -> String {
    let count = count.into();
    format!("{count} {word}{}", if count == 1 { "" } else { "s" })
}
