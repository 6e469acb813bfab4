//! The player's seats at servers, which the menu lists. Each is a small file.

use std::collections::BTreeMap;
use std::path::PathBuf;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use skedaddle_online::{Link, Seat};

use crate::storage::Files;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct KeptSeat {
    format: u32,
    pub title: String,
    pub seat: Seat,
    pub link: Link,
    /// If he began the game, the links that are his to pass on.
    #[serde(default)]
    pub others: BTreeMap<Seat, Link>,
}

impl KeptSeat {
    pub fn new(title: &str, seat: Seat, link: Link, others: BTreeMap<Seat, Link>) -> Self {
        Self { format: 1, title: title.into(), seat, link, others }
    }

    /// Each with when it was taken and its file, the newest first.
    pub fn all(files: &Files) -> Vec<(Timestamp, PathBuf, Self)> {
        let read = |(when, path): (Timestamp, PathBuf)| {
            let kept = serde_json::from_slice(&files.bytes(&path).ok()?).ok()?;
            Some((when, path, kept))
        };
        files.list(&files.folders.seats).into_iter().rev().filter_map(read).collect()
    }

    pub fn find(link: &Link, files: &Files) -> Option<Self> {
        Self::all(files).into_iter().map(|(.., kept)| kept).find(|kept| kept.link == *link)
    }

    pub fn keep(&self, files: &Files) -> Result<(), String> {
        let bytes = serde_json::to_vec_pretty(self).map_err(|error| error.to_string())?;
        let kept = files.add(&files.folders.seats, &self.title, "json", &bytes);
        kept.map(drop).map_err(|cause| format!("Keep your link, since the menu cannot. {cause}"))
    }
}

#[cfg(test)]
#[test]
fn a_seat_kept_in_the_first_format_opens() {
    let sample = include_str!("../../../../tests/samples/seat-format-1.json");
    let kept: KeptSeat = serde_json::from_str(sample).unwrap();
    assert_eq!((kept.seat, &*kept.link.server), (Seat::Union, "http://127.0.0.1:8000/"));
    assert_eq!(kept.others.len(), 3);
}
