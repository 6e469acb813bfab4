//! Putting a seat's orders to whichever referee has the game now.

use skedaddle_files::Command;
use skedaddle_referee::{self as referee, Request};
use skedaddle_rules::dots::{self, Theatre};
use skedaddle_rules::{Order, Side};

use crate::Denial;
use crate::numbering::Numbering;
use crate::play::Play;

/// With several units, a refusal for the second would come after the first had marched.
fn read_on_dots(line: &str, theatre: &Theatre) -> Result<dots::Order, Denial> {
    let orders = dots::Order::read(line, theatre).map_err(Denial::Refused)?;
    let [order] =
        <[_; 1]>::try_from(orders).map_err(|_| Denial::refused("name one unit in an order"))?;
    Ok(order)
}

impl Play {
    /// A player's order in the strict form. Its names are looked up in his view.
    pub fn order(&mut self, side: Side, line: &str) -> Result<(), Denial> {
        let seat = referee::Seat::Side(side);
        if let Some(battle) = &mut self.battle {
            let order = Order::read(line.trim(), battle.view(side).scenario());
            battle.submit(seat, order.map_err(Denial::Refused)?.into()).map_err(Denial::refused)
        } else if let Some(map) = &mut self.map {
            let order = read_on_dots(line, map.told(side.into()).record().theatre())?;
            map.referee.submit(seat, &order).map_err(Denial::refused)
        } else {
            Ok(())
        }
    }

    pub fn command(&mut self, side: Side, mut command: Command) -> Result<(), Denial> {
        let battle = self.battle.as_mut().ok_or(Denial::refused("no battle is open"))?;
        let numbering = Numbering::of_battle(battle.known_to(side).0);
        command.renumber(&|unit| numbering.in_truth(unit));
        battle.submit(referee::Seat::Side(side), command.into()).map_err(Denial::refused)
    }

    /// Goes back to so many of a side's own entries, if that is no fewer than its `floor`.
    pub fn undo(&mut self, side: Side, entries: usize, floor: usize) -> Result<(), Denial> {
        let undone = if entries < floor {
            let cause = "undo does not go back past a die, another's word or the end of a half";
            return Err(Denial::refused(cause));
        } else if let Some(battle) = &mut self.battle {
            // The referee lets a side go back only once it has worked out what that side knows.
            battle.known_to(side);
            battle.submit(referee::Seat::Side(side), Request::Undo(entries))
        } else if let Some(map) = &mut self.map {
            let entries = map.told(side.into()).in_truth(entries);
            map.referee.undo(side, entries)
        } else {
            Ok(())
        };
        undone.map_err(Denial::refused)
    }

    /// The umpire's order: one of his own, or else one for the side that is to act. It is given back
    /// as the record has it.
    pub fn rule(&mut self, line: &str) -> Result<String, Denial> {
        if let Some(battle) = &mut self.battle {
            let truth = battle.game().position();
            let order = Order::read(line.trim(), truth.scenario()).map_err(Denial::Refused)?;
            let written = order.write(truth.scenario());
            if truth.is_ruling(&order) {
                battle.rule(&order).map_err(Denial::refused)?;
            } else {
                battle.submit(referee::Seat::Umpire, order.into()).map_err(Denial::refused)?;
            }
            Ok(written)
        } else if let Some(map) = self.map.as_mut().map(|map| &mut map.referee) {
            let order = read_on_dots(line, map.record().theatre())?;
            map.submit(referee::Seat::Umpire, &order).map_err(Denial::refused)?;
            Ok(order.write(map.record().theatre()))
        } else {
            Ok(String::new())
        }
    }
}
