//! A built-in puzzle's tuned sampler, behind the trait of any sampler.

use anyhow::Result;

use super::{BuiltIn, Variant};
use crate::base::seed::{Random, Seed};
use crate::cases::census;
use crate::cases::sampling::{Hardest, Sampler};
use crate::problem::{Case, Problem};

/// [`Sampler`] in a puzzle's own types. That trait says what each method does.
pub(crate) trait Sampling: BuiltIn {
    const STATES: &'static str;

    fn uniform(rules: Self::Rules, random: &mut Random) -> Self::Case;

    fn shuffled(rules: Self::Rules, case: &Self::Case, random: &mut Random) -> Self::Case;

    fn search(
        problem: Variant<Self>,
        distance: Option<u32>,
        count: usize,
        seed: Seed,
    ) -> Result<Vec<Self::Case>>;

    fn search_longer(_: Variant<Self>, _distance: u32, _count: usize, _: Seed) -> Vec<Self::Case> {
        Vec::new()
    }

    fn farthest(problem: Variant<Self>, count: usize, seed: Seed)
    -> Result<(u32, Vec<Self::Case>)>;

    fn far_cases(problem: Variant<Self>, count: usize, seed: Seed) -> Result<Vec<Self::Case>>;

    fn states(problem: Variant<Self>, case: &Self::Case) -> Result<u64>;

    fn costliest(problem: Variant<Self>, count: usize, seed: Seed) -> Result<Vec<Self::Case>>;

    fn count_unsolvable(problem: Variant<Self>) -> Option<u64>;

    fn distances_at_once(_: Variant<Self>, _: &[Self::Case], _distance: u32) -> Option<Vec<u32>> {
        None
    }

    fn size(_: &Self::Case) -> usize {
        0
    }

    fn smaller(_: Self::Rules, _: &Self::Case) -> Vec<Self::Case> {
        Vec::new()
    }

    fn varied(_: Self::Rules, _: &Self::Case, _: &mut Random) -> Option<Self::Case> {
        None
    }
}

impl<P: Sampling> Sampler for P {
    fn states_counted(&self) -> &'static str {
        P::STATES
    }

    fn uniform(&self, problem: Problem, count: usize, random: &mut Random) -> Vec<Case> {
        let rules = P::rules_of(problem);
        (0..count).map(|_| P::case(<P as Sampling>::uniform(rules, random))).collect()
    }

    fn shuffled(&self, problem: Problem, case: &Case, random: &mut Random) -> Case {
        P::case(<P as Sampling>::shuffled(P::rules_of(problem), P::typed(case), random))
    }

    fn at_distance(
        &self,
        problem: Problem,
        distance: Option<u32>,
        count: usize,
        seed: Seed,
    ) -> Result<Vec<Case>> {
        P::search(Variant::of(problem), distance, count, seed).map(P::cases)
    }

    fn search_longer(
        &self,
        problem: Problem,
        distance: Option<u32>,
        count: usize,
        seed: Seed,
    ) -> Vec<Case> {
        let search = |at| <P as Sampling>::search_longer(Variant::of(problem), at, count, seed);
        P::cases(distance.map(search).unwrap_or_default())
    }

    fn farthest(
        &self,
        problem: Problem,
        count: usize,
        seed: Seed,
    ) -> Result<Option<(Hardest, Vec<Case>)>> {
        let Some(tally) = census::known(problem) else {
            let (distance, cases) = <P as Sampling>::farthest(Variant::of(problem), count, seed)?;
            return Ok(Some((Hardest { distance, is_proven: false }, P::cases(cases))));
        };
        let Some(distance) = tally.hardest() else { return Ok(None) };
        let cases = problem.at_distance(Some(distance), count, seed)?;
        Ok(Some((Hardest { distance, is_proven: true }, cases)))
    }

    fn far_cases(&self, problem: Problem, count: usize, seed: Seed) -> Result<Vec<Case>> {
        <P as Sampling>::far_cases(Variant::of(problem), count, seed).map(P::cases)
    }

    fn states(&self, problem: Problem, case: &Case) -> Result<u64> {
        <P as Sampling>::states(Variant::of(problem), P::typed(case))
    }

    fn costliest(&self, problem: Problem, count: usize, seed: Seed) -> Result<Vec<Case>> {
        <P as Sampling>::costliest(Variant::of(problem), count, seed).map(P::cases)
    }

    fn count_at(&self, problem: Problem, distance: Option<u32>) -> Option<u64> {
        match distance {
            Some(at) => Some(problem.whole_space()?.get(at as usize).copied().unwrap_or(0)),
            None => P::count_unsolvable(Variant::of(problem)),
        }
    }

    fn distances_at_once(
        &self,
        problem: Problem,
        cases: &[Case],
        distance: u32,
    ) -> Option<Vec<u32>> {
        let cases: Vec<_> = cases.iter().map(P::typed).cloned().collect();
        <P as Sampling>::distances_at_once(Variant::of(problem), &cases, distance)
    }

    fn size(&self, _: Problem, case: &Case) -> usize {
        <P as Sampling>::size(P::typed(case))
    }

    fn smaller(&self, problem: Problem, case: &Case) -> Vec<Case> {
        P::cases(<P as Sampling>::smaller(P::rules_of(problem), P::typed(case)))
    }

    fn varied(&self, problem: Problem, case: &Case, random: &mut Random) -> Option<Case> {
        <P as Sampling>::varied(P::rules_of(problem), P::typed(case), random).map(P::case)
    }
}
