//! Tests of `generate --mutate`, `audit --mutate`, `mutants`, and the mutants of a rules file.

use std::fs;
use std::path::Path;

use serde_json::Value;
use tempfile::{TempDir, tempdir};

use crate::support::run_in;

const RIGHT: &str = include_str!("../../src/programs/mutants/samples/two_pieces.c");
const PEGS: &str = "solitaire --size 3 --pieces 2 --limit 2";
/// The mutant that searches one move too far.
const TOO_DEEP: &str = "right.c:26: `2` becomes `3`";

/// A folder with the right solution, and the set `weak`, whose one case starts solved.
fn folder() -> TempDir {
    crate::support::folder(&[
        ("right.c", RIGHT),
        ("weak/1.in", "1 1 1 2\n1 1 1 2\n"),
        ("weak/1.ans", "YES\n"),
    ])
}

fn json(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

fn manifest(folder: &Path) -> String {
    fs::read_to_string(folder.join("manifest.json")).unwrap()
}

#[test]
fn a_set_made_for_the_mutants_kills_what_a_weak_set_lets_pass() {
    let root = folder();
    let generate = |out: &str, threads: u32| {
        let flags = format!("--seed 1 --effort 0.05 --out {out} --threads {threads}");
        run_in(root.path(), &format!("generate {PEGS} --mutate right.c {flags}")).success();
        manifest(&root.path().join(out))
    };
    // The manifest holds the checksum of every file.
    assert_eq!(generate("strong", 1), generate("again", 3));

    let run =
        run_in(root.path(), &format!("mutants {PEGS} right.c weak strong --json --effort 0.02"));
    assert_eq!(run.status, 1, "{}", run.stderr);
    let sets = json(&run.stdout)["sets"].take();
    assert!(sets[0]["survivors"].as_array().unwrap().contains(&TOO_DEEP.into()), "{sets}");
    assert_eq!(sets[1]["survived"], 0, "{sets}");
    assert!(sets[1]["killed"].as_u64() > Some(100), "{sets}");
    for set in sets.as_array().unwrap() {
        let counts =
            ["killed", "survived", "stopped", "unknown"].map(|it| set[it].as_u64().unwrap());
        assert_eq!(set["made"], counts.iter().sum::<u64>());
    }
}

#[test]
fn audit_shows_a_survivor_as_a_diff_with_a_case_that_exposes_it() {
    let root = folder();
    let flags = "--mutate right.c --json --effort 0.02";
    let run = run_in(root.path(), &format!("audit {PEGS} weak {flags}"));
    assert_eq!(run.status, 1, "{}", run.stderr);
    let survivors = json(&run.stdout)["mutants"]["survivors"].take();
    let survivors = survivors.as_array().unwrap();
    assert!(survivors.iter().all(|it| it["output"] != it["answer"]));
    let survivor = survivors.iter().find(|it| it["summary"] == TOO_DEEP).unwrap();
    let diff = survivor["diff"].as_str().unwrap();
    assert!(diff.contains("\n-    search(start, 2);\n+    search(start, 3);\n"), "{diff}");
    assert_eq!([&survivor["answer"], &survivor["output"]], ["NO\n", "YES\n"]);

    fs::write(root.path().join("case.in"), survivor["input"].as_str().unwrap()).unwrap();
    let solve = |limit| {
        run_in(root.path(), &format!("solve solitaire --size 3 --pieces 2 --limit {limit} case.in"))
    };
    assert_eq!([solve(2).success(), solve(3).success()], ["NO\n", "YES\n"]);
}

#[test]
fn the_mutants_of_a_rules_file_are_hunted_without_being_asked_for() {
    let root = tempdir().unwrap();
    let pots = Path::new(env!("CARGO_MANIFEST_DIR")).join("problems/pots");
    fs::create_dir(root.path().join("p")).unwrap();
    for name in ["hardcase.toml", "rules.cpp"] {
        fs::copy(pots.join(name), root.path().join("p").join(name)).unwrap();
    }
    run_in(root.path(), "generate ./p --seed 1 --effort 0.1 --out set").success();
    let mutants = json(&manifest(&root.path().join("set")))["mutants"].take();
    assert!(mutants["killed"].as_u64() > Some(40), "{mutants}");
    assert_eq!(mutants["survivors"], json("[]"));
}

#[test]
fn a_source_that_cannot_be_mutated_is_refused_before_anything_is_written() {
    let root = folder();
    for (name, text, cause) in [
        ("Main.java", "class Main {}", "C, C++ and Python, but not of Java"),
        ("notes.txt", "", "neither an executable nor a source"),
        ("broken.c", "int main() { return x; }", "broken.c does not compile"),
    ] {
        fs::write(root.path().join(name), text).unwrap();
        let run = run_in(root.path(), &format!("generate {PEGS} --mutate {name} --out set"));
        assert_eq!(run.status, 2);
        assert!(run.stderr.contains(cause), "{}", run.stderr);
        assert!(!root.path().join("set").exists());
    }
}
