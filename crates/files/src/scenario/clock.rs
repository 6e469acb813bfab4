//! The `[clock]` table.

use jiff::civil::{Date, DateTime, Time, date};
use skedaddle_rules::spelling::whole_number;
use skedaddle_rules::{Calendar, Side};

use super::SIDES;
use super::node::Node;

pub const MOST_TURNS: i64 = 1000;

/// What [`read_date`] takes, for messages.
pub const DATE_FORM: &str =
    "a date such as \"1862-07-01 06:00\" or \"1 July 1862\" (1/7/1862 could be either of two days)";

pub fn read(node: Option<Node>) -> Calendar {
    let default = Calendar {
        start: date(1862, 7, 1).at(6, 0, 0, 0),
        turns: 12,
        hours_per_turn: 2,
        sunrise: 5 * 60,
        sunset: 20 * 60,
        first: Side::Union,
    };
    let Some(node) = node else { return default };
    let clock = node.table(&["start", "turns", "hours_per_turn", "sunrise", "sunset", "first"]);
    let minutes =
        |key| clock.get(key)?.parsed("an hour from 0 to 24, or a time such as \"05:30\"", minutes);
    let start = clock.get("start").and_then(|node| node.parsed(DATE_FORM, read_date));
    let calendar = Calendar {
        start: start.unwrap_or(default.start),
        turns: clock.number_or("turns", 1..=MOST_TURNS, default.turns),
        hours_per_turn: clock
            .get("hours_per_turn")
            .and_then(|node| node.parsed("0.5, or a whole number from 1 to 24", turn_length))
            .unwrap_or(default.hours_per_turn),
        sunrise: minutes("sunrise").unwrap_or(default.sunrise),
        sunset: minutes("sunset").unwrap_or(default.sunset),
        first: clock.get("first").and_then(|node| node.word(SIDES)).unwrap_or(default.first),
    };
    let blamed = clock.get("sunset").or(clock.get("sunrise")).unwrap_or(node);
    blamed.ensure(calendar.sunrise <= calendar.sunset, || {
        "sunset is before sunrise; hours run from 0 to 24".into()
    });
    calendar
}

fn turn_length(text: &str) -> Option<u8> {
    if text == "1/2" || text.replace(',', ".").parse() == Ok(0.5) {
        return Some(Calendar::HALF_AN_HOUR);
    }
    whole_number(text).filter(|hours| (1..=24).contains(hours)).map(|hours| hours as u8)
}

fn minutes(text: &str) -> Option<u16> {
    match text.parse::<f64>() {
        Ok(hours) => (0.0..=24.0).contains(&hours).then_some((hours * 60.0).round() as u16),
        Err(_) => read_time(text).map(|time| time.hour() as u16 * 60 + time.minute() as u16),
    }
}

/// A time of day, however it is spelt.
pub fn read_time(text: &str) -> Option<Time> {
    let text = text
        .to_lowercase()
        .replace(['.', ' '], "")
        .replace("noon", "12pm")
        .replace("midnight", "12am");
    ["%H:%M", "%H:%M:%S", "%I%P", "%I:%M%P", "%I:%M:%S%P"]
        .iter()
        .find_map(|form| Time::strptime(form, &text).ok())
}

/// A date, at 6 am unless it has a time.
pub fn read_date(text: &str) -> Option<DateTime> {
    const DATES: [&str; 6] =
        ["%Y-%m-%d", "%Y/%m/%d", "%d %B %Y", "%B %d %Y", "%d %b %Y", "%b %d %Y"];
    let day = |text: &str| {
        let day = DATES.iter().find_map(|form| Date::strptime(form, text.trim()).ok());
        day.filter(|day| (1000..9000).contains(&day.year()))
    };
    let text = text.replace(',', " ");
    let splits =
        text.match_indices([' ', 'T']).take(12).map(|(at, _)| (&text[..at], &text[at + 1..]));
    let mut timed =
        splits.filter_map(|(date, rest)| Some(day(date)?.to_datetime(read_time(rest)?)));
    timed.next().or_else(|| Some(day(&text)?.at(6, 0, 0, 0)))
}
