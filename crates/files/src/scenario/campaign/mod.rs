//! A campaign as its file and its records hold it. What carries over from one battle to the next
//! is for `skedaddle-campaign` to work out.

mod read;

use serde::{Deserialize, Serialize};
use skedaddle_rules::{Decimal, Formation, Hex, HomePort, Scenario, Sequel, Side};

use super::units::{MOST_GUNS, MOST_MEN};
use crate::{Problem, Problems, ScenarioFile, Source};
pub(super) use read::open;

/// A campaign as it stood when one of its battles began.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct CampaignFile {
    /// Its title.
    pub name: String,
    /// One line, for lists.
    pub summary: String,
    /// Its battles, in order.
    pub stages: Vec<Stage>,
    /// The changes to the rules, which hold in every battle.
    pub settings: Vec<String>,
    /// The margin of a draw, from the first battle's rules.
    pub draw: Decimal,
    /// How the battles so far ended.
    pub fought: Vec<Verdict>,
    /// Every unit that has taken part so far.
    pub roster: Vec<Member>,
}

/// One battle of a campaign.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Stage {
    /// Its title.
    pub name: String,
    /// The scenario's text, as it is when played alone.
    scenario: String,
    /// How long it lasts.
    pub turns: u16,
    /// Its units' ids, in lower case.
    pub ids: Vec<String>,
    home_ports: Option<Vec<HomePort>>,
    par: Option<Decimal>,
    worth: Option<u32>,
    /// The campaign turns since the battle before.
    pub after: u8,
    /// The turn on which a unit enters if it is in time, one campaign turn late, and so on.
    pub entry_turns: Vec<u16>,
    /// By side, where it enters.
    pub entry: [Option<Hex>; 2],
}

impl Stage {
    /// When it is fought, as the battle before has to know it.
    pub fn sequel(&self) -> Sequel {
        Sequel { after: self.after, late: self.entry_turns.len().saturating_sub(1) as u8 }
    }
}

/// How one battle ended.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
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

/// A unit between two battles.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Member {
    /// The unit, with the men and guns that it has now.
    pub formation: Formation<String>,
    /// Its corps as it is written, or else its own name.
    pub corps: String,
    /// How it left its last battle.
    pub whereabouts: Whereabouts,
    /// The campaign turns until it could join a battle, unless it never can.
    pub wait: Option<u16>,
}

/// How a unit left its last battle.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Whereabouts {
    /// It marched away, or held the field.
    Marched,
    /// It went by sea.
    Sailed {
        /// Its home port.
        port: String,
        /// The campaign turns of its march from there.
        march: u8,
        /// The campaign turns for which it refits first.
        refit: u8,
    },
    /// Its men got away as stragglers, and have to be gathered.
    Scattered,
    /// It had not got away when the battle ended.
    LeftBehind,
    /// It was taken or destroyed.
    Lost,
}

impl CampaignFile {
    /// The most that one may have.
    pub const MOST_BATTLES: usize = 20;

    /// The first battle not yet fought, on the campaign's terms. `muster` may change the draft.
    pub fn battle(
        &self,
        settings: &[String],
        muster: impl FnOnce(&Stage, &mut Scenario),
    ) -> Result<ScenarioFile, Problems> {
        let [stage, later @ ..] = self.stages.get(self.fought.len()..).unwrap_or_default() else {
            return Err(Problem::with_file(&self.name, "no battle is left").into());
        };
        let alone =
            |settings| ScenarioFile::read(Source::new(&stage.name, &stage.scenario), settings);
        let mut draft = Scenario::clone(&alone(&[])?.scenario);
        draft.home_ports = stage.home_ports.clone().unwrap_or(draft.home_ports);
        draft.sequel = later.first().map(Stage::sequel).or(draft.sequel);
        draft.victory.par = stage.par.or(draft.victory.par);
        // The worth is fixed, so that each unit which fails to come costs its share of the score.
        let worth = u32::try_from(alone(&self.settings)?.scenario.worth()).ok();
        let worth = worth.filter(|_| !self.fought.is_empty());
        draft.victory.worth = stage.worth.or(worth).or(draft.victory.worth);
        muster(stage, &mut draft);
        let file = ScenarioFile::from_draft(&stage.name, &draft, settings)?;
        Ok(ScenarioFile { campaign: Some(self.clone().into()), ..file })
    }

    /// Whether one read from a record can be trusted not to overflow.
    pub(crate) fn is_sound(&self) -> bool {
        let small = |number: Decimal| number.thousandths().abs() < 1 << 50;
        self.fought.len() < self.stages.len()
            && self.stages.len() <= Self::MOST_BATTLES
            && self.fought.iter().all(|verdict| small(verdict.score) && small(verdict.par))
            && self.roster.iter().all(|Member { formation, .. }| {
                i64::from(formation.men.0) <= MOST_MEN && formation.guns <= MOST_GUNS
            })
            && self.roster.iter().map(|member| u64::from(member.formation.men.0)).sum::<u64>()
                <= u32::MAX.into()
    }
}
