//! A campaign as a picture or a film, which runs through the marches and into each battle.

use std::io::{self, Write};

use skedaddle_rules::Side;
use skedaddle_rules::dots::{Event, Position};

use super::{Beat, Chart};
use crate::drawing::{Drawing, Outline};
use crate::export::{Film, Shutter};
use crate::marks::Tile;
use crate::scene::Scene;
use crate::{Format, Picture, Raster, Style};

/// In seconds.
const FRAME: f32 = 0.12;
const LONGEST_MARCHING: f32 = 60.0;
const LONGEST_BATTLE: f32 = 10.0;
/// The longer side of a map whose counters can be read at their usual size, on a film's page.
const EASY: f32 = 1350.0;

/// Some of a campaign as something to film. A record supplies it, and no rules are run.
pub struct Reel<'a> {
    /// How things stand at its start.
    pub start: Position,
    /// What follows, each with the battle on hexes that comes before it.
    pub beats: Vec<(Option<crate::Reel<'a>>, Beat)>,
}

impl Chart {
    /// A position's map, as large as fits in so many pixels.
    pub fn thumbnail(position: &Position, [width, height]: [f32; 2]) -> Raster {
        let chart = Self::new(position.theatre().country.clone());
        let sheet = chart.sheet().grown(10.0);
        let scale = (width / sheet.size().x).min(height / sheet.size().y).max(0.01);
        let mut raster = chart.bare_ground(position.theatre()).raster(sheet, scale);
        let scene = chart.still(position, Self::enlargement(scale));
        raster.paint(&scene.drawing(&position.roll().map, sheet));
        raster
    }
}

impl Reel<'_> {
    /// Writes a GIF of it, or a PNG or an SVG of where it leads. It tells `progress` the per cent
    /// that is done.
    pub fn export(
        &self,
        style: Style,
        format: Format,
        out: &mut dyn Write,
        progress: &dyn Fn(usize),
    ) -> io::Result<()> {
        let last = self.beats.last().map_or(&self.start, |(_, beat)| beat.after());
        let chart = Chart::new(last.theatre().country.clone());
        let sheet = chart.sheet();
        let size = (sheet.size().x.max(sheet.size().y) / EASY).clamp(1.0, 1.5);
        let picture = Picture::of_sheet(
            last.theatre().roll.clone(),
            last.viewer(),
            chart.bare_ground(last.theatre()),
            sheet,
        );
        // Night on hexes is laid over the battle's own map, which a campaign does not have.
        let dusk = |mut scene: Scene| {
            let mut night = Drawing::default();
            night.fill(&Outline::default().rounded(sheet.grown(10.0), 0.0), Tile::darkness());
            scene.under.splice(..0, (std::mem::take(&mut scene.darkness) > 0.5).then_some(night));
            scene
        };
        if format != Format::Gif {
            return picture.write_at(
                last.hour(),
                &self.ending(&chart, last, style, 1.0),
                format,
                out,
            );
        }

        let seconds: f32 = self.beats.iter().map(|(_, beat)| beat.length()).sum();
        let haste = (seconds / LONGEST_MARCHING).max(1.0);
        let mut film = Film::new(&picture, picture.film_scale(false), out)?;
        film.show(&picture, self.start.hour(), dusk(chart.still(&self.start, size)), 1.0)?;
        for (place, (battle, beat)) in self.beats.iter().enumerate() {
            if let Some(battle) = battle {
                let field = picture.visiting(&(battle.position)(0));
                let all = 0..battle.events.len();
                let seconds = Shutter::seconds(
                    battle.animations(all.clone()).map(|(animation, _)| animation),
                    style.figures,
                );
                battle.film(
                    &mut film,
                    &field,
                    all.clone(),
                    FRAME * (seconds / LONGEST_BATTLE).max(1.0),
                    style.figures,
                    &|_| (),
                )?;
            }
            for frame in 0..(beat.length() / haste / FRAME).ceil() as u16 {
                let time = f32::from(frame + 1) * FRAME * haste;
                film.show(
                    &picture,
                    beat.before().hour(),
                    dusk(beat.scene(&chart, time, size)),
                    FRAME,
                )?;
            }
            progress((place + 1) * 100 / self.beats.len());
        }
        film.show(&picture, last.hour(), self.ending(&chart, last, style, size), 3.5)?;
        film.finish()
    }

    /// The end, with the battles that were fought and either the last marches or all the tracks.
    fn ending(&self, chart: &Chart, last: &Position, style: Style, size: f32) -> Scene {
        let roll = last.roll();
        let mut scene = chart.still(last, size);
        scene.darkness = 0.0;
        let beats = self.beats.iter().map(|(_, beat)| beat);
        if style.tracks {
            let mut men = [(); 2].map(|()| vec![0; last.country().stretches.len()]);
            beats.clone().for_each(|beat| beat.tread(&mut men));
            let most = Side::BOTH.map(|side| last.tally(side).all.0).into_iter().max().unwrap_or(1);
            let order = [roll.withdrawing.enemy(), roll.withdrawing];
            scene
                .under
                .splice(..0, order.map(|side| chart.tracks(&men[side as usize], most, side)));
        } else {
            let recent = beats.clone().filter(|beat| {
                beat.before().clock().turn + 1 >= last.clock().turn && !last.clock().over
            });
            scene.under.extend(recent.flat_map(|beat| beat.wakes(chart, size)));
        }
        for event in beats.flat_map(Beat::events) {
            if let Event::Decided { dot, .. } = *event {
                scene.over.push(chart.battlefield(dot, size));
            }
        }
        let side = last.viewer().unwrap_or(roll.withdrawing);
        let tally = last.tally(side);
        scene.caption = if self.beats.is_empty() && last.clock().turn == 1 {
            roll.briefing.summary.clone()
        } else {
            format!(
                "{side}: {} men away, {} on the map or to come, {} lost.",
                tally.saved(),
                tally.in_play,
                tally.lost()
            )
        };
        scene
    }
}
