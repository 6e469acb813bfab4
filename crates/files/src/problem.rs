//! What is wrong with a file, and where.

use std::path::Path;
use std::{fmt, io};

/// One thing wrong with a file.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// The file, or the flag, that it is in.
    pub file: String,
    /// Its line's number and text, unless it is with the whole file.
    pub line: Option<(usize, String)>,
    /// The cause.
    pub message: String,
}

impl Problem {
    /// More than this for one file help nobody.
    pub const MOST: usize = 100;
    /// A problem with a whole file.
    pub fn with_file(file: impl fmt::Display, message: impl fmt::Display) -> Self {
        Self { file: file.to_string(), line: None, message: message.to_string() }
    }

    /// A file that could not be read.
    pub fn unreadable(file: impl fmt::Display, error: &io::Error) -> Self {
        Self::with_file(file, format!("cannot be read: {error}"))
    }

    /// A file that could not be written.
    pub fn unwritable(path: &Path, error: &io::Error) -> Self {
        Self::with_file(path.display(), format!("cannot be written: {error}"))
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { file, line, message } = self;
        match line {
            None => write!(f, "{file}: {message}"),
            Some((number, text)) if text.is_empty() => {
                write!(f, "{file}, line {number}: {message}")
            }
            Some((number, text)) => {
                write!(f, "{file}, line {number}: {message}\n  {number} | {text}")
            }
        }
    }
}

impl std::error::Error for Problem {}

/// Everything wrong with a file.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Problems(pub Vec<Problem>);

impl fmt::Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let all: Vec<String> = self.0.iter().map(Problem::to_string).collect();
        f.write_str(&all.join("\n"))
    }
}

impl std::error::Error for Problems {}

impl From<Problem> for Problems {
    fn from(problem: Problem) -> Self {
        Self(vec![problem])
    }
}
