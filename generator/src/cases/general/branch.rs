//! One thread's part of a listing: the outcomes of `build` in a branch of its tree of choices.

use hardcase::engine::raw::{Choice, Instance};

use super::maker::{Maker, Picks, pack};
use super::survey::sweep_origin;

/// A thread lists so many outcomes of a branch, and hands the rest back as smaller branches.
const OUTCOMES_AT_ONCE: usize = 2048;
/// A choice with many answers left is cut into so many branches.
const PIECES: u64 = 16;

/// The outcomes that begin with these answers, the last of which may be anything up to `last`.
pub(super) struct Branch {
    pub(super) first: Vec<i64>,
    pub(super) last: i64,
}

/// What a thread found in a branch.
#[derive(Default)]
pub(super) struct Found {
    pub(super) runs: Vec<Run>,
    pub(super) starts: Vec<u8>,
    pub(super) width: usize,
    pub(super) outcomes: u64,
    pub(super) rest: Vec<Branch>,
    pub(super) is_endless: bool,
    pub(super) work: u64,
}

/// Cases in a row that are on one map.
pub(super) struct Run {
    pub(super) fixed: Box<[u8]>,
    pub(super) picks: Picks,
    pub(super) is_swept: bool,
    pub(super) cases: usize,
}

/// Lists the first outcomes of a branch. One of more than `longest` choices counts as endless.
pub(super) fn list(maker: &mut Maker, branch: &Branch, longest: usize) -> Found {
    let (mut found, mut values) = (Found::default(), branch.first.clone());
    let free = branch.first.len().saturating_sub(1);
    let least = branch.first.last().copied().unwrap_or(i64::MIN);
    for listed in 1.. {
        let instance = maker.replay(&values);
        let record = &maker.record;
        found.is_endless = record.overran || record.choices.len() > longest;
        // An answer that a shuffle has used up becomes another, which may be outside the branch.
        let answer = record.choices.get(free).map_or(least, |choice| choice.value);
        if found.is_endless || !(least..=branch.last).contains(&answer) {
            break;
        }
        found.outcomes += 1;
        if let Some(instance @ Instance { graph, start }) = &instance {
            match found.runs.last_mut() {
                Some(run) if *run.fixed == *graph.fixed() => run.cases += 1,
                _ => found.runs.push(Run {
                    fixed: graph.fixed().into(),
                    picks: pack(&record.choices),
                    is_swept: sweep_origin(instance).is_some(),
                    cases: 1,
                }),
            }
            found.starts.extend_from_slice(start);
            found.width = start.len();
        }
        if listed == OUTCOMES_AT_ONCE {
            found.rest = rest(&record.choices, free, branch.last);
            break;
        }
        if !record.advance(free, &mut values) {
            break;
        }
    }
    found.work = std::mem::take(&mut maker.work);
    found
}

/// What comes after an outcome in a branch whose choice at `free` goes up to `last`.
fn rest(choices: &[Choice], free: usize, last: i64) -> Vec<Branch> {
    let mut branches = Vec::new();
    for (at, choice) in choices.iter().enumerate().skip(free) {
        let last = if at == free { last.min(choice.high) } else { choice.high };
        if choice.next == choice.value || choice.next > last {
            continue;
        }
        let step = last.abs_diff(choice.next) / PIECES;
        let mut from = Some(choice.next);
        while let Some(least) = from.filter(|&least| least <= last) {
            let first = choices[..at].iter().map(|it| it.value).chain([least]).collect();
            let last = least.saturating_add_unsigned(step).min(last);
            branches.push(Branch { first, last });
            from = last.checked_add(1);
        }
    }
    branches
}
