//! A mark in a picture or a page that says that we wrote it, and that nobody has changed it since.

use std::io::Read;

use super::{Loss, Output};

const WORDS: &str = "Made by Skedaddle";

/// The bytes of the chunk that ends a PNG.
const PNG_TAIL: usize = 12;

/// No picture of ours is larger, in bytes.
const LARGEST: u64 = 256 << 20;

/// A picture or a report, which is written with its [`seal`].
#[derive(Debug, Clone, Copy)]
pub struct Sealed;

impl Output for Sealed {
    fn loss(&self, old: &mut dyn Read) -> Loss {
        let mut bytes = Vec::new();
        if old.take(LARGEST).read_to_end(&mut bytes).is_ok() && is_sealed(bytes) {
            Loss::Remakeable
        } else {
            Loss::Lasting("is not a picture or a report as Skedaddle left it")
        }
    }
}

/// Gives a PNG, GIF, SVG or HTML file, or text that begins with a `#` comment, a last comment that holds the checksum of all the rest.
pub fn seal(mut bytes: Vec<u8>) -> Vec<u8> {
    let (comment, tail) = comment(&bytes);
    let place = bytes.len().saturating_sub(tail);
    bytes.splice(place..place, comment);
    bytes
}

/// The same, where a PNG also has the checksum of some text that goes with it.
pub fn seal_with(mut bytes: Vec<u8>, text: &[u8]) -> Vec<u8> {
    if bytes.starts_with(b"\x89PNG") {
        let place = bytes.len() - PNG_TAIL;
        bytes.splice(place..place, mark_of(text));
    }
    seal(bytes)
}

/// Whether a PNG was [sealed with](seal_with) some text.
pub fn vouches_for(png: &[u8], text: &[u8]) -> bool {
    let mark = mark_of(text);
    png.windows(mark.len()).rev().take(200).any(|bytes| bytes == mark)
}

fn mark_of(text: &[u8]) -> Vec<u8> {
    png_text(&format!("Comment\0Report {:08x}", checksum(text)))
}

fn png_text(text: &str) -> Vec<u8> {
    let chunk = format!("tEXt{text}").into_bytes();
    [&(text.len() as u32).to_be_bytes()[..], &chunk, &checksum(&chunk).to_be_bytes()].concat()
}

fn is_sealed(mut bytes: Vec<u8>) -> bool {
    // Every comment of one format has the same length.
    let (sample, tail) = comment(&bytes[..bytes.len().min(8)]);
    let Some(place) = bytes.len().checked_sub(sample.len() + tail) else { return false };
    let found: Vec<u8> = bytes.drain(place..place + sample.len()).collect();
    found == comment(&bytes).0
}

/// A file's comment, and how many of the file's own bytes must come after it.
fn comment(bytes: &[u8]) -> (Vec<u8>, usize) {
    let words = format!("{WORDS} {:08x}", checksum(bytes));
    if bytes.starts_with(b"\x89PNG") {
        (png_text(&format!("Software\0{words}")), PNG_TAIL)
    } else if bytes.starts_with(b"GIF8") {
        ([&[0x21, 0xfe, words.len() as u8][..], words.as_bytes(), &[0]].concat(), 1)
    } else if bytes.starts_with(b"# ") {
        (format!("# {words}\n").into_bytes(), 0)
    } else {
        (format!("<!-- {words} -->\n").into_bytes(), 0)
    }
}

fn checksum(bytes: &[u8]) -> u32 {
    let mut crc = flate2::Crc::new();
    crc.update(bytes);
    crc.sum()
}
