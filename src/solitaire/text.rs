//! A case as text: a line of rows and columns for the start, and one for the goal.

use super::{Case, Position, Rules};
use crate::Square;
use crate::text::{Group, Line, ParseError, Scanner, Word, write_row};

pub(super) fn read(rules: Rules, input: &mut Scanner<'_>) -> Result<Case, ParseError> {
    input.peek()?;
    // A header may put all the rows first, so skipping it is only safe for one who knows the order.
    let is_header = |line: &Line| line.len() > 2 && line.words().all(|it| it.as_number().is_none());
    if let Some(word) = input.unread_line().filter(|line| is_header(line)).and(input.ahead(0)) {
        return Err(word.unexpected("numbers in the order row, column, row, column"));
    }
    let start = read_position(rules, input)?;
    Ok(Case::of(start, read_position(rules, input)?))
}

fn read_position(rules: Rules, input: &mut Scanner<'_>) -> Result<Position, ParseError> {
    let mut position = Position::empty(rules);
    let mut pending_row = None;
    input.read_group(
        Group::new("position", 2 * usize::from(rules.pieces()), "--pieces")
            .with_lengths(|numbers| numbers.is_multiple_of(2)),
        |word| {
            let Some((row, place)) = pending_row.take() else {
                pending_row = Some((coordinate(rules, word, "row")?, word.place));
                return Ok(());
            };
            let square = Square::new(row, coordinate(rules, word, "column")?);
            position.place(square).map_err(|reason| ParseError::new(place, reason.to_string()))
        },
    )?;
    Ok(position)
}

#[inline]
fn coordinate(rules: Rules, word: Word<'_>, axis: &str) -> Result<u8, ParseError> {
    let (number, side) = (word.number()?, rules.side());
    if !(1..=i64::from(side)).contains(&number) {
        let message = format!("{axis} {number} is off the board, whose {axis}s are 1 to {side}");
        return Err(ParseError::new(word.place, message));
    }
    Ok(number as u8 - 1)
}

pub(super) fn write(case: &Case, out: &mut String) {
    for position in [case.start(), case.goal()] {
        write_row(
            position.pieces().iter().flat_map(|square| [square.row + 1, square.column + 1]),
            out,
        );
    }
}
