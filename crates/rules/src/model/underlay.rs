//! A picture of the designer's own map. The rules never look at it.

use std::fmt;
use std::sync::Arc;

use crate::Hex;

/// A picture that lies under the grid.
#[derive(Clone)]
pub struct Underlay {
    /// The bytes of a PNG or JPEG file.
    pub file: Arc<[u8]>,
    /// Two hexes, each with the pixel at its middle.
    pub pins: [(Hex, [i32; 2]); 2],
}

impl PartialEq for Underlay {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.file, &other.file) && self.pins == other.pins
    }
}

impl fmt::Debug for Underlay {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Underlay").field("pins", &self.pins).finish_non_exhaustive()
    }
}
