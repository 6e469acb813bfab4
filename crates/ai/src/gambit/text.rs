//! A gambit as it is typed: `1 burn wagons; 1-3 march stuart,munford 1214 forced`.

use skedaddle_rules::spelling::{self, fold, suggest};
use skedaddle_rules::{Hex, Mode, Scenario, Side, UnitId};

use super::{Deed, Gambit, Idea};

/// Each deed's word, and what follows its units.
const FORMS: [(&str, &str); 13] = [
    ("burn", ""),
    ("ruse", ""),
    ("rearguard", ""),
    ("stand", ""),
    ("march", " HEX [forced]"),
    ("hold", " HEX [forced]"),
    ("exit", " HEX [forced]"),
    ("embark", " with-equipment|without-equipment HEX [forced]"),
    ("use", " HEX"),
    ("obstruct", " HEX HEX"),
    ("attack", " ENEMY"),
    ("chase", " [forced]"),
    ("cut", " [forced]"),
];

const MODES: [(&str, Mode); 2] =
    [("with-equipment", Mode::WithEquipment), ("without-equipment", Mode::WithoutEquipment)];

impl Gambit {
    /// Reads a side's ideas, which have `;` between them, or says what is wrong with one.
    pub fn read(text: &str, scenario: &Scenario, side: Side) -> Result<Self, String> {
        let lines = text.split([';', '\n']).map(str::trim).filter(|line| !line.is_empty());
        let read = |line| {
            let idea = Idea::read(line, scenario).and_then(|idea| idea.checked(scenario, side));
            idea.map_err(|cause| format!("in `{line}`: {cause}"))
        };
        Ok(Self { ideas: lines.map(read).collect::<Result<_, _>>()? })
    }

    /// Each idea as it is typed.
    pub fn lines(&self, scenario: &Scenario) -> Vec<String> {
        self.ideas.iter().map(|idea| idea.write(scenario)).collect()
    }
}

impl Idea {
    fn read(line: &str, scenario: &Scenario) -> Result<Self, String> {
        // A list of units may have spaces after its commas.
        let line = line.split(',').map(str::trim).collect::<Vec<_>>().join(",");
        let words: Vec<&str> = line.split_whitespace().collect();
        let [turns, word, units, rest @ ..] = &words[..] else {
            return Err(
                "write the turns, a deed and its units, such as `1-2 rearguard kearny`".into()
            );
        };
        let (first, last) = spelling::turns(turns)
            .ok_or("begin with a turn or a span of them, such as 1 or 1-3")?;
        let (word, shape) =
            FORMS.into_iter().find(|(own, _)| fold(own) == fold(word)).ok_or_else(|| {
                format!(
                    "`{word}` is nothing that an opening does{}",
                    suggest(word, FORMS.map(|form| form.0))
                )
            })?;
        let misshapen = || format!("write this as `TURNS {word} UNITS{shape}`");
        let hex = |word: &str| word.parse::<Hex>().map_err(|error| error.to_string());
        let forced =
            rest.last().is_some_and(|word| fold(word) == "forced") && shape.contains("forced");
        let deed = match (word, &rest[..rest.len() - usize::from(forced)]) {
            ("burn", []) => Deed::Burn,
            ("ruse", []) => Deed::Ruse,
            ("rearguard", []) => Deed::Rearguard,
            ("stand", []) => Deed::Stand,
            ("march", [to]) => Deed::March(hex(to)?),
            ("hold", [to]) => Deed::Hold(hex(to)?),
            ("exit", [to]) => Deed::Exit(hex(to)?),
            ("embark", [mode, to]) => {
                let mode = MODES.into_iter().find(|(own, _)| fold(own) == fold(mode));
                Deed::Embark(mode.ok_or_else(misshapen)?.1, hex(to)?)
            }
            ("use", [way]) => Deed::Use(hex(way)?),
            ("obstruct", [near, far]) => Deed::Obstruct(hex(near)?, hex(far)?),
            ("attack", [enemy]) => Deed::Attack(scenario.unit_with_id(enemy)?),
            ("chase", []) => Deed::Chase,
            ("cut", []) => Deed::Cut,
            _ => return Err(misshapen()),
        };
        let units = units.split(',').map(|id| scenario.unit_with_id(id));
        Ok(Self { first, last, units: units.collect::<Result<_, _>>()?, deed, forced })
    }

    /// Refuses one that could never be carried out.
    fn checked(self, scenario: &Scenario, side: Side) -> Result<Self, String> {
        let map = &scenario.map;
        let name = |unit: UnitId| &scenario[unit].name;
        let withdraws = side == scenario.withdrawing;
        let unfit =
            |test: &dyn Fn(UnitId) -> bool| self.units.iter().copied().find(|&unit| test(unit));
        let barred = |&unit: &UnitId| Some((unit, self.deed.bars(scenario, unit)?));
        let fault = match self.deed {
            _ if let Some(unit) = unfit(&|unit| scenario[unit].side != side) => {
                format!("{} is not a {side} unit", name(unit))
            }
            _ if self.first > scenario.calendar.turns => {
                format!("the battle ends with turn {}", scenario.calendar.turns)
            }
            Deed::Chase | Deed::Cut if withdraws => "only the pursuer can do that".into(),
            Deed::Burn
            | Deed::Ruse
            | Deed::Rearguard
            | Deed::Hold(_)
            | Deed::Exit(_)
            | Deed::Embark(..)
            | Deed::Use(_)
            | Deed::Obstruct(..)
                if !withdraws =>
            {
                "only the withdrawing side can do that".into()
            }
            Deed::Ruse if !scenario.fog => "a ruse needs fog of war".into(),
            Deed::March(hex) | Deed::Hold(hex) if !map.contains(hex) || !map.has_footing(hex) => {
                format!("no unit can stand in {hex}")
            }
            Deed::Exit(hex) if !map.exits(side).contains(&hex) => {
                format!("{hex} is not a {side} exit")
            }
            Deed::Use(hex) if !scenario.ways_out(side).any(|way| way == hex) => {
                format!("{hex} is no way out")
            }
            Deed::Embark(..) if side != Side::Union => "only the Union embarks".into(),
            Deed::Embark(_, hex) if !map.sites().iter().any(|site| site.hexes.contains(&hex)) => {
                format!("{hex} is no port or beach")
            }
            Deed::Obstruct(near, far)
                if !(map.contains(near) && map.link(near, far).is_some_and(|link| link.road)) =>
            {
                format!("no road leads from {near} to {far}")
            }
            Deed::Attack(enemy) if scenario[enemy].side == side => {
                format!("{} is not an enemy", name(enemy))
            }
            _ if let Some((unit, why)) = self.units.iter().find_map(barred) => {
                format!("{} {why}", name(unit))
            }
            _ if let Some(unit) = unfit(&|unit| scenario[unit].arrives > self.last) => {
                format!("{} does not arrive until turn {}", name(unit), scenario[unit].arrives)
            }
            _ => return Ok(self),
        };
        Err(fault)
    }

    fn write(&self, scenario: &Scenario) -> String {
        let (word, rest) = match self.deed {
            Deed::Burn => ("burn", String::new()),
            Deed::Ruse => ("ruse", String::new()),
            Deed::Rearguard => ("rearguard", String::new()),
            Deed::Stand => ("stand", String::new()),
            Deed::March(hex) => ("march", format!(" {hex}")),
            Deed::Hold(hex) => ("hold", format!(" {hex}")),
            Deed::Exit(hex) => ("exit", format!(" {hex}")),
            Deed::Embark(mode, hex) => ("embark", format!(" {} {hex}", MODES[mode as usize].0)),
            Deed::Use(hex) => ("use", format!(" {hex}")),
            Deed::Obstruct(near, far) => ("obstruct", format!(" {near} {far}")),
            Deed::Attack(enemy) => ("attack", format!(" {}", scenario[enemy].id)),
            Deed::Chase => ("chase", String::new()),
            Deed::Cut => ("cut", String::new()),
        };
        let Self { first, last, .. } = *self;
        let turns = if first == last { first.to_string() } else { format!("{first}-{last}") };
        let ids: Vec<&str> = self.units.iter().map(|&unit| scenario[unit].id.as_str()).collect();
        format!(
            "{turns} {word} {}{rest}{}",
            ids.join(","),
            if self.forced { " forced" } else { "" }
        )
    }
}
