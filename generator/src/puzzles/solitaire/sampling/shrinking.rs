//! Simpler cases. The rules fix the number of pieces, so only the distance can shrink.

use hardcase::solitaire::{Case, Position, Rules, Solitaire};
use hardcase::{Direction, Puzzle, Square};
use rand::Rng;
use rand::seq::IndexedRandom;

use crate::base::seed::Random;

/// Makes a move in the goal, or shifts a piece in both positions alike.
pub(super) fn varied(rules: Rules, case: &Case, random: &mut Random) -> Option<Case> {
    if random.random() {
        let reversed = Case::new(case.goal(), case.start()).ok()?;
        let (_, moved) = *Solitaire::neighbours(rules, &reversed).choose(random)?;
        return Case::new(case.start(), moved.start()).ok();
    }
    let (start, goal) = (case.start(), case.goal());
    let (from, direction) = (*start.pieces().choose(random)?, *Direction::ALL.choose(random)?);
    let apart = |to: &&Square| from.row.abs_diff(to.row) + from.column.abs_diff(to.column);
    let to = *goal.pieces().iter().min_by_key(apart)?;
    let shifted = |position: Position, piece: Square| {
        let moved = piece.step(direction, rules.side())?;
        let pieces = position.pieces().iter().map(|&at| if at == piece { moved } else { at });
        Position::new(rules, &pieces.collect::<Vec<_>>()).ok()
    };
    Case::new(shifted(start, from)?, shifted(goal, to)?).ok()
}
