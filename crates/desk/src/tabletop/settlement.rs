//! What became of a roster: as a report, as JSON, and as the roster for the next battle.

use serde_json::{Value, json};
use skedaddle_files::{Problem, Report, Roster, RosterUpdate, position_json};
use skedaddle_rules::{Arm, Men, Position, Status, UnitId};

use super::playout::Playout;

/// The result of an evacuation, a pursuit or a muster.
#[derive(Debug, Clone)]
pub struct Settlement {
    /// What is posted.
    pub report: Report,
    /// Every unit in the roster's order, and a summary.
    pub json: Value,
    /// The given dice that were not rolled.
    pub dice_left: Vec<u8>,
    /// Whether the seed decided any roll.
    pub seeded: bool,
    /// The roster for the next battle.
    pub roster: RosterUpdate,
}

/// What became of one unit, where a `Position` does not say.
pub(super) struct Fate {
    /// Empty if it took no part.
    pub word: String,
    /// Whether the army has lost it, though it may still have its men.
    pub is_lost: bool,
}

impl Settlement {
    pub(super) fn new(roster: &Roster, end: &Position, fate: impl Fn(UnitId) -> Fate) -> Self {
        let scenario = end.scenario();
        let mut update = RosterUpdate::of(roster);
        let mut units = position_json(end)["units"].take();
        for (id, listing) in scenario.units().zip(&roster.listings) {
            let json = &mut units[id.index()];
            json["name"] = scenario[id].name.clone().into();
            json["hex"] = Value::Null;
            json["regiments"] = scenario[id].regiments.into();
            json["taken_for"] = listing.size.clone().into();
            if let Some((unit, turns)) = &listing.refitting {
                let own = json!({
                    "fate": "refitting", "status": "awaited", "men": unit.men, "guns": unit.guns,
                    "state": unit.state, "refit_turns": turns, "port": roster.sailed_for(listing),
                });
                for (key, value) in own.as_object().into_iter().flatten() {
                    json[key] = value.clone();
                }
            } else if scenario[id].men == Men::NONE {
                json["fate"] = "lost before".into();
            } else {
                let fate = fate(id);
                json["fate"] = fate.word.clone().into();
                if !fate.word.is_empty() {
                    update.enter(end, id, fate.word, fate.is_lost);
                }
                let refits = end[id].passage.voyage.is_some_and(|voyage| voyage.refit_turns > 0)
                    || end[id].place.status == Status::Skedaddled;
                if refits && end[id].men() > Men::NONE && scenario[id].arm == Arm::Artillery {
                    update.owe_guns(id, scenario[id].guns.saturating_sub(end[id].strength.guns));
                }
            }
        }
        update.recount();
        Self {
            report: Report::default(),
            json: json!({ "units": units, "read": roster.notes }),
            dice_left: Vec::new(),
            seeded: false,
            roster: update,
        }
    }

    /// Ends the report with what the roster was taken for, and accounts for the dice.
    pub(super) fn close(mut self, roster: &Roster, playout: &Playout) -> Result<Self, Problem> {
        self.report.section("How the roster was read", roster.notes.clone());
        Ok(Self { dice_left: playout.dice_left()?, seeded: playout.seeded, ..self })
    }
}
