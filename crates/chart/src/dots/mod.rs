//! The picture of a campaign on dots: a [`Chart`] of its country, the scenes that lie on that, and
//! the [`Beat`]s in which they move.

mod beat;
mod chart;
mod export;
mod ground;
mod scene;

pub use beat::Beat;
pub use chart::Chart;
pub use export::Reel;
