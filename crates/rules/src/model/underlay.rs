//! A picture of the designer's own map. The rules never look at it.

use std::fmt;
use std::sync::Arc;

use crate::Hex;
use serde::{Deserialize, Serialize};

/// A picture that lies under the grid.
#[derive(Clone, Serialize, Deserialize)]
pub struct Underlay {
    /// The bytes of a PNG or JPEG file.
    pub file: Arc<[u8]>,
    /// Two hexes, each with the pixel at its middle.
    pub pins: [(Hex, [i32; 2]); 2],
}

impl Underlay {
    /// The most memory that its pixels may take. A small file can stand for any number of them.
    pub const MOST_BYTES: u64 = 128_000_000;

    /// Whether a picture of a width and height, which decodes to so many bytes, is within that.
    pub fn fits([width, height]: [u32; 2], bytes: u64) -> bool {
        bytes.max((u64::from(width) * u64::from(height)).saturating_mul(4)) <= Self::MOST_BYTES
    }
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
