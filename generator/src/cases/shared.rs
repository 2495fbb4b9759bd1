//! Costly work that is done once in a process, however many callers ask for it.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex, OnceLock};

use crate::base::seed::Seed;
use crate::problem::Problem;

/// A command needs a few results for each subtask. Only a fuzzer or a test suite meets more.
const MOST_KEPT: usize = 128;

/// Results by the problem and the seed that they depend on.
pub(crate) struct Shared<T>(LazyLock<Mutex<HashMap<String, Slot<T>>>>);

/// A result that one thread computes while others wait for it.
type Slot<T> = Arc<OnceLock<Arc<T>>>;

impl<T> Shared<T> {
    pub(crate) const fn new() -> Self {
        Self(LazyLock::new(Mutex::default))
    }

    /// The result for this problem, from `make` the first time.
    ///
    /// Other callers wait meanwhile, so `make` must keep off the thread pool, and use
    /// [`map_apart`](crate::base::parallel::map_apart).
    pub(crate) fn get(
        &self,
        problem: Problem,
        seed: Option<Seed>,
        make: impl FnOnce() -> T,
    ) -> Arc<T> {
        let Problem { puzzle, bounds, allows_unsolved, terminator, memory, effort, .. } = problem;
        // A puzzle is never freed, so its address names it.
        let puzzle = std::ptr::from_ref(puzzle).cast::<()>();
        let key = (puzzle, bounds, allows_unsolved, terminator, memory, effort, seed);
        self.named(format!("{key:?}"), make)
    }

    /// As [`get`](Self::get), under a key that holds all that the result depends on.
    pub(crate) fn named(&self, key: String, make: impl FnOnce() -> T) -> Arc<T> {
        let cell = {
            let mut kept = self.0.lock().expect("nothing panics under this lock");
            if kept.len() >= MOST_KEPT && !kept.contains_key(&key) {
                kept.clear();
            }
            Arc::clone(kept.entry(key).or_default())
        };
        Arc::clone(cell.get_or_init(|| Arc::new(make())))
    }
}
