//! Solitaire's states as bytes: the pieces' squares in order, each as eight times its row plus
//! its column.

use hardcase::Square;
use hardcase::solitaire::{Case, Move, Position, Rules, Solitaire};

use crate::puzzles::built_in::States;

/// The change of row and column in each direction, and the kinds of its step and its jump.
const DIRECTIONS: [(i8, i8, &str, &str); 4] = [
    (-1, 0, "step up", "jump up"),
    (0, -1, "step left", "jump left"),
    (0, 1, "step right", "jump right"),
    (1, 0, "step down", "jump down"),
];

fn bytes(position: Position) -> Vec<u8> {
    position.sorted().pieces().iter().map(|square| square.row * 8 + square.column).collect()
}

fn square(cell: u8) -> Square {
    Square::new(cell / 8, cell % 8)
}

impl States for Solitaire {
    fn start(case: &Case) -> Vec<u8> {
        bytes(case.start())
    }

    fn fixed(case: &Case) -> Vec<u8> {
        bytes(case.goal())
    }

    fn at(rules: Rules, case: &Case, state: &[u8]) -> Option<Case> {
        let squares: Vec<_> = state.iter().copied().map(square).collect();
        Case::new(Position::new(rules, &squares).ok()?, case.goal()).ok()
    }

    fn moves(rules: Rules, _: &Case, state: &[u8], add: &mut dyn FnMut(Move, &'static str, &[u8])) {
        let mut buffer = [0; 8];
        let next = &mut buffer[..state.len()];
        for (piece, &from) in state.iter().enumerate() {
            for (down, right, step, jump) in DIRECTIONS {
                let onward = |cell: u8| {
                    let row = (cell / 8).checked_add_signed(down)?;
                    let column = (cell % 8).checked_add_signed(right)?;
                    (row.max(column) < rules.side()).then(|| row * 8 + column)
                };
                let (kind, to) = match onward(from) {
                    Some(over) if state.contains(&over) => (jump, onward(over)),
                    near => (step, near),
                };
                let Some(to) = to.filter(|to| !state.contains(to)) else { continue };
                next.copy_from_slice(state);
                next[piece] = to;
                next.sort_unstable();
                add(Move { from: square(from), to: square(to) }, kind, next);
            }
        }
    }

    fn goal(case: &Case) -> Option<Vec<u8>> {
        Some(bytes(case.goal()))
    }
}
