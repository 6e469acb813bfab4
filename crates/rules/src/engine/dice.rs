//! Dice. A roll depends on the seed and on what it is for, never on the rolls before it, so
//! reloading gives the same roll and two variants of a rule share their luck.

use std::collections::VecDeque;

use bevy_ecs::prelude::Resource;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::UnitId;

const D6: [u8; 6] = [1, 2, 3, 4, 5, 6];

/// What a roll is for. A unit fights at most once a turn, and skedaddles or sails once.
#[derive(Clone, Copy)]
pub(crate) enum Roll {
    /// It belongs to the defender, so that no choice of attackers changes it. `earlier` counts the
    /// attacks on that unit in this half.
    Combat {
        defender: UnitId,
        turn: u16,
        earlier: u8,
        die: u8,
    },
    /// A token attack's dice decide nothing, and must not give away a real attack's.
    Token {
        unit: UnitId,
        turn: u16,
        die: u8,
    },
    Bombardment {
        unit: UnitId,
        turn: u16,
    },
    Skedaddle(UnitId),
    Refit(UnitId),
    /// It belongs to the corps, by its first unit.
    Leader {
        corps: UnitId,
        turn: u16,
    },
    /// On a map of dots it belongs to the bridge, by its stretch of road.
    Burning {
        stretch: u16,
        turn: u16,
    },
}

impl Roll {
    fn key(self) -> u64 {
        let (kind, unit, turn, repeat) = match self {
            Self::Combat { defender, turn, earlier, die } => {
                (1, defender, turn, u16::from_be_bytes([earlier, die]))
            }
            Self::Token { unit, turn, die } => (5, unit, turn, die.into()),
            Self::Bombardment { unit, turn } => (2, unit, turn, 0),
            Self::Skedaddle(unit) => (3, unit, 0, 0),
            Self::Refit(unit) => (4, unit, 0, 0),
            Self::Leader { corps, turn } => (6, corps, turn, 0),
            Self::Burning { stretch, turn } => (7, UnitId(stretch), turn, 0),
        };
        kind << 48 | u64::from(unit.0) << 32 | u64::from(turn) << 16 | u64::from(repeat)
    }
}

/// A face given for a die that does not have it.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("the die rolled here has the faces {faces:?}, so it cannot show {given}")]
pub struct WrongFace {
    given: u8,
    faces: [u8; 6],
}

#[derive(Resource, Default)]
pub(crate) struct Dice {
    /// The seed, scrambled so that neighbouring seeds and keys never cancel out.
    luck: u64,
    /// Faces that real dice showed, to be used first.
    pub given: VecDeque<u8>,
    pub wrong_face: Option<WrongFace>,
    /// How many dice the order being carried out has rolled.
    pub rolled: usize,
}

impl Dice {
    pub fn seed(&mut self, seed: u64) {
        self.luck = Xoshiro256PlusPlus::seed_from_u64(seed).random();
    }

    pub fn d6(&mut self, roll: Roll) -> u8 {
        self.roll(roll, D6)
    }

    pub fn roll(&mut self, roll: Roll, faces: [u8; 6]) -> u8 {
        self.rolled += 1;
        match self.given.pop_front() {
            Some(given) if faces.contains(&given) => return given,
            Some(given) => self.wrong_face = Some(WrongFace { given, faces }),
            None => {}
        }
        self.draw(roll, faces)
    }

    /// A roll that takes no given face, since an umpire cannot tell when it will come.
    pub fn own_d6(&mut self, roll: Roll) -> u8 {
        self.rolled += 1;
        self.draw(roll, D6)
    }

    fn draw(&self, roll: Roll, faces: [u8; 6]) -> u8 {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(self.luck ^ roll.key());
        faces[rng.random_range(0..6u32) as usize]
    }
}
