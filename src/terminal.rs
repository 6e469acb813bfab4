//! The standard streams, as every command writes to them.

use std::io::{self, Write};

/// Keeps users' text from acting on the terminal, and is content when its reader has had enough.
pub struct Terminal<W>(pub W);

fn unless_closed(result: io::Result<()>) -> io::Result<()> {
    result.or_else(
        |error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) },
    )
}

pub fn is_obeyed(letter: char) -> bool {
    skedaddle_rules::spelling::is_obeyed(letter) && !matches!(letter, '\n' | '\t')
}

impl<W: Write> Write for Terminal<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let text = String::from_utf8_lossy(bytes).replace(is_obeyed, "\u{fffd}");
        unless_closed(self.0.write_all(text.as_bytes())).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        unless_closed(self.0.flush())
    }
}

/// Says something on standard error. If that fails, nothing more can be said.
pub fn tell(message: impl std::fmt::Display) {
    _ = writeln!(Terminal(io::stderr()), "{message}");
}
