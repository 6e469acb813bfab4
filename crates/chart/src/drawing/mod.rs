//! A drawing: vector shapes in the order that they are painted.

pub mod geometry;
pub mod lettering;
pub mod palette;
pub mod underlay;

use std::fmt::Write;

use tiny_skia::{
    FillRule, IntRect, LineCap, LineJoin, Paint, Path, PathBuilder, PathSegment, Pixmap, Stroke,
    StrokeDash, Transform,
};

use crate::drawing::geometry::at;
use crate::drawing::palette::Colour;
pub use geometry::{Area, HEX_HEIGHT, HEX_WIDTH, Point, centre};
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

pub(crate) fn rounded(middle: Point, size: Point, radius: f32) -> Outline {
    Outline::default().rounded(Area { min: middle - size * 0.5, max: middle + size * 0.5 }, radius)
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
        let transform = Transform::from_row(scale, 0.0, 0.0, scale, to.x, to.y);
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
        let [width, height] = [area.size().x, area.size().y]
            .map(|side| ((side * scale).round() as u32).clamp(1, 16_000));
        let pixmap =
            Pixmap::new(width, height).unwrap_or_else(|| unreachable!("the size is clamped"));
        let mut raster = Raster { pixmap, area, scale };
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

/// An area of the chart as pixels.
#[derive(Clone)]
pub struct Raster {
    pub(crate) pixmap: Pixmap,
    area: Area,
    scale: f32,
}

impl Raster {
    /// Paints a drawing over what is there.
    pub fn paint(&mut self, drawing: &Drawing) {
        let origin = self.area.min * -self.scale;
        let transform = Transform::from_row(self.scale, 0.0, 0.0, self.scale, origin.x, origin.y);
        for shape in drawing.0.iter().filter(|shape| shape.bounds().overlap(self.area).is_some()) {
            let mut paint = Paint::default();
            let [red, green, blue, alpha] = shape.colour.0;
            paint.set_color_rgba8(red, green, blue, alpha);
            if let Some(picture) = &shape.picture {
                paint.shader = picture.shader(self.scale, f32::from(alpha) / 255.0);
            }
            let Some(Pen { width, dash }) = shape.pen else {
                self.pixmap.fill_path(&shape.path, &paint, FillRule::Winding, transform, None);
                continue;
            };
            let dash = dash.and_then(|dash| StrokeDash::new(dash.into(), 0.0));
            let stroke = Stroke {
                width,
                dash,
                line_cap: LineCap::Round,
                line_join: LineJoin::Round,
                ..Stroke::default()
            };
            self.pixmap.stroke_path(&shape.path, &paint, &stroke, transform, None);
        }
    }

    /// The part of the chart that it shows.
    pub fn area(&self) -> Area {
        self.area
    }

    /// Cuts it into squares of at most `side` pixels, and keeps those with paint in them.
    pub fn patches(&self, side: u32) -> Vec<Self> {
        let [width, height] = self.size();
        let corners = (0..height)
            .step_by(side as usize)
            .flat_map(|y| (0..width).step_by(side as usize).map(move |x| (x, y)));
        let patches = corners.filter_map(|(x, y)| {
            let pixmap =
                self.pixmap.clone_rect(IntRect::from_xywh(x as i32, y as i32, side, side)?)?;
            let point =
                |x: u32, y: u32| self.area.min + at(x as f32, y as f32) * (1.0 / self.scale);
            let area =
                Area { min: point(x, y), max: point(x + pixmap.width(), y + pixmap.height()) };
            pixmap.data().iter().any(|&byte| byte != 0).then_some(Self {
                pixmap,
                area,
                scale: self.scale,
            })
        });
        patches.collect()
    }

    /// Its width and height in pixels.
    pub fn size(&self) -> [u32; 2] {
        [self.pixmap.width(), self.pixmap.height()]
    }

    /// Its pixels as a PNG file.
    pub fn to_png(&self) -> std::io::Result<Vec<u8>> {
        self.pixmap.encode_png().map_err(std::io::Error::other)
    }

    /// Its pixels, row by row, with opacity not multiplied in.
    pub fn into_rgba(self) -> Vec<u8> {
        let mut bytes = self.pixmap.take();
        for pixel in bytes.chunks_exact_mut(4).filter(|pixel| !matches!(pixel[3], 0 | 255)) {
            let alpha = u32::from(pixel[3]);
            for channel in &mut pixel[..3] {
                *channel = ((u32::from(*channel) * 255 + alpha / 2) / alpha) as u8;
            }
        }
        bytes
    }
}
