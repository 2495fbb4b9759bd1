//! Where a run keeps its work so far.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};

use super::record::{Job, Record};
use super::{CUT, Shard};
use crate::base::{cache, progress};

/// A file that holds an unfinished [`Record`].
#[derive(Debug)]
pub(crate) struct Checkpoint {
    pub(super) path: PathBuf,
    pub(super) interval: Duration,
    /// A file that the user named may hold something else, which must not be overwritten.
    named_by_user: bool,
}

impl Checkpoint {
    pub(crate) const DEFAULT_SECONDS: u64 = 5;

    fn at(path: PathBuf, named_by_user: bool) -> Self {
        Self { path, interval: Duration::from_secs(Self::DEFAULT_SECONDS), named_by_user }
    }

    pub(crate) fn named(path: PathBuf) -> Self {
        Self::at(path, true)
    }

    /// The path of `out` with a suffix, unless it is a device or a pipe.
    pub(crate) fn beside(out: &Path, suffix: &str) -> Option<Self> {
        let mut path = out.as_os_str().to_owned();
        path.push(suffix);
        let is_special = out.metadata().is_ok_and(|metadata| !metadata.is_file());
        (!is_special).then(|| Self::at(path.into(), false))
    }

    /// A file in the user's cache folder, if there is one.
    pub(crate) fn in_cache(name: &str, shard: Shard) -> Option<Self> {
        let file = format!("{CUT}-{name}-{}-of-{}.partial", shard.index, shard.of);
        Some(Self::at(cache::folder().ok()?.join(file), false))
    }

    pub(crate) fn every(self, seconds: u64) -> Self {
        Self { interval: Duration::from_secs(seconds), ..self }
    }

    /// What earlier runs of this job have counted.
    pub(super) fn load(&self, job: &Job) -> Result<Option<Record>> {
        if !self.path.metadata().is_ok_and(|metadata| metadata.len() > 0) {
            return Ok(None);
        }
        let loaded = Record::read(&self.path).and_then(|record| {
            let Job { name, shard, cut, .. } = &record.job;
            ensure!(
                record.job == *job,
                "{}: it is of another run: shard {shard} of {}, cut as in release {}",
                self.path.display(),
                name.escape_debug(),
                cut.escape_debug(),
            );
            Ok(record)
        });
        match loaded {
            Ok(record) => Ok(Some(record)),
            Err(error) if self.named_by_user => Err(error.context("cannot resume")),
            Err(error) => {
                progress::warn(format_args!("{error:#}; starting again"));
                Ok(None)
            }
        }
    }

    pub(crate) fn save(&self, record: &Record) -> Result<()> {
        record.write(&self.path)
    }

    /// Call it once the result is safe elsewhere.
    pub(crate) fn remove(self) {
        // A short run never wrote it.
        if self.path.is_file() {
            let _ = std::fs::remove_file(self.path);
        }
    }
}
