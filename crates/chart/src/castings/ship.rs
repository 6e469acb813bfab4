//! A side-wheel transport, with the origin on her waterline.

use skedaddle_rules::Side;

use super::brush::{BRASS, SCARLET, STEEL, WOOD, points};
use super::flag::Flag;
use super::soldier::{self, Arms, Dress};
use crate::drawing::geometry::at;
use crate::drawing::palette::{INK, WATER, WHITE};
use crate::drawing::{Drawing, Outline, Point, circle, line, oval, polygon, rounded};

pub fn transport(aboard: Option<Dress>) -> Drawing {
    let mut drawing = Drawing::default();
    let iron = INK.towards(WATER, 0.35);
    drawing.fill(&oval(at(0.0, 1.6), at(42.0, 3.4)), WATER.faded(0.25));
    let stays = [
        [(42.0, -12.0), (25.0, -40.0), (2.0, -31.0)],
        [(-37.0, -10.0), (-22.0, -36.0), (2.0, -31.0)],
    ];
    for stay in stays {
        drawing.stroke(&line(&points(&stay)), iron, 0.45);
        drawing.limb(&[at(stay[1].0, stay[1].1), at(stay[1].0, -8.0)], WOOD, 0.5);
    }
    drawing.place(&Flag::Colours.on_staff(Side::Union, 1), at(-35.0, -9.0), 0.7, 1.0);
    drawing.wash(&rounded(at(3.0, -26.0), at(4.6, 22.0), 0.4), iron);
    drawing.fill(&rounded(at(3.0, -33.0), at(4.6, 2.0), 0.0), SCARLET);
    drawing.wash(&rounded(at(11.5, -19.0), at(7.0, 6.0), 1.0), WHITE);
    drawing.wash(&rounded(at(-1.0, -12.5), at(36.0, 8.0), 1.0), WHITE);
    drawing.dashed(&line(&[at(-16.0, -13.0), at(15.0, -13.0)]), iron, 1.7, [0.3, 3.5]);
    drawing.stroke(&line(&[at(10.0, -19.6), at(13.4, -19.6)]), iron, 1.7);
    for x in [-32.0, -27.5, -23.0, 20.0, 24.5, 29.0, 33.5] {
        let man = aboard.map(|dress| soldier::body(dress, Arms::Order)).unwrap_or_default();
        drawing.place(&man, at(x, -10.2), 0.72, 1.0);
    }
    let hull =
        [(-38.0, -9.6), (0.0, -8.4), (41.0, -10.6), (34.0, 1.0), (-33.0, 1.0), (-37.0, -4.0)];
    drawing.wash(&polygon(&points(&hull)), iron);
    drawing.stroke(&line(&points(&[(-36.6, -7.2), (0.0, -6.2), (38.6, -8.0)])), BRASS, 0.7);
    let hub = at(-3.0, -2.6);
    let rim: Vec<Point> =
        (0..=12u8).map(|ray| hub + Point::polar(10.0, f32::from(ray) * -15.0)).collect();
    let rays = rim.iter().step_by(2).fold(Outline::default(), |all, &tip| all.line(&[hub, tip]));
    drawing.wash(&polygon(&rim), WHITE).stroke(&rays, STEEL, 0.5).wash(&circle(hub, 2.0), SCARLET);
    drawing.dashed(&line(&[at(-40.0, 2.0), at(39.0, 2.0)]), WHITE.faded(0.85), 1.2, [9.0, 3.5]);
    drawing
}
