//! `stress`, on real programs: the catalogue's bugs and small shell scripts.

#![cfg(unix)]

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use tempfile::TempDir;

use crate::audit::{FAR, NEAR, pots};
use crate::support::{HARDCASE, Run, folder, hardcase, run, run_in};

/// Rules under which strong cases cost next to nothing.
const SMALL: &str = "solitaire --size 3 --pieces 1 --limit 3";

/// Stresses a script, in which `$0` is hardcase and `$right` a right solution under [`SMALL`].
fn stress_in(folder: &Path, arguments: &str, script: &str) -> Run {
    let mut command = hardcase(&format!("stress {arguments} --effort 0.05 --seed s --"));
    command.args([
        "sh",
        "-c",
        &format!("right() {{ \"$0\" solve {SMALL} \"$@\"; }}; {script}"),
        HARDCASE,
    ]);
    Run::of(command.current_dir(folder).timeout(Duration::from_secs(300)))
}

fn stress(arguments: &str, script: &str) -> Run {
    stress_in(TempDir::new().unwrap().path(), arguments, script)
}

/// The failing input of a run that must report this, and no other kind of failure.
#[track_caller]
fn failing(run: &Run, report: &str) -> String {
    assert_eq!(run.status, 1, "{}", run.stderr);
    assert!(run.stderr.contains(report), "{}", run.stderr);
    assert_eq!(run.stderr.matches("Expected:").count(), 1, "{}", run.stderr);
    run.stdout.clone()
}

#[track_caller]
fn cleared(run: Run) -> String {
    assert_eq!((run.status, &*run.stdout), (0, ""), "{}", run.stderr);
    assert!(run.stderr.contains("No failure in"), "{}", run.stderr);
    run.stderr
}

/// Waits for every process whose id is in the file to be gone.
#[track_caller]
fn assert_all_end(ids: &Path) {
    let ids = fs::read_to_string(ids).unwrap();
    assert!(!ids.is_empty());
    let is_alive = |id: &str| {
        let is_zombie =
            fs::read_to_string(format!("/proc/{id}/stat")).is_ok_and(|s| s.contains(") Z"));
        // SAFETY: signal 0 only asks whether the process exists.
        !is_zombie && unsafe { libc::kill(id.parse().unwrap(), 0) } == 0
    };
    assert!(eventually(|| !ids.lines().any(is_alive)), "some of these live on: {ids}");
}

fn eventually(holds: impl Fn() -> bool) -> bool {
    (0..3000).any(|_| holds() || (std::thread::sleep(Duration::from_millis(10)), false).1)
}

#[test]
fn catalogued_bugs_are_found_shrunk_and_named() {
    let bugs = [
        (SMALL, "limit-too-low", "3\n"),
        (SMALL, "first-case-only", "0\n0\n"),
        ("solitaire --size 4 --pieces 1 --limit 3 --cases counted", "limit-too-high", "4\n"),
    ];
    for (rules, bug, distances) in bugs {
        let found =
            stress(&format!("{rules} --budget 120"), &format!("exec \"$0\" bugs {rules} {bug}"));
        let input = failing(&found, "wrong answer: case");
        assert!(found.stderr.contains(&format!("  {bug}: ")), "{}", found.stderr);
        run(&format!("validate {rules}"), &*input).success();
        assert_eq!(run(&format!("solve {rules} --print distance"), input).success(), distances);
    }
}

#[test]
fn a_board_shrinks_to_the_vehicles_that_matter() {
    let rules = "rush-hour --size 5 --limit 6";
    let script = format!(
        "input=$(cat); case $input in *3*) echo 99;; *) echo \"$input\" | \"$0\" solve {rules};; esac"
    );
    let input = failing(&stress(&format!("{rules} --budget 120"), &script), "Printed:  99");
    assert_eq!(input.split_whitespace().max(), Some("3"));
    assert_eq!(run(&format!("solve {rules}"), input).success(), "2\n");
}

#[test]
fn each_kind_of_failure_is_told_apart() {
    let programs = [
        ("true", "wrong answer: case 1: expected YES, found nothing"),
        ("right; echo done", "wrong answer: found `done` after the last answer"),
        ("right; echo oops >&2; exit 3", "crash: exit status 3"),
        ("kill -SEGV $$", "crash: signal 11 (SIGSEGV)"),
        ("yes", "output flood"),
        ("sleep 100", "time limit"),
        ("exec >&- 2>&-; while :; do :; done", "time limit"),
        ("head -c 300000000 /dev/zero | tail", "memory limit"),
    ];
    for (script, report) in programs {
        let time = if report == "time limit" { 0.1 } else { 30.0 };
        let arguments = format!("{SMALL} --budget 60 --time-limit {time} --memory-limit 30");
        let input = failing(&stress(&arguments, script), report);
        assert_eq!(input.lines().count(), 2, "{script}");
    }
}

#[test]
fn memory_is_summed_over_all_processes() {
    let hog = "{ head -c 12000000 /dev/zero; sleep 20; } | tail &";
    let script = format!("{hog} {hog} {hog} {hog} wait");
    let found = stress(&format!("{SMALL} --time-limit 10 --memory-limit 40"), &script);
    failing(&found, "memory limit: used more than 40 MiB");
}

#[test]
fn a_blow_up_that_is_late_first_is_still_a_memory_limit() {
    let script = "while head -c 2000000 /dev/zero; do sleep 0.05; done | tail";
    failing(
        &stress(&format!("{SMALL} --time-limit 0.5 --memory-limit 30"), script),
        "memory limit",
    );
}

#[test]
fn one_run_reports_several_kinds() {
    let script = "answers=$(right); case $answers in *NO*) exit 1;; *) echo NO;; esac";
    let found = stress(&format!("{SMALL} --cases single --budget 1 --keep-going"), script);
    assert!(found.stderr.contains("wrong answer:") && found.stderr.contains("crash:"));
    assert_eq!(run(&format!("solve {SMALL} --print distance"), found.stdout).success(), "0\n");
}

#[test]
fn a_hang_on_a_second_case_is_a_time_limit() {
    let script = "answers=$(right); case $answers in YES | NO) echo $answers;; *) sleep 100;; esac";
    let found = stress(&format!("{SMALL} --budget 60 --time-limit 0.4"), script);
    assert_eq!(failing(&found, "time limit").lines().count(), 4);
}

#[test]
fn right_programs_are_not_accused() {
    let programs = [
        // Address space far past the limit, most of it never touched.
        "right --threads 64",
        "right | tr '\\n' ' '; head -c 1000000 /dev/zero >&2",
        // Slow on its first run only.
        "mkdir started 2>&- && sleep 100; right",
        // Copies that run at once spoil each other's file.
        "cat > input; sleep 0.02; right input",
    ];
    for script in programs {
        cleared(stress(
            &format!("{SMALL} --budget 1 --time-limit 1 --memory-limit 100 --threads 2"),
            script,
        ));
    }
}

#[test]
fn a_file_is_only_held_to_the_time_limit_if_its_length_is_stated() {
    let script = "right | while read -r answer; do sleep 0.3; echo $answer; done";
    cleared(stress(&format!("{SMALL} --budget 1 --time-limit 0.55"), script));
    let found = stress(&format!("{SMALL} --budget 4 --time-limit 0.55 --cases-per-file 9"), script);
    assert!(failing(&found, "time limit").lines().count() >= 4);
}

#[test]
fn children_end_with_the_program() {
    let root = TempDir::new().unwrap();
    let child = "sleep 100 & echo $! >> ids";
    cleared(stress_in(root.path(), &format!("{SMALL} --budget 0.3"), &format!("right; {child}")));
    let found =
        stress_in(root.path(), &format!("{SMALL} --time-limit 0.2"), &format!("{child}; wait"));
    failing(&found, "time limit");
    if cfg!(target_os = "linux") {
        // `timeout` makes a process group of its own.
        let script = format!("timeout 100 sh -c '{child}; wait'; true");
        failing(
            &stress_in(root.path(), &format!("{SMALL} --time-limit 0.2"), &script),
            "time limit",
        );
    }
    assert_all_end(&root.path().join("ids"));
}

#[test]
fn an_interrupt_ends_every_program() {
    for signal in [libc::SIGINT, libc::SIGTERM] {
        let root = TempDir::new().unwrap();
        let mut stress = Command::new(HARDCASE);
        stress.args(format!("stress {SMALL} --time-limit 100 -- sh -c").split(' '));
        stress.arg("sleep 100 & echo $! >> ids; wait").current_dir(&root);
        let stress = stress.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let ids = root.path().join("ids");
        assert!(eventually(|| ids.metadata().is_ok_and(|file| file.len() > 0)));
        // SAFETY: the id is that of our own child, which has not been reaped.
        unsafe { libc::kill(stress.id() as libc::pid_t, signal) };
        let output = stress.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stdout), (Some(130), Vec::new()));
        assert_all_end(&ids);
    }
}

#[test]
fn a_set_gives_a_table_of_verdicts() {
    let unread = NEAR.repeat(5000);
    let root = folder(&[
        ("2.in", &*NEAR.replace('\n', "\r\n")),
        ("2.ans", "NO"),
        ("10.in", FAR),
        ("11.in", "junk"),
        ("12.in", &unread),
    ]);
    let judged = stress_in(root.path(), "solitaire --tests .", "echo YES");
    let rows: Vec<_> = judged.stdout.lines().map(|row| row[..19].trim_end()).collect();
    let expected =
        ["test   verdict", "2.in   accepted", "10.in  wrong answer", "12.in  wrong answer"];
    assert_eq!((judged.status, &rows[..]), (1, &expected[..]));
    assert!(judged.stderr.contains("4 tests: 1 accepted, 1 skipped, 2 wrong answer."));
    stress_in(root.path(), "solitaire --tests .", "\"$0\" solve solitaire").success();
}

#[test]
fn bad_usage_is_refused() {
    let refusals = [
        ("-- ./no-such-program", "cannot run `./no-such-program`"),
        ("--budget 0 -- true", "expected a number of seconds"),
        ("--time-limit NaN -- true", "expected a number of seconds"),
        ("", "<COMMAND>"),
    ];
    for (arguments, cause) in refusals {
        let refused = run(&format!("stress {SMALL} {arguments}"), "");
        assert!(refused.status == 2 && refused.stderr.contains(cause), "{refused:?}");
    }
}

#[test]
fn a_program_has_as_much_stack_as_memory() {
    let source = "#include <stdio.h>\nint main(void) {\n  volatile char deep[70 << 20];\n  \
        for (int at = 70 << 20; at > 0; at -= 4096) deep[at - 1] = 1;\n  puts(\"YES\");\n}";
    let root = folder(&[("deep.c", source), ("set/1.in", NEAR)]);
    run_in(root.path(), "stress solitaire --tests set deep.c").success();
    let tight = run_in(root.path(), "stress solitaire --tests set --memory-limit 32 deep.c");
    assert_eq!(tight.status, 1);
}

#[test]
fn a_package_sets_the_limits_unless_they_are_typed() {
    let limits = "limits:\n  time_limit: 4\n  memory: 256\n";
    let root = folder(&[("problem.yaml", limits), ("data/secret/1.in", NEAR)]);
    for (flag, allowed) in [("", "4 s and 256 MiB"), ("--time-limit 3", "3 s and 256 MiB")] {
        let judged = stress_in(root.path(), &format!("solitaire --tests . {flag}"), "echo YES");
        assert!(judged.status == 0 && judged.stderr.contains(allowed), "{judged:?}");
    }
}

#[test]
fn files_are_given_as_they_are_and_a_rewriting_is_told() {
    let root = folder(&[("1.in", "1 2 3\n4 5 6\n7 0 8\n")]);
    let of_lines = |lines: u32| {
        stress_in(root.path(), "eight --tests .", &format!("test $(wc -l) = {lines} && echo 1"))
    };
    let (as_it_is, rewritten) = (of_lines(3), of_lines(1));
    assert!(as_it_is.status == 0 && !as_it_is.stderr.contains("rewritten"), "{as_it_is:?}");
    assert!(rewritten.status == 0 && rewritten.stderr.contains("rewritten"), "{rewritten:?}");
}

#[test]
fn under_nohup_a_hangup_ends_nothing() {
    let root = folder(&[("1.in", NEAR)]);
    let mut nohup = assert_cmd::Command::new("nohup");
    nohup.args([HARDCASE, "stress", "solitaire", "--tests", ".", "--", "sh", "-c"]);
    Run::of(nohup.arg("kill -HUP $PPID; sleep 0.1; echo YES").current_dir(&root)).success();
}

/// Solves [`pots`], and tries the moves in another order than the rules do.
pub const POTS: &str = include_str!("programs/pots.c");

#[test]
fn own_rules_take_any_shortest_list_and_keep_to_a_subtask() {
    let backwards = POTS.replace(
        "print(queue[at].before), puts(NAMES[queue[at].move])",
        "puts(NAMES[queue[at].move]), print(queue[at].before)",
    );
    let root = pots(&[("right.c", POTS), ("backwards.c", &backwards)]);
    let stress = |rest| {
        run_in(root.path(), &format!("stress ./p --subtask small --effort 0.02 --seed s {rest}"))
    };
    cleared(stress("--budget 0.3 right.c"));
    let input = failing(&stress("--budget 60 backwards.c"), "moves-backwards");
    assert!(input.lines().count() == 2 && input.ends_with("\n0 0 0\n"), "{input}");
    assert!(input.split_whitespace().all(|litres| litres.parse::<u8>().unwrap() <= 5), "{input}");
}
