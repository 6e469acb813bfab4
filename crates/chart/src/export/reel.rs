//! A recorded game as something to film: all of it, or a span of it.

use std::io::{self, Write};
use std::ops::Range;

use skedaddle_rules::{Event, Position};

use super::film::{Film, Shutter};
use super::{Format, Picture, Style};
use crate::drawing::Drawing;
use crate::scene::{Animation, Layers, Scene, Tracks};

/// In seconds.
const LONGEST_FILM: f32 = 100.0;
const LONGEST_TURN: f32 = 20.0;
const FRAME: f32 = 0.12;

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

    /// Every unit's track in the first so many orders.
    pub(super) fn tracks(&self, orders: usize) -> Drawing {
        let position = (self.position)(orders);
        let events = self.events[..orders].iter().copied().flatten();
        Tracks::new(position.scenario(), events).drawing(position.scenario())
    }

    /// Writes some orders on the whole map: as a GIF, or as a PNG or an SVG of where they lead.
    /// It tells `progress` the per cent that is done.
    pub fn export(
        &self,
        orders: Range<usize>,
        style: Style,
        format: Format,
        out: &mut dyn Write,
        progress: &dyn Fn(usize),
    ) -> io::Result<()> {
        let last = (self.position)(orders.end);
        let layers = Layers { figures: style.figures, ..Layers::usual(&last) };
        let picture = Picture::new(&last, None);
        let mut ending = Scene::still(&last, layers);
        let side = last.viewer().unwrap_or(last.scenario().withdrawing);
        let tally = last.tally(side);
        let awaited = (tally.awaited.0 > 0).then(|| format!(", {} to come", tally.awaited));
        ending.caption = format!(
            "{side}: {} men away, {} on the map{}, {} lost.",
            tally.saved(),
            tally.on_map(),
            awaited.unwrap_or_default(),
            tally.lost()
        );
        ending.under.extend(style.tracks.then(|| self.tracks(orders.end)));
        if format != Format::Gif {
            return picture.write(&last, &ending, format, out);
        }

        // A long film is hurried, so that its frames are no more for a large battle than for a small.
        let seconds = Shutter::seconds(
            self.animations(orders.clone()).map(|(animation, _)| animation),
            style.figures,
        );
        let first = (self.position)(orders.start);
        let turns = last.clock().turn.saturating_sub(first.clock().turn).max(1);
        let longest = (f32::from(turns) * LONGEST_TURN).min(LONGEST_FILM);
        let mut film = Film::new(&picture, picture.film_scale(style.figures), out)?;
        let step = FRAME * (seconds / longest).max(1.0);
        self.film(&mut film, &picture, orders, step, style.figures, progress)?;
        film.show(&picture, last.hour(), ending, 3.0)?;
        film.finish()
    }

    /// The animations of some orders, each with the order after its last.
    pub(crate) fn animations(
        &self,
        orders: Range<usize>,
    ) -> impl Iterator<Item = (Animation, usize)> {
        let mut next = orders.start;
        std::iter::from_fn(move || {
            (next < orders.end).then(|| self.take(next, orders.end)).inspect(|&(_, end)| next = end)
        })
    }

    /// Adds some orders to a film, with a frame for each `step` of their seconds.
    pub(crate) fn film(
        &self,
        film: &mut Film,
        picture: &Picture,
        orders: Range<usize>,
        step: f32,
        figures: bool,
        progress: &dyn Fn(usize),
    ) -> io::Result<()> {
        let first = (self.position)(orders.start);
        let layers = Layers { figures, ..Layers::usual(&first) };
        let mut shutter = Shutter::new(step, figures);
        film.show(picture, first.hour(), Scene::still(&first, layers), 0.8)?;
        for (animation, end) in self.animations(orders.clone()) {
            for time in shutter.times(&animation, 0.0..animation.length()) {
                film.show(
                    picture,
                    animation.before().hour(),
                    animation.scene(time, layers),
                    FRAME,
                )?;
            }
            progress((end - orders.start) * 100 / orders.len());
        }
        Ok(())
    }
}
