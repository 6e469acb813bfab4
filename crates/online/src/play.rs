//! One battle, linked battles or a campaign on dots, as one thing that goes from battle to battle.

use std::sync::Arc;

use skedaddle_ai::Skill;
use skedaddle_campaign::Campaign;
use skedaddle_files::dots::{Outlook, SeatRecord};
use skedaddle_files::{Lines, Playable, Players, Record, Recorded, Verdict};
use skedaddle_referee::{Referee, Resting, dots};
use skedaddle_rules::{Clock, Event, Side};

use crate::{Battles, Denial, Outcome, Seat, Spares};

pub struct Play {
    pub map: Option<Map>,
    /// The battles that lie behind.
    pub fought: Vec<Arc<Record>>,
    /// The one that is open. With no map there always is one, even at the end.
    pub battle: Option<Referee>,
}

pub struct Map {
    pub referee: dots::Referee,
    pub told: [SeatRecord; 4],
}

impl Map {
    fn new(record: skedaddle_files::dots::Record) -> Self {
        let outlook = |seat: Seat| match seat.side() {
            Some(side) => Outlook::Side(side),
            None if seat == Seat::Umpire => Outlook::Umpire,
            None => Outlook::Onlooker,
        };
        let told = Seat::ALL.map(|seat| SeatRecord::of(&record, outlook(seat)));
        Self { referee: dots::Referee::new(record), told }
    }

    /// The campaign as a seat knows it.
    pub fn told(&mut self, seat: Seat) -> &SeatRecord {
        self.told[seat as usize].follow(self.referee.record());
        &self.told[seat as usize]
    }
}

impl Play {
    /// From the records that [`files`](Self::files) gave.
    pub fn new(records: Vec<Recorded>, spares: &Spares) -> Option<Self> {
        let mut battles = Vec::new();
        for record in records {
            match record {
                Recorded::Battle(record) => battles.push(record),
                Recorded::Dots(record) => {
                    let fought = record.entries().iter().filter_map(|entry| entry.battle.clone());
                    let (fought, battle) = (fought.collect(), record.battle().cloned());
                    let (battle, map) = (battle.map(Referee::new), Some(Map::new(record)));
                    return Some(Self { map, fought, battle });
                }
            }
        }
        let battle = Some(spares.wake(Resting::new(battles.pop()?)));
        Some(Self { map: None, fought: battles.into_iter().map(Arc::new).collect(), battle })
    }

    /// What has to be stored: a campaign's one record, or else each battle's.
    pub fn files(&self) -> Vec<&dyn Lines> {
        match &self.map {
            Some(map) => vec![map.referee.record()],
            None => self.records().map(|record| record as _).collect(),
        }
    }

    /// Those of its battles so far.
    pub fn records(&self) -> impl DoubleEndedIterator<Item = &Record> {
        self.fought.iter().map(|record| &**record).chain(self.battle.as_ref().map(Referee::record))
    }

    /// How many battles have begun.
    pub fn battles(&self) -> usize {
        self.fought.len() + usize::from(self.battle.is_some())
    }

    /// What it began from, with its seed.
    pub fn start(&self) -> Option<(Playable, u64)> {
        Some(if let Some(record) = self.map.as_ref().map(|map| map.referee.record()) {
            (record.file().clone().into(), record.first_seed())
        } else {
            let first = self.records().next()?;
            (first.scenario_file().clone().into(), first.first_seed())
        })
    }

    pub fn has_fog(&self) -> bool {
        self.map.as_ref().is_some_and(|map| map.referee.position().roll().fog)
            || self.records().any(|record| record.scenario().fog)
    }

    pub fn to_act(&self) -> Option<Side> {
        match &self.battle {
            Some(battle) => battle.to_act(),
            None => self.map.as_ref()?.referee.position().to_act(),
        }
    }

    /// That of the open battle, or else the map's.
    pub fn clock(&self) -> Option<Clock> {
        let battle = self.battle.as_ref().map(|battle| battle.record().last().clock);
        battle.or(self.map.as_ref().map(|map| map.referee.position().clock()))
    }

    /// The map's clock, or else the battle's, with the turns that it runs for.
    pub fn calendar(&self) -> Option<(Clock, u16)> {
        let Some(position) = self.map.as_ref().map(|map| map.referee.position()) else {
            let record = self.battle.as_ref()?.record();
            return Some((record.last().clock, record.scenario().calendar.turns));
        };
        Some((position.clock(), position.roll().calendar.turns))
    }

    fn resigner(&self) -> Option<Side> {
        let on_the_map = self.map.as_ref().and_then(|map| map.referee.record().entries().last());
        let on_the_map = on_the_map.into_iter().flat_map(|entry| entry.seen_by(None));
        let mut on_the_map = on_the_map.filter_map(|event| match *event {
            skedaddle_rules::dots::Event::Resigned { side } => Some(side),
            _ => None,
        });
        on_the_map.next().or_else(|| resigner(self.records().next_back()?))
    }

    /// How each of the linked battles has ended.
    pub fn verdicts(&self) -> Vec<Verdict> {
        let Some(record) = self.battle.as_ref().map(Referee::record) else { return Vec::new() };
        let before = || Some(record.scenario_file().campaign()?.fought.clone());
        Campaign::of(record).map(|after| after.fought.clone()).or_else(before).unwrap_or_default()
    }

    pub fn outcome(&self) -> Option<Outcome> {
        if self.to_act().is_some() {
            return None;
        } else if let Some(side) = self.resigner() {
            return Some(Outcome { winner: Some(side.enemy()), resigned: true });
        }
        let winner = if let Some(map) = &self.map {
            map.referee.record().last().score.winner
        } else {
            let record = self.battle.as_ref()?.record();
            Campaign::of(record).map_or(record.last().score.winner, |campaign| campaign.leader())
        };
        Some(Outcome { winner, resigned: false })
    }

    /// Closes a battle that is over and opens the next, until a side has to speak or all is over.
    pub fn go_on(&mut self, battles: Battles) -> Result<(), Denial> {
        let over = |battle: &mut Referee| battle.to_act().is_none();
        let Some(Map { referee: map, .. }) = &mut self.map else {
            while let Some(next) = self.battle.as_ref().and_then(|last| sequel(last.record())) {
                let last = self.battle.replace(Referee::new(next));
                self.fought.extend(last.map(|last| last.finish().into()));
            }
            return Ok(());
        };
        loop {
            if let Some(record) = self.battle.take_if(over).map(Referee::finish) {
                let resignation = resigner(&record).map(skedaddle_rules::dots::Order::Resign);
                map.take_battle(record).map_err(Denial::fault)?;
                self.fought.extend(last_battle(map));
                // The result may have ended the campaign already.
                resignation.inspect(|order| _ = map.submit(skedaddle_referee::Seat::Umpire, order));
            } else if self.battle.is_some() || map.position().meeting().is_none() {
                return Ok(());
            } else if battles == Battles::Hexes {
                self.battle = Some(Referee::new(map.on_hexes().map_err(Denial::fault)?));
            } else {
                map.leave_to([Skill::Veteran; 2], &mut ()).map_err(Denial::fault)?;
                self.fought.extend(last_battle(map));
            }
        }
    }

    /// Has the campaign's record hold the open battle as far as it has gone.
    pub fn keep_battle(&mut self) -> Result<(), Denial> {
        let Some((map, battle)) = self.map.as_mut().zip(self.battle.as_ref()) else {
            return Ok(());
        };
        map.referee.take_battle(battle.record().clone()).map_err(Denial::fault)
    }
}

fn last_battle(map: &dots::Referee) -> Option<Arc<Record>> {
    map.record().entries().last()?.battle.clone()
}

fn resigner(record: &Record) -> Option<Side> {
    record.entries().last()?.events.iter().find_map(|event| match *event {
        Event::Resigned { side } => Some(side),
        _ => None,
    })
}

/// The next of some linked battles, once this one is over.
fn sequel(record: &Record) -> Option<Record> {
    let file = Campaign::of(record).filter(|_| resigner(record).is_none())?.next_battle().ok()?;
    Some(Record::begin(&file, Campaign::next_seed(record.seed()), Players::default()))
}
