//! Answers that were known before our solvers gave them, from `tests/data`.

use hardcase::rush_hour::{self, Goal, Metric, RushHour};
use hardcase::solitaire::{self, Solitaire};
use hardcase::{Dialect, MemoryCap, Puzzle, Solver, Verdict, text};

use crate::{board, pair};

/// The two words that give the rules, the distance and the case, for each line of a data file.
fn rows(file: &str) -> impl Iterator<Item = ([&str; 2], Option<u32>, String)> {
    file.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).map(|line| {
        let words: Vec<&str> = line.split_whitespace().collect();
        let distance = u32::try_from(words[2].parse::<i32>().unwrap()).ok();
        ([words[0], words[1]], distance, words[3..].join(" "))
    })
}

fn check<P: Puzzle, S: Solver<P>>(rules: P::Rules, distance: Option<u32>, line: &str) {
    let case = &text::parse::<P>(rules, Dialect::Eof, line).unwrap()[0];
    let solution = S::new(rules, MemoryCap::default()).solve(case, None).found().unwrap();
    assert_eq!(solution.as_ref().map(|moves| moves.len() as u32), distance, "{line}");
    if let Some(moves) = solution {
        assert_eq!(P::replay(rules, case, &moves), Ok(()), "{line}");
    }
}

fn check_solitaire<S: Solver<Solitaire>>(farthest: u32) {
    for ([side, pieces], distance, line) in rows(include_str!("../data/solitaire.txt")) {
        let rules = solitaire::Rules::new(side.parse().unwrap(), pieces.parse().unwrap());
        if distance <= Some(farthest) {
            check::<Solitaire, S>(rules.unwrap(), distance, &line);
        }
    }
}

fn check_rush_hour<S: Solver<RushHour>>() {
    for ([metric, goal], distance, line) in rows(include_str!("../data/rush_hour.txt")) {
        let metric = if metric == "steps" { Metric::Steps } else { Metric::Slides };
        let goal = if goal == "leave" { Goal::Leave } else { Goal::Touch };
        let rules = rush_hour::Rules::default().with_metric(metric).with_goal(goal);
        check::<RushHour, S>(rules, distance, &line);
    }
}

#[test]
fn solitaire_fast() {
    check_solitaire::<solitaire::Fast>(u32::MAX);
}

#[test]
fn solitaire_reference() {
    check_solitaire::<solitaire::Reference>(8);
}

#[test]
#[ignore = "takes seconds"]
fn solitaire_reference_on_far_cases() {
    check_solitaire::<solitaire::Reference>(u32::MAX);
}

#[test]
fn rush_hour_fast() {
    check_rush_hour::<rush_hour::Fast>();
}

#[test]
fn rush_hour_reference() {
    check_rush_hour::<rush_hour::Reference>();
}

fn verdict<P: Puzzle>(case: &P::Case) -> Verdict {
    P::Fast::new(P::Rules::default(), MemoryCap::default()).verdict(case).unwrap()
}

#[test]
fn verdicts_under_the_contests_rules() {
    assert_eq!(Solitaire::limit(Default::default()), Some(8));
    assert_eq!(RushHour::limit(Default::default()), Some(10));
    for (line, expected) in
        [("4 4 4 5 5 4 6 5  2 4 3 3 3 6 4 6", "YES"), ("1 1 1 2 1 3 1 4  6 8 8 1 8 7 8 8", "NO")]
    {
        assert_eq!(verdict::<Solitaire>(&pair(line)), Verdict::Word(expected));
    }
    for (line, expected) in [
        ("220007 300507 311507 300500 400088 406660", -1),
        ("020660 020070 031170 034480 055580 000000", 6),
        ("500040 500040 011040 020000 020000 023330", 10),
    ] {
        assert_eq!(verdict::<RushHour>(&board(line)), Verdict::Number(expected));
    }
}
