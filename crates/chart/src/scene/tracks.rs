//! Every unit's whole track, as wide as its strength, after Minard's map of 1812.

use skedaddle_rules::{Event, Hex, Men, Scenario, UnitId};

use crate::drawing::geometry::smooth;
use crate::drawing::line;
use crate::drawing::palette::{self, INK};
use crate::drawing::{Drawing, Point, centre};

/// Where each unit has been, and with how many men.
#[derive(Debug, Clone)]
pub struct Tracks {
    units: Vec<Track>,
}

#[derive(Debug, Clone)]
struct Track {
    men: Men,
    /// Each hex entered, with the men who entered it and whether they were driven there. Nobody is
    /// known to have taken a step out of sight.
    steps: Vec<(Hex, Men, bool)>,
}

impl Track {
    fn go(&mut self, from: Hex, hexes: impl IntoIterator<Item = Hex>, driven: bool) {
        let start = self.steps.is_empty().then_some(from);
        self.steps.extend(start.into_iter().chain(hexes).map(|hex| (hex, self.men, driven)));
    }
}

impl Tracks {
    /// Follows a game's events from its start.
    pub fn new<'a>(scenario: &Scenario, events: impl IntoIterator<Item = &'a Event>) -> Self {
        let mut units: Vec<Track> = scenario
            .formations
            .iter()
            .map(|formation| Track { men: formation.men, steps: Vec::new() })
            .collect();
        for event in events {
            for (place, id) in event.units().into_iter().enumerate() {
                let track = &mut units[id.index()];
                match event {
                    Event::Marched { path, .. } => {
                        track.go(path[0], path[1..].iter().copied(), false);
                    }
                    Event::Advanced { from, to, .. }
                    | Event::Deployed { from, to, .. }
                    | Event::Placed { from, to, .. } => track.go(*from, [*to], false),
                    &Event::Corrected { to: skedaddle_rules::Correction::Men(men), .. } => {
                        track.men = men;
                    }
                    &Event::Sighted { hex, men, .. } => {
                        track.men = men;
                        track.steps.push((hex, Men::NONE, false));
                    }
                    Event::Lost { fallen, captured, .. } => {
                        track.men.0 =
                            track.men.0.saturating_sub(fallen.0).saturating_sub(captured.0);
                    }
                    Event::Retreated { units, from, legs, .. } => {
                        track.men.0 = track.men.0.saturating_sub(units[place].1.0);
                        track.go(*from, legs.iter().map(|leg| leg.hex), true);
                    }
                    _ => {}
                }
            }
        }
        Self { units }
    }

    /// The hexes that a unit has been in, if it has moved.
    pub(crate) fn of(&self, unit: UnitId) -> impl Iterator<Item = Hex> {
        self.units[unit.index()].steps.iter().map(|step| step.0)
    }

    /// The bands. As on Minard's map, those of a retreat are black.
    pub fn drawing(&self, scenario: &Scenario) -> Drawing {
        let largest =
            scenario.formations.iter().map(|formation| formation.men.0).max().unwrap_or(1) as f32;
        let mut drawing = Drawing::default();
        for (id, track) in (0..).map(UnitId).zip(&self.units) {
            // Each unit keeps to its own part of a hex, so that those on one road can be told apart.
            let lane = Point::polar(5.0 + f32::from(id.0 % 3) * 6.0, f32::from(id.0) * 137.5);
            let mut last: Option<Hex> = None;
            for run in track.steps.chunk_by(|a, b| (a.1, a.2) == (b.1, b.2)) {
                let (_, men, driven) = run[0];
                let points: Vec<Point> = last
                    .into_iter()
                    .chain(run.iter().map(|step| step.0))
                    .map(|hex| centre(&scenario.map, hex) + lane)
                    .collect();
                let colour = if driven {
                    INK.faded(0.85)
                } else {
                    palette::of_side(scenario[id].side).faded(0.42)
                };
                if men > Men::NONE {
                    let width = (men.0 as f32 / largest * 15.0).clamp(1.2, 22.0);
                    drawing.stroke(&line(&smooth(&points, false, 2)), colour, width);
                }
                last = run.last().map(|step| step.0);
            }
        }
        drawing
    }
}
