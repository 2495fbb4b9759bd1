//! Breadth-first searches from 512 starts at once, one in each bit of a cache line.
//!
//! A level gives each position the union of what its neighbours had. It skips the positions that
//! no search is near and those that all have reached, so starts close together cost the least.

use super::graph::{Graph, bits};
use super::memory::{prefetch, roomy};

/// How many searches run at once.
pub(super) const LANES: usize = 512;
const WORDS: usize = LANES / 64;
/// How many positions ahead the neighbours are fetched. Their ranks are fetched twice as far ahead.
const AHEAD: usize = 16;

/// A set of searches.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub(super) struct Lanes([u64; WORDS]);

impl Lanes {
    fn insert(&mut self, lane: usize) {
        self.0[lane / 64] |= 1 << (lane % 64);
    }

    pub(super) fn iter(self) -> impl Iterator<Item = usize> {
        (0..WORDS).flat_map(move |word| members(word, self.0[word]))
    }

    #[inline(always)]
    fn with_neighbours(mut self, moves: &[[u32; 4]], seen: &[Self]) -> Self {
        for piece in moves {
            for &neighbour in piece {
                self = self.zip(&seen[neighbour as usize], |a, b| a | b);
            }
        }
        self
    }

    /// Unlike `==`, this stays in vector registers.
    #[inline(always)]
    fn is_same(self, other: &Self) -> bool {
        self.zip(other, |a, b| a ^ b).0.iter().fold(0, |a, b| a | b) == 0
    }

    #[inline(always)]
    fn zip(mut self, other: &Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        for word in 0..WORDS {
            self.0[word] = combine(self.0[word], other.0[word]);
        }
        self
    }
}

/// One bit for each of 64 positions in a row.
#[derive(Clone, Copy, Debug, Default)]
struct Block {
    /// Some search has reached the position.
    reached: u64,
    /// The latest level was the first to reach it.
    opened: u64,
    /// The latest level wrote it.
    written: u64,
    /// Every search has reached it.
    finished: u64,
}

/// The searches' memory, reused from sweep to sweep.
#[derive(Debug, Default)]
pub struct Sweep {
    /// For each position, the searches that have reached it.
    seen: Vec<Lanes>,
    /// The same a level earlier. A finished position goes stale in one of the two, unnoticed:
    /// its neighbours finish a level later at most, and then nothing reads it.
    earlier: Vec<Lanes>,
    blocks: Vec<Block>,
    /// 1 for each position that is at most a move from a reached one. Setting a bit would have to
    /// read its word first, which costs a quarter of the sweep.
    nearby: Vec<[u8; 64]>,
    /// The positions that the level writes, and enough zeros after them to look ahead.
    agenda: Vec<u32>,
    all: Lanes,
}

/// What one level found.
pub(super) struct Level {
    /// How many pairs of a start and a position.
    pub(super) pairs: u64,
    /// The searches that found any.
    pub(super) lanes: Lanes,
}

impl Sweep {
    /// The memory that each position takes.
    pub(super) const BYTES_PER_POSITION: u64 = 2 * size_of::<Lanes>() as u64 + 1;

    /// Stands at distance 0 from at most [`LANES`] starts.
    pub(super) fn begin(&mut self, graph: &Graph, starts: &[u32]) {
        refill(&mut self.seen, graph.len());
        refill(&mut self.earlier, graph.len());
        refill(&mut self.blocks, graph.len().div_ceil(64));
        self.nearby.clear();
        self.nearby.resize(self.blocks.len(), [0; 64]);
        self.all = Lanes::default();
        for (lane, &start) in starts.iter().enumerate() {
            let start = start as usize;
            self.all.insert(lane);
            self.seen[start].insert(lane);
            self.blocks[start / 64].written |= 1 << (start % 64);
            self.nearby[start / 64][start % 64] = 1;
            mark(graph.moves(start), self.nearby.as_flattened_mut());
        }
    }

    /// Goes one move further.
    pub(super) fn advance(&mut self, graph: &Graph) -> Level {
        self.agenda.clear();
        for (index, (block, flags)) in self.blocks.iter_mut().zip(&self.nearby).enumerate() {
            let nearby = if block.reached == u64::MAX { u64::MAX } else { as_bits(flags) };
            block.opened = nearby & !block.reached;
            block.reached = nearby;
            block.written = nearby & !block.finished;
            let mut left = block.written;
            self.agenda.extend((0..left.count_ones()).map(|_| {
                let rank = index as u32 * 64 + left.trailing_zeros();
                left &= left - 1;
                rank
            }));
        }
        self.agenda.extend([0; 2 * AHEAD]);
        std::mem::swap(&mut self.seen, &mut self.earlier);
        spread(self, graph)
    }

    /// Whether a search has reached a position. Ask at every level until it has.
    pub(super) fn has_reached(&self, lane: usize, rank: u32) -> bool {
        self.seen[rank as usize].0[lane / 64] >> (lane % 64) & 1 == 1
    }

    /// Visits each position and search that met at the present distance, in order of rank.
    pub(super) fn newest(&self, mut visit: impl FnMut(u32, usize)) {
        for (index, block) in self.blocks.iter().enumerate() {
            for rank in members(index, block.written) {
                let fresh = self.seen[rank].zip(&self.earlier[rank], |new, old| new ^ old);
                fresh.iter().for_each(|lane| visit(rank as u32, lane));
            }
        }
    }
}

#[multiversion::multiversion(targets(
    "x86_64+avx512vpopcntdq+avx512f+avx512bw+avx512vl+avx2+bmi1+popcnt",
    "x86_64+avx512f+avx512bw+avx512vl+avx2+bmi1+popcnt",
    "x86_64+avx2+bmi1+popcnt",
    "x86_64+sse4.2+popcnt",
))]
fn spread(sweep: &mut Sweep, graph: &Graph) -> Level {
    // A constant lets the compiler unroll the loops for the contest's rules.
    match graph.pieces() {
        4 => spread_with(sweep, graph.table(), 4),
        pieces => spread_with(sweep, graph.table(), pieces),
    }
}

#[inline(always)]
fn spread_with(sweep: &mut Sweep, table: &[[u32; 4]], pieces: usize) -> Level {
    let (earlier, seen) = (&sweep.earlier[..], &mut sweep.seen[..]);
    let (all, nearby) = (sweep.all, sweep.nearby.as_flattened_mut());
    let moves = |rank: usize| &table[rank * pieces..][..pieces];
    let mut agenda = sweep.agenda.windows(2 * AHEAD + 1);
    let (mut counts, mut lanes) = (Lanes::default(), Lanes::default());
    for (index, block) in sweep.blocks.iter_mut().enumerate() {
        let mut finished = 0;
        for coming in agenda.by_ref().take(block.written.count_ones() as usize) {
            let [rank, soon, later] = [0, AHEAD, 2 * AHEAD].map(|place| coming[place] as usize);
            // A row of the table may straddle two cache lines.
            prefetch(table, later * pieces);
            prefetch(table, later * pieces + pieces - 1);
            prefetch(seen, soon);
            for &neighbour in moves(soon).as_flattened() {
                prefetch(earlier, neighbour as usize);
            }
            let old = earlier[rank];
            let new = old.with_neighbours(moves(rank), earlier);
            seen[rank] = new;
            let fresh = new.zip(&old, |new, old| new ^ old);
            counts = counts.zip(&fresh, |sum, word| sum.wrapping_add(word.count_ones().into()));
            lanes = lanes.zip(&fresh, |a, b| a | b);
            finished |= u64::from(new.is_same(&all)) << (rank % 64);
        }
        block.finished |= finished;
        for rank in members(index, block.opened) {
            mark(moves(rank), nearby);
        }
    }
    Level { pairs: counts.0.iter().sum(), lanes }
}

#[inline(always)]
fn mark(moves: &[[u32; 4]], flags: &mut [u8]) {
    for &neighbour in moves.as_flattened() {
        flags[neighbour as usize] = 1;
    }
}

/// Bytes that are 0 or 1 as bits.
fn as_bits(flags: &[u8; 64]) -> u64 {
    /// Multiplying by it gathers the lowest bit of each byte in the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let (eights, _) = flags.as_chunks::<8>();
    let byte = |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(GATHER) >> 56;
    eights.iter().rev().fold(0, |bits, eight| bits << 8 | byte(eight))
}

/// The members of one word of a longer set.
#[inline(always)]
fn members(index: usize, word: u64) -> impl Iterator<Item = usize> {
    bits(word).map(move |bit| index * 64 + bit as usize)
}

fn refill<T: Clone + Default>(items: &mut Vec<T>, len: usize) {
    items.clear();
    if items.capacity() < len {
        *items = roomy(len);
    }
    items.resize(len, T::default());
}
