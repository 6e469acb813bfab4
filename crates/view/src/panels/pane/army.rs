//! The army list: each unit's strength, and its orders or what has become of it.

use bevy_egui::egui::{Color32, RichText, Ui};
use skedaddle_rules::{Position, Side, State, Status, UnitId};

use crate::app::words::plural;
use crate::theme::{self, DANGER, FAINT, GO, INK, WARNING, note, row, strong};

/// Gives the unit that is clicked.
pub fn show(
    ui: &mut Ui,
    position: &Position,
    side: Side,
    orders: impl Fn(UnitId) -> Option<String>,
) -> Option<UnitId> {
    let scenario = position.scenario();
    let mut units: Vec<UnitId> = scenario.army(side).collect();
    let order = units.clone();
    units.sort_by_key(|&id| {
        (
            !position[id].in_play(),
            order.iter().position(|&other| scenario[other].corps == scenario[id].corps),
        )
    });
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.label(RichText::new(format!("The {side} army")).font(theme::serif(18.0)));
    let mut clicked = None;
    let group = |id: UnitId| position[id].in_play().then(|| scenario[id].corps);
    for corps in units.chunk_by(|&a, &b| group(a) == group(b)) {
        ui.add_space(4.0);
        note(
            ui,
            match group(corps[0]) {
                None => "No longer on the map".into(),
                Some(None) => "In no corps".into(),
                Some(Some(_)) => scenario.corps_name(corps[0]),
            },
        );
        for &id in corps {
            let entry = theme::entry(ui, |ui| unit(ui, position, id, orders(id)));
            clicked = clicked.or(entry.clicked().then_some(id));
        }
    }
    ui.add_space(8.0);
    clicked
}

fn unit(ui: &mut Ui, position: &Position, id: UnitId, orders: Option<String>) {
    let unit = &position[id];
    let guns = Some(unit.strength.guns)
        .filter(|&guns| guns > 0)
        .map(|guns| format!(", {}", plural(guns, "gun")));
    row(ui, RichText::new(format!("{}{}", unit.men(), guns.unwrap_or_default())).small(), |ui| {
        ui.label(strong(&position.scenario()[id].name, if unit.in_play() { INK } else { FAINT }))
    });
    let (words, colour) = match (unit.on_map() && !position.clock().over, unit.state()) {
        (false, _) => fate(position, id),
        (true, state) => {
            let doing = match orders {
                _ if unit.posted() => "posted as rearguard".into(),
                _ if unit.queued() => "queued for a ship".into(),
                orders => orders.unwrap_or_else(|| "no orders".into()),
            };
            match state {
                State::Good => (doing, FAINT),
                State::Disordered => (format!("disordered; {doing}"), WARNING),
                State::Routed => (format!("routed; {doing}"), DANGER),
            }
        }
    };
    ui.label(RichText::new(words).small().color(colour));
}

/// What has become of a unit, or when it is to come.
pub fn fate(position: &Position, id: UnitId) -> (String, Color32) {
    let (scenario, unit) = (position.scenario(), &position[id]);
    let when = unit
        .place
        .left_at
        .map(|hour| {
            let day = scenario.calendar.time(hour).strftime("%-d %b");
            format!(", {day} at {}", scenario.time_of_day(hour))
        })
        .unwrap_or_default();
    let how = unit.passage.voyage.map(|voyage| format!(" {}", voyage.mode)).unwrap_or_default();
    let (turn, place) = (scenario[id].arrives, scenario.locate(unit.hex()));
    match unit.place.status {
        Status::Awaited if position.clock().over => ("never came".into(), FAINT),
        Status::Awaited if turn <= position.clock().turn => {
            (format!("due now at {place}"), WARNING)
        }
        Status::Awaited => (format!("arrives on turn {turn} at {place}"), theme::SHIP),
        Status::Sailed => (format!("sailed{how}{when}"), GO),
        Status::Exited if unit.state() == State::Routed => {
            (format!("fled the field{when}"), WARNING)
        }
        Status::Exited => (format!("marched away{when}"), GO),
        Status::Skedaddled => (format!("skedaddled{when}"), WARNING),
        Status::Burned => (format!("burned{when}"), WARNING),
        Status::Surrendered => (format!("surrendered{when}"), DANGER),
        Status::Destroyed => (format!("destroyed{when}"), DANGER),
        _ if scenario[id].side == scenario.withdrawing => {
            (format!("left behind at {place}"), DANGER)
        }
        _ => (format!("holds {place}"), FAINT),
    }
}
