//! A counter's face.

use skedaddle_rules::{Arm, Men, Position, Scenario, Side, State, Unit, UnitId, counted};

use crate::drawing::geometry::at;
use crate::drawing::lettering::{Font, Lettering, lettering};
use crate::drawing::palette::{
    AMBER, CONFEDERATE, Colour, DANGER, GO, GOLD, INK, PAPER, SHIP, UNION, WHITE,
};
use crate::drawing::{Drawing, Outline, Point, circle, line, polygon, rounded};
use crate::marks::anchor;

/// A counter's side, when it is alone in its hex.
pub(super) const SIDE: f32 = 52.0;
/// The letters of a name that can be read on one.
const LONGEST_NAME: usize = 15;

/// The plate that is left of a counter under figures, by how much of its hex the unit has.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Plate {
    Whole,
    Half,
    Quarter,
}

/// All that decides how a counter looks.
#[derive(Debug, Clone, PartialEq, Eq)]
#[expect(clippy::struct_excessive_bools, reason = "each is a badge of its own")]
#[non_exhaustive]
pub struct Face {
    pub(super) name: String,
    pub(super) side: Side,
    arm: Arm,
    pub(crate) men: u32,
    guns: u32,
    is_estimate: bool,
    pub(super) brigades: u16,
    state: State,
    posted: bool,
    queued: bool,
    tired: bool,
    spent: bool,
    /// It shares its hex, so its badges must not overhang.
    pub(super) stacked: bool,
    pub(super) plate: Option<Plate>,
    /// In per cent.
    pub(crate) plate_size: u8,
    /// In the simpler form: the units that it stands for.
    plain: Option<u16>,
    /// It is seen from so far that its letters have to be the largest.
    is_far: bool,
    /// It is only a block of colour.
    pub(crate) is_blank: bool,
    /// Ringed in gold.
    pub selected: bool,
    /// Greyed: it can do no more in this half.
    pub done: bool,
}

impl Face {
    /// The same, with its strength marked if that is an estimate.
    pub(crate) fn in_position(position: &Position, id: UnitId, unit: &Unit) -> Self {
        let is_estimate = position.is_estimate(id) || !position.knows(id);
        Self { is_estimate, ..Self::of(position.scenario(), id, unit) }
    }

    /// The same on a map of dots, whose units have no berths of their own.
    pub(crate) fn on_dots(
        roll: &Scenario,
        id: UnitId,
        unit: &Unit,
        is_estimate: bool,
        queued: bool,
    ) -> Self {
        Self { is_estimate, queued, ..Self::of(roll, id, unit) }
    }

    /// A unit's face, as it stands.
    pub fn of(scenario: &Scenario, id: UnitId, unit: &Unit) -> Self {
        let formation = &scenario[id];
        Self {
            name: match formation.name.char_indices().nth(LONGEST_NAME) {
                Some((end, _)) => format!("{}\u{2026}", formation.name[..end].trim_end()),
                None => formation.name.clone(),
            },
            men: unit.men().0,
            stacked: false,
            plain: None,
            is_far: false,
            is_blank: false,
            side: formation.side,
            arm: formation.arm,
            guns: unit.strength.guns,
            is_estimate: false,
            plate: None,
            plate_size: 100,
            brigades: formation.brigades,
            state: unit.state(),
            posted: unit.posted(),
            queued: unit.queued(),
            spent: unit.condition.fatigue >= scenario.rules.fatigue.spent,
            tired: unit.condition.fatigue >= scenario.rules.fatigue.night_march.max(1),
            selected: false,
            done: false,
        }
    }

    pub(super) fn strength(&self) -> String {
        let about = if self.is_estimate { "~" } else { "" };
        match self.arm {
            Arm::Artillery => format!("{about}{}", counted(self.guns, "gun")),
            _ => format!("{about}{}", Men(self.men)),
        }
    }

    /// The colours of its card, and of what is printed on that.
    pub(super) fn colours(&self) -> (Colour, Colour) {
        let (card, print) = match self.side {
            Side::Union => (UNION, WHITE),
            Side::Confederate => (CONFEDERATE, INK),
        };
        if self.done { (card.towards(PAPER, 0.3), print.faded(0.85)) } else { (card, print) }
    }

    pub(crate) fn simplify(&mut self, is_far: bool) {
        (self.plain, self.is_far, self.stacked, self.plate) = (Some(1), is_far, false, None);
    }

    /// Of a stack, the face for which this is greatest stands for all.
    pub(crate) fn precedence(&self) -> (bool, u32) {
        (self.selected, self.men)
    }

    /// Has a plain face stand for another unit too.
    pub(crate) fn take_in(&mut self, other: &Self) {
        self.plain = self.plain.map(|units| units + 1);
        self.men = self.men.saturating_add(other.men);
        self.state = self.state.max(other.state);
        self.posted |= other.posted;
        self.queued |= other.queued;
        self.done &= other.done;
    }

    pub(super) fn as_counter(&self) -> Drawing {
        let mut drawing = Drawing::default();
        let middle = Point::default();
        let (card, print) = self.colours();
        drawing.fill(&self.card(at(1.6, 2.2), SIDE + 1.0), INK.faded(0.35));
        if self.selected {
            drawing.stroke(&self.card(middle, SIDE + 3.0), INK, 5.6).stroke(
                &self.card(middle, SIDE + 3.0),
                GOLD,
                3.8,
            );
        }
        drawing
            .fill(&self.card(middle, SIDE), card.towards(INK, 0.65))
            .fill(&self.card(at(-0.2, -0.4), SIDE - 2.2), card);
        if self.is_blank {
            return drawing;
        }
        let widest = if self.side == Side::Union { SIDE - 5.0 } else { SIDE - 7.0 };
        if let Some(units) = self.plain {
            self.plainly(&mut drawing, units, widest, print);
            self.badges(&mut drawing);
            return drawing;
        }
        Lettering { widest, ..lettering(&self.name, Font::Bold, 10.5, print) }
            .draw(&mut drawing, at(0.0, -15.5));
        Lettering { widest: widest - 3.0, ..lettering(&self.strength(), Font::Bold, 12.5, print) }
            .draw(&mut drawing, at(0.0, 16.0));
        self.symbol(&mut drawing, print);
        self.badges(&mut drawing);
        drawing
    }

    /// The start of the name, and then the arm or the number of units, and the men in thousands.
    fn plainly(&self, drawing: &mut Drawing, units: u16, widest: f32, print: Colour) {
        let surname = self.name.split(' ').find(|word| word.len() > 2 && !word.ends_with('.'));
        let (letters, size) = if self.is_far { (4, 20.0) } else { (7, 15.2) };
        let whole = self.name.trim_end_matches('.');
        let name = if whole.chars().count() <= letters { whole } else { surname.unwrap_or(whole) };
        let short: String = name.chars().take(letters).collect();
        Lettering { widest, ..lettering(&short, Font::Bold, size, print) }
            .draw(drawing, at(0.0, -12.0));
        let men = match (units, self.arm, self.men) {
            (1, Arm::Artillery, _) => if self.is_far { "gun" } else { "guns" }.into(),
            (1, Arm::Train, _) => if self.is_far { "wag" } else { "train" }.into(),
            (.., ..1000) if !self.is_far => self.men.to_string(),
            (.., ..9950) if !self.is_far => format!("{:.1}k", self.men as f32 / 1000.0),
            (.., ..950) => format!(".{}k", (self.men + 50) / 100),
            _ => format!("{}k", (self.men + 500) / 1000),
        };
        let men = if self.is_estimate && !self.is_far { format!("~{men}") } else { men };
        let words = match (units, self.arm) {
            (2.., _) => format!("{men}+"),
            (_, Arm::Cavalry) => format!("/{men}"),
            _ => men,
        };
        Lettering { widest, ..lettering(&words, Font::Bold, size.max(17.0), print) }
            .draw(drawing, at(0.0, 12.0));
    }

    fn card(&self, middle: Point, side: f32) -> Outline {
        self.cut(middle, at(side, side), 8.0)
    }

    /// The Union's cards have round corners and the Confederacy's are clipped.
    pub(super) fn cut(&self, middle: Point, size: Point, corner: f32) -> Outline {
        let (half, cut) = (size * 0.5, size * 0.5 - at(corner, corner));
        let side = [(cut.x, -half.y), (half.x, -cut.y), (half.x, cut.y), (cut.x, half.y)];
        let octagon = [1.0, -1.0].map(|way| side.map(|(x, y)| middle + at(x, y) * way));
        match self.side {
            Side::Union => rounded(middle, size, corner.min(4.5)),
            Side::Confederate => polygon(octagon.as_flattened()),
        }
    }

    fn symbol(&self, drawing: &mut Drawing, print: Colour) {
        let x = 11.0;
        let y = 7.0;
        let frame = rounded(at(0.0, 0.0), at(x * 2.0, y * 2.0), 0.0);
        let rising = [at(-x, y), at(x, -y)];
        match self.arm {
            Arm::Infantry => {
                drawing.stroke(&frame.line(&rising).line(&[at(-x, -y), at(x, y)]), print, 1.2)
            }
            Arm::Cavalry => drawing
                .stroke(&frame, print, 1.2)
                .fill(&polygon(&[rising[0], rising[1], at(x, y)]), print),
            Arm::Artillery => {
                drawing.stroke(&frame, print, 1.2).fill(&circle(at(0.0, 0.0), 3.2), print)
            }
            Arm::Train => drawing.fill(&rounded(at(0.0, -3.2), at(21.0, 8.5), 3.5), print).stroke(
                &circle(at(-6.0, 4.6), 3.0).circle(at(6.0, 4.6), 3.0),
                print,
                1.2,
            ),
        };
        // A pip for each brigade, since that is what stacking and shipping count.
        let pips = self.brigades.min(4);
        for pip in 0..pips {
            drawing.fill(
                &circle(at(-16.5, (f32::from(pip) - f32::from(pips - 1) / 2.0) * 4.2), 1.4),
                print,
            );
        }
        if self.guns > 0 && self.arm != Arm::Artillery {
            drawing.stroke(
                &circle(at(17.5, 3.5), 2.4).line(&[at(14.5, 2.0), at(21.5, -1.5)]),
                print,
                1.2,
            );
        }
        self.fatigue(drawing, at(17.5, -5.5), print);
    }

    pub(super) fn fatigue(&self, drawing: &mut Drawing, middle: Point, print: Colour) {
        if self.spent {
            drawing.fill(&circle(middle, 5.6), DANGER);
            lettering("Z", Font::Bold, 10.0, WHITE).draw(drawing, middle);
        } else if self.tired {
            lettering("z", Font::Bold, 9.5, print).draw(drawing, middle);
        }
    }

    /// Each badge has a shape of its own, and overhangs the edge where it hides nothing.
    fn badges(&self, drawing: &mut Drawing) {
        let out = if self.stacked { 17.5 } else { 25.5 };
        self.badges_at(drawing, at(out, if self.spent { 7.0 } else { 1.0 }), at(-out, 1.0));
    }

    pub(super) fn badges_at(&self, drawing: &mut Drawing, state: Point, duty: Point) {
        let mut badge = |shape: Outline, colour: Colour| {
            drawing.stroke(&shape, WHITE, 2.4).fill(&shape, colour);
        };
        let spikes = |count: u8, outer, inner| -> Vec<Point> {
            let spike = |tip: u8| {
                state
                    + Point::polar(
                        if tip.is_multiple_of(2) { outer } else { inner },
                        f32::from(tip) * 180.0 / f32::from(count),
                    )
            };
            (0..count * 2).map(spike).collect()
        };
        match self.state {
            State::Good => {}
            State::Disordered => badge(polygon(&spikes(2, 9.5, 9.5)), AMBER),
            State::Routed => badge(polygon(&spikes(8, 10.5, 6.5)), DANGER),
        }
        if self.posted {
            badge(
                polygon(
                    &[(-7.0, -7.5), (7.0, -7.5), (7.0, 3.0), (0.0, 9.5), (-7.0, 3.0)]
                        .map(|(x, y)| duty + at(x, y)),
                ),
                GO,
            );
            lettering("R", Font::Bold, 10.5, WHITE).draw(drawing, duty - at(0.0, 0.5));
        } else if self.queued {
            badge(circle(duty, 7.8), SHIP);
            drawing.place(&anchor(WHITE), duty, 1.05, 1.0);
        }
        match self.state {
            State::Good => {}
            State::Disordered => {
                lettering("D", Font::Bold, 9.5, WHITE).draw(drawing, state + at(0.3, 0.0));
            }
            State::Routed => {
                drawing.stroke(
                    &line(&[state - at(3.0, 3.0), state + at(3.0, 3.0)])
                        .line(&[state + at(-3.0, 3.0), state + at(3.0, -3.0)]),
                    WHITE,
                    1.8,
                );
            }
        }
    }
}
