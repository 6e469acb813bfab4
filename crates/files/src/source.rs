//! Text as people save it.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use skedaddle_rules::spelling::suggest;

use crate::{Problem, built_in};

/// The largest scenario or orders file, in bytes.
const LARGEST: u64 = 2 << 20;

/// The text of a file, with the name that errors give it.
#[derive(Debug, Clone)]
pub struct Source {
    name: String,
    text: String,
}

impl Source {
    /// Text that is already in memory.
    pub fn new(name: impl Into<String>, text: &str) -> Self {
        // Text pasted from a forum has no-break spaces, which TOML does not take for spaces.
        let text = text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{a0}', " ");
        Self { name: name.into(), text }
    }

    /// Reads a file in UTF-8, UTF-16 or Windows-1252.
    pub fn read(path: &Path) -> Result<Self, Problem> {
        let name = path.display().to_string();
        let file = File::open(path).map_err(|error| Problem::unreadable(&name, &error))?;
        Self::load(name, file)
    }

    /// The same from anywhere else. Errors call it `name`.
    pub fn load(name: String, input: impl Read) -> Result<Self, Problem> {
        let mut bytes = Vec::new();
        let read = input.take(LARGEST + 1).read_to_end(&mut bytes);
        read.map_err(|error| Problem::unreadable(&name, &error))?;
        if bytes.len() as u64 > LARGEST {
            return Err(Problem::with_file(
                name,
                format!("is larger than the limit of {} MB", LARGEST >> 20),
            ));
        }
        Ok(Self::new(name, &decode(&bytes)))
    }

    /// The text of a built-in scenario or campaign.
    pub fn built_in(name: &str) -> Result<Self, Problem> {
        let found = skedaddle_assets::SCENARIOS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        let unknown = || Problem::with_file(name, format!("no such built-in scenario{}", suggest(name, built_in())));
        found.map(|(name, text)| Self::new(*name, text)).ok_or_else(unknown)
    }

    /// Reads a file in a folder, or else the built-in scenario or campaign of that name.
    pub(crate) fn find(name: &Path, folder: &Path) -> Result<Self, Problem> {
        let path = folder.join(name);
        let name = name.to_string_lossy();
        match Self::built_in(&name) {
            Ok(source) if !path.is_file() => Ok(source),
            Err(_) if !path.exists() => {
                let hint = if path.extension().is_some() { String::new() } else { suggest(&name, built_in()) };
                Err(Problem::with_file(path.display(), format!("no such file or built-in scenario{hint}")))
            }
            _ => Self::read(&path),
        }
    }

    /// What errors call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its text, with `\n` for line ends.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// A problem on a line, counted from 1.
    pub fn problem(&self, line: usize, message: impl Into<String>) -> Problem {
        let text = self.text.lines().nth(line.saturating_sub(1)).unwrap_or_default().trim();
        let quoted = text.chars().map(|c| if c.is_control() { ' ' } else { c }).take(120).collect();
        Problem { file: self.name.clone(), line: Some((line, quoted)), message: message.into() }
    }

    pub(crate) fn line_of(&self, offset: usize) -> usize {
        self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1
    }
}

fn decode(bytes: &[u8]) -> String {
    let unmarked = match bytes {
        [0, 1..=127, ..] => UTF_16BE,
        [1..=127, 0, ..] => UTF_16LE,
        _ if str::from_utf8(bytes).is_ok() => encoding_rs::UTF_8,
        _ => WINDOWS_1252,
    };
    // A byte-order mark overrules the guess.
    Encoding::decode(unmarked, bytes).0.into_owned()
}
