//! The keys that move the cursor and the camera.

use bevy::prelude::*;
use leafwing_input_manager::prelude::ActionState;
use skedaddle_chart::Area;
use skedaddle_chart::dots::Chart;
use skedaddle_rules::Hex;
use skedaddle_rules::dots::{Country, DotId};

use super::shown::{Look, Shown};
use crate::app::actions::Action;
use crate::app::frame::frame_time;
use crate::app::navigation::Dialog;
use crate::input::{Claim, Cursor, Pointed, Pressed};

pub fn steer(
    mut pressed: MessageReader<Pressed>,
    actions: Single<&ActionState<Action>>,
    shown: Res<Shown>,
    claim: Res<Claim>,
    dialog: Res<State<Dialog>>,
    time: Res<Time<Real>>,
    mut cursor: ResMut<Cursor>,
    mut pointed: ResMut<Pointed>,
    mut look: MessageWriter<Look>,
) {
    if shown.sheet().is_none() {
        return;
    }
    // The map may be another by now, or have been edited.
    let dots = shown.theatre.as_ref().map_or(0, |(theatre, _)| theatre.country.dots.len());
    pointed.0.take_if(|dot| dot.index() >= dots);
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
        if let Some((theatre, chart)) = &shown.theatre {
            let first = shown.scene.counters.first().and_then(|counter| chart.pick(counter.at));
            pointed.0 = match pointed.0 {
                Some(from) => Some(beside(&theatre.country, chart, from, [across, down])),
                None => first.or(theatre.country.ids().next()),
            };
            let spot = pointed.0.map(|dot| chart.spot(dot));
            look.write_batch(Area::around(spot).map(Look::Follow));
        }
        let Some(map) = shown.scenario.as_ref().map(|scenario| &scenario.map) else { continue };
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

/// The nearest dot that lies more or less in a direction from another, or else that one.
fn beside(country: &Country, chart: &Chart, from: DotId, way: [i32; 2]) -> DotId {
    let [x, y] = way.map(|part| part as f32);
    let costs = country.ids().filter_map(|dot| {
        let step = chart.spot(dot) - chart.spot(from);
        let (along, aside) = (step.x * x + step.y * y, (step.x * y - step.y * x).abs());
        (along > aside / 2.0).then_some(((along + 2.0 * aside) as u32, dot))
    });
    costs.min().map_or(from, |(_, dot)| dot)
}
