//! Tasks that run in parallel, and are heard in order.
//!
//! Each task has a short channel of its own, and the channels wait in a short queue. The oldest
//! task is heard as it speaks; a later one stops when its channel is full. So memory does not grow
//! with the number of tasks or the size of their output. Tasks start in order, which means that the
//! oldest always has a thread.

use std::io;
use std::sync::mpsc::sync_channel;

use rayon::iter::{ParallelBridge, ParallelIterator};
use rayon::{ThreadPoolBuildError, ThreadPoolBuilder};

/// How far the threads may get ahead of a slow task.
const TASKS_PER_JOB: usize = 4;
const MESSAGES_PER_TASK: usize = 32;

/// Performs the tasks and passes all that they send to `hear`, until that fails. A task is also given a
/// function that waits until it is the oldest, so that only one at a time does what takes much memory.
pub fn run<T: Send, M: Send>(
    jobs: usize,
    mut tasks: impl Iterator<Item = T> + Send,
    perform: impl Fn(T, &mut dyn FnMut(M) -> io::Result<()>, &dyn Fn()) -> io::Result<()> + Sync,
    mut hear: impl FnMut(M) -> io::Result<()>,
) -> Result<(), ThreadPoolBuildError> {
    if jobs == 1 {
        // `hear` knows why it stopped.
        let _ = tasks.try_for_each(|task| perform(task, &mut hear, &|| ()));
        return Ok(());
    }
    let (enqueue, queue) = sync_channel(jobs * TASKS_PER_JOB);
    let queued = tasks.map_while(move |task| {
        let (sender, receiver) = sync_channel(MESSAGES_PER_TASK);
        enqueue.send(receiver).ok().map(|()| (task, sender))
    });
    ThreadPoolBuilder::new().num_threads(jobs).build()?.in_place_scope(|scope| {
        scope.spawn(|_| {
            let _ = queued.par_bridge().try_for_each(|(task, sender)| {
                let unheard = |_| io::ErrorKind::BrokenPipe.into();
                // More than its channel holds can only be sent once it is heard.
                let wait = || _ = (0..=MESSAGES_PER_TASK).try_for_each(|_| sender.send(None));
                perform(task, &mut |message| sender.send(Some(message)).map_err(unheard), &wait)
            });
        });
        // Dropping the queue is what stops the threads early.
        let _ = queue.into_iter().flatten().flatten().try_for_each(hear);
    });
    Ok(())
}
