//! An animation: the events between two positions, laid out in time.

use skedaddle_rules::{Event, Hex, Position, Status, UnitId};

use super::effects;
use super::moment::Moment;
use super::retreat::{LEG, MOVING};
use super::sailing::quay;
use super::settling::{settle, settle_so_far};
use super::trap::{BREAKS, Cause};
use super::{Layers, Scene};
use crate::drawing::{Area, centre};

/// The animation from one position to the next. It reads only the positions and the events, so
/// it plays a record of any age.
#[derive(Debug, Clone)]
pub struct Animation {
    before: Position,
    beats: Vec<Beat>,
    /// How dark it is once the clock has moved on.
    darkness_after: f32,
}

#[derive(Debug, Clone)]
struct Beat {
    event: Event,
    start: f32,
    end: f32,
}

impl Beat {
    /// When what it changes is shown as changed: a loss or a post as it is called out, a newcomer as he
    /// begins to appear, and all else at the end.
    fn settles(&self) -> f32 {
        match self.event {
            Event::Lost { .. }
            | Event::Posted { .. }
            | Event::Arrived { .. }
            | Event::Sighted { .. } => self.start,
            _ => self.end,
        }
    }

    /// When a unit that it drives or scatters would leave guns in a hex.
    fn leaves_guns(&self, unit: UnitId, hex: Hex) -> Option<f32> {
        match &self.event {
            event if !event.units().contains(&unit) => None,
            Event::Retreated { legs, .. } => {
                let step = legs.iter().position(|leg| leg.hex == hex);
                Some(self.start + step.map_or(0.0, |step| (step as f32 + MOVING) * LEG))
            }
            Event::Skedaddled { .. } => Some(self.start + BREAKS * (self.end - self.start)),
            _ => None,
        }
    }
}

impl Animation {
    /// Plays `events` from the position in which they began.
    pub fn new(before: Position, events: impl IntoIterator<Item = Event>) -> Self {
        let mut beats = Vec::<Beat>::new();
        let mut darkness_after = f32::from(before.is_night());
        let mut free = 0.0f32;
        for event in in_order_of_telling(events) {
            let mut length = length(&event);
            if let Event::TurnBegan { turn } = event {
                darkness_after = f32::from(before.scenario().calendar.is_night(turn));
                length = if before.scenario().calendar.is_night(turn) == before.is_night() {
                    0.0
                } else {
                    0.9
                };
            }
            // A column marches together, and both sides' losses show at once.
            let lag = match (beats.iter().rfind(|beat| beat.end > beat.start), &event) {
                (
                    Some(Beat { event: Event::Marched { .. }, start, .. }),
                    Event::Marched { unit, .. },
                ) => {
                    let busy = beats
                        .iter()
                        .filter(|beat| beat.event.units().contains(unit))
                        .map(|beat| beat.end);
                    Some(busy.fold(start + 0.07, f32::max))
                }
                (Some(Beat { event: Event::Lost { .. }, start, .. }), Event::Lost { .. }) => {
                    Some(*start)
                }
                (_, &Event::GunsLeft { unit, hex, .. }) => {
                    beats.iter().rev().find_map(|beat| beat.leaves_guns(unit, hex))
                }
                // Dawn or dusk changes the sight of a whole army at once.
                (
                    Some(Beat {
                        event: last @ (Event::Sighted { .. } | Event::LostSight { .. }),
                        start,
                        ..
                    }),
                    Event::Sighted { .. } | Event::LostSight { .. },
                ) if !beats
                    .iter()
                    .any(|beat| beat.end > *start && beat.event.units() == event.units())
                    && std::mem::discriminant(last) == std::mem::discriminant(&event) =>
                {
                    Some(*start)
                }
                _ => None,
            };
            let start = lag.unwrap_or(free);
            free = free.max(start + length);
            beats.push(Beat { event, start, end: start + length });
        }
        Self { before, beats, darkness_after }
    }

    /// Whether one order's events run on into the next order's animation: marches do.
    pub fn is_march(events: &[Event]) -> bool {
        events.iter().all(|event| {
            matches!(
                event,
                Event::Marched { .. }
                    | Event::Unqueued { .. }
                    | Event::Disordered { .. }
                    | Event::RuseLeft { .. }
                    | Event::Urged { late: false, .. }
            )
        })
    }

    /// How long it lasts, in seconds at ordinary speed.
    pub fn length(&self) -> f32 {
        self.beats.iter().map(|beat| beat.end).fold(0.0, f32::max)
    }

    /// The share of the usual speed at which figures play at a time. Their legs need longer than
    /// a counter does to slide.
    pub fn pace_of_figures(&self, time: f32) -> f32 {
        match self.playing(time) {
            Some((Event::Marched { .. } | Event::Advanced { .. } | Event::Deployed { .. }, _)) => {
                0.45
            }
            Some((Event::Sailed { .. } | Event::Exited { .. }, _)) => 0.35,
            Some((Event::Surrendered { .. } | Event::Burned { .. }, _)) => 0.5,
            Some((Event::Skedaddled { .. } | Event::Retreated { .. }, _)) | None => 1.0,
            _ => 0.75,
        }
    }

    /// The position in which it begins.
    pub fn before(&self) -> &Position {
        &self.before
    }

    /// The event that is playing, and for a retreat the step that it has reached.
    pub fn playing(&self, time: f32) -> Option<(&Event, usize)> {
        let beat = self.beats.iter().rfind(|beat| beat.start <= time && beat.end > beat.start)?;
        Some((&beat.event, ((time - beat.start) / LEG) as usize))
    }

    /// All that it plays.
    pub fn events(&self) -> impl Iterator<Item = &Event> + Clone {
        self.beats.iter().map(|beat| &beat.event)
    }

    /// The events that begin from one time up to another.
    pub fn beginning(&self, span: std::ops::Range<f32>) -> impl Iterator<Item = &Event> {
        self.beats.iter().filter(move |beat| span.contains(&beat.start)).map(|beat| &beat.event)
    }

    /// The time at which a still best shows an event: for a retreat, its first step.
    pub fn moment_of(&self, event: &Event) -> Option<f32> {
        let beat = self.beats.iter().find(|beat| beat.event == *event)?;
        Some(match event {
            Event::Retreated { .. } => beat.start + 0.95 * LEG,
            Event::Sailed { .. } => beat.start + 0.2 * (beat.end - beat.start),
            _ => beat.start + 0.42 * (beat.end - beat.start),
        })
    }

    /// The moments at which each step of a retreat has been taken, and the end.
    pub fn stops(&self) -> Vec<f32> {
        let legs = |beat: &Beat| {
            if let Event::Retreated { legs, .. } = &beat.event { legs.len() } else { 0 }
        };
        let steps = self
            .beats
            .iter()
            .flat_map(|beat| (0..legs(beat)).map(|leg| beat.start + (leg as f32 + 0.95) * LEG));
        steps.chain([self.length()]).collect()
    }

    /// Everywhere that it touches.
    pub fn area(&self) -> Option<Area> {
        Area::around(self.hexes().map(|hex| centre(self.before.map(), hex)))
    }

    /// The same, hex by hex.
    pub fn hexes(&self) -> impl Iterator<Item = Hex> {
        self.beats.iter().flat_map(|beat| hexes(&self.before, &beat.event))
    }

    /// The march that moves the most men the farthest.
    fn chief_march(&self) -> Option<&Event> {
        let weighed = self.events().filter_map(|event| match event {
            Event::Marched { unit, path, .. } => {
                Some((u64::from(self.before[*unit].men().0) * path.len() as u64, event))
            }
            _ => None,
        });
        weighed.max_by_key(|&(weight, _)| weight).map(|(_, event)| event)
    }

    /// How things look at a time.
    pub fn scene(&self, time: f32, layers: Layers) -> Scene {
        let scenario = self.before.scenario();
        let mut now = self.before.snapshot().clone();
        let is_retreat = |beat: &&Beat| matches!(beat.event, Event::Retreated { .. });
        for beat in self.beats.iter().filter(|beat| beat.start <= time) {
            if beat.settles() <= time {
                settle(&mut now, scenario, &beat.event);
            } else {
                settle_so_far(&mut now, scenario, &beat.event, time - beat.start);
            }
        }
        // A retreat is judged by the threats to the side that makes it.
        let driven = self
            .beats
            .iter()
            .find(is_retreat)
            .and_then(|beat| beat.event.units().first().map(|&id| scenario[id].side));
        let mut scene = Scene::with_changes(
            &self.before,
            &now,
            Layers { threats_to: driven.or(layers.threats_to), ..layers },
        );
        // From close by, a camera that went after each march in turn would show none.
        let chief_march = layers.figures.then(|| self.chief_march()).flatten();
        for beat in self.beats.iter().filter(|beat| beat.start <= time && beat.end > beat.start) {
            let part = ((time - beat.start) / (beat.end - beat.start)).min(1.0);
            if let Event::TurnBegan { .. } = beat.event {
                scene.darkness += (self.darkness_after - scene.darkness) * part;
            }
            if !matches!(beat.event, Event::Lost { .. }) || scene.caption.is_empty() {
                let is_march = matches!(beat.event, Event::Marched { .. });
                let subject = chief_march.filter(|_| is_march).unwrap_or(&beat.event);
                scene.caption = subject.dispatch(scenario);
                scene.focus = Area::around(
                    hexes(&self.before, subject)
                        .into_iter()
                        .map(|hex| centre(self.before.map(), hex)),
                );
            }
            let lingers = matches!(
                beat.event,
                Event::Retreated { .. }
                    | Event::Attacked { .. }
                    | Event::Bombarded { .. }
                    | Event::Lost { .. }
            );
            if part < 1.0 || lingers {
                let moment = Moment {
                    before: &self.before,
                    units: &now.units,
                    layers,
                    part,
                    seconds: time - beat.start,
                };
                effects::show(&mut scene, &moment, &beat.event);
            }
        }
        if layers.figures {
            scene.muster(&self.before, &now);
        }
        scene
    }
}

/// The rules note who is detained by a surrender before they note the surrender.
fn in_order_of_telling(events: impl IntoIterator<Item = Event>) -> Vec<Event> {
    let mut events: Vec<Event> = events.into_iter().collect();
    for place in 1..events.len() {
        if let [Event::Detained { .. }, Event::Surrendered { .. } | Event::GunsLeft { .. }] =
            events[place - 1..=place]
        {
            events.swap(place - 1, place);
        }
    }
    events
}

fn length(event: &Event) -> f32 {
    match event {
        Event::Marched { path, .. } => 0.15 + 0.09 * path.len() as f32,
        Event::Advanced { .. }
        | Event::Deployed { .. }
        | Event::Placed { .. }
        | Event::Arrived { .. }
        | Event::Sighted { .. }
        | Event::LostSight { .. }
        | Event::Exited { .. } => 0.35,
        Event::Attacked { .. } => 1.4,
        Event::Bombarded { .. } | Event::Lost { .. } | Event::Harried { .. } => 0.7,
        Event::Retreated { legs, .. } => (legs.len() as f32 + 0.7) * LEG,
        Event::Skedaddled { .. } => 3.0,
        Event::Surrendered { .. }
        | Event::Destroyed { .. }
        | Event::Burned { .. }
        | Event::Sailed { .. }
        | Event::Detained { .. }
        | Event::Obstructed { .. }
        | Event::Mended { .. }
        | Event::Urged { late: true, .. }
        | Event::Trapped { .. } => 1.2,
        Event::Posted { .. } | Event::RuseLeft { .. } => 0.6,
        Event::RuseFound { .. }
        | Event::HeldUp { .. }
        | Event::Diverted { .. }
        | Event::Beset { .. } => 1.0,
        _ => 0.0,
    }
}

fn hexes(before: &Position, event: &Event) -> Vec<Hex> {
    let shown = event.units().into_iter().filter(|&id| before[id].place.status != Status::Hidden);
    let mut hexes: Vec<Hex> = shown.map(|id| before[id].hex()).collect();
    match event {
        Event::Marched { path, .. } => hexes.extend(path),
        Event::Retreated { attacker, legs, .. } => {
            hexes.extend(legs.iter().map(|leg| leg.hex).chain([*attacker]));
        }
        Event::Trapped { units, trap } => {
            hexes.extend(Cause::of(before, units, Some(*trap)).hexes(before));
        }
        Event::Skedaddled { .. } => {
            hexes.extend(Cause::of(before, &event.units(), None).hexes(before));
        }
        Event::Obstructed { between, .. } | Event::Mended { between, .. } => hexes.extend(between),
        &Event::Sailed { unit, site, .. } => {
            hexes.push(quay(before, before.map().site(site), Some(unit)));
        }
        Event::Bombarded { hex, .. }
        | Event::Placed { to: hex, .. }
        | Event::Sighted { hex, .. }
        | Event::LostSight { hex, .. }
        | Event::RuseFound { hex, .. }
        | Event::Beset { hex } => hexes.push(*hex),
        _ => {}
    }
    hexes
}
