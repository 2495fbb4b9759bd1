//! Writing a file whole or not at all, and telling whether one has changed.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use sha2::{Digest, Sha256};

/// A file's SHA-256 in hexadecimal.
pub(crate) fn checksum(bytes: &[u8]) -> String {
    format!("{:x}", Sha256::digest(bytes))
}

/// Replaces a file in one step. A device or a pipe, which cannot be replaced, is written to.
pub(crate) fn write_file(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || -> std::io::Result<()> {
        if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
            return fs::write(path, bytes);
        }
        let path = resolved(path)?;
        let staging = staging_beside(&path)?;
        let fresh = staging.path().join("new");
        fs::write(&fresh, bytes)?;
        fs::rename(fresh, path)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// The absolute path, with a link followed so that its target is what gets replaced.
pub(crate) fn resolved(path: &Path) -> std::io::Result<PathBuf> {
    path.canonicalize().or_else(|_| std::path::absolute(path))
}

/// A scratch folder on the same file system as `path`, so that a rename can finish the job.
pub(crate) fn staging_beside(path: &Path) -> std::io::Result<tempfile::TempDir> {
    let parent = path.parent().unwrap_or(path);
    fs::create_dir_all(parent)?;
    tempfile::Builder::new().prefix(".hardcase-").tempdir_in(parent)
}
