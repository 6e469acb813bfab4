//! Skedaddle's picture, described once. The ground, the counters and what is happening to them
//! are [`Drawing`]s: lists of vector shapes that become a window's textures, or a PNG, an SVG or
//! a GIF, with no GPU.

mod castings;
pub mod dots;
mod drawing;
mod export;
mod ground;
pub mod marks;
mod scene;

pub use castings::{Figure, Mould};
pub use drawing::underlay::pixel_at;
pub use drawing::{Area, Drawing, HEX_HEIGHT, HEX_WIDTH, Point, Raster, centre, palette};
pub use export::{Episode, Format, Picture, Reel, Script, Style, Words};
pub use ground::{Graticule, bare_ground, traced_ground};
pub use marks::{Counter, Face, Pencil, Tile, heat};
pub use scene::{Animation, Cause, Layers, Scene, Tracks, ground, in_brief, veil};
