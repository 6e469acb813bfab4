//! What a unit's figures do while something is happening to it.

use skedaddle_rules::{Arm, Hex, Unit};

use super::march::March;
use super::pose::Pose;
use super::stance::{Array, Stance, Table};
use super::troop::Troop;
use super::{extras, faded, foreshortened, frame, quirk};
use crate::castings::{Arms, Casting, Figure, Legs};
use crate::drawing::Point;
use crate::drawing::geometry::{at, ease};
use crate::marks::Counter;

/// Each `part` goes from 0 to 1, and `seconds` are counted from the start of the event.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Drill {
    /// In column along a way. It ends at a place in a hex, or else goes aboard or off the map.
    March {
        way: Vec<Point>,
        halt: Option<(Hex, Point)>,
        part: f32,
        seconds: f32,
    },
    /// An attacker goes in with the bayonet as long as he `charges`.
    Fire {
        heading: Point,
        charges: bool,
        seconds: f32,
    },
    /// Wherever its counter goes.
    FallBack {
        heading: Point,
        is_rout: bool,
        seconds: f32,
    },
    Scatter {
        part: f32,
        seconds: f32,
    },
    Yield {
        part: f32,
        seconds: f32,
    },
    Fall {
        part: f32,
    },
    Burn {
        part: f32,
        seconds: f32,
    },
}

impl Drill {
    pub(super) fn moves(&self) -> bool {
        matches!(self, Self::March { .. } | Self::FallBack { .. })
    }

    pub(super) fn figures(
        &self,
        troop: &Troop,
        row: &Unit,
        counter: &mut Counter,
        table: &Table,
    ) -> Vec<Figure> {
        let stance = table.stance(troop.unit, row);
        let middle = counter.at;
        let each = |cast: &dyn Fn(usize) -> Vec<Figure>| troop.members().flat_map(cast).collect();
        let captors = || table.to_enemy(troop.side, middle).unwrap_or(stance.heading * 60.0);
        match *self {
            Self::March { ref way, halt, part, seconds } => {
                let halt = halt.map(|(hex, middle)| {
                    let mut row = *row;
                    (row.place.hex, row.activity.busy, row.passage.berth) = (hex, true, None);
                    (table.stance(troop.unit, &row), middle)
                });
                March { troop, way, from: (stance, middle), halt, seconds }.figures(part, counter)
            }
            Self::Fire { heading, charges, seconds } => {
                fire(troop, Stance { array: Array::Line, heading }, middle, charges, seconds)
            }
            Self::FallBack { heading, is_rout, seconds } => {
                let broken =
                    Stance { array: if is_rout { Array::Mob } else { Array::Parade }, heading };
                each(&|member| {
                    let place = troop
                        .place(stance, member)
                        .towards(troop.place(broken, member), ease(seconds / 0.35));
                    let frame = frame(seconds, member * 3 / 2);
                    troop.cast(
                        member,
                        if is_rout { Pose::Run(frame) } else { Pose::Walk(frame) },
                        middle + place,
                        heading,
                    )
                })
            }
            Self::Scatter { part: 0.0, .. } => troop.halted(stance, middle),
            Self::Scatter { part, seconds } => {
                scattering(troop, stance, middle, captors(), part, seconds)
            }
            Self::Yield { part, seconds } => {
                yielding(troop, stance, middle, captors(), part, seconds)
            }
            Self::Fall { part } => each(&|member| {
                let foot = middle + troop.place(stance, member);
                let (pose, heading) = troop.at_ease(stance, member);
                let is_down =
                    member < troop.men && part > 0.3 + 0.25 * quirk(troop.unit, member, 4);
                let down = vec![Casting::Fallen(troop.dress(member)).at(foot, heading)];
                faded(
                    if is_down { down } else { troop.cast(member, pose, foot, heading) },
                    (1.0 - part) * 4.0,
                )
            }),
            Self::Burn { part, seconds } => {
                let mut figures =
                    extras::wrecks(middle).map(|wreck| wreck.faded(part * 4.0 - 2.0)).to_vec();
                for wreck in figures.clone() {
                    figures.push(
                        Casting::Wagon(0).at(wreck.at, stance.heading).faded(3.0 - part * 4.0),
                    );
                    figures.extend(extras::blaze(wreck.at, part, seconds));
                }
                let bolt =
                    middle + at(0.0, 16.0) + foreshortened(stance.heading) * (20.0 + part * 60.0);
                let mules = Casting::Team(None, Some(frame(seconds, 0))).at(bolt, stance.heading);
                figures.push(mules.faded((1.0 - part) * 3.0));
                figures
            }
        }
    }
}

fn fire(troop: &Troop, line: Stance, middle: Point, charges: bool, seconds: f32) -> Vec<Figure> {
    let mut figures = Vec::new();
    for member in troop.members() {
        let pose = match troop.arm {
            Arm::Infantry | Arm::Cavalry if charges => Pose::Charge(frame(seconds, member)),
            _ => troop.at_ease(line, member).0,
        };
        figures.extend(troop.cast(member, pose, middle + troop.place(line, member), line.heading));
        let is_gun = member >= troop.men;
        if let Some(muzzle) = troop.muzzle(line, member).filter(|_| is_gun || member % 2 == 1) {
            let since = seconds - 0.22 - 0.18 * quirk(troop.unit, member, 5);
            figures.extend(extras::shot(middle + muzzle, line.heading, since, is_gun));
        }
    }
    figures
}

/// Every man for himself, and most of them away from the `captors`. A small unit is eked out with
/// more, or it would be no crowd.
fn scattering(
    troop: &Troop,
    stance: Stance,
    middle: Point,
    captors: Point,
    part: f32,
    seconds: f32,
) -> Vec<Figure> {
    let runner = |member: usize| {
        let away = Point::polar(1.0, member as f32 * 137.5) - captors.unit() * 0.55;
        let run = away * (part.powf(0.8) * (85.0 + 35.0 * quirk(troop.unit, member, 4)));
        let stride = frame(seconds * 0.8, member);
        if member < troop.men {
            return troop.cast(
                member,
                Pose::Run(stride),
                middle + troop.place(stance, member) + run,
                away,
            );
        }
        let man = Casting::Soldier(troop.dress(member), Legs::Run(stride), Arms::Flung);
        vec![man.at(middle + run, away).faded(part * 12.0)]
    };
    let mut figures = faded((0..troop.men.max(12)).flat_map(runner).collect(), 1.0 - part.powi(8));
    figures.extend(extras::prisoners(troop.side, 2, middle, captors, part, seconds));
    figures
}

/// They put up their hands where they stand, and are then led off to the `captors`.
fn yielding(
    troop: &Troop,
    stance: Stance,
    middle: Point,
    captors: Point,
    part: f32,
    seconds: f32,
) -> Vec<Figure> {
    let gone = ((part - 0.3) / 0.7).max(0.0);
    let (heading, opacity) = (captors.unit(), (1.0 - part) * 5.0);
    let stride = if gone > 0.0 { frame(seconds, 0) } else { 0 };
    let column = Stance { array: Array::Column, heading };
    let cast = |member| {
        if member >= troop.men {
            return troop.cast(
                member,
                Pose::Stand,
                middle + troop.place(stance, member),
                stance.heading,
            );
        }
        let place =
            troop.place(stance, member).towards(troop.place(column, member), ease(gone * 2.0));
        troop.cast(member, Pose::Yield(stride), middle + place + heading * (gone * 42.0), heading)
    };
    let mut figures: Vec<Figure> = troop.members().flat_map(cast).collect();
    let behind = middle + at(0.0, 8.0) + heading * (gone * 42.0 - 26.0);
    figures.push(extras::guard(troop.side.enemy(), behind, heading, stride).faded(gone * 6.0));
    faded(figures, opacity)
}
