//! Which of a sheet's columns are ours. One under another heading is taken only if what is in it
//! bears that out, and the report then says so.

use super::spreadsheet::Spreadsheet;
use super::values::{self, ARMS, FLAGS, GRADES, MODES, STATES};

/// Our name for a column, the other headings that it goes by, and what may be in it.
type Column = (&'static str, &'static str, fn(&str) -> bool);

const COUNT: fn(&str) -> bool = |cell| values::number(cell).is_some();

const COLUMNS: [Column; 13] = [
    ("arm", "type unittype trooptype branch", |_| true),
    ("name", "unit unitname regimentorbattery regiment formation command brigade", |_| true),
    ("men", "strength effectives", COUNT),
    ("castings", "figures figs miniatures minis", COUNT),
    ("side", "army nation allegiance faction force country team", |cell| {
        values::side(cell).is_some()
    }),
    ("brigades", "", COUNT),
    ("regiments", "", COUNT),
    ("corps", "", |_| true),
    ("morale", "quality grade", |cell| values::word(cell, GRADES).is_some()),
    ("state", "condition status", |cell| values::word(cell, STATES).is_some()),
    ("guns", "totalguns noofguns numberofguns cannon cannons pieces", COUNT),
    ("rearguard", "rg rear guard posted", |cell| values::word(cell, FLAGS).is_some()),
    ("equipment", "", |cell| values::word(cell, MODES).is_some()),
];

/// Those that only a scenario has a use for.
const PLACED: [Column; 4] = [
    ("hex", "", COUNT),
    ("id", "", |_| false),
    ("arrives", "arrival", COUNT),
    ("fatigue", "", COUNT),
];

/// Those that a result adds, and a later one goes on from.
pub const RESULTS: [&str; 7] =
    ["fate", "earlier_fates", "men_lost", "guns_lost", "guns_taken", "sailed_for", "refit_turns"];

/// A heading's letters and digits.
fn bare(heading: &str) -> String {
    heading.chars().take(40).filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Whether a cell could be the heading of one of our columns.
pub fn may_head(cell: &str, key: &str) -> bool {
    let others = COLUMNS.iter().find(|(own, ..)| *own == key).map_or("", |(_, others, _)| others);
    let cell = bare(cell);
    !cell.is_empty() && (cell == key || others.split(' ').any(|other| other == cell))
}

/// What a column is headed if it has to be added. The club may have its own `state`.
pub fn new_heading(key: &'static str, headings: &[String]) -> &'static str {
    if key == "state" && headings.iter().any(|heading| bare(heading) == key) {
        "condition"
    } else {
        key
    }
}

/// Finds the columns, and says how any was read that needs saying.
pub fn find(sheet: &mut Spreadsheet, is_placed: bool) -> Result<Vec<String>, String> {
    let headings: Vec<String> = sheet.headings().iter().map(|heading| bare(heading)).collect();
    let wanted = || COLUMNS.iter().chain(PLACED.iter().filter(move |_| is_placed));
    for key in wanted().map(|&(key, ..)| key).chain(RESULTS) {
        let own = bare(key);
        let mut places = (0..headings.len()).filter(|&place| headings[place] == own);
        sheet.columns.extend(places.next().map(|place| (key, place)));
        if places.next().is_some() {
            return Err(format!("two columns are headed `{key}`"));
        }
    }
    let states = || sheet.body().filter_map(|row| sheet.cell(row, "state"));
    if states().any(values::is_american_state)
        && states().all(|cell| values::word(cell, STATES).is_none())
    {
        sheet.columns.remove("state");
    }

    let mut notes = Vec::new();
    let mut units = Vec::new();
    for column @ &(key, ..) in wanted() {
        if let Some(place) = other(sheet, &headings, &units, column) {
            let heading = sheet.at(sheet.header, place).unwrap_or("no heading");
            notes.push(format!("The column “{heading:.40}” is read as “{key}”."));
            sheet.columns.insert(key, place);
        }
        if key == "arm" {
            let has_arm = |&row: &usize| {
                sheet.cell(row, key).and_then(|arm| values::word(arm, ARMS)).is_some()
            };
            units = sheet.body().filter(has_arm).collect();
        }
    }
    let has_arms = |place: usize| {
        let mut cells = sheet.body().filter_map(|row| sheet.at(row, place));
        may_head(&headings[place], "arm") && cells.any(|cell| values::word(cell, ARMS).is_some())
    };
    let strengths = headings
        .iter()
        .filter(|heading| may_head(heading, "men") || may_head(heading, "castings"))
        .count();
    let is_second = |&place: &usize| strengths > 1 && has_arms(place);
    if (0..headings.len()).filter(is_second).count() > 1 {
        return Err("this has two tables side by side; put one below the other".into());
    }
    if !sheet.columns.contains_key("men") && !sheet.columns.contains_key("castings") {
        return Err("the header has no column `men` or `castings`".into());
    }
    let is_unread = |&place: &usize| {
        !headings[place].is_empty() && !sheet.columns.values().any(|&own| own == place)
    };
    let unread: Vec<String> = (0..headings.len())
        .filter(is_unread)
        .map(|place| format!("“{:.40}”", sheet.headings()[place].trim()))
        .collect();
    notes.extend(
        (!unread.is_empty()).then(|| format!("Kept, but not read: {}.", values::some_of(&unread))),
    );
    Ok(notes)
}

/// The column that stands in for one that is missing. `units` are the rows that have an arm.
fn other(
    sheet: &Spreadsheet,
    headings: &[String],
    units: &[usize],
    &(key, others, fits): &Column,
) -> Option<usize> {
    if sheet.columns.contains_key(key) {
        return None;
    }
    let is_free = |place: &usize| !sheet.columns.values().any(|own| own == place);
    let free = || (0..headings.len()).filter(is_free).filter(|&place| !headings[place].is_empty());
    let cells = |place: usize| units.iter().filter_map(move |&row| sheet.at(row, place));
    let is_borne_out = |&place: &usize| match key {
        "name" | "arm" => true,
        // A strength of 24 is as likely to be castings.
        "men" if !cells(place).filter_map(values::number).any(|men| men >= 100) => false,
        // A few bad cells are then refused, each on its own line.
        _ => {
            (1..=cells(place).filter(|cell| fits(cell)).count() * 2).contains(&cells(place).count())
        }
    };
    let named =
        others.split(' ').flat_map(|other| free().filter(move |&place| headings[place] == other));
    // A column headed `brigade` names or numbers one, and does not count them.
    let is_slip = |&place: &usize| {
        let heading = &headings[place];
        !["name", "arm"].contains(&key)
            && !["brigade", "regiment", "game"].contains(&&**heading)
            && heading.chars().next() == key.chars().next()
            && strsim::damerau_levenshtein(heading, key) <= 1 + key.len() / 8
    };
    let found = named.chain(free().filter(is_slip)).find(is_borne_out);
    found.or_else(|| match key {
        // Whatever is in it, it is better refused than passed over.
        "rearguard" => free().find(|&place| {
            headings[place].contains(key) || strsim::jaro_winkler(&headings[place], key) > 0.85
        }),
        "side" => (0..sheet.width).filter(is_free).find(|&place| {
            cells(place).all(|cell| values::words(cell).count() < 3 && fits(cell))
                && cells(place).any(|cell| values::side_in(cell).is_some())
        }),
        _ => None,
    })
}

/// A column that seems to part the armies, in words that do not say which is which.
pub fn doubtful_sides(sheet: &Spreadsheet, units: &[usize]) -> Option<String> {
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
