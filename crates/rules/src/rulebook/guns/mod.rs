//! Section 10: guns, which are lost and taken apart from their crews.

use serde::{Deserialize, Serialize};

use crate::engine::prelude::*;
use crate::{Arm, Condition, Men, Mode, Morale, Passage, Progress, Rules, State, Strength};

pub(super) fn plugin(schedule: &mut TurnSchedule) {
    schedule.add::<order::ManGuns, _>(Resolve, man_guns);
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Numbers {
    pub crew: Men,
}

impl Numbers {
    pub(crate) fn limits(&self) -> Vec<Limit> {
        vec![Limit::positive("guns.crew", self.crew.0)]
    }
}

/// Guns that lie in a hex with no crew.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct GunPark {
    /// Where.
    pub hex: Hex,
    /// How many.
    pub count: u32,
}

/// On a hex: the guns that lie in it with no crew.
#[derive(Component)]
pub(crate) struct LooseGuns(pub u32);

pub(crate) fn count_at(parks: &[GunPark], hex: Hex) -> u32 {
    parks.binary_search_by_key(&hex, |park| park.hex).map_or(0, |place| parks[place].count)
}

#[inline]
pub(crate) fn set_count(parks: &mut Vec<GunPark>, hex: Hex, count: u32) {
    match (parks.binary_search_by_key(&hex, |park| park.hex), count) {
        (Ok(place), 0) => drop(parks.remove(place)),
        (Ok(place), _) => parks[place].count = count,
        (Err(_), 0) => {}
        (Err(place), _) => parks.insert(place, GunPark { hex, count }),
    }
}

/// The most guns that these men can serve.
pub(crate) fn served(rules: &Rules, men: Men, state: State) -> u32 {
    if state == State::Routed { 0 } else { men.0 / rules.guns.crew.0 }
}

impl Rules {
    /// The most guns that a unit may have.
    pub const MOST_GUNS: u32 = 1000;

    /// The captured guns that a unit takes along after a battle. Gunners serve all that they can.
    /// Infantry spares no more than half its men, for one battery.
    pub fn guns_wanted(&self, arm: Arm, men: Men, guns: u32) -> u32 {
        const BATTERY: u32 = 6;
        let crews = men.0 / self.guns.crew.0.max(1);
        match arm {
            Arm::Artillery => crews.min(Self::MOST_GUNS),
            Arm::Infantry => (crews / 2).min(BATTERY),
            _ => 0,
        }
        .saturating_sub(guns)
    }
}

impl Position {
    /// The grade at which a unit serves its guns, if it has any: infantry's is one lower.
    pub fn gun_morale(&self, unit: UnitId) -> Option<Morale> {
        let formation = &self.scenario()[unit];
        let is_gunners = formation.arm == Arm::Artillery;
        (self[unit].strength.guns > 0).then_some(if is_gunners {
            formation.morale
        } else {
            formation.morale.lower()
        })
    }

    /// How many more guns a unit could serve.
    pub fn spare_crews(&self, unit: UnitId) -> u32 {
        served(self.rules(), self[unit].men(), self[unit].state())
            .saturating_sub(self[unit].strength.guns)
    }
}

impl UnitOrderRule for order::ManGuns {
    const WORD: &str = "man-guns";
    const TITLE: &str = "Man guns";

    fn bears_on(position: &Position, unit: UnitId) -> bool {
        position.loose_guns(position[unit].hex()) > 0
    }

    fn check(position: &Position, unit: UnitId) -> Result<(), Refusal> {
        let arm = position.scenario()[unit].arm;
        require(matches!(arm, Arm::Infantry | Arm::Artillery), Refusal::CannotManGuns)?;
        require(position[unit].state() != State::Routed, Refusal::Routed)?;
        require(position[unit].activity.progress != Progress::Done, Refusal::HalfSpent)?;
        require(Self::bears_on(position, unit), Refusal::NoLooseGuns)?;
        require(position.spare_crews(unit) > 0, Refusal::NoSpareCrews(position.rules().guns.crew))
    }
}

fn man_guns(
    order: Current<order::ManGuns>,
    position: Res<Position>,
    mut units: Units<&mut Strength>,
    mut hexes: Hexes<&mut LooseGuns>,
    mut journal: ResMut<Journal>,
) {
    let unit = order.unit;
    let hex = position[unit].hex();
    let mut loose = hexes.get(hex);
    let guns = loose.0.min(position.spare_crews(unit));
    loose.0 -= guns;
    units.get(unit).guns += guns;
    journal.note(|| Event::GunsManned { unit, hex, guns });
}

/// Leaves, in the hex where a unit stood, the guns that it can no longer serve or carry. It
/// belongs in the aftermath of any step that costs men.
pub(crate) fn abandon_guns(
    position: Res<Position>,
    mut units: Units<(&Condition, &Passage, &mut Strength)>,
    mut hexes: Hexes<&mut LooseGuns>,
    mut journal: ResMut<Journal>,
) {
    units.for_each_touched(|unit, (condition, passage, mut strength)| {
        let men_only = passage.voyage.is_some_and(|voyage| voyage.mode == Mode::WithoutEquipment);
        let kept =
            if men_only { 0 } else { served(position.rules(), strength.men, condition.state) };
        let excess = strength.guns.saturating_sub(kept);
        leave_guns(unit, position[unit].hex(), excess, &mut strength, &mut hexes, &mut journal);
    });
}

pub(crate) fn leave_guns(
    unit: UnitId,
    hex: Hex,
    most: u32,
    strength: &mut Strength,
    hexes: &mut Hexes<&mut LooseGuns>,
    journal: &mut Journal,
) {
    let guns = most.min(strength.guns);
    if guns > 0 {
        strength.guns -= guns;
        hexes.get(hex).0 += guns;
        journal.note(|| Event::GunsLeft { unit, hex, guns });
    }
}

fn guns(count: u32) -> String {
    format!("{count} gun{}", if count == 1 { "" } else { "s" })
}

impl Dispatch for event::GunsLeft {
    fn sentence(&self, scenario: &Scenario) -> String {
        format!(
            "{} leaves {} at {}.",
            scenario[self.unit].name,
            guns(self.guns),
            scenario.locate(self.hex)
        )
    }
}

impl Dispatch for event::GunsManned {
    fn sentence(&self, scenario: &Scenario) -> String {
        format!("{} mans {}.", scenario[self.unit].name, guns(self.guns))
    }
}

impl Dispatch for event::GunsWrecked {
    fn sentence(&self, scenario: &Scenario) -> String {
        format!("{} has {} wrecked.", scenario[self.unit].name, guns(self.guns))
    }
}
