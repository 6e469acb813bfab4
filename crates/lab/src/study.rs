//! A study: the variants that are to be compared.

use std::path::Path;
use std::str::FromStr;

use skedaddle_campaign::with_fair_par;
use skedaddle_files::{Access, Playable, Problem, Problems, ScenarioFile};
use skedaddle_rules::Side;

use crate::Entrant;
use crate::entrant::OPENING;

const MOST_VARIANTS: usize = 256;

/// A key and the values that it is to take. It parses from `KEY=A,B,C`.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Vary {
    pub(crate) key: String,
    pub(crate) values: Vec<String>,
}

impl FromStr for Vary {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (key, list) =
            text.split_once('=').ok_or("write KEY=A,B,C, such as embarkation.beach_day=0.5,1,2")?;
        // A comma inside brackets or quotes is part of a value.
        let mut depth = 0;
        let mut quoted = false;
        let values = list.split(|letter| {
            match letter {
                '"' => quoted ^= true,
                '[' | '{' if !quoted => depth += 1,
                ']' | '}' if !quoted => depth -= 1,
                _ => {}
            }
            letter == ',' && depth == 0 && !quoted
        });
        let mut whole: Vec<String> = Vec::new();
        for value in values.map(str::trim) {
            // So is one between the units of an opening.
            let is_open =
                |last: &&mut String| last.starts_with(OPENING) && value.parse::<Entrant>().is_err();
            match whole.last_mut().filter(is_open) {
                Some(last) => last.extend([",", value]),
                None => whole.push(value.into()),
            }
        }
        Self::new(key, whole)
    }
}

impl Vary {
    /// The same from values that are already apart.
    pub fn new(key: &str, values: Vec<String>) -> Result<Self, String> {
        if values.is_empty() {
            return Err(format!("`{key}` has no values"));
        }
        if values.iter().any(String::is_empty) {
            return Err(format!("one of the values of `{key}` is empty"));
        }
        if let Some(place) =
            (1..values.len()).find(|&place| values[..place].contains(&values[place]))
        {
            return Err(format!("`{}` is given twice; commas here separate values", values[place]));
        }
        let grouped = |value: &&String| {
            value.len() == 3 && value.starts_with('0') && value.parse::<u16>().is_ok()
        };
        if let Some(part) = values.iter().find(grouped).filter(|_| !key.ends_with("hex")) {
            return Err(format!(
                "`{part}` looks like part of a number; commas here separate values, so write 5000"
            ));
        }
        Ok(Self { key: key.trim().into(), values })
    }
}

/// Variants of one scenario, to be played on the same seeds.
#[derive(Debug, Clone)]
pub struct Study {
    /// The scenario, as it would be typed.
    pub(crate) name: String,
    pub(crate) varied: Vec<Vary>,
    pub(crate) variants: Vec<Variant>,
    /// If those have been fitted, the same with plain commanders.
    pub(crate) plain: Vec<Variant>,
}

#[derive(Debug, Clone)]
pub(crate) struct Variant {
    /// Its value for each varied key.
    pub values: Vec<String>,
    /// Every `--set` that it takes to have it again.
    pub settings: Vec<String>,
    pub file: Playable,
    pub commanders: [Entrant; 2],
}

impl Study {
    /// One scenario, between the Union's commander and the Confederacy's, with the par that it has.
    pub fn new(file: impl Into<Playable>, commanders: [Entrant; 2]) -> Self {
        let file: Playable = file.into();
        let name = file.source().name().into();
        let settings = file.settings().into();
        Self {
            name,
            varied: Vec::new(),
            plain: Vec::new(),
            variants: vec![Variant { values: Vec::new(), settings, file, commanders }],
        }
    }

    /// A variant for every combination of the varied values, the last key changing fastest. The
    /// keys `union` and `confederate` vary a commander. Every variant is checked now. A scenario
    /// with no par is given a [fair one](with_fair_par), and all variants have the same unless it is varied.
    pub fn sweep(
        scenario: impl AsRef<Path>,
        settings: &[String],
        varied: &[Vary],
        commanders: [Entrant; 2],
    ) -> Result<Self, Problems> {
        Self::sweep_with(&Access::default(), scenario.as_ref(), settings, varied, commanders)
    }

    /// The same, reading through the access that its [`Run`](crate::Run) will write through.
    pub fn sweep_with(
        access: &Access,
        scenario: &Path,
        settings: &[String],
        varied: &[Vary],
        commanders: [Entrant; 2],
    ) -> Result<Self, Problems> {
        let mut combinations: Vec<Vec<String>> = vec![Vec::new()];
        for (place, Vary { key, values }) in varied.iter().enumerate() {
            let fail =
                |cause: String| Problems::from(Problem::with_file(format!("--vary {key}"), cause));
            if varied[..place].iter().any(|other| plain(&other.key) == plain(key)) {
                return Err(fail("this key is varied twice".into()));
            }
            if combinations.len() * values.len() > MOST_VARIANTS {
                return Err(fail(format!("a sweep may have at most {MOST_VARIANTS} variants")));
            }
            let longer = |start: &Vec<String>| {
                values
                    .iter()
                    .map(|value| [&start[..], std::slice::from_ref(value)].concat())
                    .collect::<Vec<_>>()
            };
            combinations = combinations.iter().flat_map(longer).collect();
        }
        let variant = |values: Vec<String>| {
            let mut all = settings.to_vec();
            let mut commanders = commanders.clone();
            for (Vary { key, .. }, value) in varied.iter().zip(&values) {
                match Side::BOTH.into_iter().find(|side| side.to_string().eq_ignore_ascii_case(key))
                {
                    Some(side) => {
                        let refused = |cause| Problem::with_file(format!("--vary {key}"), cause);
                        commanders[side as usize] = value.parse().map_err(refused)?;
                    }
                    None => all.push(format!("{key}={value}")),
                }
            }
            let file = access
                .playable(scenario, &all)
                .map_err(|problems| blame_vary(problems, &all[settings.len()..]))?;
            for (side, entrant) in Side::BOTH.into_iter().zip(&commanders) {
                let refused = |cause| Problem::with_file(format!("the {side} commander"), cause);
                match &file {
                    Playable::Battle(file) => entrant.gambit(&file.scenario, side).map(drop),
                    Playable::Dots(file) => entrant.on_dots(&file.theatre, side, 0).map(drop),
                }
                .map_err(refused)?;
            }
            let named = commanders.iter().flat_map(Entrant::words).map(Path::new);
            named.filter(|path| path.is_file()).for_each(|path| _ = access.open(path));
            Ok(Variant { values, settings: all, file, commanders })
        };
        let mut variants: Vec<Variant> =
            combinations.into_iter().map(variant).collect::<Result<_, Problems>>()?;
        if variants
            .windows(2)
            .any(|pair| pair[0].file.scenario().withdrawing != pair[1].file.scenario().withdrawing)
        {
            return Err(Problem::with_file(
                "--vary",
                "the same side must withdraw in every variant",
            )
            .into());
        }
        if !varied.iter().any(|vary| ["victory.par", "score.par"].contains(&&*plain(&vary.key)))
            || matches!(&variants[0].file, Playable::Dots(file) if file.lacks_par())
        {
            hold_par(&mut variants)?;
        }
        Ok(Self {
            name: scenario.display().to_string(),
            varied: varied.into(),
            variants,
            plain: Vec::new(),
        })
    }
}

/// Gives each variant that has no par of its own the first one's.
fn hold_par(variants: &mut [Variant]) -> Result<(), Problems> {
    let par = with_fair_par(variants[0].file.clone()).scenario().par();
    for Variant { file, .. } in variants {
        match file {
            Playable::Dots(file) => *file = file.clone().with_par(|_| Some(par)),
            Playable::Battle(file) => {
                *file = file.clone().with_par(|_| Some(par));
                if file.scenario.victory.par.is_none() && file.campaign().is_none() {
                    let settings = [file.settings(), &[format!("victory.par={par}")]].concat();
                    *file = ScenarioFile::read(file.source().clone(), &settings)?;
                }
            }
        }
    }
    Ok(())
}

/// A key without the ways in which its spelling may vary.
fn plain(key: &str) -> String {
    key.to_lowercase().replace(['-', ' '], "_").trim_start_matches("rules.").into()
}

/// A problem should name the flag that was typed.
fn blame_vary(mut problems: Problems, varied: &[String]) -> Problems {
    for problem in &mut problems.0 {
        if let Some(setting) =
            varied.iter().find(|&setting| problem.file == format!("--set {setting}"))
        {
            problem.file = format!("--vary {setting}");
        }
    }
    problems
}
