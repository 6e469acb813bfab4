//! Keeps the panels' fields in step with the browser's own, in which the player types.

use std::sync::Mutex;
use std::sync::mpsc::{Receiver, channel};

use bevy::prelude::*;
use bevy_egui::{EguiInput, EguiPostUpdateSet, EguiPreUpdateSet, egui};
use wasm_bindgen::prelude::*;

use super::host;
use crate::app::frame::Redraw;
use crate::jobs::Jobs;
use crate::theme::Surface;
use crate::theme::fields::{Field, Fields};

#[derive(Resource)]
struct Typing {
    /// A field's name, `text`, `leave` or a key's name, and its text.
    inbox: Mutex<Receiver<[String; 3]>>,
    /// The fields that the page was last told of.
    told: Vec<Field>,
}

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, listen);
    app.add_systems(
        PreUpdate,
        read.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass),
    );
    app.add_systems(PostUpdate, tell.after(EguiPostUpdateSet::EndPass));
}

fn listen(jobs: Res<Jobs>, mut commands: Commands) {
    let (sender, receiver) = channel();
    commands.insert_resource(Typing { inbox: receiver.into(), told: Vec::new() });
    let jobs = jobs.clone();
    let typed = Closure::<dyn Fn(String, String, String)>::new(move |name, what, text| {
        _ = sender.send([name, what, text]);
        jobs.wake();
    });
    host::hear_typing(&typed.into_js_value());
}

fn read(
    typing: Res<Typing>,
    surface: If<Res<Surface>>,
    mut input: Single<&mut EguiInput>,
    mut redraw: ResMut<Redraw>,
) {
    let Ok(inbox) = typing.inbox.lock() else { return };
    for [name, what, text] in inbox.try_iter() {
        let Some(&Field { id, .. }) = typing.told.iter().find(|field| field.name == name) else {
            continue;
        };
        if let Some(key) = egui::Key::from_name(what.trim_start_matches("Shift+")) {
            let modifiers = egui::Modifiers { shift: what.starts_with("Shift+"), ..default() };
            let stroke = |pressed| egui::Event::Key {
                key,
                physical_key: None,
                pressed,
                repeat: false,
                modifiers,
            };
            input.events.extend([true, false].map(stroke));
        } else if what == "text" {
            Fields::with(&surface.context, |fields| fields.typed.push((id, text)));
        } else {
            surface.context.memory_mut(|memory| memory.surrender_focus(id));
        }
        redraw.request();
    }
}

fn tell(mut typing: ResMut<Typing>, surface: If<Res<Surface>>) {
    let shown = Fields::with(&surface.context, |fields| fields.shown.clone());
    if shown != typing.told {
        host::show_fields(&serde_json::to_string(&shown).unwrap_or_default());
        typing.told = shown;
    }
}
