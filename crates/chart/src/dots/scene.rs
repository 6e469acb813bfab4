//! What lies on a campaign's map at one moment: counters in piles, stores, burned bridges and fog.

use skedaddle_rules::dots::{DotId, Position, StretchId};
use skedaddle_rules::{Arm, Men, Side, Status, UnitId};

use super::Chart;
use crate::drawing::geometry::{along, at, length_of, part_of};
use crate::drawing::lettering::{Font, Lettering, lettering};
use crate::drawing::palette::{self, Colour, DANGER, FRAME, GO, GOLD, INK, PAPER, WHITE};
use crate::drawing::{Drawing, Outline, Point, circle, line, polygon, rounded};
use crate::marks::{self, Counter, Face};
use crate::scene::Scene;

/// The counters of a pile that show under its top one.
const MOST_PILED: usize = 4;

impl Chart {
    /// A position with nothing going on. `size` is how many times as large as usual its counters
    /// and names are, so that they can be read from afar.
    pub fn still(&self, position: &Position, size: f32) -> Scene {
        self.without(position, &[], size)
    }

    /// The same without some units, which are on the move.
    pub(super) fn without(&self, position: &Position, moving: &[UnitId], size: f32) -> Scene {
        let country = position.country();
        let mut scene = Scene::default();
        scene.darkness = f32::from(position.is_night());
        scene.under.extend(self.fog(position));
        scene.under.extend(
            self.names(size, |dot| Side::BOTH.into_iter().any(|side| position.holds(side, dot))),
        );
        for id in country.stretch_ids().filter(|&id| position.way(id).work > 0) {
            let mut flame = Drawing::default();
            flame.place(
                &marks::burned_bridge(position.way(id).work as u8),
                self.crossing(id).0,
                1.2 * size,
                1.0,
            );
            scene.over.push(flame);
        }
        for dot in country.ids() {
            scene.under.extend(
                position
                    .depot(dot)
                    .map(|side| stores(self.spot(dot) + at(-26.0, 26.0) * size, side, size)),
            );
            let piles = Side::BOTH.map(|side| {
                position.at(side, dot).filter(|id| !moving.contains(id)).collect::<Vec<_>>()
            });
            let is_contested = piles.iter().all(|pile| !pile.is_empty());
            // The attacker stands on the side that he came from.
            let attacker = position.clock().side;
            let came = piles[attacker as usize].iter().find_map(|&id| position[id].station.came);
            let rear = came.map_or(at(1.0, 0.0), |came| (self.spot(came) - self.spot(dot)).unit());
            for (pile, side) in piles.into_iter().zip(Side::BOTH) {
                let way = if side == attacker { 1.0 } else { -1.0 };
                let aside =
                    if is_contested { rear * (way * 38.0 * size) } else { Point::default() };
                pile_up(&mut scene, position, pile, self.spot(dot) + aside, size);
            }
            scene.over.extend(is_contested.then(|| swords(self.spot(dot), size)));
            scene.under.extend(self.marker(position, dot, size));
        }
        scene
    }

    /// A veil over the stretches and dots that a side cannot see.
    fn fog(&self, position: &Position) -> Option<Drawing> {
        let sight = position.sight_of(position.viewer()?);
        let mut veil = Outline::default();
        for dot in position.country().ids().filter(|dot| !sight[dot.index()]) {
            veil = veil.circle(self.spot(dot), 20.0);
        }
        let mut drawing = Drawing::default();
        for (id, stretch) in (0..).map(StretchId).zip(&position.country().stretches) {
            if stretch.ends.iter().any(|end| !sight[end.index()]) {
                drawing.stroke(&line(self.course(id)), PAPER.faded(0.62), 9.0);
            }
        }
        drawing.fill(&veil, PAPER.faded(0.62));
        Some(drawing)
    }

    /// Where enemies who are out of sight were last seen.
    fn marker(&self, position: &Position, dot: DotId, size: f32) -> Option<Drawing> {
        let side = position.viewer()?.enemy();
        let is_here = |&id: &UnitId| {
            position[id].station.status == Status::Hidden
                && position[id].sighting().is_some_and(|seen| seen.dot == dot)
        };
        let lost: Vec<UnitId> = position.roll().army(side).filter(is_here).collect();
        let turn = lost.iter().filter_map(|&id| Some(position[id].sighting()?.turn)).max()?;
        let men: Men = lost.iter().map(|&id| position[id].men()).sum();
        let (mut sign, colour) = (Drawing::default(), palette::of_side(side));
        let card = rounded(Point::default(), at(50.0, 38.0), 5.0);
        sign.fill(&card, PAPER.faded(0.9)).dashed(&card, colour, 1.8, [4.0, 4.0]);
        Lettering {
            widest: 44.0,
            ..lettering(&format!("~{}", men.roughly()), Font::Bold, 12.0, colour)
        }
        .draw(&mut sign, at(0.0, -7.0));
        lettering(&format!("turn {turn}"), Font::Sans, 11.0, colour).draw(&mut sign, at(0.0, 9.0));
        let is_held = Side::BOTH.into_iter().any(|side| position.holds(side, dot));
        let mut drawing = Drawing::default();
        drawing.place(
            &sign,
            self.spot(dot) + if is_held { at(0.0, -52.0 * size) } else { Point::default() },
            size,
            1.0,
        );
        Some(drawing)
    }

    /// A march through some dots: solid as far as it goes in this half, and then dotted.
    pub fn route(&self, dots: &[DotId], steps: usize, colour: Colour, size: f32) -> Drawing {
        let mut drawing = Drawing::default();
        let (now, later) = (
            self.way(&dots[..=steps.min(dots.len() - 1)]),
            self.way(&dots[steps.min(dots.len() - 1)..]),
        );
        let dots = [0.1, 11.0 * size];
        drawing.dashed(&line(&later), WHITE.faded(0.85), 8.4 * size, dots).dashed(
            &line(&later),
            colour,
            5.6 * size,
            dots,
        );
        drawing.stroke(&line(&now), WHITE.faded(0.9), 9.0 * size).stroke(
            &line(&now),
            colour,
            5.6 * size,
        );
        for line in &[now, later] {
            marks::head(&mut drawing, line, 13.0 * size, colour);
        }
        drawing
    }

    /// A line that is being drawn by hand.
    pub fn stroke(points: &[Point], colour: Colour, size: f32) -> Drawing {
        let mut drawing = Drawing::default();
        drawing.dashed(&line(points), colour, 4.0 * size, [8.0 * size, 8.0 * size]);
        drawing
    }

    /// A march that has been made. It stops short of the counter that made it.
    pub fn wake(&self, dots: &[DotId], side: Side, size: f32) -> Drawing {
        let (mut drawing, points, colour) =
            (Drawing::default(), self.way(dots), palette::of_side(side));
        let points = part_of(&points, 1.0 - 44.0 * size / length_of(&points).max(70.0 * size));
        drawing.stroke(&line(&points), WHITE.faded(0.6), 7.0 * size).stroke(
            &line(&points),
            colour,
            4.0 * size,
        );
        marks::head(&mut drawing, &points, 11.0 * size, colour);
        drawing
    }

    /// A ring round a dot: solid if it can be reached in this half, and broken if that takes a forced march.
    pub fn ring(&self, dot: DotId, colour: Colour, is_broken: bool, size: f32) -> Drawing {
        let (mut drawing, ring) = (Drawing::default(), circle(self.spot(dot), 22.0 * size));
        drawing.fill(&ring, colour.faded(0.16)).stroke(&ring, WHITE.faded(0.8), 5.0 * size);
        if is_broken {
            drawing.dashed(&ring, colour, 3.0 * size, [4.0 * size, 6.0 * size]);
        } else {
            drawing.stroke(&ring, colour, 3.0 * size);
        }
        drawing
    }

    /// A gold ring round all that stands at a dot.
    pub fn spotlight(&self, dot: DotId, size: f32) -> Drawing {
        let (mut drawing, ring) = (Drawing::default(), circle(self.spot(dot), 45.0 * size));
        drawing.stroke(&ring, INK.faded(0.7), 6.4 * size).stroke(&ring, GOLD, 4.2 * size);
        drawing
    }

    /// A few words over a dot.
    pub fn note(&self, dot: DotId, words: &str, colour: Colour, size: f32) -> Drawing {
        let mut drawing = Drawing::default();
        drawing.place(
            &marks::note(words, Point::default(), colour),
            self.spot(dot) - at(0.0, 62.0 * size),
            1.3 * size,
            1.0,
        );
        drawing
    }

    /// The sign of a battle that was fought at a dot.
    pub fn battlefield(&self, dot: DotId, size: f32) -> Drawing {
        swords(self.spot(dot) + at(26.0, -24.0) * size, size * 0.8)
    }

    /// The roads that an army has taken, each as wide as the men who passed.
    pub(super) fn tracks(&self, men: &[u32], most: u32, side: Side) -> Drawing {
        let mut drawing = Drawing::default();
        for (id, &men) in (0..).map(StretchId).zip(men).filter(|&(_, &men)| men > 0) {
            let width = 3.0 + 30.0 * (men as f32 / most.max(1) as f32).min(1.5);
            drawing.stroke(&line(self.course(id)), palette::of_side(side).faded(0.4), width);
        }
        drawing
    }

    /// Where a unit is, so much of its way through some dots.
    pub(super) fn along(&self, dots: &[DotId], part: f32) -> Point {
        let way = self.way(dots);
        along(&way, length_of(&way) * part).0
    }
}

/// The rearguard, or else the strongest troops, lie on top. A tag under a pile says what is in it.
pub(super) fn pile_up(
    scene: &mut Scene,
    position: &Position,
    mut pile: Vec<UnitId>,
    middle: Point,
    size: f32,
) {
    let roll = position.roll();
    pile.sort_by_key(|&id| {
        (position[id].station.posted, roll[id].arm.leads_attacks(), position[id].men())
    });
    let shown = &pile[pile.len().saturating_sub(MOST_PILED)..];
    for (under, &id) in (0..shown.len() as u8).rev().zip(shown) {
        let force = &position[id];
        let is_queued = position.queue(force.dot()).contains(&id);
        let face = Face::on_dots(roll, id, &force.as_unit(), position.is_estimate(id), is_queued);
        let lift = (f32::from(under) - (shown.len() - 1) as f32 / 2.0) * 4.5 * size;
        scene.counters.push(Counter::loose(id, face, middle + at(lift, lift), size));
    }
    let Some(&top) = pile.last() else { return };
    let men: Men = pile.iter().map(|&id| position[id].men()).sum();
    let about = if position.is_estimate(top) { "~" } else { "" };
    let has_wagons = pile.iter().any(|&id| roll[id].arm == Arm::Train);
    let deployed = pile.iter().filter(|&&id| position[id].station.deployed).count();
    let words = match pile.len() {
        1 if deployed == 1 && !position[top].station.posted => "deployed".into(),
        1 => return,
        units => {
            format!("{units} \u{b7} {about}{men}{}", if has_wagons { " + wagons" } else { "" })
        }
    };
    let mut tag = Drawing::default();
    let colour = if deployed == pile.len() { GO } else { FRAME };
    let below = 34.0 + 2.25 * shown.len() as f32;
    tag.place(
        &marks::note(&words, Point::default(), colour),
        middle + at(0.0, below * size),
        1.05 * size,
        1.0,
    );
    scene.over.push(tag);
}

/// Three barrels, in the colour of whose they are.
fn stores(middle: Point, side: Side, size: f32) -> Drawing {
    let (mut sign, colour) = (Drawing::default(), palette::of_side(side));
    for place in [at(-5.2, 4.0), at(5.2, 4.0), at(0.0, -5.0)] {
        sign.fill(&circle(place, 6.4), WHITE).fill(&circle(place, 5.2), colour).stroke(
            &circle(place, 2.6),
            WHITE,
            0.9,
        );
    }
    let mut drawing = Drawing::default();
    drawing.place(&sign, middle, size, 1.0);
    drawing
}

fn swords(middle: Point, size: f32) -> Drawing {
    let mut sign = Drawing::default();
    sign.fill(&circle(Point::default(), 15.0), DANGER).stroke(
        &circle(Point::default(), 15.0),
        WHITE,
        2.0,
    );
    for way in [1.0, -1.0] {
        let point = |x: f32, y: f32| at(x * way, y);
        sign.fill(&polygon(&[point(9.0, -9.0), point(-3.5, 5.5), point(-5.5, 3.5)]), WHITE);
        sign.stroke(
            &line(&[point(-7.5, 1.5), point(-1.5, 7.5)])
                .line(&[point(-4.5, 4.5), point(-8.0, 8.0)]),
            WHITE,
            1.8,
        );
    }
    let mut drawing = Drawing::default();
    drawing.place(&sign, middle, size, 1.0);
    drawing
}
