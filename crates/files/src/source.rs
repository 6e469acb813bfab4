//! Text as people save it.

use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::Path;
use std::sync::Arc;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs_io::DecodeReaderBytesBuilder;
use skedaddle_rules::spelling::{plain, suggest};

use crate::{Problem, built_in};

/// The largest file that people type, in bytes.
const LARGEST: u64 = 2 << 20;

/// A file's bytes as UTF-8, whatever it was saved in. Every reader gets its text here.
pub fn text_of(mut input: impl Read) -> io::Result<impl BufRead> {
    let mut start = Vec::new();
    input.by_ref().take(LARGEST).read_to_end(&mut start)?;
    let is_marked = matches!(start[..], [0xff, 0xfe, ..] | [0xfe, 0xff, ..]);
    if !is_marked && start.iter().take(1024).any(|&byte| byte == 0) {
        let cause = "it is not text, or is UTF-16 with no byte-order mark; save it as UTF-8";
        return Err(io::Error::new(io::ErrorKind::InvalidData, cause));
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&start, false);
    // A few letters are little to go on, and this has it lean to Windows-1252.
    let western = Some(&b"uk"[..]);
    let mut decoder = DecodeReaderBytesBuilder::new();
    decoder
        .encoding(Some(detector.guess(western, Utf8Detection::Allow)))
        .bom_override(true)
        .strip_bom(true);
    Ok(BufReader::new(decoder.build(Cursor::new(start).chain(input))))
}

/// All of a file, unless it is larger than `most` bytes.
pub(crate) fn bytes_of(name: &str, input: impl Read, most: u64) -> Result<Vec<u8>, Problem> {
    let mut bytes = Vec::new();
    input
        .take(most + 1)
        .read_to_end(&mut bytes)
        .map_err(|error| Problem::unreadable(name, &error))?;
    if bytes.len() as u64 > most {
        return Err(Problem::with_file(
            name,
            format!("is larger than the limit of {} MB", most >> 20),
        ));
    }
    Ok(bytes)
}

fn all_built_in() -> impl Iterator<Item = &'static str> {
    built_in().chain(crate::dots::built_in())
}

/// The text of a file, with the name that errors give it.
#[derive(Debug, Clone)]
pub struct Source {
    name: String,
    text: Arc<str>,
    /// The picture that it names as a scenario, once that has been read.
    pub(crate) picture: Option<Arc<[u8]>>,
}

impl Source {
    /// Its text, for one who keeps it.
    pub(crate) fn shared_text(&self) -> Arc<str> {
        self.text.clone()
    }

    /// Text that is already in memory.
    pub fn new(name: impl Into<String>, text: &str) -> Self {
        // Text pasted from a forum has no-break spaces, which TOML does not take for spaces.
        let text = text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{a0}', " ");
        // No file of ours has a use for control characters, and a terminal would obey them.
        let text = text.replace(|c: char| c.is_control() && !c.is_whitespace(), "\u{fffd}");
        Self { name: name.into(), text: text.into(), picture: None }
    }

    /// The same file with other text.
    pub(crate) fn rewritten(&self, text: &str) -> Self {
        Self { picture: self.picture.clone(), ..Self::new(&self.name, text) }
    }

    /// Reads a file in any usual encoding.
    pub fn read(path: &Path) -> Result<Self, Problem> {
        crate::Access::default().source(path)
    }

    /// The same from anywhere else. Errors call it `name`.
    pub fn load(name: String, input: impl Read) -> Result<Self, Problem> {
        Self::load_within(name, input, LARGEST)
    }

    /// The same for a kind of file that has a limit of its own, in bytes.
    pub(crate) fn load_within(name: String, input: impl Read, most: u64) -> Result<Self, Problem> {
        let bytes = bytes_of(&name, input, most)?;
        let text = text_of(&bytes[..])
            .and_then(io::read_to_string)
            .map_err(|error| Problem::unreadable(&name, &error))?;
        Ok(Self::new(name, &text))
    }

    /// The file that was `opened` at a path, or else the built-in scenario or campaign of its name.
    pub(crate) fn find(
        name: &Path,
        path: &Path,
        opened: io::Result<impl Read>,
    ) -> Result<Self, Problem> {
        let typed = name.to_string_lossy();
        match (Self::built_in(&typed), opened) {
            (Ok(source), opened) if opened.is_err() || path.is_dir() => Ok(source),
            (_, Ok(file)) => Self::load(path.display().to_string(), file),
            (_, Err(error)) if error.kind() == io::ErrorKind::NotFound => {
                let is_bare = path.extension().is_none();
                let hint = if is_bare { suggest(&typed, all_built_in()) } else { String::new() };
                let cause = format!("no such file or built-in scenario{hint}");
                Err(Problem::with_file(path.display(), cause))
            }
            (_, Err(error)) => Err(Problem::unreadable(path.display(), &error)),
        }
    }

    /// The text of a built-in scenario or campaign.
    pub fn built_in(name: &str) -> Result<Self, Problem> {
        let mut all = skedaddle_assets::SCENARIOS.iter().chain(skedaddle_assets::THEATRES);
        let found = all.find(|(known, _)| known.eq_ignore_ascii_case(name));
        let unknown = || {
            Problem::with_file(
                name,
                format!("no such built-in scenario{}", suggest(name, all_built_in())),
            )
        };
        found.map(|(name, text)| Self::new(*name, text)).ok_or_else(unknown)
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
        let quoted = text.chars().take(120).collect::<String>();
        let quoted = plain(&quoted);
        Problem { file: self.name.clone(), line: Some((line, quoted)), message: message.into() }
    }

    pub(crate) fn line_of(&self, offset: usize) -> usize {
        self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1
    }
}
