//! Words and numbers as people type them. This is shared with `skedaddle-files`, and is not a
//! part of the public interface.

/// A keyword as it is compared: any case, and `_`, `-` or a space between its words.
pub fn fold(word: &str) -> String {
    word.trim().to_lowercase().replace(['-', ' '], "_")
}

/// Digits, with commas between thousands or without.
pub fn whole_number(text: &str) -> Option<i64> {
    let text = text.strip_suffix(".0").unwrap_or(text);
    let mut groups = text.split([',', '_', ' ', '\u{202f}']);
    let first = groups.next()?;
    groups
        .try_fold(first.to_owned(), |digits, group| (group.len() == 3).then(|| digits + group))?
        .parse()
        .ok()
}

/// A turn or a span of them, such as `7` or `7-9`, as its first and last.
pub fn turns(text: &str) -> Option<(u16, u16)> {
    let (first, last) = text.split_once(['-', '–']).unwrap_or((text, text));
    let turns = first.parse().ok().zip(last.parse().ok());
    turns.filter(|&(first, last)| 0 < first && first <= last)
}

/// The end of a message about an unknown word: the nearest known one, or else a short list.
pub fn suggest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let word: String = word.to_lowercase().chars().take(40).collect();
    let known: Vec<&str> = known.into_iter().collect();
    let likeness = |other: &str| strsim::jaro_winkler(&word, &other.to_lowercase());
    match known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
        Some(nearest) if likeness(nearest) > 0.75 => format!("; did you mean `{nearest}`?"),
        Some(_) if known.len() <= 16 => format!("; the choices are {}", known.join(", ")),
        _ => String::new(),
    }
}

/// Whether a terminal or a page would act on a letter, and not show it: a control character, or
/// one that changes the direction of what follows.
pub fn is_obeyed(letter: char) -> bool {
    letter.is_control()
        || matches!(letter, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Text with a space for each such letter.
pub fn plain(text: &str) -> String {
    text.replace(is_obeyed, " ")
}
