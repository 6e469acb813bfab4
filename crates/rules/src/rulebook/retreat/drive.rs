//! A stack is driven from its hex, by a fight or by the umpire.

use serde::{Deserialize, Serialize};

use crate::engine::prelude::*;
use crate::rulebook::combat::Blow;
use crate::{Decision, Fate, Retreat, RetreatKind};

/// The stack in `from` has to retreat from the hex `attacker`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Drive {
    pub from: Hex,
    pub attacker: Hex,
    pub kind: RetreatKind,
}

/// A stack that has been driven from its hex. Nobody moves until every party has its route,
/// since the position is frozen while routes are worked out.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Driven {
    /// Where it stood.
    pub from: Hex,
    /// The main attacker's hex.
    pub attacker: Hex,
    /// A retreat or a rout.
    pub kind: RetreatKind,
    /// The units that stay together, and each that parts from them by the override.
    pub parties: Vec<Party>,
}

/// Units that retreat by one route.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Party {
    /// Who they are.
    pub units: Vec<UnitId>,
    /// Whether this is one unit using the override.
    pub overriding: bool,
    /// Its route: the default, until it has `chosen`.
    pub hexes: Vec<Hex>,
    /// Whether its owner has answered.
    pub chosen: bool,
}

impl Driven {
    /// The parties that have yet to choose.
    pub fn waiting(&self) -> impl Iterator<Item = &Party> {
        self.parties.iter().filter(|party| !party.chosen)
    }

    /// Its routes, and the reasons for them.
    pub fn retreat<'a>(&self, position: &'a Position) -> Option<Retreat<'a>> {
        position.retreat(self.from, self.attacker, self.kind).ok()
    }

    /// The same, with the default routes that its owner's view gives.
    pub(crate) fn as_seen_in(&self, view: &Position) -> Self {
        let mut seen = self.clone();
        for party in seen.parties.iter_mut().filter(|party| !party.chosen) {
            let route = self
                .retreat(view)
                .and_then(|retreat| retreat.default_route(party.overriding, None));
            party.hexes = route.iter().flat_map(crate::Route::hexes).collect();
        }
        seen
    }
}

impl OrderRule for order::Drive {
    const FORM: Form =
        Form::new("drive", "HEX from HEX retreat|rout", "Drive").given_by(Giver::Umpire);
    type Step = Drive;

    fn read(line: &Line) -> Result<Self, String> {
        let [at, from, by, how] = line.words[..] else { return Err(line.misshapen()) };
        line.keyword(from, &[("from", ())])?;
        let kind =
            line.keyword(how, &[("retreat", RetreatKind::Retreat), ("rout", RetreatKind::Rout)])?;
        Ok(Self { hex: Line::hex(at)?, from: Line::hex(by)?, kind })
    }

    fn write(&self, _: &Scenario) -> Vec<String> {
        vec![format!("{} from {} {}", self.hex, self.from, self.kind)]
    }

    fn options(_: &Position, _: UnitId) -> Vec<Self> {
        Vec::new()
    }

    fn check(self, position: &Position) -> Result<Drive, Refusal> {
        position.retreat(self.hex, self.from, self.kind)?;
        Ok(Drive { from: self.hex, attacker: self.from, kind: self.kind })
    }
}

/// Works out what becomes of each unit of a driven stack, and asks for the survivors' routes.
pub(super) fn find_routes(
    drive: Current<Drive>,
    position: Res<Position>,
    mut blows: MessageWriter<Blow>,
    mut agenda: ResMut<Agenda>,
    mut journal: ResMut<Journal>,
) {
    let Drive { from, attacker, kind } = *drive;
    // The fight may have left nobody to drive.
    let Ok(retreat) = position.retreat(from, attacker, kind) else { return };
    let rearguard = position.stack(from).iter().find_map(|&id| position.rearguard(id));
    if let Some(give_up) = rearguard.and_then(|rearguard| rearguard.spring(&position, &mut journal))
    {
        return agenda.next([give_up, Step::Drive(*drive)]);
    }

    let mut parties: Vec<Party> = Vec::new();
    for (id, fate) in retreat.fates(None) {
        match fate {
            Fate::Surrenders => _ = blows.write(Blow::Surrender(id)),
            Fate::Destroyed => _ = blows.write(Blow::Destroy(id)),
            Fate::Retreats { route, overriding } => {
                match parties.iter_mut().find(|party| !(party.overriding || overriding)) {
                    Some(together) => together.units.push(id),
                    None => parties.push(Party {
                        units: vec![id],
                        overriding,
                        hexes: route.hexes().collect(),
                        chosen: false,
                    }),
                }
            }
        }
    }
    let survivors: usize = parties.iter().map(|party| party.units.len()).sum();
    if (1..position.stack(from).len()).contains(&survivors) {
        // A bridge that had no room for the whole stack may have room for what is left of it.
        agenda.next([Step::Drive(*drive)]);
    } else if survivors > 0 {
        agenda.next([Step::Decide(Decision::Retreat(Driven { from, attacker, kind, parties }))]);
    }
}
