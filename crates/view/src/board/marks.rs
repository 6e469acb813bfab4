//! An entity for each mark: a route, a note, a ship, a puff of smoke.

use bevy::prelude::*;
use skedaddle_chart::{Area, Drawing};

use super::shown::Shown;
use super::sprites::{depth, in_world, sprite, texture};
use super::viewport::Viewport;

/// A long thin mark is cut into squares this many pixels across, and only those with paint in
/// them are drawn. A software renderer pays for every pixel of a sprite, empty or not.
const PATCH: f32 = 96.0;

/// What a mark's textures were painted from.
#[derive(Component)]
pub struct Mark {
    drawing: Drawing,
    scale: f32,
    /// The part that was painted. Of a large mark, that is only what is near the view.
    area: Area,
}

pub fn show(
    shown: Res<Shown>,
    viewport: Res<Viewport>,
    mut images: ResMut<Assets<Image>>,
    mut marks: Query<(Entity, &Mark, &mut Transform)>,
    mut commands: Commands,
) {
    let scale = viewport.scale();
    let visible = viewport.visible();
    let layers = [(depth::UNDER, &shown.scene.under), (depth::OVER, &shown.scene.over)];
    let stacked = layers.into_iter().flat_map(|(depth, drawings)| {
        drawings
            .iter()
            .zip(0u16..)
            .map(move |(drawing, layer)| (drawing, depth + f32::from(layer) / 200.0))
    });
    let mut wanted: Vec<_> = stacked
        .filter_map(|(drawing, depth)| Some((drawing, drawing.bounds()?.overlap(visible)?, depth)))
        .collect();
    for (entity, mark, mut transform) in &mut marks {
        let serves = |&(drawing, seen, _): &(&Drawing, Area, f32)| {
            mark.area.contains(seen.min) && mark.area.contains(seen.max) && mark.drawing == *drawing
        };
        match wanted.iter().position(serves).filter(|_| (mark.scale - scale).abs() < 1e-4) {
            Some(place) => transform.translation.z = wanted.swap_remove(place).2,
            None => commands.entity(entity).despawn(),
        }
    }
    for (drawing, seen, depth) in wanted {
        let near = drawing.bounds().and_then(|all| all.overlap(visible.grown(300.0 / scale)));
        let area = near.unwrap_or(seen).on_pixels(scale);
        let patches = drawing.raster(area, scale).patches(PATCH as u32);
        let mut mark = commands.spawn((
            Mark { drawing: drawing.clone(), scale, area: area.grown(0.01) },
            Transform::from_xyz(0.0, 0.0, depth),
            Visibility::default(),
        ));
        for patch in patches {
            let area = patch.area();
            mark.with_child((
                sprite(images.add(texture(patch)), area),
                in_world(area.middle(), 0.0),
            ));
        }
    }
}
