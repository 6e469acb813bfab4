//! The castings that stand for one unit, and each one's place among them.

use skedaddle_rules::{Arm, Formation, Side, State, Unit, UnitId};

use super::stance::{Array, Stance};
use super::{foreshortened, quirk};
use crate::castings::{Arms, Casting, Dress, FRAMES, Figure, Flag, Legs};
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

/// What one member is doing. Most come with the frame of a stride.
#[derive(Clone, Copy, PartialEq)]
pub enum Pose {
    Stand,
    Sit,
    Aim { kneels: bool },
    Walk(u8),
    Charge(u8),
    Run(u8),
    Yield(u8),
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

    /// The middle of the ground above its plate. A few stand closer to that, so that it is seen to be theirs.
    fn middle(&self) -> Point {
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
        step + at(
            step.y
                * 0.5
                * (heading.across().x * heading.across().y - 0.01).signum()
                * heading.x.abs(),
            0.0,
        )
    }

    fn astray(&self, member: usize, slack: f32) -> Point {
        foreshortened(at(quirk(self.unit, member, 0), quirk(self.unit, member, 1))) * slack
    }

    /// From the middle of its room.
    pub fn place(&self, stance: Stance, member: usize) -> Point {
        let Stance { array, heading } = stance;
        let back = if heading.x < -0.02 { 1.0 } else { -1.0 };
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
            _ => self.middle() + at(-stance.heading.x.signum() * self.room.x * 0.42, 10.0),
        }
    }

    /// What a member does at the halt, and which way he faces.
    pub fn at_ease(&self, stance: Stance, member: usize) -> (Pose, Point) {
        let frame = ((quirk(self.unit, member, 2) + 1.0) * 3.0) as u8 % FRAMES;
        match stance.array {
            Array::Line => {
                let is_front = member < self.men && self.rank_and_file(Array::Line, member).1 == 0;
                (Pose::Aim { kneels: is_front && self.men > 4 }, stance.heading)
            }
            Array::Column => (Pose::Walk(1 + (member % 2) as u8 * 3), stance.heading),
            Array::Camp if member < self.men => {
                (Pose::Sit, self.middle() - self.place(stance, member))
            }
            Array::Mob if frame < 2 => (Pose::Sit, at(quirk(self.unit, member, 3), 0.0)),
            Array::Mob => (Pose::Run(frame), stance.heading),
            _ => (Pose::Stand, stance.heading),
        }
    }

    pub fn halted(&self, stance: Stance, middle: Point) -> Vec<Figure> {
        let cast = |member| {
            let (pose, heading) = self.at_ease(stance, member);
            self.cast(member, pose, middle + self.place(stance, member), heading)
        };
        self.members().flat_map(cast).collect()
    }

    /// A member's castings. A gun comes with its crew or its team, and a wagon with its mules.
    pub fn cast(&self, member: usize, pose: Pose, foot: Point, heading: Point) -> Vec<Figure> {
        let dress = self.dress(member);
        let stride = match pose {
            Pose::Walk(frame) | Pose::Charge(frame) | Pose::Run(frame) => Some(frame),
            _ => None,
        };
        if member < self.men {
            return vec![self.man(member, pose, stride, heading).at(foot, heading)];
        }
        let way = if heading.x < -0.02 { -1.0 } else { 1.0 };
        let hitch = at(way * (15.0 + 7.0 * heading.x.abs()), heading.y * 6.0 + 0.2);
        let turn = stride.unwrap_or(0);
        let parts = match (self.arm, pose) {
            (Arm::Train, _) => {
                vec![(Casting::Wagon(turn), Point::default()), (Casting::Team(None, stride), hitch)]
            }
            (Arm::Infantry, _) => vec![(Casting::Gun, Point::default())],
            (_, Pose::Aim { .. }) => vec![
                (Casting::Gun, Point::default()),
                (Casting::Soldier(dress, Legs::Apart, Arms::Rammer), at(way * 4.0, -3.5)),
                (Casting::Soldier(dress, Legs::Stand, Arms::Empty), at(way * -12.0, -1.5)),
            ],
            _ => vec![
                (Casting::Limber(turn), Point::default()),
                (Casting::Team(Some(dress), stride), hitch),
            ],
        };
        parts.into_iter().map(|(casting, step)| casting.at(foot + step, heading)).collect()
    }

    fn man(&self, member: usize, pose: Pose, stride: Option<u8>, heading: Point) -> Casting {
        let flag = if self.arm == Arm::Infantry { Flag::Colours } else { Flag::Guidon };
        let (legs, arms) = match pose {
            Pose::Yield(frame) if member == 0 => {
                (Legs::Walk(frame), Arms::Colours(Flag::White, frame))
            }
            Pose::Yield(frame) => (Legs::Walk(frame), Arms::Raised),
            Pose::Run(frame) | Pose::Charge(frame) if member == 0 => {
                (Legs::Run(frame), Arms::Colours(flag, frame))
            }
            Pose::Walk(frame) if member == 0 => (Legs::Walk(frame), Arms::Colours(flag, frame)),
            _ if member == 0 => (Legs::Stand, Arms::Colours(flag, self.unit.0 as u8 % FRAMES)),
            Pose::Run(frame) => (Legs::Run(frame), Arms::Flung),
            Pose::Sit => (Legs::Sit, Arms::Empty),
            Pose::Aim { .. } | Pose::Charge(_) if self.arm == Arm::Cavalry => {
                (Legs::Stand, Arms::Sabre)
            }
            _ if self.arm != Arm::Infantry => (stride.map_or(Legs::Stand, Legs::Walk), Arms::Empty),
            Pose::Aim { kneels } => {
                (if kneels { Legs::Kneel } else { Legs::Apart }, Arms::Aim(tilt(heading)))
            }
            Pose::Charge(frame) => (Legs::Run(frame), Arms::Charge),
            Pose::Walk(frame) => (Legs::Walk(frame), Arms::Shoulder),
            Pose::Stand => (Legs::Stand, Arms::Order),
        };
        match pose {
            Pose::Yield(_) => Casting::Soldier(self.dress(member), legs, arms),
            _ if self.arm == Arm::Cavalry => Casting::Horseman(self.dress(member), stride, arms),
            _ => Casting::Soldier(self.dress(member), legs, arms),
        }
    }

    /// Where a member's fire comes from, if he has a musket or a gun.
    pub fn muzzle(&self, stance: Stance, member: usize) -> Option<Point> {
        let way = if stance.heading.x < -0.02 { -1.0 } else { 1.0 };
        let rise = f32::from(tilt(stance.heading)) * 5.0;
        let step = match self.at_ease(stance, member).0 {
            _ if member >= self.men => at(10.0, -9.6),
            _ if member == 0 || self.arm != Arm::Infantry => return None,
            Pose::Aim { kneels: true } => at(12.0, rise - 10.6),
            _ => at(13.0, rise - 13.8),
        };
        (self.arm != Arm::Train).then(|| self.place(stance, member) + at(step.x * way, step.y))
    }
}

fn tilt(heading: Point) -> i8 {
    (heading.y * 1.2).round() as i8
}
