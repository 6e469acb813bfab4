//! A battle that is waiting: who is in it, and by which roads it can be left.

use bevy_egui::egui::Ui;
use skedaddle_rules::{Men, listed};

use super::View;
use crate::panels::campaign::dispatches;
use crate::theme::{self, DANGER, card, note, strong, title};

pub fn show(ui: &mut Ui, view: &View) {
    let (position, viewer) = (view.campaign.view(), view.campaign.viewer());
    let Some(meeting) = position.meeting() else { return };
    let (roll, country) = (position.roll(), position.country());
    title(ui, format!("A battle: {}", position.theatre().battle_name(meeting.dot)));
    for (side, deed) in [(meeting.attacker, "attacks"), (meeting.attacker.enemy(), "is attacked")] {
        let units: Vec<_> = position.at(side, meeting.dot).collect();
        let men: Men = units.iter().map(|&id| position[id].men()).sum();
        let about = if units.iter().any(|&id| position.is_estimate(id)) { "about " } else { "" };
        card(ui, |ui| {
            ui.label(strong(
                format!("The {side} side {deed}, with {about}{men} men"),
                theme::of_side(side),
            ));
            ui.label(roll.names(&units));
        });
    }
    let mut roads = position.roads_out(viewer, meeting.dot);
    let has_come =
        |next| position.at(viewer, meeting.dot).any(|id| position[id].station.came == Some(next));
    roads
        .retain(|&next| viewer != meeting.attacker || viewer == roll.withdrawing || has_come(next));
    let roads: Vec<&str> =
        roads.iter().map(|&next| &*country[country.beyond(meeting.dot, next)].name).collect();
    if view.campaign.remote().is_some_and(|remote| remote.side.is_none()) {
        return dispatches(ui, view.campaign.news());
    } else if !roads.is_empty() {
        note(ui, format!("You can leave the field toward {}.", listed(&roads)));
    } else if country[meeting.dot].exit != Some(viewer) {
        ui.label(strong("You have no road out. If you are beaten, you are trapped.", DANGER));
    }
    note(
        ui,
        "Losses, guns, fatigue and the road by which each unit leaves all come back to the map.",
    );
    dispatches(ui, view.campaign.news());
}
