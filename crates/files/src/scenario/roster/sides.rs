//! Whose each row is: by its own cell, or else by the sub-heading or the title above it.

use skedaddle_rules::Side;
use skedaddle_rules::spelling::plain;

use super::spreadsheet::Spreadsheet;
use super::values;

/// What may stand beside a side's name in a heading that gives it.
const FILLERS: &str = "the army armies forces force troops units roster order of battle oob side \
    list player states infantry cavalry artillery reserve reserves total withdrawing pursuing \
    potomac james ohio cumberland tennessee northern virginia";

/// Words that could head the other army, without saying which that is.
const OTHERS: &str = "enemy pursuer pursuers pursuit attacker attackers defender defenders opponent \
    opponents opposition them theirs red";

#[derive(Clone, Copy, PartialEq)]
enum Headed {
    Not,
    By(Side),
    /// By the row of a heading that could be either side's.
    Doubtfully(usize),
}

/// Goes down a sheet.
pub struct Sides<'a> {
    sheet: &'a Spreadsheet,
    headed: Headed,
    /// The side of the last unit, and whether its own cell gave that.
    last: Option<(Side, bool)>,
    /// A doubtful heading at the top, whose units are taken for Union unless those come later.
    first: Option<usize>,
    /// Whether anything has named a side.
    pub are_named: bool,
    pub notes: Vec<String>,
}

/// The side that some words name, if that is all that they do.
pub fn named(text: &str) -> Option<Side> {
    let main = text.split(['(', ':', ',', '–', '—']).next()?.split(" - ").next()?;
    let is_filler = |word: &String| {
        word.parse::<u16>().is_ok() || FILLERS.split_whitespace().any(|own| own == word)
    };
    let rest: Vec<String> = values::words(main).filter(|word| !is_filler(word)).collect();
    match &rest[..] {
        [] => values::side(main).or_else(|| values::side(&values::words(main).next()?)),
        [only] => values::side(only),
        _ => None,
    }
}

impl<'a> Sides<'a> {
    pub fn new(sheet: &'a Spreadsheet) -> Self {
        let titled = (0..sheet.header).rev().find_map(|row| named(sheet.texts(row).next()?));
        Self {
            sheet,
            headed: titled.map_or(Headed::Not, Headed::By),
            last: None,
            first: None,
            are_named: titled.is_some() || sheet.columns.contains_key("side"),
            notes: titled
                .iter()
                .map(|side| format!("By its title, the roster is {side}."))
                .collect(),
        }
    }

    fn said(&self, row: usize) -> String {
        format!("{:.40}", plain(self.sheet.label(row)))
    }

    fn doubt(row: usize) -> (usize, String) {
        let cause = "this heading could be either side's; write `Union` or `Confederate`, or give the rows below a `side`";
        (row, cause.into())
    }

    pub fn take_heading(&mut self, row: usize) -> Result<(), (usize, String)> {
        let text = self.sheet.label(row);
        if let Some(side) = self.sheet.cell(row, "side").and_then(named).or_else(|| named(text)) {
            self.notes.push(format!("Those under “{}” are {side}.", self.said(row)));
            (self.headed, self.are_named) = (Headed::By(side), true);
            return self
                .first
                .take()
                .filter(|_| side == Side::Union)
                .map_or(Ok(()), |first| Err(Self::doubt(first)));
        }
        let words: Vec<String> = values::words(text).collect();
        let is_army = words.last().is_some_and(|last| last == "army")
            || words.starts_with(&["army".into(), "of".into()]);
        let now = if let Headed::By(side) = self.headed { side } else { Side::Union };
        let is_other = |word: &String| {
            OTHERS.split_whitespace().any(|other| other == word)
                || values::side_in(word) == Some(now.enemy())
        };
        if is_army
            && self.last.is_none()
            && self.headed == Headed::Not
            && !words.iter().any(is_other)
        {
            self.first = Some(row);
        } else if (is_army && self.last.is_some()) || words.iter().any(is_other) {
            self.headed = Headed::Doubtfully(row);
        }
        Ok(())
    }

    /// A unit's side, given what its own cell says.
    pub fn of(&mut self, row: usize, own: Option<Side>) -> Result<Side, (usize, String)> {
        let side = match (own, self.headed) {
            (Some(side), _) | (None, Headed::By(side)) => side,
            (None, Headed::Doubtfully(heading)) => {
                self.headed = Headed::Not;
                return Err(Self::doubt(heading));
            }
            (None, Headed::Not) if self.last == Some((Side::Confederate, true)) => {
                return Err((
                    row,
                    "`side` is blank, and could be Union or as in the row above; fill it in".into(),
                ));
            }
            (None, Headed::Not) => Side::Union,
        };
        self.last = Some((side, own.is_some()));
        self.first = self.first.filter(|_| own.is_none());
        Ok(side)
    }
}
