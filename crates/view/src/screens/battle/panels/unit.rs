//! The selected unit, and the orders that it can be given.

use bevy_egui::egui::Ui;
use skedaddle_files::{Answer, StandingAnswer};
use skedaddle_rules::{Order, Refusal, Site, Task, UnitId};

use super::buttons::Buttons;
use super::{intentions, obstacles, ways_out};
use crate::app::actions::Action;
use crate::app::words::{plural, sentence};
use crate::panels::facts;
use crate::screens::battle::commands::Command;
use crate::screens::battle::view::View;
use crate::theme::{GO, button, choice, clicks, is_compact, note, strong, title, verb};

/// On a small screen the orders come before what else there is to know.
pub fn show(ui: &mut Ui, buttons: &mut Buttons, view: &View, id: UnitId) {
    let (position, alone) = (view.position(), view.selection.units.len() == 1);
    if alone {
        facts::heading(ui, position, id);
        stack(ui, buttons, view, id);
    } else {
        title(ui, format!("{} units", view.selection.units.len()));
        note(ui, position.scenario().names(&view.selection.units));
        ui.label(clicks(
            ui,
            "Click a hex to march them all there, over as many turns as it takes.",
        ));
    }
    if alone && !is_compact(ui) {
        details(ui, view, id);
    }
    if alone {
        standing(ui, view, id);
    }
    if view.in_hand().is_some() {
        ui.add_space(2.0);
        if alone && !is_compact(ui) {
            points(ui, view, id);
        }
        let is_near = |site: &Site| {
            site.hexes.iter().any(|&hex| position.distance(hex, position[id].hex()) <= 3)
        };
        let sails_first = is_compact(ui) && position.map().sites().iter().any(is_near);
        if sails_first {
            ways_out::show(ui, buttons, view, id);
        }
        ui.horizontal_wrapped(|ui| orders(ui, buttons, view, id));
        if view.lesson.is_none() {
            intentions::show(ui, buttons, view);
        }
        if !sails_first {
            ways_out::show(ui, buttons, view, id);
        }
        if alone {
            obstacles::show(ui, buttons, position, id);
        }
    }
    if alone && is_compact(ui) {
        if view.in_hand().is_some() {
            points(ui, view, id);
        }
        details(ui, view, id);
    }
}

fn details(ui: &mut Ui, view: &View, id: UnitId) {
    let position = view.position();
    facts::details(ui, position, id, view.battle.viewer());
    if position.scenario()[id].side != view.battle.viewer() {
        note(
            ui,
            "The toothed line encloses all that it could march to, or attack, in its next half.",
        );
    }
    if position.gun_morale(id).is_some() {
        note(ui, "The beaded line is the range of its guns.");
    }
}

/// The others in its hex, who from afar have no counters of their own.
fn stack(ui: &mut Ui, buttons: &mut Buttons, view: &View, id: UnitId) {
    let position = view.position();
    if let stack @ [_, _, ..] = position.stack(position[id].hex()) {
        ui.horizontal_wrapped(|ui| {
            ui.label("Also here:");
            for &other in stack.iter().filter(|&&other| other != id) {
                buttons.on(button(ui, &position.scenario()[other].name), Command::Select(other));
            }
        });
    }
}

fn points(ui: &mut Ui, view: &View, id: UnitId) {
    let (position, forced) = (view.position(), view.selection.forced);
    let tiring = position.march_fatigue(id, forced);
    let left = position.points_left(id, forced).map(|points| plural(points, "marching point"));
    note(
        ui,
        match left {
            Ok(left) if tiring > 0 => format!("{left} left. Marching adds {tiring} fatigue."),
            Ok(left) => format!("{left} left."),
            Err(refusal) => sentence(refusal),
        },
    );
    if forced {
        note(ui, sentence(Refusal::Blown));
    }
}

/// Its standing order, and the answers that stand for it.
fn standing(ui: &mut Ui, view: &View, id: UnitId) {
    let (scenario, tasks) = (view.position().scenario(), view.standing().tasks(id));
    if !tasks.is_empty() {
        let turns = view.itinerary(id, tasks).filter(|itinerary| itinerary.way.len() > 2);
        let turns = turns.map(|itinerary| format!(" (about {})", plural(itinerary.turns, "turn")));
        let words = Task::words(tasks, scenario);
        ui.label(strong(format!("Standing order: {words}{}", turns.unwrap_or_default()), GO));
        let halt = view.army.ahead.halt(view.position(), id);
        if halt != view.position()[id].hex() {
            note(ui, format!("It will end this turn at {}.", scenario.locate(halt)));
        }
    }
    for left in view.standing().answers.iter().filter(|left| left.units.contains(&id)) {
        if matches!(left.answer, Answer::Whenever { .. }) {
            ui.label(strong(sentence(left.answer.words(scenario)), GO));
        }
    }
    for route in [true, false] {
        if let Some(answer) = view.standing().answer(scenario[id].side, &[id], route) {
            let is_own = |left: &StandingAnswer| left.answer == *answer && left.units.contains(&id);
            let whose =
                if view.standing().answers.iter().any(is_own) { "" } else { "The whole army: " };
            ui.label(strong(sentence(format!("{whose}{}", answer.words(scenario))), GO));
        }
    }
}

fn orders(ui: &mut Ui, buttons: &mut Buttons, view: &View, id: UnitId) {
    let position = view.position();
    let alone = view.selection.units.len() == 1;
    if alone && position.points_left(id, true).is_ok() {
        let key = if is_compact(ui) { String::new() } else { buttons.key(Action::Forced) };
        let forced = choice(ui, format!("Forced march  {key}").trim_end(), view.selection.forced);
        buttons.on(
            forced.on_hover_text("It goes farther, but tires, and cannot attack."),
            Command::ToggleForced,
        );
    }
    for order in position.options(id) {
        let (action, command) = match order {
            Order::Rearguard(_) | Order::BreakOff(_) => {
                (Some(Action::Rearguard), Command::Rearguard)
            }
            // These are given on the board, or with the ways out and the queues below.
            Order::Attack { .. }
            | Order::Bombard { .. }
            | Order::Embark { .. }
            | Order::Obstruct { .. }
            | Order::Queue { .. } => continue,
            _ if !alone => continue,
            Order::ManGuns(_) => (Some(Action::ManGuns), Command::Give(order.clone())),
            _ => (None, Command::Give(order.clone())),
        };
        let key = action.map(|action| buttons.key(action)).unwrap_or_default();
        let pressed =
            verb(ui, order.verb().title(), &key, position.check(&order).err().map(sentence));
        buttons.on(pressed.on_hover_text(hint(&order)), command);
    }
    if view.lesson.is_some() {
        return;
    }
    let (standing, units) = (view.standing(), &view.selection.units);
    let has_order = units.iter().any(|&id| !standing.tasks(id).is_empty());
    let is_army = position.on_map(view.battle.viewer()).all(|id| units.contains(&id));
    let is_theirs =
        |left: &StandingAnswer| is_army || left.units.iter().any(|id| units.contains(id));
    if has_order || standing.answers.iter().any(is_theirs) {
        buttons.on(
            button(ui, "Cancel orders").on_hover_text("Takes away what stands for it."),
            Command::CancelOrders,
        );
    }
    if !has_order {
        buttons.on(
            verb(ui, "Stand fast", &buttons.key(Action::Hold), None).on_hover_text(
                "It stays here until it is given another order, and the staff leaves it alone.",
            ),
            Command::Stand(vec![Task::StandFast]),
        );
    }
    if is_compact(ui) {
        // A finger has no right button, and a counter all but fills its hex.
        buttons.on(choice(ui, "Join a stack", view.selection.joins), Command::ToggleJoining);
    }
    if alone && position.scenario()[id].corps.is_some() {
        buttons.on(
            verb(ui, "Whole corps", &buttons.key(Action::Corps), None)
                .on_hover_text("Selects all of its corps, to order them together."),
            Command::SelectCorps,
        );
    }
    buttons.on(
        button(ui, "Whole army").on_hover_text("Selects all your units, to order them together."),
        Command::SelectArmy,
    );
    intentions::toggle(ui);
}

fn hint(order: &Order) -> &'static str {
    match order {
        Order::Rearguard(_) => {
            "It stands as rearguard, slows the pursuers near it, and shelters the column behind."
        }
        Order::BreakOff(_) => "It leaves its post, and can march again.",
        Order::Exit(_) => "It leaves the map, and is saved.",
        Order::Advance(_) => "It takes the ground that it has won.",
        Order::ManGuns(_) => "It takes over the abandoned guns in its hex.",
        Order::Skedaddle(_) => {
            "It scatters. Some are captured, and the rest get away as stragglers."
        }
        Order::Surrender(_) => "All of it is captured, which holds up the captors.",
        Order::Burn(_) => {
            "The enemy does not get the wagons, but the army fights worse without them."
        }
        Order::Ruse(_) => "It leaves campfires or Quaker guns, which look like troops from afar.",
        Order::Unqueue(_) => "It gives up its place, and all that it has loaded.",
        _ => order.verb().title(),
    }
}
