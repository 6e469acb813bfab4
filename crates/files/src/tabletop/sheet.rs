//! A spreadsheet's CSV file as rows of cells, kept whole so that it can be written back.

use std::io::{self, Write};

use skedaddle_rules::spelling::fold;

use crate::{Problem, Source};

const SEPARATORS: [u8; 4] = *b",;\t|";

/// How a cell begins if a spreadsheet would run it.
const FORMULA: [char; 4] = ['=', '+', '-', '@'];

/// Text as a cell. What begins like a formula gets an apostrophe first, and so stays text.
pub fn inert(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(FORMULA)
        && text.parse::<f64>().map_or(true, |number| !number.is_finite());
    if is_formula { format!("'{text}") } else { text.into() }
}

#[derive(Debug, Clone)]
pub(super) struct Row {
    pub line: usize,
    pub cells: Vec<String>,
}

#[derive(Debug, Clone)]
pub(super) struct Sheet {
    separator: u8,
    pub rows: Vec<Row>,
    /// The place of the row that names the columns. Any above it are titles.
    pub header: usize,
}

impl Sheet {
    /// The header is the first row that has all the `needed` headings, by whichever separator.
    pub fn read(source: &Source, needed: &[&str]) -> Result<Self, Problem> {
        let has = |row: &Row, heading: &str| row.cells.iter().any(|cell| fold(cell) == heading);
        for separator in SEPARATORS {
            let is_header = |row: Row| needed.iter().all(|heading| has(&row, heading));
            if let Some(header) = rows(source, separator).position(is_header) {
                let sheet = Self { separator, rows: rows(source, separator).collect(), header };
                return sheet.check_quotes(source).map(|()| sheet);
            }
        }
        let all = SEPARATORS.into_iter().flat_map(|separator| rows(source, separator));
        let mut near = all.filter_map(|row| {
            let (found, lacks): (Vec<&str>, Vec<&str>) =
                needed.iter().partition(|heading| has(&row, heading));
            (!found.is_empty()).then(|| {
                source.problem(
                    row.line,
                    format!("the header has no column `{}`", lacks.join("` or `")),
                )
            })
        });
        Err(near.next().unwrap_or_else(|| {
            let cause = format!(
                "no row has the headings `{}`; save the roster as CSV, with a header",
                needed.join("` and `")
            );
            Problem::with_file(source.name(), cause)
        }))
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

    /// The places of the columns with a heading.
    pub fn columns(&self, heading: &str) -> impl Iterator<Item = usize> {
        let cells = self.rows[self.header].cells.iter().enumerate();
        cells.filter(move |(_, cell)| fold(cell) == heading).map(|(place, _)| place)
    }

    /// A cell's text, unless it is blank or has no column.
    pub fn cell(&self, row: usize, heading: &str) -> Option<&str> {
        let text = self.rows[row].cells.get(self.columns(heading).next()?)?.trim();
        let text = text
            .strip_prefix('\'')
            .filter(|rest| rest.trim_start().starts_with(FORMULA))
            .unwrap_or(text);
        (!["", "-", "–", "—", "n/a"].contains(&&*text.to_lowercase())).then_some(text)
    }

    /// Fills a cell, and adds its column if there is none.
    pub fn set(&mut self, row: usize, heading: &str, text: String) {
        let found = self.columns(heading).next();
        if found.is_none() && text.is_empty() {
            return;
        }
        let column = found.unwrap_or_else(|| {
            let header = &mut self.rows[self.header].cells;
            header.push(heading.into());
            header.len() - 1
        });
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
        let width = self.rows[self.header].cells.len();
        for (place, Row { cells, .. }) in self.rows.iter().enumerate() {
            let blanks = if place < self.header { 0 } else { width.saturating_sub(cells.len()) };
            writer.write_record(
                cells.iter().map(|cell| inert(cell)).chain(vec![String::new(); blanks]),
            )?;
        }
        writer.flush()
    }
}

fn rows(source: &Source, separator: u8) -> impl Iterator<Item = Row> {
    let text = source.text().as_bytes();
    let reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text);
    // Text in memory, with rows of any length, cannot fail to be read.
    reader.into_records().flatten().map(|record| {
        let (line, byte) =
            record.position().map_or((1, 0), |at| (at.line() as usize, at.byte() as usize));
        let skipped = text[byte..].iter().take_while(|&&byte| byte == b'\n').count();
        Row { line: line + skipped, cells: record.iter().map(Into::into).collect() }
    })
}
