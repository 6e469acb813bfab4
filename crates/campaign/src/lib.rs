//! Campaigns: battles fought one after another with one roster.
//!
//! Each battle is an ordinary scenario, drafted with the units that got there. So the rules know
//! nothing of campaigns but the choice of port, and every record stands alone. A campaign on a
//! map is in [`dots`].

pub mod dots;
mod muster;
mod order_of_battle;

use derive_more::Deref;
use skedaddle_files::{CampaignFile, Member, Playable, Problems, Record, ScenarioFile, Verdict};
use skedaddle_rules::{Arrival, Decimal, Men, Position, Side};

pub use muster::is_same;
use order_of_battle::entrance;

/// A file of any kind with a par: its own, or else one from games between veterans.
pub fn with_fair_par(file: Playable) -> Playable {
    match file {
        Playable::Battle(file) => file.with_par(skedaddle_ai::fair_par).into(),
        Playable::Dots(file) => file.with_par(dots::fair_par).into(),
    }
}

/// A campaign between two of its battles, or at its end.
#[derive(Debug, Clone, Deref)]
pub struct Campaign(CampaignFile);

impl Campaign {
    /// A record's campaign with its battle counted in, if it has one and the battle is over.
    pub fn of(record: &Record) -> Option<Self> {
        let campaign = record.scenario_file().campaign().filter(|_| record.last().clock.over)?;
        Some(Self::after(campaign, &record.position(usize::MAX)))
    }

    /// The name of the first battle not yet fought, if there is one.
    pub fn next_name(&self) -> Option<&str> {
        self.stages.get(self.fought.len()).map(|stage| &*stage.name)
    }

    /// A campaign once its battle has ended in this position.
    pub fn after(before: &CampaignFile, end: &Position) -> Self {
        let mut campaign = before.clone();
        let scenario = end.scenario();
        let score = end.snapshot().score;
        let waited = before.stages.get(before.fought.len()).map_or(0, |stage| stage.after);
        campaign.roster = muster::muster(&before.roster, waited, end);
        campaign.fought.push(Verdict {
            battle: scenario.name.clone(),
            withdrawing: scenario.withdrawing,
            score: score.total(),
            par: score.par,
        });
        Self(campaign)
    }

    /// Whether a unit gets to the next battle. One that has no way onto its map never does.
    pub fn arrival(&self, member: &Member) -> Arrival {
        let Some((stage, wait)) = self.stages.get(self.fought.len()).zip(member.wait) else {
            return Arrival::Never;
        };
        match stage.sequel().arrival(wait) {
            Arrival::InTime if stage.ids.contains(&member.formation.id.to_lowercase()) => {
                Arrival::InTime
            }
            arrival => {
                entrance(stage, member.formation.side, arrival).map_or(Arrival::Never, |_| arrival)
            }
        }
    }

    /// A side's men who are in time for the next battle, who are late, and who never come.
    pub fn arrivals(&self, side: Side) -> [Men; 3] {
        let mut men = [Men::NONE; 3];
        for member in self.roster.iter().filter(|member| member.formation.side == side) {
            men[self.arrival(member).place()] += member.formation.men;
        }
        men
    }

    /// The seed of a battle, from that of the one before.
    pub fn next_seed(seed: u64) -> u64 {
        seed.wrapping_add(1 << 32)
    }

    /// A side's leads over the battles so far, added up.
    pub fn lead(&self, side: Side) -> Decimal {
        self.fought.iter().map(|verdict| verdict.lead(side)).sum()
    }

    /// The side that leads by more than the margin of a draw.
    pub fn leader(&self) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.lead(side) > self.draw)
    }

    /// The first battle not yet fought, with the units that get to it.
    pub fn next_battle(&self) -> Result<ScenarioFile, Problems> {
        self.battle(&self.settings, |stage, draft| order_of_battle::enter(self, stage, draft))
    }
}
