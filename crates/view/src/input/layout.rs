//! What each key types on the player's keyboard, learnt as it is pressed.

use std::collections::BTreeMap;

use bevy::input::keyboard::Key;
use bevy::prelude::*;

use crate::app::actions::Binding;

#[derive(Resource, Default, Clone, PartialEq)]
pub struct Layout(BTreeMap<KeyCode, char>);

/// The Latin letter or the sign that a key has typed. Keys of other alphabets go by position.
pub fn sign(key: &Key) -> Option<char> {
    let Key::Character(text) = key else { return None };
    let sign = text.parse::<char>().ok().filter(char::is_ascii_graphic)?;
    Some(if sign == '+' { '=' } else { sign.to_ascii_lowercase() })
}

impl Layout {
    pub fn with(&self, key: KeyCode, sign: Option<char>) -> Self {
        let others = self.0.iter().filter(|&(&other, &typed)| other != key && Some(typed) != sign);
        Self(
            others
                .map(|(&other, &typed)| (other, typed))
                .chain(sign.map(|sign| (key, sign)))
                .collect(),
        )
    }

    /// The key that a binding means here, unless its usual one is known to type something else.
    pub fn key(&self, binding: Binding) -> Option<KeyCode> {
        let Some(sign) = binding.types else { return Some(binding.key) };
        let known = self.0.iter().find(|&(_, &typed)| typed == sign).map(|(&key, _)| key);
        known.or((!self.0.contains_key(&binding.key)).then_some(binding.key))
    }
}
