//! The camera.

use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::prelude::*;
use skedaddle_chart::{Area, Point};

use crate::screen::{Look, Pace, Shown, frame_time};

/// How much one step of zoom enlarges.
const STEP: f32 = 1.2;
const NEAREST: i32 = 5;

/// Which part of the chart is on the board.
#[derive(Resource)]
pub struct Lens {
    /// The part of the window that the panels leave, in physical pixels.
    pub board: Rect,
    /// Physical pixels to a point of the panels. The board grows with them.
    pub density: f32,
    middle: Point,
    zoom: i32,
    glide_to: Option<Point>,
    /// What to show once the panels have said how much room there is.
    to_frame: Option<(Area, u8)>,
}

impl Default for Lens {
    fn default() -> Self {
        Self {
            board: Rect::new(0.0, 0.0, 960.0, 670.0),
            density: 1.0,
            middle: Point::default(),
            zoom: 0,
            glide_to: None,
            to_frame: None,
        }
    }
}

impl Lens {
    /// Physical pixels to the chart's unit.
    pub fn scale(&self) -> f32 {
        STEP.powi(self.zoom) * self.density
    }

    /// The point of the chart at a physical pixel of the window.
    pub fn point(&self, pixel: Vec2) -> Point {
        let origin =
            (Vec2::new(self.middle.x, self.middle.y) * self.scale() - self.board.center()).round();
        let point = (origin + pixel) / self.scale();
        Point { x: point.x, y: point.y }
    }

    pub fn visible(&self) -> Area {
        Area { min: self.point(self.board.min), max: self.point(self.board.max) }
    }

    /// The nearest zoom at which an area fits.
    fn fitting(&self, area: Area) -> i32 {
        let room = (self.board.size() / Vec2::new(area.size().x, area.size().y)).min_element()
            / self.density;
        (room.max(0.01).log(STEP) + 0.05).floor() as i32
    }

    fn obey(&mut self, look: Look, map: Area) {
        match look {
            Look::Pan(pixels) => {
                (self.middle, self.glide_to) =
                    (self.middle - Point { x: pixels.x, y: pixels.y } * (1.0 / self.scale()), None);
            }
            Look::Zoom(steps, pixel) => {
                let pixel = pixel.unwrap_or(self.board.center());
                let before = self.point(pixel);
                self.zoom = (self.zoom + steps).clamp(self.fitting(map).min(0), NEAREST);
                (self.middle, self.glide_to) = (self.middle + (before - self.point(pixel)), None);
            }
            Look::WholeMap => {
                (self.middle, self.zoom, self.glide_to) =
                    (map.middle(), self.fitting(map).min(NEAREST), None);
            }
            Look::Frame(area) => self.to_frame = Some((area, 3)),
            Look::Follow(area) if self.to_frame.is_some() => {
                self.to_frame = Some((area.grown(260.0), 3));
            }
            Look::Follow(area) => {
                // It moves only when the action nears the edge, and then centres it.
                let (seen, wanted) =
                    (self.visible(), area.grown(60.0).overlap(map).unwrap_or(area));
                let fits = wanted.size().x < seen.size().x && wanted.size().y < seen.size().y;
                let inside = if fits {
                    seen.contains(wanted.min) && seen.contains(wanted.max)
                } else {
                    seen.contains(area.middle())
                };
                if !inside {
                    self.glide_to = Some(self.kept_on(area.middle(), map));
                }
            }
        }
    }

    /// The nearest middle that keeps the board full of map, as far as there is map.
    fn kept_on(&self, middle: Point, map: Area) -> Point {
        let half = self.board.half_size() / self.scale();
        let keep = |at: f32, half: f32, low: f32, high: f32| {
            if high - low < 2.0 * half {
                f32::midpoint(low, high)
            } else {
                at.clamp(low + half, (high - half).max(low + half))
            }
        };
        Point {
            x: keep(middle.x, half.x, map.min.x, map.max.x),
            y: keep(middle.y, half.y, map.min.y, map.max.y),
        }
    }
}

pub fn spawn_camera(mut commands: Commands) {
    commands.spawn((Camera2d, Msaa::Off, Tonemapping::None, DebandDither::Disabled));
}

pub fn aim(
    mut looks: MessageReader<Look>,
    (shown, time): (Res<Shown>, Res<Time<Real>>),
    (mut lens, mut pace): (ResMut<Lens>, ResMut<Pace>),
    window: Single<&Window>,
    camera: Single<(&mut Transform, &mut Projection), With<Camera2d>>,
) {
    let Some(map) = shown.scenario.as_ref().map(|scenario| Area::of_map(&scenario.map).grown(16.0))
    else {
        return;
    };
    for &look in looks.read() {
        lens.obey(look, map);
        pace.stir();
    }
    if let Some((area, frames)) = lens.to_frame {
        (lens.middle, lens.zoom, lens.glide_to) =
            (area.middle(), lens.fitting(area).clamp(-1, 2), None);
        lens.to_frame = frames.checked_sub(1).map(|frames| (area, frames));
        pace.stir();
    }
    if let Some(goal) = lens.glide_to {
        lens.middle = lens.middle.towards(goal, (frame_time(&time) * 7.0).min(1.0));
        lens.glide_to =
            Some(lens.kept_on(goal, map)).filter(|&goal| (goal - lens.middle).length() > 2.0);
        pace.stir();
    }
    lens.middle = lens.kept_on(lens.middle, map);

    let (mut transform, mut projection) = camera.into_inner();
    *transform = super::in_world(lens.point(window.physical_size().as_vec2() / 2.0), 0.0);
    if let Projection::Orthographic(projection) = &mut *projection {
        projection.scale = window.scale_factor() / lens.scale();
    }
}
