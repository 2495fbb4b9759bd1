//! The setter's subtasks in each system's own terms.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use yaml_rust2::Yaml;

use super::{Package, TINY_TOML, items};

const SUBTASKS: &str = "
[[subtask]]
name = 'near'
points = 30
at-most = { distance = 1 }

[[subtask]]
name = 'all'
points = 70
";

type Inputs = BTreeSet<String>;

/// The package of the `icpc` format, which two tests share.
pub(super) static ICPC: LazyLock<Package> = LazyLock::new(|| package("icpc"));

fn package(format: &str) -> Package {
    let toml = format!("{TINY_TOML}{SUBTASKS}");
    Package::of_folder(&[("hardcase.toml", toml.as_bytes())], format)
}

fn inputs(package: &Package, folder: &str) -> Inputs {
    let names = package.names_under(folder).into_iter().filter(|name| name.ends_with(".in"));
    names.map(|name| package.text(name).to_owned()).collect()
}

/// For each group of a config, its points and the secret inputs that must pass to get them.
fn required(package: &Package, groups: &Yaml, keys: [&str; 4], folder: &str) -> Vec<(i64, Inputs)> {
    let [points, needs, tests, input] = keys;
    let mut all: Vec<(i64, Inputs)> = Vec::new();
    for group in items(groups) {
        let text =
            |test: &Yaml| package.text(&format!("{folder}{}", test[input].as_str().unwrap()));
        let mut inputs: Inputs = items(&group[tests]).iter().map(text).map(str::to_owned).collect();
        for earlier in items(&group[needs]) {
            inputs.extend(all[earlier.as_i64().unwrap() as usize - 1].1.clone());
        }
        all.push((group[points].as_i64().unwrap(), inputs));
    }
    all
}

#[test]
fn every_format_asks_the_same_tests_for_a_subtask() {
    let plain = package("plain");
    let [samples, near, all] =
        ["sample/", "secret/near/", "secret/all/"].map(|it| inputs(&plain, &format!("data/{it}")));
    assert!(!near.is_empty() && near.len() < all.len() && !near.is_disjoint(&all));
    // A sample may be too large for the first subtask, so it counts in the one without bounds.
    let scored = [(30, near.clone()), (70, &all | &samples)];

    let (hydro, folder) = (package("hydro"), "solitaire.zip/solitaire/testdata/");
    let config = hydro.yaml(&format!("{folder}config.yaml"));
    assert_eq!(
        required(&hydro, &config["subtasks"], ["score", "if", "cases", "input"], folder),
        scored
    );
    let statement = hydro.text("solitaire.zip/solitaire/problem.md");
    assert!(statement.contains("| 1 (near) | 30 | shortest solution $\\le 1$ |"), "{statement}");

    let (dmoj, keys) = (package("dmoj"), ["points", "dependencies", "batched", "in"]);
    assert_eq!(
        required(&dmoj, &dmoj.yaml("init.yml")["test_cases"], keys, "solitaire.zip/"),
        scored
    );

    let luogu = package("luogu");
    let mut found = [(); 3].map(|()| (0, Inputs::new()));
    for (name, test) in luogu.yaml("solitaire.zip/config.yml").as_hash().unwrap() {
        let (score, inputs) = &mut found[test["subtaskId"].as_i64().unwrap() as usize];
        *score = test["score"].as_i64().unwrap();
        inputs.insert(luogu.text(&format!("solitaire.zip/{}", name.as_str().unwrap())).to_owned());
    }
    assert_eq!(found, [(0, samples), (30, near.clone()), (70, all.clone())]);

    let kattis = package("kattis");
    assert_eq!(kattis.yaml("problem.yaml")["type"].as_str(), Some("scoring"));
    for (name, (points, expected)) in ["near", "all"].into_iter().zip(&scored) {
        let settings = kattis.yaml(&format!("data/secret/{name}/testdata.yaml"));
        assert_eq!(settings["accept_score"].as_i64(), Some(*points));
        assert_eq!(settings["input_validator_flags"].as_str(), Some(&*format!("--group {name}")));
        assert_eq!(inputs(&kattis, &format!("data/secret/{name}/")), *expected);
    }
    assert_eq!(kattis.names_under("submissions/wrong_answer"), [""; 0]);

    let icpc = &*ICPC;
    assert_eq!([inputs(icpc, "data/secret/near/"), inputs(icpc, "data/secret/all/")], [near, all]);
    assert!(icpc.stderr.contains("only pass or fail"), "{}", icpc.stderr);

    // Polygon refuses two tests that are the same.
    let polygon = package("polygon");
    let descriptor = polygon.text("problem.xml");
    assert_eq!(descriptor.matches("<test ").count(), plain.tests().len());
    assert_eq!(
        descriptor.matches("<dependency ").count(),
        2 + descriptor.matches("name=\"shared").count()
    );
}
