//! The commands that take no puzzle: shell completions and the manual page.

use std::io::Write;

use anyhow::{Context, Result};
use clap::{Arg, ArgMatches, Command, value_parser};
use clap_complete::Shell;
use clap_mangen::Man;
use roff::{Roff, roman};

use super::Status;
use super::tree::{MACHINE, RULES};
use crate::base::console;

const COMPLETIONS: &str = "completions";
const MAN: &str = "man";

const DESCRIPTION: &str = "hardcase makes test sets whose answers are proven, whose hardest cases \
    are known, and which reject contestants' mistakes. It also solves, samples, validates and \
    draws cases, audits anyone's tests, and hunts for inputs on which a program fails.\n\
    PUZZLE is a built-in puzzle, or the path of a problem folder with rules of your own.\n\
    Results go to standard output, and messages to standard error. A missing FILE, or -, is \
    standard input.";
const EXIT_STATUS: [(&str, &str); 3] = [
    ("0", "Success."),
    ("1", "A finding: an invalid test, a wrong answer, a surviving bug or a failing program."),
    ("2", "Bad usage or unreadable input."),
];
const ENVIRONMENT: [(&str, &str); 3] = [
    ("NO_COLOR", "If set and not empty, nothing is coloured."),
    ("CLICOLOR_FORCE", "If set and not empty, output is coloured even when it is no terminal."),
    ("CXX", "The compiler of rules files and of C++ programs. The default is c++."),
];

pub(super) fn commands() -> [Command; 2] {
    let shell = Arg::new("shell")
        .value_name("SHELL")
        .help("The shell to write for")
        .required(true)
        .value_parser(value_parser!(Shell));
    [
        Command::new(COMPLETIONS).about("Print a shell's completion script").arg(shell).after_help(
            "Examples:\n  \
             hardcase completions bash > ~/.local/share/bash-completion/completions/hardcase\n  \
             hardcase completions fish > ~/.config/fish/completions/hardcase.fish",
        ),
        Command::new(MAN)
            .about("Print the manual page")
            .after_help("Examples:\n  hardcase man > hardcase.1 && man ./hardcase.1"),
    ]
}

pub(super) fn run(name: &str, matches: &ArgMatches, mut root: Command) -> Result<Status> {
    // The generators panic on a closed pipe, so they write to memory.
    let mut text = Vec::new();
    if name == COMPLETIONS {
        let shell: Shell = *matches.get_one("shell").expect("it is required");
        let program = root.get_name().to_owned();
        clap_complete::generate(shell, &mut root, program, &mut text);
    } else {
        text = manual(root).into();
    }
    console::stdout().write_all(&text).context("cannot write to standard output")?;
    Ok(Status::Success)
}

/// One page for everything. Flags that commands or puzzles share stand in it once.
fn manual(root: Command) -> String {
    let mut root = root.disable_help_subcommand(true);
    // Building replaces what is said about a puzzle by what is said about the command.
    let abouts: Vec<String> = puzzles(&root).map(about).collect();
    root.build();
    let mut page = Page::default();
    page.control("TH", ["HARDCASE", "1", "\"\"", concat!("hardcase ", env!("CARGO_PKG_VERSION"))]);
    page.control("SH", ["NAME"]).text(&format!("hardcase - {}", about(&root)));
    page.control("SH", ["SYNOPSIS"]).text("hardcase COMMAND PUZZLE [OPTIONS]");
    page.control("SH", ["DESCRIPTION"]);
    for paragraph in DESCRIPTION.lines() {
        page.control("PP", []).text(paragraph);
    }
    page.control("SH", ["COMMANDS"]);
    for command in root.get_subcommands() {
        // A command's own arguments are the same for every puzzle.
        let leaf = command.get_subcommands().next().unwrap_or(command);
        let puzzle = if command.has_subcommands() { " PUZZLE" } else { "" };
        page.control("SS", [&*format!("hardcase {}{puzzle}", command.get_name())]);
        page.text(&format!("{}.", about(command))).options(leaf, None);
        page.control("PP", []).control("nf", []);
        page.text(&leaf.get_after_help().map(ToString::to_string).unwrap_or_default())
            .control("fi", []);
    }
    page.control("SH", ["PUZZLES"]).text("Every command takes its puzzle's rules.");
    for (puzzle, about) in puzzles(&root).zip(abouts) {
        page.control("SS", [puzzle.get_name()])
            .text(&format!("{about}."))
            .options(puzzle, Some(RULES));
    }
    page.control("SH", ["OPTIONS"]).options(&root, Some(MACHINE));
    for (heading, entries) in [("EXIT STATUS", &EXIT_STATUS[..]), ("ENVIRONMENT", &ENVIRONMENT)] {
        page.control("SH", [heading]);
        for (term, meaning) in entries {
            page.control("TP", []).control("B", [*term]).text(meaning);
        }
    }
    // Without a preprocessor, groff reads its input as Latin-1.
    let ascii = |letter: char| {
        if letter.is_ascii() { letter.into() } else { format!("\\[u{:04X}]", u32::from(letter)) }
    };
    page.0.chars().map(ascii).collect()
}

fn puzzles(root: &Command) -> impl Iterator<Item = &Command> {
    let first = root.get_subcommands().find(|command| command.has_subcommands());
    first.into_iter().flat_map(Command::get_subcommands)
}

fn about(command: &Command) -> String {
    command.get_about().map(ToString::to_string).unwrap_or_default()
}

/// A manual page as roff, of our own lines and those that clap renders.
#[derive(Default)]
struct Page(String);

impl Page {
    fn control<const N: usize>(&mut self, name: &str, arguments: [&str; N]) -> &mut Self {
        self.0 += &Roff::new().control(name, arguments).to_roff();
        self
    }

    fn text(&mut self, text: &str) -> &mut Self {
        self.0 += &Roff::new().text([roman(text)]).to_roff();
        self
    }

    /// Lists the shared arguments under a heading, or for `None` all the others.
    fn options(&mut self, command: &Command, shared: Option<&str>) {
        let wanted = command.clone().mut_args(|argument| {
            let heading =
                argument.get_help_heading().filter(|heading| [RULES, MACHINE].contains(heading));
            let is_unwanted = argument.get_id() == "help" || heading != shared;
            if is_unwanted { argument.hide(true) } else { argument }
        });
        let mut roff = Vec::new();
        Man::new(wanted).render_options_section(&mut roff).expect("a vector takes any bytes");
        let roff = String::from_utf8_lossy(&roff);
        self.0.extend(roff.split_inclusive('\n').filter(|line| !line.starts_with(".SH")));
    }
}
