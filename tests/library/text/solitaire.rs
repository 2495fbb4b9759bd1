//! Solitaire's two lines of numbers.

use hardcase::solitaire::{Case, Position, Rules, Solitaire};
use hardcase::{Dialect, Puzzle, Square, text};

use super::{check_errors, check_spellings};

pub const SAMPLE: &str = "4 5 4 4 5 4 6 5\n2 4 3 3 8 1 1 8\n";

/// What [`SAMPLE`] means: rows come first, both count from 1, and the order is kept.
pub fn sample() -> Case {
    let position = |squares: [(u8, u8); 4]| {
        let squares = squares.map(|(row, column)| Square { row, column });
        Position::new(Rules::default(), &squares).unwrap()
    };
    let start = position([(3, 4), (3, 3), (4, 3), (5, 4)]);
    Case::new(start, position([(1, 3), (2, 2), (7, 0), (0, 7)])).unwrap()
}

#[test]
fn writing() {
    assert_eq!(text::write::<Solitaire>(Dialect::Single, [&sample()]), SAMPLE);
    let twice = text::write::<Solitaire>(Dialect::Counted, [&sample(), &sample()]);
    assert_eq!(twice, format!("2\n{SAMPLE}{SAMPLE}"));
    assert_eq!(Solitaire::write_line(&sample()).unwrap(), "4 5 4 4 5 4 6 5  2 4 3 3 8 1 1 8");
}

#[test]
fn layouts() {
    check_spellings::<Solitaire>(
        &sample(),
        &[
            SAMPLE,
            "4 5 4 4 5 4 6 5 2 4 3 3 8 1 1 8",
            "4 5\n4 4\n5 4\n6 5\n\n2 4\n3 3\n8 1\n1 8\n",
            &SAMPLE.replace(' ', "\n"),
            "[(4, 5), (4, 4), (5, 4), (6, 5)]\n{\"2\";\"4\"}|3|3|8|1|1|8",
            "+4 05 4 4 5 4 6 5\n2 4 3 3 8 1 1 0008\n",
        ],
    );
}

#[test]
fn errors() {
    check_errors::<Solitaire>(
        Dialect::Eof,
        &[
            ("1 1 2 2 3 3 0 4", "1:13: row 0 is off the board, whose rows are 1 to 8"),
            ("1 1 2 2 3 3 4 9", "1:15: column 9 is off the board, whose columns are 1 to 8"),
            ("1 -1 2 2 3 3 4 4", "1:3: column -1 is off the board, whose columns are 1 to 8"),
            ("257 1 2 2 3 3 4 4", "1:1: row 257 is off the board, whose rows are 1 to 8"),
            ("1 1 2 2 3 3 4 4\n1 1 2 2 1 1 4 4", "2:9: two pieces stand on (1,1)"),
            (
                "1 1 2 2 3 3 4 4\n",
                "1:16: the input ends in the middle of a case: a position is missing",
            ),
            (
                "1 1 2 2 3 3 4 004\n\n",
                "1:18: the input ends in the middle of a case: a position is missing",
            ),
            (
                "1 1\n2 2\n3 3\n",
                "3:4: the input ends in the middle of a case: a position has only 6 of its 8 numbers",
            ),
            (
                "1 1 2 2 3 3\n1 1 2 2 3 3\n",
                "1:1: this line has 6 numbers, but a position has 8; for another size, pass --pieces",
            ),
            ("1 1 2\n2 3 3\n4 4\n", "1:1: this line has 3 numbers, but a position has 8"),
            (
                "1 1 2 2 3 3 4 4 5 5\n6 6\n7 7\n8 8\n",
                "1:1: this line has 10 numbers, but a position has 8; for another size, pass --pieces",
            ),
            ("1 1\n2\n2\n3 3\n4 4\n", "1:1: this line is too short for a position of 8 numbers"),
            ("1 1\n2 2 3 3 4 4\n", "1:1: this line is too short for a position of 8 numbers"),
            ("1 1 2 2.5 3 3 4 4", "1:7: expected a whole number, found `2.5`"),
            ("1 1 two", "1:5: expected a whole number, found `two`"),
            ("1 1 2 2 3 3 4 4/", "1:15: expected a whole number, found `4/`"),
            ("1 1 2 2 3 3 4 \u{1b}[m", "1:15: expected a whole number, found `\\u{1b}`"),
            ("1 1 2 2 3 3 4 9999999999999999999", "1:15: `9999999999999999999` is far too large"),
            (
                "1 1 2 2 3 3 4 1234567890123456789012345",
                "1:15: `123456789012345678901234...` is far too large",
            ),
            (
                "1 1 2 2 3 3 4 999999999999999999x",
                "1:15: expected a whole number, found `999999999999999999x`",
            ),
        ],
    );
}
