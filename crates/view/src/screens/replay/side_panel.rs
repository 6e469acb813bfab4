//! The replay's side panel: what is happening, and the ways to go on from here.

use bevy::ecs::system::SystemParam;
use bevy::prelude::{MessageWriter, NextState, Res, ResMut};
use bevy_egui::egui::Ui;
use skedaddle_chart::{Episode, Format};
use skedaddle_coach::Review;
use skedaddle_rules::{Event, Position, Side};
use skedaddle_story::Story;

use super::chapters::{self, Chapters};
use super::roles::roles;
use super::timeline;
use super::transport::{Replay, Transport};
use crate::app::actions::Action;
use crate::app::navigation::{Dialog, Go, Launch, Notice};
use crate::app::settings::{Settings, adjust};
use crate::app::words::{capitalised, plural};
use crate::input::Cursor;
use crate::panels::pane::{About, Pane};
use crate::panels::{briefing, coach, facts, queues, route};
use crate::playback::Playback;
use crate::playback::export::{self, Export};
use crate::playback::forecast::Forecast;
use crate::playback::review::Reviewing;
use crate::theme::{self, GO, Subject, button, card, note, primary, title, verb};

/// What the foot of the panel changes.
#[derive(SystemParam)]
pub struct Buttons<'w> {
    settings: ResMut<'w, Settings>,
    transport: MessageWriter<'w, Transport>,
    go: MessageWriter<'w, Go>,
    notice: ResMut<'w, Notice>,
    export: MessageWriter<'w, Export>,
}

pub fn show(
    mut pane: Pane,
    reviewing: Res<Reviewing>,
    replay: Res<Replay>,
    playback: Res<Playback>,
    chapters: Res<Chapters>,
    cursor: Res<Cursor>,
    mut buttons: Buttons,
    mut dialog: ResMut<NextState<Dialog>>,
    forecast: Res<Forecast>,
) {
    let position = playback.position();
    let lesson = replay.lesson(&reviewing, &playback).map(|(number, _)| number);
    let body = |ui: &mut Ui, buttons: &mut Buttons| {
        if let Some((review, number)) = reviewing.review.as_ref().zip(lesson) {
            return teach(ui, buttons, &replay, review, number);
        }
        if let Some(damage) = &replay.damage {
            let words = format!(
                "This record is damaged, and what it shows may not have happened: {damage}"
            );
            card(ui, |ui| ui.label(theme::strong(words, theme::DANGER)));
        }
        let pointed = cursor.0.and_then(|hex| position.stack(hex).first());
        match (playback.playing().and_then(|(animation, time)| animation.playing(time)), pointed) {
            (Some((event @ Event::Retreated { .. }, step)), _) => {
                retreat(ui, position, event, step);
            }
            (_, Some(&id)) => {
                facts::heading(ui, position, id);
                facts::details(ui, position, id, replay.eyes());
                if let Some((_, role)) = roles(&replay.outlook, playback.shown()).get(&id) {
                    note(ui, format!("Role: {role}"));
                }
            }
            _ => overview(ui, buttons, &replay, chapters.story(&replay), &mut dialog),
        }
        if theme::is_compact(ui) {
            ui.separator();
            controls(ui, buttons, &replay, &playback);
        }
        queues::show(ui, position, replay.eyes(), false, forecast.latest.as_ref());
    };
    let foot = |ui: &mut Ui, buttons: &mut Buttons| {
        if let Some((review, number)) =
            reviewing.review.as_ref().zip(lesson).filter(|_| theme::is_compact(ui))
        {
            buttons
                .transport
                .write_batch(button(ui, "Play on").clicked().then_some(Transport::Play(1)));
            try_again(ui, buttons, &replay, review, number);
        } else if theme::is_compact(ui) {
            timeline::transport(ui, &replay, &mut buttons.settings, &mut buttons.transport);
        } else {
            controls(ui, buttons, &replay, &playback);
        }
    };
    let record = replay.record();
    let withdrawing = record.scenario().withdrawing;
    let roles = std::cell::LazyCell::new(|| roles(&replay.outlook, playback.shown()));
    let about = About {
        record,
        eyes: replay.eyes(),
        sides: &record.side().map_or(vec![withdrawing, withdrawing.enemy()], |side| vec![side]),
        orders: &|unit| roles.get(&unit).map(|(_, words)| words.clone()),
        tab: Some("Replay"),
        subject: Subject::new(lesson, lesson.is_none() && replay.damage.is_none()),
    };
    pane.show(&about, &mut buttons, foot, body);
}

fn try_again(ui: &mut Ui, buttons: &mut Buttons, replay: &Replay, review: &Review, number: usize) {
    if primary(ui, "Try again from here", "", GO).clicked() {
        let start = review.halves[number].start;
        buttons.go.write(Go::Advised(
            coach::second_try(replay.outlook.truth(), start, review.side).into(),
        ));
    }
}

/// One of the coach's lessons, and the way to the others.
fn teach(ui: &mut Ui, buttons: &mut Buttons, replay: &Replay, review: &Review, number: usize) {
    let (truth, lessons) = (replay.outlook.truth(), review.lessons());
    coach::lesson(ui, &lessons[number]);
    if !theme::is_compact(ui) {
        try_again(ui, buttons, replay, review, number);
    }
    note(
        ui,
        "The general's marches are in blue, and any of yours are dotted. Play on to see what came of yours.",
    );
    ui.horizontal_wrapped(|ui| {
        for (other, half) in lessons.iter().enumerate() {
            let pressed =
                theme::choice(ui, &format!("Turn {}", half.turn), other == number).clicked();
            buttons.go.write_batch(
                pressed.then(|| Launch::replay_as(truth.clone(), half.start, review.side).into()),
            );
        }
    });
}

fn overview(
    ui: &mut Ui,
    buttons: &mut Buttons,
    replay: &Replay,
    story: Option<&Story>,
    dialog: &mut NextState<Dialog>,
) {
    title(ui, "Replay");
    let counts = Episode::ALL.map(|kind| plural(replay.episodes(kind).len() as u32, kind.name()));
    note(ui, format!("{}. {}.", briefing::describe_battle(replay.record()), counts.join(", ")));
    if replay.record().was_cut_off() {
        card(ui, |ui| ui.label("This record is cut off, and plays as far as it goes."));
    }
    ui.horizontal_wrapped(|ui| {
        if replay.record().last().clock.over && button(ui, "After-action report").clicked() {
            dialog.set(Dialog::Report);
        }
        if button(ui, "Highlights")
            .on_hover_text("Saves the story of the game as a GIF of under a minute.")
            .clicked()
        {
            let subject = export::Subject::Highlights(story.cloned());
            buttons.export.write(replay.export(subject, Format::Gif, &buttons.settings));
        }
    });
    buttons.transport.write_batch(chapters::list(ui, story));
}

fn retreat(ui: &mut Ui, position: &Position, event: &Event, step: usize) {
    let Event::Retreated { from, attacker, kind, legs, barred, .. } = event else { return };
    let scenario = position.scenario();
    let units = event.units();
    let step = step.min(legs.len().saturating_sub(1));
    title(ui, format!("The {kind} of {}", scenario.names(&units)));
    note(ui, format!("Driven from {} by the attack from {attacker}.", scenario.locate(*from)));
    route::legs(ui, legs, scenario.loss_step(&units), step);
    if let Some((leg, barred)) = legs.get(step).zip(barred.get(step)) {
        route::why_not(ui, position, scenario[units[0]].side, *leg, barred);
    }
}

fn controls(ui: &mut Ui, buttons: &mut Buttons, replay: &Replay, playback: &Playback) {
    let mut seen_by = replay.record().side();
    if replay.outlook.truth().side().is_some() {
        note(ui, "This copy has only what one side has seen.");
    } else if replay.outlook.locked {
        note(ui, "There is more to play, so only this side's view is shown.");
    } else if replay.record().scenario().fog {
        let views = Side::BOTH.map(|side| (Some(side), format!("{side} view")));
        if theme::pick(ui, &mut seen_by, views.into_iter().chain([(None, "Truth".into())])) {
            buttons.transport.write(Transport::SeeAs(seen_by));
        }
    }
    let mut kind = replay.episode;
    if theme::pick(ui, &mut kind, Episode::ALL.map(|kind| (kind, capitalised(kind.name()) + "s"))) {
        buttons.transport.write(Transport::Choose(kind));
    }
    ui.horizontal_wrapped(|ui| {
        for (way, key, forward) in
            [("Previous", Action::Previous, false), ("Next", Action::Next, true)]
        {
            let pressed =
                verb(ui, &format!("{way} {}", kind.name()), &buttons.settings.key_name(key), None)
                    .clicked();
            buttons.transport.write_batch(pressed.then_some(Transport::Episode { forward }));
        }
    });
    ui.horizontal_wrapped(|ui| {
        adjust(&mut buttons.settings, |settings| _ = ui.checkbox(&mut settings.follow, "Follow"));
        let tracks = ui
            .checkbox(&mut { replay.tracks }, "Tracks")
            .on_hover_text("Every unit's whole track, as wide as its strength.");
        buttons
            .transport
            .write_batch(tracks.clicked().then_some(Transport::Tracks(!replay.tracks)));
        let roles = ui
            .checkbox(&mut { replay.roles }, "Roles")
            .on_hover_text("The role that each unit had.");
        buttons.transport.write_batch(roles.clicked().then_some(Transport::Roles(!replay.roles)));
    });
    let over = playback.position().clock().over;
    let refusal = over.then(|| "The game is over. Go back a little first.".to_owned());
    if !replay.outlook.locked
        && verb(ui, "Open this moment in the editor", "", refusal).clicked()
        && !over
    {
        let truth = replay.outlook.truth();
        match truth
            .scenario_file()
            .starting_at(&truth.position(replay.outlook.in_truth(playback.shown())))
        {
            Ok(file) => _ = buttons.go.write(Launch::Editor(file, None).into()),
            Err(problems) => {
                buttons.notice.0 = Some(crate::transfer::arrivals::in_brief(&problems));
            }
        }
    }
    let sides: Vec<Side> =
        Side::BOTH.into_iter().filter(|&side| replay.outlook.may_take(side)).collect();
    if !sides.is_empty() {
        note(ui, "Take command from here");
    }
    ui.horizontal_wrapped(|ui| {
        for side in sides {
            if verb(
                ui,
                &format!("as {side}"),
                "",
                over.then(|| "The game is over. Go back a little first.".into()),
            )
            .clicked()
                && !over
            {
                let moment = replay.outlook.in_truth(playback.shown());
                buttons.go.write(
                    Launch::play(coach::second_try(replay.outlook.truth(), moment, side)).into(),
                );
            }
        }
    });
}
