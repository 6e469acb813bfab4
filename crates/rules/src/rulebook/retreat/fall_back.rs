//! The owner's choice of route, and the retreat along it.

use crate::engine::prelude::*;
use crate::model::move_to;
use crate::rulebook::combat::destroy;
use crate::rulebook::guns::{LooseGuns, leave_guns};
use crate::rulebook::stacking::MakeRoom;
use crate::{Activity, Arm, Condition, Decision, Driven, Men, Order, Passage, Place, Post};
use crate::{RetreatKind, Route, State, Status, Strength};

impl OrderRule for order::Retreat {
    const FORM: Form =
        Form::new("retreat", "UNIT HEX HEX…", "Take this route").given_by(Giver::Decider);
    /// The driven stack, with one more party's route chosen.
    type Step = Driven;

    fn read(line: &Line) -> Result<Self, String> {
        let [who, ref route @ ..] = line.words[..] else { return Err(line.misshapen()) };
        let hexes = route.iter().map(|word| Line::hex(word));
        Ok(Self { unit: line.unit(who)?, hexes: hexes.collect::<Result<_, _>>()? })
    }

    fn write(&self, _: &Scenario) -> Vec<String> {
        self.hexes.iter().map(Hex::to_string).collect()
    }

    fn options(_: &Position, _: UnitId) -> Vec<Self> {
        Vec::new()
    }

    fn check(self, position: &Position) -> Result<Driven, Refusal> {
        let Self { unit, hexes } = self;
        let Some(Decision::Retreat(driven)) = position.decision() else {
            return Err(Refusal::NoDecision);
        };
        let retreat = driven.retreat(position).ok_or(Refusal::NoDecision)?;
        let mut driven = driven.clone();
        let party = driven.parties.iter_mut().find(|party| party.units.contains(&unit));
        let party = party.ok_or(Refusal::NoDecision)?;
        retreat.check(unit, &hexes, party.overriding)?;
        party.hexes = hexes;
        party.chosen = true;
        Ok(driven)
    }
}

/// Every route that a unit which has yet to choose would survive, the best first.
pub(crate) fn answers(position: &Position, driven: &Driven, unit: UnitId) -> Vec<Order> {
    let party = driven.waiting().find(|party| party.units.contains(&unit));
    let Some((retreat, party)) = driven.retreat(position).zip(party) else { return Vec::new() };
    let routes = retreat.routes(unit, party.overriding, None);
    routes.iter().map(|route| Order::Retreat { unit, hexes: route.hexes().collect() }).collect()
}

/// Once every party has chosen, moves each along its route, and takes what the route costs.
pub(super) fn fall_back(
    driven: Current<Driven>,
    position: Res<Position>,
    mut units: Units<(
        &mut Place,
        &mut Strength,
        &mut Condition,
        &mut Activity,
        &mut Post,
        &mut Passage,
    )>,
    mut hexes: Hexes<&mut LooseGuns>,
    mut agenda: ResMut<Agenda>,
    mut journal: ResMut<Journal>,
) {
    if driven.waiting().next().is_some() {
        return agenda.next([Step::Decide(Decision::Retreat(driven.clone()))]);
    }
    let Some(retreat) = driven.retreat(&position) else { return };
    let mut crowds: Vec<MakeRoom> = Vec::new();
    for party in &driven.parties {
        let Ok(route) = retreat.follow(&party.hexes, party.overriding) else { continue };
        let end = retreat.end(&route);
        let detail = journal.detail;
        journal.note(|| retreat.event(&party.units, &route, party.overriding, detail));
        for &unit in &party.units {
            let formation = &position.scenario()[unit];
            let (mut place, mut strength, mut condition, mut activity, mut post, mut passage) =
                units.get(unit);
            passage.forfeit(unit, &mut journal);
            let (fallen, captured) =
                position.rules().retreat.divide(retreat.loss(unit, &route).min(strength.men));
            strength.fell(fallen);
            strength.capture(captured);
            if !retreat.survives(unit, &route) {
                destroy(unit, position.hour(), &mut place, &mut strength, &mut journal);
                continue;
            }
            // A routed battery leaves every gun where it stood instead.
            if formation.arm == Arm::Artillery && driven.kind == RetreatKind::Retreat {
                for leg in route.legs() {
                    leave_guns(
                        unit,
                        leg.hex,
                        leg.loss_steps.into(),
                        &mut strength,
                        &mut hexes,
                        &mut journal,
                    );
                }
            }
            move_to(end, &mut place, &mut condition, &mut activity);
            post.0 = false;
            activity.column = formation.side == position.scenario().withdrawing;
            for (from, to) in route.steps(driven.from) {
                activity.cross(position.map(), from, to);
            }
            // Charging the route as a march means that losing a fight is never the faster way home.
            let debt =
                activity.driven.saturating_add(marching_cost(&position, driven.from, &route));
            activity.driven = debt.max(position.allowance(unit));
            condition.worsen(match driven.kind {
                RetreatKind::Retreat => State::Disordered,
                RetreatKind::Rout => State::Routed,
            });
            if retreat.is_exit(end) {
                place.leave(Status::Exited, position.hour());
                journal.note(|| Event::Exited { unit, hex: end });
            }
        }
        match crowds.iter_mut().find(|crowd| crowd.hex == end) {
            _ if retreat.is_exit(end) => {}
            Some(crowd) => crowd.arrivals.extend(&party.units),
            None => crowds.push(MakeRoom { hex: end, arrivals: party.units.clone() }),
        }
    }
    agenda.next(crowds.into_iter().map(Step::MakeRoom));
}

fn marching_cost(position: &Position, from: Hex, route: &Route) -> u16 {
    let links = route.steps(from).filter_map(|(from, to)| position.map().link(from, to));
    links.map(|link| position.rules().step_cost(link)).sum()
}

impl Dispatch for event::Retreated {
    fn sentence(&self, scenario: &Scenario) -> String {
        let (units, losses): (Vec<UnitId>, Vec<Men>) = self.units.iter().copied().unzip();
        let retreat = scenario.clause(&units, &self.kind.to_string());
        let Some(last) = self.legs.last() else {
            return format!("{retreat} from {}.", scenario.locate(self.from));
        };
        let end = scenario.locate(last.hex);
        let way = match (self.out_of_sight, self.overriding) {
            (true, _) => format!("past {end} and out of sight"),
            (_, true) => format!("to {end} by the override"),
            _ => format!("to {end}"),
        };
        match losses.into_iter().sum() {
            Men::NONE => format!("{retreat} {way}."),
            loss => format!("{retreat} {way}, losing {}.", loss.counted()),
        }
    }

    fn fits(&self, _: &Scenario) -> bool {
        !self.units.is_empty()
    }
}
