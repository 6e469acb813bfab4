//! A player's commands, held while the answer to his last order is on its way. Each is then
//! judged on the position that he would have had at one screen.

use std::collections::VecDeque;

use bevy::prelude::Resource;

#[derive(Resource)]
pub struct Held<C: Send + Sync + 'static>(VecDeque<C>);

impl<C: Send + Sync> Default for Held<C> {
    fn default() -> Self {
        Self(VecDeque::new())
    }
}

impl<C: Send + Sync> Held<C> {
    pub fn add(&mut self, commands: impl IntoIterator<Item = C>) {
        self.0.extend(commands);
    }

    /// One that follows from the last.
    pub fn put_first(&mut self, command: C) {
        self.0.push_front(command);
    }

    pub fn next(&mut self, must_wait: bool) -> Option<C> {
        self.0.pop_front_if(|_| !must_wait)
    }

    /// They rested on an order that has been refused.
    pub fn clear(&mut self) {
        self.0.clear();
    }
}
