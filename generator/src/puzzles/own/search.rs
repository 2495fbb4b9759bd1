//! The engine's two solvers, behind the trait of any search.

use hardcase::Outcome;
use hardcase::engine::raw::{Fast, Reference, Solution};

use super::case::OwnCase;
use crate::problem::{Case, Move, Search};

pub(super) fn moves(solution: Solution) -> Vec<Move> {
    solution.steps.iter().map(|step| Move { code: step.index, cost: step.cost }).collect()
}

macro_rules! search {
    ($solver:ty) => {
        impl Search for $solver {
            fn solve(&mut self, case: &Case, limit: Option<u32>) -> Outcome<Vec<Move>> {
                let found = <$solver>::solve(self, &OwnCase::of(case).instance, limit);
                self.outcome(found).map(moves)
            }

            fn distance(&mut self, case: &Case, limit: Option<u32>) -> Outcome<u32> {
                let found = <$solver>::distance(self, &OwnCase::of(case).instance, limit);
                self.outcome(found)
            }
        }
    };
}

search!(Fast);
search!(Reference);
