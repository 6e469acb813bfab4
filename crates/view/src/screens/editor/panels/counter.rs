//! The page for the counters: the selected one's keys, or else both armies.

use bevy_egui::egui::Ui;
use skedaddle_files::Edit;
use skedaddle_rules::{Arm, Men, Morale, Scenario, Side, State, UnitId};
use strum::VariantArray;

use super::super::draft::Work;
use super::super::state::Editor;
use super::Buttons;
use super::form::{Form, labelled};
use crate::theme::{button, note, section};
use crate::transfer::arrivals::Pick;

pub fn show(ui: &mut Ui, form: &mut Form, buttons: &mut Buttons, editor: &Editor) {
    let scenario = &editor.file.scenario;
    if let Some(unit) = editor.selected {
        return keys(ui, form, scenario, unit, ("Hex", "hex", scenario[unit].hex.to_string()));
    }
    let roster = button(ui, "Bring in a roster")
        .on_hover_text("A CSV file with the columns name, side, arm, men and hex.");
    buttons.pick.write_batch(roster.clicked().then_some(Pick));
    for side in Side::BOTH {
        let men: Men = scenario.army(side).map(|unit| scenario[unit].men).sum();
        section(ui, format!("{side}: {men} men"));
        ui.horizontal_wrapped(|ui| {
            for unit in scenario.army(side) {
                let formation = &scenario[unit];
                let later = if formation.arrives > 1 {
                    format!(", turn {}", formation.arrives)
                } else {
                    String::new()
                };
                form.works.extend(
                    button(ui, &format!("{}{later}", formation.name))
                        .clicked()
                        .then_some(Work::Select(Some(unit))),
                );
            }
        });
    }
}

/// `place` is the label, the key and the value that say where it is.
pub fn keys(
    ui: &mut Ui,
    form: &mut Form,
    scenario: &Scenario,
    unit: UnitId,
    place: (&str, &'static str, String),
) {
    let formation = &scenario[unit];
    let own_name = if formation.name == formation.id { "" } else { &formation.name };
    let fields = [
        ("Name", "name", own_name.into(), &*formation.id),
        ("Id", "id", formation.id.clone(), ""),
        ("Corps", "corps", scenario.listing(unit).corps.unwrap_or_default(), "None"),
        ("Men", "men", formation.men.0.to_string(), ""),
        ("Guns", "guns", formation.guns.to_string(), "0"),
        ("Brigades", "brigades", formation.brigades.to_string(), "1"),
        ("Regiments", "regiments", formation.regiments.to_string(), ""),
        (place.0, place.1, place.2, ""),
        ("Arrives, turn", "arrives", formation.arrives.to_string(), "1"),
        ("Fatigue", "fatigue", formation.fatigue.to_string(), "0"),
    ];
    ui.add_space(4.0);
    for (label, key, stored, hint) in fields {
        let name = format!("{}.{key}", unit.0);
        labelled(ui, label, |ui| {
            form.field(ui, &name, &stored, hint, 0, |text| Work::Edit(Edit::Set(unit, key, text)));
        });
    }
    let key = |key: &str| format!("units.#{}.{key}", unit.0 + 1);
    form.choice(ui, "Morale", &key("morale"), formation.morale, Morale::VARIANTS);
    form.choice(ui, "State", &key("state"), formation.state, State::VARIANTS);
    form.choice(ui, "Side", &key("side"), formation.side, &Side::BOTH);
    form.choice(ui, "Arm", &key("arm"), formation.arm, Arm::VARIANTS);
    form.flag(ui, "Posted as rearguard", &key("rearguard"), formation.rearguard);
    if formation.arrives > 1 {
        note(ui, "It enters there on that turn.");
    }
    ui.horizontal(|ui| {
        form.works.extend(button(ui, "All counters").clicked().then_some(Work::Select(None)));
        form.works.extend(
            button(ui, "Take it off the map").clicked().then_some(Work::Edit(Edit::Remove(unit))),
        );
    });
}
