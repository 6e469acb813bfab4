//! What each row of a sheet is: a unit, a heading, or a total.

use super::spreadsheet::Spreadsheet;
use super::values::{self, ARMS};

/// What a number of units is called.
pub const BODIES: [&str; 9] =
    ["brigade", "bde", "division", "div", "corps", "wing", "army", "all", "total"];

const OFFICERS: [&str; 10] =
    ["general", "gen", "officer", "leader", "ldr", "commander", "cmd", "command", "hq", "staff"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// Blank, or the header again.
    Nothing,
    Heading,
    /// A general's own casting, which is no unit.
    Officer,
    Total,
    /// It has a strength and no arm: a total if it adds up, and otherwise a unit with a fault.
    Unlabelled,
    Unit,
}

fn is_total(word: &str) -> bool {
    ["total", "totals", "subtotal", "subtotals", "grandtotal", "sum", "tot"].contains(&word)
}

pub fn kind(sheet: &Spreadsheet, row: usize) -> Kind {
    let [name, arm] = ["name", "arm"].map(|key| sheet.cell(row, key));
    let is_header = |key| {
        let own = sheet.cell(row, key).zip(sheet.cell(sheet.header, key));
        own.is_some_and(|(cell, heading)| cell.eq_ignore_ascii_case(heading))
    };
    let Some(first) = sheet.texts(row).next().filter(|_| !(is_header("name") && is_header("arm")))
    else {
        return Kind::Nothing;
    };
    let has_arm = arm.and_then(|arm| values::word(arm, ARMS)).is_some();
    let has_strength = sheet.cell(row, "men").or(sheet.cell(row, "castings")).is_some();
    let is_alone = sheet.texts(row).count() == 1 && !has_arm && values::number(first).is_none();

    // `Total Abstinence Rifles` has a name of its own.
    let is_own = |word: &String| {
        !(is_total(word)
            || word.len() < 4
            || word.starts_with(|c: char| c.is_ascii_digit())
            || BODIES.contains(&&**word)
            || values::side(word).is_some()
            || values::word(word, ARMS).is_some())
    };
    let says_total = |text: &str| {
        values::words(text).any(|word| is_total(&word))
            && (!has_arm || values::words(text).filter(is_own).count() < 2)
    };
    if [name, arm, Some(first)].into_iter().flatten().any(says_total) {
        Kind::Total
    } else if arm
        .and_then(|arm| values::words(arm).last())
        .is_some_and(|word| OFFICERS.contains(&&*word))
    {
        Kind::Officer
    } else if is_alone || !(has_strength || arm.is_some()) {
        Kind::Heading
    } else if arm.is_none() {
        Kind::Unlabelled
    } else {
        Kind::Unit
    }
}
