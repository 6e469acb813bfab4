//! A game's links and messages, and all that can be asked of its server but orders.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use skedaddle_files::{Lines, Recorded, Verdict};
use skedaddle_online::{Ask, Seat, Status, seed_hash};
use skedaddle_rules::spelling::fold;
use skedaddle_rules::{Side, UnitId};

use crate::app::navigation::{Dialog, Go, Launch, Notice};
use crate::online::{Connection, words};
use crate::panels::sheet::{Sheet, scrolled};
use crate::storage::{Files, Save};
use crate::theme::fields::{Kind, field};
use crate::theme::{self, DANGER, FAINT, GO, INK, button, note, primary, section, strong};
use crate::transfer::clipboard::CopyText;

/// What he is in the middle of.
#[derive(Default)]
pub struct Draft {
    message: String,
    hand: String,
    /// The umpire's last order, and how many had been refused before it.
    last: Option<(String, u32)>,
    is_resigning: bool,
}

pub fn show(
    mut sheet: Sheet,
    mut connection: If<ResMut<Connection>>,
    files: Res<Files>,
    mut notice: ResMut<Notice>,
    mut copy: MessageWriter<CopyText>,
    mut go: MessageWriter<Go>,
    mut draft: Local<Draft>,
) {
    let connection = &mut **connection;
    let Some(status) = connection.status().cloned() else { return };
    sheet.show(&status.title, 620.0, "Esc", |ui, dialog| {
        scrolled(ui, 0.0, |ui| {
            ui.label(strong(
                format!("{}. {}", words::seat(status.seat), words::standing(&status)),
                INK,
            ));
            connection.trouble().map(|trouble| ui.label(strong(trouble, DANGER)));
            status.fought.iter().for_each(|own| _ = ui.label(verdict(own)));
            let is_new = status.number == 0;
            if is_new {
                copy.write_batch(links(ui, connection));
            }
            if status.outcome.is_some() {
                go.write_batch(the_end(ui, connection, &status, &files, &mut notice));
            } else if status.seat == Seat::Umpire {
                hand(ui, connection, &mut draft, &mut notice);
            }
            messages(ui, connection, status.seat, &mut draft.message);
            if status.outcome.is_none() && status.seat.side().is_some() {
                own_side(ui, connection, &status, &mut draft.is_resigning, dialog);
            }
            if !is_new {
                copy.write_batch(links(ui, connection));
            }
            dice(ui, connection);
        });
    });
}

pub fn verdict(Verdict { battle, withdrawing, score, par }: &Verdict) -> String {
    let [score, par] = [*score, *par].map(f64::from);
    format!("{battle}: the {withdrawing} side scored {score:.1} against a par of {par:.1}.")
}

fn links(ui: &mut Ui, connection: &Connection) -> Option<CopyText> {
    section(ui, "Links");
    note(ui, "Whoever has a link has its seat, so send each only to the person it is for.");
    let others = connection.others.iter().map(|(&seat, link)| match seat {
        Seat::Umpire => {
            ("Copy the umpire's".into(), "It sees both armies. A game needs no umpire.", link)
        }
        Seat::Watch => {
            ("Copy the watchers'".into(), "Under fog it shows nothing until the end.", link)
        }
        side => (format!("Copy the {} link", side.title()), "Send it to your friend.", link),
    });
    let own =
        ("Copy your own".to_owned(), "It opens your seat on another machine.", &connection.link);
    let mut copied = None;
    for (words, hint, link) in others.chain([own]) {
        ui.horizontal_wrapped(|ui| {
            copied =
                copied.take().or(button(ui, &words).clicked().then(|| CopyText(link.reveal())));
            note(ui, hint);
        });
    }
    let is_local = ["//127.", "//localhost", "//[::1]"]
        .iter()
        .any(|host| connection.link.server.contains(host));
    if is_local && !connection.others.is_empty() {
        note(
            ui,
            format!("They lead to {}, so they work only on this machine.", connection.link.server),
        );
    }
    copied
}

/// A line to type in, which gives what is in it when that is sent.
fn line(ui: &mut Ui, text: &mut String, hint: &str, deed: &str) -> Option<String> {
    let size = egui::vec2(ui.available_width(), ui.spacing().interact_size.y);
    let is_sent =
        ui.allocate_ui_with_layout(size, egui::Layout::right_to_left(egui::Align::Center), |ui| {
            let is_pressed = button(ui, deed).clicked();
            let typing = field(ui, egui::Id::new(deed), Kind::Line, text, hint);
            let is_entered =
                typing.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
            if is_entered {
                typing.request_focus();
            }
            is_pressed || is_entered
        });
    (is_sent.inner && !text.trim().is_empty()).then(|| std::mem::take(text))
}

fn messages(ui: &mut Ui, connection: &mut Connection, seat: Seat, draft: &mut String) {
    section(ui, "Messages");
    let all = connection.guest.as_ref().map_or(&[][..], |guest| guest.messages());
    let list =
        egui::ScrollArea::vertical().id_salt("messages").max_height(170.0).stick_to_bottom(true);
    list.auto_shrink([false, true]).show(ui, |ui| {
        for message in all {
            let colour = message.from.map_or(FAINT, |from| from.side().map_or(INK, theme::of_side));
            ui.add(
                egui::Label::new(egui::RichText::new(words::message(message)).color(colour)).wrap(),
            );
        }
    });
    connection.read = all.len();
    let length = draft.chars().count();
    if seat == Seat::Watch {
        note(ui, "Watchers hear only the referee.");
    } else if length > Ask::LONGEST_MESSAGE {
        field(ui, egui::Id::new("Send"), Kind::Line, draft, "");
        ui.label(strong(
            format!("That is {length} letters, and the limit is {}.", Ask::LONGEST_MESSAGE),
            DANGER,
        ));
    } else if let Some(text) = line(ui, draft, "The players and the umpire read this", "Send") {
        connection.ask(Ask::Say(text));
    }
}

fn hand(ui: &mut Ui, connection: &mut Connection, draft: &mut Draft, notice: &mut Notice) {
    section(ui, "The umpire's hand");
    let is_on_the_map =
        connection.guest.as_ref().is_some_and(|own| own.map().is_some() && own.battle().is_none());
    let forms = if is_on_the_map {
        "place UNIT DOT · lose UNIT MEN · capture UNIT MEN · resign SIDE"
    } else {
        "place UNIT HEX · lose UNIT MEN · drive HEX from HEX retreat · correct UNIT men N · conclude · resign SIDE"
    };
    note(
        ui,
        format!(
            "{forms}. Any other order is given for the side that is to act. Both players are told."
        ),
    );
    if let Some(order) = line(ui, &mut draft.hand, "An order in the strict form", "Carry it out") {
        (draft.last, notice.0) = (Some((order.clone(), connection.refusals)), None);
        connection.ask(Ask::Order(order));
    }
    // One that is refused comes back to be mended.
    if let Some((order, _)) = draft.last.take_if(|(_, before)| *before != connection.refusals) {
        draft.hand = order;
    } else if let Some((order, _)) = draft.last.as_ref().filter(|_| !connection.is_waiting()) {
        ui.label(strong(format!("Carried out: {order}"), GO));
    }
    let Some(guest) = &connection.guest else { return };
    let on_hexes = guest.battle().map(|battle| battle.client.record().scenario());
    let Some(scenario) = on_hexes.or(guest.map().map(|map| &map.theatre().roll)) else { return };
    for side in Side::BOTH {
        let named = |unit: UnitId| match (&scenario[unit].id, &scenario[unit].name) {
            (id, name) if fold(name) == fold(id) => id.clone(),
            (id, name) => format!("{id} ({name})"),
        };
        let units: Vec<String> = scenario.army(side).map(named).collect();
        note(ui, format!("{side} units: {}.", units.join(", ")));
    }
}

fn own_side(
    ui: &mut Ui,
    connection: &mut Connection,
    status: &Status,
    is_resigning: &mut bool,
    dialog: &mut NextState<Dialog>,
) {
    section(ui, "While you are away");
    let mut asks = status.asks;
    if ui.checkbox(&mut asks, "Wait for me to choose my retreats").changed() {
        connection.ask(Ask::AskMe(asks));
    }
    let deadline = status.deadline.map(|seconds| {
        format!(" Your staff plays a half that takes over {}.", words::span(seconds.into()))
    });
    note(
        ui,
        format!(
            "Otherwise your standing answers or your staff choose them, and your friend plays his half at one sitting.{}",
            deadline.unwrap_or_default()
        ),
    );
    let mut is_left = status.is_left;
    if ui.checkbox(&mut is_left, "Leave it all to my staff").changed() {
        connection.ask(Ask::Leave(is_left));
    }
    ui.add_space(6.0);
    ui.horizontal_wrapped(|ui| {
        if !*is_resigning {
            *is_resigning = button(ui, "Resign").clicked();
            return;
        }
        *is_resigning = !button(ui, "Play on").clicked();
        ui.label(strong("That loses the game, and cannot be undone.", DANGER));
        if button(ui, "I resign").clicked() {
            *is_resigning = false;
            connection.ask(Ask::Resign);
            dialog.set(Dialog::None);
        }
    });
}

fn the_end(
    ui: &mut Ui,
    connection: &mut Connection,
    status: &Status,
    files: &Files,
    notice: &mut Notice,
) -> Option<Go> {
    let words = match (status.rematch, status.seat.side()) {
        (true, _) => Some("To the rematch"),
        (false, Some(_)) => Some("Offer a rematch, with sides changed"),
        (false, None) => None,
    };
    if words.is_some_and(|words| primary(ui, words, "", GO).clicked()) {
        connection.rematch();
    }
    let (mut go, records) = (None, &connection.records);
    if !connection.has_records() {
        return None;
    }
    ui.horizontal_wrapped(|ui| {
        if button(ui, "Keep it under Past games").clicked() {
            let mut trouble: Vec<String> = records
                .iter()
                .filter_map(|own| Save::begin(lines(own), None, files).trouble())
                .collect();
            notice.0 = trouble.pop().or(Some("It is under Past games.".into()));
        }
        for record in records {
            let name = if records.len() > 1 { &record.scenario().name } else { "the replay" };
            if button(ui, &format!("Watch {name}")).clicked() {
                go = Some(Launch::replay(record.clone()).into());
            }
        }
    });
    go
}

fn lines(record: &Recorded) -> &dyn Lines {
    match record {
        Recorded::Battle(record) => record,
        Recorded::Dots(record) => record,
    }
}

/// The hash of the seed and, at the end, whether the record has that seed.
pub fn dice(ui: &mut Ui, connection: &Connection) {
    let Some(status) = connection.status() else { return };
    section(ui, "The dice");
    let seed = connection.records.first().map(|record| match record {
        Recorded::Battle(record) => record.first_seed(),
        Recorded::Dots(record) => record.first_seed(),
    });
    match seed {
        None => note(
            ui,
            "They follow from a seed, which nobody is given until the end. Its SHA-256 hash is:",
        ),
        Some(seed) if seed_hash(seed) == status.seed_hash => {
            note(
                ui,
                format!("The seed was {seed}. That has the hash which was shown from the start:"),
            );
        }
        Some(seed) => {
            _ = ui.label(strong(
                format!("The record's seed, {seed}, does not have this hash:"),
                DANGER,
            ));
        }
    }
    note(ui, &status.seed_hash);
}
