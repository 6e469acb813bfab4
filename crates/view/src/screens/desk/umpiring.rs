//! The game on the desk, the report that is on show, and what the umpire can do with them.

use std::path::PathBuf;

use bevy::prelude::*;
use skedaddle_chart::Format;
use skedaddle_desk::{Adjudication, next_battle};
use skedaddle_files::{Markup, Record, Report, SideRecord};
use skedaddle_rules::Position;

use super::posts::{Posts, Typed, Whose, name};
use super::words;
use crate::app::frame::Redraw;
use crate::app::navigation::{Go, Launch, Notice};
use crate::playback::export::{Export, Subject};
use crate::storage::{Files, Save};
use crate::transfer::arrivals::in_brief;
use crate::transfer::clipboard::CopyText;

#[derive(Message, Debug, Clone, Copy, PartialEq)]
pub enum Ask {
    Adjudicate,
    /// Undoes the last adjudication, and brings its posts back.
    TakeBack,
    Open(Page),
    Copy(Markup),
    Picture(Format),
    ReadersCopy,
    NextBattle,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Page {
    Post(Whose),
    /// Of a whole turn, or else of the last adjudication.
    Report(Whose, Option<u16>),
}

/// A report, and the game as far as that goes.
pub struct Told {
    pub report: Report,
    truth: Record,
    reader: Whose,
    /// The true entries before it.
    first: usize,
}

#[derive(Resource)]
pub struct Umpiring {
    pub record: Record,
    /// A new game has no file until something is adjudicated.
    pub save: Option<Save>,
    pub page: Page,
    pub told: Option<Told>,
    /// What the map shows: the truth, or what a report's reader knows.
    pub position: Position,
    /// Each adjudication since the desk was opened, with what was typed for it.
    runs: Vec<(Adjudication, Typed)>,
}

impl Umpiring {
    pub fn new(record: Record, file: Option<PathBuf>, files: &Files) -> Self {
        let save = (!record.entries().is_empty()).then(|| Save::begin(&record, file, files));
        let position = record.position(usize::MAX);
        let page =
            position.to_act().map_or(Page::Report(None, None), |side| Page::Post(Some(side)));
        let mut game = Self { record, save, page, told: None, position, runs: Vec::new() };
        game.open(page);
        game
    }

    pub fn can_take_back(&self) -> bool {
        !self.runs.is_empty()
    }

    fn open(&mut self, page: Page) {
        (self.page, self.told, self.position) = (page, None, self.record.position(usize::MAX));
        let Page::Report(reader, turn) = page else { return };
        let mut truth = self.record.clone();
        let adjudication = match (turn, self.runs.last()) {
            (None, Some((last, _))) => last.clone(),
            _ => Adjudication::of_turn(
                &mut truth,
                turn.unwrap_or(Adjudication::last_turn(&self.record)),
            ),
        };
        let end = truth.position(usize::MAX);
        self.position = reader.map(|side| end.seen_by(side)).unwrap_or(end);
        let report = adjudication.report_to(&truth, reader);
        self.told = Some(Told { report, truth, reader, first: adjudication.first() });
    }

    fn adjudicate(&mut self, posts: &mut Posts, files: &Files) -> Result<Option<String>, String> {
        let (desk, sources) = posts.typed.desk(&self.record)?;
        let run = desk.adjudicate(&mut self.record, &sources);
        let run = run.map_err(|problems| words::without_flags(in_brief(&problems)))?;
        self.save.get_or_insert_with(|| Save::begin(&self.record, None, files)).sync(&self.record);
        let news = words::dice_left(&run.dice_left);
        let blank = posts.typed.emptied();
        self.runs.push((run, std::mem::replace(&mut posts.typed, blank)));
        posts.mending = None;
        self.open(Page::Report(None, None));
        Ok(news)
    }

    fn take_back(&mut self, posts: &mut Posts) -> Result<Option<String>, String> {
        posts.ensure_blank()?;
        let (run, typed) = self.runs.pop().ok_or("There is nothing to take back.")?;
        self.record.truncate(run.first());
        self.save.iter_mut().for_each(|save| save.sync(&self.record));
        posts.typed = typed;
        self.open(Page::Post(self.record.position(usize::MAX).to_act()));
        Ok(None)
    }
}

impl Told {
    fn title(&self) -> String {
        format!("{} turn {}", name(self.reader), Adjudication::last_turn(&self.truth))
    }

    fn picture(&self, format: Format) -> Export {
        let seen = self.reader.and_then(|side| SideRecord::of(&self.truth, side));
        let orders = seen.map_or(self.first..self.truth.entries().len(), |seen| {
            seen.within(self.first)..seen.record().entries().len()
        });
        let subject = Subject::Orders { orders, name: self.title(), tracks: false };
        Export::new(self.truth.clone(), self.reader, subject, format, false)
    }

    fn readers_copy(&self, files: &Files) -> Result<String, String> {
        let copy = self.truth.for_readers(self.reader).map_err(|problems| in_brief(&problems))?;
        let mut bytes = Vec::new();
        copy.write(&mut bytes).map_err(|error| format!("The copy cannot be written: {error}."))?;
        files.give(&format!("{} {}", self.truth.scenario().name, self.title()), "jsonl", &bytes)
    }
}

pub fn obey(
    mut asks: MessageReader<Ask>,
    mut game: ResMut<Umpiring>,
    mut posts: ResMut<Posts>,
    files: Res<Files>,
    mut notice: ResMut<Notice>,
    mut copy: MessageWriter<CopyText>,
    mut export: MessageWriter<Export>,
    mut go: MessageWriter<Go>,
    mut redraw: ResMut<Redraw>,
) {
    for &ask in asks.read() {
        redraw.request();
        let news = match (ask, &game.told) {
            (Ask::Adjudicate, _) => game.adjudicate(&mut posts, &files),
            (Ask::TakeBack, _) => game.take_back(&mut posts),
            (Ask::Open(page), _) => {
                game.open(page);
                posts.lit = None;
                Ok(None)
            }
            (Ask::NextBattle, _) => {
                let next = next_battle(&game.record, |file| file.with_par(skedaddle_ai::fair_par));
                next.map_err(|problems| in_brief(&problems)).map(|next| {
                    go.write_batch(next.map(|record| Launch::Desk(record, None).into()));
                    None
                })
            }
            (_, None) => Ok(None),
            (Ask::Copy(markup), Some(told)) => {
                copy.write(CopyText(told.report.render(markup)));
                Ok(None)
            }
            (Ask::Picture(format), Some(told)) => {
                export.write(told.picture(format));
                Ok(None)
            }
            (Ask::ReadersCopy, Some(told)) => told.readers_copy(&files).map(Some),
        };
        notice.0 = news.unwrap_or_else(Some);
    }
}
