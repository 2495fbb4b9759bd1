//! Decides whether four pieces reach their goal within a budget, by searching over jumps alone.
//!
//! Most states of a plain search differ only in which idle steps have been made so far. Here a
//! piece stands still until it next jumps or is jumped over, or until the end. An edge of the
//! search walks two pieces together and has one jump the other, and walks cost their length.
//!
//! **No means no.** Take any real solution, name its pieces, and put each step off for as long as
//! that allows. The result is a path of this search that costs no more, though pieces may now
//! share a square. The bound of [`super::labelled_axis`] lets them, so the path is not pruned.
//!
//! **Yes means yes** where no two pieces share a square just before or after a jump. Those are
//! real positions, and identical pieces step from one position to another in no more moves than
//! any pairing of their squares is long: where one is in another's way, the two swap errands.
//! If the only paths found do share a square, the question is left open.

use super::labelled_axis::{DEEPEST, PIECES, PLACEMENTS, Table, Tables};
use crate::Outcome;
use crate::key_set::KeySet;
use crate::solitaire::{Case, Position};

/// A search that grows past this is better left to the plain one.
const MOST_VISITS: usize = 4000;
const PAIRS: [[usize; 2]; 6] = [[0, 1], [0, 2], [0, 3], [1, 2], [1, 3], [2, 3]];

/// Every way to pair the start's pieces with the goal's.
const PAIRINGS: [[usize; PIECES]; 24] = {
    let (mut pairings, mut count, mut code) = ([[0; PIECES]; 24], 0, 0);
    while code < 256 {
        let [a, b, c, d] = [code & 3, code >> 2 & 3, code >> 4 & 3, code >> 6];
        if 1 << a | 1 << b | 1 << c | 1 << d == 15 {
            pairings[count] = [a, b, c, d];
            count += 1;
        }
        code += 1;
    }
    pairings
};

/// The placements of the rows and of the columns.
type State = [usize; 2];

#[derive(Debug)]
pub(super) struct Jumps {
    tables: Tables,
    seen: KeySet,
    side: usize,
}

/// The search for one case.
pub(super) struct Question<'a> {
    tables: [&'a Table; 2],
    /// By axis and piece: where its line is in a placement. Pieces are named by their goal squares.
    shifts: [[usize; PIECES]; 2],
    goal: State,
    /// For each pairing: its lower bound, and the start under it.
    starts: [(u8, [u16; 2]); 24],
    side: usize,
    seen: &'a mut KeySet,
    pub(super) visits: usize,
    is_open: bool,
}

impl Jumps {
    pub(super) fn new(side: u8) -> Self {
        Self { tables: Tables::new(), seen: KeySet::new(), side: side.into() }
    }

    /// Sets the search up, if the case has four pieces.
    #[inline]
    pub(super) fn ask(&mut self, case: &Case) -> Option<Question<'_>> {
        let lines = |position: &Position| {
            let squares: &[_; PIECES] = position.pieces().try_into().ok()?;
            Some([
                squares.map(|square| usize::from(square.row)),
                squares.map(|square| usize::from(square.column)),
            ])
        };
        let (from, to) = (lines(&case.start())?, lines(&case.goal())?);
        // Each axis lists the pieces in the order of their goal lines, so that few tables serve.
        let shifts = to.map(|lines| {
            let keys: [usize; PIECES] = std::array::from_fn(|piece| lines[piece] * PIECES + piece);
            keys.map(|key| 3 * keys.iter().filter(|&&other| other < key).count())
        });
        let placements = |lines: &[[usize; PIECES]; 2], pairing: [usize; PIECES]| {
            [0, 1].map(|axis| {
                (0..PIECES)
                    .map(|piece| lines[axis][pairing[piece] % PIECES] << shifts[axis][piece])
                    .sum::<usize>()
                    % PLACEMENTS
            })
        };
        let goal = placements(&to, [0, 1, 2, 3]);
        let tables = self.tables.get(goal);
        let mut starts = [(0, [0; 2]); 24];
        for (start, &pairing) in starts.iter_mut().zip(&PAIRINGS) {
            let [rows, columns] = placements(&from, pairing);
            *start = (tables[0][rows] + tables[1][columns], [rows as u16, columns as u16]);
        }
        Some(Question {
            tables,
            shifts,
            goal,
            starts,
            side: self.side,
            seen: &mut self.seen,
            visits: 0,
            is_open: false,
        })
    }
}

impl Question<'_> {
    pub(super) fn lower_bound(&self) -> u32 {
        self.starts.iter().map(|&(bound, _)| bound).min().unwrap_or(0).into()
    }

    /// The least budget that is enough, or `None` if this search cannot tell.
    pub(super) fn distance(&mut self, limit: u32) -> Option<Outcome<u32>> {
        for budget in self.lower_bound()..=limit {
            if self.is_within(budget)? {
                return Some(Outcome::Solved(budget));
            }
        }
        Some(Outcome::BeyondLimit)
    }

    /// Whether the distance is at most `budget`, or `None` if this search cannot tell.
    pub(super) fn is_within(&mut self, budget: u32) -> Option<bool> {
        let bound = self.lower_bound();
        if bound > budget {
            return Some(false);
        }
        if budget > u32::from(DEEPEST) {
            return None;
        }
        self.seen.clear();
        self.is_open = false;
        for likely in bound..=budget {
            for index in 0..self.starts.len() {
                let (bound, start) = self.starts[index];
                if u32::from(bound) == likely
                    && self.visit(start.map(usize::from), budget as usize, true)
                {
                    return Some(true);
                }
            }
        }
        (!self.is_open).then_some(false)
    }

    #[inline]
    fn lines(&self, state: State) -> [[usize; PIECES]; 2] {
        [0, 1].map(|axis| self.shifts[axis].map(|shift| state[axis] >> shift & 7))
    }

    #[inline]
    fn bound(&self, axis: usize, placement: usize) -> usize {
        self.tables[axis][placement % PLACEMENTS].into()
    }

    /// Whether a path of real positions leads on from here. `is_real` says that one led here.
    fn visit(&mut self, state: State, budget: usize, is_real: bool) -> bool {
        let (lines, goal) = (self.lines(state), self.lines(self.goal));
        let walk: usize = lines
            .as_flattened()
            .iter()
            .zip(goal.as_flattened())
            .map(|(at, goal)| at.abs_diff(*goal))
            .sum();
        if walk <= budget {
            self.is_open |= !is_real;
            return is_real;
        }
        if !self
            .seen
            .insert((state[0] | state[1] << 12 | budget << 24 | usize::from(is_real) << 30) as u64)
        {
            return false;
        }
        self.visits += 1;
        if self.visits > MOST_VISITS {
            self.is_open = true;
            return false;
        }
        if self.is_open && !is_real {
            return false;
        }
        PAIRS.iter().any(|&pair| {
            self.jump::<0, 1>(state, &lines, pair, budget, is_real)
                || self.jump::<1, 0>(state, &lines, pair, budget, is_real)
        })
    }

    /// Tries every jump of one piece of the pair over the other along an axis.
    #[inline]
    fn jump<const ALONG: usize, const ACROSS: usize>(
        &mut self,
        state: State,
        lines: &[[usize; PIECES]; 2],
        [a, b]: [usize; 2],
        budget: usize,
        is_real: bool,
    ) -> bool {
        // Across the jump, the two must first meet on one line.
        let allowance = budget - self.bound(ALONG, state[ALONG]);
        let (at, shifts) = (&lines[ACROSS], self.shifts[ACROSS]);
        if at[a].abs_diff(at[b]) > allowance {
            return false;
        }
        let (rest, both) =
            (state[ACROSS] & !(7 << shifts[a] | 7 << shifts[b]), 1 << shifts[a] | 1 << shifts[b]);
        let (mut meetings, mut count, mut cheapest) = ([(0, 0, 0); 8], 0, usize::MAX);
        for line in 0..self.side.min(8) {
            let walk = at[a].abs_diff(line) + at[b].abs_diff(line);
            let total = walk + self.bound(ACROSS, rest + line * both);
            meetings[count % 8] = (line, walk, total);
            count += usize::from(total <= allowance);
            cheapest = cheapest.min(total);
        }
        if count == 0 {
            return false;
        }

        let (at, shifts) = (&lines[ALONG], self.shifts[ALONG]);
        let others = state[ALONG] & !(7 << shifts[a] | 7 << shifts[b]);
        let idle = (0..PIECES).filter(|&piece| piece != a && piece != b);
        let idle = idle
            .fold(0_u64, |squares, piece| squares | 1 << (8 * lines[ACROSS][piece] + at[piece]));
        for middle in 1..self.side - 1 {
            for (jumper, jumped) in [(a, b), (b, a)] {
                for (from, to) in [(middle - 1, middle + 1), (middle + 1, middle - 1)] {
                    let cost = at[jumper].abs_diff(from) + at[jumped].abs_diff(middle) + 1;
                    let placement = others | to << shifts[jumper] | middle << shifts[jumped];
                    let along = cost + self.bound(ALONG, placement);
                    if along + cheapest > budget {
                        continue;
                    }
                    for &(line, walk, _) in
                        meetings[..count].iter().filter(|&&(_, _, across)| along + across <= budget)
                    {
                        let mut next = [placement; 2];
                        next[ACROSS] = rest + line * both;
                        // The idle pieces were apart in a real position, and have not moved.
                        let is_clear = idle >> (8 * line + middle - 1) & 0b111 == 0;
                        if self.visit(next, budget - cost - walk, is_real && is_clear) {
                            return true;
                        }
                    }
                }
            }
        }
        false
    }
}
