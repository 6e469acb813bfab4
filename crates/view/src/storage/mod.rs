//! Where the player's files are kept. The window reaches them only through [`Storage`], so that
//! something other than a disk can stand in.

mod disk;
mod files;
#[cfg(test)]
mod memory;

pub use disk::Disk;
#[cfg(test)]
pub use files::Folders;
pub use files::{Files, SavedGame, Watch};
#[cfg(test)]
pub use memory::Memory;
