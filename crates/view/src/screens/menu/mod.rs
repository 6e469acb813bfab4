//! The menu: battles with their maps and briefings, lessons, and past games.

mod battle_page;
mod contents;
mod desk_page;
mod editor_page;
mod friends;
mod friends_page;
mod games_page;
mod lessons_page;
mod library;
mod previews;
mod puzzles_page;
mod setup;
mod suggestion;
#[cfg(test)]
mod tests;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use crate::app::frame::Phase;
use crate::app::navigation::{Notice, Opening, Screen, remove};
use crate::online::Connection;
use crate::storage::{Files, FilesChanged};
use crate::theme::PanelSet;
use crate::transfer::arrivals::leave_desk;
use contents::{Page, Turned};
use friends::Friends;
use library::Library;
#[cfg(target_family = "wasm")]
pub use setup::ReckonPar;
use setup::Setup;

pub fn plugin(app: &mut App) {
    app.init_resource::<Setup>().add_message::<FilesChanged>();
    app.add_systems(OnEnter(Screen::Menu), open);
    app.add_systems(OnExit(Screen::Menu), (remove::<Library>, remove::<Friends>, leave_desk));
    let act = (
        setup::follow,
        desk_page::follow,
        friends::follow,
        read_again.run_if(on_message::<FilesChanged>),
    );
    app.add_systems(Update, act.in_set(Phase::Act).run_if(in_state(Screen::Menu)));
}

fn read_again(
    files: Res<Files>,
    mut library: ResMut<Library>,
    mut setup: ResMut<Setup>,
    mut friends: ResMut<Friends>,
) {
    setup.forget();
    friends.look_again();
    *library = Library::open(&files);
}

/// Someone who has never played finds it open at the lessons.
fn open(
    files: Res<Files>,
    page: Option<Res<Page>>,
    connection: Option<Res<Connection>>,
    mut opening: ResMut<Opening>,
    mut setup: ResMut<Setup>,
    mut notice: ResMut<Notice>,
    mut commands: Commands,
) {
    let library = Library::open(&files);
    setup.forget();
    commands.insert_resource(Turned(false));
    if let Some(date) = opening.day() {
        commands.insert_resource(Page::Day(date));
        commands.insert_resource(Turned(true));
    } else if let Some((file, path)) = opening.take_offer() {
        commands.insert_resource(Turned(true));
        notice.0 =
            file.all_warnings().first().map(|warning| format!("Warning: {}.", warning.message));
        let own = library.own.iter().position(|(own, _)| Some(own) == path.as_ref());
        setup.bring(own.is_none().then_some((file, path)));
        commands.insert_resource(own.map_or(Page::Brought, Page::Own));
    } else if connection.is_some() {
        commands.insert_resource(Page::Friends);
    } else if page.is_none() {
        commands.insert_resource(if library.saves.is_empty() {
            Page::Lessons
        } else {
            Page::Battle(0)
        });
    }
    commands.insert_resource(library);
    commands.insert_resource(Friends::default());
}

pub fn panels(app: &mut App) {
    app.init_resource::<previews::Previews>();
    let pages = (
        battle_page::show,
        lessons_page::show.run_if(resource_exists_and_equals(Page::Lessons)),
        puzzles_page::show.run_if(resource_exists_and_equals(Page::Puzzles)),
        editor_page::show.run_if(resource_exists_and_equals(Page::Editor)),
        desk_page::show.run_if(resource_exists_and_equals(Page::Desk)),
        friends_page::show.run_if(resource_exists_and_equals(Page::Friends)),
        games_page::show.run_if(resource_exists_and_equals(Page::Games)),
    );
    let panels = (contents::show.in_set(PanelSet::Side), pages.in_set(PanelSet::Middle));
    app.add_systems(EguiPrimaryContextPass, panels.run_if(in_state(Screen::Menu)));
}
