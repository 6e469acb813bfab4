//! What the grammar makes of a sentence. Its names have yet to be looked up.

use std::fmt;

use skedaddle_rules::{Hex, Mode};

use super::words::Word;
use crate::record::desk::Deed;

/// Words that should name a unit, a corps, a place or a hex.
#[derive(Debug, Clone)]
pub struct Name {
    pub words: Vec<Word>,
    /// The hex in brackets after it.
    pub aside: Option<Hex>,
    /// Whether it is left out of the others, as in `V Corps except McCall`.
    pub is_excepted: bool,
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let typed: Vec<&str> = self.words.iter().map(|word| word.typed.as_str()).collect();
        f.write_str(&typed.join(" "))
    }
}

#[derive(Debug, Clone)]
pub struct Sentence {
    /// Empty if it leaves its subject understood.
    pub subjects: Vec<Name>,
    pub condition: Option<Condition>,
    /// In the order in which they are to be done.
    pub acts: Vec<Act>,
}

impl Sentence {
    pub fn is_ruling(&self) -> bool {
        matches!(self.acts[..], [Act::Place(_) | Act::Lose(_) | Act::Correct { .. }, ..])
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Condition {
    Driven,
    Trapped,
    Won,
}

#[derive(Debug, Clone)]
pub enum Act {
    Go(Journey),
    Hold(Option<Name>),
    Attack {
        target: Name,
        at: Option<Name>,
        from: Option<Name>,
        with: Vec<Name>,
    },
    Bombard(Name),
    Embark {
        mode: Mode,
        at: Option<Name>,
    },
    /// One that may be done after a march to a place.
    Do(Deed, Option<Name>),
    Deploy(Name),
    Cancel,
    End,
    Place(Name),
    Lose(String),
    Correct {
        what: String,
        value: String,
    },
}

#[derive(Debug, Clone)]
pub struct Journey {
    pub gait: Gait,
    pub from: Option<Name>,
    pub via: Vec<Name>,
    pub to: Name,
    /// Whether `to` is a direction, as in `toward Glendale`.
    pub toward: bool,
    pub forced: bool,
}

/// The verb of a journey, where that can change its sense.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Gait {
    March,
    FallBack,
    Retreat,
}
