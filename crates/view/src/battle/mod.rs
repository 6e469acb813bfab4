//! The battle screen: a game, its record, and what the player has in hand.

mod choices;
mod commands;
mod history;
mod lesson;
mod overlay;
mod pointing;
mod turn;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Mutex;

use bevy::prelude::*;
use skedaddle_ai::{Itineraries, Role};
use skedaddle_files::{Record, Recorder};
use skedaddle_rules::{Game, Hex, Order, Position, RetreatKind, Side, UnitId};

pub use choices::{Choices, Outlook, priced_ends};
pub use commands::Command;
pub use lesson::Lesson;
pub use overlay::{above, mark_ends};
pub use turn::Finish;

use crate::Phase;

#[derive(Resource)]
pub struct Battle {
    pub record: Record,
    game: Game,
    recorder: Option<Recorder>,
    /// Why the game is not being saved, if it is not.
    pub unsaved: Option<String>,
    pub lesson: Option<Lesson>,
    /// The units that orders go to. The first is the one on show.
    pub selection: Vec<UnitId>,
    pub forced: bool,
    /// The attack or bombardment that is being weighed.
    pub plan: Option<Plan>,
    /// The answers to the open decision.
    pub choices: Choices,
    history: history::History,
    autopilot: turn::Autopilot,
    itineraries: Mutex<Itineraries>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Plan {
    /// `outlook` is the result whose retreats are shown.
    Attack {
        units: Vec<UnitId>,
        hex: Hex,
        outlook: RetreatKind,
    },
    Bombard {
        unit: UnitId,
        hex: Hex,
    },
}

impl Plan {
    pub fn order(&self) -> Order {
        match *self {
            Self::Attack { ref units, hex, .. } => Order::Attack { units: units.clone(), hex },
            Self::Bombard { unit, hex } => Order::Bombard { unit, hex },
        }
    }

    pub fn hex(&self) -> Hex {
        let (Self::Attack { hex, .. } | Self::Bombard { hex, .. }) = *self;
        hex
    }
}

pub fn plugin(app: &mut App) {
    app.add_message::<Command>();
    let act =
        (commands::listen, commands::obey, turn::run, turn::animate).chain().in_set(Phase::Act);
    app.add_systems(
        Update,
        (act, overlay::describe.in_set(Phase::Describe)).run_if(resource_exists::<Battle>),
    );
}

impl Battle {
    /// A battle that is saved in a file as it goes, and what is wrong if it cannot be.
    pub fn new(record: Record, file: Result<PathBuf, String>) -> (Self, Option<String>) {
        let recorder = file.and_then(|file| {
            Recorder::start(&file, &record).map_err(|problem| problem.to_string())
        });
        let unsaved =
            recorder.as_ref().err().map(|cause| format!("This game is not being saved. {cause}"));
        (
            Self { recorder: recorder.ok(), unsaved: unsaved.clone(), ..Self::unsaved(record) },
            unsaved,
        )
    }

    pub fn lesson(record: Record, lesson: Lesson) -> Self {
        let mut battle = Self { lesson: Some(lesson), ..Self::unsaved(record) };
        battle.play_script();
        battle
    }

    fn unsaved(record: Record) -> Self {
        let game = record.game();
        Self {
            choices: Choices::of(game.position()),
            record,
            game,
            recorder: None,
            unsaved: None,
            lesson: None,
            selection: Vec::new(),
            forced: false,
            plan: None,
            history: default(),
            autopilot: default(),
            itineraries: default(),
        }
    }

    pub fn position(&self) -> &Position {
        self.game.position()
    }

    pub fn is_human(&self, side: Side) -> bool {
        self.record.players().of(side).is_none()
    }

    /// The side whose player is looking. In hot-seat that is whoever has to act.
    pub fn viewer(&self) -> Side {
        let acting = self.position().to_act().unwrap_or(self.record.scenario().withdrawing);
        if self.is_human(acting) { acting } else { acting.enemy() }
    }

    /// Whether the game is waiting for a person.
    pub fn awaits_player(&self) -> bool {
        self.position().to_act().is_some_and(|side| self.is_human(side))
            && !self.autopilot.is_flying(self.position())
    }

    /// The viewer's standing orders. The record is where they are kept.
    pub fn standing(&self) -> BTreeMap<UnitId, Role> {
        let (position, side) = (self.position(), self.viewer());
        let roles = self
            .record
            .roles(usize::MAX)
            .into_iter()
            .filter(|&(id, _)| position[id].on_map() && position.scenario()[id].side == side);
        let orders =
            roles.filter_map(|(id, role)| Some((id, role.strip_prefix(STANDING)?.parse().ok()?)));
        let done = |id: UnitId, role| matches!(role, Role::March(hex) if hex == position[id].hex());
        orders.filter(|&(id, role)| !done(id, role)).collect()
    }

    /// A unit's way to where a role sends it, and the turns that it takes.
    pub fn itinerary(&self, unit: UnitId, role: Role) -> Option<(Vec<Hex>, u32)> {
        self.itineraries.lock().ok()?.way(self.position(), unit, role)
    }

    /// Carries out an order, and saves it.
    fn give(&mut self, order: &Order, roles: Vec<(UnitId, String)>) -> Result<(), String> {
        self.record
            .apply(&mut self.game, order, roles)
            .map_err(|refusal| sentence(&refusal.to_string()))?;
        self.changed();
        Ok(())
    }

    /// Follows every change to the record.
    fn changed(&mut self) {
        if let Some(recorder) = &mut self.recorder {
            self.unsaved = recorder
                .sync(&self.record)
                .err()
                .map(|problem| format!("The last orders are not saved. {problem}"));
        }
        let position = self.game.position();
        self.selection.retain(|&id| position[id].on_map());
        self.plan = None;
        self.choices = Choices::of(position);
    }
}

/// What marks a role in the record as a player's standing order, and not a commander's.
pub const STANDING: &str = "ordered: ";

/// A refusal with a capital and a full stop.
pub fn sentence(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}
