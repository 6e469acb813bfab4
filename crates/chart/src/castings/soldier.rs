//! A soldier, put together from his dress and what his legs and arms are doing.

use skedaddle_rules::Side;

use super::FRAMES;
use super::brush::{
    BRASS, BUTTERNUT, GREY, NAVY, SCARLET, SKIN, SKY, STEEL, WOOD, blob, cycle, hanging, points,
};
use super::flag::Flag;
use crate::drawing::geometry::at;
use crate::drawing::palette::{Colour, INK, WHITE};
use crate::drawing::{Drawing, Point, circle, line, polygon};

/// The Union dresses alike, and the Confederacy as it can.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Dress {
    side: Side,
    cut: u8,
    /// A gunner has a red cap, and no pack.
    is_gunner: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Legs {
    Stand,
    /// Braced, to fire.
    Apart,
    Walk(u8),
    Run(u8),
    Kneel,
    Sit,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Arms {
    /// The musket's butt is on the ground.
    Order,
    Shoulder,
    /// Up the table, across it or down it: -1, 0 or 1.
    Aim(i8),
    Charge,
    /// With the frame of its waving.
    Colours(Flag, u8),
    Rammer,
    Sabre,
    Empty,
    Raised,
    Flung,
}

impl Dress {
    pub fn new(side: Side, number: usize) -> Self {
        Self { side, cut: (number * 7 % 5 % 3) as u8, is_gunner: false }
    }

    pub fn gunner(self) -> Self {
        Self { is_gunner: true, ..self }
    }

    /// A number below 3, by which his horse differs too.
    pub(super) fn cut(self) -> usize {
        self.cut.into()
    }

    pub(super) fn coat(self) -> Colour {
        match self.side {
            Side::Union => NAVY,
            Side::Confederate => [GREY, GREY.towards(WHITE, 0.2), BUTTERNUT][self.cut()],
        }
    }

    pub(super) fn trousers(self) -> Colour {
        match self.side {
            Side::Union => SKY,
            Side::Confederate => [SKY.towards(GREY, 0.6), BUTTERNUT, GREY][self.cut()],
        }
    }
}

impl Legs {
    /// The hip, the lean of the body in degrees, and the knee and ankle of the far leg and the near.
    fn joints(self) -> (Point, f32, [[Point; 2]; 2]) {
        let stride = |frame: u8, swing: f32, bend: f32, lean: f32| {
            let legs = [frame + FRAMES / 2, frame].map(|frame| {
                let (sin, cos) = cycle(frame);
                let knee = hanging(4.0, swing * sin + bend * 0.15);
                [knee, knee + hanging(3.7, swing * sin - bend * (cos.max(0.0) + 0.1))]
            });
            let hip = at(0.0, -0.8 - legs[0][1].y.max(legs[1][1].y));
            (hip, lean, legs.map(|leg| leg.map(|joint| joint + hip)))
        };
        let posed = |hip: (f32, f32), lean: f32, legs: [[(f32, f32); 2]; 2]| {
            (at(hip.0, hip.1), lean, legs.map(|leg| leg.map(|(x, y)| at(x, y))))
        };
        match self {
            Self::Stand => {
                posed((0.0, -8.4), 0.0, [[(0.9, -4.4), (1.0, -0.9)], [(-0.8, -4.4), (-1.1, -0.8)]])
            }
            Self::Apart => {
                posed((0.0, -8.0), 5.0, [[(2.1, -4.4), (2.5, -0.9)], [(-1.5, -4.2), (-3.2, -0.8)]])
            }
            Self::Walk(frame) => stride(frame, 27.0, 38.0, 3.0),
            Self::Run(frame) => stride(frame, 50.0, 75.0, 17.0),
            Self::Kneel => {
                posed((-0.8, -4.8), 4.0, [[(3.0, -4.6), (3.0, -0.9)], [(-0.2, -1.0), (-4.0, -1.0)]])
            }
            Self::Sit => {
                posed((-1.5, -1.8), 14.0, [[(1.8, -4.8), (3.8, -1.0)], [(2.4, -2.6), (5.8, -0.9)]])
            }
        }
    }
}

pub(super) fn leg(drawing: &mut Drawing, joints: [Point; 3], colour: Colour) {
    let [_, knee, ankle] = joints;
    let toe = (ankle - knee).unit().across() * -1.3;
    drawing.limb(&joints, colour, 1.9).stroke(&line(&[ankle, ankle + toe]), INK, 1.7);
}

fn unshaded(dress: Dress, legs: Legs, arms: Arms) -> Drawing {
    let mut drawing = Drawing::default();
    let (hip, lean, [far, near]) = legs.joints();
    leg(&mut drawing, [hip, far[0], far[1]], dress.trousers().towards(INK, 0.2));
    leg(&mut drawing, [hip, near[0], near[1]], dress.trousers());
    drawing.join(&body(dress, arms), hip, lean);
    drawing
}

pub fn on_foot(dress: Dress, legs: Legs, arms: Arms) -> Drawing {
    let mut drawing = Drawing::default();
    drawing.shadow(0.0, 4.4).extend(&unshaded(dress, legs, arms));
    drawing
}

pub fn fallen(dress: Dress) -> Drawing {
    let mut drawing = Drawing::default();
    let man = unshaded(dress, Legs::Walk(dress.cut), Arms::Flung);
    drawing.shadow(-1.0, 9.0).join(&man, at(9.0, -1.0), -86.0);
    drawing
}

/// All above the hip, which is at the origin.
pub(super) fn body(dress: Dress, arms: Arms) -> Drawing {
    let mut drawing = Drawing::default();
    let shoulder = at(0.1, -5.1);
    let arm = |drawing: &mut Drawing, [elbow, hand]: [Point; 2], shade: f32| {
        drawing.limb(&[shoulder, elbow, hand], dress.coat().towards(INK, shade), 1.45);
        drawing.fill(&circle(hand, 0.8), SKIN);
    };
    match arms {
        Arms::Raised => arm(&mut drawing, [at(3.0, -7.6), at(3.6, -11.4)], 0.2),
        Arms::Flung => arm(&mut drawing, [at(3.0, -4.4), at(5.4, -6.6)], 0.2),
        Arms::Shoulder => musket(&mut drawing, at(3.4, -1.8), -122.0),
        Arms::Colours(flag, wave) => {
            drawing.join(&flag.on_staff(dress.side, wave), at(3.1, 2.0), -3.0);
        }
        _ => {}
    }
    trunk(&mut drawing, dress, !matches!(arms, Arms::Raised | Arms::Flung));
    head(&mut drawing, dress);
    let joints = match arms {
        Arms::Order => {
            musket(&mut drawing, at(3.4, 7.8), -90.0);
            [at(1.0, -2.4), at(3.3, -2.4)]
        }
        Arms::Shoulder => [at(0.4, -2.0), at(3.0, -2.3)],
        Arms::Aim(tilt) => {
            let degrees = f32::from(tilt) * 24.0 - 5.0;
            musket(&mut drawing, at(0.2, -5.8), degrees);
            [at(2.2, -3.4), at(0.2, -5.4) + Point::polar(5.2, degrees)]
        }
        Arms::Charge => {
            musket(&mut drawing, at(-2.6, -0.4), -32.0);
            [at(0.6, -2.2), at(3.0, -3.4)]
        }
        Arms::Colours(..) => [at(0.8, -2.4), at(2.9, -3.6)],
        Arms::Rammer => {
            let (foot, top) = (at(1.6, 6.0), at(5.2, -11.0));
            drawing.stroke(&line(&[foot, top]), WOOD, 0.9);
            drawing.stroke(&line(&[foot.towards(top, 0.9), top]), INK, 2.0);
            [at(1.0, -2.4), at(3.4, -2.8)]
        }
        Arms::Sabre => {
            let blade = points(&[(4.6, -8.0), (6.6, -11.4), (7.2, -15.4)]);
            drawing.limb(&blade, WHITE, 0.45);
            [at(2.8, -5.2), at(4.6, -7.8)]
        }
        Arms::Empty => [at(0.6, -2.2), at(3.0, -1.4)],
        Arms::Raised => [at(-2.4, -7.4), at(-2.6, -11.4)],
        Arms::Flung => [at(-2.8, -3.6), at(-3.8, -0.8)],
    };
    arm(&mut drawing, joints, 0.0);
    drawing
}

fn trunk(drawing: &mut Drawing, dress: Dress, is_laden: bool) {
    let is_laden = is_laden && !dress.is_gunner;
    if is_laden && dress.side == Side::Union {
        let pack = blob(&[(-4.1, -5.8), (-1.0, -5.8), (-1.0, -1.4), (-4.1, -1.4)]);
        drawing.wash(&pack, INK.towards(STEEL, 0.25)).wash(&circle(at(-2.9, -6.3), 1.05), GREY);
    }
    let coat = [
        (-1.9, -6.0),
        (0.0, -6.6),
        (1.8, -6.0),
        (2.1, -1.6),
        (2.5, 1.3),
        (-2.6, 1.3),
        (-2.0, -1.6),
    ];
    drawing.wash(&polygon(&points(&coat)), dress.coat());
    drawing.stroke(&line(&[at(-2.0, -1.2), at(2.0, -1.2)]), INK, 0.8);
    drawing.fill(&circle(at(1.6, -1.2), 0.5), BRASS);
    if is_laden && dress.side == Side::Confederate {
        let blanket =
            [WHITE.towards(BUTTERNUT, 0.5), SCARLET.towards(WOOD, 0.5), STEEL][dress.cut()];
        drawing.limb(&points(&[(1.3, -5.9), (-0.9, -3.6), (-2.3, -0.4)]), blanket, 1.3);
    }
    if is_laden {
        drawing.wash(&circle(at(-1.3, 0.5), 0.95), WHITE.towards(BUTTERNUT, 0.3));
    }
}

fn head(drawing: &mut Drawing, dress: Dress) {
    drawing.wash(&circle(at(0.5, -8.3), 1.85), SKIN);
    drawing.stroke(&line(&[at(-1.0, -9.0), at(-0.9, -7.7)]), WOOD, 1.0);
    if dress.side == Side::Confederate && dress.cut != 1 && !dress.is_gunner {
        let felt =
            if dress.cut == 0 { BUTTERNUT.towards(WOOD, 0.3) } else { STEEL.towards(INK, 0.3) };
        let crown = [(-1.4, -9.4), (-1.2, -11.8), (2.1, -11.9), (2.4, -9.4)];
        drawing.wash(&blob(&crown), felt);
        drawing.limb(&points(&[(-2.4, -9.2), (0.5, -9.6), (3.6, -9.4)]), felt, 0.5);
    } else {
        let kepi = [(-1.4, -9.1), (-0.5, -11.2), (2.2, -11.3), (2.2, -9.4)];
        drawing
            .wash(&polygon(&points(&kepi)), if dress.is_gunner { SCARLET } else { dress.coat() });
        drawing.stroke(&line(&[at(1.2, -9.3), at(3.6, -9.0)]), INK, 0.8);
    }
}

fn musket(drawing: &mut Drawing, butt: Point, degrees: f32) {
    let part = |from: f32, to: f32| line(&[from, to].map(|far| butt + Point::polar(far, degrees)));
    drawing.stroke(&part(11.0, 16.4), STEEL, 0.55).stroke(&part(0.0, 12.6), INK, 1.05);
    drawing.stroke(&part(0.0, 3.0), INK, 1.7).stroke(
        &part(0.1, 9.5),
        WOOD.towards(BRASS, 0.25),
        0.6,
    );
}
