//! The cells of a board as they were written, before any has a meaning.

use std::fmt::{self, Display};

use crate::Square;
use crate::text::{Place, Word};

/// What is written in one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Sign {
    /// A dot or an underscore, which is an empty cell in every notation.
    Blank,
    Number(i16),
    /// Any other character.
    Letter(u8),
}

impl Sign {
    pub(super) fn of(byte: u8) -> Self {
        match byte {
            b'.' | b'_' => Self::Blank,
            b'0'..=b'9' => Self::Number((byte - b'0').into()),
            _ => Self::Letter(byte),
        }
    }
}

impl Display for Sign {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Blank => f.write_str("."),
            Self::Number(number) => number.fmt(f),
            Self::Letter(byte) => byte.escape_ascii().fmt(f),
        }
    }
}

/// The signs of a board, row by row, each with its place in the text.
pub(super) struct Sheet {
    pub(super) side: usize,
    /// Whether it was drawn from a list, in which every name is a vehicle's.
    pub(super) is_list: bool,
    pub(super) signs: Vec<(Sign, Place)>,
}

impl Sheet {
    pub(super) fn new(side: usize) -> Self {
        Self { side, is_list: false, signs: Vec::with_capacity(side * side) }
    }

    pub(super) fn push(&mut self, sign: Sign, place: Place) {
        self.signs.push((sign, place));
    }

    pub(super) fn push_characters(&mut self, word: Word<'_>) {
        word.characters().for_each(|cell| self.push(Sign::of(cell.text[0]), cell.place));
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = (Square, Sign, Place)> {
        let squares = Square::all(self.side as u8);
        squares.zip(&self.signs).map(|(square, &(sign, place))| (square, sign, place))
    }

    pub(super) fn count(&self, sign: Sign) -> usize {
        self.signs.iter().filter(|cell| cell.0 == sign).count()
    }

    pub(super) fn has(&self, sign: Sign) -> bool {
        self.signs.iter().any(|cell| cell.0 == sign)
    }

    /// Whether letters name the vehicles. Among numbers, `o` and `x` are empty cells and walls.
    pub(super) fn is_lettered(&self) -> bool {
        let has = |test: fn(Sign) -> bool| self.signs.iter().any(|cell| test(cell.0));
        has(|sign| matches!(sign, Sign::Letter(letter) if !b"ox".contains(&letter)))
            || (has(|sign| matches!(sign, Sign::Letter(_)))
                && !has(|sign| matches!(sign, Sign::Number(1..))))
    }

    pub(super) fn has_capitals(&self) -> bool {
        self.signs.iter().any(|cell| matches!(cell.0, Sign::Letter(b'A'..=b'Z')))
    }

    /// Where a sign first stands, or else where the board starts.
    pub(super) fn place_of(&self, sign: Sign) -> Place {
        self.signs.iter().find(|cell| cell.0 == sign).unwrap_or(&self.signs[0]).1
    }

    fn squares_of(&self, sign: Sign) -> impl Iterator<Item = Square> {
        self.cells().filter(move |cell| cell.1 == sign).map(|cell| cell.0)
    }

    /// Whether a sign covers two or three cells in a line.
    pub(super) fn has_vehicle(&self, sign: Sign) -> bool {
        let squares: Vec<_> = self.squares_of(sign).collect();
        let runs = |down: u8, right: u8| {
            squares
                .windows(2)
                .all(|it| it[1] == Square::new(it[0].row + down, it[0].column + right))
        };
        (2..=3).contains(&squares.len()) && (runs(0, 1) || runs(1, 0))
    }

    /// The left cell of a sign that has the red car's shape: two cells side by side.
    pub(super) fn car(&self, sign: Sign) -> Option<Square> {
        let mut squares = self.squares_of(sign);
        let (left, right) = (squares.next()?, squares.next()?);
        (right == Square::new(left.row, left.column + 1) && squares.next().is_none())
            .then_some(left)
    }
}
