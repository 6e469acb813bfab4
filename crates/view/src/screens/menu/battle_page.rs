//! A battle's page: its map, its briefing, and the choice of side and opponent.

use bevy::prelude::*;
use bevy_egui::egui::{self, Frame, RichText, Ui, vec2};
use skedaddle_ai::Skill;
use skedaddle_files::{Players, Recipe, Record, ScenarioFile};
use skedaddle_rules::Side;

use super::contents::{self, Page};

use super::previews::{Previews, preview};
use super::setup::Setup;
use crate::app::honours::Best;
use crate::app::navigation::{Go, Launch};
use crate::app::settings::Settings;
use crate::app::words::capitalised;
use crate::panels::briefing;
use crate::theme::{self, Canvas, GO, INK, button, note, pick, primary, strong};

pub fn show(
    mut canvas: Canvas,
    page: Res<Page>,
    mut setup: ResMut<Setup>,
    mut previews: ResMut<Previews>,
    settings: Res<Settings>,
    mut go: MessageWriter<Go>,
) {
    let shown = setup
        .battle
        .clone()
        .filter(|_| !matches!(*page, Page::Lessons | Page::Editor | Page::Games));
    let Some(file) = shown else { return };
    contents::page(&mut canvas, |ui| {
        go.write_batch(battle(ui, &mut setup, *page, &file, &settings.best).map(Go::from));
        preview(
            ui,
            &mut previews,
            "battle",
            &file,
            setup.side(*page, &file),
            ui.available_size() - vec2(20.0, 0.0),
        );
    });
}

fn battle(
    ui: &mut Ui,
    setup: &mut Setup,
    page: Page,
    file: &ScenarioFile,
    best: &[Best],
) -> Option<Launch> {
    let scenario = &file.scenario;
    let (name, summary) =
        file.campaign().map_or((&*scenario.name, &*scenario.briefing.summary), |campaign| {
            (&campaign.name, &campaign.summary)
        });
    ui.label(RichText::new(name).font(theme::serif(36.0)));
    let facts =
        format!("{} · {} turns · {summary}", scenario.date_and_time(0), scenario.calendar.turns);
    note(ui, facts.trim_end_matches([' ', '·']));
    let best = best.iter().filter(|best| best.battle == scenario.name && file.campaign().is_none());
    let best: Vec<_> = best.map(Best::line).collect();
    if !best.is_empty() {
        ui.label(strong(format!("Your best: {}.", best.join("; ")), GO));
    }
    ui.add_space(8.0);
    let mut side = setup.side(page, file);
    let mut launch = None;
    egui::Panel::right("choices")
        .exact_size((ui.available_width() * 0.42).clamp(330.0, 420.0))
        .resizable(false)
        .show_separator_line(false)
        .frame(Frame::new())
        .show(ui, |ui| {
            egui::Panel::bottom("start")
                .resizable(false)
                .frame(Frame::new().inner_margin(egui::Margin { top: 8, ..Default::default() }))
                .show(ui, |ui| {
                    ui.label(strong("Your side", INK));
                    if pick(
                        ui,
                        &mut side,
                        [
                            (Some(Side::Union), "Union"),
                            (Some(Side::Confederate), "Confederate"),
                            (None, "Both (hot-seat)"),
                        ],
                    ) {
                        setup.side = Some((page, side));
                    }
                    ui.label(strong("Opponent", INK));
                    ui.add_enabled_ui(side.is_some(), |ui| {
                        pick(
                            ui,
                            &mut setup.opponent,
                            Skill::ALL.iter().map(|&skill| (skill, capitalised(skill))),
                        )
                    });
                    let mut fog = scenario.fog;
                    // A campaign that was brought cannot be read again without its battles' files.
                    let fixed = !matches!(page, Page::Battle(_)) && file.campaign().is_some();
                    let switch = ui.add_enabled(!fixed, egui::Checkbox::new(&mut fog, "Fog of war"));
                    if switch
                        .on_hover_text("Each side knows only what its units can see.")
                        .changed()
                    {
                        setup.fog = Some((page, fog));
                    }
                    ui.add_space(6.0);
                    if setup.awaits_par {
                        primary(ui, "Reckoning a fair par", "", theme::DIM);
                    } else if primary(ui, "Begin", "", GO).clicked() {
                        let players = side
                            .map(|side| Players::solo(side, setup.opponent.to_string()))
                            .unwrap_or_default();
                        launch = Some(Launch::Play {
                            record: Record::begin(file, skedaddle_files::fresh_seed(), players),
                            file: None,
                        });
                    }
                    if button(ui, "Open in the editor")
                        .on_hover_text("Change anything in it, try its balance, or see how a retreat would go.")
                        .clicked()
                    {
                        launch = Some(Launch::Editor(file.clone(), setup.path.clone()));
                    }
                });
            egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                if page == Page::Random {
                    recipe(ui, &mut setup.recipe);
                }
                // Under fog, each of two players reads his orders alone.
                let reads = |&own: &Side| side.map_or(!scenario.fog, |side| side == own);
                briefing::show(ui, &file.scenario, file.campaign(), &Side::BOTH.into_iter().filter(reads).collect::<Vec<_>>());
            });
        });
    launch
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
