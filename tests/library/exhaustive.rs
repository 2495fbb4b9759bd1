//! The fast solvers against the reference on every case of some small rules.

use hardcase::fuzzing::Fuzzed;
use hardcase::rush_hour::{self, Goal, Metric, RushHour};
use hardcase::solitaire::{self, Case, Position, Solitaire};
use hardcase::{MemoryCap, Solver, Square};

use crate::boards::each_board;

/// Every position, with its pieces in order.
pub fn every_position(rules: solitaire::Rules) -> Vec<Position> {
    let mut sets = vec![Vec::new()];
    for _ in 0..rules.pieces() {
        let with_one_more = |set: Vec<Square>| {
            let last = set.last().copied();
            let later = Square::all(rules.side()).filter(move |&square| Some(square) > last);
            later.map(move |square| [&set[..], &[square]].concat())
        };
        sets = sets.into_iter().flat_map(with_one_more).collect();
    }
    sets.iter().map(|set| Position::new(rules, set).unwrap()).collect()
}

/// Checks the moves, the bound, and the verdict under each limit that is next to the distance.
fn checker<P: Fuzzed>(rules: P::Rules) -> impl FnMut(&P::Case, Option<u32>) {
    let solver = |limit| P::Fast::new(P::with_limit(rules, Some(limit)), MemoryCap::default());
    let mut by_limit: Vec<P::Fast> = (0..=20).map(solver).collect();
    move |case, distance| {
        let solution = by_limit[0].solve(case, None).found().unwrap();
        assert_eq!(solution.as_ref().map(|moves| moves.len() as u32), distance, "{case:?}");
        if let Some(moves) = solution {
            assert_eq!(P::replay(rules, case, &moves), Ok(()), "{case:?}");
            assert!(P::lower_bound(&mut by_limit[0], case) as usize <= moves.len(), "{case:?}");
        }
        let tight = distance.unwrap_or(20) as usize;
        for fast in &mut by_limit[tight.saturating_sub(1)..=tight] {
            let rules = fast.rules();
            assert_eq!(fast.verdict(case), Ok(P::verdict(rules, distance)), "{case:?} {rules:?}");
        }
    }
}

/// Returns the greatest distance.
fn check_every_pair(side: u8, pieces: u8) -> u32 {
    let rules = solitaire::Rules::new(side, pieces).unwrap();
    let reference = solitaire::Reference::new(rules, MemoryCap::default());
    let (positions, mut check) = (every_position(rules), checker::<Solitaire>(rules));
    let mut greatest = 0;
    for &start in &positions {
        let distances = reference.distances_from(start, &positions).unwrap();
        for (&goal, distance) in positions.iter().zip(distances) {
            check(&Case::new(start, goal).unwrap(), Some(distance));
            greatest = greatest.max(distance);
        }
    }
    greatest
}

#[test]
fn solitaire_on_sides_2_and_3() {
    let rules = (1..=4).map(|pieces| (2, pieces)).chain((1..=8).map(|pieces| (3, pieces)));
    for (side, pieces) in rules {
        check_every_pair(side, pieces);
    }
}

#[test]
fn solitaire_with_few_pieces() {
    assert_eq!(check_every_pair(4, 2), 8);
    assert_eq!(check_every_pair(8, 1), 14);
    check_every_pair(4, 3);
}

/// Returns how many boards are solvable, and the greatest distance.
fn check_every_board(rules: rush_hour::Rules) -> (u32, u32) {
    let mut reference = rush_hour::Reference::new(rules, MemoryCap::default());
    let mut check = checker::<RushHour>(rules);
    let (mut solvable, mut greatest) = (0, 0);
    each_board(rules, &mut |board| {
        let distance = reference.distance(&board, None).found().unwrap();
        check(&board, distance);
        solvable += u32::from(distance.is_some());
        greatest = greatest.max(distance.unwrap_or(0));
    });
    (solvable, greatest)
}

fn side_4() -> rush_hour::Rules {
    rush_hour::Rules::new(4).unwrap()
}

#[test]
fn rush_hour_in_steps() {
    assert_eq!(check_every_board(side_4().with_goal(Goal::Touch)), (9444, 10));
    assert_eq!(check_every_board(side_4()), (9444, 12));
}

#[test]
fn rush_hour_in_slides() {
    let slides = side_4().with_metric(Metric::Slides);
    assert_eq!(check_every_board(slides), (9444, 7));
    assert_eq!(check_every_board(slides.with_goal(Goal::Touch)), (9444, 7));
}

#[test]
fn rush_hour_with_a_wall() {
    let rules = side_4().with_max_walls(1).unwrap().with_max_vehicles(Some(3)).unwrap();
    check_every_board(rules);
    check_every_board(rules.with_exit_row(3).unwrap().with_metric(Metric::Slides));
}
