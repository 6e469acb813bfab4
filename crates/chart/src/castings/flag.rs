//! The flags that units march under.

use skedaddle_rules::Side;

use super::brush::{BRASS, NAVY, RIM, SCARLET, WOOD, cycle};
use crate::drawing::geometry::at;
use crate::drawing::palette::{INK, WHITE};
use crate::drawing::{Drawing, Outline, Point, circle, line, polygon};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Flag {
    Colours,
    /// The small swallow-tail of cavalry and guns.
    Guidon,
    White,
}

/// A cloth in the wind. Places on it go from 0 to 1, from the staff and from the top.
struct Cloth {
    size: Point,
    top: Point,
    wave: u8,
}

impl Cloth {
    fn point(&self, out: f32, down: f32) -> Point {
        let (sin, cos) = cycle(self.wave);
        let ripple = (out * 6.0).sin() * cos - (out * 6.0).cos() * sin;
        self.top + at(-out * self.size.x, down * self.size.y + (ripple * 1.1 + 1.2) * out.sqrt())
    }

    /// A line through some places, which follows the folds.
    fn through(&self, places: &[(f32, f32)]) -> Vec<Point> {
        let between = places.windows(2).flat_map(|pair| {
            let [from, to] = [pair[0], pair[1]].map(|(out, down)| at(out, down));
            (0..=8u8).map(move |step| from.towards(to, f32::from(step) / 8.0))
        });
        between.map(|place| self.point(place.x, place.y)).collect()
    }

    fn patch(&self, [near, far]: [f32; 2], [top, foot]: [f32; 2]) -> Outline {
        polygon(&self.through(&[(near, top), (far, top), (far, foot), (near, foot)]))
    }
}

impl Flag {
    /// With the foot of its staff at the origin.
    pub(super) fn on_staff(self, side: Side, wave: u8) -> Drawing {
        let (size, height) = match (self, side) {
            (Self::Colours, Side::Union) => (at(15.0, 11.0), 26.0),
            (Self::Colours, Side::Confederate) => (at(12.5, 11.0), 26.0),
            _ => (at(11.5, 7.5), 22.0),
        };
        let cloth = Cloth { size, top: at(0.0, -height), wave };
        let notch = if self == Self::Guidon { 0.72 } else { 1.0 };
        let whole = polygon(&cloth.through(&[
            (0.0, 0.0),
            (1.0, 0.0),
            (notch, 0.5),
            (1.0, 1.0),
            (0.0, 1.0),
        ]));
        let mut drawing = Drawing::default();
        drawing.fill(&whole, if self == Self::White { WHITE } else { SCARLET });
        match (self, side) {
            (Self::White, _) => {}
            (_, Side::Union) => stars_and_stripes(&mut drawing, &cloth, notch),
            (_, Side::Confederate) => saltire(&mut drawing, &cloth),
        }
        let finial = cloth.top - at(0.0, 1.2);
        drawing.stroke(&whole, INK, RIM * 1.3).limb(&[Point::default(), finial], WOOD, 0.35);
        drawing.wash(&circle(finial, 0.7), BRASS);
        drawing
    }
}

fn stars_and_stripes(drawing: &mut Drawing, cloth: &Cloth, notch: f32) {
    for stripe in [1.0f32, 3.0, 5.0] {
        let far = notch + (1.0 - notch) * (stripe - 3.0).abs() / 3.5;
        drawing.fill(&cloth.patch([0.0, far], [stripe / 7.0, (stripe + 1.0) / 7.0]), WHITE);
    }
    drawing.fill(&cloth.patch([0.0, 0.44], [0.0, 4.0 / 7.0]), NAVY);
    for (out, down) in [(0.12, 0.14), (0.32, 0.14), (0.22, 0.28), (0.12, 0.43), (0.32, 0.43)] {
        drawing.fill(&circle(cloth.point(out, down), 0.42), WHITE);
    }
}

fn saltire(drawing: &mut Drawing, cloth: &Cloth) {
    let bars = line(&cloth.through(&[(0.09, 0.11), (0.88, 0.89)]))
        .line(&cloth.through(&[(0.09, 0.89), (0.88, 0.11)]));
    let width = cloth.size.y * 0.17;
    drawing.stroke(&bars, WHITE, width + 0.9).stroke(&bars, NAVY, width);
    drawing.dashed(&bars, WHITE, 0.7, [0.01, 3.1]);
}
