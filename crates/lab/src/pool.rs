//! Doing numbered jobs on a pool of threads, and taking their results in order.

use std::collections::VecDeque;
use std::num::NonZeroUsize;
use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{TryRecvError, sync_channel};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use rayon::{ThreadPoolBuildError, ThreadPoolBuilder};

/// How far each thread may get ahead of the oldest unfinished job. This is what keeps memory flat.
const LEAD: usize = 64;

/// How often a job that is awaited is looked at. To be woken for each would cost its thread as
/// much as a small game does.
const GLANCE: Duration = Duration::from_millis(1);

/// The threads to use where no number is given.
pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZeroUsize::get)
}

/// Each thread has an `S` of its own. Once `stop` is set, or `take` breaks, nothing more is taken,
/// and `work` is shown a flag that tells it to give up.
pub fn in_order<S: Default + Send, T: Send>(
    mut jobs: Range<u64>,
    threads: usize,
    stop: &AtomicBool,
    work: impl Fn(&mut S, u64, &AtomicBool) -> T + Sync,
    mut take: impl FnMut(T) -> ControlFlow<()>,
) -> Result<(), ThreadPoolBuildError> {
    let pool = ThreadPoolBuilder::new().num_threads(threads).build()?;
    let states: Vec<Mutex<S>> = (0..pool.current_num_threads()).map(|_| Mutex::default()).collect();
    let give_up = AtomicBool::new(false);
    let run = |job| {
        let state = &states[rayon::current_thread_index().unwrap_or(0)];
        let mut state = state.lock().unwrap_or_else(PoisonError::into_inner);
        (!give_up.load(Ordering::Relaxed)).then(|| work(&mut state, job, &give_up))
    };
    pool.in_place_scope_fifo(|scope| {
        let start = |job| {
            let (finish, finished) = sync_channel(1);
            let run = &run;
            scope.spawn_fifo(move |_| _ = run(job).map(|result| finish.send(result)));
            finished
        };
        let mut begun: VecDeque<_> = jobs.by_ref().take(states.len() * LEAD).map(start).collect();
        while let Some(oldest) = begun.front().filter(|_| !stop.load(Ordering::Relaxed)) {
            match oldest.try_recv().map(&mut take) {
                Ok(ControlFlow::Continue(())) => {
                    begun.pop_front();
                    begun.extend(jobs.next().map(start));
                }
                Err(TryRecvError::Empty) => std::thread::sleep(GLANCE),
                // A job that sent nothing has panicked, and the scope passes that on.
                Ok(ControlFlow::Break(())) | Err(TryRecvError::Disconnected) => break,
            }
        }
        give_up.store(true, Ordering::Relaxed);
    });
    Ok(())
}
