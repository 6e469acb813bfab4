//! A plain sprite under each panel that is docked at the board's edge.

use bevy::image::ImageSampler;
use bevy::prelude::*;
use bevy_egui::egui;
use skedaddle_chart::{Area, Point};

use super::sprites::{depth, in_world, sprite};
use crate::theme::Surface;

#[derive(Component)]
pub struct Backing;

/// It runs after the panels are laid out, so that they are never a frame ahead of it.
pub fn show(
    surface: Res<Surface>,
    camera: Single<(&Transform, &Projection), (With<Camera2d>, Without<Backing>)>,
    window: Single<&Window>,
    mut images: ResMut<Assets<Image>>,
    mut white: Local<Option<Handle<Image>>>,
    mut pool: Query<(Entity, &mut Sprite, &mut Transform), With<Backing>>,
    mut commands: Commands,
) {
    let (eye, Projection::Orthographic(projection)) = *camera else { return };
    let white = white
        .get_or_insert_with(|| images.add(Image { sampler: ImageSampler::nearest(), ..default() }));
    let logical = surface.context.pixels_per_point() / window.scale_factor();
    let point = |at: egui::Pos2| {
        let step = (Vec2::new(at.x, at.y) * logical - window.size() / 2.0) * projection.scale;
        Point { x: eye.translation.x + step.x, y: step.y - eye.translation.y }
    };
    let mut pool = pool.iter_mut();
    for &(rect, colour) in &surface.backings {
        let area = Area { min: point(rect.min), max: point(rect.max) };
        let color = Color::srgb_u8(colour.r(), colour.g(), colour.b());
        let look = (
            Sprite { color, ..sprite(white.clone(), area) },
            in_world(area.middle(), depth::PANELS),
        );
        match pool.next() {
            Some((_, mut sprite, mut transform)) => (*sprite, *transform) = look,
            None => _ = commands.spawn((Backing, look)),
        }
    }
    pool.for_each(|(entity, ..)| commands.entity(entity).despawn());
}
