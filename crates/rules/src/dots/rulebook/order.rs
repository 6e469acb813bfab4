//! A campaign's orders, their strict form, and the step that each becomes.

use serde::{Deserialize, Serialize};

use super::{Outcome, bridges, embarkation, march, stacking, umpire, withdrawal};
use crate::dots::schedule::Step;
use crate::dots::{DotId, Game, Theatre};
use crate::spelling::{fold, suggest, whole_number};
use crate::{Men, Mode, Side, UnitId};

/// Something that a side, or the umpire, has done.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "`docs/dots-files.md` says what each does")]
#[non_exhaustive]
pub enum Order {
    March {
        unit: UnitId,
        to: DotId,
        via: Vec<DotId>,
        forced: bool,
        together: bool,
    },
    Halt(UnitId),
    Deploy(UnitId),
    Rearguard(UnitId),
    Burn(UnitId),
    Obstruct {
        unit: UnitId,
        toward: DotId,
    },
    Embark {
        unit: UnitId,
        mode: Mode,
    },
    Skedaddle(UnitId),
    Surrender(UnitId),
    End,
    /// What came of the open battle.
    Result(Box<Outcome>),
    Lose {
        unit: UnitId,
        fallen: Men,
        captured: Men,
    },
    Place {
        unit: UnitId,
        dot: DotId,
    },
    Resign(Side),
}

/// Each word of the strict form, with what follows it.
const FORMS: [(&str, &str); 14] = [
    ("march", "UNIT DOT [via DOT] [together] [forced]"),
    ("halt", "UNIT"),
    ("deploy", "UNIT"),
    ("rearguard", "UNIT"),
    ("burn", "UNIT"),
    ("obstruct", "UNIT DOT"),
    ("embark", "UNIT with-equipment|without-equipment"),
    ("skedaddle", "UNIT"),
    ("surrender", "UNIT"),
    ("end", ""),
    ("lose", "UNIT MEN"),
    ("capture", "UNIT MEN"),
    ("place", "UNIT DOT"),
    ("resign", "union|confederate"),
];

impl Order {
    /// A march by the shortest way, at the usual pace.
    pub fn march(unit: UnitId, to: DotId) -> Self {
        Self::March { unit, to, via: Vec::new(), forced: false, together: false }
    }

    /// The same order, and if it is a march one that keeps with slower friends, or does not.
    pub fn together(mut self, wanted: bool) -> Self {
        if let Self::March { together, .. } = &mut self {
            *together = wanted;
        }
        self
    }

    /// The unit that it is for.
    pub fn unit(&self) -> Option<UnitId> {
        match *self {
            Self::March { unit, .. }
            | Self::Halt(unit)
            | Self::Deploy(unit)
            | Self::Rearguard(unit)
            | Self::Burn(unit)
            | Self::Obstruct { unit, .. }
            | Self::Embark { unit, .. }
            | Self::Skedaddle(unit)
            | Self::Surrender(unit)
            | Self::Lose { unit, .. }
            | Self::Place { unit, .. } => Some(unit),
            Self::End | Self::Result(_) | Self::Resign(_) => None,
        }
    }

    /// Whether only the umpire may give it.
    pub fn is_ruling(&self) -> bool {
        matches!(self, Self::Result(_) | Self::Lose { .. } | Self::Place { .. } | Self::Resign(_))
    }

    /// Whether a line begins as one in the strict form does.
    pub fn looks_strict(line: &str) -> bool {
        let word = fold(line.split_whitespace().next().unwrap_or_default());
        FORMS.iter().any(|&(known, _)| known == word)
    }

    /// Reads a line in the strict form, which may name several units with commas between them.
    pub fn read(line: &str, theatre: &Theatre) -> Result<Vec<Self>, String> {
        let words: Vec<&str> = line.split_whitespace().collect();
        let (word, rest) = words.split_first().ok_or("the order is empty")?;
        let Some(&(word, form)) = FORMS.iter().find(|&&(known, _)| known == fold(word)) else {
            let hint = suggest(word, FORMS.iter().map(|&(known, _)| known));
            return Err(format!("`{word}` is no order on a map of dots{hint}"));
        };
        let misshapen = || format!("write `{}`", format!("{word} {form}").trim_end());
        let Some((units, rest)) = rest.split_first() else {
            return if form.is_empty() { Ok(vec![Self::End]) } else { Err(misshapen()) };
        };
        if word == "resign" {
            let is_named = |side: &Side| rest.is_empty() && fold(&side.to_string()) == fold(units);
            let side = Side::BOTH.into_iter().find(is_named).ok_or_else(misshapen)?;
            return Ok(vec![Self::Resign(side)]);
        }
        let dot = || theatre.country.named(&rest.join(" "));
        let men = || {
            let number = whole_number(&rest.join(" ")).and_then(|men| u32::try_from(men).ok());
            number.map(Men).ok_or_else(misshapen)
        };
        let order = |unit| match (word, rest.is_empty()) {
            ("march", false) => read_march(unit, rest, theatre),
            ("halt", true) => Ok(Self::Halt(unit)),
            ("deploy", true) => Ok(Self::Deploy(unit)),
            ("rearguard", true) => Ok(Self::Rearguard(unit)),
            ("burn", true) => Ok(Self::Burn(unit)),
            ("skedaddle", true) => Ok(Self::Skedaddle(unit)),
            ("surrender", true) => Ok(Self::Surrender(unit)),
            ("obstruct", false) => Ok(Self::Obstruct { unit, toward: dot()? }),
            ("place", false) => Ok(Self::Place { unit, dot: dot()? }),
            ("lose", false) => Ok(Self::Lose { unit, fallen: men()?, captured: Men::NONE }),
            ("capture", false) => Ok(Self::Lose { unit, fallen: Men::NONE, captured: men()? }),
            ("embark", false) => match &*fold(&rest.join(" ")) {
                "with_equipment" => Ok(Self::Embark { unit, mode: Mode::WithEquipment }),
                "without_equipment" => Ok(Self::Embark { unit, mode: Mode::WithoutEquipment }),
                _ => Err(misshapen()),
            },
            _ => Err(misshapen()),
        };
        if form.is_empty() {
            return Err(misshapen());
        }
        units.split(',').map(|id| order(theatre.roll.unit_with_id(id)?)).collect()
    }

    /// In the strict form. A result is only named, since its figures are no order.
    pub fn write(&self, Theatre { roll, country, .. }: &Theatre) -> String {
        let name = |dot: &DotId| &country[*dot].name;
        let (word, rest) = match self {
            Self::March { to, via, forced, together, .. } => {
                let places: Vec<&str> =
                    [to].into_iter().chain(via).map(|dot| &**name(dot)).collect();
                let word = |applies: &bool, word| if *applies { word } else { "" };
                (
                    "march",
                    places.join(" via ") + word(together, " together") + word(forced, " forced"),
                )
            }
            Self::Halt(_) => ("halt", String::new()),
            Self::Deploy(_) => ("deploy", String::new()),
            Self::Rearguard(_) => ("rearguard", String::new()),
            Self::Burn(_) => ("burn", String::new()),
            Self::Obstruct { toward, .. } => ("obstruct", name(toward).clone()),
            Self::Embark { mode, .. } => ("embark", mode.to_string().replace(' ', "-")),
            Self::Skedaddle(_) => ("skedaddle", String::new()),
            Self::Surrender(_) => ("surrender", String::new()),
            Self::End => ("end", String::new()),
            Self::Result(_) => ("result", String::new()),
            Self::Lose { fallen, captured: Men::NONE, .. } => ("lose", fallen.0.to_string()),
            Self::Lose { captured, .. } => ("capture", captured.0.to_string()),
            Self::Place { dot, .. } => ("place", name(dot).clone()),
            Self::Resign(side) => return format!("resign {side}").to_lowercase(),
        };
        let unit = self.unit().map(|unit| &*roll[unit].id).unwrap_or_default();
        format!("{word} {unit} {rest}").trim_end().into()
    }

    /// Runs one that has been checked.
    pub(in crate::dots) fn carry_out(self, game: &mut Game) {
        match self {
            Self::March { unit, to, via, forced, together } => {
                let route = game.position().route(unit, to, &via).unwrap_or_default();
                game.run(march::SetOut { unit, route, forced, together });
            }
            Self::Halt(unit) => {
                game.run(march::SetOut { unit, route: Vec::new(), forced: false, together: false });
            }
            Self::Deploy(unit) => game.run(stacking::Deploy { unit, posted: false }),
            Self::Rearguard(unit) => game.run(stacking::Deploy { unit, posted: true }),
            Self::Burn(unit) => game.run(march::Burn(unit)),
            Self::Obstruct { unit, toward } => game.run(bridges::Obstruct { unit, toward }),
            Self::Embark { unit, mode } => game.run(embarkation::Embark { unit, mode }),
            Self::Skedaddle(unit) => game.run(withdrawal::IfTrapped { unit, surrenders: false }),
            Self::Surrender(unit) => game.run(withdrawal::IfTrapped { unit, surrenders: true }),
            Self::End => game.agenda().next([Step::MarchOn, Step::Engage, Step::CloseHalf]),
            Self::Result(outcome) => game.run(*outcome),
            Self::Lose { unit, fallen, captured } => {
                game.run(umpire::Lose { unit, fallen, captured });
            }
            Self::Place { unit, dot } => game.run(umpire::Place { unit, dot }),
            Self::Resign(side) => game.run(umpire::Resign(side)),
        }
    }
}

/// A dot's whole name is tried first, since it may have one of the order's own words in it.
fn read_march(unit: UnitId, words: &[&str], theatre: &Theatre) -> Result<Order, String> {
    let named = |words: &[&str]| theatre.country.named(&words.join(" "));
    if let Ok(to) = named(words) {
        return Ok(Order::march(unit, to));
    }
    let (mut words, mut forced, mut together) = (words, false, false);
    while let [rest @ .., last] = words
        && !rest.is_empty()
        && named(words).is_err()
    {
        match &*fold(last) {
            "forced" => forced = true,
            "together" => together = true,
            _ => break,
        }
        words = rest;
    }
    let mut places = match named(words) {
        Ok(to) => vec![to],
        Err(_) => words.split(|word| fold(word) == "via").map(named).collect::<Result<_, _>>()?,
    };
    Ok(Order::March { unit, to: places.remove(0), via: places, forced, together })
}
