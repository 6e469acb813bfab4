//! One seat's dealings with a server: it listens for news, and sends what he asks, one at a time.
//! Whatever gets no answer is sent again, under the same id.

use std::collections::{BTreeMap, VecDeque};

use bevy::platform::time::Instant;
use bevy::prelude::Resource;
use skedaddle_files::Recorded;
use skedaddle_online::{Ask, Guest, Link, News, Receipt, Rematch, Request, Seat, Status};

use super::{Call, KeptSeat, Net, Pending, Reply, words};
use crate::app::navigation::{Dialog, Screen};
use crate::jobs::Jobs;
use crate::storage::Files;

const STALE: &str = "The game had moved on, so that was not done.";

#[derive(Resource)]
pub struct Connection {
    pub link: Link,
    /// The links that are his to pass on.
    pub others: BTreeMap<Seat, Link>,
    /// Nothing until the first news.
    pub guest: Option<Guest>,
    /// How many of its messages he has read.
    pub read: usize,
    /// Once the game is over, the whole record of each of its battles, or of its campaign on dots.
    pub records: Vec<Recorded>,
    /// Why there will be no more news.
    pub failure: Option<String>,
    /// How many of his orders have been refused.
    pub refusals: u32,
    heard_at: Instant,
    listening: Line,
    sending: Line,
    fetching: Line,
    rematching: Option<Pending>,
    outbox: VecDeque<Request>,
    /// The news that will have what came of his last request.
    awaited: usize,
    net: Net,
    jobs: Jobs,
    files: Files,
}

/// A call that is made again until it is answered.
#[derive(Default)]
struct Line {
    call: Option<Pending>,
    failures: u32,
}

impl Line {
    fn answer(&mut self, happenings: &mut Vec<Happening>) -> Option<Reply> {
        let reply = Pending::take(&mut self.call)?;
        happenings.push(Happening::Change);
        self.failures = if reply.is_passing() { self.failures + 1 } else { 0 };
        Some(reply).filter(|_| self.failures == 0)
    }

    fn keep_open(&mut self, net: &Net, jobs: &Jobs, call: impl FnOnce() -> Call) {
        self.call.get_or_insert_with(|| net.send(call().after(self.failures), jobs));
    }
}

pub enum Happening {
    Change,
    Refusal(String),
    Message(String),
    /// All that he knew has been replaced.
    FreshStart,
    Rematch(Link),
}

impl Connection {
    pub fn open(link: Link, net: Net, jobs: Jobs, files: Files) -> Self {
        Self {
            others: KeptSeat::find(&link, &files).map(|kept| kept.others).unwrap_or_default(),
            link,
            guest: None,
            read: 0,
            records: Vec::new(),
            failure: None,
            refusals: 0,
            heard_at: Instant::now(),
            listening: Line::default(),
            sending: Line::default(),
            fetching: Line::default(),
            rematching: None,
            outbox: VecDeque::new(),
            awaited: 0,
            net,
            jobs,
            files,
        }
    }

    pub fn status(&self) -> Option<&Status> {
        self.guest.as_ref().map(Guest::status)
    }

    /// How long it is until the staff acts for whoever is waited for.
    pub fn seconds_left(&self) -> Option<u64> {
        Some(self.status()?.seconds_left?.saturating_sub(self.heard_at.elapsed().as_secs()))
    }

    /// The screen for what he is to see next. A watcher under fog has none.
    pub fn screen(&self) -> Option<Screen> {
        let guest = self.guest.as_ref()?;
        match (guest.map(), guest.battle()) {
            (Some(_), Some(battle)) if guest.watched >= battle.after => Some(Screen::Battle),
            (Some(_), _) => Some(Screen::Campaign),
            (None, battle) => battle.map(|_| Screen::Battle),
        }
    }

    /// What lies over a game that is at its start: the links if he has any to pass on.
    pub fn first_dialog(&self) -> Dialog {
        let is_new = self.status().is_some_and(|status| status.number == 0);
        if is_new && !self.others.is_empty() { Dialog::Online } else { Dialog::Briefing }
    }

    /// Whether he has yet to hear what came of something that he asked.
    pub fn is_waiting(&self) -> bool {
        let is_behind = self.guest.as_ref().is_some_and(|guest| guest.told() < self.awaited);
        is_behind || !self.outbox.is_empty()
    }

    /// What is wrong, if the server is out of reach.
    pub fn trouble(&self) -> Option<String> {
        let is_cut_off = self.listening.failures.max(self.sending.failures) > 1;
        self.failure.clone().or(is_cut_off.then(|| {
            let held =
                if self.outbox.is_empty() { "" } else { " Your last order will be sent then." };
            format!("The server cannot be reached. The game will go on when it can.{held}")
        }))
    }

    pub fn ask(&mut self, ask: Ask) {
        let Some(number) = self.status().map(|status| status.number) else { return };
        self.outbox.push_back(Request {
            number,
            id: format!("{:016x}", rand::random::<u64>()),
            ask,
        });
        self.call();
    }

    /// Offers a rematch, or sits down to one.
    pub fn rematch(&mut self) {
        let call = Call::from_seat(&self.link, "rematch").with(&());
        self.rematching = Some(self.net.send(call, &self.jobs));
    }

    /// Whether the game is over, and all of its records have come.
    pub fn has_records(&self) -> bool {
        !self.records.is_empty() && self.records.len() == self.records_to_come()
    }

    fn records_to_come(&self) -> usize {
        let ended = self.status().filter(|status| status.outcome.is_some());
        ended.map_or(0, |status| status.fought.len().max(1))
    }

    /// Takes in the replies that have come, and makes the calls that are wanted.
    pub(super) fn poll(&mut self) -> Vec<Happening> {
        let mut happenings = Vec::new();
        if let Some(reply) =
            self.listening.answer(&mut happenings).filter(|reply| reply.status != 204)
        {
            match reply.read() {
                Ok(news) => self.take_in(news, &mut happenings),
                Err(cause) => self.failure = Some(cause),
            }
        }
        if let Some(reply) = self.sending.answer(&mut happenings) {
            happenings.extend(self.take_answer(&reply).err().map(Happening::Refusal));
        }
        if let Some(reply) = self.fetching.answer(&mut happenings) {
            let read =
                |bytes| Recorded::read("the record", bytes).map_err(|wrong| wrong.to_string());
            match reply.bytes().and_then(read) {
                Ok(record) => self.records.push(record),
                Err(cause) => self.failure = Some(cause),
            }
        }
        happenings.extend(Pending::take(&mut self.rematching).map(|reply| match reply.read() {
            Ok(Rematch { secret, .. }) => Happening::Rematch(Link { secret, ..self.link.clone() }),
            Err(cause) => Happening::Refusal(cause),
        }));
        self.call();
        happenings
    }

    fn call(&mut self) {
        if self.failure.is_some() {
            return;
        }
        let to_come = self.records_to_come();
        let Self { link, net, jobs, guest, .. } = self;
        // After a failure it is told at once that the server is back, and not when there is news.
        let wait = self.listening.failures == 0;
        self.listening.keep_open(net, jobs, || match guest {
            Some(guest) => {
                Call::from_seat(link, &format!("news?after={}&wait={wait}", guest.told()))
            }
            None => Call::from_seat(link, "news"),
        });
        if let Some(request) = self.outbox.front() {
            self.sending.keep_open(net, jobs, || Call::from_seat(link, "requests").with(request));
        }
        if self.records.len() < to_come {
            let path = format!("record?battle={}", self.records.len() + 1);
            self.fetching.keep_open(net, jobs, || Call::from_seat(link, &path));
        }
    }

    fn take_in(&mut self, news: News, happenings: &mut Vec<Happening>) {
        self.heard_at = Instant::now();
        let Some(guest) = &mut self.guest else {
            let guest = self.guest.insert(Guest::new(news));
            let Status { title, seat, .. } = guest.status();
            let own = |message: &skedaddle_online::Message| message.from == Some(*seat);
            self.read = guest.messages().iter().rposition(own).map_or(0, |last| last + 1);
            if KeptSeat::find(&self.link, &self.files).is_none() {
                let kept = KeptSeat::new(title, *seat, self.link.clone(), BTreeMap::new());
                happenings.extend(kept.keep(&self.files).err().map(Happening::Refusal));
            }
            return;
        };
        let heard = guest.messages().len();
        if guest.apply(news) {
            (self.awaited, self.records) = (0, Vec::new());
            return happenings.push(Happening::FreshStart);
        }
        let others =
            guest.messages()[heard..].iter().filter(|said| said.from != Some(guest.status().seat));
        happenings.extend(others.map(|said| Happening::Message(words::message(said))));
    }

    fn take_answer(&mut self, reply: &Reply) -> Result<(), String> {
        let Some(sent) = self.outbox.pop_front() else { return Ok(()) };
        let receipt = reply.read::<Receipt>();
        self.refusals += u32::from(receipt.is_err());
        if reply.status == 409 {
            self.outbox.retain(|request| !request.ask.is_play());
            return Err(STALE.into());
        }
        let Receipt { number, told } = receipt?;
        self.awaited = told;
        // Those that were asked for together go on from what came of it.
        let together =
            self.outbox.iter_mut().filter(|next| sent.ask.is_play() && next.number == sent.number);
        together.for_each(|next| next.number = number);
        Ok(())
    }
}
