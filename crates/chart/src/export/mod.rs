//! Pictures as files, in the same look as the window and with no GPU.

mod band;
mod camera;
mod colours;
mod episodes;
mod film;
mod highlights;
mod picture;
mod reel;

use std::path::Path;

pub use episodes::Episode;
pub(crate) use film::{Film, Shutter};
pub use highlights::Script;
pub use picture::{Picture, Words};
pub use reel::Reel;

/// The kinds of picture file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[expect(missing_docs)]
#[non_exhaustive]
pub enum Format {
    Png,
    Svg,
    Gif,
}

impl Format {
    /// The kind that a file's name asks for.
    pub fn of(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        [Self::Png, Self::Svg, Self::Gif]
            .into_iter()
            .find(|format| extension.eq_ignore_ascii_case(format.extension()))
    }

    /// How its files' names end.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Png => "png",
            Self::Svg => "svg",
            Self::Gif => "gif",
        }
    }
}

/// How a game is pictured.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Style {
    /// With castings in place of counters.
    pub figures: bool,
    /// With every unit's track on the last frame.
    pub tracks: bool,
}
