//! Playing what has happened, and then turning to whatever needs the player.

use bevy::prelude::*;
use skedaddle_rules::{Decision, Order};

use super::autopilot::Autopilot;
use super::choices::Choices;
use super::game::Battle;
use super::guide::Guide;
use super::recap::Recap;
use crate::app::frame::{Redraw, frame_time};
use crate::app::honours::Best;
use crate::app::lessons::Lesson;
use crate::app::navigation::Dialog;
use crate::app::settings::{Settings, adjust};
use crate::board::{Closeness, Look};
use crate::playback::Playback;
use crate::sound::Cue;

/// What the player has been shown already.
#[derive(Resource, Default)]
pub struct Announced {
    the_end: bool,
    /// How long the record was when the camera last went to a decision.
    decision: Option<usize>,
    /// The page of a lesson that it last went to.
    page: Option<usize>,
}

pub fn animate(
    battle: Res<Battle>,
    autopilot: Res<Autopilot>,
    settings: Res<Settings>,
    closeness: Closeness,
    time: Res<Time<Real>>,
    dialog: Res<State<Dialog>>,
    mut playback: ResMut<Playback>,
    mut redraw: ResMut<Redraw>,
    mut cues: MessageWriter<Cue>,
) {
    if !playback.is_behind(battle.record()) || *dialog.get() == Dialog::Briefing {
        return;
    }
    if autopilot.of(&battle).hurried {
        *playback = Playback::new(battle.record(), usize::MAX);
    }
    let seconds = frame_time(&time) * settings.speed * playback.pace(closeness.has_figures());
    cues.write_batch(playback.advance(battle.record(), seconds));
    redraw.request();
}

/// Once the picture has caught up: the end of the battle, a decision, or the player's new half.
pub fn announce(
    mut battle: ResMut<Battle>,
    choices: Res<Choices>,
    autopilot: Res<Autopilot>,
    playback: Res<Playback>,
    lesson: Option<Res<Lesson>>,
    guide: Option<Res<Guide>>,
    mut settings: ResMut<Settings>,
    mut dialog: ResMut<NextState<Dialog>>,
    mut announced: ResMut<Announced>,
    mut recap: ResMut<Recap>,
    mut redraw: ResMut<Redraw>,
    mut look: MessageWriter<Look>,
) {
    let position = battle.position();
    if playback.is_behind(battle.record()) {
        return;
    }
    if let Some(taught) = lesson.as_deref().or(guide.as_deref().map(|guide| &guide.0))
        && announced.page.replace(taught.page) != Some(taught.page)
    {
        let page = taught.open_page();
        let order =
            page.order.as_ref().and_then(|line| Order::read(line, position.scenario()).ok());
        let units = order.iter().flat_map(Order::units).map(|&unit| position[unit].hex());
        look.write_batch(Look::towards(position.map(), units.chain(page.look)));
        if taught.is_last_page() {
            adjust(&mut settings, |settings| {
                _ = settings.progress.lessons.insert(taught.title.clone());
            });
        }
    }
    if position.clock().over {
        // The report would cover a lesson's last page, and a campaign has a score of its own.
        let is_scored = lesson.is_none()
            && guide.is_none()
            && !battle.is_in_campaign()
            && battle.remote().is_none_or(|remote| remote.whole.is_some());
        if is_scored && !std::mem::replace(&mut announced.the_end, true) {
            adjust(&mut settings, |settings| {
                if let Some(best) = Best::of(battle.truth()) {
                    best.enter(&mut settings.best);
                }
                settings.progress.enter(battle.truth());
            });
            dialog.set(Dialog::Report);
            redraw.request();
        }
    } else if let Some(decision) = position.decision() {
        if announced.decision.replace(playback.shown()) != Some(playback.shown()) {
            let hex = match decision {
                Decision::Retreat(driven) => Some(driven.from),
                Decision::Deploy { hex, .. } => Some(*hex),
                _ => position.default_order().units().first().map(|&unit| position[unit].hex()),
            };
            look.write_batch(Look::towards(position.map(), hex.into_iter().chain(choices.end(0))));
        }
    } else if lesson.is_none()
        && autopilot.awaits_player(&battle)
        && recap.half != Some(position.clock())
    {
        // The first half is in view already.
        let follows = settings.follow && (recap.half.is_some() || playback.shown() > 0);
        look.write_batch(Look::to_action(position, battle.viewer()).filter(|_| follows));
        let notices = battle.take_notices();
        *recap = Recap::of(battle.record(), battle.viewer(), notices);
        redraw.request();
    }
}
