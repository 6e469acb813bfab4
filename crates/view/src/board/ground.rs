//! The map, in square patches that are painted off the main thread as they come into view.

use std::sync::Arc;

use bevy::prelude::*;
use skedaddle_chart::dots::Chart;
use skedaddle_chart::{Area, Drawing, Graticule, Point};
use skedaddle_rules::Scenario;
use skedaddle_rules::dots::Theatre;

use super::shown::Shown;
use super::sprites::{depth, in_world, sprite, texture};
use super::viewport::Viewport;
use crate::app::frame::Redraw;
use crate::app::settings::Settings;
use crate::jobs::{JobHandle, Jobs};

/// A patch's side in pixels.
const SIDE: f32 = 384.0;
/// Patches kept beyond those in view, so that panning back is free.
const SPARE: usize = 40;

/// Patches painted at a time while some in view are missing. A page paints them between frames.
const AT_ONCE: usize = if cfg!(target_family = "wasm") { 4 } else { 8 };

#[derive(Resource, Default)]
pub struct Ground {
    drawn: Option<(Subject, Arc<Drawing>)>,
    /// Goes up whenever the patches so far are of the wrong map or the wrong zoom.
    edition: u32,
    scale: f32,
    painting: Vec<(Patch, JobHandle<Image>)>,
}

/// What the ground was drawn from.
enum Subject {
    Hexes(Arc<Scenario>, (Graticule, bool)),
    Dots(Arc<Theatre>, Arc<Chart>),
}

#[derive(Component, Clone, Copy, PartialEq)]
pub struct Patch {
    edition: u32,
    scale: f32,
    area: Area,
}

impl Patch {
    /// Shows only the part that the panels do not cover, since the rest would be drawn for nothing.
    fn crop(&self, visible: Area, sprite: &mut Sprite, transform: &mut Transform) {
        let seen = visible
            .on_pixels(self.scale)
            .overlap(self.area)
            .unwrap_or(Area { min: self.area.min, max: self.area.min });
        let vector = |point: Point| Vec2::new(point.x, point.y);
        let texel = |point: Point| (vector(point - self.area.min) * self.scale).round();
        sprite.rect = Some(Rect::from_corners(texel(seen.min), texel(seen.max)));
        sprite.custom_size = Some(vector(seen.size()));
        *transform = in_world(seen.middle(), transform.translation.z);
    }
}

impl Ground {
    /// Whether the drawing had to be made again.
    fn draw(&mut self, scenario: &Arc<Scenario>, graticule: Graticule, is_traced: bool) -> bool {
        let manner = (graticule, is_traced && scenario.underlay.is_some());
        let same = |old: &Arc<Scenario>| {
            Arc::ptr_eq(old, scenario)
                || (old.map.survey() == scenario.map.survey()
                    && old.map.low_columns() == scenario.map.low_columns()
                    && (&old.name, old.withdrawing, &old.underlay)
                        == (&scenario.name, scenario.withdrawing, &scenario.underlay))
        };
        let fresh = !matches!(&self.drawn, Some((Subject::Hexes(old, was), _)) if *was == manner && same(old));
        if fresh {
            let draw = if is_traced {
                skedaddle_chart::traced_ground
            } else {
                skedaddle_chart::bare_ground
            };
            let drawing = Arc::new(draw(scenario, graticule));
            self.drawn = Some((Subject::Hexes(scenario.clone(), manner), drawing));
        }
        fresh
    }

    /// The same for a map of dots.
    fn draw_country(&mut self, (theatre, chart): &(Arc<Theatre>, Arc<Chart>)) -> bool {
        let fresh = !matches!(&self.drawn, Some((Subject::Dots(old, laid), _)) if Arc::ptr_eq(old, theatre) && Arc::ptr_eq(laid, chart));
        if fresh {
            let drawing = Arc::new(chart.bare_ground(theatre));
            self.drawn = Some((Subject::Dots(theatre.clone(), chart.clone()), drawing));
        }
        fresh
    }

    /// The patches that cover an area, nearest its middle first.
    fn patches(&self, area: Area, map: Area) -> Vec<Patch> {
        let (Some(area), side) = (area.overlap(map), SIDE / self.scale) else { return Vec::new() };
        let span = |low: f32, high: f32| (low / side).floor() as i32..(high / side).ceil() as i32;
        let corner = |x: i32, y: i32| Point { x: x as f32 * side, y: y as f32 * side };
        let cells = span(area.min.y, area.max.y)
            .flat_map(|y| span(area.min.x, area.max.x).map(move |x| (x, y)));
        let mut patches: Vec<Patch> = cells
            .filter_map(|(x, y)| Area { min: corner(x, y), max: corner(x + 1, y + 1) }.overlap(map))
            .map(|area| Patch { edition: self.edition, scale: self.scale, area })
            .collect();
        patches.sort_by_key(|patch| (patch.area.middle() - area.middle()).length() as u32);
        patches
    }
}

pub fn show(
    shown: Res<Shown>,
    viewport: Res<Viewport>,
    settings: Res<Settings>,
    jobs: Res<Jobs>,
    mut ground: ResMut<Ground>,
    mut redraw: ResMut<Redraw>,
    mut images: ResMut<Assets<Image>>,
    mut patches: Query<(Entity, &Patch, &mut Sprite, &mut Transform)>,
    mut commands: Commands,
) {
    let Some(sheet) = shown.sheet() else {
        *ground = Ground::default();
        return patches.iter().for_each(|(entity, ..)| commands.entity(entity).despawn());
    };
    // As a tilemap the grid would cover the whole board a second time in every frame.
    let numbers = settings.numbers && !(viewport.is_compact && viewport.is_far());
    let graticule = Graticule { grid: settings.grid, numbers };
    let is_redrawn = match (&shown.scenario, &shown.theatre) {
        (Some(scenario), _) => ground.draw(scenario, graticule, shown.is_traced),
        (None, country) => country.as_ref().is_some_and(|country| ground.draw_country(country)),
    };
    if is_redrawn || (ground.scale - viewport.scale()).abs() > 1e-4 {
        ground.edition += 1;
        ground.scale = viewport.scale();
    }
    // Night is a tint on the patches, which costs nothing to draw.
    let light =
        Color::srgb(1.0, 1.0, 1.0).mix(&Color::srgb(0.66, 0.71, 0.90), shown.scene.darkness);
    let mut have: Vec<Patch> = patches.iter().map(|(_, patch, ..)| *patch).collect();
    ground.painting.retain(|(patch, job)| {
        let Some(image) = job.result() else { return true };
        let place =
            in_world(patch.area.middle(), depth::GROUND + (patch.edition % 900) as f32 / 100.0);
        commands.spawn((
            *patch,
            Sprite { color: light, ..sprite(images.add(image), patch.area) },
            place,
        ));
        have.push(*patch);
        redraw.request();
        false
    });

    let map = sheet.grown(9.0).on_pixels(ground.scale);
    let needed = ground.patches(viewport.visible(), map);
    let handy = ground.patches(viewport.visible().grown(SIDE / ground.scale), map);
    let complete = needed.iter().all(|patch| have.contains(patch));
    for (entity, patch, mut sprite, mut transform) in &mut patches {
        // An old patch stays under the new ones until they cover the view.
        let outworn = if patch.edition == ground.edition {
            have.len() > handy.len() + SPARE && !handy.contains(patch)
        } else {
            complete
        };
        if outworn {
            commands.entity(entity).despawn();
        } else {
            sprite.color = light;
            patch.crop(viewport.visible(), &mut sprite, &mut transform);
        }
    }
    let Some((_, drawing)) = &ground.drawn else { return };
    let drawing = drawing.clone();
    for &patch in needed.iter().chain(&handy).filter(|patch| !have.contains(patch)) {
        let at_once = if complete { AT_ONCE / 4 } else { AT_ONCE };
        if ground.painting.len() < at_once
            && ground.painting.iter().all(|(other, _)| *other != patch)
        {
            let drawing = drawing.clone();
            let scale = ground.scale;
            ground
                .painting
                .push((patch, jobs.spawn(move || texture(drawing.raster(patch.area, scale)))));
        }
    }
}
