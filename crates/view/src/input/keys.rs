//! Keys, which all reach the game as actions of `leafwing-input-manager`.

use bevy::input::InputSystems;
use bevy::prelude::*;
use leafwing_input_manager::plugin::InputManagerSystem;
use leafwing_input_manager::prelude::*;
use strum::IntoEnumIterator;

use crate::actions::{Action, Binding};
use crate::frame::{Phase, Redraw};
use crate::navigation::Dialog;
use crate::settings::Settings;

/// A key that has been pressed for the open screen.
#[derive(Message, Debug, Clone, Copy, PartialEq, Eq)]
pub struct Pressed(pub Action);

/// Which keys the panels have taken for themselves.
#[derive(Resource, Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Claim {
    #[default]
    None,
    /// A button has the focus, so the arrows, Enter, Space and Escape are the panels'.
    Focus,
    /// Text is being typed.
    All,
}

/// Keys that went down and up within one frame, and are being held for that frame.
#[derive(Resource, Default)]
struct Taps(Vec<KeyCode>);

/// The pages by which the open sheet is to scroll up.
#[derive(Resource, Default)]
pub struct Pages(pub f32);

/// The action that the next key will be bound to.
#[derive(Resource, Default)]
pub struct Rebinding(pub Option<Action>);

pub fn plugin(app: &mut App) {
    app.add_plugins(InputManagerPlugin::<Action>::default()).add_message::<Pressed>();
    app.init_resource::<Claim>().init_resource::<Taps>();
    app.init_resource::<Pages>().init_resource::<Rebinding>();
    app.world_mut().spawn(InputMap::<Action>::default());
    let before_reading = (bind_keys.run_if(resource_changed::<Settings>), hold_taps);
    app.add_systems(
        PreUpdate,
        before_reading
            .after(InputSystems)
            .after(InputManagerSystem::Tick)
            .before(InputManagerSystem::Unify),
    );
    app.add_systems(Update, (read_actions, rebind).chain().in_set(Phase::Listen));
    app.add_systems(OnExit(Dialog::Settings), |mut rebinding: ResMut<Rebinding>| {
        rebinding.0 = None;
    });
    app.add_systems(Last, release_taps);
}

fn bind_keys(settings: Res<Settings>, mut map: Single<&mut InputMap<Action>>) {
    map.clear();
    for action in Action::iter() {
        match settings.key(action) {
            Binding { key, control: true } => {
                map.insert(action, ButtonlikeChord::modified(ModifierKey::Control, key))
            }
            Binding { key, control: false } => map.insert(action, key),
        };
    }
}

/// The input manager sees only which keys are down. At a low frame rate it would miss a tap, and
/// take two taps for one long press.
fn hold_taps(
    mut keys: ResMut<ButtonInput<KeyCode>>,
    mut taps: ResMut<Taps>,
    mut actions: Single<&mut ActionState<Action>>,
    settings: Res<Settings>,
) {
    for action in Action::iter().filter(|&action| keys.just_pressed(settings.key(action).key)) {
        actions.release(&action);
    }
    taps.0.extend(keys.get_just_pressed().filter(|&&key| !keys.pressed(key)));
    for &key in &taps.0 {
        keys.press(key);
        keys.clear_just_released(key);
    }
}

fn release_taps(mut keys: ResMut<ButtonInput<KeyCode>>, mut taps: ResMut<Taps>) {
    for key in taps.0.drain(..) {
        keys.release(key);
    }
}

fn read_actions(
    actions: Single<&ActionState<Action>>,
    settings: Res<Settings>,
    claim: Res<Claim>,
    rebinding: Res<Rebinding>,
    dialog: Res<State<Dialog>>,
    mut next_dialog: ResMut<NextState<Dialog>>,
    mut pages: ResMut<Pages>,
    mut redraw: ResMut<Redraw>,
    mut pressed: MessageWriter<Pressed>,
) {
    use KeyCode::{ArrowDown, ArrowLeft, ArrowRight, ArrowUp, Enter, Escape, Space};
    for action in Action::iter().filter(|action| actions.just_pressed(action)) {
        redraw.request();
        let navigates = [ArrowUp, ArrowDown, ArrowLeft, ArrowRight, Enter, Space, Escape]
            .contains(&settings.key(action).key);
        match (action, *claim, *dialog.get()) {
            (_, Claim::All, _) => {}
            _ if rebinding.0.is_some() => {}
            (Action::PageUp, ..) => pages.0 += 1.0,
            (Action::PageDown, ..) => pages.0 -= 1.0,
            (Action::Rulebook, _, Dialog::None) => next_dialog.set(Dialog::Rulebook),
            (Action::Cancel | Action::Rulebook, _, open) if open != Dialog::None => {
                next_dialog.set(Dialog::None);
            }
            (_, Claim::Focus, _) if navigates => {}
            (_, _, Dialog::None) => _ = pressed.write(Pressed(action)),
            (Action::Choose, _, Dialog::Briefing | Dialog::Report) => next_dialog.set(Dialog::None),
            _ => {}
        }
    }
}

/// Choosing a key is the one time when a key that is bound to nothing has to be heard.
fn rebind(
    keys: Res<ButtonInput<KeyCode>>,
    mut rebinding: ResMut<Rebinding>,
    mut settings: ResMut<Settings>,
) {
    use KeyCode::{AltLeft, AltRight, ControlLeft, ControlRight, ShiftLeft, ShiftRight, Tab};
    let bindable = |key: &&KeyCode| {
        ![ControlLeft, ControlRight, ShiftLeft, ShiftRight, AltLeft, AltRight, Tab].contains(key)
    };
    if let Some(&key) = keys.get_just_pressed().find(bindable)
        && let Some(action) = rebinding.0.take()
    {
        settings.rebind(
            action,
            Binding { key, control: keys.any_pressed([ControlLeft, ControlRight]) },
        );
    }
}
