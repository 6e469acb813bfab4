//! The ends of halves and of turns, and what happens between them.

use super::prelude::*;
use super::{bridges, embarkation, supply};
use crate::dots::Way;
use crate::dots::schedule::{CloseHalf, EndGame, EndTurn, MakeRoom, Meet, OpenHalf};
use crate::{Clock, Score};

pub(super) fn plugin(steps: &mut Steps) {
    let closing = (bridges::mend_bridges, embarkation::exit, supply::gather_stragglers);
    steps
        .add::<CloseHalf, _>(Resolve, closing.chain())
        .add::<CloseHalf, _>(Aftermath, (close_marches, hand_over).chain())
        .add::<EndTurn, _>(Resolve, (embarkation::load_ships, supply::rest, supply::eat).chain())
        .add::<EndTurn, _>(Aftermath, move_clock)
        .add::<OpenHalf, _>(Prepare, keep_score)
        .add::<OpenHalf, _>(Resolve, (reinforce, urge).chain())
        .add::<EndGame, _>(Resolve, give_verdict);
}

/// A unit owes the miles that it overspent. One that only lacked the miles for its next stretch
/// keeps what it had.
fn close_marches(
    position: Res<Position>,
    mut units: Units<&mut March>,
    mut stretches: Stretches<&mut Way>,
) {
    for unit in position.on_map(position.clock().side) {
        let mut march = units.get(unit);
        let left = position.pace(unit, march.forced && march.tired) + march.carried - march.spent;
        let next = position.next_stretch(unit).filter(|_| position.is_under_way(unit));
        let is_short = next.is_some() && !march.hindered && !march.fought;
        let most = next.filter(|_| is_short).map_or(0, |(way, _)| position.country()[way].miles);
        let sleeps = position.is_night() && march.spent == 0 && !march.route.is_empty();
        let carried =
            if sleeps && march.carried > 0 { march.carried } else { left.min(most.into()) };
        let (route, moved, fought) = (std::mem::take(&mut march.route), march.moved, march.fought);
        let together = march.together && !route.is_empty();
        *march = March { route, carried, together, moved, fought, ..March::default() };
    }
    for stretch in stretches.select(|way| way.traffic > 0 || way.tried) {
        let mut way = stretches.get(stretch);
        (way.traffic, way.tried) = (0, false);
    }
}

fn hand_over(
    position: Res<Position>,
    mut clock: ResMut<Clock>,
    mut agenda: ResMut<Agenda>,
    mut journal: ResMut<Journal>,
) {
    journal.note(Event::HalfEnded { side: clock.side });
    if clock.side == position.roll().withdrawing {
        clock.side = clock.side.enemy();
        agenda.next([Step::OpenHalf]);
    } else {
        agenda.next([Step::EndTurn]);
    }
}

fn move_clock(
    position: Res<Position>,
    units: Units<&Station>,
    mut clock: ResMut<Clock>,
    mut agenda: ResMut<Agenda>,
    mut journal: ResMut<Journal>,
) {
    let roll = position.roll();
    let is_in_play = |id| matches!(units.peek(id).status, Status::OnMap | Status::Awaited);
    if clock.turn >= roll.calendar.turns || !roll.army(roll.withdrawing).any(is_in_play) {
        return agenda.next([Step::EndGame]);
    }
    (clock.turn, clock.side) = (clock.turn + 1, roll.withdrawing);
    journal.note(Event::TurnBegan { turn: clock.turn });
    agenda.next([Step::OpenHalf]);
}

/// With nobody left to get away, the pursuer has no half to play.
fn keep_score(position: Res<Position>, mut score: ResMut<Score>, mut agenda: ResMut<Agenda>) {
    *score = position.score_now();
    if !position.roll().army(position.roll().withdrawing).any(|id| position[id].in_play()) {
        agenda.next([Step::EndGame]);
    }
}

/// Where the enemy holds its dot, a unit waits for a half of its own by day, and then attacks.
fn reinforce(
    position: Res<Position>,
    mut units: Units<&mut Station>,
    mut agenda: ResMut<Agenda>,
    mut journal: ResMut<Journal>,
) {
    let (roll, clock) = (position.roll(), position.clock());
    let (mut steps, mut arrived) = (Vec::new(), Vec::new());
    for unit in roll.units().filter(|&id| roll[id].arrives <= clock.turn) {
        let (side, Station { status, dot, .. }) = (roll[unit].side, position[unit].station);
        let stands_there = |id| {
            let station: &Station = units.peek(id);
            station.status == Status::OnMap && station.dot == dot
        };
        if status != Status::Awaited {
            continue;
        }
        let [is_held, is_led] = [side.enemy(), side].map(|side| roll.army(side).any(stands_there));
        let may_attack = (is_led || position.can_attack(unit))
            && side == clock.side
            && !position.is_night()
            && !position.free_roads(side, dot).is_empty();
        if !is_held || may_attack {
            let mut station = units.get(unit);
            (station.status, station.since) = (Status::OnMap, position.hour());
            journal.note(Event::Arrived { unit, dot });
            steps.extend(is_held.then_some(Step::Meet(Meet(unit))));
            arrived.push(Step::MakeRoom(MakeRoom(unit)));
        }
    }
    // The last to come makes room first, so that those before it are the ones who deploy.
    agenda.next(steps.into_iter().chain(arrived.into_iter().rev()).collect::<Vec<_>>());
}

/// By day each leader rolls for his corps, and above his rating he is late.
fn urge(
    position: Res<Position>,
    mut units: Units<&mut March>,
    mut dice: ResMut<Dice>,
    mut journal: ResMut<Journal>,
) {
    let (roll, Clock { turn, side, .. }) = (position.roll(), position.clock());
    for unit in position.on_map(side).filter(|_| !position.is_night()) {
        let Some(leader) = roll.leader_of(unit) else { continue };
        let corps = roll.corps_mates(unit).next().unwrap_or(unit);
        if dice.own_d6(Roll::Leader { corps, turn }) > leader.rating {
            units.get(unit).late = true;
            if roll.corps_mates(unit).find(|&id| position[id].on_map()) == Some(unit) {
                journal.note(Event::Late { unit });
            }
        }
    }
}

fn give_verdict(
    position: Res<Position>,
    mut score: ResMut<Score>,
    mut clock: ResMut<Clock>,
    mut journal: ResMut<Journal>,
) {
    *score = position.score_now();
    score.winner = score.leader(position.roll());
    clock.over = true;
    journal.note(Event::GameEnded { winner: score.winner });
}
