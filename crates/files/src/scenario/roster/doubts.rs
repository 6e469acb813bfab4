//! Columns that are asked about, and not guessed at.

use skedaddle_rules::spelling::plain;

use super::columns::{COUNT, may_head, quoted};
use super::spreadsheet::Spreadsheet;

/// Headings over a count that could be of men or of castings.
const SIZES: &str = "size number no qty quantity count current total";

/// Asks about a column that could be read in two ways, or that cannot be read and would matter.
pub fn of_counts(sheet: &Spreadsheet, headings: &[String], units: &[usize]) -> Result<(), String> {
    let cells = |place: usize| units.iter().filter_map(move |&row| sheet.at(row, place));
    let is_count = |&place: &usize| cells(place).next().is_some() && cells(place).all(COUNT);
    let answer = |place: usize, key: &str| {
        let heading = plain(sheet.headings()[place].trim());
        format!("--set \"column.{heading:.40}={key}\"")
    };
    if let Some(&place) = sheet.columns.get("morale").filter(|place| is_count(place)) {
        return Err(format!(
            "the column {} has numbers, and rules differ on which is best; write militia, green, average or elite, or leave it unread with {}",
            quoted(sheet, place),
            answer(place, "none")
        ));
    } else if sheet.columns.contains_key("men") || sheet.columns.contains_key("castings") {
        return Ok(());
    }
    let is_free = |place: &usize| !sheet.columns.values().any(|own| own == place);
    let mut counts: Vec<usize> = (0..headings.len()).filter(is_free).filter(is_count).collect();
    counts.retain(|&place| !headings[place].is_empty());
    let is_size = |&place: &usize| {
        may_head(&headings[place], "men") || SIZES.split(' ').any(|size| size == headings[place])
    };
    let Some(&first) = counts.iter().find(|place| is_size(place)).or(counts.first()) else {
        return Err("the header has no column `men` or `castings`".into());
    };
    let names: Vec<String> = counts.iter().take(6).map(|&place| quoted(sheet, place)).collect();
    let stands = if ["stands", "bases"].contains(&&*headings[first]) {
        ", and for stands give the men in one with --set rearguard.casting=N"
    } else {
        ""
    };
    Err(format!(
        "the header has no column `men` or `castings`. Is {} one of those? Say so with {} or {}{stands}",
        names.join(" or "),
        answer(first, "men"),
        answer(first, "castings")
    ))
}

/// A column that seems to part the armies, in words that do not say which is which.
pub fn of_sides(sheet: &Spreadsheet, units: &[usize]) -> Option<String> {
    let is_headed = |place: &usize| may_head(&sheet.headings()[*place], "side");
    let place = (0..sheet.headings().len()).find(is_headed)?;
    let mut cells = units.iter().filter_map(|&row| sheet.at(row, place));
    let first = cells.next()?;
    let other = cells.find(|cell| !cell.eq_ignore_ascii_case(first))?;
    Some(format!(
        "the column `{:.40}` has `{first:.40}` and `{other:.40}`, and nothing says which side each is; add a column `side`",
        sheet.headings()[place]
    ))
}
