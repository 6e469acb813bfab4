//! Which of a sheet's columns are ours. One under another heading is taken only if what is in it
//! bears that out, and the report then says so.

use std::collections::BTreeSet;

use skedaddle_rules::State;
use skedaddle_rules::spelling::plain;

use super::choices::Choices;
use super::doubts;
use super::spreadsheet::Spreadsheet;
use super::values::{self, ARMS, FLAGS, MODES, STATES};

/// How a heading is marked if its column is to be left alone.
const UNREAD: &str = "not read";

/// Our name for a column, the other headings that it goes by, and what may be in it.
type Column = (&'static str, &'static str, fn(&str) -> bool);

pub const COUNT: fn(&str) -> bool = |cell| values::number(cell).is_some();

const COLUMNS: [Column; 13] = [
    ("arm", "type unittype trooptype branch service armofservice kind", |_| true),
    (
        "name",
        "unit unitname regimentorbattery regimentbattery regiment regt designation formation command brigade",
        |_| true,
    ),
    ("men", "currentstrength strength effectives present presentforduty pfd troops str", COUNT),
    (
        "castings",
        "currentfigs currentfigures figures figs fig nooffigs nooffigures miniatures minis models",
        COUNT,
    ),
    ("side", "army nation allegiance faction force country team", |cell| {
        values::side(cell).is_some()
    }),
    ("brigades", "", COUNT),
    ("regiments", "", COUNT),
    ("corps", "", |_| true),
    ("morale", "quality grade moralegrade moraleclass class rating experience exp mor", |cell| {
        values::grade(cell).is_some()
    }),
    ("state", "condition status moralestate order", |cell| values::word(cell, STATES).is_some()),
    ("guns", "totalguns noofguns numberofguns cannon cannons pieces tubes gun", COUNT),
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
pub const RESULTS: [&str; 9] = [
    "fate",
    "earlier_fates",
    "men_lost",
    "guns_lost",
    "guns_taken",
    "sailed_for",
    "refit_turns",
    "guns_due",
    "spare_guns",
];

/// Our names for the columns that any roster may have.
pub fn keys() -> impl Iterator<Item = &'static str> + Clone {
    COLUMNS.iter().map(|&(key, ..)| key)
}

/// The column that a heading such as `Strength (castings)` says that it is.
fn marked(heading: &str) -> Option<&'static str> {
    let mark = bare(heading.trim().strip_suffix(')')?.rsplit_once('(')?.1);
    let is_count = |key| key == "castings" && may_head(&mark, key);
    keys().find(|&key| key == mark || is_count(key))
}

/// A heading's letters and digits.
pub fn bare(heading: &str) -> String {
    heading.chars().take(40).filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Whether a cell could be the heading of one of our columns.
pub fn may_head(cell: &str, key: &str) -> bool {
    let others = COLUMNS.iter().find(|(own, ..)| *own == key).map_or("", |(_, others, _)| others);
    let own = bare(cell);
    marked(cell) == Some(key)
        || (!own.is_empty() && (own == key || others.split(' ').any(|other| other == own)))
}

/// What a column is headed if it has to be added. The club may have its own `state`.
pub fn new_heading(key: &'static str, headings: &[String]) -> &'static str {
    if key == "state" && headings.iter().any(|heading| bare(heading) == key) {
        "condition"
    } else {
        key
    }
}

/// Finds the columns, and says how each was read. One that is doubtful is asked about.
pub fn find(
    sheet: &mut Spreadsheet,
    is_placed: bool,
    choices: &Choices,
) -> Result<Vec<String>, String> {
    let mut notes = Vec::new();
    let mut headings = take_choices(sheet, choices, &mut notes)?;
    let wanted = || COLUMNS.iter().chain(PLACED.iter().filter(move |_| is_placed));
    for key in wanted().map(|&(key, ..)| key).chain(RESULTS) {
        let own = bare(key);
        let mut places = (0..headings.len()).filter(|&place| headings[place] == own);
        let first = places.next().filter(|_| !sheet.columns.contains_key(key));
        sheet.columns.extend(first.map(|place| (key, place)));
        if first.is_some() && places.next().is_some() {
            return Err(format!("two columns are headed `{key}`"));
        }
    }
    tell_apart(sheet, &mut headings, &mut notes);
    let mut plain: Vec<usize> = sheet.columns.values().copied().collect();
    plain.retain(|&place| wanted().any(|&(key, ..)| headings[place] == key));
    plain.sort_unstable();
    let plain: Vec<String> = plain.into_iter().map(|place| quoted(sheet, place)).collect();
    notes.extend((!plain.is_empty()).then(|| format!("Read as headed: {}.", plain.join(", "))));

    let mut units = Vec::new();
    for column @ &(key, ..) in wanted() {
        if let Some(place) = other(sheet, &headings, &units, column) {
            notes.push(format!("The column {} is read as “{key}”.", quoted(sheet, place)));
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
    doubts::of_counts(sheet, &headings, &units)?;
    notes.extend(grades(sheet, &units));
    let is_unread = |&place: &usize| {
        sheet.at(sheet.header, place).is_some()
            && sheet.home_states != Some(place)
            && !sheet.columns.values().any(|&own| own == place)
    };
    let unread: Vec<String> =
        (0..headings.len()).filter(is_unread).take(100).map(|place| quoted(sheet, place)).collect();
    notes.extend(
        (!unread.is_empty()).then(|| format!("Kept, but not read: {}.", unread.join(", "))),
    );
    Ok(notes)
}

pub fn quoted(sheet: &Spreadsheet, place: usize) -> String {
    format!("“{:.40}”", plain(sheet.at(sheet.header, place).unwrap_or("no heading")))
}

/// Takes the columns that the keeper has named, and gives the headings that are left to judge. A
/// heading is marked with what he said, so that the written roster need not ask again.
fn take_choices(
    sheet: &mut Spreadsheet,
    choices: &Choices,
    notes: &mut Vec<String>,
) -> Result<Vec<String>, String> {
    let mut headings: Vec<String> = sheet.headings().iter().map(|heading| bare(heading)).collect();
    for (heading, key) in &choices.columns {
        let place = headings.iter().position(|own| *own == bare(heading) && !own.is_empty());
        let place = place.ok_or_else(|| format!("no column is headed `{heading:.40}`"))?;
        let said = format!("{} ({})", sheet.headings()[place].trim(), key.unwrap_or(UNREAD));
        sheet.put(sheet.header, place, said);
    }
    for (place, heading) in headings.iter_mut().enumerate() {
        let own = &sheet.headings()[place];
        if let Some(key) = marked(own) {
            if sheet.columns.insert(key, place).is_some() {
                return Err(format!("two columns are marked `{key}`"));
            }
            notes.push(format!("The column {} is read as “{key}”.", quoted(sheet, place)));
        } else if !own.ends_with(&format!("({UNREAD})")) {
            continue;
        }
        heading.clear();
    }
    Ok(headings)
}

/// `State` may be where a unit was raised, and `Morale` how it stands today.
fn tell_apart(sheet: &mut Spreadsheet, headings: &mut [String], notes: &mut Vec<String>) {
    let cells =
        |place: usize| sheet.body().filter_map(|row| sheet.at(row, place)).collect::<Vec<_>>();
    let has_state = |place| cells(place).iter().any(|cell| values::word(cell, STATES).is_some());
    let is_homes = |&place: &usize| {
        ["state", "homestate", "st", "from", "origin"].contains(&&*headings[place])
            && cells(place).into_iter().any(values::is_american_state)
            && !has_state(place)
    };
    let homes = (0..headings.len()).find(is_homes);
    let is_today = |&place: &usize| {
        cells(place).iter().all(|cell| values::grade(cell).is_none())
            && cells(place)
                .iter()
                .any(|cell| values::word(cell, STATES).is_some_and(|state| state != State::Good))
    };
    let today = sheet.columns.get("morale").copied().filter(is_today);
    if let Some(place) = homes {
        sheet.columns.retain(|_, own| *own != place);
        sheet.home_states = homes;
        headings[place].clear();
        let column = quoted(sheet, place);
        notes.push(format!("The column {column} has American states, which complete the names."));
    }
    if let Some(place) = today.filter(|_| !sheet.columns.contains_key("state")) {
        sheet.columns.remove("morale");
        sheet.columns.insert("state", place);
        headings[place].clear();
        notes.push(format!("The column {} is read as “state”.", quoted(sheet, place)));
    }
}

/// How the club's words for morale were read, where they are not ours.
fn grades(sheet: &Spreadsheet, units: &[usize]) -> Option<String> {
    let read = units.iter().filter_map(|&row| {
        let cell = sheet.cell(row, "morale")?;
        let grade = values::grade(cell)?.to_string();
        (bare(cell) != grade).then(|| format!("“{:.40}” as {grade}", plain(cell)))
    });
    let read: Vec<String> = read.collect::<BTreeSet<_>>().into_iter().collect();
    (!read.is_empty()).then(|| format!("Morale is read: {}.", values::some_of(&read)))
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
        "side" => (0..sheet.width)
            .filter(is_free)
            .filter(|&place| sheet.home_states != Some(place))
            .find(|&place| {
                cells(place).all(|cell| values::words(cell).count() < 3 && fits(cell))
                    && cells(place).any(|cell| values::side_in(cell).is_some())
            }),
        _ => None,
    })
}
