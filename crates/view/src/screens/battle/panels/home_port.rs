//! What a campaign adds to a battle: the choice of port, and the odds of being in time.

use bevy_egui::egui::{RichText, Ui};
use skedaddle_rules::{Mode, Order, Position, UnitId};

use super::buttons::Buttons;
use crate::app::words::plural;
use crate::screens::battle::commands::Command;
use crate::screens::battle::view::View;
use crate::theme::{card, choice, note, row, title};

/// Chances in six of being in time, late or never, as words.
fn chances(odds: [u8; 3]) -> String {
    let parts =
        ["in time", "late", "never"].into_iter().zip(odds).filter(|&(_, sixths)| sixths > 0);
    let words = parts.map(|(word, sixths)| {
        if sixths == 6 { word.into() } else { format!("{:.0}% {word}", f32::from(sixths) / 0.06) }
    });
    words.collect::<Vec<_>>().join(", ")
}

/// A unit's odds of reaching the next battle from the port that it would go to, if there is one.
pub fn odds(position: &Position, unit: UnitId, mode: Mode) -> Option<(String, String)> {
    let scenario = position.scenario();
    let port = *position.open_ports(unit).first()?;
    Some((
        chances(scenario.arrival_odds(port, mode)?),
        scenario.home_ports[usize::from(port)].name.clone(),
    ))
}

pub fn show(ui: &mut Ui, buttons: &mut Buttons, view: &View, unit: UnitId) {
    let position = view.position();
    let choices = &view.choices;
    let scenario = position.scenario();
    let corps = position.shipmates(unit).collect::<Vec<_>>();
    let brigades: u32 = corps.iter().map(|&id| u32::from(scenario[id].brigades)).sum();
    let how =
        position[unit].passage.berth.map(|berth| format!(" {}", berth.mode)).unwrap_or_default();
    title(ui, format!("A port for {}", scenario.corps_name(unit)));
    note(
        ui,
        format!(
            "{} is about to sail{how}. The port is for {}: {}.",
            scenario[unit].name,
            scenario.names(&corps),
            plural(brigades, "brigade")
        ),
    );
    for (option, order) in choices.orders.iter().enumerate() {
        let &Order::Port { port, .. } = order else { continue };
        let home = &scenario.home_ports[usize::from(port)];
        card(ui, |ui| {
            let facts = format!(
                "room for {}, {}",
                position.port_room(port).max(0),
                plural(home.march, "turn")
            );
            let button = row(ui, RichText::new(facts + " away").small(), |ui| {
                choice(ui, &home.name, option == choices.chosen)
            });
            buttons.on(button, Command::Choice(option));
            for (mode, words) in
                [(Mode::WithEquipment, "With equipment"), (Mode::WithoutEquipment, "Men only")]
            {
                note(
                    ui,
                    format!(
                        "{words}: {}",
                        chances(scenario.arrival_odds(port, mode).unwrap_or_default())
                    ),
                );
            }
        });
    }
    buttons.confirm(ui, &view.choices);
}
