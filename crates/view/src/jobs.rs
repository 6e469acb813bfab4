//! Work that a frame does not wait for.

use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, Mutex};

use bevy::prelude::*;
use bevy::tasks::AsyncComputeTaskPool;

use crate::errand::Errand;

/// Starts jobs, and wakes a sleeping window when one has news.
#[derive(Resource, Clone, Default)]
pub struct Jobs {
    waker: Option<Arc<dyn Fn() + Send + Sync>>,
}

impl Jobs {
    pub fn waking(waker: impl Fn() + Send + Sync + 'static) -> Self {
        Self { waker: Some(Arc::new(waker)) }
    }

    pub fn wake(&self) {
        self.waker.as_ref().inspect(|wake| wake());
    }

    /// Long work. `progress` hears how far it has got.
    pub fn send<E: Errand>(
        &self,
        errand: E,
        progress: impl Fn(usize) + Send + 'static,
    ) -> Job<E::Reply> {
        let (sender, receiver) = channel();
        let jobs = self.clone();
        let reply = move |reply| {
            _ = sender.send(reply);
            jobs.wake();
        };
        #[cfg(target_family = "wasm")]
        crate::page::send(&errand, progress, reply);
        #[cfg(not(target_family = "wasm"))]
        self.spawn(move || reply(errand.run(&progress)));
        Job(Mutex::new(receiver))
    }

    /// Short work, on Bevy's task pool. A page has no other thread, and does it between frames.
    pub fn spawn<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Job<T> {
        // A task's own result is ready only after its last line, which is too late for the frame
        // that this line wakes.
        let (sender, receiver) = channel();
        let jobs = self.clone();
        let task = AsyncComputeTaskPool::get().spawn(async move {
            // Nobody is listening if the screen has closed meanwhile.
            _ = sender.send(work());
            jobs.wake();
        });
        task.detach();
        Job(Mutex::new(receiver))
    }
}

pub struct Job<T>(Mutex<Receiver<T>>);

impl<T> Job<T> {
    pub fn result(&self) -> Option<T> {
        self.0.lock().ok()?.try_recv().ok()
    }
}
