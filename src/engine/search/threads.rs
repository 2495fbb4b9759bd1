//! Sharing one large search between threads.
//!
//! The threads last only as long as one step, and belong to no pool. So a caller may hold a lock,
//! or be a pool's worker itself, without being handed other work while it waits.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{LazyLock, Mutex, PoisonError};
use std::thread;

use super::meter::BATCH;

/// As much as a main thread has, since the rules may count on it.
const STACK_BYTES: usize = 8 << 20;
/// The states in one job of [`select`]. It is enough to be worth starting a thread.
const JOB_STATES: usize = 1 << 16;

static THREADS: AtomicUsize = AtomicUsize::new(0);

/// Sets how many threads one large search may use, which changes none of its results. With 0, the
/// default, it uses every core.
pub fn set_threads(threads: usize) {
    THREADS.store(threads, Ordering::Relaxed);
}

fn count() -> usize {
    // Asking the system reads files, and every step of a search asks.
    static CORES: LazyLock<usize> =
        LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));
    match THREADS.load(Ordering::Relaxed) {
        0 => *CORES,
        threads => threads,
    }
}

/// Does each job once, with scratch memory that belongs to the thread.
pub(super) fn share<J, S: Default>(
    jobs: impl ExactSizeIterator<Item = J> + Send,
    work: impl Fn(&mut S, J) + Sync,
) {
    let threads = count().min(jobs.len());
    let jobs = Mutex::new(jobs);
    let next = || jobs.lock().unwrap_or_else(PoisonError::into_inner).next();
    run(threads, &|| {
        let mut scratch = S::default();
        while let Some(job) = next() {
            work(&mut scratch, job);
        }
    });
}

fn run(threads: usize, worker: &(dyn Fn() + Sync)) {
    thread::scope(|scope| {
        // If the system refuses a thread, the others do its share.
        let spawn = |_| thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, worker);
        let others: Vec<_> = (1..threads).flat_map(spawn).collect();
        worker();
        for other in others {
            other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        }
    });
}

/// Appends to `chosen` the states that `choose` appends, which sees them a batch at a time and in
/// order. It gives the sum of what `choose` returns.
#[inline]
pub(super) fn select<S: Default>(
    (states, width): (&[u8], usize),
    scratch: &mut S,
    chosen: &mut Vec<u8>,
    choose: impl Fn(&mut S, &[u8], &mut Vec<u8>) -> usize + Sync,
) -> usize {
    let job = |scratch: &mut S, states: &[u8], chosen: &mut Vec<u8>| -> usize {
        states.chunks(BATCH * width).map(|batch| choose(scratch, batch, chosen)).sum()
    };
    if states.len() <= JOB_STATES * width {
        return job(scratch, states, chosen);
    }
    let parts = states.chunks(JOB_STATES * width);
    let mut results = vec![(Vec::new(), 0); parts.len()];
    share(parts.zip(&mut results), |scratch, (part, (chosen, sum))| {
        *sum = job(scratch, part, chosen);
    });
    results.iter().for_each(|(part, _)| chosen.extend_from_slice(part));
    results.iter().map(|(_, sum)| sum).sum()
}
