//! The menu's dealings with servers: how his games there stand, and beginning another.

use std::path::PathBuf;
use std::time::Duration;

use bevy::prelude::*;
use skedaddle_online::{Invitation, Link, Proposal, Seat, Status};

use crate::app::frame::Redraw;
use crate::app::navigation::{Go, Launch, Notice};
use crate::app::settings::Settings;
use crate::app::words::sentence;
use crate::jobs::Jobs;
use crate::online::{Call, KeptSeat, Net, Pending};
use crate::storage::Files;

/// How often it asks again about a game that is not over.
const REFRESH: Duration = Duration::from_secs(20);
pub const USUAL_SERVER: &str = "http://127.0.0.1:8000/";

#[derive(Resource, Default)]
pub struct Friends {
    /// The newest first, once they have been read.
    games: Option<Vec<Game>>,
    /// One that he has asked for, and then the wait for it.
    pub wanted: Option<Wanted>,
    inviting: Option<Pending>,
}

pub struct Game {
    pub joined: jiff::Timestamp,
    pub path: PathBuf,
    pub kept: KeptSeat,
    /// Nothing until its server has answered, or failed to.
    pub status: Option<Result<Status, String>>,
    asking: Option<Pending>,
}

pub struct Wanted {
    pub title: String,
    pub seat: Seat,
    pub proposal: Proposal,
}

impl Game {
    pub fn has_say(&self) -> bool {
        matches!(&self.status, Some(Ok(status)) if status.has_say())
    }

    pub fn is_over(&self) -> bool {
        matches!(&self.status, Some(Ok(status)) if status.outcome.is_some())
    }
}

impl Friends {
    pub fn games(&self) -> &[Game] {
        self.games.as_deref().unwrap_or_default()
    }

    /// Whether any game is waiting for him.
    pub fn has_say(&self) -> bool {
        self.games().iter().any(Game::has_say)
    }

    pub fn look_again(&mut self) {
        self.games = None;
    }
}

/// Where a new game goes. A page can speak only to its own server.
pub fn server(settings: &Settings, files: &Files) -> Result<String, String> {
    let typed = Some(settings.server.trim()).filter(|typed| !typed.is_empty());
    let own = files.browser.as_ref().map(|browser| browser.address());
    Link::server(own.as_deref().or(typed).unwrap_or(USUAL_SERVER)).map_err(sentence)
}

pub fn follow(
    mut friends: ResMut<Friends>,
    net: If<Res<Net>>,
    jobs: Res<Jobs>,
    files: Res<Files>,
    settings: Res<Settings>,
    mut notice: ResMut<Notice>,
    mut redraw: ResMut<Redraw>,
    mut go: MessageWriter<Go>,
) {
    let Friends { games, wanted, inviting } = &mut *friends;
    let read = |(joined, path, kept)| Game { joined, path, kept, status: None, asking: None };
    for game in games.get_or_insert_with(|| KeptSeat::all(&files).into_iter().map(read).collect()) {
        if let Some(reply) = Pending::take(&mut game.asking) {
            game.status = Some(reply.read());
            redraw.request();
        }
        if game.asking.is_none() && !game.is_over() {
            let delay = if game.status.is_some() { REFRESH } else { Duration::ZERO };
            game.asking =
                Some(net.send(Call { delay, ..Call::from_seat(&game.kept.link, "status") }, &jobs));
        }
    }

    let Some(Wanted { title, seat, proposal }) = wanted else { return };
    let begun = server(&settings, &files).and_then(|server| {
        inviting.get_or_insert_with(|| net.send(Call::to(&server, "games").with(proposal), &jobs));
        let Some(reply) = Pending::take(inviting) else { return Ok(None) };
        let hint = |cause| match reply.status {
            0 => format!("No server answers at {server}. The command \u{201c}skedaddle serve\u{201d} starts one."),
            _ => cause,
        };
        let Invitation { seats, .. } = reply.read().map_err(hint)?;
        let link = |(seat, secret)| (seat, Link { server: server.clone(), secret });
        let mut others: std::collections::BTreeMap<Seat, Link> =
            seats.into_iter().map(link).collect();
        let own = others.remove(seat).ok_or("The server gave no link for your seat.")?;
        KeptSeat::new(title, *seat, own.clone(), others).keep(&files).map(|()| Some(own))
    });
    if let Some(begun) = begun.transpose() {
        *wanted = None;
        notice.0 = begun.map(|link| go.write(Launch::Join(link).into())).err();
        redraw.request();
    }
}
