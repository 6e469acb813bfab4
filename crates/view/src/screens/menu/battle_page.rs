//! A battle's page: its map, its briefing, and the choice of side and opponent.

use bevy::prelude::*;
use bevy_egui::egui::{self, Frame, Ui, vec2};
use skedaddle_ai::Skill;
use skedaddle_coach::battle_of;
use skedaddle_files::{CampaignFile, Occasion, Playable, Players, Recipe, Record, fresh_seed};
use skedaddle_online::{Battles, Proposal};
use skedaddle_rules::Side;

use super::contents::{self, Page};
use super::friends::{Friends, USUAL_SERVER, Wanted};
use super::library::Library;
use super::previews::{Previews, preview};
use super::setup::Setup;
use crate::app::honours::Best;
use crate::app::navigation::{Go, Launch};
use crate::app::settings::{Settings, adjust};
use crate::app::words::capitalised;
use crate::panels::{briefing, report};
use crate::storage::Files;
use crate::theme::fields::{Kind, field};
use crate::theme::{self, Canvas, GO, INK, button, note, pick, primary, strong};
use crate::transfer::clipboard::CopyText;

pub fn show(
    mut canvas: Canvas,
    mut open: ResMut<Page>,
    library: Res<Library>,
    mut setup: ResMut<Setup>,
    mut previews: ResMut<Previews>,
    mut friends: ResMut<Friends>,
    mut settings: ResMut<Settings>,
    files: Res<Files>,
    mut go: MessageWriter<Go>,
    mut copy: MessageWriter<CopyText>,
) {
    let (page, setup) = (*open, &mut *setup);
    let Some(file) = &setup.battle.clone().filter(|_| page.is_battle()) else { return };
    let side = setup.side(page, file);
    let mut server = files.browser.is_none().then(|| settings.server.clone());
    let mut map = |ui: &mut Ui, room| preview(ui, &mut previews, "battle", file, side, room);
    let mut choose = |ui: &mut Ui, setup: &mut Setup| match page {
        Page::Day(date) => {
            note(
                ui,
                "Everyone has the same battle and the same dice today, against the veteran. Your first result counts.",
            );
            copy.write_batch(report::share(ui, &settings, &files, date));
        }
        _ => choices(ui, setup, page, file, server.as_mut()),
    };
    let start = egui::Panel::bottom("start").resizable(false);
    let start = start.frame(Frame::new().inner_margin(egui::Margin { top: 8, ..default() }));
    let scroll = egui::ScrollArea::vertical().id_salt(&file.scenario().name).auto_shrink(false);
    let mut others = |ui: &mut Ui| {
        let retreats = (0..).map(Page::Retreat).zip(library.retreats.iter().map(Playable::title));
        let mut chosen = page;
        if matches!(page, Page::Retreat(_)) && pick(ui, &mut chosen, retreats) {
            *open = chosen;
        }
    };
    contents::page(&mut canvas, |ui| {
        if theme::is_compact(ui) {
            go.write_batch(start.show(ui, |ui| begin(ui, setup, &mut friends, page, file)).inner);
            scroll.show(ui, |ui| {
                others(ui);
                heading(ui, page, file, &settings.best);
                choose(ui, setup);
                map(ui, vec2(ui.available_width(), 260.0));
                orders(ui, setup, page, file);
                go.write_batch(edit(ui, setup, file));
            });
            return;
        }
        others(ui);
        heading(ui, page, file, &settings.best);
        let beside = egui::Panel::right("choices")
            .exact_size((ui.available_width() * 0.42).clamp(330.0, 420.0));
        beside.resizable(false).show_separator_line(false).frame(Frame::new()).show(ui, |ui| {
            start.show(ui, |ui| {
                choose(ui, setup);
                ui.add_space(6.0);
                go.write_batch(
                    begin(ui, setup, &mut friends, page, file)
                        .into_iter()
                        .chain(edit(ui, setup, file)),
                );
            });
            scroll.show(ui, |ui| orders(ui, setup, page, file));
        });
        map(ui, ui.available_size() - vec2(20.0, 0.0));
    });
    if let Some(server) = server {
        adjust(&mut settings, |settings| settings.server = server);
    }
}

fn linked(file: &Playable) -> Option<&CampaignFile> {
    file.battle()?.campaign()
}

fn heading(ui: &mut Ui, page: Page, file: &Playable, best: &[Best]) {
    let scenario = file.scenario();
    let (name, summary) = linked(file)
        .map_or((&*scenario.name, &*scenario.briefing.summary), |campaign| {
            (&campaign.name, &campaign.summary)
        });
    contents::heading(ui, name);
    let turns = scenario.calendar.turns;
    let facts = match page {
        Page::Day(date) => format!("The battle of {} · {turns} turns", date.strftime("%-d %B %Y")),
        _ if file.dots().is_some() => format!("{} days, on a map of dots · {summary}", turns / 3),
        _ => format!("{} · {turns} turns · {summary}", scenario.date_and_time(0)),
    };
    note(ui, facts.trim_end_matches([' ', '·']));
    let best = best.iter().filter(|best| best.battle == scenario.name && !file.is_linked());
    let best: Vec<_> = best.map(Best::line).collect();
    if !best.is_empty() {
        ui.label(strong(format!("Your best: {}.", best.join("; ")), GO));
    }
    ui.add_space(8.0);
}

/// On a desktop he has to say which `server` a game with a friend is to be at.
fn choices(
    ui: &mut Ui,
    setup: &mut Setup,
    page: Page,
    file: &Playable,
    server: Option<&mut String>,
) {
    let mut seat = (setup.side(page, file), setup.umpires);
    ui.label(strong("Your side", INK));
    let seats = [
        ((Some(Side::Union), false), "Union"),
        ((Some(Side::Confederate), false), "Confederate"),
        ((None, false), "Both (hot-seat)"),
        ((None, true), "Umpire"),
    ];
    if pick(ui, &mut seat, seats) {
        (setup.side, setup.umpires) = (Some((page, seat.0)), seat.1);
        setup.has_friend &= seat != (None, false);
    }
    let (side, _) = seat;
    ui.label(strong("Opponent", INK));
    ui.add_enabled_ui(side.is_some(), |ui| {
        let mut opponent = Some(setup.opponent).filter(|_| !setup.has_friend);
        let skills = Skill::ALL.iter().map(|&skill| (Some(skill), capitalised(skill)));
        pick(ui, &mut opponent, skills.chain([(None, "A friend".into())]));
        (setup.opponent, setup.has_friend) =
            (opponent.unwrap_or(setup.opponent), opponent.is_none());
    });
    let mut fog = file.scenario().fog;
    // A campaign that was brought cannot be read again without its battles' files.
    let fixed = !matches!(page, Page::Battle(_)) && file.is_linked();
    let switch = ui.add_enabled(!fixed, egui::Checkbox::new(&mut fog, "Fog of war"));
    if switch.on_hover_text("Each side knows only what its units can see.").changed() {
        setup.fog = Some((page, fog));
    }
    if setup.seat(page, file).is_some() {
        terms(ui, setup, file, server);
    }
}

fn terms(ui: &mut Ui, setup: &mut Setup, file: &Playable, server: Option<&mut String>) {
    const DAY: u32 = 24 * 60 * 60;
    if file.dots().is_some() {
        ui.label(strong("Battles", INK));
        pick(
            ui,
            &mut setup.battles,
            [(Battles::Staff, "The staffs fight them"), (Battles::Hexes, "We do, on hexes")],
        );
    }
    ui.label(strong("Deadline for a half, after which the staff plays it", INK));
    let deadlines = [
        (None, "None"),
        (Some(600), "10 minutes"),
        (Some(DAY), "A day"),
        (Some(3 * DAY), "3 days"),
        (Some(7 * DAY), "A week"),
    ];
    pick(ui, &mut setup.deadline, deadlines);
    if let Some(server) = server {
        ui.label(strong("Server", INK));
        field(ui, egui::Id::new("server"), Kind::Line, server, USUAL_SERVER);
    }
}

fn begin(
    ui: &mut Ui,
    setup: &Setup,
    friends: &mut Friends,
    page: Page,
    file: &Playable,
) -> Option<Go> {
    if setup.awaits_par {
        primary(ui, "Reckoning a fair par", "", theme::DIM);
        return None;
    } else if friends.wanted.is_some() {
        primary(ui, "Asking the server", "", theme::DIM);
        return None;
    } else if let Some(seat) = setup.seat(page, file) {
        if primary(ui, "Begin, and make the links", "", GO).clicked() {
            let battles = setup.battles;
            let proposal =
                Proposal { deadline: setup.deadline, battles, ..Proposal::of_file(file) };
            friends.wanted = Some(Wanted { title: file.title().into(), seat, proposal });
        }
        return None;
    }
    let against = |skill: Skill| {
        setup
            .side(page, file)
            .map(|side| Players::solo(side, skill.to_string()))
            .unwrap_or_default()
    };
    let game = || match (page, file) {
        (Page::Day(date), Playable::Battle(file)) => {
            Record::begin(file, battle_of(date).seed, against(Skill::Veteran))
                .on(Occasion::Day(date))
                .into()
        }
        _ => file.begin(fresh_seed(), against(setup.opponent)),
    };
    if setup.is_umpire(page) {
        return primary(ui, "Open the desk", "", GO)
            .clicked()
            .then(|| Launch::desk(game(), None).into());
    }
    primary(ui, "Begin", "", GO).clicked().then(|| Launch::play(game()).into())
}

fn edit(ui: &mut Ui, setup: &Setup, file: &Playable) -> Option<Go> {
    let hint = "Change anything in it, try its balance, or see how a retreat would go.";
    let pressed = button(ui, "Open in the editor").on_hover_text(hint).clicked();
    pressed.then(|| Launch::edit(file.clone(), setup.path.clone()).into())
}

fn orders(ui: &mut Ui, setup: &mut Setup, page: Page, file: &Playable) {
    if page == Page::Random {
        recipe(ui, &mut setup.recipe);
    }
    // Under fog, each of two players reads his orders alone.
    let side = setup.side(page, file);
    let reads = |&own: &Side| {
        side.map_or(!file.scenario().fog || setup.is_umpire(page), |side| side == own)
    };
    let readers: Vec<Side> = Side::BOTH.into_iter().filter(reads).collect();
    briefing::show(ui, file.scenario(), linked(file), &readers);
}

fn recipe(ui: &mut Ui, recipe: &mut Recipe) {
    pick(ui, &mut recipe.units, [(7, "Small"), (12, "Middling"), (20, "Large"), (40, "Huge")]);
    pick(ui, &mut recipe.coast, [(true, "On the coast"), (false, "Inland")]);
    pick(ui, &mut recipe.withdrawing, Side::BOTH.map(|side| (side, format!("{side} withdraws"))));
    if button(ui, "Another map").clicked() {
        recipe.seed = rand::random::<u16>().into();
    }
    ui.separator();
}
