//! Playing what has happened, and then turning to whoever is needed next.

use bevy::prelude::*;
use skedaddle_rules::Side;
use skedaddle_rules::dots::Event;

use super::game::Campaign;
use super::selection::Selection;
use super::staff::Staff;
use crate::app::frame::Redraw;
use crate::app::honours::Best;
use crate::app::lessons::Lesson;
use crate::app::navigation::{Dialog, Notice};
use crate::app::settings::{Settings, adjust};
use crate::jobs::Jobs;
use crate::playback::marches::{Marches, Projector};

pub fn show_what_happened(
    mut campaign: ResMut<Campaign>,
    mut marches: ResMut<Marches>,
    mut staff: ResMut<Staff>,
    dialog: Res<State<Dialog>>,
    mut notice: ResMut<Notice>,
    mut projector: Projector,
    mut is_untold: Local<bool>,
) {
    let all = campaign.record().entries().len();
    if campaign.is_curtained() || *dialog.get() == Dialog::Briefing {
        return;
    } else if !marches.is_behind() && campaign.told < all {
        let (entries, viewer) = (campaign.told..all, campaign.eyes());
        *marches = Marches::new(marches.chart.clone(), campaign.record(), entries, viewer);
        marches.with_battles = std::mem::take(&mut staff.is_watched);
        (campaign.told, *is_untold) = (all, true);
    }
    if marches.is_behind() {
        projector.run(&mut marches);
    }
    // What came of a battle, or of a die, stays in sight once it has been shown or skipped.
    let is_outcome = |event: &&Event| {
        matches!(
            event,
            Event::Decided { .. } | Event::BridgeBurned { .. } | Event::BridgeStood { .. }
        )
    };
    if !marches.is_behind() && std::mem::take(&mut *is_untold) {
        let events = marches.passages().iter().flat_map(|passage| passage.beat.events());
        let outcomes = marches.position().theatre().dispatches(events.filter(is_outcome));
        notice.0 = notice.0.take().or((!outcomes.is_empty()).then(|| outcomes.join(" ")));
    }
}

pub fn go_on(
    mut campaign: ResMut<Campaign>,
    mut staff: ResMut<Staff>,
    mut selection: ResMut<Selection>,
    marches: Res<Marches>,
    lesson: Option<Res<Lesson>>,
    jobs: Res<Jobs>,
    mut settings: ResMut<Settings>,
    mut dialog: ResMut<NextState<Dialog>>,
    mut notice: ResMut<Notice>,
    mut redraw: ResMut<Redraw>,
    mut is_reported: Local<bool>,
) {
    *is_reported &= !campaign.is_added();
    let is_left = |side: Side| !campaign.is_human(side) || staff.has_command[side as usize];
    let is_seen = !marches.is_behind()
        && (campaign.is_curtained() || campaign.told == campaign.record().entries().len());
    match campaign.view().to_act() {
        _ if staff.is_busy() => {}
        // He thinks while the last moves are being shown.
        Some(side) if is_left(side) => staff.plan(&campaign, Vec::new(), &jobs),
        _ if !is_seen => {}
        None if campaign.view().clock().over => {
            if campaign.is_curtained() {
                campaign.take_seat();
                redraw.request();
            } else if lesson.is_none() && !std::mem::replace(&mut *is_reported, true) {
                let best = Best::of_campaign(campaign.record());
                adjust(&mut settings, |settings| {
                    _ = best.map(|best| best.enter(&mut settings.best));
                });
                dialog.set(Dialog::Report);
                redraw.request();
            }
        }
        None if Side::BOTH.into_iter().all(is_left) => {
            notice.0 = staff.fight(&campaign, &jobs).err();
        }
        _ if campaign.hand_over() => {
            *selection = default();
            notice.0.take_if(|_| campaign.is_curtained());
            redraw.request();
        }
        _ => {}
    }
}
