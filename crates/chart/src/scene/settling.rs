//! How things stand part of the way through an animation.

use skedaddle_rules::{
    Event, GunPark, Men, Obstacle, RetreatKind, Scenario, Snapshot, State, Status, Unit,
};

use super::retreat::made;

/// Brings what is drawn up to date with an event that has played.
pub fn settle(now: &mut Snapshot, scenario: &Scenario, event: &Event) {
    settle_units(&mut now.units, event);
    settle_guns(&mut now.guns, event);
    match *event {
        Event::Obstructed { between: [a, b], .. } => {
            now.obstacles.push(Obstacle::new(scenario, a, b));
        }
        Event::Mended { between, work, .. } => {
            now.obstacles
                .iter_mut()
                .filter(|at| at.between == between)
                .for_each(|at| at.work = work);
            now.obstacles.retain(|at| at.work > 0);
        }
        _ => {}
    }
}

/// The same for a retreat that is so many seconds old: it has cost only the steps that are made.
pub fn settle_so_far(now: &mut Snapshot, scenario: &Scenario, event: &Event, seconds: f32) {
    let Event::Retreated { units, legs, .. } = event else { return };
    let steps: u32 = made(legs, seconds).iter().map(|leg| u32::from(leg.loss_steps)).sum();
    for &(unit, whole) in units {
        let loss = scenario.loss_step(&[unit]).0.saturating_mul(steps).min(whole.0);
        let men = &mut now.units[unit.index()].strength.men;
        men.0 = men.0.saturating_sub(loss);
    }
}

fn settle_guns(parks: &mut Vec<GunPark>, event: &Event) {
    let (hex, change) = match *event {
        Event::GunsLeft { hex, guns, .. } => (hex, i64::from(guns)),
        Event::GunsManned { hex, guns, .. } => (hex, -i64::from(guns)),
        _ => return,
    };
    let before: i64 =
        parks.extract_if(.., |park| park.hex == hex).map(|park| i64::from(park.count)).sum();
    let count = u32::try_from(before + change).ok().filter(|&count| count > 0);
    parks.extend(count.map(|count| GunPark { hex, count }));
}

fn settle_units(units: &mut [Unit], event: &Event) {
    let lose =
        |unit: &mut Unit, men: Men| unit.strength.men.0 = unit.strength.men.0.saturating_sub(men.0);
    for (place, id) in event.units().into_iter().enumerate() {
        let unit = &mut units[id.index()];
        match event {
            Event::Marched { path, .. } => {
                unit.place.hex = *path.last().unwrap_or(&unit.place.hex);
                unit.activity.busy = true;
            }
            Event::Advanced { to, .. } | Event::Deployed { to, .. } | Event::Placed { to, .. } => {
                (unit.place.hex, unit.activity.busy) = (*to, true);
            }
            &Event::Arrived { hex, .. } => {
                (unit.place.status, unit.place.hex) = (Status::OnMap, hex);
            }
            &Event::Sighted { hex, men, guns, .. } => {
                (unit.place.status, unit.place.hex) = (Status::OnMap, hex);
                (unit.strength.men, unit.strength.guns) = (men, guns);
            }
            Event::LostSight { .. } => unit.place.status = Status::Hidden,
            Event::Lost { fallen, captured, .. } => {
                lose(unit, Men(fallen.0.saturating_add(captured.0)));
            }
            Event::GunsLeft { guns, .. } | Event::GunsWrecked { guns, .. } => {
                unit.strength.guns = unit.strength.guns.saturating_sub(*guns);
            }
            Event::GunsManned { guns, .. } => {
                unit.strength.guns = unit.strength.guns.saturating_add(*guns);
            }
            Event::Posted { .. } | Event::BrokeOff { .. } => {
                unit.post.0 = matches!(event, Event::Posted { .. });
            }
            Event::Disordered { .. } => unit.condition.state = State::Disordered,
            Event::Unqueued { .. } => unit.passage.berth = None,
            Event::Retreated { units: losses, legs, kind, .. } => {
                unit.place.hex = legs.last().map_or(unit.place.hex, |leg| leg.hex);
                unit.condition.state = if *kind == RetreatKind::Rout {
                    State::Routed
                } else {
                    unit.state().max(State::Disordered)
                };
                (unit.post.0, unit.activity.busy) = (false, true);
                lose(unit, losses[place].1);
            }
            Event::Exited { .. }
            | Event::Sailed { .. }
            | Event::Surrendered { .. }
            | Event::Destroyed { .. }
            | Event::Skedaddled { .. } => unit.place.status = Status::Exited,
            Event::Burned { .. } => unit.place.status = Status::Burned,
            _ => {}
        }
    }
}
