//! Running someone's program once, under limits.

#[cfg(unix)]
mod child;
#[cfg(unix)]
mod usage;
#[cfg(unix)]
mod watch;

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    pub(crate) time: Duration,
    /// In bytes. As at a judge, the stack may take all of it.
    pub(crate) memory: u64,
}

/// Where a program runs.
#[derive(Clone, Debug)]
pub(crate) enum Folder {
    Ours,
    /// A new, empty folder for each run.
    Scratch,
    At(PathBuf),
}

/// How a program is started.
#[derive(Clone, Debug)]
pub(crate) struct Launch {
    pub(crate) command: Vec<OsString>,
    /// Additions to our environment.
    pub(crate) variables: Vec<(OsString, OsString)>,
    pub(crate) folder: Folder,
    /// Whether it may start process groups, as shells and `timeout` do. It then gets a session to
    /// hold them all, which costs a fork of this process and a search for its members.
    pub(crate) needs_session: bool,
    /// Whether its standard error counts as output.
    pub(crate) merges_errors: bool,
}

impl Launch {
    /// For a command of which nothing is known.
    pub(crate) fn new(command: Vec<OsString>) -> Self {
        let (variables, folder) = (Vec::new(), Folder::Ours);
        Self { command, variables, folder, needs_session: true, merges_errors: false }
    }

    /// For a solution by itself, which needs neither our folder nor a session.
    pub(crate) fn contained(self) -> Self {
        Self { folder: Folder::Scratch, needs_session: false, ..self }
    }

    /// Runs it on one input. It is ended if it prints more than `most_output` bytes.
    #[cfg(unix)]
    pub(crate) fn run(&self, limits: Limits, input: &[u8], most_output: usize) -> Result<Run> {
        watch::run(self, limits, input, most_output)
    }

    #[cfg(not(unix))]
    pub(crate) fn run(&self, _: Limits, _input: &[u8], _most_output: usize) -> Result<Run> {
        anyhow::bail!("holding a program to its limits needs a Unix system; on Windows, use WSL")
    }
}

/// How a run ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(not(unix), allow(dead_code))]
pub(crate) enum Ending {
    Success,
    /// It failed by itself, in the way that this describes.
    Crash(String),
    OutOfTime,
    OutOfMemory,
    Flood,
}

#[derive(Clone, Debug)]
pub(crate) struct Run {
    pub(crate) ending: Ending,
    pub(crate) output: String,
    /// The end of its standard error.
    pub(crate) errors: String,
    /// Time spent computing or asleep. Waiting for a free core does not count.
    pub(crate) time: Duration,
    /// The peak resident size of all its processes together, in bytes, unless it ended too soon to
    /// be measured.
    pub(crate) memory: Option<u64>,
}

impl Run {
    /// The most output that is worth keeping of many runs, in bytes.
    const SHORT: usize = 1 << 16;

    pub(crate) fn is_short(&self) -> bool {
        self.output.len() <= Self::SHORT
    }

    /// Its output, or the start of a long one.
    pub(crate) fn short_output(&self) -> &str {
        let end = (0..=Self::SHORT).rfind(|&end| self.output.is_char_boundary(end));
        &self.output[..end.unwrap_or(0)]
    }
}
