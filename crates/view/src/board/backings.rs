//! A plain sprite under each panel that is docked at the board's edge.

use bevy::image::ImageSampler;
use bevy::prelude::*;
use bevy_egui::egui;
use skedaddle_chart::{Area, Point};

use super::sprites::{Pool, depth, in_world, sprite};
use crate::theme::Surface;

#[derive(Component, Default)]
pub struct Backing;

/// It runs after the panels are laid out, so that they are never a frame ahead of it.
pub fn show(
    surface: Res<Surface>,
    camera: Single<(&Transform, &Projection), (With<Camera2d>, Without<Backing>)>,
    window: Single<&Window>,
    mut images: ResMut<Assets<Image>>,
    mut white: Local<Option<Handle<Image>>>,
    mut pool: Pool<Backing>,
) {
    let (eye, Projection::Orthographic(projection)) = *camera else { return };
    let white = white
        .get_or_insert_with(|| images.add(Image { sampler: ImageSampler::nearest(), ..default() }));
    let logical = surface.context.pixels_per_point() / window.scale_factor();
    let point = |at: egui::Pos2| {
        let step = (Vec2::new(at.x, at.y) * logical - window.size() / 2.0) * projection.scale;
        Point { x: eye.translation.x + step.x, y: step.y - eye.translation.y }
    };
    pool.show(surface.backings.iter().map(|&(rect, colour)| {
        let area = Area { min: point(rect.min), max: point(rect.max) };
        let color = Color::srgb_u8(colour.r(), colour.g(), colour.b());
        (Sprite { color, ..sprite(white.clone(), area) }, in_world(area.middle(), depth::PANELS))
    }));
}
