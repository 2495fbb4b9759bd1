//! A built-in puzzle's sampler under a subtask: it draws under the tightest rules that hold the
//! subtask, drops what breaks a bound, and climbs toward the bounds where too little is left.

use std::collections::BTreeSet;

use anyhow::Result;

use super::climb::{At, Climb};
use super::gauge::Gauge;
use super::{Hardest, Sampler};
use crate::base::seed::{Random, Seed};
use crate::cases::general::{WORK_PER_SECOND, ceiling};
use crate::problem::{Bounds, CASES, Case, DISTANCE, Problem};

/// So many times more cases are drawn where the first lot falls short.
const SPARES: usize = 6;
/// Uniform draws give up after so many cases that break a bound, for each unit of effort and for
/// each case that kept them all.
const PATIENCE: (u64, u64) = (1000, 100);
const CLIMBING_WORK: u64 = WORK_PER_SECOND / 10;

pub(super) struct Narrowing;

/// Whether the subtask bounds anything that a case has before it is solved.
pub(super) fn has_bounded_quantities(problem: Problem) -> bool {
    problem.bounds.names().any(|name| name != DISTANCE && name != CASES)
}

/// The problem without a subtask, under the tightest rules that hold it.
fn loose(problem: Problem) -> Problem {
    let narrowed = has_bounded_quantities(problem).then(|| problem.puzzle.narrowed(problem.bounds));
    let puzzle = narrowed.flatten().unwrap_or(problem.puzzle);
    Problem { puzzle, bounds: Bounds::NONE, allows_unsolved: true, ..problem }
}

fn admitted(problem: Problem, mut cases: Vec<Case>, count: usize) -> Vec<Case> {
    let mut seen = BTreeSet::new();
    cases.retain(|case| problem.admit(case).is_ok() && seen.insert(case.canonical()));
    cases.truncate(count);
    cases
}

/// By how much a case's quantities miss their bounds, in all.
fn excess(problem: Problem, case: &Case) -> i64 {
    let missed = problem.puzzle.quantities(case).into_iter().map(|quantity| {
        let (least, most) = problem.bounds.of(&quantity.name).into_inner();
        least.saturating_sub(quantity.value).max(quantity.value.saturating_sub(most)).max(0)
    });
    missed.fold(0, i64::saturating_add)
}

impl Sampler for Narrowing {
    fn states_counted(&self) -> &'static str {
        "states"
    }

    fn uniform(&self, problem: Problem, count: usize, random: &mut Random) -> Vec<Case> {
        let (loose, mut cases) = (loose(problem), Vec::new());
        let mut patience = problem.effort.times(PATIENCE.0).max(PATIENCE.1);
        while cases.len() < count && patience > 0 {
            let mut drawn = loose.uniform(count - cases.len(), random);
            let all = drawn.len().max(1) as u64;
            drawn.retain(|case| problem.admit(case).is_ok());
            patience = (patience + PATIENCE.1 * drawn.len() as u64).saturating_sub(all);
            cases.extend(drawn);
        }
        cases
    }

    fn shuffled(&self, problem: Problem, case: &Case, random: &mut Random) -> Case {
        loose(problem).shuffled(case, random)
    }

    fn at_distance(
        &self,
        problem: Problem,
        distance: Option<u32>,
        count: usize,
        seed: Seed,
    ) -> Result<Vec<Case>> {
        let loose = loose(problem);
        let mut drawn = loose.at_distance(distance, count, seed)?;
        let is_short = |drawn: &[Case]| admitted(problem, drawn.to_vec(), count).len() < count;
        // If the looser rules have no more than these, neither has the subtask.
        if drawn.len() == count && is_short(&drawn) {
            let spares = count.saturating_add(2).saturating_mul(SPARES);
            drawn.extend(loose.at_distance(distance, spares, seed.child("spares"))?);
            if is_short(&drawn) {
                let score = |case: &Case, _: &mut Gauge| Some(-excess(problem, case));
                let (at, budget) = (
                    distance.map_or(At::Unsolvable, At::Distance),
                    problem.effort.times(CLIMBING_WORK),
                );
                let climb = Climb { problem: loose, at, score: &score, count, enough: 0, budget };
                let climbed =
                    climb.run(drawn.clone(), Vec::new(), &mut seed.child("climb").random());
                drawn.extend(climbed.into_iter().map(|(_, case)| case));
            }
        }
        Ok(admitted(problem, drawn, count))
    }

    fn search_longer(
        &self,
        problem: Problem,
        distance: Option<u32>,
        count: usize,
        seed: Seed,
    ) -> Vec<Case> {
        let loose = loose(problem);
        admitted(problem, loose.sampler().search_longer(loose, distance, count, seed), count)
    }

    fn farthest(
        &self,
        problem: Problem,
        count: usize,
        seed: Seed,
    ) -> Result<Option<(Hardest, Vec<Case>)>> {
        let Some(above) = loose(problem).hardest(seed)? else { return Ok(None) };
        let top = above.distance.min(ceiling(problem));
        let first = |distance| {
            self.at_distance(
                problem,
                Some(distance),
                1,
                seed.root().child(format_args!("top {distance}")),
            )
        };
        // Near distances are the easier to find, so the greatest that has a case is found by halving.
        let (mut found, mut low, mut high, mut next) = (None, 0, top, top);
        loop {
            match first(next)?.pop() {
                Some(case) => (found, low) = (Some((next, case)), next + 1),
                None if next == 0 => break,
                None => high = next - 1,
            }
            if low > high {
                break;
            }
            next = high - (high - low) / 2;
        }
        let Some((distance, case)) = found else { return Ok(None) };
        let mut cases = problem.at_distance(Some(distance), count, seed)?;
        cases.push(case);
        let is_proven = distance == top && (above.is_proven || top == ceiling(problem));
        Ok(Some((Hardest { distance, is_proven }, admitted(problem, cases, count))))
    }

    fn distances_met(&self, problem: Problem, seed: Seed) -> Result<Vec<u32>> {
        let top = problem.hardest(seed)?.map(|hardest| hardest.distance);
        let mut met = loose(problem).distances_met(seed)?;
        met.retain(|&distance| Some(distance) <= top);
        Ok(met)
    }

    fn count_at(&self, problem: Problem, distance: Option<u32>) -> Option<u64> {
        loose(problem)
            .count_at(distance)
            .filter(|&count| count == 0 || !has_bounded_quantities(problem))
    }

    fn far_cases(&self, problem: Problem, count: usize, seed: Seed) -> Result<Vec<Case>> {
        let mut cases = problem.farthest(1, seed)?.map_or(Vec::new(), |(_, cases)| cases);
        if !problem.needs_solved() {
            cases.extend(loose(problem).far_cases(count, seed)?);
        }
        if admitted(problem, cases.clone(), count).len() < count.div_ceil(2) {
            cases.extend(problem.spread_far(count, seed)?);
        }
        Ok(admitted(problem, cases, count))
    }

    fn states(&self, problem: Problem, case: &Case) -> Result<u64> {
        loose(problem).states(case)
    }

    fn costliest(&self, problem: Problem, count: usize, seed: Seed) -> Result<Vec<Case>> {
        if !problem.needs_solved() {
            return Ok(admitted(problem, loose(problem).costliest(2 * count, seed)?, count));
        }
        // A search ends at the goal, so the costliest cases are among the farthest.
        let far = problem.farthest(SPARES * count, seed)?.map_or(Vec::new(), |(_, cases)| cases);
        let mut priced = far
            .into_iter()
            .map(|case| Ok((problem.states(&case)?, case)))
            .collect::<Result<Vec<_>>>()?;
        priced.sort_by_key(|&(states, _)| std::cmp::Reverse(states));
        Ok(priced.into_iter().take(count).map(|(_, case)| case).collect())
    }

    fn size(&self, problem: Problem, case: &Case) -> usize {
        problem.own::<dyn Sampler>().map_or(0, |own| own.size(problem, case))
    }

    fn smaller(&self, problem: Problem, case: &Case) -> Vec<Case> {
        let cases = problem.own::<dyn Sampler>().map(|own| own.smaller(problem, case));
        admitted(problem, cases.unwrap_or_default(), usize::MAX)
    }

    fn varied(&self, problem: Problem, case: &Case, random: &mut Random) -> Option<Case> {
        let varied = problem.own::<dyn Sampler>()?.varied(problem, case, random);
        varied.filter(|case| problem.admit(case).is_ok())
    }
}
