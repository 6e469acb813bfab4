//! `--export`, for every command that has it.

use std::io;
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use skedaddle_chart::{Episode, Format, Layers, Picture, Reel, Scene, Style};
use skedaddle_files::{Access, PendingFile, ReadersCopy, Record, Sealed, seal};
use skedaddle_rules::{Event, Position};
use skedaddle_story::{Story, reel};

use crate::cli::Replay;

/// Draws a picture for a path, once it is known that it may go there.
pub fn picture(
    path: &Path,
    access: &Access,
    draw: impl FnOnce(Format, &mut Vec<u8>) -> io::Result<()>,
) -> Result<PendingFile> {
    let format = Format::of(path).with_context(|| {
        format!("{}: a picture's name must end in .gif, .png or .svg", path.display())
    })?;
    access.reserve(path)?;
    Ok(access.prepare(path, &Sealed, |out| {
        let mut bytes = Vec::new();
        draw(format, &mut bytes)?;
        out.write_all(&seal(bytes))
    })?)
}

pub fn scenario(opening: &Position, figures: bool, path: &Path, access: &Access) -> Result<()> {
    let mut scene = Scene::still(opening, Layers { figures, ..Layers::usual(opening) });
    if opening.clock().turn == 1 {
        scene.caption.clone_from(&opening.scenario().briefing.summary);
    }
    let draw =
        |format, out: &mut Vec<u8>| Picture::new(opening, None).write(opening, &scene, format, out);
    Ok(picture(path, access, draw)?.finish()?)
}

/// One retreat that has been ruled on but not played.
pub fn ruling(
    position: &Position,
    events: &[Event],
    figures: bool,
    path: &Path,
    access: &Access,
) -> Result<PendingFile> {
    picture(path, access, |format, out| Reel::export_events(position, events, figures, format, out))
}

pub fn record(record: &Record, flags: &Replay, path: &Path, access: &Access) -> Result<()> {
    let orders = span(record, flags)?;
    super::warn_of_looks(record.scenario_file(), flags.outlook.side);
    let style = Style { figures: flags.figures, tracks: flags.tracks };
    let bar = ProgressStyle::with_template("{bar:40} {percent}%, {eta} to go")?;
    let progress = ProgressBar::new(100).with_style(bar);
    let show = |done| progress.set_position(done as u64);
    let draw = |format, out: &mut Vec<u8>| match episode(flags) {
        Some((kind, number)) => reel(record).export_episode((kind, number - 1), style, format, out),
        None if flags.highlights => {
            // A still is only the closing map.
            let story = if format == Format::Gif { Story::of(record) } else { Story::default() };
            story.export(record, flags.figures, format, out, &show)
        }
        None => reel(record).export(orders, style, format, out, &show),
    };
    picture(path, access, draw)?.finish()?;
    progress.finish_and_clear();
    Ok(())
}

pub fn for_readers(record: &Record, flags: &Replay, path: &Path, access: &Access) -> Result<()> {
    let is_drawn = flags.highlights
        || flags.figures
        || flags.tracks
        || flags.order.is_some()
        || episode(flags).is_some();
    ensure!(
        !is_drawn,
        "a copy for readers is of the whole game, or of its first --turns; the other flags are for pictures"
    );
    let mut record = record.clone();
    if let Some(turns) = &flags.turns {
        ensure!(
            *turns.start() == 1,
            "a copy for readers begins at the start, so give --turns 1-{}",
            turns.end()
        );
        record.truncate(record.start_of_turn(turns.end().saturating_add(1)));
    }
    let copy = record.for_readers(flags.outlook.side)?;
    access.reserve(path)?;
    Ok(access.write(path, &ReadersCopy, |out| copy.write(out))?)
}

/// The retreat, skedaddle or sailing that the flags pick out.
fn episode(flags: &Replay) -> Option<(Episode, usize)> {
    let numbers = [flags.retreat, flags.skedaddle, flags.sailing];
    Episode::ALL.into_iter().zip(numbers).find_map(|(kind, number)| Some((kind, number?)))
}

/// The orders that the flags pick out.
pub fn span(record: &Record, flags: &Replay) -> Result<Range<usize>> {
    let all = record.entries().len();
    if let Some(number) = flags.retreat {
        let retreats = reel(record).retreats();
        let found = number.checked_sub(1).and_then(|place| retreats.get(place)).cloned();
        return found.with_context(|| {
            format!("there is no retreat {number}: the record has {}", retreats.len())
        });
    }
    if let Some((kind, number)) = episode(flags) {
        let all = reel(record).episodes(kind);
        let found = number.checked_sub(1).and_then(|place| all.get(place));
        return found.map(|&(order, _)| order..order + 1).with_context(|| {
            format!("there is no {} {number}: the record has {}", kind.name(), all.len())
        });
    }
    if let Some(order) = flags.order {
        let end = record.end_of_order(order).with_context(|| {
            format!("there is no order {order}: the record has {}", record.orders())
        })?;
        return Ok(0..end);
    }
    let Some(turns) = &flags.turns else { return Ok(0..all) };
    let reached = record.last().clock.turn;
    ensure!(
        *turns.start() <= reached,
        "there is no turn {}: the record ends in turn {reached}",
        turns.start()
    );
    Ok(record.start_of_turn(*turns.start())..record.start_of_turn(turns.end().saturating_add(1)))
}
