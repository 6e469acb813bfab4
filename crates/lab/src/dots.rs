//! Playing one campaign on dots, and what is counted in it.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use skedaddle_campaign::dots::{Commander, Watcher, play_out};
use skedaddle_files::dots::{Record, TheatreFile, digest};
use skedaddle_files::{Access, ComputersGame, Players, Problem, Problems};
use skedaddle_referee::dots::Referee;
use skedaddle_rules::dots::{DotId, Event, Game, Position, StretchId, Theatre};
use skedaddle_rules::{Detail, Men, Side, Trap};

use crate::incident::Incident;
use crate::outcome::Traces;
use crate::statistics::Counts;
use crate::{Entrant, Outcome};

/// What adds up from one campaign to the next, on its map.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Footprints {
    /// For each side, the men who passed along each stretch.
    pub men: [Counts<StretchId>; 2],
    pub battles: Counts<DotId>,
    /// The withdrawing side's men who were lost at each dot, and who left the map there.
    pub lost: Counts<DotId>,
    pub away: Counts<DotId>,
    /// The shipping points of those who sailed, in thousandths.
    pub shipped: Counts<DotId>,
    /// The games in which the withdrawing side used each road, by its place in the list.
    pub roads: Counts<usize>,
}

impl Footprints {
    pub fn merge(&mut self, other: &Self) {
        self.men.iter_mut().zip(&other.men).for_each(|(own, more)| own.merge(more));
        self.battles.merge(&other.battles);
        self.lost.merge(&other.lost);
        self.away.merge(&other.away);
        self.shipped.merge(&other.shipped);
        self.roads.merge(&other.roads);
    }

    pub fn battles(&self) -> u64 {
        self.battles.iter().map(|(_, count)| count).sum()
    }

    /// For each road, the withdrawing side's men who took it, by its least used stretch.
    pub fn road_traffic(&self, theatre: &Theatre) -> Vec<u64> {
        let men = &self.men[theatre.roll.withdrawing as usize];
        let mut least = vec![u64::MAX; theatre.country.roads.len()];
        for (id, stretch) in (0..).map(StretchId).zip(&theatre.country.stretches) {
            least[stretch.road] = least[stretch.road].min(men.get(id));
        }
        least
    }
}

#[derive(Default)]
struct Watch {
    traces: Traces,
    footprints: Footprints,
    orders: u64,
    /// The hour of the turn in which the next order is given.
    hour: u32,
    is_fighting: bool,
}

impl Watcher for Watch {
    const DETAIL: Detail = Detail::Brief;

    fn on_the_map(&mut self, game: &Game) {
        self.orders += 1;
        for witnessed in game.events() {
            self.note(game.position(), &witnessed.event);
        }
    }

    fn in_battle(&mut self, game: &skedaddle_rules::Game) {
        self.orders += 1;
        for event in game.events() {
            let count = |incident| self.traces.incidents.add(incident, 1);
            Incident::each_in(event, game.position().is_night(), count);
        }
    }
}

impl Watch {
    fn note(&mut self, after: &Position, event: &Event) {
        let (roll, footprints) = (after.roll(), &mut self.footprints);
        let mut lose = |unit, dot, men: Men| {
            if roll[unit].side == roll.withdrawing {
                footprints.lost.add(dot, men.0.into());
                self.traces.lost_at.add(self.hour + 4, men.0.into());
            }
        };
        match *event {
            Event::Lost { unit, dot, fallen, captured } => lose(unit, dot, fallen + captured),
            Event::Straggled { unit, dot, men, .. }
            | Event::Harried { unit, dot, men, .. }
            | Event::Skedaddled { unit, dot, captured: men }
            | Event::Surrendered { unit, dot, captured: men } => lose(unit, dot, men),
            Event::Marched { unit, from, to, .. } | Event::FellBack { unit, from, to } => {
                if let Some(stretch) = after.country().link(from, to) {
                    footprints.men[roll[unit].side as usize]
                        .add(stretch, after[unit].men().0.into());
                }
            }
            Event::Exited { unit, dot } => footprints.away.add(dot, after[unit].men().0.into()),
            Event::Sailed { unit, dot, mode, .. } => {
                footprints.away.add(dot, after[unit].men().0.into());
                footprints.shipped.add(dot, after.shipping_cost(unit, mode).thousandths() as u64);
            }
            Event::Met { dot, .. } => {
                footprints.battles.add(dot, 1);
                self.is_fighting = true;
            }
            Event::Decided { .. } => self.is_fighting = false,
            Event::TurnBegan { turn } => self.hour = roll.calendar.first_hour(turn),
            _ => {}
        }
        // What a battle's result repeats has been counted on its hexes.
        let incident = match *event {
            Event::Trapped { trap: Trap::Pinned, .. } => Incident::Pinned,
            Event::Trapped { trap: Trap::CutOff, .. } => Incident::CutOff,
            Event::Skedaddled { .. } if !self.is_fighting => Incident::Skedaddle,
            Event::Surrendered { .. } if !self.is_fighting => Incident::Surrender,
            Event::Burned { .. } if !self.is_fighting => Incident::Burned,
            Event::Posted { .. } => Incident::Post,
            Event::Harried { .. } => Incident::Harried,
            Event::Late { .. } => Incident::Late,
            Event::BridgeBurned { .. } => Incident::Obstacle,
            Event::Mended { work: 0, .. } => Incident::Mended,
            _ => return,
        };
        self.traces.incidents.add(incident, 1);
    }

    fn outcome(mut self, end: &Position, seed: u64) -> Outcome {
        let traffic = self.footprints.road_traffic(end.theatre());
        for (road, _) in traffic.into_iter().enumerate().filter(|&(_, men)| men > 0) {
            self.footprints.roads.add(road, 1);
        }
        self.traces.footprints = Some(self.footprints);
        let standing = (end.roll(), &end.units()[..], end.snapshot().score);
        Outcome::of(standing, digest(end.snapshot()), seed, self.orders, self.traces)
    }
}

/// `kept` is a game of the same campaign, to be used again. With a `place` its record is written there.
pub(crate) fn play(
    file: &TheatreFile,
    entrants: &[Entrant; 2],
    kept: &mut Option<Game>,
    seed: u64,
    place: Option<(PathBuf, &Access)>,
) -> Result<Outcome, Problems> {
    let commander = |side: Side| -> Result<Commander, Problem> {
        let commander = entrants[side as usize].on_dots(&file.theatre, side, seed);
        commander.map_err(|cause| Problem::with_file(format!("the {side} commander"), cause))
    };
    let mut commanders = [commander(Side::Union)?, commander(Side::Confederate)?];
    let mut watch = Watch::default();
    let Some((path, access)) = place else {
        let opening = Position::opening(file.theatre.clone());
        let game = kept.get_or_insert_with(|| Game::new(opening.clone(), seed));
        game.restore(opening.snapshot());
        play_out(game, seed, &mut commanders, &mut watch);
        return Ok(watch.outcome(game.position(), seed));
    };
    let [union, confederate] = entrants.each_ref().map(|entrant| Some(entrant.public_name()));
    let mut referee = Referee::new(Record::begin(file, seed, Players { union, confederate }));
    referee.play_out(&mut commanders, &mut watch)?;
    access.write(&path, &ComputersGame, |out| referee.record().write(out))?;
    Ok(watch.outcome(referee.position(), seed))
}
