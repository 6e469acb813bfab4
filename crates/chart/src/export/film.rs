//! Animated GIFs. Each frame holds only the pixels that changed, and is written as it is made,
//! so memory does not grow with the length of the game.

use std::collections::HashMap;
use std::io::{self, Write};
use std::ops::Range;

use rayon::prelude::*;

use super::Picture;
use super::colours::{Colours, UNCHANGED};
use crate::castings::Mould;
use crate::drawing::{Area, Raster};
use crate::scene::{Animation, Scene};

/// The frames that are painted together.
const BATCH: usize = 8;

/// A GIF being written.
pub struct Film<'a> {
    /// In pixels. Every page is scaled to fill it.
    size: [u32; 2],
    colours: Colours,
    encoder: gif::Encoder<&'a mut dyn Write>,
    waiting: Vec<Frame>,
    /// The last view, with its ground and the castings that have been painted at its scale.
    set: (Area, Raster, HashMap<Mould, Raster>),
    shown: Vec<u8>,
    /// The last frame waits here, so that a pause can lengthen it.
    held: Option<gif::Frame<'static>>,
}

struct Frame {
    picture: Picture,
    hour: u32,
    scene: Scene,
    seconds: f32,
}

/// Picks the moments of one animation after another that get a frame.
pub struct Shutter {
    /// The seconds of play from one frame to the next.
    step: f32,
    figures: bool,
    /// How much of a step is left. It is carried over, so that a hurried film passes over what is
    /// too brief, or it would have a frame for every order.
    due: f32,
}

impl Shutter {
    pub fn new(step: f32, figures: bool) -> Self {
        Self { step, figures, due: 0.5 }
    }

    /// How long some animations play at the usual speed.
    pub fn seconds<A: std::borrow::Borrow<Animation>>(
        all: impl Iterator<Item = A>,
        figures: bool,
    ) -> f32 {
        let mut shutter = Self::new(0.1, figures);
        let frames = all.map(|one| shutter.times(one.borrow(), 0.0..one.borrow().length()).len());
        frames.sum::<usize>() as f32 * 0.1
    }

    pub fn times(&mut self, animation: &Animation, span: Range<f32>) -> Vec<f32> {
        let (mut time, mut times) = (span.start, Vec::new());
        loop {
            let step = self.step * if self.figures { animation.pace_of_figures(time) } else { 1.0 };
            if time + step * self.due >= span.end {
                self.due -= (span.end - time) / step;
                return times;
            }
            time += step * std::mem::replace(&mut self.due, 1.0);
            times.push(time);
        }
    }
}

impl<'a> Film<'a> {
    /// Starts a film whose size and colours are those of a picture at a scale.
    pub fn new(picture: &Picture, scale: f32, out: &'a mut dyn Write) -> io::Result<Self> {
        let backdrop = picture.backdrop(scale);
        let (size, colours) = (backdrop.size(), Colours::for_map(&backdrop, picture));
        let [width, height] = size.map(|side| side as u16);
        let mut encoder =
            gif::Encoder::new(out, width, height, &colours.palette).map_err(io::Error::other)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        let set = (picture.view, backdrop, HashMap::new());
        Ok(Self { size, colours, encoder, waiting: Vec::new(), set, shown: Vec::new(), held: None })
    }

    /// Holds a scene for some seconds.
    pub fn show(
        &mut self,
        picture: &Picture,
        hour: u32,
        mut scene: Scene,
        seconds: f32,
    ) -> io::Result<()> {
        if picture.view != self.set.0 {
            self.develop()?;
            let scale = self.size[0] as f32 / picture.view.size().x;
            if (scale - self.set.1.scale()).abs() > 1e-3 {
                self.set.2.clear();
            }
            (self.set.0, self.set.1) = (picture.view, picture.backdrop(scale).cropped(self.size));
        }
        // Dusk comes in two steps, since each one redraws every pixel.
        scene.darkness = (scene.darkness * 2.0).round() / 2.0;
        for figure in scene.figures_in(picture.view) {
            self.set
                .2
                .entry(figure.mould)
                .or_insert_with(|| figure.mould.raster(self.set.1.scale()));
        }
        self.waiting.push(Frame { picture: picture.clone(), hour, scene, seconds });
        if self.waiting.len() < BATCH { Ok(()) } else { self.develop() }
    }

    /// Writes the last frame.
    pub fn finish(mut self) -> io::Result<()> {
        self.develop()?;
        self.release()?;
        self.encoder.into_inner().map(drop).map_err(io::Error::other)
    }

    /// Paints and adds the frames that are waiting.
    fn develop(&mut self) -> io::Result<()> {
        let ((view, backdrop, castings), colours) = (&self.set, &self.colours);
        let paint = |Frame { picture, hour, scene, seconds }: Frame| {
            let (mut raster, scene) = (backdrop.clone(), picture.lettered(&scene));
            raster.paint(&scene.beneath(&picture.scenario.map));
            for figure in scene.figures_in(*view) {
                raster.stamp(&castings[&figure.mould], figure.at, figure.opacity);
            }
            raster.paint(scene.above(*view).extend(&picture.bars(hour, &scene.caption)));
            (colours.index(&raster), seconds)
        };
        let painted: Vec<_> =
            std::mem::take(&mut self.waiting).into_par_iter().map(paint).collect();
        painted.into_iter().try_for_each(|(pixels, seconds)| self.add(pixels, seconds))
    }

    fn add(&mut self, pixels: Vec<u8>, seconds: f32) -> io::Result<()> {
        let width = self.size[0] as usize;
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
