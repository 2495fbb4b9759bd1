//! Tests of `census` and `atlas`.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use hardcase::solitaire::{Case, Position, Reference, Rules, Solitaire};
use hardcase::{Dialect, MemoryCap, Puzzle, Solver, text};
use hardcase_generator::fuzzing::check_census_record;
use serde_json::Value;

use crate::support::{HARDCASE, Run, files_in, hardcase, run, run_in, snapshot};

const OLD_SHARDS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/0.1.0/shards");
const ATLASES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/atlas");

fn json(arguments: &str) -> Value {
    serde_json::from_str(&run(&format!("{arguments} --json"), "").success()).unwrap()
}

fn witnesses(rules: Rules, census: &Value) -> Vec<Case> {
    let texts = census["witnesses"].as_array().unwrap().iter().map(|it| it.as_str().unwrap());
    texts.flat_map(|it| text::parse::<Solitaire>(rules, Dialect::Single, it).unwrap()).collect()
}

/// Writes `NAME1` to `NAMEn`.
fn write_shards(folder: &Path, rules: &str, name: &str, of: u32) -> String {
    let write = |index| {
        run_in(folder, &format!("census {rules} --shard {index}/{of} --out {name}{index}"))
            .success();
        format!("{name}{index} ")
    };
    (1..=of).rev().map(write).collect()
}

#[test]
fn a_small_census_is_printed_for_people_and_as_json() {
    snapshot("census_text", &run("census solitaire --size 4 --pieces 2", "").transcript());
    snapshot("census_classes", &run("census rush-hour --size 4 --witnesses 1", "").transcript());
    snapshot("census_json", &run("census solitaire --size 2 --pieces 2 --json", "").transcript());
}

#[test]
fn solve_reads_the_witnesses_in_every_dialect() {
    for rules in ["solitaire --size 4 --cases counted", "rush-hour --size 4 --cases single"] {
        let census = json(&format!("census {rules} --witnesses 2"));
        for witness in census["witnesses"].as_array().unwrap() {
            let solved = run(&format!("solve {rules} --print distance"), witness.as_str().unwrap());
            assert_eq!(solved.success().trim(), census["hardest"].to_string());
        }
    }
}

#[test]
fn threads_and_shards_change_nothing() {
    for rules in ["solitaire --size 5", "rush-hour --size 4 --walls 1"] {
        let folder = tempfile::tempdir().unwrap();
        let whole = run(&format!("census {rules} --json --threads 1"), "").success();
        assert_eq!(run(&format!("census {rules} --json --threads 3"), "").success(), whole);
        // Solitaire has fewer than nine units here, so some shards are empty.
        for of in [1, 2, 9] {
            let files = write_shards(folder.path(), rules, "s", of);
            let merged = run_in(folder.path(), &format!("census {rules} --json --merge {files}"));
            assert_eq!(merged.success(), whole, "{rules} in {of} shards");
        }
        assert_eq!(files_in(folder.path()).len(), 9, "checkpoints are removed");
    }
}

#[test]
fn shards_that_the_first_release_wrote_merge_with_each_other_and_with_new_ones() {
    let (folder, rules) = (tempfile::tempdir().unwrap(), "rush-hour --size 4");
    for index in 1..=2 {
        fs::copy(format!("{OLD_SHARDS}/{index}.shard"), folder.path().join(format!("old{index}")))
            .unwrap();
    }
    write_shards(folder.path(), rules, "new", 2);
    let whole = run(&format!("census {rules} --json"), "").success();
    for files in ["old1 old2", "old1 new2", "new1 old2"] {
        let merged = run_in(folder.path(), &format!("census {rules} --json --merge {files}"));
        assert_eq!(merged.success(), whole, "{files}");
    }
}

#[test]
fn a_record_with_any_byte_changed_is_refused_or_makes_sense() {
    let file = fs::read(format!("{OLD_SHARDS}/1.shard")).unwrap();
    check_census_record(&file);
    // The property puts a head and a checksum round the body again.
    let body = &file[25..file.len() - 32];
    for (at, byte) in (0..body.len().min(160)).flat_map(|at| [0, 1, 127, 255].map(|it| (at, it))) {
        let mut changed = body.to_vec();
        changed[at] = byte;
        check_census_record(&changed);
    }
}

#[test]
fn merge_refuses_all_but_a_whole_set_of_shards() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    write_shards(folder, "solitaire --size 4", "a", 3);
    write_shards(folder, "solitaire --size 4", "half", 2);
    write_shards(folder, "solitaire --size 3", "small", 3);
    write_shards(folder, "rush-hour --size 4", "rush", 3);
    let good = fs::read(folder.join("a3")).unwrap();
    let changed = |at: usize| {
        let mut bytes = good.clone();
        bytes[at] ^= 2;
        bytes
    };
    let damaged = [
        ("flipped", changed(good.len() / 2)),
        ("newer", changed(16)),
        ("cut", good[..good.len() - 1].to_vec()),
        ("longer", [&good[..], b"\n"].concat()),
        ("empty", Vec::new()),
        ("text", b"1 2 3\n".to_vec()),
    ];
    let mut transcript = String::new();
    let mut merge = |last: &str| {
        let merged = run_in(folder, &format!("census solitaire --size 4 --merge a1 a2 {last}"));
        transcript += &merged.transcript().replace(env!("CARGO_PKG_VERSION"), "RELEASE");
    };
    ["", "a2", "a3 a1", "half2", "small3", "rush3"].into_iter().for_each(&mut merge);
    for (name, bytes) in damaged {
        fs::write(folder.join(name), bytes).unwrap();
        merge(name);
    }
    snapshot("census_merge_refusals", &transcript);

    for at in (0..good.len()).step_by(good.len() / 20).chain(17..25) {
        fs::write(folder.join("a3"), changed(at)).unwrap();
        let merged = run_in(folder, "census solitaire --size 4 --merge a1 a2 a3");
        assert_eq!((merged.status, &merged.stdout[..]), (2, ""), "byte {at}");
    }
}

#[test]
fn what_does_not_fit_or_make_sense_is_refused_beforehand() {
    let folder = tempfile::tempdir().unwrap();
    let refusals = [
        "solitaire --pieces 5",
        "solitaire --pieces 6 --search-memory 20000",
        "solitaire --pieces 8 --max-hours none --search-memory 99999999",
        "solitaire --search-memory 64",
        "solitaire --shard 0/2 --out x",
        "solitaire --shard 3/2 --out x",
        "solitaire --shard 1/2 --out .",
        "solitaire --shard 1/2 --out x --checkpoint x",
        "solitaire --plot x.png",
    ];
    let refuse = |arguments| run_in(folder.path(), &format!("census {arguments}")).transcript();
    snapshot("census_refusals", &refusals.map(refuse).concat());
    assert_eq!(refuse("solitaire --shard 1/2").lines().last(), Some("[exit 2]"));
    assert!(refuse("rush-hour --size 8 --max-vehicles none").contains("does not fit"));
    assert!(files_in(folder.path()).is_empty());
}

/// Kills a run as soon as it has saved, and gives its checkpoint's name.
fn kill_after_first_save(arguments: &str, cache: &Path) -> String {
    loop {
        let mut child = Command::new(HARDCASE)
            .args(arguments.split(' '))
            .args(["--save-every", "0", "--threads", "1"])
            .env("XDG_CACHE_HOME", cache)
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        let saved = || {
            let folder = Some(cache.join("hardcase")).filter(|folder| folder.is_dir())?;
            files_in(&folder).into_iter().find(|name| name.ends_with(".partial"))
        };
        while saved().is_none() {
            assert!(child.try_wait().unwrap().is_none(), "the run never saved its work");
            std::thread::sleep(Duration::from_millis(1));
        }
        child.kill().unwrap();
        child.wait().unwrap();
        // On a busy machine the run may end before the kill lands.
        if let Some(name) = saved() {
            return name;
        }
    }
}

#[test]
fn a_killed_run_resumes_to_the_same_result() {
    let cache = tempfile::tempdir().unwrap();
    let arguments = "census solitaire --size 6 --json";
    let name = kill_after_first_save(arguments, cache.path());
    let folder = cache.path().join("hardcase");
    let saved = fs::read(folder.join(&name)).unwrap();

    let other = run_in(&folder, &format!("census solitaire --size 5 --checkpoint {name}"));
    assert!(other.status == 2 && other.stderr.contains("of another run"), "{other:?}");
    let merged = run_in(&folder, &format!("census solitaire --size 6 --merge {name}"));
    assert!(merged.status == 2 && merged.stderr.contains("unfinished"), "{merged:?}");

    let again = || Run::of(hardcase(arguments).env("XDG_CACHE_HOME", cache.path()));
    let expected = run("atlas solitaire --size 6 --json", "").success();
    let resumed = again();
    assert!(resumed.stderr.contains("resuming from"), "{resumed:?}");
    assert_eq!(resumed.success(), expected);
    assert!(!folder.join(&name).exists());

    fs::write(folder.join(&name), &saved[..saved.len() / 2]).unwrap();
    let restarted = again();
    assert!(restarted.stderr.contains("starting again"), "{restarted:?}");
    assert_eq!(restarted.success(), expected);
}

#[test]
fn someone_elses_file_is_never_taken_for_a_checkpoint_or_an_atlas() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("notes"), "mine").unwrap();
    for arguments in
        ["census solitaire --size 3 --checkpoint notes", "atlas solitaire --only size2 --out notes"]
    {
        assert_eq!(run_in(folder.path(), arguments).status, 2);
        assert_eq!(fs::read(folder.path().join("notes")).unwrap(), b"mine");
    }
}

#[test]
fn rebuilding_entries_gives_the_built_in_bytes() {
    let folder = tempfile::tempdir().unwrap();
    let built_in = fs::read(format!("{ATLASES}/solitaire.atlas")).unwrap();
    let rebuild = |only: &str| {
        run_in(folder.path(), &format!("atlas solitaire --out atlas --only {only}")).success();
        assert_eq!(files_in(folder.path()), ["atlas"]);
        fs::read(folder.path().join("atlas")).unwrap()
    };
    // Entries keep their order, whichever is measured first.
    rebuild("size3");
    let fresh = rebuild("size2");
    assert!(!fresh.is_empty() && built_in.starts_with(&fresh));

    fs::write(folder.path().join("atlas"), &built_in).unwrap();
    for only in ["size4", "size5", "pieces2", "pieces3"] {
        assert!(rebuild(only) == built_in, "{only} is stale");
    }
    assert_eq!(run_in(folder.path(), "atlas solitaire --out atlas --only size9").status, 2);
    assert_eq!(run_in(folder.path(), "atlas rush-hour --out atlas --only size4").status, 2);
}

#[test]
fn the_atlases_are_whole_and_under_two_megabytes() {
    let bytes = |name: String| fs::metadata(format!("{ATLASES}/{name}")).unwrap().len();
    assert!(files_in(Path::new(ATLASES)).into_iter().map(bytes).sum::<u64>() < 2_000_000);
    snapshot("atlas_solitaire", &run("atlas solitaire --list", "").transcript());
    let outside = run("atlas solitaire --pieces 5", "");
    assert!(outside.status == 2 && outside.stderr.contains("not in the atlas"), "{outside:?}");
}

#[test]
fn the_default_entry_has_the_known_figures() {
    let census = json("atlas solitaire");
    let counts: Vec<u64> = serde_json::from_value(census["by_distance"].clone()).unwrap();
    assert_eq!(counts.iter().sum::<u64>(), 403_702_661_376);
    assert_eq!(counts[..2], [635_376, 2 * 4_411_520]);
    assert_eq!(counts[8..10], [22_101_526_984, 33_816_112_496]);
    assert_eq!(counts[26..], [9168, 88]);
    let hardest: BTreeSet<Case> =
        witnesses(Rules::default(), &census).iter().map(Solitaire::canonical).collect();
    let known = text::parse::<Solitaire>(
        Rules::default(),
        Dialect::Single,
        "1 1 1 2 1 3 1 4 6 8 8 1 8 7 8 8",
    );
    assert!(hardest.len() == 88 && hardest.contains(&known.unwrap()[0]));
}

#[test]
fn the_reference_confirms_the_small_entries_witnesses() {
    check_witnesses(2..=6);
}

#[test]
#[ignore = "searches whole boards with the reference"]
fn the_reference_confirms_the_large_entries_witnesses_when_optimised() {
    check_witnesses(7..=8);
}

fn check_witnesses(sides: std::ops::RangeInclusive<u8>) {
    for (side, pieces) in sides.flat_map(|side| (1..=4).map(move |pieces| (side, pieces))) {
        let rules = Rules::new(side, pieces).unwrap();
        let census = json(&format!("atlas solitaire --size {side} --pieces {pieces}"));
        let cases = witnesses(rules, &census);
        // A search of a whole board takes seconds, so one serves every witness with its start.
        let start = cases[0].start();
        let goals: Vec<Position> =
            cases.iter().filter(|case| case.start() == start).map(Case::goal).collect();
        let reference = Reference::new(rules, MemoryCap::default());
        for distance in reference.distances_from(start, &goals).unwrap() {
            assert_eq!(census["hardest"], distance, "{rules:?}");
        }
    }
}

#[test]
fn a_plot_is_the_same_from_a_census_and_from_the_atlas() {
    let folder = tempfile::tempdir().unwrap();
    let plots = ["census", "atlas"].map(|command| {
        run_in(folder.path(), &format!("{command} solitaire --size 4 --plot {command}.svg"))
            .success();
        fs::read_to_string(folder.path().join(format!("{command}.svg"))).unwrap()
    });
    assert!(plots[0].contains("<svg") && plots[0] == plots[1]);
}
