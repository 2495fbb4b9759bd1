//! The hidden folder in which a set is written before it takes its place.
//!
//! Its name follows from the destination's, and its run holds a lock in it. So a second run into
//! the same destination is refused, and a folder whose lock is free was left by a run that died.

use std::ffi::OsStr;
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::base::files::checksum;
use crate::base::interrupt::{self, Registration};

const PREFIX: &str = ".hardcase-";
const LOCK: &str = "lock";
const FRESH: &str = "new";
const OLD: &str = "old";

/// A run that clears away dead runs' folders holds each lock for a moment, so a claim waits so
/// many pauses before it believes in a rival.
const TRIES: u32 = 20;
const PAUSE: Duration = Duration::from_millis(10);

/// A staging folder that this run holds. It is removed when dropped, and on an interrupt.
pub(super) struct Staging {
    traces: Traces,
    _lock: File,
    _registration: Registration,
}

/// All that a claim adds to the disk.
#[derive(Clone)]
struct Traces {
    folder: PathBuf,
    /// The folders above it that did not exist, the innermost first.
    parents: Vec<PathBuf>,
}

impl Staging {
    /// Takes the staging folder in `parent` of the destination with this name.
    /// Gives `None` if another run has it.
    pub(super) fn claim(parent: &Path, name: &OsStr) -> io::Result<Option<Self>> {
        // A hash, since the name may be as long as a name can be.
        let folder = parent.join(format!("{PREFIX}{}", &checksum(name.as_encoded_bytes())[..16]));
        let parents = parent.ancestors().take_while(|path| !path.exists()).map(Path::to_owned);
        let traces = Traces { folder, parents: parents.collect() };
        let take = || {
            let lock = fs::create_dir_all(&traces.folder).and_then(|()| lock(&traces.folder));
            let lock = lock.inspect_err(|_| traces.remove_empty())?;
            let traces = traces.clone();
            Ok((lock, Box::new(move || traces.remove()) as _))
        };
        let mut tries = 1..TRIES;
        loop {
            match interrupt::register(take) {
                Ok((_lock, _registration)) => {
                    clear(&traces.folder);
                    return Ok(Some(Self { traces, _lock, _registration }));
                }
                // Another run removed the folder just now, or holds it.
                Err(error)
                    if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::WouldBlock) =>
                {
                    match tries.next() {
                        Some(_) => std::thread::sleep(PAUSE),
                        None if error.kind() == ErrorKind::WouldBlock => return Ok(None),
                        None => return Err(error),
                    }
                }
                Err(error) => return Err(error),
            }
        }
    }

    pub(super) fn path(&self) -> &Path {
        &self.traces.folder
    }

    /// Where the new set is written.
    pub(super) fn fresh(&self) -> PathBuf {
        self.path().join(FRESH)
    }

    /// Where the set that it replaces is put aside.
    pub(super) fn old(&self) -> PathBuf {
        self.path().join(OLD)
    }
}

impl Drop for Staging {
    fn drop(&mut self) {
        interrupt::uninterrupted(|| self.traces.remove());
    }
}

impl Traces {
    /// The lock must be held. It goes last, since another run may move in as soon as it is gone.
    fn remove(&self) {
        clear(&self.folder);
        let _ = fs::remove_file(self.folder.join(LOCK));
        self.remove_empty();
    }

    fn remove_empty(&self) {
        for folder in [&self.folder].into_iter().chain(&self.parents) {
            let _ = fs::remove_dir(folder);
        }
    }
}

fn clear(folder: &Path) {
    for set in [FRESH, OLD] {
        let _ = fs::remove_dir_all(folder.join(set));
    }
}

/// Locks a staging folder, or fails with `WouldBlock`. The system frees the lock when we die.
fn lock(folder: &Path) -> io::Result<File> {
    let path = folder.join(LOCK);
    let file = File::options().write(true).create(true).truncate(false).open(&path)?;
    file.try_lock().map_err(|error| match error {
        TryLockError::WouldBlock => ErrorKind::WouldBlock.into(),
        TryLockError::Error(error) => error,
    })?;
    // Its last holder may have removed the file between our opening and our locking it.
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;
        if file.metadata()?.ino() != path.metadata()?.ino() {
            return Err(ErrorKind::WouldBlock.into());
        }
    }
    Ok(file)
}

/// Whether this is a staging folder, of this release or an earlier one, with nothing else in it.
pub(super) fn is_staging(folder: &Path) -> bool {
    let name = folder.file_name().unwrap_or_default();
    // The staging folder of a single file, such as a shard, has that file under the name `new`.
    let belongs = |entry: io::Result<fs::DirEntry>| {
        entry.is_ok_and(|entry| match entry.file_name().to_str() {
            Some(FRESH | OLD) => entry.file_type().is_ok_and(|kind| kind.is_dir()),
            name => name == Some(LOCK),
        })
    };
    name.as_encoded_bytes().starts_with(PREFIX.as_bytes())
        && !folder.is_symlink()
        && fs::read_dir(folder).is_ok_and(|mut entries| entries.all(belongs))
}

/// Removes the staging folders in `parent` that killed runs left.
pub(super) fn remove_abandoned(parent: &Path) {
    for folder in fs::read_dir(parent).into_iter().flatten().flatten().map(|entry| entry.path()) {
        // An empty one may be a moment old, and holds no secret.
        let is_used = || [LOCK, FRESH, OLD].iter().any(|name| folder.join(name).exists());
        if is_staging(&folder)
            && is_used()
            && let Ok(_lock) = lock(&folder)
        {
            Traces { folder, parents: Vec::new() }.remove();
        }
    }
}
