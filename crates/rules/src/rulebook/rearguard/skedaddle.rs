//! How a trapped rearguard gives up: by surrender, or every man for himself.

use crate::engine::prelude::*;
use crate::rulebook::combat::Blow;
use crate::{
    Activity, Condition, Decision, Men, Order, Place, Progress, Rearguard, State, Status, Strength,
};

impl Position {
    /// The men that a unit would lose in a skedaddle if the die showed `die`.
    pub fn skedaddle_loss(&self, unit: UnitId, die: u8) -> Men {
        self.scenario().castings_taken(unit, die).min(self[unit].men())
    }
}

impl Scenario {
    /// The men in the castings that a skedaddle's die takes from a unit's regiments.
    pub(crate) fn castings_taken(&self, unit: UnitId, die: u8) -> Men {
        self.rules.rearguard.casting.times(u32::from(self[unit].regiments) * u32::from(die))
    }
}

impl Rearguard {
    /// The pursuers who would lose a march to its surrender.
    pub fn captors(&self, position: &Position) -> Vec<UnitId> {
        let near = |id: UnitId| {
            let beside =
                |&own: &UnitId| position.map().link(position[own].hex(), position[id].hex());
            self.units.iter().any(|own| beside(own).is_some())
        };
        let pursuers = position.on_map(position.scenario().withdrawing.enemy());
        pursuers.filter(|&id| near(id) && !position.is_token(&self.units, &[id])).collect()
    }

    /// The decision to give up, if it is trapped.
    pub(crate) fn spring(self, position: &Position, journal: &mut Journal) -> Option<Step> {
        let trap = self.trap(position)?;
        journal.note(|| Event::Trapped { units: self.units.clone(), trap });
        Some(Step::Decide(Decision::GiveUp { units: self.units, trap }))
    }
}

/// Makes one trapped rearguard give up, and then looks again, since its going may trap another.
pub(super) fn spring_traps(
    position: Res<Position>,
    mut agenda: ResMut<Agenda>,
    mut journal: ResMut<Journal>,
) {
    let mut rearguards = position.rearguards().into_iter();
    if let Some(give_up) =
        rearguards.find_map(|rearguard| rearguard.spring(&position, &mut journal))
    {
        agenda.next([give_up, Step::SpringTraps]);
    }
}

/// The two ways of giving up, the default first.
pub(crate) fn answers(unit: UnitId) -> Vec<Order> {
    vec![Order::Skedaddle(unit), Order::Surrender(unit)]
}

fn may_give_up(position: &Position, unit: UnitId) -> Result<(), Refusal> {
    let rearguard = position.rearguard(unit).ok_or(Refusal::NotPosted)?;
    rearguard.trap(position).map(drop).ok_or(Refusal::NotTrapped)
}

impl UnitOrderRule for order::Skedaddle {
    const WORD: &str = "skedaddle";
    const TITLE: &str = "Skedaddle";

    fn bears_on(position: &Position, unit: UnitId) -> bool {
        may_give_up(position, unit).is_ok()
    }

    fn check(position: &Position, unit: UnitId) -> Result<(), Refusal> {
        may_give_up(position, unit)
    }
}

pub(super) fn skedaddle(
    order: Current<order::Skedaddle>,
    position: Res<Position>,
    mut dice: ResMut<Dice>,
    mut units: Units<(&mut Place, &mut Strength, &mut Condition)>,
    mut journal: ResMut<Journal>,
) {
    let rearguard = Rearguard::around(&position, order.unit).units;
    let die = dice.d6(Roll::Skedaddle(rearguard[0]));
    let losses = rearguard.iter().map(|&id| (id, position.skedaddle_loss(id, die)));
    journal.note(|| Event::Skedaddled { units: losses.clone().collect(), die });
    for (id, loss) in losses {
        let (mut place, mut strength, mut condition) = units.get(id);
        strength.capture(loss);
        condition.state = State::Routed;
        place.leave(Status::Skedaddled, position.hour());
    }
}

impl UnitOrderRule for order::Surrender {
    const WORD: &str = "surrender";
    const TITLE: &str = "Surrender";

    fn bears_on(position: &Position, unit: UnitId) -> bool {
        may_give_up(position, unit).is_ok()
    }

    fn check(position: &Position, unit: UnitId) -> Result<(), Refusal> {
        may_give_up(position, unit)
    }
}

/// Rounding up the prisoners costs the pursuers beside it their next march.
pub(super) fn surrender(
    order: Current<order::Surrender>,
    position: Res<Position>,
    mut units: Units<&mut Activity>,
    mut blows: MessageWriter<Blow>,
    mut journal: ResMut<Journal>,
) {
    let rearguard = Rearguard::around(&position, order.unit);
    let captors = rearguard.captors(&position);
    // In their own half, its end would pay off one march at once.
    let marches = if position.clock().side == position.scenario().withdrawing { 1 } else { 2 };
    for &captor in &captors {
        let mut activity = units.get(captor);
        activity.driven = activity.driven.max(position.allowance(captor) * marches);
        activity.progress = if activity.progress == Progress::Pursuing {
            Progress::Fought
        } else {
            activity.progress
        };
    }
    if !captors.is_empty() {
        journal.note(|| Event::Detained { units: captors });
    }
    blows.write_batch(rearguard.units.into_iter().map(Blow::Surrender));
}

impl Dispatch for event::Detained {
    fn sentence(&self, scenario: &Scenario) -> String {
        format!(
            "{} to round up prisoners, at the cost of a march.",
            scenario.clause(&self.units, "stop")
        )
    }

    fn fits(&self, _: &Scenario) -> bool {
        !self.units.is_empty()
    }
}

impl Dispatch for event::Trapped {
    fn sentence(&self, scenario: &Scenario) -> String {
        format!(
            "The rearguard of {} is {}, and must give up.",
            scenario.names(&self.units),
            self.trap
        )
    }

    fn fits(&self, _: &Scenario) -> bool {
        !self.units.is_empty()
    }
}

impl Dispatch for event::Skedaddled {
    fn sentence(&self, scenario: &Scenario) -> String {
        let (units, losses): (Vec<UnitId>, Vec<Men>) = self.units.iter().copied().unzip();
        let skedaddle = scenario.clause(&units, "skedaddle");
        let captured: Men = losses.into_iter().sum();
        format!(
            "{skedaddle} (die {}): {} taken, and the rest scatter.",
            self.die,
            captured.counted()
        )
    }

    fn fits(&self, _: &Scenario) -> bool {
        !self.units.is_empty()
    }
}

impl crate::Rules {
    /// Men as the nearest number of castings.
    pub fn castings(&self, men: Men) -> u32 {
        let casting = self.rearguard.casting.0.max(1);
        (men.0 + casting / 2) / casting
    }

    /// The same, but a unit that has any men keeps a casting.
    pub fn castings_left(&self, men: Men) -> u32 {
        self.castings(men).max(men.0.min(1))
    }
}
