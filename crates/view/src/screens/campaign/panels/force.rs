//! A selected dot: who is there, and what those in hand can be told to do.

use bevy_egui::egui::{self, Ui};
use skedaddle_rules::dots::{DotId, Order, Position};
use skedaddle_rules::{Arm, Mode, Side, UnitId};

use super::{Buttons, Command, View};
use crate::app::actions::Action;
use crate::app::words::sentence;
use crate::panels::campaign;
use crate::theme::{self, button, card, choice, clicks, note, verb};

pub fn show(ui: &mut Ui, buttons: &mut Buttons, view: &View, dot: DotId) {
    let (position, viewer) = (view.campaign.view(), view.campaign.viewer());
    campaign::heading(ui, position, dot);
    let is_free =
        |id| view.awaits_player() && position.roll()[id].side == viewer && !position.is_engaged(id);
    let units: Vec<UnitId> =
        Side::BOTH.into_iter().flat_map(|side| position.at(side, dot)).collect();
    let free: Vec<UnitId> = units.iter().copied().filter(|&id| is_free(id)).collect();
    if free.len() > 1 {
        ui.horizontal_wrapped(|ui| {
            for &id in &free {
                let chip =
                    choice(ui, &position.roll()[id].name, view.selection.units.contains(&id));
                // With all in hand, a first click is to single one out.
                let is_all = view.selection.units.len() == free.len();
                buttons.on(chip, if is_all { Command::Only(id) } else { Command::Toggle(id) });
            }
            buttons.on(button(ui, "All"), Command::Select(dot));
        });
    }
    if !view.selection.units.is_empty() {
        note(
            ui,
            clicks(
                ui,
                "Click where the selected units are to go. A ring is within this turn's march, and a broken one within a forced march.",
            ),
        );
        ui.horizontal_wrapped(|ui| orders(ui, buttons, view, dot));
    }
    for id in units {
        let plans = position.roll()[id].side == viewer;
        card(ui, |ui| campaign::unit(ui, position, id, plans));
    }
    ui.add_space(4.0);
    buttons.on(verb(ui, "Done", &view.settings.key_name(Action::Cancel), None), Command::Cancel);
}

fn orders(ui: &mut Ui, buttons: &mut Buttons, view: &View, dot: DotId) {
    let (position, units) = (view.campaign.view(), &view.selection.units);
    let key = |action| view.settings.key_name(action);
    let each = |wanted: &dyn Fn(UnitId) -> bool, order: &dyn Fn(UnitId) -> Order| -> Vec<Order> {
        units.iter().copied().filter(|&id| wanted(id)).map(order).collect()
    };
    let mut offer = |ui: &mut Ui,
                     words: &str,
                     key: &str,
                     hint: &str,
                     orders: Vec<Order>,
                     command: Option<Command>| {
        if !orders.is_empty() {
            let pressed: egui::Response = verb(ui, words, key, refusal(position, &orders));
            buttons.on(pressed.on_hover_text(hint), command.unwrap_or(Command::Give(orders)));
        }
    };
    let is_train = |id: UnitId| position.roll()[id].arm == Arm::Train;
    let is_bound = |id: UnitId| !position[id].march.route.is_empty();
    let go_on = |id| {
        position
            .march_along(id, &position[id].march.route, false)
            .together(position[id].march.together)
    };
    let mut going: Vec<UnitId> = units.iter().copied().filter(|&id| is_bound(id)).collect();
    going.sort_by_key(|&id| position.miles_left(id, false));
    let words = if position.is_night() { "March on by night" } else { "March on now" };
    offer(
        ui,
        words,
        "",
        "Goes on along its road at once.",
        going.into_iter().map(go_on).collect(),
        None,
    );
    offer(
        ui,
        "Halt",
        &key(Action::Hold),
        "Gives up its march.",
        each(&is_bound, &Order::Halt),
        None,
    );
    let hint = "Leaves the road and forms a line, to stand if it is the stronger. Forming column again costs miles.";
    let in_column =
        |id| !is_train(id) && (!position[id].station.deployed || position[id].station.posted);
    offer(ui, "Deploy", "", hint, each(&in_column, &Order::Deploy), None);
    if position.roll().withdrawing == view.campaign.viewer() {
        let hint = "The strongest of them takes post, and covers the others in any battle here.";
        let unposted = each(&|id| !is_train(id) && !position[id].station.posted, &Order::Rearguard);
        offer(
            ui,
            "Post a rearguard",
            &key(Action::Rearguard),
            hint,
            unposted,
            Some(Command::Rearguard),
        );
    }
    for &(toward, stretch) in position.country().links(dot) {
        let Some(bridge) =
            position.country().bridge(stretch).filter(|_| position.way(stretch).work == 0)
        else {
            continue;
        };
        let mut tries = each(&|_| true, &|unit| Order::Obstruct { unit, toward });
        tries.sort_by_key(|order| position.check(order).is_err());
        tries.truncate(1);
        let numbers = position.numbers();
        let hint = format!(
            "It burns {} times in 6, and the try costs {} miles. Nobody crosses until it is mended.",
            7 - numbers.burning,
            numbers.delay
        );
        offer(ui, &format!("Burn {bridge}"), "", &hint, tries, None);
    }
    let hint = "The teamsters get away, and the enemy gets nothing.";
    if units.iter().all(|&id| is_train(id)) {
        offer(ui, "Burn the wagons", "", hint, each(&is_train, &Order::Burn), None);
    }
    if position.theatre().by_sea()
        && view.campaign.viewer() == Side::Union
        && position.country()[dot].site.is_some()
    {
        for (mode, words, hint) in [
            (
                Mode::WithoutEquipment,
                "Sail without equipment",
                "It loads far faster, counts for less, and has to refit.",
            ),
            (Mode::WithEquipment, "Sail with equipment", "Only a port can load it."),
        ] {
            let others = |id| !is_train(id) && position[id].shipping.mode() != mode;
            offer(ui, words, "", hint, each(&others, &|unit| Order::Embark { unit, mode }), None);
        }
    }
    if_trapped(ui, buttons, position, units);
}

fn if_trapped(ui: &mut Ui, buttons: &mut Buttons, position: &Position, units: &[UnitId]) {
    let mut surrenders = units.iter().all(|&id| position[id].station.surrenders);
    let hint = "Otherwise it skedaddles: some men get away, and all else is lost.";
    if !theme::is_compact(ui) {
        ui.end_row();
    }
    if ui.checkbox(&mut surrenders, "Surrender if trapped").on_hover_text(hint).changed() {
        let order = if surrenders { Order::Surrender } else { Order::Skedaddle };
        buttons.command.write(Command::Give(units.iter().copied().map(order).collect()));
    }
}

/// Why none of some orders can be given, if none can.
fn refusal(position: &Position, orders: &[Order]) -> Option<String> {
    let refusals: Option<Vec<_>> = orders.iter().map(|order| position.check(order).err()).collect();
    refusals?.first().map(sentence)
}
