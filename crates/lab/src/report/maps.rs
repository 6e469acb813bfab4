//! The report's maps: the game's own ground, with the games' traces over it.

use std::io;

use base64::prelude::{BASE64_STANDARD, Engine};
use maud::{Markup, html};
use skedaddle_chart::{Area, Graticule, HEX_WIDTH, centre, ground};
use skedaddle_rules::{Scenario, Survey, thousands};

use crate::results::Part;

/// Each different map, as a PNG that is stored once however often it is shown.
#[derive(Default)]
pub struct Grounds(Vec<(Survey, Area, String)>);

impl Grounds {
    pub fn find(&mut self, scenario: &Scenario) -> io::Result<usize> {
        if let Some(place) = self.0.iter().position(|(survey, ..)| survey == scenario.map.survey())
        {
            return Ok(place);
        }
        let area = Area::of_map(&scenario.map);
        let raster = ground(scenario, Graticule { grid: false, numbers: false })
            .raster(area, 1000.0 / area.size().x.max(area.size().y));
        self.0.push((
            scenario.map.survey().clone(),
            area,
            BASE64_STANDARD.encode(raster.to_png()?),
        ));
        Ok(self.0.len() - 1)
    }

    pub fn definitions(&self) -> Markup {
        html! {
            svg.hidden { defs { @for (place, (_, area, png)) in self.0.iter().enumerate() {
                image id={ "ground-" (place) } x=(area.min.x) y=(area.min.y) width=(area.size().x) height=(area.size().y)
                    href={ "data:image/png;base64," (png) } {}
            } } }
        }
    }
}

fn map(part: Part, ground: usize, title: &str, note: &str, marks: &Markup) -> Markup {
    let area = Area::of_map(&part.scenario.map);
    html! {
        figure {
            figcaption { (title) }
            svg viewBox=(format!("{} {} {} {}", area.min.x, area.min.y, area.size().x, area.size().y)) {
                use href={ "#ground-" (ground) } opacity="0.8" {}
                (marks)
            }
            p.note { (note) }
        }
    }
}

pub fn retreats(part: Part, ground: usize) -> Markup {
    let centre = |hex| centre(&part.scenario.map, hex);
    let steps = &part.findings.traces.retreat_steps;
    let weight = |count: u64| count as f32 / steps.largest() as f32;
    let marks = html! {
        g.retreats { @for ([a, b], count) in steps.iter().filter(|&(_, count)| weight(count) >= 0.01) {
            line x1=(centre(a).x) y1=(centre(a).y.round()) x2=(centre(b).x) y2=(centre(b).y.round())
                stroke-width=(format!("{:.1}", 2.0 + 26.0 * weight(count))) opacity=(format!("{:.2}", 0.2 + 0.7 * weight(count).sqrt())) {
                title { (a) " to " (b) ": " (format!("{:.2}", part.findings.a_game(count))) " a game" }
            }
        } }
    };
    let note = format!(
        "The widest step is taken {:.2} times a game.",
        part.findings.a_game(steps.largest())
    );
    map(part, ground, &format!("Where {} retreats went", part.scenario.withdrawing), &note, &marks)
}

pub fn losses(part: Part, ground: usize) -> Markup {
    let centre = |hex| centre(&part.scenario.map, hex);
    let lost = &part.findings.traces.men_lost;
    let weight = |men: u64| men as f32 / lost.largest() as f32;
    let a_game = |men: u64| thousands(part.findings.a_game(men).round() as u64);
    let marks = html! {
        g.losses { @for (hex, men) in lost.iter().filter(|&(_, men)| weight(men) >= 0.005) {
            circle cx=(centre(hex).x) cy=(centre(hex).y.round()) r=(format!("{:.1}", HEX_WIDTH * 0.6 * weight(men).sqrt())) {
                title { (part.scenario.locate(hex)) ": " (a_game(men)) " men a game" }
            }
        } }
    };
    let note = format!(
        "The largest circle is {} men a game, captured, killed or wounded.",
        a_game(lost.largest())
    );
    map(part, ground, &format!("Where {} men were lost", part.scenario.withdrawing), &note, &marks)
}
