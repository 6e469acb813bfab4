//! The camera.

use bevy::camera::CameraOutputMode;
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use skedaddle_chart::{Area, Point};

use super::shown::{Look, Shown};
use super::sprites::in_world;
use crate::app::frame::{Redraw, frame_time};
use crate::app::settings::Settings;

/// How much one step of zoom enlarges.
pub const STEP: f32 = 1.2;
const NEAREST: f32 = 7.0;
/// The least zoom at which units can be figures.
const CLOSE: f32 = 1.0;
/// The least zoom at which a hex is as large as a finger.
const TOUCHABLE: f32 = -2.0;

/// Which part of the chart is on the board.
#[derive(Resource)]
pub struct Viewport {
    /// The part of the window that the panels leave, in physical pixels.
    pub board: Rect,
    /// Physical pixels to a point of the panels. The board grows with them.
    pub density: f32,
    /// Whether the screen is a small one, on which all has to be drawn larger.
    pub is_compact: bool,
    middle: Point,
    /// In steps. Only the whole map's lies between two.
    zoom: f32,
    /// It has drawn back to fit something in, and not because the player asked.
    is_overview: bool,
    glide_to: Option<Point>,
    /// What to show once the panels have said how much room there is, and the least zoom for it.
    to_frame: Option<(Area, f32, u8)>,
    /// What was last followed, and for how many frames more. A sheet may be about to cover it.
    followed: Option<(Area, u8)>,
}

/// How close the board is seen from.
#[derive(SystemParam)]
pub struct Closeness<'w> {
    settings: Res<'w, Settings>,
    viewport: Option<Res<'w, Viewport>>,
}

impl Closeness<'_> {
    pub fn has_figures(&self) -> bool {
        let is_close = |viewport: &Res<Viewport>| viewport.zoom >= CLOSE && !viewport.is_far();
        self.settings.figures && self.viewport.as_ref().is_some_and(is_close)
    }

    /// How many times as large as usual things are drawn on a map of dots.
    pub fn enlargement(&self) -> f32 {
        let zoom = self.viewport.as_ref().map_or(1.0, |viewport| STEP.powf(viewport.zoom));
        let is_compact = self.viewport.as_ref().is_some_and(|viewport| viewport.is_compact);
        skedaddle_chart::dots::Chart::enlargement(if is_compact { zoom / 1.2 } else { zoom })
    }
}

impl Default for Viewport {
    fn default() -> Self {
        Self {
            board: Rect::new(0.0, 0.0, 960.0, 670.0),
            density: 1.0,
            middle: Point::default(),
            zoom: 0.0,
            is_overview: false,
            glide_to: None,
            to_frame: None,
            followed: None,
            is_compact: false,
        }
    }
}

impl Viewport {
    /// Physical pixels to the chart's unit.
    pub fn scale(&self) -> f32 {
        STEP.powf(self.zoom) * self.density
    }

    /// The point of the chart at a physical pixel of the window.
    pub fn point(&self, pixel: Vec2) -> Point {
        let origin =
            (Vec2::new(self.middle.x, self.middle.y) * self.scale() - self.board.center()).round();
        let point = (origin + pixel) / self.scale();
        Point { x: point.x, y: point.y }
    }

    /// Gives the board its room. When a sheet opens or folds, the map stays where it is on the screen.
    pub fn fit(&mut self, board: Rect) {
        let step = (board.center() - self.board.center()) / self.scale();
        if board.min == self.board.min && (step.x == 0.0 || step.y == 0.0) {
            self.middle = self.middle + Point { x: step.x, y: step.y };
        }
        self.board = board;
    }

    /// Whether a counter's ordinary face would be too small to read.
    pub fn is_far(&self) -> bool {
        self.scale() / self.density < if self.is_compact { 1.3 } else { 0.62 }
    }

    /// The nearest point that lies on the corner of a pixel.
    pub fn on_pixel(&self, point: Point) -> Point {
        let scale = self.scale();
        Point { x: (point.x * scale).round() / scale, y: (point.y * scale).round() / scale }
    }

    pub fn visible(&self) -> Area {
        Area { min: self.point(self.board.min), max: self.point(self.board.max) }
    }

    /// The nearest zoom at which an area fits.
    fn fitting(&self, area: Area) -> f32 {
        let room = (self.board.size() / Vec2::new(area.size().x, area.size().y)).min_element()
            / self.density;
        room.max(0.01).log(STEP)
    }

    fn obey(&mut self, look: Look, map: Area) {
        self.followed = if let Look::Follow(area) = look { Some((area, 3)) } else { None };
        match look {
            Look::Pan(pixels) => {
                self.middle =
                    self.middle - Point { x: pixels.x, y: pixels.y } * (1.0 / self.scale());
                self.glide_to = None;
            }
            Look::Zoom(steps, pixel) => {
                let pixel = pixel.unwrap_or(self.board.center());
                let before = self.point(pixel);
                self.zoom =
                    (self.zoom + steps as f32).round().clamp(self.fitting(map).min(0.0), NEAREST);
                self.middle = self.middle + (before - self.point(pixel));
                self.is_overview = false;
                self.glide_to = None;
            }
            Look::WholeMap => {
                self.middle = map.middle();
                self.zoom = self.fitting(map).min(NEAREST);
                self.glide_to = None;
            }
            Look::Glide(point) => self.glide_to = Some(self.kept_on(point, map)),
            Look::Jump(point) => (self.middle, self.glide_to) = (point, None),
            Look::Frame(area) => self.to_frame = Some((area, -1.0, 3)),
            Look::CloseUp(area) => self.to_frame = Some((area, CLOSE + 1.0, 3)),
            Look::Fit(area) => (self.to_frame, self.is_overview) = (Some((area, -6.0, 3)), true),
            Look::Follow(area) if self.to_frame.is_some() => {
                let least = self.to_frame.map_or(-1.0, |(_, least, _)| least.max(-1.0));
                self.to_frame = Some((area.grown(260.0), least, 3));
            }
            Look::Follow(area) if self.is_overview && self.is_compact && self.zoom < TOUCHABLE => {
                (self.zoom, self.is_overview) = (TOUCHABLE, false);
                self.middle = area.middle();
            }
            Look::Follow(area) => {
                // It moves only when the action nears the edge, and then centres it.
                let seen = self.visible();
                let wanted = area.grown(60.0).overlap(map).unwrap_or(area);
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
        let size = self.board.size() / self.scale();
        map.keep(middle, Point { x: size.x, y: size.y })
    }
}

pub fn spawn_camera(mut commands: Commands) {
    // Every pixel is then written, so there is no need to clear them first.
    let output_mode =
        CameraOutputMode::Write { blend_state: None, clear_color: ClearColorConfig::None };
    commands.spawn((
        Camera2d,
        Camera { output_mode, ..default() },
        Msaa::Off,
        Tonemapping::None,
        DebandDither::Disabled,
    ));
}

pub fn aim(
    mut looks: MessageReader<Look>,
    shown: Res<Shown>,
    time: Res<Time<Real>>,
    mut viewport: ResMut<Viewport>,
    mut redraw: ResMut<Redraw>,
    window: Single<&Window>,
    camera: Single<(&mut Transform, &mut Projection), With<Camera2d>>,
) {
    let Some(map) = shown.sheet().map(|sheet| sheet.grown(16.0)) else { return };
    for &look in looks.read() {
        viewport.obey(look, map);
        redraw.request();
    }
    if let Some((area, frames)) = viewport.followed {
        viewport.obey(Look::Follow(area), map);
        viewport.followed = frames.checked_sub(1).map(|frames| (area, frames));
    }
    if let Some((area, least, frames)) = viewport.to_frame {
        viewport.middle = area.middle();
        viewport.zoom = (viewport.fitting(area) + 0.05)
            .floor()
            .min(if viewport.is_compact { 0.0 } else { 2.0 })
            .max(least);
        viewport.glide_to = None;
        viewport.to_frame = frames.checked_sub(1).map(|frames| (area, least, frames));
        redraw.request();
    }
    if let Some(goal) = viewport.glide_to {
        viewport.middle = viewport.middle.towards(goal, (frame_time(&time) * 7.0).min(1.0));
        viewport.glide_to = Some(viewport.kept_on(goal, map))
            .filter(|&goal| (goal - viewport.middle).length() > 2.0);
        redraw.request();
    }
    viewport.middle = viewport.kept_on(viewport.middle, map);

    let (mut transform, mut projection) = camera.into_inner();
    *transform = in_world(viewport.point(window.physical_size().as_vec2() / 2.0), 0.0);
    if let Projection::Orthographic(projection) = &mut *projection {
        projection.scale = window.scale_factor() / viewport.scale();
    }
}
