//! `generate` loses nothing, and leaves nothing behind.

use std::fs;
use std::path::Path;

use tempfile::tempdir;

use super::{TINY, TINY_TOML, write};
use crate::support::{files_in, run_in};

#[test]
fn force_keeps_an_edited_or_added_file() {
    let folder = tempdir().unwrap();
    let generate = || {
        run_in(
            folder.path(),
            &format!("generate {TINY} --effort 0.05 --format icpc --out p --force"),
        )
    };
    generate().success();
    let mine = ["p/statement/problem.en.tex", "p/submissions/accepted/mine.py"];
    write(folder.path(), &mine.map(|path| (path, &b"mine"[..])));
    let refused = generate();
    assert_eq!(refused.status, 2);
    assert!(refused.stderr.contains("problem.en.tex was edited"), "{}", refused.stderr);
    assert!(refused.stderr.contains("mine.py is not part of the set"), "{}", refused.stderr);
    for path in mine.map(|path| folder.path().join(path)) {
        assert_eq!(fs::read(&path).unwrap(), b"mine");
        fs::remove_file(path).unwrap();
    }
    // Nothing is lost with a file that is gone, or with what a look at the folder leaves.
    write(folder.path(), &[("p/data/.DS_Store", b""), ("p/submissions/__pycache__/a.pyc", b"")]);
    generate().success();
    assert_eq!(files_in(folder.path()), ["p"]);
}

#[test]
fn a_bad_destination_is_refused_before_the_work() {
    let folder = tempdir().unwrap();
    write(folder.path(), &[("file", b""), ("a/p1/hardcase.toml", TINY_TOML.as_bytes())]);
    let long = "n".repeat(300);
    for (out, reason) in [
        ("file", "cannot write"),
        ("file/set", "cannot write"),
        (&format!("new/{long}"), "cannot write"),
        ("a", "holds the problem's own folder"),
        ("a/p1", "is the problem's own folder"),
        ("a/missing/../p1", "is the problem's own folder"),
        ("a/p1/cases", "problem's own"),
        ("a/p1/statement/set", "inside the problem's own"),
    ] {
        let run = run_in(folder.path(), &format!("generate a/p1 --force --out {out}"));
        assert_eq!((run.status, run.stderr.lines().count()), (2, 1), "{out}: {}", run.stderr);
        assert!(run.stderr.contains(reason), "{out}: {}", run.stderr);
        assert_eq!(files_in(folder.path()), ["a", "file"]);
        assert_eq!(files_in(&folder.path().join("a/p1")), ["hardcase.toml"]);
    }
    run_in(&folder.path().join("a/p1"), "generate . --effort 0.05 --out package").success();
}

#[cfg(unix)]
mod signals {
    use std::process::{Child, Command, Stdio};

    use rustix::process::{Pid, Signal, kill_process};

    use super::*;
    use crate::support::HARDCASE;

    /// A long run into `new/set`, stopped soon after its claim, with a secret in its staging folder.
    fn stopped_run(root: &Path) -> Child {
        let mut command = Command::new(HARDCASE);
        command.args("generate solitaire --effort 100 --out new/set".split(' ')).current_dir(root);
        let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
        // Its first word is of the work, which comes after the claim.
        std::io::Read::read_exact(child.stderr.as_mut().unwrap(), &mut [0]).unwrap();
        kill_process(Pid::from_child(&child), Signal::STOP).unwrap();
        let staging = root.join("new").join(&files_in(&root.join("new"))[0]);
        write(&staging, &[("new/data/secret/1.in", b"secret")]);
        child
    }

    #[test]
    fn a_second_run_is_refused_and_an_interrupt_leaves_nothing() {
        let folder = tempdir().unwrap();
        let mut first = stopped_run(folder.path());
        let second = run_in(
            folder.path(),
            &format!("generate {TINY} --effort 0.05 --out new/../new/set --force"),
        );
        let beside =
            run_in(folder.path(), &format!("generate {TINY} --effort 0.05 --out new/beside"));
        let during = files_in(&folder.path().join("new"));
        for signal in [Signal::INT, Signal::CONT] {
            kill_process(Pid::from_child(&first), signal).unwrap();
        }
        assert_eq!(first.wait().unwrap().code(), Some(130));
        assert_eq!((second.status, beside.status, during.len()), (2, 0, 2));
        assert!(second.stderr.contains("another run"), "{}", second.stderr);
        assert_eq!(files_in(&folder.path().join("new")), ["beside"]);
    }

    #[test]
    fn the_next_run_removes_what_a_killed_one_left() {
        let folder = tempdir().unwrap();
        let mut killed = stopped_run(folder.path());
        killed.kill().unwrap();
        killed.wait().unwrap();
        let parent = folder.path().join("new");
        // The first is what release 0.1.0 left, and the second is the user's.
        write(&parent, &[(".hardcase-Ab12Cd/new/1.in", b"secret"), (".hardcase-notes/todo", b"")]);
        run_in(&parent, &format!("generate {TINY} --effort 0.05 --out other")).success();
        assert_eq!(files_in(&parent), [".hardcase-notes", "other"]);
    }
}
