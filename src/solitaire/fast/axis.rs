//! The relaxed puzzle that keeps only the pieces' rows, or only their columns.
//!
//! A *shadow* says how many pieces each line holds. In the relaxed puzzle any piece may move one
//! line, or two if the line between holds a piece. Every real move along the axis is such a
//! move, and a real move across it leaves the shadow alone. So the relaxed distance is a lower
//! bound on the moves along this axis. Relaxed moves can be undone, so it changes by at most one
//! with each.

use std::sync::OnceLock;

use crate::solitaire::Rules;

/// The four kinds of move along an axis, by how many lines they go.
pub(super) const HOPS: [i8; 4] = [-1, 1, -2, 2];
/// Guides are dropped and built again when they hold more advice than this.
const MOST_ADVICE: usize = 1 << 19;

/// What to do at one shadow to reach a given other.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Advice {
    /// By the distance's change plus one, then by hop: the lines to move a piece from, as bits.
    pub(super) lines: [[u8; 4]; 3],
    pub(super) distance: u8,
}

/// The moves from one shadow.
#[derive(Clone, Copy, Debug, Default)]
struct Shadow {
    /// By hop and line: the shadow after that move.
    next: [[u16; 8]; 4],
    /// The moves that exist, with a byte for each hop and a bit for each line.
    moves: u32,
}

/// By side and number of pieces, less one each: every shadow. All solvers share them.
static SHADOWS: [[OnceLock<Vec<Shadow>>; 8]; 8] = [const { [const { OnceLock::new() }; 8] }; 8];

/// All shadows and their moves, and a guide to each goal that has been asked for.
#[derive(Debug)]
pub(super) struct Axis {
    shadows: &'static [Shadow],
    /// By goal: where its guide starts in `advice`, once it is built.
    guide_starts: Vec<Option<u32>>,
    advice: Vec<Advice>,
}

/// The number of a shadow, given as a count of pieces in each four bits.
///
/// Adding `i` to the line of the `i`-th piece makes the lines distinct, and the combinatorial
/// number system numbers sets without gaps.
#[inline]
pub(super) fn rank(mut counts: u32) -> u16 {
    const CHOOSE: [[u16; 8]; 8] = {
        // CHOOSE[i][line] is C(line + i, i + 1).
        let mut table = [[0, 1, 2, 3, 4, 5, 6, 7]; 8];
        let mut at = 8;
        while at < 64 {
            let (piece, line) = (at / 8, at % 8);
            table[piece][line] =
                if line == 0 { 0 } else { table[piece][line - 1] + table[piece - 1][line] };
            at += 1;
        }
        table
    };
    let (mut rank, mut piece) = (0, 0);
    while counts != 0 {
        let line = counts.trailing_zeros() / 4;
        rank += CHOOSE[piece][line as usize];
        counts -= 1 << (4 * line);
        piece += 1;
    }
    rank
}

fn all_shadows(side: i8, pieces: u8) -> Vec<Shadow> {
    let mut all_counts = vec![0_u32];
    for _ in 0..pieces {
        // Each new piece goes at or past the last one, so every shadow is made once.
        let with_one_more = |&counts: &u32| {
            (counts.max(1).ilog2() / 4..side as u32).map(move |line| counts + (1 << (4 * line)))
        };
        all_counts = all_counts.iter().flat_map(with_one_more).collect();
    }
    let mut shadows = vec![Shadow::default(); all_counts.len()];
    for counts in all_counts {
        let holds = |line: i8| counts >> (4 * line) & 15 != 0;
        let shadow = &mut shadows[usize::from(rank(counts))];
        for from in (0..side).filter(|&line| holds(line)) {
            for (hop, lines) in HOPS.into_iter().enumerate() {
                let to = from + lines;
                if (0..side).contains(&to) && holds(from + lines / 2) {
                    let after = counts - (1 << (4 * from)) + (1 << (4 * to));
                    shadow.next[hop][from as usize] = rank(after);
                    shadow.moves |= 1 << (8 * hop + from as usize);
                }
            }
        }
    }
    shadows
}

impl Axis {
    pub(super) fn new(rules: Rules) -> Self {
        let (side, pieces) = (rules.side(), rules.pieces());
        let shared = &SHADOWS[usize::from(side) - 1][usize::from(pieces) - 1];
        let shadows = shared.get_or_init(|| all_shadows(side as i8, pieces));
        Self { shadows, guide_starts: vec![None; shadows.len()], advice: Vec::new() }
    }

    #[inline]
    pub(super) fn next(&self, shadow: u16, hop: usize, line: usize) -> u16 {
        self.shadows[usize::from(shadow)].next[hop][line]
    }

    /// Makes sure that [`guide`](Self::guide) has both goals.
    #[inline]
    pub(super) fn prepare(&mut self, goals: [u16; 2]) {
        if self.advice.len() > MOST_ADVICE {
            self.advice.clear();
            self.guide_starts.fill(None);
        }
        for goal in goals.map(usize::from) {
            if self.guide_starts[goal].is_none() {
                self.build_guide(goal);
            }
        }
    }

    /// The advice at every shadow for reaching `goal`.
    #[inline]
    pub(super) fn guide(&self, goal: u16) -> &[Advice] {
        let start = self.guide_starts[usize::from(goal)].expect("the goal is prepared");
        &self.advice[start as usize..][..self.shadows.len()]
    }

    #[cold]
    fn build_guide(&mut self, goal: usize) {
        let start = self.advice.len();
        self.guide_starts[goal] = Some(start as u32);
        self.advice
            .resize(start + self.shadows.len(), Advice { distance: u8::MAX, ..Advice::default() });
        let guide = &mut self.advice[start..];
        guide[goal].distance = 0;
        // There is a spare place, since a shadow is written there before it is known to be new.
        let mut queue = vec![goal as u16; self.shadows.len() + 1];
        let (mut head, mut tail) = (0, 1);
        while head < tail {
            let at = usize::from(queue[head]);
            head += 1;
            let (distance, Shadow { next, moves }) = (guide[at].distance, &self.shadows[at]);
            let (mut left, mut by_change) = (*moves, [0_u32; 3]);
            while left != 0 {
                let step = left.trailing_zeros();
                left &= left - 1;
                let after = next.as_flattened()[step as usize];
                let known = &mut guide[usize::from(after)].distance;
                queue[tail] = after;
                tail += usize::from(*known == u8::MAX);
                *known = (distance + 1).min(*known);
                by_change[usize::from(*known + 1 - distance)] |= 1 << step;
            }
            guide[at].lines = by_change.map(u32::to_le_bytes);
        }
    }
}
