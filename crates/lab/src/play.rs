//! Playing one game, or one campaign. It depends on its seed alone.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use skedaddle_ai::Gambit;
use skedaddle_campaign::Campaign;
use skedaddle_files::{
    Access, CampaignFile, Playable, Players, Problem, Problems, Record, ScenarioFile,
};
use skedaddle_referee::{Referee, Seat};
use skedaddle_rules::{Detail, Side, Snapshot, UnitId, dots};

use crate::bot::{Bot, Patience};
use crate::outcome::{Aftermath, Traces};
use crate::study::Variant;
use crate::{Outcome, Run, Study};

/// More orders in a half than this for each unit, and a commander is going round in circles.
const MOST_ORDERS_A_UNIT: usize = 100;

impl Study {
    /// Plays the first variant once, on this thread.
    pub fn play(&self, seed: u64) -> Result<Outcome, Problems> {
        let patience = Patience { limit: Run::PATIENCE, stop: &AtomicBool::new(false) };
        self.variants[0].play(&mut Kept::default(), seed, None, patience)
    }
}

/// What a game's record is called. A campaign's later battles are counted from 2.
pub fn record_name(seed: u64, battle: usize) -> String {
    if battle == 1 {
        format!("game-{seed:06}.jsonl")
    } else {
        format!("game-{seed:06}-{battle}.jsonl")
    }
}

/// The seed of the game whose record, or one of whose records, has a name.
pub fn seed_of(name: &str) -> Option<u64> {
    let seed: u64 = name.strip_prefix("game-")?.split(['-', '.']).next()?.parse().ok()?;
    (1..=CampaignFile::MOST_BATTLES).any(|battle| record_name(seed, battle) == name).then_some(seed)
}

/// What a thread keeps from one game of a variant to the next.
#[derive(Default)]
pub struct Kept {
    /// Making a game costs more than playing a small one.
    referee: Option<Referee>,
    bots: [Option<Bot>; 2],
    campaign: Option<dots::Game>,
}

impl Variant {
    pub fn play(
        &self,
        Kept { referee, bots, campaign }: &mut Kept,
        seed: u64,
        records: Option<(&Path, &Access)>,
        patience: Patience,
    ) -> Result<Outcome, Problems> {
        let record = |battle| {
            records.map(|(folder, access)| (folder.join(record_name(seed, battle)), access))
        };
        let first = match &self.file {
            Playable::Battle(file) => file,
            Playable::Dots(file) => {
                return crate::dots::play(file, &self.commanders, campaign, seed, record(1));
            }
        };
        let mut outcome = self.fight(first, referee, bots, seed, record(1), patience)?;
        let after = |file: &ScenarioFile, referee: &Option<Referee>| {
            Some(Campaign::after(file.campaign()?, referee.as_ref()?.game().position()))
        };
        let Some(mut campaign) = after(first, referee) else { return Ok(outcome) };

        let aftermath = Aftermath::of(&campaign, outcome.side);
        let mut seed = seed;
        while campaign.next_name().is_some()
            && outcome.forfeit.is_none()
            && !patience.stop.load(Ordering::Relaxed)
        {
            let file = campaign.next_battle()?;
            let fought = campaign.fought.len();
            seed = Campaign::next_seed(seed);
            let referee = &mut None;
            let later = self.fight(&file, referee, bots, seed, record(fought + 1), patience)?;
            outcome.orders += later.orders;
            outcome.checksum = outcome.checksum.rotate_left(7) ^ later.checksum;
            outcome.forfeit = later.forfeit;
            campaign = after(&file, referee).unwrap_or(campaign);
        }
        outcome.aftermath = Some(Aftermath { lead: campaign.lead(outcome.side), ..aftermath });
        let forfeited = outcome.forfeit.as_ref().map(|(side, _)| side.enemy());
        outcome.winner = forfeited.or(campaign.leader());
        Ok(outcome)
    }

    fn fight(
        &self,
        file: &ScenarioFile,
        kept: &mut Option<Referee>,
        bots: &mut [Option<Bot>; 2],
        seed: u64,
        place: Option<(PathBuf, &Access)>,
        patience: Patience,
    ) -> Result<Outcome, Problem> {
        let has_bot = self.commanders.iter().any(|entrant| !entrant.words().is_empty());
        let referee = if place.is_some() || has_bot {
            let [union, confederate] =
                self.commanders.each_ref().map(|entrant| Some(entrant.public_name()));
            kept.insert(Referee::new(Record::begin(file, seed, Players { union, confederate })))
        } else {
            let referee = kept.get_or_insert_with(|| Referee::unrecorded(file, Detail::Brief));
            referee.restart(&Snapshot::opening(&file.scenario), seed);
            referee
        };
        let mut player = |side: Side| {
            let kept = bots[side as usize].take();
            let entrant = &self.commanders[side as usize];
            let is_first = Arc::ptr_eq(&file.scenario, self.file.scenario());
            let gambit =
                if is_first { entrant.gambit(&file.scenario, side) } else { Ok(Gambit::default()) };
            let player = gambit.and_then(|gambit| entrant.sit(referee, side, seed, &gambit, kept));
            player.map_err(|cause| Problem::with_file(format!("the {side} commander"), cause))
        };
        let mut players = [player(Side::Union)?, player(Side::Confederate)?];

        let most = (file.scenario.formations.len() + 1) * MOST_ORDERS_A_UNIT;
        let mut traces = Traces::default();
        let mut orders = 0;
        let mut forfeit = None;
        let mut half = None;
        let mut this_half = 0;
        while !patience.stop.load(Ordering::Relaxed) {
            let position = referee.game().position();
            let Some(side) = position.to_act() else { break };
            let (clock, hour) = (position.clock(), position.hour());
            this_half = if half.replace(clock) == Some(clock) { this_half + 1 } else { 0 };
            let done = players[side as usize].order(referee, patience).and_then(|order| {
                if this_half >= most && side == clock.side {
                    return Err(format!("it gave {most} orders without ending its half"));
                }
                referee.submit(Seat::Side(side), order.clone().into()).map_err(|denial| {
                    let known = |unit: &UnitId| unit.index() < file.scenario.formations.len();
                    let words = if order.units().iter().all(known) {
                        order.write(&file.scenario)
                    } else {
                        format!("{order:?}")
                    };
                    format!("`{words}` is illegal: {denial}")
                })
            });
            if let Err(cause) = done {
                forfeit = Some((side, format!("in turn {} {cause}", clock.turn)));
                break;
            }
            traces.watch(referee.game().position(), hour, referee.game().events());
            orders += 1;
        }
        let mut outcome = Outcome::of_battle(referee.game().position(), seed, orders, traces);
        if let Some((side, _)) = forfeit {
            outcome.winner = Some(side.enemy());
            outcome.forfeit = forfeit;
        } else if referee.to_act().is_none() {
            *bots = players.map(|player| player.dismiss(referee));
        } else {
            // It was stopped, and does not count.
            return Ok(outcome);
        }
        place.map(|(path, access)| referee.record().save_computers(&path, access)).transpose()?;
        Ok(outcome)
    }
}
