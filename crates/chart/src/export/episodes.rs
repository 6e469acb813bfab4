//! The moments of a game that are worth going to, and filming, one at a time.

use std::io::{self, Write};
use std::ops::Range;

use skedaddle_rules::{Event, Position};

use super::film::{Film, Shutter};
use super::{Format, Picture, Reel, Style};
use crate::drawing::{Area, Drawing};
use crate::scene::{Animation, Layers, Scene};

/// The seconds that a frame is shown for. Counters are slowed, and figures have a pace of their own.
const FRAME: f32 = 0.08;
const SPEED: f32 = 0.7;

/// A kind of moment.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[expect(missing_docs)]
pub enum Episode {
    Retreat,
    Skedaddle,
    Sailing,
}

impl Episode {
    /// Every kind.
    pub const ALL: [Self; 3] = [Self::Retreat, Self::Skedaddle, Self::Sailing];

    /// What one is called.
    pub fn name(self) -> &'static str {
        match self {
            Self::Retreat => "retreat",
            Self::Skedaddle => "skedaddle",
            Self::Sailing => "sailing",
        }
    }

    fn of(event: &Event) -> Option<Self> {
        match event {
            Event::Retreated { .. } => Some(Self::Retreat),
            Event::Skedaddled { .. } => Some(Self::Skedaddle),
            Event::Sailed { .. } => Some(Self::Sailing),
            _ => None,
        }
    }
}

impl Reel<'_> {
    /// Each of a kind, as its order and its place among that order's events. A stack that splits
    /// makes one retreat.
    pub fn episodes(&self, kind: Episode) -> Vec<(usize, usize)> {
        let found = self.events.iter().enumerate().flat_map(|(order, events)| {
            let places =
                (0..events.len()).filter(move |&place| Episode::of(&events[place]) == Some(kind));
            places
                .take(if kind == Episode::Retreat { 1 } else { usize::MAX })
                .map(move |place| (order, place))
        });
        found.collect()
    }

    /// Each retreat or rout, as the orders from the attack that caused it to its last step.
    pub fn retreats(&self) -> Vec<Range<usize>> {
        let has = |order: usize, wanted: fn(&Event) -> bool| self.events[order].iter().any(wanted);
        let ends = (0..self.events.len())
            .filter(|&order| has(order, |event| matches!(event, Event::Retreated { .. })));
        let span = |last: usize| {
            let is_answer = |&order: &usize| {
                self.events[order].is_empty()
                    || has(order, |event| matches!(event, Event::Skedaddled { .. }))
            };
            let cause = (0..last).rfind(|order| !is_answer(order));
            cause
                .filter(|&order| has(order, |event| matches!(event, Event::Attacked { .. })))
                .unwrap_or(last)..last + 1
        };
        ends.map(span).collect()
    }

    /// Writes one of them, counted from 0, cropped to the action and with what led to it.
    pub fn export_episode(
        &self,
        (kind, number): (Episode, usize),
        style: Style,
        format: Format,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let missing = || io::Error::other(format!("there is no such {}", kind.name()));
        let &(order, place) = self.episodes(kind).get(number).ok_or_else(missing)?;
        let (events, event) = (self.events[order], &self.events[order][place]);
        let animation =
            |order, events: &[Event]| Animation::new((self.position)(order), events.to_vec());
        let animations = match kind {
            Episode::Retreat => self.retreats()[number]
                .clone()
                .map(|order| animation(order, self.events[order]))
                .collect(),
            Episode::Sailing => vec![animation(order, &events[place..=place])],
            Episode::Skedaddle => {
                let guns = events[place + 1..]
                    .iter()
                    .take_while(|next| matches!(next, Event::GunsLeft { .. }));
                let own = animation(order, &events[place..=place + guns.count()]);
                let cause =
                    self.springing(order, event).map(|(order, events)| animation(order, events));
                cause.into_iter().chain([own]).collect()
            }
        };
        let tracks = style.tracks.then(|| self.tracks(order + 1));
        close_up(&animations, tracks, style.figures, format, out)
    }

    /// The order that sprang the trap which a skedaddle answers, with its part in that: all of an
    /// attack, or else only the word of the trap.
    fn springing(&self, skedaddle: usize, event: &Event) -> Option<(usize, &[Event])> {
        let order = (0..skedaddle).rfind(|&order| !self.events[order].is_empty())?;
        let events = self.events[order];
        let is_trap = |trap: &Event| matches!(trap, Event::Trapped { units, .. } if event.units().iter().any(|unit| units.contains(unit)));
        let place = events.iter().position(is_trap)?;
        let is_attack = events.iter().any(|event| matches!(event, Event::Attacked { .. }));
        Some((order, if is_attack { events } else { &events[place..=place] }))
    }

    /// Writes events that are in no record, such as an umpire's ruling, cropped to the action.
    pub fn export_events(
        position: &Position,
        events: &[Event],
        figures: bool,
        format: Format,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        close_up(&[Animation::new(position.clone(), events.to_vec())], None, figures, format, out)
    }
}

fn close_up(
    animations: &[Animation],
    tracks: Option<Drawing>,
    figures: bool,
    format: Format,
    out: &mut dyn Write,
) -> io::Result<()> {
    let (Some(first), Some(last)) = (animations.first(), animations.last()) else { return Ok(()) };
    let position = last.before();
    let layers = Layers { barred: true, figures, ..Layers::usual(position) };
    let picture =
        Picture::new(position, animations.iter().filter_map(Animation::area).reduce(Area::union));
    let mut ending = last.scene(last.length(), layers);
    ending.caption = outcome(animations);
    // These leave nothing behind to be seen, so their still is from the midst of them.
    if let Some(event @ (Event::Skedaddled { .. } | Event::Sailed { .. })) = last.events().next() {
        let midst = last.scene(last.moment_of(event).unwrap_or_default(), layers);
        if format == Format::Gif {
            (ending.caption, ending.labels, ending.tiles) =
                (midst.caption, midst.labels, midst.tiles);
            ending.under = midst.under;
        } else {
            ending = midst;
        }
    }
    ending.under.extend(tracks);
    if format != Format::Gif {
        return picture.write(position, &ending, format, out);
    }

    let mut film = Film::new(&picture, picture.film_scale(figures), out)?;
    let mut shutter = Shutter::new(FRAME * if figures { 0.9 } else { SPEED }, figures);
    let mut show = |scene, seconds| film.show(&picture, position.hour(), scene, seconds);
    show(Scene::still(first.before(), layers), 0.8)?;
    for animation in animations {
        let mut from = 0.0;
        for stop in animation.stops() {
            for time in shutter.times(animation, from..stop) {
                show(animation.scene(time, layers), FRAME)?;
            }
            // It rests on each step of a retreat, for long enough to read why it was taken.
            if stop < animation.length() {
                show(animation.scene(stop, layers), 2.0)?;
            }
            from = stop;
        }
    }
    show(ending, 3.0)?;
    film.finish()
}

/// Who drove a stack, and what became of it.
fn outcome(animations: &[Animation]) -> String {
    let Some(last) = animations.last() else { return String::new() };
    let (position, scenario) = (last.before(), last.before().scenario());
    let attackers = animations.iter().flat_map(Animation::events).find_map(|event| match event {
        Event::Attacked { units, .. } => Some(scenario.names(units)),
        Event::Retreated { attacker, .. } => Some(scenario.names(position.stack(*attacker))),
        _ => None,
    });
    let attack = attackers
        .filter(|names| !names.is_empty())
        .map(|names| format!("Attacked by {}.", names.trim_end_matches('.')));
    let ends = last.events().filter(|event| {
        matches!(
            event,
            Event::Retreated { .. } | Event::Surrendered { .. } | Event::Destroyed { .. }
        )
    });
    attack
        .into_iter()
        .chain(ends.map(|event| event.dispatch(scenario)))
        .collect::<Vec<_>>()
        .join(" ")
}
