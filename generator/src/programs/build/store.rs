//! Finished builds, in the cache. Each is a folder that appears whole or not at all.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};
use sha2::{Digest, Sha256};

use super::CompileError;
use crate::base::cache;
use crate::base::interrupt::Scratch;

/// A build that has not been used for so long is removed when another is made.
const KEPT_FOR: Duration = Duration::from_secs(30 * 24 * 60 * 60);

/// The name of the build that these parts decide.
pub(super) fn key<'a>(parts: impl IntoIterator<Item = &'a [u8]>) -> String {
    let add = |hash: Sha256, part: &[u8]| {
        hash.chain_update((part.len() as u64).to_le_bytes()).chain_update(part)
    };
    format!("{:x}", parts.into_iter().fold(Sha256::new(), add).finalize())
}

/// The folder of this key, which `make` fills if there is none yet.
pub(super) fn folder(
    key: &str,
    make: &dyn Fn(&Path) -> Result<Result<(), CompileError>>,
) -> Result<Result<PathBuf, CompileError>> {
    let builds = std::path::absolute(cache::folder()?.join("builds"))?;
    let unwritable =
        || format!("cannot write to the cache in {}; XDG_CACHE_HOME moves it", builds.display());
    let folder = builds.join(key);
    if let Ok(found) = File::open(&folder) {
        let _ = found.set_modified(SystemTime::now());
        return Ok(Ok(folder));
    }
    fs::create_dir_all(&builds).with_context(unwritable)?;
    remove_stale(&builds);
    // The lock only saves doing the work twice, so a file system without locks does no harm.
    let lock = File::create(folder.with_extension("lock")).with_context(unwritable)?;
    let _ = lock.lock();
    if !folder.is_dir() {
        let scratch = Scratch::within(&builds, "unfinished-").with_context(unwritable)?;
        if let Err(error) = make(scratch.path())? {
            return Ok(Err(error));
        }
        let renamed = fs::rename(scratch.path(), &folder);
        if !folder.is_dir() {
            renamed.with_context(unwritable)?;
        }
    }
    Ok(Ok(folder))
}

fn remove_stale(builds: &Path) {
    for entry in fs::read_dir(builds).into_iter().flatten().flatten() {
        let used = entry.metadata().and_then(|metadata| metadata.modified());
        if used.is_ok_and(|used| used.elapsed().is_ok_and(|age| age > KEPT_FOR)) {
            let _ = fs::remove_dir_all(entry.path()).or_else(|_| fs::remove_file(entry.path()));
        }
    }
}
