//! How many figures stand for a unit, and each one's place among them.

use skedaddle_rules::{Arm, Formation, Side, State, Unit, UnitId};

use super::stance::{Array, Stance};
use super::{foreshortened, quirk};
use crate::castings::{Dress, facing};
use crate::drawing::Point;
use crate::drawing::geometry::at;

/// Its members are numbered: the men from 0, who has the flag, and then the guns or wagons.
pub struct Troop {
    pub unit: UnitId,
    pub side: Side,
    pub arm: Arm,
    pub men: usize,
    pub vehicles: usize,
    /// How far a man may be out of his place.
    slack: f32,
    room: Point,
}

/// The castings for so many guns.
pub fn pieces(guns: u32) -> usize {
    [0, 3, 15].into_iter().filter(|&fewer| guns > fewer).count()
}

impl Troop {
    pub fn new(unit: UnitId, formation: &Formation, row: &Unit, scale: u32, room: Point) -> Self {
        let share = (room.x * room.y / 3800.0).min(1.0);
        let fitting = |wanted: usize, most: f32| {
            wanted.min(((most * share * share.sqrt()) as usize).max(1 + usize::from(most > 3.0)))
        };
        let (men, guns) = (row.men().0.div_ceil(scale) as usize, row.strength.guns);
        let (men, vehicles) = match formation.arm {
            Arm::Infantry => (fitting(men.max(3), 20.0), usize::from(guns > 0)),
            Arm::Cavalry => (fitting(men.max(3), 7.5), 0),
            Arm::Artillery if guns == 0 => (fitting(6, 12.0), 0),
            Arm::Artillery => (1, fitting(pieces(guns), 3.0)),
            Arm::Train => (1, fitting(usize::from(formation.brigades) + 1, 3.0)),
        };
        let slack = if row.state() == State::Good { 0.5 } else { 3.0 };
        Self { unit, side: formation.side, arm: formation.arm, men, vehicles, slack, room }
    }

    pub fn members(&self) -> std::ops::Range<usize> {
        0..self.men + self.vehicles
    }

    pub fn dress(&self, member: usize) -> Dress {
        let dress = Dress::new(self.side, member + self.unit.index());
        if self.arm == Arm::Artillery { dress.gunner() } else { dress }
    }

    /// The middle of the ground above its plate. A few men stand closer, so that it is seen to be
    /// theirs.
    pub fn middle(&self) -> Point {
        let small = 12usize.saturating_sub(self.men + self.vehicles * 3) as f32 / 2.0;
        at(0.0, if self.room.y > 50.0 { 7.0 + small - (62.0 - self.room.x) / 5.0 } else { -1.0 })
    }

    /// Between files, and between ranks.
    fn spacing(&self) -> Point {
        if self.arm == Arm::Cavalry { at(15.0, 20.0) } else { at(8.2, 10.5) }
    }

    fn files(&self, array: Array) -> usize {
        let most = (self.room.x / self.spacing().x) as usize + 1;
        match array {
            Array::Column if self.men > 10 => 3,
            Array::Column => 2.min(self.men),
            Array::Line if self.men <= 4 => self.men,
            Array::Line => self.men.div_ceil(2).min(most),
            _ => (self.men * 2).isqrt().min(self.men),
        }
    }

    /// A man's file, from the middle, and his rank. The flag is in the middle, and leads a column.
    pub fn rank_and_file(&self, array: Array, member: usize) -> (f32, usize) {
        let files = self.files(array);
        let rear = if array == Array::Line && self.men > files { files } else { 0 };
        let ensign = rear + files.min(self.men - rear) / 2;
        let number = if member == 0 { ensign } else { member - usize::from(member <= ensign) };
        let in_rank = files.min(self.men - number / files * files);
        ((number % files) as f32 - (in_rank - 1) as f32 / 2.0, number / files)
    }

    /// On the march: how far a member is behind the head of the column, and how far to one side.
    pub fn in_column(&self, member: usize, heading: Point) -> (f32, Point) {
        if let Some(vehicle) = member.checked_sub(self.men) {
            let men = (self.men / self.files(Array::Column)) as f32 * self.spacing().y;
            return (men + 26.0 + vehicle as f32 * 42.0, Point::default());
        }
        let (file, rank) = self.rank_and_file(Array::Column, member);
        (
            rank as f32 * self.spacing().y,
            self.abreast(heading, file) + self.astray(member, self.slack),
        )
    }

    /// A rank that runs up the table is slanted, or each man would hide the next.
    fn abreast(&self, heading: Point, file: f32) -> Point {
        let step = foreshortened(heading.across() * (file * self.spacing().x));
        // It leans further the way that it already does.
        let slant = if heading.x * heading.y < -0.01 { 0.5 } else { -0.5 };
        step + at(step.y * slant * heading.x.abs(), 0.0)
    }

    fn astray(&self, member: usize, slack: f32) -> Point {
        foreshortened(at(quirk(self.unit, member, 0), quirk(self.unit, member, 1))) * slack
    }

    /// From the middle of its room.
    pub fn place(&self, stance: Stance, member: usize) -> Point {
        let Stance { array, heading } = stance;
        let back = -facing(heading);
        let step = if let Some(vehicle) = member.checked_sub(self.men) {
            let row = vehicle as f32 - (self.vehicles - 1) as f32 / 2.0;
            match array {
                _ if self.arm == Arm::Infantry => at(back * self.room.x * 0.3, 12.0),
                Array::Line => {
                    foreshortened(heading.across() * (row * 21.0))
                        - at(back * 2.0 + row * 5.0 * heading.x, -2.0)
                }
                _ => at(back * 9.0 + row * (heading.x * heading.y * 16.0 + 3.0), row * 13.0 + 1.0),
            }
        } else if self.vehicles > 0 && self.arm != Arm::Infantry {
            at(back * self.room.x * 0.33, -7.0 - self.vehicles as f32 * 2.0)
        } else if matches!(array, Array::Camp | Array::Mob) {
            // A sunflower's spiral spreads any number evenly. A camp leaves room for its fire.
            let hole = if array == Array::Camp { 0.3 } else { 0.0 };
            let out = (hole + (1.0 - hole) * (member as f32 + 0.5) / self.men.max(9) as f32).sqrt();
            foreshortened(Point::polar(out * self.room.x * 0.45, member as f32 * 137.5 - 90.0))
        } else {
            let (file, rank) = self.rank_and_file(array, member);
            let ranks = self.men.div_ceil(self.files(array));
            let ahead = ((ranks - 1) as f32 / 2.0 - rank as f32) * self.spacing().y;
            self.abreast(heading, file)
                + foreshortened(heading * ahead)
                + self.astray(member, self.slack)
        };
        step + self.middle()
    }

    /// Where it lights its fire.
    pub fn hearth(&self, stance: Stance) -> Point {
        match stance.array {
            Array::Camp if self.vehicles == 0 => self.middle(),
            _ => self.middle() + at(-facing(stance.heading) * self.room.x * 0.42, 10.0),
        }
    }
}
