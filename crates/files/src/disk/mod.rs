//! All that touches the disk. A run reads and writes through one [`Access`], which keeps a
//! scenario to its [`Folder`] and decides what may be replaced.

mod access;
mod folder;
mod pending;
mod seal;
mod sharing;

pub use access::{Access, Loss, Output};
pub use folder::Folder;
pub use pending::PendingFile;
pub use seal::{Sealed, seal, seal_with, vouches_for};
pub(crate) use sharing::open_alone;
