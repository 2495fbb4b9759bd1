//! One line to words: separators, comments, and characters that stand for plain ones.

use super::{Place, Word};

/// What spreadsheets, programs and typists put between numbers.
const SEPARATORS: &[u8] = b" \t\x0b\x0c\x1a,;|\"'()[]{}";

/// A spreadsheet's errors. Taking one for a comment would drop a case unnoticed.
const NOT_COMMENTS: [&str; 7] =
    ["#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"];

/// The lengths of board strings, for sides of 4 to 8.
const SQUARES: [usize; 5] = [16, 25, 36, 49, 64];

const IS_SEPARATOR: [bool; 256] = {
    let mut table = [false; 256];
    let mut index = 0;
    while index < SEPARATORS.len() {
        table[SEPARATORS[index] as usize] = true;
        index += 1;
    }
    table
};

#[derive(Clone, Copy)]
struct Span {
    start: u32,
    end: u32,
    column: u32,
}

/// A line and its words.
#[derive(Default)]
pub(crate) struct Line {
    pub(super) text: Vec<u8>,
    pub(super) number: u64,
    /// The place and length of a comment just above that could be a row with `#` for a wall.
    pub(crate) row_in_comment: Option<(Place, usize)>,
    spans: Vec<Span>,
}

impl Line {
    /// The number of words.
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.spans.len()
    }

    #[inline]
    pub(crate) fn word(&self, index: usize) -> Option<Word<'_>> {
        let span = self.spans.get(index)?;
        Some(Word {
            text: &self.text[span.start as usize..span.end as usize],
            place: Place { line: self.number, column: span.column },
        })
    }

    pub(crate) fn words(&self) -> impl Iterator<Item = Word<'_>> {
        (0..).map_while(|index| self.word(index))
    }

    /// Whether it has only the numbers that terminators are made of.
    pub(crate) fn is_zeros(&self) -> bool {
        self.words().all(|word| word.text == b"-1" || word.text.iter().all(|&byte| byte == b'0'))
    }

    /// Whether it is a spreadsheet's row in which a cell was left empty.
    pub(super) fn has_empty_cell(&self) -> bool {
        let is_divider = |byte: &u8| b",;".contains(byte);
        self.text.iter().any(is_divider)
            && self.text.split(is_divider).any(|cell| cell.trim_ascii().is_empty())
    }

    /// Whether it reads as prose and holds no part of a case, so that skipping it loses nothing.
    pub(super) fn could_be_title(&self) -> bool {
        // A title may be "Puzzles 1 to 40", but a third number is more likely a row's.
        const MOST_NUMBERS: usize = 2;
        let is_prose = |word: Word<'_>| {
            word.text.len() > 1 && (word.text[0].is_ascii_alphabetic() || !word.text.is_ascii())
        };
        let count = |word: Word<'_>, test: fn(&u8) -> bool| {
            word.text.split(|byte| !test(byte)).map(<[u8]>::len).max().unwrap_or(0)
        };
        // No year has five digits, few words have 16 letters, and no sentence has a row of cells.
        let is_board = |word: Word<'_>| {
            count(word, u8::is_ascii_digit) > 4
                || count(word, |&byte| byte.is_ascii_alphabetic() || byte == b'.') >= SQUARES[0]
                || count(word, |&byte| byte == b'.') > 1
        };
        self.word(0).is_some_and(is_prose)
            && self.words().filter(|word| word.as_number().is_some()).count() <= MOST_NUMBERS
            && !self.words().any(is_board)
    }

    /// Finds the words of the text, up to any comment.
    pub(super) fn split(&mut self) {
        if !self.text.is_ascii() {
            self.text = with_plain_characters(&self.text);
        }
        let (text, mut at) = (&self.text[..], 0);
        self.spans.clear();
        while at < text.len() {
            if is_separator(text[at]) {
                at += 1;
                continue;
            }
            if matches!(text[at], b'#' | b'/' | b'`') && is_comment(&text[at..]) {
                let rest = text[at..].trim_ascii_end();
                let place = Place { line: self.number, column: at as u32 + 1 };
                if !self.spans.is_empty() || !could_be_cells(rest) {
                    return;
                } else if !SQUARES.contains(&rest.len()) {
                    self.row_in_comment = Some((place, rest.len()));
                    return;
                }
                // This is a whole board with `#` for a wall, which must not vanish.
                let end = (at + rest.len()) as u32;
                return self.spans.push(Span { start: at as u32, end, column: place.column });
            }
            let start = at;
            at += 1;
            while at < text.len() && text[at] != b'#' && !is_separator(text[at]) {
                at += 1;
            }
            // Columns count characters, but a word with a wide one is an error anyway.
            self.spans.push(Span { start: start as u32, end: at as u32, column: start as u32 + 1 });
        }
    }
}

#[inline]
pub(crate) fn is_separator(byte: u8) -> bool {
    IS_SEPARATOR[usize::from(byte)]
}

fn is_comment(rest: &[u8]) -> bool {
    let starts = |text: &str| rest.starts_with(text.as_bytes());
    starts("//") || starts("```") || (starts("#") && !NOT_COMMENTS.into_iter().any(starts))
}

fn could_be_cells(text: &[u8]) -> bool {
    text.contains(&b'.')
        && text.iter().all(|byte| byte.is_ascii_alphabetic() || b".#".contains(byte))
}

/// The text with one ASCII byte in place of each character that only stands for one.
fn with_plain_characters(text: &[u8]) -> Vec<u8> {
    let mut plain = Vec::with_capacity(text.len());
    for chunk in text.utf8_chunks() {
        for character in chunk.valid().chars().map(plain_character) {
            plain.extend_from_slice(character.encode_utf8(&mut [0; 4]).as_bytes());
        }
        plain.extend_from_slice(chunk.invalid());
    }
    plain
}

/// What other keyboards type, and word processors substitute, for an ASCII character.
pub(crate) fn plain_character(character: char) -> char {
    let counted_from =
        |first: char, plain: u8| char::from(plain + (character as u32 - first as u32) as u8);
    match character {
        // Full-width forms, then Arabic, Persian and Devanagari digits.
        '！'..='～' => counted_from('！', b'!'),
        '\u{660}'..='\u{669}' => counted_from('\u{660}', b'0'),
        '\u{6f0}'..='\u{6f9}' => counted_from('\u{6f0}', b'0'),
        '\u{966}'..='\u{96f}' => counted_from('\u{966}', b'0'),
        '\u{2010}'..='\u{2013}' | '\u{2212}' => '-',
        '。' | '·' => '.',
        '、' | '\u{60c}' => ',',
        '‘' | '’' | '“' | '”' | '【' | '】' => '"',
        // Marks of no width, which come along when text is copied from a page.
        '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => ' ',
        _ if !character.is_ascii() && character.is_whitespace() => ' ',
        _ => character,
    }
}
