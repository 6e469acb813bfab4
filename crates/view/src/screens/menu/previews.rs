//! Maps drawn small, and kept until what they show changes.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy::prelude::Resource;
use bevy_egui::egui::{self, Ui};
use skedaddle_chart::Picture;
use skedaddle_chart::dots::Chart;
use skedaddle_files::Playable;
use skedaddle_rules::{Position, Side, dots};

#[derive(Resource, Default)]
pub struct Previews(BTreeMap<String, (String, egui::TextureHandle)>);

/// A map as large as will fit. `slot` names the place in which it is shown. Under fog it is one
/// `side`'s view, or with no side the bare ground.
pub fn preview(
    ui: &mut Ui,
    Previews(previews): &mut Previews,
    slot: &str,
    file: &Playable,
    side: Option<Side>,
    room: egui::Vec2,
) {
    let density = ui.pixels_per_point();
    let key = format!("{room:.0?}{density}{side:?}{}{}", file.scenario().fog, file.source().text());
    if previews.get(slot).is_none_or(|(made, _)| *made != key) {
        let (mut scenario, eyes) = (file.scenario().clone(), side.unwrap_or(Side::Union));
        if scenario.fog && side.is_none() {
            Arc::make_mut(&mut scenario).formations.clear();
        }
        let size = [room.x * density, room.y * density];
        let raster = match file {
            Playable::Battle(_) => {
                Picture::thumbnail(&Position::opening(scenario).seen_by(eyes), size)
            }
            Playable::Dots(file) => {
                let mut theatre = dots::Theatre { roll: scenario, ..(*file.theatre).clone() };
                theatre.reported.retain(|unit| unit.index() < theatre.roll.formations.len());
                Chart::thumbnail(&dots::Position::opening(theatre.into()).seen_by(eyes), size)
            }
        };
        previews.insert(slot.into(), (key, crate::theme::texture(ui, slot, raster)));
    }
    let texture = &previews[slot].1;
    ui.image((texture.id(), texture.size_vec2() / density));
}
