//! A rearguard's end: what traps it, and the skedaddle.

use skedaddle_rules::{Men, UnitId};

use super::Scene;
use super::effects::Moment;
use super::labels::Label;
use crate::drawing::geometry::at;
use crate::drawing::palette::{self, DANGER, INK, WHITE};
use crate::drawing::{Drawing, Outline, Point, centre, line};
use crate::marks;
use crate::marks::Tile;

/// Points out the cavalry that pins a unit's rearguard, or the enemy on its road, and adds that
/// to the caption.
pub fn cause(scene: &mut Scene, moment: &Moment, unit: UnitId) {
    let map = moment.before.map();
    let position = moment.before;
    let Some(rearguard) = position.rearguard(unit) else { return };
    let (trappers, road) = rearguard.trappers(position);
    let Some(&first) = trappers.first() else { return };
    let hex = position[first].hex();
    scene.tiles.extend(trappers.iter().map(|&id| (position[id].hex(), Tile::Target)));
    let names = position.scenario().names(&trappers);
    if road.is_empty() {
        for &id in &trappers {
            let posts = rearguard.units.iter().map(|&post| position[post].hex());
            let pinned = posts.min_by_key(|post| position.distance(*post, position[id].hex()));
            scene.under.extend(pinned.map(|post| marks::thrust(map, position[id].hex(), post)));
        }
        scene.label("Pinning cavalry", hex, DANGER);
        scene.caption = format!("Pinned by the cavalry of {names}. {}", scene.caption);
    } else {
        scene.under.push(marks::trail(map, &road, DANGER));
        scene.label("Blocks the road", hex, DANGER);
        scene.caption = format!("The road is blocked by {names}. {}", scene.caption);
    }
}

/// The die, the prisoners, and the rest running every way.
pub fn skedaddle(scene: &mut Scene, moment: &Moment, units: &[(UnitId, Men)], die: u8) {
    let run = moment.within(0.3, 1.0);
    let opacity = (run * 8.0).min(1.0) * (1.0 - run.powi(6));
    for &(unit, _) in units {
        scene.fade(unit, moment.within(0.3, 0.5));
        let from = centre(moment.before.map(), moment.hex(unit));
        let (mut heads, mut limbs) = (Outline::default(), Outline::default());
        for man in (0..26u8).map(f32::from) {
            let heading = Point::polar(1.0, man * 137.5);
            let hip = from + heading * (8.0 + run.sqrt() * (34.0 + man * 37.0 % 80.0));
            let stride = (moment.seconds * 16.0 + man).sin() * 3.5;
            let neck = hip + at(heading.x * 2.0, -5.0);
            heads = heads.circle(neck + at(heading.x, -2.4), 2.0);
            limbs = limbs
                .line(&[hip + at(stride, 5.0), hip, hip + at(-stride, 5.0)])
                .line(&[hip, neck])
                .line(&[
                    neck + at(-3.5, 2.0 + stride / 2.0),
                    neck,
                    neck + at(3.5, 2.0 - stride / 2.0),
                ]);
        }
        let colour =
            palette::of_side(moment.before.scenario()[unit].side).towards(INK, 0.3).faded(opacity);
        let mut crowd = Drawing::default();
        crowd.stroke(&limbs, WHITE.faded(opacity), 3.6).stroke(&heads, WHITE.faded(opacity), 2.0);
        crowd.stroke(&limbs, colour, 1.7).fill(&heads, colour);
        scene.over.push(crowd);
    }
    let captured = Men(units.iter().fold(0, |sum, (_, men)| men.0.saturating_add(sum)));
    let words = format!("Skedaddle! {captured} taken prisoner");
    scene
        .labels
        .push(Label { dice: vec![die], ..Label::above(words, moment.hex(units[0].0), DANGER) });
    cause(scene, moment, units[0].0);
}

/// A flag of truce, waving.
pub fn white_flag(foot: Point, seconds: f32) -> Drawing {
    let mut drawing = Drawing::default();
    let top = foot + at(-6.0, -24.0);
    let wave = (seconds * 9.0).sin() * 2.5;
    let corners = [
        (0.0, 0.0),
        (12.0, wave),
        (24.0, -wave),
        (24.0, 15.0 - wave),
        (12.0, 15.0 + wave),
        (0.0, 15.0),
    ];
    let cloth = crate::drawing::polygon(&corners.map(|(x, y)| top + at(x, y)));
    drawing.fill(&cloth, WHITE).stroke(&cloth, INK, 0.9).stroke(
        &line(&[top, top + at(0.0, 40.0)]),
        INK,
        1.8,
    );
    drawing
}
