//! The parser on raw bytes.

use std::fmt::{self, Debug};
use std::io::{self, Read};

use arbitrary::{Arbitrary, Result, Unstructured};

use super::Fuzzed;
use crate::text::{self, ParseError, Reader};
use crate::{Dialect, Puzzle};

const DIALECTS: [Dialect; 3] = [Dialect::Eof, Dialect::Single, Dialect::Counted];

/// What an edit puts into a file, beside single bytes.
#[rustfmt::skip]
const SCRAPS: [&str; 20] = [
    "", " ", "\n", "\r", "\r\n", "\t", ",", "#", "//", "0", "1", "2", "-1", "256", "x", "o", "A",
    "\u{feff}", "\u{a0}", "99999999999999999999",
];

/// Any bytes, to be read under some rules.
#[derive(Clone)]
pub struct Document<P: Puzzle> {
    /// The rules to read it under.
    pub rules: P::Rules,
    /// The dialect to read it in.
    pub dialect: Dialect,
    /// The file.
    pub bytes: Vec<u8>,
}

impl<P: Puzzle> Debug for Document<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\"{}\" as {:?} under {:?}", self.bytes.escape_ascii(), self.dialect, self.rules)
    }
}

impl<'a, P: Fuzzed> Arbitrary<'a> for Document<P> {
    /// Raw bytes seldom get past the first word, so most documents are good files, edited.
    fn arbitrary(source: &mut Unstructured<'a>) -> Result<Self> {
        let rules = P::arbitrary_rules(source, false)?;
        let dialect = *source.choose(&DIALECTS)?;
        let Some(count) = source.int_in_range(0..=3_u8)?.checked_sub(1) else {
            return Ok(Self { rules, dialect, bytes: source.bytes(source.len())?.to_vec() });
        };
        let (edits, on_one_line) = (source.int_in_range(0..=3)?, source.arbitrary()?);
        let mut file =
            if dialect == Dialect::Counted { format!("{count}\n") } else { String::new() };
        for _ in 0..count {
            let case = P::arbitrary_case(rules, source)?;
            match P::write_line(&case).filter(|_| on_one_line) {
                Some(line) => file += &(line + "\n"),
                None => P::write_case(&case, &mut file),
            }
        }
        let mut bytes = file.into_bytes();
        for _ in 0..edits {
            edit(&mut bytes, source)?;
        }
        Ok(Self { rules, dialect, bytes })
    }
}

fn edit(file: &mut Vec<u8>, source: &mut Unstructured<'_>) -> Result<()> {
    let start = source.int_in_range(0..=file.len() as u32)? as usize;
    let end = file.len().min(start + source.choose(&[0, 1, 1, 2, 12, 1000])?);
    match source.int_in_range(0..=5)? {
        0..3 => drop(file.splice(start..end, source.choose(&SCRAPS)?.bytes())),
        3 => drop(file.splice(start..end, [source.arbitrary()?])),
        4 => file[start..end].make_ascii_lowercase(),
        _ => file.retain(|&byte| byte != b' '),
    }
    Ok(())
}

/// Checks that any bytes give cases or a placed error, however they arrive; that cases come back
/// from every spelling of them; and that `validate` accepts exactly the files that we would write.
pub fn check_text<P: Fuzzed>(document: &Document<P>) {
    let Document { rules, dialect, ref bytes } = *document;
    let parsed = text::parse::<P>(rules, dialect, bytes);
    let trickle = Trickle { bytes, is_interrupted: false };
    let trickled: Result<Vec<_>, _> = Reader::<P>::new(rules, dialect, trickle).collect();
    assert_eq!(parsed, trickled, "a byte at a time reads differently: {document:?}");

    let validated = text::validate::<P>(rules, dialect, bytes);
    let expected = parsed.as_ref().ok().filter(|cases| {
        may_be_set::<P>(rules, dialect, cases)
            && text::write::<P>(dialect, *cases).as_bytes() == bytes
    });
    assert_eq!(validated.as_ref().ok(), expected, "validate is wrong about {document:?}");

    for error in [&parsed, &validated].into_iter().filter_map(|result| result.as_ref().err()) {
        check_error(document, error);
    }
    if let Ok(cases) = parsed {
        check_nothing_lost(document, &cases);
        check_round_trips::<P>(rules, dialect, &cases);
    }
}

fn may_be_set<P: Puzzle>(rules: P::Rules, dialect: Dialect, cases: &[P::Case]) -> bool {
    let most = if dialect == Dialect::Single { 1 } else { usize::MAX };
    (1..=most).contains(&cases.len()) && cases.iter().all(|case| P::admit(rules, case).is_ok())
}

fn check_error<P: Puzzle>(document: &Document<P>, error: &ParseError) {
    let ParseError { place, message } = error;
    let is_short_line = (1..=400).contains(&message.len()) && !message.contains(char::is_control);
    assert!(is_short_line, "{message:?} is no message for {document:?}");
    assert!(place.line >= 1 && place.column >= 1, "{error} has no place in {document:?}");
    // Text in UTF-16 has other lines and columns than its bytes.
    if let Ok(file) = str::from_utf8(&document.bytes)
        && !file.contains('\0')
    {
        let file = file.replace("\r\n", "\n");
        let line = file.split(['\n', '\r']).nth(place.line as usize - 1);
        let is_inside = line.is_some_and(|line| place.column as usize <= line.len() + 1);
        assert!(is_inside, "{error} points outside {document:?}");
    }
}

/// A file of nothing but small numbers is read as just those numbers.
fn check_nothing_lost<P: Puzzle>(document: &Document<P>, cases: &[P::Case]) {
    let numbers = |bytes: &[u8]| -> Option<Vec<i16>> {
        let words = str::from_utf8(bytes).ok()?.split_ascii_whitespace();
        words.map(|word| word.parse().ok().filter(|_| word.len() <= 3)).collect()
    };
    let written = text::write::<P>(document.dialect, cases);
    if let (Some(read), Some(kept)) = (numbers(&document.bytes), numbers(written.as_bytes())) {
        // A board may follow a line with its size, and may count its vehicles from 0.
        let has_size = read.len() > kept.len()
            && document
                .bytes
                .split(|it| b"\r\n".contains(it))
                .any(|line| matches!(numbers(line).as_deref(), Some([4..=8] | [4..=8, 4..=8])));
        let is_from_zero =
            read.len() == kept.len() && read.iter().zip(&kept).any(|it| it == (&-1, &0));
        assert!(read == kept || has_size || is_from_zero, "{document:?} is read as {kept:?}");
    }
}

fn check_round_trips<P: Puzzle>(rules: P::Rules, dialect: Dialect, cases: &[P::Case]) {
    let file = text::write::<P>(dialect, cases);
    let is_valid = text::validate::<P>(rules, dialect, &file).is_ok();
    assert_eq!(is_valid, may_be_set::<P>(rules, dialect, cases), "validate is wrong about {file}");
    for spelling in spellings(&file) {
        let read = text::parse::<P>(rules, dialect, &spelling);
        assert_eq!(read.as_deref(), Ok(cases), "on \"{}\"", spelling.escape_ascii());
    }
    for case in cases {
        let Some(line) = P::write_line(case) else { continue };
        assert!(!line.contains('\n'), "{line:?} is not one line");
        assert_eq!(text::parse::<P>(rules, Dialect::Eof, &line), Ok(vec![case.clone()]), "{line}");
    }
}

/// The ways that people save one file.
fn spellings(file: &str) -> [Vec<u8>; 7] {
    let windows = format!("\u{feff}{}", file.replace('\n', "\r\n"));
    [
        file.into(),
        file.trim_end().replace(' ', "\t").into(),
        file.replace(' ', ", ").replace('\n', "\r").into(),
        file.replace('\n', " # a note\n\n").into(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        windows.into(),
    ]
}

/// A source at its worst: a byte at a time, and interrupted before each.
struct Trickle<'a> {
    bytes: &'a [u8],
    is_interrupted: bool,
}

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.is_interrupted = !self.is_interrupted;
        if self.is_interrupted && !self.bytes.is_empty() {
            return Err(io::ErrorKind::Interrupted.into());
        }
        self.bytes.by_ref().take(1).read(buffer)
    }
}
