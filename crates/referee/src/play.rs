//! The referee, and the way that every order takes through it.

use std::borrow::Cow;

use skedaddle_ai::{Role, Routes};
use skedaddle_files::{Command, Entry, Players, Record, ScenarioFile, Standing};
use skedaddle_rules::{Detail, Game, Order, Position, Refusal, Side, Snapshot, UnitId};

use crate::seats::Feed;
use crate::umpire::Umpire;
use crate::{Denial, Notice, Request, Seat};

/// Holds the truth of one game, and alone changes it.
pub struct Referee {
    pub(crate) game: Game,
    pub(crate) record: Record,
    /// Batches and learning agents play far faster if nothing is written down.
    is_recorded: bool,
    /// How many of its entries may have been saved or sent, and so cannot be added to.
    sealed: usize,
    /// A commander's roles, for the next entry.
    roles: Vec<(UnitId, String)>,
    pub(crate) standing: Standing,
    /// What the record has of that, and whether this referee has written any there.
    recorded: Standing,
    has_written: bool,
    /// By side, since each knows only its own view.
    pub(crate) routes: [Routes; 2],
    pub(crate) notices: Vec<Notice>,
    pub(crate) feeds: [Option<Feed>; 2],
    pub(crate) undone: Vec<Vec<Entry>>,
    pub(crate) umpire: Option<Umpire>,
}

impl Referee {
    /// One that goes on from the end of a record, and adds to it.
    pub fn new(record: Record) -> Self {
        let (game, standing) = (record.game(), record.standing(usize::MAX));
        Self::with(game, record, standing)
    }

    pub(crate) fn with(game: Game, record: Record, standing: Standing) -> Self {
        Self {
            game,
            is_recorded: true,
            sealed: record.entries().len(),
            record,
            roles: Vec::new(),
            recorded: standing.clone(),
            standing,
            has_written: false,
            routes: Default::default(),
            notices: Vec::new(),
            feeds: Default::default(),
            undone: Vec::new(),
            umpire: None,
        }
    }

    /// One that writes nothing down, and keeps only so much of each order's events. Its sides have
    /// their [views](Self::view), and no updates.
    pub fn unrecorded(file: &ScenarioFile, detail: Detail) -> Self {
        let mut referee = Self::new(Record::begin(file, 0, Players::default()));
        referee.game.keep_events(detail);
        Self { is_recorded: false, ..referee }
    }

    /// Has an [unrecorded](Self::unrecorded) one start again from a snapshot, which costs far less
    /// than making another.
    pub fn restart(&mut self, snapshot: &Snapshot, seed: u64) {
        debug_assert!(!self.is_recorded, "a record cannot jump");
        self.game.restore(snapshot);
        self.game.reseed(seed);
        self.standing = Standing::default();
        self.notices.clear();
    }

    /// Changes the dice to come.
    pub fn reseed(&mut self, seed: u64) {
        self.record.reseed(seed);
        self.game.reseed(seed);
    }

    /// Notes in the record that a player has had advice.
    pub fn mark_assisted(&mut self) {
        self.record.mark_assisted();
    }

    /// Gives the faces that the next dice show, in place of any given before.
    pub fn give_dice(&mut self, faces: &[u8]) {
        self.game.give_dice(faces);
    }

    /// The game itself. Under fog it is for no player's eyes.
    #[inline]
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// All of the game so far. That holds the seed, so it too is for no player's eyes.
    pub fn record(&self) -> &Record {
        &self.record
    }

    /// Both sides' standing orders.
    pub fn standing(&self) -> &Standing {
        &self.standing
    }

    /// The side that must speak next, unless the game is over.
    #[inline]
    pub fn to_act(&self) -> Option<Side> {
        self.game.position().to_act()
    }

    /// What a side knows now.
    #[inline]
    pub fn view(&self, side: Side) -> Cow<'_, Position> {
        let truth = self.game.position();
        if !truth.hides() || truth.to_act() == Some(side) {
            Cow::Borrowed(self.game.view())
        } else {
            Cow::Owned(truth.seen_by(side))
        }
    }

    /// Writes down a commander's new roles with his next order, so that a replay can show them.
    pub fn note_roles(&mut self, roles: impl FnOnce() -> Vec<(UnitId, Role)>) {
        if self.is_recorded {
            self.roles = roles().into_iter().map(|(unit, role)| (unit, role.to_string())).collect();
        }
    }

    /// Does what a seat asks, and all that follows from it, until somebody has to speak.
    #[inline]
    pub fn submit(&mut self, seat: Seat, request: Request) -> Result<(), Denial> {
        let (before, told) = (self.record.entries().len(), self.notices.len());
        match request {
            Request::Undo(entries) => return self.undo(seat, entries),
            Request::Redo => return self.redo(seat),
            Request::Command(command) => self.obey(seat, command)?,
            Request::CarryOn => {
                let side = self.side_to_order(seat)?;
                self.carry_on(side);
            }
        }
        if self.umpire.is_none() {
            self.resume();
        }
        if self.record.entries().len() > before || self.notices.len() > told {
            self.tell_seats(told);
        }
        Ok(())
    }

    pub(crate) fn obey(&mut self, seat: Seat, command: Command) -> Result<(), Denial> {
        let scenario = self.game.position().scenario();
        if let Command::Order(order) = &command {
            return self.order(seat, order);
        } else if !command.fits(scenario) {
            return Err(Refusal::NoSuchUnit.into());
        }
        let side = command.side(scenario).ok_or(Refusal::NoSuchUnit)?;
        let is_one_sides = command.units().iter().all(|&unit| scenario[unit].side == side);
        if !is_one_sides || seat == Seat::Side(side.enemy()) {
            return Err(Denial::OtherSides);
        }
        match command {
            Command::Assign(assignment) => {
                self.side_to_order(Seat::Side(side))?;
                self.assign(side, assignment)?;
            }
            Command::Answer(answer) => self.leave_answer(answer),
            Command::Cancel { units, .. } => self.cancel(side, &units),
            Command::Order(_) => {}
        }
        Ok(())
    }

    /// The side to act, if a seat may speak for it.
    #[inline]
    pub(crate) fn speaker(&self, seat: Seat) -> Result<Side, Refusal> {
        let side = self.to_act().ok_or(Refusal::GameOver)?;
        match self.game.position().clock().side {
            _ if seat != Seat::Side(side.enemy()) => Ok(side),
            half if half == side => Err(Refusal::OtherSidesHalf(half)),
            _ => Err(Refusal::DecisionOpen),
        }
    }

    /// The same, if it is not a decision that is wanted of it.
    fn side_to_order(&self, seat: Seat) -> Result<Side, Refusal> {
        let side = self.speaker(seat)?;
        self.game.position().decision().map_or(Ok(side), |_| Err(Refusal::DecisionOpen))
    }

    #[inline]
    fn order(&mut self, seat: Seat, order: &Order) -> Result<(), Denial> {
        let side = self.speaker(seat)?;
        if self.umpire.is_some() && seat != Seat::Umpire && self.game.position().is_ruling(order) {
            return Err(Refusal::NotUmpire.into());
        } else if self.standing.orders.is_empty() && self.standing.answers.is_empty() {
            return Ok(self.give(order)?);
        }
        let position = self.game.position();
        if position.decision().is_some() || position.is_ruling(order) {
            return Ok(self.give(order)?);
        }
        self.game.view().check(order)?;
        if *order == Order::End {
            self.standing.pending.ends_half = true;
            self.carry_on(side);
            return Ok(());
        }
        self.supersede(order);
        Ok(self.give(order)?)
    }

    /// Gives the game an order, and records it.
    #[inline]
    pub(crate) fn give(&mut self, order: &Order) -> Result<(), Refusal> {
        let real_dice = self.umpire.as_ref().map(|_| self.game.dice_left().len());
        if self.is_recorded {
            self.record.apply(&mut self.game, order, std::mem::take(&mut self.roles))?;
        } else {
            self.game.apply(order)?;
        }
        if !self.standing.orders.is_empty() {
            self.drop_lapsed();
        }
        if self.is_recorded {
            // It is stored only where play stops. Cut anywhere else, a record would end a half unasked.
            let pending = std::mem::take(&mut self.standing.pending);
            self.write_standing();
            self.standing.pending = pending;
        }
        real_dice.inspect(|&dice| self.watch_for_umpire(order, dice));
        Ok(())
    }

    /// Brings the record's standing orders up to date.
    fn write_standing(&mut self) {
        let has_entry = self.record.entries().len() > self.sealed;
        // A first note, even an empty one, keeps an older release's orders from going stale.
        let is_first = has_entry && !self.has_written && self.standing != Standing::default();
        if self.standing != self.recorded || is_first {
            if !has_entry {
                self.record.add_blank(self.umpire.is_some());
            }
            self.record.keep_standing(&self.recorded, &self.standing);
            self.recorded.clone_from(&self.standing);
            self.has_written = true;
        }
    }

    /// Finishes the record's last entry.
    pub(crate) fn seal(&mut self) {
        if self.is_recorded {
            self.write_standing();
            self.sealed = self.record.entries().len();
        }
    }

    /// Goes to the end of the record, after that has been cut short or added to.
    pub(crate) fn follow_record(&mut self) {
        self.game.restore(self.record.last());
        self.standing = self.record.standing(usize::MAX);
        self.recorded.clone_from(&self.standing);
        (self.sealed, self.has_written) = (self.record.entries().len(), false);
    }

    /// Gives up its record.
    pub fn finish(mut self) -> Record {
        self.seal();
        self.record
    }
}
