//! The keys that move the cursor and the camera.

use bevy::prelude::*;
use leafwing_input_manager::prelude::ActionState;
use skedaddle_rules::Hex;

use super::shown::{Look, Shown};
use crate::app::actions::Action;
use crate::app::frame::frame_time;
use crate::app::navigation::Dialog;
use crate::input::{Claim, Cursor, Pressed};

pub fn steer(
    mut pressed: MessageReader<Pressed>,
    actions: Single<&ActionState<Action>>,
    shown: Res<Shown>,
    claim: Res<Claim>,
    dialog: Res<State<Dialog>>,
    time: Res<Time<Real>>,
    mut cursor: ResMut<Cursor>,
    mut look: MessageWriter<Look>,
) {
    let Some(map) = shown.scenario.as_ref().map(|scenario| &scenario.map) else { return };
    for &Pressed(action) in pressed.read() {
        let (across, down) = match action {
            Action::Up => (0, -1),
            Action::Down => (0, 1),
            Action::Left => (-1, 0),
            Action::Right => (1, 0),
            _ => {
                let zoom = [
                    (Action::ZoomIn, Look::Zoom(1, None)),
                    (Action::ZoomOut, Look::Zoom(-1, None)),
                    (Action::WholeMap, Look::WholeMap),
                ];
                look.write_batch(
                    zoom.into_iter().filter(|&(key, _)| key == action).map(|(_, look)| look),
                );
                continue;
            }
        };
        let from = cursor
            .0
            .filter(|&hex| map.contains(hex))
            .or(shown.scene.counters.first().map(|counter| counter.hex))
            .unwrap_or(map.survey().first);
        let to = Hex::new(from.column() + across, from.row() + down)
            .filter(|&hex| map.contains(hex))
            .unwrap_or(from);
        cursor.0 = Some(to);
        look.write_batch(Look::towards(map, [to]));
    }
    let held = |action| f32::from(actions.pressed(&action));
    let pan = Vec2::new(
        held(Action::PanLeft) - held(Action::PanRight),
        held(Action::PanUp) - held(Action::PanDown),
    );
    if pan != Vec2::ZERO && *claim != Claim::All && *dialog.get() == Dialog::None {
        look.write(Look::Pan(pan * 700.0 * frame_time(&time)));
    }
}
