//! A beaten force leaves by a road, behind a rearguard. If that is pinned or the road is blocked,
//! it surrenders or skedaddles, and its guns go with their captors.

use super::prelude::*;
use super::supply;
use crate::Trap;
use crate::dots::schedule::{MakeRoom, PushAside, Withdraw};

/// How a unit is to give up, if it has to.
pub(super) struct IfTrapped {
    pub unit: UnitId,
    pub surrenders: bool,
}

pub(super) fn plugin(steps: &mut Steps) {
    steps
        .add::<IfTrapped, _>(Resolve, choose_how_to_give_up)
        .add::<PushAside, _>(Resolve, push_aside)
        .add::<Withdraw, _>(Prepare, give_up)
        .add::<Withdraw, _>(Resolve, leave_by_road)
        .add::<Withdraw, _>(Aftermath, supply::visit_depots);
}

impl Position {
    /// The road by which a unit would leave its dot to the enemy. An attacker goes back the way it
    /// came. Others keep to their routes, or else make for the withdrawing side's way out.
    pub fn line_of_retreat(&self, unit: UnitId, beaten: bool) -> Option<DotId> {
        let (side, force) = (self.roll()[unit].side, &self[unit]);
        let open = if beaten {
            self.roads_out(side, force.dot())
        } else {
            self.free_roads(side, force.dot())
        };
        let own = if side == self.clock().side { force.station.came } else { None };
        let own = own.or(force.march.route.first().copied()).filter(|next| open.contains(next));
        own.or_else(|| {
            let home = self.ways_home();
            open.into_iter().min_by_key(|&next| home.at(next).unwrap_or(u32::MAX))
        })
    }

    /// Who covers a beaten force: those posted, or else its smallest body of infantry, or of any
    /// troops.
    fn rearguard(&self, side: Side, dot: DotId) -> Vec<UnitId> {
        let roll = self.roll();
        let posted: Vec<UnitId> =
            self.at(side, dot).filter(|&id| self[id].station.posted).collect();
        let troops = self.at(side, dot).filter(|&id| roll[id].arm != Arm::Train);
        let told_off = troops.min_by_key(|&id| {
            (self[id].state() == State::Routed, roll[id].arm != Arm::Infantry, self[id].men())
        });
        if posted.is_empty() { told_off.into_iter().collect() } else { posted }
    }

    /// Those of a force that cannot get away from a dot, and why.
    pub fn trapped(&self, side: Side, dot: DotId, beaten: bool) -> Option<(Vec<UnitId>, Trap)> {
        let all: Vec<UnitId> = self.at(side, dot).collect();
        let rearguard = self.rearguard(side, dot);
        if rearguard.first().and_then(|&id| self.line_of_retreat(id, beaten)).is_none() {
            return Some((all, Trap::CutOff));
        }
        let cavalry = |side| self.at(side, dot).filter(|&id| self.is_fit_cavalry(id));
        let riders: Vec<UnitId> = cavalry(side.enemy()).collect();
        let is_pinned = !self.is_token(&riders, &rearguard) && cavalry(side).next().is_none();
        (beaten && is_pinned).then_some((rearguard, Trap::Pinned))
    }
}

/// Which of a side's units at a dot take some loose guns: gunners first, and then infantry.
pub(super) fn share_out(
    position: &Position,
    side: Side,
    dot: DotId,
    mut loose: u32,
) -> Vec<(UnitId, u32)> {
    let roll = position.roll();
    let mut takers: Vec<UnitId> =
        position.at(side, dot).filter(|&id| position[id].state() != State::Routed).collect();
    takers.sort_by_key(|&id| roll[id].arm != Arm::Artillery);
    let shares = takers.into_iter().map(|id| {
        let Strength { men, guns, .. } = position[id].strength;
        let taken = roll.rules.guns_wanted(roll[id].arm, men, guns).min(loose);
        loose -= taken;
        (id, taken)
    });
    shares.filter(|&(_, guns)| guns > 0).collect()
}

/// Moves a unit one stretch from a field. It keeps its route only if that is the way it was going.
pub(super) fn fall_back(
    unit: UnitId,
    to: DotId,
    position: &Position,
    station: &mut Station,
    march: &mut March,
    journal: &mut Journal,
) {
    journal.note(Event::FellBack { unit, from: station.dot, to });
    station.move_to(to, station.since.max(position.hour()));
    let is_on_route = march.route.first() == Some(&to);
    march.route = if is_on_route { march.route.split_off(1) } else { Vec::new() };
    (march.moved, march.carried) = (true, march.carried.min(0));
}

fn choose_how_to_give_up(order: Current<IfTrapped>, mut units: Units<&mut Station>) {
    units.get(order.unit).surrenders = order.surrenders;
}

/// Trains are taken. Rounding up a surrender costs the captors their next march.
fn give_up(
    step: Current<Withdraw>,
    position: Res<Position>,
    mut units: Units<(&mut Station, &mut Strength, &mut Condition, &mut March)>,
    mut dice: ResMut<Dice>,
    mut journal: ResMut<Journal>,
) {
    let Withdraw { dot, side, beaten } = *step;
    let Some((trapped, trap)) = position.trapped(side, dot, beaten) else { return };
    let roll = position.roll();
    let troops: Vec<UnitId> =
        trapped.iter().copied().filter(|&id| roll[id].arm != Arm::Train).collect();
    let die = troops.first().map_or(0, |&first| {
        journal.note(Event::Trapped { units: troops.clone(), dot, trap });
        dice.d6(Roll::Skedaddle(first))
    });
    let mut loose = 0;
    for &unit in &trapped {
        let (mut station, mut strength, mut condition, _) = units.get(unit);
        loose += std::mem::take(&mut strength.guns);
        if station.surrenders || roll[unit].arm == Arm::Train {
            let captured = strength.capture(position[unit].men());
            station.leave(Status::Surrendered, position.hour());
            journal.note(Event::Surrendered { unit, dot, captured });
        } else {
            let captured = strength.capture(roll.castings_taken(unit, die));
            condition.state = State::Routed;
            station.leave(Status::Skedaddled, position.hour());
            journal.note(Event::Skedaddled { unit, dot, captured });
        }
    }
    let captors: Vec<UnitId> = position.at(side.enemy(), dot).collect();
    let prisoners: Vec<UnitId> =
        troops.into_iter().filter(|&id| position[id].station.surrenders).collect();
    for &captor in captors.iter().filter(|_| !position.is_token(&prisoners, &captors)) {
        let day = i32::from(position.numbers().pace(roll[captor].arm));
        let rest =
            if side == position.clock().side { 0 } else { position.miles_left(captor, false) };
        units.get(captor).3.carried -= day + rest.max(0);
    }
    for (unit, guns) in share_out(&position, side.enemy(), dot, loose) {
        units.get(unit).1.guns += guns;
        journal.note(Event::GunsTaken { unit, dot, guns });
    }
}

fn leave_by_road(
    step: Current<Withdraw>,
    position: Res<Position>,
    mut units: Units<(&mut Station, &mut March)>,
    mut agenda: ResMut<Agenda>,
    mut journal: ResMut<Journal>,
) {
    let mut steps = Vec::new();
    for unit in position.at(step.side, step.dot) {
        let (mut station, mut march) = units.get(unit);
        if let Some(to) =
            position.line_of_retreat(unit, step.beaten).filter(|_| station.status == Status::OnMap)
        {
            fall_back(unit, to, &position, &mut station, &mut march, &mut journal);
            steps.extend([Step::PushAside(PushAside(unit)), Step::MakeRoom(MakeRoom(unit))]);
        }
    }
    agenda.next(steps);
}

/// A unit has left a field by a road that a weak enemy held, who now gives way.
fn push_aside(
    step: Current<PushAside>,
    position: Res<Position>,
    mut agenda: ResMut<Agenda>,
    mut journal: ResMut<Journal>,
) {
    let (dot, side) = (position[step.0].dot(), position.roll()[step.0].side.enemy());
    if position.is_engaged(step.0) {
        journal.note(Event::GaveWay { dot, side });
        agenda.next([Step::Withdraw(Withdraw { dot, side, beaten: false })]);
    }
}
