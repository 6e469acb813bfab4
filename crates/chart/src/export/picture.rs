//! A page: part of the map, with a title above it and a caption below.

use std::io::{self, Write};
use std::sync::Arc;

use skedaddle_rules::{Position, Scenario, Side};

use super::Format;
use super::film::Film;
use crate::drawing::geometry::at;
use crate::drawing::lettering::{Font, Lettering, lettering};
use crate::drawing::palette::{FRAME, GOLD, PAPER};
use crate::drawing::{Area, Drawing, Outline, Point, Raster};
use crate::ground::{Graticule, bare_ground};
use crate::scene::{Layers, Scene};

/// The heights of the bars, at the usual size of lettering. A story's foot has a heading too.
const HEAD: f32 = 36.0;
const FOOT: f32 = 44.0;
const STORY_FOOT: f32 = 72.0;

/// What a story says under one of its shots.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Words {
    /// A few words, large.
    pub heading: String,
    /// A figure to set opposite them.
    pub aside: String,
    /// A sentence or three.
    pub caption: String,
}

/// Part of a map, with room for words round it.
#[derive(Clone)]
pub struct Picture {
    ground: Arc<Drawing>,
    pub(super) scenario: Arc<Scenario>,
    /// The side whose view it is, which is then partly shaded.
    pub(super) viewer: Option<Side>,
    /// The part of the map that is shown.
    pub(super) view: Area,
    /// How much larger than usual the title and caption are, on a large map.
    lettering: f32,
    /// In a story they stand in place of the scene's caption.
    pub(super) words: Option<Words>,
}

impl Picture {
    /// The whole map, or the part round some action.
    pub fn new(position: &Position, action: Option<Area>) -> Self {
        let sheet = Area::of_map(position.map()).grown(10.0);
        let area = action.map_or(sheet, |action| action.grown(115.0));
        // It has to be wide enough for a caption.
        let size = at(
            area.size().x.min(sheet.size().x).max(520.0),
            area.size().y.max(340.0).min(sheet.size().y),
        );
        let view = Area::about(area.middle(), size).slid_onto(sheet);
        Self { view, lettering: (size.x / 800.0).max(1.0), ..Self::blank(position, true) }
    }

    /// Until it is given a view. A story has no `graticule`, which only a player needs.
    pub(super) fn blank(position: &Position, graticule: bool) -> Self {
        let scenario = position.scenario().clone();
        Self {
            ground: bare_ground(&scenario, Graticule { grid: graticule, numbers: graticule })
                .into(),
            scenario,
            viewer: position.viewer(),
            view: Area::default(),
            lettering: 1.0,
            words: None,
        }
    }

    /// The whole of a campaign's map, whose `ground` is not its scenario's.
    pub(crate) fn of_sheet(
        scenario: Arc<Scenario>,
        viewer: Option<Side>,
        ground: Drawing,
        sheet: Area,
    ) -> Self {
        let view = sheet.grown(10.0);
        let lettering = (view.size().x / 800.0).max(view.size().y / 1100.0).max(1.0);
        Self { ground: ground.into(), scenario, viewer, view, lettering, words: None }
    }

    /// A battle's map on a page of the same shape as this one, so that one film can show both.
    pub(crate) fn visiting(&self, battle: &Position) -> Self {
        let (field, own) = (Area::of_map(battle.map()).grown(10.0), self.view.size());
        let zoom = (field.size().x / own.x).max(field.size().y / own.y);
        let view = Area::about(field.middle(), own * zoom);
        Self { view, lettering: self.lettering * zoom, ..Self::blank(battle, true) }
    }

    /// A shot in a story. Its words are the same size on the page, however wide the view.
    pub(super) fn telling(&self, view: Area, words: &Words) -> Self {
        Self { view, lettering: view.size().x / 720.0, words: Some(words.clone()), ..self.clone() }
    }

    /// The whole map with its counters and nothing else, as large as fits in so many pixels.
    pub fn thumbnail(position: &Position, [width, height]: [f32; 2]) -> Raster {
        let sheet = Area::of_map(position.map()).grown(10.0);
        let mut raster =
            bare_ground(position.scenario(), Graticule { grid: false, numbers: false })
                .raster(sheet, (width / sheet.size().x).min(height / sheet.size().y).max(0.01));
        let scene = Scene::still(position, Layers::default()).lettered(position.map(), sheet, 1.0);
        raster.paint(&scene.drawing(position.map(), sheet));
        raster
    }

    pub(super) fn page(&self) -> Area {
        let foot = if self.words.is_some() { STORY_FOOT } else { FOOT };
        Area {
            min: self.view.min - at(0.0, HEAD * self.lettering),
            max: self.view.max + at(0.0, foot * self.lettering),
        }
    }

    /// Pixels to the chart's unit, for a picture whose longer side is at most `longest`.
    pub(super) fn scale(&self, longest: f32, largest: f32) -> f32 {
        (longest / self.page().size().x.max(self.page().size().y)).min(largest)
    }

    /// All that lies under a scene.
    pub(super) fn backdrop(&self, scale: f32) -> Raster {
        let mut raster = self.surround().raster(self.page(), scale);
        raster.paint(&self.ground);
        raster
    }

    /// What shows where the page is larger than the map.
    fn surround(&self) -> Drawing {
        Drawing::default()
            .fill(&Outline::default().rounded(self.page().grown(4.0), 0.0), FRAME)
            .clone()
    }

    /// A scene with its words in their places.
    pub(super) fn lettered(&self, scene: &Scene) -> Scene {
        let size = if self.words.is_some() { (self.lettering * 1.1).max(0.75) } else { 1.0 };
        let mut scene = scene.lettered(&self.scenario.map, self.view, size);
        scene.fit_plates(if self.words.is_some() {
            1.25 / self.lettering
        } else {
            self.film_scale(true)
        });
        scene
    }

    /// The bars that hold the title and the caption.
    pub(super) fn bars(&self, hour: u32, caption: &str) -> Drawing {
        let (mut drawing, page, view, size) =
            (Drawing::default(), self.page(), self.view, self.lettering);
        let head = Area { min: page.min, max: at(view.max.x, view.min.y) };
        let foot = Area { min: at(view.min.x, view.max.y), max: page.max };
        for bar in [head, foot] {
            drawing.fill(&Outline::default().rounded(bar.grown(1.0), 0.0), FRAME);
        }
        let width = page.size().x - 24.0 * size;
        let mut opposite = |left: Lettering, right: &str, y: f32| {
            let right =
                Lettering { anchor: 1.0, ..lettering(right, Font::Sans, 13.0 * size, PAPER) };
            right.draw(&mut drawing, at(page.max.x - 12.0 * size, y));
            Lettering { anchor: 0.0, widest: width - right.width() - 12.0 * size, ..left }
                .draw(&mut drawing, at(page.min.x + 12.0 * size, y));
        };
        let whose = self.viewer.map(|side| format!("{side} view · ")).unwrap_or_default();
        let name = lettering(&self.scenario.name, Font::Serif, 22.0 * size, PAPER);
        opposite(name, &(whose + &self.scenario.date_and_time(hour)), head.middle().y);
        let set =
            |words| Lettering { widest: width, ..lettering(words, Font::Sans, 13.0 * size, PAPER) };
        let Some(words) = &self.words else {
            paragraph(&mut drawing, set(caption), foot.middle());
            return drawing;
        };
        let heading = lettering(&words.heading, Font::Serif, 20.0 * size, GOLD);
        opposite(heading, &words.aside, foot.min.y + 16.0 * size);
        let start = at(page.min.x + 12.0 * size, foot.min.y + 48.0 * size);
        paragraph(&mut drawing, Lettering { anchor: 0.0, ..set(&words.caption) }, start);
        drawing
    }

    /// Writes one moment. A GIF of it has one frame.
    pub fn write(
        &self,
        position: &Position,
        scene: &Scene,
        format: Format,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        self.write_at(position.hour(), scene, format, out)
    }

    pub(crate) fn write_at(
        &self,
        hour: u32,
        scene: &Scene,
        format: Format,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let whole = || {
            let mut drawing = self.surround();
            drawing
                .extend(&self.ground)
                .extend(&self.lettered(scene).drawing(&self.scenario.map, self.view));
            drawing.extend(&self.bars(hour, &scene.caption));
            drawing
        };
        // Figures have more to show.
        let largest = if scene.figures.is_empty() { 1.6 } else { 2.4 };
        match format {
            Format::Svg => out.write_all(whole().to_svg(self.page()).as_bytes()),
            Format::Png => {
                out.write_all(&whole().raster(self.page(), self.scale(2400.0, largest)).to_png()?)
            }
            Format::Gif => {
                let mut film = Film::new(self, self.film_scale(!scene.figures.is_empty()), out)?;
                film.show(self, hour, scene.clone(), 1.0)?;
                film.finish()
            }
        }
    }

    pub(crate) fn film_scale(&self, figures: bool) -> f32 {
        if figures { self.scale(1400.0, 1.7) } else { self.scale(1150.0, 1.3) }
    }
}

/// Sets words in one line if they fit, and otherwise in two that are as even as can be.
fn paragraph(drawing: &mut Drawing, whole: Lettering, to: Point) {
    let words = whole.words;
    let spaces = words.match_indices(' ').map(|(at, _)| at);
    match spaces
        .min_by_key(|at| at.abs_diff(words.len() / 2))
        .filter(|_| whole.width() > whole.widest)
    {
        None => whole.draw(drawing, to),
        Some(middle) => {
            let step = at(0.0, whole.size * 0.7);
            Lettering { words: &words[..middle], ..whole }.draw(drawing, to - step);
            Lettering { words: &words[middle + 1..], ..whole }.draw(drawing, to + step);
        }
    }
}
