//! The 8-puzzle's states as bytes: the tile on each square.

use hardcase::eight::{Board, Eight, Move, Rules};

use crate::puzzles::built_in::States;

impl States for Eight {
    fn start(board: &Board) -> Vec<u8> {
        board.tiles().into()
    }

    fn fixed(_: &Board) -> Vec<u8> {
        Vec::new()
    }

    fn at(_: Rules, _: &Board, state: &[u8]) -> Option<Board> {
        Board::new(state.try_into().ok()?).ok()
    }

    fn moves(_: Rules, _: &Board, state: &[u8], add: &mut dyn FnMut(Move, &'static str, &[u8])) {
        let tiles: [u8; 9] = state.try_into().expect("a state is nine tiles");
        let blank = tiles.iter().position(|&tile| tile == Board::BLANK).expect("one is blank");
        let sources = [
            ("slide down", blank.checked_sub(3)),
            ("slide right", (blank % 3 > 0).then(|| blank - 1)),
            ("slide left", (blank % 3 < 2).then_some(blank + 1)),
            ("slide up", (blank < 6).then_some(blank + 3)),
        ];
        for (kind, source) in sources {
            let Some(source) = source else { continue };
            let mut next = tiles;
            next.swap(blank, source);
            add(Move { tile: tiles[source] }, kind, &next);
        }
    }

    fn goal(_: &Board) -> Option<Vec<u8>> {
        Some(Board::SOLVED.tiles().into())
    }
}
