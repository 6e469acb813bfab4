//! Standing orders that say what a unit is to be about, given by a click or in words.

use skedaddle_desk::Clerk;
use skedaddle_rules::{Position, Posture, Side, Target, Task};

use super::orders::Player;
use super::recap::setbacks;
use crate::app::words::sentence;
use crate::input::Spot;

/// What the next click on the board gives the selected units.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Intention {
    Follow,
    Support,
    Screen,
    Scout,
    Contact,
    Delay,
    Take,
}

impl Intention {
    /// Each with its name, and what is to be clicked for it.
    pub const ALL: [(Self, &str, &str); 7] = [
        (Self::Follow, "Follow", "Click the friend or the enemy that it is to keep next to."),
        (Self::Support, "Support", "Click a friend. It follows him, and joins in his attacks."),
        (Self::Screen, "Screen", "Click a friend or a hex. It keeps between that and the enemy."),
        (Self::Scout, "Scout", "Click a hex. It goes toward it, and stops short of the enemy."),
        (
            Self::Contact,
            "To contact",
            "Click a hex. It goes straight for it, and stops beside the enemy.",
        ),
        (
            Self::Delay,
            "Delay",
            "Click a hex. It gives ground toward it only when the enemy comes up.",
        ),
        (Self::Take, "Take", "Click a hex. It marches up, attacks whoever holds it, and goes in."),
    ];

    fn tasks(
        self,
        position: &Position,
        side: Side,
        Spot { hex, unit }: Spot,
    ) -> Result<Vec<Task>, String> {
        let unit = unit.or(position.stack(hex).first().copied());
        let friend = unit.filter(|&unit| position.scenario()[unit].side == side);
        Ok(vec![match self {
            Self::Follow => Task::Follow(unit.ok_or("There is nobody there to follow.")?),
            Self::Support => Task::Support(friend.ok_or("There is no friend there to support.")?),
            Self::Screen => Task::Screen(friend.map_or(Target::Hex(hex), Target::Unit)),
            Self::Scout => Task::march_in(Posture::Scout, [hex]),
            Self::Contact => Task::march_in(Posture::Contact, [hex]),
            Self::Delay => Task::march_in(Posture::Delay, [hex]),
            Self::Take => return Ok(vec![Task::Attack(Target::Hex(hex)), Task::march([hex])]),
        }])
    }
}

impl Player<'_> {
    pub(super) fn intend(&mut self, intention: Intention, spot: Spot) -> Result<(), String> {
        let tasks = intention.tasks(self.position(), self.battle.viewer(), spot)?;
        self.selection.intention = None;
        self.stand(|_, _| Ok(tasks.clone()))
    }

    /// Gives an order as a post would word it. One that names nobody is for the selected units.
    pub(super) fn say(&mut self, words: &str) -> Result<(), String> {
        self.may_order()?;
        let battle = &self.battle;
        let standing = battle.client().standing().clone();
        let clerk = Clerk::new(self.position().clone(), battle.viewer(), standing, battle.record());
        let commands = clerk.read(words, &self.selection.units).map_err(sentence)?;
        let refusals = commands.into_iter().filter_map(|command| self.battle.ask(command).err());
        let mut news: Vec<String> = refusals.collect();
        news.extend(setbacks(self.battle.take_notices(), self.position()));
        if news.is_empty() { Ok(()) } else { Err(news.join("\n")) }
    }
}
