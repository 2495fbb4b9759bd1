//! Tests of what the command says about boards as people keep them. The library tests the forms.

use std::fs;

use crate::audit::contents;
use crate::support::{Run, hardcase, manifest, run, run_in};

const SLIDES: &str = "rush-hour --metric slides --goal touch";
const BOTH: &str = "............AAXX....................\n";

#[test]
fn a_rival_for_the_red_car_gets_a_few_warnings_and_the_flag_settles_it() {
    let doubtful = run(&format!("solve {SLIDES}"), BOTH.repeat(9));
    let warnings: Vec<_> = doubtful.stderr.lines().collect();
    assert_eq!(warnings.len(), 4, "{}", doubtful.stderr);
    assert!(
        warnings[1].starts_with("warning: line 2, column 15: both X and A could be the red car")
    );
    assert_eq!(doubtful.success(), "1\n".repeat(9));
    for (name, answer) in [("X", "1\n"), ("A", "-1\n")] {
        let named = run(&format!("solve {SLIDES} --red-car {name}"), BOTH);
        assert_eq!((&*named.stdout, &*named.stderr), (answer, ""));
    }
    assert_eq!(run("solve rush-hour --red-car red", BOTH).status, 2);
}

#[test]
fn following_a_hint_gives_the_right_answer() {
    for (rules, input, answer) in [
        (SLIDES, "AA..........RR.B.....B..............", "2\n"),
        (SLIDES, "110000 000000 770200 000200 000000 000000", "2\n"),
        (SLIDES, "AA................XX.B.....B........", "2\n"),
        (SLIDES, "..B.XXB.........", "2\n"),
        (SLIDES, "AA..........ZZ.B.....B..............", "2\n"),
        (SLIDES, "110000 000000 000000 000000 000000 000000", "1\n"),
        ("eight", "1\n1 2 3 4 5 6 7 x 8", "1\n"),
        ("solitaire --pieces 1", "1 1\n1 2\n-1\n", "YES\n"),
    ] {
        assert_eq!(as_hinted(rules, input), answer, "{input}");
    }
}

/// The answer with the first flags that the refusal of this input suggests.
fn as_hinted(rules: &str, input: &str) -> String {
    let refusal = run(&format!("solve {rules}"), input);
    assert_eq!(refusal.status, 2, "{input}");
    let advice = refusal.stderr.split_once("pass ").expect("it has a hint").1;
    let advice = advice.split([',', '\n']).next().unwrap();
    let (flags, terminator) = advice.split_once(" --terminator=").unwrap_or((advice, ""));
    let terminator = Some(terminator.trim_matches('\'')).filter(|line| !line.is_empty());
    let mut command = hardcase(&format!("solve {rules} {flags}"));
    command.args(terminator.map(|line| format!("--terminator={line}")));
    Run::of(command.write_stdin(input)).success()
}

#[cfg(unix)]
#[test]
fn an_own_puzzles_count_and_terminator_are_never_read_as_a_case() {
    let pots = format!("{} --print distance", crate::support::example("pots"));
    for input in ["2\n3 5 4\n2 2 1\n", "３，５，４\n2\u{a0}2\t1 # none\n0 0 0\n"] {
        assert_eq!(as_hinted(&pots, input), "6\n-1\n", "{input}");
    }
    assert_eq!(run(&format!("solve {pots}"), "2\n3 5 4\n2 2 1\n").stdout, "");
    let askew = run(&format!("solve {pots}"), "3 5\n4 2 2 1\n");
    assert!(askew.stderr.contains("the case from line 1 ends in the middle of this line"));
    assert_eq!(askew.success(), "6\n-1\n");
    assert_eq!(run(&format!("solve {pots}"), "3,5,4,,\n,,2,2,1\n").success(), "6\n-1\n");
    let gap = run(&format!("solve {pots}"), "3,,5\n4,2,2\n1\n");
    assert!(gap.status == 2 && gap.stderr.contains("1:4: the cell before this one is"), "{gap:?}");
}

#[test]
fn pictures_and_letters_use_the_inputs_names_and_moves_keep_their_ids() {
    let board = "........K...XXK.....................";
    let printed = |what| run(&format!("solve {SLIDES} --print {what}"), board).success();
    assert!(printed("letters").starts_with('K') && printed("letters").ends_with(" X+4\n"));
    assert_eq!(printed("moves"), printed("letters").replace('K', "11").replace('X', "1"));
    assert!(printed("json").contains(r#"{"vehicle":11,"#));
    let shown = run(&format!("show {SLIDES}"), board).success();
    assert!(shown.contains("3 |[X][X] K ") && shown.contains("move 1: K") && !shown.contains("11"));
}

#[test]
fn the_red_cars_name_changes_no_generated_test() {
    let set = |flags: &str| {
        let folder = tempfile::tempdir().unwrap();
        let command = format!(
            "generate rush-hour --size 4 --limit 3 --max-vehicles 2 --effort 0.01 --seed 1 --out set {flags}"
        );
        run_in(folder.path(), command.trim()).success();
        let set = folder.path().join("set");
        (manifest(&set)["tests"].take(), contents(&set.join("data")))
    };
    let usual = set("");
    assert!(usual.0.is_array() && !usual.1.is_empty() && usual == set("--red-car 2"));
}

#[test]
fn a_hand_made_board_in_the_toys_letters_becomes_a_judges_grid() {
    let root = tempfile::tempdir().unwrap();
    let at = |path: &str| root.path().join(path);
    fs::create_dir_all(at("p/cases/sample")).unwrap();
    fs::write(at("p/hardcase.toml"), "puzzle = 'rush-hour'\nsize = 4\nlimit = 5\nmax-vehicles = 2")
        .unwrap();
    fs::write(at("p/cases/sample/card.in"), "\u{feff}....\r\nXXK.\r\n..K.\r\n....").unwrap();
    run_in(root.path(), "generate ./p --effort 0.01 --seed 1 --out set").success();
    let manifest = manifest(&at("set"));
    let sample = at("set").join(manifest["tests"][0]["input"].as_str().unwrap());
    assert_eq!(fs::read_to_string(sample).unwrap(), "0 0 0 0\n1 1 2 0\n0 0 2 0\n0 0 0 0\n");
}
