//! The app, which is the same on a desktop and in a page, and keeping it idle when nothing moves.

use std::sync::Mutex;

use bevy::app::PluginGroupBuilder;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::window::{RequestRedraw, WindowCloseRequested};
use bevy::winit::{EventLoopProxyWrapper, WinitSettings, WinitUserEvent};

use crate::app::frame::Redraw;
use crate::app::navigation::Go;
use crate::jobs::Jobs;
use crate::storage::Files;
use crate::{board, panels, screens, sound};

/// Bevy's own plugins, which a platform may add to.
pub fn engine(window: Window) -> PluginGroupBuilder {
    DefaultPlugins
        .set(WindowPlugin {
            primary_window: Some(window),
            close_when_requested: false,
            ..default()
        })
        // An idle window would not redraw when a shader was ready.
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
}

/// It shows nothing until it is sent a [`Go`](crate::app::navigation::Go).
pub fn app<Speaker: sound::Output>(
    engine: PluginGroupBuilder,
    files: Files,
    rulebook: &str,
) -> App {
    let mut app = App::new();
    app.add_plugins(engine)
        .insert_resource(WinitSettings::desktop_app())
        .insert_resource(panels::Rulebook::new(rulebook))
        .insert_resource(files);
    app.add_plugins((
        screens::logic,
        board::plugin,
        panels::pass::plugin,
        panels::plugin,
        screens::panels,
        sound::plugin::<Speaker>,
    ))
    .add_systems(PreStartup, let_jobs_wake)
    .add_systems(First, close.run_if(on_message::<WindowCloseRequested>))
    .add_systems(Last, keep_awake);
    app
}

/// Closing is a way of leaving a screen, which may have work to save.
fn close(mut go: MessageWriter<Go>) {
    go.write(Go::Quit);
}

fn let_jobs_wake(proxy: Res<EventLoopProxyWrapper>, mut jobs: ResMut<Jobs>) {
    let proxy = Mutex::new(proxy.clone());
    *jobs = Jobs::waking(move || {
        _ = proxy.lock().map(|proxy| proxy.send_event(WinitUserEvent::WakeUp));
    });
}

/// Asks for another frame while anything moves. Otherwise the window sleeps until there is input.
fn keep_awake(mut redraw: ResMut<Redraw>, mut requests: MessageWriter<RequestRedraw>) {
    if redraw.end_frame() {
        requests.write(RequestRedraw);
    }
}
