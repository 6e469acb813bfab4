//! The window on a desktop: opening it, and saying plainly when it cannot open.

mod disk;
mod network;
mod picker;
#[cfg(target_os = "linux")]
mod pulse;
mod speaker;

use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::sync::Mutex;

use bevy::app::{TaskPoolOptions, TerminalCtrlCHandlerPlugin};
use bevy::diagnostic::{FrameTimeDiagnosticsPlugin, LogDiagnosticsPlugin};
use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::error_handler::{RenderErrorHandler, RenderErrorPolicy};
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::window::WindowResizeConstraints;
use bevy::winit::WinitPlugin;
pub use disk::Disk;
pub use network::Http;
#[cfg(test)]
pub use speaker::Kira;
use speaker::Speaker;

use crate::app::navigation::{Go, Launch};
use crate::online::Net;
use crate::platform::window;
use crate::storage::Files;

const NO_DISPLAY: &str = "there is no display to open a window on: run this on a desktop or under `xvfb-run`, or use `sim` or `--export`, which need none";
const BAD_DISPLAY: &str = "the display cannot be opened: check DISPLAY, and that libxkbcommon-x11, libXcursor and libXi are installed, or use `sim` or `--export`. RUST_LOG=error shows more";
const NO_GPU: &str = "graphics could not be started: install a Vulkan driver (Mesa's works with no GPU), or use `sim` or `--export`, which need none. RUST_LOG=error shows more";

/// Bevy panics when the platform lets it down. While it asks the platform for something, this is
/// what such a panic means.
static ADVICE: Mutex<Option<&str>> = Mutex::new(None);

/// What the graphics driver said, if it gave up while the window was open.
static GRAPHICS_FAILURE: Mutex<Option<String>> = Mutex::new(None);

fn advise(advice: Option<&'static str>) {
    _ = ADVICE.lock().map(|mut slot| *slot = advice);
}

fn advice() -> Option<&'static str> {
    *ADVICE.lock().ok()?
}

/// Marks the point at which start-up asks for the display.
struct AskForDisplay;

impl Plugin for AskForDisplay {
    fn build(&self, _: &mut App) {
        let named = std::env::var_os("DISPLAY").is_some_and(|display| !display.is_empty());
        advise(Some(if named { BAD_DISPLAY } else { NO_DISPLAY }));
    }
}

/// Marks the point at which it asks for a graphics device.
struct AskForGraphics;

impl Plugin for AskForGraphics {
    fn build(&self, app: &mut App) {
        advise(Some(NO_GPU));
        app.add_systems(PreStartup, || advise(None));
    }
}

/// Opens the window, and returns when it is closed. The error is one line that says what to do.
/// A scenario may name files in the `allowed` folders, and `rulebook` is the Markdown that F1 shows.
pub fn run(launch: Launch, allowed: Vec<PathBuf>, rulebook: &str) -> Result<(), String> {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if advice().is_none() || std::env::var_os("RUST_LOG").is_some() {
            usual(panic);
        }
    }));
    match panic::catch_unwind(AssertUnwindSafe(|| app(launch, allowed, rulebook).run())) {
        Ok(AppExit::Success) => Ok(()),
        Ok(AppExit::Error(_)) => {
            let cause = GRAPHICS_FAILURE.lock().ok().and_then(|mut cause| cause.take());
            Err(cause.map_or("the window closed with an error".into(), |cause| {
                format!(
                    "the graphics driver failed ({}). Every order so far is saved",
                    one_line(&cause)
                )
            }))
        }
        Err(panic) => Err(advice().unwrap_or_else(|| panic::resume_unwind(panic)).into()),
    }
}

fn one_line(words: &str) -> String {
    crate::app::words::shortened(&words.split_whitespace().collect::<Vec<_>>().join(" "), 240)
}

fn app(launch: Launch, allowed: Vec<PathBuf>, rulebook: &str) -> App {
    let window = Window {
        title: "Skedaddle".into(),
        resolution: (1280, 720).into(),
        resize_constraints: WindowResizeConstraints {
            min_width: 320.0,
            min_height: 320.0,
            ..default()
        },
        ..default()
    };
    // A commander may be thinking, and a picture being drawn, while the ground is painted.
    let mut task_pool_options = TaskPoolOptions::default();
    task_pool_options.async_compute.min_threads = 4;
    let plugins = window::engine(window)
        .set(TaskPoolPlugin { task_pool_options })
        .add_before::<WinitPlugin>(AskForDisplay)
        .add_before::<RenderPlugin>(AskForGraphics)
        .disable::<PipelinedRenderingPlugin>()
        // Every order is already saved, so Ctrl+C may simply end the program.
        .disable::<TerminalCtrlCHandlerPlugin>();
    let plugins = if std::env::var_os("RUST_LOG").is_some() {
        plugins.add(FrameTimeDiagnosticsPlugin::default()).add(LogDiagnosticsPlugin::default())
    } else {
        plugins.disable::<LogPlugin>()
    };

    let mut files = Files::new(Disk, Disk::usual_folders());
    files.allowed = allowed;
    let mut app = window::app::<Speaker>(plugins, files, rulebook);
    app.insert_resource(RenderErrorHandler(|error, world, _| {
        _ = GRAPHICS_FAILURE
            .lock()
            .map(|mut cause| *cause = Some(format!("{:?}: {}", error.ty, error.description)));
        world.write_message(AppExit::error());
        RenderErrorPolicy::StopRendering
    }))
    .insert_resource(Net(std::sync::Arc::new(Http::default())))
    .add_plugins(picker::plugin);
    app.world_mut().write_message(Go::from(launch));
    app
}
