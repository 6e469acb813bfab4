//! What each event looks like while it plays.

use skedaddle_rules::{Event, Hex, Map, Unit, UnitId, counted};

use super::figures::{Drill, extras};
use super::labels::Label;
use super::moment::{Moment, smoke};
use super::{Scene, fighting, fog, retreat, sailing, trap};
use crate::drawing::geometry::{at, ease, part_of};
use crate::drawing::palette::{self, AMBER, Colour, DANGER, GO, INK, WHITE};
use crate::drawing::{Area, Drawing, Point, centre};
use crate::marks;
use crate::marks::Slot;

impl Scene {
    fn walk(&mut self, moment: &Moment, unit: UnitId, hexes: &[Hex]) {
        let Some(&last) = hexes.last() else { return };
        let Moment { part, seconds, layers, .. } = *moment;
        let way = marks::through(moment.before.map(), hexes);
        let is_there = |row: &Unit| row.on_map() && row.hex() == last;
        let there = |rows: &[Unit]| rows.iter().filter(|row| is_there(row)).count();
        let (before, after) = (&moment.units[..unit.index()], &moment.units[unit.index() + 1..]);
        let slot = Slot::of(there(before), there(before) + 1 + there(after), layers.figures).offset;
        let (start, now) = (way[0], part_of(&way, ease(part)).pop().unwrap_or_default());
        if layers.figures {
            let halt = Some((last, centre(moment.before.map(), last) + slot));
            self.animate(unit, |_| ());
            self.drill(unit, Drill::March { way, halt, part, seconds });
        } else {
            self.animate(unit, |counter| {
                counter.at = now + (counter.at - start).towards(slot, part);
            });
        }
    }

    /// Off the map, by its nearest edge.
    fn leave(&mut self, moment: &Moment, unit: UnitId) {
        let (sheet, from) = (Area::of_map(moment.before.map()), moment.centre(unit));
        let edges = [sheet.min, sheet.max]
            .map(|corner| [at(corner.x - from.x, 0.0), at(0.0, corner.y - from.y)]);
        let out = edges.as_flattened().iter().min_by(|a, b| a.length().total_cmp(&b.length()));
        let way = vec![from, from + out.map_or(at(0.0, 1.0), |out| out.unit()) * 45.0];
        self.drill(
            unit,
            Drill::March { way, halt: None, part: moment.part, seconds: moment.seconds },
        );
        self.fade(unit, moment.part);
    }

    fn ruse(&mut self, map: &Map, hex: Hex, guns: bool, word: &str, opacity: f32) {
        let mut mark = Drawing::default();
        mark.place(&fog::ruse(guns), centre(map, hex), 1.4, opacity);
        self.over.push(mark);
        self.label(
            format!("{word} {}", if guns { "Quaker guns" } else { "campfires" }),
            hex,
            AMBER,
        );
    }
}

pub fn show(scene: &mut Scene, moment: &Moment, event: &Event) {
    let map = moment.before.map();
    let Moment { part, seconds, .. } = *moment;
    match *event {
        Event::Marched { unit, ref path, .. } => scene.walk(moment, unit, path),
        Event::Advanced { unit, from, to }
        | Event::Deployed { unit, from, to }
        | Event::Placed { unit, from, to } => {
            scene.walk(moment, unit, &[from, to]);
        }
        Event::Arrived { unit, .. } | Event::Sighted { unit, .. } => scene.fade(unit, 1.0 - part),
        Event::Exited { unit, .. } => scene.leave(moment, unit),
        Event::LostSight { unit, .. } => scene.fade(unit, part),
        Event::HeldUp { unit } => scene.label("Held up", moment.hex(unit), DANGER),
        Event::Diverted { unit } => scene.label("Takes another way", moment.hex(unit), AMBER),
        Event::Beset { hex } => scene.label("Struck from out of sight", hex, DANGER),
        Event::RuseLeft { hex, guns, .. } => scene.ruse(map, hex, guns, "Leaves", part),
        Event::RuseFound { hex, guns } => {
            scene.ruse(map, hex, guns, "Only", moment.within(0.0, 0.3));
        }
        Event::Attacked { .. }
        | Event::Bombarded { .. }
        | Event::Lost { .. }
        | Event::Harried { .. } => {
            fighting::show(scene, moment, event);
        }
        Event::Retreated { .. } => retreat::show(scene, moment, event),
        Event::Trapped { ref units, trap } => {
            scene.label(format!("Trapped: {trap}"), moment.hex(units[0]), DANGER);
            trap::point_out(scene, moment, units, Some(trap));
        }
        Event::Posted { hex, .. } => {
            let front: Vec<Hex> = moment.before.front(hex).collect();
            let colour = palette::of_side(moment.before.scenario().withdrawing);
            scene.under.push(marks::border(map, &front, colour));
            scene.label("Takes post", hex, colour);
        }
        Event::Detained { ref units } => {
            for &unit in units {
                scene.label("Rounds up prisoners", moment.hex(unit), INK);
            }
        }
        Event::Skedaddled { ref units, die } => trap::skedaddle(scene, moment, units, die),
        Event::Surrendered { unit, hex, captured } => {
            scene.fade(unit, moment.within(0.5, 1.0));
            scene.drill(unit, Drill::Yield { part, seconds });
            let flag = trap::white_flag(centre(map, hex), seconds);
            scene.over.extend((!moment.layers.figures).then_some(flag));
            scene.label(format!("Surrenders: {captured} taken"), hex, DANGER);
        }
        Event::Destroyed { unit, hex, .. } => {
            scene.fade(unit, moment.within(0.3, 1.0));
            scene.drill(unit, Drill::Fall { part });
            scene.label("Destroyed", hex, DANGER);
        }
        Event::Burned { unit, hex } => {
            scene.fade(unit, moment.within(0.3, 1.0));
            scene.drill(unit, Drill::Burn { part, seconds });
            scene.over.extend(
                fire(centre(map, hex), part, [INK, AMBER]).filter(|_| !moment.layers.figures),
            );
        }
        Event::Obstructed { between, .. } => demolition(scene, moment, between),
        Event::Mended { between: [hex, _], work: 0, .. } => scene.label("Open again", hex, GO),
        Event::Mended { between: [hex, _], work, .. } => {
            scene.label(format!("Mending: {} to go", counted(work.into(), "turn")), hex, AMBER);
        }
        Event::Urged { unit, die, .. } => {
            let name = moment.before.scenario().leader_of(unit).map_or("", |leader| &leader.name);
            let label = Label::above(format!("{name} is late"), moment.hex(unit), AMBER);
            scene.labels.push(Label { dice: vec![die], ..label });
        }
        Event::Sailed { unit, site, port, .. } => {
            sailing::show(scene, moment, unit, site, port);
        }
        _ => {}
    }
}

fn demolition(scene: &mut Scene, moment: &Moment, between @ [a, b]: [Hex; 2]) {
    let (map, part) = (&moment.before.scenario().map, moment.part);
    let middle = marks::midway(map, between);
    let is_bridge = map.is_bridged(a, b);
    let dust = if is_bridge { [INK, AMBER] } else { [palette::SEPIA, WHITE] };
    if is_bridge && moment.layers.figures {
        scene.figures.extend(extras::blaze(middle + at(0.0, 8.0), part, moment.seconds));
    } else {
        scene.over.extend(fire(middle, part, dust));
    }
    scene.label(if is_bridge { "Bridge burned" } else { "Road obstructed" }, a, DANGER);
}

fn fire(from: Point, part: f32, [high, low]: [Colour; 2]) -> impl Iterator<Item = Drawing> {
    [smoke(from, at(4.0, -34.0), part, high), smoke(from, at(0.0, -12.0), part, low)].into_iter()
}
