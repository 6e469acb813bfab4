//! What the grammar makes of a sentence. Its names have yet to be looked up.

use std::fmt;

use skedaddle_rules::{Decimal, Hex, Mode, Posture, UnitId, Verb};

use super::words::Word;

/// Words that should name a unit, a corps, a place, a road or a hex, or a pronoun for one.
#[derive(Debug, Clone, Default)]
pub struct Name {
    pub words: Vec<Word>,
    /// The unit that it is, if it was pointed at and not typed.
    pub unit: Option<UnitId>,
    /// The hex in brackets after it.
    pub aside: Option<Hex>,
    /// The units in brackets after it.
    pub gloss: Vec<Name>,
    /// The side of it that is meant, as in `east of Middletown`.
    pub bearing: Option<String>,
    /// Other places that would do, after `or`.
    pub or: Vec<Name>,
    /// Whether it is left out of the others, as in `V Corps except McCall`.
    pub is_excepted: bool,
    /// Whether it comes after `with`, and so may only be going along.
    pub is_companion: bool,
}

impl Name {
    pub fn new(words: &[Word]) -> Self {
        Self { words: words.into(), ..Self::default() }
    }

    pub fn of_hex(hex: Hex) -> Self {
        Self::new(&super::words::split(&hex.to_string()))
    }

    /// Whether it is just one of some words, and no known name.
    pub fn is(&self, list: &str) -> bool {
        matches!(&self.words[..], [only] if only.name == 0 && only.is_one_of(list))
    }

    /// Whether it is only a kind of ground, such as `the hill`.
    pub fn is_ground(&self) -> bool {
        let is_kind = |word: &Word| word.is_one_of(super::vocabulary::GROUND) && !word.is_capital();
        matches!(&self.words[..], [the, rest @ ..] if the.is_one_of("the that") && rest.iter().all(is_kind))
    }

    pub fn has(&self, list: &str) -> bool {
        self.words.iter().any(|word| !word.bound && word.is_one_of(list))
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let typed: Vec<&str> = self.words.iter().map(|word| word.typed.as_str()).collect();
        f.write_str(&typed.join(" "))
    }
}

/// What some units are to do. One sentence as it is typed may hold several.
#[derive(Debug, Clone, Default)]
#[expect(clippy::struct_excessive_bools, reason = "each is a separate thing that it may say")]
pub struct Sentence {
    /// Empty if it leaves its subject understood.
    pub subjects: Vec<Name>,
    /// In the order in which they are to be done.
    pub acts: Vec<Act>,
    pub choice: Option<Choice>,
    /// Whether it opens with `then`, and so comes after its units' earlier orders.
    pub goes_on: bool,
    /// Whether it takes the place of all their earlier orders.
    pub instead: bool,
    /// Whether it opens with `scratch that`.
    pub retracts: bool,
    /// Whether it says `do not attack`.
    pub no_attack: bool,
    /// Whether those of its units that cannot obey may be left out.
    pub is_body: bool,
    /// A word such as `he`, which must stand for somebody.
    pub pronoun: Option<Pronoun>,
    /// Who is to lead.
    pub lead: Option<Name>,
    /// What it takes the place of, as in `to Glendale, not 1111`.
    pub not: Option<Name>,
    /// Words that say why, and change nothing.
    pub reasons: Vec<Vec<Word>>,
}

/// An `if`, which governs the acts `from` one on.
#[derive(Debug, Clone)]
pub struct Choice {
    pub condition: Condition,
    pub from: usize,
    /// Whether it was `unless`.
    pub is_reversed: bool,
    pub otherwise: Vec<Act>,
}

impl Sentence {
    /// Whether it leaves unsaid who is to act, or names only those who go along.
    pub fn needs_subject(&self) -> bool {
        self.subjects.iter().all(|name| name.is_companion) && !matches!(self.acts[..], [Act::End])
    }

    pub fn is_ruling(&self) -> bool {
        matches!(self.acts[..], [Act::Place(_) | Act::Lose(_) | Act::Correct { .. }, ..])
    }

    pub fn condition(&self) -> Option<&Condition> {
        self.choice.as_ref().map(|choice| &choice.condition)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pronoun {
    Singular,
    Plural,
}

#[derive(Debug, Clone)]
pub enum Condition {
    /// What may befall the unit that acts.
    Own(Plight),
    /// With no name, it is the place that the order is about.
    Free(Option<Name>),
    Held(Option<Name>),
    /// Somebody gives up the hex that he is in.
    Leaves(Option<Name>),
    Odds(Decimal),
    Time(Time),
    /// With nobody named, it is the unit that acts.
    Arrives(Vec<Name>, Option<Name>),
    Passed(Vec<Name>),
    /// Such as `if he can`, which goes without saying.
    Able,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Plight {
    Driven,
    Attacked,
    Pressed,
    Flanked,
    Approached,
    Trapped,
    Won,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Time {
    Turn(u16),
    TurnsOn(u16),
    HoursOn(u16),
    Dawn,
    /// Its dawn.
    Tomorrow,
    Dusk,
    /// In minutes from midnight. One that is not `sure` may be twelve hours later.
    Clock {
        minutes: u16,
        sure: bool,
    },
}

#[derive(Debug, Clone)]
pub enum Act {
    Go(Journey),
    /// It may be only for this turn.
    Hold {
        at: Option<Name>,
        briefly: bool,
    },
    /// With no target named, it is the last enemy or place that was.
    Attack {
        target: Option<Name>,
        at: Option<Name>,
        from: Option<Name>,
        with: Vec<Name>,
    },
    Bombard {
        target: Option<Name>,
        at: Option<Name>,
    },
    /// Marching on a place, and fighting for it if need be.
    Seize(Journey),
    /// With nobody named, it is those of the order before.
    Follow(Option<Name>),
    Support(Option<Name>),
    Screen(Option<Name>),
    /// Holding a place, or screening a friend.
    Cover(Name),
    /// Closing up to an enemy or a place, with no attack.
    Pin(Option<Name>),
    Embark {
        mode: Mode,
        at: Option<Name>,
    },
    Obstruct(Crossing),
    Mend(Crossing),
    /// One that may be done after a march to a place.
    Do(Verb, Option<Name>),
    Wait(Condition),
    KeepGoing,
    /// The same as last turn.
    Again,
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

/// A bridge or a step along a road. With no place named, it is where the unit is.
#[derive(Debug, Clone, Default)]
pub struct Crossing {
    pub is_bridge: bool,
    /// Whether the word was `block`, which a pursuer does by standing there.
    pub blocks: bool,
    /// Whether it is the road `behind him`.
    pub is_behind: bool,
    /// What it is called, or the place at one end.
    pub at: Option<Name>,
    /// The place at the other.
    pub to: Option<Name>,
}

#[derive(Debug, Clone, Default)]
pub struct Journey {
    pub gait: Gait,
    pub posture: Posture,
    pub from: Option<Name>,
    /// Waypoints, and roads.
    pub via: Vec<Name>,
    pub to: Option<Name>,
    /// Whether `to` is a direction, as in `toward Glendale`.
    pub toward: bool,
    /// Whether it ends on the far side of `to`, which is a bridge or a ford.
    pub crosses: bool,
    pub manner: Manner,
}

#[derive(Debug, Clone, Default)]
pub struct Manner {
    pub forced: bool,
    pub by_road: bool,
    /// Such as `south`.
    pub bearings: Vec<String>,
}

/// The verb of a journey, where that can change its sense.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Gait {
    #[default]
    March,
    Advance,
    FallBack,
    Retreat,
}
