//! A retreat, shown step by step and explained in plain words.

use skedaddle_rules::{Bar, Barred, Event, Footing, Hex, Leg, Men, Priority, RetreatKind};

use super::Scene;
use super::figures::{Drill, extras};
use super::labels::Label;
use super::moment::Moment;
use crate::drawing::geometry::{at, ease};
use crate::drawing::palette::{AMBER, DANGER, GO, INK};
use crate::drawing::{Area, Point, centre};
use crate::marks;
use crate::marks::Tile;

/// The seconds that one step takes.
pub const LEG: f32 = 0.6;

/// The part of that in which the stack moves. Its loss falls as it arrives.
pub const MOVING: f32 = 0.6;

/// The steps that have been made after so many seconds.
pub fn made(legs: &[Leg], seconds: f32) -> &[Leg] {
    &legs[..legs.len().min((seconds / LEG + 1.0 - MOVING) as usize)]
}

/// What a step of some rank is like, in a word or three.
pub fn in_brief(priority: Priority) -> &'static str {
    match priority {
        Priority::First => "by road",
        Priority::Second => "off the road",
        Priority::Third => "sideways",
        Priority::Fourth | Priority::LaterThreatened => "past the enemy",
        Priority::Fifth => "sideways past the enemy",
        Priority::Sixth | Priority::LaterEnemyHeld => "through the enemy",
        Priority::LaterClear => "clear",
    }
}

/// Why a hex was barred, likewise, if that needs saying.
fn why_barred(bar: Bar) -> Option<&'static str> {
    Some(match bar {
        Bar::Impassable => "impassable",
        Bar::BridgeFull => "bridge full",
        Bar::Closer => "towards the attacker",
        Bar::DeadEnd => "dead end",
        Bar::Outranked { priority, .. } => match priority {
            Priority::Second => "no road",
            Priority::Third => "no farther off",
            Priority::Sixth | Priority::LaterEnemyHeld => "enemy-held",
            _ => "threatened",
        },
        _ => return None,
    })
}

/// Why a step went where it did.
fn reason(leg: Leg) -> &'static str {
    match leg.priority {
        _ if leg.overrides => {
            "against the usual order of choice, since any other way would be the end of it"
        }
        Priority::First => {
            "by road, away from the attacker and clear of the enemy, which is always taken first"
        }
        Priority::Second => "across country, since no road leads away clear of the enemy",
        Priority::Third => "sideways, since no hex farther from the attacker is clear of the enemy",
        Priority::Fourth | Priority::LaterThreatened if leg.footing == Footing::Road => {
            "past the enemy by road, since no open hex is clear of him"
        }
        Priority::Fourth | Priority::LaterThreatened => {
            "past the enemy, since no open hex is clear of him"
        }
        Priority::Fifth => "sideways past the enemy, since nothing farther off is open",
        Priority::Sixth | Priority::LaterEnemyHeld => {
            "through the enemy, since there is no other way"
        }
        Priority::LaterClear => "on through ground that is clear of the enemy",
    }
}

impl Scene {
    /// Numbers a route's steps, each with what it is like and its loss. `step` is one step of loss.
    pub fn number_steps(&mut self, legs: &[Leg], step: Men) {
        for (number, leg) in (1u8..).zip(legs) {
            let what = if leg.overrides { "last resort" } else { in_brief(leg.priority) };
            let (words, brief, colour) = match Men(step.0.saturating_mul(leg.loss_steps.into())) {
                Men::NONE => (what.into(), String::new(), if leg.overrides { AMBER } else { GO }),
                loss => (format!("{what}: {loss} lost"), format!("{loss} lost"), DANGER),
            };
            self.labels.push(Label {
                number: Some(number),
                is_technical: true,
                brief: Some(brief),
                ..Label::within(words, leg.hex, colour)
            });
        }
    }

    /// Crosses off the hexes that a step could not take.
    pub fn cross_off(&mut self, hexes: &[Barred]) {
        for &Barred { hex, bar } in hexes {
            let Some(why) = why_barred(bar) else { continue };
            // A cross that could not stand in its own hex would seem to be another's.
            if self.counters.iter().all(|counter| counter.hex != hex) {
                let label = Label::within(format!("\u{d7} {why}"), hex, INK.towards(DANGER, 0.35));
                self.labels.push(Label { brief: Some("\u{d7}".into()), ..label });
            }
        }
    }
}

/// The stack goes hex by hex, and each step is called out as it is taken.
pub fn show(scene: &mut Scene, moment: &Moment, event: &Event) {
    let map = moment.before.map();
    let Event::Retreated { units, from, attacker, kind, legs, barred, .. } = event else { return };
    let scenario = moment.before.scenario();
    let step = ((moment.seconds / LEG) as usize).min(legs.len().saturating_sub(1));
    let taken = &legs[..legs.len().min(step + 1)];
    let loss_step = scenario.loss_step(&event.units());
    scene.tiles.extend(taken.last().map(|leg| (leg.hex, Tile::Chosen)));
    scene.under.extend([marks::route(map, *from, taken), marks::thrust(map, *attacker, *from)]);
    scene.number_steps(made(legs, moment.seconds), loss_step);
    let attackers = scenario.names(moment.before.stack(*attacker));
    if !attackers.is_empty() {
        let label =
            Label::above(format!("Attacker: {attackers}"), *attacker, INK.towards(DANGER, 0.5));
        scene.add_label(Label { is_technical: true, ..label });
    }
    let costly = made(legs, moment.seconds).iter().filter(|leg| leg.loss_steps > 0);
    for leg in costly.filter(|_| moment.layers.figures) {
        let side = units.first().map_or(scenario.withdrawing, |&(unit, _)| scenario[unit].side);
        scene.figures.extend(extras::fallen(side, leg.loss_steps.into(), centre(map, leg.hex)));
    }
    let Some(&leg) = taken.last().filter(|_| moment.part < 1.0) else { return };

    let last: Hex = step.checked_sub(1).map_or(*from, |before| legs[before].hex);
    let is_rout = *kind == RetreatKind::Rout;
    let shake = if is_rout && !moment.layers.figures {
        at((moment.seconds * 31.0).sin(), (moment.seconds * 23.0).cos()) * 1.8
    } else {
        Point::default()
    };
    let moved = ((moment.seconds / LEG - step as f32) / MOVING).min(1.0);
    let gone = centre(map, last).towards(centre(map, leg.hex), ease(moved)) - centre(map, *from);
    if moment.layers.figures {
        // From close by, the whole route is more than can be seen.
        scene.focus = Area::around([last, leg.hex].map(|hex| centre(map, hex)));
    }
    let heading = (centre(map, leg.hex) - centre(map, last)).unit();
    for &(unit, _) in units {
        scene.drill(unit, Drill::FallBack { heading, is_rout, seconds: moment.seconds });
        scene.animate(unit, |counter| {
            counter.at = counter.at + gone + shake;
            counter.hex = leg.hex;
        });
    }
    if let Some(barred) = barred.get(step).filter(|_| moment.layers.barred) {
        scene.cross_off(barred);
    }
    if moment.seconds < legs.len() as f32 * LEG {
        let loss = match Men(loss_step.0.saturating_mul(leg.loss_steps.into())) {
            Men::NONE => "No loss".into(),
            loss if units.len() > 1 => format!("Each loses {loss} men"),
            loss => format!("{loss} men are lost"),
        };
        let who = scenario.names(&event.units());
        scene.caption = format!(
            "{who}, step {} of {} in the {kind}: {}. {loss}.",
            step + 1,
            legs.len(),
            reason(leg)
        );
    }
}
