//! A drawing: vector shapes in the order that they are painted.

pub mod geometry;
pub mod lettering;
pub mod palette;
mod raster;
pub mod underlay;

use std::fmt::Write;

use tiny_skia::{Path, PathBuilder, PathSegment, Transform};

use crate::drawing::geometry::at;
use crate::drawing::palette::Colour;
pub use geometry::{Area, HEX_HEIGHT, HEX_WIDTH, Point, centre};
pub use raster::Raster;
use underlay::Placed;

/// Shapes that stay sharp at any size. Lettering is shapes too, so no font is needed to show it.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Drawing(Vec<Shape>);

#[derive(Debug, Clone, PartialEq)]
struct Shape {
    path: Path,
    colour: Colour,
    /// None fills the path.
    pen: Option<Pen>,
    /// What it says, if it is lettering.
    words: Option<String>,
    /// What fills it, if a picture does. Of its colour, only the opacity then counts.
    picture: Option<Box<Placed>>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
struct Pen {
    width: f32,
    dash: Option<[f32; 2]>,
}

/// An outline under construction. Many small figures in one are quicker to paint.
#[derive(Default, Clone)]
pub(crate) struct Outline(pub PathBuilder);

impl Outline {
    pub fn line(mut self, points: &[Point]) -> Self {
        for (place, point) in points.iter().enumerate() {
            if place == 0 {
                self.0.move_to(point.x, point.y);
            } else {
                self.0.line_to(point.x, point.y);
            }
        }
        self
    }

    pub fn polygon(self, points: &[Point]) -> Self {
        let mut outline = self.line(points);
        outline.0.close();
        outline
    }

    pub fn circle(mut self, middle: Point, radius: f32) -> Self {
        self.0.push_circle(middle.x, middle.y, radius);
        self
    }

    pub fn oval(mut self, middle: Point, radii: Point) -> Self {
        let corner = middle - radii;
        let rect = tiny_skia::Rect::from_xywh(corner.x, corner.y, radii.x * 2.0, radii.y * 2.0);
        if let Some(rect) = rect {
            self.0.push_oval(rect);
        }
        self
    }

    pub fn rounded(mut self, Area { min, max }: Area, radius: f32) -> Self {
        self.0.move_to(min.x + radius, min.y);
        let corners = [
            (at(max.x, min.y), at(1.0, 0.0)),
            (max, at(0.0, 1.0)),
            (at(min.x, max.y), at(-1.0, 0.0)),
            (min, at(0.0, -1.0)),
        ];
        for (corner, heading) in corners {
            let before = corner - heading * radius;
            let after = corner + heading.across() * radius;
            self.0.line_to(before.x, before.y);
            self.0.quad_to(corner.x, corner.y, after.x, after.y);
        }
        self.0.close();
        self
    }
}

pub(crate) fn line(points: &[Point]) -> Outline {
    Outline::default().line(points)
}

pub(crate) fn polygon(points: &[Point]) -> Outline {
    Outline::default().polygon(points)
}

pub(crate) fn circle(middle: Point, radius: f32) -> Outline {
    Outline::default().circle(middle, radius)
}

pub(crate) fn oval(middle: Point, radii: Point) -> Outline {
    Outline::default().oval(middle, radii)
}

pub(crate) fn rounded(middle: Point, size: Point, radius: f32) -> Outline {
    Outline::default().rounded(Area::about(middle, size), radius)
}

impl Drawing {
    fn add(&mut self, outline: &Outline, colour: Colour, pen: Option<Pen>) -> &mut Self {
        self.0.extend(outline.0.clone().finish().map(|path| Shape {
            path,
            colour,
            pen,
            words: None,
            picture: None,
        }));
        self
    }

    pub(crate) fn fill(&mut self, outline: &Outline, colour: Colour) -> &mut Self {
        self.add(outline, colour, None)
    }

    pub(crate) fn stroke(&mut self, outline: &Outline, colour: Colour, width: f32) -> &mut Self {
        self.add(outline, colour, Some(Pen { width, dash: None }))
    }

    pub(crate) fn dashed(
        &mut self,
        outline: &Outline,
        colour: Colour,
        width: f32,
        dash: [f32; 2],
    ) -> &mut Self {
        self.add(outline, colour, Some(Pen { width, dash: Some(dash) }))
    }

    pub(crate) fn words(&mut self, path: Path, colour: Colour, words: &str) {
        self.0.push(Shape { path, colour, pen: None, words: Some(words.into()), picture: None });
    }

    pub(crate) fn picture(&mut self, picture: &Placed, within: Area, opacity: f32) {
        let path = Outline::default().rounded(within, 0.0).0.finish();
        let colour = crate::drawing::palette::WHITE.faded(opacity);
        self.0.extend(path.map(|path| Shape {
            path,
            colour,
            pen: None,
            words: None,
            picture: Some(Box::new(picture.clone())),
        }));
    }

    /// Paints another drawing over this one.
    pub fn extend(&mut self, other: &Self) -> &mut Self {
        self.0.extend_from_slice(&other.0);
        self
    }

    /// Paints another drawing over this one, moved from its origin to `to`, scaled and faded.
    pub(crate) fn place(&mut self, other: &Self, to: Point, scale: f32, opacity: f32) -> &mut Self {
        self.transform(other, Transform::from_row(scale, 0.0, 0.0, scale, to.x, to.y), opacity)
    }

    /// The same by any `transform` that keeps its proportions.
    pub(crate) fn transform(
        &mut self,
        other: &Self,
        transform: Transform,
        opacity: f32,
    ) -> &mut Self {
        let scale = transform.sx.hypot(transform.ky);
        self.0.extend(other.0.iter().filter_map(|shape| {
            Some(Shape {
                path: shape.path.clone().transform(transform)?,
                colour: shape.colour.faded(opacity),
                pen: shape.pen.map(|pen| Pen {
                    width: pen.width * scale,
                    dash: pen.dash.map(|dash| dash.map(|part| part * scale)),
                }),
                words: shape.words.clone(),
                picture: None,
            })
        }));
        self
    }

    /// All that it covers, unless it is empty.
    pub fn bounds(&self) -> Option<Area> {
        self.0.iter().map(Shape::bounds).reduce(Area::union)
    }

    /// Paints an area of it, at `scale` pixels to the chart's unit.
    pub fn raster(&self, area: Area, scale: f32) -> Raster {
        let mut raster = Raster::blank(area, scale);
        raster.paint(self);
        raster
    }

    pub(crate) fn to_svg(&self, area: Area) -> String {
        let min = area.min;
        let size = area.size();
        let mut svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"{:.1} {:.1} {w:.1} {h:.1}\" width=\"{w:.0}\" height=\"{h:.0}\" \
             stroke-linecap=\"round\" stroke-linejoin=\"round\">\n",
            min.x,
            min.y,
            w = size.x,
            h = size.y,
        );
        svg.extend(
            self.0.iter().filter(|shape| shape.bounds().overlap(area).is_some()).map(Shape::to_svg),
        );
        svg + "</svg>\n"
    }
}

impl Shape {
    fn bounds(&self) -> Area {
        let bounds = self.path.bounds();
        let area =
            Area { min: at(bounds.left(), bounds.top()), max: at(bounds.right(), bounds.bottom()) };
        area.grown(self.pen.map_or(0.0, |pen| pen.width / 2.0) + 1.0)
    }

    fn to_svg(&self) -> String {
        if let Some(picture) = &self.picture {
            return picture.to_svg();
        }
        let mut data = String::new();
        for segment in self.path.segments() {
            let (letter, points) = match segment {
                PathSegment::MoveTo(to) => ('M', vec![to]),
                PathSegment::LineTo(to) => ('L', vec![to]),
                PathSegment::QuadTo(a, to) => ('Q', vec![a, to]),
                PathSegment::CubicTo(a, b, to) => ('C', vec![a, b, to]),
                PathSegment::Close => ('Z', vec![]),
            };
            data.push(letter);
            for point in points {
                let _ = write!(data, "{:.1} {:.1} ", point.x, point.y);
            }
        }
        let [red, green, blue, alpha] = self.colour.0;
        let colour = format!("#{red:02x}{green:02x}{blue:02x}");
        let opacity = f32::from(alpha) / 255.0;
        let paint = match self.pen {
            None => format!("fill=\"{colour}\" fill-opacity=\"{opacity:.2}\""),
            Some(Pen { width, dash }) => {
                let dash = dash
                    .map(|[on, off]| format!(" stroke-dasharray=\"{on:.1} {off:.1}\""))
                    .unwrap_or_default();
                format!(
                    "fill=\"none\" stroke=\"{colour}\" stroke-opacity=\"{opacity:.2}\" stroke-width=\"{width:.1}\"{dash}"
                )
            }
        };
        // The words go with their outlines, for searching and for screen readers.
        let escape = |words: &String| {
            words
                .replace('&', "&amp;")
                .replace('<', "&lt;")
                .replace('>', "&gt;")
                .replace(['\u{fffe}', '\u{ffff}'], "")
        };
        let title = self
            .words
            .as_ref()
            .map(|words| format!("<title>{}</title>", escape(words)))
            .unwrap_or_default();
        format!("<path {paint} d=\"{}\">{title}</path>\n", data.trim_end())
    }
}
