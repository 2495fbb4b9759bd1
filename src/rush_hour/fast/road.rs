//! A lower bound on the moves to touch the edge, from the road ahead of the red car.
//!
//! The red car must drive the rest of its row. Every vehicle that stands across that stretch must
//! first get wholly above or below it. These are moves of different vehicles, so they add up.
//!
//! The bound has two parts. The search is ordered by the *lower bound* proper, which counts the red
//! car's own moves and one for each blocker. A move changes it by at most one, and it is exact when
//! nothing blocks. The *delay* is the rest, and only cuts the search at a limit.

use super::lanes::{FIRST_COLUMN, State, bit, covered_before, lanes_of};
use crate::Square;
use crate::rush_hour::{Board, Metric, Move, Orientation, Vehicle};

/// The delay of a vehicle that has no room on either side. The board is unsolvable, so any will do.
const STUCK: u8 = u8::MAX;

/// The cells under the red car and ahead of it.
pub(super) fn cells(board: &Board) -> u64 {
    let Square { row, column } = board.red().square;
    (column..board.side()).fold(0, |cells, column| cells | bit(Square::new(row, column)))
}

#[derive(Debug)]
pub(super) struct Road {
    /// The first cell of the exit row, as a bit's index.
    row_start: usize,
    last_column: u32,
    is_in_steps: bool,
    /// By column, and by the covered cells above the road: the moves past one to clear it.
    delays: [[u8; 8]; 8],
}

/// What lies ahead of the red car in one state.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ahead {
    /// The column of the red car's nose.
    nose: u32,
    /// The cells from the nose on.
    pub(super) stretch: u64,
    /// The columns that block the stretch, as bits.
    pub(super) blockers: u8,
}

impl Road {
    /// The vehicles must be in the order that [`super::lanes::Lanes::load`] leaves them in.
    pub(super) fn new(board: &Board, vehicles: &[Vehicle], metric: Metric) -> Self {
        let (side, row) = (board.side(), board.red().square.row);
        let is_in_steps = metric == Metric::Steps;
        let mut delays = [[STUCK; 8]; 8];
        for lane in lanes_of(vehicles).filter(|lane| lane[0].orientation == Orientation::Vertical) {
            let total: u8 = lane.iter().map(|vehicle| vehicle.length).sum();
            let mut above = 0;
            for vehicle in lane {
                for part in 0..vehicle.length {
                    let up = (above + vehicle.length <= row).then_some(vehicle.length - part);
                    let down = (total - above < side - row).then_some(part + 1);
                    let steps = up.into_iter().chain(down).min();
                    delays[usize::from(vehicle.square.column)][usize::from(above + part)] =
                        steps.map_or(STUCK, |steps| if is_in_steps { steps - 1 } else { 0 });
                }
                above += vehicle.length;
            }
        }
        Self {
            row_start: 8 * usize::from(row),
            last_column: u32::from(side) - 1,
            is_in_steps,
            delays,
        }
    }

    #[inline]
    pub(super) fn ahead(&self, state: State) -> Ahead {
        // The red car is the last vehicle of its row, or the board is not searched.
        let nose = ((state.cells[0] >> self.row_start) as u8 | 1).ilog2();
        let stretch = u64::from(u8::MAX << nose) << self.row_start;
        Ahead { nose, stretch, blockers: ((state.cells[1] & stretch) >> self.row_start) as u8 }
    }

    /// The red car's moves to the edge, once the road is clear.
    pub(super) fn drive(&self, ahead: Ahead) -> impl ExactSizeIterator<Item = Move> {
        let cells = self.last_column - ahead.nose;
        let (moves, by) = if self.is_in_steps { (cells, 1) } else { (cells.min(1), cells as i8) };
        std::iter::repeat_n(Move { vehicle: Vehicle::RED, by }, moves as usize)
    }

    pub(super) fn lower_bound(&self, ahead: Ahead) -> u32 {
        self.drive(ahead).len() as u32 + ahead.blockers.count_ones()
    }

    /// By axis: the cells that a move must enter first, if it is to reduce the lower bound.
    #[inline]
    pub(super) fn reducing(&self, ahead: Ahead) -> [u64; 2] {
        let red = if self.is_in_steps { ahead.stretch } else { 0 };
        [red, u64::from(ahead.blockers) * FIRST_COLUMN]
    }

    #[inline]
    pub(super) fn delay(&self, state: State, ahead: Ahead) -> u32 {
        let (mut moves, mut blockers) = (0, ahead.blockers);
        while blockers != 0 {
            let column = blockers.trailing_zeros() as usize;
            blockers &= blockers - 1;
            let above = covered_before::<1>(state.cells[1], self.row_start + column);
            moves += u32::from(self.delays[column][above % 8]);
        }
        moves
    }
}
