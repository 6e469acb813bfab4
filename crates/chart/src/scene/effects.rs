//! What each event looks like while it plays.

use std::f32::consts::PI;

use skedaddle_rules::{CombatResult, Event, Hex, Men, Position, RetreatKind, Unit, UnitId, ratio};

use super::{Layers, Scene, fog, mooring};
use crate::drawing::{Outline, circle, line, polygon};
use crate::geometry::{at, part_of};
use crate::palette::{self, AMBER, Colour, DANGER, GO, GOLD, INK, SHIP, WHITE};
use crate::{Counter, Drawing, Face, Point, Tile, centre, marks};

/// The seconds that one step of a retreat takes.
pub const LEG: f32 = 0.6;

/// One instant of an event.
pub struct Moment<'a> {
    pub before: &'a Position,
    /// The units as earlier events have left them.
    pub units: &'a [Unit],
    pub layers: Layers,
    /// How far the event has got, from 0 to 1.
    pub part: f32,
    pub seconds: f32,
}

impl Moment<'_> {
    fn hex(&self, unit: UnitId) -> Hex {
        self.units[unit.index()].hex()
    }

    /// How far it has got through one stretch of the event.
    fn within(&self, start: f32, end: f32) -> f32 {
        ((self.part - start) / (end - start)).clamp(0.0, 1.0)
    }
}

fn ease(part: f32) -> f32 {
    part * part * (3.0 - 2.0 * part)
}

impl Scene {
    /// Changes a unit's counter, and brings it to the front.
    fn animate(&mut self, unit: UnitId, change: impl FnOnce(&mut Counter)) {
        if let Some(place) = self.counters.iter().position(|counter| counter.unit == unit) {
            let mut counter = self.counters.remove(place);
            change(&mut counter);
            self.counters.push(counter);
        }
    }

    fn walk(&mut self, unit: UnitId, hexes: &[Hex], part: f32) {
        let line = marks::through(hexes);
        if let Some((&start, &now)) = line.first().zip(part_of(&line, ease(part)).last()) {
            self.animate(unit, |counter| counter.at = now + (counter.at - start) * (1.0 - part));
        }
    }

    fn call_out(&mut self, words: &str, hex: Hex, colour: Colour) {
        self.over.push(marks::note(words, centre(hex) - at(0.0, 38.0), colour));
    }

    fn appear(&mut self, moment: &Moment, unit: UnitId, row: &Unit, hex: Hex) {
        let face = Face::in_position(moment.before, unit, row);
        self.counters.retain(|counter| counter.unit != unit);
        self.counters.push(Counter {
            unit,
            hex,
            face,
            at: centre(hex),
            scale: 1.0,
            opacity: moment.part,
        });
    }

    fn ruse(&mut self, hex: Hex, guns: bool, word: &str, opacity: f32) {
        let mut mark = Drawing::default();
        mark.place(&fog::ruse(guns), centre(hex), 1.4, opacity);
        self.over.push(mark);
        self.call_out(
            &format!("{word} {}", if guns { "Quaker guns" } else { "campfires" }),
            hex,
            AMBER,
        );
    }

    fn fade(&mut self, unit: UnitId, gone: f32) {
        self.animate(unit, |counter| counter.opacity = 1.0 - gone);
    }
}

pub fn show(scene: &mut Scene, moment: &Moment, event: &Event) {
    let part = moment.part;
    match *event {
        Event::Marched { unit, ref path, .. } => scene.walk(unit, path, part),
        Event::Advanced { unit, from, to } | Event::Deployed { unit, from, to } => {
            scene.walk(unit, &[from, to], part);
        }
        Event::Arrived { unit, hex } => {
            scene.appear(moment, unit, &moment.units[unit.index()], hex);
        }
        Event::Sighted { unit, hex, men, guns } => {
            let mut row = moment.units[unit.index()];
            (row.strength.men, row.strength.guns) = (men, guns);
            scene.appear(moment, unit, &row, hex);
        }
        Event::Exited { unit, .. } | Event::LostSight { unit, .. } => scene.fade(unit, part),
        Event::HeldUp { unit } => scene.call_out("Held up", moment.hex(unit), DANGER),
        Event::Diverted { unit } => scene.call_out("Takes another way", moment.hex(unit), AMBER),
        Event::Beset { hex } => scene.call_out("Struck from out of sight", hex, DANGER),
        Event::RuseLeft { hex, guns, .. } => scene.ruse(hex, guns, "Leaves", part),
        Event::RuseFound { hex, guns } => scene.ruse(hex, guns, "Only", moment.within(0.0, 0.3)),
        Event::Attacked { ref units, hex, attack, defence, dice, result, .. } => {
            volleys(scene, moment, units, hex);
            verdict(scene, moment, hex, &ratio(attack, defence), dice, result);
        }
        Event::Bombarded { unit, hex, .. } => {
            cannonade(scene, moment, centre(moment.hex(unit)), centre(hex));
        }
        Event::Lost { unit, fallen, captured, .. } => {
            let from = scene
                .counters
                .iter()
                .find(|counter| counter.unit == unit)
                .map_or(centre(moment.hex(unit)), |counter| counter.at);
            let loss = format!("\u{2212}{}", Men(fallen.0.saturating_add(captured.0)));
            scene.over.push(marks::note(&loss, from - at(0.0, 4.0 + 14.0 * ease(part)), DANGER));
        }
        Event::Retreated { .. } => retreat(scene, moment, event),
        Event::Trapped { ref units, trap } => {
            scene.call_out(&format!("Trapped: {trap}"), moment.hex(units[0]), DANGER);
        }
        Event::Posted { hex, .. } => {
            let front: Vec<Hex> = moment.before.front(hex).collect();
            let colour = palette::of_side(moment.before.scenario().withdrawing);
            scene.under.push(marks::border(&front, colour));
            scene.call_out("Takes post", hex, colour);
        }
        Event::Harried { unit, by } => stragglers(scene, moment, unit, by),
        Event::Detained { ref units } => {
            for &unit in units {
                scene.call_out("Rounds up prisoners", moment.hex(unit), INK);
            }
        }
        Event::Skedaddled { ref units, die } => skedaddle(scene, moment, units, die),
        Event::Surrendered { unit, hex, captured } => {
            scene.fade(unit, moment.within(0.5, 1.0));
            scene.over.push(white_flag(centre(hex), moment.seconds));
            scene.call_out(&format!("Surrenders: {captured} taken"), hex, DANGER);
        }
        Event::Destroyed { unit, hex, .. } => {
            scene.fade(unit, moment.within(0.3, 1.0));
            scene.call_out("Destroyed", hex, DANGER);
        }
        Event::Burned { unit, hex } => {
            scene.fade(unit, moment.within(0.3, 1.0));
            scene.over.extend([
                smoke(centre(hex), at(4.0, -34.0), part, INK),
                smoke(centre(hex), at(0.0, -12.0), part, AMBER),
            ]);
        }
        Event::Sailed { unit, site, port, .. } => {
            let quay = moment.before.map().site(site).hexes[0];
            let mooring = mooring(moment.before, quay);
            let aboard = ease(moment.within(0.0, 0.45));
            let away = moment.within(0.4, 1.0);
            scene.animate(unit, |counter| {
                counter.at = counter.at.towards(mooring - at(0.0, 8.0), aboard);
                counter.opacity = 1.0 - aboard * aboard;
            });
            let mut ship = Drawing::default();
            let out = marks::seaward(moment.before.map(), quay);
            ship.place(
                &marks::steamer(),
                mooring + (out * 30.0 + at(46.0, 0.0)) * (away * away),
                1.0,
                1.0 - away * away * away,
            );
            scene.over.push(ship);
            scene.call_out(
                &format!(
                    "Sails for {}",
                    moment.before.scenario().home_ports[usize::from(port)].name
                ),
                quay,
                SHIP,
            );
        }
        _ => {}
    }
}

/// Puffs that drift, swell and thin out.
fn smoke(from: Point, drift: Point, part: f32, colour: Colour) -> Drawing {
    let mut drawing = Drawing::default();
    for puff in (-2..=2i8).map(f32::from) {
        let middle = from
            + drift.across().unit() * (puff * 8.0)
            + drift * (part * (1.0 - 0.18 * puff.abs()));
        drawing.fill(&circle(middle, 3.0 + 8.0 * part), colour.faded((part * PI).sin() * 0.8));
    }
    drawing
}

fn volleys(scene: &mut Scene, moment: &Moment, attackers: &[UnitId], target: Hex) {
    for &unit in attackers {
        let from = centre(moment.hex(unit));
        let along = (centre(target) - centre(moment.hex(unit))).unit();
        scene.animate(unit, |counter| {
            counter.at = counter.at + along * (9.0 * (moment.within(0.0, 0.6) * PI).sin());
        });
        scene.over.push(marks::thrust(moment.hex(unit), target));
        // The attackers fire, and the defenders reply.
        for (muzzles, aim, fired) in [
            (from + along * 28.0, along, moment.within(0.05, 0.5)),
            (from + along * 42.0, along * -1.0, moment.within(0.25, 0.7)),
        ] {
            let mut fire = smoke(muzzles, aim * 9.0, fired, WHITE);
            let spots = (-3..=3i8).map(|musket| muzzles + aim.across() * (f32::from(musket) * 6.0));
            let flashes = spots
                .fold(Outline::default(), |outline, spot| outline.line(&[spot, spot + aim * 7.0]));
            fire.stroke(&flashes, GOLD.faded(f32::from(fired > 0.0 && fired < 0.3)), 2.2);
            scene.over.push(fire);
        }
    }
}

fn verdict(
    scene: &mut Scene,
    moment: &Moment,
    hex: Hex,
    odds: &str,
    dice: [u8; 2],
    result: CombatResult,
) {
    if moment.part < 0.45 {
        return scene.call_out(odds, hex, INK);
    }
    scene.call_out(
        &format!("{odds}: {result}"),
        hex,
        if result >= CombatResult::Retreat { DANGER } else { GO },
    );
    scene.over.extend(
        [(dice[0], -13.0), (dice[1], 13.0)]
            .map(|(face, x)| marks::die(face, centre(hex) + at(x, -61.0))),
    );
}

fn cannonade(scene: &mut Scene, moment: &Moment, from: Point, to: Point) {
    let along = (to - from).unit();
    let flight = moment.within(0.0, 0.55);
    let mut fire = smoke(from + along * 26.0, along * 12.0, moment.within(0.0, 0.7), WHITE);
    if flight < 1.0 {
        fire.fill(
            &circle(from.towards(to, flight) - at(0.0, 26.0 * (flight * PI).sin()), 3.2),
            INK,
        );
    }
    scene.over.extend([
        fire,
        smoke(to, at(0.0, -14.0), moment.within(0.5, 1.0), AMBER.towards(WHITE, 0.4)),
    ]);
}

/// The stack goes hex by hex, and each step is called out as it is taken.
fn retreat(scene: &mut Scene, moment: &Moment, event: &Event) {
    let Event::Retreated { units, from, attacker, kind, legs, barred, .. } = event else { return };
    let scenario = moment.before.scenario();
    let step = ((moment.seconds / LEG) as usize).min(legs.len().saturating_sub(1));
    let taken = &legs[..legs.len().min(step + 1)];
    let moved = ((moment.seconds / LEG - step as f32) / 0.6).min(1.0);
    if let Some(leg) = taken.last().filter(|_| moment.part < 1.0) {
        let last = step.checked_sub(1).map_or(*from, |before| legs[before].hex);
        let shake = if *kind == RetreatKind::Rout {
            at((moment.seconds * 31.0).sin(), (moment.seconds * 23.0).cos()) * 1.8
        } else {
            Point::default()
        };
        let gone = centre(last).towards(centre(leg.hex), ease(moved)) - centre(*from);
        for &(unit, _) in units {
            scene.animate(unit, |counter| counter.at = counter.at + gone + shake);
        }
    }
    let loss_step = scenario.loss_step(&event.units());
    scene.tiles.extend(taken.last().map(|leg| (leg.hex, Tile::Chosen)));
    scene.under.push(marks::route(*from, taken));
    scene.over.push(marks::thrust(*attacker, *from));
    if let Some(barred) = barred.get(step).filter(|_| moment.layers.barred && moment.part < 1.0) {
        scene.over.push(marks::barred(barred));
    }
    scene.over.push(marks::steps(taken, loss_step, &scene.counters));
}

/// A few men trail back from the column to the pursuer who gathers them.
fn stragglers(scene: &mut Scene, moment: &Moment, unit: UnitId, by: UnitId) {
    let (from, to) = (centre(moment.hex(unit)), centre(moment.hex(by)));
    let aside = (to - from).across().unit();
    let men = (0..7u8).map(f32::from).fold(Outline::default(), |outline, man| {
        let gone = moment.within(man * 0.06, 0.64 + man * 0.06);
        outline.circle(from.towards(to, gone) + aside * (man * 7.0 % 15.0 - 7.0), 2.6)
    });
    let colour = palette::of_side(moment.before.scenario()[unit].side);
    let opacity = (moment.part * PI).sin().max(0.0).sqrt();
    let mut trail = Drawing::default();
    trail.stroke(&men, WHITE.faded(opacity), 1.6).fill(&men, colour.faded(opacity));
    scene.over.push(trail);
    scene.call_out("Stragglers gathered", moment.hex(unit), DANGER);
}

/// The die, the prisoners, and the rest running every way.
fn skedaddle(scene: &mut Scene, moment: &Moment, units: &[(UnitId, Men)], die: u8) {
    let run = moment.within(0.2, 1.0);
    for &(unit, _) in units {
        scene.fade(unit, moment.within(0.2, 0.45));
        let from = centre(moment.hex(unit));
        let colour = palette::of_side(moment.before.scenario()[unit].side);
        let men = (0..34u8).map(f32::from).map(|man| {
            from + Point::polar(8.0 + run.sqrt() * (30.0 + man * 37.0 % 75.0), man * 137.5)
        });
        let men = men.fold(Outline::default(), |outline, man| outline.circle(man, 2.6));
        let mut crowd = Drawing::default();
        let opacity = (run * 8.0).min(1.0) * (1.0 - run.powi(4));
        crowd.stroke(&men, WHITE.faded(opacity), 1.6).fill(&men, colour.faded(opacity));
        scene.over.push(crowd);
    }
    let hex = moment.hex(units[0].0);
    let captured = Men(units.iter().fold(0, |sum, (_, men)| men.0.saturating_add(sum)));
    scene.over.push(marks::die(die, centre(hex) - at(0.0, 61.0)));
    scene.call_out(&format!("Skedaddle! {captured} taken prisoner"), hex, DANGER);
}

fn white_flag(foot: Point, seconds: f32) -> Drawing {
    let mut drawing = Drawing::default();
    let top = foot + at(-6.0, -24.0);
    let wave = (seconds * 9.0).sin() * 2.5;
    let cloth = polygon(&[
        top,
        top + at(12.0, wave),
        top + at(24.0, -wave),
        top + at(24.0, 15.0 - wave),
        top + at(12.0, 15.0 + wave),
        top + at(0.0, 15.0),
    ]);
    drawing.fill(&cloth, WHITE).stroke(&cloth, INK, 0.9).stroke(
        &line(&[top, top + at(0.0, 40.0)]),
        INK,
        1.8,
    );
    drawing
}
