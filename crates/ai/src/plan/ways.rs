//! Which way out each unit means to use, and whether with its equipment.

use skedaddle_rules::{Mode, Position, SiteKind, UnitId};

use super::outlets::{Outlet, Passenger};
use super::timetable::Timetable;
use crate::distances::FAR;
use crate::features::{circumstances, flag, guess, part, scaled};
use crate::judgment::{Chooser, Matter, Offer};
use crate::reckoning::{halves_left, pace, stake};
use crate::situation::{Situation, USUAL};

/// The most ways out that are weighed for a unit, beside the timetable's and its own.
const MOST: usize = 4;

/// What a commander remembers from one half to the next.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Intentions {
    /// By its number in its army, the way out that each unit was last bound for.
    ways: Vec<Option<usize>>,
    /// The pursuers, by their numbers, that have settled down for a night turn more.
    pub asleep: Vec<u16>,
    /// Those whose way is not his to choose, each with a hex of it and perhaps how it is to sail.
    pub set: Vec<(UnitId, skedaddle_rules::Hex, Option<Mode>)>,
}

impl Intentions {
    /// The same, free of what was set for one half.
    pub fn without_orders(&self) -> Self {
        Self { set: Vec::new(), ..self.clone() }
    }

    /// Books each unit the way that it was going, and gives the ways that the draft had for them.
    pub(super) fn impose(
        &mut self,
        position: &Position,
        situation: &Situation,
        timetable: &mut Timetable,
    ) -> Vec<Option<usize>> {
        self.ways.resize(position.scenario().formations.len(), None);
        let rebook = |&unit: &UnitId| {
            let drafted = timetable.booking(unit).map(|(way, _)| way);
            let set = self.set.iter().rfind(|(own, ..)| *own == unit);
            let way = set.and_then(|(_, hex, _)| {
                situation.ways.iter().position(|way| way.hexes.contains(hex))
            });
            let mode = set.and_then(|&(.., mode)| mode);
            if let Some(way) = way {
                timetable.0[way].kept_away.retain(|&other| other != unit);
            }
            if let Some(way) = way
                .or(self.ways[usize::from(situation.sizes[unit.index()].number)])
                .filter(|&way| Some(way) != drafted || mode.is_some())
                && let Some(passenger) = timetable.0[way].offer(
                    position,
                    situation,
                    unit,
                    mode != Some(Mode::WithoutEquipment),
                )
            {
                timetable.rebook(way, passenger);
            }
            drafted
        };
        situation.units.iter().map(rebook).collect()
    }

    /// Has judgment choose for each unit, and says whether it changed anything.
    pub(super) fn review(
        &mut self,
        position: &Position,
        situation: &Situation,
        timetable: &mut Timetable,
        drafted: &[Option<usize>],
        chooser: &mut Chooser,
    ) -> bool {
        let mut has_changed = false;
        let mut options: Vec<(usize, Passenger)> = Vec::new();
        for (&unit, &drafted) in situation.units.iter().zip(drafted) {
            let Some((way, booked)) = timetable.booking(unit) else { continue };
            self.ways[usize::from(situation.sizes[unit.index()].number)] = Some(way);
            // On the march he thinks again only every third turn, or when the draft differs.
            let turn = position.clock().turn
                - position.scenario()[unit].arrives.min(position.clock().turn);
            let is_due = booked.eta == 0 || drafted != Some(way) || turn.is_multiple_of(3);
            if !is_due || self.set.iter().any(|&(own, ..)| own == unit) {
                continue;
            }
            options.clear();
            options.push((way, booked));
            for (other, outlet) in timetable.0.iter().enumerate() {
                // Its equipment is a question only at the quay.
                let is_whole = other != way || booked.mode == Mode::WithoutEquipment;
                if other != way || (outlet.is(SiteKind::Port) && booked.eta == 0) {
                    options.extend(
                        outlet
                            .offer(position, situation, unit, is_whole)
                            .map(|offer| (other, offer)),
                    );
                }
            }
            options[1..].sort_by_key(|&(other, offer)| (Some(other) != drafted, offer.eta));
            options.truncate(MOST + 1);
            let key_of = |way: usize, offer: Passenger| way as u32 * 2 + offer.mode as u32;
            for &(other, offer) in &options {
                let outlet = &timetable.0[other];
                let is_as_booked = other == way && offer.mode == booked.mode;
                let is_drafted = Some(other) == drafted && (other != way || is_as_booked);
                let berth = position[unit]
                    .passage
                    .berth
                    .filter(|berth| outlet.site.is_some_and(|(site, _)| berth.site == site));
                let lead = [
                    guess(i16::from(is_as_booked) * 5 + i16::from(is_drafted) * 4),
                    flag(is_as_booked),
                    flag(is_drafted),
                    flag(berth.is_some()),
                    flag(berth.is_some_and(|berth| berth.mode == offer.mode)),
                    scaled(offer.eta - booked.eta, 4),
                ];
                let freed = if other == way { booked.cost } else { 0 };
                chooser.offers.push(Offer::new(
                    key_of(other, offer),
                    [&lead, &outlook(position, situation, outlet, &offer, freed)],
                ));
            }
            let key =
                chooser.choose((Matter::WayOut, true), situation.occasion(position, unit), || {
                    circumstances(position, situation, unit)
                });
            if let Some(&(other, offer)) =
                options[1..].iter().find(|&&(other, offer)| Some(key_of(other, offer)) == key)
            {
                timetable.rebook(other, offer);
                self.ways[usize::from(situation.sizes[unit.index()].number)] = Some(other);
                has_changed = true;
            }
        }
        has_changed
    }
}

/// How a way out looks for a passenger, who has `freed` of its room already.
fn outlook(
    position: &Position,
    situation: &Situation,
    outlet: &Outlet,
    offer: &Passenger,
    freed: i64,
) -> [i16; 19] {
    let (unit, side) = (offer.unit, position.scenario().withdrawing);
    let (here, field) = (position[unit].hex(), outlet.field(position, offer.unit));
    let left = halves_left(position, side);
    let room = outlet.capacity(position, offer.eta.min(FAR.into()));
    let others = outlet.passengers.iter().filter(|other| other.unit != unit);
    let company: i32 = others.map(|other| situation.sizes[other.unit.index()].worth).sum();
    let (mut held, mut danger, mut traffic) = (0, 0, 0);
    for hex in field.way(here).skip(1).take(16) {
        held += i32::from(position.enemy_held(side, hex)) * 2
            + i32::from(position.threatened(side, hex));
        danger += situation.pressure.at(hex)[0];
        traffic += i32::from(situation.traffic[hex][0]);
    }
    let rival = situation.enemies.iter().map(|&(_, hex)| field.at(hex)).min().unwrap_or(FAR);
    let narrowest =
        field.bridges(here).map(|bridge| position.map().survey().bridges[bridge].units).min();
    let by_sea = i16::from(outlet.site.is_some());
    [
        flag(outlet.site.is_none()),
        flag(outlet.is(SiteKind::Beach)),
        flag(offer.mode == Mode::WithoutEquipment),
        scaled(offer.gain, stake(position, unit)),
        scaled(offer.eta, 6),
        flag(offer.eta == 0),
        scaled(3 - (left - offer.eta).clamp(-1, 3), 3),
        scaled(outlet.barred(offer.eta), 100),
        scaled(outlet.booked - freed + offer.cost, room) * by_sea,
        flag(outlet.booked - freed + offer.cost > room) * by_sea,
        scaled(offer.cost, outlet.pace * 4) * by_sea,
        scaled(offer.cost, room) * by_sea,
        scaled(outlet.wait(offer), 800),
        part(company, USUAL * 4),
        scaled(held.min(6), 6),
        part(danger, USUAL * 12),
        part(traffic, USUAL * 12),
        scaled(i32::from(rival) - i32::from(field.at(here)), pace(position, unit) * 3),
        narrowest.map_or(0, |units| scaled(1, units)),
    ]
}
