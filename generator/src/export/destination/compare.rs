//! How a folder on the disk differs from what it should hold.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Display};
use std::fs;
use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::Tree;
use super::staging::is_staging;

/// What a file manager or Python leaves in a folder that is only looked at. Nobody misses it.
const LITTER: [&str; 4] = [".DS_Store", "Thumbs.db", "desktop.ini", "__pycache__"];

/// One file that is not as it should be. It prints as one line.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Difference {
    /// From the folder. A path inside a zip file continues that file's own.
    pub(crate) path: String,
    change: Change,
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Change {
    Differs,
    Missing,
    Added,
}

impl Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let change = match self.change {
            Change::Differs => "differs",
            Change::Missing => "is missing",
            Change::Added => "is not part of the set",
        };
        write!(f, "{} {change}", self.path)
    }
}

/// Every way in which `folder` is not `tree`, in the order of the paths. It changes nothing.
pub(crate) fn differences(folder: &Path, tree: &Tree) -> Result<Vec<Difference>> {
    let found = files_under(folder)?;
    let mut all = Vec::new();
    for path in found.keys().filter(|path| tree.get(path).is_none()) {
        all.push(Difference { path: path.clone(), change: Change::Added });
    }
    for (path, expected) in tree.files() {
        let change = match found.get(path).map(|place| read(place)).transpose()?.flatten() {
            None => Change::Missing,
            Some(bytes) if bytes == expected => continue,
            Some(bytes) => {
                all.extend(inside_zip(path, &bytes, expected).into_iter().flatten());
                Change::Differs
            }
        };
        all.push(Difference { path: path.to_owned(), change });
    }
    all.sort();
    Ok(all)
}

/// The differences between the entries of two files, if both are zip files.
fn inside_zip(name: &str, found: &[u8], expected: &[u8]) -> Option<Vec<Difference>> {
    let entries = |bytes| {
        let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).ok()?;
        let count = archive.len();
        let entry = |index| {
            let entry = archive.by_index(index).ok()?;
            let (path, mut bytes) = (format!("{name}/{}", entry.name()), Vec::new());
            // Our archives are not compressed, so a longer entry differs whatever its rest is.
            entry.take(expected.len() as u64).read_to_end(&mut bytes).ok()?;
            Some((path, bytes))
        };
        (0..count).map(entry).collect::<Option<BTreeMap<_, _>>>()
    };
    let (found, expected) = (entries(found)?, entries(expected)?);
    let paths: BTreeSet<_> = found.keys().chain(expected.keys()).collect();
    let difference = |path: &String| {
        let change = match (found.get(path), expected.get(path)) {
            (None, _) => Change::Missing,
            (_, None) => Change::Added,
            (found, expected) => (found != expected).then_some(Change::Differs)?,
        };
        Some(Difference { path: path.clone(), change })
    };
    Some(paths.into_iter().filter_map(difference).collect())
}

/// Whether this is litter or a staging folder, and so no part of the folder that it is in.
pub(super) fn is_passing(path: &Path) -> bool {
    LITTER.iter().any(|name| path.ends_with(name)) || is_staging(path)
}

/// Everything lasting under a folder but folders, by its path from there.
pub(super) fn files_under(folder: &Path) -> Result<BTreeMap<String, PathBuf>> {
    let mut files = BTreeMap::new();
    if !folder.exists() {
        return Ok(files);
    }
    let entries = walkdir::WalkDir::new(folder).min_depth(1).into_iter();
    for entry in entries.filter_entry(|entry| !is_passing(entry.path())) {
        let entry = entry.with_context(|| format!("cannot read {}", folder.display()))?;
        if !entry.file_type().is_dir() {
            let parts = entry.path().strip_prefix(folder)?.iter();
            let parts: Vec<_> = parts.map(|part| part.to_string_lossy()).collect();
            files.insert(parts.join("/"), entry.into_path());
        }
    }
    Ok(files)
}

/// A file's bytes. `None` for what has none of its own, such as a pipe or a dead link.
pub(super) fn read(place: &Path) -> Result<Option<Vec<u8>>> {
    let bytes = place.is_file().then(|| fs::read(place)).transpose();
    bytes.with_context(|| format!("cannot read {}", place.display()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_difference_is_named() {
        let tree = |files: &[(&str, &str)]| {
            let mut tree = Tree::default();
            files.iter().for_each(|&(path, text)| tree.add(path, text));
            tree.link("b/twin", "a/same");
            tree
        };
        let folder = tempfile::tempdir().unwrap();
        let set = folder.path().join("set");
        let written = tree(&[("a/same", "1"), ("a/edited", "2"), ("extra", "3")]);
        written.write_into(&set).unwrap();
        assert_eq!(differences(&set, &written).unwrap(), []);

        let wanted = tree(&[("a/same", "1"), ("a/edited", "4"), ("new", "5")]);
        let lines = differences(&set, &wanted).unwrap().into_iter().map(|it| it.to_string());
        assert_eq!(
            Vec::from_iter(lines),
            ["a/edited differs", "extra is not part of the set", "new is missing"]
        );
    }
}
