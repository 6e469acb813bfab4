//! What units, places and times are called in a sentence.

use crate::spelling::suggest;
use crate::{Hex, Scenario, UnitId, listed};

/// Names that end in one of these take a plural verb. A final `s` is no guide: Sykes is one man.
const PLURALS: &str = "ambulances batteries boats companies dragoons engineers flankers foragers guards guns \
    howitzers hussars lancers marines men pickets pioneers pontoons raiders rangers regulars reserves rifles sappers scouts \
    sharpshooters skirmishers stores supplies tigers trains troops volunteers wagons zouaves";

impl Scenario {
    /// The unit that has an id, in any letter case.
    pub fn unit_with_id(&self, word: &str) -> Result<UnitId, String> {
        let exact = self.units().find(|&id| self[id].id == word);
        let found = exact
            .or_else(|| self.units().find(|&id| self[id].id.to_lowercase() == word.to_lowercase()));
        let ids = self.formations.iter().map(|formation| formation.id.as_str());
        // A hint could name an enemy that the writer has not seen.
        let hint = || if self.fog { String::new() } else { suggest(word, ids) };
        found.ok_or_else(|| format!("no unit has the id `{word}`{}", hint()))
    }

    /// Units' names as a list: `Kearny, Hooker and Slocum`.
    pub fn names(&self, units: &[UnitId]) -> String {
        listed(&units.iter().map(|&id| self[id].name.as_str()).collect::<Vec<_>>())
    }

    /// Units with a verb that agrees: `Kearny attacks`, `Kearny and Hooker attack`.
    pub(crate) fn clause(&self, units: &[UnitId], verb: &str) -> String {
        format!("{} {verb}{}", self.names(units), if units.len() == 1 { "s" } else { "" })
    }

    /// Makes the verb agree in a sentence that begins with a unit's name: `Wagons leave`.
    pub fn agree(&self, unit: UnitId, sentence: String) -> String {
        let name = &self[unit].name;
        let noun = name.rsplit(' ').next().unwrap_or_default();
        let plural = PLURALS.split(' ').any(|word| word.eq_ignore_ascii_case(noun));
        let rest = sentence.strip_prefix(name).and_then(|rest| rest.strip_prefix(' '));
        let Some(rest) = rest.filter(|_| plural) else { return sentence };
        let (verb, rest) = rest.split_at(rest.find([' ', '.', ',', ':']).unwrap_or(rest.len()));
        let verb = match verb {
            "is" => "are",
            "has" => "have",
            "marches" => "march",
            "rallies" => "rally",
            verb => verb.strip_suffix('s').unwrap_or(verb),
        };
        format!("{name} {verb}{rest}")
    }

    /// A hex by its number, and its name if it has one: `Liberty (2713)`.
    pub fn locate(&self, hex: Hex) -> String {
        self.map.place(hex).map_or_else(|| hex.to_string(), |name| format!("{name} ({hex})"))
    }

    /// Some hexes, any of which would do: `the beach at 0604`, `0102 or 0103`.
    pub fn locate_any(&self, hexes: &[Hex]) -> String {
        let mut sites = self.map.sites().iter();
        if let Some(site) = sites.find(|site| hexes.len() > 1 && site.hexes == hexes) {
            return site.name(&self.map);
        }
        let named: Vec<String> = hexes.iter().take(4).map(|&hex| self.locate(hex)).collect();
        named.join(" or ") + if hexes.len() > 4 { " or the like" } else { "" }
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
