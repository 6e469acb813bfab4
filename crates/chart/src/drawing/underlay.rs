//! A designer's own picture, laid on the chart by its two pins.

use std::fmt;
use std::io::Cursor;
use std::sync::{Arc, Mutex, PoisonError};

use base64::prelude::*;
use image::{DynamicImage, ImageDecoder, ImageReader, RgbaImage, imageops};
use skedaddle_rules::{Map, Underlay};
use tiny_skia::{FilterQuality, IntSize, Pattern, Pixmap, Shader, SpreadMode, Transform};

use crate::drawing::geometry::at;
use crate::drawing::{Point, centre};

/// The longest side that is kept, in pixels.
const LONGEST: u32 = 4096;

struct Decoded {
    file: Arc<[u8]>,
    kind: &'static str,
    size: [u32; 2],
    /// Each half the size of the last, so that it does not sparkle from afar. Each has a clear rim.
    levels: Vec<Pixmap>,
}

#[derive(Clone)]
pub struct Placed {
    image: Arc<Decoded>,
    /// From its pixels to the chart.
    transform: Transform,
}

/// The turn and the scale that bring both pins to their hexes.
fn transform(map: &Map, underlay: &Underlay) -> Transform {
    let [(a, from), (b, to)] =
        underlay.pins.map(|(hex, [x, y])| (centre(map, hex), at(x as f32, y as f32)));
    let (step, pixels) = (b - a, to - from);
    let square = pixels.length().powi(2);
    let cos = (step.x * pixels.x + step.y * pixels.y) / square;
    let sin = (step.y * pixels.x - step.x * pixels.y) / square;
    Transform::from_row(cos, sin, -sin, cos, a.x, a.y).pre_translate(-from.x, -from.y)
}

/// The pixel of a picture that lies at a point of the chart.
pub fn pixel_at(map: &Map, underlay: &Underlay, point: Point) -> Option<[i32; 2]> {
    let mut pixel = tiny_skia::Point::from_xy(point.x, point.y);
    transform(map, underlay).invert()?.map_point(&mut pixel);
    Some([pixel.x, pixel.y].map(|part| part.round() as i32))
}

/// None if the picture is damaged, or too large.
pub fn place(map: &Map, underlay: &Underlay) -> Option<Placed> {
    // The editor draws the ground again after every stroke.
    static LAST: Mutex<Option<Arc<Decoded>>> = Mutex::new(None);
    let mut last = LAST.lock().unwrap_or_else(PoisonError::into_inner);
    if last.as_ref().is_none_or(|last| last.file != underlay.file) {
        *last = decode(&underlay.file).map(Arc::new);
    }
    Some(Placed { image: last.clone()?, transform: transform(map, underlay) })
}

fn decode(file: &Arc<[u8]>) -> Option<Decoded> {
    let mut reader = ImageReader::new(Cursor::new(&file[..])).with_guessed_format().ok()?;
    let kind = reader.format()?.to_mime_type();
    let mut limits = image::Limits::default();
    limits.max_alloc = Some(Underlay::MOST_BYTES);
    reader.limits(limits);
    let mut decoder = reader.into_decoder().ok()?;
    Underlay::fits(decoder.dimensions().into(), decoder.total_bytes()).then_some(())?;
    let orientation = decoder.orientation().ok()?;
    let mut image = DynamicImage::from_decoder(decoder).ok()?;
    let mut size = [image.width(), image.height()];
    if size[0].max(size[1]) > LONGEST {
        image = image.thumbnail(LONGEST, LONGEST);
    }
    // It is turned only once it is small, since turning takes a copy.
    image.apply_orientation(orientation);
    if (image.width() > image.height()) != (size[0] > size[1]) {
        size.reverse();
    }
    let halved = |image: &RgbaImage| {
        let (width, height) = image.dimensions();
        (width.min(height) >= 32).then(|| imageops::thumbnail(image, width / 2, height / 2))
    };
    let levels =
        std::iter::successors(Some(image.into_rgba8()), halved).map(|image| rimmed(&image));
    Some(Decoded { file: file.clone(), kind, size, levels: levels.collect::<Option<_>>()? })
}

fn rimmed(image: &RgbaImage) -> Option<Pixmap> {
    let mut rimmed = RgbaImage::new(image.width() + 2, image.height() + 2);
    imageops::replace(&mut rimmed, image, 1, 1);
    for image::Rgba([colour @ .., alpha]) in rimmed.pixels_mut() {
        *colour = colour.map(|part| (u16::from(part) * u16::from(*alpha) / 255) as u8);
    }
    let size = IntSize::from_wh(rimmed.width(), rimmed.height())?;
    Pixmap::from_vec(rimmed.into_raw(), size)
}

impl Placed {
    /// For painting at `scale` pixels to the chart's unit.
    pub fn shader(&self, scale: f32, opacity: f32) -> Shader<'_> {
        let Decoded { size, levels, .. } = &*self.image;
        let shown = size[0] as f32 * self.transform.sx.hypot(self.transform.ky) * scale;
        let level =
            levels.iter().rfind(|level| level.width() as f32 >= shown * 0.8).unwrap_or(&levels[0]);
        let [wide, tall] = [(size[0], level.width()), (size[1], level.height())]
            .map(|(whole, own)| whole as f32 / (own - 2) as f32);
        let transform = self.transform.pre_scale(wide, tall).pre_translate(-1.0, -1.0);
        Pattern::new(level.as_ref(), SpreadMode::Pad, FilterQuality::Bilinear, opacity, transform)
    }

    pub fn to_svg(&self) -> String {
        let Decoded { file, kind, size: [width, height], .. } = &*self.image;
        let Transform { sx, ky, kx, sy, tx, ty } = self.transform;
        let data = BASE64_STANDARD.encode(file);
        format!(
            "<image width=\"{width}\" height=\"{height}\" transform=\"matrix({sx} {ky} {kx} {sy} {tx} {ty})\" href=\"data:{kind};base64,{data}\"/>\n"
        )
    }
}

impl PartialEq for Placed {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.image, &other.image) && self.transform == other.transform
    }
}

impl fmt::Debug for Placed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Placed").field("transform", &self.transform).finish_non_exhaustive()
    }
}
