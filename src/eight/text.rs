//! A board as text: nine symbols on one line, in three rows, or as one word. Its size may come
//! first.

use super::Board;
use crate::text::{Group, ParseError, Scanner, Word};

const SYMBOL: &str = "a tile from 1 to 8, or x";

pub(super) fn read(input: &mut Scanner<'_>) -> Result<Board, ParseError> {
    let mut tiles = Vec::with_capacity(9);
    let mut take = |word: Word<'_>| {
        let tile = match word.text {
            [b'x' | b'X' | b'_' | b'.' | b'*'] => Board::BLANK,
            [digit @ b'0'..=b'8'] => digit - b'0',
            _ => return Err(word.unexpected(SYMBOL)),
        };
        if tiles.contains(&tile) {
            return Err(ParseError::new(word.place, format!("{word} is on the board twice")));
        }
        tiles.push(tile);
        Ok(())
    };
    input.skip_size_line(3)?;
    if let Some(word) = input.peek()?.filter(|word| word.text.len() == 9) {
        word.characters().try_for_each(take)?;
        input.skip(1);
    } else {
        for _ in 0..3 {
            let is_row = |word: &Word<'_>| word.text.len() == 3;
            if let Some(row) = input.peek()?.filter(is_row) {
                row.characters().try_for_each(&mut take)?;
                input.skip(1);
            } else {
                input.read_group(Group::new("row", 3, ""), &mut take)?;
            }
        }
    }
    Ok(Board(tiles.try_into().expect("nine different tiles were read")))
}

pub(super) fn symbols(board: &Board) -> impl Iterator<Item = char> {
    board.0.into_iter().map(|tile| if tile == Board::BLANK { 'x' } else { char::from(b'0' + tile) })
}
