//! The storage interface, and what is built on it.

use std::any::Any;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy::prelude::*;
use jiff::Timestamp;
use skedaddle_files::{Access, Folder, Lines, Playable, Problem, Problems, Recorded, Source};

pub trait Storage: Send + Sync {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read>>;

    /// Whether it is the machine's own disk, where there is more than the player has given us.
    fn is_disk(&self) -> bool {
        false
    }

    /// Writes a whole file, unless there is one with anything but the bytes that were `seen`
    /// there. A failure leaves it as it was.
    fn replace(&self, path: &Path, seen: &[u8], bytes: &[u8]) -> Result<(), Problem>;

    /// Whether what was last written to a file is safe. None while it is on its way.
    fn stored(&self, _: &Path) -> Option<Result<(), String>> {
        Some(Ok(()))
    }

    /// Makes an empty file and its folder, or fails with `AlreadyExists`.
    fn create(&self, path: &Path) -> io::Result<()>;

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()>;

    fn remove(&self, path: &Path) -> io::Result<()>;

    /// The files in a folder, with when each was changed, the latest last.
    fn list(&self, folder: &Path) -> Vec<(Timestamp, PathBuf)>;

    /// Writes a game, and holds its file to add to.
    fn keep_game(&self, path: &Path, record: &dyn Lines) -> Result<Box<dyn SavedGame>, Problem>;

    /// Calls `changed`, on any thread, whenever a file may have changed.
    fn watch(&self, path: &Path, changed: Box<dyn Fn() + Send>) -> Result<Watch, String>;
}

/// In a browser the player cannot get at the storage, so files come and go by way of this.
pub trait Browser: Send + Sync {
    fn download(&self, name: &str, bytes: &[u8]);

    /// Asks for a file, which comes later as a message.
    fn pick(&self);

    /// It may refuse, and says later how that went.
    fn copy(&self, text: &str);

    /// The page's own, with no query.
    fn address(&self) -> String;
}

/// Another copy of the program has changed the files.
#[derive(Message)]
pub struct FilesChanged;

/// A watch lasts until this is dropped.
pub type Watch = Box<dyn Any + Send + Sync>;

/// A game's file, kept in step with its record.
pub trait SavedGame: Send + Sync {
    /// It is called after every change to the record.
    fn sync(&mut self, record: &dyn Lines) -> Result<(), Problem>;

    /// What has gone wrong since, where writing goes on in the background.
    fn trouble(&self) -> Option<String> {
        None
    }
}

#[derive(Debug, Clone)]
pub struct Folders {
    pub settings: PathBuf,
    pub games: PathBuf,
    pub pictures: PathBuf,
    pub scenarios: PathBuf,
    pub rosters: PathBuf,
    /// His seats in games at servers.
    pub seats: PathBuf,
}

impl Folders {
    pub fn under(home: PathBuf) -> Self {
        Self {
            settings: home.join("settings.toml"),
            games: home.join("games"),
            pictures: home.join("pictures"),
            scenarios: home.join("scenarios"),
            rosters: home.join("rosters"),
            seats: home.join("seats"),
        }
    }
}

#[derive(Resource, Clone, Deref)]
pub struct Files {
    #[deref]
    storage: Arc<dyn Storage>,
    pub folders: Folders,
    pub browser: Option<Arc<dyn Browser>>,
    /// Where a scenario may name files, beside its own folder.
    pub allowed: Vec<PathBuf>,
}

impl Files {
    pub fn new(storage: impl Storage + 'static, folders: Folders) -> Self {
        Self { storage: Arc::new(storage), folders, browser: None, allowed: Vec::new() }
    }

    /// Gives the player a picture or a copy to pass on, and says where it has gone.
    pub fn give(&self, title: &str, extension: &str, bytes: &[u8]) -> Result<String, String> {
        if let Some(browser) = &self.browser {
            let name = format!("{}.{extension}", file_stem(title));
            browser.download(&name, bytes);
            return Ok(format!("Downloaded as {name}"));
        }
        let path = self.add(&self.folders.pictures, title, extension, bytes)?;
        Ok(format!("Saved as {}", path.display()))
    }

    /// Writes a new file.
    pub fn add(
        &self,
        folder: &Path,
        title: &str,
        extension: &str,
        bytes: &[u8],
    ) -> Result<PathBuf, String> {
        let path = self.claim(folder, title, extension)?;
        let saved = self.replace(&path, &[], bytes);
        saved.inspect_err(|_| _ = self.remove(&path)).map_err(|problem| problem.to_string())?;
        Ok(path)
    }

    /// Opens a file, or says that it cannot be read.
    pub fn reader(&self, path: &Path) -> Result<Box<dyn Read>, Problem> {
        self.open(path).map_err(|error| Problem::unreadable(path.display(), &error))
    }

    pub fn bytes(&self, path: &Path) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.open(path)?.read_to_end(&mut bytes).map(|_| bytes)
    }

    pub fn record(&self, path: &Path) -> Result<Recorded, Problems> {
        Recorded::read(&path.display().to_string(), self.reader(path)?)
    }

    /// Opens a scenario or a campaign, with the files that it names.
    pub fn scenario(&self, path: &Path) -> Result<Playable, Problems> {
        let source = Source::load(path.display().to_string(), self.reader(path)?)?;
        let (access, open) = (self.access(), |path: &Path| self.open(path));
        let folder = if self.is_disk() {
            Folder::on_disk(path, &access)
        } else {
            Folder::given(path, &open)
        };
        Playable::open_text(source, &folder, &[])
    }

    pub fn access(&self) -> Access {
        Access::default().allowing(self.allowed.iter().cloned())
    }

    /// Claims a file that nothing else has, even in another copy of the program.
    pub fn claim(&self, folder: &Path, title: &str, extension: &str) -> Result<PathBuf, String> {
        let stem = file_stem(title);
        for number in 1.. {
            let path = folder.join(format!("{stem}-{number}.{extension}"));
            match self.create(&path) {
                Ok(()) => return Ok(path),
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                Err(error) => return Err(Problem::unwritable(folder, &error).to_string()),
            }
        }
        unreachable!("some number is free")
    }
}

/// Why a file is not written over.
pub const CHANGED: &str = "has been changed by something else";

/// For storage that has every file at hand: refuses to replace `old` unless it is as it was `seen`.
#[cfg(any(test, target_family = "wasm"))]
pub fn check_unchanged(path: &Path, old: io::Result<Vec<u8>>, seen: &[u8]) -> Result<(), Problem> {
    let is_changed = old.is_ok_and(|old| !old.is_empty() && old != seen);
    if is_changed { Err(Problem::with_file(path.display(), CHANGED)) } else { Ok(()) }
}

/// The same for a game, which may replace only what it goes on from.
#[cfg(any(test, target_family = "wasm"))]
pub fn check_held(
    path: &Path,
    old: io::Result<Vec<u8>>,
    record: &dyn Lines,
) -> Result<(), Problem> {
    use skedaddle_files::Loss;
    match old {
        Ok(old) if record.loss(&mut &old[..]) == Loss::Nothing => Ok(()),
        old => check_unchanged(path, old, &[]),
    }
}

/// A title as the start of a file's name.
pub fn file_stem(title: &str) -> String {
    let title = title.replace(['\'', '\u{2019}'], "");
    let words =
        title.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-").to_lowercase().chars().take(50).collect()
}
