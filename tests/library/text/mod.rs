//! Written-out fixtures for the parser, which is the one thing that both solvers trust.

mod files;
mod notations;
mod own;
mod rush_hour;
mod solitaire;
mod strict;

use hardcase::{Dialect, Puzzle, text};

/// Checks that each text is refused with its message, and reports all that are not.
fn check_refusals<T: AsRef<[u8]>>(
    fixtures: &[(T, &str)],
    read: impl Fn(&[u8]) -> Option<text::ParseError>,
) {
    let mut faults = String::new();
    for (text, expected) in fixtures {
        let found = read(text.as_ref()).map_or("accepted".into(), |error| error.to_string());
        if found != *expected {
            let start = &text.as_ref()[..text.as_ref().len().min(100)];
            faults +=
                &format!("{}\n  expected {expected}\n  found    {found}\n", start.escape_ascii());
        }
    }
    assert!(faults.is_empty(), "\n{faults}");
}

/// [`check_refusals`] for the lenient reader under the default rules.
fn check_errors<P: Puzzle>(dialect: Dialect, fixtures: &[(impl AsRef<[u8]>, &str)]) {
    check_refusals(fixtures, |text| text::parse::<P>(Default::default(), dialect, text).err());
}

/// Checks that each text reads as just `expected` under the default rules.
fn check_spellings<P: Puzzle>(expected: &P::Case, spellings: &[impl AsRef<[u8]>]) {
    for spelling in spellings.iter().map(AsRef::as_ref) {
        let read = text::parse::<P>(Default::default(), Dialect::Eof, spelling);
        assert_eq!(read, Ok(vec![expected.clone()]), "{}", spelling.escape_ascii());
    }
}
