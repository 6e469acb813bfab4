//! His games with friends, and the ways into another.

use std::path::PathBuf;

use bevy::prelude::*;
use bevy_egui::egui::{self, RichText, Ui};
use skedaddle_online::Link;

use super::contents::{self, Page};
use super::friends::{Friends, Game};
use super::library::Library;
use super::setup::Setup;
use crate::app::navigation::{Go, Launch, Notice};
use crate::online::words;
use crate::storage::Files;
use crate::theme::fields::{Kind, field};
use crate::theme::{self, Canvas, DANGER, GO, button, card, note, section, strong};

/// `doomed` is the game whose removal is waiting to be confirmed, and `pasted` a link.
pub fn show(
    mut canvas: Canvas,
    mut friends: ResMut<Friends>,
    library: Res<Library>,
    files: Res<Files>,
    mut page: ResMut<Page>,
    mut setup: ResMut<Setup>,
    mut notice: ResMut<Notice>,
    mut go: MessageWriter<Go>,
    mut doomed: Local<Option<PathBuf>>,
    mut pasted: Local<String>,
) {
    contents::page(&mut canvas, |ui| {
        contents::scrolling(ui, "Play a friend", |ui| {
            note(
                ui,
                "A server keeps the game and referees it, and each of you has a link. Play live, or a half a day. There are no accounts.",
            );
            let mut games: Vec<&Game> = friends.games().iter().collect();
            games.sort_by_key(|game| (!game.has_say(), game.is_over()));
            if !games.is_empty() {
                section(ui, "Your games");
            }
            let mut confirmed = false;
            for game in games {
                card(ui, |ui| confirmed |= entry(ui, game, &mut doomed, &mut go));
            }
            if let Some(path) = doomed.take_if(|_| confirmed) {
                notice.0 = files
                    .remove(&path)
                    .err()
                    .map(|error| format!("It could not be removed: {error}."));
                friends.look_again();
            }

            section(ui, "Begin one");
            ui.horizontal_wrapped(|ui| {
                let brought = setup.brought().map(|file| (Page::Brought, file.title().to_owned()));
                let all = library.playable().map(|(page, title)| (page, title.to_owned()));
                for (its_page, title) in
                    all.chain(brought).chain([(Page::Random, "A random battle".into())])
                {
                    if button(ui, &title).clicked() {
                        (*page, setup.has_friend, setup.umpires, setup.side) =
                            (its_page, true, false, None);
                        // Or the page would show him his friend's army before he could ask for fog.
                        setup.fog = Some((its_page, true));
                    }
                }
            });

            section(ui, "Join one");
            let typing = field(
                ui,
                egui::Id::new("link"),
                Kind::Line,
                &mut pasted,
                "Paste the link that you were sent",
            );
            let is_entered =
                typing.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
            if button(ui, "Join").clicked() || is_entered {
                let joined = join(&pasted, &files).map(|link| go.write(Launch::Join(link).into()));
                notice.0 = joined.map(|_| pasted.clear()).err();
            }
        });
    });
}

fn join(pasted: &str, files: &Files) -> Result<Link, String> {
    let link: Link =
        pasted.parse().map_err(|cause| format!("The link cannot be followed: {cause}."))?;
    match files.browser.as_ref().map(|browser| Link::server(&browser.address())) {
        Some(Ok(own)) if own != link.server => {
            Err("That link is to another site. Paste it into the browser's address bar.".into())
        }
        _ => Ok(link),
    }
}

/// It says whether its removal has been confirmed.
fn entry(
    ui: &mut Ui,
    game: &Game,
    doomed: &mut Option<PathBuf>,
    go: &mut MessageWriter<Go>,
) -> bool {
    ui.label(RichText::new(&game.kept.title).font(theme::serif(20.0)));
    let joined = game.joined.to_zoned(jiff::tz::TimeZone::system()).strftime("%-d %B, %H:%M");
    note(
        ui,
        format!(
            "{} \u{b7} since {joined} \u{b7} {}",
            words::seat(game.kept.seat),
            game.kept.link.server
        ),
    );
    match &game.status {
        None => ui.label("Asking the server."),
        Some(Ok(status)) if status.has_say() => ui.label(strong(words::standing(status), GO)),
        Some(Ok(status)) if status.rematch => {
            ui.label(words::standing(status) + " There is a rematch.")
        }
        Some(Ok(status)) => ui.label(words::standing(status)),
        Some(Err(cause)) => ui.label(RichText::new(cause).color(DANGER)),
    };
    let buttons = ui.horizontal_wrapped(|ui| {
        if doomed.as_ref() == Some(&game.path) {
            doomed.take_if(|_| button(ui, "Keep it").clicked());
            ui.label(strong("Only its link will get you back to this seat.", DANGER));
            return button(ui, "Remove it").clicked();
        }
        go.write_batch(
            button(ui, "Open").clicked().then(|| Launch::Join(game.kept.link.clone()).into()),
        );
        if button(ui, "Remove").clicked() {
            *doomed = Some(game.path.clone());
        }
        false
    });
    buttons.inner
}
