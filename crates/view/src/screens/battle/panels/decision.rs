//! The open decision: a retreat's route, a deployment, or how to give up.

use bevy_egui::egui::Ui;
use skedaddle_rules::{Decision, Driven, Hex, Men, Order, Rearguard, Trap, UnitId};

use super::buttons::Buttons;
use super::home_port;
use crate::app::actions::Action;
use crate::panels::route::{legs, why_not};
use crate::screens::battle::commands::Command;
use crate::screens::battle::view::View;
use crate::theme::{
    self, DANGER, GO, INK, WARNING, button, card, choice, note, primary, strong, title,
};

pub fn show(
    ui: &mut Ui,
    buttons: &mut Buttons,
    view: &View,
    decision: &Decision,
    cursor: Option<Hex>,
) {
    match decision {
        Decision::Retreat(driven) => retreat(ui, buttons, view, driven, cursor),
        Decision::GiveUp { units, trap } => give_up(ui, buttons, view, units, *trap),
        Decision::HomePort { unit } => home_port::show(ui, buttons, view, *unit),
        Decision::Deploy { hex, arrivals } => deploy(ui, buttons, view, *hex, arrivals),
        _ => buttons.confirm(ui, &view.choices),
    }
}

fn retreat(ui: &mut Ui, buttons: &mut Buttons, view: &View, driven: &Driven, cursor: Option<Hex>) {
    let position = view.position();
    let choices = &view.choices;
    let (Some(party), Some(retreat), Some(route)) =
        (driven.waiting().next(), driven.retreat(position), choices.route())
    else {
        return;
    };
    let scenario = position.scenario();
    let (shortest, longest) = driven.kind.lengths(position.rules());
    title(ui, format!("{} must {}", scenario.names(&party.units), driven.kind));
    let by = view
        .battle
        .attackers(driven.from)
        .map_or(format!("an attack from {}", driven.attacker), |units| scenario.names(units));
    note(
        ui,
        format!(
            "Driven from {} by {by}, for {shortest} to {longest} hexes.",
            scenario.locate(driven.from)
        ),
    );
    if party.overriding {
        ui.label(strong(
            "Every route would destroy it, so it may ignore the priorities on one step.",
            WARNING,
        ));
    }
    let loss_step = party.units.iter().map(|&id| retreat.loss_step(id)).max().unwrap_or_default();
    if let Some(step) = legs(ui, route.legs(), loss_step, choices.step) {
        buttons.command.write(Command::Explain(step));
    }
    for &id in party.units.iter().filter(|&&id| !retreat.survives(id, route)) {
        ui.label(strong(
            format!("{} would be destroyed on this route.", scenario[id].name),
            DANGER,
        ));
    }
    for warning in choices.warnings() {
        ui.label(strong(warning, WARNING));
    }
    if !view.lesson.as_ref().is_some_and(|lesson| lesson.is_reading()) {
        buttons.confirm(ui, &view.choices);
    }
    ui.horizontal_wrapped(|ui| {
        buttons.on(
            theme::verb(ui, "Previous", &buttons.key(Action::Previous), None),
            Command::Cycle(false),
        );
        buttons.on(theme::verb(ui, "Next", &buttons.key(Action::Next), None), Command::Cycle(true));
        let advised = if choices.chosen == 0 { ", advised" } else { "" };
        note(ui, format!("{} of {}{advised}", choices.chosen + 1, choices.orders.len()));
    });
    let pointed = cursor.filter(|&hex| {
        choices.ending_at(Some(hex)).is_empty()
            && hex != driven.from
            && position.distance(hex, driven.from) <= longest.into()
    });
    if let Some(hex) = pointed {
        card(ui, |ui| ui.label(choices.why_not(position, hex)));
    } else {
        let before: Vec<Hex> = route.hexes().take(choices.step).collect();
        if let Some(leg) = route.legs().get(choices.step) {
            why_not(ui, position, scenario[party.units[0]].side, *leg, &retreat.barred(&before));
        }
        note(ui, theme::clicks(ui, "Click a lit hex for the best route that ends there."));
    }
}

fn give_up(ui: &mut Ui, buttons: &mut Buttons, view: &View, units: &[UnitId], trap: Trap) {
    let position = view.position();
    let loss = |die| units.iter().map(|&id| position.skedaddle_loss(id, die)).sum::<Men>();
    let men: Men = units.iter().map(|&id| position[id].men()).sum();
    title(ui, "The rearguard is trapped");
    note(ui, format!("{}: {trap}, with {men} men.", position.scenario().names(units)));
    ui.label(format!("In a skedaddle the enemy rolls a die, and takes {} to {} men. The rest get away as stragglers.", loss(1), loss(6)));
    buttons.on(
        primary(ui, "Skedaddle", &buttons.key(Action::Choose), GO),
        Command::Give(Order::Skedaddle(units[0])),
    );
    let captors = Rearguard::around(position, units[0]).captors(position);
    ui.label(if captors.is_empty() {
        "In a surrender everyone is captured. No enemy is near enough to be held up by it.".into()
    } else {
        format!(
            "In a surrender everyone is captured, and rounding them up costs {} the next march.",
            position.scenario().names(&captors)
        )
    });
    buttons.on(button(ui, "Surrender"), Command::Give(Order::Surrender(units[0])));
}

fn deploy(ui: &mut Ui, buttons: &mut Buttons, view: &View, hex: Hex, arrivals: &[UnitId]) {
    let scenario = view.position().scenario();
    let choices = &view.choices;
    title(ui, "Make room");
    let limit = scenario.rules.stacking.brigades;
    note(
        ui,
        format!(
            "With {} in it, {} has more than {limit} brigades. Those who were there first must deploy.",
            scenario.names(arrivals),
            scenario.locate(hex)
        ),
    );
    let numbered: Vec<(usize, &Order)> = choices.orders.iter().enumerate().collect();
    for options in numbered.chunk_by(|a, b| a.1.units() == b.1.units()) {
        ui.label(strong(scenario.names(options[0].1.units()), INK));
        ui.horizontal_wrapped(|ui| {
            for &(option, _) in options {
                let to = choices.end(option).map(|hex| hex.to_string()).unwrap_or_default();
                buttons.on(choice(ui, &to, option == choices.chosen), Command::Choice(option));
            }
        });
    }
    buttons.confirm(ui, &view.choices);
}
