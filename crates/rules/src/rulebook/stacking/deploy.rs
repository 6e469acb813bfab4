//! Making room: the decision, and the order that answers it.

use serde::{Deserialize, Serialize};

use super::crowd::Crowd;
use crate::engine::prelude::*;
use crate::model::move_to;
use crate::{Activity, Condition, Decision, Order, Passage, Place, Post};

/// Units have come into a hex, which may now be overfull.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct MakeRoom {
    pub hex: Hex,
    pub arrivals: Vec<UnitId>,
}

impl MakeRoom {
    /// The step that follows a unit's going into a hex, unless it fits.
    #[inline]
    pub fn if_needed(position: &Position, unit: UnitId, hex: Hex) -> Option<Step> {
        (!position.has_room(unit, hex)).then(|| Step::MakeRoom(Self { hex, arrivals: vec![unit] }))
    }
}

/// Asks for a deployment while a hex is overfull, or disorders it if nobody can go.
pub(super) fn make_room(
    step: Current<MakeRoom>,
    position: Res<Position>,
    mut units: Units<&mut Condition>,
    mut agenda: ResMut<Agenda>,
    mut journal: ResMut<Journal>,
) {
    let MakeRoom { hex, ref arrivals } = *step;
    if position.room(hex) >= 0 {
        return;
    }
    if Crowd::new(&position, hex, arrivals, None).choices().is_empty() {
        for &id in position.stack(hex) {
            units.get(id).crowded = true;
        }
        journal.note(|| Event::Crowded { hex });
    } else {
        agenda.next([Step::Decide(Decision::Deploy { hex, arrivals: arrivals.clone() })]);
    }
}

/// The deployments that the open decision allows, the default first.
pub(crate) fn answers(position: &Position) -> Vec<Order> {
    position.deployments().into_iter().map(|(unit, to)| Order::Deploy { unit, to }).collect()
}

/// A legal deployment, and the crowd that it thins.
pub(crate) struct Deploy {
    order: order::Deploy,
    crowd: MakeRoom,
}

impl OrderRule for order::Deploy {
    const FORM: Form = Form::new("deploy", "UNIT HEX", "Deploy").given_by(Giver::Decider);
    type Step = Deploy;

    fn read(line: &Line) -> Result<Self, String> {
        let [who, to] = line.words[..] else { return Err(line.misshapen()) };
        Ok(Self { unit: line.unit(who)?, to: Line::hex(to)? })
    }

    fn write(&self, _: &Scenario) -> Vec<String> {
        vec![self.to.to_string()]
    }

    fn options(_: &Position, _: UnitId) -> Vec<Self> {
        Vec::new()
    }

    fn check(self, position: &Position) -> Result<Deploy, Refusal> {
        let Some(Decision::Deploy { hex, arrivals }) = position.decision() else {
            return Err(Refusal::NoDecision);
        };
        let choices = position.deployments();
        require(choices.iter().any(|&(mover, _)| mover == self.unit), Refusal::CannotDeploy)?;
        require(choices.contains(&(self.unit, self.to)), Refusal::BadDeployment)?;
        Ok(Deploy { order: self, crowd: MakeRoom { hex: *hex, arrivals: arrivals.clone() } })
    }
}

pub(super) fn deploy(
    step: Current<Deploy>,
    position: Res<Position>,
    mut units: Units<(&mut Place, &mut Condition, &mut Activity, &mut Post, &mut Passage)>,
    mut agenda: ResMut<Agenda>,
    mut journal: ResMut<Journal>,
) {
    let order::Deploy { unit, to } = step.order;
    let (mut place, mut condition, mut activity, mut post, mut passage) = units.get(unit);
    let from = place.hex;
    let cost = position.map().link(from, to).map_or(0, |link| position.rules().step_cost(link));
    move_to(to, &mut place, &mut condition, &mut activity);
    activity.cross(position.map(), from, to);
    if post.0 {
        post.break_off(&mut activity);
    }
    activity.deployed = true;
    activity.owed = activity.owed.saturating_add(cost);
    journal.note(|| Event::Deployed { unit, from, to });
    if passage.berth.is_some_and(|berth| !position.map().reaches(to, berth.site)) {
        passage.forfeit(unit, &mut journal);
    }
    agenda.next([Step::MakeRoom(step.crowd.clone())]);
}

impl Dispatch for event::Deployed {
    fn sentence(&self, scenario: &Scenario) -> String {
        format!(
            "{} deploys to {} to make room.",
            scenario[self.unit].name,
            scenario.locate(self.to)
        )
    }
}

impl Dispatch for event::Crowded {
    fn sentence(&self, scenario: &Scenario) -> String {
        format!("{} is overfull, and all in it are disordered.", scenario.locate(self.hex))
    }
}
