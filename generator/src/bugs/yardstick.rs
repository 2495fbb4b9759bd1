//! What the accepted solution needs on a few fixed random cases. Mistakes and budgets are sized by it.

use std::sync::Mutex;

use super::mistakes::Mistake;
use super::search::Spent;
use crate::base::seed::Seed;
use crate::problem::{Bounds, Case, Effort, Problem, keep};

const CASES: usize = 32;
/// What one of them may use.
const BUDGET: Spent = Spent { states: 50_000, work: 2_000_000 };

pub(super) struct Yardstick {
    /// The states that an author makes room for: half of what the worst case needs. A fixed number
    /// would be no mistake under small rules, and too gross a one under large rules.
    pub(super) room: u64,
    /// The mean work of a case.
    pub(super) usual_work: u64,
    /// Whether some case was not solved within the limit.
    pub(super) has_unsolved: bool,
    /// The greatest value that each field of a state took.
    pub(super) greatest_fields: Vec<u8>,
}

impl Yardstick {
    pub(super) fn of(problem: Problem) -> &'static Self {
        static KNOWN: OncePerPuzzle<Yardstick> = OncePerPuzzle::new();
        KNOWN.get(problem, Self::measure)
    }

    /// About what the fast solver needs to find the distance of a fresh case.
    pub(super) fn solving_work(&self) -> u64 {
        self.usual_work / 2
    }

    fn measure(problem: Problem) -> Self {
        let catalogue = problem.catalogue();
        let has_two_ends = catalogue.has_two_ends(problem);
        let mut search = catalogue.searcher(problem, &Mistake::NONE);
        let (mut worst, mut has_unsolved, mut greatest_fields) = (0, false, Vec::new());
        for case in fixed_cases(problem, CASES) {
            let before = search.spent().states;
            let is_unsolved = search.note_fields(&case, BUDGET, &mut greatest_fields) == Ok(None);
            // From one end, an unsolved case says nothing of what the solved ones need.
            if has_two_ends || !is_unsolved {
                worst = worst.max(search.spent().states - before);
            }
            has_unsolved |= is_unsolved;
        }
        let usual_work = search.spent().work / CASES as u64;
        Self { room: worst.div_ceil(2), usual_work, has_unsolved, greatest_fields }
    }
}

/// Random cases that are the same in every run, so that a bug's name always means one program.
pub(super) fn fixed_cases(problem: Problem, count: usize) -> Vec<Case> {
    problem.uniform(count, &mut Seed::new("room").random())
}

/// Something that is worked out once for each puzzle, whatever the subtask and the effort.
pub(super) struct OncePerPuzzle<T: 'static>(Mutex<Vec<(Problem, &'static T)>>);

impl<T> OncePerPuzzle<T> {
    pub(super) const fn new() -> Self {
        Self(Mutex::new(Vec::new()))
    }

    pub(super) fn get(&self, problem: Problem, make: fn(Problem) -> T) -> &'static T {
        let known = || self.0.lock().expect("nothing panics under this lock");
        let is_same = |(own, _): &&(Problem, _)| std::ptr::addr_eq(own.puzzle, problem.puzzle);
        if let Some((_, value)) = known().iter().find(is_same) {
            return value;
        }
        // The lock is not held meanwhile, since the work may run on the threads of others who ask.
        let (bounds, effort) = (keep(Bounds::NONE), Effort::MODEST);
        let value = keep(make(Problem { bounds, effort, allows_unsolved: true, ..problem }));
        known().push((problem, value));
        value
    }
}
