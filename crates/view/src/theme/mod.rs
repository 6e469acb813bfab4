//! The one theme of all the panels, and the few widgets that they are built from.

mod canvas;
mod style;
mod widgets;

pub use canvas::{Canvas, PanelSet, Surface};
pub use style::*;
pub use widgets::*;
