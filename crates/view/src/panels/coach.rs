//! What the coach has to say of one half.

use bevy_egui::egui::Ui;
use skedaddle_ai::Skill;
use skedaddle_coach::Half;
use skedaddle_files::{Players, Record, fresh_seed};
use skedaddle_rules::Side;

use crate::theme::{self, note};

pub fn lesson(ui: &mut Ui, half: &Half) {
    // The serif's 11 would read as a Roman two.
    ui.label(theme::strong(half.heading(), theme::INK).size(17.0));
    half.sentences().into_iter().for_each(|sentence| _ = ui.label(sentence));
    note(ui, half.fortune());
}

/// A new game from a moment of a record, as one side, against whoever had the other. Its player
/// knows what is coming, so it counts as assisted, and has other dice.
pub fn second_try(truth: &Record, entries: usize, side: Side) -> Record {
    let opponent = truth.players().of(side.enemy()).and_then(|name| name.parse().ok());
    let players = Players::solo(side, opponent.unwrap_or(Skill::Veteran).to_string());
    let mut record = truth.branch(entries, players);
    record.mark_assisted();
    record.reseed(fresh_seed());
    record
}
