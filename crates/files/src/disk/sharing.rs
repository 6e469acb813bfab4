//! Keeping a second writer out of a file, while readers come and go.

use std::fs::{File, OpenOptions};
use std::io;
use std::path::Path;
use std::time::Duration;

pub const IN_USE: &str = "another copy of Skedaddle, or some other program, is using it";

/// Opens a file that nothing else of ours may write for as long as it is open.
#[cfg(not(windows))]
pub fn open_alone(options: &mut OpenOptions, path: &Path) -> io::Result<File> {
    let file = options.open(path)?;
    // A device may be shared, and a file system without locks is no reason not to write.
    if file.metadata()?.is_file()
        && (matches!(file.try_lock(), Err(std::fs::TryLockError::WouldBlock))
            || is_replaced(&file, path))
    {
        return Err(io::Error::other(IN_USE));
    }
    Ok(file)
}

/// Whether another writer has come and gone between the opening of a file and its locking.
#[cfg(not(windows))]
fn is_replaced(file: &File, path: &Path) -> bool {
    use same_file::Handle;
    let held = file.try_clone().and_then(Handle::from_file);
    held.is_ok_and(|held| Handle::from_path(path).is_ok_and(|there| there != held))
}

/// The same. Here a lock would keep out readers too, so the file is shared for reading alone.
#[cfg(windows)]
pub fn open_alone(options: &mut OpenOptions, path: &Path) -> io::Result<File> {
    const FILE_SHARE_READ: u32 = 1;
    let options = std::os::windows::fs::OpenOptionsExt::share_mode(options, FILE_SHARE_READ);
    patiently(|| options.open(path)).map_err(|error| match error.raw_os_error() {
        Some(SHARING_VIOLATION) => io::Error::other(IN_USE),
        _ => error,
    })
}

const ACCESS_DENIED: i32 = 5;
const SHARING_VIOLATION: i32 = 32;

/// On Windows a virus scanner or an indexer holds a new file for a moment.
pub fn patiently<T>(attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    let passes = |error: &io::Error| {
        cfg!(windows) && matches!(error.raw_os_error(), Some(ACCESS_DENIED | SHARING_VIOLATION))
    };
    retry(attempt, passes, std::thread::sleep)
}

/// Tries for about a second while the error is one that `passes`.
fn retry<T>(
    mut attempt: impl FnMut() -> io::Result<T>,
    passes: impl Fn(&io::Error) -> bool,
    wait: impl Fn(Duration),
) -> io::Result<T> {
    for doublings in 0..10 {
        match attempt() {
            Err(error) if passes(&error) => wait(Duration::from_millis(1 << doublings)),
            result => return result,
        }
    }
    attempt()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_passing_fault_is_waited_out_and_a_lasting_one_is_not() {
        let tries = |failures: u32, passes: bool| {
            let mut count = 0;
            let attempt = || {
                count += 1;
                if count > failures { Ok(()) } else { Err(io::Error::other("busy")) }
            };
            (retry(attempt, |_| passes, drop).is_ok(), count)
        };
        assert_eq!(
            [tries(3, true), tries(99, true), tries(3, false)],
            [(true, 4), (false, 11), (false, 1)]
        );
    }
}
