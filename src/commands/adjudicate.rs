//! `adjudicate`.

use std::io::Write;

use anyhow::{Result, ensure};
use serde_json::{Value, json};
use skedaddle_files::{Adjudication, Players, Record, ScenarioFile, Source};
use skedaddle_rules::{Position, Status, UnitId};

use crate::cli::Adjudicate;

pub fn run(flags: &Adjudicate, out: &mut dyn Write) -> Result<()> {
    let mut record = if Record::is_one(&flags.start) {
        let record = super::open_record(&flags.start)?;
        ensure!(flags.set.is_empty(), "--set cannot change the rules of a game that has begun");
        record.branch(record.entries().len(), record.players().clone())
    } else {
        Record::begin(
            &ScenarioFile::open(&flags.start, &flags.set)?,
            flags.seed.unwrap_or(1),
            Players::default(),
        )
    };
    if let Some(seed) = flags.seed {
        record.reseed(seed);
    }
    let orders = Source::read(&flags.orders)?;
    let adjudication = Adjudication::run(&mut record, &orders, &flags.dice)?;
    if !adjudication.dice_left.is_empty() {
        super::warn(format!("{} of the given dice were not needed", adjudication.dice_left.len()));
    }
    if let Some(path) = &flags.record {
        super::may_hold_record(path)?;
        record.save(path)?;
    }
    if flags.json {
        let position = record.position(record.entries().len());
        let units: Vec<Value> =
            position.scenario().units().map(|id| unit_json(&position, id)).collect();
        let (snapshot, now) = (position.snapshot(), position.clock());
        let clock = json!({ "turn": now.turn, "side": now.side, "over": now.over });
        return super::print_json(
            out,
            &json!({ "units": units, "guns": snapshot.guns, "clock": clock, "score": now.over.then_some(snapshot.score) }),
        );
    }
    Ok(write!(out, "{}", adjudication.report(&record).render(flags.format.into()))?)
}

fn unit_json(position: &Position, id: UnitId) -> Value {
    let (scenario, unit) = (position.scenario(), &position[id]);
    let status = match unit.place.status {
        Status::OnMap if unit.queued() => "queued".into(),
        Status::Burned => Status::Destroyed.to_string(),
        status => status.to_string(),
    };
    let (voyage, lost) =
        (unit.passage.voyage, matches!(unit.place.status, Status::Surrendered | Status::Destroyed));
    json!({
        "id": scenario[id].id,
        "status": status,
        "hex": unit.on_map().then_some(unit.hex()),
        "men": unit.men(),
        "captured": unit.strength.captured,
        "killed_and_wounded": unit.strength.fallen,
        "state": (!lost).then_some(unit.state()),
        "fatigue": unit.condition.fatigue,
        "rearguard": unit.posted(),
        "guns": unit.strength.guns,
        "gun_morale": position.gun_morale(id),
        "left_at": unit.place.left_at.filter(|_| !lost).map(|hour| scenario.calendar.time(hour).strftime("%Y-%m-%d %H:%M").to_string()),
        "port": voyage.and(unit.passage.port).map(|port| &scenario.home_ports[usize::from(port)].name),
        "refit_turns": voyage.map(|voyage| voyage.refit_turns),
    })
}
