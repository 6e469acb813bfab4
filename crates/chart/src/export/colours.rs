//! The 256 colours of a GIF.

use color_quant::NeuQuant;
use rayon::prelude::*;

use super::Picture;
use super::band::wash;
use crate::castings::{FIRELIGHT, PAINTS};
use crate::drawing::palette::{self, Colour};
use crate::drawing::{Drawing, Outline, Raster};
use crate::marks::Tile;
use crate::scene::shade;

/// The palette's last entry means "as in the frame before".
pub const UNCHANGED: u8 = 255;

/// One palette for the whole film, and a table from any colour to the nearest in it.
pub struct Colours {
    pub palette: Vec<u8>,
    nearest: Vec<u8>,
}

impl Colours {
    /// Learns the map by day and by night, and keeps the rest of the palette for the counters,
    /// figures and marks, whose few pixels it would otherwise pass over.
    pub fn for_map(backdrop: &Raster, picture: &Picture) -> Self {
        use palette::{
            AMBER, CONFEDERATE, DANGER, FRAME, GO, GOLD, INK, LEAF, NIGHT, PAPER, ROAD, SEA, SEPIA,
            SHIP, STREAM, UNION, WATER, WHITE,
        };
        let mut night = backdrop.clone();
        let mut dusk = Drawing::default();
        night.paint(dusk.fill(&Outline::default().rounded(backdrop.area(), 0.0), Tile::darkness()));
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
        let firelight = [0.2, 0.36, 0.5, 0.6, 0.68]
            .map(|part| PAPER.towards(NIGHT, 0.35).towards(FIRELIGHT, part));
        let fixed: Vec<Colour> = blends
            .flat_map(|(from, to)| {
                (0..6u8).map(move |step| from.towards(to, f32::from(step) / 5.0))
            })
            .chain(
                PAINTS
                    .into_iter()
                    .flat_map(|paint| [0.0, 0.3, 0.6].map(|part| paint.towards(INK, part))),
            )
            .chain(firelight)
            .chain([WATER, STREAM, SEA, SEPIA, LEAF, ROAD])
            .collect();
        let mut samples = [pixels(backdrop, 7), pixels(&night, 17)].concat();
        let veils = [(backdrop, shade(), 7), (&night, shade(), 11)]
            .into_iter()
            .filter(|_| picture.viewer.is_some());
        for (raster, tint, step) in
            veils.chain(picture.words.is_some().then_some((backdrop, wash(), 11)))
        {
            let mut raster = raster.clone();
            raster.paint(
                Drawing::default().fill(&Outline::default().rounded(backdrop.area(), 0.0), tint),
            );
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

    pub fn index(&self, raster: &Raster) -> Vec<u8> {
        let key = |pixel: &[u8]| {
            usize::from(pixel[0] >> 2) << 12
                | usize::from(pixel[1] >> 2) << 6
                | usize::from(pixel[2] >> 2)
        };
        raster.pixmap.data().chunks_exact(4).map(|pixel| self.nearest[key(pixel)]).collect()
    }
}
