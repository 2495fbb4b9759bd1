//! The user's cache folder, for builds and unfinished work.

use std::path::PathBuf;

use anyhow::{Context, Result};
use etcetera::BaseStrategy;

/// Where the cache is. It need not exist yet, and it may be deleted at any time.
pub(crate) fn folder() -> Result<PathBuf> {
    let places = etcetera::choose_base_strategy()
        .context("there is no home folder for the cache; set HOME and XDG_CACHE_HOME")?;
    Ok(places.cache_dir().join("hardcase"))
}
