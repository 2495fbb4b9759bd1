//! A position packed into one word, with room for pieces that are off the board or share a square.

use hardcase::Square;
use hardcase::solitaire::{Position, Rules};

/// A square of the board or of the ring round it, numbered row by row.
pub type Cell = u8;

/// One more than the highest [`Cell`].
pub const CELLS: usize = 100;
/// The byte of an absent piece. It sorts after every cell, and leaves the top bit free.
pub const NOWHERE: Cell = 0x7F;
/// The changes of row and column for up, down, left and right, then for the diagonals.
/// Flipping the lowest bit of an index reverses the direction.
pub const DIRECTIONS: [(i8, i8); 8] =
    [(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (1, 1), (-1, 1), (1, -1)];

const EACH_BYTE: u64 = 0x0101_0101_0101_0101;

/// The cell at a row and a column from -1 to 8.
pub fn cell(row: i8, column: i8) -> Cell {
    ((row + 1) * 10 + column + 1) as Cell
}

/// The cell at a row and a column, or [`NOWHERE`] if a board of this side has none there.
pub fn cell_on(side: i8, row: i8, column: i8) -> Cell {
    if (0..side).contains(&row) && (0..side).contains(&column) {
        cell(row, column)
    } else {
        NOWHERE
    }
}

pub fn row_and_column(cell: Cell) -> (i8, i8) {
    ((cell / 10) as i8 - 1, (cell % 10) as i8 - 1)
}

/// A cell in each byte, the first piece in the lowest.
pub fn pack(cells: impl IntoIterator<Item = Cell>) -> u64 {
    let mut bytes = [NOWHERE; 8];
    bytes.iter_mut().zip(cells).for_each(|(byte, cell)| *byte = cell);
    u64::from_le_bytes(bytes)
}

/// The pieces of a position, in its order.
pub fn pack_position(position: Position) -> u64 {
    pack(position.pieces().iter().map(|square| cell(square.row as i8, square.column as i8)))
}

/// The position of pieces that are on different squares of the board.
pub fn position(rules: Rules, cells: impl IntoIterator<Item = Cell>) -> Position {
    let square = |(row, column): (i8, i8)| Square::new(row as u8, column as u8);
    let squares: Vec<_> = cells.into_iter().map(row_and_column).map(square).collect();
    Position::new(rules, &squares).expect("legal moves keep a position valid")
}

#[inline(always)]
pub fn cells(pieces: u64) -> impl Iterator<Item = Cell> {
    pieces.to_le_bytes().into_iter().take_while(|&cell| cell != NOWHERE)
}

/// Whether a piece stands on `cell`, which is not [`NOWHERE`].
#[inline(always)]
pub fn holds(pieces: u64, cell: Cell) -> bool {
    // Adding 0x7F sets a byte's top bit unless the byte is zero.
    let differences = pieces ^ (EACH_BYTE * u64::from(cell));
    !(differences + EACH_BYTE * 0x7F) & (EACH_BYTE * 0x80) != 0
}

/// The pieces but for the one at `index`.
#[inline(always)]
pub fn without(pieces: u64, index: usize) -> u64 {
    let before = (1 << (8 * index)) - 1;
    pieces & before | (pieces >> 8 | u64::from(NOWHERE) << 56) & !before
}

/// Fewer than eight pieces, and one more before the first that is at `least` or later.
#[inline(always)]
pub fn with_before(pieces: u64, cell: Cell, least: Cell) -> u64 {
    // A byte keeps its top bit through the subtraction if it is at least `least`.
    let later = ((pieces | (EACH_BYTE * 0x80)) - EACH_BYTE * u64::from(least)) & (EACH_BYTE * 0x80);
    let shift = later.trailing_zeros() - 7;
    let before = (1 << shift) - 1;
    pieces & before | u64::from(cell) << shift | (pieces & !before) << 8
}

/// Fewer than eight sorted pieces, and one more in its place.
#[inline(always)]
pub fn with(pieces: u64, cell: Cell) -> u64 {
    with_before(pieces, cell, cell)
}

/// How many pieces are below each row, and then to the right of each column. Two positions differ
/// by the number of pieces that must cross that line.
#[inline(always)]
pub fn past_each_line(pieces: u64) -> [u8; 16] {
    static OF_ONE_PIECE: [u128; CELLS] = {
        let (mut table, mut cell) = ([0; CELLS], 0);
        while cell < CELLS {
            let ones = EACH_BYTE as u128;
            let (row, column) = ((cell / 10).saturating_sub(1), (cell % 10).saturating_sub(1));
            table[cell] = ones >> (64 - 8 * row) | ones >> (64 - 8 * column) << 64;
            cell += 1;
        }
        table
    };
    cells(pieces).map(|cell| OF_ONE_PIECE[usize::from(cell)]).sum::<u128>().to_le_bytes()
}
