//! A journey as a unit's tasks, once all that it says of the way is found to hold.

use skedaddle_rules::{Arm, DistanceField, Hex, Map, Posture, Road, Task};

use super::{Reader, all};
use crate::prose::grammar::is_road;
use crate::prose::syntax::{Gait, Journey, Name};

impl Reader<'_> {
    pub(super) fn journey(
        &mut self,
        journey: &Journey,
        earlier: &[Task],
    ) -> Result<Vec<Task>, String> {
        let Journey { from, via, to, manner, posture, .. } = journey;
        let starts = self.starts(earlier);
        if let Some(from) = from
            && !self.place(from)?.iter().any(|hex| starts.contains(hex))
        {
            return Err(format!("the unit is not at `{from}`"));
        }
        // One who delays an enemy does not fall back on him.
        let enemy = to.as_ref().and_then(|to| self.enemy(to).filter(|_| !self.names.has_place(to)));
        self.mentions.enemy = enemy.or(self.mentions.enemy);
        let to = to.as_ref().filter(|_| enemy.is_none() || *posture != Posture::Delay);

        if let Some(road) = via.last().filter(|last| journey.crosses && is_road(last)) {
            return Err(format!("this does not say where `{road}` is to be crossed; name a hex"));
        }
        let (mut by_road, mut along, mut stops) =
            (manner.by_road, None::<Road>, Vec::<Name>::new());
        for name in via {
            match (self.names.road(name)?, &mut along) {
                (None, _) if is_road(name) && !self.names.has_place(name) => {
                    // `The Boonsboro road` is the one that leads by it.
                    let place = Name::new(&name.words[..name.words.len() - 1]);
                    stops.extend(
                        (!place.is_ground() && self.names.has_place(&place)).then_some(place),
                    );
                    by_road = true;
                }
                (None, _) => stops.push(name.clone()),
                (Some(road), None) => along = Some(road),
                (Some(road), Some(first)) => {
                    first.name = format!("{} and the {}", first.name, road.name);
                    first.hexes.extend(road.hexes);
                }
            }
        }
        let mut legs = all(stops.iter().chain(to).map(|name| self.place(name)))?;
        legs.dedup();
        if to.is_none() {
            match legs.last().filter(|_| *posture == Posture::March) {
                Some(last) if journey.crosses => {
                    legs = [&legs[..legs.len() - 1], &self.far_side(last, &starts)].concat();
                }
                Some(_) => {}
                None if journey.crosses && along.is_none() => {
                    let last = self
                        .mentions
                        .place
                        .clone()
                        .ok_or("this does not say what is to be crossed")?;
                    legs = self.far_side(&last, &self.starts(&[]));
                    legs.drain(..legs.len() - 1);
                }
                None => legs.push(self.natural_goal(journey, along.as_ref(), &starts)?),
            }
            self.mentions.place = legs.last().cloned().filter(|_| *posture == Posture::March);
        }
        for bearing in &manner.bearings {
            let fits = |&hex: &Hex| {
                starts.iter().any(|&start| lies(self.view().map(), bearing, start, hex))
            };
            if !legs.iter().flatten().any(fits) {
                let goal = self.view().scenario().locate_any(&legs[legs.len() - 1]);
                return Err(format!(
                    "{goal} does not lie {bearing} of the unit; to go round that way, name a place after `via`"
                ));
            }
        }
        let (forced, posture, last) = (manner.forced, *posture, legs.len() - 1);
        // The road is for the legs that touch it, or else for the last.
        let is_on = |leg: usize, road: &Road| {
            legs[leg].iter().any(|hex| road.hexes.contains(hex))
                || (leg == last
                    && (leg == 0
                        || !legs[..leg].iter().flatten().any(|hex| road.hexes.contains(hex))))
        };
        let task = |(leg, to): (usize, &Vec<Hex>)| Task::March {
            to: to.clone(),
            passing: leg < last,
            forced,
            by_road,
            spreads: false,
            along: along.clone().filter(|road| is_on(leg, road)),
            posture,
        };
        Ok(legs.iter().enumerate().map(task).collect())
    }

    /// Where a journey leads that names no place: toward the enemy, or toward the way out.
    fn natural_goal(
        &self,
        journey: &Journey,
        along: Option<&Road>,
        starts: &[Hex],
    ) -> Result<Vec<Hex>, String> {
        let (view, scenario) = (self.view(), self.view().scenario());
        let withdraws = self.side == scenario.withdrawing;
        let ways_out: Vec<Hex> = scenario.ways_out(scenario.withdrawing).collect();
        let is_outward = match (journey.posture, journey.gait) {
            (Posture::Scout | Posture::Contact, _) => !withdraws,
            (Posture::Delay, _) | (_, Gait::FallBack | Gait::Retreat) => withdraws,
            _ => !withdraws || self.units.iter().all(|&(unit, _)| scenario[unit].arm == Arm::Train),
        };
        let gap = |hex: Hex| starts.iter().map(|&start| view.distance(start, hex)).min();
        let enemies = view.on_map(self.side.enemy()).map(|enemy| view[enemy].hex());
        let seeks = matches!(journey.posture, Posture::Scout | Posture::Contact);
        let goal = match along {
            Some(road) if is_outward && !ways_out.is_empty() => {
                let home = DistanceField::over_ground(
                    view,
                    false,
                    ways_out.iter().map(|&hex| (hex, 0)).collect(),
                    false,
                );
                road.hexes.iter().copied().min_by_key(|&hex| home.at(hex)).map(|hex| vec![hex])
            }
            None if seeks && enemies.clone().next().is_some() => {
                enemies.min_by_key(|&hex| (gap(hex), hex)).map(|hex| vec![hex])
            }
            None if journey.posture != Posture::March && is_outward => {
                let exits = view.map().exits(scenario.withdrawing);
                let ports = &view.map().survey().ports;
                let firm: Vec<Hex> = exits.iter().chain(ports).copied().collect();
                Some(if firm.is_empty() { ways_out } else { firm })
                    .filter(|hexes| !hexes.is_empty())
            }
            _ => None,
        };
        let goal = goal.filter(|_| along.is_some() || journey.manner.bearings.is_empty());
        goal.ok_or_else(|| "this does not say where to; add `to` and a place".into())
    }

    /// The legs that take a unit over the bridge or the ford at a place: its near end, and its far.
    fn far_side(&self, place: &[Hex], starts: &[Hex]) -> Vec<Vec<Hex>> {
        let map = self.view().map();
        let steps = place.iter().flat_map(|&from| {
            map.links(from)
                .iter()
                .filter(|link| link.road)
                .map(move |link| [from.min(link.to), from.max(link.to)])
        });
        let mut steps: Vec<[Hex; 2]> = steps.filter(|&[a, b]| map.is_bridged(a, b)).collect();
        steps.dedup();
        let [mut ends] = steps[..] else { return vec![place.into()] };
        let from = DistanceField::over_ground(
            self.view(),
            false,
            starts.iter().map(|&hex| (hex, 0)).collect(),
            false,
        );
        ends.sort_by_key(|&end| from.at(end));
        ends.map(|end| vec![end]).into()
    }
}

/// The hex beside a place that lies most nearly on a bearing from it.
pub(super) fn beside(map: &Map, place: Hex, bearing: &str) -> Option<Vec<Hex>> {
    let hexes = map.neighbours(place).filter(|&hex| map.contains(hex) && map.has_footing(hex));
    let is_straight =
        |hex: &Hex| !["north", "south"].contains(&bearing) || hex.column() == place.column();
    Some(
        hexes.filter(is_straight).filter(|&hex| lies(map, bearing, place, hex)).collect::<Vec<_>>(),
    )
    .filter(|hexes| !hexes.is_empty())
}

/// Whether one hex is within about 70 degrees of a bearing from another, with north at the top.
fn lies(map: &Map, bearing: &str, from: Hex, to: Hex) -> bool {
    let towards =
        |more, less| i64::from(bearing.contains(more)) - i64::from(bearing.contains(less));
    let (east, south) = (towards("east", "west"), towards("south", "north"));
    let depth =
        |hex: Hex| i64::from(hex.row()) * 8 + i64::from(map.low_columns().has(hex.column())) * 4;
    let (across, down) = (i64::from(to.column() - from.column()) * 7, depth(to) - depth(from));
    let along = across * east + down * south;
    along >= 0 && along.pow(2) * 9 >= (across.pow(2) + down.pow(2)) * (east.pow(2) + south.pow(2))
}
