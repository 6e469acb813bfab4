//! Results as tables, for the terminal and for the report.

use std::fmt;

use comfy_table::{CellAlignment, presets};
use skedaddle_rules::thousands;

use crate::measure::{MEASURES, SAVED, SCORE, WINS};
use crate::results::Part;
use crate::statistics::Moments;
use crate::{Results, Shard};

/// Rows of text. The first is the headings, and the first `labels` columns are not figures.
pub struct TextTable {
    pub labels: usize,
    pub rows: Vec<Vec<String>>,
}

impl TextTable {
    fn new<const N: usize>(
        headings: [&str; N],
        rows: impl IntoIterator<Item = [String; N]>,
    ) -> Self {
        Self {
            labels: 1,
            rows: std::iter::once(headings.map(str::to_owned)).chain(rows).map(Vec::from).collect(),
        }
    }
}

impl fmt::Display for TextTable {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut table = comfy_table::Table::new();
        table.load_preset(presets::NOTHING).add_rows(&self.rows);
        for (place, column) in table.column_iter_mut().enumerate() {
            column.set_padding((0, 3));
            if place >= self.labels {
                column.set_cell_alignment(CellAlignment::Right);
            }
        }
        writeln!(f, "{}", table.trim_fmt())
    }
}

impl Part<'_> {
    /// Those of its tables that have anything in them.
    pub fn tables(&self) -> Vec<TextTable> {
        let findings = self.findings;
        let scenario = self.scenario;
        let verdicts = findings.verdicts().map(|(name, share, [low, high])| {
            [name.into(), format!("{share:.1}%"), format!("{low:.1} to {high:.1}%")]
        });
        let forfeits = ["Union", "Confederate"]
            .into_iter()
            .zip(findings.forfeits)
            .filter(|&(_, count)| count > 0);
        let forfeits = forfeits.map(|(side, count)| {
            [
                format!("{side} forfeits"),
                format!("{:.1}%", findings.a_game(count) * 100.0),
                String::new(),
            ]
        });
        let measures = findings.measures().map(|(measure, spread)| {
            let [lower, median, upper] = spread.quartiles().map(|value| measure.text(value));
            let name = if measure.key == "score" {
                format!("score (par {})", scenario.par())
            } else {
                measure.name.into()
            };
            [name, measure.text(spread.moments.mean()), lower, median, upper]
        });
        let incidents = self.incidents().map(|(incident, _, name)| {
            let total = findings.traces.incidents.get(incident);
            let games = findings.games_with.get(incident);
            [
                name.into(),
                format!("{:.2}", findings.a_game(total)),
                format!("{:.0}%", findings.a_game(games) * 100.0),
            ]
        });
        let sites = findings.traffic(scenario, self.theatre).into_iter().map(|traffic| {
            let name = if traffic.name.contains(&traffic.kind.to_string()) {
                traffic.name
            } else {
                format!("{} ({})", traffic.name, traffic.kind)
            };
            [name, thousands(traffic.men.round() as u64), format!("{:.0}%", traffic.busy * 100.0)]
        });
        let tables = [
            TextTable::new(
                ["Result", "games", "95% interval"],
                verdicts.into_iter().chain(forfeits),
            ),
            TextTable::new(
                [
                    &format!("The {} side", scenario.withdrawing),
                    "mean",
                    "lower quartile",
                    "median",
                    "upper quartile",
                ],
                measures,
            ),
            TextTable::new(["On either side", "times a game", "in games"], incidents),
            TextTable::new(["Port or beach", "men a game", "capacity used"], sites),
        ];
        tables
            .into_iter()
            .chain(self.campaign_tables())
            .filter(|table| table.rows.len() > 1)
            .collect()
    }

    /// On a map of dots: how many battles there were and where, and the roads that were taken.
    fn campaign_tables(&self) -> Vec<TextTable> {
        let findings = self.findings;
        let Some((theatre, prints)) = self.theatre.zip(findings.traces.footprints.as_ref()) else {
            return Vec::new();
        };
        let country = &theatre.country;
        let share = |games| format!("{:.0}%", findings.a_game(games) * 100.0);
        let men = |total| thousands(findings.a_game(total).round() as u64);
        let counts =
            findings.battles.iter().map(|(battles, games)| [battles.to_string(), share(games)]);
        let mut fields: Vec<_> = prints.battles.iter().collect();
        fields.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        let fields = fields.into_iter().take(8).map(|(dot, count)| {
            [country[dot].name.clone(), format!("{:.2}", findings.a_game(count))]
        });
        let roads = country.roads.iter().zip(prints.road_traffic(theatre)).enumerate();
        let roads = roads.filter(|(_, (_, men))| *men > 0).map(|(place, (road, total))| {
            let [from, to] = road.between.map(|end| &country[end].name);
            [format!("{from} to {to}"), men(total), share(prints.roads.get(place))]
        });
        let exits = prints.away.iter().filter(|&(dot, _)| country[dot].site.is_none());
        let mean = format!("Battles ({:.2} a game)", findings.a_game(prints.battles()));
        vec![
            TextTable::new(
                ["Way out", "men a game"],
                exits.map(|(dot, total)| [country[dot].name.clone(), men(total)]),
            ),
            TextTable::new([&mean, "games"], counts),
            TextTable::new(["Most fought over", "battles a game"], fields),
            TextTable::new(
                [&format!("{} road", self.scenario.withdrawing), "men a game", "in games"],
                roads,
            ),
        ]
    }
}

/// A paired difference, with its margin.
fn difference(moments: &Moments) -> String {
    let margin = moments.margin().map(|margin| format!(" ± {margin:.1}")).unwrap_or_default();
    match moments.mean() {
        0.0 if moments.margin() == Some(0.0) => "none".into(),
        mean if moments.is_noise() => format!("{mean:+.1}{margin}, noise"),
        mean => format!("{mean:+.1}{margin}"),
    }
}

impl Results {
    pub(crate) const DIFFERENCES: &str = "Each change is from the first row, paired seed by seed, with its 95% interval. \
        \"noise\" marks one that chance could well have made.";

    /// Who played, and how much.
    pub(crate) fn heading(&self) -> String {
        let stored = &self.stored;
        let games = thousands(self.games());
        let games = match self.games_wanted() {
            1 if self.games() == 1 => "1 game".into(),
            wanted if wanted == self.games() => format!("{games} games"),
            wanted => format!("{games} of {} games", thousands(wanted)),
        };
        let each = if stored.setup.varied.is_empty() { "" } else { " of each variant" };
        let shard = if stored.shard == Shard::WHOLE {
            String::new()
        } else {
            format!(" in shard {}", stored.shard)
        };
        let [union, confederate] = [0, 1].map(|side| {
            let first = &self.first().label.commanders[side];
            if self.parts().all(|part| part.label.commanders[side] == *first) {
                first
            } else {
                "(varied)"
            }
        });
        let fitted = if stored.setup.fitted { ", fitted to each variant" } else { "" };
        format!("{games}{each}{shard}, Union {union} against Confederate {confederate}{fitted}")
    }

    /// For a fitted study: the plain commanders' table, and whether it tells the same story.
    pub(crate) fn second_opinion(&self) -> Option<(TextTable, String)> {
        let pairs = self
            .parts()
            .zip(self.plain_parts())
            .filter(|(fitted, plain)| fitted.disagrees_with(plain));
        let told = pairs.map(|(fitted, plain)| {
            let [ours, theirs] = [fitted, plain].map(|part| difference(&part.findings.differences[SCORE]));
            format!("The fitted and plain answers disagree at {}: the score changes by {ours} fitted, and by {theirs} plain.", fitted.name())
        });
        let verdict = match told.collect::<Vec<_>>() {
            told if told.is_empty() => {
                "The fitted and plain answers agree, as far as these games can tell.".into()
            }
            told => {
                told.join("\n")
                    + "\nThe plain answer there is in part about the commanders' habits."
            }
        };
        self.stored.setup.fitted.then(|| (self.comparison(self.plain_parts()), verdict))
    }

    /// A row for each variant.
    pub(crate) fn comparison<'a>(&self, parts: impl Iterator<Item = Part<'a>>) -> TextTable {
        let varied = &self.stored.setup.varied;
        let side = self.first().scenario.withdrawing;
        let figures = [format!("{side} wins"), "score".into(), "men saved".into()]
            .into_iter()
            .flat_map(|name| [name, "change".into()]);
        let headings = varied.iter().map(|vary| vary.key.clone()).chain(figures).collect();
        let rows = parts.enumerate().map(|(place, Part { label, findings, .. })| {
            let figures = [WINS, SCORE, SAVED].into_iter().flat_map(|measure| {
                let change = if place == 0 {
                    String::new()
                } else {
                    difference(&findings.differences[measure])
                };
                [MEASURES[measure].text(findings.spreads[measure].moments.mean()), change]
            });
            label.values.iter().cloned().chain(figures).collect()
        });
        TextTable { labels: varied.len(), rows: std::iter::once(headings).chain(rows).collect() }
    }
}

impl fmt::Display for Results {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{}: {}", self.stored.setup.title, self.heading())?;
        if self.games() == 0 {
            return Ok(());
        }
        if !self.stored.setup.varied.is_empty() {
            writeln!(f, "\n{}", self.comparison(self.parts()))?;
            if let Some((plain, verdict)) = self.second_opinion() {
                writeln!(f, "With the plain commanders:\n\n{plain}\n{verdict}\n")?;
            }
            return writeln!(f, "{}", Self::DIFFERENCES.replace(". ", ".\n"));
        }
        self.first().tables().iter().try_for_each(|table| write!(f, "\n{table}"))?;
        let examples =
            self.first().findings.examples().map(|(name, _, seed)| format!("{name} {seed}"));
        writeln!(f, "\nSeeds by score: {}.", examples.collect::<Vec<_>>().join(", "))
    }
}
