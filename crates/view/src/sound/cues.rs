//! Which sound each event has.

use bevy::prelude::Message;
use skedaddle_chart::dots::{Beat, Chart};
use skedaddle_chart::{Point, centre};
use skedaddle_rules::{Arm, Event, Position, RetreatKind, UnitId, dots};
use strum::EnumIter;

#[derive(EnumIter, Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sound {
    Musketry,
    Guns,
    Marching,
    Hooves,
    Wagons,
    Bell,
    Rout,
    Fire,
    Assembly,
    Reveille,
    Taps,
}

/// A sound, and where on the chart it comes from. One with no place is heard everywhere.
#[derive(Message, Debug, Clone, Copy, PartialEq)]
pub struct Cue {
    pub sound: Sound,
    pub at: Option<Point>,
}

impl Cue {
    /// For an event that begins to play from a position.
    pub fn of(before: &Position, event: &Event) -> Option<Self> {
        let scenario = before.scenario();
        let tread = |unit: UnitId| Sound::tread(scenario[unit].arm);
        let (sound, hex) = match *event {
            Event::Marched { unit, ref path, .. } => {
                (tread(unit), path.get(path.len() / 2).copied())
            }
            Event::Advanced { unit, to, .. } => (tread(unit), Some(to)),
            Event::Attacked { hex, .. } => (Sound::Musketry, Some(hex)),
            Event::Bombarded { hex, .. } | Event::Beset { hex } => (Sound::Guns, Some(hex)),
            Event::Retreated { kind: RetreatKind::Rout, from, .. } => (Sound::Rout, Some(from)),
            Event::Retreated { ref units, from, .. } => (tread(units.first()?.0), Some(from)),
            Event::Skedaddled { ref units, .. } => {
                (Sound::Rout, Some(before[units.first()?.0].hex()))
            }
            Event::Sailed { site, .. } => (Sound::Bell, Some(scenario.map.site(site).hexes[0])),
            Event::Burned { hex, .. } => (Sound::Fire, Some(hex)),
            Event::Obstructed { between: [a, b], .. } if scenario.map.is_bridged(a, b) => {
                (Sound::Fire, Some(a))
            }
            Event::Posted { hex, .. } => (Sound::Assembly, Some(hex)),
            Event::TurnBegan { turn } if before.is_night() && !scenario.calendar.is_night(turn) => {
                (Sound::Reveille, None)
            }
            Event::GameEnded { .. } => (Sound::Taps, None),
            _ => return None,
        };
        Some(Self { sound, at: hex.map(|hex| centre(before.map(), hex)) })
    }
}

impl Cue {
    /// Those of a beat on a map of dots, as it begins.
    pub fn of_beat(beat: &Beat, chart: &Chart) -> Vec<Self> {
        use dots::Event as On;
        let roll = beat.before().roll();
        let cue = |event: &On| {
            let sound = match *event {
                On::Marched { unit, .. } | On::FellBack { unit, .. } => {
                    Sound::tread(roll[unit].arm)
                }
                On::Met { .. } | On::Harried { .. } => Sound::Musketry,
                On::Skedaddled { .. } => Sound::Rout,
                On::Sailed { .. } => Sound::Bell,
                On::Burned { .. } | On::BridgeBurned { .. } | On::DepotLost { .. } => Sound::Fire,
                On::Posted { .. } => Sound::Assembly,
                On::GameEnded { .. } => Sound::Taps,
                _ => return None,
            };
            Some(Self { sound, at: event.dots().last().map(|&dot| chart.spot(dot)) })
        };
        beat.events().iter().filter_map(cue).collect()
    }
}

impl Sound {
    fn tread(arm: Arm) -> Self {
        match arm {
            Arm::Infantry => Self::Marching,
            Arm::Cavalry => Self::Hooves,
            Arm::Artillery | Arm::Train => Self::Wagons,
        }
    }

    pub fn is_call(self) -> bool {
        matches!(self, Self::Assembly | Self::Reveille | Self::Taps)
    }

    /// The seconds before it can begin again, so that an army on the march is not a din.
    pub fn rest(self) -> f32 {
        match self {
            Self::Marching | Self::Hooves | Self::Wagons => 0.6,
            Self::Assembly => 25.0,
            _ => 0.25,
        }
    }
}
