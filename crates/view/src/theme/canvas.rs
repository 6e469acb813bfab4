//! The window's surface, which the panels' systems share out among themselves in turn.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};

/// The order in which panels take their room. They may be laid out twice in a frame, so they only
/// send messages and never step the game.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum PanelSet {
    Top,
    Side,
    Bottom,
    /// What is left.
    Middle,
    Sheets,
    Notices,
}

/// It exists once the fonts are ready.
#[derive(Resource)]
pub struct Surface {
    pub context: egui::Context,
    /// The part that no panel has taken yet.
    pub free: egui::Rect,
    /// The plain grounds of panels, which the board paints under them.
    pub backings: Vec<(egui::Rect, egui::Color32)>,
}

#[derive(SystemParam)]
pub struct Canvas<'w>(ResMut<'w, Surface>);

impl Canvas<'_> {
    pub fn context(&self) -> &egui::Context {
        &self.0.context
    }

    pub fn free(&self) -> egui::Rect {
        self.0.free
    }

    /// Lays panels out in the room that is left, and keeps what they leave.
    pub fn dock(&mut self, name: &str, panels: impl FnOnce(&mut Ui)) {
        let room =
            egui::UiBuilder::new().layer_id(egui::LayerId::background()).max_rect(self.0.free);
        let mut ui = Ui::new(self.0.context.clone(), egui::Id::new(("dock", name)), room);
        panels(&mut ui);
        self.0.free = ui.available_rect_before_wrap();
    }

    /// The same for panels along one edge that have no fill of their own. Egui's shader would
    /// cost a software renderer several times as much for each of their pixels.
    pub fn dock_on(&mut self, colour: egui::Color32, name: &str, panels: impl FnOnce(&mut Ui)) {
        let mut taken = self.0.free;
        self.dock(name, panels);
        let left = self.0.free;
        if left.top() > taken.top() {
            taken.max.y = left.top();
        } else if left.right() < taken.right() {
            taken.min.x = left.right();
        } else {
            taken.min.y = left.bottom();
        }
        self.0.backings.push((taken, colour));
    }
}
