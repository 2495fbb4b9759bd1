//! Fast solvers that outlive an input, so that stale state shows.

use std::any::Any;
use std::cell::RefCell;
use std::thread::LocalKey;

use crate::{MemoryCap, Puzzle, Solver};

/// Enough for every size of Solitaire.
const MOST_KEPT: usize = 56;

struct Used<P: Puzzle> {
    rules: P::Rules,
    memory: MemoryCap,
    fast: P::Fast,
}

/// The solvers of all puzzles, with the latest last.
type Pool = RefCell<Vec<Box<dyn Any>>>;

thread_local! {
    static RECENT: Pool = Pool::default();
    static VETERANS: Pool = Pool::default();
}

/// Puts a question to the solver that last served these rules and this cap.
pub(super) fn ask<P: Puzzle, T>(
    rules: P::Rules,
    memory: MemoryCap,
    question: impl FnOnce(&mut P::Fast) -> T,
) -> T {
    ask_in::<P, T>(&RECENT, rules, memory, question)
}

/// As [`ask`], for callers that use few rules and caps. Their solvers last, and keep their tables.
pub(super) fn ask_veteran<P: Puzzle, T>(
    rules: P::Rules,
    memory: MemoryCap,
    question: impl FnOnce(&mut P::Fast) -> T,
) -> T {
    ask_in::<P, T>(&VETERANS, rules, memory, question)
}

fn ask_in<P: Puzzle, T>(
    pool: &'static LocalKey<Pool>,
    rules: P::Rules,
    memory: MemoryCap,
    question: impl FnOnce(&mut P::Fast) -> T,
) -> T {
    let kept = pool.with_borrow_mut(|kept| {
        let fits = |used: &Used<P>| (used.rules, used.memory) == (rules, memory);
        let index = kept.iter().rposition(|used| used.downcast_ref().is_some_and(fits))?;
        kept.remove(index).downcast().ok()
    });
    let fresh = || Box::new(Used::<P> { rules, memory, fast: P::Fast::new(rules, memory) });
    let mut used = kept.unwrap_or_else(fresh);
    let answer = question(&mut used.fast);
    pool.with_borrow_mut(|kept| {
        if kept.len() == MOST_KEPT {
            kept.remove(0);
        }
        kept.push(used);
    });
    answer
}
