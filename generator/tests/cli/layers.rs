//! Imports in the generator point one way.

use std::fs;
use std::path::Path;

/// From the bottom up. Each layer may use only those before it.
const LAYERS: [&str; 11] = [
    "base", "problem", "picture", "cases", "programs", "bugs", "plan", "export", "check",
    "puzzles", "cli",
];

/// The layers that a file names, apart from in its comments and its unit tests.
fn layers_used(path: &Path, depth: usize) -> Vec<String> {
    let text = fs::read_to_string(path).unwrap();
    let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let code: String = code.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    assert!(!code.contains("crate::{"), "{} must import each layer by itself", path.display());
    let starts = ["crate::".to_owned(), "super::".repeat(depth)];
    let paths = starts.iter().flat_map(|start| code.split(start).skip(1));
    paths.map(|rest| rest.chars().take_while(char::is_ascii_lowercase).collect()).collect()
}

#[test]
fn no_layer_uses_one_above_it() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut imports = 0;
    for entry in walkdir::WalkDir::new(&root).min_depth(2) {
        let path = entry.unwrap().into_path();
        let parts: Vec<_> =
            path.strip_prefix(&root).unwrap().iter().map(|it| it.to_str().unwrap()).collect();
        let is_test = parts.iter().any(|part| ["tests", "tests.rs", "fuzzing"].contains(part));
        if is_test || path.extension().is_none_or(|extension| extension != "rs") {
            continue;
        }
        let own =
            LAYERS.iter().position(|&layer| layer == parts[0]).expect("every folder is a layer");
        for used in layers_used(&path, parts.len() - usize::from(path.ends_with("mod.rs"))) {
            assert!(!LAYERS[own + 1..].contains(&&*used), "{} uses {used}", path.display());
            imports += usize::from(LAYERS.contains(&&*used));
        }
    }
    assert!(imports > 300, "only {imports} imports were seen");
}
