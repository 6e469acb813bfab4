//! A match, and the way that every request takes through it.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};
use skedaddle_files::{Playable, Players};
use skedaddle_rules::Side;
use skedaddle_rules::spelling::{fold, plain};

use crate::marks::Mark;
use crate::play::Play;
use crate::staff::{Half, Term};
use crate::{Ask, Denial, Message, Move, Receipt, Request, Seat, Spares, Terms, seed_hash};

/// Holds the truth of one game, and what each seat has been told of it.
pub struct Match {
    pub(crate) name: String,
    pub(crate) title: String,
    pub(crate) seed_hash: String,
    pub(crate) play: Play,
    pub(crate) state: State,
    pub(crate) messages: Vec<Message>,
    /// By seat: a mark for each time that he has had news.
    pub(crate) marks: [Vec<Mark>; 4],
    /// By seat: the ids of the requests that have been carried out.
    pub(crate) done: [HashSet<String>; 4],
    /// How many moves there have been, and how many lines of each file they hold.
    pub(crate) moves: u64,
    pub(crate) stored: Vec<usize>,
}

/// All that a match keeps beside its records. Each move stores the whole of it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct State {
    pub terms: Terms,
    /// By side: whether play waits for his decisions when he is away.
    pub asks: [bool; 2],
    /// By side: he was asked as he seemed to be there, and has not spoken since.
    pub is_idle: [bool; 2],
    /// By side: for how long he has left it to his staff.
    pub left: [Option<Term>; 2],
    /// The half that a staff is finishing.
    pub finishing: Option<Half>,
    /// When a staff acts for whoever is waited for.
    pub due: Option<i64>,
    /// By side: whether he has sat down to a rematch.
    pub rematch: [bool; 2],
}

/// What a match has to be told of the world.
#[derive(Debug, Clone, Copy, Default)]
pub struct Moment {
    /// The time, in milliseconds.
    pub now: i64,
    /// By side, whether its player has the game in front of him.
    pub is_there: [bool; 2],
}

impl Match {
    const LONGEST_ID: usize = 100;
    /// For each seat.
    const MOST_MESSAGES: usize = 500;
    const MOST_REQUESTS: usize = 20_000;

    /// A new one, with its first move.
    pub fn begin(
        name: &str,
        file: &Playable,
        terms: Terms,
        seed: u64,
        spares: &Spares,
    ) -> Result<(Self, Move), Denial> {
        let play = Play::new(vec![file.begin(seed, Players::default())], spares);
        let mut game = Self::of(name, play, State { terms, ..State::default() })?;
        game.play.go_on(terms.battles)?;
        game.close(None, 0, false).map(|first| (game, first))
    }

    pub(crate) fn of(name: &str, play: Option<Play>, state: State) -> Result<Self, Denial> {
        let started = play.and_then(|play| Some((play.start()?, play)));
        let ((file, seed), play) = started.ok_or(Denial::fault("it has no record"))?;
        let (messages, marks, done, moves, stored) = Default::default();
        let (name, title, seed_hash) = (name.into(), file.title().into(), seed_hash(seed));
        Ok(Self { name, title, seed_hash, play, state, messages, marks, done, moves, stored })
    }

    /// Another of the same scenario on the same terms, once this is over.
    pub fn rematch(&self, name: &str, seed: u64) -> Result<(Self, Move), Denial> {
        match self.play.start().filter(|_| self.play.to_act().is_none()) {
            Some((file, _)) => Self::begin(name, &file, self.state.terms, seed, &Spares::default()),
            None => Err(Denial::Forbidden("a rematch has to wait until the game is over".into())),
        }
    }

    /// Tells everyone that a player has sat down to that, unless they have been told.
    pub fn offer_rematch(&mut self, seat: Seat) -> Result<Option<Move>, Denial> {
        let (heard, before) = (self.messages.len(), self.state.rematch);
        let Some(side) = seat.side().filter(|&side| !before[side as usize]) else {
            return Ok(None);
        };
        let deed = if before.contains(&true) { "accepts the" } else { "offers a" };
        self.state.rematch[side as usize] = true;
        self.announce(format!("The {side} player {deed} rematch."));
        self.close(None, heard, false).map(Some)
    }

    /// Does what a seat asks, and all that follows until somebody has to be waited for. Nobody may
    /// be told of it until its move is stored. A request that has been carried out before has none.
    pub fn ask(
        &mut self,
        seat: Seat,
        Request { number, id, ask }: Request,
        moment: Moment,
    ) -> Result<Option<Move>, Denial> {
        if self.done[seat as usize].contains(&id) {
            return Ok(None);
        }
        self.may_ask(seat, number, &id, &ask)?;
        let (heard, awaited, is_play) = (self.messages.len(), self.awaited(), ask.is_play());
        match (ask, seat.side()) {
            (Ask::Say(text), _) => self.say(seat, &text)?,
            (Ask::Order(line), None) => self.use_hand(&line)?,
            (Ask::Order(line), Some(side)) if fold(&line) == fold(&format!("resign {side}")) => {
                self.obey(side, Ask::Resign)?;
            }
            (Ask::Leave(false), Some(side)) => self.take_back(side, moment),
            (ask, Some(side)) => self.obey(side, ask)?,
            (_, None) => return Err(Denial::Forbidden("that is for a player to say".into())),
        }
        seat.side().inspect(|&side| self.state.is_idle[side as usize] = false);
        if is_play {
            self.settle(seat.side(), None, moment)?;
            self.set_due(awaited, seat.side(), moment);
        }
        self.close(Some((seat, id)), heard, is_play).map(Some)
    }

    fn may_ask(&self, seat: Seat, number: u64, id: &str, ask: &Ask) -> Result<(), Denial> {
        let own = self.receipt(seat).number;
        let is_spent = self.done[seat as usize].len() >= Self::MOST_REQUESTS;
        if seat == Seat::Watch {
            Err(Denial::Forbidden("a watcher has no say in the game".into()))
        } else if !(1..=Self::LONGEST_ID).contains(&id.len()) {
            Err(Denial::Refused(format!("`id` is from 1 to {} bytes long", Self::LONGEST_ID)))
        } else if ask.is_play() && number != own {
            Err(Denial::Stale(own))
        } else if ask.is_play() && self.play.to_act().is_none() {
            Err(Denial::Forbidden("the game is over".into()))
        } else if is_spent && !matches!(ask, Ask::Resign | Ask::Leave(true)) {
            Err(Denial::Refused(format!(
                "the limit is {} requests from a seat in one game: leave it to the staff, or resign",
                Self::MOST_REQUESTS
            )))
        } else {
            Ok(())
        }
    }

    fn obey(&mut self, side: Side, ask: Ask) -> Result<(), Denial> {
        let own = side as usize;
        match ask {
            Ask::Leave(_) => self.state.left[own] = Some(self.term()),
            Ask::AskMe(wanted) => self.state.asks[own] = wanted,
            Ask::Resign => {
                self.resign(side)?;
                self.announce(format!("The {side} player has resigned."));
            }
            _ if self.play.to_act() != Some(side) => {
                return Err(Denial::Forbidden(format!(
                    "it is for the {} side to act",
                    side.enemy()
                )));
            }
            Ask::Staff => self.state.finishing = self.half(),
            Ask::Order(line) => self.play.order(side, &line)?,
            Ask::Command(command) => self.play.command(side, command)?,
            Ask::Undo(entries) => {
                let floor = self.marks[own].last().map_or(0, |mark| mark.floor);
                self.play.undo(side, entries, floor)?;
            }
            Ask::Say(_) => {}
        }
        Ok(())
    }

    fn use_hand(&mut self, line: &str) -> Result<(), Denial> {
        let order = self.play.rule(line)?;
        self.announce(if self.play.has_fog() {
            "The umpire has used his hand.".into()
        } else {
            format!("The umpire has used his hand: {order}")
        });
        Ok(())
    }

    fn say(&mut self, seat: Seat, text: &str) -> Result<(), Denial> {
        let (text, from) = (plain(text).trim().to_owned(), Some(seat));
        let said = self.messages.iter().filter(|message| message.from == from).count();
        if !(1..=Ask::LONGEST_MESSAGE).contains(&text.chars().count()) {
            let cause = format!("a message is from 1 to {} letters long", Ask::LONGEST_MESSAGE);
            return Err(Denial::Refused(cause));
        } else if said >= Self::MOST_MESSAGES {
            let cause = format!("the limit is {} messages from a seat", Self::MOST_MESSAGES);
            return Err(Denial::Refused(cause));
        }
        self.messages.push(Message { from, text });
        Ok(())
    }

    pub(crate) fn announce(&mut self, text: String) {
        self.messages.push(Message { from: None, text });
    }

    /// Where a seat has got to.
    pub fn receipt(&self, seat: Seat) -> Receipt {
        let marks = &self.marks[seat as usize];
        let number = marks.last().map_or(0, |mark| mark.number);
        Receipt { number, told: marks.len().saturating_sub(1) }
    }

    /// How many moves it has had.
    pub fn moves(&self) -> u64 {
        self.moves
    }

    /// When it is to be told to [lapse](Self::lapse).
    pub fn due(&self) -> Option<i64> {
        self.state.due
    }
}
