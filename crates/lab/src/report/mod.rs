//! The report: one HTML file that needs no other. `maud` escapes every word that goes into it.

mod country;
mod maps;
mod plots;

use std::io::{self, Write};

use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::Results;
use crate::measure::{MEASURES, SAVED, SCORE, WINS};
use crate::results::Part;
use crate::table::TextTable;
use maps::Grounds;
use plots::{Curve, Plot};

/// The most variants that get a section of their own.
const MOST_SECTIONS: usize = 24;

impl Results {
    /// Writes the report, with its charts and maps, as one HTML file.
    pub fn write_report(&self, out: &mut dyn Write) -> io::Result<()> {
        let setup = &self.stored.setup;
        let mut grounds = Grounds::default();
        let parts = self.parts().take(MOST_SECTIONS).filter(|part| part.findings.games > 0);
        let sections = parts
            .map(|part| Ok((part.name(), section(part, &mut grounds)?)))
            .collect::<io::Result<Vec<_>>>()?;
        let comparison =
            (!setup.varied.is_empty() && self.games() > 0).then(|| self.curves()).transpose()?;
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title { (setup.title) " · Skedaddle" }
                    style { (PreEscaped(include_str!("style.css"))) }
                }
                body {
                    (grounds.definitions())
                    header { h1 { (setup.title) } p { (self.heading()) ". Seeds from " (setup.seeds.start) "." } }
                    @if let Some(curves) = comparison {
                        h2 { "The variants compared" }
                        (table(&self.comparison(self.parts())))
                        p.note { (Self::DIFFERENCES) }
                        (curves)
                        @if let Some((plain, verdict)) = self.second_opinion() {
                            h2 { "With the plain commanders" }
                            (table(&plain))
                            @for line in verdict.lines() { p { (line) } }
                        }
                        h2 { "Each variant" }
                        @if setup.variants.len() > MOST_SECTIONS { p.note { "The first " (MOST_SECTIONS) " are shown." } }
                        @for (place, (name, section)) in sections.iter().enumerate() {
                            details open[place == 0] { summary { (name) } (section) }
                        }
                    } @else {
                        @for (_, section) in &sections { (section) }
                    }
                }
            }
        };
        out.write_all(page.0.as_bytes())
    }

    /// The first varied key runs along the bottom, with a line for each combination of the others.
    fn curves(&self) -> io::Result<Markup> {
        let across = &self.stored.setup.varied[0];
        let others = &self.stored.setup.varied[1..];
        let parts: Vec<Part> = self.parts().collect();
        let lines = parts.len() / across.values.len().max(1);
        let name = |line: usize| {
            let pairs = others.iter().zip(parts[line].label.values.iter().skip(1));
            pairs
                .map(|(vary, value)| format!("{} = {value}", vary.key))
                .collect::<Vec<_>>()
                .join(", ")
        };
        // Numbers go in their own order, whichever was given first as the control.
        let mut places: Vec<usize> = (0..across.values.len()).collect();
        if let Ok(numbers) =
            across.values.iter().map(|value| value.parse()).collect::<Result<Vec<f64>, _>>()
        {
            places.sort_by(|&a, &b| numbers[a].total_cmp(&numbers[b]));
        }
        let values: Vec<String> =
            places.iter().map(|&place| across.values[place].clone()).collect();
        let side = self.first().scenario.withdrawing;
        let titles = [
            (WINS, format!("{side} wins, per cent")),
            (SCORE, format!("{side} score")),
            (SAVED, "Men saved, per cent".into()),
        ];
        let plots = titles.into_iter().map(|(measure, title)| {
            let point = |part: &Part| {
                let moments = part.findings.spreads[measure].moments;
                let mean = moments.mean();
                let margin = moments.margin().unwrap_or(0.0);
                let (_, _, [low, high]) =
                    part.findings.verdicts()[part.scenario.withdrawing as usize];
                if measure == WINS {
                    [low, mean, high]
                } else {
                    [mean - margin, mean, mean + margin]
                }
            };
            let curves: Vec<Curve> = (0..lines)
                .map(|line| {
                    places
                        .iter()
                        .filter_map(|place| parts.get(place * lines + line))
                        .map(point)
                        .collect()
                })
                .collect();
            Ok((title, plots::curves(&across.key, &values, &curves)?))
        });
        let legend = (0..lines).filter(|_| lines > 1).map(|line| (plots::colour(line), name(line)));
        Ok(html! {
            (figures("three", plots.collect::<io::Result<_>>()?))
            (key(legend))
            p.note { "Each bar is the 95% interval of that variant alone." }
        })
    }
}

fn section(part: Part, grounds: &mut Grounds) -> io::Result<Markup> {
    let Part { scenario, findings, .. } = part;
    let spreads = findings
        .measures()
        .filter(|(measure, _)| ["score", "saved", "captured"].contains(&measure.key));
    let histograms = spreads.map(|(measure, spread)| {
        let is_score = measure.key == MEASURES[SCORE].key;
        let title = if is_score {
            "Score, with par in red".into()
        } else {
            format!("Per cent of the men {}", measure.key)
        };
        Ok((title, plots::histogram(spread, is_score.then(|| scenario.par().into()))?))
    });
    let maps =
        if let Some((theatre, prints)) = part.theatre.zip(findings.traces.footprints.as_ref()) {
            country::maps(theatre, findings, prints)?
        } else {
            let ground = grounds.find(scenario)?;
            html! { .two { (maps::retreats(part, ground)) (maps::losses(part, ground)) } }
        };
    Ok(html! {
        .tables { @for each in part.tables() { (table(&each)) } }
        @for (seed, cause) in &findings.causes { p.note { "In game " (seed) " " (cause) "." } }
        h3 { "How the games were spread" }
        (figures("three", histograms.collect::<io::Result<_>>()?))
        h3 { (scenario.withdrawing) " men, hour by hour" }
        figure { (PreEscaped(plots::hours(scenario, &findings.hours(scenario))?)) }
        (key(plots::BANDS.map(|(colour, name)| (colour, name.into())).into_iter()))
        h3 { "On the ground" }
        (maps)
        h3 { "Games to watch" }
        @for (name, score, seed) in findings.examples() {
            p { "The " (name) " for the " (scenario.withdrawing) " side scored " (format!("{score:.1}")) "." }
            pre { (part.replay(seed)) }
        }
    })
}

fn figures(class: &str, plots: Vec<(String, Plot)>) -> Markup {
    html! { div class=(class) { @for (title, plot) in plots { figure { figcaption { (title) } (PreEscaped(plot)) } } } }
}

fn key(entries: impl Iterator<Item = (plots::Colour, String)>) -> Markup {
    html! {
        p.key { @for (colour, name) in entries {
            span { i style=(format!("background: rgb({}, {}, {})", colour.0, colour.1, colour.2)) {} (name) }
        } }
    }
}

fn table(TextTable { labels, rows }: &TextTable) -> Markup {
    html! {
        table {
            tr { @for (column, cell) in rows[0].iter().enumerate() { th.label[column < *labels] { (cell) } } }
            @for row in &rows[1..] {
                tr { @for (column, cell) in row.iter().enumerate() { td.label[column < *labels].noise[cell.ends_with("noise")] { (cell) } } }
            }
        }
    }
}
