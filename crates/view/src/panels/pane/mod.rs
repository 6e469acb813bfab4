//! The side panel of a screen that has a record: the screen's own tab, the dispatches and the army list.

mod army;
mod dispatches;
pub mod minimap;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use skedaddle_files::Record;
use skedaddle_rules::{Side, UnitId};

pub use army::fate;

use crate::app::actions::Action;
use crate::board::Look;
use crate::input::Pressed;
use crate::playback::Playback;
use crate::theme::{self, Canvas, Subject};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
enum Tab {
    #[default]
    Own,
    Dispatches,
    Army,
}

/// What the pane keeps for as long as its screen is open.
#[derive(Resource, Default)]
pub struct Kept {
    tab: Tab,
    subject: Option<Subject>,
    ground: minimap::Ground,
    log: dispatches::Log,
}

pub fn next_tab(mut pressed: MessageReader<Pressed>, mut kept: ResMut<Kept>) {
    for _ in pressed.read().filter(|pressed| pressed.0 == Action::Pane) {
        kept.tab = [Tab::Dispatches, Tab::Army, Tab::Own][kept.tab as usize];
    }
}

/// What a screen has to tell the pane.
pub struct About<'a> {
    pub record: &'a Record,
    /// The side that is looking, and those whose armies are listed.
    pub eyes: Side,
    pub sides: &'a [Side],
    pub orders: &'a dyn Fn(UnitId) -> Option<String>,
    /// The name of its own tab. With none there are no tabs.
    pub tab: Option<&'a str>,
    pub subject: Subject,
}

#[derive(SystemParam)]
pub struct Pane<'w> {
    pub canvas: Canvas<'w>,
    kept: ResMut<'w, Kept>,
    playback: Res<'w, Playback>,
    look: MessageWriter<'w, Look>,
}

impl Pane<'_> {
    /// It gives the unit that is clicked in the army list.
    pub fn show<T>(
        &mut self,
        about: &About,
        shared: &mut T,
        foot: impl FnOnce(&mut Ui, &mut T),
        own: impl FnOnce(&mut Ui, &mut T),
    ) -> Option<UnitId> {
        let (position, kept, subject) = (self.playback.position(), &mut *self.kept, about.subject);
        if kept.subject.replace(subject) != Some(subject) && !subject.is_idle {
            kept.tab = Tab::Own;
        }
        let mut clicked = None;
        let body = |ui: &mut Ui, shared: &mut T| {
            // A sheet has no room for tabs beside a unit's orders.
            let name = about.tab.filter(|_| subject.is_idle || !theme::is_compact(ui));
            if let Some(name) = name {
                let margin = egui::Margin {
                    left: if theme::is_compact(ui) { 10 } else { 16 },
                    top: 6,
                    ..default()
                };
                egui::Frame::new().inner_margin(margin).show(ui, |ui| {
                    theme::pick(
                        ui,
                        &mut kept.tab,
                        [
                            (Tab::Own, name),
                            (Tab::Dispatches, "Dispatches"),
                            (Tab::Army, "Army list"),
                        ],
                    );
                });
            }
            let tab = name.map_or(Tab::Own, |_| kept.tab);
            let page = if tab == Tab::Own { subject.id } else { egui::Id::new(tab) };
            theme::scrolling(ui, page, tab == Tab::Dispatches, |ui| match tab {
                Tab::Own => own(ui, shared),
                Tab::Dispatches => {
                    kept.log.follow(about.record, self.playback.shown());
                    self.look.write_batch(kept.log.show(ui, about.record, about.eyes));
                }
                Tab::Army => {
                    clicked = about
                        .sides
                        .iter()
                        .filter_map(|&side| army::show(ui, position, side, about.orders))
                        .last();
                }
            });
        };
        theme::side_panel(&mut self.canvas, shared, subject, foot, body);
        self.look.write_batch(
            clicked.and_then(|unit| Look::onto(position.map(), [position[unit].hex()])),
        );
        clicked
    }
}
