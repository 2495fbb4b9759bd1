//! Every position by a dense rank, with the ranks of its neighbours.
//!
//! A position here is a set of bits, eight to a row whatever the side.

use super::memory::roomy;

/// `CHOOSE[k][n]` is the number of ways to choose `k` of `n` squares.
const CHOOSE: [[u64; 65]; 9] = {
    let mut table = [[0; 65]; 9];
    table[0] = [1; 65];
    let mut k = 1;
    while k < 9 {
        let mut n = 1;
        while n < 65 {
            table[k][n] = table[k][n - 1] + table[k - 1][n - 1];
            n += 1;
        }
        k += 1;
    }
    table
};

/// How many positions there are.
pub(super) fn count_positions(side: u32, pieces: u32) -> u64 {
    CHOOSE[pieces as usize][(side * side) as usize]
}

/// The indices of the set bits, lowest first.
pub(super) fn bits(mut set: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let bit = (set != 0).then(|| set.trailing_zeros())?;
        set &= set - 1;
        Some(bit)
    })
}

/// For each square and direction, the next two squares, or 0 past the edge.
#[derive(Debug)]
pub(super) struct Rays([[[u64; 2]; 4]; 64]);

impl Rays {
    pub(super) fn new(side: u32) -> Self {
        let lines = 0..side as i32;
        let bit = |row, column| {
            let inside = lines.contains(&row) && lines.contains(&column);
            if inside { 1u64 << (row * 8 + column) } else { 0 }
        };
        Self(std::array::from_fn(|square| {
            let (row, column) = (square as i32 / 8, square as i32 % 8);
            [(-1, 0), (0, -1), (0, 1), (1, 0)]
                .map(|(down, right)| [1, 2].map(|far| bit(row + far * down, column + far * right)))
        }))
    }

    /// For each piece, the positions after its four moves. A blocked move changes nothing.
    pub(super) fn moves(&self, position: u64) -> impl Iterator<Item = [u64; 4]> {
        bits(position).map(move |square| {
            self.0[square as usize].map(|[next, behind]| {
                let target = if position & next == 0 { next } else { behind & !position };
                if target == 0 { position } else { position ^ (1 << square) ^ target }
            })
        })
    }
}

/// The positions and moves of one board.
#[derive(Debug)]
pub(super) struct Graph {
    side: u32,
    pieces: usize,
    /// What the k-th lowest piece adds to the rank, for each bit that it may stand on.
    rank_terms: [[u32; 64]; 8],
    /// In increasing order, which is the order of rank.
    positions: Vec<u64>,
    /// For each position and piece, where its four moves lead. A blocked move leads back, so that
    /// a sweep need not branch.
    moves: Vec<[u32; 4]>,
}

impl Graph {
    /// The number of positions must fit in 32 bits.
    pub(super) fn new(side: u32, pieces: u32) -> Self {
        let squares: Vec<u32> = (0..side * side).map(|n| n / side * 8 + n % side).collect();
        let mut rank_terms = [[0; 64]; 8];
        for (k, terms) in rank_terms.iter_mut().enumerate().take(pieces as usize) {
            for (n, &square) in squares.iter().enumerate() {
                terms[square as usize] = CHOOSE[k + 1][n] as u32;
            }
        }
        let mut positions = Vec::with_capacity(count_positions(side, pieces) as usize);
        place(&squares, pieces, 0, &mut positions);
        let mut graph =
            Self { side, pieces: pieces as usize, rank_terms, positions, moves: Vec::new() };
        graph.moves = graph.all_moves();
        graph
    }

    fn all_moves(&self) -> Vec<[u32; 4]> {
        let rays = Rays::new(self.side);
        let mut moves = roomy(self.len() * self.pieces);
        for &position in &self.positions {
            moves.extend(rays.moves(position).map(|four| four.map(|next| self.rank(next))));
        }
        moves
    }

    pub(super) fn len(&self) -> usize {
        self.positions.len()
    }

    pub(super) fn rank(&self, mut position: u64) -> u32 {
        let mut rank = 0;
        for terms in &self.rank_terms[..self.pieces] {
            rank += terms[position.trailing_zeros() as usize % 64];
            position &= position.wrapping_sub(1);
        }
        rank
    }

    pub(super) fn position(&self, rank: u32) -> u64 {
        self.positions[rank as usize]
    }

    pub(super) fn pieces(&self) -> usize {
        self.pieces
    }

    /// [`moves`](Self::moves) for every position in turn.
    pub(super) fn table(&self) -> &[[u32; 4]] {
        &self.moves
    }

    /// Where each piece's moves lead. The position itself may be among them.
    #[inline(always)]
    pub(super) fn moves(&self, rank: usize) -> &[[u32; 4]] {
        &self.moves[rank * self.pieces..][..self.pieces]
    }

    /// A position under the eight symmetries of the board, the identity first.
    pub(super) fn images(&self, position: u64) -> [u64; 8] {
        let spare = 8 - self.side;
        let upside_down = |set: u64| set.swap_bytes() >> (8 * spare);
        let half_turn = |set: u64| set.reverse_bits() >> (9 * spare);
        let [[a, b, c, d], [e, f, g, h]] = [position, transpose(position)].map(|set| {
            let flipped = upside_down(set);
            [set, flipped, half_turn(set), half_turn(flipped)]
        });
        [a, b, c, d, e, f, g, h]
    }

    /// The indices in [`images`](Self::images) that give different positions.
    pub(super) fn distinct_images(&self, position: u64) -> Vec<usize> {
        let images = self.images(position);
        (0..8).filter(|&i| !images[..i].contains(&images[i])).collect()
    }

    /// The least rank in a position's symmetry class, which names the class.
    pub(super) fn class(&self, rank: u32) -> u32 {
        let images = self.images(self.position(rank));
        self.rank(images.into_iter().fold(u64::MAX, u64::min))
    }
}

/// Appends, in increasing order, every way to add so many pieces on `squares`.
fn place(squares: &[u32], pieces: u32, placed: u64, out: &mut Vec<u64>) {
    if pieces == 0 {
        return out.push(placed);
    }
    for (below, square) in squares.iter().enumerate() {
        place(&squares[..below], pieces - 1, placed | 1 << square, out);
    }
}

/// Swaps the off-diagonal quarters of the board, then of each quarter, then of each of those.
fn transpose(mut set: u64) -> u64 {
    for (shift, upper_right) in
        [(28, 0x0000_0000_f0f0_f0f0), (14, 0x0000_cccc_0000_cccc), (7, 0x00aa_00aa_00aa_00aa)]
    {
        let differing = (set ^ (set >> shift)) & upper_right;
        set ^= differing ^ (differing << shift);
    }
    set
}
