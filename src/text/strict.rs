//! The check that a judge's input validator makes.

use super::words::plain_character;
use super::{Dialect, ParseError, Place, Reader};
use crate::Puzzle;

/// Reads a judge's input file strictly: it holds at least one case, every case is within the
/// statement's bounds, and it is byte for byte what [`write`](super::write) makes of them.
///
/// ```
/// use hardcase::solitaire::{Rules, Solitaire};
/// use hardcase::text::{Dialect, validate};
///
/// let input = "4 4 4 5 5 4 6 5\n2 4 3 3 3 6 4 6";
/// let error = validate::<Solitaire>(Rules::default(), Dialect::Eof, input).unwrap_err();
/// assert_eq!(error.to_string(), "2:16: expected a newline, found the end of the file");
/// ```
///
/// # Errors
/// At the first fault in the cases, or else at the first stray byte.
pub fn validate<P: Puzzle>(
    rules: P::Rules,
    dialect: Dialect,
    text: impl AsRef<[u8]>,
) -> Result<Vec<P::Case>, ParseError> {
    let text = text.as_ref();
    let mut reader = Reader::<P>::new(rules, dialect, text);
    let mut cases = Vec::new();
    while let Some(case) = reader.next().transpose()? {
        if dialect == Dialect::Single && !cases.is_empty() {
            let message =
                "a second case starts here, but a file holds one; for more, pass --cases eof";
            return Err(ParseError::new(reader.place(), message));
        }
        P::admit(rules, &case)
            .map_err(|reason| ParseError::new(reader.place(), reason.to_string()))?;
        cases.push(case);
    }
    if cases.is_empty() {
        return Err(ParseError::new(Place::START, "the file holds no case"));
    }
    compare(super::write::<P>(dialect, &cases).as_bytes(), text)?;
    Ok(cases)
}

/// Names the first byte at which a file differs from what it should be. Not a stable interface.
///
/// # Errors
/// Unless the two are the same bytes.
#[doc(hidden)]
pub fn compare(expected: &[u8], found: &[u8]) -> Result<(), ParseError> {
    if expected == found {
        return Ok(());
    }
    let same = expected.iter().zip(found).take_while(|(a, b)| a == b).count();
    let lines = expected[..same].split(|&byte| byte == b'\n');
    let (line, column) = lines.fold((0, 0), |(count, _), line| (count + 1, line.len() as u32 + 1));
    let message =
        format!("expected {}, found {}", describe(&expected[same..]), describe(&found[same..]));
    Err(ParseError::new(Place { line, column }, message))
}

/// Names the first character of `rest`.
fn describe(rest: &[u8]) -> String {
    match rest {
        [] => "the end of the file".into(),
        [b'\n', ..] => "a newline".into(),
        [b'\r', ..] => "a carriage return (Windows line ends)".into(),
        [b' ', ..] => "a space".into(),
        [b'\t', ..] => "a tab".into(),
        [0xEF, 0xBB, 0xBF, ..] => "a byte-order mark".into(),
        [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] | [0, ..] => "UTF-16 text".into(),
        [byte, ..] if byte.is_ascii_graphic() => format!("`{}`", char::from(*byte)),
        [byte, ..] => match rest.utf8_chunks().next().and_then(|it| it.valid().chars().next()) {
            Some(wide) if !wide.is_ascii() && plain_character(wide) != wide => {
                format!("U+{:04X}, which only looks like `{}`", wide as u32, plain_character(wide))
            }
            _ => format!("the byte 0x{byte:02X}"),
        },
    }
}
