//! Solitaire's census against a naive one, which asks the reference solver about every pair.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;

use hardcase::census::{Census, Lead, Tally};
use hardcase::solitaire::census::{Balls, SolitaireCensus};
use hardcase::solitaire::{Case, Position, Reference, Rules};
use hardcase::{MemoryCap, OverBudget, Solver};

use crate::exhaustive::every_position;

fn reference_distances(rules: Rules, start: Position, goals: &[Position]) -> Vec<u32> {
    Reference::new(rules, MemoryCap::default()).distances_from(start, goals).unwrap()
}

fn naive_census(rules: Rules) -> BTreeMap<u32, BTreeSet<Case>> {
    let positions = every_position(rules);
    let mut pairs: BTreeMap<u32, BTreeSet<Case>> = BTreeMap::new();
    for &start in &positions {
        for (&goal, distance) in positions.iter().zip(reference_distances(rules, start, &positions))
        {
            pairs.entry(distance).or_default().insert(Case::new(start, goal).unwrap());
        }
    }
    pairs
}

#[test]
fn small_boards_give_the_very_pairs_of_a_naive_census() {
    check_against_naive(&[(2, 1), (2, 3), (2, 4), (3, 2), (3, 4), (3, 8), (4, 2), (7, 1), (8, 1)]);
    check_against_naive(&[(4, 3), (5, 2)]);
}

fn check_against_naive(spaces: &[(u8, u8)]) {
    for &(side, pieces) in spaces {
        let rules = Rules::new(side, pieces).unwrap();
        let naive = naive_census(rules);
        let census = SolitaireCensus::new(rules).unwrap();
        let tally = census.run();
        let counts: Vec<u64> = naive.values().map(|pairs| pairs.len() as u64).collect();
        assert_eq!(tally.by_distance(), counts, "{rules:?}");

        let mut sweep = census.scratch();
        for (&distance, pairs) in &naive {
            assert!(tally.covers(distance));
            let mut found = Vec::new();
            for lead in tally.leads_reaching(distance) {
                let before = found.len();
                census.cases(lead.id, distance, &mut sweep, &mut |case| {
                    found.push(case);
                    ControlFlow::Continue(())
                });
                assert!(found.len() > before, "{lead:?} is not so deep");
            }
            found.sort_unstable();
            assert!(found.iter().eq(pairs), "{rules:?} at {distance}");
            assert_eq!(census.distances(&found, &mut sweep), vec![distance; found.len()]);
        }
    }
}

#[test]
fn known_figures_are_reproduced() {
    for (side, pieces, positions, moves, classes, hardest) in
        [(4, 2, 120, 352, 21, 8), (6, 4, 58_905, 384_384, 7_509, 19)]
    {
        let census = SolitaireCensus::new(Rules::new(side, pieces).unwrap()).unwrap();
        let tally = census.run();
        let counts = tally.by_distance();
        assert_eq!(counts[..2], [positions, 2 * moves]);
        assert_eq!(counts.iter().sum::<u64>(), positions * positions);
        assert_eq!(census.leads().len(), classes);
        assert_eq!(tally.hardest(), Some(hardest));
    }
    assert_eq!(SolitaireCensus::new(Rules::default()).unwrap().leads().len(), 79_920);
}

#[test]
fn a_board_too_large_for_any_machine_is_refused() {
    let rules = Rules::new(8, 8).unwrap();
    assert!(SolitaireCensus::estimate(rules).thread_bytes > 1 << 38);
    assert!(SolitaireCensus::new(rules).is_err());
}

#[test]
fn balls_hold_what_the_reference_reaches() {
    let rules = Rules::new(5, 3).unwrap();
    let positions = every_position(rules);
    let mut balls = Balls::new(rules, MemoryCap::default());
    for centre in positions.iter().step_by(97) {
        let distances = reference_distances(rules, *centre, &positions);
        for radius in [0, 1, 4, 7, u32::MAX] {
            let within = distances.iter().filter(|&&distance| distance <= radius).count();
            assert_eq!(balls.size(centre, radius), Ok(within as u64));
        }
    }
    assert_eq!(
        Balls::new(rules, MemoryCap::from_bytes(1000)).size(&positions[0], 5),
        Err(OverBudget)
    );
}

#[test]
fn a_tally_keeps_the_same_deepest_leads_in_any_order() {
    let part = |index: u64| {
        let mut tally = Tally::new(10);
        for id in (index..200).step_by(5) {
            let (class, depth) = (id as usize % 2, id as u32 % 7);
            tally.count(class, depth, id);
            tally.offer(class, Lead { depth, id });
        }
        tally
    };
    let merged = |order: [u64; 5]| {
        let mut total = Tally::new(10);
        for index in order {
            let mut more = total.without_counts();
            more.merge(&part(index));
            total.merge(&more);
        }
        total
    };
    let total = merged([0, 1, 2, 3, 4]);
    assert_eq!(total, merged([3, 1, 4, 0, 2]));
    assert_eq!(total.by_distance().iter().sum::<u64>(), (0..200).sum());
    assert_eq!((total.leads_reaching(6).len(), total.floor(0)), (20, 6));
    assert!(!total.covers(6) && total.covers(7));
}
