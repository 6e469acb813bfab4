//! Choosing a file, with no help from the desktop.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use egui_file_dialog::{DialogState, FileDialog};

use crate::app::frame::Redraw;
use crate::app::navigation::Dialog;
use crate::storage::Files;
use crate::theme::{Canvas, PanelSet, in_the_dark};
use crate::transfer::arrivals::{Arrival, Pick};

pub fn plugin(app: &mut App) {
    app.add_systems(First, take_drops);
    app.add_systems(
        Update,
        (|mut dialog: ResMut<NextState<Dialog>>| dialog.set(Dialog::Files))
            .run_if(on_message::<Pick>),
    );
    app.add_systems(OnEnter(Dialog::Files), open);
    app.add_systems(
        EguiPrimaryContextPass,
        show.in_set(PanelSet::Sheets).run_if(in_state(Dialog::Files)),
    );
}

/// It is kept, to open again in the same folder.
#[derive(Resource)]
struct Picker(FileDialog);

fn open(picker: Option<ResMut<Picker>>, files: Res<Files>, mut commands: Commands) {
    if let Some(mut picker) = picker {
        return picker.0.pick_file();
    }
    let own = files.folders.scenarios.clone();
    let mut dialog = FileDialog::new()
        .title("Open a file")
        .anchor(bevy_egui::egui::Align2::CENTER_CENTER, [0.0, 0.0])
        .default_size([760.0, 440.0])
        .load_via_thread(false)
        .add_quick_access("Skedaddle", |places| places.add_path("Your scenarios", own));
    dialog.pick_file();
    commands.insert_resource(Picker(dialog));
}

fn show(
    canvas: Canvas,
    mut picker: ResMut<Picker>,
    mut dialog: ResMut<NextState<Dialog>>,
    mut arrivals: MessageWriter<Arrival>,
    mut redraw: ResMut<Redraw>,
) {
    // Its fields are black in any theme, and need light letters.
    in_the_dark(canvas.context(), || _ = picker.0.update(canvas.context()));
    arrivals.write_batch(picker.0.take_picked().map(|path| Arrival::OnDisk(vec![path])));
    if *picker.0.state() != DialogState::Open {
        dialog.set(Dialog::None);
        redraw.request();
    }
}

fn take_drops(mut drops: MessageReader<FileDragAndDrop>, mut arrivals: MessageWriter<Arrival>) {
    let paths = drops.read().filter_map(|drop| match drop {
        FileDragAndDrop::DroppedFile { path_buf, .. } => Some(path_buf.clone()),
        _ => None,
    });
    let paths: Vec<_> = paths.collect();
    arrivals.write_batch((!paths.is_empty()).then_some(Arrival::OnDisk(paths)));
}
