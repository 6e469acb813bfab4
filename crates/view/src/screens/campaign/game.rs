//! The campaign being played: its referee, who is looking, and the file that it is saved in.

use std::path::Path;

use bevy::prelude::*;
use skedaddle_files::dots::{Entry, Record};
use skedaddle_online::Ask;
use skedaddle_referee::dots::Referee;
use skedaddle_referee::{Denial, Seat};
use skedaddle_rules::dots::{Event, Order, Position};
use skedaddle_rules::{Side, UnitId};
use skedaddle_story::{Chronicle, Passage};

use super::remote::Remote;
use crate::app::navigation::Launch;
use crate::app::words::sentence;
use crate::storage::Save;

#[derive(Resource)]
pub struct Campaign {
    host: Host,
    save: Save,
    /// What the player who is looking knows.
    view: Position,
    viewer: Side,
    /// What he knows of the last two days.
    news: Vec<Passage>,
    /// The screen shows nothing until the next person says that he is ready.
    is_curtained: bool,
    /// How many entries have been put on show for him.
    pub told: usize,
    /// How long the record was before each thing that he did.
    marks: Vec<usize>,
}

/// Where its referee is.
enum Host {
    Here(Box<Referee>),
    Server(Box<Remote>),
}

const NOT_HERE: &str = "That is for the server to do.";

impl Campaign {
    pub fn new(record: Record, save: Save) -> Self {
        let (side, is_curtained) = (record.last().clock.side, record.kept_from().len() > 1);
        let person =
            [side, side.enemy()].into_iter().find(|&side| record.players().of(side).is_none());
        let viewer = person.unwrap_or(record.theatre().roll.withdrawing);
        Self { is_curtained, ..Self::of(Host::Here(Referee::new(record).into()), save, viewer) }
    }

    /// One at a server, of which he has been shown so many entries.
    pub fn at_server(remote: Remote, told: usize) -> Self {
        let viewer = remote.side.unwrap_or(remote.record.theatre().roll.withdrawing);
        Self { told, ..Self::of(Host::Server(remote.into()), Save::default(), viewer) }
    }

    fn of(host: Host, save: Save, viewer: Side) -> Self {
        let (view, told) = (host.record().position(usize::MAX), host.record().entries().len());
        let (news, marks) = Default::default();
        let mut campaign =
            Self { host, save, view, viewer, news, is_curtained: false, told, marks };
        campaign.changed();
        campaign
    }

    /// All of it, for saving and for the computer. Under fog it is not for showing. At a server it
    /// is only as much as he knows.
    pub fn record(&self) -> &Record {
        self.host.record()
    }

    pub fn remote(&self) -> Option<&Remote> {
        if let Host::Server(remote) = &self.host { Some(remote) } else { None }
    }

    pub fn remote_mut(&mut self) -> Option<&mut Remote> {
        if let Host::Server(remote) = &mut self.host { Some(remote) } else { None }
    }

    fn referee(&mut self) -> Result<&mut Referee, String> {
        if let Host::Here(referee) = &mut self.host { Ok(referee) } else { Err(NOT_HERE.into()) }
    }

    /// The side to whose view the record has to be cut down. A server has done that already.
    pub fn eyes(&self) -> Option<Side> {
        Some(self.viewer).filter(|_| self.remote().is_none())
    }

    pub fn view(&self) -> &Position {
        &self.view
    }

    pub fn viewer(&self) -> Side {
        self.viewer
    }

    pub fn news(&self) -> &[Passage] {
        &self.news
    }

    /// Those of them that are the enemy's last half.
    pub fn enemys_marches(&self) -> impl Iterator<Item = &Passage> {
        let since = self.since_half_of(self.viewer);
        self.news.iter().filter(move |own| {
            own.entries.end > since && own.beat.before().clock().side != self.viewer
        })
    }

    pub fn is_human(&self, side: Side) -> bool {
        self.record().players().of(side).is_none()
    }

    pub fn is_curtained(&self) -> bool {
        self.is_curtained
    }

    /// Whether the next order is for the person who is looking.
    pub fn has_say(&self) -> bool {
        self.remote().is_none_or(Remote::commands)
            && self.view.to_act() == Some(self.viewer)
            && self.is_human(self.viewer)
            && !self.is_curtained
    }

    pub fn file(&self) -> Option<&Path> {
        self.save.file()
    }

    /// Why it is not being saved, if it is not.
    pub fn trouble(&self) -> Option<String> {
        self.save.trouble()
    }

    /// The entries since a side last gave `end`.
    fn since_half_of(&self, side: Side) -> usize {
        let ends = |entry: &Entry| {
            entry.order == "end"
                && entry.seen_by(None).any(|event| matches!(*event, Event::HalfEnded { side: own } | Event::Met { attacker: own, .. } if own == side))
        };
        self.record().entries().iter().rposition(ends).unwrap_or(0)
    }

    /// Brings up to date all that follows from the record.
    pub fn changed(&mut self) {
        self.save.sync(self.host.record());
        self.view = self.record().view(usize::MAX, self.eyes());
        let since =
            self.record().start_of_turn(self.view.clock().turn.saturating_sub(6))..usize::MAX;
        self.news = Chronicle::of(self.record(), since, self.eyes()).passages;
    }

    /// Has the right person looking. Under fog that waits behind a curtain, and so does a battle,
    /// which both must agree how to fight. It says whether anything changed.
    pub fn hand_over(&mut self) -> bool {
        let next = self.view.to_act().filter(|&side| self.is_human(side) && side != self.viewer);
        let is_secret = self.record().position(usize::MAX).hides()
            && Side::BOTH.map(|side| self.is_human(side)) == [true; 2];
        match next {
            _ if self.is_curtained => return false,
            _ if is_secret && (next.is_some() || self.view.to_act().is_none()) => {
                self.is_curtained = true;
            }
            Some(side) => {
                self.viewer = side;
                self.changed();
            }
            None => return false,
        }
        true
    }

    /// Whoever is to act sits down, and is to be shown what he has missed.
    pub fn take_seat(&mut self) {
        let Some(side) = self.view.to_act().or(self.view.clock().over.then_some(self.viewer))
        else {
            return;
        };
        (self.viewer, self.is_curtained) = (side, false);
        self.told = self.since_half_of(side);
        self.changed();
    }

    /// Gives some orders as one deed. If none can be carried out, it says why the first cannot.
    pub fn give(&mut self, orders: &[Order]) -> Result<(), String> {
        let (before, mut refusals) = (self.record().entries().len(), Vec::new());
        for order in orders {
            let done = match &mut self.host {
                Host::Here(referee) => referee.submit(Seat::Side(self.viewer), order),
                Host::Server(remote) => self.view.check(order).map(|()| {
                    remote.outbox.push(Ask::Order(order.write(self.view.theatre())));
                }),
            };
            refusals.extend(done.err().map(|refusal| match order.unit() {
                Some(unit) => format!("{}: {refusal}.", self.view.roll()[unit].name),
                None => sentence(refusal),
            }));
            // Each is saved by itself, in case the window is killed between two.
            self.save.sync(self.host.record());
        }
        self.marks.extend((refusals.len() < orders.len()).then_some(before));
        self.changed();
        refusals.into_iter().next().map_or(Ok(()), Err)
    }

    /// What a commander or a staff knows of the half that it is.
    pub fn view_to_act(&self) -> Position {
        self.record().view(usize::MAX, Some(self.view.clock().side))
    }

    /// Those of the viewer's units that he has given orders in this half, or that are on a march
    /// of his.
    pub fn ordered(&self) -> Vec<UnitId> {
        self.record().ordered(self.viewer)
    }

    /// Carries out a commander's half.
    pub fn follow(&mut self, orders: &[Order]) {
        if let Ok(referee) = self.referee() {
            referee.follow(orders, &mut ());
        }
        self.changed();
    }

    pub fn undo(&mut self) -> Result<(), String> {
        // A resumed game has no marks, and goes back an order at a time.
        let length = self.record().entries().len();
        self.marks.retain(|&mark| mark < length);
        let mark = self.marks.last().copied().or(length.checked_sub(1));
        let mark = mark.ok_or(Denial::NothingToUndo).map_err(sentence)?;
        match &mut self.host {
            Host::Here(referee) => referee.undo(self.viewer, mark).map_err(sentence)?,
            Host::Server(remote) => remote.outbox.push(Ask::Undo(mark)),
        }
        self.marks.pop();
        self.told = self.told.min(self.record().entries().len());
        self.changed();
        Ok(())
    }

    /// The open battle, as far as it has gone.
    pub fn on_hexes(&self) -> Result<skedaddle_files::Record, String> {
        let Host::Here(referee) = &self.host else { return Err(NOT_HERE.into()) };
        referee.on_hexes().map_err(|problems| problems.to_string())
    }

    /// The way to the battle screen, to fight it there.
    pub fn go_to_battle(&mut self) -> Result<Launch, String> {
        self.take_battle(self.on_hexes()?)?;
        Ok(Launch::Campaign(self.record().clone(), self.file().map(Into::into)))
    }

    pub fn take_battle(&mut self, fought: skedaddle_files::Record) -> Result<(), String> {
        let taken = self.referee()?.take_battle(fought).map_err(sentence);
        self.changed();
        taken
    }

    /// Takes the result of the one that he has come back from.
    pub fn take_finished_battle(&mut self) -> Result<(), String> {
        self.record().battle().cloned().map_or(Ok(()), |fought| self.take_battle(fought))
    }
}

impl Host {
    fn record(&self) -> &Record {
        match self {
            Self::Here(referee) => referee.record(),
            Self::Server(remote) => &remote.record,
        }
    }
}
