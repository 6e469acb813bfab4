//! Turning the chart's drawings into sprites.

use bevy::asset::RenderAssetUsages;
use bevy::ecs::system::SystemParam;
use bevy::image::ImageSampler;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use skedaddle_chart::{Area, Point, Raster};

/// How far back each part lies.
pub mod depth {
    pub const GROUND: f32 = 0.0;
    pub const TILES: f32 = 10.0;
    pub const UNDER: f32 = 20.0;
    pub const FIGURES: f32 = 27.0;
    pub const COUNTERS: f32 = 30.0;
    pub const OVER: f32 = 40.0;
    pub const PANELS: f32 = 900.0;
}

/// The chart's y runs down, and the world's up.
pub fn in_world(point: Point, depth: f32) -> Transform {
    Transform::from_xyz(point.x, -point.y, depth)
}

pub fn texture(raster: Raster) -> Image {
    let [width, height] = raster.size();
    let mut pixels = raster.into_rgba();
    // The GPU blends in linear light, where thin dark paint covers less than it does in a PNG.
    for pixel in pixels.chunks_exact_mut(4).filter(|pixel| !matches!(pixel[3], 0 | 255)) {
        let alpha = u32::from(pixel[3]);
        let dark = 255 - u32::from(pixel[1]);
        pixel[3] = (alpha + alpha * (255 - alpha) * dark / (255 * 255)) as u8;
    }
    let size = Extent3d { width, height, depth_or_array_layers: 1 };
    let image = Image::new(
        size,
        TextureDimension::D2,
        pixels,
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::RENDER_WORLD,
    );
    // It lies pixel for pixel on the screen, and filtering is much of a software renderer's work.
    Image { sampler: ImageSampler::nearest(), ..image }
}

pub fn sprite(image: Handle<Image>, area: Area) -> Sprite {
    Sprite { image, custom_size: Some(Vec2::new(area.size().x, area.size().y)), ..default() }
}

/// Sprites that keep nothing from frame to frame, so that any may stand for whatever comes next.
#[derive(SystemParam)]
pub struct Pool<'w, 's, Kind: Component> {
    sprites: Query<'w, 's, (Entity, &'static mut Sprite, &'static mut Transform), With<Kind>>,
    commands: Commands<'w, 's>,
}

impl<Kind: Component + Default> Pool<'_, '_, Kind> {
    /// Shows these, and no others.
    pub fn show(&mut self, looks: impl Iterator<Item = (Sprite, Transform)>) {
        let mut spare = self.sprites.iter_mut();
        for look in looks {
            match spare.next() {
                Some((_, mut sprite, mut transform)) => (*sprite, *transform) = look,
                None => _ = self.commands.spawn((Kind::default(), look)),
            }
        }
        spare.for_each(|(entity, ..)| self.commands.entity(entity).despawn());
    }
}
