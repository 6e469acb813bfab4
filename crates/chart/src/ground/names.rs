//! Lettering and signs: waters, roads, hex numbers, ways out and aims.

use skedaddle_rules::{Bridge, Hex, Map, Scenario, Side, SiteKind, Terrain};

use crate::drawing::geometry::{at, corners};
use crate::drawing::lettering::{Font, Lettering, lettering};
use crate::drawing::palette::{self, GOLD, INK, PAPER, SEPIA, SHIP, WATER, WHITE};
use crate::drawing::{Area, Drawing, Point, centre, circle, line, polygon};
use crate::marks::{anchor, seaward};

/// Each hex's number, small, at its top.
pub fn draw_numbers(drawing: &mut Drawing, map: &Map) {
    for hex in map.hexes().filter(|&hex| map.terrain(hex) != Terrain::Sea) {
        let number = hex.to_string();
        let halo = (map.terrain(hex) != Terrain::Clear).then(|| PAPER.faded(0.6));
        Lettering { halo, ..lettering(&number, Font::Sans, 8.0, INK.faded(0.55)) }
            .draw(drawing, centre(map, hex) - at(0.0, 29.5));
    }
}

pub fn draw_names(drawing: &mut Drawing, map: &Map) {
    let sheet = Area::of_map(map).grown(-8.0);
    let mut set = |words: Lettering, to: Point| {
        let half =
            (words.width() / 2.0 * words.angle.to_radians().cos().abs()).min(sheet.size().x / 2.0);
        let inside =
            at(to.x.min(sheet.max.x - half).max(sheet.min.x + half), to.y.min(sheet.max.y - 4.0));
        Lettering { widest: sheet.size().x, ..words }.draw(drawing, inside);
    };
    for label in &map.survey().labels {
        let words = match map.terrain(label.hex) {
            Terrain::Sea => {
                Lettering { tracking: 0.3, ..lettering(&label.text, Font::Italic, 34.0, WATER) }
            }
            Terrain::Swamp => Lettering {
                tracking: 0.12,
                halo: Some(palette::SWAMP),
                ..lettering(&label.text, Font::Italic, 24.0, INK)
            },
            _ => Lettering {
                tracking: 0.05,
                halo: Some(PAPER.faded(0.85)),
                ..lettering(&label.text, Font::Italic, 17.0, SEPIA.towards(INK, 0.5))
            },
        };
        set(Lettering { angle: label.angle.into(), ..words }, centre(map, label.hex));
    }
    // These go over the names, which would hide them.
    for bridge in &map.survey().bridges {
        bridge_sign(drawing, map, bridge);
    }
}

pub fn draw_signs(drawing: &mut Drawing, scenario: &Scenario) {
    let map = &scenario.map;
    for site in map.sites().iter().filter(|_| scenario.withdrawing == Side::Union) {
        for &hex in &site.hexes {
            let middle = centre(map, hex);
            let out = seaward(map, hex);
            if site.kind == SiteKind::Port {
                let pier = line(&[middle + out * 20.0, middle + out * 52.0]);
                drawing.stroke(&pier, INK, 7.0).dashed(&pier, palette::ROAD, 4.6, [0.1, 5.2]);
            } else {
                let strand = [-1.0, -0.5, 0.0, 0.5, 1.0].map(|step: f32| {
                    middle + out * (27.0 - 6.0 * step * step) + out.across() * (step * 20.0)
                });
                drawing.stroke(&line(&strand), GOLD.faded(0.55), 8.0).dashed(
                    &line(&strand),
                    SEPIA,
                    1.3,
                    [0.1, 3.5],
                );
            }
        }
        let middle = centre(map, site.hexes[0]);
        let port = site.kind == SiteKind::Port;
        drawing.fill(&circle(middle, 12.0), if port { SHIP } else { WHITE }).stroke(
            &circle(middle, 12.0),
            SHIP,
            1.4,
        );
        drawing.place(&anchor(if port { WHITE } else { SHIP }), middle, 1.6, 1.0);
    }
    for side in Side::BOTH {
        for &hex in map.exits(side) {
            exit_sign(drawing, map, hex, side);
        }
    }
    for aim in &scenario.victory.aims {
        let rim = polygon(&corners(centre(map, aim.hex), 2.5));
        drawing.stroke(&rim, INK.faded(0.6), 4.6).stroke(&rim, GOLD, 3.0);
    }
}

/// Where a bridge's sign stands: at a corner, clear of counters.
pub(crate) fn limit_sign(map: &Map, bridge: &Bridge) -> Point {
    let [a, b] = bridge.between.map(|hex| centre(map, hex));
    a.towards(b, 0.5) + (b - a).unit().across() * 22.0
}

/// How many units it passes, like a limit on a road sign.
fn bridge_sign(drawing: &mut Drawing, map: &Map, bridge: &Bridge) {
    let middle = limit_sign(map, bridge);
    drawing.fill(&circle(middle, 9.0), WHITE).stroke(&circle(middle, 9.0), palette::DANGER, 2.2);
    Lettering { widest: 13.0, ..lettering(&bridge.units.to_string(), Font::Bold, 12.0, INK) }
        .draw(drawing, middle);
}

fn exit_sign(drawing: &mut Drawing, map: &Map, hex: Hex, side: Side) {
    let middle = centre(map, hex);
    let colour = palette::of_side(side);
    drawing.fill(&polygon(&corners(middle, 4.0)), colour.faded(0.16)).stroke(
        &polygon(&corners(middle, 4.0)),
        colour,
        2.4,
    );
    Lettering { tracking: 0.1, halo: Some(PAPER), ..lettering("EXIT", Font::Bold, 13.0, colour) }
        .draw(drawing, middle);
}
