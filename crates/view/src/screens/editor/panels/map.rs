//! The page for the map's size and numbering, and for what is brought in to make it.

use bevy_egui::egui::Ui;
use skedaddle_rules::LowColumns;
use strum::VariantArray;

use super::super::draft::Work;
use super::super::state::Editor;
use super::super::tool::Tool;
use super::Buttons;
use super::form::{Form, labelled};
use crate::theme::{button, note, pick, section};
use crate::transfer::arrivals::Pick;

pub fn show(ui: &mut Ui, form: &mut Form, buttons: &mut Buttons, editor: &Editor) {
    let scenario = &editor.file.scenario;
    let survey = scenario.map.survey();
    for (corner, (label, hex)) in
        [("Top left", survey.first), ("Last hex", survey.last)].into_iter().enumerate()
    {
        labelled(ui, label, |ui| {
            form.field(ui, label, &hex.to_string(), "", 0, |text| Work::Corner(corner, text));
        });
    }
    let [columns, rows] = [
        survey.last.column() - survey.first.column() + 1,
        survey.last.row() - survey.first.row() + 1,
    ];
    note(
        ui,
        format!(
            "{columns} columns and {rows} rows. Change a corner to grow or crop the map: every hex keeps its number."
        ),
    );
    form.choice(
        ui,
        "Low columns",
        "map.low_columns",
        scenario.map.low_columns(),
        LowColumns::VARIANTS,
    );

    section(ui, "Your own map");
    note(
        ui,
        "A PNG or JPEG picture lies under the grid. A Tiled hex map (.tmx) replaces the terrain. Either can also be dropped here.",
    );
    buttons
        .pick
        .write_batch(button(ui, "Bring in a picture or a Tiled map").clicked().then_some(Pick));
    let Some(underlay) = &scenario.underlay else { return };
    let mut tool = editor.tool;
    ui.add_space(6.0);
    ui.label("Align the picture by two hexes, far apart:");
    let pins = underlay
        .pins
        .iter()
        .enumerate()
        .map(|(pin, (hex, _))| (Tool::Pin(pin), format!("Pin {}, at {hex}", pin + 1)));
    if pick(ui, &mut tool, pins.chain([(Tool::Map, "Done".into())])) {
        form.works.push(Work::Tool(tool));
    }
    form.removal(ui, "Take the picture away", "map.picture");
}
