//! The plate at the foot of a unit's figures, with its name, strength and badges.

use super::counter::{Face, Plate};
use crate::drawing::geometry::at;
use crate::drawing::lettering::{Font, Lettering, lettering};
use crate::drawing::palette::{GOLD, INK};
use crate::drawing::{Drawing, Point, circle, line};

/// Of a counter's badges, on a plate.
const BADGE: f32 = 0.66;

impl Face {
    /// The counter or the plate, with the origin in the middle of the unit's room.
    pub fn drawing(&self) -> Drawing {
        self.plate.map_or_else(|| self.as_counter(), |plate| plate.drawing(self))
    }
}

impl Plate {
    pub fn room(self) -> Point {
        match self {
            Self::Whole => at(62.0, 62.0),
            Self::Half => at(37.0, 62.0),
            Self::Quarter => at(37.0, 37.0),
        }
    }

    fn drawing(self, face: &Face) -> Drawing {
        let (card, print) = face.colours();
        let strength = face.strength();
        let letters = if self == Self::Whole { 8.8 } else { 8.2 };
        let [name, strength] =
            [&face.name, &strength].map(|words| lettering(words, Font::Bold, letters, print));
        let in_one = name.width() + strength.width() + 12.0;
        let is_one_line = self == Self::Whole && in_one < 80.0;
        let size = match self {
            _ if is_one_line => at(in_one.min(72.0), 12.0),
            Self::Whole => at((name.width().max(strength.width()) + 7.0).min(68.0), 19.0),
            _ => at(37.0, 18.5),
        };
        let middle = at(0.0, self.room().y / 2.0 + 2.0 - size.y / 2.0);
        let outline = face.cut(middle, size, 3.0);
        let mut drawing = Drawing::default();
        if face.selected {
            drawing.stroke(&outline, INK, 6.0).stroke(&outline, GOLD, 4.4);
        }
        drawing.stroke(&outline, card.towards(INK, 0.7), 1.3).fill(&outline, card);
        let edge = at(size.x / 2.0 - 3.6, 0.0);
        if is_one_line {
            Lettering { anchor: 0.0, widest: size.x - 11.5 - strength.width(), ..name }
                .draw(&mut drawing, middle - edge);
            Lettering { anchor: 1.0, ..strength }.draw(&mut drawing, middle + edge);
            // A name may end in a number of its own.
            let rule = middle + edge - at(strength.width() + 2.3, 0.0);
            drawing.stroke(
                &line(&[rule - at(0.0, 3.6), rule + at(0.0, 3.6)]),
                print.faded(0.5),
                0.5,
            );
        } else {
            for (words, y) in [(name, -4.2), (strength, 4.4)] {
                Lettering { widest: size.x - 3.5, ..words }.draw(&mut drawing, middle + at(0.0, y));
            }
        }
        let pips = face.brigades.min(4);
        for pip in 0..pips {
            let x = (f32::from(pip) - f32::from(pips - 1) / 2.0) * 4.4;
            let pip = circle(middle + at(x, size.y / 2.0 + 0.9), 1.05);
            drawing.stroke(&pip, INK, 1.2).fill(&pip, GOLD);
        }
        let corner = at(size.x / 2.0 - 4.5, -size.y / 2.0 - 4.0) * (1.0 / BADGE);
        let mut badges = Drawing::default();
        face.fatigue(&mut badges, corner - at(15.0, 0.0), INK);
        face.badges_at(&mut badges, corner, at(-corner.x, corner.y));
        drawing.place(&badges, middle, BADGE, 1.0);
        let part = f32::from(face.plate_size) / 100.0;
        Drawing::default()
            .place(&drawing, at(0.0, middle.y - size.y / 4.0) * (1.0 - part), part, 1.0)
            .clone()
    }
}
