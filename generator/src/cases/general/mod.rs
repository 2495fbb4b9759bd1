//! Drawing and counting the cases of any puzzle, from its choices and its graph alone.
//!
//! A *map* is what a case fixes, and so one graph of states. A *start* is a state of it that can be
//! written as a case and read back. One search of a map gives starts at many distances.

mod anneal;
mod branch;
mod census;
mod edits;
mod forecast;
mod harvest;
mod inventory;
mod layers;
mod listing;
mod maker;
mod measure;
mod mutate;
mod sampler;
mod single;
mod stock;
mod survey;
mod walk;

pub(super) use self::listing::WAYS_OUT;
pub(super) use self::survey::{Surveyor, starts_move, sweep_origin};
use crate::problem::{DISTANCE, Problem};

/// Work is counted in states expanded, moves listed, choices made and bytes read. One core does
/// about so much of it in a second, under rules as plain as the examples'.
pub(super) const WORK_PER_SECOND: u64 = 50_000_000;

/// The sampler and the census of a puzzle that brings none of its own.
pub(super) struct General;

/// The greatest distance that a test may have.
pub(super) fn ceiling(problem: Problem) -> u32 {
    let bound = (*problem.bounds.of(DISTANCE).end()).clamp(0, u32::MAX.into()) as u32;
    problem.limit().filter(|_| problem.needs_solved()).map_or(bound, |limit| limit.min(bound))
}

/// A budget with a part that the first unit of effort buys, and a part that every unit does.
fn budget(problem: Problem, first: u64, each: u64) -> u64 {
    problem.effort.times(first).min(first).saturating_add(problem.effort.times(each))
}
