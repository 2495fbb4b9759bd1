//! The fast solver.
//!
//! Near cases of four pieces are settled by a search over jumps alone. All others, and every list
//! of moves, come from a best-first search on bitboards. Both prune by relaxed puzzles.

mod axis;
mod jumps;
mod labelled_axis;
mod search;

use self::axis::Axis;
use self::jumps::Jumps;
use self::search::Search;
use super::{Case, Move, Position, Rules, Solitaire};
use crate::{MemoryCap, Outcome, OverBudget, Puzzle, Solver, Square, Verdict};

/// The tuned solver. It builds its tables as cases need them.
#[derive(Debug)]
pub struct Fast {
    rules: Rules,
    axis: Axis,
    search: Search,
    jumps: Jumps,
    work: usize,
}

/// A position as a bit for each piece, at `8 * row + column`, with its two shadows.
#[derive(Clone, Copy, Debug)]
struct Packed {
    bits: u64,
    rows: u16,
    columns: u16,
}

impl Packed {
    #[inline]
    fn new(position: &Position) -> Self {
        let (mut bits, mut rows, mut columns) = (0, 0, 0);
        for square in position.pieces() {
            bits |= 1 << (8 * square.row + square.column);
            rows += 1 << (4 * square.row);
            columns += 1 << (4 * square.column);
        }
        Self { bits, rows: axis::rank(rows), columns: axis::rank(columns) }
    }
}

fn square_of(bit: u64) -> Square {
    let index = bit.trailing_zeros() as u8;
    Square::new(index / 8, index % 8)
}

impl Fast {
    fn best_first(&mut self, case: &Case, limit: Option<u32>) -> Outcome<u32> {
        let (start, goal) = self.ends(case);
        self.search.run(&self.axis, start, goal, limit.unwrap_or(u32::MAX))
    }

    fn ends(&mut self, case: &Case) -> (Packed, Packed) {
        self.rules.assert_fits(&case.start());
        let (start, goal) = (Packed::new(&case.start()), Packed::new(&case.goal()));
        self.axis.prepare([goal.rows, goal.columns]);
        (start, goal)
    }

    /// How many positions the last call of `distance` went through: a measure of work.
    #[doc(hidden)]
    pub fn states_searched(&self) -> usize {
        self.work
    }

    /// The bound that prunes the search, for the property that it never exceeds the distance.
    #[cfg(feature = "fuzzing")]
    #[doc(hidden)]
    pub fn lower_bound(&mut self, case: &Case) -> u32 {
        let (start, goal) = self.ends(case);
        let named = self.jumps.ask(case).map_or(0, |question| question.lower_bound());
        search::lower_bound(&self.axis, start, goal).max(named)
    }
}

impl Solver<Solitaire> for Fast {
    fn new(rules: Rules, memory: MemoryCap) -> Self {
        Self {
            rules,
            axis: Axis::new(rules),
            search: Search::new(memory),
            jumps: Jumps::new(rules.side()),
            work: 0,
        }
    }

    fn rules(&self) -> Rules {
        self.rules
    }

    fn solve(&mut self, case: &Case, limit: Option<u32>) -> Outcome<Vec<Move>> {
        self.best_first(case, limit).map(|_| {
            let path = self.search.path();
            let pairs = path.iter().zip(&path[1..]);
            pairs
                .map(|(before, after)| Move {
                    from: square_of(before & !after),
                    to: square_of(after & !before),
                })
                .collect()
        })
    }

    fn distance(&mut self, case: &Case, limit: Option<u32>) -> Outcome<u32> {
        self.rules.assert_fits(&case.start());
        self.work = 0;
        if let Some(mut question) = self.jumps.ask(case) {
            let outcome = question.distance(limit.unwrap_or(u32::MAX));
            self.work = question.visits;
            if let Some(outcome) = outcome {
                return outcome;
            }
        }
        let outcome = self.best_first(case, limit);
        self.work += self.search.stored();
        outcome
    }

    fn verdict(&mut self, case: &Case) -> Result<Verdict, OverBudget> {
        self.rules.assert_fits(&case.start());
        // Steps alone take identical pieces to any position, so without a limit all are within.
        let Some(limit) = self.rules.limit() else {
            return Ok(Solitaire::verdict(self.rules, Some(0)));
        };
        let distance = match self.jumps.ask(case).and_then(|mut question| question.is_within(limit))
        {
            Some(is_within) => is_within.then_some(limit),
            None => self.best_first(case, Some(limit)).found()?,
        };
        Ok(Solitaire::verdict(self.rules, distance))
    }
}
