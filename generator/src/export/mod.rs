//! A test set as files: packages, the manifest, the report, and the folder that takes them.

pub(crate) mod destination;
pub(crate) mod manifest;
pub(crate) mod package;
pub(crate) mod report;
