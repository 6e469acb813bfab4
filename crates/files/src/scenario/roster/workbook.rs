//! An `.xlsx` or `.ods` file as the CSV text that its spreadsheet would save.

use std::collections::BTreeMap;
use std::io::Cursor;

use calamine::{Data, Ods, Reader, Xlsx};
use skedaddle_rules::spelling::{fold, plain};

use super::sides;
use super::spreadsheet::{MOST_CELLS, MOST_ROWS, Spreadsheet};
use crate::{Problem, Source};

/// One of a workbook's sheets. Only the cells that have something in them are kept.
struct Tab {
    name: String,
    cells: BTreeMap<(u32, u32), String>,
}

/// Both formats are zip files.
pub fn is_one(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

/// The `chosen` sheet, or the only one with a roster on it, or one for each side.
pub fn text(name: &str, bytes: &[u8], chosen: Option<&str>) -> Result<Source, Problem> {
    let refused = |cause| Problem::with_file(name, cause);
    let tabs = tabs(bytes).map_err(refused)?;
    let all = |tabs: &mut dyn Iterator<Item = &Tab>| {
        tabs.map(|tab| format!("“{:.40}”", plain(&tab.name))).collect::<Vec<_>>().join(", ")
    };
    let is_chosen = |tab: &&Tab| chosen.is_none_or(|chosen| fold(chosen) == fold(&tab.name));
    let mut read = Vec::new();
    for tab in tabs.iter().filter(is_chosen) {
        let source = Source::new(name, &tab.csv().map_err(refused)?);
        let headings = Spreadsheet::read(&source, &["name", "arm"]).ok();
        read.push((tab, source, headings.map(|sheet| sheet.headings().to_vec())));
    }
    if read.iter().any(|(.., headings)| headings.is_some()) {
        read.retain(|(.., headings)| headings.is_some());
    } else {
        // The first says what it lacks.
        read.truncate(1);
    }
    let side = |tab: &Tab| sides::named(&tab.name);
    match &read[..] {
        [] => Err(refused(format!("has no such sheet; it has {}", all(&mut tabs.iter())))),
        [(tab, source, _)] if side(tab).is_none() => Ok(source.clone()),
        [(first, _, headings), rest @ ..]
            if side(first).is_some()
                && rest.len() < 2
                && rest.iter().all(|(tab, _, own)| {
                    own == headings && side(tab).map(skedaddle_rules::Side::enemy) == side(first)
                }) =>
        {
            let headed = read
                .iter()
                .filter_map(|(tab, source, _)| Some(format!("{}\n{}", side(tab)?, source.text())));
            Ok(Source::new(name, &headed.collect::<String>()))
        }
        [(first, _, headings), (second, _, own)] if side(first).and(side(second)).is_some() && headings != own => {
            Err(refused("has a sheet for each side, but their headings differ; give both the same, or choose one with --set sheet=NAME".into()))
        }
        _ => Err(refused(format!(
            "has a roster on each of the sheets {}; choose one with --set sheet=NAME",
            all(&mut read.iter().map(|&(tab, ..)| tab))
        ))),
    }
}

fn tabs(bytes: &[u8]) -> Result<Vec<Tab>, String> {
    let damaged = |error: &dyn std::fmt::Display| {
        format!("cannot be read as an .xlsx or .ods file: {}", plain(&error.to_string()))
    };
    let mut tabs = Vec::new();
    let mut count = 0;
    let mut keep = |tab: &mut Tab, place, data: &Data| {
        count += usize::from(*data != Data::Empty);
        tab.cells.extend((*data != Data::Empty).then(|| (place, shown(data))));
        (count <= MOST_CELLS).then_some(()).ok_or_else(too_large)
    };
    // Cell by cell, since one stray cell far away would make a grid of gigabytes.
    if let Ok(mut book) = Xlsx::new(Cursor::new(bytes)) {
        let is_grid = |sheet: &&calamine::Sheet| sheet.typ == calamine::SheetType::WorkSheet;
        for sheet in book.sheets_metadata().to_vec().iter().filter(is_grid) {
            let mut tab = Tab { name: sheet.name.clone(), cells: BTreeMap::new() };
            let mut cells = book.worksheet_cells_reader(&sheet.name).map_err(|e| damaged(&e))?;
            while let Some(cell) = cells.next_cell().map_err(|error| damaged(&error))? {
                keep(&mut tab, cell.get_position(), &cell.get_value().clone().into())?;
            }
            tabs.push(tab);
        }
        return Ok(tabs);
    }
    let mut book = Ods::new(Cursor::new(bytes)).map_err(|error| damaged(&error))?;
    for name in book.sheet_names() {
        let range = book.worksheet_range(&name).map_err(|error| damaged(&error))?;
        let mut tab = Tab { name, cells: BTreeMap::new() };
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, data) in range.used_cells() {
            keep(&mut tab, (top + row as u32, left + column as u32), data)?;
        }
        tabs.push(tab);
    }
    Ok(tabs)
}

fn too_large() -> String {
    format!("a roster may have at most {MOST_ROWS} rows and {MOST_CELLS} cells")
}

fn shown(data: &Data) -> String {
    match data {
        Data::DateTime(time) if time.is_datetime() => match time.to_ymd_hms_milli() {
            (year, month, day, 0, 0, ..) => format!("{year}-{month:02}-{day:02}"),
            (year, month, day, hour, minute, ..) => {
                format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}")
            }
        },
        _ => data.to_string(),
    }
}

impl Tab {
    fn csv(&self) -> Result<String, String> {
        let size = |part: fn(&(u32, u32)) -> u32| {
            self.cells.keys().map(|place| part(place).saturating_add(1)).max().unwrap_or(0)
        };
        let (height, width) = (size(|place| place.0), size(|place| place.1));
        if height as usize > MOST_ROWS || u64::from(height) * u64::from(width) > MOST_CELLS as u64 {
            return Err(too_large());
        }
        let mut writer = csv::Writer::from_writer(Vec::new());
        for row in 0..height {
            let cell = |column| self.cells.get(&(row, column)).map_or("", String::as_str);
            writer.write_record((0..width).map(cell)).map_err(|error| error.to_string())?;
        }
        let bytes = writer.into_inner().map_err(|error| error.to_string())?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }
}
