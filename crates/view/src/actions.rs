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
    PageUp: PageUp false "Scroll a sheet up",
    PageDown: PageDown false "Scroll a sheet down",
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
