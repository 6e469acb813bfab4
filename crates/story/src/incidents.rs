//! The things that happen in a turn, each of which could be a chapter's scene.

use std::ops::Range;

use skedaddle_files::Record;
use skedaddle_rules::{Event, Men, Position, Side, UnitId};

use crate::Fight;

/// The hexes within which marches are shown together.
const COMPANY: u32 = 4;

pub struct Incident {
    /// Its events, entry by entry.
    pub takes: Vec<(usize, Vec<Event>)>,
    pub fight: Option<Fight>,
}

impl Incident {
    /// All those in some entries. A side's marches near its weightiest one make one incident.
    pub fn all(record: &Record, entries: Range<usize>) -> Vec<Self> {
        let (mut all, mut is_open) = (Vec::<Self>::new(), false);
        for (number, entry) in entries.clone().zip(&record.entries()[entries]) {
            for event in &entry.events {
                let goes_on = |last: &mut Self| match &mut last.fight {
                    Some(fight) => fight.take(event, entry),
                    None => last.is_ended_by(event),
                };
                if let Some(last) = all.last_mut().filter(|_| is_open)
                    && goes_on(last)
                {
                    last.add(number, event);
                    continue;
                }
                let fight = Fight::begun_by(event);
                is_open = fight.is_some() || stands_alone(event);
                all.extend(
                    is_open.then(|| Self { takes: vec![(number, vec![event.clone()])], fight }),
                );
            }
        }
        let marches: Vec<Self> =
            all.extract_if(.., |one| matches!(one.first(), Event::Marched { .. })).collect();
        all.extend(
            Side::BOTH.into_iter().filter_map(|side| Self::together(record, &marches, side)),
        );
        all
    }

    fn together(record: &Record, marches: &[Self], side: Side) -> Option<Self> {
        let scenario = record.scenario();
        let march = |one: &Self| match one.first() {
            Event::Marched { unit, path, .. } if scenario[*unit].side == side => {
                Some((*unit, *path.last()?, path.len() as u64))
            }
            _ => None,
        };
        let weight = |&(unit, _, hexes): &(UnitId, _, u64)| u64::from(scenario[unit].men.0) * hexes;
        let (_, goal, _) = marches.iter().filter_map(march).max_by_key(weight)?;
        let near = marches.iter().filter(|one| {
            march(one).is_some_and(|(_, end, _)| scenario.map.distance(end, goal) <= COMPANY)
        });
        let start = near.clone().next()?.takes[0].0;
        Some(Self {
            takes: vec![(start, near.map(|one| one.first().clone()).collect())],
            fight: None,
        })
    }

    /// Whether an event is part of how a trapped rearguard gives up.
    fn is_ended_by(&self, event: &Event) -> bool {
        let is_trap = matches!(
            self.first(),
            Event::Trapped { .. } | Event::Skedaddled { .. } | Event::Surrendered { .. }
        );
        is_trap
            && matches!(
                event,
                Event::Skedaddled { .. }
                    | Event::Surrendered { .. }
                    | Event::GunsLeft { .. }
                    | Event::Detained { .. }
            )
    }

    fn add(&mut self, entry: usize, event: &Event) {
        // The camera would turn back for it, from those who are running.
        if matches!(event, Event::Advanced { .. }) {
            return;
        }
        match self.takes.last_mut().filter(|(last, _)| *last == entry) {
            Some((_, events)) => events.push(event.clone()),
            None => self.takes.push((entry, vec![event.clone()])),
        }
    }

    pub fn first(&self) -> &Event {
        &self.takes[0].1[0]
    }

    pub fn events(&self) -> impl Iterator<Item = &Event> + Clone {
        self.takes.iter().flat_map(|(_, events)| events)
    }

    /// Roughly what it is worth to the withdrawing side, in men. It only chooses which of a
    /// turn's incidents is shown, and breaks ties between turns.
    pub fn gain(&self, before: &Position) -> f64 {
        let scenario = before.scenario();
        let sign =
            |unit: UnitId| if scenario[unit].side == scenario.withdrawing { 1.0 } else { -1.0 };
        let worth = |unit: UnitId| {
            f64::from(before[unit].men().0)
                + scenario.materiel(unit, before[unit].strength.guns) as f64
        };
        let lost = self
            .events()
            .flat_map(Event::losses)
            .map(|(unit, Men(men))| -sign(unit) * f64::from(men));
        // Besides its losses, each event gains or costs its units a share of their worth.
        let shares = self.events().flat_map(|event| {
            let share = match event {
                Event::Burned { .. } => -0.8,
                Event::Skedaddled { .. } => -0.6,
                Event::Surrendered { .. } | Event::Destroyed { .. } => -0.3,
                Event::Retreated { .. } => -0.15,
                Event::Obstructed { .. } => 0.08,
                Event::Sailed { .. } | Event::Exited { .. } => 0.015,
                Event::Posted { .. } => 0.02,
                Event::Marched { .. } => 0.002,
                _ => 0.0,
            };
            event.units().into_iter().map(move |unit| share * sign(unit) * worth(unit))
        });
        lost.chain(shares).sum()
    }
}

fn stands_alone(event: &Event) -> bool {
    matches!(
        event,
        Event::Marched { .. }
            | Event::Trapped { .. }
            | Event::Skedaddled { .. }
            | Event::Surrendered { .. }
            | Event::Retreated { .. }
            | Event::Burned { .. }
            | Event::Obstructed { .. }
            | Event::Posted { .. }
            | Event::Sailed { .. }
            | Event::Exited { .. }
    )
}
