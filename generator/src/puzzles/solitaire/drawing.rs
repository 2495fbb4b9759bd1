//! Solitaire as a scene: discs, and marks on the squares where they must end.

use hardcase::solitaire::{Move, Solitaire};

use crate::picture::{Drawing, Look, Mark, Piece, Scene};
use crate::problem::{self, Problem};
use crate::puzzles::built_in::BuiltIn;

impl Drawing for Solitaire {
    fn scene(&self, problem: Problem, case: &problem::Case, moves: &[problem::Move]) -> Scene {
        let rules = Self::rules_of(problem);
        let (case, moves) = (Self::typed(case), Self::typed_moves(moves));
        Scene::square(
            rules.side(),
            case.goal().pieces().iter().map(|&square| (Mark::Goal, square)).collect(),
            case.start().pieces().iter().map(|&at| (Piece::new(Look::Disc, ""), at)).collect(),
            moves.iter().map(|&Move { from, to }| (from, to)).collect(),
        )
    }

    fn example(&self) -> (&'static str, &'static str) {
        ("(4,5)->(2,5)", "takes the piece in row 4, column 5 to row 2, column 5.")
    }
}
