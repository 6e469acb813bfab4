//! The desk's panels: a game's beside the map, and a roster's over all of the window.

mod campaign;
mod post;
mod report;
mod roster;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Ui};
use skedaddle_rules::Side;

use super::campaign::CampaignDesk;
use super::club::Club;
use super::posts::{EVERYONE, Posts, name};
use super::umpiring::{Ask, Page, Umpiring};
use crate::app::frame::Redraw;
use crate::app::navigation::{Dialog, Go, Leaving, Screen, Unsaved};
use crate::app::settings::{Settings, adjust};
use crate::panels::briefing;
use crate::panels::sheet::{Sheet, scrolled};
use crate::panels::top_bar::TopBar;
use crate::storage::Save;
use crate::theme::{
    self, Canvas, DANGER, GO, PanelSet, Subject, button, card, pick, primary, strong,
};

const WIDTH: f32 = 480.0;

pub fn plugin(app: &mut App) {
    let game = (
        top_bar.in_set(PanelSet::Top),
        side.in_set(PanelSet::Side),
        briefing_sheet.in_set(PanelSet::Sheets).run_if(in_state(Dialog::Briefing)),
    );
    let on_dots = (
        campaign::top_bar.in_set(PanelSet::Top),
        campaign::side.in_set(PanelSet::Side),
        campaign::briefing_sheet.in_set(PanelSet::Sheets).run_if(in_state(Dialog::Briefing)),
    );
    let panels = (
        game.run_if(resource_exists::<Umpiring>),
        on_dots.run_if(resource_exists::<CampaignDesk>),
        roster::show.in_set(PanelSet::Middle).run_if(resource_exists::<Club>),
        leaving.in_set(PanelSet::Sheets).run_if(in_state(Dialog::Unsaved)),
    );
    app.add_systems(EguiPrimaryContextPass, panels.run_if(in_state(Screen::Desk)));
}

fn top_bar(mut bar: TopBar, game: Res<Umpiring>) {
    let eyes = game.position.viewer().unwrap_or(game.record.scenario().withdrawing);
    bar.show(&game.position, eyes, Some(("Briefing", Dialog::Briefing)), Some(&game.record));
}

fn briefing_sheet(mut sheet: Sheet, game: Res<Umpiring>) {
    let file = game.record.scenario_file();
    sheet.show(&file.scenario.name, 640.0, "Esc", |ui, _| {
        scrolled(ui, 0.0, |ui| briefing::show(ui, &file.scenario, file.campaign(), &Side::BOTH));
    });
}

fn side(
    mut canvas: Canvas,
    game: Res<Umpiring>,
    mut posts: ResMut<Posts>,
    mut asks: MessageWriter<Ask>,
    mut settings: ResMut<Settings>,
    mut redraw: ResMut<Redraw>,
) {
    let body = |ui: &mut Ui, (posts, asks): &mut (&mut Posts, Vec<Ask>)| {
        theme::scrolling(
            ui,
            egui::Id::new((matches!(game.page, Page::Post(_)), game.record.entries().len())),
            false,
            |ui| {
                asks.extend(tabs(ui, game.page));
                if let Some(trouble) = game.save.as_ref().and_then(Save::trouble) {
                    card(ui, |ui| ui.label(strong(trouble, DANGER)));
                }
                match game.page {
                    Page::Post(whose) => asks.extend(post::show(ui, &game, posts, whose)),
                    Page::Report(reader, turn) => {
                        asks.extend(report::show(ui, &game, reader, turn));
                    }
                }
            },
        );
    };
    let foot = |ui: &mut Ui, (posts, asks): &mut (&mut Posts, Vec<Ask>)| {
        asks.extend(match game.page {
            Page::Post(_) => post::foot(ui, &game, posts),
            Page::Report(..) => report::foot(ui, &game),
        });
    };
    let (before, mut shared) = ((posts.typed.clone(), posts.lit), (&mut *posts, Vec::new()));
    theme::side_panel_within(
        WIDTH,
        &mut canvas,
        &mut shared,
        Subject::new("desk", false),
        foot,
        body,
    );
    if !shared.1.is_empty() || before != (shared.0.typed.clone(), shared.0.lit) {
        redraw.request();
    }
    adjust(&mut settings, |settings| settings.desk_asks = shared.0.typed.asks);
    asks.write_batch(shared.1);
}

fn tabs(ui: &mut Ui, open: Page) -> Option<Ask> {
    let (Page::Post(mut whose) | Page::Report(mut whose, _)) = open;
    let (mut is_report, turn) = match open {
        Page::Post(_) => (false, None),
        Page::Report(_, turn) => (true, turn),
    };
    let is_turned = pick(ui, &mut is_report, [(false, "Posts"), (true, "Reports")]);
    let is_other = pick(ui, &mut whose, EVERYONE.map(|whose| (whose, name(whose))));
    ui.separator();
    let page = if is_report { Page::Report(whose, turn) } else { Page::Post(whose) };
    (is_turned || is_other).then_some(Ask::Open(page))
}

fn leaving(
    mut sheet: Sheet,
    leaving: Res<Leaving>,
    posts: Option<ResMut<Posts>>,
    club: Option<ResMut<Club>>,
    mut unsaved: ResMut<Unsaved>,
    mut go: MessageWriter<Go>,
) {
    sheet.show("Leave the desk?", 420.0, "Esc", |ui, dialog| {
        ui.label(if club.is_some() {
            "What you have pasted or settled here is not saved."
        } else {
            "The game is saved, but posts that have not been adjudicated are not."
        });
        ui.add_space(8.0);
        if primary(ui, "Stay", "", GO).clicked() {
            dialog.set(Dialog::None);
        }
        if button(ui, "Leave without them").clicked() {
            if let Some(mut posts) = posts {
                posts.typed = posts.typed.emptied();
            }
            if let Some(mut club) = club {
                (club.sheet.pasted, club.settled) = default();
            }
            unsaved.0 = false;
            go.write_batch(leaving.0.clone());
        }
    });
}
