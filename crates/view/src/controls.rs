//! Keys, through `leafwing-input-manager`, and the cursor that they and the pointer both move.

use std::fmt;

use bevy::input::InputSystems;
use bevy::prelude::*;
use leafwing_input_manager::plugin::InputManagerSystem;
use leafwing_input_manager::prelude::*;
use serde::{Deserialize, Serialize};
use skedaddle_chart::{Area, centre};
use skedaddle_rules::{Hex, UnitId};

use crate::Phase;
use crate::screen::{Dialog, Look, Pace, Shown, frame_time};
use crate::settings::Settings;

/// Declares the actions, each with its usual key and what the settings call it.
macro_rules! actions {
    ($($action:ident: $key:ident $control:literal $label:literal,)*) => {
        #[derive(Actionlike, Reflect, Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[reflect(no_auto_register)]
        #[serde(rename_all = "snake_case")]
        pub enum Action { $($action),* }

        impl Action {
            pub fn all() -> impl Iterator<Item = Self> {
                [$(Self::$action),*].into_iter()
            }

            pub fn usual(self) -> Binding {
                match self { $(Self::$action => Binding { key: KeyCode::$key, control: $control }),* }
            }

            pub fn label(self) -> &'static str {
                match self { $(Self::$action => $label),* }
            }
        }
    };
}

actions! {
    Up: ArrowUp false "Cursor up",
    Down: ArrowDown false "Cursor down",
    Left: ArrowLeft false "Cursor left",
    Right: ArrowRight false "Cursor right",
    Choose: Enter false "Choose, or confirm",
    Cancel: Escape false "Cancel",
    NextUnit: KeyN false "Next unit",
    Corps: KeyC false "Whole corps",
    MarchHere: KeyM false "March to the cursor",
    Forced: KeyF false "Forced march",
    Rearguard: KeyR false "Take post, or break off",
    Leave: KeyL false "Leave with equipment",
    LeaveBare: KeyK false "Leave without it",
    ManGuns: KeyG false "Man guns",
    Hold: KeyH false "Stand fast",
    EndTurn: KeyE false "End turn",
    Staff: KeyT false "Let the staff finish",
    RunOn: KeyO false "Run on",
    Undo: KeyZ true "Undo",
    Redo: KeyY true "Redo",
    Play: Space false "Skip; play or pause",
    Previous: BracketLeft false "Previous choice or retreat",
    Next: BracketRight false "Next choice or retreat",
    StepBack: Comma false "Step back",
    StepOn: Period false "Step on",
    PanUp: KeyW false "Pan up",
    PanDown: KeyS false "Pan down",
    PanLeft: KeyA false "Pan left",
    PanRight: KeyD false "Pan right",
    ZoomIn: Equal false "Zoom in",
    ZoomOut: Minus false "Zoom out",
    WholeMap: Home false "Whole map",
    Rulebook: F1 false "Rulebook",
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Binding {
    pub key: KeyCode,
    pub control: bool,
}

impl fmt::Display for Binding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let name = format!("{:?}", self.key);
        let signs = [
            ("BracketLeft", "["),
            ("BracketRight", "]"),
            ("Comma", ","),
            ("Period", "."),
            ("Equal", "="),
            ("Minus", "-"),
            ("Escape", "Esc"),
        ];
        let plain = ["Key", "Digit", "Arrow"].iter().find_map(|prefix| name.strip_prefix(prefix));
        let sign = signs.iter().find(|(long, _)| *long == name).map(|&(_, sign)| sign);
        write!(f, "{}{}", if self.control { "Ctrl+" } else { "" }, sign.or(plain).unwrap_or(&name))
    }
}

/// A key that has been pressed for the open screen.
#[derive(Message, Debug, Clone, Copy, PartialEq, Eq)]
pub struct Pressed(pub Action);

/// A hex, and the counter in it that is meant, if one is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Spot {
    pub hex: Hex,
    pub unit: Option<UnitId>,
}

/// What the pointer has done on the board.
#[derive(Message, Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pointer {
    Click(Spot),
    RightClick(Hex),
    /// A drag has begun, reached another hex, or ended. Only the sandbox takes drags.
    Grab(Spot),
    Drag(Hex),
    Drop(Hex),
}

#[derive(Resource, Default)]
pub struct Cursor(pub Option<Hex>);

/// Which keys the panels have taken for themselves.
#[derive(Resource, Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Claim {
    #[default]
    None,
    /// A button has the focus, so the arrows, Enter, Space and Escape are the panels'.
    Focus,
    /// Text is being typed, or a key chosen.
    All,
}

/// Keys that went down and up within one frame, and are being held for that frame.
#[derive(Resource, Default)]
struct Taps(Vec<KeyCode>);

pub fn plugin(app: &mut App) {
    app.add_plugins(InputManagerPlugin::<Action>::default())
        .add_message::<Pressed>()
        .add_message::<Pointer>();
    app.init_resource::<Cursor>().init_resource::<Claim>().init_resource::<Taps>();
    app.world_mut().spawn(InputMap::<Action>::default());
    let before_reading = (bind_keys.run_if(resource_changed::<Settings>), hold_taps);
    app.add_systems(
        PreUpdate,
        before_reading.after(InputSystems).before(InputManagerSystem::Unify),
    );
    app.add_systems(Update, (read_keys, steer).chain().in_set(Phase::Listen))
        .add_systems(Last, release_taps);
}

fn bind_keys(settings: Res<Settings>, mut map: Single<&mut InputMap<Action>>) {
    map.clear();
    for action in Action::all() {
        match settings.key(action) {
            Binding { key, control: true } => {
                map.insert(action, ButtonlikeChord::modified(ModifierKey::Control, key))
            }
            Binding { key, control: false } => map.insert(action, key),
        };
    }
}

/// The input manager sees only which keys are down, so at a low frame rate it would miss a tap.
fn hold_taps(mut keys: ResMut<ButtonInput<KeyCode>>, mut taps: ResMut<Taps>) {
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

fn read_keys(
    actions: Single<&ActionState<Action>>,
    keys: Res<ButtonInput<KeyCode>>,
    settings: Res<Settings>,
    claim: Res<Claim>,
    mut dialog: ResMut<Dialog>,
    mut pace: ResMut<Pace>,
    mut pressed: MessageWriter<Pressed>,
) {
    use KeyCode::{ArrowDown, ArrowLeft, ArrowRight, ArrowUp, Enter, Escape, Space};
    for action in Action::all()
        .filter(|action| actions.pressed(action) && keys.just_pressed(settings.key(*action).key))
    {
        pace.stir();
        let navigates = [ArrowUp, ArrowDown, ArrowLeft, ArrowRight, Enter, Space, Escape]
            .contains(&settings.key(action).key);
        match (action, *claim, *dialog) {
            (_, Claim::All, _) => {}
            (Action::Rulebook, _, Dialog::None) => *dialog = Dialog::Rulebook,
            (Action::Cancel | Action::Rulebook, _, open) if open != Dialog::None => {
                *dialog = Dialog::None;
            }
            (_, Claim::Focus, _) if navigates => {}
            (_, _, Dialog::None) => _ = pressed.write(Pressed(action)),
            (Action::Choose, _, Dialog::Briefing | Dialog::Report) => *dialog = Dialog::None,
            _ => {}
        }
    }
}

/// Moves the cursor and the camera.
fn steer(
    mut pressed: MessageReader<Pressed>,
    actions: Single<&ActionState<Action>>,
    (shown, claim, dialog, time): (Res<Shown>, Res<Claim>, Res<Dialog>, Res<Time<Real>>),
    mut cursor: ResMut<Cursor>,
    mut look: MessageWriter<Look>,
) {
    let Some(map) = shown.scenario.as_ref().map(|scenario| &scenario.map) else { return };
    for &Pressed(action) in pressed.read() {
        let (across, down) = match action {
            Action::Up => (0, -1),
            Action::Down => (0, 1),
            Action::Left => (-1, 0),
            Action::Right => (1, 0),
            _ => {
                let zoom = [
                    (Action::ZoomIn, Look::Zoom(1, None)),
                    (Action::ZoomOut, Look::Zoom(-1, None)),
                    (Action::WholeMap, Look::WholeMap),
                ];
                look.write_batch(
                    zoom.into_iter().filter(|&(key, _)| key == action).map(|(_, look)| look),
                );
                continue;
            }
        };
        let from = cursor
            .0
            .filter(|&hex| map.contains(hex))
            .or(shown.scene.counters.first().map(|counter| counter.hex))
            .unwrap_or(map.survey().first);
        let to = Hex::new(from.column() + across, from.row() + down)
            .filter(|&hex| map.contains(hex))
            .unwrap_or(from);
        cursor.0 = Some(to);
        look.write_batch(Area::around([centre(to)]).map(Look::Follow));
    }
    let held = |action| f32::from(actions.pressed(&action));
    let pan = Vec2::new(
        held(Action::PanLeft) - held(Action::PanRight),
        held(Action::PanUp) - held(Action::PanDown),
    );
    if pan != Vec2::ZERO && *claim != Claim::All && *dialog == Dialog::None {
        look.write(Look::Pan(pan * 700.0 * frame_time(&time)));
    }
}
