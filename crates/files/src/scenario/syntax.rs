//! Parsing TOML as people type it, and saying why some text is not TOML.

use skedaddle_rules::spelling::fold;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::{Problem, Source};

/// The parser's own limit on nesting.
const DEEPEST: usize = 80;

/// Whether a file has a key at its top, which says what kind of file it is.
pub fn has_key(source: &Source, key: &str) -> bool {
    // The first test spares a large scenario from being parsed twice.
    source.text().to_lowercase().contains(key)
        && parse(source).is_ok_and(|document| {
            let top = document.get_ref().as_table();
            top.into_iter().flatten().any(|(own, _)| fold(own.get_ref()) == key)
        })
}

pub fn parse(source: &Source) -> Result<Spanned<DeValue<'_>>, Problem> {
    // The strict parser keeps only the first error, where the other could gather millions.
    let (table, errors) = match DeTable::parse(source.text()) {
        Ok(table) => (table, Vec::new()),
        Err(error) if is_leading_zero(&error, source.text()) => {
            DeTable::parse_recoverable(source.text())
        }
        Err(error) => (Spanned::new(0..0, DeTable::new()), vec![error]),
    };
    // TOML forbids `hex = 0507`, but it can mean only one thing, and the parser keeps it.
    let mut errors = errors.iter().filter(|error| !is_leading_zero(error, source.text()));
    match errors.next() {
        None => Ok(Spanned::new(0..0, DeValue::Table(table.into_inner()))),
        Some(error) => {
            let line = source.line_of(error.span().map_or(0, |span| span.start));
            let cause = if is_too_deep(error, source.text()) {
                format!("this is nested more than the limit of {DEEPEST} deep")
            } else if let Some(problem) = look_alike(source, line) {
                return Err(problem);
            } else {
                format!("this is not valid TOML: {}", error.message())
            };
            Err(source.problem(line, cause))
        }
    }
}

/// Word processors and forums put marks of their own in place of those that TOML needs.
fn look_alike(source: &Source, line: usize) -> Option<Problem> {
    const QUOTES: &str = "“”„‟«»‘’‚‛″′＂";
    const MARKS: [(&str, &str, &str); 6] = [
        ("a curly quote", QUOTES, "straight quotes, \""),
        ("a dash", "–—−‐", "a hyphen, -"),
        ("a full-width sign", "＝", "="),
        ("a full-width comma", "，、", "a comma"),
        ("an ellipsis", "…", "three full stops"),
        ("an invisible character", "\u{200b}\u{2009}\u{202f}\u{3000}\u{feff}", "an ordinary space"),
    ];
    let lines = || (1..).zip(source.text().lines());
    let on_its_line = lines().nth(line - 1).and_then(|(_, text)| {
        // What stands inside straight quotes is only text, unless they are never closed.
        let parts: Vec<&str> = text.split('"').collect();
        let outside = parts
            .iter()
            .enumerate()
            .filter(|(place, _)| place % 2 == 0 || place + 1 == parts.len());
        let outside: String = outside.map(|(_, part)| *part).collect();
        let code = outside.split('#').next().unwrap_or_default();
        MARKS.iter().find_map(|mark| {
            Some((line, code.chars().find(|&letter| mark.1.contains(letter))?, mark))
        })
    });
    // A long text that is closed with curly quotes goes wrong only at the end of the file.
    let closing = || {
        let thrice = |(number, text): (usize, &str)| {
            Some((
                number,
                QUOTES.chars().find(|quote| text.contains(&quote.to_string().repeat(3)))?,
                &MARKS[0],
            ))
        };
        lines().find_map(thrice)
    };
    let (line, letter, (what, _, instead)) = on_its_line.or_else(closing)?;
    Some(source.problem(
        line,
        format!("`{letter}` is {what}, which TOML does not take; type {instead}, in its place"),
    ))
}

/// Whether an error points at just the first nought of a number such as 0507.
fn is_leading_zero(error: &toml::de::Error, text: &str) -> bool {
    let at = error
        .span()
        .filter(|span| span.len() == 1)
        .and_then(|span| text.as_bytes().get(span.start..));
    matches!(at, Some([b'0', b'0'..=b'9' | b'_', ..]))
}

fn is_too_deep(error: &toml::de::Error, text: &str) -> bool {
    let count = |text: &str, marks: &[char]| text.matches(marks).count();
    let before = error.span().and_then(|span| text.get(..span.end)).unwrap_or(text);
    let dotted = |key: &str| key.split('.').take_while(|part| !part.is_empty()).count() > DEEPEST;
    count(before, &['[', '{']) > count(before, &[']', '}']) + DEEPEST
        || before.lines().last().is_some_and(dotted)
        || (error.span().is_none() && text.lines().any(dotted))
}
