//! What a bot is told at the start. None of it holds the seed.

use serde_json::{Map, Value, json};
use skedaddle_files::hours_per_turn;
use skedaddle_rules::{Hex, Scenario, Side};

/// Goes up only if a message changes so that an older bot would misread it.
const PROTOCOL: u32 = 1;

pub fn start(scenario: &Scenario, side: Side) -> Value {
    let map = &scenario.map;
    let hex = |hex: Hex| {
        let steps = map.links(hex).iter();
        let steps: Vec<Value> = steps.map(|link| json!({ "to": link.to, "cost": scenario.rules.step_cost(link), "road": link.road })).collect();
        (hex.to_string(), json!({ "terrain": map.terrain(hex).to_string(), "steps": steps }))
    };
    let sites = map
        .sites()
        .iter()
        .map(|site| json!({ "kind": site.kind.to_string(), "hexes": site.hexes }));
    let bridges = map
        .survey()
        .bridges
        .iter()
        .map(|bridge| json!({ "between": bridge.between, "units": bridge.units }));
    // Under fog, a position tells of each enemy as he is seen.
    let units = scenario
        .units()
        .map(|id| scenario.listing(id))
        .filter(|unit| !scenario.fog || unit.side == side);
    json!({
        "type": "start",
        "protocol": PROTOCOL,
        "side": side,
        "name": scenario.name,
        "withdrawing": scenario.withdrawing,
        "turns": scenario.calendar.turns,
        "hours_per_turn": hours_per_turn(&scenario.calendar),
        "par": (!scenario.victory.par_is_hidden).then(|| scenario.par()),
        "hexes": map.hexes().map(hex).collect::<Map<_, _>>(),
        "exits": { "union": map.exits(Side::Union), "confederate": map.exits(Side::Confederate) },
        "sites": sites.collect::<Vec<_>>(),
        "bridges": bridges.collect::<Vec<_>>(),
        "home_ports": scenario.home_ports,
        "units": units.collect::<Vec<_>>(),
        "fog": scenario.fog,
        "rules": scenario.rules,
    })
}
