//! Animated GIFs. Each frame holds only the pixels that changed, and is written as it is made,
//! so memory does not grow with the length of the game.

use std::io::{self, Write};

use color_quant::NeuQuant;
use rayon::prelude::*;
use skedaddle_rules::Position;

use super::Picture;
use crate::drawing::palette::{self, Colour};
use crate::drawing::{Drawing, Outline, Raster};
use crate::marks::Tile;
use crate::scene::{Animation, Layers, Scene};

/// The palette's last entry means "as in the frame before".
const UNCHANGED: u8 = 255;

/// A GIF being written.
pub struct Film<'a> {
    picture: &'a Picture,
    backdrop: Raster,
    colours: Colours,
    encoder: gif::Encoder<&'a mut dyn Write>,
    shown: Vec<u8>,
    /// How far a hurried film is ahead of its time, in frames.
    ahead: f32,
    /// The last frame waits here, so that a pause can lengthen it.
    held: Option<gif::Frame<'static>>,
}

impl<'a> Film<'a> {
    /// Starts a film of a picture's part of the map.
    pub fn new(picture: &'a Picture, out: &'a mut dyn Write) -> io::Result<Self> {
        let backdrop = picture.backdrop.raster(picture.page(), picture.scale(1150.0, 1.3));
        let colours = Colours::for_map(&backdrop, picture);
        let [width, height] = backdrop.size().map(|side| side as u16);
        let mut encoder =
            gif::Encoder::new(out, width, height, &colours.palette).map_err(io::Error::other)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        Ok(Self { picture, backdrop, colours, encoder, shown: Vec::new(), ahead: 0.0, held: None })
    }

    /// Holds a scene for some seconds.
    pub fn still(mut self, position: &Position, scene: &Scene, seconds: f32) -> io::Result<Self> {
        self.add(self.frame(position, scene), seconds)?;
        Ok(self)
    }

    /// Plays a span of an animation at `speed` times the usual pace, with `rate` frames a second.
    pub fn play(
        mut self,
        animation: &Animation,
        span: std::ops::Range<f32>,
        layers: Layers,
        speed: f32,
        rate: f32,
    ) -> io::Result<Self> {
        let length = span.end - span.start;
        // A hurried film passes over what is too brief, or it would have a frame for every order.
        let wanted = length / speed * rate - self.ahead;
        let count = wanted.ceil() as usize;
        self.ahead = if speed > 1.0 { count as f32 - wanted } else { 0.0 };
        let times: Vec<f32> = (0..count)
            .map(|frame| span.start + length * (frame as f32 + 0.5) / count as f32)
            .collect();
        for batch in times.chunks(8) {
            let picture = self.picture;
            let backdrop = &self.backdrop;
            let colours = &self.colours;
            let paint = |&time: &f32| {
                colours.index(&painted(
                    picture,
                    backdrop,
                    animation.before(),
                    &animation.scene(time, layers),
                ))
            };
            for frame in batch.par_iter().map(paint).collect::<Vec<_>>() {
                self.add(frame, 1.0 / rate)?;
            }
        }
        Ok(self)
    }

    /// Writes the last frame.
    pub fn finish(mut self) -> io::Result<()> {
        self.release()?;
        self.encoder.into_inner().map(drop).map_err(io::Error::other)
    }

    fn frame(&self, position: &Position, scene: &Scene) -> Vec<u8> {
        self.colours.index(&painted(self.picture, &self.backdrop, position, scene))
    }

    fn add(&mut self, pixels: Vec<u8>, seconds: f32) -> io::Result<()> {
        let width = self.backdrop.size()[0] as usize;
        let delay = (seconds * 100.0).round() as u16;
        self.shown.resize(pixels.len(), UNCHANGED);
        let rows = pixels
            .chunks(width)
            .zip(self.shown.chunks(width))
            .enumerate()
            .filter(|(_, (new, old))| new != old);
        let spans = rows.map(|(row, (new, old))| {
            let differs = |column: &usize| new[*column] != old[*column];
            [
                (0..width).find(differs).unwrap_or(0),
                row,
                (0..width).rfind(differs).unwrap_or(0),
                row,
            ]
        });
        let changed = spans.reduce(|a, b| [a[0].min(b[0]), a[1], a[2].max(b[2]), b[3]]);
        let Some([left, top, right, bottom]) = changed else {
            self.held.iter_mut().for_each(|frame| frame.delay = frame.delay.saturating_add(delay));
            return Ok(());
        };
        let places = (top..=bottom).flat_map(|row| row * width + left..=row * width + right);
        let buffer: Vec<u8> = places
            .map(|place| if pixels[place] == self.shown[place] { UNCHANGED } else { pixels[place] })
            .collect();
        self.release()?;
        self.shown = pixels;
        self.held = Some(gif::Frame {
            delay,
            transparent: Some(UNCHANGED),
            left: left as u16,
            top: top as u16,
            width: (right - left + 1) as u16,
            height: (bottom - top + 1) as u16,
            buffer: buffer.into(),
            ..gif::Frame::default()
        });
        Ok(())
    }

    fn release(&mut self) -> io::Result<()> {
        self.held
            .take()
            .map_or(Ok(()), |frame| self.encoder.write_frame(&frame).map_err(io::Error::other))
    }
}

fn painted(picture: &Picture, backdrop: &Raster, position: &Position, scene: &Scene) -> Raster {
    let mut raster = backdrop.clone();
    // Dusk comes in two steps, since each one redraws every pixel.
    let darkness = (scene.darkness * 2.0).round() / 2.0;
    raster.paint(&picture.foreground(position, &Scene { darkness, ..scene.clone() }));
    raster
}

/// One palette for the whole film, and a table from any colour to the nearest in it.
struct Colours {
    palette: Vec<u8>,
    nearest: Vec<u8>,
}

impl Colours {
    /// Learns the map by day and by night, and keeps the rest of the palette for the counters
    /// and marks, whose few pixels it would otherwise pass over.
    fn for_map(backdrop: &Raster, picture: &Picture) -> Self {
        use palette::{
            AMBER, CONFEDERATE, DANGER, FRAME, GO, GOLD, INK, NIGHT, PAPER, SHIP, UNION, WHITE,
        };
        let mut night = backdrop.clone();
        let mut dusk = Drawing::default();
        night.paint(dusk.fill(&Outline::default().rounded(picture.page(), 0.0), Tile::darkness()));
        let pixels = |raster: &Raster, step| {
            raster.pixmap.data().chunks(4).step_by(step).flatten().copied().collect::<Vec<u8>>()
        };
        let blends = [UNION, DANGER, GO, AMBER, SHIP, INK].map(|colour| (colour, WHITE));
        let blends = blends.into_iter().chain([
            (CONFEDERATE, INK),
            (FRAME, PAPER),
            (GOLD, INK),
            (DANGER, PAPER),
            (DANGER, PAPER.towards(NIGHT, 0.35)),
            (UNION, INK),
            (CONFEDERATE, PAPER),
        ]);
        let fixed: Vec<Colour> = blends
            .flat_map(|(from, to)| {
                (0..7u8).map(move |step| from.towards(to, f32::from(step) / 6.0))
            })
            .collect();
        let mut samples = [pixels(backdrop, 7), pixels(&night, 17)].concat();
        for (mut raster, step) in
            [(backdrop.clone(), 7), (night, 11)].into_iter().filter(|_| picture.veiled)
        {
            let page = Outline::default().rounded(picture.page(), 0.0);
            raster.paint(Drawing::default().fill(&page, crate::scene::shade()));
            samples.extend(pixels(&raster, step));
        }
        let learnt = NeuQuant::new(3, usize::from(UNCHANGED) - fixed.len(), &samples);
        let mut palette = learnt.color_map_rgb();
        palette.extend(fixed.iter().flat_map(|colour| &colour.0[..3]));

        let nearest = |key: u32| {
            let wanted = [key >> 12, key >> 6 & 63, key & 63].map(|part| (part * 4 + 2) as i32);
            let gap = |entry: &[u8]| {
                entry
                    .iter()
                    .zip(wanted)
                    .map(|(&has, wants)| (i32::from(has) - wants).pow(2))
                    .sum::<i32>()
            };
            palette
                .chunks_exact(3)
                .enumerate()
                .min_by_key(|(_, entry)| gap(entry))
                .map_or(0, |(place, _)| place as u8)
        };
        let nearest = (0..1 << 18).into_par_iter().map(nearest).collect();
        palette.extend([0; 3]);
        Self { palette, nearest }
    }

    fn index(&self, raster: &Raster) -> Vec<u8> {
        let key = |pixel: &[u8]| {
            usize::from(pixel[0] >> 2) << 12
                | usize::from(pixel[1] >> 2) << 6
                | usize::from(pixel[2] >> 2)
        };
        raster.pixmap.data().chunks_exact(4).map(|pixel| self.nearest[key(pixel)]).collect()
    }
}
