//! A spreadsheet's CSV file as rows of cells, kept whole so that it can be written back.

use std::collections::BTreeMap;
use std::io::{self, Write};

use super::choices::Choices;
use super::{columns, values};
use crate::{Problem, Source};

const SEPARATORS: [u8; 4] = *b",;\t|";

/// How a cell begins if a spreadsheet would run it.
const FORMULA: [char; 4] = ['=', '+', '-', '@'];

/// Blank ones at the right and at the foot do not count, since a spreadsheet may save them all.
pub const MOST_ROWS: usize = 20_000;
pub const MOST_CELLS: usize = 2_000_000;

/// Text as a cell. A formula gets an apostrophe first, and so stays text. A number, however its
/// country writes it, is left as it is.
pub fn escape_formula(text: &str) -> String {
    let bare = text.trim();
    let digits = bare.strip_prefix(['+', '-']).unwrap_or(bare);
    let is_in_number = |c: char| c.is_ascii_digit() || ".,'’ \u{a0}\u{202f}%$€£".contains(c);
    let is_plain = digits.chars().all(is_in_number)
        || bare.chars().all(|c| c == '-' || c == '+')
        || bare.parse().is_ok_and(f64::is_finite);
    if bare.starts_with(FORMULA) && !is_plain { format!("'{text}") } else { text.into() }
}

#[derive(Debug, Clone)]
pub(super) struct Row {
    pub line: usize,
    /// Up to the last that is not empty.
    pub cells: Vec<String>,
    /// How many were saved.
    width: usize,
}

#[derive(Debug, Clone)]
pub(super) struct Spreadsheet {
    separator: u8,
    pub rows: Vec<Row>,
    /// The place of the row that names the columns. Any above it are titles.
    pub header: usize,
    /// The place of each column that is read or written, by our own name for it.
    pub columns: BTreeMap<&'static str, usize>,
    /// How many columns have anything in them.
    pub width: usize,
    /// The place of a column of American states.
    pub home_states: Option<usize>,
}

impl Spreadsheet {
    /// The header is the first row that has all the `needed` columns, by whichever separator.
    pub fn read(source: &Source, needed: &[&str]) -> Result<Self, Problem> {
        Self::read_with(source, needed, &Choices::default())
    }

    /// The same, where its keeper has said which some columns are.
    pub fn read_with(source: &Source, needed: &[&str], choices: &Choices) -> Result<Self, Problem> {
        let heads = |cell: &str, key: &str| {
            let is_said = |(heading, own): &(String, Option<&str>)| {
                *own == Some(key) && columns::bare(heading) == columns::bare(cell)
            };
            columns::may_head(cell, key) || choices.columns.iter().any(is_said)
        };
        let mut near = None;
        for separator in SEPARATORS {
            for (header, row) in rows(source, separator).take(MOST_ROWS).enumerate() {
                let has = |key: &&str| row.cells.iter().any(|cell| heads(cell, key));
                let (found, lacks): (Vec<&str>, Vec<&str>) = needed.iter().copied().partition(has);
                if lacks.is_empty() {
                    return Self::with_header(source, separator, header);
                } else if !found.is_empty() && near.is_none() {
                    let cause = format!(
                        "the header has no column `{}`; if one is that, say so with --set column.HEADING={}",
                        lacks.join("` or `"),
                        lacks[0]
                    );
                    near = Some(source.problem(row.line, cause));
                }
            }
        }
        Err(near.unwrap_or_else(|| {
            let cause = format!(
                "no row has the headings `{}`; give the roster a header",
                needed.join("` and `")
            );
            Problem::with_file(source.name(), cause)
        }))
    }

    fn with_header(source: &Source, separator: u8, header: usize) -> Result<Self, Problem> {
        let (mut kept, mut cells) = (Vec::new(), 0);
        for row in rows(source, separator) {
            cells += row.cells.len();
            if cells > MOST_CELLS || (kept.len() == MOST_ROWS && !row.cells.is_empty()) {
                let cause =
                    format!("a roster may have at most {MOST_ROWS} rows and {MOST_CELLS} cells");
                return Err(source.problem(row.line, cause));
            } else if kept.len() < MOST_ROWS {
                kept.push(row);
            }
        }
        kept.truncate(
            kept.iter().rposition(|row| !row.cells.is_empty()).map_or(0, |last| last + 1),
        );
        let width = kept.iter().map(|row| row.cells.len()).max().unwrap_or(0);
        let (columns, home_states) = Default::default();
        let sheet = Self { separator, rows: kept, header, columns, width, home_states };
        sheet.check_quotes(source).map(|()| sheet)
    }

    /// A quote that is never closed would take in every row below it.
    fn check_quotes(&self, source: &Source) -> Result<(), Problem> {
        let Some(last) = self.rows.last() else { return Ok(()) };
        let quotes: usize =
            source.text().lines().skip(last.line - 1).map(|line| line.matches('"').count()).sum();
        if quotes % 2 == 1 && last.cells.last().is_some_and(|cell| cell.trim().contains('\n')) {
            return Err(source.problem(last.line, "a quote opens here and is never closed"));
        }
        Ok(())
    }

    pub fn headings(&self) -> &[String] {
        &self.rows[self.header].cells
    }

    /// The places of the rows below the header.
    pub fn body(&self) -> std::ops::Range<usize> {
        self.header + 1..self.rows.len()
    }

    /// Whether a row has something beyond the header's last cell.
    pub fn overruns(&self, row: usize) -> bool {
        let mut beyond = self.rows[row].cells.iter().skip(self.rows[self.header].width);
        beyond.any(|cell| !cell.trim().is_empty())
    }

    /// A cell's text, unless it is blank or has no column.
    pub fn cell(&self, row: usize, key: &str) -> Option<&str> {
        self.at(row, *self.columns.get(key)?)
    }

    /// A cell's number, which is 0 if it has none.
    pub fn count(&self, row: usize, key: &str) -> i64 {
        self.cell(row, key).and_then(values::number).unwrap_or(0)
    }

    /// A cell's text, by its column's place.
    pub fn at(&self, row: usize, column: usize) -> Option<&str> {
        let text = self.rows[row].cells.get(column)?.trim();
        let text = text
            .strip_prefix('\'')
            .filter(|rest| rest.trim_start().starts_with(FORMULA))
            .unwrap_or(text);
        let is_blank =
            ["", "-", "–", "—", "n/a"].iter().any(|blank| blank.eq_ignore_ascii_case(text));
        (!is_blank).then_some(text)
    }

    /// All of a row's cells that are not blank.
    pub fn texts(&self, row: usize) -> impl Iterator<Item = &str> {
        (0..self.rows[row].cells.len()).filter_map(move |column| self.at(row, column))
    }

    /// The first of those, which is all that a heading has.
    pub fn label(&self, row: usize) -> &str {
        self.texts(row).next().unwrap_or_default()
    }

    /// Fills a cell, and adds its column if there is none.
    pub fn set(&mut self, row: usize, key: &'static str, text: String) {
        if !self.columns.contains_key(key) {
            self.put(self.header, self.width, columns::new_heading(key, self.headings()).into());
            self.columns.insert(key, self.width);
            self.width += 1;
        }
        self.put(row, self.columns[key], text);
    }

    pub fn put(&mut self, row: usize, column: usize, text: String) {
        let cells = &mut self.rows[row].cells;
        cells.resize(cells.len().max(column + 1), String::new());
        cells[column] = text;
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        // Without the mark, spreadsheets take UTF-8 for the machine's own code page.
        if self.rows.iter().flat_map(|row| &row.cells).any(|cell| !cell.is_ascii()) {
            out.write_all("\u{feff}".as_bytes())?;
        }
        let mut writer =
            csv::WriterBuilder::new().delimiter(self.separator).flexible(true).from_writer(out);
        for (place, Row { cells, width, .. }) in self.rows.iter().enumerate() {
            let width = if place < self.header { self.width.min(*width) } else { self.width };
            let blanks = std::iter::repeat_n(String::new(), width.saturating_sub(cells.len()));
            writer.write_record(cells.iter().map(|cell| escape_formula(cell)).chain(blanks))?;
        }
        writer.flush()
    }
}

fn rows(source: &Source, separator: u8) -> impl Iterator<Item = Row> {
    let text = source.text().as_bytes();
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text);
    let mut record = csv::StringRecord::new();
    // Text in memory, with rows of any length, cannot fail to be read.
    std::iter::from_fn(move || {
        reader.read_record(&mut record).ok()?.then_some(())?;
        let (line, byte) =
            record.position().map_or((1, 0), |at| (at.line() as usize, at.byte() as usize));
        let skipped = text[byte..].iter().take_while(|&&byte| byte == b'\n').count();
        let used = record.len() - record.iter().rev().take_while(|cell| cell.is_empty()).count();
        let cells = record.iter().take(used.min(MOST_CELLS + 1)).map(Into::into).collect();
        Some(Row { line: line + skipped, cells, width: record.len() })
    })
}
