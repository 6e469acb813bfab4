//! `retreat`.

use std::io::Write;

use anyhow::{Result, anyhow};
use serde_json::{Value, json};
use skedaddle_files::Ruling;
use skedaddle_rules::{Fate, Position, RetreatKind, Route, UnitId};

use crate::cli::Retreat;

pub fn run(flags: &Retreat, out: &mut dyn Write) -> Result<()> {
    let position = super::desk::position(&flags.scenario, &flags.umpire.set, flags.turn)?;
    let kind = if flags.rout { RetreatKind::Rout } else { RetreatKind::Retreat };
    let mut ruling = Ruling::new(&position, flags.from, flags.attacker, kind, flags.toward)?;
    if let Some(hexes) = &flags.route {
        ruling.take_route(hexes).map_err(|refusal| anyhow!("that route is refused: {refusal}"))?;
    }
    if let Some(path) = &flags.export {
        super::export::ruling(&position, &ruling.events(), path)?;
    }
    if flags.umpire.json {
        let units: Vec<Value> = ruling
            .fates()
            .iter()
            .map(|(id, fate)| unit_json(&position, &ruling, *id, fate))
            .collect();
        return super::print_json(out, &json!({ "units": units }));
    }
    Ok(write!(out, "{}", ruling.report().render(flags.umpire.format.into()))?)
}

fn unit_json(position: &Position, ruling: &Ruling, id: UnitId, fate: &Fate) -> Value {
    let route_json = |route: &Route| json!({ "hexes": route.hexes().collect::<Vec<_>>(), "loss": ruling.retreat().loss(id, route) });
    let (outcome, chosen, overriding) = match fate {
        Fate::Retreats { route, overriding } => ("retreats", Some(route), *overriding),
        Fate::Surrenders => ("surrenders", None, false),
        Fate::Destroyed => ("destroyed", None, false),
    };
    let mut chosen_json = chosen.map(route_json);
    if let Some((json, route)) = chosen_json.as_mut().zip(chosen) {
        json["steps"] = json!(route.legs());
    }
    json!({
        "id": position.scenario()[id].id,
        "outcome": outcome,
        "override": overriding,
        "routes": ruling.routes(id).iter().map(route_json).collect::<Vec<_>>(),
        "chosen": chosen_json,
    })
}
