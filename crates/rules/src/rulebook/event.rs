//! What happened, for records, reports and pictures.
//!
//! Each line below makes a variant of [`Event`], and a struct of the same name and fields. The
//! event's section implements [`Dispatch`] for that struct, and nothing compiles until it has.

use serde::{Deserialize, Serialize};

use super::field::Field;
use crate::engine::prelude::Dispatch;
use crate::model::is_default;
use crate::{
    Barred, CombatResult, Hex, Leg, Men, Mode, RetreatKind, Scenario, Side, SiteId, State,
};
use crate::{Correction, Trap, UnitId};

macro_rules! events {
    ($($(#[$doc:meta])* $name:ident { $($(#[$how:meta])* $field:ident: $type:ty),* $(,)? },)*) => {
        /// Something that an order caused.
        #[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(tag = "event", rename_all = "kebab-case")]
        #[expect(missing_docs, reason = "the names say it, and docs/files.md has the rest")]
        #[non_exhaustive]
        pub enum Event {
            $($(#[$doc])* $name { $($(#[$how])* $field: $type),* },)*
        }

        $(
            #[allow(dead_code, reason = "a sentence need not tell every field")]
            pub(crate) struct $name { $(pub $field: $type),* }
        )*

        impl Event {
            /// The units that it is about.
            pub fn units(&self) -> Vec<UnitId> {
                let mut units = Vec::new();
                match self {
                    $(Self::$name { $($field),* } => { $($field.add_units(&mut units);)* })*
                }
                units
            }

            /// Gives each of those another number.
            pub fn renumber(&mut self, new: &dyn Fn(UnitId) -> UnitId) {
                match self {
                    $(Self::$name { $($field),* } => { $($field.renumber(new);)* })*
                }
            }

            fn told(&self) -> Box<dyn Dispatch> {
                match self.clone() {
                    $(Self::$name { $($field),* } => Box::new($name { $($field),* }),)*
                }
            }
        }
    };
}

events! {
    /// `path` starts with the hex that the unit left.
    Marched { unit: UnitId, path: Vec<Hex>, forced: bool },
    Advanced { unit: UnitId, from: Hex, to: Hex },
    Deployed { unit: UnitId, from: Hex, to: Hex },
    Exited { unit: UnitId, hex: Hex },
    Arrived { unit: UnitId, hex: Hex },
    /// `attack` and `defence` are fighting strengths, and `shift` is what their ratio adds.
    Attacked {
        units: Vec<UnitId>, defenders: Vec<UnitId>, hex: Hex, attack: Men, defence: Men, shift: i8,
        dice: [u8; 2], result: CombatResult,
        /// The odds alone decided it.
        #[serde(default, skip_serializing_if = "is_default")]
        overrun: bool,
        /// Doubles at night decided it.
        #[serde(default, skip_serializing_if = "is_default")]
        confused: bool,
    },
    Bombarded { unit: UnitId, hex: Hex, die: u8 },
    /// Losses in a fight or by the umpire's ruling. Other events carry their own.
    Lost { unit: UnitId, hex: Hex, fallen: Men, captured: Men },
    Disordered { unit: UnitId },
    Recovered { unit: UnitId, state: State },
    /// `barred` has, for each leg, the hexes that could not be taken instead.
    Retreated {
        units: Vec<(UnitId, Men)>, from: Hex, attacker: Hex, kind: RetreatKind, legs: Vec<Leg>,
        barred: Vec<Vec<Barred>>, overriding: bool,
        /// Only in a side's view: the legs end where it passed out of sight.
        #[serde(default, skip_serializing_if = "is_default")]
        out_of_sight: bool,
    },
    Surrendered { unit: UnitId, hex: Hex, captured: Men },
    Destroyed { unit: UnitId, hex: Hex, captured: Men },
    Crowded { hex: Hex },
    Queued { unit: UnitId, site: SiteId, mode: Mode },
    Requeued { unit: UnitId, place: u16 },
    Unqueued { unit: UnitId },
    /// `hour` is counted from the start, and `port` is a place in the list of home ports.
    Sailed { unit: UnitId, site: SiteId, hour: u32, mode: Mode, port: u8, refit_turns: u8 },
    /// `unit` and the rest of its corps are to go to a home `port`.
    Booked { unit: UnitId, port: u8 },
    Posted { unit: UnitId, hex: Hex },
    BrokeOff { unit: UnitId },
    /// `by` gathers stragglers from `unit`. Its loss follows.
    Harried { unit: UnitId, by: UnitId },
    /// These pursuers lose their next march to a rearguard's surrender.
    Detained { units: Vec<UnitId> },
    Trapped { units: Vec<UnitId>, trap: Trap },
    /// Each unit comes with its men captured.
    Skedaddled { units: Vec<(UnitId, Men)>, die: u8 },
    GunsLeft { unit: UnitId, hex: Hex, guns: u32 },
    GunsManned { unit: UnitId, hex: Hex, guns: u32 },
    GunsWrecked { unit: UnitId, guns: u32 },
    Burned { unit: UnitId, hex: Hex },
    /// `by` is left out where its enemy did not see it.
    Obstructed { by: Option<UnitId>, between: [Hex; 2] },
    /// `work` is the turns that it still needs. With none, the road is open.
    Mended { by: Option<UnitId>, between: [Hex; 2], work: u8 },
    /// The leader of `unit`'s corps has a fresh order to press on.
    Urged { unit: UnitId, die: u8, late: bool },
    /// Its march ended short of where it was sent, or cost more than was planned.
    HeldUp { unit: UnitId },
    /// The truth forbade the retreat or deployment that was chosen, and the default was taken.
    Diverted { unit: UnitId },
    /// `guns` are Quaker guns, and otherwise it is campfires.
    RuseLeft { unit: UnitId, hex: Hex, guns: bool },
    RuseFound { hex: Hex, guns: bool },
    /// Its owner knows that a ruse deceives nobody any longer.
    RuseSpent { unit: UnitId, hex: Hex },
    /// This and the next two are only in one side's record. `men` and `guns` are estimates.
    Sighted { unit: UnitId, hex: Hex, men: Men, guns: u32 },
    LostSight { unit: UnitId, hex: Hex },
    /// An enemy out of sight bombards a hex, or gathers stragglers from it.
    Beset { hex: Hex },
    /// This and the next are by the umpire's hand.
    Placed { unit: UnitId, from: Hex, to: Hex },
    Corrected { unit: UnitId, to: Correction },
    /// `aim` is a place in the scenario's list.
    AimHeld { aim: usize },
    HalfEnded { side: Side },
    TurnBegan { turn: u16 },
    Resigned { side: Side },
    GameEnded { winner: Option<Side> },
}

impl Event {
    /// One sentence that says what happened.
    pub fn dispatch(&self, scenario: &Scenario) -> String {
        let mut sentence = self.told().sentence(scenario);
        // A name such as `1st Div.` brings its own full stop.
        if sentence.ends_with("..") {
            sentence.pop();
        }
        self.units().into_iter().fold(sentence, |sentence, unit| scenario.agree(unit, sentence))
    }

    /// The men that it takes from each unit.
    pub fn losses(&self) -> Vec<(UnitId, Men)> {
        match *self {
            Self::Lost { unit, fallen, captured, .. } => vec![(unit, fallen + captured)],
            Self::Surrendered { unit, captured, .. } | Self::Destroyed { unit, captured, .. } => {
                vec![(unit, captured)]
            }
            Self::Retreated { ref units, .. } | Self::Skedaddled { ref units, .. } => units.clone(),
            _ => Vec::new(),
        }
    }

    /// Whether every unit, site, port and aim that it names is in the scenario.
    pub fn fits(&self, scenario: &Scenario) -> bool {
        scenario.has_units(&self.units()) && self.told().fits(scenario)
    }
}
