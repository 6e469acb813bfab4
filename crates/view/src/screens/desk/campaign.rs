//! A campaign on dots at the desk: its posts, its reports, and the battles that a club takes away.

use std::path::PathBuf;
use std::sync::Arc;

use bevy::prelude::*;
use skedaddle_chart::dots::Chart;
use skedaddle_desk::dots::{Adjudication, Contact, Desk, Settled};
use skedaddle_files::dots::Record;
use skedaddle_files::{Lines, Report, Roster, Source};
use skedaddle_rules::Side;
use skedaddle_rules::dots::Position;
use skedaddle_story::{Chronicle, Passage};

use super::posts::{Posts, Typed, Whose, name};
use super::umpiring::{Ask, Page};
use super::words;
use crate::app::frame::Redraw;
use crate::app::navigation::Notice;
use crate::board::{Closeness, Shown};
use crate::input::Pointed;
use crate::playback::export::{Export, Subject};
use crate::storage::{Files, Save};
use crate::transfer::arrivals::in_brief;
use crate::transfer::clipboard::CopyText;

/// What is done about the battle that play has stopped at.
#[derive(Message, Debug, Clone, Copy, PartialEq)]
pub enum Settle {
    GiveRoster,
    ByRoster,
    ByStaffs,
}

#[derive(Resource)]
pub struct CampaignDesk {
    pub record: Record,
    /// A new game has no file until something is adjudicated.
    pub save: Option<Save>,
    pub chart: Arc<Chart>,
    pub page: Page,
    /// The report on show, with the game as far as that goes and the entries before it.
    pub told: Option<(Report, Record, usize)>,
    /// What the map shows: the truth, or what a report's reader knows, and the marches in it.
    pub position: Position,
    passages: Vec<Passage>,
    /// The battle that play has stopped at.
    pub contact: Option<Contact>,
    /// How the posts are read, or what is wrong with them, and which posts those were.
    pub reading: Result<Vec<String>, Vec<String>>,
    read: Option<(Typed, usize)>,
    /// The roster as the club's battle left it, and who was beaten if not the weaker.
    pub result: (String, Option<Side>),
    /// Each adjudication since the desk was opened, with what was typed for it.
    runs: Vec<(Adjudication, Typed)>,
}

impl CampaignDesk {
    pub fn new(record: Record, file: Option<PathBuf>, files: &Files) -> Self {
        let position = record.position(usize::MAX);
        let mut desk = Self {
            save: (!record.entries().is_empty()).then(|| Save::begin(&record, file, files)),
            chart: Chart::new(record.theatre().country.clone()).into(),
            page: if position.clock().over {
                Page::Report(None, None)
            } else {
                Page::Post(position.to_act())
            },
            told: None,
            passages: Vec::new(),
            contact: None,
            reading: Ok(Vec::new()),
            read: None,
            result: default(),
            runs: Vec::new(),
            position,
            record,
        };
        desk.open(desk.page);
        desk
    }

    pub fn can_take_back(&self) -> bool {
        !self.runs.is_empty()
    }

    /// The sides whose halves some posts are for. One that is to move and has none is silent.
    pub fn writers(&self, typed: &Typed) -> Vec<Side> {
        let position = self.record.position(usize::MAX);
        let Some(mover) = position.to_act() else { return Vec::new() };
        let is_correction = typed.has(None) && !typed.has(Some(mover));
        match typed.has(Some(mover.enemy())) {
            true => vec![mover, mover.enemy()],
            false if is_correction => Vec::new(),
            false => vec![mover],
        }
    }

    fn desk(&self, typed: &Typed) -> (Desk, Vec<Source>) {
        let source = |whose| Source::new(name(whose), typed.text(whose));
        let writers = self.writers(typed);
        let posts = writers.iter().map(|&side| source(Some(side))).collect();
        let umpires = typed.has(None).then(|| source(None));
        (Desk { umpires, asks: typed.asks, writers, ..default() }, posts)
    }

    fn open(&mut self, page: Page) {
        (self.page, self.told, self.position) = (page, None, self.record.position(usize::MAX));
        self.passages.clear();
        self.contact = Contact::of(&self.record);
        let Page::Report(reader, turn) = page else { return };
        let mut truth = self.record.clone();
        let adjudication = match (turn, self.runs.last()) {
            (None, Some((last, _))) => last.clone(),
            _ => Adjudication::of_turn(
                &mut truth,
                turn.unwrap_or(Adjudication::last_turn(&self.record)),
            ),
        };
        self.position = truth.view(usize::MAX, reader);
        self.passages = Chronicle::of(&truth, adjudication.first()..usize::MAX, reader).passages;
        self.told = Some((adjudication.report_to(&truth, reader), truth, adjudication.first()));
    }

    fn run(
        &mut self,
        desk: &Desk,
        posts: &[Source],
        typed: Typed,
        files: &Files,
    ) -> Result<(), String> {
        let had_battle = self.record.battle().is_some();
        let run = desk.adjudicate(&mut self.record, posts);
        let run = run.map_err(|problems| words::without_flags(in_brief(&problems)))?;
        let save = self.save.get_or_insert_with(|| Save::begin(&self.record, None, files));
        if had_battle && matches!(desk.result, Some(Settled::Table(..))) {
            // The file has to lose what was fought on hexes before it gains the result.
            let mut before = self.record.clone();
            before.truncate(run.first());
            save.sync(&before);
        }
        save.sync(&self.record);
        self.runs.push((run, typed));
        self.open(Page::Report(None, None));
        Ok(())
    }

    fn settle(&mut self, settle: Settle, files: &Files) -> Result<Option<String>, String> {
        let contact = self.contact.as_ref().ok_or("No battle is waiting.")?;
        let result = match settle {
            Settle::GiveRoster => {
                let title = format!("{} battle {}", self.record.title(), contact.number);
                return files.give(&title, "csv", contact.roster().as_bytes()).map(Some);
            }
            Settle::ByStaffs => Settled::Staffs,
            Settle::ByRoster => {
                let roster = Roster::from_text(
                    Source::new("the roster", &self.result.0),
                    &contact.settings(),
                );
                Settled::Table(
                    roster.map_err(|problems| in_brief(&problems))?.into(),
                    self.result.1,
                )
            }
        };
        let desk = Desk { result: Some(result), asks: true, ..default() };
        self.run(&desk, &[], Typed { asks: true, ..default() }, files)?;
        self.result = default();
        Ok(None)
    }

    fn take_back(&mut self, posts: &mut Posts) -> Result<(), String> {
        posts.ensure_blank()?;
        let (run, typed) = self.runs.pop().ok_or("There is nothing to take back.")?;
        self.record.truncate(run.first());
        self.save.iter_mut().for_each(|save| save.sync(&self.record));
        posts.typed = typed;
        self.open(Page::Post(self.record.position(usize::MAX).to_act()));
        Ok(())
    }

    fn reader(&self) -> Whose {
        if let Page::Report(reader, _) = self.page { reader } else { None }
    }
}

/// Tries the posts on a copy, whenever they change.
pub fn peruse(mut game: ResMut<CampaignDesk>, posts: Res<Posts>, mut redraw: ResMut<Redraw>) {
    let now = (posts.typed.clone(), game.record.entries().len());
    if game.read.as_ref() == Some(&now) {
        return;
    }
    let (desk, sources) = game.desk(&posts.typed);
    game.reading = desk.peruse(&game.record, &sources).map_err(|problems| {
        problems.0.iter().map(|problem| words::without_flags(problem.to_string())).collect()
    });
    game.read = Some(now);
    redraw.request();
}

pub fn obey(
    mut asks: MessageReader<Ask>,
    mut settles: MessageReader<Settle>,
    mut game: ResMut<CampaignDesk>,
    mut posts: ResMut<Posts>,
    files: Res<Files>,
    mut notice: ResMut<Notice>,
    mut copy: MessageWriter<CopyText>,
    mut export: MessageWriter<Export>,
    mut redraw: ResMut<Redraw>,
) {
    for &settle in settles.read() {
        notice.0 = game.settle(settle, &files).unwrap_or_else(Some);
        redraw.request();
    }
    for &ask in asks.read() {
        let reader = game.reader();
        let title =
            |truth: &Record| format!("{} turn {}", name(reader), Adjudication::last_turn(truth));
        notice.0 = match (ask, &game.told) {
            (Ask::Adjudicate, _) => {
                let (desk, sources) = game.desk(&posts.typed);
                let run = game.run(&desk, &sources, posts.typed.clone(), &files);
                run.map(|()| posts.typed = posts.typed.emptied()).err()
            }
            (Ask::TakeBack, _) => game.take_back(&mut posts).err(),
            (Ask::Open(page), _) => {
                game.open(page);
                None
            }
            (Ask::Copy(markup), told) => {
                let sheet = || game.contact.as_ref().map(Contact::report);
                let report = told.as_ref().map(|(report, ..)| report.clone()).or_else(sheet);
                copy.write_batch(report.map(|report| CopyText(report.render(markup))));
                None
            }
            (Ask::Picture(format), Some((_, truth, first))) => {
                let subject = Subject::Orders {
                    orders: *first..truth.entries().len(),
                    name: title(truth),
                    tracks: false,
                };
                export.write(Export::new(truth.clone(), reader, subject, format, false));
                None
            }
            (Ask::ReadersCopy, Some((_, truth, _))) => {
                let copy = truth.for_readers(reader).map_err(|problems| in_brief(&problems));
                let bytes = copy.and_then(|copy| copy.bytes().map_err(|error| error.to_string()));
                let name = format!("{} {}", truth.title(), title(truth));
                Some(
                    bytes
                        .and_then(|bytes| files.give(&name, "jsonl", &bytes))
                        .unwrap_or_else(words::without_flags),
                )
            }
            _ => None,
        };
        redraw.request();
    }
}

pub fn describe(
    game: Res<CampaignDesk>,
    closeness: Closeness,
    pointed: Res<Pointed>,
    mut shown: ResMut<Shown>,
) {
    let (chart, size) = (&game.chart, closeness.enlargement());
    let mut scene = chart.still(&game.position, size);
    scene.under.extend(game.passages.iter().flat_map(|passage| passage.beat.wakes(chart, size)));
    *shown = Shown::on_dots(&game.position, chart, scene, pointed.0);
}
