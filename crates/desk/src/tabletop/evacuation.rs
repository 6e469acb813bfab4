//! A roster shipped from so many ports and beaches.

use std::collections::VecDeque;

use skedaddle_rules::{
    Arm, Map, Men, Mode, Order, Position, Refusal, Scenario, Side, Site, SiteKind, Status, Survey,
    Terrain, UnitId,
};

use super::loading::{self, Plan, Way, Ways};
use super::playout::{NEVER, Playout, hex};
use super::settlement::Fate;
use super::{Settlement, timetable};
use skedaddle_files::{DATE_FORM, Problem, Problems, Roster, read_date, read_time};

/// The hours in a year, after which nobody sails.
const LONGEST: u16 = 365 * 24;

/// An army to be shipped.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Evacuation {
    /// When loading begins, as a scenario's clock has it.
    pub start: String,
    /// When it must end: the same, or the next such time of day.
    pub deadline: Option<String>,
    /// How many ports load at once.
    pub ports: u8,
    /// How many beaches do.
    pub beaches: u8,
    /// Whether units leave their equipment, where the roster does not say.
    pub without_equipment: bool,
    /// The faces that real refit dice showed, in the order of sailing.
    pub dice: Vec<u8>,
    /// Decides the dice that are not given.
    pub seed: u64,
}

impl Evacuation {
    /// The most ports, and the most beaches.
    pub const MOST_SITES: u8 = 20;

    /// Works out the timetable.
    pub fn settle(&self, roster: &Roster) -> Result<Settlement, Problems> {
        let scenario = self.scenario(roster)?;
        let usual = if self.without_equipment || self.ports == 0 {
            Mode::WithoutEquipment
        } else {
            Mode::WithEquipment
        };
        let refused = |refusal| roster.fault(refusal);
        let mut playout = Playout::new(scenario.clone(), &self.dice, self.seed);
        ship(&mut playout, roster, |id| roster.listings[id.index()].mode.unwrap_or(usual))
            .map_err(refused)?;
        let mut light = Playout::new(scenario, &[], self.seed);
        ship(&mut light, roster, |_| Mode::WithoutEquipment).map_err(refused)?;

        let mut ashore = playout.position().snapshot().clone();
        for unit in ashore.units.iter_mut().filter(|unit| unit.in_play()) {
            unit.place.status = Status::OnMap;
        }
        let end = Position::new(playout.position().scenario().clone(), ashore);
        let mut settlement = Settlement::new(roster, &end, |id| match end[id].passage.voyage {
            Some(voyage) => Fate { word: format!("sailed {}", voyage.mode), is_lost: false },
            None if end.scenario()[id].side == Side::Union => {
                Fate { word: "left behind".into(), is_lost: true }
            }
            None => Fate { word: String::new(), is_lost: false },
        });
        timetable::tell(&mut settlement, self, &playout, light.position());
        Ok(settlement.close(roster, &playout)?)
    }

    fn scenario(&self, roster: &Roster) -> Result<Scenario, Problems> {
        let mut scenario = roster.scenario.clone();
        let has_men = scenario.army(Side::Union).any(|id| scenario[id].men > Men::NONE);
        if !has_men && !roster.is_refitting(Side::Union) {
            return Err(roster.fault("it has no Union men, and only the Union embarks"));
        }
        if self.ports.max(self.beaches) > Self::MOST_SITES || self.ports.max(self.beaches) == 0 {
            let cause = format!(
                "give at least one port or beach, and at most {} of each",
                Self::MOST_SITES
            );
            return Err(Problem::with_file("--ports", cause).into());
        }
        let unread =
            |flag, text: &str| Problem::with_file(flag, format!("`{text:.40}` is not {DATE_FORM}"));
        let start = read_date(self.start.trim()).ok_or_else(|| unread("--start", &self.start))?;
        scenario.calendar.start = start;
        scenario.calendar.hours_per_turn = 1;
        scenario.calendar.turns = LONGEST;
        if let Some(text) = &self.deadline {
            let by_the_clock = |time| {
                let today = start.date().to_datetime(time);
                if today > start { Some(today) } else { today.tomorrow().ok() }
            };
            let deadline = read_date(text.trim()).or_else(|| by_the_clock(read_time(text)?));
            let hours = deadline
                .ok_or_else(|| unread("--deadline", text))?
                .duration_since(start)
                .as_hours();
            let within = u16::try_from(hours).ok().filter(|hours| (1..=LONGEST).contains(hours));
            scenario.calendar.turns = within.ok_or_else(|| {
                Problem::with_file(
                    "--deadline",
                    "it must be from an hour to a year after the start",
                )
            })?;
        }
        scenario.map = self.coast().into();
        for unit in &mut scenario.formations {
            unit.arrives = NEVER;
            unit.rearguard = false;
        }
        Ok(scenario)
    }

    /// Each site is a hex by itself.
    fn coast(&self) -> Map {
        let count = i32::from(self.ports + self.beaches);
        let terrain = (0..count).flat_map(|_| [Terrain::Clear, Terrain::Sea]).collect();
        let mut survey = Survey::new(hex(1, 1), hex(count * 2, 1), terrain);
        let mut shore = (0..count).map(|site| hex(site * 2 + 1, 1));
        let mut sites = |kind: &str, count: u8| {
            let named = |(number, hex)| {
                (hex, if count == 1 { format!("the {kind}") } else { format!("{kind} {number}") })
            };
            (1..=count).zip(&mut shore).map(named).collect::<Vec<_>>()
        };
        let (ports, beaches) = (sites("port", self.ports), sites("beach", self.beaches));
        survey.ports = ports.iter().map(|&(hex, _)| hex).collect();
        survey.beaches = Some(beaches.iter().map(|&(hex, _)| vec![hex]).collect());
        survey.places = [ports, beaches].concat();
        Map::new(survey)
    }
}

/// Plays hour by hour until the queues are empty. Units come down to the quay as there is room.
fn ship(
    playout: &mut Playout,
    roster: &Roster,
    mode: impl Fn(UnitId) -> Mode,
) -> Result<(), Refusal> {
    let mut queues = queues(playout.position(), roster, mode);
    let shore: Vec<_> = playout.position().map().sites().iter().map(|site| site.hexes[0]).collect();
    while !playout.position().clock().over {
        for (queue, &hex) in queues.iter_mut().zip(&shore) {
            while let Some((unit, mode)) =
                queue.pop_front_if(|&mut (unit, _)| playout.position().has_room(unit, hex))
            {
                playout.give(&Order::Place { unit, hex })?;
                playout.give(&Order::Embark { unit, mode, hex: Some(hex) })?;
            }
        }
        if shore.iter().all(|&hex| playout.position().stack(hex).is_empty()) {
            break;
        }
        playout.give(&Order::End)?;
        playout.give(&Order::End)?;
    }
    Ok(())
}

/// Each site's queue, in the roster's order and with the rearguard last. Each unit goes where it
/// would sail soonest, unless another mix saves more by the deadline.
fn queues(
    position: &Position,
    roster: &Roster,
    mode: impl Fn(UnitId) -> Mode,
) -> Vec<VecDeque<(UnitId, Mode)>> {
    let (scenario, sites) = (position.scenario(), position.map().sites());
    let lifted = [SiteKind::Port, SiteKind::Beach].map(|kind| {
        let hourly = (0..scenario.calendar.hours()).map(|hour| scenario.rate(kind, hour));
        let totals = hourly.scan(0, |total, points| {
            *total += points.thousandths();
            Some(*total)
        });
        totals.collect::<Vec<_>>()
    });
    let kind = |site: &Site| usize::from(site.kind != SiteKind::Port);
    let room = |site| (kind(site), lifted[kind(site)].last().copied().unwrap_or(0));
    let rooms: Vec<_> = sites.iter().map(room).collect();

    let mut army: Vec<UnitId> =
        scenario.army(Side::Union).filter(|&id| position[id].in_play()).collect();
    // Wagons cannot go light, and must not hold up men who have left their own equipment.
    let is_train = |id: UnitId| scenario[id].arm == Arm::Train;
    let is_light = army.iter().all(|&id| is_train(id) || mode(id) == Mode::WithoutEquipment);
    army.sort_by_key(|&id| (is_light && is_train(id), roster.scenario[id].rearguard));

    let usual = |unit| if is_train(unit) { Mode::WithEquipment } else { mode(unit) };
    // Rather than be left, it goes light from a beach, unless the roster says otherwise.
    let mode_at = |unit: UnitId, kind: usize| {
        let may_go_light = roster.listings[unit.index()].mode.is_none() && !is_train(unit);
        if kind == 1 && may_go_light { Mode::WithoutEquipment } else { usual(unit) }
    };
    let way = |unit, own: usize| {
        let site = sites.iter().find(|site| kind(site) == own)?;
        let mode = mode_at(unit, own);
        position.takes(position.map().site_at(site.hexes[0])?, unit, mode).ok()?;
        let cost = position.shipping_cost(unit, mode).thousandths();
        Some(Way { cost, value: saved(position, unit, mode) })
    };
    let ways: Vec<Ways> = army.iter().map(|&unit| [0, 1].map(|kind| way(unit, kind))).collect();

    // `is_open` says which sites a unit may use, and of those it takes its usual mode if it can.
    let soonest = |is_open: &dyn Fn(usize, usize) -> bool| -> Plan {
        let mut loads = vec![0; sites.len()];
        let place = |(place, &unit): (usize, &UnitId)| {
            let sailings = rooms.iter().enumerate().filter_map(|(site, &(kind, room))| {
                let load = loads[site] + ways[place][kind].filter(|_| is_open(place, kind))?.cost;
                let hour = lifted[kind].partition_point(|&points| points < load);
                // Between equals it takes a beach, and leaves the port for those who need one.
                let rank = (mode_at(unit, kind) != usual(unit), hour, kind == 0, loads[site]);
                (load <= room).then_some((rank, site, load))
            });
            let (_, site, load) = sailings.min()?;
            loads[site] = load;
            Some(site)
        };
        army.iter().enumerate().map(place).collect()
    };
    let plain = soonest(&|_, _| true);
    let mut plan = loading::best(&ways, &rooms, plain.clone());
    if plan != plain {
        // The search fills one site before the next, and they may as well share the work.
        let spread = soonest(&|unit, kind| plan[unit].is_some_and(|site| rooms[site].0 == kind));
        if loading::value(&ways, &rooms, &spread) == loading::value(&ways, &rooms, &plan) {
            plan = spread;
        }
    }

    let mut queues = vec![VecDeque::new(); sites.len()];
    for (&unit, site) in army.iter().zip(plan).filter_map(|(unit, site)| Some((unit, site?))) {
        queues[site].push_back((unit, mode_at(unit, rooms[site].0)));
    }
    queues
}

/// What is saved if a unit sails: its men above all, and then what it would score.
fn saved(position: &Position, unit: UnitId, mode: Mode) -> i128 {
    let (row, formation, score) =
        (&position[unit], &position.scenario()[unit], &position.rules().score);
    let men = i128::from(row.men().0);
    let wagons = if formation.arm == Arm::Train { formation.brigades } else { 0 };
    let equipment = i128::from(row.strength.guns) * i128::from(score.gun)
        + i128::from(wagons) * i128::from(score.train);
    let worth = match mode {
        Mode::WithEquipment => (men + equipment) * i128::from(score.good_order),
        Mode::WithoutEquipment => men * i128::from(score.without_equipment),
    };
    (men << 56) + worth
}
