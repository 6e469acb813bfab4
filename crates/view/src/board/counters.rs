//! An entity for each counter.

use std::collections::BTreeMap;

use bevy::prelude::*;
use skedaddle_chart::{Area, Face, Point};
use skedaddle_rules::UnitId;

use super::shown::Shown;
use super::sprites::{depth, in_world, sprite, texture};
use super::viewport::Viewport;

/// The unit that a counter stands for, and what its texture was painted from.
#[derive(Component)]
pub struct Piece {
    unit: UnitId,
    painted: Option<(Face, f32)>,
    /// From the counter to the middle of that texture.
    middle: Point,
}

pub fn show(
    shown: Res<Shown>,
    viewport: Res<Viewport>,
    mut images: ResMut<Assets<Image>>,
    mut pieces: Query<(Entity, &mut Piece, &mut Sprite, &mut Transform)>,
    mut commands: Commands,
) {
    let count = shown.scene.counters.len().max(1) as f32;
    let near = viewport.visible().grown(200.0);
    let layered =
        shown.scene.counters.iter().zip(0u16..).filter(|(counter, _)| near.contains(counter.at));
    let mut wanted: BTreeMap<UnitId, _> = layered
        .map(|(counter, layer)| (counter.unit, (counter, f32::from(layer) / count)))
        .collect();
    let mut dress =
        |piece: &mut Piece,
         look: &mut Sprite,
         (counter, layer): (&skedaddle_chart::Counter, f32)| {
            let scale = viewport.scale() * counter.scale;
            if piece.painted.as_ref().is_none_or(|(face, painted)| {
                *face != counter.face || (painted - scale).abs() > 1e-4
            }) {
                let drawing = counter.face.drawing();
                let area = drawing.bounds().unwrap_or_default().on_pixels(scale);
                let shown = Area { min: area.min * counter.scale, max: area.max * counter.scale };
                *look = sprite(images.add(texture(drawing.raster(area, scale))), shown);
                piece.middle = shown.middle();
                piece.painted = Some((counter.face.clone(), scale));
            }
            look.color = Color::WHITE.with_alpha(counter.opacity);
            in_world(viewport.on_pixel(counter.at) + piece.middle, depth::COUNTERS + layer)
        };
    for (entity, mut piece, mut look, mut transform) in &mut pieces {
        match wanted.remove(&piece.unit) {
            Some(counter) => *transform = dress(&mut piece, &mut look, counter),
            None => commands.entity(entity).despawn(),
        }
    }
    for (unit, counter) in wanted {
        let mut piece = Piece { unit, painted: None, middle: Point::default() };
        let mut look = Sprite::default();
        let transform = dress(&mut piece, &mut look, counter);
        commands.spawn((piece, look, transform));
    }
}
