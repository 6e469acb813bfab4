//! Skedaddle's picture, described once. The ground, the counters and what is happening to them
//! are [`Drawing`]s: lists of vector shapes that become a window's textures, or a PNG, an SVG or
//! a GIF, with no GPU.

mod counter;
mod drawing;
mod export;
mod geometry;
mod ground;
mod labels;
mod lettering;
pub mod marks;
pub mod palette;
mod scene;
mod tile;
mod tracing;

pub use counter::{Counter, Face};
pub use drawing::{Drawing, Raster};
pub use export::{Episode, Format, Picture, Reel};
pub use geometry::{Area, HEX_HEIGHT, HEX_WIDTH, Point, centre};
pub use ground::{Graticule, bare_ground, ground};
pub use scene::{Animation, Animation as Take, Layers, Scene, Tracks, in_brief, veil};
pub use tile::Tile;
#[doc(hidden)]
pub use {
    ground::{pixel_at, traced_ground},
    tracing::{Pencil, heat},
};
