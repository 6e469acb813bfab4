//! `retreat`.

use std::io::Write;

use anyhow::{Result, anyhow};
use serde::{Serialize, Serializer};
use skedaddle_files::{Access, Ruling};
use skedaddle_rules::{Fate, Hex, Leg, Men, Position, RetreatKind, Route, UnitId};

use crate::cli::Retreat;

pub fn run(flags: &Retreat, access: &Access, out: &mut dyn Write) -> Result<()> {
    let position = super::desk::position(
        &flags.scenario,
        &flags.umpire.set,
        flags.turn,
        None,
        flags.export.is_some(),
        access,
    )?;
    let kind = if flags.rout { RetreatKind::Rout } else { RetreatKind::Retreat };
    let mut ruling = Ruling::new(&position, flags.from, flags.attacker, kind, flags.toward)?;
    if let Some(hexes) = &flags.route {
        ruling.take_route(hexes).map_err(|refusal| anyhow!("that route is refused: {refusal}"))?;
    }
    ruling.warning().inspect(|warning| super::warn(warning));
    let picture = flags
        .export
        .as_deref()
        .map(|path| super::export::ruling(&position, &ruling.events(), flags.figures, path, access))
        .transpose()?;
    let print = |out: &mut dyn Write| {
        if !flags.umpire.json {
            return out.write_all(ruling.report().render(flags.umpire.format.into()).as_bytes());
        }
        let units = ruling
            .fates()
            .iter()
            .map(|(id, fate)| Outcome::of(&position, &ruling, *id, fate))
            .collect();
        serde_json::to_writer_pretty(&mut *out, &Outcomes { units })?;
        writeln!(out)
    };
    super::desk::publish(out, print, picture)
}

#[derive(Serialize)]
struct Outcomes<'a> {
    units: Vec<Outcome<'a>>,
}

#[derive(Serialize)]
#[expect(clippy::struct_field_names, reason = "these are the keys of the JSON")]
struct Outcome<'a> {
    id: &'a str,
    outcome: &'static str,
    r#override: bool,
    routes: Routes<'a>,
    chosen: Option<RouteJson<'a>>,
}

impl<'a> Outcome<'a> {
    fn of(position: &'a Position, ruling: &'a Ruling, id: UnitId, fate: &'a Fate) -> Self {
        let (outcome, chosen) = match fate {
            Fate::Retreats { route, .. } => ("retreats", Some(route)),
            Fate::Surrenders => ("surrenders", None),
            Fate::Destroyed => ("destroyed", None),
        };
        Self {
            id: &position.scenario()[id].id,
            outcome,
            r#override: fate.overrides(),
            routes: Routes(ruling, id),
            chosen: chosen.map(|route| RouteJson {
                steps: Some(route.legs()),
                ..RouteJson::of(ruling, id, route)
            }),
        }
    }
}

/// A long rout has tens of thousands, so they are found for one unit at a time, as they are printed.
struct Routes<'a>(&'a Ruling<'a>, UnitId);

impl Serialize for Routes<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(ruling, unit) = *self;
        serializer
            .collect_seq(ruling.routes(unit).iter().map(|route| RouteJson::of(ruling, unit, route)))
    }
}

#[derive(Serialize)]
struct RouteJson<'a> {
    hexes: Vec<Hex>,
    loss: Men,
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<&'a [Leg]>,
}

impl RouteJson<'_> {
    fn of(ruling: &Ruling, unit: UnitId, route: &Route) -> Self {
        Self {
            hexes: route.hexes().collect(),
            loss: ruling.retreat().loss(unit, route),
            steps: None,
        }
    }
}
