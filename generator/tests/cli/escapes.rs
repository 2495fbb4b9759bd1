//! Wrong programs that the catalogue does not list, written out here, against generated sets.

use std::collections::HashSet;
use std::fs;
use std::hash::Hash;

use serde_json::Value;

use crate::support::{manifest, run_in};

/// The input and the answers of each test of a set.
fn tests(arguments: &str, seed: u32) -> Vec<(Vec<i32>, Vec<String>)> {
    let folder = tempfile::tempdir().unwrap();
    run_in(folder.path(), &format!("generate {arguments} --seed {seed} --out set")).success();
    let read = |path: &str| fs::read_to_string(folder.path().join("set").join(path)).unwrap();
    let manifest = manifest(&folder.path().join("set"));
    let test = |test: &Value| {
        let [input, answer] = ["input", "answer"].map(|key| read(test[key].as_str().unwrap()));
        let numbers = input.split_whitespace().map(|word| word.parse().unwrap());
        (numbers.collect(), answer.lines().map(String::from).collect())
    };
    manifest["tests"].as_array().unwrap().iter().map(test).collect()
}

/// The fewest moves, from 1 to `limit`, that lead to a new state which is solved.
fn search<State: Clone + Eq + Hash>(
    start: State,
    limit: u32,
    moves: impl Fn(&State) -> Vec<State>,
    is_solved: impl Fn(&State) -> bool,
) -> Option<u32> {
    let (mut seen, mut layer) = (HashSet::from([start.clone()]), vec![start]);
    (1..=limit).find(|_| {
        layer = layer.iter().flat_map(&moves).filter(|next| seen.insert(next.clone())).collect();
        layer.iter().any(&is_solved)
    })
}

type Pieces = Vec<(i32, i32)>;

fn solitaire_moves(side: i32, pieces: &Pieces) -> Vec<Pieces> {
    let mut moves = Vec::new();
    for (piece, &(row, column)) in pieces.iter().enumerate() {
        for (down, right) in [(-1, 0), (1, 0), (0, -1), (0, 1)] {
            let mut ahead = [1, 2].map(|far| (row + far * down, column + far * right)).into_iter();
            let to = ahead.find(|to| !pieces.contains(to));
            if let Some(to) = to.filter(|to| to.0.min(to.1) >= 1 && to.0.max(to.1) <= side) {
                moves.push([&pieces[..piece], &[to], &pieces[piece + 1..]].concat());
            }
        }
    }
    moves
}

/// The steps that the pieces have to go in all, when they are best paired with the goals.
fn steps(pieces: &[(i32, i32)], goals: &[(i32, i32)]) -> i32 {
    let Some((piece, others)) = pieces.split_first() else { return 0 };
    let with_goal = |(place, goal): (usize, &(i32, i32))| {
        let rest = [&goals[..place], &goals[place + 1..]].concat();
        (piece.0 - goal.0).abs() + (piece.1 - goal.1).abs() + steps(others, &rest)
    };
    goals.iter().enumerate().map(with_goal).min().unwrap()
}

fn solitaire_rejects_its_escapes(side: i32, pieces: usize, limit: u32, flags: &str, seed: u32) {
    let arguments = format!("solitaire --size {side} --pieces {pieces} --limit {limit} {flags}");
    let tests = tests(&arguments, seed);
    let squares = |numbers: &[i32]| Pieces::from_iter(numbers.chunks(2).map(|it| (it[0], it[1])));
    let cases = tests.iter().flat_map(|(numbers, answers)| numbers.chunks(4 * pieces).zip(answers));
    let solvable: Vec<_> = cases
        .filter(|(_, answer)| *answer == "YES")
        .map(|(numbers, _)| (squares(&numbers[..2 * pieces]), squares(&numbers[2 * pieces..])))
        .collect();

    let is_missed = |(start, goal): &(Pieces, Pieces)| {
        let is_solved = |state: &Pieces| state.iter().all(|piece| goal.contains(piece));
        let moves = |state: &Pieces| solitaire_moves(side, state);
        is_solved(start) && search(start.clone(), limit, moves, is_solved).is_none()
    };
    assert!(solvable.iter().any(is_missed), "seed {seed}: labelled pieces and an untested start");
    let most_steps = solvable.iter().map(|(start, goal)| steps(start, goal)).max();
    assert_eq!(most_steps, Some(2 * limit as i32), "seed {seed}: a cut-off that is too eager");
    let longest = tests.iter().map(|(_, answers)| answers.len()).max();
    assert_eq!(longest, Some(90), "seed {seed}: room for one case too few");
}

/// The answer of a program that never moves another horizontal vehicle of the red car's row.
fn with_the_row_frozen(board: &[i32]) -> String {
    const LAST_OF_THE_ROW: usize = 17;
    let moves = |board: &Vec<i32>| {
        let mut moves = Vec::new();
        for id in 1..=10 {
            let cells = Vec::from_iter((0..36).filter(|&cell| board[cell] == id));
            let [first, .., last] = cells[..] else { continue };
            let stride = cells[1] - first;
            let along = |cell: usize| if stride == 1 { cell % 6 } else { cell / 6 };
            let back = (along(first) > 0).then(|| (last, first - stride));
            let forth = (along(last) < 5).then_some((first, last + stride));
            let is_frozen = id != 1 && stride == 1 && first / 6 == LAST_OF_THE_ROW / 6;
            for (from, to) in back.into_iter().chain(forth) {
                if board[to] == 0 && !is_frozen {
                    let mut next = board.clone();
                    next.swap(from, to);
                    moves.push(next);
                }
            }
        }
        moves
    };
    let is_solved = |board: &Vec<i32>| board[LAST_OF_THE_ROW] == 1;
    let board = board.to_vec();
    let to_the_edge = if is_solved(&board) { Some(0) } else { search(board, 8, moves, is_solved) };
    to_the_edge.map_or("-1".into(), |moves| (moves + 2).to_string())
}

fn rush_hour_rejects_a_frozen_row(flags: &str, seed: u32) {
    let is_wrong = |(board, answer): &(Vec<i32>, Vec<String>)| {
        let has_one = board[12..18].windows(2).any(|pair| pair[0] > 1 && pair[0] == pair[1]);
        has_one && with_the_row_frozen(board) != answer[0]
    };
    assert!(tests(&format!("rush-hour {flags}"), seed).iter().any(is_wrong), "seed {seed} {flags}");
}

#[test]
fn a_small_solitaire_set_rejects_the_escapes() {
    solitaire_rejects_its_escapes(6, 2, 4, "--effort 0.05", 1);
}

#[test]
fn the_frozen_row_is_a_mistake_only_where_that_vehicle_must_move() {
    let answer = |rows: &str| {
        let cells = rows.chars().filter_map(|cell| cell.to_digit(10)).map(|cell| cell as i32);
        with_the_row_frozen(&Vec::from_iter(cells))
    };
    assert_ne!(answer("002000 002444 077113 600003 600005 000005"), "9");
    assert_eq!(answer("000000 000000 022113 000003 000000 000000"), "4");
}

#[test]
#[ignore = "needs an optimised command"]
fn optimised_sets_of_full_size_reject_the_escapes_on_every_seed() {
    for seed in 1..=5 {
        solitaire_rejects_its_escapes(8, 4, 8, "", seed);
        rush_hour_rejects_a_frozen_row("--files 20", seed);
        rush_hour_rejects_a_frozen_row("", seed);
    }
}
