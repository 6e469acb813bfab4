//! A position as other programs are given it, and the orders that they send back.

use serde::Deserialize;
use serde_json::{Map, Value, json};
use skedaddle_rules::{
    Calendar, Event, Hex, Order, Position, Scenario, Sight, Sighting, Status, UnitId,
};

/// The units, the loose guns, the obstacles, the clock and, once the game is over, the score. A side's view has
/// only the enemies that it has seen.
pub fn position_json(position: &Position) -> Value {
    let known = position.scenario().units().filter(|&id| position.knows(id));
    let units: Vec<Value> = known.map(|id| unit_json(position, id)).collect();
    let snapshot = position.snapshot();
    let now = position.clock();
    let mut json = json!({
        "units": units,
        "guns": snapshot.guns,
        "obstacles": snapshot.obstacles,
        "clock": { "turn": now.turn, "side": now.side, "night": position.is_night(), "over": now.over },
        "score": now.over.then_some(snapshot.score),
    });
    if position.scenario().fog {
        let ruse = |(unit, hex, _): (UnitId, Hex, bool)| json!({ "unit": position.scenario()[unit].id, "hex": hex });
        json["ruses"] = position.ruses().map(ruse).collect();
    }
    json
}

/// What a bot is sent: that with its `type` and, for one who `has_say`, all that he could order.
pub fn position_message(position: &Position, has_say: bool) -> Value {
    let (scenario, side) = (position.scenario(), position.clock().side);
    let mut message = position_json(position);
    if position.clock().over {
        message["type"] = "end".into();
        return message;
    }
    let units = || position.on_map(side).filter(|_| has_say);
    let marches = |forced| -> Map<String, Value> {
        units()
            .map(|unit| (unit, position.marches(unit, forced)))
            .filter(|(_, hexes)| !hexes.is_empty())
            .map(|(unit, hexes)| (scenario[unit].id.clone(), json!(hexes)))
            .collect()
    };
    let orders = if has_say { position.orders() } else { Vec::new() };
    let orders: Vec<String> = orders.iter().map(|order| order.write(scenario)).collect();
    let points = |unit: UnitId| {
        (scenario[unit].id.clone(), json!(position.points_left(unit, false).unwrap_or(0)))
    };
    let marching = units().filter(|_| position.to_act() == Some(side));
    message["type"] = "position".into();
    message["marching_points"] = marching.map(points).collect::<Map<_, _>>().into();
    message["decision"] = json!(position.decision().map(<&str>::from));
    message["choices"]["orders"] = orders.into();
    message["choices"]["marches"] = marches(false).into();
    message["choices"]["forced_marches"] = marches(true).into();
    message
}

/// The date and time at an hour from the start.
pub fn time_json(calendar: &Calendar, hour: u32) -> Value {
    calendar.time(hour).strftime("%Y-%m-%d %H:%M").to_string().into()
}

/// Says how an enemy is seen, and takes out what a view has only blanks for.
fn add_sighting(json: &mut Value, position: &Position, id: UnitId, seen: Sighting) {
    let hidden = position[id].place.status == Status::Hidden;
    let unknown: &[&str] = match seen.sight {
        Sight::Contact => &[],
        _ if hidden => {
            &["killed_and_wounded", "fatigue", "gun_morale", "state", "rearguard", "column"]
        }
        _ => &["killed_and_wounded", "fatigue", "gun_morale"],
    };
    for &key in unknown.iter().chain(&["refit_turns"]) {
        json[key] = Value::Null;
    }
    json["estimate"] = position.is_estimate(id).into();
    json["last_seen"] = json!(hidden.then(|| {
        json!({ "hex": seen.hex, "time": time_json(&position.scenario().calendar, seen.hour), "ruse": seen.ruse })
    }));
}

/// The length of a turn as JSON: a whole number of hours, or 0.5.
pub fn hours_per_turn(calendar: &Calendar) -> Value {
    match calendar.hours_per_turn {
        Calendar::HALF_AN_HOUR => json!(0.5),
        hours => json!(hours),
    }
}

fn unit_json(position: &Position, id: UnitId) -> Value {
    let scenario = position.scenario();
    let unit = &position[id];
    let status = match unit.place.status {
        Status::OnMap if unit.queued() => "queued".into(),
        Status::Burned => Status::Destroyed.to_string(),
        status => status.to_string(),
    };
    let voyage = unit.passage.voyage;
    let lost = matches!(unit.place.status, Status::Surrendered | Status::Destroyed);
    let mut json = json!({
        "id": scenario[id].id,
        "side": scenario[id].side,
        "arm": scenario[id].arm,
        "brigades": scenario[id].brigades,
        "status": status,
        "hex": unit.on_map().then_some(unit.hex()),
        "men": unit.men(),
        "captured": unit.strength.captured,
        "killed_and_wounded": unit.strength.fallen,
        "state": (!lost).then_some(unit.state()),
        "fatigue": unit.condition.fatigue,
        "leader": scenario.leader_of(id).map(|leader| {
            json!({ "name": leader.name, "rating": leader.rating, "orders": unit.activity.pressing })
        }),
        "rearguard": unit.posted(),
        "column": unit.activity.column && unit.on_map(),
        "guns": unit.strength.guns,
        "gun_morale": position.gun_morale(id),
        "left_at": unit.place.left_at.filter(|_| !lost).map(|hour| time_json(&scenario.calendar, hour)),
        "port": voyage.and(unit.passage.port).map(|port| &scenario.home_ports[usize::from(port)].name),
        "refit_turns": voyage.map(|voyage| voyage.refit_turns),
    });
    if let Some(seen) = position.viewer().and(position.sighting(id)) {
        add_sighting(&mut json, position, id, seen);
    }
    json
}

/// An event as its record has it, but with ids for its units, and its dispatch as `text`.
pub fn event_json(event: &Event, scenario: &Scenario) -> Value {
    let name = |unit: &mut Value| {
        // A unit may come paired with what it lost.
        let unit = if unit.is_array() { &mut unit[0] } else { unit };
        *unit = json!(unit.as_u64().map(|number| &scenario[UnitId(number as u16)].id));
    };
    let mut json = json!(event);
    for (key, value) in json.as_object_mut().into_iter().flatten() {
        match key.as_str() {
            "unit" | "by" => name(value),
            "units" | "defenders" => value.as_array_mut().into_iter().flatten().for_each(name),
            _ => {}
        }
    }
    json["text"] = event.dispatch(scenario).into();
    json
}

/// Reads a bot's line, `{"order": "…"}`, or says what is wrong with it.
pub fn read_reply(line: &[u8], scenario: &Scenario) -> Result<Order, String> {
    #[derive(Deserialize)]
    struct Reply {
        order: String,
    }
    let quoted = |text: &str| {
        text.trim().chars().take(80).collect::<String>().replace(char::is_control, " ")
    };
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
    let Reply { order } = serde_json::from_slice(line).map_err(|_| {
        format!(
            r#"it sent `{}`, and a reply is {{"order": "…"}}"#,
            quoted(&String::from_utf8_lossy(line))
        )
    })?;
    Order::read(order.trim(), scenario)
        .map_err(|cause| format!("it sent `{}`: {}", quoted(&order), quoted(&cause)))
}
