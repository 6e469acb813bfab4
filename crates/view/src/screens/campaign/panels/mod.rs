//! The campaign screen's panels.

mod foot;
mod force;
mod march;
mod meeting;
mod situation;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Ui};
use skedaddle_files::Recorded;
use skedaddle_rules::Side;

use super::commands::Command;
use super::game::Campaign;
use super::selection::Selection;
use super::staff::Staff;
use crate::app::actions::Action;
use crate::app::lessons::Lesson;
use crate::app::navigation::{Dialog, Go, Screen};
use crate::app::settings::Settings;
use crate::online::Connection;
use crate::panels::lesson::{self, Turn};
use crate::panels::sheet::{Sheet, scrolled};
use crate::panels::top_bar::TopBar;
use crate::panels::{briefing, campaign, curtain, online};
use crate::playback::marches::Marches;
use crate::theme::{self, Canvas, DANGER, GO, PanelSet, Subject, card, primary, strong};

/// All that they read.
#[derive(SystemParam)]
struct View<'w> {
    campaign: Res<'w, Campaign>,
    selection: Res<'w, Selection>,
    staff: Res<'w, Staff>,
    marches: Res<'w, Marches>,
    lesson: Option<Res<'w, Lesson>>,
    settings: Res<'w, Settings>,
    connection: Option<Res<'w, Connection>>,
}

impl View<'_> {
    /// Whether it is the player's half, and he has seen all that came before it.
    fn awaits_player(&self) -> bool {
        let is_current = !self.marches.is_behind()
            || self.marches.position().to_act() == Some(self.campaign.viewer());
        self.campaign.has_say() && !self.staff.is_busy() && is_current
    }

    /// Whether a battle is waiting for him to say how it is to be fought.
    fn is_at_a_meeting(&self) -> bool {
        self.campaign.view().meeting().is_some() && !self.marches.is_behind()
    }
}

/// What their buttons send.
#[derive(SystemParam)]
struct Buttons<'w> {
    command: MessageWriter<'w, Command>,
    go: MessageWriter<'w, Go>,
    dialog: ResMut<'w, NextState<Dialog>>,
}

impl Buttons<'_> {
    fn on(&mut self, button: egui::Response, command: Command) {
        self.command.write_batch(button.clicked().then_some(command));
    }

    fn turn(&mut self, turn: Option<Turn>) {
        match turn {
            Some(Turn::ReadOn) => _ = self.command.write(Command::ReadOn),
            Some(Turn::Leave(go)) => _ = self.go.write(go),
            None => {}
        }
    }
}

pub fn plugin(app: &mut App) {
    let is_curtained =
        |campaign: Option<Res<Campaign>>| campaign.is_some_and(|own| own.is_curtained());
    let sheets = (
        briefing_sheet.run_if(in_state(Dialog::Briefing)),
        foot::staff_sheet.run_if(in_state(Dialog::Staff)),
        report_sheet.run_if(in_state(Dialog::Report)),
    );
    let panels = (
        top_bar.in_set(PanelSet::Top),
        side.in_set(PanelSet::Side),
        sheets.in_set(PanelSet::Sheets),
    );
    let all =
        (panels.run_if(not(is_curtained)), hand_over.in_set(PanelSet::Top).run_if(is_curtained));
    app.add_systems(EguiPrimaryContextPass, all.run_if(in_state(Screen::Campaign)));
}

fn top_bar(
    mut bar: TopBar,
    campaign: Res<Campaign>,
    marches: Res<Marches>,
    lesson: Option<Res<Lesson>>,
) {
    let position = if marches.is_behind() { marches.position() } else { campaign.view() };
    let game = lesson.is_none().then(|| campaign.record() as _);
    bar.show(position, campaign.viewer(), Some(("Briefing", Dialog::Briefing)), game);
}

fn side(mut canvas: Canvas, view: View, mut buttons: Buttons) {
    let (view, selection) = (&view, &view.selection);
    let page = view.lesson.as_ref().map(|lesson| lesson.page);
    let goal = selection.march.as_ref().map(super::selection::March::goal);
    let about = (selection.dot, goal, view.is_at_a_meeting(), page);
    let body = |ui: &mut Ui, buttons: &mut Buttons| {
        theme::scrolling(ui, egui::Id::new(about), false, |ui| {
            view.connection.as_ref().inspect(|connection| online::card(ui, connection));
            if let Some(trouble) = view.campaign.trouble() {
                card(ui, |ui| ui.label(strong(trouble, DANGER)));
            }
            if let Some(lesson) = &view.lesson {
                buttons.turn(lesson::page(ui, &view.settings, lesson, selection.dot.is_some()));
            }
            match (selection.dot, &selection.march) {
                (_, Some(march)) => march::show(ui, buttons, view, march),
                (Some(dot), None) => force::show(ui, buttons, view, dot),
                _ if view.is_at_a_meeting() => meeting::show(ui, view),
                _ => situation::show(ui, buttons, view),
            }
        });
    };
    let foot = |ui: &mut Ui, buttons: &mut Buttons| foot::show(ui, buttons, view);
    let subject = Subject::new(about, about == (None, None, false, None));
    theme::side_panel(&mut canvas, &mut buttons, subject, foot, body);
}

fn briefing_sheet(
    mut sheet: Sheet,
    campaign: Res<Campaign>,
    settings: Res<Settings>,
    connection: Option<Res<Connection>>,
) {
    let view = campaign.view();
    let reads = |&side: &Side| match campaign.remote().and_then(|remote| remote.side) {
        Some(own) => side == own,
        None => campaign.is_human(side) && view.viewer() != Some(side.enemy()),
    };
    let sides: Vec<Side> = Side::BOTH.into_iter().filter(reads).collect();
    sheet.show(&view.roll().name, 640.0, &settings.key_name(Action::Cancel), |ui, dialog| {
        scrolled(ui, 44.0, |ui| {
            briefing::show(ui, view.roll(), None, &sides);
            connection.as_ref().inspect(|connection| online::dice(ui, connection));
        });
        if primary(ui, "To the map", &settings.key_name(Action::Choose), GO).clicked() {
            dialog.set(Dialog::None);
        }
    });
}

fn report_sheet(
    mut sheet: Sheet,
    game: Res<Campaign>,
    connection: Option<Res<Connection>>,
    mut go: MessageWriter<Go>,
) {
    match connection.as_ref().map(|connection| connection.records.first()) {
        None => campaign::report(&mut sheet, game.record(), false, &mut go),
        Some(Some(Recorded::Dots(whole))) => campaign::report(&mut sheet, whole, true, &mut go),
        Some(_) => sheet.show("The record is on its way", 440.0, "Esc", |_, _| ()),
    }
}

fn hand_over(
    mut canvas: Canvas,
    view: View,
    mut command: MessageWriter<Command>,
    mut go: MessageWriter<Go>,
) {
    let position = view.campaign.view();
    let (theatre, side) = (position.theatre(), position.clock().side);
    let game = format!("{} \u{b7} {}", theatre.roll.name, theatre.turn_name(position.clock().turn));
    let lines = match position.meeting() {
        Some(meeting) => [
            game,
            format!("A battle: {}", theatre.battle_name(meeting.dot)),
            "Both players may look. There is no fog on the field.".into(),
        ],
        None => [
            game,
            format!("To the {side} player"),
            format!("The {} player should look away now.", side.enemy()),
        ],
    };
    curtain::show(&mut canvas, lines, &mut go, |ui, _| {
        let mut offer = |words: &str, key: &str, then| {
            command.write_batch(primary(ui, words, key, GO).clicked().then_some(then))
        };
        if view.staff.is_busy() {
            ui.label("The staff is at work.");
        } else if position.meeting().is_some() {
            offer("Fight it on hexes", "", Command::FightOnHexes);
            offer("Leave it to the staffs", "", Command::LeaveBattle { watch: false });
        } else {
            offer("Show my side", &view.settings.key_name(Action::Choose), Command::Choose(None));
        }
    });
}
