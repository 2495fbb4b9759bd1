//! Small changes to pairs of positions.

use hardcase::solitaire::{Case, Position, Rules, Solitaire};
use hardcase::{Puzzle, Square};
use rand::seq::{IndexedRandom, SliceRandom};
use rustc_hash::FxHashSet;

use crate::base::seed::Random;

pub(super) fn pair(start: Position, goal: Position) -> Case {
    Case::new(start, goal).expect("both ends have the same rules")
}

/// Every move can be undone, so this keeps the distance.
pub(super) fn reversed(case: &Case) -> Case {
    pair(case.goal(), case.start())
}

pub(super) fn position(rules: Rules, pieces: &[Square]) -> Position {
    Position::new(rules, pieces).expect("the pieces stand on different squares of the board")
}

pub(super) fn uniform_position(rules: Rules, random: &mut Random) -> Position {
    let mut squares: Vec<Square> = Square::all(rules.side()).collect();
    position(rules, squares.partial_shuffle(random, rules.pieces().into()).0)
}

/// The case after one random move of its start, if the board has room for any.
pub(super) fn nudged(rules: Rules, case: &Case, random: &mut Random) -> Case {
    Solitaire::neighbours(rules, case).choose(random).map_or(*case, |&(_, next)| next)
}

pub(super) fn with_pieces(
    rules: Rules,
    case: &Case,
    mut change: impl FnMut(&mut [Square]),
) -> Case {
    let [start, goal] = [case.start(), case.goal()].map(|end| {
        let mut pieces = end.pieces().to_vec();
        change(&mut pieces);
        position(rules, &pieces)
    });
    pair(start, goal)
}

/// The case under each of the board's eight symmetries.
pub(super) fn images(rules: Rules, case: Case) -> impl Iterator<Item = Case> {
    (0..8).map(move |symmetry: u8| {
        let flip =
            |line: u8, bit: u8| if symmetry & bit == 0 { line } else { rules.side() - 1 - line };
        with_pieces(rules, &case, |pieces| {
            for square in pieces {
                let (row, column) = (flip(square.row, 1), flip(square.column, 2));
                *square = if symmetry & 4 == 0 {
                    Square::new(row, column)
                } else {
                    Square::new(column, row)
                };
            }
        })
    })
}

/// Leaves out repeats, in whatever order they list their pieces.
pub(super) fn different(cases: impl IntoIterator<Item = Case>) -> impl Iterator<Item = Case> {
    let mut seen = FxHashSet::default();
    cases.into_iter().filter(move |case| seen.insert(Solitaire::canonical(case)))
}
