//! The FILE argument: a path, or standard input.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Context, Result, anyhow, bail, ensure};
use hardcase::text::{ParseError, Place};

use super::progress;

/// The most that is read of a file that must be held whole.
pub(crate) const LARGEST_FILE_MIB: u64 = 64;

pub(crate) struct Input {
    /// What messages call it.
    pub(crate) name: String,
    pub(crate) source: Box<dyn Read + Send>,
}

impl Input {
    pub(crate) fn open(path: Option<&Path>) -> Result<Self> {
        let Some(path) = path.filter(|&path| path != Path::new("-")) else {
            return Ok(Self { name: "<stdin>".into(), source: Box::new(io::stdin()) });
        };
        let name = path.display().to_string();
        if path.is_dir() {
            bail!("{name}: this is a directory, not a file of cases");
        }
        let file = File::open(path).with_context(|| format!("cannot read {name}"))?;
        Ok(Self { name, source: Box::new(file) })
    }

    pub(crate) fn read_whole(&mut self) -> Result<Vec<u8>> {
        let (name, most) = (&self.name, LARGEST_FILE_MIB << 20);
        let mut bytes = Vec::new();
        self.source
            .by_ref()
            .take(most + 1)
            .read_to_end(&mut bytes)
            .with_context(|| format!("cannot read {name}"))?;
        ensure!(
            bytes.len() as u64 <= most,
            "{name}: this is larger than the limit of {LARGEST_FILE_MIB} MiB"
        );
        Ok(bytes)
    }

    /// The whole of a text in UTF-8, or in UTF-16 with its mark, with `\n` for every line end.
    pub(crate) fn read_text(&mut self) -> Result<String> {
        let bytes = self.read_whole()?;
        let (text, _, has_errors) = encoding_rs::UTF_8.decode(&bytes);
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        // Unmarked UTF-16 passes for UTF-8 that is full of zeros.
        if let Some(at) = text.find(|it| it == '\0' || (has_errors && it == '\u{fffd}')) {
            let place = place_in(&text, at);
            bail!("{}:{place}: this is not UTF-8; save the file in that encoding", self.name);
        }
        Ok(text)
    }
}

/// The place of the byte at this index.
pub(crate) fn place_in(text: &str, at: usize) -> Place {
    let before = text.get(..at).unwrap_or(text);
    let column = before.chars().rev().take_while(|&letter| letter != '\n').count() + 1;
    Place { line: before.matches('\n').count() as u64 + 1, column: column as u32 }
}

/// The error as `NAME:LINE:COLUMN: MESSAGE`.
pub(crate) fn located(name: &str, error: &ParseError) -> anyhow::Error {
    anyhow!("{name}:{error}")
}

/// Prints a doubt about how a case was read. A file of many such cases gets only the first few.
pub(crate) fn warn(doubt: &ParseError) {
    const MOST_WARNINGS: u64 = 3;
    static GIVEN: AtomicU64 = AtomicU64::new(0);
    let ParseError { place: Place { line, column }, message, .. } = doubt;
    match GIVEN.fetch_add(1, Relaxed) {
        0..MOST_WARNINGS => progress::warn(format_args!("line {line}, column {column}: {message}")),
        MOST_WARNINGS => progress::warn("more cases are in doubt, and are not named"),
        _ => {}
    }
}
