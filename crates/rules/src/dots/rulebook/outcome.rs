//! What comes back to the map from a battle, on hexes or on a table.

use serde::{Deserialize, Serialize};

use super::check::require;
use super::prelude::*;
use super::withdrawal::{fall_back, share_out};
use super::{Meeting, Refusal, supply};
use crate::dots::Shipping;
use crate::dots::schedule::{MakeRoom, PushAside, Withdraw};
use crate::model::is_default;
use crate::rulebook::guns;
use crate::{Rules, Voyage};

pub(super) fn plugin(steps: &mut Steps) {
    steps.add::<Outcome, _>(Resolve, settle).add::<Outcome, _>(Aftermath, supply::visit_depots);
}

/// How a unit left a battle.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Departure {
    /// It was on the field at the end.
    #[default]
    Stays,
    /// By the road to this dot or halt.
    By(DotId),
    /// Off the map, from a dot that is its side's exit.
    Exited,
    /// For a home port, by its place in the list.
    Sailed(u8, Voyage),
    /// Every man for himself.
    Skedaddled,
    /// All who were left are prisoners.
    Surrendered,
    /// Nobody is left.
    Destroyed,
    /// A train was fired by its owner.
    Burned,
}

/// What a battle did to one unit.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Fate {
    /// Whose it is.
    pub unit: UnitId,
    /// Its men killed and wounded in this battle.
    pub fallen: Men,
    /// Those taken prisoner.
    pub captured: Men,
    /// The guns that it now serves.
    pub guns: u32,
    /// Those of its guns that were wrecked.
    #[serde(default, skip_serializing_if = "is_default")]
    pub wrecked: u32,
    /// Its order.
    pub state: State,
    /// Its fatigue.
    pub fatigue: u8,
    /// How it left.
    pub departure: Departure,
}

impl Fate {
    /// That of a unit to which nothing happened.
    pub fn untouched(position: &Position, unit: UnitId) -> Self {
        let force = &position[unit];
        Self {
            unit,
            fallen: Men::NONE,
            captured: Men::NONE,
            guns: force.strength.guns,
            wrecked: 0,
            state: force.state(),
            fatigue: force.condition.fatigue,
            departure: Departure::Stays,
        }
    }
}

/// The result of a battle. Any guns that it does not account for lie on the field.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    /// One for each unit of the meeting, in the same order.
    pub fates: Vec<Fate>,
    /// Who has to leave, if both are still on the field. By default it is the weaker.
    #[serde(default, skip_serializing_if = "is_default")]
    pub beaten: Option<Side>,
}

impl Position {
    pub(super) fn check_outcome(&self, outcome: &Outcome) -> Result<(), Refusal> {
        let Meeting { dot, units, .. } = self.meeting().ok_or(Refusal::NoBattle)?;
        let refuse = |cause: String| Refusal::Result(cause);
        let named = outcome.fates.iter().map(|fate| fate.unit);
        require(named.eq(units.iter().copied()), refuse("it is for other units".into()))?;
        let had: u32 = units.iter().map(|&id| self[id].strength.guns).sum();
        let guns = outcome.fates.iter().map(|fate| u64::from(fate.guns) + u64::from(fate.wrecked));
        let cause = format!("the result has more guns than the {had} that were in the battle");
        require(guns.sum::<u64>() <= had.into(), refuse(cause))?;
        for fate in &outcome.fates {
            let name = &self.roll()[fate.unit].name;
            self.check_fate(dot, fate, outcome)
                .map_err(|cause| refuse(format!("{name} {cause}")))?;
        }
        Ok(())
    }

    fn check_fate(&self, dot: DotId, fate: &Fate, outcome: &Outcome) -> Result<(), String> {
        let (roll, country) = (self.roll(), self.country());
        let (listed, men) = (&roll[fate.unit], self[fate.unit].men());
        let is_enemys = |other: &Fate| {
            other.departure == fate.departure && roll[other.unit].side != listed.side
        };
        let cause = match fate.departure {
            _ if u64::from(fate.fallen.0) + u64::from(fate.captured.0) > men.0.into() => {
                format!("had only {} to lose", men.counted())
            }
            _ if fate.guns > 0 && matches!(listed.arm, Arm::Cavalry | Arm::Train) => {
                "cannot serve guns".into()
            }
            Departure::By(next) if !self.roads_out(listed.side, dot).contains(&next) => {
                "cannot leave by that road".into()
            }
            Departure::By(_) if outcome.fates.iter().any(is_enemys) => {
                "cannot leave by the same road as the enemy".into()
            }
            Departure::Exited if country[dot].exit != Some(listed.side) => {
                "cannot leave the map here".into()
            }
            Departure::Sailed(port, _)
                if country[dot].site.is_none()
                    || listed.side != Side::Union
                    || !roll.has_home_port(port) =>
            {
                "cannot sail from here".into()
            }
            Departure::Burned if listed.arm != Arm::Train => "is not a train".into(),
            _ => return Ok(()),
        };
        Err(cause)
    }
}

/// Takes in the losses and who has left. The weaker of those who stay then has to go.
fn settle(
    outcome: Current<Outcome>,
    position: Res<Position>,
    mut units: Units<(&mut Station, &mut March, &mut Strength, &mut Condition, &mut Shipping)>,
    mut agenda: ResMut<Agenda>,
    mut journal: ResMut<Journal>,
) {
    let Some(Meeting { dot, attacker, hour, .. }) = position.meeting() else { return };
    let (roll, rules) = (position.roll(), &position.roll().rules);
    // The position as the battle leaves it, to weigh those who stay.
    let mut after = position.clone();
    let (mut lost, mut loose) = ([Men::NONE; 2], 0);
    for fate @ &Fate { unit, .. } in &outcome.fates {
        let (mut station, mut march, mut strength, mut condition, mut shipping) = units.get(unit);
        let before = *strength;
        let departure = suffer(fate, &mut strength, &mut condition, rules);
        loose += i64::from(before.guns) - i64::from(strength.guns + fate.wrecked);
        let (fallen, captured) =
            (strength.fallen - before.fallen, strength.captured - before.captured);
        lost[roll[unit].side as usize] += fallen + captured;
        march.fought = true;
        if roll[unit].side == attacker {
            march.spent += i32::from(position.numbers().regroup);
        }
        journal.note(match departure {
            Departure::Skedaddled => Event::Skedaddled { unit, dot, captured },
            Departure::Surrendered | Departure::Destroyed => {
                Event::Surrendered { unit, dot, captured }
            }
            _ => Event::Lost { unit, dot, fallen, captured },
        });
        journal.events.pop_if(|last| {
            matches!(last.event, Event::Lost { .. }) && fallen + captured == Men::NONE
        });
        match departure {
            Departure::Stays => {}
            Departure::By(to) => {
                fall_back(unit, to, &position, &mut station, &mut march, &mut journal);
            }
            Departure::Exited => {
                station.leave(Status::Exited, hour);
                journal.note(Event::Exited { unit, dot });
            }
            Departure::Sailed(port, voyage @ Voyage { mode, refit_turns }) => {
                station.leave(Status::Sailed, hour);
                shipping.passage.voyage = Some(voyage);
                let port = *shipping.passage.port.get_or_insert(port);
                journal.note(Event::Sailed { unit, dot, hour, mode, port, refit_turns });
            }
            Departure::Skedaddled => station.leave(Status::Skedaddled, hour),
            Departure::Surrendered => station.leave(Status::Surrendered, hour),
            Departure::Destroyed => station.leave(Status::Destroyed, hour),
            Departure::Burned => {
                station.leave(Status::Burned, hour);
                journal.note(Event::Burned { unit, dot });
            }
        }
        let row = &mut after.snapshot.forces[unit.index()];
        (row.station, row.strength, row.condition) = (*station, *strength, *condition);
    }

    // The rest of a corps goes where its first unit has sailed.
    for fate in &outcome.fates {
        if let Departure::Sailed(port, _) = fate.departure {
            for mate in roll.corps_mates(fate.unit) {
                units.get(mate).4.passage.port.get_or_insert(port);
            }
        }
    }

    let left = Side::BOTH.map(|side| after.holds(side, dot));
    let strength = |side| after.strength(after.at(side, dot));
    let weaker =
        if strength(attacker) > strength(attacker.enemy()) { attacker.enemy() } else { attacker };
    let beaten = (left == [true; 2]).then_some(outcome.beaten.unwrap_or(weaker));
    let holder = Side::BOTH.into_iter().find(|&side| left[side as usize] && beaten != Some(side));
    journal.note(Event::Decided { dot, holder, lost });
    if let Some(side) = holder {
        for (unit, guns) in share_out(&after, side, dot, loose.max(0) as u32) {
            units.get(unit).2.guns += guns;
            journal.note(Event::GunsTaken { unit, dot, guns });
        }
    }
    agenda.0.pop();
    let moved = outcome.fates.iter().filter(|fate| {
        roll[fate.unit].side == attacker || matches!(fate.departure, Departure::By(_))
    });
    agenda.next(moved.map(|fate| Step::MakeRoom(MakeRoom(fate.unit))).collect::<Vec<_>>());
    let left = outcome.fates.iter().filter(|fate| matches!(fate.departure, Departure::By(_)));
    agenda.next(left.map(|fate| Step::PushAside(PushAside(fate.unit))).collect::<Vec<_>>());
    agenda.next(beaten.map(|side| Step::Withdraw(Withdraw { dot, side, beaten: true })));
}

/// Gives a unit its losses, and says how it left: one with no men is destroyed, whatever was said.
fn suffer(
    fate: &Fate,
    strength: &mut Strength,
    condition: &mut Condition,
    rules: &Rules,
) -> Departure {
    strength.fell(fate.fallen);
    strength.capture(fate.captured);
    let departure = match fate.departure {
        Departure::Surrendered => fate.departure,
        _ if strength.men == Men::NONE => Departure::Destroyed,
        other => other,
    };
    if matches!(departure, Departure::Surrendered | Departure::Destroyed) {
        strength.capture(strength.men);
    }
    let scatters = matches!(departure, Departure::Skedaddled | Departure::Burned);
    condition.state = if scatters { State::Routed } else { fate.state };
    condition.fatigue = fate.fatigue.min(rules.fatigue.most);
    strength.guns = fate.guns.min(guns::served(rules, strength.men, condition.state));
    strength.wrecked += fate.wrecked;
    departure
}
