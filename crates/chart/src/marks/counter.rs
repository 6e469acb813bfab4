//! Counters: their faces, and how a stack is laid out so that every unit in it shows.

use skedaddle_rules::{Arm, Hex, Position, Scenario, Side, State, Unit, UnitId};

use crate::drawing::geometry::at;
use crate::drawing::lettering::{Font, Lettering, lettering};
use crate::drawing::palette::{
    AMBER, CONFEDERATE, Colour, DANGER, GO, GOLD, INK, SHIP, UNION, WHITE,
};
use crate::drawing::{Drawing, Outline, Point, centre, circle, line, polygon, rounded};
use crate::marks::anchor;

/// A counter's side, when it is alone in its hex.
const SIDE: f32 = 52.0;
/// The letters of a name that can be read on one.
const LONGEST_NAME: usize = 15;

/// All that decides how a counter looks.
#[derive(Debug, Clone, PartialEq, Eq)]
#[expect(clippy::struct_excessive_bools, reason = "each is a badge of its own")]
#[non_exhaustive]
pub struct Face {
    name: String,
    side: Side,
    arm: Arm,
    strength: String,
    brigades: u16,
    state: State,
    posted: bool,
    queued: bool,
    /// Infantry that serves guns.
    gunners: bool,
    tired: bool,
    spent: bool,
    men: u32,
    /// It shares its hex, so its badges must not overhang.
    stacked: bool,
    /// In the simpler form: the units that it stands for.
    plain: Option<u16>,
    /// It is seen from so far that its letters have to be the largest.
    is_far: bool,
    /// Ringed in gold.
    pub selected: bool,
    /// Greyed: it can do no more in this half.
    pub done: bool,
}

/// A counter on the map.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Counter {
    /// Its unit.
    pub unit: UnitId,
    /// How it looks.
    pub face: Face,
    /// The hex that it is in, or is leaving.
    pub hex: Hex,
    /// Its middle.
    pub at: Point,
    /// Less than 1 in a stack.
    pub scale: f32,
    /// Less than 1 while it comes or goes.
    pub opacity: f32,
}

impl Counter {
    /// A counter for each unit on the map. Those in one hex are set side by side.
    pub(crate) fn lay_out(position: &Position, units: &[Unit]) -> Vec<Self> {
        let scenario = position.scenario();
        let mut on_map: Vec<UnitId> =
            scenario.units().filter(|id| units[id.index()].on_map()).collect();
        on_map.sort_by_key(|id| units[id.index()].hex());
        let stacks = on_map.chunk_by(|a, b| units[a.index()].hex() == units[b.index()].hex());
        let counters = stacks.flat_map(|stack| {
            let columns = (stack.len() - 1).isqrt() + 1;
            let rows = stack.len().div_ceil(columns);
            let scale =
                [1.0, 0.72, 0.63].get(stack.len() - 1).copied().unwrap_or(1.26 / columns as f32);
            stack.iter().enumerate().map(move |(place, &id)| {
                let in_row = columns.min(stack.len() - place / columns * columns);
                let step = at(
                    (place % columns) as f32 - (in_row - 1) as f32 / 2.0,
                    (place / columns) as f32 - (rows - 1) as f32 / 2.0,
                );
                let unit = &units[id.index()];
                Self {
                    unit: id,
                    hex: unit.hex(),
                    face: Face {
                        stacked: stack.len() > 1,
                        ..Face::in_position(position, id, unit)
                    },
                    at: centre(position.map(), unit.hex()) + step * (SIDE * scale + 1.0),
                    scale,
                    opacity: 1.0,
                }
            })
        });
        let mut counters: Vec<Self> = counters.collect();
        // A stack reaches over its neighbours' corners, which are blank where its own are not.
        counters.sort_by_key(|counter| counter.face.stacked);
        counters
    }

    /// Whether a point is on it.
    pub fn covers(&self, point: Point) -> bool {
        let step = point - self.at;
        step.x.abs().max(step.y.abs()) <= SIDE * self.scale / 2.0
    }
}

impl Face {
    /// The same, with its strength marked if that is an estimate.
    pub(crate) fn in_position(position: &Position, id: UnitId, unit: &Unit) -> Self {
        let mut face = Self::of(position.scenario(), id, unit);
        if position.is_estimate(id) || !position.knows(id) {
            face.strength.insert(0, '~');
        }
        face
    }

    /// A unit's face, as it stands.
    pub fn of(scenario: &Scenario, id: UnitId, unit: &Unit) -> Self {
        let formation = &scenario[id];
        let guns = unit.strength.guns;
        Self {
            name: match formation.name.char_indices().nth(LONGEST_NAME) {
                Some((end, _)) => format!("{}\u{2026}", formation.name[..end].trim_end()),
                None => formation.name.clone(),
            },
            men: unit.men().0,
            stacked: false,
            plain: None,
            is_far: false,
            side: formation.side,
            arm: formation.arm,
            strength: match (formation.arm, guns) {
                (Arm::Artillery, 1) => "1 gun".into(),
                (Arm::Artillery, _) => format!("{guns} guns"),
                _ => unit.men().to_string(),
            },
            brigades: formation.brigades,
            state: unit.state(),
            posted: unit.posted(),
            queued: unit.queued(),
            gunners: guns > 0 && formation.arm != Arm::Artillery,
            spent: unit.condition.fatigue >= scenario.rules.fatigue.spent,
            tired: unit.condition.fatigue >= scenario.rules.fatigue.night_march.max(1),
            selected: false,
            done: false,
        }
    }

    pub(crate) fn simplify(&mut self, is_far: bool) {
        (self.plain, self.is_far, self.stacked) = (Some(1), is_far, false);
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

    /// The counter, centred on the origin.
    pub fn drawing(&self) -> Drawing {
        let mut drawing = Drawing::default();
        let middle = Point::default();
        let (card, print) = match self.side {
            Side::Union => (UNION, WHITE),
            Side::Confederate => (CONFEDERATE, INK),
        };
        let (card, print) = if self.done {
            (card.towards(crate::drawing::palette::PAPER, 0.3), print.faded(0.85))
        } else {
            (card, print)
        };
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
        let widest = if self.side == Side::Union { SIDE - 5.0 } else { SIDE - 7.0 };
        if let Some(units) = self.plain {
            self.plainly(&mut drawing, units, widest, print);
            self.badges(&mut drawing);
            return drawing;
        }
        Lettering { widest, ..lettering(&self.name, Font::Bold, 10.5, print) }
            .draw(&mut drawing, at(0.0, -15.5));
        Lettering { widest: widest - 3.0, ..lettering(&self.strength, Font::Bold, 12.5, print) }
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
        let men =
            if self.strength.starts_with('~') && !self.is_far { format!("~{men}") } else { men };
        let words = match (units, self.arm) {
            (2.., _) => format!("{men}+"),
            (_, Arm::Cavalry) => format!("/{men}"),
            _ => men,
        };
        Lettering { widest, ..lettering(&words, Font::Bold, size.max(17.0), print) }
            .draw(drawing, at(0.0, 12.0));
    }

    /// The Union's counters have round corners and the Confederacy's are clipped.
    fn card(&self, middle: Point, side: f32) -> Outline {
        let half = side / 2.0;
        let cut = side / 2.0 - 8.0;
        let octagon = [
            (-cut, -half),
            (cut, -half),
            (half, -cut),
            (half, cut),
            (cut, half),
            (-cut, half),
            (-half, cut),
            (-half, -cut),
        ];
        match self.side {
            Side::Union => rounded(middle, at(side, side), 4.5),
            Side::Confederate => polygon(&octagon.map(|(x, y)| middle + at(x, y))),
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
        if self.gunners {
            drawing.stroke(
                &circle(at(17.5, 3.5), 2.4).line(&[at(14.5, 2.0), at(21.5, -1.5)]),
                print,
                1.2,
            );
        }
        if self.spent {
            drawing.fill(&circle(at(17.5, -5.5), 5.6), DANGER);
            lettering("Z", Font::Bold, 10.0, WHITE).draw(drawing, at(17.5, -5.5));
        } else if self.tired {
            lettering("z", Font::Bold, 9.5, print).draw(drawing, at(17.5, -5.5));
        }
    }

    /// Each badge has a shape of its own, and overhangs the edge where it hides nothing.
    fn badges(&self, drawing: &mut Drawing) {
        let mut badge = |shape: Outline, colour: Colour| {
            drawing.stroke(&shape, WHITE, 2.4).fill(&shape, colour);
        };
        let out = if self.stacked { 17.5 } else { 25.5 };
        let (state, duty) = (at(out, if self.spent { 7.0 } else { 1.0 }), at(-out, 1.0));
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
