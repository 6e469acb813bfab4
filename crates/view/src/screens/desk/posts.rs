//! The posts that have been pasted, and how each of their lines is read.

use bevy::prelude::*;
use skedaddle_desk::{Desk, Perusal, Perused};
use skedaddle_files::{Record, Source};
use skedaddle_rules::{Position, Side};

use super::umpiring::Umpiring;
use super::words;
use crate::app::frame::Redraw;

/// Whose post or report it is. None is the umpire's.
pub type Whose = Option<Side>;

pub const EVERYONE: [Whose; 3] = [Some(Side::Union), Some(Side::Confederate), None];

pub fn name(whose: Whose) -> String {
    whose.map_or("Umpire".into(), |side| side.to_string())
}

/// All that the umpire types for one run.
#[derive(Clone, Default, PartialEq)]
pub struct Typed {
    pub(super) texts: [String; 3],
    pub dice: String,
    pub asks: bool,
}

impl Typed {
    pub fn text(&self, whose: Whose) -> &str {
        &self.texts[whose.map_or(2, |side| side as usize)]
    }

    pub fn text_mut(&mut self, whose: Whose) -> &mut String {
        &mut self.texts[whose.map_or(2, |side| side as usize)]
    }

    /// With only what holds from week to week.
    pub fn emptied(&self) -> Self {
        Self { asks: self.asks, ..default() }
    }

    pub fn has(&self, whose: Whose) -> bool {
        !self.text(whose).trim().is_empty()
    }

    /// The sides whose halves it has. One that is to move and has no post gives no new orders,
    /// unless the umpire is only putting something right.
    pub fn writers(&self, position: &Position) -> Vec<Side> {
        let mut writers: Vec<Side> =
            Side::BOTH.into_iter().filter(|&side| self.has(Some(side))).collect();
        let mover = position.to_act().filter(|_| position.decision().is_none());
        if !writers.is_empty() || !self.has(None) {
            writers.extend(mover.filter(|side| !writers.contains(side)));
        }
        writers
    }

    pub fn desk(&self, record: &Record) -> Result<(Desk, Vec<Source>), String> {
        let source = |whose| Source::new(name(whose), self.text(whose));
        let writers = self.writers(&record.position(usize::MAX));
        let posts = writers.iter().map(|&side| source(Some(side))).collect();
        let umpires = self.has(None).then(|| source(None));
        Ok((
            Desk { dice: words::dice(&self.dice)?, asks: self.asks, umpires, writers, ..default() },
            posts,
        ))
    }

    /// One of a post's lines, counted from 1.
    pub fn line(&self, whose: Whose, line: usize) -> Option<&str> {
        self.text(whose).lines().nth(line.checked_sub(1)?)
    }

    pub fn set_line(&mut self, whose: Whose, line: usize, new: &str) {
        let lines = (1..).zip(self.text(whose).lines());
        let lines: Vec<&str> =
            lines.map(|(own, old)| if own == line { new } else { old }).collect();
        *self.text_mut(whose) = lines.join("\n");
    }
}

#[derive(Resource, Default)]
pub struct Posts {
    pub typed: Typed,
    /// What was last read, and after how many of the record's entries.
    read: Option<(Typed, usize)>,
    pub lines: Vec<(Whose, Perusal)>,
    /// What is wrong that is in no line.
    pub trouble: Vec<String>,
    /// Goes up whenever they are read again.
    pub edition: usize,
    /// The one of `lines` that the map shows by itself.
    pub lit: Option<usize>,
    /// That line's new words.
    pub mending: Option<String>,
}

impl Posts {
    pub fn is_blank(&self) -> bool {
        !EVERYONE.into_iter().any(|whose| self.typed.has(whose))
    }

    /// Refuses to have the last posts brought back over new ones.
    pub fn ensure_blank(&self) -> Result<(), String> {
        let cause = "You have pasted new posts, which the last ones would replace. Empty them first, under Posts.";
        if self.is_blank() { Ok(()) } else { Err(cause.into()) }
    }

    pub fn faults(&self, whose: Whose) -> usize {
        self.lines
            .iter()
            .filter(|(own, line)| *own == whose && line.perused == Perused::Fault)
            .count()
    }

    fn read(&mut self, record: &Record) {
        (self.lines, self.trouble, self.lit) = default();
        self.edition += 1;
        if record.last().clock.over && self.is_blank() {
            return;
        }
        let (desk, posts) = match self.typed.desk(record) {
            Ok(run) => run,
            Err(cause) => return self.trouble.push(cause),
        };
        let umpires = desk.umpires.iter().map(|_| None);
        let owners: Vec<Whose> = umpires.chain(desk.writers.iter().copied().map(Some)).collect();
        for mut line in desk.peruse(record, &posts) {
            line.says = words::without_flags(line.says);
            match owners.get(line.file) {
                Some(&whose) if line.line > 0 => self.lines.push((whose, line)),
                _ if line.perused == Perused::Fault => self.trouble.push(line.says),
                _ => {}
            }
        }
    }
}

pub fn peruse(game: Res<Umpiring>, mut posts: ResMut<Posts>, mut redraw: ResMut<Redraw>) {
    let entries = game.record.entries().len();
    if posts.read.as_ref().is_none_or(|(typed, after)| (typed, *after) != (&posts.typed, entries)) {
        // A line's number has to be the same here as where it is read.
        for text in posts.typed.texts.iter_mut().filter(|text| text.contains('\r')) {
            *text = text.replace("\r\n", "\n").replace('\r', "\n");
        }
        posts.read = Some((posts.typed.clone(), entries));
        posts.read(&game.record);
        redraw.request();
    }
}
