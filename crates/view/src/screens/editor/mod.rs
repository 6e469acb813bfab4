//! The editor: a scenario that can be changed on the board, tried for balance, probed for tricks,
//! and asked how any retreat would go.

mod balance;
mod file;
mod overlay;
mod panels;
mod retyping;
mod state;
#[cfg(test)]
mod tests;
mod tools;
mod tricks;
mod work;

use bevy::prelude::*;
use skedaddle_chart::Area;
use skedaddle_files::ScenarioFile;

use crate::app::frame::Phase;
use crate::app::navigation::{Launch, Notice, Opening, Screen, remove};
use crate::board::Look;
use crate::storage::Files;
use balance::Balance;
#[cfg(target_family = "wasm")]
pub use balance::Trial;
use file::OpenFile;
pub use panels::plugin as panels;
use state::Editor;
#[cfg(target_family = "wasm")]
pub use tricks::Search;

pub fn plugin(app: &mut App) {
    app.add_message::<work::Work>()
        .add_message::<file::Save>()
        .add_message::<balance::TryBalance>()
        .add_message::<tricks::Probing>()
        .init_resource::<tricks::Tricks>();
    app.add_systems(OnEnter(Screen::Editor), (open, tricks::recall).chain());
    app.add_systems(
        OnExit(Screen::Editor),
        (remove::<Editor>, remove::<OpenFile>, remove::<Balance>, tricks::leave),
    );
    let act = (
        work::work,
        balance::follow,
        tricks::follow,
        file::save,
        file::confirm,
        file::watch,
        file::reload,
        retyping::follow,
        file::guard,
    )
        .chain()
        .in_set(Phase::Act);
    app.add_systems(
        Update,
        (act, overlay::describe.in_set(Phase::Describe)).run_if(in_state(Screen::Editor)),
    );
}

fn open(
    mut opening: ResMut<Opening>,
    mut look: MessageWriter<Look>,
    mut notice: ResMut<Notice>,
    files: Res<Files>,
    mut commands: Commands,
) {
    let Some(Launch::Editor(file, path)) = opening.take_launch() else { return };
    look.write(Look::Frame(Area::of_map(&file.scenario.map)));
    if file.has_imports() && path.is_some() {
        notice.0 = Some("This file takes units or terrain from others. Saving writes them into it, and it then stands alone.".into());
    }
    // A setting from the menu would hide what is typed for its key.
    let plain =
        (!file.settings().is_empty()).then(|| ScenarioFile::read(file.source().clone(), &[]).ok());
    let file = plain.flatten().unwrap_or(file);
    // The menu may have read it long ago.
    let file = path.as_ref().and_then(|path| files.scenario(path).ok()).unwrap_or(file);
    commands.insert_resource(OpenFile::new(&file, path, &files));
    commands.insert_resource(retyping::Retyping::default());
    commands.insert_resource(Editor::new(file));
    commands.insert_resource(Balance::default());
    commands.insert_resource(work::Typing::default());
}
