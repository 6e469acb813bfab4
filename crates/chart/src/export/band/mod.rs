//! An army as one band that narrows, after Minard's map of 1812. It follows the mean of its
//! units' tracks, and forks where some leave by another way.

mod drawing;

use skedaddle_rules::{Event, Hex, Map, Men, Position, Side, UnitId};

use super::Reel;
use crate::drawing::geometry::smooth;
use crate::drawing::{Area, HEX_HEIGHT, Point, centre};
use crate::scene::Tracks;
pub use drawing::wash;

pub struct Band {
    /// The main one first.
    strands: Vec<Strand>,
    losses: Vec<Loss>,
    side: Side,
    /// What is said of those who are still on the map.
    halted: &'static str,
}

struct Strand {
    /// Each point of its middle line, with the men who pass it.
    points: Vec<(Point, u32)>,
    way_out: Hex,
}

#[derive(Clone, Copy)]
struct Loss {
    hex: Hex,
    men: u32,
    /// They are still on the map, and not killed, wounded or taken.
    is_left: bool,
    /// Where the band narrows for it.
    point: Point,
}

impl Band {
    pub fn of(reel: &Reel) -> Self {
        let last = (reel.position)(reel.events.len());
        let (scenario, map) = (last.scenario(), last.map());
        let side = last.viewer().unwrap_or(scenario.withdrawing);
        let tracks = Tracks::new(scenario, reel.events.iter().copied().flatten());
        let track = |id: UnitId| {
            let hexes = [scenario[id].hex].into_iter().chain(tracks.of(id));
            (hexes.map(|hex| centre(map, hex)).collect(), scenario[id].men.0)
        };
        let parties = parties(&last, &tracks, &scenario.army(side).collect::<Vec<_>>());
        let lines = parties.iter().map(|(way_out, units)| {
            middle_line(
                &units.iter().map(|&id| track(id)).collect::<Vec<_>>(),
                centre(map, *way_out),
            )
        });
        let mut lines: Vec<Vec<Point>> = lines.collect();
        let all = last.tally(side).all.0;
        let is_too_late = last.clock().over && side == scenario.withdrawing;
        let halted = if is_too_late { "left behind" } else { "still here" };
        let mut band = Self { strands: Vec::new(), losses: Vec::new(), side, halted };
        // Where each strand leaves the first, as a place among that one's points.
        let forks: Vec<usize> = (0..lines.len()).map(|party| fork(&mut lines, party)).collect();
        for ((way_out, units), line) in parties.iter().zip(lines) {
            let men = if band.strands.is_empty() {
                all
            } else {
                units.iter().map(|&id| scenario[id].men.0).sum()
            };
            let points = line.into_iter().map(|point| (point, men)).collect();
            band.strands.push(Strand { points, way_out: *way_out });
        }
        for (unit, loss) in losses(reel, &last, side) {
            let party = parties.iter().position(|(_, units)| units.contains(&unit)).unwrap_or(0);
            band.narrow(party, forks[party], loss, map);
        }
        for (party, &fork) in forks.iter().enumerate().skip(1) {
            let leaving = band.strands[party].points[0].1;
            band.strands[0].take(fork + 1, leaving);
        }
        // It runs on a little at each end, or what it loses just there would not show.
        for strand in &mut band.strands {
            strand.run_on();
        }
        if let Some(main) = band.strands.first_mut() {
            main.points.reverse();
            main.run_on();
            main.points.reverse();
        }
        band
    }

    /// Takes a loss off at the nearest point that its party passes.
    fn narrow(&mut self, party: usize, fork: usize, loss: Loss, map: &Map) {
        let nearest = |strand: usize, most: usize| {
            let points = self.strands[strand].points.iter().take(most).enumerate().skip(1);
            let gaps = points.map(|(place, (point, _))| {
                ((*point - centre(map, loss.hex)).length(), strand, place)
            });
            gaps.min_by(|a, b| a.0.total_cmp(&b.0))
        };
        let choices = [nearest(party, usize::MAX), nearest(0, fork + 1)].into_iter().flatten();
        let Some((_, strand, place)) = choices.min_by(|a, b| a.0.total_cmp(&b.0)) else { return };
        self.strands[strand].take(place, loss.men);
        if strand != party {
            self.strands[party].take(0, loss.men);
        }
        self.losses.push(Loss { point: self.strands[strand].points[place].0, ..loss });
    }

    pub fn area(&self, map: &Map) -> Area {
        let points = self.strands.iter().flat_map(|strand| &strand.points);
        let losses = self.losses.iter().map(|loss| centre(map, loss.hex));
        Area::around(points.map(|(point, _)| *point).chain(losses)).unwrap_or_default()
    }
}

impl Strand {
    /// Goes on by a hex, unless it has lost all its men, and then it ends where it did so.
    fn run_on(&mut self) {
        if let Some(spent) = self.points.iter().position(|&(_, men)| men == 0).filter(|&at| at > 0)
        {
            self.points.truncate(spent + 1);
        } else if let [.., (before, _), (end, men @ 1..)] = self.points[..] {
            let step = (end - before).unit() * (HEX_HEIGHT / 8.0);
            self.points.extend((1..=8u8).map(|far| (end + step * f32::from(far), men)));
        }
    }

    fn take(&mut self, from: usize, men: u32) {
        self.points.iter_mut().skip(from).for_each(|(_, left)| *left = left.saturating_sub(men));
    }
}

/// Those who left by each way out, the largest party first. Any other unit goes with the party that
/// passed nearest to where it ended.
fn parties(last: &Position, tracks: &Tracks, army: &[UnitId]) -> Vec<(Hex, Vec<UnitId>)> {
    let (scenario, map) = (last.scenario(), last.map());
    let way_out = |id: UnitId| {
        let ways = scenario.ways_out(scenario.withdrawing);
        ways.min_by_key(|&way| map.distance(last[id].hex(), way)).unwrap_or(last[id].hex())
    };
    let by_size = |parties: &mut Vec<(Hex, Vec<UnitId>)>| {
        let men = |units: &[UnitId]| units.iter().map(|&id| scenario[id].men).sum::<Men>();
        parties.sort_by_key(|(_, units)| std::cmp::Reverse(men(units)));
    };
    let (gone, rest): (Vec<UnitId>, Vec<UnitId>) =
        army.iter().partition(|&&id| last[id].place.status.got_away());
    let mut parties = Vec::<(Hex, Vec<UnitId>)>::new();
    for &id in if gone.is_empty() { &rest } else { &gone } {
        match parties.iter_mut().find(|(way, _)| map.distance(*way, way_out(id)) <= 3) {
            Some((_, units)) => units.push(id),
            None => parties.push((way_out(id), vec![id])),
        }
    }
    by_size(&mut parties);
    if gone.is_empty() {
        // All make for the way out that most are nearest to.
        return parties.first().map(|&(way, _)| (way, rest)).into_iter().collect();
    }
    let passed: Vec<Vec<Hex>> = parties
        .iter()
        .map(|(_, units)| units.iter().flat_map(|&id| tracks.of(id)).collect())
        .collect();
    for id in rest {
        let gap = |party: &usize| {
            passed[*party]
                .iter()
                .map(|&hex| map.distance(hex, last[id].hex()))
                .min()
                .unwrap_or(u32::MAX)
        };
        let nearest = (0..parties.len()).min_by_key(gap).unwrap_or(0);
        parties[nearest].1.push(id);
    }
    by_size(&mut parties);
    parties
}

/// At each distance from a `goal`, the mean of where the tracks first came within it.
fn middle_line(tracks: &[(Vec<Point>, u32)], goal: Point) -> Vec<Point> {
    let to_go = |point: &Point| (*point - goal).length();
    let nearest = tracks.iter().flat_map(|(track, _)| track).map(to_go).fold(f32::MAX, f32::min);
    // It begins where the rearmost quarter did, since one stray or late unit is not the army.
    let mut starts: Vec<(f32, u32)> =
        tracks.iter().map(|(track, men)| (to_go(&track[0]), *men)).collect();
    starts.sort_by(|a, b| b.0.total_cmp(&a.0));
    let (all, mut behind) = (starts.iter().map(|&(_, men)| u64::from(men)).sum::<u64>(), 0);
    let is_enough = |&&(_, men): &&(f32, u32)| {
        behind += u64::from(men);
        behind * 4 >= all
    };
    let farthest = starts.iter().find(is_enough).map_or(0.0, |&(distance, _)| distance);
    let ring = |distance: f32| {
        let crossings = tracks.iter().filter_map(|(track, men)| {
            let is_inward =
                |step: &&[Point]| to_go(&step[0]) >= distance && to_go(&step[1]) < distance;
            let &[from, to] = track.windows(2).find(is_inward)? else { return None };
            let part = (to_go(&from) - distance) / (to_go(&from) - to_go(&to));
            Some((from.towards(to, part), *men as f32))
        });
        let (sum, men) = crossings.fold((Point::default(), 0.0), |(sum, all), (point, men)| {
            (sum + point * men, all + men)
        });
        (men > 0.0).then(|| sum * (1.0 / men))
    };
    let rings = (0u16..).map(|ring| farthest - 1.0 - f32::from(ring) * HEX_HEIGHT);
    let mut points: Vec<Point> =
        rings.take_while(|&distance| distance > nearest).filter_map(ring).collect();
    // An army that has hardly moved is a stub that points to its goal.
    let start = tracks.first().map_or(goal, |(track, _)| track[0]);
    points.extend(points.is_empty().then_some(start));
    if nearest < HEX_HEIGHT * 1.1 && to_go(&points[points.len() - 1]) > 1.0 {
        points.push(goal);
    } else if points.len() < 2 {
        points.push(points[0] + (goal + Point::polar(0.1, 0.0) - points[0]).unit() * HEX_HEIGHT);
    }
    // The mean jumps as units join it.
    for _ in 0..3 {
        let before = points.clone();
        for (point, near) in points[1..].iter_mut().zip(before.windows(3)) {
            *point = near[1].towards(near[0].towards(near[2], 0.5), 0.5);
        }
    }
    smooth(&points, false, 3)
}

/// Cuts a party's line back to where it parts from the first, and gives that place on the first.
fn fork(lines: &mut [Vec<Point>], party: usize) -> usize {
    let nearest = |point: Point| {
        let gaps = lines[0].iter().map(|&main| (main - point).length()).enumerate();
        gaps.min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default()
    };
    if party == 0 {
        return 0;
    }
    let own = &lines[party];
    let parting = own[..own.len() - 1]
        .iter()
        .rposition(|&point| nearest(point).1 < HEX_HEIGHT * 1.5)
        .unwrap_or(0);
    // It sets out from a little way back, so as to curve off.
    let fork = nearest(own[parting]).0.saturating_sub(16);
    let (start, along) = (lines[0][fork], lines[0][(fork + 8).min(lines[0].len() - 1)]);
    let rest = own[parting..].iter().step_by(8).chain(own.last()).copied();
    lines[party] = smooth(&[start, along].into_iter().chain(rest).collect::<Vec<_>>(), false, 3);
    fork
}

/// Each loss of a side's, where it fell. A retreat's is at its costliest step.
fn losses(reel: &Reel, last: &Position, side: Side) -> Vec<(UnitId, Loss)> {
    let scenario = last.scenario();
    let loss = |hex, men: Men, is_left| Loss { hex, men: men.0, is_left, point: Point::default() };
    let mut all = Vec::new();
    for (order, events) in reel.events.iter().enumerate() {
        for event in *events {
            let fell = |unit: UnitId| match event {
                Event::Retreated { legs, from, .. } => {
                    legs.iter().max_by_key(|leg| leg.loss_steps).map_or(*from, |leg| leg.hex)
                }
                _ => (reel.position)(order)[unit].hex(),
            };
            all.extend(
                event.losses().into_iter().map(|(unit, men)| (unit, loss(fell(unit), men, false))),
            );
        }
    }
    let left = scenario.army(side).filter(|&unit| last[unit].in_play());
    all.extend(left.map(|unit| (unit, loss(last[unit].hex(), last[unit].men(), true))));
    all.retain(|(unit, loss)| scenario[*unit].side == side && loss.men > 0);
    all
}

#[cfg(test)]
mod tests {
    use skedaddle_testing::{Field, hex};

    use super::*;

    #[test]
    fn the_band_forks_narrows_and_accounts_for_every_man() {
        let map = format!(
            "{}\nroads = [['0208', '0209'], ['0908', '0909']]\nexits.union = ['0209', '0909']",
            skedaddle_testing::OPEN
        );
        let units = "a union infantry 0207 4000; b union infantry 0807 1000; \
            r union infantry 0501 900; e csa infantry 0101 900";
        let mut field = Field::with(&map, units, &["clock.turns=1"]);
        field.play("march a 0209\nexit a\nmarch b 0909\nexit b\nend\nend");
        let record = &field.record;
        let reel = Reel {
            events: record.events(),
            position: Box::new(|entries| record.position(entries)),
        };
        let band = Band::of(&reel);
        let ends: Vec<u32> =
            band.strands.iter().map(|strand| strand.points.last().unwrap().1).collect();
        assert_eq!((band.strands[0].points[0].1, ends), (5900, vec![4000, 1000]));
        assert!(band.strands.iter().all(|strand| strand.points.is_sorted_by(|a, b| a.1 >= b.1)));
        assert!(
            matches!(band.losses[..], [Loss { men: 900, is_left: true, hex: at, .. }] if at == hex("0501"))
        );
    }
}
