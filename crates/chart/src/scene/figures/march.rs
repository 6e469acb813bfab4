//! A troop draws out into a column, follows its way, and forms up again.

use super::pose::Pose;
use super::stance::Stance;
use super::troop::Troop;
use super::{faded, frame};
use crate::castings::Figure;
use crate::drawing::Point;
use crate::drawing::geometry::{along, at, ease, length_of};
use crate::marks::Counter;

pub struct March<'a> {
    pub troop: &'a Troop,
    pub way: &'a [Point],
    /// How it stands, and where, at each end.
    pub from: (Stance, Point),
    pub halt: Option<(Stance, Point)>,
    pub seconds: f32,
}

impl March<'_> {
    /// The head sets out first, and each member leaves his place as the column draws out.
    pub fn figures(&self, part: f32, counter: &mut Counter) -> Vec<Figure> {
        let (troop, length) = (self.troop, length_of(self.way));
        // They go up a gangway in single file.
        let in_file = |member: usize| {
            (self.halt.is_none() && member < troop.men)
                .then_some((member as f32 * 7.5, Point::default()))
        };
        let in_column =
            |member, heading| in_file(member).unwrap_or_else(|| troop.in_column(member, heading));
        let lag = |member| in_column(member, Point::default()).0;
        let tail = troop.members().map(lag).fold(0.0, f32::max);
        let head = part * (length + tail);
        let plate = (head - tail / 2.0).clamp(0.0, length);
        if self.halt.is_some() {
            counter.at = self.between(plate, length, at(0.0, -3.0), |(_, middle)| middle);
        }
        let cast = |member| {
            let gone = head - lag(member);
            let place = |(stance, middle): (Stance, Point)| middle + troop.place(stance, member);
            let end =
                if gone <= 0.0 { Some(self.from) } else { self.halt.filter(|_| gone >= length) };
            if let Some(end @ (stance, _)) = end {
                let (pose, heading) = troop.at_ease(stance, member);
                return troop.cast(member, pose, place(end), heading);
            }
            let heading = along(self.way, gone).1;
            let foot =
                self.between(gone, length, in_column(member, heading).1 + at(0.0, 3.0), place);
            let figures = troop.cast(member, Pose::Walk(frame(self.seconds, 0)), foot, heading);
            faded(figures, if self.halt.is_some() { 1.0 } else { (length - gone) / 10.0 })
        };
        troop.members().flat_map(cast).collect()
    }

    /// So far along the way and so far `aside`, but drawn to its own `place` near each end.
    fn between(
        &self,
        gone: f32,
        length: f32,
        aside: Point,
        place: impl Fn((Stance, Point)) -> Point,
    ) -> Point {
        let reach = (length / 2.0).clamp(1.0, 45.0);
        let pull = |end, distance: f32| {
            (place(end) - along(self.way, distance).0 - aside)
                * (1.0 - ease((gone - distance).abs() / reach))
        };
        let on_way = along(self.way, gone).0 + aside;
        on_way
            + pull(self.from, 0.0)
            + self.halt.map_or(Point::default(), |halt| pull(halt, length))
    }
}
