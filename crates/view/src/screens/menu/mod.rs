//! The menu: battles with their maps and briefings, lessons, and past games.

mod battle_page;
mod contents;
mod games_page;
mod lessons_page;
mod library;
mod previews;
#[cfg(test)]
mod tests;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use crate::navigation::{Screen, remove};
use crate::storage::Files;
use crate::theme::PanelSet;
use contents::Page;
use library::Library;

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Menu), open);
    app.add_systems(OnExit(Screen::Menu), remove::<Library>);
}

/// Someone who has never played finds it open at the lessons.
fn open(files: Res<Files>, page: Option<Res<Page>>, mut commands: Commands) {
    let library = Library::open(&files);
    if page.is_none() {
        commands.insert_resource(if library.saves.is_empty() {
            Page::Lessons
        } else {
            Page::Battle(0)
        });
    }
    commands.insert_resource(library);
}

pub fn panels(app: &mut App) {
    app.init_resource::<previews::Previews>();
    app.init_resource::<battle_page::Setup>();
    let pages = (
        battle_page::show,
        lessons_page::show.run_if(resource_exists_and_equals(Page::Lessons)),
        games_page::show.run_if(resource_exists_and_equals(Page::Games)),
    );
    let panels = (contents::show.in_set(PanelSet::Side), pages.in_set(PanelSet::Middle));
    app.add_systems(EguiPrimaryContextPass, panels.run_if(in_state(Screen::Menu)));
}
