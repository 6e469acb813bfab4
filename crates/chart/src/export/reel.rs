//! A recorded game as something to film: all of it, a span of it, or one retreat.

use std::io::{self, Write};
use std::ops::Range;

use skedaddle_rules::{Event, Position};

use super::{Film, Format, Picture};
use crate::drawing::Area;
use crate::scene::{Animation, Layers, Scene, Tracks};

/// In seconds.
const LONGEST_FILM: f32 = 100.0;
const LONGEST_TURN: f32 = 20.0;

/// A game order by order. A record supplies it, and no rules are run.
pub struct Reel<'a> {
    /// What each order caused.
    pub events: Vec<&'a [Event]>,
    /// The position after so many orders.
    pub position: Box<dyn Fn(usize) -> Position + 'a>,
}

impl Reel<'_> {
    /// The animation that starts at an order, and the order after its last. Marches run together.
    pub fn take(&self, first: usize, limit: usize) -> (Animation, usize) {
        let marches = self.events[first..limit]
            .iter()
            .take_while(|events| Animation::is_march(events))
            .count();
        let end = first + marches.clamp(1, 24);
        (
            Animation::new(
                (self.position)(first),
                self.events[first..end].iter().copied().flatten().cloned(),
            ),
            end,
        )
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

    /// Writes events that are in no record, such as an umpire's ruling, cropped to the action.
    pub fn export_events(
        position: &Position,
        events: &[Event],
        format: Format,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        Reel { events: vec![events], position: Box::new(|_| position.clone()) }.export(
            0..1,
            true,
            false,
            format,
            out,
            &|_| (),
        )
    }

    /// Writes some orders as a GIF, or as a PNG or an SVG of where they lead. `close` crops the
    /// picture to their action and slows it down; `tracks` adds every unit's track to a still.
    pub fn export(
        &self,
        orders: Range<usize>,
        close: bool,
        tracks: bool,
        format: Format,
        out: &mut dyn Write,
        progress: &dyn Fn(usize),
    ) -> io::Result<()> {
        let last = (self.position)(orders.end);
        let scenario = last.scenario();
        let layers = Layers { barred: close, ..Layers::usual(&last) };
        let animations = || {
            let mut next = orders.start;
            std::iter::from_fn(move || {
                (next < orders.end)
                    .then(|| self.take(next, orders.end))
                    .inspect(|&(_, end)| next = end)
            })
        };
        let action = close
            .then(|| animations().filter_map(|(animation, _)| animation.area()).reduce(Area::union))
            .flatten();
        let picture = Picture::new(&last, action);
        let mut ending = Scene::still(&last, layers);
        let side = last.viewer().unwrap_or(scenario.withdrawing);
        let tally = last.tally(side);
        let awaited = (tally.awaited.0 > 0).then(|| format!(", {} to come", tally.awaited));
        ending.caption = format!(
            "{side}: {} men away, {} on the map{}, {} lost.",
            tally.saved(),
            tally.on_map(),
            awaited.unwrap_or_default(),
            tally.lost()
        );
        let retreat = close.then(|| animations().last()).flatten();
        if let Some((animation, _)) = &retreat {
            ending = animation.scene(animation.length(), layers);
            let sentences = self.events[orders.end - 1].iter().filter(|event| {
                matches!(
                    event,
                    Event::Retreated { .. } | Event::Surrendered { .. } | Event::Destroyed { .. }
                )
            });
            ending.caption =
                sentences.map(|event| event.dispatch(scenario)).collect::<Vec<_>>().join(" ");
            // These leave nothing behind to be seen, so their still is from the midst of them.
            if let [event @ (Event::Skedaddled { .. } | Event::Sailed { .. })] =
                self.events[orders.end - 1]
            {
                let midst = animation.scene(animation.moment_of(event).unwrap_or_default(), layers);
                ending = if format == Format::Gif {
                    Scene { caption: midst.caption, ..ending }
                } else {
                    midst
                };
            }
        }
        if tracks {
            ending.under.push(
                Tracks::new(scenario, self.events[..orders.end].iter().copied().flatten())
                    .drawing(scenario),
            );
        }
        if format != Format::Gif {
            return picture.write(&last, &ending, format, out);
        }

        // A long film is hurried, so that its frames are no more for a large battle than for a small.
        let seconds: f32 = animations().map(|(animation, _)| animation.length()).sum();
        let first = (self.position)(orders.start);
        let turns = last.clock().turn.saturating_sub(first.clock().turn).max(1);
        let longest = (f32::from(turns) * LONGEST_TURN).min(LONGEST_FILM);
        let (speed, rate) = if close { (0.7, 12.5) } else { ((seconds / longest).max(1.0), 8.3) };
        let mut film =
            Film::new(&picture, out)?.still(&first, &Scene::still(&first, layers), 0.8)?;
        for (animation, end) in animations() {
            // A close film rests on each step of a retreat, for long enough to read why it was taken.
            let mut from = 0.0;
            for stop in if close { animation.stops() } else { vec![animation.length()] } {
                film = film.play(&animation, from..stop, layers, speed, rate)?;
                if stop < animation.length() {
                    film = film.still(animation.before(), &animation.scene(stop, layers), 2.0)?;
                }
                from = stop;
            }
            progress(end - orders.start);
        }
        film.still(&last, &ending, 3.0)?.finish()
    }
}
