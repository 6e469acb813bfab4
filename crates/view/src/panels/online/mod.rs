//! What the battle and campaign screens show of a game at a server.

mod sheet;

use bevy::prelude::NextState;
use bevy_egui::egui::Ui;
use skedaddle_online::Seat;

pub use sheet::{dice, show};

use crate::app::navigation::Dialog;
use crate::online::{Connection, words};
use crate::theme::{self, DANGER, DIM, GO, WARNING, button, note, primary, strong};

/// Those of the top bar's button, with the number of messages that he has not read.
pub fn button_words(connection: &Connection) -> String {
    let all = connection.guest.as_ref().map_or(0, |guest| guest.messages().len());
    match all.saturating_sub(connection.read) {
        0 => "Online".into(),
        unread => format!("Online ({unread})"),
    }
}

/// At the head of the side panel: whatever he must not miss.
pub fn card(ui: &mut Ui, connection: &Connection) {
    if let Some(trouble) = connection.trouble() {
        theme::card(ui, |ui| ui.label(strong(trouble, DANGER)));
    }
    let Some((guest, status)) = connection.guest.as_ref().zip(connection.status()) else { return };
    let left = connection.seconds_left().filter(|_| !guest.can_go_on());
    let half = guest.battle().map(|battle| battle.client.view().clock().side);
    match status.seat.side().zip(status.to_act) {
        Some(_) if status.is_left => note(ui, "Your staff commands, until you take command again."),
        Some((own, side)) if own == side => {
            let line = |left| {
                let words = format!(
                    "You have about {}, and then your staff acts for you.",
                    words::span(left)
                );
                strong(words, if left < 300 { WARNING } else { theme::FAINT })
            };
            left.map(|left| ui.label(line(left)));
        }
        Some((own, _)) if !guest.can_go_on() => {
            let waiting = if half == Some(own) {
                "Your friend has a decision to make, and then your half goes on."
            } else {
                "You need not stay, since you will be shown all that your friend does."
            };
            let time = left
                .filter(|&left| left > 0)
                .map(|left| format!(" He has about {}.", words::span(left)));
            note(ui, format!("{waiting}{}", time.unwrap_or_default()));
        }
        _ => {}
    }
    let ended = guest.battle().filter(|battle| battle.client.to_act().is_none());
    if let Some(verdict) = ended.and_then(|battle| status.fought.get(battle.number)) {
        theme::card(ui, |ui| ui.label(sheet::verdict(verdict)));
    }
}

/// The foot of the side panel, for one who has no orders to give.
pub fn foot(ui: &mut Ui, connection: &Connection, dialog: &mut NextState<Dialog>) {
    let (words, colour) = match connection.status().map(|status| (status.seat, status.to_act)) {
        Some((_, None)) => ("The game is over", GO),
        Some((Seat::Umpire, _)) => ("The umpire's hand", GO),
        Some((Seat::Watch, _)) => ("You are watching", DIM),
        _ => ("Your friend's turn", DIM),
    };
    if primary(ui, words, "", colour).clicked() {
        dialog.set(Dialog::Online);
    }
}

/// In a report, in place of playing it again at this screen.
pub fn way_to_rematch(ui: &mut Ui, dialog: &mut NextState<Dialog>) {
    if button(ui, "Rematch, or keep it").clicked() {
        dialog.set(Dialog::Online);
    }
}
