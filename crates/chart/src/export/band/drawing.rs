//! The band on a map that is washed pale, with its figures and its losses.

use skedaddle_rules::{Map, Men, Scenario};

use super::{Band, Loss, Strand};
use crate::drawing::geometry::{along, at, length_of};
use crate::drawing::lettering::{Font, Lettering, lettering};
use crate::drawing::palette::{self, AMBER, Colour, DANGER, GO, INK, PAPER, WHITE};
use crate::drawing::{Area, Drawing, Outline, Point, centre, circle, line, polygon};
use crate::scene::Scene;

/// The whole army's width, on a page 720 across.
const WIDTH: f32 = 62.0;
/// The losses of each kind that get their figure.
const LABELS: usize = 7;

pub fn wash() -> Colour {
    PAPER.faded(0.5)
}

/// Figures, each set as near its subject as there is room.
struct Notes {
    view: Area,
    size: f32,
    taken: Vec<Area>,
    drawing: Drawing,
}

impl Notes {
    fn set(&mut self, words: &str, colour: Colour, subject: Point, outward: Point) {
        let words = Lettering {
            halo: Some(PAPER),
            ..lettering(words, Font::Bold, 12.0 * self.size, colour)
        };
        let size = at(words.width() + 6.0 * self.size, 15.0 * self.size);
        let places = (1..16u8).flat_map(|far| {
            [0.0, 25.0, -25.0, 50.0, -50.0, 85.0, -85.0, 180.0].map(|degrees| {
                let turn = Point::polar(1.0, degrees);
                let way = outward * turn.x + outward.across() * turn.y;
                let end = subject + way * (f32::from(far) * 8.0 * self.size);
                (end, Area::about(end + at(way.x * size.x, way.y * size.y) * 0.55, size))
            })
        });
        let is_free = |(_, area): &(Point, Area)| {
            self.view.contains(area.min)
                && self.view.contains(area.max)
                && self.taken.iter().all(|other| other.overlap(*area).is_none())
        };
        let Some((end, area)) = places.clone().find(is_free) else { return };
        self.drawing.stroke(&line(&[subject, end]), colour, 0.9 * self.size);
        words.draw(&mut self.drawing, area.middle());
        self.taken.push(area);
    }
}

impl Band {
    pub fn scene(&self, scenario: &Scenario, view: Area) -> Scene {
        let (map, size) = (&scenario.map, view.size().x / 720.0);
        let all = self.strands.first().map_or(1, |strand| strand.points[0].1.max(1));
        let width = |men: u32| men as f32 / all as f32 * WIDTH * size;
        let radius = |men: u32| ((men as f32 / all as f32).sqrt() * 44.0).max(2.0) * size;
        let heaps = [(false, DANGER, "lost"), (true, AMBER, self.halted)].map(
            |(is_left, colour, words)| (self.gathered(map, is_left, 30.0 * size), colour, words),
        );
        let discs = || {
            heaps.iter().flat_map(|(heaps, colour, _)| {
                heaps.iter().map(|loss| (loss, centre(map, loss.hex), *colour))
            })
        };

        let (mut drawing, sheet) = (Drawing::default(), Area::of_map(map).grown(9.0));
        let hole =
            [sheet.min, at(sheet.min.x, sheet.max.y), sheet.max, at(sheet.max.x, sheet.min.y)];
        drawing.fill(
            &Outline::default().rounded(view.union(sheet).grown(9.0), 0.0).polygon(&hole),
            PAPER,
        );
        drawing.fill(&Outline::default().rounded(sheet, 0.0), wash());
        for (loss, middle, colour) in discs() {
            drawing.dashed(&line(&[middle, loss.point]), colour, 1.1 * size, [0.1, 3.0 * size]);
        }
        let ribbons: Vec<Outline> =
            self.strands.iter().map(|strand| strand.ribbon(width)).collect();
        for ribbon in &ribbons {
            drawing.stroke(ribbon, INK, 1.6 * size);
        }
        for ribbon in &ribbons {
            drawing.fill(ribbon, palette::of_side(self.side));
        }
        for (loss, middle, colour) in discs() {
            let disc = circle(middle, radius(loss.men));
            drawing.stroke(&disc, WHITE, 2.0 * size).fill(&disc, colour);
        }
        let taken =
            discs().map(|(loss, middle, _)| Area::square(middle, radius(loss.men))).collect();
        let mut notes = Notes { view, size, taken, drawing };
        for strand in &self.strands {
            strand.number(&mut notes, width);
        }
        let points = self.strands.iter().flat_map(|strand| &strand.points);
        notes.taken.extend(points.map(|&(point, men)| Area::square(point, width(men) * 0.45)));
        for strand in &self.strands {
            if let [.., (before, _), (end, men @ 1..)] = strand.points[..] {
                // The band may lie over the place's own name.
                let by =
                    map.place(strand.way_out).map(|name| format!("{name}: ")).unwrap_or_default();
                notes.set(&format!("{by}{} get away", Men(men)), GO, end, (end - before).unit());
            }
        }
        if let Some([(start, men), (next, _), ..]) =
            self.strands.first().map(|main| &main.points[..])
        {
            notes.set(&format!("{} set out", Men(*men)), INK, *start, (*start - *next).unit());
        }
        for (heaps, colour, words) in &heaps {
            for loss in heaps.iter().take(LABELS).filter(|loss| loss.men >= all / 400) {
                let middle = centre(map, loss.hex);
                let outward = (middle - loss.point + at(0.1, 0.0)).unit();
                notes.set(&format!("{} {words}", Men(loss.men)), *colour, middle, outward);
            }
        }
        let mut scene = Scene::default();
        (scene.under, scene.signs) = (vec![notes.drawing], notes.taken);
        scene
    }

    /// Losses of one kind, the largest first, each with the smaller ones within `reach` of it.
    fn gathered(&self, map: &Map, is_left: bool, reach: f32) -> Vec<Loss> {
        let mut losses: Vec<Loss> =
            self.losses.iter().copied().filter(|loss| loss.is_left == is_left).collect();
        losses.sort_by_key(|loss| std::cmp::Reverse(loss.men));
        let mut heaps = Vec::<Loss>::new();
        for loss in losses {
            let is_near =
                |heap: &&mut Loss| (centre(map, heap.hex) - centre(map, loss.hex)).length() < reach;
            match heaps.iter_mut().find(is_near) {
                Some(heap) => heap.men += loss.men,
                None => heaps.push(loss),
            }
        }
        heaps.sort_by_key(|loss| std::cmp::Reverse(loss.men));
        heaps
    }
}

impl Strand {
    /// Its outline, with a step wherever it narrows, and a point to show its way.
    fn ribbon(&self, width: impl Fn(u32) -> f32) -> Outline {
        let last = self.points.len() - 1;
        let bank = |way: f32| {
            let width = &width;
            (0..=last).flat_map(move |place| {
                let [before, after] =
                    [place.saturating_sub(1), (place + 1).min(last)].map(|at| self.points[at]);
                let (point, men) = self.points[place];
                let out = (after.0 - before.0).unit().across() * (way / 2.0);
                [before.1, men].map(|men| point + out * width(men))
            })
        };
        let [(before, _), (end, men)] = [last.saturating_sub(1), last].map(|at| self.points[at]);
        let tip = end + (end - before).unit() * (width(men) * 0.4);
        polygon(&bank(1.0).chain([tip]).chain(bank(-1.0).rev()).collect::<Vec<_>>())
    }

    /// Writes its strength across it here and there, where it is wide enough and has no disc.
    fn number(&self, notes: &mut Notes, width: impl Fn(u32) -> f32) {
        let line: Vec<Point> = self.points.iter().map(|(point, _)| *point).collect();
        let (size, mut distance, mut written) =
            (notes.size, 26.0 * notes.size, Some(self.points[0].1));
        while distance < length_of(&line) - 26.0 * size {
            let (point, heading) = along(&line, distance);
            let gap = |(other, _): &&(Point, u32)| (*other - point).length() as u32;
            let men = self.points.iter().min_by_key(gap).map_or(0, |(_, men)| *men);
            let across = heading.across();
            let words = Men(men).to_string();
            let runs_across = across.x.abs() < 0.5;
            let room = Area::about(point, at(42.0, 20.0) * size);
            let is_free = notes.taken.iter().all(|disc| disc.overlap(room).is_none());
            if is_free && width(men) > 26.0 * size && written != Some(men) {
                let angle =
                    if runs_across { 0.0 } else { (across.y / across.x).atan().to_degrees() };
                let words = lettering(&words, Font::Bold, 12.5 * size, WHITE);
                Lettering { angle, widest: width(men) * 0.88, ..words }
                    .draw(&mut notes.drawing, point);
                (written, distance) = (Some(men), distance + 60.0 * size);
            }
            distance += 6.0 * size;
        }
    }
}
