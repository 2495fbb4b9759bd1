//! Choosing few tests that meet many goals: greedily, one rank of goals after another.

use std::cmp::Reverse;

use super::layout::{Layout, proof_work};
use super::pool::Pool;
use crate::cases::proof::PROOF_WORK_PER_SECOND;

/// The reference's work that counts against a test as much as one more case would.
const WORK_FOR_A_CASE: u64 = PROOF_WORK_PER_SECOND / 10;

/// Why a goal matters, from the most to the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rank {
    /// A wrong program of the jury's is rejected.
    Jury,
    Hardest,
    /// A catalogued bug is rejected.
    Catalogue,
    Verdict,
    Mutant,
    /// A program in which one sort of piece never moves is rejected.
    Piece,
    /// A bound that the statement gives is reached.
    Bound,
    Distance,
    /// A mistake that no catalogue lists is rejected: a whole sort of move is missing or allowed.
    Unlisted,
    /// A quantity of a case, or of its shortest solutions, is as small or as great as is known; or
    /// keys collide, or faults mask each other.
    Extreme,
    Group,
    /// A wrong program is rejected by one more file, so that losing a file does not let it pass.
    Second,
    Third,
    /// A fine kind of move decides some answer.
    Behaviour,
}

impl Rank {
    pub(super) const ALL: [Self; 14] = [
        Self::Jury,
        Self::Hardest,
        Self::Catalogue,
        Self::Verdict,
        Self::Mutant,
        Self::Piece,
        Self::Bound,
        Self::Distance,
        Self::Unlisted,
        Self::Extreme,
        Self::Group,
        Self::Second,
        Self::Third,
        Self::Behaviour,
    ];

    /// Whether it may take more files than were asked for, and upset the balance of verdicts.
    fn is_essential(self) -> bool {
        self <= Self::Bound
    }

    /// What a goal adds to a test that is chosen for an earlier rank.
    fn weight(self) -> u64 {
        match self {
            Self::Jury | Self::Hardest | Self::Catalogue => 256,
            Self::Verdict | Self::Mutant | Self::Piece | Self::Bound => 32,
            Self::Distance | Self::Unlisted | Self::Extreme => 16,
            Self::Group | Self::Second | Self::Third => 4,
            Self::Behaviour => 1,
        }
    }
}

/// Something that one of these tests should do in a part of the problem.
pub(super) struct Goal {
    pub(super) part: usize,
    pub(super) rank: Rank,
    pub(super) tests: Vec<usize>,
    /// How many different files should meet it, and those that do.
    wanted: usize,
    files: Vec<usize>,
}

impl Goal {
    pub(super) fn is_open(&self) -> bool {
        self.files.len() < self.wanted
    }

    /// A goal that few tests meet counts for more, since later choices will not meet it in passing.
    fn weight(&self) -> u64 {
        16 + 32 / self.tests.len().max(1) as u64
    }
}

#[derive(Default)]
pub(super) struct Cover {
    pub(super) goals: Vec<Goal>,
    /// For each test, the goals that it meets.
    meets: Vec<Vec<usize>>,
    /// For each test, the weight of the open goals that it meets.
    worth: Vec<u64>,
}

impl Cover {
    /// Adds a goal, and gives its number.
    pub(super) fn add(&mut self, part: usize, rank: Rank, tests: &[usize]) -> usize {
        let wanted = match rank {
            Rank::Second => 2,
            Rank::Third => 3,
            _ => 1,
        };
        self.goals.push(Goal { part, rank, tests: Vec::new(), wanted, files: Vec::new() });
        self.extend(self.goals.len() - 1, tests);
        self.goals.len() - 1
    }

    /// Notes more tests that meet a goal.
    pub(super) fn extend(&mut self, number: usize, tests: &[usize]) {
        for &test in tests {
            if test >= self.meets.len() {
                self.meets.resize(test + 1, Vec::new());
                self.worth.resize(test + 1, 0);
            }
            let goal = &mut self.goals[number];
            if !self.meets[test].contains(&number) {
                goal.tests.push(test);
                self.meets[test].push(number);
                self.worth[test] += if goal.is_open() { goal.rank.weight() } else { 0 };
            }
        }
    }

    pub(super) fn worth(&self, test: usize) -> u64 {
        self.worth.get(test).copied().unwrap_or(0)
    }

    /// How much a test does that few others do, whether or not those goals are met.
    pub(super) fn rarity(&self, test: usize) -> u64 {
        let goals = self.meets.get(test).into_iter().flatten().map(|&goal| &self.goals[goal]);
        goals.map(|goal| 1024 / goal.tests.len() as u64).sum()
    }

    /// Counts what a file's tests meet in the parts that it serves.
    fn credit(&mut self, layout: &Layout, file: usize, tests: &[usize]) {
        let met: Vec<usize> =
            tests.iter().filter_map(|&test| self.meets.get(test)).flatten().copied().collect();
        for number in met {
            let goal = &mut self.goals[number];
            if goal.is_open() && layout.files[file].serves[goal.part] && !goal.files.contains(&file)
            {
                goal.files.push(file);
                for &test in goal.tests.iter().filter(|_| !goal.is_open()) {
                    self.worth[test] -= goal.rank.weight();
                }
            }
        }
    }

    pub(super) fn credit_all(&mut self, layout: &Layout) {
        for (number, file) in layout.files.iter().enumerate() {
            self.credit(layout, number, &file.tests);
        }
    }

    /// Adds tests for the goals of one rank while there is room. The parts take turns.
    pub(super) fn meet(&mut self, rank: Rank, pool: &Pool, layout: &mut Layout) {
        self.credit_all(layout);
        let mut has_no_room = vec![vec![false; pool.tests.len()]; layout.parts.len()];
        let mut parts: Vec<usize> = (0..layout.parts.len()).collect();
        while !parts.is_empty() {
            parts.retain(|&part| self.add_best(rank, part, pool, layout, &mut has_no_room[part]));
        }
    }

    /// Adds the test that does the most for a part's open goals, and says whether there was one.
    fn add_best(
        &mut self,
        rank: Rank,
        part: usize,
        pool: &Pool,
        layout: &mut Layout,
        has_no_room: &mut [bool],
    ) -> bool {
        let is_wanted = |goal: &&Goal| goal.rank == rank && goal.part == part && goal.is_open();
        let mut gains = vec![0; self.meets.len()];
        for goal in self.goals.iter().filter(is_wanted) {
            goal.tests.iter().for_each(|&test| gains[test] += goal.weight());
        }
        let is_rare = layout.rarer_verdict(part);
        let mut best: Vec<usize> = (0..gains.len())
            .filter(|&test| gains[test] > 0 && !has_no_room[test] && !layout.holds(part, test))
            .collect();
        best.sort_by_cached_key(|&test| {
            let cases = &pool.tests[test].cases;
            let bonus = if layout.is_within(&cases[0]) == is_rare { 5 } else { 4 };
            let price = cases.len() as u64 + proof_work(cases) / WORK_FOR_A_CASE;
            Reverse((gains[test] * 1024 / price, self.worth[test] * bonus))
        });
        for test in best {
            let open = || self.meets[test].iter().map(|&goal| &self.goals[goal]).filter(is_wanted);
            let adds_in = |file| open().filter(|goal| !goal.files.contains(&file)).count();
            match layout.place(pool, part, test, rank.is_essential(), &adds_in) {
                Some(file) => {
                    self.credit(layout, file, &[test]);
                    return true;
                }
                None => has_no_room[test] = true,
            }
        }
        false
    }
}
