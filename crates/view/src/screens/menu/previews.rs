//! Maps drawn small, and kept until what they show changes.

use std::collections::BTreeMap;

use bevy::prelude::Resource;
use bevy_egui::egui::{self, Ui};
use skedaddle_chart::Picture;
use skedaddle_files::ScenarioFile;
use skedaddle_rules::Position;

#[derive(Resource, Default)]
pub struct Previews(BTreeMap<String, (String, egui::TextureHandle)>);

/// A map as large as will fit. `slot` names the place in which it is shown.
pub fn preview(
    ui: &mut Ui,
    Previews(previews): &mut Previews,
    slot: &str,
    file: &ScenarioFile,
    room: egui::Vec2,
) {
    let density = ui.pixels_per_point();
    let key = format!("{room:.0?}{}{}", ui.pixels_per_point(), file.source().text());
    if previews.get(slot).is_none_or(|(made, _)| *made != key) {
        let raster = Picture::thumbnail(
            &Position::opening(file.scenario.clone()),
            [room.x * density, room.y * density],
        );
        let image = egui::ColorImage::from_rgba_unmultiplied(
            raster.size().map(|side| side as usize),
            &raster.into_rgba(),
        );
        previews.insert(
            slot.into(),
            (key, ui.ctx().load_texture(slot, image, egui::TextureOptions::LINEAR)),
        );
    }
    let texture = &previews[slot].1;
    ui.image((texture.id(), texture.size_vec2() / density));
}
