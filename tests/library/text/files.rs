//! What is the same for every puzzle: encodings, separators, comments, dialects and limits.

use std::io::{self, Read};

use hardcase::solitaire::{Rules, Solitaire};
use hardcase::text::{self, Dialect, Place, Reader};

use super::solitaire::{SAMPLE, sample};
use super::{check_errors, check_spellings};
use crate::refusal;

fn reader<'a>(dialect: Dialect, source: impl Read + Send + 'a) -> Reader<'a, Solitaire> {
    Reader::new(Rules::default(), dialect, source)
}

#[test]
fn encodings() {
    let marked = format!("\u{feff}{SAMPLE}");
    let mut files = vec![marked.clone().into_bytes()];
    for text in [&marked, SAMPLE, &marked.replace("\u{feff}", "\u{feff}\u{3000}")] {
        files.push(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
        files.push(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
    }
    files.push([b"# caf\xe9\n", SAMPLE.as_bytes()].concat());
    check_spellings::<Solitaire>(&sample(), &files);
    check_errors::<Solitaire>(
        Dialect::Eof,
        &[
            (&b"\xff\xfe\0\0"[..], "1:1: this is UTF-32; save it as UTF-8"),
            (b"\0\0\xfe\xff", "1:1: this is UTF-32; save it as UTF-8"),
            (
                b"PK\x03\x04",
                "1:1: this is a zip file or a spreadsheet, not text; unpack it or export it as CSV",
            ),
            (b"1 1 \xff", "1:5: expected a whole number, found `\u{fffd}`"),
        ],
    );
}

#[test]
fn separators_line_ends_and_comments() {
    let gaps =
        "\t\x0b\x0c\x1a,;|\"()[]{}\u{a0}\u{2009}\u{200b}\u{202f}\u{3000}\u{3001}\u{feff}\u{ff0c}";
    let mut files: Vec<_> = gaps.chars().map(|gap| SAMPLE.replace(' ', &gap.to_string())).collect();
    let ends = ["\r\n", "\r", "\n\n \n", "# 1\n", " // 1\n", "\n# 1\n// 1\n"];
    files.extend(ends.map(|end| SAMPLE.replace('\n', end)));
    files.push(SAMPLE.trim_end().into());
    check_spellings::<Solitaire>(&sample(), &files);
}

#[test]
fn a_spreadsheets_error_or_one_slash_is_no_comment() {
    check_errors::<Solitaire>(
        Dialect::Eof,
        &[
            ("#N/A,1,2", "1:1: expected a whole number, found `#N/A`"),
            ("1,#REF!,2", "1:3: expected a whole number, found `#REF!`"),
            ("/ 1", "1:1: expected a whole number, found `/`"),
        ],
    );
}

#[test]
fn places_count_lines_and_characters() {
    let off_board = "row 9 is off the board, whose rows are 1 to 8";
    for (before, place) in [
        ("\n\n", "3:1"),
        ("\r\n\r\n", "3:1"),
        ("\r\r\n\n\r", "5:1"),
        ("\u{feff}", "1:1"),
        ("\u{a0}\u{3000}\t", "1:4"),
        ("# é\n ", "2:2"),
    ] {
        let fixture = (format!("{before}9 1 2 2 3 3 4 4"), &*format!("{place}: {off_board}"));
        check_errors::<Solitaire>(Dialect::Eof, &[fixture]);
    }
}

#[test]
fn a_title_gets_a_hint() {
    let hint = "if this line is only a title or a header, start it with #";
    check_errors::<Solitaire>(
        Dialect::Eof,
        &[
            ("row,column", &*format!("1:1: expected a whole number, found `row`; {hint}")),
            ("\"题目\"", &format!("1:2: expected a whole number, found `题目`; {hint}")),
            ("  row", &format!("1:3: expected a whole number, found `row`; {hint}")),
            ("-", "1:1: expected a whole number, found `-`"),
            ("\x7f", "1:1: expected a whole number, found `\\u{7f}`"),
        ],
    );
}

#[test]
fn dialects() {
    let read = |dialect, text: &str| text::parse::<Solitaire>(Rules::default(), dialect, text);
    let twice = SAMPLE.repeat(2);
    assert_eq!(read(Dialect::Eof, &twice), Ok(vec![sample(); 2]));
    assert_eq!(read(Dialect::Single, &twice), Ok(vec![sample(); 2]));
    assert_eq!(read(Dialect::Counted, &format!("2\n{twice}")), Ok(vec![sample(); 2]));
    assert_eq!(read(Dialect::Counted, &format!("1 {SAMPLE}")), Ok(vec![sample()]));
    assert_eq!(read(Dialect::Counted, "0\n"), Ok(vec![]));
    assert_eq!(read(Dialect::Eof, " \n# nothing\n"), Ok(vec![]));
}

#[test]
fn a_terminator_ends_the_cases() {
    let read = |text: String| -> Result<Vec<_>, _> {
        reader(Dialect::Eof, text.as_bytes()).terminated_by("0 0").collect()
    };
    for end in ["0 0\n", " 0,0 # the end\r\n\n", ""] {
        assert_eq!(read(format!("{SAMPLE}{end}")), Ok(vec![sample()]));
    }
    assert_eq!(read("0 0".into()), Ok(vec![]));
    assert_eq!(
        refusal(read(format!("0 0\n{SAMPLE}"))),
        "2:1: the terminator on line 1 ends the input, but `4` follows it"
    );
    for not_one in ["0", "0 0 0", "1 1 2 2 3 3 4 4\n0 0", &SAMPLE.replace("1 8\n", "1 8 0 0")] {
        assert!(read(not_one.into()).is_err(), "{not_one}");
    }
}

#[test]
fn a_wrong_count() {
    check_errors::<Solitaire>(
        Dialect::Counted,
        &[
            ("", "1:1: the input is empty, but must start with the number of cases"),
            ("-1", "1:1: expected the number of cases, found `-1`"),
            ("1.0", "1:1: expected a whole number, found `1.0`"),
            ("\n 1", "2:2: the first line promises 1 cases, but the input ends after 0"),
            (
                &format!("2\n{SAMPLE}"),
                "2:1: the first line promises 2 cases, but the input ends after 1",
            ),
            (
                &format!("1\n{SAMPLE}{SAMPLE}"),
                "4:1: the first line promises 1 cases, but more follows",
            ),
            ("1\n9 1 2 2 3 3 4 4", "2:1: row 9 is off the board, whose rows are 1 to 8"),
            (
                "2 1 1 2 2 3 3 4 4 1 1 2 2 3 3 4 4 9 1 2 2 3 3 4 4",
                "1:35: row 9 is off the board, whose rows are 1 to 8",
            ),
        ],
    );
}

#[test]
fn the_wrong_dialect_gets_a_hint() {
    let short = "this line is too short for a position of 8 numbers";
    check_errors::<Solitaire>(
        Dialect::Eof,
        &[
            (
                format!("1\n{SAMPLE}"),
                &*format!("1:1: {short}; if the first number is a count, pass --cases counted"),
            ),
            (format!("{SAMPLE}1\n{SAMPLE}"), &format!("3:1: {short}")),
            (format!("0\n{SAMPLE}"), "1:1: row 0 is off the board, whose rows are 1 to 8"),
            ("1234567890".into(), "1:1: row 1234567890 is off the board, whose rows are 1 to 8"),
        ],
    );
    check_errors::<Solitaire>(
        Dialect::Counted,
        &[(
            SAMPLE,
            "1:3: the rest of this line has 7 numbers, but a position has 8; \
             if the file starts with no count, pass --cases eof",
        )],
    );
}

#[test]
fn a_line_may_have_one_mebibyte() {
    let comment = |length| io::repeat(b'#').take(length).chain(&b"\n"[..]).chain(SAMPLE.as_bytes());
    assert_eq!(reader(Dialect::Eof, comment(1 << 20)).next(), Some(Ok(sample())));
    for length in [(1 << 20) + 1, u64::MAX] {
        let error = refusal(reader(Dialect::Eof, comment(length)).next().unwrap());
        assert_eq!(error, "1:1: this line is longer than the limit of 1 MiB");
    }
}

#[test]
fn a_million_lines_may_be_blank() {
    let blanks = |lines| io::repeat(b'\n').take(lines).chain(SAMPLE.as_bytes());
    assert_eq!(reader(Dialect::Eof, blanks(1_000_000)).next(), Some(Ok(sample())));
    let error = refusal(reader(Dialect::Eof, blanks(u64::MAX)).next().unwrap());
    assert_eq!(error, "1000001:1: more than a million lines in a row hold no case");
}

#[test]
fn a_failing_source_ends_the_cases_with_its_error() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("the disk is gone"))
        }
    }
    let mut cases = reader(Dialect::Eof, SAMPLE.as_bytes().chain(Broken));
    assert_eq!(cases.next(), Some(Ok(sample())));
    assert_eq!(refusal(cases.next().unwrap()), "3:1: the disk is gone");
    assert_eq!(cases.next(), None);
    assert_eq!(refusal(reader(Dialect::Eof, Broken).next().unwrap()), "1:1: the disk is gone");
}

#[test]
fn a_reader_says_where_a_case_starts_and_whether_another_has_begun() {
    let line = SAMPLE.replace('\n', " ");
    let file = format!("{SAMPLE}\n {line}{line}\n\n");
    let mut cases = reader(Dialect::Eof, file.as_bytes());
    for (line, column, has_more) in [(1, 1, true), (4, 2, true), (4, 34, false)] {
        assert_eq!(cases.next(), Some(Ok(sample())));
        assert_eq!((cases.place(), cases.has_buffered()), (Place { line, column }, has_more));
    }
}
