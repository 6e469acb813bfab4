//! A country, in the manner of a staff map of the 1860s.

use rand::RngExt;
use skedaddle_rules::dots::{DotId, Feature, FeatureKind, StretchId, Theatre};
use skedaddle_rules::{SiteKind, Terrain};

use super::Chart;
use super::chart::LARGEST_NAMES;
use crate::drawing::geometry::{along, at, length_of, smooth};
use crate::drawing::lettering::{Font, Lettering, lettering};
use crate::drawing::palette::{
    self, HILL, INK, MARSH, PAPER, ROAD, SEA, SEPIA, SHIP, WATER, WHITE, WOODS,
};
use crate::drawing::{Area, Drawing, Outline, Point, circle, line, polygon, rounded};
use crate::ground::{border, chance, cover, parapets, scatter};
use crate::marks::anchor;

/// Half the width of a range of mountains.
const SLOPE: f32 = 30.0;

impl Chart {
    /// All of the picture that never changes, with the names of the dots.
    pub fn ground(&self, theatre: &Theatre) -> Drawing {
        let mut drawing = self.bare_ground(theatre);
        self.names(1.0, |_| false).for_each(|name| _ = drawing.extend(&name));
        drawing
    }

    /// The same without them, which a scene sets at a size that suits its zoom.
    pub fn bare_ground(&self, theatre: &Theatre) -> Drawing {
        let mut drawing = Drawing::default();
        let of_kind =
            |kind| self.country.features.iter().filter(move |feature| feature.kind == kind);
        let ranges: Vec<Vec<Point>> =
            of_kind(FeatureKind::Mountains).map(|range| self.flow(&range.through)).collect();
        let rivers: Vec<Vec<Point>> =
            of_kind(FeatureKind::River).map(|river| self.flow(&river.through)).collect();
        let seas: Vec<Vec<Point>> = of_kind(FeatureKind::Sea).map(|sea| self.coast(sea)).collect();
        drawing.fill(&Outline::default().rounded(self.sheet().grown(2.0), 0.0), PAPER);
        self.countryside(&mut drawing, &[&ranges[..], &rivers].concat());
        for range in &ranges {
            ridge(&mut drawing, range);
        }
        for (colour, width) in [(WATER, 7.0), (SEA, 4.8)] {
            for river in &rivers {
                _ = drawing.stroke(&line(river), colour, width);
            }
        }
        for sea in &seas {
            _ = drawing.stroke(&polygon(sea), SEPIA.faded(0.1), 12.0).stroke(
                &polygon(sea),
                WATER,
                3.0,
            );
        }
        for sea in &seas {
            _ = drawing.fill(&polygon(sea), SEA);
        }
        self.roads(&mut drawing);
        self.country.ids().for_each(|dot| self.dot(&mut drawing, theatre, dot));
        let mut lettered = Vec::new();
        for feature in &self.country.features {
            self.letter(&mut drawing, feature, &mut lettered);
        }
        self.scale_bar(&mut drawing);
        border(&mut drawing, self.sheet());
        drawing
    }

    fn coast(&self, sea: &Feature) -> Vec<Point> {
        let near = self.sheet().grown(240.0);
        let corners = sea.through.iter().map(|&place| self.point(place));
        let corners = corners.map(|point| {
            at(point.x.clamp(near.min.x, near.max.x), point.y.clamp(near.min.y, near.max.y))
        });
        smooth(&corners.collect::<Vec<_>>(), true, 2)
    }

    /// Stains on the paper, and woods and swamps where no road, river or ridge runs.
    fn countryside(&self, drawing: &mut Drawing, lines: &[Vec<Point>]) {
        let sheet = self.sheet();
        let roads = self.country.stretch_ids().flat_map(|way| self.course(way));
        let busy: Vec<Point> = roads.chain(lines.iter().flatten()).step_by(2).copied().collect();
        let is_clear = |point: Point, room: f32| {
            sheet.contains(point)
                && self.country.ids().all(|dot| (self.spot(dot) - point).length() > 34.0)
                && busy.iter().all(|&other| {
                    (other.x - point.x).abs() > room || (other - point).length() > room
                })
        };
        let cells = |length: f32| (0..=(length / 110.0) as u16).map(|cell| f32::from(cell) * 110.0);
        for corner in cells(sheet.size().y)
            .flat_map(|y| cells(sheet.size().x).map(move |x| sheet.min + at(x, y)))
        {
            let mut rng = chance(corner - sheet.min, 10);
            let middle = corner + scatter(&mut rng, 45.0);
            let stain = if rng.random() { SEPIA.faded(0.014) } else { WHITE.faded(0.05) };
            drawing.fill(&circle(middle, rng.random_range(60.0..120.0)), stain);
            let near = self.pick_within(middle, 130.0).and_then(|dot| self.country[dot].terrain);
            let is_wet = matches!(near, Some(Terrain::Swamp | Terrain::Marsh));
            if !(is_wet || rng.random_ratio(if near == Some(Terrain::Woods) { 4 } else { 1 }, 5)) {
                continue;
            }
            let lean = Point::polar(1.0, rng.random_range(0.0..180.0));
            let lattice = (-4..=4i8).flat_map(|row| {
                (-4..=4i8).map(move |column| {
                    at(f32::from(column) + f32::from(row & 1) / 2.0, f32::from(row) * 0.87)
                })
            });
            let spacing = if is_wet { 19.0 } else { 13.0 };
            let mut spots: Vec<Point> =
                lattice.map(|step| step * spacing + scatter(&mut rng, 4.0)).collect();
            spots.retain(|&step| {
                (step.dot(lean) / 56.0).hypot(step.dot(lean.across()) / 30.0) < 1.0
                    && is_clear(middle + step, 17.0)
            });
            for spot in &mut spots {
                *spot = middle + *spot;
            }
            let wash =
                spots.iter().fold(Outline::default(), |wash, &spot| wash.circle(spot, spacing));
            drawing.fill(&wash, if is_wet { MARSH } else { WOODS.faded(0.7) });
            if is_wet { cover::tufts(drawing, &spots) } else { cover::trees(drawing, &spots, 0.9) }
        }
    }

    fn pick_within(&self, point: Point, reach: f32) -> Option<DotId> {
        self.country.ids().find(|&dot| {
            self.country[dot].halt.is_none() && (self.spot(dot) - point).length() < reach
        })
    }

    /// One that passes fewer brigades than most is drawn narrower.
    fn roads(&self, drawing: &mut Drawing) {
        let country = &self.country;
        let stretches = || (0..).map(StretchId).zip(&country.stretches);
        for (colour, less) in [(SEPIA, 0.0), (ROAD, 2.4)] {
            for (id, stretch) in stretches() {
                let width = if country.roads[stretch.road].brigades.is_some_and(|room| room < 10) {
                    4.6
                } else {
                    7.0
                };
                drawing.stroke(&line(self.course(id)), colour, width - less);
            }
        }
        for (id, stretch) in stretches() {
            let (middle, heading) = self.crossing(id);
            if stretch.has_bridge {
                if country.river(id).is_none() {
                    let stream = [-26.0, -12.0, 12.0, 26.0].map(|out| {
                        middle + heading.across() * out + heading * (out * out * out / 3000.0)
                    });
                    drawing.stroke(&line(&stream[..2]).line(&stream[2..]), WATER, 2.6);
                }
                drawing.place(&parapets(heading, 7.0), middle, 1.5, 1.0);
            }
            let (middle, heading) = along(self.course(id), length_of(self.course(id)) * 0.5);
            let miles = stretch.miles.to_string();
            let out = if stretch.has_bridge { 22.0 } else { 13.0 };
            Lettering { halo: Some(PAPER), ..lettering(&miles, Font::Italic, 15.0, SEPIA) }
                .draw(drawing, middle + heading.across() * out);
        }
    }

    fn dot(&self, drawing: &mut Drawing, theatre: &Theatre, id: DotId) {
        let (dot, spot) = (&self.country[id], self.spot(id));
        if dot.halt.is_some() {
            drawing.fill(&circle(spot, 5.5), WHITE).stroke(&circle(spot, 5.5), SEPIA, 1.8);
            return;
        }
        let colour = palette::of_side(theatre.roll.withdrawing);
        if dot.exit == Some(theatre.roll.withdrawing) {
            drawing.fill(&circle(spot, 33.0), colour.faded(0.14)).stroke(
                &circle(spot, 33.0),
                colour,
                2.6,
            );
            Lettering {
                tracking: 0.1,
                halo: Some(PAPER),
                ..lettering("EXIT", Font::Bold, 16.0, colour)
            }
            .draw(drawing, spot + at(0.0, 46.0));
        }
        if let Some(site) = dot.site {
            let is_port = site == SiteKind::Port;
            drawing.fill(&circle(spot, 17.0), if is_port { SHIP } else { WHITE }).stroke(
                &circle(spot, 17.0),
                SHIP,
                2.0,
            );
            drawing.place(&anchor(if is_port { WHITE } else { SHIP }), spot, 2.3, 1.0);
        } else {
            drawing
                .fill(&circle(spot, 11.5), WHITE)
                .stroke(&circle(spot, 11.5), INK, 2.0)
                .fill(&circle(spot, 6.5), INK);
        }
    }

    /// Each dot's name, so many times as large as usual. It stands off from one that has counters.
    pub(super) fn names(
        &self,
        size: f32,
        is_held: impl Fn(DotId) -> bool,
    ) -> impl Iterator<Item = Drawing> {
        self.country.ids().zip(&self.sides).map(move |(id, &side)| {
            let mut drawing = Drawing::default();
            let words =
                lettering(&self.country[id].name, Font::Serif, 22.0 * size.min(LARGEST_NAMES), INK);
            let out = if is_held(id) {
                size.max(1.0) * 1.12
            } else if self.country[id].exit.is_some() {
                1.05
            } else {
                0.62
            };
            let step = at(side.x * 36.0, side.y * if side.x == 0.0 { 46.0 } else { 30.0 }) * out;
            Lettering {
                anchor: (1.0 - side.x) / 2.0,
                widest: 240.0 * size.min(LARGEST_NAMES),
                halo: Some(PAPER),
                ..words
            }
            .draw(&mut drawing, self.spot(id) + step);
            drawing
        })
    }

    /// A feature's name lies along it, where it is farthest from the roads and from other names.
    fn letter(&self, drawing: &mut Drawing, feature: &Feature, lettered: &mut Vec<Point>) {
        let Some(name) = &feature.name else { return };
        let course: Vec<Point> = feature.through.iter().map(|&place| self.point(place)).collect();
        let inside = self.sheet().grown(-70.0);
        let room = |point: Point| {
            let roads = self.country.stretch_ids().flat_map(|way| self.course(way));
            let names = self
                .country
                .ids()
                .zip(&self.sides)
                .map(|(dot, &side)| self.spot(dot) + side * 90.0);
            let scale = [at(self.sheet().min.x + 120.0, self.sheet().max.y - 60.0)];
            let taken = roads.copied().chain(names).chain(scale).chain(lettered.iter().copied());
            taken.map(|other| (other - point).length()).fold(150.0, f32::min)
        };
        let (words, out) = match feature.kind {
            FeatureKind::Mountains => (name.to_uppercase(), SLOPE + 14.0),
            FeatureKind::River => (name.clone(), 20.0),
            FeatureKind::Sea => (name.clone(), 0.0),
        };
        let length = length_of(&course);
        let places = (1..20u8).flat_map(|step| {
            let (point, heading) = along(&course, length * f32::from(step) / 20.0);
            [out, -out].map(|out| (point + heading.across() * out, heading))
        });
        let best = if feature.kind == FeatureKind::Sea {
            let seen =
                Area::around(course.iter().copied()).and_then(|sea| sea.overlap(self.sheet()));
            let middle = seen.map(|sea| {
                (
                    sea.middle(),
                    if sea.size().y > sea.size().x { at(0.0, -1.0) } else { at(1.0, 0.0) },
                )
            });
            middle.filter(|&(point, _)| encloses(&course, point))
        } else {
            places
                .filter(|&(point, _)| inside.contains(point))
                .max_by(|a, b| room(a.0).total_cmp(&room(b.0)))
        };
        let Some((point, heading)) = best else { return };
        lettered.extend([-70.0, 0.0, 70.0].map(|step| point + heading * step));
        let heading = if heading.x < 0.0 { heading * -1.0 } else { heading };
        let style = match feature.kind {
            FeatureKind::Mountains => {
                Lettering { tracking: 0.3, ..lettering(&words, Font::Serif, 17.0, SEPIA) }
            }
            _ => Lettering { tracking: 0.12, ..lettering(&words, Font::Italic, 21.0, WATER) },
        };
        let halo = (feature.kind != FeatureKind::Sea).then_some(PAPER.faded(0.8));
        Lettering { angle: heading.y.atan2(heading.x).to_degrees(), widest: 320.0, halo, ..style }
            .draw(drawing, point);
    }

    fn scale_bar(&self, drawing: &mut Drawing) {
        let mile = self.scale * 100.0;
        let miles = [1u8, 2, 5, 10, 20, 50, 100]
            .into_iter()
            .find(|&miles| f32::from(miles) * mile >= 110.0)
            .unwrap_or(100);
        let (length, start) =
            (f32::from(miles) * mile, at(self.sheet().min.x + 34.0, self.sheet().max.y - 28.0));
        drawing.fill(
            &rounded(start + at(length / 2.0, -8.0), at(length + 24.0, 42.0), 4.0),
            PAPER.faded(0.85),
        );
        for part in 0..5u8 {
            let block = rounded(
                start + at(length * (f32::from(part) + 0.5) / 5.0, 0.0),
                at(length / 5.0, 6.0),
                0.0,
            );
            drawing.fill(&block, if part % 2 == 0 { INK } else { WHITE }).stroke(&block, INK, 0.9);
        }
        lettering(&skedaddle_rules::counted(miles.into(), "mile"), Font::Italic, 17.0, INK)
            .draw(drawing, start + at(length / 2.0, -16.0));
    }
}

fn encloses(ring: &[Point], point: Point) -> bool {
    let edges = ring.iter().zip(ring.iter().cycle().skip(1));
    let crossed = edges.filter(|&(a, b)| {
        (a.y > point.y) != (b.y > point.y)
            && point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y)
    });
    crossed.count() % 2 == 1
}

/// Hachures down both sides of a crest, darker on the slope that faces away from the north-west.
fn ridge(drawing: &mut Drawing, crest: &[Point]) {
    let length = length_of(crest);
    drawing.stroke(&line(crest), HILL.faded(0.55), SLOPE * 2.0).stroke(&line(crest), HILL, SLOPE);
    let mut strokes = Outline::default();
    let steps = (length / 3.6).clamp(1.0, 4000.0) as u16;
    for step in 0..=steps {
        let gone = length * f32::from(step) / f32::from(steps);
        let (top, _) = along(crest, gone);
        // The crest's small bends would make the strokes cross.
        let heading = (along(crest, (gone + 22.0).min(length)).0
            - along(crest, (gone - 22.0).max(0.0)).0)
            .unit();
        let mut rng = chance(top, 11);
        let height =
            (gone.min(length - gone) / 50.0).clamp(0.35, 1.0) * (0.85 + 0.2 * (gone / 31.0).sin());
        for down in [heading.across(), heading.across() * -1.0] {
            let weight = heading * (0.8 + 0.35 * (down.x + down.y));
            for (high, low) in [
                (2.5, rng.random_range(0.45..0.55)),
                (SLOPE * height * 0.6, rng.random_range(0.9..1.15)),
            ] {
                strokes = strokes.polygon(&[
                    top + down * (SLOPE * height * low),
                    top + down * high + weight,
                    top + down * high - weight,
                ]);
            }
        }
    }
    drawing.fill(&strokes, SEPIA.faded(0.8));
}
