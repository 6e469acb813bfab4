//! The report's maps of a campaign on dots: the roads taken, and where the fights fell.

use std::io;

use base64::prelude::{BASE64_STANDARD, Engine};
use maud::{Markup, html};
use skedaddle_chart::dots::Chart;
use skedaddle_rules::dots::{StretchId, Theatre};
use skedaddle_rules::{Side, thousands};

use crate::dots::Footprints;
use crate::findings::Findings;

pub fn maps(theatre: &Theatre, findings: &Findings, footprints: &Footprints) -> io::Result<Markup> {
    let chart = Chart::new(theatre.country.clone());
    let (area, country) = (chart.sheet(), &theatre.country);
    let ground = chart.ground(theatre).raster(area, 1100.0 / area.size().x.max(area.size().y));
    let png = BASE64_STANDARD.encode(ground.to_png()?);
    // Each variant has its own, and all of them the same name, so the name is by what it shows.
    let id = format!(
        "country-{:x}",
        png.bytes().fold(0u32, |sum, byte| sum.wrapping_mul(31).wrapping_add(byte.into()))
    );
    let map = |title: &str, note: &str, marks: Markup| {
        html! {
            figure {
                figcaption { (title) }
                svg viewBox=(format!("{} {} {} {}", area.min.x, area.min.y, area.size().x, area.size().y)) {
                    use href={ "#" (id) } opacity="0.85" {}
                    (marks)
                }
                p.note { (note) }
            }
        }
    };
    let a_game = |total: u64| thousands(findings.a_game(total).round() as u64);
    let roads = |side: Side| {
        let men = &footprints.men[side as usize];
        let line = |stretch: StretchId| {
            let points =
                chart.course(stretch).iter().map(|point| format!("{:.0},{:.0}", point.x, point.y));
            points.collect::<Vec<_>>().join(" ")
        };
        let width = |count: u64| 3.0 + 42.0 * count as f32 / men.largest() as f32;
        let marks = html! { g.roads.pursuit[side != theatre.roll.withdrawing] { @for (stretch, count) in men.iter() {
            polyline points=(line(stretch)) stroke-width=(format!("{:.1}", width(count))) {
                @let [from, to] = country.roads[country[stretch].road].between;
                title { (country[from].name) " to " (country[to].name) ": " (a_game(count)) " men a game" }
            }
        } } };
        let note = format!("The widest stretch is passed by {} men a game.", a_game(men.largest()));
        map(&format!("The roads that the {side} army took"), &note, marks)
    };
    let discs = |counts: &crate::statistics::Counts<_>, say: &dyn Fn(u64) -> String| {
        html! { g.losses { @for (dot, count) in counts.iter().filter(|&(_, count)| count > 0) {
            @let radius = 6.0 + 44.0 * (count as f32 / counts.largest() as f32).sqrt();
            circle cx=(chart.spot(dot).x.round()) cy=(chart.spot(dot).y.round()) r=(format!("{radius:.1}")) {
                title { (country[dot].name) ": " (say(count)) " a game" }
            }
        } } }
    };
    let battles = |count| format!("{:.2} battles", findings.a_game(count));
    let men = |count| format!("{} men", a_game(count));
    let (side, Footprints { battles: fought, lost, .. }) = (theatre.roll.withdrawing, footprints);
    Ok(html! {
        svg.hidden { defs {
            image id=(id) x=(area.min.x) y=(area.min.y) width=(area.size().x) height=(area.size().y)
                href={ "data:image/png;base64," (png) } {}
        } }
        .two { (roads(side)) (roads(side.enemy())) }
        .two {
            (map("Where the battles fell", &format!("The largest circle is {} a game.", battles(fought.largest())), discs(fought, &battles)))
            (map(&format!("Where {side} men were lost"), &format!("The largest circle is {} a game.", men(lost.largest())), discs(lost, &men)))
        }
    })
}
