//! Pictures as files, in the same look as the window and with no GPU.

mod episodes;
mod film;
mod reel;

use std::io::{self, Write};
use std::path::Path;

use skedaddle_rules::Position;

pub use episodes::Episode;
use film::Film;
pub use reel::Reel;

use crate::drawing::geometry::at;
use crate::drawing::lettering::{Font, Lettering, lettering};
use crate::drawing::palette::{FRAME, PAPER};
use crate::drawing::{Area, Drawing, Outline, Point, Raster};
use crate::ground::{Graticule, bare_ground};
use crate::scene::{Layers, Scene};

/// The kinds of picture file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[expect(missing_docs)]
#[non_exhaustive]
pub enum Format {
    Png,
    Svg,
    Gif,
}

impl Format {
    /// The kind that a file's name asks for.
    pub fn of(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        [Self::Png, Self::Svg, Self::Gif]
            .into_iter()
            .find(|format| extension.eq_ignore_ascii_case(format.extension()))
    }

    /// How its files' names end.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Png => "png",
            Self::Svg => "svg",
            Self::Gif => "gif",
        }
    }
}

/// Part of a map, with a title above it and room for a caption below.
pub struct Picture {
    backdrop: Drawing,
    /// Whether it is of one side's view, and so partly shaded.
    veiled: bool,
    name: String,
    /// The part of the map that is shown.
    view: Area,
    /// How much larger than usual the title and caption are, on a large map.
    lettering: f32,
}

impl Picture {
    /// The whole map, or the part round some action.
    pub fn new(position: &Position, action: Option<Area>) -> Self {
        let scenario = position.scenario();
        let sheet = Area::of_map(position.map()).grown(10.0);
        let view = widened(action.map_or(sheet, |action| action.grown(115.0)), sheet);
        let backdrop = bare_ground(scenario, Graticule { grid: true, numbers: true });
        Self {
            backdrop,
            veiled: position.viewer().is_some(),
            name: scenario.name.clone(),
            view,
            lettering: (view.size().x / 800.0).max(1.0),
        }
    }

    /// The whole map with its counters and nothing else, as large as fits in so many pixels.
    pub fn thumbnail(position: &Position, [width, height]: [f32; 2]) -> Raster {
        let sheet = Area::of_map(position.map()).grown(10.0);
        let mut raster =
            bare_ground(position.scenario(), Graticule { grid: false, numbers: false })
                .raster(sheet, (width / sheet.size().x).min(height / sheet.size().y).max(0.01));
        raster.paint(
            &Scene::still(position, Layers { threats_to: None, barred: false })
                .drawing(position.map(), sheet),
        );
        raster
    }

    fn page(&self) -> Area {
        Area {
            min: self.view.min - at(0.0, 36.0 * self.lettering),
            max: self.view.max + at(0.0, 44.0 * self.lettering),
        }
    }

    /// A scene, with the bars that hold its title and caption.
    fn foreground(&self, position: &Position, scene: &Scene) -> Drawing {
        let mut drawing = scene.drawing(position.map(), self.view);
        let page = self.page();
        let view = self.view;
        let size = self.lettering;
        let bars = [
            Area { min: page.min, max: at(view.max.x, view.min.y) },
            Area { min: at(view.min.x, view.max.y), max: page.max },
        ];
        for bar in bars {
            drawing.fill(&Outline::default().rounded(bar.grown(1.0), 0.0), FRAME);
        }
        let margin = 12.0 * size;
        let width = page.size().x - 24.0 * size;
        let y = bars[0].middle().y;
        let whose = position.viewer().map(|side| format!("{side} view · ")).unwrap_or_default();
        let when = whose + &position.scenario().date_and_time(position.hour());
        Lettering {
            anchor: 0.0,
            widest: width * 0.6,
            ..lettering(&self.name, Font::Serif, 22.0 * size, PAPER)
        }
        .draw(&mut drawing, at(page.min.x + margin, y));
        Lettering { anchor: 1.0, ..lettering(&when, Font::Sans, 13.0 * size, PAPER) }
            .draw(&mut drawing, at(page.max.x - margin, y));
        let caption =
            |words| Lettering { widest: width, ..lettering(words, Font::Sans, 13.0 * size, PAPER) };
        let middle = scene
            .caption
            .match_indices(' ')
            .map(|(at, _)| at)
            .min_by_key(|at| at.abs_diff(scene.caption.len() / 2));
        match middle.filter(|_| caption(&scene.caption).width() > width) {
            None => caption(&scene.caption).draw(&mut drawing, bars[1].middle()),
            Some(middle) => {
                caption(&scene.caption[..middle])
                    .draw(&mut drawing, bars[1].middle() - at(0.0, 9.0 * size));
                caption(&scene.caption[middle + 1..])
                    .draw(&mut drawing, bars[1].middle() + at(0.0, 9.0 * size));
            }
        }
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
        let page = self.page();
        let foreground = self.foreground(position, scene);
        let whole = || self.backdrop.clone().extend(&foreground).clone();
        match format {
            Format::Svg => out.write_all(whole().to_svg(page).as_bytes()),
            Format::Png => out.write_all(&whole().raster(page, self.scale(2400.0, 1.6)).to_png()?),
            Format::Gif => Film::new(self, out)?.still(position, scene, 1.0)?.finish(),
        }
    }

    /// Pixels to the chart's unit, for a picture whose longer side is at most `longest`.
    fn scale(&self, longest: f32, largest: f32) -> f32 {
        (longest / self.page().size().x.max(self.page().size().y)).min(largest)
    }
}

/// An area made wide enough for a caption, and slid to lie on the sheet as far as it can.
fn widened(area: Area, sheet: Area) -> Area {
    let size = at(
        area.size().x.min(sheet.size().x).max(520.0),
        area.size().y.max(340.0).min(sheet.size().y),
    );
    let slide = |middle: f32, size: f32, low: f32, high: f32| match high - low {
        room if room <= size => f32::midpoint(low, high),
        _ => middle.clamp(low + size / 2.0, high - size / 2.0),
    };
    let middle = area.middle();
    let middle = Point {
        x: slide(middle.x, size.x, sheet.min.x, sheet.max.x),
        y: slide(middle.y, size.y, sheet.min.y, sheet.max.y),
    };
    Area { min: middle - size * 0.5, max: middle + size * 0.5 }
}
