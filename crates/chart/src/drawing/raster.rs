//! Drawings as pixels.

use tiny_skia::{
    FillRule, IntRect, LineCap, LineJoin, Paint, Pixmap, PixmapPaint, Stroke, StrokeDash, Transform,
};

use super::geometry::at;
use super::{Area, Drawing, Pen, Point};

/// An area of the chart as pixels.
#[derive(Clone)]
pub struct Raster {
    pub(crate) pixmap: Pixmap,
    area: Area,
    scale: f32,
}

impl Raster {
    pub(super) fn blank(area: Area, scale: f32) -> Self {
        let [width, height] = [area.size().x, area.size().y]
            .map(|side| ((side * scale).round() as u32).clamp(1, 16_000));
        let pixmap =
            Pixmap::new(width, height).unwrap_or_else(|| unreachable!("the size is clamped"));
        Self { pixmap, area, scale }
    }

    /// Lays another of the same scale over it, with that one's origin at the pixel nearest `to`.
    pub(crate) fn stamp(&mut self, other: &Self, to: Point, opacity: f32) {
        let corner = (to + other.area.min - self.area.min) * self.scale;
        let [x, y] = [corner.x, corner.y].map(|part| part.round() as i32);
        let paint = PixmapPaint { opacity, ..PixmapPaint::default() };
        self.pixmap.draw_pixmap(x, y, other.pixmap.as_ref(), &paint, Transform::identity(), None);
    }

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

    /// Cut or padded to an exact size, which rounding may have missed by a pixel.
    pub(crate) fn cropped(self, [width, height]: [u32; 2]) -> Self {
        let Some(mut pixmap) = Pixmap::new(width, height) else { return self };
        pixmap.draw_pixmap(
            0,
            0,
            self.pixmap.as_ref(),
            &PixmapPaint::default(),
            Transform::identity(),
            None,
        );
        Self { pixmap, ..self }
    }

    pub(crate) fn scale(&self) -> f32 {
        self.scale
    }

    /// The part of the chart that it shows.
    pub fn area(&self) -> Area {
        self.area
    }

    /// Cuts it into squares of at most `side` pixels, and keeps the painted part of each.
    pub fn patches(&self, side: u32) -> Vec<Self> {
        let [width, height] = self.size();
        let corners = (0..height)
            .step_by(side as usize)
            .flat_map(|y| (0..width).step_by(side as usize).map(move |x| (x, y)));
        corners
            .filter_map(|(x, y)| {
                self.part(IntRect::from_xywh(x as i32, y as i32, side, side)?)?.painted()
            })
            .collect()
    }

    /// Without its empty margins, for which a software renderer would pay.
    pub(crate) fn trimmed(self) -> Self {
        self.painted().unwrap_or(self)
    }

    /// The least part that has all its paint, if it has any.
    fn painted(&self) -> Option<Self> {
        let width = self.pixmap.width() as i32;
        let pixels = (0..).zip(self.pixmap.pixels()).filter(|(_, pixel)| pixel.alpha() > 0);
        let places =
            pixels.map(|(place, _)| [place % width, place / width, place % width, place / width]);
        let [left, top, right, bottom] =
            places.reduce(|a, b| [a[0].min(b[0]), a[1], a[2].max(b[2]), b[3]])?;
        self.part(IntRect::from_ltrb(left, top, right + 1, bottom + 1)?)
    }

    fn part(&self, pixels: IntRect) -> Option<Self> {
        let pixmap = self.pixmap.clone_rect(pixels)?;
        let min = self.area.min + at(pixels.x() as f32, pixels.y() as f32) * (1.0 / self.scale);
        let max = min + at(pixmap.width() as f32, pixmap.height() as f32) * (1.0 / self.scale);
        Some(Self { pixmap, area: Area { min, max }, scale: self.scale })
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
