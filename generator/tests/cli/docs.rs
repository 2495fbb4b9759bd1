//! Runs the `sh` blocks of the README and the docs, and follows their links.
#![cfg(unix)]

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use crate::support::HARDCASE;

fn pages() -> Vec<(PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let entries = [root, &root.join("docs")].map(|folder| fs::read_dir(folder).unwrap());
    let paths = entries.into_iter().flatten().map(|entry| entry.unwrap().path());
    let pages = paths.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    pages.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

/// Runs a page's `sh` blocks in order, and counts them. A block of code whose first line is a
/// comment that starts with a path is saved under that path on the way.
fn run_blocks(page: &Path, text: &str, path: &str) -> usize {
    let folder = tempfile::tempdir().unwrap();
    let mut count = 0;
    for (language, code) in text.split("```").skip(1).step_by(2).flat_map(|it| it.split_once('\n'))
    {
        let named = code.split([' ', ':', '\n']).nth(1).filter(|word| word.contains('/'));
        if language == "sh" {
            let mut shell = Command::new("bash");
            let run = shell.args(["-exc", code]).env("PATH", path).current_dir(&folder).output();
            let output = run.unwrap();
            let errors = String::from_utf8_lossy(&output.stderr);
            assert!(output.status.success(), "{}:\n{errors}", page.display());
            count += 1;
        } else if let Some(name) =
            named.filter(|_| code.starts_with("// ") || code.starts_with("# "))
        {
            let file = folder.path().join(name);
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(file, code).unwrap();
        }
    }
    count
}

#[test]
#[ignore = "needs an optimised command"]
fn the_commands_shown_work_when_optimised() {
    let tools = Path::new(HARDCASE).parent().unwrap();
    let path = format!("{}:{}", tools.display(), env::var("PATH").unwrap());
    let count: usize = pages().iter().map(|(page, text)| run_blocks(page, text, &path)).sum();
    assert!(count > 10, "only {count} blocks were found");
}

#[test]
fn links_lead_somewhere() {
    for (page, text) in pages() {
        // What stands between backticks is code, and no link.
        let text: String = text.split('`').step_by(2).collect();
        let targets = text.split("](").skip(1).map(|rest| rest.split([')', '#']).next().unwrap());
        for target in targets.filter(|target| !target.contains("://")) {
            assert!(
                page.parent().unwrap().join(target).exists(),
                "{} links to {target}",
                page.display()
            );
        }
    }
}
