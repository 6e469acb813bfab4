//! A walk over TOML that forgives harmless spellings and gathers every problem with its line.

use std::cell::RefCell;
use std::ops::RangeInclusive;

use skedaddle_rules::spelling::{fold, suggest, whole_number};
use skedaddle_rules::{Decimal, Hex};
use strum::VariantArray;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{settings, syntax};
use crate::{Problem, Problems, Source};

/// Parses a file, applies the settings, and has `walk` read it. With no problem, it gives what
/// was read and the warnings. `keys` are those that a setting may begin with.
pub fn read<T>(
    source: &Source,
    settings: &[String],
    keys: &[&str],
    walk: impl FnOnce(Node) -> Option<T>,
) -> Result<(T, Vec<Problem>), Problems> {
    let mut document = syntax::parse(source)?;
    settings::apply(&mut document, settings, keys)?;
    let reader =
        Reader { source, settings, problems: RefCell::default(), warnings: RefCell::default() };
    let read = walk(Node { reader: &reader, key: "the file", owner: "", value: &document });
    let mut problems = reader.problems.take();
    problems.sort_by_key(|problem| problem.line.as_ref().map(|(number, _)| *number));
    match read {
        Some(read) if problems.is_empty() => Ok((read, reader.warnings.take())),
        _ => Err(Problems(problems)),
    }
}

struct Reader<'a> {
    source: &'a Source,
    settings: &'a [String],
    problems: RefCell<Vec<Problem>>,
    warnings: RefCell<Vec<Problem>>,
}

impl Reader<'_> {
    /// Settings have offsets that count back from the largest, so that they can be told apart.
    fn note(&self, list: &RefCell<Vec<Problem>>, offset: usize, lines_on: usize, message: String) {
        if list.borrow().len() < Problem::MOST {
            list.borrow_mut().push(match self.settings.get(usize::MAX - offset) {
                Some(setting) => Problem::with_file(format!("--set {setting}"), message),
                None => self.source.problem(self.source.line_of(offset) + lines_on, message),
            });
        }
    }
}

/// A value. Each way of reading it gives `None` after reporting what is wrong.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    reader: &'a Reader<'a>,
    pub key: &'a str,
    /// The unit that it belongs to, if any, which its problems then name.
    owner: &'a str,
    value: &'a Spanned<DeValue<'a>>,
}

impl<'a> Node<'a> {
    pub fn fail<T>(self, message: impl Into<String>) -> Option<T> {
        self.note(&self.reader.problems, message.into());
        None
    }

    fn note(self, list: &RefCell<Vec<Problem>>, message: String) {
        let message =
            if self.owner.is_empty() { message } else { format!("{:.60}: {message}", self.owner) };
        self.reader.note(list, self.value.span().start, 0, message);
    }

    /// The same under another name in its problems.
    pub fn called(self, key: &'a str) -> Self {
        Self { key, ..self }
    }

    /// The same as a unit's table, so that all within it speaks of that unit.
    pub fn of_a_unit(self) -> Self {
        let text = |wanted: &str| {
            let (_, value) = self
                .value
                .get_ref()
                .as_table()?
                .iter()
                .find(|(key, _)| fold(key.get_ref()) == wanted)?;
            value.get_ref().as_str()
        };
        Self { owner: text("name").or_else(|| text("id")).unwrap_or_default(), ..self }
    }

    /// Reports a problem unless a condition holds.
    pub fn ensure(self, holds: bool, message: impl FnOnce() -> String) -> Option<()> {
        if holds { Some(()) } else { self.fail(message()) }
    }

    pub fn warn(self, message: impl Into<String>) {
        self.note(&self.reader.warnings, message.into());
    }

    /// Reports a problem on one line of a string that has several, counted from 0.
    pub fn fail_on_line(self, line: usize, message: String) {
        self.note_on_line(&self.reader.problems, line, message);
    }

    pub fn warn_on_line(self, line: usize, message: String) {
        self.note_on_line(&self.reader.warnings, line, message);
    }

    fn note_on_line(self, list: &RefCell<Vec<Problem>>, line: usize, message: String) {
        let raw = self.reader.source.text().get(self.value.span()).unwrap_or_default();
        let starts_below = raw.get(3..4) == Some("\n");
        let lines_on = if raw.contains('\n') { line + usize::from(starts_below) } else { 0 };
        self.reader.note(list, self.value.span().start, lines_on, message);
    }

    /// A newer format would have keys that we do not know, so that is said first and alone.
    pub fn check_format(self, newest: i64) -> Option<()> {
        let Some(node) = self.entries().into_iter().find(|entry| fold(entry.key) == "format")
        else {
            return Some(());
        };
        let format: i64 = node.number(1..=1000)?;
        node.ensure(format <= newest, || {
            format!("format {format} is from a newer release of Skedaddle; this one reads format {newest}")
        })
    }

    fn expected<T>(self, what: &str) -> Option<T> {
        let found = self.scalar().map_or_else(
            || format!("this {}", self.value.get_ref().type_str()),
            |text| format!("`{text}`"),
        );
        self.fail(format!("`{}` must be {what}, not {found}", self.key))
    }

    fn scalar(self) -> Option<String> {
        Some(match self.value.get_ref() {
            DeValue::String(text) => text.to_string(),
            // The parser keeps no digits of a number such as 0507, so they are taken from the text.
            DeValue::Integer(number) => self
                .reader
                .source
                .text()
                .get(self.value.span())
                .map_or_else(|| number.to_string(), str::to_owned),
            DeValue::Float(number) => number.to_string(),
            DeValue::Boolean(flag) => flag.to_string(),
            DeValue::Datetime(time) => time.to_string(),
            DeValue::Array(_) | DeValue::Table(_) => return None,
        })
    }

    /// A value in a form that `parse` knows. `what` names the form.
    pub fn parsed<T>(self, what: &str, parse: impl FnOnce(&str) -> Option<T>) -> Option<T> {
        self.scalar().and_then(|text| parse(text.trim())).or_else(|| self.expected(what))
    }

    pub fn raw_text(self) -> Option<String> {
        self.scalar().or_else(|| self.expected("text"))
    }

    /// Text that may run to several lines.
    pub fn prose(self) -> Option<String> {
        Some(self.raw_text()?.trim().replace(|c: char| c.is_control() && c != '\n', " "))
    }

    pub fn name(self) -> Option<String> {
        let fits = |text: &str| (1..=200).contains(&text.chars().count());
        self.parsed("text of 1 to 200 letters", |text| {
            fits(text).then(|| skedaddle_rules::spelling::plain(text))
        })
    }

    pub fn number<T: TryFrom<i64>>(self, range: RangeInclusive<i64>) -> Option<T> {
        let what = format!("a whole number from {} to {}", range.start(), range.end());
        self.parsed(&what, |text| {
            whole_number(text).filter(|number| range.contains(number))?.try_into().ok()
        })
    }

    /// A number that may have a fraction, written `0.5` or `"1/2"`.
    pub fn decimal(self, range: RangeInclusive<f64>) -> Option<Decimal> {
        self.parsed(&format!("a number from {} to {}", range.start(), range.end()), |text| {
            let (top, bottom) = text.split_once('/').unwrap_or((text, "1"));
            let number = top.trim().parse::<f64>().ok()? / bottom.trim().parse::<f64>().ok()?;
            Decimal::try_from(number).ok().filter(|_| range.contains(&number))
        })
    }

    pub fn flag(self) -> Option<bool> {
        self.word(&[("true", true), ("false", false), ("yes", true), ("no", false)])
    }

    pub fn hex(self) -> Option<Hex> {
        let text = self.scalar().or_else(|| self.expected("a hex, such as \"0507\""))?;
        text.parse().map_or_else(|error| self.fail(format!("{error}")), Some)
    }

    pub fn word<T: Copy>(self, words: &[(&str, T)]) -> Option<T> {
        let text = self.raw_text()?;
        let found = words.iter().find(|(word, _)| fold(word) == fold(&text));
        found.map(|&(_, value)| value).or_else(|| {
            self.fail(format!(
                "`{}` cannot be `{text}`{}",
                self.key,
                suggest(&text, words.iter().map(|&(word, _)| word))
            ))
        })
    }

    /// One of an enum's variants, by its name.
    pub fn variant<T: VariantArray + AsRef<str> + Copy>(self) -> Option<T> {
        let words: Vec<(&str, T)> =
            T::VARIANTS.iter().map(|value| (value.as_ref(), *value)).collect();
        self.word(&words)
    }

    pub fn list(self) -> Vec<Self> {
        match self.value.get_ref() {
            DeValue::Array(items) => items.iter().map(|value| Self { value, ..self }).collect(),
            _ => self.expected("a list").unwrap_or_default(),
        }
    }

    /// Its items if it is a list, with no problem reported if it is not.
    pub fn items(self) -> Vec<Self> {
        if self.value.get_ref().is_array() { self.list() } else { Vec::new() }
    }

    /// The text of one of its keys, likewise.
    pub fn peek(self, key: &str) -> Option<String> {
        let entries = self.value.get_ref().is_table().then(|| self.entries())?;
        entries.into_iter().find(|entry| fold(entry.key) == key)?.scalar()
    }

    /// A table's keys and values, whatever the keys are, in file order.
    pub fn entries(self) -> Vec<Self> {
        let table: Option<&DeTable> =
            self.value.get_ref().as_table().or_else(|| self.expected("a table"));
        let entries = table.into_iter().flatten().map(|(key, value)| Self {
            key: key.get_ref(),
            value,
            ..self
        });
        let mut entries: Vec<Self> = entries.collect();
        entries.sort_by_key(|entry| entry.value.span().start);
        entries
    }

    /// A table that may have only these keys.
    pub fn table(self, keys: &[&str]) -> Table<'a> {
        let mut entries: Vec<(String, Self)> = Vec::new();
        for entry in self.entries() {
            let key = fold(entry.key);
            if !keys.contains(&key.as_str()) {
                entry.fail::<()>(format!(
                    "unknown key `{}` in {}{}",
                    entry.key,
                    self.key,
                    suggest(&key, keys.iter().copied())
                ));
            } else if entries.iter().any(|(other, _)| *other == key) {
                entry.fail::<()>(format!("`{key}` is given twice"));
            } else {
                entries.push((key, entry));
            }
        }
        Table { node: self, entries }
    }
}

pub struct Table<'a> {
    pub node: Node<'a>,
    entries: Vec<(String, Node<'a>)>,
}

impl<'a> Table<'a> {
    pub fn get(&self, key: &str) -> Option<Node<'a>> {
        self.entries.iter().find(|(other, _)| other == key).map(|&(_, node)| node)
    }

    pub fn need(&self, key: &str) -> Option<Node<'a>> {
        let is_table = self.node.value.get_ref().is_table();
        self.get(key).or_else(|| {
            is_table
                .then(|| self.node.fail(format!("`{key}` is missing from {}", self.node.key)))?
        })
    }

    /// The items of a list that may be left out.
    pub fn list(&self, key: &str) -> Vec<Node<'a>> {
        self.get(key).map(Node::list).unwrap_or_default()
    }

    pub fn number_or<T: TryFrom<i64>>(
        &self,
        key: &str,
        range: RangeInclusive<i64>,
        default: T,
    ) -> T {
        self.get(key).and_then(|node| node.number(range)).unwrap_or(default)
    }
}
