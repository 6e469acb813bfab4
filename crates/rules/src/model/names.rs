//! What units, places and times are called in a sentence.

use crate::{Hex, Scenario, UnitId};

impl Scenario {
    /// Units' names as a list: `Kearny, Hooker and Slocum`.
    pub fn names(&self, units: &[UnitId]) -> String {
        let names: Vec<&str> = units.iter().map(|&id| self[id].name.as_str()).collect();
        match names.split_last() {
            Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
            _ => names.concat(),
        }
    }

    /// Units with a verb that agrees: `Kearny attacks`, `Kearny and Hooker attack`.
    pub(crate) fn clause(&self, units: &[UnitId], verb: &str) -> String {
        format!("{} {verb}{}", self.names(units), if units.len() == 1 { "s" } else { "" })
    }

    /// A unit's corps, such as `V Corps`, or its own name if it has none.
    pub fn corps_name(&self, unit: UnitId) -> String {
        match &self[unit].corps {
            Some(corps) if corps.chars().all(|c| "IVXivx0123456789".contains(c)) => {
                format!("{} Corps", corps.to_ascii_uppercase())
            }
            Some(corps) => corps.clone(),
            None => self[unit].name.clone(),
        }
    }

    /// A hex by its number, and its name if it has one: `Liberty (2713)`.
    pub fn locate(&self, hex: Hex) -> String {
        self.map.place(hex).map_or_else(|| hex.to_string(), |name| format!("{name} ({hex})"))
    }

    /// The time of day at an hour from the start: `4 pm`, `6:30 am`, `noon`.
    pub fn time_of_day(&self, hour: u32) -> String {
        let time = self.calendar.time(hour);
        match (time.hour(), time.minute()) {
            (12, 0) => "noon".into(),
            (0, 0) => "midnight".into(),
            (_, 0) => time.strftime("%-I %P").to_string(),
            _ => time.strftime("%-I:%M %P").to_string(),
        }
    }

    /// The date and time at an hour from the start: `30 June 1862, 4 pm`.
    pub fn date_and_time(&self, hour: u32) -> String {
        format!("{}, {}", self.calendar.time(hour).strftime("%-d %B %Y"), self.time_of_day(hour))
    }
}
