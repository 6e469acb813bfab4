//! The page for one hex: its name, its lettering, its aims, its guns and its bridges.

use bevy_egui::egui::Ui;

use super::super::state::Editor;
use super::form::Form;
use crate::theme::{card, section};

pub fn show(ui: &mut Ui, form: &mut Form, editor: &Editor) {
    let scenario = &editor.file.scenario;
    let map = &scenario.map;
    let Some(hex) = editor.place.filter(|&hex| map.contains(hex)) else { return };
    section(ui, format!("Hex {hex}"));
    form.text(
        ui,
        "Name",
        &format!("map.places.{hex}"),
        map.place(hex).unwrap_or_default(),
        "A town, a ford, a wharf",
    );

    for (number, aim) in (1..).zip(&scenario.victory.aims).filter(|(_, aim)| aim.hex == hex) {
        let key = format!("victory.aims.{number}");
        card(ui, |ui| {
            form.text(ui, "Aim", &format!("{key}.name"), &aim.name, "");
            form.number(ui, "Points", &format!("{key}.points"), Some(aim.points), "");
            form.number(ui, "Held on turn", &format!("{key}.turn"), Some(aim.turn), "The last");
            form.removal(ui, "Remove the aim", &key);
        });
    }
    for (number, label) in (1..).zip(&map.survey().labels).filter(|(_, label)| label.hex == hex) {
        let key = format!("map.labels.{number}");
        card(ui, |ui| {
            form.text(ui, "Lettering", &format!("{key}.text"), &label.text, "");
            form.number(ui, "Angle", &format!("{key}.angle"), Some(label.angle), "");
            form.removal(ui, "Remove the lettering", &key);
        });
    }
    for (number, park) in (1..).zip(&scenario.guns).filter(|(_, park)| park.hex == hex) {
        card(ui, |ui| {
            form.number(ui, "Loose guns", &format!("guns.{number}.count"), Some(park.count), "");
            form.removal(ui, "Remove the guns", &format!("guns.{number}"));
        });
    }
    for (number, bridge) in
        (1..).zip(&map.survey().bridges).filter(|(_, bridge)| bridge.between.contains(&hex))
    {
        let key = format!("map.bridges.{number}");
        card(ui, |ui| {
            form.text(ui, "Bridge", &format!("{key}.name"), &bridge.name, "");
            form.number(ui, "Units a half", &format!("{key}.units"), Some(bridge.units), "");
            form.removal(ui, "Remove the limit", &key);
        });
    }

    ui.add_space(6.0);
    ui.horizontal_wrapped(|ui| {
        form.addition(
            ui,
            "Add lettering",
            "map.labels",
            format!("{{ text = \"River\", hex = \"{hex}\" }}"),
        );
        if map.has_footing(hex) {
            form.addition(
                ui,
                "Add an aim",
                "victory.aims",
                format!("{{ hex = \"{hex}\", points = 5 }}"),
            );
            form.addition(
                ui,
                "Add loose guns",
                "guns",
                format!("{{ hex = \"{hex}\", count = 6 }}"),
            );
        }
        for to in map
            .links(hex)
            .iter()
            .filter(|link| link.road && link.bridge.is_none())
            .map(|link| link.to)
        {
            form.addition(
                ui,
                &format!("Limit the road to {to}"),
                "map.bridges",
                format!("{{ between = [\"{hex}\", \"{to}\"], units = 2 }}"),
            );
        }
    });
}
