//! Counting the positions that steps alone reach, many times faster than a search would.

use super::pieces::{cells, row_and_column};

/// With more pieces there are too many ways to place them.
const MOST_PIECES: usize = 4;
const MOST_SQUARES: usize = 64;
/// The steps between opposite corners of the largest board.
const LONGEST_WALK: u8 = 14;
const FAR: u8 = 99;

/// For each set of pieces, the fewest steps that take them to the squares chosen so far.
type Costs = [u8; 1 << MOST_PIECES];

/// Identical pieces never hinder each other's steps: they swap errands. So a position is within
/// `radius` steps if its squares can be matched with the pieces at no greater total distance.
struct Reach {
    pieces: usize,
    squares: usize,
    radius: u8,
    /// Each piece's distance from each square.
    walks: [[u8; MOST_SQUARES]; MOST_PIECES],
    /// For each piece and number, the squares that it reaches in fewer steps than that.
    diamonds: [[u64; LONGEST_WALK as usize + 2]; MOST_PIECES],
    /// By size, each set of pieces with each of its members.
    choices: [Vec<(usize, usize)>; MOST_PIECES + 1],
}

/// How many positions are within `radius` steps of `state`, if counting is quicker than a search.
pub fn within_steps(state: u64, side: i8, radius: u32) -> Option<u64> {
    let starts: Vec<_> = cells(state).map(row_and_column).collect();
    if !(2..=MOST_PIECES).contains(&starts.len()) {
        return None;
    }
    let mut reach = Reach {
        pieces: starts.len(),
        squares: (side * side) as usize,
        radius: radius.min(u32::from(LONGEST_WALK) * MOST_PIECES as u32) as u8,
        walks: [[FAR; MOST_SQUARES]; MOST_PIECES],
        diamonds: Default::default(),
        choices: Default::default(),
    };
    for (piece, (row, column)) in starts.into_iter().enumerate() {
        for (square, walk) in (0..side * side).zip(&mut reach.walks[piece]) {
            *walk = row.abs_diff(square / side) + column.abs_diff(square % side);
            let diamonds = &mut reach.diamonds[piece][usize::from(*walk) + 1..];
            diamonds.iter_mut().for_each(|near| *near |= 1 << square);
        }
        for set in (0..1_usize << reach.pieces).filter(|set| set >> piece & 1 == 1) {
            reach.choices[set.count_ones() as usize].push((set, piece));
        }
    }
    Some(reach.count(0, 0, &[0; 1 << MOST_PIECES]))
}

impl Reach {
    /// The ways to choose the remaining squares, from `first` on.
    fn count(&self, chosen: usize, first: usize, costs: &Costs) -> u64 {
        if chosen + 2 == self.pieces {
            return self.count_last_two(first, costs);
        }
        let mut count = 0;
        for square in first..self.squares {
            let (mut next, mut least) = ([FAR; 1 << MOST_PIECES], FAR);
            for &(set, piece) in &self.choices[chosen + 1] {
                next[set] = next[set].min(costs[set ^ 1 << piece] + self.walks[piece][square]);
                least = least.min(next[set]);
            }
            if least <= self.radius {
                count += self.count(chosen + 1, square + 1, &next);
            }
        }
        count
    }

    /// Nearly all the time is spent here, so it works on all squares at once.
    fn count_last_two(&self, first: usize, costs: &Costs) -> u64 {
        let everyone = (1 << self.pieces) - 1;
        // For each piece that may come last, its diamond once another has taken each square.
        let mut sizes = [[0_u8; MOST_SQUARES]; MOST_PIECES];
        for &(set, other) in &self.choices[self.pieces - 1] {
            let last = (everyone ^ set).trailing_zeros() as usize;
            let left = (self.radius + 1).saturating_sub(costs[set ^ 1 << other]);
            for (size, &walk) in sizes[last].iter_mut().zip(&self.walks[other]) {
                *size = left.saturating_sub(walk).min(LONGEST_WALK + 1).max(*size);
            }
        }
        let beyond = |square: usize| {
            let near = |last: usize| self.diamonds[last][usize::from(sizes[last][square])];
            let squares = (0..MOST_PIECES).map(near).fold(0, |all, near| all | near);
            u64::from((squares >> square >> 1).count_ones())
        };
        (first..self.squares).map(beyond).sum()
    }
}
