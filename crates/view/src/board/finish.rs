//! The last touches to a scene, which depend on the zoom: plainer counters, and the lettering.

use bevy::prelude::*;
use skedaddle_chart::{Area, Scene};

use super::shown::Shown;
use super::viewport::Viewport;

/// The scene that was last described, the size that it was seen at, and what was made of it.
#[derive(Default)]
pub struct Finished(Option<(Scene, f32, Scene)>);

pub fn finish(mut shown: ResMut<Shown>, viewport: Res<Viewport>, mut last: Local<Finished>) {
    let Some(scenario) = shown.scenario.clone() else { return last.0 = None };
    let size = viewport.scale() / viewport.density;
    let kept =
        last.0.take().filter(|(scene, at, _)| *scene == shown.scene && at.total_cmp(&size).is_eq());
    let made = kept.unwrap_or_else(|| {
        let mut scene = shown.scene.clone();
        if viewport.is_far() {
            scene.simplify(&scenario.map, size < 0.8);
        }
        scene.fit_plates(if viewport.is_compact { size / 1.2 } else { size });
        let scene = scene.lettered(
            &scenario.map,
            Area::of_map(&scenario.map),
            (if viewport.is_compact { 1.28 } else { 0.9 } / size).clamp((1.5 / size).min(1.0), 2.4),
        );
        (shown.scene.clone(), size, scene)
    });
    shown.scene = made.2.clone();
    last.0 = Some(made);
}
