//! Where the player's files are kept. The window reaches them only through [`Storage`], so that
//! something other than a disk can stand in.

mod files;
#[cfg(test)]
mod memory;

pub use files::{Browser, Files, FilesChanged, Folders, SavedGame, Storage, Watch, file_stem};
#[cfg(test)]
pub use memory::Memory;
