//! Where a story's camera looks.

use crate::drawing::geometry::{at, ease};
use crate::drawing::{Area, Point};

/// A view's width over its height.
const SHAPE: f32 = 1.6;

/// The least view that takes in an area, between two widths, and on the `sheet` if it can be.
pub fn framing(area: Area, [narrowest, widest]: [f32; 2], sheet: Area) -> Area {
    let width = area.size().x.max(area.size().y * SHAPE).clamp(narrowest, widest);
    Area::about(area.middle(), at(width, width / SHAPE)).slid_onto(sheet)
}

/// It holds still while it can, since every frame of a move has to be stored whole.
pub struct Camera {
    pub view: Area,
    sheet: Area,
    /// The frames that a move takes. With one, it cuts.
    frames: u8,
    /// The views still to come in this move, the next one last.
    moving: Vec<Area>,
}

impl Camera {
    pub fn new(view: Area, sheet: Area, frames: u8) -> Self {
        Self { view, sheet, frames, moving: Vec::new() }
    }

    pub fn go_to(&mut self, goal: Area) {
        let (from, frames) = (self.view, self.frames);
        let step = |frame: u8| {
            let part = ease(f32::from(frame) / f32::from(frames));
            Area { min: from.min.towards(goal.min, part), max: from.max.towards(goal.max, part) }
        };
        self.moving = (1..=frames).rev().map(step).filter(|_| goal != from).collect();
    }

    /// Sets out after a subject that nears the edge, towards the `rest` of what it will do.
    pub fn follow(&mut self, subject: Point, rest: Area) {
        let size = self.view.size();
        if self.moving.is_empty() && !self.view.grown(-size.y * 0.17).contains(subject) {
            let lead = rest.middle() - subject;
            let middle = subject + lead.unit() * lead.length().min(size.y * 0.22);
            let goal = Area::about(middle, size).slid_onto(self.sheet);
            if (goal.middle() - self.view.middle()).length() > size.y * 0.1 {
                self.go_to(goal);
            }
        }
    }

    /// Takes the next step of a move, if it is making one.
    pub fn advance(&mut self) -> bool {
        self.moving.pop().map(|view| self.view = view).is_some()
    }
}
