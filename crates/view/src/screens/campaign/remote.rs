//! A campaign at a server: what the screen keeps of it, and how that follows the connection.

use bevy::prelude::*;
use skedaddle_files::dots::Record;
use skedaddle_online::{Ask, Guest};
use skedaddle_rules::Side;

use super::commands::Command;
use super::game::Campaign;
use super::selection::Selection;
use super::staff::Staff;
use crate::app::frame::Redraw;
use crate::app::navigation::{Dialog, Go};
use crate::online::{Connection, Held};
use crate::playback::marches::Marches;

pub struct Remote {
    /// What he knows, as far as the first battle that he has not done with.
    pub record: Record,
    /// His side, if he is a player.
    pub side: Option<Side>,
    is_left: bool,
    /// What he has asked for in this frame.
    pub outbox: Vec<Ask>,
    /// The news and the battle that it has got to.
    stamp: (usize, Option<usize>),
}

fn stamp(guest: &Guest) -> (usize, Option<usize>) {
    (guest.told(), guest.battle().map(|battle| battle.number))
}

impl Remote {
    pub fn of(guest: &Guest) -> Option<Self> {
        let mut record = guest.map()?.clone();
        record.truncate(guest.battle().map_or(usize::MAX, |battle| battle.after));
        let (side, is_left) = (guest.status().seat.side(), guest.status().is_left);
        Some(Self { record, side, is_left, outbox: Vec::new(), stamp: stamp(guest) })
    }

    pub fn commands(&self) -> bool {
        self.side.is_some() && !self.is_left
    }
}

pub fn take_news(
    connection: Res<Connection>,
    mut campaign: ResMut<Campaign>,
    mut marches: ResMut<Marches>,
    mut staff: ResMut<Staff>,
    mut selection: ResMut<Selection>,
    mut held: ResMut<Held<Command>>,
    mut redraw: ResMut<Redraw>,
    mut refusals: Local<u32>,
) {
    if std::mem::replace(&mut *refusals, connection.refusals) != connection.refusals {
        held.clear();
    }
    let (viewer, half) = (campaign.viewer(), campaign.view().clock());
    let Some((guest, remote)) = connection.guest.as_ref().zip(campaign.remote_mut()) else {
        return;
    };
    staff.has_command[viewer as usize] = guest.status().is_left;
    let Some(news) = (remote.stamp != stamp(guest)).then(|| Remote::of(guest)).flatten() else {
        return;
    };
    let (old, new) = (remote.record.entries(), news.record.entries());
    let kept = old
        .iter()
        .zip(new)
        .take_while(|(old, new)| (&old.order, &old.events) == (&new.order, &new.events));
    let kept = kept.count();
    *remote = news;
    if kept < campaign.told {
        campaign.told = kept;
        *marches = Marches::new(marches.chart.clone(), campaign.record(), kept..kept, None);
    }
    campaign.changed();
    let view = campaign.view();
    if view.clock() == half {
        let dot = selection.dot;
        selection.units.retain(|&id| view[id].on_map() && Some(view[id].dot()) == dot);
    } else {
        *selection = default();
    }
    redraw.request();
}

/// Sends what he has asked for. At the end, once all has been shown, it opens the report.
pub fn go_on(
    mut connection: ResMut<Connection>,
    mut campaign: ResMut<Campaign>,
    marches: Res<Marches>,
    mut dialog: ResMut<NextState<Dialog>>,
    mut redraw: ResMut<Redraw>,
    mut is_reported: Local<bool>,
) {
    *is_reported &= !campaign.is_added();
    let Some(remote) = campaign.remote_mut() else { return };
    remote.outbox.drain(..).for_each(|ask| connection.ask(ask));
    let is_seen = !marches.is_behind() && campaign.told == campaign.record().entries().len();
    let is_over = campaign.view().clock().over && connection.has_records();
    if is_seen && is_over && !std::mem::replace(&mut *is_reported, true) {
        dialog.set(Dialog::Report);
        redraw.request();
    }
}

/// He goes to the battle that is next or, if it is over, may pass it by.
pub fn meet(connection: &mut Connection, goes: bool) -> Option<Go> {
    let guest = connection.guest.as_mut()?;
    if !goes && guest.can_go_on() {
        guest.go_on();
        return None;
    }
    guest.watched = guest.battle()?.after;
    connection.screen().map(Go::Seated)
}
