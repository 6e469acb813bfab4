//! What each of the sandbox's tools does with a click or a drag.

use skedaddle_files::Edit;
use skedaddle_rules::{Arm, Crossing, Hex, Side, Terrain, UnitId};

use super::Sandbox;
use crate::controls::{Pointer, Spot};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tool {
    /// Picks an attacker, then a defender, then where to steer.
    Retreat,
    Unit(Side, Arm),
    Terrain(Terrain),
    /// Lays a road, or takes one up.
    Road(bool),
    Water(Crossing),
    Port,
    Exit(Side),
}

impl Tool {
    /// Whether dragging draws. With the other tools it carries a counter, or pans.
    pub fn is_brush(self) -> bool {
        matches!(self, Self::Terrain(_) | Self::Road(_) | Self::Water(_))
    }

    pub fn hint(self) -> &'static str {
        match self {
            Self::Retreat => {
                "Click the attacker, then the stack that he drives. Click an empty hex to steer the route. Drag a counter to move it."
            }
            Self::Unit(..) => {
                "Click an empty hex to add a counter, or a counter to change it. Drag a counter to move it."
            }
            Self::Terrain(_) => "Click or drag over the hexes to paint.",
            Self::Road(_) => "Drag along the road, or click its hexes one after another.",
            Self::Water(_) => "Drag across a hexside, or click the hex on each bank.",
            Self::Port | Self::Exit(_) => "Click a hex to add one, and again to take it away.",
        }
    }
}

impl Sandbox {
    pub(super) fn point(&mut self, pointer: Pointer) -> Result<(), String> {
        match pointer {
            Pointer::Click(spot) => {
                self.stroking = false;
                self.click(spot)
            }
            Pointer::Grab(spot) if self.tool.is_brush() => {
                (self.held, self.stroking) = (None, false);
                self.brush(spot.hex)
            }
            Pointer::Drag(hex) if self.tool.is_brush() => self.brush(hex),
            Pointer::Grab(spot) => {
                self.held = Some(spot);
                Ok(())
            }
            Pointer::Drag(hex) => {
                self.held = self.held.map(|held| Spot { hex, ..held });
                Ok(())
            }
            Pointer::Drop(hex) => {
                self.stroking = false;
                self.held
                    .take()
                    .and_then(|held| held.unit)
                    .map_or(Ok(()), |unit| self.carry(unit, hex))
            }
            Pointer::RightClick(_) => Ok(()),
        }
    }

    fn click(&mut self, Spot { hex, unit }: Spot) -> Result<(), String> {
        let held = self.position.holder(hex);
        match self.tool {
            Tool::Retreat
                if self.attacker.is_none() || (held.is_some() && self.defender.is_some()) =>
            {
                (self.attacker, self.defender, self.toward, self.selected) =
                    (Some(hex), None, None, unit);
            }
            Tool::Retreat if self.defender.is_some() => {
                self.toward = Some(hex).filter(|&hex| self.toward != Some(hex));
            }
            Tool::Retreat
                if held.is_some()
                    && held != self.attacker.and_then(|hex| self.position.holder(hex)) =>
            {
                (self.defender, self.selected) = (Some(hex), unit);
            }
            Tool::Retreat => (self.attacker, self.selected) = (Some(hex), unit),
            Tool::Unit(..) if unit.is_some() => self.selected = unit,
            Tool::Unit(side, arm) => {
                self.edit(&Edit::Add(side, arm, hex))?;
                self.selected = self.position.scenario().units().last();
            }
            Tool::Port => self.edit(&Edit::TogglePort(hex))?,
            Tool::Exit(side) => self.edit(&Edit::ToggleExit(hex, side))?,
            Tool::Terrain(terrain) => self.edit(&Edit::Paint(hex, terrain))?,
            Tool::Road(_) => self.brush(hex)?,
            Tool::Water(_) => {
                let second_bank = self.held.is_some_and(|held| held.hex.distance(hex) == 1);
                self.brush(hex)?;
                self.held = self.held.filter(|_| !second_bank);
            }
        }
        Ok(())
    }

    fn brush(&mut self, hex: Hex) -> Result<(), String> {
        let last = self
            .held
            .replace(Spot { hex, unit: None })
            .map(|held| held.hex)
            .filter(|last| last.distance(hex) == 1);
        match (self.tool, last) {
            (Tool::Terrain(terrain), _) => self.edit(&Edit::Paint(hex, terrain)),
            (Tool::Road(true), Some(last))
                if self.position.map().link(last, hex).is_some_and(|link| link.road) =>
            {
                Ok(())
            }
            (Tool::Road(laid), Some(last)) => self.edit(&Edit::Road(last, hex, laid)),
            (Tool::Water(crossing), Some(last)) => self.edit(&Edit::Water(last, hex, crossing)),
            _ => Ok(()),
        }
    }

    /// Moves a counter. If it was all of the attacker or the defender, the pick goes with it.
    pub(super) fn carry(&mut self, unit: UnitId, to: Hex) -> Result<(), String> {
        let from = self.position[unit].hex();
        self.edit(&Edit::Set(unit, "hex", to.to_string()))?;
        for pick in [&mut self.attacker, &mut self.defender] {
            if *pick == Some(from) && self.position.holder(from).is_none() {
                *pick = Some(to);
            }
        }
        Ok(())
    }
}
