//! Tests of what users expect of any command: help, completions, a manual and `NO_COLOR`.

use crate::support::{Run, hardcase, run, run_in, snapshot};

fn help(command: &str) -> String {
    run(&format!("{command} --help"), "").success()
}

/// The first words of the entries under a heading of some help.
fn listed(help: &str, heading: &str) -> Vec<String> {
    let lines = help.lines().skip_while(|line| *line != heading).skip(1);
    let names = lines.map_while(|line| line.split_whitespace().next());
    names.filter(|&name| name != "help").map(str::to_owned).collect()
}

/// Every command, alone and with each puzzle.
fn commands() -> Vec<String> {
    let mut all = Vec::new();
    for command in listed(&help(""), "Commands:") {
        let puzzles = listed(&help(&command), "Puzzles:");
        all.push(command.clone());
        all.extend(puzzles.iter().map(|puzzle| format!("{command} {puzzle}")));
    }
    assert!(all.contains(&"show rush-hour".to_owned()) && all.contains(&"man".to_owned()));
    all
}

fn flags(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|character: char| !character.is_ascii_lowercase() && character != '-');
    words.filter(|word| word.len() > 2 && word.starts_with("--"))
}

/// A command's own flags and a puzzle's rules are the same wherever they appear, so each stands once.
#[test]
fn the_help_of_every_command() {
    let once = commands()
        .into_iter()
        .filter(|command| !command.contains(' ') || command.starts_with("validate "));
    let pages = once.map(|command| {
        format!("$ hardcase {command} -h\n{}", run(&format!("{command} -h"), "").success())
    });
    snapshot("help", &[help("")].into_iter().chain(pages).collect::<Vec<_>>().join("\n"));
}

#[test]
fn every_help_has_an_example_whose_flags_exist() {
    let folder = tempfile::tempdir().unwrap();
    run_in(folder.path(), "new skaters").success();
    for command in commands() {
        let text = help(&command);
        let (_, examples) = text.split_once("Examples:\n").expect(&command);
        let own = format!("hardcase {}", command.split(' ').next().unwrap());
        let uses: Vec<_> = examples.lines().filter_map(|line| line.split_once(&own)).collect();
        assert!(!uses.is_empty(), "{command} has no example");
        for (_, arguments) in uses.iter().filter(|_| !command.contains(' ')) {
            let arguments = arguments.split(['|', '<', '>']).next().unwrap();
            let (arguments, _) = arguments.split_once(" -- ").unwrap_or((arguments, ""));
            // Help comes last, so the words before it have been checked by then.
            assert_eq!(run_in(folder.path(), &format!("{command}{arguments} --help")).stderr, "");
        }
    }
}

#[test]
fn the_manual_has_every_command_and_flag() {
    let manual = run("man", "").success().replace("\\-", "-");
    assert!(manual.starts_with(".TH HARDCASE 1"));
    for command in commands() {
        let name = command.split(' ').next().unwrap();
        assert!(manual.contains(&format!(".SS \"hardcase {name}")), "{name}");
        for flag in flags(&help(&command)).filter(|&flag| flag != "--help") {
            assert!(manual.contains(flag), "{command} {flag}");
        }
    }
    assert_eq!(manual.matches("\\fB--exit-row\\fR").count(), 1, "shared flags stand once");
    assert!(manual.contains(".SS rush-hour\nGet the red car out"));
}

#[test]
fn every_shell_has_completions_for_the_rules() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(run(&format!("completions {shell}"), "").success().contains("exit-row"), "{shell}");
    }
}

#[cfg(unix)]
#[test]
fn bash_completes_commands_puzzles_flags_and_values() {
    let script = run("completions bash", "").success()
        + r#"
        try() {
            COMP_WORDS=(hardcase "$@"); COMP_CWORD=$#
            _hardcase hardcase "${COMP_WORDS[$#]}" "${COMP_WORDS[$# - 1]}"
            echo "${COMPREPLY[*]}"
        }
        try sh; try show r; try show rush-hour --me; try show rush-hour --metric s"#;
    let completed = Run::of(assert_cmd::Command::new("bash").write_stdin(script)).success();
    assert_eq!(completed, "show\nrush-hour\n--metric\nsteps slides\n");
}

/// All that the command writes when its output and errors go to a terminal.
#[cfg(target_os = "linux")]
fn on_terminal(arguments: &str, input: &str, no_color: &str) -> String {
    use std::io::{Read, Write};
    use std::os::fd::{FromRawFd, OwnedFd};
    use std::process::{Command, Stdio};
    use std::ptr::{null, null_mut};

    let (mut ours, mut theirs) = (0, 0);
    // SAFETY: the two pointers are to live integers, and the other three may be null.
    assert_eq!(unsafe { libc::openpty(&mut ours, &mut theirs, null_mut(), null(), null()) }, 0);
    // SAFETY: both were just opened, and nothing else owns them.
    let opened = [ours, theirs].map(|descriptor| unsafe { OwnedFd::from_raw_fd(descriptor) });
    // Copies close on exec, so that other tests' commands do not hold the terminal open.
    let [ours, theirs] = opened.map(|descriptor| descriptor.try_clone().unwrap());
    let mut child = Command::new(crate::support::HARDCASE)
        .args(arguments.split(' '))
        .env_clear()
        .envs([("TERM", "xterm-256color"), ("NO_COLOR", no_color)])
        .stdin(Stdio::piped())
        .stderr(theirs.try_clone().unwrap())
        .stdout(theirs)
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let mut bytes = Vec::new();
    // A terminal ends with an error, not with an empty read.
    let _ = std::fs::File::from(ours).read_to_end(&mut bytes);
    child.wait().unwrap();
    String::from_utf8(bytes).unwrap().replace("\r\n", "\n")
}

#[cfg(target_os = "linux")]
#[test]
fn colour_appears_only_on_a_terminal_that_allows_it() {
    for (arguments, input) in [
        ("show rush-hour --size 4", "ooooAABoooBoxooo"),
        ("solve solitaire", "what"),
        ("show --help", ""),
        ("show chess", ""),
    ] {
        let piped = Run::of(hardcase(arguments).write_stdin(input));
        let plain = piped.stdout + &piped.stderr;
        assert!(!plain.is_empty() && !plain.contains('\x1b'), "{arguments}");
        assert_eq!(on_terminal(arguments, input, "1"), plain);
        let coloured = on_terminal(arguments, input, "");
        assert!(coloured.contains('\x1b'), "{arguments}");
        assert_eq!(anstream::adapter::strip_str(&coloured).to_string(), plain);
    }
}
