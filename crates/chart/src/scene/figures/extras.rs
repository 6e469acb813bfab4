//! Figures that belong to no unit's ranks: smoke, fires, the fallen, stragglers and prisoners.

use skedaddle_rules::{Side, UnitId};

use super::{foreshortened, frame, quirk};
use crate::castings::{Arms, Casting, Dress, Figure, Legs};
use crate::drawing::Point;
use crate::drawing::geometry::{at, ease};

/// How far smoke drifts in a second.
const WIND: Point = at(4.0, -4.5);

pub fn campfire(foot: Point, darkness: f32) -> [Figure; 2] {
    [Casting::Glow, Casting::Campfire].map(|casting| casting.at(foot, WIND).faded(darkness))
}

/// What hangs in front of a unit that has fought.
pub fn haze(unit: UnitId, middle: Point, heading: Point) -> [Figure; 3] {
    std::array::from_fn(|puff| {
        let aside = heading.across() * ((puff as f32 - 1.0) * 17.0);
        let place = heading * (25.0 + 4.0 * quirk(unit, puff, 6)) + foreshortened(aside);
        Casting::Smoke(4 + puff as u8 % 2).at(middle + place - at(0.0, 12.0), WIND).faded(0.5)
    })
}

/// The flash and the smoke of a shot that was fired so many seconds ago.
pub fn shot(muzzle: Point, heading: Point, since: f32, is_gun: bool) -> Vec<Figure> {
    if since < 0.0 {
        return Vec::new();
    }
    let size = (since.sqrt() * if is_gun { 8.0 } else { 4.4 }).min(if is_gun { 7.0 } else { 4.0 });
    let blown = foreshortened(heading) * (3.0 + since.sqrt() * if is_gun { 16.0 } else { 9.0 });
    let smoke = Casting::Smoke(size as u8).at(muzzle + blown + WIND * since, heading);
    let flash = (since < 0.14).then(|| Casting::Flash.at(muzzle, heading));
    flash.into_iter().chain([smoke.faded((1.15 - since * 0.4).clamp(0.45, 0.92))]).collect()
}

/// Shells that burst over a hex, one after another.
pub fn bursts(middle: Point, part: f32) -> Vec<Figure> {
    let places = [at(-13.0, -14.0), at(11.0, -20.0), at(2.0, -3.0)];
    let burst = |(shell, place): (u8, Point)| {
        shot(middle + place, at(0.0, -0.4), (part - f32::from(shell) * 0.2) * 0.7 - 0.01, true)
    };
    (0..).zip(places).flat_map(burst).collect()
}

pub fn wrecks(middle: Point) -> [Figure; 2] {
    [at(-12.0, -2.0), at(12.0, 13.0)].map(|place| Casting::Wreck.at(middle + place, WIND))
}

/// A fire that takes hold and dies down.
pub fn blaze(foot: Point, part: f32, seconds: f32) -> Vec<Figure> {
    let strength = (part * 7.0).min((1.0 - part) * 6.0);
    let flames = Casting::Blaze(frame(seconds, foot.x as usize)).at(foot + at(0.0, 0.5), WIND);
    let soot = (0..4u8).map(|puff| {
        let risen = (part * 2.0 + f32::from(puff) / 4.0).fract();
        let place = foot + at(risen * 16.0, -24.0 - risen * 34.0);
        Casting::Soot(2 + (risen * 6.0) as u8).at(place, WIND).faded(1.1 - risen)
    });
    [Casting::Glow.at(foot, WIND), flames]
        .into_iter()
        .chain(soot)
        .map(|figure| figure.faded(strength))
        .collect()
}

pub fn fallen(side: Side, count: usize, middle: Point) -> impl Iterator<Item = Figure> {
    let places = [at(-17.0, 15.0), at(19.0, 9.0), at(2.0, -12.0)].into_iter().take(count);
    places
        .enumerate()
        .map(move |(man, place)| Casting::Fallen(Dress::new(side, man)).at(middle + place, place))
}

/// Where those who drop out of a column sit, on the side of it that the enemy comes from.
fn roadside(middle: Point, heading: Point, man: usize) -> Point {
    let aside = if man.is_multiple_of(2) { 11.0 } else { -11.0 };
    middle + at(0.0, 6.0) + heading * (27.0 + man as f32 * 6.0) + heading.across() * aside
}

pub fn stragglers(side: Side, middle: Point, pursuer: Point, part: f32) -> [Figure; 3] {
    std::array::from_fn(|man| {
        let gone = ease(part * 1.8 - man as f32 * 0.2);
        let legs = if gone < 1.0 { Legs::Walk(frame(part * 0.7, man)) } else { Legs::Sit };
        let foot = middle.towards(roadside(middle, pursuer.unit(), man), gone);
        Casting::Soldier(Dress::new(side, man), legs, Arms::Empty)
            .at(foot, pursuer)
            .faded(gone * 4.0)
    })
}

pub fn guard(side: Side, foot: Point, heading: Point, stride: u8) -> Figure {
    Casting::Soldier(Dress::new(side, 0), Legs::Walk(stride), Arms::Charge).at(foot, heading)
}

/// Men with their hands up, and a bayonet behind them, on the way to their `captors`.
pub fn prisoners(
    side: Side,
    count: usize,
    middle: Point,
    captors: Point,
    part: f32,
    seconds: f32,
) -> Vec<Figure> {
    let (heading, stride) = (captors.unit(), frame(seconds * 0.8, 0));
    let gone = heading * (part * 26.0);
    let men = (0..count).map(|man| {
        let casting = Casting::Soldier(Dress::new(side, man), Legs::Walk(stride), Arms::Raised);
        casting.at(roadside(middle, heading, man) + gone, heading)
    });
    let guard = guard(side.enemy(), middle + at(0.0, 6.0) + heading * 16.0 + gone, heading, stride);
    men.chain([guard.faded(part * 6.0)]).map(|figure| figure.faded((1.0 - part) * 5.0)).collect()
}
