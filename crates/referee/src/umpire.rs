//! What a referee does otherwise for an umpire: real dice, his own results, and stopping at each
//! decision so that he can find its answer among the posts.

use skedaddle_files::{Command, Nickname, Record, Week};
use skedaddle_rules::{Order, Refusal};

use crate::{Notice, Referee};

#[derive(Default)]
pub(crate) struct Umpire {
    plays_on: bool,
    used_the_seed: bool,
    wrong_faces: Vec<String>,
}

impl Referee {
    /// One that takes an umpire's results, and leaves him to answer each decision and then to have
    /// it [go on](Self::go_on). If it `plays_on`, the game outlasts the withdrawing side.
    pub fn umpired(record: Record, plays_on: bool) -> Self {
        let mut referee = Self::new(record);
        referee.game.set_umpired(true);
        referee.umpire = Some(Umpire { plays_on, ..Umpire::default() });
        referee
    }

    /// Takes one of an umpire's own results in a game that otherwise goes on without him.
    pub fn rule(&mut self, order: &Order) -> Result<(), Refusal> {
        self.game.set_umpired(true);
        let given = self.give(order);
        self.game.set_umpired(self.umpire.is_some());
        given.map(|()| self.resume())
    }

    /// Follows an order that was given with so many real dice still to roll.
    pub(crate) fn watch_for_umpire(&mut self, order: &Order, real_dice: usize) {
        let Some(umpire) = &mut self.umpire else { return };
        umpire.used_the_seed |= self.game.rolls() > real_dice;
        if let Some(wrong) = self.game.take_wrong_face() {
            umpire
                .wrong_faces
                .push(format!("for `{}`, {wrong}", order.write(self.record.scenario())));
        }
        self.conclude_if_decided();
    }

    /// Ends the game if nobody is left to get away, as the rules do where there is no umpire.
    pub fn conclude_if_decided(&mut self) {
        let position = self.game.position();
        let army = || position.scenario().army(position.scenario().withdrawing);
        let is_gone = army().next().is_some() && !army().any(|unit| position[unit].in_play());
        let is_open = !position.clock().over && position.decision().is_none();
        if is_open && is_gone && self.umpire.as_ref().is_some_and(|umpire| !umpire.plays_on) {
            _ = self.give(&Order::Conclude);
        }
    }

    /// Whether the seed has decided any roll, for want of a real die.
    pub fn used_the_seed(&self) -> bool {
        self.umpire.as_ref().is_some_and(|umpire| umpire.used_the_seed)
    }

    /// What was wrong with each real die that showed a face that it does not have.
    pub fn wrong_faces(&self) -> &[String] {
        self.umpire.as_ref().map_or(&[], |umpire| &umpire.wrong_faces)
    }

    /// Every notice so far, to either side.
    pub fn notices(&self) -> &[Notice] {
        &self.notices
    }

    /// The same, which it then forgets.
    pub fn take_notices(&mut self) -> Vec<Notice> {
        std::mem::take(&mut self.notices)
    }

    /// Keeps posted commands until the open decision is made, in place of any that were kept.
    pub fn keep_posted(&mut self, commands: Vec<(String, Command)>) {
        self.standing.pending.commands = commands;
    }

    /// Keeps these nicknames, in place of any that were kept.
    pub fn keep_nicknames(&mut self, nicknames: Vec<Nickname>) {
        self.standing.nicknames = nicknames;
    }

    /// Remembers the week that a side's post was headed with.
    pub fn note_week(&mut self, week: Week) {
        self.standing.weeks.retain(|old| old.side != week.side);
        self.standing.weeks.push(week);
    }
}
