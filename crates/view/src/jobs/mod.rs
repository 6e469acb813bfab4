//! Work that a frame does not wait for.

mod bytes;
#[cfg(target_family = "wasm")]
mod worker;

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, Mutex};

use bevy::prelude::*;
use bevy::tasks::AsyncComputeTaskPool;
use serde::Serialize;
use serde::de::DeserializeOwned;

pub use bytes::Bytes;

/// Long work, put as plain data. A desktop gives it to a thread. A page has none that share its
/// memory, so it posts the work to a worker, which runs its own copy of the program.
pub trait Job: Serialize + DeserializeOwned + Send + 'static {
    /// Each name has a worker of its own, so that a long film does not hold up the opponent.
    #[cfg_attr(not(target_family = "wasm"), expect(dead_code))]
    const NAME: &str;
    type Reply: Serialize + DeserializeOwned + Send + 'static;

    /// It tells `progress` the per cent that is done.
    fn run(self, progress: &dyn Fn(usize)) -> Self::Reply;
}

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

    /// Long work.
    pub fn send<E: Job>(&self, job: E) -> JobHandle<E::Reply> {
        let percent = Arc::<AtomicUsize>::default();
        let (shown, waker) = (percent.clone(), self.clone());
        let progress = move |done| {
            // A frame for each fiftieth leaves the processor to the job.
            if shown.swap(done, Ordering::Relaxed) / 2 != done / 2 {
                waker.wake();
            }
        };
        let (sender, receiver) = channel();
        let jobs = self.clone();
        let reply = move |reply| {
            _ = sender.send(reply);
            jobs.wake();
        };
        #[cfg(target_family = "wasm")]
        worker::send(&job, progress, reply);
        #[cfg(not(target_family = "wasm"))]
        self.spawn(move || reply(job.run(&progress)));
        JobHandle { reply: Mutex::new(receiver), percent }
    }

    /// Short work, on Bevy's task pool. A page has no other thread, and does it between frames.
    pub fn spawn<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> JobHandle<T> {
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
        JobHandle { reply: Mutex::new(receiver), percent: Arc::default() }
    }
}

/// Ends a job that watches a flag. A worker could not see the flag, and so is dismissed.
pub fn abandon<J: Job>(stop: &AtomicBool) {
    stop.store(true, Ordering::Relaxed);
    #[cfg(target_family = "wasm")]
    worker::dismiss(J::NAME);
}

pub struct JobHandle<T> {
    reply: Mutex<Receiver<T>>,
    percent: Arc<AtomicUsize>,
}

impl<T> JobHandle<T> {
    pub fn result(&self) -> Option<T> {
        self.reply.lock().ok()?.try_recv().ok()
    }

    pub fn percent(&self) -> usize {
        self.percent.load(Ordering::Relaxed)
    }
}
