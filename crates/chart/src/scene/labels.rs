//! Words on the map, each set where it hides no counter and no other words.

use skedaddle_rules::{Hex, Map, Scenario};

use crate::drawing::geometry::at;
use crate::drawing::lettering::{Font, Lettering, lettering};
use crate::drawing::palette::{Colour, GOLD, INK, PAPER, WHITE};
use crate::drawing::{Area, Drawing, Point, centre};
use crate::drawing::{circle, line, oval};
use crate::ground::{Graticule, bare_ground, limit_sign};
use crate::marks::{self, Tile};
use crate::scene::Scene;

/// Half the side of a lone counter, with its badges.
const COUNTER: f32 = 28.0;

/// A few words about a hex.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Label {
    pub words: String,
    pub hex: Hex,
    pub colour: Colour,
    /// Where it would best stand, from the middle of the hex.
    pub best: Point,
    /// A step's number, which keeps to the hex wherever the words go.
    pub number: Option<u8>,
    /// Their faces go before the words.
    pub dice: Vec<u8>,
    /// What it says instead if there is no room for its words close by. That may be nothing.
    pub brief: Option<String>,
    /// It would mean nothing to someone who has not read the rules.
    pub is_technical: bool,
}

impl Label {
    pub fn above(words: impl Into<String>, hex: Hex, colour: Colour) -> Self {
        Self {
            words: words.into(),
            hex,
            colour,
            best: at(0.0, -39.0),
            number: None,
            dice: Vec::new(),
            brief: None,
            is_technical: false,
        }
    }

    /// One for the middle of its hex, if nobody stands there.
    pub fn within(words: impl Into<String>, hex: Hex, colour: Colour) -> Self {
        Self { best: Point::default(), ..Self::above(words, hex, colour) }
    }

    fn drawing(&self) -> Drawing {
        let mut drawing = Drawing::default();
        if !self.words.is_empty() {
            drawing = marks::note(&self.words, Point::default(), self.colour);
        }
        let left = drawing.bounds().map_or(0.0, |bounds| bounds.min.x);
        for (place, &face) in (0u8..).zip(self.dice.iter().rev()) {
            drawing.extend(&marks::die(face, at(left - 12.0 - 24.0 * f32::from(place), 0.0)));
        }
        drawing
    }
}

/// The ground that is spoken for, each part with how bad it would be to cover it.
struct Room<'a> {
    map: &'a Map,
    taken: Vec<(Area, f32)>,
    page: Area,
}

impl Room<'_> {
    /// A step's number, in the middle of its hex, or at the hex's edge if a unit stands there.
    fn set_number(&mut self, number: u8, hex: Hex, is_held: bool, size: f32) -> Drawing {
        let mut disc = Drawing::default();
        disc.fill(&circle(Point::default(), 10.0), WHITE).fill(&circle(Point::default(), 8.8), INK);
        lettering(&number.to_string(), Font::Bold, 12.0, WHITE).draw(&mut disc, Point::default());
        let middle = centre(self.map, hex) - at(if is_held { 31.0 } else { 0.0 }, 0.0);
        self.take(Area::about(middle, at(20.0, 20.0) * size), &disc, size)
    }

    /// A label in its place, after the line that leads to it if it is crowded away from its hex.
    fn set_label(&mut self, label: &Label, size: f32) -> [Drawing; 2] {
        let best = if label.number.is_some() { at(0.0, 19.5 * size) } else { label.best };
        let (home, drawing) = (centre(self.map, label.hex), label.drawing());
        let (area, hidden) = self.find(&drawing, size, label.hex, best);
        let strays =
            !area.grown(COUNTER + 6.0).contains(home) || (area.middle() - home).length() > 50.0;
        if let Some(words) = label.brief.clone().filter(|_| hidden > 150.0 || strays) {
            return self.set_label(&Label { words, brief: None, ..label.clone() }, size);
        }
        let mut leader = Drawing::default();
        if strays && drawing.bounds().is_some() {
            let end = home.towards(area.middle(), 22.0 / (area.middle() - home).length());
            let line = line(&[area.middle(), end]);
            leader.stroke(&line, WHITE, 3.4).fill(&circle(end, 3.8), WHITE);
            leader.stroke(&line, label.colour, 1.6).fill(&circle(end, 2.8), label.colour);
        }
        [leader, self.take(area, &drawing, size)]
    }

    fn take(&mut self, area: Area, drawing: &Drawing, size: f32) -> Drawing {
        let mut placed = Drawing::default();
        let Some(bounds) = drawing.bounds() else { return placed };
        self.taken.push((area, 3.0));
        placed.place(drawing, area.middle() - bounds.middle() * size, size, 1.0);
        placed
    }

    /// The clearest place, and how much a drawing would hide there.
    fn find(&self, drawing: &Drawing, size: f32, hex: Hex, best: Point) -> (Area, f32) {
        let bounds = drawing.bounds().unwrap_or_default().grown(-1.0);
        let half = bounds.size() * (size / 2.0);
        let home = centre(self.map, hex);
        let around = Area { min: home - half, max: home + half }.grown(half.x + 120.0);
        let near: Vec<_> =
            self.taken.iter().filter(|(area, _)| area.overlap(around).is_some()).collect();

        let (beside, line) = (COUNTER + half.x + 1.0, COUNTER + half.y + 1.0);
        let slid = (half.x - COUNTER).max(14.0);
        let across = [0.0, slid, -slid, beside, -beside];
        let down = [
            -line,
            line,
            0.0,
            -18.0,
            18.0,
            -line - half.y * 2.0,
            line + half.y * 2.0,
            -line * 2.0,
            line * 2.0,
        ];
        let offsets = across.into_iter().flat_map(|x| down.map(|y| at(x, y)));
        let on_page = |offset: Point| {
            let (low, high, to) = (self.page.min + half, self.page.max - half, home + offset);
            at(to.x.min(high.x).max(low.x), to.y.min(high.y).max(low.y))
        };
        let area = |middle: Point| Area { min: middle - half, max: middle + half };
        let hidden = |middle: Point| {
            let parts = near
                .iter()
                .filter_map(|(other, weight)| Some((area(middle).overlap(*other)?.size(), weight)));
            parts.map(|(size, weight)| size.x * size.y * weight).sum::<f32>()
        };
        let cost = |&middle: &Point| {
            hidden(middle) + (middle - home).length() * 2.0 + (middle - home - best).length()
        };
        let places = [best].into_iter().chain(offsets).map(on_page);
        let middle = places.min_by(|a, b| cost(a).total_cmp(&cost(b))).unwrap_or(home);
        (area(middle), hidden(middle))
    }
}

/// The ground with the names of places.
pub fn ground(scenario: &Scenario, graticule: Graticule) -> Drawing {
    let mut drawing = bare_ground(scenario, graticule);
    let names = Scene::default().lettered(&scenario.map, Area::of_map(&scenario.map), 1.0);
    names.under.iter().for_each(|name| _ = drawing.extend(name));
    drawing
}

impl Scene {
    /// Puts a few words by a hex.
    pub fn label(&mut self, words: impl Into<String>, hex: Hex, colour: Colour) {
        self.add_label(Label::above(words, hex, colour));
    }

    /// The same, in the middle of the hex if that is free.
    pub fn label_within(&mut self, words: impl Into<String>, hex: Hex, colour: Colour) {
        self.add_label(Label::within(words, hex, colour));
    }

    /// Leaves out threats, odds, dice and the reasons for steps.
    pub(crate) fn spare_the_rules(&mut self) {
        self.tiles.retain(|&(_, tile)| tile == Tile::Target);
        self.labels.retain(|label| !label.is_technical);
        self.labels.iter_mut().for_each(|label| label.dice.clear());
    }

    /// Two units that do the same in one hex need only one.
    pub(super) fn add_label(&mut self, label: Label) {
        if !self.labels.contains(&label) {
            self.labels.push(label);
        }
    }

    /// Turns the labels and the map's place names into marks within a `page`, `size` times as large
    /// as usual. The names are for a [bare ground](crate::bare_ground).
    pub fn lettered(&self, map: &Map, page: Area, size: f32) -> Self {
        let mut scene = Self { labels: Vec::new(), ..self.clone() };
        // A counter on the move is passed over, or the words would dance about as it went by.
        let resting = self.counters.iter().map(|counter| {
            let at = if (counter.at - centre(map, counter.hex)).length() < 36.0 {
                counter.at
            } else {
                centre(map, counter.hex)
            };
            Area::about(at, counter.room).grown(2.0)
        });
        let signs = map.sites().iter().map(|site| site.hexes[0]);
        let exits = skedaddle_rules::Side::BOTH
            .into_iter()
            .flat_map(|side| map.exits(side).iter().copied());
        let signs = signs.chain(exits).map(|hex| (Area::square(centre(map, hex), 14.0), 0.5));
        let limits =
            map.survey().bridges.iter().map(|bridge| Area::square(limit_sign(map, bridge), 10.0));
        let kept: Vec<Area> = self.signs.iter().copied().chain(limits).collect();
        let signs = signs.chain(kept.iter().map(|&area| (area, 6.0)));
        let sheet = Area::of_map(map);
        let mut room =
            Room { map, taken: resting.map(|area| (area, 4.0)).chain(signs).collect(), page };

        let name = |name| {
            let mut drawing = Drawing::default();
            Lettering {
                halo: Some(PAPER.faded(0.9)),
                widest: 190.0,
                ..lettering(name, Font::Serif, 17.0, INK)
            }
            .draw(&mut drawing, Point::default());
            drawing
        };
        // What is happening has the first choice of room, and a place's name makes way for it.
        let labels =
            self.labels.iter().filter(|label| page.grown(40.0).contains(centre(map, label.hex)));
        let numbers = labels.clone().filter_map(|label| {
            let is_held = self.counters.iter().any(|counter| counter.hex == label.hex);
            Some(room.set_number(label.number?, label.hex, is_held, size))
        });
        let numbers: Vec<Drawing> = numbers.collect();
        let (leaders, labels): (Vec<_>, Vec<_>) =
            labels.map(|label| room.set_label(label, size).into()).unzip();
        let is_drawn = |mark: &Drawing| mark.bounds().is_some();
        // One that ended on a plate would strike out its strength.
        let layer = if self.figures.is_empty() { &mut scene.over } else { &mut scene.under };
        layer.extend(leaders.into_iter().filter(is_drawn));
        scene.over.extend(labels.into_iter().chain(numbers).filter(is_drawn));
        room.page = sheet;
        room.taken.extend(kept.iter().map(|&area| (area, 1000.0)));
        let places = map.survey().places.iter();
        for (hex, words) in places.filter(|(hex, _)| page.grown(160.0).contains(centre(map, *hex)))
        {
            let name = name(words);
            let (area, _) = room.find(&name, size.sqrt(), *hex, at(0.0, 26.0));
            // One that is hemmed in on all sides is left out.
            if kept.iter().all(|sign| sign.overlap(area).is_none()) {
                scene.under.push(room.take(area, &name, size.sqrt()));
            }
        }
        for counter in
            self.counters.iter().filter(|counter| counter.face.selected && counter.is_plate())
        {
            let base =
                oval(counter.at + at(0.0, 5.0), at(counter.room.x * 0.58, counter.room.y * 0.36));
            scene.under.push(
                Drawing::default().fill(&base, GOLD.faded(0.55)).stroke(&base, INK, 1.0).clone(),
            );
        }
        scene
    }
}

#[cfg(test)]
mod tests {
    use skedaddle_rules::{Survey, Terrain};

    use super::*;

    #[test]
    fn words_keep_off_counters_and_each_other_and_on_the_page() {
        let hex = |column, row| Hex::new(column, row).unwrap();
        let map = &Map::new(Survey::new(hex(1, 1), hex(9, 9), vec![Terrain::Clear; 81]));
        let page =
            Area { min: centre(map, hex(1, 1)) - at(40.0, 35.0), max: centre(map, hex(9, 9)) };
        let counter = |hex| Area { min: centre(map, hex), max: centre(map, hex) }.grown(COUNTER);
        let counters = [hex(1, 1), hex(2, 1), hex(4, 3), hex(4, 4), hex(5, 4)].map(counter);
        let mut room = Room { map, taken: counters.map(|area| (area, 4.0)).into(), page };
        let mut all = counters.to_vec();
        for hex in [hex(1, 1), hex(4, 4), hex(4, 4), hex(5, 4)] {
            let label = Label::above("Stragglers gathered", hex, INK);
            let area = room.set_label(&label, 1.0)[1].bounds().unwrap().grown(-1.5);
            assert!(
                page.contains(area.min) && all.iter().all(|other| other.overlap(area).is_none()),
                "{hex}"
            );
            all.push(area);
        }
    }

    #[test]
    fn a_label_that_is_crowded_out_points_back_to_its_hex() {
        let hex = |column, row| Hex::new(column, row).unwrap();
        let map = &Map::new(Survey::new(hex(1, 1), hex(9, 9), vec![Terrain::Clear; 81]));
        let home = centre(map, hex(5, 5));
        let around = |half| Area { min: home, max: home }.grown(half);
        let mut room = Room { map, taken: vec![(around(65.0), 4.0)], page: Area::of_map(map) };
        let [drawn, _] = room.set_label(&Label::above("Take post", hex(5, 5), INK), 1.0);
        assert!(room.taken[1].0.overlap(around(60.0)).is_none());
        assert!(drawn.bounds().unwrap().overlap(around(COUNTER)).is_some());
    }
}
