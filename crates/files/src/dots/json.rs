//! A campaign's position as other programs are given it.

use serde_json::{Value, json};
use skedaddle_rules::dots::{DotId, Position, StretchId};
use skedaddle_rules::{Status, UnitId};

use crate::time_json;

/// The units, bridges, depots and clock, any open battle and, at the end, the score. A side's view
/// has only the enemies that it has seen.
pub fn position_json(position: &Position) -> Value {
    let (roll, country, now) = (position.roll(), position.country(), position.clock());
    let units = roll.units().filter(|&id| position.knows(id)).map(|id| unit_json(position, id));
    let bridges = (0..).map(StretchId).zip(&country.stretches).filter(|(_, way)| way.has_bridge);
    let bridges = bridges.map(|(id, stretch)| {
        let road = &country.roads[stretch.road];
        let between = road.between.map(|end| &country[end].name);
        json!({ "name": road.bridge, "between": between, "work": position.way(id).work })
    });
    let depots = country
        .ids()
        .filter_map(|dot| Some(json!({ "dot": country[dot].name, "side": position.depot(dot)? })));
    let battle = position.meeting().map(|meeting| {
        json!({
            "at": country[meeting.dot].name,
            "attacker": meeting.attacker,
            "time": time_json(&roll.calendar, meeting.hour),
            "units": meeting.units.iter().map(|&id| &roll[id].id).collect::<Vec<_>>(),
        })
    });
    json!({
        "units": units.collect::<Value>(),
        "bridges": bridges.collect::<Value>(),
        "depots": depots.collect::<Value>(),
        "clock": { "turn": now.turn, "side": now.side, "night": position.is_night(), "over": now.over },
        "battle": battle,
        "score": now.over.then_some(position.snapshot().score),
    })
}

fn unit_json(position: &Position, id: UnitId) -> Value {
    let (roll, country, force) = (position.roll(), position.country(), &position[id]);
    let (listed, dot) = (&roll[id], &country[force.dot()]);
    let status = match force.station.status {
        Status::OnMap if position.queue(force.dot()).contains(&id) => "queued".into(),
        Status::Burned => Status::Destroyed.to_string(),
        status => status.to_string(),
    };
    let name = |dot: &DotId| &country[*dot].name;
    let road = dot.halt.filter(|_| force.on_map()).map(|halt| {
        json!({ "between": country.roads[halt.road].between.each_ref().map(name), "miles": halt.miles })
    });
    let passage = force.shipping.passage;
    let is_lost = matches!(force.station.status, Status::Surrendered | Status::Destroyed);
    let is_own = position.viewer() != Some(listed.side.enemy());
    let own = |value: Value| if is_own { value } else { Value::Null };
    let mut json = json!({
        "id": listed.id,
        "side": listed.side,
        "arm": listed.arm,
        "brigades": listed.brigades,
        "status": status,
        "dot": (force.on_map() && dot.halt.is_none()).then_some(&dot.name),
        "road": road,
        "deployed": force.station.deployed,
        "rearguard": force.station.posted,
        "men": force.men(),
        "captured": own(json!(force.strength.captured)),
        "killed_and_wounded": own(json!(force.strength.fallen)),
        "state": (!is_lost).then_some(force.state()),
        "fatigue": own(json!(force.condition.fatigue)),
        "rations": own(json!((listed.side == roll.withdrawing).then_some(force.rations()))),
        "guns": force.strength.guns,
        "bound_for": force.march.route.last().filter(|_| force.on_map()).map(name),
        "left_at": own(json!(force.as_unit().place.left_at.filter(|_| !is_lost).map(|hour| time_json(&roll.calendar, hour)))),
        "port": passage.voyage.and(passage.port).map(|port| &roll.home_ports[usize::from(port)].name),
        "refit_turns": passage.voyage.map(|voyage| voyage.refit_turns),
    });
    if let Some(seen) = force.sighting().filter(|_| !is_own) {
        json["estimate"] = position.is_estimate(id).into();
        json["last_seen"] = json!((seen.status == Status::Hidden).then(|| {
            json!({ "at": name(&seen.dot), "time": time_json(&roll.calendar, roll.calendar.first_hour(seen.turn)) })
        }));
    }
    json
}
