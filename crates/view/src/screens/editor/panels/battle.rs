//! The page for what is true of the whole battle.

use bevy_egui::egui::Ui;
use skedaddle_files::{Edit, hours_per_turn};
use skedaddle_rules::{Scale, Side};
use strum::VariantArray;

use super::super::draft::Work;
use super::super::state::Editor;
use super::form::{Form, labelled};
use crate::app::words::capitalised;
use crate::theme::{note, pick, section};

pub fn show(ui: &mut Ui, form: &mut Form, editor: &Editor) {
    let scenario = &editor.file.scenario;
    form.text(ui, "Title", "name", &scenario.name, "");
    form.text(ui, "Summary", "summary", &scenario.briefing.summary, "One line, for the menu");
    form.choice(ui, "Withdraws", "withdrawing", scenario.withdrawing, &Side::BOTH);
    let mut scale = scenario.scale;
    let scales = Scale::VARIANTS
        .iter()
        .map(|&scale| (Some(scale), capitalised(scale)))
        .chain([(None, "None".into())]);
    if labelled(ui, "Scale", |ui| pick(ui, &mut scale, scales)) {
        form.edit(Edit::Text(
            "scale".into(),
            scale.map(|scale| scale.to_string()).unwrap_or_default(),
        ));
    }
    form.number(ui, "Par", "victory.par", scenario.victory.par, "Reckoned by games");
    form.flag(ui, "Fog of war", "fog", scenario.fog);

    section(ui, "The clock");
    let calendar = &scenario.calendar;
    let time = |minutes: u16| {
        if minutes == 24 * 60 {
            "24".into()
        } else {
            format!("{:02}:{:02}", minutes / 60, minutes % 60)
        }
    };
    form.text(
        ui,
        "Start",
        "clock.start",
        &calendar.start.strftime("%Y-%m-%d %H:%M").to_string(),
        "",
    );
    form.number(ui, "Turns", "clock.turns", Some(calendar.turns), "");
    form.number(ui, "Hours each", "clock.hours_per_turn", Some(hours_per_turn(calendar)), "");
    form.text(ui, "Sunrise", "clock.sunrise", &time(calendar.sunrise), "");
    form.text(ui, "Sunset", "clock.sunset", &time(calendar.sunset), "");
    form.choice(ui, "Goes first", "clock.first", calendar.first, &Side::BOTH);

    section(ui, "The briefing");
    for side in Side::BOTH {
        let key = format!("briefing.{}", side.to_string().to_lowercase());
        form.prose(ui, &format!("{side} orders"), &key, &scenario.briefing.orders[side as usize]);
    }
    form.prose(ui, "What happened", "briefing.history", &scenario.briefing.history);

    section(ui, "The rules");
    form.field(ui, "a rule", "", "Change one: retreat.loss_step = 200", 0, |text| {
        let (key, value) = text.split_once('=').unwrap_or((&text, "?"));
        Work::Edit(Edit::Value(
            format!("rules.{}", key.trim().trim_start_matches("rules.")),
            value.into(),
        ))
    });
    note(
        ui,
        "As text, at the top, shows the changes so far, and takes every other key, such as home ports.",
    );
}
