//! The score: how much of its worth the withdrawing army has saved, out of 100.

use bevy_ecs::prelude::Resource;
use serde::{Deserialize, Serialize};

use crate::{Decimal, Men, Mode, Position, Scenario, Side, State, Status, Unit, UnitId};

/// The withdrawing side's score, part by part, as if the game ended now.
#[derive(Resource, Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Score {
    /// For men saved with their equipment.
    pub with_equipment: Decimal,
    /// For men saved without it.
    pub without_equipment: Decimal,
    /// For men who skedaddled or left routed.
    pub stragglers: Decimal,
    /// For guns and trains saved, less trains taken.
    pub guns_and_trains: Decimal,
    /// For what is still on the map or to come.
    pub left_behind: Decimal,
    /// For the pursuer's losses.
    pub inflicted: Decimal,
    /// For the scenario's own aims.
    pub aims: Decimal,
    /// The score to beat.
    pub par: Decimal,
    /// The winner, once the game is over and unless it is drawn.
    pub winner: Option<Side>,
}

/// Where one side's men are.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Tally {
    /// All that it started with, and was promised.
    pub all: Men,
    /// Saved with their equipment.
    pub with_equipment: Men,
    /// Saved without it.
    pub without_equipment: Men,
    /// Skedaddled, or left routed.
    pub stragglers: Men,
    /// On the map or to come.
    pub in_play: Men,
    /// The part of those that is yet to arrive.
    #[serde(skip)]
    pub awaited: Men,
    /// Taken prisoner.
    pub captured: Men,
    /// Killed or wounded.
    pub fallen: Men,
}

impl Tally {
    /// Counts a side in a snapshot's rows.
    pub fn of(scenario: &Scenario, units: &[Unit], side: Side) -> Self {
        let mut tally = Self::default();
        for id in scenario.army(side) {
            let unit = &units[id.index()];
            tally.all += scenario[id].men;
            tally.captured += unit.strength.captured;
            tally.fallen += unit.strength.fallen;
            if unit.place.status == Status::Awaited {
                tally.awaited += unit.men();
            }
            *match Outcome::of(unit) {
                Outcome::WithEquipment => &mut tally.with_equipment,
                Outcome::WithoutEquipment => &mut tally.without_equipment,
                Outcome::Stragglers => &mut tally.stragglers,
                Outcome::InPlay | Outcome::Lost => &mut tally.in_play,
            } += unit.men();
        }
        tally
    }

    /// All who have got away.
    pub fn saved(&self) -> Men {
        self.with_equipment + self.without_equipment + self.stragglers
    }

    /// Those in play who have arrived.
    pub fn on_map(&self) -> Men {
        Men(self.in_play.0 - self.awaited.0)
    }

    /// All who are captured, killed or wounded.
    pub fn lost(&self) -> Men {
        self.captured + self.fallen
    }
}

enum Outcome {
    WithEquipment,
    WithoutEquipment,
    Stragglers,
    InPlay,
    Lost,
}

impl Outcome {
    fn of(unit: &Unit) -> Self {
        let men_only =
            unit.passage.voyage.is_some_and(|voyage| voyage.mode == Mode::WithoutEquipment);
        match unit.place.status {
            Status::OnMap | Status::Awaited | Status::Hidden => Self::InPlay,
            Status::Surrendered | Status::Destroyed => Self::Lost,
            _ if unit.state() == State::Routed => Self::Stragglers,
            _ if men_only => Self::WithoutEquipment,
            _ => Self::WithEquipment,
        }
    }
}

/// From men times per cent.
fn points(part: i64, worth: i64) -> Decimal {
    Decimal::from_thousandths((i128::from(part) * 1000 / i128::from(worth)) as i64)
}

/// What a unit counts for, in men times per cent: as men with equipment, without it and straggling,
/// as guns and trains, and as left behind.
fn credit(scenario: &Scenario, id: UnitId, unit: &Unit) -> [i64; 5] {
    let table = &scenario.rules.score;
    let men = i64::from(unit.men().0);
    let kit = scenario.materiel(id, unit.strength.guns);
    match Outcome::of(unit) {
        Outcome::WithEquipment => {
            let percent = i64::from(if unit.state() == State::Good {
                table.good_order
            } else {
                table.disordered
            });
            [men * percent, 0, 0, kit * percent, 0]
        }
        Outcome::WithoutEquipment => [0, men * i64::from(table.without_equipment), 0, 0, 0],
        Outcome::Stragglers => [0, 0, men * i64::from(table.stragglers), 0, 0],
        Outcome::InPlay => [0, 0, 0, 0, (men + kit) * i64::from(table.left_behind)],
        Outcome::Lost => [0, 0, 0, -kit * i64::from(table.train_taken), 0],
    }
}

impl Score {
    pub(crate) fn of(scenario: &Scenario, units: &[Unit], aims: Decimal) -> Self {
        let table = &scenario.rules.score;
        let each =
            scenario.army(scenario.withdrawing).map(|id| credit(scenario, id, &units[id.index()]));
        let [equipped, bare, stragglers, materiel, left] =
            each.fold([0; 5], |sums, parts| std::array::from_fn(|part| sums[part] + parts[part]));
        let inflicted = Tally::of(scenario, units, scenario.withdrawing.enemy()).lost();
        let worth = scenario.worth();
        let points = |part| points(part, worth);
        Self {
            with_equipment: points(equipped),
            without_equipment: points(bare),
            stragglers: points(stragglers),
            guns_and_trains: points(materiel),
            left_behind: points(left),
            inflicted: points(i64::from(inflicted.0) * i64::from(table.inflicted)),
            aims,
            par: scenario.par(),
            winner: None,
        }
    }

    /// Each part with its name, for reports.
    pub fn parts(&self) -> [(&'static str, Decimal); 7] {
        [
            ("Men saved with equipment", self.with_equipment),
            ("Men saved without equipment", self.without_equipment),
            ("Stragglers", self.stragglers),
            ("Guns and trains", self.guns_and_trains),
            ("Left on the map", self.left_behind),
            ("Losses inflicted", self.inflicted),
            ("Ground held", self.aims),
        ]
    }

    /// The side that it would make the winner.
    pub(crate) fn leader(&self, scenario: &Scenario) -> Option<Side> {
        let lead = self.total() - self.par;
        let side = scenario.withdrawing;
        let leader = if lead > Decimal::ZERO { side } else { side.enemy() };
        (lead.thousandths().abs() > scenario.rules.score.draw.thousandths()).then_some(leader)
    }

    /// The sum of the parts.
    pub fn total(&self) -> Decimal {
        self.parts().into_iter().map(|(_, points)| points).sum()
    }
}

impl Position {
    /// The score as if the game ended now. A snapshot's is as the last turn ended.
    pub fn score_now(&self) -> Score {
        Score::of(self.scenario(), &self.snapshot().units, self.snapshot().score.aims)
    }

    /// One withdrawing unit's part in that.
    pub fn credit_for(&self, unit: UnitId) -> Decimal {
        points(
            credit(self.scenario(), unit, &self[unit]).into_iter().sum(),
            self.scenario().worth(),
        )
    }

    /// The points for those of the pursuer's losses that it holds.
    pub(crate) fn credit_for_losses(&self) -> Decimal {
        let scenario = self.scenario();
        let lost = self.tally(scenario.withdrawing.enemy()).lost();
        points(i64::from(lost.0) * i64::from(scenario.rules.score.inflicted), scenario.worth())
    }

    /// Where one side's men are.
    pub fn tally(&self, side: Side) -> Tally {
        Tally::of(self.scenario(), &self.snapshot().units, side)
    }
}
