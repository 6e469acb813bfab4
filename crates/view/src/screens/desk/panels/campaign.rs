//! The desk's panels for a campaign on dots.

use bevy::prelude::*;
use bevy_egui::egui::{self, Id, Ui};
use skedaddle_desk::dots::Adjudication;
use skedaddle_rules::Side;

use super::report::{self, About};
use super::{WIDTH, tabs};
use crate::app::frame::Redraw;
use crate::app::navigation::Dialog;
use crate::app::settings::{Settings, adjust};
use crate::panels::briefing;
use crate::panels::sheet::{Sheet, scrolled};
use crate::panels::top_bar::TopBar;
use crate::screens::desk::campaign::{CampaignDesk, Settle};
use crate::screens::desk::posts::{Posts, Whose};
use crate::screens::desk::umpiring::{Ask, Page};
use crate::storage::Save;
use crate::theme::fields::{Kind, field};
use crate::theme::{
    self, Canvas, DANGER, GO, Subject, button, card, note, pick, primary, section, strong,
};

/// What the panel changes, and what it asks for.
struct Hands<'a> {
    game: &'a mut CampaignDesk,
    posts: &'a mut Posts,
    asks: Vec<Ask>,
    settles: Vec<Settle>,
}

pub fn top_bar(mut bar: TopBar, game: Res<CampaignDesk>) {
    let eyes = game.position.viewer().unwrap_or(game.position.roll().withdrawing);
    bar.show(&game.position, eyes, Some(("Briefing", Dialog::Briefing)), Some(&game.record));
}

pub fn briefing_sheet(mut sheet: Sheet, game: Res<CampaignDesk>) {
    let roll = game.position.roll();
    sheet.show(&roll.name, 640.0, "Esc", |ui, _| {
        scrolled(ui, 0.0, |ui| briefing::show(ui, roll, None, &Side::BOTH));
    });
}

pub fn side(
    mut canvas: Canvas,
    mut game: ResMut<CampaignDesk>,
    mut posts: ResMut<Posts>,
    mut asks: MessageWriter<Ask>,
    mut settles: MessageWriter<Settle>,
    mut settings: ResMut<Settings>,
    mut redraw: ResMut<Redraw>,
) {
    let (before, page) = (
        posts.typed.clone(),
        Id::new((matches!(game.page, Page::Post(_)), game.record.entries().len())),
    );
    let body =
        |ui: &mut Ui, hands: &mut Hands| theme::scrolling(ui, page, false, |ui| body(ui, hands));
    let mut hands =
        Hands { game: &mut game, posts: &mut posts, asks: Vec::new(), settles: Vec::new() };
    theme::side_panel_within(
        WIDTH,
        &mut canvas,
        &mut hands,
        Subject::new("desk", false),
        foot,
        body,
    );
    if !(hands.asks.is_empty() && hands.settles.is_empty() && before == hands.posts.typed) {
        redraw.request();
    }
    adjust(&mut settings, |settings| settings.desk_asks = hands.posts.typed.asks);
    asks.write_batch(hands.asks);
    settles.write_batch(hands.settles);
}

fn body(ui: &mut Ui, hands: &mut Hands) {
    let game = &*hands.game;
    hands.asks.extend(tabs(ui, game.page));
    if let Some(trouble) = game.save.as_ref().and_then(Save::trouble) {
        card(ui, |ui| ui.label(strong(trouble, DANGER)));
    }
    match (game.page, &game.told) {
        (Page::Report(reader, turn), Some((told, ..))) => {
            let turns = 1..=Adjudication::last_turn(&game.record);
            let about =
                About { turns, has_run: game.can_take_back(), has_fog: game.position.roll().fog };
            hands.asks.extend(report::page(ui, told, &about, reader, turn));
        }
        _ if game.position.meeting().is_some() => battle(ui, hands),
        (Page::Post(whose) | Page::Report(whose, _), _) => post(ui, hands, whose),
    }
}

fn post(ui: &mut Ui, Hands { game, posts, .. }: &mut Hands, whose: Whose) {
    let hint = match whose {
        Some(side) => format!(
            "Paste the {side} player's post here, as he wrote it: `The army falls back to the ford. The cavalry burns the bridge.`"
        ),
        None => {
            "Your own corrections, which come first: `lose gordon 400`, `place kenly Winchester`."
                .into()
        }
    };
    let id = Id::new(("post", whose));
    let room =
        egui::ScrollArea::vertical().id_salt(id).max_height(130.0).min_scrolled_height(130.0);
    room.show(ui, |ui| field(ui, id, Kind::Prose, posts.typed.text_mut(whose), &hint));
    ui.checkbox(&mut posts.typed.asks, "Stop at each battle, to fight it on the table");
    match &game.reading {
        Ok(lines) => lines.iter().for_each(|line| _ = card(ui, |ui| ui.label(strong(line, GO)))),
        Err(faults) => {
            for fault in faults {
                _ = card(ui, |ui| ui.label(strong(fault, DANGER)));
            }
        }
    }
}

fn battle(ui: &mut Ui, Hands { game, asks, settles, .. }: &mut Hands) {
    asks.extend(report::copy_buttons(ui).map(Ask::Copy));
    ui.horizontal_wrapped(|ui| {
        settles.extend(
            button(ui, "The roster, as a CSV file").clicked().then_some(Settle::GiveRoster),
        );
        settles.extend(button(ui, "Leave it to the staffs").clicked().then_some(Settle::ByStaffs));
    });
    section(ui, "The result");
    let Some(contact) = &game.contact else { return };
    let (roster, beaten) = &mut game.result;
    if roster.is_empty() && button(ui, "Fill it in here").clicked() {
        *roster = contact.roster();
    }
    field(ui, "result".into(), Kind::Code, roster, "Paste the roster as the battle left it.");
    let sides = Side::BOTH.map(|side| (Some(side), format!("{side} beaten")));
    pick(ui, beaten, [(None, "The weaker is beaten".into())].into_iter().chain(sides));
    report::lay_out(ui, &contact.report());
}

fn foot(ui: &mut Ui, Hands { game, posts, asks, settles }: &mut Hands) {
    let truth = game.record.position(usize::MAX);
    if let Page::Report(..) = game.page {
        ui.horizontal(|ui| {
            ui.spacing_mut().interact_size.y = ui.spacing().interact_size.y.max(32.0);
            asks.extend(
                (game.can_take_back() && button(ui, "Take it back").clicked())
                    .then_some(Ask::TakeBack),
            );
            let words = if truth.meeting().is_some() { "To the battle" } else { "The next posts" };
            let goes_on = !truth.clock().over && primary(ui, words, "", GO).clicked();
            asks.extend(goes_on.then_some(Ask::Open(Page::Post(truth.to_act()))));
        });
    } else if truth.meeting().is_some() {
        let is_entered =
            !game.result.0.trim().is_empty() && primary(ui, "Enter the result", "", GO).clicked();
        settles.extend(is_entered.then_some(Settle::ByRoster));
    } else if game.reading.is_err() {
        primary(ui, "Something is to be mended", "", DANGER);
    } else if !truth.clock().over {
        let writers = game.writers(&posts.typed);
        let silent = writers.iter().find(|&&side| !posts.typed.has(Some(side)));
        let words = match (&writers[..], silent) {
            ([], _) => "Make the umpire's corrections".into(),
            ([side], Some(_)) => format!("The {side} staff moves"),
            ([side], None) => format!("Adjudicate the {side} half"),
            _ => "Adjudicate both halves".into(),
        };
        if let Some(side) = silent.filter(|_| !theme::is_compact(ui)) {
            note(ui, format!("There is no {side} post, so the staff moves for that side."));
        }
        // It is not where the last button was, which a second click would reach.
        let pressed =
            if posts.is_blank() { button(ui, &words) } else { primary(ui, &words, "", GO) };
        asks.extend(pressed.clicked().then_some(Ask::Adjudicate));
    }
}
