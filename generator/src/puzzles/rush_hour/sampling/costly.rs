//! Boards whose verdict is -1, with as many states within the limit as can be found.
//!
//! Counting those states takes milliseconds, so a climb first counts within a few moves, where it
//! can afford thousands of changes, then within more, and only at the end within the limit.

use hardcase::rush_hour::census::Explorer;
use hardcase::rush_hour::{Board, Fast, Rules};
use hardcase::{MemoryCap, Outcome, Solver};

use super::board_builder::{BoardBuilder, exit_can_clear};
use super::{DRAWING, Found};
use crate::base::parallel;
use crate::base::seed::{Random, Seed};

/// How many states each of a climb's early stages looks at, for a start.
const STAGES: [usize; 2] = [300, 4000];
/// How far past the limit a solvable board may be.
const MARGIN: u32 = 4;

/// A board and its states within the limit.
type Scored = (usize, Board);

struct Climb<'a> {
    builder: &'a BoardBuilder,
    limit: Option<u32>,
    /// Whether its boards have a solution, or none. The unsolvable ones have more states, but a
    /// good solver sees through many of them at a glance.
    solvable: bool,
    most_states: usize,
    explorer: Explorer,
    solver: Fast,
    spent: u64,
}

/// Up to `count` boards, costliest first. `solvable_starts` are just past the limit.
pub(super) fn search(
    rules: Rules,
    count: usize,
    solvable_starts: &[Board],
    most_states: usize,
    budget: u64,
    seed: Seed,
) -> Vec<Board> {
    let builder = BoardBuilder::of(rules);
    let climbs = 2 * solvable_starts.len().max(1);
    let mut results = parallel::map(&Vec::from_iter(0..climbs), |&index| {
        let start = solvable_starts.get(index / 2).filter(|_| index % 2 == 1);
        let mut climb = Climb {
            builder: &builder,
            limit: rules.limit(),
            solvable: start.is_some(),
            most_states,
            explorer: Explorer::new(rules),
            solver: Fast::new(rules, MemoryCap::from_bytes(128 * most_states as u64)),
            spent: 0,
        };
        climb.run(start.cloned(), count, budget / climbs as u64, &mut seed.child(index).random())
    });

    // Each climb's best comes before any second best, for variety.
    results.iter_mut().for_each(|scored| scored.sort_unstable());
    results.sort_by(|a, b| b.last().cmp(&a.last()));
    let (mut found, mut chosen) = (Found::new(count), Vec::new());
    while results.iter().any(|scored| !scored.is_empty()) {
        let bests = results.iter_mut().filter_map(Vec::pop);
        chosen.extend(bests.filter(|(_, board)| found.add(board.clone())));
    }
    chosen.sort_unstable();
    chosen.into_iter().rev().map(|(_, board)| board).collect()
}

impl Climb<'_> {
    /// Returns the boards of the last stage that have the right verdict.
    fn run(
        &mut self,
        start: Option<Board>,
        count: usize,
        budget: u64,
        random: &mut Random,
    ) -> Vec<Scored> {
        let Some(mut board) = start.or_else(|| self.unsolvable_start(random)) else {
            return Vec::new();
        };
        let mut path = vec![board.clone()];
        for (stage, states) in (1..).zip(STAGES) {
            let radius = (1..self.limit.unwrap_or(64)).find(|&radius| {
                self.count(&board, Some(radius)).is_none_or(|count| count >= states)
            });
            let climbed = self.climb(&board, radius.or(self.limit), 0, budget * stage / 4, random);
            path.extend(climbed.into_iter().map(|(_, board)| board));
            board = path[path.len() - 1].clone();
        }
        // On a wide board the early stages can pass what may be counted. Then go back along the
        // path, and in the end take pieces away.
        while self.count(&board, self.limit).is_none() {
            path.truncate(path.len() / 2);
            let thinned = |climb: &mut Self, random: &mut Random| {
                (0..20).find_map(|_| {
                    climb.builder.thinned(&board, random).filter(|it| climb.fits_kind(it, 0))
                })
            };
            match path.last().cloned().or_else(|| thinned(self, random)) {
                Some(smaller) => board = smaller,
                None => return Vec::new(),
            }
        }
        self.climb(&board, self.limit, count, budget, random)
    }

    fn unsolvable_start(&mut self, random: &mut Random) -> Option<Board> {
        self.spent += 20 * DRAWING;
        let mut drawn = (0..1000).map(|_| self.builder.uniform(self.builder.most_vehicles, random));
        drawn.find(|board| !exit_can_clear(board))
    }

    /// Keeps each change that loses no states within `radius`, until `self.spent` is `until`.
    /// Returns the boards kept in order, and among them up to `spares` that were not.
    fn climb(
        &mut self,
        start: &Board,
        radius: Option<u32>,
        spares: usize,
        until: u64,
        random: &mut Random,
    ) -> Vec<Scored> {
        let Some(states) = self.count(start, radius) else { return Vec::new() };
        let mut best = (states, start.clone());
        let mut scored = vec![best.clone()];
        while self.spent < until {
            let board = self.builder.changed(&best.1, self.builder.most_vehicles, random);
            self.spent += DRAWING / 4;
            if board == best.1 || exit_can_clear(&board) != self.solvable {
                continue;
            }
            let Some(states) = self.count(&board, radius) else { continue };
            if (states >= best.0 || scored.len() < spares) && self.fits_kind(&board, states) {
                if states >= best.0 {
                    best = (states, board.clone());
                }
                scored.push((states, board));
            }
        }
        scored
    }

    fn count(&mut self, board: &Board, radius: Option<u32>) -> Option<usize> {
        let count = self.explorer.count_within(board, radius, self.most_states);
        self.spent += count.unwrap_or(self.most_states) as u64;
        count
    }

    /// Whether the board is of this climb's kind. The search counts as `states`, or more.
    fn fits_kind(&mut self, board: &Board, states: usize) -> bool {
        let (true, Some(limit)) = (self.solvable, self.limit) else {
            return !exit_can_clear(board);
        };
        let outcome = self.solver.distance(board, Some(limit.saturating_add(MARGIN)));
        let is_near = matches!(outcome, Outcome::Solved(distance) if distance <= limit);
        self.spent += states as u64 * if is_near { 1 } else { 3 };
        !is_near && matches!(outcome, Outcome::Solved(_))
    }
}
