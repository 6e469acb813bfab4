//! A rearguard's end: what traps it, and the skedaddle.

use skedaddle_rules::{Decision, Hex, Men, Position, Rearguard, Trap, UnitId};

use super::Scene;
use super::figures::Drill;
use super::labels::Label;
use super::moment::Moment;
use crate::drawing::geometry::at;
use crate::drawing::palette::{self, DANGER, INK, WHITE};
use crate::drawing::{Drawing, Outline, Point, centre, line};
use crate::marks;
use crate::marks::Tile;

/// How far through a skedaddle the men begin to run.
pub const BREAKS: f32 = 0.25;

/// Why a rearguard has to give up.
pub struct Cause {
    /// How it is trapped.
    pub trap: Trap,
    /// By whom. If it is cut off by nobody, its road is broken.
    pub enemies: Vec<UnitId>,
    roads: Vec<Vec<Hex>>,
}

impl Cause {
    /// The record's word is taken for the `trap`, since its rules may not be today's.
    pub fn of(position: &Position, units: &[UnitId], trap: Option<Trap>) -> Self {
        let rearguard = Rearguard { units: units.to_vec() };
        let decided = match position.decision() {
            Some(Decision::GiveUp { trap, .. }) => Some(*trap),
            _ => None,
        };
        let pinners = rearguard.pinners(position);
        let likeliest = if pinners.is_empty() { Trap::CutOff } else { Trap::Pinned };
        match trap.or(decided).or(rearguard.trap(position)).unwrap_or(likeliest) {
            trap @ Trap::Pinned => Self { trap, enemies: pinners, roads: Vec::new() },
            trap @ Trap::CutOff => {
                let roads = rearguard.blocked_roads(position);
                let blocks = roads.iter().filter_map(|road| road.last());
                let enemies = blocks.flat_map(|&hex| position.stack(hex)).copied().collect();
                Self { trap, enemies, roads }
            }
        }
    }

    /// All that a picture of it has to take in: the cavalry, or the shortest road as far as its block.
    pub(super) fn hexes<'a>(&'a self, position: &'a Position) -> impl Iterator<Item = Hex> + 'a {
        let pinners = self.enemies.iter().filter(|_| self.trap == Trap::Pinned);
        pinners
            .map(|&id| position[id].hex())
            .chain(self.roads.first().into_iter().flatten().copied())
    }

    fn sentence(&self, position: &Position) -> String {
        let names = position.scenario().names(&self.enemies);
        match (self.trap, self.enemies.is_empty()) {
            (Trap::Pinned, true) => "Pinned by enemy cavalry.".into(),
            (Trap::Pinned, false) => format!("Pinned by the cavalry of {names}."),
            (Trap::CutOff, true) => "Cut off: no open road leads to a way out.".into(),
            (Trap::CutOff, false) => format!("Cut off: every road out is blocked, by {names}."),
        }
    }
}

/// Points out the cavalry that pins a rearguard, or the enemy on its roads, and adds that to the
/// caption.
pub fn point_out(scene: &mut Scene, moment: &Moment, units: &[UnitId], trap: Option<Trap>) {
    let (position, map) = (moment.before, moment.before.map());
    let cause = Cause::of(position, units, trap);
    scene.under.extend(cause.roads.iter().map(|road| marks::trail(map, road, DANGER)));
    for &enemy in &cause.enemies {
        let hex = position[enemy].hex();
        scene.tiles.push((hex, Tile::Target));
        if cause.trap == Trap::CutOff {
            scene.label("Blocks the way out", hex, DANGER);
            continue;
        }
        let posts = units.iter().map(|&post| position[post].hex());
        let pinned = posts.min_by_key(|&post| position.distance(post, hex));
        scene.under.extend(pinned.map(|post| marks::thrust(map, hex, post)));
        scene.label("Pinning cavalry", hex, DANGER);
    }
    scene.caption = format!("{} {}", cause.sentence(position), scene.caption);
}

/// The die, the prisoners, and the rest running every way.
pub fn skedaddle(scene: &mut Scene, moment: &Moment, units: &[(UnitId, Men)], die: u8) {
    let run = moment.within(BREAKS, 1.0);
    let opacity = (run * 8.0).min(1.0) * (1.0 - run.powi(6));
    for &(unit, _) in units {
        scene.fade(unit, moment.within(0.45, 0.7));
        if moment.layers.figures {
            scene.drill(unit, Drill::Scatter { part: run, seconds: moment.seconds });
            continue;
        }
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
        scene.under.push(crowd);
    }
    let captured = Men(units.iter().fold(0, |sum, (_, men)| men.0.saturating_add(sum)));
    let words = format!("Skedaddle! {captured} taken prisoner");
    scene
        .labels
        .push(Label { dice: vec![die], ..Label::above(words, moment.hex(units[0].0), DANGER) });
    point_out(scene, moment, &units.iter().map(|&(unit, _)| unit).collect::<Vec<_>>(), None);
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
