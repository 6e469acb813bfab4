//! Keys, which all reach the game as actions of `leafwing-input-manager`.

use bevy::input::InputSystems;
use bevy::prelude::*;
use leafwing_input_manager::plugin::InputManagerSystem;
use leafwing_input_manager::prelude::*;
use strum::IntoEnumIterator;

use super::layout::Layout;
use super::strokes::{self, Stroke, Strokes};
use crate::app::actions::{Action, Binding};
use crate::app::frame::Phase;
use crate::app::navigation::{Dialog, Screen};
use crate::app::settings::Settings;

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

/// The pages by which the open sheet is to scroll up.
#[derive(Resource, Default)]
pub struct Pages(pub f32);

/// The action that the next key will be bound to.
#[derive(Resource, Default)]
pub struct Rebinding(pub Option<Action>);

pub fn plugin(app: &mut App) {
    app.add_plugins(InputManagerPlugin::<Action>::default()).add_message::<Pressed>();
    app.init_resource::<Claim>().init_resource::<Strokes>().init_resource::<Layout>();
    app.init_resource::<Pages>().init_resource::<Rebinding>();
    app.world_mut().spawn(InputMap::<Action>::default());
    let rebound = resource_changed::<Settings>.or_eager(resource_changed::<Layout>);
    app.add_systems(
        PreUpdate,
        (
            (strokes::stage, bind_keys.run_if(rebound))
                .chain()
                .after(InputSystems)
                .after(InputManagerSystem::Tick)
                .before(InputManagerSystem::Unify),
            strokes::unstage.after(InputManagerSystem::Unify),
        ),
    );
    // A message lasts two frames, so the key that left one screen would be heard by the next.
    let forget = |mut pressed: ResMut<Messages<Pressed>>| pressed.clear();
    app.add_systems(
        Update,
        (forget.run_if(state_changed::<Screen>), read_actions, rebind)
            .chain()
            .in_set(Phase::Listen),
    );
    app.add_systems(OnExit(Dialog::Settings), |mut rebinding: ResMut<Rebinding>| {
        rebinding.0 = None;
    });
}

/// A key that is bound by its position does nothing else, whatever it types.
fn bind_keys(settings: Res<Settings>, layout: Res<Layout>, mut map: Single<&mut InputMap<Action>>) {
    map.clear();
    for action in Action::iter() {
        let binding = settings.key(action);
        let is_free = |&key: &KeyCode| {
            let placed = Binding { key, types: None, ..binding };
            binding == placed || Action::iter().all(|other| settings.key(other) != placed)
        };
        match layout.key(binding).filter(is_free) {
            Some(key) if binding.control => {
                map.insert(action, ButtonlikeChord::modified(ModifierKey::Control, key));
            }
            Some(key) => _ = map.insert(action, key),
            None => {}
        }
    }
}

fn read_actions(
    actions: Single<&ActionState<Action>>,
    strokes: Res<Strokes>,
    settings: Res<Settings>,
    claim: Res<Claim>,
    rebinding: Res<Rebinding>,
    dialog: Res<State<Dialog>>,
    mut next_dialog: ResMut<NextState<Dialog>>,
    mut pages: ResMut<Pages>,
    mut pressed: MessageWriter<Pressed>,
) {
    use KeyCode::{ArrowDown, ArrowLeft, ArrowRight, ArrowUp, Enter, Escape, Space};
    let Some(stroke) = strokes.now else { return };
    let navigates =
        [ArrowUp, ArrowDown, ArrowLeft, ArrowRight, Enter, Space, Escape].contains(&stroke.key);
    let struck = |action: &Action| {
        actions.pressed(action) && settings.key(*action).control == stroke.control
    };
    for action in Action::iter().filter(struck) {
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
            (Action::Mute, ..) | (_, _, Dialog::None) => _ = pressed.write(Pressed(action)),
            (Action::Choose, _, Dialog::Briefing | Dialog::Report) => next_dialog.set(Dialog::None),
            _ => {}
        }
    }
}

/// Choosing a key is the one time when a key that is bound to nothing has to be heard.
fn rebind(strokes: Res<Strokes>, mut rebinding: ResMut<Rebinding>, mut settings: ResMut<Settings>) {
    if let Some(Stroke { key, types, control }) =
        strokes.now.filter(|stroke| stroke.key != KeyCode::Tab)
        && let Some(action) = rebinding.0.take()
    {
        settings.rebind(action, Binding { key, control, types: types.filter(|_| !action.pans()) });
    }
}
