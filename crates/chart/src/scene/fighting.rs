//! Attacks, bombardments and the gathering of stragglers, and what they cost.

use std::f32::consts::PI;

use skedaddle_rules::{CombatResult, Event, Hex, Men, UnitId, ratio};

use super::Scene;
use super::figures::{Drill, extras};
use super::labels::Label;
use super::moment::{Moment, smoke};
use crate::drawing::geometry::at;
use crate::drawing::palette::{self, AMBER, DANGER, GO, GOLD, INK, WHITE};
use crate::drawing::{Drawing, Outline, Point, centre, circle};
use crate::marks;

/// Once an event is over, only figures have anything left to show: smoke, and the fallen.
pub fn show(scene: &mut Scene, moment: &Moment, event: &Event) {
    let Moment { part, seconds, layers, .. } = *moment;
    let (scenario, map, is_on) = (moment.before.scenario(), moment.before.map(), part < 1.0);
    match *event {
        Event::Attacked {
            ref units, ref defenders, hex, attack, defence, dice, result, ..
        } => {
            if layers.figures {
                firefight(scene, moment, units, defenders, hex);
            } else if is_on {
                volleys(scene, moment, units, hex);
            }
            if is_on {
                verdict(scene, moment, hex, &ratio(attack, defence), dice, result);
            }
        }
        Event::Bombarded { unit, hex, .. } if layers.figures => {
            let heading = (centre(map, hex) - moment.centre(unit)).unit();
            scene.drill(unit, Drill::Fire { heading, charges: false, seconds: seconds + 0.1 });
            scene.figures.extend(extras::bursts(centre(map, hex), seconds * 2.0 - 0.7));
        }
        Event::Bombarded { unit, hex, .. } if is_on => {
            cannonade(scene, moment, moment.centre(unit), centre(map, hex));
        }
        Event::Lost { unit, hex, fallen, captured } => {
            let (side, middle) = (scenario[unit].side, centre(map, hex));
            if is_on {
                let loss = Men(fallen.0.saturating_add(captured.0));
                scene.label(format!("\u{2212}{loss}"), moment.hex(unit), DANGER);
            }
            if layers.figures && fallen > Men::NONE {
                let twentieths =
                    u64::from(fallen.0) * 20 / u64::from(moment.before[unit].men().0.max(1));
                scene.figures.extend(extras::fallen(side, twentieths.max(1) as usize, middle));
            } else if layers.figures && captured > Men::NONE {
                scene.figures.extend(extras::prisoners(
                    side,
                    3,
                    middle,
                    moment.to_enemy(unit),
                    part,
                    seconds,
                ));
            }
        }
        Event::Harried { unit, by } if is_on => {
            if layers.figures {
                let men = extras::stragglers(
                    scenario[unit].side,
                    moment.centre(unit),
                    moment.to_enemy(unit),
                    part,
                );
                scene.figures.extend(men);
            } else {
                stragglers(scene, moment, unit, by);
            }
            scene.label("Stragglers gathered", moment.hex(unit), DANGER);
        }
        _ => {}
    }
}

/// The attackers fire and go in, and the defenders reply.
fn firefight(
    scene: &mut Scene,
    moment: &Moment,
    attackers: &[UnitId],
    defenders: &[UnitId],
    hex: Hex,
) {
    let (map, seconds) = (moment.before.map(), moment.seconds);
    let is_there = |unit: &&UnitId| moment.hex(**unit) == moment.before[**unit].hex();
    for &unit in attackers.iter().filter(is_there) {
        let heading = (centre(map, hex) - moment.centre(unit)).unit();
        let rush = moment.within(0.45, 1.0);
        scene.under.extend((rush < 1.0).then(|| marks::thrust(map, moment.hex(unit), hex)));
        scene.animate(unit, |counter| {
            counter.at = counter.at + heading * (13.0 * (rush * PI).sin());
        });
        scene.drill(unit, Drill::Fire { heading, charges: rush > 0.0 && rush < 0.6, seconds });
    }
    let heading = attackers
        .first()
        .map_or(at(1.0, 0.0), |&unit| (moment.centre(unit) - centre(map, hex)).unit());
    for &unit in defenders.iter().filter(is_there) {
        scene.drill(unit, Drill::Fire { heading, charges: false, seconds: seconds - 0.35 });
    }
}

fn volleys(scene: &mut Scene, moment: &Moment, attackers: &[UnitId], target: Hex) {
    let map = moment.before.map();
    for &unit in attackers {
        let from = centre(map, moment.hex(unit));
        let along = (centre(map, target) - centre(map, moment.hex(unit))).unit();
        scene.animate(unit, |counter| {
            counter.at = counter.at + along * (9.0 * (moment.within(0.0, 0.6) * PI).sin());
        });
        scene.over.push(marks::thrust(map, moment.hex(unit), target));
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
        return scene.labels.push(Label { is_technical: true, ..Label::above(odds, hex, INK) });
    }
    let colour = if result >= CombatResult::Retreat { DANGER } else { GO };
    scene.labels.push(Label {
        dice: dice.into(),
        is_technical: true,
        ..Label::above(format!("{odds}: {result}"), hex, colour)
    });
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

/// A few men trail back from the column to the pursuer who gathers them.
fn stragglers(scene: &mut Scene, moment: &Moment, unit: UnitId, by: UnitId) {
    let map = moment.before.map();
    let (from, to) = (centre(map, moment.hex(unit)), centre(map, moment.hex(by)));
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
}
