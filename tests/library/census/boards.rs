//! The Rush Hour census against a naive one, which runs the reference solver on every board.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;

use hardcase::census::{Census, Tally};
use hardcase::rush_hour::census::{BoardCensus, Explorer};
use hardcase::rush_hour::{Board, Goal, Metric, Reference, Rules, RushHour};
use hardcase::{MemoryCap, Puzzle, Solver};

fn rules(side: u8, exit_row: u8, vehicles: Option<u32>, walls: u32) -> Rules {
    let rules = Rules::new(side).unwrap().with_exit_row(exit_row).unwrap();
    rules.with_max_vehicles(vehicles).unwrap().with_max_walls(walls).unwrap()
}

fn every_board(rules: Rules) -> Vec<Board> {
    let mut all = Vec::new();
    crate::boards::each_board(rules, &mut |board| all.push(board));
    all
}

fn reference_distance(rules: Rules, board: &Board) -> Option<u32> {
    Reference::new(rules, MemoryCap::default()).distance(board, None).found().unwrap()
}

/// Compares the counts, and then the very boards wherever the leads claim to hold them all.
fn check_against_naive(rules: Rules) {
    let mut counts: BTreeMap<(usize, u32), u64> = BTreeMap::new();
    let mut boards: BTreeMap<u32, BTreeSet<Board>> = BTreeMap::new();
    for board in every_board(rules) {
        if let Some(distance) = reference_distance(rules, &board) {
            *counts.entry((board.vehicles().len(), distance)).or_default() += 1;
            boards.entry(distance).or_default().insert(board);
        }
    }

    let census = BoardCensus::new(rules).unwrap();
    let tally = census.run();
    let mut counted = BTreeMap::new();
    for (vehicles, by_distance) in tally.classes() {
        let present = (0..).zip(by_distance).filter(|(_, count)| **count > 0);
        counted.extend(present.map(|(distance, &count)| ((vehicles, distance), count)));
    }
    assert_eq!(counted, counts, "{rules:?}");

    assert!(tally.covers(tally.hardest().unwrap()));
    let mut scratch = census.scratch();
    for (&distance, expected) in boards.iter().filter(|(distance, _)| tally.covers(**distance)) {
        let mut found = Vec::new();
        for lead in tally.leads_reaching(distance) {
            let expected = found.len() + census.boards(lead.id, distance, &mut scratch).len();
            census.cases(lead.id, distance, &mut scratch, &mut |board| {
                found.push(board);
                ControlFlow::Continue(())
            });
            assert_eq!(found.len(), expected);
        }
        found.sort();
        assert!(found.iter().eq(expected), "the boards at {distance} differ under {rules:?}");
    }
}

#[test]
fn small_spaces_give_the_very_boards_of_a_naive_census() {
    check_against_naive(rules(4, 1, None, 0));
    check_against_naive(rules(4, 2, Some(2), 3).with_metric(Metric::Slides));
    check_against_naive(rules(7, 3, Some(2), 0));
    check_against_naive(rules(8, 7, Some(2), 0).with_metric(Metric::Slides));
    check_against_naive(rules(8, 3, Some(1), 1));
}

#[test]
fn each_metric_goal_exit_row_and_side() {
    let slides = |rules: Rules| rules.with_metric(Metric::Slides);
    check_against_naive(rules(4, 3, None, 0).with_goal(Goal::Touch));
    check_against_naive(slides(rules(4, 2, None, 0)));
    check_against_naive(slides(rules(4, 0, None, 0)).with_goal(Goal::Touch));
    check_against_naive(rules(4, 1, Some(4), 1).with_goal(Goal::Touch));
    check_against_naive(slides(rules(5, 2, Some(2), 1)));
    check_against_naive(rules(5, 2, Some(3), 0));
    check_against_naive(slides(rules(6, 2, Some(3), 0)).with_goal(Goal::Touch));
}

#[test]
fn known_totals() {
    for (side, boards, most_steps, most_slides) in [(4, 9444, 10, 7), (5, 7_104_587, 33, 20)] {
        let rules = rules(side, side.div_ceil(2) - 1, None, 0).with_goal(Goal::Touch);
        for (metric, hardest) in [(Metric::Steps, most_steps), (Metric::Slides, most_slides)] {
            let tally = BoardCensus::new(rules.with_metric(metric)).unwrap().run();
            assert_eq!(tally.by_distance().iter().sum::<u64>(), boards);
            assert_eq!(tally.hardest(), Some(hardest));
        }
    }
}

#[test]
fn a_bound_on_vehicles_only_drops_classes() {
    let census = |vehicles| BoardCensus::new(rules(5, 1, vehicles, 0)).unwrap().run();
    let expected = census(None).derive(|vehicles, distance| (vehicles <= 6).then_some(distance));
    assert_eq!(census(Some(6)), expected);
}

#[test]
fn the_first_6x6_unit() {
    // The red car is alone in its rows, which leaves room for sixteen more.
    let census = BoardCensus::new(rules(6, 2, None, 0)).unwrap();
    let mut tally = Tally::new(1);
    census.measure(0, &mut census.scratch(), &mut tally);
    let boards = tally.classes().map(|(vehicles, counts)| (vehicles, counts.iter().sum::<u64>()));
    let boards: Vec<_> = boards.collect();
    assert_eq!(boards.first(), Some(&(1, 5)));
    // Four columns are full, and each of the red car's two has a car above it, and two places
    // for a car or one for a truck below.
    assert_eq!(boards.last(), Some(&(17, 9)));
}

#[test]
fn hopeless_rules_are_refused() {
    assert!(BoardCensus::new(rules(8, 3, None, 0)).is_err());
    assert!(BoardCensus::new(rules(8, 3, None, 62)).is_err());
    assert!(BoardCensus::estimate(rules(7, 3, None, 0)).milliseconds > 86_400_000);
}

#[test]
fn a_cluster_holds_each_board_at_its_distance() {
    for rules in [rules(4, 1, Some(5), 1), rules(4, 3, None, 0).with_metric(Metric::Slides)] {
        let mut explorer = Explorer::new(rules);
        for board in every_board(rules).iter().step_by(41) {
            let distance = reference_distance(rules, board);
            let cluster = explorer.cluster(board, usize::MAX).unwrap();
            let size = cluster.size();
            assert_eq!(cluster.hardest().is_some(), distance.is_some());
            if let Some(distance) = distance {
                let mut indices = 0..cluster.count_at(distance);
                assert!(indices.any(|index| cluster.board_at(distance, index) == *board));
            }
            assert!(explorer.cluster(board, size).is_some());
            assert!(explorer.cluster(board, size - 1).is_none());
            let neighbours = RushHour::neighbours(rules, board).len();
            assert_eq!(explorer.count_within(board, Some(1), usize::MAX), Some(1 + neighbours));
        }
    }
}

#[test]
fn a_layout_too_large_for_a_bit_a_board_is_searched_alike() {
    let rules = rules(8, 3, None, 0);
    // In the second, every vehicle is at the start of its lane, so the board's number is 0.
    let text = "BBooooooooCCooooDDooooooAAooooooEEooooooooFFooooGGoooIJKHHoooIJK
        BBooLIJKCCooLIJKDDooooooAAooooooEEooooooFFooooooGGooooooHHoooooo";
    for board in &hardcase::text::parse::<RushHour>(rules, hardcase::Dialect::Eof, text).unwrap() {
        let mut near = BTreeSet::from([board.clone()]);
        for moves in 1..=3 {
            let next = near.iter().flat_map(|board| RushHour::neighbours(rules, board));
            near.extend(next.map(|(_, board)| board).collect::<Vec<_>>());
            assert_eq!(
                Explorer::new(rules).count_within(board, Some(moves), usize::MAX),
                Some(near.len())
            );
        }
    }
}
