//! A lesson in which the player has a free hand, and each page waits until he has reached its milestone.

use bevy::prelude::*;

use super::selection::Selection;
use super::view::View;
use crate::app::lessons::{Lesson, Milestone};
use crate::playback::Playback;

#[derive(Resource, Deref, DerefMut)]
pub struct Guide(pub Lesson);

pub fn turn_pages(
    mut state: ParamSet<(View, ResMut<Guide>)>,
    playback: Res<Playback>,
    selection: Res<Selection>,
) {
    let view = state.p0();
    let (Some(guide), position) = (&view.guide, playback.position()) else { return };
    let own = || position.on_map(view.battle.viewer());
    let done = match guide.open_page().until {
        None | Some(Milestone::Post | Milestone::Fight) => false,
        Some(Milestone::SelectCorps) => selection.units.len() > 1,
        Some(Milestone::GiveStandingOrders) => !view.standing().orders.is_empty(),
        Some(Milestone::ReachTurn(turn)) => position.clock().turn >= turn || own().next().is_none(),
        Some(Milestone::Finish) => position.clock().over,
    };
    let page =
        if position.clock().over { guide.pages.len() - 1 } else { guide.page + usize::from(done) };
    state.p1().page = page;
}
