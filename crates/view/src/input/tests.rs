use bevy::input::ButtonState::{Pressed as Down, Released as Up};
use bevy::prelude::*;

use super::Pressed;
use crate::app::actions::{Action, Binding};
use crate::app::navigation::Launch;
use crate::app::settings::Settings;
use crate::testing::Player;

fn heard(player: &mut Player) -> Vec<Action> {
    let mut messages = player.app.world_mut().resource_mut::<Messages<Pressed>>();
    messages.drain().map(|Pressed(action)| action).collect()
}

fn typing(player: &mut Player, key: KeyCode, sign: char, control: bool) -> Vec<Action> {
    player.tap(Binding { key, control, types: Some(sign) });
    heard(player)
}

#[test]
fn letters_go_by_meaning_and_panning_by_position() {
    let mut player = Player::new(Launch::Menu);
    for (keyboard, key, sign, control, wanted) in [
        ("German", KeyCode::KeyY, 'z', true, Some(Action::Undo)),
        ("German", KeyCode::KeyZ, 'y', true, Some(Action::Redo)),
        ("German", KeyCode::BracketRight, '+', false, Some(Action::ZoomIn)),
        ("French", KeyCode::KeyW, 'z', false, Some(Action::PanUp)),
        ("French", KeyCode::KeyW, 'z', true, Some(Action::Undo)),
        ("French", KeyCode::KeyZ, 'w', true, None),
        ("French", KeyCode::Semicolon, 'm', false, Some(Action::MarchHere)),
        ("Dvorak", KeyCode::KeyD, 'e', false, Some(Action::PanRight)),
        ("Russian", KeyCode::KeyN, 'т', false, Some(Action::NextUnit)),
    ] {
        assert_eq!(
            typing(&mut player, key, sign, control),
            Vec::from_iter(wanted),
            "{keyboard} {sign}"
        );
    }
}

#[test]
fn a_saved_binding_keeps_its_position() {
    let mut player = Player::new(Launch::Menu);
    let saved: Settings = toml::from_str("[keys.undo]\nkey = 'KeyY'\ncontrol = false").unwrap();
    player.app.insert_resource(saved);
    assert_eq!(typing(&mut player, KeyCode::KeyY, 'z', false), [Action::Undo]);
}

#[test]
fn each_stroke_of_a_slow_frame_keeps_its_own_ctrl() {
    let mut player = Player::new(Launch::Menu);
    player.strike(KeyCode::ControlLeft, None, Down);
    player.idle();
    for (key, state) in [
        (KeyCode::KeyZ, Down),
        (KeyCode::KeyZ, Up),
        (KeyCode::KeyZ, Down),
        (KeyCode::KeyZ, Up),
        (KeyCode::ControlLeft, Up),
        (KeyCode::KeyN, Down),
    ] {
        player.strike(key, None, state);
    }
    let frames = (0..5).flat_map(|_| {
        player.idle();
        heard(&mut player)
    });
    assert_eq!(frames.collect::<Vec<_>>(), [Action::Undo, Action::Undo, Action::NextUnit]);
}

#[test]
fn a_rebound_key_works_and_persists_and_damaged_settings_are_set_aside() {
    let mut player = Player::flagship(skedaddle_files::Players::default());
    let files = player.get::<crate::storage::Files>().clone();
    let binding = Action::NextUnit.usual();
    player.app.insert_resource(super::Rebinding(Some(Action::EndTurn)));
    player.tap(binding);
    assert!(player.orders().is_empty(), "the key that is being chosen does nothing yet");
    // The first press only warns of the units that are idle.
    player.tap(binding);
    player.tap(binding);
    assert_eq!(player.orders(), ["end"]);
    assert_eq!(
        player.get::<crate::app::settings::Settings>().key(Action::NextUnit),
        Action::EndTurn.usual()
    );
    assert_eq!(
        crate::app::settings::Settings::load(&files),
        (player.get::<crate::app::settings::Settings>().clone(), None)
    );

    for number in 1..=2 {
        std::fs::write(&files.folders.settings, "speed = fast").unwrap();
        assert!(crate::app::settings::Settings::load(&files).1.is_some());
        assert!(
            files
                .folders
                .settings
                .with_file_name(format!("damaged-settings-{number}.toml"))
                .exists()
        );
    }
}
