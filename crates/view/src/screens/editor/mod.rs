//! The editor: a scenario that can be changed on the board, tried for balance, probed for tricks,
//! and asked how any retreat would go. A campaign on dots has an editor of its own, in `country`.

mod balance;
mod country;
mod draft;
mod file;
mod overlay;
mod panels;
mod retyping;
mod state;
#[cfg(test)]
mod tests;
mod tool;
mod tools;
mod tricks;
mod work;

use std::path::PathBuf;

use bevy::ecs::schedule::ScheduleConfigs;
use bevy::ecs::system::ScheduleSystem;
use bevy::prelude::*;
use skedaddle_chart::Area;
use skedaddle_files::Playable;

use crate::app::frame::Phase;
use crate::app::navigation::{Launch, Notice, Opening, Screen, remove};
use crate::board::Look;
use crate::storage::Files;
use balance::Balance;
#[cfg(target_family = "wasm")]
pub use balance::Trial;
use country::CampaignEditor;
use draft::Draft;
use file::OpenFile;
pub use panels::plugin as panels;
use state::Editor;
#[cfg(target_family = "wasm")]
pub use tricks::Search;

pub fn plugin(app: &mut App) {
    app.add_message::<draft::Work>()
        .add_message::<file::Save>()
        .add_message::<balance::TryBalance>()
        .add_message::<tricks::Probing>()
        .init_resource::<tricks::Tricks>();
    app.add_systems(OnEnter(Screen::Editor), (open, tricks::recall).chain());
    app.add_systems(
        OnExit(Screen::Editor),
        (remove::<Editor>, remove::<OpenFile>, remove::<Balance>, tricks::leave),
    );
    app.add_systems(OnEnter(Screen::CampaignEditor), open_campaign);
    app.add_systems(OnExit(Screen::CampaignEditor), (remove::<CampaignEditor>, remove::<OpenFile>));
    let act = (work::work, balance::follow, tricks::follow, filing::<Editor>());
    let systems = (act.chain().in_set(Phase::Act), overlay::describe.in_set(Phase::Describe));
    app.add_systems(Update, systems.run_if(in_state(Screen::Editor)));
    let act = (country::work, filing::<CampaignEditor>());
    let systems = (act.chain().in_set(Phase::Act), country::describe.in_set(Phase::Describe));
    app.add_systems(Update, systems.run_if(in_state(Screen::CampaignEditor)));
}

fn filing<D: Draft>() -> ScheduleConfigs<ScheduleSystem> {
    (
        file::save::<D>,
        file::confirm,
        file::watch,
        file::reload::<D>,
        retyping::follow::<D>,
        file::guard::<D>,
    )
        .chain()
}

/// A file as it is to be edited, with all that either editor needs beside it.
fn take_up(
    file: Playable,
    path: Option<PathBuf>,
    files: &Files,
    commands: &mut Commands,
) -> Playable {
    // A setting from the menu would hide what is typed for its key.
    let plain = (!file.settings().is_empty()).then(|| file.with_settings(&[]).ok());
    let file = plain.flatten().unwrap_or(file);
    // The menu may have read it long ago.
    let fresh = path.as_ref().and_then(|path| files.scenario(path).ok());
    let file =
        fresh.filter(|fresh| fresh.dots().is_some() == file.dots().is_some()).unwrap_or(file);
    commands.insert_resource(OpenFile::new(&file, path, files));
    commands.insert_resource(retyping::Retyping::default());
    commands.insert_resource(draft::Typing::default());
    file
}

fn open_campaign(
    mut opening: ResMut<Opening>,
    mut look: MessageWriter<Look>,
    files: Res<Files>,
    mut commands: Commands,
) {
    let Some(Launch::CampaignEditor(file, path)) = opening.take_launch() else { return };
    let Playable::Dots(file) = take_up(file.into(), path, &files, &mut commands) else { return };
    let editor = CampaignEditor::new(file);
    look.write(Look::Fit(editor.chart.sheet().grown(-200.0)));
    commands.insert_resource(editor);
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
    let Playable::Battle(file) = take_up(file.into(), path, &files, &mut commands) else { return };
    commands.insert_resource(Editor::new(file));
    commands.insert_resource(Balance::default());
}
