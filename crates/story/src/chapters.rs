//! A game's turning points: the turns in which the projected score swung most.

use std::io::{self, Write};
use std::ops::Range;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use skedaddle_ai::Projection;
use skedaddle_chart::{Animation, Format, Script, Words};
use skedaddle_files::Record;
use skedaddle_rules::Event;

use crate::incidents::Incident;
use crate::{reel, wording};

/// As many turning points as a minute has room for.
const CHAPTERS: usize = 5;
/// Beyond the fewest, a turn that is worth less than so many points is left out.
const FEWEST: usize = 3;
const SLIGHT: f64 = 0.3;
/// The points by which the projected score moves by chance.
const NOISE: f64 = 1.0;
/// A turn's weightiest incident counts for this much of a swing of the same size. It is all that
/// counts in the pursuer's view under fog, who can make no projection.
const SPECTACLE: f64 = 0.5;

/// The turning points of a game, in the order that they came.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Story {
    /// At most five, and the last unit to get away.
    pub chapters: Vec<Chapter>,
}

/// One turning point, shown by the incident that best accounts for it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Chapter {
    /// The entries before that incident.
    pub start: usize,
    /// A few words.
    pub heading: String,
    /// What happened, for someone who has not read the rules.
    pub caption: String,
    /// The projected score as its turn began and as it ended.
    pub scores: Option<[f64; 2]>,
    takes: Vec<(usize, Vec<Event>)>,
}

impl Story {
    /// It plays the battle out from the start of every turn, which takes some seconds.
    pub fn of(record: &Record) -> Self {
        let project = |entries| Projection::of(&record.position(entries), &[]).map(|it| it.score);
        Self::from_scores(record, Self::moments(record).into_par_iter().map(project).collect())
    }

    /// The entries before each position whose projected score it needs.
    pub fn moments(record: &Record) -> Vec<usize> {
        let turns = record.snapshot(0).clock.turn..=record.last().clock.turn;
        let starts = turns.map(|turn| record.start_of_turn(turn));
        let mut moments: Vec<usize> = starts.chain([record.entries().len()]).collect();
        moments.dedup();
        moments
    }

    /// From the projected score at each of those, for whoever works them out in his own time.
    pub fn from_scores(record: &Record, mut scores: Vec<Option<f64>>) -> Self {
        let (bounds, last) = (Self::moments(record), record.position(record.entries().len()));
        if let [Some(_), .., end] = &mut scores[..]
            && last.clock().over
        {
            *end = Some(last.snapshot().score.total().into());
        }
        let turns = bounds.windows(2).zip(scores.windows(2)).filter_map(|(span, scores)| {
            Chapter::of(record, span[0]..span[1], scores[0].zip(scores[1]).map(Into::into))
        });
        let mut turns: Vec<(f64, Chapter)> = turns.collect();
        turns.sort_by(|a, b| b.0.total_cmp(&a.0));
        turns
            .truncate(turns.partition_point(|(claim, _)| *claim >= SLIGHT).clamp(FEWEST, CHAPTERS));
        let mut chapters: Vec<Chapter> = turns.into_iter().map(|(_, chapter)| chapter).collect();
        let is_new = |last: &Chapter| chapters.iter().all(|chapter| chapter.takes != last.takes);
        let last = Chapter::last_away(record).filter(is_new);
        chapters.extend(last);
        chapters.sort_by_key(|chapter| chapter.start);
        Self { chapters }
    }

    /// Writes the highlights of the `record` that it was made from.
    pub fn export(
        &self,
        record: &Record,
        figures: bool,
        format: Format,
        out: &mut dyn Write,
        progress: &dyn Fn(usize),
    ) -> io::Result<()> {
        let (first, last) = (record.position(0), record.position(record.entries().len()));
        let shot = |chapter: &Chapter| {
            let aside = chapter.scores.map(|scores| wording::swing(record.scenario(), scores));
            let words = Words {
                heading: chapter.heading.clone(),
                aside: aside.unwrap_or_default(),
                caption: chapter.caption.clone(),
            };
            let takes = chapter
                .takes
                .iter()
                .map(|(entry, events)| Animation::new(record.position(*entry), events.clone()));
            (words, takes.collect())
        };
        let script = Script {
            opening: wording::opening(&first),
            chapters: self.chapters.iter().map(shot).collect(),
            ending: wording::ending(&last),
            closing: wording::closing(&last),
        };
        reel(record).export_highlights(&script, figures, format, out, progress)
    }
}

impl Chapter {
    /// A turn's chapter, with its claim to be told, unless nothing was seen to happen in it.
    fn of(record: &Record, turn: Range<usize>, scores: Option<[f64; 2]>) -> Option<(f64, Self)> {
        let (before, swing) =
            (record.position(turn.start), scores.map_or(0.0, |[from, to]| to - from));
        let weighed = Incident::all(record, turn).into_iter().map(|incident| {
            let points = incident.gain(&before) * 100.0 / record.scenario().worth() as f64;
            // One that went the other way from the score does not account for it, and the
            // less so the greater the swing.
            let doubt = if points * swing < 0.0 { 1.0 + swing * swing / 2.0 } else { 1.0 };
            (points.abs() / doubt, points, incident)
        });
        let (weight, points, incident) = weighed.max_by(|a, b| a.0.total_cmp(&b.0))?;
        let mut chapter = Self { scores, ..Self::showing(record, incident) };
        if points * scores.map_or(0.0, wording::shown_change) < 0.0 {
            chapter.caption += &wording::despite(record.scenario(), swing);
        }
        Some(((swing.abs() - NOISE).max(0.0) + weight * SPECTACLE, chapter))
    }

    /// The pursuer may not know under fog who that was.
    fn last_away(record: &Record) -> Option<Self> {
        let side = record.scenario().withdrawing;
        if !record.last().clock.over || record.side() == Some(side.enemy()) {
            return None;
        }
        let is_away = |incident: &Incident| match *incident.first() {
            Event::Sailed { unit, .. } | Event::Exited { unit, .. } => {
                record.scenario()[unit].side == side
            }
            _ => false,
        };
        let last = Incident::all(record, 0..record.entries().len()).into_iter().rfind(is_away)?;
        Some(Self { heading: "The last to get away".into(), ..Self::showing(record, last) })
    }

    fn showing(record: &Record, incident: Incident) -> Self {
        let [heading, caption] = wording::chapter(record, &incident);
        Self { start: incident.takes[0].0, heading, caption, scores: None, takes: incident.takes }
    }
}
