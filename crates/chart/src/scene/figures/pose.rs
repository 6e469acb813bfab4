//! The castings for each thing that a member of a troop can be doing.

use skedaddle_rules::Arm;

use super::quirk;
use super::stance::{Array, Stance};
use super::troop::Troop;
use crate::castings::{Arms, Casting, FRAMES, Figure, Flag, Legs, facing};
use crate::drawing::Point;
use crate::drawing::geometry::at;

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

impl Troop {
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
        let way = facing(heading);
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
        let way = facing(stance.heading);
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
