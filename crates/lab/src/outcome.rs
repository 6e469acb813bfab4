//! What one game came to, and the watch that is kept on it as it goes.

use serde::{Deserialize, Serialize};
use skedaddle_campaign::Campaign;
use skedaddle_rules::{
    Arm, Decimal, Event, Hex, Men, Position, Scenario, Score, Side, SiteId, Tally, Unit, UnitId,
};

use crate::dots::Footprints;
use crate::incident::Incident;
use crate::statistics::Counts;

/// The end of one game. For a campaign, the score and the tallies are its first battle's.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Outcome {
    /// Its seed, from which it can be had again.
    pub seed: u64,
    /// Who won, unless it was drawn.
    pub winner: Option<Side>,
    /// The withdrawing side's score.
    pub score: Decimal,
    /// Where the withdrawing side's men ended.
    pub withdrawing: Tally,
    /// Where the pursuer's did.
    pub pursuer: Tally,
    /// The side that forfeited, and why.
    pub forfeit: Option<(Side, String)>,
    pub(crate) side: Side,
    pub(crate) orders: u64,
    pub(crate) checksum: u64,
    /// The men away when the first night ended, if one did.
    pub(crate) away_by_dawn: Option<Men>,
    /// Those saved, and those that the side began with.
    pub(crate) guns: [u32; 2],
    pub(crate) trains: [u32; 2],
    pub(crate) aftermath: Option<Aftermath>,
    pub(crate) traces: Traces,
}

/// What the rest of a campaign came to, for the side that withdrew first.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Aftermath {
    pub in_time: Men,
    pub late: Men,
    pub lead: Decimal,
}

/// The counts that simply add up from game to game. The maps are of the withdrawing side.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Traces {
    pub incidents: Counts<Incident>,
    pub retreat_steps: Counts<[Hex; 2]>,
    pub men_lost: Counts<Hex>,
    pub men_shipped: Counts<SiteId>,
    /// In thousandths.
    pub points_shipped: Counts<SiteId>,
    /// By the hour from the start at which they went.
    pub away_at: Counts<u32>,
    pub lost_at: Counts<u32>,
    /// Only on a map of dots.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub footprints: Option<Footprints>,
}

impl Traces {
    pub fn merge(&mut self, other: &Self) {
        self.incidents.merge(&other.incidents);
        self.retreat_steps.merge(&other.retreat_steps);
        self.men_lost.merge(&other.men_lost);
        self.men_shipped.merge(&other.men_shipped);
        self.points_shipped.merge(&other.points_shipped);
        self.away_at.merge(&other.away_at);
        self.lost_at.merge(&other.lost_at);
        other
            .footprints
            .iter()
            .for_each(|more| self.footprints.get_or_insert_default().merge(more));
    }

    /// Takes note of an order's events. It was given in the turn that began at `hour`.
    pub fn watch(&mut self, after: &Position, hour: u32, events: &[Event]) {
        let scenario = after.scenario();
        let ours = |unit: UnitId| scenario[unit].side == scenario.withdrawing;
        for event in events {
            Incident::each_in(event, scenario.calendar.is_night_hour(hour), |incident| {
                self.incidents.add(incident, 1);
            });
            let mut lose = |unit: UnitId, hex: Hex, men: Men| {
                if ours(unit) && men > Men::NONE {
                    self.men_lost.add(hex, men.0.into());
                    self.lost_at.add(hour + 1, men.0.into());
                }
            };
            match *event {
                Event::Lost { unit, hex, fallen, captured } => lose(unit, hex, fallen + captured),
                Event::Surrendered { unit, hex, captured }
                | Event::Destroyed { unit, hex, captured } => lose(unit, hex, captured),
                Event::Skedaddled { ref units, .. } => {
                    for &(unit, men) in units {
                        lose(unit, after[unit].hex(), men);
                    }
                }
                Event::Retreated { ref units, from, ref legs, .. } => {
                    let dearest =
                        legs.iter().max_by_key(|leg| leg.loss_steps).map_or(from, |leg| leg.hex);
                    for &(unit, men) in units {
                        lose(unit, dearest, men);
                    }
                    let ends = legs
                        .iter()
                        .map(|leg| leg.hex)
                        .filter(|_| units.iter().any(|&(unit, _)| ours(unit)));
                    for (a, b) in std::iter::once(from).chain(ends.clone()).zip(ends) {
                        self.retreat_steps.add([a.min(b), a.max(b)], 1);
                    }
                }
                Event::Sailed { unit, site, mode, .. } => {
                    self.men_shipped.add(site, after[unit].men().0.into());
                    self.points_shipped
                        .add(site, after.shipping_cost(unit, mode).thousandths() as u64);
                }
                _ => {}
            }
        }
    }
}

impl Outcome {
    /// The battles that were fought in it, if it was a campaign on dots.
    pub fn battles(&self) -> Option<u64> {
        self.traces.footprints.as_ref().map(Footprints::battles)
    }

    pub(crate) fn of_battle(end: &Position, seed: u64, orders: u64, traces: Traces) -> Self {
        let snapshot = end.snapshot();
        Self::of(
            (end.scenario(), &snapshot.units, snapshot.score),
            snapshot.checksum(),
            seed,
            orders,
            traces,
        )
    }

    pub(crate) fn of(
        (scenario, units, score): (&Scenario, &[Unit], Score),
        checksum: u64,
        seed: u64,
        orders: u64,
        mut traces: Traces,
    ) -> Self {
        let side = scenario.withdrawing;
        let calendar = &scenario.calendar;
        let mut guns = [0; 2];
        let mut trains = [0; 2];
        for id in scenario.army(side) {
            let unit = &units[id.index()];
            let is_train = scenario[id].arm == Arm::Train;
            let saved = u32::from(unit.place.status.got_away());
            guns = [guns[0] + unit.strength.guns * saved, guns[1] + scenario[id].guns];
            trains = [trains[0] + u32::from(is_train) * saved, trains[1] + u32::from(is_train)];
            if let Some(hour) = unit.place.left_at {
                traces.away_at.add(hour, unit.men().0.into());
            }
        }
        let is_dawn =
            |&hour: &u32| calendar.is_night_hour(hour - 1) && !calendar.is_night_hour(hour);
        let away_by = |hour| Men(traces.away_at.up_to(&hour) as u32);
        Self {
            seed,
            winner: score.winner,
            score: score.total(),
            withdrawing: Tally::of(scenario, units, side),
            pursuer: Tally::of(scenario, units, side.enemy()),
            forfeit: None,
            side,
            orders,
            checksum,
            away_by_dawn: (1..=calendar.hours().min(calendar.day())).find(is_dawn).map(away_by),
            guns,
            trains,
            aftermath: None,
            traces,
        }
    }
}

impl Aftermath {
    /// From a campaign as it stands after its first battle.
    pub fn of(campaign: &Campaign, side: Side) -> Self {
        let [in_time, late, _] = campaign.arrivals(side);
        Self { in_time, late, lead: campaign.lead(side) }
    }
}
