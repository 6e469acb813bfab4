//! The results of a study.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};
use skedaddle_files::{
    Playable, Players, Problems, Record, ScenarioFile, Source, dots, settings_for_rules,
};
use skedaddle_rules::dots::Theatre;
use skedaddle_rules::{RULES_VERSION, Scenario};

use crate::findings::Findings;
use crate::incident::Incident;
use crate::play::record_name;
use crate::state::Written;
use crate::{Outcome, Run, Shard, Study, Vary};

/// What a study has shown so far. It displays as the table that `sim` prints.
#[derive(Debug, Clone)]
pub struct Results {
    pub(crate) stored: Stored,
    files: Vec<Playable>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Stored {
    pub setup: Setup,
    pub shard: Shard,
    /// What the CSV file holds of these games, if there is one.
    pub csv: Option<Written>,
    pub findings: Vec<Findings>,
    /// If the commanders were fitted, what the plain ones made of each variant.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub plain: Vec<Findings>,
}

/// All that decides what the games are.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Setup {
    release: String,
    #[serde(default = "first_rules")]
    pub rules_version: u32,
    pub seeds: Range<u64>,
    /// The scenario as it was typed, its title, and its text.
    name: String,
    pub title: String,
    text: String,
    pub varied: Vec<Vary>,
    pub variants: Vec<Label>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub fitted: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Label {
    pub values: Vec<String>,
    pub commanders: [String; 2],
    /// As they were typed, and those of them that change the first battle's own text.
    settings: Vec<String>,
    own_settings: Vec<String>,
    /// That text, where it is not the first variant's.
    text: Option<String>,
    /// A hash of the scenario, the rules and any campaign.
    fingerprint: Written,
    /// On a map of dots, the scenarios that are named for their ground.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    grounds: BTreeMap<String, String>,
}

/// One variant's results, with what is needed to tell them.
#[derive(Clone, Copy)]
pub(crate) struct Part<'a> {
    pub setup: &'a Setup,
    pub label: &'a Label,
    /// For a campaign on dots it is the roll.
    pub scenario: &'a Scenario,
    pub theatre: Option<&'a Theatre>,
    pub findings: &'a Findings,
}

impl Part<'_> {
    /// The incidents that were counted, each with its key and its name.
    pub fn incidents(&self) -> impl Iterator<Item = (Incident, &'static str, &'static str)> {
        Incident::ALL
            .into_iter()
            .filter(|(incident, ..)| incident.is_counted_by(self.setup.rules_version))
    }
}

fn fingerprint(file: &Playable) -> Written {
    let mut opening = Written::default();
    _ = match file {
        Playable::Battle(file) => Record::begin(file, 0, Players::default()).write(&mut opening),
        Playable::Dots(file) => {
            dots::Record::begin(file, 0, Players::default()).write(&mut opening)
        }
    };
    opening
}

impl Results {
    pub(crate) fn new(study: &Study, run: &Run) -> Self {
        let first = &study.variants[0].file;
        let labels = study.variants.iter().map(|variant| {
            let text = variant.file.source().text();
            Label {
                values: variant.values.clone(),
                commanders: variant.commanders.each_ref().map(ToString::to_string),
                settings: variant.settings.clone(),
                own_settings: variant.file.settings().into(),
                text: (text != first.source().text()).then(|| text.into()),
                fingerprint: fingerprint(&variant.file),
                grounds: variant.file.dots().map(|file| file.grounds().clone()).unwrap_or_default(),
            }
        });
        let setup = Setup {
            release: env!("CARGO_PKG_VERSION").into(),
            rules_version: RULES_VERSION,
            seeds: run.seeds.clone(),
            name: study.name.clone(),
            title: first.title().into(),
            text: first.source().text().into(),
            varied: study.varied.clone(),
            variants: labels.collect(),
            fitted: !study.plain.is_empty(),
        };
        let findings = vec![Findings::default(); study.variants.len()];
        Self {
            stored: Stored {
                setup,
                shard: run.shard.unwrap_or(Shard::WHOLE),
                csv: run.csv.as_ref().map(|_| Written::default()),
                findings,
                plain: vec![Findings::default(); study.plain.len()],
            },
            files: study.variants.iter().map(|variant| variant.file.clone()).collect(),
        }
    }

    /// Results as they were stored, with their scenarios read again. Errors call those `name`.
    pub(crate) fn restore(stored: Stored, name: &str) -> Result<Self, Problems> {
        let scenario = |label: &Label| {
            let source = Source::new(name, label.text.as_ref().unwrap_or(&stored.setup.text));
            if dots::has_dots(&source) {
                return Ok(dots::TheatreFile::with_grounds(
                    source,
                    &label.own_settings,
                    &label.grounds,
                )?
                .into());
            }
            let settings = settings_for_rules(stored.setup.rules_version, &label.own_settings);
            Ok(ScenarioFile::read(source, &settings)?.into())
        };
        Ok(Self {
            files: stored.setup.variants.iter().map(scenario).collect::<Result<_, Problems>>()?,
            stored,
        })
    }

    /// How many games of each variant have been played.
    pub fn games(&self) -> u64 {
        self.stored.findings[0].games
    }

    /// How many are to be, in this shard.
    pub fn games_wanted(&self) -> u64 {
        self.games() + (self.seeds_left().end - self.seeds_left().start)
    }

    /// The first few forfeits of each variant, each as a line.
    pub fn forfeits(&self) -> impl Iterator<Item = String> {
        self.parts().flat_map(|part| {
            let variant = if part.label.values.is_empty() {
                String::new()
            } else {
                format!(" with {}", part.name())
            };
            part.findings
                .causes
                .iter()
                .map(move |(seed, cause)| format!("in game {seed}{variant} {cause}"))
        })
    }

    pub(crate) fn seeds_left(&self) -> Range<u64> {
        let seeds = self.stored.shard.seeds(&self.stored.setup.seeds);
        seeds.start.saturating_add(self.games()).min(seeds.end)..seeds.end
    }

    pub(crate) fn parts(&self) -> impl Iterator<Item = Part<'_>> + Clone {
        let Stored { setup, findings, .. } = &self.stored;
        (0..findings.len().min(setup.variants.len())).map(|place| self.part(place))
    }

    fn part(&self, place: usize) -> Part<'_> {
        let (Stored { setup, findings, .. }, file) = (&self.stored, &self.files[place]);
        Part {
            setup,
            label: &setup.variants[place],
            scenario: file.scenario(),
            theatre: file.dots().map(|file| &*file.theatre),
            findings: &findings[place],
        }
    }

    /// The same as [`parts`](Self::parts), for the plain commanders of a fitted study.
    pub(crate) fn plain_parts(&self) -> impl Iterator<Item = Part<'_>> + Clone {
        self.parts().zip(&self.stored.plain).map(|(part, findings)| Part { findings, ..part })
    }

    pub(crate) fn first(&self) -> Part<'_> {
        self.part(0)
    }

    /// Counts one seed's game in each variant.
    pub(crate) fn add(&mut self, games: &[Outcome]) {
        let Stored { findings, plain, .. } = &mut self.stored;
        let each = games.chunks(findings.len());
        for (findings, games) in [findings, plain].into_iter().zip(each) {
            findings
                .iter_mut()
                .zip(games)
                .for_each(|(findings, game)| findings.add(game, &games[0]));
        }
    }
}

pub(crate) const OTHER_RULES: &str = "another version of the rules";

/// Results that name no version of the rules were played by the first.
fn first_rules() -> u32 {
    1
}

impl Setup {
    /// What keeps two runs from being parts of one. Where the scenario's file lies does not.
    pub fn difference(&self, other: &Self) -> Option<&'static str> {
        let differ = |test: fn(&Label, &Label) -> bool| {
            self.variants.iter().zip(&other.variants).any(|(a, b)| test(a, b))
        };
        let differences = [
            (self.rules_version != other.rules_version, OTHER_RULES),
            (self.release != other.release, "another release of Skedaddle"),
            (self.seeds != other.seeds, "other --games or another --seed"),
            (self.varied != other.varied, "another --vary"),
            (self.fitted != other.fitted, "another choice of --fit"),
            (differ(|a, b| a.commanders != b.commanders), "other commanders"),
            (differ(|a, b| a.settings != b.settings), "other settings"),
            (differ(|a, b| a.fingerprint != b.fingerprint), "another scenario"),
        ];
        differences.into_iter().find_map(|(differs, what)| differs.then_some(what))
    }
}

impl Part<'_> {
    /// Its varied keys with their values.
    pub fn name(&self) -> String {
        let pairs = self.setup.varied.iter().zip(&self.label.values);
        pairs.map(|(vary, value)| format!("{}={value}", vary.key)).collect::<Vec<_>>().join(", ")
    }

    /// Whether fitting changes what it does to the score, by more than chance would.
    pub fn disagrees_with(&self, plain: &Self) -> bool {
        let [fitted, plain] =
            [self, plain].map(|part| part.findings.differences[crate::measure::SCORE]);
        let margins = fitted.margin().zip(plain.margin());
        margins.is_some_and(|(one, other)| (fitted.mean() - plain.mean()).abs() > one.hypot(other))
    }

    /// Each fit draws on the others, so the whole sweep has to be fitted again.
    fn replay_fitted(&self, seed: u64) -> String {
        let Setup { name, varied, variants, .. } = self.setup;
        let mut words =
            vec![format!("skedaddle sweep {} --fit --seed {seed} --games 1", quote(name))];
        words.extend(varied.iter().map(|vary| {
            format!("--vary {}", quote(&format!("{}={}", vary.key, vary.values.join(","))))
        }));
        let is_varied = |key: &str| varied.iter().any(|vary| vary.key.eq_ignore_ascii_case(key));
        let commanders = ["union", "confederate"].into_iter().zip(&self.label.commanders);
        words.extend(
            commanders
                .filter(|(side, _)| !is_varied(side))
                .map(|(side, name)| format!("--{side} {}", quote(name))),
        );
        let fixed = self
            .label
            .settings
            .iter()
            .filter(|setting| !is_varied(setting.split('=').next().unwrap_or_default()));
        words.extend(fixed.map(|setting| format!("--set {}", quote(setting))));
        let number = variants.iter().take_while(|&label| label != self.label).count() + 1;
        format!(
            "{} --records . && skedaddle replay variant-{number}/{}",
            words.join(" "),
            record_name(seed, 1)
        )
    }

    /// The commands that play one of its games again and show it.
    pub fn replay(&self, seed: u64) -> String {
        if self.setup.fitted {
            return self.replay_fitted(seed);
        }
        replay_command(&self.setup.name, &self.label.settings, &self.label.commanders, seed)
    }
}

/// The commands that play one game of a scenario and show it.
pub fn replay_command(
    name: &str,
    settings: &[String],
    commanders: &[String; 2],
    seed: u64,
) -> String {
    let mut words = vec![format!("skedaddle sim {} --seed {seed} --games 1", quote(name))];
    let commanders = ["union", "confederate"].into_iter().zip(commanders);
    words.extend(
        commanders
            .filter(|(_, name)| *name != "veteran")
            .map(|(side, name)| format!("--{side} {}", quote(name))),
    );
    words.extend(settings.iter().map(|setting| format!("--set {}", quote(setting))));
    format!("{} --records . && skedaddle replay {}", words.join(" "), record_name(seed, 1))
}

fn quote(word: &str) -> String {
    shlex::try_quote(word).map_or_else(|_| word.into(), String::from)
}
