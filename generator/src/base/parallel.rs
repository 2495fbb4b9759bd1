//! Work spread over the threads, with results in the order of the items.
//!
//! rayon's iterators are compiled anew for every closure. Going through one
//! dynamic call keeps the build several times shorter.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

/// The stack of each thread. A setter's rules may keep large arrays on it, or recurse deeply.
pub(crate) const STACK_BYTES: usize = 64 << 20;

/// Maps the items. Each is started in its turn, so put the longest first.
pub(crate) fn map<T: Sync, U: Send>(items: &[T], work: impl Fn(&T) -> U + Sync) -> Vec<U> {
    map_with(items, || (), |(), item| work(item))
}

/// Like [`map`], with scratch memory for each thread. No result may depend on what it holds.
pub(crate) fn map_with<T: Sync, S, U: Send>(
    items: &[T],
    scratch: impl Fn() -> S + Sync,
    work: impl Fn(&mut S, &T) -> U + Sync,
) -> Vec<U> {
    map_on(on_pool, items, scratch, work)
}

/// Like [`map_with`], on threads that belong to no pool. It is for work that others wait for: a
/// thread of the pool could take up, while it waits, a task that waits for this very work.
pub(crate) fn map_apart<T: Sync, S, U: Send>(
    items: &[T],
    scratch: impl Fn() -> S + Sync,
    work: impl Fn(&mut S, &T) -> U + Sync,
) -> Vec<U> {
    map_on(apart, items, scratch, work)
}

fn map_on<T: Sync, S, U: Send>(
    on_threads: fn(usize, &(dyn Fn() + Sync)),
    items: &[T],
    scratch: impl Fn() -> S + Sync,
    work: impl Fn(&mut S, &T) -> U + Sync,
) -> Vec<U> {
    let results: Vec<Mutex<Option<U>>> = items.iter().map(|_| Mutex::new(None)).collect();
    let next = AtomicUsize::new(0);
    on_threads(items.len(), &|| {
        let mut own = None;
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(item) = items.get(index) else { break };
            let result = work(own.get_or_insert_with(&scratch), item);
            *results[index].lock().expect("only this thread has this index") = Some(result);
        }
    });
    let results = results.into_iter().map(|result| result.into_inner().ok().flatten());
    results.map(|result| result.expect("every item was taken")).collect()
}

fn on_pool(most: usize, worker: &(dyn Fn() + Sync)) {
    rayon::scope(|scope| {
        for _ in 1..rayon::current_num_threads().min(most) {
            scope.spawn(|_| worker());
        }
        worker();
    });
}

/// Runs `worker` on this thread and on new ones, `most` at most. A panic reaches the caller.
pub(crate) fn apart(most: usize, worker: &(dyn Fn() + Sync)) {
    std::thread::scope(|scope| {
        // If the system refuses a thread, the others do its share.
        let builder = || std::thread::Builder::new().stack_size(STACK_BYTES);
        let spawn = |_| builder().spawn_scoped(scope, worker);
        let others: Vec<_> = (1..rayon::current_num_threads().min(most)).flat_map(spawn).collect();
        worker();
        for other in others {
            other.join().unwrap_or_else(|payload| std::panic::resume_unwind(payload));
        }
    });
}
