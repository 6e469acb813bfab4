//! What each of the sandbox's tools does with a click or a drag.

use skedaddle_files::Edit;
use skedaddle_rules::{Hex, UnitId};

use super::state::{Sandbox, Tool};
use crate::input::{Pointer, Spot};

impl Sandbox {
    pub(super) fn point(&mut self, pointer: Pointer) -> Result<(), String> {
        match pointer {
            Pointer::Click(spot) => {
                self.stroking = false;
                self.click(spot)
            }
            Pointer::Grab(spot) if self.tool.is_brush() => {
                self.held = None;
                self.stroking = false;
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
                self.attacker = Some(hex);
                self.defender = None;
                self.toward = None;
                self.selected = unit;
            }
            Tool::Retreat if self.defender.is_some() => {
                self.toward = Some(hex).filter(|&hex| self.toward != Some(hex));
            }
            Tool::Retreat
                if held.is_some()
                    && held != self.attacker.and_then(|hex| self.position.holder(hex)) =>
            {
                self.defender = Some(hex);
                self.selected = unit;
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
