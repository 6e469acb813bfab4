//! What there is to know about one unit.

use bevy_egui::egui::Ui;
use skedaddle_rules::{Arm, Leader, Position, Side, State, UnitId};

use crate::app::words::{brigades, plural};
use crate::theme::{self, DANGER, GO, INK, WARNING, note, strong, title};

/// Its name, its kind and its strength.
pub fn heading(ui: &mut Ui, position: &Position, id: UnitId) {
    let formation = &position.scenario()[id];
    let unit = &position[id];
    title(ui, &formation.name);
    let corps = position
        .scenario()
        .corps_of(id)
        .map(|corps| format!(" · {}", corps.title()))
        .unwrap_or_default();
    let unmet = position.viewer().and(position.sighting(id)).is_some_and(|seen| !seen.met);
    let grade = if unmet { String::new() } else { format!("{} ", formation.morale) };
    let about = if position.is_estimate(id) { "About " } else { "" };
    note(
        ui,
        format!(
            "{} {grade}{}, {}{corps}",
            formation.side,
            formation.arm,
            brigades(position.scenario(), formation.brigades)
        ),
    );
    let guns = position
        .gun_morale(id)
        .map(|_| format!(", {}", plural(unit.strength.guns, "gun")))
        .unwrap_or_default();
    let state = match unit.state() {
        State::Good => strong("good order", GO),
        State::Disordered => strong("disordered", WARNING),
        State::Routed => strong("routed", DANGER),
    };
    theme::row(ui, state, |ui| ui.label(strong(format!("{about}{} men{guns}", unit.men()), INK)));
}

/// All else, for a reader on the side of `eyes`.
pub fn details(ui: &mut Ui, position: &Position, id: UnitId, eyes: Side) {
    let (formation, unit) = (&position.scenario()[id], &position[id]);
    if position.is_estimate(id) {
        let ruse =
            formation.side == position.scenario().withdrawing && position.rules().sight.ruses;
        let doubt = if ruse && matches!(formation.arm, Arm::Infantry | Arm::Artillery) {
            ", or whether it is only a ruse"
        } else {
            ""
        };
        note(ui, format!("Only a unit in the next hex can tell its true strength{doubt}."));
    }
    if unit.on_map() {
        column(ui, position, id, eyes);
    }
    fatigue(ui, position, id);
    if unit.on_map() {
        leader(ui, position, id);
    }
    if position.supply(id) < 100 && formation.arm != Arm::Train {
        note(ui, format!("Its army has lost wagons, so it fights at {}%.", position.supply(id)));
    }
}

fn fatigue(ui: &mut Ui, position: &Position, id: UnitId) {
    let (fatigue, spent) = (position[id].condition.fatigue, position.rules().fatigue.spent);
    if position.is_spent(id) {
        ui.label(strong(format!("Spent, at fatigue {fatigue}."), WARNING));
        note(
            ui,
            "It cannot attack, bombard, force the march or gather stragglers until it has rested.",
        );
    } else if fatigue > 0 {
        note(ui, format!("Fatigue {fatigue}. At {spent} it is spent."));
    }
}

/// Who leads its corps, and whether he would act on an order to press on.
fn leader(ui: &mut Ui, position: &Position, id: UnitId) {
    let Some(Leader { name, rating }) = position.scenario().leader_of(id) else { return };
    let what = if position.march_presses_on(id, false) {
        "march or attack"
    } else {
        "attack or force the march"
    };
    if position.is_late(id) {
        ui.label(strong(format!("{name} is late: no order to {what} until next turn."), WARNING));
    } else if position.leader_to_urge(id).is_some() {
        let odds =
            format!("{name}: {} in 6 that an order to {what} comes a turn late.", 6 - rating);
        ui.label(strong(odds, WARNING));
    } else {
        note(ui, format!("{name}, rating {rating}, will act at once."));
    }
}

/// Whether it is in column or held, and what comes of that.
fn column(ui: &mut Ui, position: &Position, id: UnitId, eyes: Side) {
    let rules = position.rules();
    if position.is_held(id) {
        note(ui, "Held by a rearguard: it marches slowly here, and gathers no stragglers.");
    }
    if !position[id].activity.column {
        return;
    }
    note(
        ui,
        format!(
            "In column: it defends at {}% against a pursuer whom no rearguard holds.",
            rules.combat.column
        ),
    );
    if let Some((by, men)) = position.harrier(id) {
        let by = &position.scenario()[by].name;
        let colour = if eyes == position.scenario()[id].side { WARNING } else { GO };
        ui.label(strong(format!("{by} is near enough to gather {men} stragglers."), colour));
    }
}
