//! Horses and mules, ridden or in harness.

use super::FRAMES;
use super::brush::{BAY, BUTTERNUT, GREY, STEEL, WOOD, blob, cycle, hanging, points};
use super::soldier::{self, Arms, Dress};
use crate::drawing::geometry::{at, smooth};
use crate::drawing::palette::{Colour, INK, WHITE};
use crate::drawing::{Drawing, Point, circle, line};

/// A little under life size beside the men, so that a troop fits its hex.
const SIZE: f32 = 0.9;

const HIDE: [(f32, f32); 17] = [
    (7.6, -10.0),
    (8.3, -13.6),
    (9.4, -14.8),
    (12.2, -12.6),
    (13.6, -13.9),
    (10.6, -18.2),
    (8.4, -18.6),
    (5.8, -16.2),
    (3.6, -13.4),
    (-1.5, -12.5),
    (-6.2, -13.7),
    (-8.8, -11.2),
    (-7.6, -7.0),
    (-4.6, -6.6),
    (-3.4, -7.8),
    (1.0, -6.7),
    (6.0, -7.2),
];

/// How far the body rises in a frame of the trot.
fn bounce(trot: Option<u8>) -> Point {
    at(0.0, trot.map_or(0.0, |frame| cycle(frame * 2).1 * -0.45))
}

fn horse(coat: Colour, trot: Option<u8>, ears: f32) -> Drawing {
    let mut drawing = Drawing::default();
    let rise = bounce(trot);
    let leg = |drawing: &mut Drawing, is_fore: bool, is_near: bool| {
        // At the trot the legs go in diagonal pairs.
        let (sin, cos) = trot.map_or((if is_near { -0.12 } else { 0.2 }, 0.0), |frame| {
            cycle(frame + if is_fore == is_near { 0 } else { FRAMES / 2 })
        });
        let (swing, lift) = (sin * 30.0, cos.max(0.0));
        let (top, upper, lower) = if is_fore {
            (at(5.0, -8.4), swing + lift * 28.0, swing - lift * 55.0)
        } else {
            (at(-5.9, -8.4), swing - 18.0, swing + 6.0 + lift * 35.0)
        };
        let knee = top + rise + hanging(4.1, upper);
        let hoof = knee + hanging(3.8, lower);
        let shade = coat.towards(INK, if is_near { 0.05 } else { 0.35 });
        drawing.limb(&[top + rise, knee, hoof], shade, 1.05).fill(&circle(hoof, 0.9), INK);
    };
    leg(&mut drawing, true, false);
    leg(&mut drawing, false, false);
    leg(&mut drawing, true, true);
    leg(&mut drawing, false, true);
    let flying = if trot.is_some() { 2.4 } else { 0.0 };
    let tail = [(-7.8, -12.2), (-10.2 - flying / 2.0, -12.0), (-10.2 - flying, -6.4 - flying)];
    let hair = coat.towards(INK, 0.7);
    let mut body = Drawing::default();
    body.stroke(&line(&smooth(&points(&tail), false, 2)), hair, 1.8);
    body.limb(&points(&[(9.3, -18.0), (9.1 - ears * 0.3, -18.2 - ears)]), coat, 0.5);
    body.wash(&blob(&HIDE), coat);
    body.stroke(&line(&points(&[(8.4, -18.1), (6.0, -16.3), (4.0, -13.9)])), hair, 1.3);
    body.fill(&circle(at(10.5, -16.1), 0.4), INK);
    drawing.join(&body, rise, 0.0);
    drawing
}

fn mount(drawing: &mut Drawing, dress: Dress, trot: Option<u8>, arms: Arms) {
    let seat = at(-0.2, -13.2) + bounce(trot);
    let mut rider = Drawing::default();
    let cloth = blob(&[(-3.8, 0.2), (3.2, 0.0), (3.0, 4.0), (-4.2, 4.2)]);
    rider.wash(&cloth, dress.coat().towards(INK, 0.25));
    rider.stroke(&line(&points(&[(2.8, -1.6), (7.0, 0.2), (11.8, -0.2)])), INK, 0.45);
    soldier::leg(&mut rider, [Point::default(), at(2.5, 2.6), at(1.6, 6.0)], dress.trousers());
    rider.join(&soldier::body(dress, arms), at(0.0, -0.6), if trot.is_some() { 6.0 } else { 0.0 });
    drawing.join(&rider, seat, 0.0);
}

fn shrunk(whole: &Drawing) -> Drawing {
    let mut drawing = Drawing::default();
    drawing.shadow(0.0, 9.5).place(whole, Point::default(), SIZE, 1.0);
    drawing
}

pub fn ridden(dress: Dress, trot: Option<u8>, arms: Arms) -> Drawing {
    let coat = [BAY, WOOD.towards(INK, 0.3), WHITE.towards(GREY, 0.5)][dress.cut()];
    let mut drawing = horse(coat, trot, 1.2);
    mount(&mut drawing, dress, trot, arms);
    shrunk(&drawing)
}

pub fn team(driver: Option<Dress>, trot: Option<u8>) -> Drawing {
    let (coats, ears) = match driver {
        Some(_) => ([WOOD.towards(INK, 0.3), BAY], 1.2),
        None => ([STEEL.towards(WOOD, 0.5), BUTTERNUT.towards(WOOD, 0.45)], 3.0),
    };
    let mut drawing = Drawing::default();
    drawing.join(&horse(coats[0], trot.map(|frame| frame + 2), ears), at(2.6, -2.2), 0.0);
    drawing.extend(&horse(coats[1], trot, ears));
    let collar = line(&points(&[(4.4, -14.4), (7.2, -10.4)]));
    let traces = line(&points(&[(6.2, -11.4), (-7.0, -9.2), (-13.5, -7.0)]));
    drawing.stroke(&collar, INK, 1.4).stroke(&traces, INK, 0.65);
    if let Some(dress) = driver {
        mount(&mut drawing, dress, trot, Arms::Empty);
    }
    shrunk(&drawing)
}
