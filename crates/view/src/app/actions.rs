//! What the keys can do, and the key that each action usually has.

use std::fmt;

use bevy::prelude::*;
use leafwing_input_manager::Actionlike;
use serde::{Deserialize, Serialize};
use strum::EnumIter;

/// Declares the actions, each with its usual key and what the settings call it.
macro_rules! actions {
    ($($action:ident: $key:ident $control:literal $label:literal,)*) => {
        #[derive(Actionlike, Reflect, EnumIter, Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[reflect(no_auto_register)]
        #[serde(rename_all = "snake_case")]
        pub enum Action { $($action),* }

        impl Action {
            pub fn usual(self) -> Binding {
                let (key, control) = match self { $(Self::$action => (KeyCode::$key, $control)),* };
                Binding { key, control, types: english(key).filter(|_| !self.pans()) }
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
    Pane: KeyP false "Orders, dispatches, army",
    Mute: KeyQ false "Sound on or off",
    Rulebook: F1 false "Rulebook",
    PageUp: PageUp false "Scroll a sheet up",
    PageDown: PageDown false "Scroll a sheet down",
}

impl Action {
    /// The keys that pan lie together under one hand, whatever they type.
    pub fn pans(self) -> bool {
        matches!(self, Self::PanUp | Self::PanDown | Self::PanLeft | Self::PanRight)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Binding {
    /// A position on the keyboard.
    pub key: KeyCode,
    pub control: bool,
    /// If it is given, the binding is to whichever key types this.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub types: Option<char>,
}

impl Binding {
    /// Whether one keystroke would mean both.
    pub fn clashes(self, other: Self) -> bool {
        let signs = self.types.zip(other.types);
        self.control == other.control && signs.map_or(self.key == other.key, |(a, b)| a == b)
    }
}

/// What a key types on an English keyboard.
fn english(key: KeyCode) -> Option<char> {
    use KeyCode::{BracketLeft, BracketRight, Comma, Equal, Minus, Period};
    let signs = [
        (BracketLeft, '['),
        (BracketRight, ']'),
        (Comma, ','),
        (Period, '.'),
        (Equal, '='),
        (Minus, '-'),
    ];
    let name = format!("{key:?}").to_lowercase();
    let letter = ["key", "digit"].iter().find_map(|prefix| name.strip_prefix(prefix)?.parse().ok());
    letter.or(signs.into_iter().find(|&(own, _)| own == key).map(|(_, sign)| sign))
}

impl fmt::Display for Binding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.control {
            f.write_str(if super::system::has_command_key() { "Cmd+" } else { "Ctrl+" })?;
        }
        match self.types.or_else(|| english(self.key)) {
            Some(sign) => sign.to_ascii_uppercase().fmt(f),
            None if self.key == KeyCode::Escape => f.write_str("Esc"),
            None => f.write_str(format!("{:?}", self.key).trim_start_matches("Arrow")),
        }
    }
}
