//! The ships that wait, and one that sails.

use skedaddle_rules::{Hex, Position, Side, Site, SiteId, SiteKind, UnitId};

use super::figures::Drill;
use super::moment::Moment;
use super::{Layers, Scene};
use crate::castings::{Casting, Dress, facing};
use crate::drawing::geometry::{at, ease, smooth};
use crate::drawing::palette::SHIP;
use crate::drawing::{Area, Drawing, Point, centre};
use crate::marks;

/// Where a ship lies to for a unit: at a port, or off his own part of a beach.
pub fn quay(position: &Position, site: &Site, unit: Option<UnitId>) -> Hex {
    let own = unit.map(|unit| position[unit].hex());
    own.filter(|hex| site.hexes.contains(hex)).unwrap_or(site.hexes[0])
}

fn mooring(position: &Position, hex: Hex, figures: bool) -> Point {
    let out = marks::seaward(position.map(), hex);
    // A casting is the longer, and needs more water.
    let clear = if figures { at(out.x * 18.0, 6.0) } else { Point::default() };
    centre(position.map(), hex) + out * 70.0 + at(0.0, 12.0) + clear
}

/// The way that a ship stands out: the nearest to straight out to sea in which there is most water.
fn course(position: &Position, quay: Hex) -> Point {
    let (map, out) = (position.map(), marks::seaward(position.map(), quay));
    let berth = mooring(position, quay, false);
    let waters = map.hexes().filter(|&hex| !map.terrain(hex).is_land());
    let steps = waters.map(|hex| centre(map, hex) - berth).filter(|step| step.length() < 130.0);
    steps.fold(out * 20.0 + at(30.0, 0.0), |sum, step| sum + step).unit()
}

impl Scene {
    /// Ships wait off each port and beach, while there is anyone to fetch.
    pub(super) fn moor_ships(&mut self, position: &Position, layers: Layers) {
        let scenario = position.scenario();
        let wanted = scenario.withdrawing == Side::Union && !position.clock().over;
        for (id, site) in (0..).map(SiteId).zip(scenario.map.sites()).filter(|_| wanted) {
            let (quay, mut drawing) =
                (quay(position, site, position.queue(id).first().copied()), Drawing::default());
            let mooring = mooring(position, quay, layers.figures);
            if layers.figures {
                self.figures.push(Casting::Ship(None).at(mooring, course(position, quay)));
                self.signs.push(Area::about(mooring - at(0.0, 18.0), at(80.0, 42.0)));
                continue;
            }
            drawing.place(&marks::steamer(), mooring, 1.0, 1.0);
            if site.kind == SiteKind::Port {
                let second = marks::seaward(&scenario.map, quay) * 24.0 + at(-30.0, 8.0);
                drawing.place(&marks::steamer(), mooring + second, 1.0, 1.0);
            }
            self.under.push(drawing);
        }
    }
}

pub fn show(scene: &mut Scene, moment: &Moment, unit: UnitId, site: SiteId, port: u8) {
    let (position, map) = (moment.before, moment.before.map());
    let quay = quay(position, map.site(site), Some(unit));
    let mooring = mooring(position, quay, moment.layers.figures);
    let (away, course) = (moment.within(0.55, 1.0), course(position, quay));
    let (place, opacity) = (mooring + course * (60.0 * away * away), 1.0 - away.powi(4));
    let port = &position.scenario().home_ports[usize::from(port)].name;
    scene.label(format!("Sails for {port}"), quay, SHIP);
    let aboard = ease(moment.within(0.0, 0.55));
    scene.fade(unit, aboard * aboard);
    if !moment.layers.figures {
        scene.animate(unit, |counter| {
            counter.at = counter.at.towards(mooring - at(0.0, 8.0), aboard);
        });
        return scene
            .over
            .push(Drawing::default().place(&marks::steamer(), place, 1.0, opacity).clone());
    }
    let way = [moment.centre(unit), centre(map, quay), mooring - at(0.0, 11.0)];
    let (way, part) = (smooth(&way, false, 2), moment.within(0.0, 0.55));
    scene.drill(unit, Drill::March { way, halt: None, part, seconds: moment.seconds });
    // The next ship takes her berth as she leaves it.
    for waiting in scene.figures.iter_mut().filter(|figure| figure.at == mooring) {
        waiting.opacity = moment.within(0.88, 1.0);
    }
    let deck = (part > 0.5).then(|| Dress::new(Side::Union, 0));
    scene.figures.push(Casting::Ship(deck).at(place, course).faded(opacity));
    let back = -facing(course);
    scene.figures.extend((0..4u8).map(|puff| {
        let risen = (moment.part * 2.5 + f32::from(puff) / 4.0).fract();
        let funnel = place + at(back * (risen * 30.0 - 3.0), -40.0 - risen * 13.0);
        Casting::Soot(1 + (risen * 4.0) as u8).at(funnel, course).faded((1.0 - risen) * opacity)
    }));
}
