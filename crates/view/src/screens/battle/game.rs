//! The game being played: its referee, the people at the screen, and the file that it is saved in.

use std::path::PathBuf;

use bevy::prelude::*;
use skedaddle_ai::{Gambit, Role};
use skedaddle_files::{Lines, Record, dots};
use skedaddle_referee::{Client, Notice, Referee, Request, Seat};
use skedaddle_rules::{Event, Hex, Order, Position, Side, UnitId};

use super::remote::Remote;
use super::seats::Seats;
use crate::app::lessons::Page;
use crate::app::navigation::Launch;
use crate::app::words::sentence;
use crate::panels::report::Recorded;
use crate::storage::{Files, Save};

#[derive(Resource)]
pub struct Battle {
    host: Host,
    seats: Seats,
    save: Save,
    /// The campaign on dots that it has arisen in, which is what is saved.
    campaign: Option<dots::Record>,
    /// What is wrong with a lesson's script.
    fault: Option<String>,
    /// The record has changed, and what is worked out from it has yet to follow.
    pub changed: bool,
}

/// Where its referee is.
enum Host {
    Here(Box<Referee>),
    Server(Box<Remote>),
}

impl Recorded for Battle {
    fn record(&self) -> &Record {
        self.truth()
    }
}

impl Battle {
    pub fn unsaved(record: Record) -> Self {
        let mut referee = Referee::new(record);
        referee.resume();
        let seats = Seats::new(&mut referee);
        Self::of(Host::Here(referee.into()), seats)
    }

    /// One at a server, as far as a seat there knows it.
    pub fn at_server(client: Client, remote: Remote) -> Self {
        Self::of(Host::Server(remote.into()), Seats::alone(client))
    }

    fn of(host: Host, seats: Seats) -> Self {
        Self { host, seats, save: Save::default(), campaign: None, fault: None, changed: true }
    }

    pub fn remote(&self) -> Option<&Remote> {
        if let Host::Server(remote) = &self.host { Some(remote) } else { None }
    }

    pub fn remote_mut(&mut self) -> Option<&mut Remote> {
        if let Host::Server(remote) = &mut self.host { Some(remote) } else { None }
    }

    fn referee(&mut self) -> Option<&mut Referee> {
        if let Host::Here(referee) = &mut self.host { Some(referee) } else { None }
    }

    /// Takes in what a server has told him.
    pub fn hear(&mut self, client: Client) {
        let unread = self.take_notices();
        (self.seats, self.changed) = (Seats::alone(client), true);
        self.seats.client_mut().put_back(unread);
    }

    /// Whether a server has yet to say what came of his last order.
    pub fn is_waiting(&self) -> bool {
        self.remote().is_some_and(Remote::is_waiting)
    }

    /// One that is saved as it goes: in `file`, or else in a new one among the player's games.
    pub fn saved(record: Record, file: Option<PathBuf>, files: &Files) -> Self {
        let battle = Self::unsaved(record);
        Self { save: Save::begin(battle.truth(), file, files), ..battle }
    }

    /// The one that a campaign has begun, if it has.
    pub fn within(
        mut campaign: dots::Record,
        file: Option<PathBuf>,
        files: &Files,
    ) -> Option<Self> {
        let battle =
            Self::unsaved(campaign.battle()?.branch(usize::MAX, campaign.players().clone()));
        campaign.keep_battle(Some(battle.truth().clone()));
        Some(Self { save: Save::begin(&campaign, file, files), campaign: Some(campaign), ..battle })
    }

    pub fn is_in_campaign(&self) -> bool {
        self.campaign.is_some() || self.remote().is_some_and(|remote| remote.is_on_a_map)
    }

    /// The way back to that campaign's map.
    pub fn back_to_the_map(&self) -> Option<Launch> {
        Some(Launch::Campaign(self.campaign.clone()?, self.save.file().map(Into::into)))
    }

    /// What that campaign tells a side's commander or staff.
    pub fn gambit(&self, side: Side) -> Gambit {
        let arisen = self.campaign.as_ref().and_then(|campaign| {
            skedaddle_campaign::dots::Battle::of(&campaign.position(usize::MAX), campaign.seed())
        });
        arisen.map(|battle| battle.gambit(side)).unwrap_or_default()
    }

    /// What is saved: this battle, or its campaign with it.
    pub fn all_of_it(&self) -> &dyn Lines {
        self.campaign.as_ref().map_or(self.truth(), |campaign| campaign)
    }

    /// Has the file kept in step, in one of the two ways that there are.
    fn keep(&mut self, write: fn(&mut Save, &dyn Lines)) {
        let Host::Here(referee) = &self.host else { return };
        match &mut self.campaign {
            Some(campaign) => {
                campaign.keep_battle(Some(referee.record().clone()));
                write(&mut self.save, campaign);
            }
            None => write(&mut self.save, referee.record()),
        }
    }

    /// That is noted in the record's first line, so its file is written afresh.
    pub fn mark_assisted(&mut self) {
        if self.truth().is_assisted() {
            return;
        }
        self.referee().map(Referee::mark_assisted);
        self.keep(Save::write_afresh);
    }

    /// Where it is saved.
    #[cfg(target_family = "wasm")]
    pub fn file(&self) -> Option<&std::path::Path> {
        self.save.file()
    }

    /// Why the game is not being saved, if it is not.
    pub fn trouble(&self) -> Option<String> {
        self.save.trouble().or_else(|| self.fault.clone())
    }

    /// All that the player who is looking has been told.
    pub fn client(&self) -> &Client {
        self.seats.client()
    }

    /// How things stand, as far as he knows.
    pub fn position(&self) -> &Position {
        self.client().view()
    }

    /// The game so far, as far as he knows.
    pub fn record(&self) -> &Record {
        self.client().record()
    }

    /// What he has yet to be shown of his standing orders' setbacks.
    pub fn take_notices(&mut self) -> Vec<Notice> {
        self.seats.client_mut().take_notices()
    }

    /// All of the game, for saving and for the computer. Under fog it is not for showing. A server
    /// gives that only at the end, and until then this is as much as he knows.
    pub fn truth(&self) -> &Record {
        match &self.host {
            Host::Here(referee) => referee.record(),
            Host::Server(remote) => remote.whole.as_ref().unwrap_or(self.record()),
        }
    }

    /// Who made the attack that has driven the stack in a hex, unless an umpire drove it.
    pub fn attackers(&self, driven: Hex) -> Option<&[UnitId]> {
        let since = self.record().entries().iter().rev().take_while(|entry| !entry.umpire);
        since.flat_map(|entry| &entry.events).find_map(|event| match event {
            Event::Attacked { units, hex, .. } => Some((*hex == driven).then_some(&units[..])),
            _ => None,
        })?
    }

    pub fn to_act(&self) -> Option<Side> {
        self.client().to_act()
    }

    /// Whether the next word is with the person who is looking.
    pub fn has_say(&self) -> bool {
        self.remote().is_none_or(|remote| remote.commands)
            && self.to_act() == Some(self.viewer())
            && self.is_human(self.viewer())
            && !self.is_curtained()
    }

    pub fn is_curtained(&self) -> bool {
        self.seats.curtain
    }

    /// Whether both players now read the report, and must still not see each other's army.
    pub fn ends_in_secret(&self) -> bool {
        self.to_act().is_none() && self.truth().kept_from().len() == Side::BOTH.len()
    }

    /// Clears the screen if another person is to look, and says whether it did.
    pub fn draw_curtain(&mut self) -> bool {
        let other = self.to_act().is_some_and(|side| self.is_human(side) && side != self.viewer());
        let other = other || self.ends_in_secret();
        other && self.remote().is_none() && self.seats.draw_curtain()
    }

    /// Seats whoever is to act, and gives how much of his record he has been shown.
    pub fn take_seat(&mut self) -> usize {
        let side = self.to_act().unwrap_or(self.viewer());
        self.changed = true;
        self.seats.sit(side)
    }

    pub fn is_human(&self, side: Side) -> bool {
        self.record().players().of(side).is_none()
    }

    /// The side whose player is looking.
    pub fn viewer(&self) -> Side {
        self.client().side()
    }

    /// Puts his request to the referee.
    pub fn ask(&mut self, request: impl Into<Request>) -> Result<(), String> {
        self.ask_as(self.viewer(), request)
    }

    /// The same for a side that the computer or a lesson plays. What comes of it is saved.
    pub fn ask_as(&mut self, side: Side, request: impl Into<Request>) -> Result<(), String> {
        let referee = match &mut self.host {
            Host::Here(referee) => referee,
            Host::Server(remote) => return remote.request(request.into()),
        };
        referee.submit(Seat::Side(side), request.into()).map_err(sentence)?;
        self.changed = true;
        self.seats.follow(referee);
        self.keep(Save::sync);
        Ok(())
    }

    /// Keeps a commander's roles with his next order.
    pub fn note_roles(&mut self, roles: Vec<(UnitId, Role)>) {
        if let Some(referee) = self.referee() {
            referee.note_roles(|| roles);
        }
    }

    /// Plays the part of a lesson that opens a page.
    pub fn play_script(&mut self, page: &Page) {
        if let Some(referee) = self.referee().filter(|_| !page.dice.is_empty()) {
            referee.give_dice(&page.dice);
        }
        for line in &page.script {
            let order = Order::read(line, self.truth().scenario());
            let order = order.unwrap_or_else(|_| self.truth().position(usize::MAX).default_order());
            if let Err(refusal) = self.ask_as(self.to_act().unwrap_or(self.viewer()), order) {
                self.fault =
                    Some(format!("The lesson's script is at fault in `{line}`. {refusal}"));
            }
        }
    }
}
