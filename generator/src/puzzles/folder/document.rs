//! A TOML file whose every value knows its place, for errors.

use std::ops::Range;
use std::path::Path;

use anyhow::{Error, Result, anyhow};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::base::input::{Input, place_in};
use crate::base::suggest;

pub(super) struct Document {
    name: String,
    text: String,
}

/// A key with its value.
#[derive(Clone, Copy)]
pub(super) struct Field<'a> {
    document: &'a Document,
    pub(super) key: &'a str,
    at: usize,
    value: &'a DeValue<'a>,
}

impl Document {
    pub(super) fn read(path: &Path) -> Result<Self> {
        let mut input = Input::open(Some(path))?;
        Ok(Self { text: input.read_text()?, name: input.name })
    }

    pub(super) fn parse(&self) -> Result<Spanned<DeTable<'_>>> {
        DeTable::parse(&self.text).map_err(|error| {
            let Range { start, .. } = error.span().unwrap_or_default();
            let line = self.text.lines().nth(place_in(&self.text, start).line as usize - 1);
            let hint = line.and_then(|line| line.chars().find(is_lookalike)).map(|found| {
                let code = u32::from(found);
                format!("; this line holds `{found}` (U+{code:04X}), which TOML does not take for the plain sign")
            });
            anyhow!("{}: {}{}", self.place(start), error.message().trim_end(), hint.unwrap_or_default())
        })
    }

    /// The fields of a table, in the order of the file.
    pub(super) fn fields<'a>(&'a self, table: &'a DeTable<'a>) -> Vec<Field<'a>> {
        let fields = table.iter().map(|(key, value)| Field {
            document: self,
            key: key.get_ref(),
            at: key.span().start,
            value: value.get_ref(),
        });
        fields.collect()
    }

    fn place(&self, at: usize) -> String {
        format!("{}:{}", self.name, place_in(&self.text, at))
    }
}

/// Whether word processors or other keyboards type this for a space, a quote or an ASCII sign.
fn is_lookalike(character: &char) -> bool {
    matches!(character, '\u{200b}' | '‘' | '’' | '“' | '”' | '！'..='～')
        || (character.is_whitespace() && !character.is_ascii())
}

impl<'a> Field<'a> {
    /// The file, line and column of the key.
    pub(super) fn place(self) -> String {
        self.document.place(self.at)
    }

    pub(super) fn error(self, message: impl std::fmt::Display) -> Error {
        anyhow!("{}: {message}", self.place())
    }

    fn must_be(self, what: &str) -> Error {
        self.error(format_args!("`{}` must be {what}", self.key.escape_debug()))
    }

    /// The error for a key that `table` does not have.
    pub(super) fn unknown(self, table: &str, keys: &[&str]) -> Error {
        let advice = suggest::advice(self.key, keys.iter().copied());
        let key = self.key.escape_debug();
        self.error(format_args!(
            "{table} has no key `{key}` (keys of the whole problem stand above all tables); {advice}"
        ))
    }

    pub(super) fn text(self) -> Result<&'a str> {
        self.value.as_str().ok_or_else(|| self.must_be("text in quotes"))
    }

    pub(super) fn boolean(self) -> Result<bool> {
        self.value.as_bool().ok_or_else(|| self.must_be("true or false, without quotes"))
    }

    pub(super) fn integer(self) -> Result<i64> {
        let digits = self.value.as_integer();
        let number = digits.and_then(|it| i64::from_str_radix(it.as_str(), it.radix()).ok());
        number.ok_or_else(|| self.must_be("a whole number, without quotes"))
    }

    pub(super) fn table(self) -> Result<Vec<Self>> {
        let table = self.value.as_table().ok_or_else(|| self.must_be("a table"))?;
        Ok(self.document.fields(table))
    }

    /// The items of an array, or else the one value.
    pub(super) fn items(self) -> Vec<Self> {
        let Some(items) = self.value.as_array() else { return vec![self] };
        items
            .iter()
            .map(|item| Self { at: item.span().start, value: item.get_ref(), ..self })
            .collect()
    }

    /// The value as it would be typed after a flag.
    pub(super) fn word(self) -> Option<String> {
        match self.value {
            DeValue::String(text) => Some(text.to_string()),
            DeValue::Integer(_) => self.integer().ok().map(|number| number.to_string()),
            DeValue::Float(number) => Some(number.as_str().to_owned()),
            DeValue::Boolean(truth) => Some(truth.to_string()),
            DeValue::Datetime(date) => Some(date.to_string()),
            DeValue::Array(_) | DeValue::Table(_) => None,
        }
    }
}
