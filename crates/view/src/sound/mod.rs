//! Sound. It is cued only by the events that are being shown, so it tells nothing that fog hides.

mod bugle;
mod cues;
mod mixer;
mod synth;
#[cfg(test)]
mod tests;
mod voices;

use std::sync::Mutex;

use bevy::prelude::*;

pub use cues::Cue;
#[cfg(not(target_family = "wasm"))]
pub use cues::Sound;
use mixer::Mixer;
pub use mixer::{Output, Placed};
pub use synth::RATE;
pub use voices::of as samples;

use crate::app::actions::Action;
use crate::app::frame::Phase;
use crate::app::navigation::{Notice, Screen};
use crate::app::settings::Settings;
use crate::board::Viewport;
use crate::input::Pressed;
use crate::jobs::{JobHandle, Jobs};

#[derive(Resource)]
struct Connecting<Device: Output>(JobHandle<Option<Mixer<Device>>>);

/// It exists only if there is a sound device.
#[derive(Resource)]
struct Speaker<Device: Output>(Mutex<Mixer<Device>>);

/// The part that needs no device.
pub fn logic(app: &mut App) {
    app.add_message::<Cue>().add_systems(Update, mute.in_set(Phase::Act));
}

pub fn plugin<Device: Output>(app: &mut App) {
    app.add_systems(PostStartup, |jobs: Res<Jobs>, mut commands: Commands| {
        commands.insert_resource(Connecting(jobs.spawn(Mixer::<Device>::open)));
    });
    let systems = (connect::<Device>.run_if(resource_exists::<Connecting<Device>>), play::<Device>);
    app.add_systems(Update, systems.chain().after(Phase::Show));
}

fn mute(
    mut pressed: MessageReader<Pressed>,
    mut settings: ResMut<Settings>,
    mut notice: ResMut<Notice>,
) {
    for _ in pressed.read().filter(|pressed| pressed.0 == Action::Mute) {
        settings.muted ^= true;
        notice.0 =
            Some(if settings.muted { "The sound is off." } else { "The sound is on." }.into());
    }
}

fn connect<Device: Output>(connecting: Res<Connecting<Device>>, mut commands: Commands) {
    let Some(mixer) = connecting.0.result() else { return };
    commands.remove_resource::<Connecting<Device>>();
    if let Some(mixer) = mixer {
        commands.insert_resource(Speaker(mixer.into()));
    }
}

fn play<Device: Output>(
    mut cues: MessageReader<Cue>,
    speaker: Option<Res<Speaker<Device>>>,
    settings: Res<Settings>,
    screen: Res<State<Screen>>,
    viewport: Res<Viewport>,
    time: Res<Time<Real>>,
) {
    let Some(mut mixer) = speaker.as_ref().and_then(|speaker| speaker.0.lock().ok()) else {
        return cues.clear();
    };
    if screen.is_changed() {
        mixer.hush();
    }
    mixer.set_volume(if settings.muted { 0.0 } else { settings.volume });
    for cue in cues.read() {
        mixer.play(cue, viewport.visible(), time.elapsed_secs());
    }
}
