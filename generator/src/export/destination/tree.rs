//! The files of a folder, in memory.

use std::collections::BTreeMap;
use std::path::Path;
use std::{fs, io};

use crate::base::interrupt::uninterrupted;

/// Files by their relative paths, which have `/` between their parts.
#[derive(Debug, Default)]
pub(crate) struct Tree(BTreeMap<String, Entry>);

#[derive(Debug)]
enum Entry {
    File(Vec<u8>),
    /// The path of a file in the same tree.
    Link(String),
}

impl Tree {
    /// Adds a file under a path that the tree does not have yet.
    pub(crate) fn add(&mut self, path: impl Into<String>, bytes: impl Into<Vec<u8>>) {
        self.insert(path.into(), Entry::File(bytes.into()));
    }

    /// Adds a second name for one of the files: a symbolic link on Unix, and elsewhere a copy.
    pub(crate) fn link(&mut self, path: impl Into<String>, target: &str) {
        assert!(matches!(self.0.get(target), Some(Entry::File(_))), "{target} is no file");
        self.insert(path.into(), Entry::Link(target.to_owned()));
    }

    fn insert(&mut self, path: String, entry: Entry) {
        assert!(!self.0.contains_key(&path), "{path} is written twice");
        self.0.insert(path, entry);
    }

    /// What reading this path would give.
    pub(crate) fn get(&self, path: &str) -> Option<&[u8]> {
        match self.0.get(path)? {
            Entry::File(bytes) => Some(bytes),
            Entry::Link(target) => self.get(target),
        }
    }

    /// The files in the order of their paths. A link comes with the bytes of its target.
    pub(crate) fn files(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.0.keys().filter_map(|path| Some((path.as_str(), self.get(path)?)))
    }

    /// Writes the tree as a new folder.
    pub(super) fn write_into(&self, root: &Path) -> io::Result<()> {
        // An interrupt waits for each step, so that no file appears behind its clean-up.
        uninterrupted(|| fs::create_dir(root))?;
        self.0.keys().try_for_each(|path| uninterrupted(|| self.write_entry(root, path)))
    }

    fn write_entry(&self, root: &Path, path: &str) -> io::Result<()> {
        let place = root.join(path);
        fs::create_dir_all(place.parent().unwrap_or(root))?;
        #[cfg(unix)]
        if let Entry::Link(target) = &self.0[path] {
            return std::os::unix::fs::symlink(relative(path, target), place);
        }
        fs::write(place, self.get(path).unwrap_or_default())
    }
}

/// The way from the folder of the file `from` to the file `to`.
#[cfg(unix)]
fn relative(from: &str, to: &str) -> String {
    let [from, to]: [Vec<_>; 2] = [from, to].map(|path| path.split('/').collect());
    let folders = &from[..from.len() - 1];
    let shared = folders.iter().zip(&to).take_while(|(a, b)| a == b).count();
    "../".repeat(folders.len() - shared) + &to[shared..].join("/")
}
