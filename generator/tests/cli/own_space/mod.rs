//! `sample` and `census` on rules files, held to the reference solver's answer for every case.
#![cfg(unix)]

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;
use tempfile::TempDir;

use crate::support::{Run, folder, hardcase};

const COUNTER: &str = include_str!("counter.cpp");
const LAMPS: &str = include_str!("lamps.cpp");
const POTS: &str = include_str!("../../../problems/pots/rules.cpp");
const EXAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/problems");
const SUBTASKS: &str = r#"
[[subtask]]
name = "near"
points = 50
at-most = { target = 5, distance = 4 }

[[subtask]]
name = "all"
points = 50
"#;

/// Cases by their distance, which is -1 where there is no solution.
type Space = BTreeMap<i64, BTreeSet<String>>;

/// A problem folder, and the mode that its rules run in.
struct Folder(TempDir, &'static str);

impl Folder {
    fn new(rules: &str, settings: &str, mode: &'static str) -> Self {
        Self(folder(&[("rules.cpp", rules), ("hardcase.toml", settings)]), mode)
    }

    fn run(&self, command: &str, flags: &str, input: String) -> Run {
        let mut command = hardcase(&format!("{command} . {flags}"));
        Run::of(command.current_dir(&self.0).env("MODE", self.1).write_stdin(input))
    }

    fn sample(&self, flags: &str) -> Run {
        self.run("sample", &format!("--seed s --effort 0.02 {flags}"), String::new())
    }

    /// The different cases that `sample` prints, with the reference's distances.
    fn sampled(&self, flags: &str) -> Space {
        self.solved(self.sample(flags).success().lines().map(str::to_owned))
    }

    fn census(&self, flags: &str) -> Run {
        self.run("census", &format!("--json {flags}"), String::new())
    }

    fn solved(&self, cases: impl Iterator<Item = String>) -> Space {
        let (cases, mut space) = (Vec::from_iter(cases), Space::new());
        let flags = "--cases eof --solver reference --print distance";
        let distances = self.run("solve", flags, cases.join("\n")).success();
        for (distance, case) in distances.lines().zip(cases) {
            space.entry(distance.parse().unwrap()).or_default().insert(case);
        }
        space
    }

    fn check_census(&self, flags: &str, space: &Space) {
        let census: Value = serde_json::from_str(&self.census(flags).success()).unwrap();
        let (&hardest, hardest_cases) = space.last_key_value().unwrap();
        let count = |distance| space.get(&distance).map_or(0, BTreeSet::len);
        assert_eq!(census["by_distance"], Value::from_iter((0..=hardest).map(count)));
        assert_eq!(census["unsolvable"], count(-1));
        let witnesses = census["witnesses"].as_array().unwrap().iter();
        let witnesses = witnesses.map(|case| case.as_str().unwrap().trim().to_owned());
        assert_eq!(BTreeSet::from_iter(witnesses), *hardest_cases);
    }

    /// Every case at the least, a middle and the greatest distance can be had, and no more.
    fn check_samples(&self, space: &Space) {
        let all = Vec::from_iter(space);
        for (&distance, cases) in [all[0], all[all.len() / 2], all[all.len() - 1]] {
            let wanted = if distance < 0 { "unsolvable".to_owned() } else { distance.to_string() };
            let flags = |count| format!("--distance {wanted} --count {count}");
            assert_eq!(self.sampled(&flags(cases.len())), Space::from([(distance, cases.clone())]));
            check_refused(&self.sample(&flags(cases.len() + 1)), &format!(" {} case", cases.len()));
        }
        let claim = format!("proven hardest: distance {}", all[all.len() - 1].0);
        let hardest = self.sample("--distance max");
        assert!(hardest.stderr.contains(&claim), "{hardest:?}");
    }
}

#[track_caller]
fn check_refused(run: &Run, words: &str) {
    assert!(run.status == 2 && run.stdout.is_empty() && run.stderr.contains(words), "{run:?}");
}

fn counter_cases(greatest_target: u32) -> impl Iterator<Item = String> {
    let starts = (0..=20).filter(|&at| at != 13);
    starts.flat_map(move |at| (0..=greatest_target).map(move |target| format!("{at} {target}")))
}

#[test]
fn one_way_moves_and_free_moves_are_counted_and_sampled() {
    for mode in ["", "costs"] {
        let folder = Folder::new(COUNTER, "", mode);
        let space = folder.solved(counter_cases(20));
        folder.check_census("", &space);
        folder.check_samples(&space);
    }
}

#[test]
fn a_single_graph_is_counted_and_sampled_from_its_goal() {
    let folder = Folder::new(LAMPS, "", "");
    let space = folder.solved((0..512).map(|lit| lit.to_string()));
    assert_eq!(space[&-1].len(), 384);
    folder.check_census("", &space);
    folder.check_samples(&space);

    // A census counts what `build` gives, not all that the sweep meets.
    let few = Folder::new(LAMPS, "", "few");
    few.check_census("", &few.solved((0..16).map(|lit| lit.to_string())));
}

#[test]
fn cases_whose_text_holds_no_state_are_counted_and_sampled() {
    let settings = "[[subtask]]\nname = \"small\"\npoints = 100\nat-most = { A = 7, B = 7, C = 7 }";
    let folder = Folder::new(POTS, settings, "");
    let sizes = (1..=7).flat_map(|a| (1..=7).map(move |b| (a, b)));
    let space =
        folder.solved(sizes.flat_map(|(a, b)| (1..=a.max(b)).map(move |c| format!("{a} {b} {c}"))));
    assert!(space[&6].contains("3 5 4"));
    folder.check_census("--subtask small", &space);
    check_refused(&folder.sample("--subtask small --distance 3"), "have 0 cases at distance 3");
    let (hardest, cases) = space.last_key_value().unwrap();
    let claim = format!("proven hardest: distance {hardest}, with {} cases", cases.len());
    let found = folder.sample("--subtask small --distance max");
    assert!(found.stderr.contains(&claim) && cases.contains(found.stdout.trim()), "{found:?}");
}

#[test]
fn a_subtask_bounds_quantities_and_distances() {
    let folder = Folder::new(COUNTER, SUBTASKS, "");
    let space = folder.solved(counter_cases(5));
    folder.check_census("--subtask near", &space);
    for (distance, wanted) in [("any", 30), ("0..99", 30), ("max", 2)] {
        let drawn =
            folder.sampled(&format!("--subtask near --distance {distance} --count {wanted}"));
        assert_eq!(drawn.values().flatten().count(), wanted);
        assert_eq!(drawn.last_key_value().unwrap().0, &4);
        assert!(
            drawn.iter().all(|(at, cases)| *at >= 0 && cases.is_subset(&space[at])),
            "{drawn:?}"
        );
    }
    check_refused(&folder.sample("--subtask near --distance 5"), "have 0 cases");
    check_refused(&folder.sample("--subtask near --distance unsolvable"), "have 0 cases");
    check_refused(&folder.sample("--subtask naer --distance 1"), "near");
}

#[test]
fn uniform_cases_are_different_until_none_is_left() {
    let folder = Folder::new(COUNTER, "", "");
    assert_eq!(folder.sampled("--distance any --count 420"), folder.solved(counter_cases(20)));
    check_refused(&folder.sample("--distance any --count 421"), " 420 cases");
}

#[test]
fn threads_and_shards_change_nothing() {
    let folder = Folder::new(COUNTER, "", "");
    let whole = folder.census("--threads 1").success();
    for index in 1..=2 {
        folder.census(&format!("--threads 3 --shard {index}/2 --out {index}.shard")).success();
    }
    assert_eq!(folder.census("--merge 2.shard 1.shard").success(), whole);
    let changed = Folder(folder.0, "costs");
    check_refused(&changed.census("--merge 1.shard 2.shard"), "mismatched shard");

    let wide = Folder(changed.0, "wide");
    for wanted in ["max", "20..50 --count 9", "any --count 600"] {
        let on =
            |threads| wide.sample(&format!("--distance {wanted} --threads {threads}")).success();
        assert_eq!(on(1), on(3));
    }
}

#[test]
fn wide_choices_are_annealed_and_never_called_proven() {
    let folder = Folder::new(COUNTER, "", "wide");
    let found = folder.sample("--distance max");
    let at: u32 = found.stdout.split(' ').next().unwrap().parse().unwrap();
    // A move takes away each set bit, and each bit but the first. A uniform start takes 43.
    let distance = at.ilog2() + at.count_ones();
    assert!(
        distance >= 52 && found.stderr.contains(&format!("hardest found: distance {distance};"))
    );
    check_refused(&folder.census(""), "sample --distance max");
}

#[test]
fn endless_states_are_sampled_but_not_counted() {
    let folder = Folder::new(COUNTER, "", "endless");
    let drawn = folder.sampled("--distance 5 --count 3");
    assert_eq!(Vec::from_iter(drawn.iter().map(|(&at, cases)| (at, cases.len()))), [(5, 3)]);
    let found = folder.sample("--distance max");
    assert!(found.status == 0 && found.stderr.contains("hardest found"), "{found:?}");
    check_refused(&folder.census("--search-memory 1"), "sample --distance max");
}

#[test]
fn a_build_that_is_careless_or_draws_again_still_gives_cases() {
    for mode in ["careless", "retry", "retry-late"] {
        let folder = Folder::new(COUNTER, "", mode);
        assert_eq!(folder.sampled("--distance 3 --count 4")[&3].len(), 4, "{mode}");
        if mode != "careless" {
            check_refused(&folder.census(""), "may go on choosing for ever");
        }
    }
    let never = Folder::new(COUNTER, "", "never");
    for distance in ["2", "max", "any"] {
        check_refused(&never.sample(&format!("--distance {distance}")), "hardcase check");
    }
    assert!(never.census("").success().contains("\"hardest\": null"));
}

fn example(command: &str, name: &str, flags: &str) -> Run {
    Run::of(hardcase(&format!("{command} ./{name} {flags}")).current_dir(EXAMPLES))
}

#[test]
#[ignore = "needs an optimised command"]
fn the_examples_have_their_known_answers_when_optimised() {
    let pots: Value = serde_json::from_str(&example("census", "pots", "--json").success()).unwrap();
    assert_eq!([&pots["total"], &pots["unsolvable"]], [671_650 - 181_046, 181_046]);
    let at = |distance: usize| &pots["by_distance"][distance];
    assert_eq!([at(1), at(2), at(3), at(196), &pots["hardest"]], [19_900, 9_800, 0, 2, 196]);

    let knights = example("sample", "knights", "--distance max --seed 1");
    assert!(knights.stderr.contains("proven hardest: distance 39, with 62 cases"), "{knights:?}");

    let ice = example("sample", "ice", "--distance max --seed 1").stderr;
    let (_, claim) = ice.split_once("hardest found: distance ").unwrap();
    assert!(claim.split(';').next().unwrap().parse::<u32>().unwrap() >= 120, "{ice}");
}

#[test]
#[ignore = "part of the long check"]
fn every_knights_board_is_counted() {
    let all: Value =
        serde_json::from_str(&example("census", "knights", "--json").success()).unwrap();
    assert_eq!([&all["total"], &all["unsolvable"], &all["hardest"]], [67_603_900, 0, 39]);
    let counts = [15, 16, 38, 39].map(|distance| &all["by_distance"][distance]);
    assert_eq!(counts, [716_458, 1_224_370, 488, 62]);
}
