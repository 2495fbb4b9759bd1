//! What a thread's latest `read` or `build` was given. It stands for a case that cannot be written.

use std::fmt::Write;

use hardcase::text::Place;

pub(super) enum Token {
    Number(i64),
    Symbol(char),
    Word(Box<str>),
}

#[derive(Default)]
pub(super) struct Trail {
    /// The address of the case that came of it.
    pub(super) case: usize,
    /// Each token, with the place just after it.
    read: Vec<(Token, Place)>,
    pub(super) notes: usize,
    pub(super) choices: Vec<i64>,
}

impl Trail {
    #[inline]
    pub(super) fn restart(&mut self, case: usize) {
        (self.case, self.notes) = (case, 0);
        self.read.clear();
        self.choices.clear();
    }

    #[inline]
    pub(super) fn push_read(&mut self, token: Token, end: Place) {
        self.read.push((token, end));
    }

    /// A heading and a text, unless nothing was given.
    pub(super) fn describe(&self) -> Option<(&'static str, String)> {
        if !self.choices.is_empty() {
            let choices: Vec<_> = self.choices.iter().map(i64::to_string).collect();
            return Some(("the case is built from these choices", choices.join(" ")));
        }
        let (mut text, mut before) = (String::new(), self.read.first()?.1);
        for (token, end) in &self.read {
            let word = match token {
                Token::Number(number) => number.to_string(),
                Token::Symbol(symbol) => symbol.to_string(),
                Token::Word(word) => word.to_string(),
            };
            let gap = match (end.line == before.line, end.column.saturating_sub(before.column)) {
                (false, _) => "\n",
                (true, columns) if columns as usize > word.len() => " ",
                _ => "",
            };
            let _ = write!(text, "{gap}{word}");
            before = *end;
        }
        Some(("the case, as far as it was read", text))
    }
}
