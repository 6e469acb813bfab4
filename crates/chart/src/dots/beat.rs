//! A campaign in motion. All of a beat's marches are made together, and then it rests on what came of them.

use skedaddle_rules::dots::{DotId, Event, Position};
use skedaddle_rules::{Men, UnitId};

use super::Chart;
use super::scene::pile_up;
use crate::drawing::Area;
use crate::drawing::geometry::ease;
use crate::drawing::palette::{DANGER, GO, INK};
use crate::scene::Scene;

/// In seconds: a march of one stretch, each stretch more, and the rest on something worth reading.
const MARCH: f32 = 0.7;
const FARTHER: f32 = 0.25;
const READING: f32 = 1.3;

/// Some events, with how things stood before and after them.
#[derive(Debug, Clone)]
pub struct Beat {
    before: Position,
    after: Position,
    events: Vec<Event>,
    /// Each way that is taken, with those who take it.
    moves: Vec<(Vec<DotId>, Vec<UnitId>)>,
}

impl Beat {
    /// The positions and the events may be the truth, or what one side knew.
    pub fn new(before: Position, after: Position, events: Vec<Event>) -> Self {
        let mut ways: Vec<(UnitId, Vec<DotId>)> = Vec::new();
        for event in &events {
            if let Event::Marched { unit, from, to, .. } | Event::FellBack { unit, from, to } =
                *event
            {
                match ways.iter_mut().find(|(own, _)| *own == unit) {
                    Some((_, way)) => way.extend(
                        [from, to].into_iter().skip(usize::from(way.last() == Some(&from))),
                    ),
                    None => ways.push((unit, vec![from, to])),
                }
            }
        }
        let mut moves: Vec<(Vec<DotId>, Vec<UnitId>)> = Vec::new();
        for (unit, way) in ways {
            let side = after.roll()[unit].side;
            match moves
                .iter_mut()
                .find(|(own, units)| *own == way && after.roll()[units[0]].side == side)
            {
                Some((_, units)) => units.push(unit),
                None => moves.push((way, vec![unit])),
            }
        }
        Self { before, after, events, moves }
    }

    /// How things stand as it begins.
    pub fn before(&self) -> &Position {
        &self.before
    }

    /// And as it ends.
    pub fn after(&self) -> &Position {
        &self.after
    }

    /// What happens in it.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    fn marching(&self) -> f32 {
        let longest = self.moves.iter().map(|(way, _)| way.len()).max();
        longest.map_or(0.0, |dots| MARCH + FARTHER * (dots.min(6) - 2) as f32)
    }

    /// In seconds. It is nothing if there is nothing to see.
    pub fn length(&self) -> f32 {
        let news = self.events.iter().map(weight).max().unwrap_or(0);
        self.marching()
            + if news >= 2 {
                READING
            } else if news == 1 {
                0.3
            } else {
                0.0
            }
    }

    /// The one or two things most worth telling.
    pub fn caption(&self) -> String {
        let most = self.events.iter().map(weight).max().unwrap_or(0).max(1);
        let chief = self.events.iter().filter(|event| weight(event) == most);
        let mut told = self.after.theatre().dispatches(chief);
        told.truncate(2);
        told.join(" ")
    }

    /// All the dots that it touches.
    pub fn focus(&self, chart: &Chart) -> Option<Area> {
        Area::around(self.events.iter().flat_map(Event::dots).map(|dot| chart.spot(dot)))
    }

    /// The picture at a time. `size` is as for a [still](Chart::still).
    pub fn scene(&self, chart: &Chart, time: f32, size: f32) -> Scene {
        let mut scene = if time < self.marching() {
            let part = ease(time / self.marching());
            let moving: Vec<UnitId> =
                self.moves.iter().flat_map(|(_, units)| units).copied().collect();
            let mut scene = chart.without(&self.before, &moving, size);
            for (way, units) in &self.moves {
                // An enemy who marches into sight is known only afterwards.
                let known = if units.iter().all(|&id| self.before[id].on_map()) {
                    &self.before
                } else {
                    &self.after
                };
                pile_up(&mut scene, known, units.clone(), chart.along(way, part), size);
            }
            scene
        } else {
            let mut scene = chart.still(&self.after, size);
            scene.darkness = f32::from(self.before.is_night());
            scene.under.extend(self.wakes(chart, size));
            scene.over.extend(self.notes(chart, size));
            scene
        };
        (scene.caption, scene.focus) = (self.caption(), self.focus(chart));
        scene
    }

    /// An arrow for each way that was taken.
    pub fn wakes(&self, chart: &Chart, size: f32) -> impl Iterator<Item = crate::Drawing> {
        self.moves
            .iter()
            .map(move |(way, units)| chart.wake(way, self.after.roll()[units[0]].side, size))
    }

    /// Over each dot, the men who were lost there or who got away from it.
    fn notes(&self, chart: &Chart, size: f32) -> Vec<crate::Drawing> {
        let roll = self.after.roll();
        let note = |dot: DotId| {
            let (mut lost, mut away) = ([Men::NONE; 2], Men::NONE);
            for event in self.events.iter().filter(|event| event.dots() == [dot]) {
                match *event {
                    Event::Lost { unit, fallen, captured, .. } => {
                        lost[roll[unit].side as usize] += fallen + captured;
                    }
                    Event::Straggled { unit, men, .. }
                    | Event::Harried { unit, men, .. }
                    | Event::Skedaddled { unit, captured: men, .. }
                    | Event::Surrendered { unit, captured: men, .. } => {
                        lost[roll[unit].side as usize] += men;
                    }
                    Event::Exited { unit, .. } | Event::Sailed { unit, .. } => {
                        away += self.after[unit].men();
                    }
                    _ => {}
                }
            }
            let (words, colour) = match lost {
                [Men::NONE, Men::NONE] => {
                    (format!("{} away", Some(away).filter(|&men| men > Men::NONE)?), GO)
                }
                [men, Men::NONE] | [Men::NONE, men] => (format!("\u{2212}{men}"), DANGER),
                [union, rebels] => (
                    format!("Union \u{2212}{union}, Confederate \u{2212}{rebels}"),
                    DANGER.towards(INK, 0.2),
                ),
            };
            Some(chart.note(dot, &words, colour, size))
        };
        self.after.country().ids().filter_map(note).collect()
    }

    /// Adds its marches to each side's tally of the men who have passed along each stretch.
    pub(super) fn tread(&self, men: &mut [Vec<u32>; 2]) {
        for (way, units) in &self.moves {
            let stretches =
                way.windows(2).filter_map(|pair| self.after.country().link(pair[0], pair[1]));
            for (stretch, &unit) in
                stretches.flat_map(|stretch| units.iter().map(move |unit| (stretch, unit)))
            {
                let tally = &mut men[self.after.roll()[unit].side as usize][stretch.index()];
                *tally =
                    tally.saturating_add(self.before[unit].men().max(self.after[unit].men()).0);
            }
        }
    }
}

/// How much an event is worth telling.
fn weight(event: &Event) -> u8 {
    match event {
        Event::GameEnded { .. } => 6,
        Event::Decided { .. } | Event::Met { .. } => 5,
        Event::Trapped { .. } | Event::Surrendered { .. } => 4,
        Event::BridgeBurned { .. }
        | Event::BridgeStood { .. }
        | Event::Burned { .. }
        | Event::DepotLost { .. }
        | Event::GaveWay { .. } => 3,
        Event::Exited { .. }
        | Event::Sailed { .. }
        | Event::Harried { .. }
        | Event::Mended { .. }
        | Event::Straggled { hungry: true, .. } => 2,
        Event::Marched { .. }
        | Event::Arrived { .. }
        | Event::Posted { .. }
        | Event::Placed { .. }
        | Event::Lost { .. } => 1,
        _ => 0,
    }
}
