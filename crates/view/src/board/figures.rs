//! A sprite for each figure. Each casting is painted once at a zoom, into one atlas, so that a
//! whole army is drawn in one batch.

use std::collections::HashMap;

use bevy::asset::RenderAssetUsages;
use bevy::image::{DynamicTextureAtlasBuilder, ImageSampler};
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use skedaddle_chart::{Area, Mould};

use super::shown::Shown;
use super::sprites::{Pool, depth, in_world, sprite, texture};
use super::viewport::Viewport;

/// An atlas's side in the chart's units, which is room for some hundreds of castings.
const SIDE: f32 = 512.0;

#[derive(Component, Default)]
pub struct Casting;

pub struct Atlas {
    scale: f32,
    image: Handle<Image>,
    builder: DynamicTextureAtlasBuilder,
    layout: TextureAtlasLayout,
    /// Each casting's pixels, and the ground that it covers round its feet.
    painted: HashMap<Mould, (Rect, Area)>,
}

impl Atlas {
    fn new(scale: f32, images: &mut Assets<Image>) -> Self {
        // No more than every browser's graphics can hold.
        let side = UVec2::splat((SIDE * scale).min(2048.0) as u32);
        let size = Extent3d { width: side.x, height: side.y, depth_or_array_layers: 1 };
        let format = TextureFormat::Rgba8UnormSrgb;
        let image =
            Image::new_fill(size, TextureDimension::D2, &[0; 4], format, RenderAssetUsages::all());
        Self {
            scale,
            image: images.add(Image { sampler: ImageSampler::nearest(), ..image }),
            builder: DynamicTextureAtlasBuilder::new(side, 1),
            layout: TextureAtlasLayout::new_empty(side),
            painted: HashMap::new(),
        }
    }

    /// None once it is full.
    fn find(&mut self, mould: Mould, images: &mut Assets<Image>) -> Option<(Rect, Area)> {
        if !self.painted.contains_key(&mould) {
            let raster = mould.raster(self.scale);
            let (area, mut atlas) = (raster.area(), images.get_mut(&self.image)?);
            let place =
                self.builder.add_texture(&mut self.layout, &texture(raster), &mut atlas).ok()?;
            self.painted.insert(mould, (self.layout.textures[place].as_rect(), area));
        }
        self.painted.get(&mould).copied()
    }
}

pub fn show(
    shown: Res<Shown>,
    viewport: Res<Viewport>,
    mut images: ResMut<Assets<Image>>,
    mut atlas: Local<Option<Atlas>>,
    mut pool: Pool<Casting>,
) {
    let (scale, near) = (viewport.scale(), viewport.visible().grown(50.0));
    let count = shown.scene.figures.len() as f32;
    atlas.take_if(|atlas| (atlas.scale - scale).abs() > 1e-4);
    let figures = shown.scene.figures.iter().enumerate();
    pool.show(figures.filter(|(_, figure)| near.contains(figure.at)).filter_map(
        |(layer, figure)| {
            // Those who were drawn from a full atlas hold on to its image.
            let found = atlas.as_mut().and_then(|atlas| atlas.find(figure.mould, &mut images));
            let found = found.or_else(|| {
                atlas.insert(Atlas::new(scale, &mut images)).find(figure.mould, &mut images)
            });
            let ((pixels, area), atlas) = found.zip(atlas.as_ref())?;
            let color = Color::WHITE.with_alpha(figure.opacity);
            let look = Sprite { rect: Some(pixels), color, ..sprite(atlas.image.clone(), area) };
            let place = in_world(
                viewport.on_pixel(figure.at) + area.middle(),
                depth::FIGURES + 2.0 * layer as f32 / count,
            );
            Some((look, place))
        },
    ));
}
