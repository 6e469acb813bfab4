//! A game's story as a short film: the opening, its turning points, the end, and the army's band.

use std::io::{self, Write};

use skedaddle_rules::{Event, Hex, Position, Side, UnitId};

use super::band::Band;
use super::camera::{Camera, framing};
use super::film::{Film, Shutter};
use super::{Format, Picture, Reel, Words};
use crate::drawing::palette::{self, GO};
use crate::drawing::{Area, centre};
use crate::scene::{Animation, Layers, Scene};

/// With room for what a writer adds.
const MOST_BYTES: usize = 7_900_000;
/// Pixels across and the frames of a move of the camera. Each is tried until the film is small enough.
const TRIES: [(f32, u8); 5] = [(900.0, 5), (900.0, 3), (900.0, 1), (640.0, 1), (400.0, 1)];

/// In seconds. The turning points share what the stills leave of the whole.
const WHOLE: f32 = 58.5;
const FRAME: f32 = 0.1;
const OPENING: f32 = 5.5;
const ENDING: f32 = 4.0;
const CLOSING: f32 = 6.5;
/// A turning point is held before it plays and after, and for as long as it takes to read in all.
const PAUSES: [f32; 2] = [0.6, 1.4];
const READING: f32 = 5.5;

/// The widths of the closest view, of the widest that follows its subject, and of the widest that
/// has figures.
const CLOSE: f32 = 450.0;
const FOLLOWING: f32 = 520.0;
const FAR: f32 = 1150.0;

/// What a story's film shows and says.
pub struct Script {
    /// Under the first position.
    pub opening: Words,
    /// Each turning point. There is time for six.
    pub chapters: Vec<(Words, Vec<Animation>)>,
    /// Under the last position.
    pub ending: Words,
    /// Under the map of the army's band.
    pub closing: Words,
}

impl Script {
    /// The least speed at which all the chapters fit, when a move of the camera takes so long.
    fn speed(&self, figures: bool, moving: f32) -> f32 {
        let plays: Vec<f32> = self
            .chapters
            .iter()
            .map(|(_, all)| Shutter::seconds(all.iter(), figures) + FRAME)
            .collect();
        let fits = |speed: &f32| {
            let each =
                |play: &f32| (play / speed + PAUSES[0] + PAUSES[1] + FRAME).max(READING) + moving;
            plays.iter().map(each).sum::<f32>() <= WHOLE - OPENING - ENDING - CLOSING - moving
        };
        (0..80).map(|step| 0.8 * 1.1f32.powi(step)).find(fits).unwrap_or(1e4)
    }
}

impl Reel<'_> {
    /// Writes a GIF of under a minute and 8 MB, or a PNG or an SVG of its closing map.
    pub fn export_highlights(
        &self,
        script: &Script,
        figures: bool,
        format: Format,
        out: &mut dyn Write,
        progress: &dyn Fn(usize),
    ) -> io::Result<()> {
        self.highlights_within(MOST_BYTES, script, figures, format, out, progress)
    }

    fn highlights_within(
        &self,
        most_bytes: usize,
        script: &Script,
        figures: bool,
        format: Format,
        out: &mut dyn Write,
        progress: &dyn Fn(usize),
    ) -> io::Result<()> {
        let (first, last) = ((self.position)(0), (self.position)(self.events.len()));
        let sheet = Area::of_map(last.map()).grown(10.0);
        let band = Band::of(self);
        let fitting = |area: Area, sheet| {
            let margin = area.size().x.max(area.size().y * 1.6) * 0.045;
            framing(area.grown(margin + 45.0), [CLOSE * 1.5, f32::MAX], sheet)
        };
        let [start, end] = [&first, &last].map(|position| fitting(armies(position), sheet));
        let march = fitting(band.area(last.map()), sheet.grown(90.0));
        let (picture, band) = (Picture::blank(&last, false), band.scene(last.scenario(), march));
        let closing = picture.telling(march, &script.closing);
        if format != Format::Gif {
            return closing.write(&last, &band, format, out);
        }
        let shoot = |(width, frames): (f32, u8), out: &mut dyn Write| {
            // The colours are learnt from the whole map.
            let whole = picture.telling(framing(sheet, [CLOSE, f32::MAX], sheet), &script.opening);
            let mut crew = Crew {
                film: Film::new(&whole, width / whole.view.size().x, out)?,
                camera: Camera::new(start, sheet, frames),
                picture: &picture,
                layers: Layers { figures, ..Layers::default() },
                actors: Vec::new(),
            };
            crew.overview(&first, &script.opening, start, OPENING)?;
            let speed = script.speed(figures, f32::from(frames) * FRAME);
            for (done, (words, animations)) in script.chapters.iter().enumerate() {
                crew.chapter(words, animations, speed)?;
                progress((done + 1) * 100 / (script.chapters.len() + 1));
            }
            crew.overview(&last, &script.ending, end, ENDING)?;
            crew.film.show(&closing, last.hour(), band.clone(), CLOSING)?;
            crew.film.finish()
        };
        let mut bytes = vec![0; most_bytes];
        for quality in TRIES {
            // It is given up as soon as it overflows.
            let mut room = &mut bytes[..];
            if shoot(quality, &mut room).is_ok() {
                let used = most_bytes - room.len();
                return out.write_all(&bytes[..used]);
            }
        }
        Err(io::Error::other("the highlights will not fit in 8 MB"))
    }
}

/// The ways out that are pointed out, each with what it is called.
fn ways_out(position: &Position) -> impl Iterator<Item = (Hex, &'static str)> {
    let (side, map) = (position.scenario().withdrawing, position.map());
    let sites = map.sites().iter().filter(move |_| side == Side::Union);
    let ships = sites.map(|site| (site.hexes[0], "To the boats")).take(2);
    let exits = map.exits(side);
    let is_apart = move |&(place, &exit): &(usize, &Hex)| {
        exits[..place].iter().all(|&other| map.distance(exit, other) > 3)
    };
    let roads = exits.iter().enumerate().filter(is_apart).map(|(_, &exit)| (exit, "Way out"));
    let all = roads.take(3).chain(ships);
    all.filter(|_| !position.clock().over)
}

/// Where there are units and ways out, or else the whole map.
fn armies(position: &Position) -> Area {
    let units = Side::BOTH.into_iter().flat_map(|side| position.on_map(side));
    let hexes = units.map(|id| position[id].hex()).chain(ways_out(position).map(|(hex, _)| hex));
    Area::around(hexes.map(|hex| centre(position.map(), hex)))
        .unwrap_or(Area::of_map(position.map()))
}

struct Crew<'a> {
    film: Film<'a>,
    camera: Camera,
    picture: &'a Picture,
    layers: Layers,
    /// The units that a chapter is about.
    actors: Vec<UnitId>,
}

impl Crew<'_> {
    /// A frame of whatever `scene` makes, which from afar has plain blocks for its units.
    fn show(
        &mut self,
        position: &Position,
        words: &Words,
        scene: impl Fn(Layers) -> Scene,
        seconds: f32,
    ) -> io::Result<()> {
        let width = self.camera.view.size().x;
        let mut scene =
            scene(Layers { figures: self.layers.figures && width <= FAR + 1.0, ..self.layers });
        scene.spare_the_rules();
        for counter in scene.counters.iter_mut().filter(|counter| counter.is_plate()) {
            counter.face.done = !self.actors.is_empty() && !self.actors.contains(&counter.unit);
        }
        if width > FAR + 1.0 {
            scene.simplify(position.map(), true);
            scene.counters.iter_mut().for_each(|counter| counter.face.is_blank = true);
            scene.darkness /= 2.0;
        }
        self.film.show(
            &self.picture.telling(self.camera.view, words),
            position.hour(),
            scene,
            seconds,
        )
    }

    /// Moves to a view, and holds it.
    fn go_to(
        &mut self,
        view: Area,
        position: &Position,
        words: &Words,
        scene: impl Fn(Layers) -> Scene,
        seconds: f32,
    ) -> io::Result<()> {
        self.camera.go_to(view);
        while self.camera.advance() {
            self.show(position, words, &scene, FRAME)?;
        }
        self.show(position, words, &scene, seconds)
    }

    /// Both armies, each with its name, and the way out.
    fn overview(
        &mut self,
        position: &Position,
        words: &Words,
        view: Area,
        seconds: f32,
    ) -> io::Result<()> {
        let (scenario, map) = (position.scenario(), position.map());
        self.actors.clear();
        let scene = |layers| {
            let mut scene = Scene::still(position, layers);
            for side in Side::BOTH {
                let hexes = || position.on_map(side).map(|id| position[id].hex());
                let spread = |&hex: &_| hexes().map(|other| map.distance(hex, other)).sum::<u32>();
                let Some(middle) = hexes().min_by_key(spread) else { continue };
                let part = match side == scenario.withdrawing {
                    true if position.clock().over => "units left behind",
                    true => "army",
                    false => "pursuers",
                };
                scene.label(format!("{side} {part}"), middle, palette::of_side(side));
            }
            ways_out(position).for_each(|(hex, words)| scene.label(words, hex, GO));
            scene
        };
        self.go_to(view, position, words, scene, seconds)
    }

    /// Plays a turning point at so many times the usual speed.
    fn chapter(&mut self, words: &Words, animations: &[Animation], speed: f32) -> io::Result<()> {
        let (Some(first), Some(last)) = (animations.first(), animations.last()) else {
            return Ok(());
        };
        self.actors =
            animations.iter().flat_map(Animation::events).flat_map(Event::units).collect();
        let sheet = Area::of_map(first.before().map()).grown(10.0);
        let whole =
            animations.iter().filter_map(Animation::area).reduce(Area::union).unwrap_or(sheet);
        // What springs a trap has to be seen together with those whom it catches.
        let is_trap =
            |event: &Event| matches!(event, Event::Trapped { .. } | Event::Skedaddled { .. });
        let widest = if animations.iter().flat_map(Animation::events).any(is_trap) {
            FAR
        } else {
            FOLLOWING
        };
        let width = framing(whole.grown(75.0), [CLOSE, widest], sheet).size().x;
        let start = if width < widest { None } else { first.scene(0.0, self.layers).focus };
        let view = framing(start.unwrap_or(whole), [width; 2], sheet);
        self.go_to(
            view,
            first.before(),
            words,
            |layers| Scene::still(first.before(), layers),
            PAUSES[0],
        )?;

        let mut shutter = Shutter::new(FRAME * speed, self.layers.figures);
        let mut played = PAUSES[0];
        for animation in animations {
            for time in shutter.times(animation, 0.0..animation.length()) {
                let figures = Layers { figures: true, ..Layers::default() };
                if width >= widest
                    && let Some(focus) = animation.scene(time, figures).focus
                {
                    self.camera.follow(focus.middle(), whole);
                }
                self.camera.advance();
                self.show(
                    animation.before(),
                    words,
                    |layers| animation.scene(time, layers),
                    FRAME,
                )?;
                played += FRAME;
            }
        }
        let rest = (READING - played).max(PAUSES[1]);
        self.show(last.before(), words, |layers| last.scene(last.length(), layers), rest)
    }
}

#[cfg(test)]
mod tests {
    use skedaddle_testing::{Field, PLAIN};

    use super::*;

    #[test]
    fn a_film_that_is_too_large_is_made_again_smaller() {
        let mut field = Field::new(PLAIN, "a union infantry 0501 4000; e csa infantry 0909 4000");
        let record = &field.play("march a 0504").record;
        let reel = Reel { events: record.events(), position: Box::new(|at| record.position(at)) };
        let script = Script {
            opening: Words::default(),
            chapters: vec![(Words::default(), vec![reel.take(0, 1).0])],
            ending: Words::default(),
            closing: Words::default(),
        };
        let size = |most| {
            let mut bytes = Vec::new();
            reel.highlights_within(most, &script, true, Format::Gif, &mut bytes, &|_| ())
                .map(|()| bytes.len())
        };
        let whole = size(MOST_BYTES).unwrap();
        assert!(size(whole / 2).unwrap() <= whole / 2);
        assert!(size(1000).unwrap_err().to_string().contains("will not fit"));
    }
}
