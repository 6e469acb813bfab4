//! What a click on a hex means, given what is selected and what is being decided.

use skedaddle_rules::{Hex, Order, Reach, Refusal, Task, UnitId};

use super::commands::Command;
use super::orders::Player;
use super::preview::Preview;
use crate::app::words::sentence;
use crate::input::Spot;

impl Player<'_> {
    /// Turns a lesson's page if it is waiting only for that, and says whether it was.
    pub fn read_on(&mut self) -> bool {
        if let Some(guide) = self.guide.as_mut().filter(|guide| guide.is_reading()) {
            guide.page += 1;
        } else if self.lesson.as_ref().is_some_and(|lesson| lesson.is_reading()) {
            self.turn_page();
        } else {
            return false;
        }
        true
    }

    pub(super) fn click(&mut self, Spot { hex, unit }: Spot) -> Result<(), String> {
        let position = self.position();
        if self.is_deciding() {
            return self.pick_answer(hex, unit);
        }
        if let Some(intention) = self.selection.intention.filter(|_| self.in_hand().is_some()) {
            return self.intend(intention, Spot { hex, unit });
        }
        let first = position.stack(hex).first().copied();
        let picked = match (self.in_hand(), unit) {
            (Some(_), _)
                if self.selection.preview.as_ref().is_some_and(|preview| preview.hex() == hex) =>
            {
                return self.confirm();
            }
            (Some(_), _)
                if self
                    .selection
                    .preview
                    .as_ref()
                    .is_some_and(|preview| preview.stands().contains(&hex)) =>
            {
                return self.attack_from(hex);
            }
            (Some(mover), _) if position.enemy_held(position.clock().side, hex) => {
                // One who cannot be attacked is looked at, which is what a click on him usually means.
                return self
                    .aim(mover, hex, None)
                    .inspect_err(|_| self.selection.select(unit.or(first)));
            }
            (Some(_), None) => return self.send_to(hex),
            (Some(_), _) if self.selection.joins => {
                return self.send_to(hex).inspect(|()| self.selection.joins = false);
            }
            (_, Some(unit)) if self.selection.units == [unit] => None,
            _ => unit.or(first),
        };
        self.selection.select(picked);
        Ok(())
    }

    /// The keyboard has no pointer, so Enter on a stack goes through its units in turn.
    pub(super) fn choose(&mut self, cursor: Option<Hex>) -> Result<(), String> {
        if self.read_on() {
            return Ok(());
        }
        if self.selection.preview.is_some() || self.is_deciding() {
            return self.confirm();
        }
        let Some(hex) = cursor else { return Ok(()) };
        let stack = self.position().stack(hex);
        let after = stack
            .iter()
            .position(|id| self.selection.units == [*id])
            .map_or(0, |place| (place + 1) % stack.len());
        self.click(Spot { hex, unit: stack.get(after).copied() })
    }

    pub(super) fn confirm(&mut self) -> Result<(), String> {
        if let Some(preview @ Preview::Attack { units, hex, approach: Some((unit, way)), .. }) =
            &self.selection.preview.clone()
        {
            let foreseen = preview.stage(self.position()).odds(units, *hex).shift;
            let to = way[way.len() - 1];
            self.order(&Order::March { unit: *unit, to, forced: false })?;
            if !self.battle.is_waiting() {
                return self.press_home(*unit, &preview.order(), foreseen);
            }
            self.held.put_first(Command::PressHome(*unit, preview.order(), foreseen));
            return Ok(());
        }
        let order =
            self.selection.preview.as_ref().map(Preview::order).or(self.choices.order().cloned());
        order.map_or(Ok(()), |order| self.order(&order))
    }

    /// Makes the attack that a unit has marched up for, if its odds are as good as were `foreseen`.
    pub(super) fn press_home(
        &mut self,
        unit: UnitId,
        attack: &Order,
        foreseen: i8,
    ) -> Result<(), String> {
        self.may_order()?;
        let position = self.position();
        let Some(hex) = attack.target().filter(|_| !position.is_late(unit)) else { return Ok(()) };
        if position.check(attack).is_ok() && position.odds(attack.units(), hex).shift >= foreseen {
            return self.order(attack);
        }
        // Under fog, a closer look can change the odds, and then it is the player's choice again.
        self.aim(unit, hex, None)?;
        Err("At close quarters things look worse. Confirm again to attack.".into())
    }

    /// The first click on a hex shows the best answer that ends there, and the second takes it.
    fn pick_answer(&mut self, hex: Hex, unit: Option<UnitId>) -> Result<(), String> {
        let mover = |choice: usize| self.choices.orders[choice].units().first().copied();
        let mut there = self.choices.ending_at(Some(hex));
        there.sort_by_key(|&choice| mover(choice) != mover(self.choices.chosen));
        let by_unit = (0..self.choices.orders.len()).find(|&choice| {
            unit.is_some() && mover(choice) == unit && self.choices.routes.is_empty()
        });
        match there.first().copied().or(by_unit) {
            Some(_) if there.contains(&self.choices.chosen) => self.confirm(),
            Some(choice) => {
                self.choices.choose(choice);
                Ok(())
            }
            None => Err(self.choices.why_not(self.position(), hex)),
        }
    }

    /// Has the attack that is being weighed go in from another hex.
    pub(super) fn attack_from(&mut self, stand: Hex) -> Result<(), String> {
        let Some(hex) = self.selection.preview.as_ref().map(Preview::hex) else { return Ok(()) };
        self.aim(self.selection.first()?, hex, Some(stand))
    }

    /// Opens the preview of an attack or a bombardment.
    fn aim(&mut self, unit: UnitId, hex: Hex, from: Option<Hex>) -> Result<(), String> {
        let mut reach = Reach::default();
        reach.search(self.position(), unit, false);
        self.selection.preview =
            Some(Preview::against(self.position(), &reach, unit, hex, from).map_err(sentence)?);
        Ok(())
    }

    /// Marches the selection to a hex, under a standing order if that takes more than this half.
    pub(super) fn send_to(&mut self, hex: Hex) -> Result<(), String> {
        let position = self.position();
        let unit = self.selection.first()?;
        if position.enemy_held(position.scenario()[unit].side, hex) && self.in_hand().is_some() {
            return self.aim(unit, hex, None);
        }
        if position[unit].activity.won == Some(hex) && self.selection.units.len() == 1 {
            return self.order(&Order::Advance(unit));
        }
        let march = Order::March { unit, to: hex, forced: self.selection.forced };
        let later = matches!(
            position.check(&march),
            Err(Refusal::TooFar(_)
                | Refusal::Halted
                | Refusal::Driven
                | Refusal::Deployed
                | Refusal::AlreadyFought
                | Refusal::HalfSpent)
        );
        if self.lesson.is_some() || (self.selection.units.len() == 1 && !later) {
            return self.order(&march).inspect(|()| self.selection.forced = false);
        }
        self.stand(|_, _| Ok(vec![Task::march([hex])]))
    }
}
