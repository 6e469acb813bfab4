//! What each of the editor's tools does with a click or a drag.

use skedaddle_chart::{Pencil, Point, pixel_at};
use skedaddle_files::Edit;
use skedaddle_rules::{Hex, UnitId};

use super::state::Editor;
use super::tool::Tool;
use crate::board::{Drag, pick};
use crate::input::{Pointer, Spot, Trace};

impl Editor {
    pub(super) fn trace(&mut self, trace: Trace) -> Result<(), String> {
        let map = self.position.map();
        let hexsides = match (trace, &mut self.trace) {
            (Trace::Touch(point), _) => Pencil::touch(map, point).into_iter().collect(),
            (Trace::Begin(point), _) => {
                self.trace = Some((point, point, Pencil::at(map, point)));
                self.stroking = false;
                Vec::new()
            }
            (Trace::Move(point) | Trace::End(point), Some((_, hand, pencil))) => {
                *hand = point;
                pencil.follow(map, point, matches!(trace, Trace::End(_)))
            }
            _ => Vec::new(),
        };
        let done = match (self.tool, trace, self.trace) {
            (Tool::Water(crossing), ..) => {
                hexsides.into_iter().try_for_each(|[a, b]| self.edit(&Edit::Water(a, b, crossing)))
            }
            (Tool::Pin(pin), Trace::End(to), Some((from, ..))) => self.pin(pin, from, to),
            _ => Ok(()),
        };
        if matches!(trace, Trace::End(_)) {
            (self.trace, self.stroking) = (None, false);
        }
        done
    }

    /// Brings the part of the picture that is now at one point to the middle of the hex at another.
    fn pin(&mut self, pin: usize, from: Point, to: Point) -> Result<(), String> {
        let scenario = &self.file.scenario;
        let underlay = scenario.underlay.as_ref().ok_or("There is no picture to align.")?;
        let mut pins = underlay.pins;
        pins[pin] = pick(&scenario.map, to)
            .zip(pixel_at(self.position.map(), underlay, from))
            .ok_or("Drag to a hex of the map.")?;
        if pins[0].0 == pins[1].0 {
            return Err("The other pin has that hex. Choose one far from it.".into());
        }
        let [a, b] = pins.map(|(hex, [x, y])| format!("{hex} = [{x}, {y}]"));
        self.edit(&Edit::Value("map.picture.hexes".into(), format!("{{ {a}, {b} }}")))?;
        self.tool = Tool::Pin(1 - pin);
        Ok(())
    }

    pub(super) fn point(&mut self, pointer: Pointer) -> Result<(), String> {
        let draws = self.tool.drag() == Drag::Draws;
        match pointer {
            Pointer::Click(spot) => {
                self.stroking = false;
                self.click(spot)
            }
            Pointer::Grab(spot) if draws => {
                self.held = None;
                self.stroking = false;
                self.brush(spot.hex)
            }
            Pointer::Drag(hex) if draws => self.sweep(hex),
            Pointer::Drop(hex) if draws => {
                let done = self.sweep(hex);
                (self.held, self.stroking) = (None, false);
                done
            }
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
            Tool::Place => self.place = Some(hex),
            Tool::Battle | Tool::Map | Tool::Balance | Tool::Tricks | Tool::Pin(_) => {}
            Tool::Port => self.edit(&Edit::TogglePort(hex))?,
            Tool::Exit(side) => self.edit(&Edit::ToggleExit(hex, side))?,
            Tool::Terrain(terrain) => self.edit(&Edit::Paint(hex, terrain))?,
            Tool::Road(_) | Tool::Beach(_) => self.brush(hex)?,
            Tool::Water(_) => {
                let second_bank =
                    self.held.is_some_and(|held| self.position.distance(held.hex, hex) == 1);
                self.brush(hex)?;
                self.held = self.held.filter(|_| !second_bank);
            }
        }
        Ok(())
    }

    /// Brushes every hex on the way to one, since a fast drag is seen only here and there. A
    /// refusal stops nothing.
    fn sweep(&mut self, to: Hex) -> Result<(), String> {
        let from = self.held.map_or(to, |held| held.hex);
        let survey = self.position.map().survey();
        // A line along the map's edge may stray over it.
        let inside = |hex: Hex| {
            Hex::new(hex.column(), hex.row().clamp(survey.first.row(), survey.last.row()))
        };
        let line: Vec<Hex> = survey.low_columns.line(from, to).skip(1).filter_map(inside).collect();
        line.into_iter().map(|hex| self.brush(hex)).fold(Ok(()), Result::and)
    }

    fn brush(&mut self, hex: Hex) -> Result<(), String> {
        let last = self
            .held
            .replace(Spot { hex, unit: None })
            .map(|held| held.hex)
            .filter(|&last| self.position.distance(last, hex) == 1);
        match (self.tool, last) {
            (Tool::Terrain(terrain), _) => self.edit(&Edit::Paint(hex, terrain)),
            (Tool::Beach(wanted), _) if self.is_beach(hex) == Some(!wanted) => {
                self.edit(&Edit::ToggleBeach(hex))
            }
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

    /// None where there can be no beach.
    fn is_beach(&self, hex: Hex) -> Option<bool> {
        let map = self.position.map();
        (map.is_coast(hex) && !map.survey().ports.contains(&hex))
            .then(|| map.site_at(hex).is_some())
    }

    /// Moves a counter. If it was all of the attacker or the defender, the pick goes with it.
    pub(super) fn carry(&mut self, unit: UnitId, to: Hex) -> Result<(), String> {
        let from = self.file.scenario[unit].hex;
        self.edit(&Edit::Set(unit, "hex", to.to_string()))?;
        for pick in [&mut self.attacker, &mut self.defender] {
            if *pick == Some(from) && self.position.holder(from).is_none() {
                *pick = Some(to);
            }
        }
        Ok(())
    }
}
