//! Campaigns: battles fought one after another with one roster.
//!
//! Each battle is an ordinary scenario, whose text is rewritten to hold the units that got there.
//! So the rules know nothing of campaigns but the choice of port, and every record stands alone.

mod read;
mod rewrite;
mod roster;

use serde::{Deserialize, Serialize};
use skedaddle_rules::{Arrival, Decimal, Hex, HomePort, Men, Position, Sequel, Side};

use crate::{Problem, Problems, ScenarioFile, Source};
pub(crate) use read::{is_campaign, open};
pub(crate) use roster::take_guns;
pub use roster::{Member, Whereabouts};

/// A campaign as it stood when one of its battles began.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Campaign {
    name: String,
    summary: String,
    #[serde(rename = "stages")]
    engagements: Vec<Engagement>,
    /// The changes to the rules, which hold in every battle.
    settings: Vec<String>,
    /// The margin of a draw, from the first battle's rules.
    draw: Decimal,
    fought: Vec<Verdict>,
    roster: Vec<Member>,
}

/// One battle of a campaign file.
#[derive(Debug, Clone, Serialize, Deserialize)]
struct Engagement {
    name: String,
    /// The scenario's text, as it is when played alone.
    scenario: String,
    /// Its turns, and its units' ids in lower case.
    turns: u16,
    ids: Vec<String>,
    home_ports: Option<Vec<HomePort>>,
    par: Option<Decimal>,
    worth: Option<u32>,
    /// The campaign turns since the battle before.
    after: u8,
    /// The turn on which a unit enters if it is in time, one campaign turn late, and so on.
    entry_turns: Vec<u16>,
    entry: [Option<Hex>; 2],
}

/// How one battle ended.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Verdict {
    /// The battle's name.
    pub battle: String,
    /// The side whose score it is.
    pub withdrawing: Side,
    /// What that side scored.
    pub score: Decimal,
    /// What it had to beat.
    pub par: Decimal,
}

impl Verdict {
    /// How far a side came out ahead.
    pub fn lead(&self, side: Side) -> Decimal {
        if side == self.withdrawing { self.score - self.par } else { self.par - self.score }
    }
}

impl Engagement {
    /// Where and when a reinforcement enters, if it can before the battle ends.
    fn entrance(&self, side: Side, arrival: Arrival) -> Option<(Hex, u16)> {
        let late = match arrival {
            Arrival::InTime => 0,
            Arrival::Late(turns) => usize::from(turns),
            Arrival::Never => return None,
        };
        self.entry[side as usize]
            .zip(self.entry_turns.get(late).copied().filter(|&turn| turn <= self.turns))
    }

    fn sequel(&self) -> Sequel {
        Sequel { after: self.after, late: self.entry_turns.len().saturating_sub(1) as u8 }
    }
}

impl Campaign {
    /// The most that one may have.
    pub const MOST_BATTLES: usize = 20;

    /// Its title.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// One line, for lists.
    pub fn summary(&self) -> &str {
        &self.summary
    }

    /// Its battles' names, in order.
    pub fn battles(&self) -> impl Iterator<Item = &str> {
        self.engagements.iter().map(|engagement| engagement.name.as_str())
    }

    /// How the battles so far ended.
    pub fn fought(&self) -> &[Verdict] {
        &self.fought
    }

    /// The name of the first battle not yet fought, if there is one.
    pub fn next_name(&self) -> Option<&str> {
        self.battles().nth(self.fought.len())
    }

    /// The campaign once its battle has ended in this position.
    pub fn after(&self, end: &Position) -> Self {
        let mut campaign = self.clone();
        let scenario = end.scenario();
        let score = end.snapshot().score;
        let waited =
            self.engagements.get(self.fought.len()).map_or(0, |engagement| engagement.after);
        campaign.roster = roster::muster(&self.roster, waited, end);
        campaign.fought.push(Verdict {
            battle: scenario.name.clone(),
            withdrawing: scenario.withdrawing,
            score: score.total(),
            par: score.par,
        });
        campaign
    }

    /// Every unit that has taken part so far.
    pub fn roster(&self) -> &[Member] {
        &self.roster
    }

    /// Whether a unit gets to the next battle. One that has no way onto its map never does.
    pub fn arrival(&self, member: &Member) -> Arrival {
        let Some((engagement, wait)) = self.engagements.get(self.fought.len()).zip(member.wait)
        else {
            return Arrival::Never;
        };
        match engagement.sequel().arrival(wait) {
            Arrival::InTime if engagement.ids.contains(&member.formation.id.to_lowercase()) => {
                Arrival::InTime
            }
            arrival => engagement
                .entrance(member.formation.side, arrival)
                .map_or(Arrival::Never, |_| arrival),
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
        self.battle_with(&self.settings)
    }

    fn battle_with(&self, settings: &[String]) -> Result<ScenarioFile, Problems> {
        let fail = |cause| Problem::with_file(&self.name, cause);
        let engagement =
            self.engagements.get(self.fought.len()).ok_or_else(|| fail("no battle is left"))?;
        let alone = ScenarioFile::read(
            Source::new(&engagement.name, &engagement.scenario),
            &self.settings,
        )?;
        let text = rewrite::battle(self, engagement, &alone)
            .ok_or_else(|| fail("a scenario is laid out in a way that cannot be rewritten"))?;
        let file = ScenarioFile::read(Source::new(&engagement.name, &text), settings)?;
        Ok(ScenarioFile { campaign: Some(self.clone().into()), ..file })
    }

    /// Whether one read from a record can be trusted not to overflow.
    pub(crate) fn is_sound(&self) -> bool {
        let small = |number: Decimal| number.thousandths().abs() < 1 << 50;
        self.fought.len() < self.engagements.len()
            && self.engagements.len() <= Self::MOST_BATTLES
            && self.fought.iter().all(|verdict| small(verdict.score) && small(verdict.par))
            && self.roster.iter().all(Member::is_sound)
            && self.roster.iter().map(|member| u64::from(member.formation.men.0)).sum::<u64>()
                <= u32::MAX.into()
    }
}
