//! What a side can be told to do.
//!
//! Each line below makes a [`Verb`], a variant of [`Order`], and a struct of the same name and fields. The
//! order's section implements [`OrderRule`] for that struct, and nothing compiles until it has.

use serde::{Deserialize, Serialize};

use super::field::Field;
use crate::engine::prelude::{Actors, Form, Giver, Line, OrderRule};
use crate::spelling::{fold, suggest};
use crate::{
    Correction, Game, Hex, Men, Mode, Position, Refusal, RetreatKind, Scenario, Side, UnitId,
};

macro_rules! orders {
    ($($(#[$doc:meta])* $name:ident $(($only:ident: UnitId))? $({ $($field:ident: $type:ty),* })?,)*) => {
        /// An order, or the answer to a decision. Each is one line of an orders file.
        #[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(rename_all = "kebab-case")]
        #[expect(missing_docs, reason = "the fields are named in each variant's line")]
        pub enum Order {
            $($(#[$doc])* $name $((unit_id!($only)))? $({ $($field: $type),* })?,)*
        }

        /// A kind of order. Whatever spells orders matches on all of these, so that it does not
        /// compile without a new one.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(rename_all = "kebab-case")]
        #[expect(missing_docs, reason = "each is the order of that name")]
        pub enum Verb {
            $($name,)*
        }

        impl Verb {
            /// Every one.
            pub const ALL: &[Self] = &[$(Self::$name),*];

            /// Its order to a unit, if it needs nothing else.
            pub fn order(self, unit: UnitId) -> Option<Order> {
                match self {
                    $($(Self::$name => Some(unit).map(|$only| Order::$name($only)),)?)*
                    _ => None,
                }
            }

            #[inline]
            fn form(self) -> &'static Form {
                match self {
                    $(Self::$name => &$name::FORM,)*
                }
            }

            fn read(self, line: &Line) -> Result<Order, String> {
                match self {
                    $(Self::$name => $name::read(line).map(Order::from),)*
                }
            }
        }

        $(
            pub(crate) struct $name { $(pub $only: UnitId)? $($(pub $field: $type),*)? }

            impl From<$name> for Order {
                fn from($name { $($only)? $($($field),*)? }: $name) -> Self {
                    Self::$name $(($only))? $({ $($field),* })?
                }
            }

            $(impl From<UnitId> for $name {
                fn from($only: UnitId) -> Self {
                    Self { $only }
                }
            })?

            impl Actors for $name {
                #[inline]
                fn actors(&self) -> &[UnitId] {
                    first_named([$(self.$only.units())? $($(self.$field.units()),*)?])
                }
            }
        )*

        impl Order {
            /// The units that it names.
            #[inline]
            pub fn units(&self) -> &[UnitId] {
                match self {
                    $(Self::$name $(($only))? $({ $($field),* })? => {
                        first_named([$($only.units())? $($($field.units()),*)?])
                    })*
                }
            }

            /// Gives each of those another number.
            pub fn renumber(&mut self, new: &dyn Fn(UnitId) -> UnitId) {
                match self {
                    $(Self::$name $(($only))? $({ $($field),* })? => {
                        $($only.renumber(new);)? $($($field.renumber(new);)*)?
                    })*
                }
            }

            /// Its kind.
            #[inline]
            pub fn verb(&self) -> Verb {
                match self {
                    $(Self::$name { .. } => Verb::$name,)*
                }
            }

            pub(crate) fn options(position: &Position, unit: UnitId) -> Vec<Self> {
                let mut options = Vec::new();
                $(options.extend($name::options(position, unit).into_iter().map(Self::from));)*
                options
            }

            pub(crate) fn check_its_rule(&self, position: &Position) -> Result<(), Refusal> {
                match self.clone() {
                    $(Self::$name $(($only))? $({ $($field),* })? => {
                        OrderRule::check($name { $($only)? $($($field),*)? }, position).map(drop)
                    })*
                }
            }

            pub(crate) fn carry_out(&self, game: &mut Game) -> Result<(), Refusal> {
                match self.clone() {
                    $(Self::$name $(($only))? $({ $($field),* })? => {
                        game.obey($name { $($only)? $($($field),*)? })
                    })*
                }
            }

            fn details(&self, scenario: &Scenario) -> Vec<String> {
                match self.clone() {
                    $(Self::$name $(($only))? $({ $($field),* })? => {
                        $name { $($only)? $($($field),*)? }.write(scenario)
                    })*
                }
            }
        }
    };
}

/// A repetition in a macro has to mention its variable.
macro_rules! unit_id {
    ($only:ident) => {
        UnitId
    };
}

// A unit's options are listed in this order.
orders! {
    /// `unit` marches `to` a hex by the cheapest way.
    March { unit: UnitId, to: Hex, forced: bool },
    /// A unit leaves the map at an exit hex.
    Exit(unit: UnitId),
    /// A winner steps into the hex that it has won.
    Advance(unit: UnitId),
    /// A unit mans as many of the guns in its hex as it can.
    ManGuns(unit: UnitId),
    /// A unit takes post as rearguard.
    Rearguard(unit: UnitId),
    /// A unit gives up its post.
    BreakOff(unit: UnitId),
    /// A unit's whole rearguard scatters.
    Skedaddle(unit: UnitId),
    /// A unit's whole rearguard lays down its arms.
    Surrender(unit: UnitId),
    /// A train is burned.
    Burn(unit: UnitId),
    /// `unit` obstructs the road, or burns the bridge, from its own hex `to` the next.
    Obstruct { unit: UnitId, to: Hex },
    /// A unit leaves campfires or Quaker guns in its hex.
    Ruse(unit: UnitId),
    /// A unit leaves its queue.
    Unqueue(unit: UnitId),
    /// `unit` moves to a `place` in its queue; 1 is the head.
    Queue { unit: UnitId, place: u16 },
    /// `unit` joins the queue of the site at `hex`, or of the nearest one, or changes its `mode`.
    Embark { unit: UnitId, mode: Mode, hex: Option<Hex> },
    /// `unit` fires its guns at `hex`.
    Bombard { unit: UnitId, hex: Hex },
    /// `units` attack `hex`. The first is the main attacker.
    Attack { units: Vec<UnitId>, hex: Hex },
    /// `unit`, and those that stay with it, retreat through `hexes`.
    Retreat { unit: UnitId, hexes: Vec<Hex> },
    /// `unit` steps `to` a neighbouring hex to make room.
    Deploy { unit: UnitId, to: Hex },
    /// `unit` and its corps go to a home `port`, by its place in the scenario's list.
    Port { unit: UnitId, port: u8 },
    /// The side ends its half.
    End,
    /// The umpire drives the stack in `hex` away `from` another.
    Drive { hex: Hex, from: Hex, kind: RetreatKind },
    /// The umpire rules that `unit` has `men` killed and wounded.
    Lose { unit: UnitId, men: Men },
    /// The umpire puts `unit` in `hex`. It may be one that has yet to arrive.
    Place { unit: UnitId, hex: Hex },
    /// The umpire sets something about `unit` right.
    Correct { unit: UnitId, to: Correction },
    /// The umpire ends the game as it stands.
    Conclude,
    /// The umpire ends the game because a `side` has resigned.
    Resign { side: Side },
}

#[inline]
fn first_named<const N: usize>(fields: [&[UnitId]; N]) -> &[UnitId] {
    fields.into_iter().find(|units| !units.is_empty()).unwrap_or_default()
}

impl Verb {
    /// The one whose strict form begins with a word.
    pub fn of_word(word: &str) -> Option<Self> {
        let verbs = || Self::ALL.iter().copied();
        verbs().find(|verb| verb.form().word == word).or_else(|| {
            let word = fold(word);
            verbs().find(|verb| fold(verb.form().word) == word)
        })
    }

    /// What it is called on a button, such as `Man guns`.
    pub fn title(self) -> &'static str {
        self.form().title
    }
}

impl Order {
    /// Reads one line of an orders file, or says what is wrong with it.
    pub fn read(text: &str, scenario: &Scenario) -> Result<Self, String> {
        let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        let words = Verb::ALL.iter().map(|verb| verb.form().word);
        let verb = Verb::of_word(word)
            .ok_or_else(|| format!("`{word}` is no order{}", suggest(word, words)))?;
        verb.read(&Line::new(rest, verb.form(), scenario))
    }

    #[inline]
    pub(crate) fn form(&self) -> &'static Form {
        self.verb().form()
    }

    /// It as a line of an orders file.
    pub fn write(&self, scenario: &Scenario) -> String {
        let ids: Vec<&str> = self.units().iter().map(|&unit| scenario[unit].id.as_str()).collect();
        let mut words = vec![self.form().word.to_owned()];
        words.extend((!ids.is_empty()).then(|| ids.join(",")));
        words.extend(self.details(scenario));
        words.join(" ")
    }

    /// Whether it is one of the umpire's own results.
    pub fn is_ruling(&self) -> bool {
        self.form().giver == Giver::Umpire
    }

    /// Whether it is given only in answer to a decision.
    pub fn is_answer(&self) -> bool {
        self.form().giver == Giver::Decider
    }

    /// The enemy's hex that it is aimed at.
    pub fn target(&self) -> Option<Hex> {
        match *self {
            Self::Attack { hex, .. } | Self::Bombard { hex, .. } => Some(hex),
            _ => None,
        }
    }
}
