//! The one theme of all the panels, and the few widgets that they are built from.

mod canvas;
pub mod fields;
mod shape;
mod side_panel;
mod style;
pub mod transport;
mod widgets;

pub use canvas::{Canvas, PanelSet, Surface};
pub use shape::{FINGER, Shape, is_compact};
pub use side_panel::{Subject, scrolling, side_panel, side_panel_within};
pub use style::*;
pub use widgets::*;
