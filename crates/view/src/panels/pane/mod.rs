//! The pane beside the board: the minimap, and then the dispatches or the army list.

mod army;
mod dispatches;
mod minimap;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{self, Frame, Ui};
use skedaddle_files::Record;
use skedaddle_rules::{Side, UnitId};

pub use army::fate;

use crate::app::settings::Settings;
use crate::board::{Look, Viewport};
use crate::playback::Playback;
use crate::theme::{self, Canvas};

/// What the pane keeps for as long as its screen is open.
#[derive(Resource, Default)]
pub struct Kept {
    lists_army: bool,
    ground: minimap::Ground,
    log: dispatches::Log,
}

#[derive(SystemParam)]
pub struct Pane<'w> {
    canvas: Canvas<'w>,
    kept: ResMut<'w, Kept>,
    playback: Res<'w, Playback>,
    viewport: Res<'w, Viewport>,
    settings: Res<'w, Settings>,
    look: MessageWriter<'w, Look>,
}

impl Pane<'_> {
    /// Lists the armies of some `sides`, each unit with its `orders`. It gives the one that is clicked.
    pub fn show(
        &mut self,
        record: &Record,
        sides: &[Side],
        orders: impl Fn(UnitId) -> Option<String>,
    ) -> Option<UnitId> {
        if !self.settings.pane {
            return None;
        }
        let (position, kept) = (self.playback.position(), &mut *self.kept);
        let mut clicked = None;
        // A tablet held upright has height to spare, and no width.
        let is_upright = self.canvas.context().viewport_rect().aspect_ratio() < 1.0;
        let contents = |ui: &mut Ui| {
            let mut minimap = |ui: &mut Ui| {
                minimap::show(ui, &mut kept.ground, position, self.viewport.visible())
            };
            let beside = egui::Panel::left("minimap")
                .exact_size(228.0)
                .resizable(false)
                .show_separator_line(false);
            let look = if is_upright {
                beside.frame(Frame::new()).show(ui, minimap).inner
            } else {
                minimap(ui)
            };
            self.look.write_batch(look);
            theme::pick(ui, &mut kept.lists_army, [(false, "Dispatches"), (true, "Army list")]);
            let list = egui::ScrollArea::vertical().id_salt(kept.lists_army).auto_shrink(false);
            list.stick_to_bottom(!kept.lists_army).show(ui, |ui| {
                if kept.lists_army {
                    clicked = sides
                        .iter()
                        .filter_map(|&side| army::show(ui, position, side, &orders))
                        .last();
                } else {
                    kept.log.follow(record, self.playback.shown());
                    self.look.write_batch(kept.log.show(ui, record));
                }
            });
        };
        let frame = Frame::new().fill(theme::PANEL).inner_margin(8);
        let panel = if is_upright {
            egui::Panel::bottom("low pane").exact_size(200.0)
        } else {
            egui::Panel::left("pane").exact_size(236.0)
        };
        let panel = panel.resizable(false).frame(frame);
        self.canvas.dock("pane", |ui| _ = panel.show(ui, contents));
        self.look.write_batch(
            clicked.and_then(|unit| Look::onto(position.map(), [position[unit].hex()])),
        );
        clicked
    }
}
