//! Which of some tests reject each mutant: within a budget, or for certain.

use anyhow::Result;

use super::Fate;
use super::ledger::{Ledger, Order, Outcome, SERVERS};
use crate::problem::Solved;

/// The kills after which a mutant leaves the rest of a round's budget to others. Most mutants fail
/// nearly any test, so the first rounds are over quickly and the last have few takers.
const KILLS_BY_ROUND: [usize; 5] = [2, 32, 8, 3, 1];
/// A mutant that was stopped so often will be stopped by any set.
pub(super) const MOST_STOPS: usize = 3;
/// The part of a budget that probes may take, and the part that one of them may.
const PROBES_PART: u64 = 3;
const PROBE_PART: u64 = 12;
/// The mutants that one server runs.
const ORDERS_PER_SERVER: usize = 12;
/// The most cases of a test that a hunt makes.
pub(super) const LONGEST_HUNTED: usize = 4;
/// An original that needs more work than this for a test is past any judge's patience.
const MOST_WORK: u64 = 30_000_000_000;
/// The work between two looks at a mutant whose failure the server cannot recognise.
const UNWATCHED_WORK: u64 = 20_000_000;

/// A caller's test in the ledger's terms.
pub(super) struct Asked {
    /// It rejects a mutant if any of these does.
    pub(super) whole: Vec<usize>,
    /// Runs of its cases that have been tests by themselves. What fails there all but surely fails
    /// among other cases too.
    parts: Vec<usize>,
}

impl Ledger {
    pub(super) fn asked(&mut self, cases: &[Solved]) -> Asked {
        if self.is_rules || cases.len() < 2 {
            return Asked {
                whole: cases.chunks(1).map(|one| self.number(one)).collect(),
                parts: Vec::new(),
            };
        }
        Asked { whole: vec![self.number(cases)], parts: self.known_parts(cases, LONGEST_HUNTED) }
    }

    /// A test that only a run on it can decide.
    pub(super) fn asked_alone(&mut self, cases: &[Solved]) -> Asked {
        Asked { whole: vec![self.number(cases)], parts: Vec::new() }
    }

    /// The places of the tests that are known to reject a mutant. Those that only stop it count
    /// if it has no wrong answer to its name.
    pub(super) fn killers(&self, mutant: usize, tests: &[Asked]) -> Vec<usize> {
        let record = &self.records[mutant];
        let wanted = match (record.failed.len(), record.stops) {
            (0, 0) => return Vec::new(),
            (0, _) => Outcome::Stopped,
            _ => Outcome::Fails,
        };
        let has = |test: &Asked, outcome| {
            test.whole.iter().all(|&it| self.outcome(mutant, it) == Some(outcome))
        };
        let rejects = |test: &Asked| {
            let mut all = test.whole.iter().chain(&test.parts);
            all.any(|&it| self.outcome(mutant, it) == Some(wanted)) && !has(test, Outcome::Passes)
        };
        (0..tests.len()).filter(|&place| rejects(&tests[place])).collect()
    }

    /// Probes tests within their part of a budget, and gives the work done.
    pub(super) fn probe_within(&mut self, tests: &[usize], budget: u64) -> Result<u64> {
        self.probe(tests, budget / PROBE_PART, budget / PROBES_PART)
    }

    /// Runs the wanted mutants on the tests, until each has `enough` killers or the budget is spent.
    pub(super) fn search(
        &mut self,
        wanted: &[usize],
        tests: &[Asked],
        enough: usize,
        budget: u64,
    ) -> Result<()> {
        let lacking = |ledger: &Self, mutant: usize, enough: usize| {
            let is_retired = ledger.records[mutant].stops >= MOST_STOPS;
            if is_retired { 0 } else { enough.saturating_sub(ledger.killers(mutant, tests).len()) }
        };
        if wanted.iter().all(|&mutant| lacking(self, mutant, enough) == 0) {
            return Ok(());
        }
        let mut seen = vec![false; self.tests.len()];
        let mut all: Vec<_> = tests.iter().flat_map(|test| &test.whole).copied().collect();
        all.retain(|&test| !std::mem::replace(&mut seen[test], true));
        let mut left = budget.saturating_sub(self.probe_within(&all, budget)?);
        let mut costs: Vec<_> = all.iter().filter_map(|&test| self.cost(test)).collect();
        costs.sort_unstable();
        let Some(&usual_cost) = costs.get(costs.len() / 2) else { return Ok(()) };

        // What the last round leaves goes to those that still have no killer.
        for (round, kills) in KILLS_BY_ROUND.into_iter().chain([1, 1]).enumerate() {
            let is_taker = |&(mutant, lacks): &(usize, usize)| {
                lacks > 0 && all.iter().any(|&test| self.is_open(mutant, test))
            };
            let lacks =
                wanted.iter().map(|&mutant| (mutant, lacking(self, mutant, enough.min(kills))));
            let mut takers: Vec<_> = lacks.filter(is_taker).collect();
            // Where the budget does not go round, the next search starts with the others.
            takers.sort_by_key(|&(mutant, _)| self.records[mutant].spent);
            let rounds_left = KILLS_BY_ROUND.len().saturating_sub(round).max(1);
            let slice = left / (rounds_left * takers.len().max(1)) as u64;
            let slice = if round == 0 { slice.max(costs[0]) } else { slice.max(usual_cost) };
            for wave in takers.chunks(SERVERS * ORDERS_PER_SERVER) {
                if left == 0 {
                    return Ok(());
                }
                let order = |&(mutant, enough): &(usize, usize)| {
                    let (mut tests, mut planned) = (Vec::new(), 0);
                    for &test in all.iter().filter(|&&test| self.is_open(mutant, test)) {
                        let cost =
                            self.cost(test).filter(|&cost| cost <= slice && planned < 2 * slice);
                        planned += cost.unwrap_or(0);
                        tests.extend(cost.map(|_| test));
                    }
                    let stops_left = MOST_STOPS - self.records[mutant].stops;
                    let is_tame = self.records[mutant].stops == 0 && round > 0;
                    let enough = if is_tame { enough } else { enough.min(stops_left) };
                    (!tests.is_empty()).then_some(Order { mutant, tests, enough, budget: slice })
                };
                let orders: Vec<_> = wave.iter().filter_map(order).collect();
                left = left.saturating_sub(self.run(&orders)?);
            }
        }
        Ok(())
    }

    /// What is known of a mutant's fate on a set, without a further run.
    fn fate(&self, mutant: usize, tests: &[Asked], trusts_parts: bool) -> Fate {
        let has = |outcome| {
            let parts = tests.iter().flat_map(|test| &test.parts).filter(|_| trusts_parts);
            let mut all = tests.iter().flat_map(|test| &test.whole).chain(parts);
            all.any(|&test| self.outcome(mutant, test) == Some(outcome))
        };
        if has(Outcome::Fails) {
            Fate::Killed
        } else if has(Outcome::Stopped) {
            Fate::Stopped
        } else if self.records[mutant].failed.is_empty() {
            Fate::Unknown
        } else {
            Fate::Survives
        }
    }

    /// Each mutant's fate on a set. One that is known to be wrong is run on every test, whatever
    /// that costs, before it is said to survive. `probing` is a budget for each wave of probes.
    pub(super) fn settle(
        &mut self,
        tests: &[Asked],
        trusts_parts: bool,
        probing: Option<u64>,
    ) -> Result<Vec<Fate>> {
        let mut all: Vec<_> = tests.iter().flat_map(|test| &test.whole).copied().collect();
        all.sort_by_key(|&test| (self.tests[test].cases.len(), test));
        all.dedup();
        let mut alive: Vec<_> = (0..self.records.len()).collect();
        let (mut done, mut is_whole) = (0, true);
        loop {
            alive.retain(|&mutant| self.fate(mutant, tests, trusts_parts) == Fate::Survives);
            if alive.is_empty() || done == all.len() {
                break;
            }
            // Most mutants fail early, so the later tests may never need a probe.
            let is_single = self.tests[all[done]].cases.len() == 1;
            let wave =
                &all[done..all.len().min(done + if is_single { done + 2 * SERVERS } else { 1 })];
            match probing {
                Some(budget) => self.probe_within(wave, budget)?,
                None => self.probe(wave, MOST_WORK, u64::MAX)?,
            };
            is_whole &= wave.iter().all(|&test| self.cost(test).is_some());
            let order = |&mutant: &usize| {
                let tests: Vec<_> =
                    wave.iter().copied().filter(|&it| self.is_open(mutant, it)).collect();
                let budget = if self.records[mutant].rephrases { UNWATCHED_WORK } else { u64::MAX };
                (!tests.is_empty()).then_some(Order { mutant, tests, enough: 1, budget })
            };
            let orders: Vec<_> = alive.iter().filter_map(order).collect();
            if orders.is_empty() {
                done += wave.len();
            }
            self.run(&orders)?;
        }
        let fate = |mutant| match self.fate(mutant, tests, trusts_parts) {
            Fate::Survives if !is_whole => Fate::Unknown,
            fate => fate,
        };
        Ok((0..self.records.len()).map(fate).collect())
    }
}
