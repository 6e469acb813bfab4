//! Keystrokes, handed to the input manager one a frame.
//!
//! It sees only which keys are down. At a low frame rate it would miss a tap, take two for one, and
//! lose the Ctrl of a chord that ended within the frame.

use std::collections::VecDeque;

use bevy::input::keyboard::KeyboardInput;
use bevy::prelude::*;

use super::layout::{Layout, sign};
use crate::app::frame::Redraw;
use crate::app::system::has_command_key;

#[derive(Debug, Clone, Copy)]
pub struct Stroke {
    pub key: KeyCode,
    pub types: Option<char>,
    pub control: bool,
}

#[derive(Resource, Default)]
pub struct Strokes {
    /// This frame's.
    pub now: Option<Stroke>,
    waiting: VecDeque<Stroke>,
    /// The keyboard as it really is, while a stroke is being staged or since the last frame.
    real: ButtonInput<KeyCode>,
}

fn is_control(key: KeyCode) -> bool {
    use KeyCode::{ControlLeft, ControlRight, SuperLeft, SuperRight};
    matches!(key, ControlLeft | ControlRight)
        || (matches!(key, SuperLeft | SuperRight) && has_command_key())
}

fn is_modifier(key: KeyCode) -> bool {
    use KeyCode::{AltLeft, AltRight, ShiftLeft, ShiftRight, SuperLeft, SuperRight};
    is_control(key)
        || matches!(key, AltLeft | AltRight | ShiftLeft | ShiftRight | SuperLeft | SuperRight)
}

/// Makes the keyboard look as it did at the next stroke.
pub fn stage(
    mut events: MessageReader<KeyboardInput>,
    mut strokes: ResMut<Strokes>,
    mut keys: ResMut<ButtonInput<KeyCode>>,
    mut layout: ResMut<Layout>,
    mut redraw: ResMut<Redraw>,
) {
    let mut control = strokes.real.get_pressed().copied().any(is_control);
    for event in events.read().filter(|event| !event.repeat) {
        let key = event.key_code;
        if is_control(key) {
            control = event.state.is_pressed();
            // A Mac's browser does not tell of a key that was let go while Cmd was down.
            if !control && has_command_key() {
                keys.release_all();
            }
        } else if event.state.is_pressed() && !is_modifier(key) {
            // Windows reports AltGr as Ctrl and Alt.
            let control = control && !keys.pressed(KeyCode::AltRight);
            strokes.waiting.push_back(Stroke { key, types: sign(&event.logical_key), control });
        }
    }
    strokes.real = keys.clone();
    strokes.now = strokes.waiting.pop_front();
    let Some(Stroke { key, types, control }) = strokes.now else { return };
    let learnt = layout.with(key, types);
    layout.set_if_neq(learnt);
    keys.reset_all();
    for key in control.then_some(KeyCode::ControlLeft).into_iter().chain([key]) {
        keys.press(key);
    }
    redraw.request();
}

/// Puts it back, once the input manager has looked.
pub fn unstage(strokes: Res<Strokes>, mut keys: ResMut<ButtonInput<KeyCode>>) {
    if strokes.now.is_some() {
        keys.clone_from(&strokes.real);
    }
}
