//! Where the player's files are kept. The window reaches them only through [`Storage`], so that
//! something other than a disk can stand in.

mod files;
#[cfg(test)]
mod memory;
mod save;

pub use files::{
    Browser, CHANGED, Files, FilesChanged, Folders, SavedGame, Storage, Watch, file_stem,
};
#[cfg(target_family = "wasm")]
pub use files::{check_held, check_unchanged};
#[cfg(test)]
pub use memory::Memory;
pub use save::Save;
