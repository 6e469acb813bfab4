//! The report's charts.

use std::error::Error;
use std::io;
use std::ops::Range;

use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;
use skedaddle_rules::{Scenario, thousands};

use crate::statistics::Spread;

pub type Colour = RGBColor;
/// An SVG element. `plotters` escapes the words in it.
pub type Plot = String;
/// For each value, the low end of an interval, the mean, and the high end.
pub type Curve = Vec<[f64; 3]>;

type Chart<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;
type Drawn = Result<(), Box<dyn Error>>;

const INK: Colour = RGBColor(52, 40, 26);
const NAVY: Colour = RGBColor(37, 68, 124);
const BRICK: Colour = RGBColor(178, 58, 44);
const SMALL: (u32, u32) = (360, 250);

/// From the bottom up.
pub const BANDS: [(Colour, &str); 3] = [
    (RGBColor(222, 203, 156), "ashore"),
    (RGBColor(92, 140, 210), "away"),
    (RGBColor(208, 96, 80), "captured, killed or wounded"),
];

pub fn colour(line: usize) -> Colour {
    let own = [
        NAVY,
        BRICK,
        RGBColor(42, 126, 68),
        RGBColor(214, 140, 20),
        RGBColor(120, 70, 150),
        RGBColor(36, 150, 170),
    ];
    own.get(line).copied().unwrap_or_else(|| {
        let (red, green, blue) = Palette99::pick(line).rgb();
        RGBColor(red, green, blue)
    })
}

struct Axes<'a> {
    size: (u32, u32),
    x: Range<f64>,
    y: Range<f64>,
    names: [&'a str; 2],
    ticks: usize,
    label: &'a dyn Fn(&f64) -> String,
}

#[expect(clippy::trivially_copy_pass_by_ref, reason = "plotters passes a reference")]
fn number(value: &f64) -> String {
    if *value >= 1000.0 {
        thousands(*value as u64)
    } else {
        format!("{}", (value * 100.0).round() / 100.0)
    }
}

fn plot(axes: Axes, draw: impl FnOnce(&mut Chart) -> Drawn) -> io::Result<Plot> {
    let mut svg = String::new();
    let paint = || -> Drawn {
        let area = SVGBackend::with_string(&mut svg, axes.size).into_drawing_area();
        let left = if axes.y.end >= 1000.0 { 62 } else { 46 };
        let mut chart = ChartBuilder::on(&area)
            .margin(8)
            .margin_right(30)
            .x_label_area_size(38)
            .y_label_area_size(left)
            .build_cartesian_2d(axes.x, axes.y)?;
        chart
            .configure_mesh()
            .disable_x_mesh()
            .light_line_style(TRANSPARENT)
            .bold_line_style(INK.mix(0.1))
            .axis_style(INK.mix(0.6))
            .label_style(("sans-serif", 14).into_font().color(&INK))
            .x_desc(axes.names[0])
            .y_desc(axes.names[1])
            .x_labels(axes.ticks)
            .y_labels(7)
            .x_label_formatter(axes.label)
            .y_label_formatter(&number)
            .draw()?;
        draw(&mut chart)?;
        Ok(area.present()?)
    };
    paint().map_err(|error| io::Error::other(error.to_string()))?;
    Ok(svg)
}

pub fn histogram(spread: &Spread, mark: Option<f64>) -> io::Result<Plot> {
    let ends =
        [spread.rank(0), spread.rank(100)].into_iter().chain(mark.map(|mark| (mark * 10.0) as i64));
    let (least, most) =
        ends.fold((i64::MAX, i64::MIN), |(least, most), end| (least.min(end), most.max(end)));
    let width = (0..12)
        .flat_map(|power| [5, 10, 20].map(|step| step * 10i64.pow(power)))
        .find(|width| (most - least) / width < 28)
        .unwrap_or(5);
    let first = least.div_euclid(width);
    let mut bars = vec![0.0; (most.div_euclid(width) - first + 1) as usize];
    for (tenths, count) in spread.tenths.iter() {
        bars[(tenths.div_euclid(width) - first) as usize] +=
            count as f64 * 100.0 / spread.moments.count as f64;
    }
    let edge = |bar: f64| (first as f64 + bar) * width as f64 / 10.0;
    let top = bars.iter().copied().fold(1.0, f64::max) * 1.08;
    let x = edge(-0.5)..edge(bars.len() as f64 + 0.5);
    plot(
        Axes {
            size: SMALL,
            x,
            y: 0.0..top,
            names: ["", "per cent of games"],
            ticks: 7,
            label: &number,
        },
        |chart| {
            let bar = |(bar, &height)| {
                Rectangle::new(
                    [(edge(f64::from(bar) + 0.06), 0.0), (edge(f64::from(bar) + 0.94), height)],
                    NAVY.mix(0.8).filled(),
                )
            };
            chart.draw_series(
                (0..u16::MAX).zip(&bars).filter(|(_, height)| **height > 0.0).map(bar),
            )?;
            chart.draw_series(
                mark.map(|mark| {
                    PathElement::new([(mark, 0.0), (mark, top)], BRICK.stroke_width(2))
                }),
            )?;
            Ok(())
        },
    )
}

pub fn hours(scenario: &Scenario, hours: &[[f64; 3]]) -> io::Result<Plot> {
    let all = hours[0].iter().sum::<f64>().max(1.0);
    let end = scenario.calendar.hours();
    let label = |hour: &f64| match *hour as u32 {
        _ if hour.fract() != 0.0 => String::new(),
        hour if end > 3 * scenario.calendar.day() => {
            scenario.calendar.time(hour).strftime("%-d %b").to_string()
        }
        hour => scenario.time_of_day(hour),
    };
    let names = [&format!("from {}; night is shaded", scenario.date_and_time(0)), ""];
    plot(
        Axes {
            size: (1080, 300),
            x: 0.0..end.into(),
            y: 0.0..all,
            names,
            ticks: 12,
            label: &label,
        },
        |chart| {
            for (band, (colour, _)) in BANDS.into_iter().enumerate().rev() {
                let tops =
                    (0..=end).map(f64::from).zip(hours.iter().map(|men| men[..=band].iter().sum()));
                chart.draw_series(AreaSeries::new(tops, 0.0, colour))?;
            }
            let every: Vec<u32> = (0..end).collect();
            let spells = every.chunk_by(|&a, &b| {
                scenario.calendar.is_night_hour(a) == scenario.calendar.is_night_hour(b)
            });
            chart.draw_series(
                spells.filter(|spell| scenario.calendar.is_night_hour(spell[0])).map(|spell| {
                    let dusk = f64::from(spell[0]);
                    let dawn = f64::from(spell[0]) + spell.len() as f64;
                    Rectangle::new([(dusk, 0.0), (dawn, all)], NAVY.mix(0.16).filled())
                }),
            )?;
            Ok(())
        },
    )
}

/// Numbers, which come in order, stand to scale. Other values stand at equal steps.
pub fn curves(key: &str, values: &[String], curves: &[Curve]) -> io::Result<Plot> {
    let figures = curves.iter().flatten().flatten().copied();
    let (least, most) = figures
        .fold((f64::MAX, f64::MIN), |(least, most), value| (least.min(value), most.max(value)));
    let room = ((most - least) * 0.08).max(0.5);
    let number_of = |value: &String| value.parse::<f64>().ok().filter(|number| number.is_finite());
    let numbers = values.iter().map(number_of).collect::<Option<Vec<f64>>>();
    let numbers = numbers.filter(|numbers| numbers.first() < numbers.last());
    let to_scale = numbers.is_some();
    let places = numbers.unwrap_or_else(|| (0..values.len()).map(|place| place as f64).collect());
    let (first, last) = (places[0], places[places.len() - 1]);
    let step = ((last - first) / places.len() as f64).max(if to_scale { 0.0 } else { 1.0 });
    let label = |place: &f64| {
        if to_scale {
            return if *place < 0.0 && first >= 0.0 { String::new() } else { number(place) };
        }
        let value =
            values.get(place.round() as usize).filter(|_| (place - place.round()).abs() < 1e-6);
        value.map(|value| value.chars().take(12).collect()).unwrap_or_default()
    };
    let x = first - step * 0.3..last + step * 0.3;
    let y = least - room..most + room;
    plot(
        Axes {
            size: SMALL,
            x,
            y,
            names: [key, ""],
            ticks: if to_scale { 7 } else { values.len().min(10) + 1 },
            label: &label,
        },
        |chart| {
            for (line, curve) in curves.iter().enumerate() {
                // Set a little apart, so that the bars do not hide each other.
                let aside =
                    (line as f64 - (curves.len() - 1) as f64 / 2.0) * 0.2 / curves.len() as f64;
                let colour = colour(line);
                let points = places.iter().map(|place| place + aside * step).zip(curve);
                chart.draw_series(LineSeries::new(
                    points.clone().map(|(x, [_, mean, _])| (x, *mean)),
                    colour.stroke_width(2),
                ))?;
                chart.draw_series(points.map(|(x, &[low, mean, high])| {
                    ErrorBar::new_vertical(x, low, mean, high, colour.filled(), 6)
                }))?;
            }
            Ok(())
        },
    )
}

#[cfg(test)]
mod tests {
    /// How far along the plot the middle one of three values stands.
    fn middle(values: [&str; 3]) -> f64 {
        let svg =
            super::curves("key", &values.map(String::from), &[vec![[1.0, 2.0, 3.0]; 3]]).unwrap();
        let lines =
            svg.split("points=\"").skip(1).map(|rest| rest.split('"').next().unwrap().trim());
        let across = |point: &str| point.split(',').next().unwrap().parse::<f64>().unwrap();
        let line = lines
            .map(|points| points.split(' ').map(across).collect::<Vec<_>>())
            .find(|line| line.len() == 3)
            .unwrap();
        (line[1] - line[0]) / (line[2] - line[0])
    }

    #[test]
    fn numbers_stand_to_scale_and_words_at_equal_steps() {
        assert!((middle(["0", "1", "10"]) - 0.1).abs() < 0.01);
        assert!((middle(["a", "1", "10"]) - 0.5).abs() < 0.01);
    }
}
