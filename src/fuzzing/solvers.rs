//! The fast solver against the reference.

use super::evidence::Evidence;
use super::{AFFORDABLE, Fuzzed, Trial, used};
use crate::{MemoryCap, Outcome, Solver};

/// How many cases around each one are tried, and the cap that keeps those tries short.
const SURROUNDINGS: usize = 48;
pub(super) const BRIEF: MemoryCap = MemoryCap::from_bytes(32 << 10);

/// Checks that both solvers' moves, distances and verdicts agree, under the limit of the rules
/// and on either side of the distance; that the lower bound is one; and that no answer depends
/// on earlier cases. A search may stop at its cap, but never guess.
pub fn check_solvers<P: Fuzzed>(trial: &Trial<P>) {
    for case in &trial.cases {
        check_case(trial, case);
    }
}

fn check_case<P: Fuzzed>(&Trial { rules, memory, effort, .. }: &Trial<P>, case: &P::Case) {
    let mut evidence = Evidence::<P>::new(rules, case);
    let mut reference = P::Reference::new(rules, effort);
    evidence.add_distance("the reference", None, P::confirm(&mut reference, case));

    let mut solution = used::ask::<P, _>(rules, AFFORDABLE, |fast| fast.solve(case, None));
    let is_affordable = solution != Outcome::OverBudget;
    if !is_affordable && evidence.settled().is_some() {
        solution = P::Fast::new(rules, MemoryCap::default()).solve(case, None);
        if solution == Outcome::OverBudget {
            evidence.fail("the fast solver gives up where the reference does not".into());
        }
    }
    evidence.add_solution("the fast solver", None, &solution);

    let limit = P::limit(rules);
    let mut brief = P::Reference::new(rules, MemoryCap::from_bytes(effort.bytes() / 4));
    evidence.add_solution("the limited reference", limit, &brief.solve(case, limit));

    let memory = if is_affordable { memory } else { memory.min(AFFORDABLE) };
    let mut limits = vec![limit];
    if let Some(Some(distance)) = evidence.settled() {
        limits.extend([Some(distance), distance.checked_sub(1)]);
    }
    for limit in limits {
        used::ask::<P, _>(rules, memory, |fast| {
            evidence.add_solution("the limited fast solver", limit, &fast.solve(case, limit));
            evidence.add_distance("the fast distance", limit, fast.distance(case, limit));
        });
        let rules = P::with_limit(rules, limit);
        evidence.check_verdict(rules, used::ask::<P, _>(rules, memory, |fast| fast.verdict(case)));
    }

    used::ask::<P, _>(rules, memory, |fast| {
        check_history(fast, P::Fast::new(rules, memory), case, &evidence);
        evidence.add_bound("the lower bound", P::lower_bound(fast, case));
        if let Outcome::Solved(moves) = &solution {
            check_bounds_along::<P>(fast, case, moves);
        }
    });
    if let Some(Some(distance)) = evidence.settled() {
        used::ask::<P, _>(rules, BRIEF, |fast| {
            check_surroundings::<P>(fast, case, distance, SURROUNDINGS);
        });
    }
}

/// The reference takes most of an input's time, and a rare fault needs many tries. So the cases
/// nearby are tried without it: their moves must replay, and fit the distance of this one.
pub(super) fn check_surroundings<P: Fuzzed>(
    fast: &mut P::Fast,
    case: &P::Case,
    distance: u32,
    count: usize,
) {
    let rules = fast.rules();
    let mut nearby = vec![(case.clone(), 0)];
    for next in 0..count {
        let Some((case, moves)) = nearby.get(next).cloned() else { break };
        let mut evidence = Evidence::<P>::new(rules, &case);
        evidence.add_nearby(distance, moves);
        let solution = fast.solve(&case, None);
        if solution == Outcome::OverBudget {
            break;
        }
        evidence.add_solution("the fast solver", None, &solution);
        evidence.add_distance("the fast distance", None, fast.distance(&case, None));
        if nearby.len() < count {
            for (_, onward) in P::neighbours(rules, &case) {
                if nearby.iter().all(|(known, _)| *known != onward) {
                    nearby.push((onward, moves + 1));
                }
            }
        }
    }
}

/// The two solvers are asked in opposite orders, so that each answer has two different pasts.
fn check_history<P: Fuzzed>(
    used: &mut P::Fast,
    mut fresh: P::Fast,
    case: &P::Case,
    evidence: &Evidence<'_, P>,
) {
    let limit = P::limit(used.rules());
    let old = (used.solve(case, None), used.distance(case, limit), used.verdict(case));
    let (verdict, distance) = (fresh.verdict(case), fresh.distance(case, limit));
    let new = (fresh.solve(case, None), distance, verdict);
    if old != new {
        evidence.fail(format!("a used solver answers {old:?}, but a new one {new:?}"));
    }
}

/// Bounds are tightest near the goal, so that is where one that is too high shows.
pub(super) fn check_bounds_along<P: Fuzzed>(fast: &mut P::Fast, case: &P::Case, moves: &[P::Move]) {
    let rules = fast.rules();
    for (made, case) in P::along(rules, case, moves).iter().enumerate() {
        let mut evidence = Evidence::<P>::new(rules, case);
        let left = (moves.len() - made) as u32;
        evidence.add_distance("the rest of a solution", None, Outcome::Solved(left));
        evidence.add_bound("the lower bound", P::lower_bound(fast, case));
    }
}
