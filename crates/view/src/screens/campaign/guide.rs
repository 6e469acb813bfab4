//! The lesson on dots. The player has a free hand, and each page waits for its milestone.

use bevy::prelude::*;

use super::game::Campaign;
use super::selection::Selection;
use crate::app::lessons::{Lesson, Milestone};
use crate::app::settings::{Settings, adjust};
use crate::playback::marches::Marches;

pub fn turn_pages(
    mut lesson: ResMut<Lesson>,
    campaign: Res<Campaign>,
    selection: Res<Selection>,
    marches: Res<Marches>,
    mut settings: ResMut<Settings>,
) {
    let (view, entries) = (campaign.view(), campaign.record().entries());
    if marches.is_behind() || campaign.told < entries.len() {
        return;
    }
    let has_given = |word: &str| {
        entries.iter().any(|entry| {
            entry.read(view.theatre()).is_ok_and(|order| {
                entry.order.starts_with(word)
                    && order.unit().is_none_or(|id| view.roll()[id].side == campaign.viewer())
            })
        })
    };
    let is_done = lesson.open_page().until.is_some_and(|milestone| match milestone {
        Milestone::SelectCorps => !selection.units.is_empty() || has_given("march"),
        Milestone::GiveStandingOrders => has_given("march"),
        Milestone::Post => has_given("rearguard") || has_given("result"),
        Milestone::Fight => has_given("result"),
        Milestone::ReachTurn(turn) => view.clock().turn >= turn,
        Milestone::Finish => view.clock().over,
    });
    lesson.page =
        if view.clock().over { lesson.pages.len() - 1 } else { lesson.page + usize::from(is_done) };
    if lesson.is_last_page() {
        adjust(&mut settings, |settings| {
            _ = settings.progress.lessons.insert(lesson.title.clone());
        });
    }
}
