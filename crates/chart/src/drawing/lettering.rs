//! Words as outlines.

use std::sync::LazyLock;

use tiny_skia::{PathBuilder, Transform};
use ttf_parser::{Face, OutlineBuilder};

use crate::drawing::palette::Colour;
use crate::drawing::{Drawing, Outline, Point};

#[derive(Clone, Copy)]
pub enum Font {
    Serif,
    Italic,
    Sans,
    Bold,
}

static FACES: LazyLock<[Face<'static>; 4]> = LazyLock::new(|| {
    use skedaddle_assets::{BOLD, ITALIC, SANS, SERIF};
    [SERIF, ITALIC, SANS, BOLD]
        .map(|file| Face::parse(file, 0).expect("the built-in fonts are valid"))
});

/// A line of words and how it is set. It is centred on its point unless told otherwise.
#[derive(Clone, Copy)]
pub struct Lettering<'a> {
    pub words: &'a str,
    pub font: Font,
    pub size: f32,
    pub colour: Colour,
    /// Extra space after each letter, in ems.
    pub tracking: f32,
    /// In degrees clockwise.
    pub angle: f32,
    /// How much of it lies left of its point: 0 starts there, and 1 ends there.
    pub anchor: f32,
    /// It is narrowed, and then made smaller, to fit this.
    pub widest: f32,
    /// A rim that clears the map behind it.
    pub halo: Option<Colour>,
}

pub fn lettering(words: &str, font: Font, size: f32, colour: Colour) -> Lettering<'_> {
    Lettering {
        words,
        font,
        size,
        colour,
        tracking: 0.0,
        angle: 0.0,
        anchor: 0.5,
        widest: f32::MAX,
        halo: None,
    }
}

impl Lettering<'_> {
    /// Each glyph with where it starts, and where the last one ends, in font units.
    fn glyphs(&self) -> (Vec<(ttf_parser::GlyphId, f32)>, f32) {
        let face = &FACES[self.font as usize];
        let mut pen = 0.0;
        let glyphs = self.words.chars().map(|letter| {
            let glyph = face.glyph_index(letter).unwrap_or_default();
            let start = pen;
            pen += f32::from(face.glyph_hor_advance(glyph).unwrap_or(0))
                + self.tracking * f32::from(face.units_per_em());
            (glyph, start)
        });
        (glyphs.collect(), pen)
    }

    pub fn width(&self) -> f32 {
        self.glyphs().1 * self.size / f32::from(FACES[self.font as usize].units_per_em())
    }

    /// Sets the words with the middle of their capitals at `to`.
    pub fn draw(self, drawing: &mut Drawing, to: Point) {
        let face = &FACES[self.font as usize];
        let (glyphs, width) = self.glyphs();
        let mut tracer = Tracer { path: PathBuilder::new(), start: 0.0 };
        for (glyph, start) in glyphs {
            tracer.start = start;
            face.outline_glyph(glyph, &mut tracer);
        }
        let em = f32::from(face.units_per_em());
        let wide = (self.size / em).min(self.widest / width.max(1.0));
        let tall = (self.size / em).min(wide * 1.25);
        let transform = Transform::from_translate(-width * self.anchor, -em * 0.35)
            .post_scale(wide, -tall)
            .post_rotate(self.angle)
            .post_translate(to.x, to.y);
        let Some(path) = tracer.path.finish().and_then(|path| path.transform(transform)) else {
            return;
        };
        if let Some(halo) = self.halo {
            let mut rim = Outline::default();
            rim.0.push_path(&path);
            drawing.stroke(&rim, halo, self.size * 0.22);
        }
        drawing.words(path, self.colour, self.words);
    }
}

struct Tracer {
    path: PathBuilder,
    start: f32,
}

impl OutlineBuilder for Tracer {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.start + x, y);
    }
    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.start + x, y);
    }
    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.path.quad_to(self.start + x1, y1, self.start + x, y);
    }
    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.path.cubic_to(self.start + x1, y1, self.start + x2, y2, self.start + x, y);
    }
    fn close(&mut self) {
        self.path.close();
    }
}
