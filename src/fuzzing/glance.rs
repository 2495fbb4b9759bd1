//! A check of the fast solver that costs a hundredth of the full one.
//!
//! Most of the full check's time goes on the reference and on making solvers. A rare fault needs
//! many cases more than it needs those, so the fuzzers spend half of their time here.

use std::hash::BuildHasher;

use arbitrary::{Arbitrary, Result, Unstructured};
use rustc_hash::FxBuildHasher;

use super::solvers::{BRIEF, check_bounds_along, check_surroundings};
use super::{Fuzzed, Trial, check_solvers, used};
use crate::{Outcome, Solver};

/// One input in so many gets the full check.
const FULL_ONE_IN: u64 = 64;
/// How many cases a glance tries, its own included.
const SURROUNDINGS: usize = 6;

/// A trial, and whether it gets the full check.
#[derive(Clone, Debug)]
pub struct Audit<P: Fuzzed> {
    trial: Trial<P>,
    is_full: bool,
}

impl<'a, P: Fuzzed> Arbitrary<'a> for Audit<P> {
    /// The choice takes no byte, but follows from all of them. The fuzzer keeps the inputs that
    /// reach the most code, so with a byte to decide, nearly all would get the full check.
    fn arbitrary(bytes: &mut Unstructured<'a>) -> Result<Self> {
        let all = bytes.peek_bytes(bytes.len()).unwrap_or_default();
        let is_full = FxBuildHasher.hash_one(all).is_multiple_of(FULL_ONE_IN);
        Ok(Self { trial: Trial::with_at_most(if is_full { 3 } else { 1 }, bytes)?, is_full })
    }
}

/// Runs [`check_solvers`] on some inputs, and only glances at the others: the fast solver's moves
/// must replay, and agree with its distances, its bounds and its answers for cases nearby.
pub fn check_audit<P: Fuzzed>(Audit { trial, is_full }: &Audit<P>) {
    if *is_full {
        return check_solvers(trial);
    }
    let case = &trial.cases[0];
    used::ask_veteran::<P, _>(P::with_limit(trial.rules, None), BRIEF, |fast| {
        if let Outcome::Solved(moves) = fast.solve(case, None) {
            check_bounds_along::<P>(fast, case, &moves);
            check_surroundings::<P>(fast, case, moves.len() as u32, SURROUNDINGS);
        }
    });
}
