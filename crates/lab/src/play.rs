//! Playing one game, or one campaign. It depends on its seed alone.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use skedaddle_files::{
    Access, Campaign, Players, Problem, Problems, Record, ScenarioFile, write_order,
};
use skedaddle_rules::{Detail, Game, Side, Snapshot};

use crate::bot::{Bot, Patience};
use crate::entrant::Seat;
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
    (1..=Campaign::MOST_BATTLES).any(|battle| record_name(seed, battle) == name).then_some(seed)
}

/// What a thread keeps from one game of a variant to the next.
#[derive(Default)]
pub struct Kept {
    /// Making a game costs more than playing a small one.
    game: Option<Game>,
    bots: [Option<Bot>; 2],
}

impl Variant {
    pub fn play(
        &self,
        Kept { game, bots }: &mut Kept,
        seed: u64,
        records: Option<(&Path, &Access)>,
        patience: Patience,
    ) -> Result<Outcome, Problems> {
        let record = |battle| {
            records.map(|(folder, access)| (folder.join(record_name(seed, battle)), access))
        };
        let game = game.get_or_insert_with(|| Game::new(self.file.scenario.clone(), seed));
        game.restore(&Snapshot::opening(&self.file.scenario));
        let mut outcome = self.fight(&self.file, game, bots, seed, record(1), patience)?;
        let Some(mut campaign) =
            self.file.campaign().map(|campaign| campaign.after(game.position()))
        else {
            return Ok(outcome);
        };
        let aftermath = Aftermath::of(&campaign, outcome.side);
        let mut seed = seed;
        while campaign.next_name().is_some()
            && outcome.forfeit.is_none()
            && !patience.stop.load(Ordering::Relaxed)
        {
            let file = campaign.next_battle()?;
            let fought = campaign.fought().len();
            seed = Campaign::next_seed(seed);
            let game = &mut Game::new(file.scenario.clone(), seed);
            let later = self.fight(&file, game, bots, seed, record(fought + 1), patience)?;
            outcome.orders += later.orders;
            outcome.checksum = outcome.checksum.rotate_left(7) ^ later.checksum;
            outcome.forfeit = later.forfeit;
            campaign = campaign.after(game.position());
        }
        outcome.aftermath = Some(Aftermath { lead: campaign.lead(outcome.side), ..aftermath });
        let forfeited = outcome.forfeit.as_ref().map(|(side, _)| side.enemy());
        outcome.winner = forfeited.or(campaign.leader());
        Ok(outcome)
    }

    fn fight(
        &self,
        file: &ScenarioFile,
        game: &mut Game,
        bots: &mut [Option<Bot>; 2],
        seed: u64,
        place: Option<(PathBuf, &Access)>,
        patience: Patience,
    ) -> Result<Outcome, Problem> {
        let mut seat = |side: Side| {
            let seat = self.commanders[side as usize].take_seat(
                file,
                side,
                seed,
                bots[side as usize].take(),
            );
            seat.map_err(|cause| Problem::with_file(format!("the {side} commander"), cause))
        };
        let mut seats = [seat(Side::Union)?, seat(Side::Confederate)?];
        let [union, confederate] =
            self.commanders.each_ref().map(|entrant| Some(entrant.to_string()));
        let mut record =
            place.as_ref().map(|_| Record::begin(file, seed, Players { union, confederate }));
        game.reseed(seed);
        let has_bot = seats.iter().any(|seat| matches!(seat, Seat::Program(_)));
        game.keep_events(if record.is_some() || has_bot { Detail::Full } else { Detail::Brief });

        let most = (file.scenario.formations.len() + 1) * MOST_ORDERS_A_UNIT;
        let mut traces = Traces::default();
        let mut orders = 0;
        let mut forfeit = None;
        let mut half = None;
        let mut this_half = 0;
        while !patience.stop.load(Ordering::Relaxed) {
            let position = game.view();
            let Some(side) = position.to_act() else { break };
            let seat = &mut seats[side as usize];
            let clock = position.clock();
            let hour = position.hour();
            this_half = if half.replace(clock) == Some(clock) { this_half + 1 } else { 0 };
            let done = seat.order(position, patience).and_then(|order| {
                if this_half >= most && side == clock.side {
                    return Err(format!("it gave {most} orders without ending its half"));
                }
                let applied = match &mut record {
                    Some(record) => record.apply(game, &order, seat.new_roles()),
                    None => game.apply(&order),
                };
                applied.map_err(|refusal| {
                    let known = order
                        .units()
                        .iter()
                        .all(|unit| unit.index() < file.scenario.formations.len());
                    let words = if known {
                        write_order(&order, &file.scenario)
                    } else {
                        format!("{order:?}")
                    };
                    format!("`{words}` is illegal: {refusal}")
                })
            });
            if let Err(cause) = done {
                forfeit = Some((side, format!("in turn {} {cause}", clock.turn)));
                break;
            }
            traces.watch(game.position(), hour, game.events());
            for seat in &mut seats {
                if let Seat::Program(player) = seat {
                    player.watch(game);
                }
            }
            orders += 1;
        }
        let mut outcome = Outcome::of(game.position(), seed, orders, traces);
        if let Some((side, _)) = forfeit {
            outcome.winner = Some(side.enemy());
            outcome.forfeit = forfeit;
        } else if game.position().clock().over {
            *bots = seats.map(|seat| seat.dismiss(game.position()));
        } else {
            // It was stopped, and does not count.
            return Ok(outcome);
        }
        record
            .zip(place)
            .map(|(record, (path, access))| record.save_computers(&path, access))
            .transpose()?;
        Ok(outcome)
    }
}
