//! Running the command, and where snapshots go.

use std::path::Path;

/// The path of the command under test. CI names an optimised one for the ignored tests that have
/// `optimised` in their names.
pub const HARDCASE: &str = match option_env!("HARDCASE") {
    Some(path) => path,
    None => env!("CARGO_BIN_EXE_hardcase"),
};

/// What a run of the command did.
#[derive(Debug, PartialEq, Eq)]
pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn of(command: &mut assert_cmd::Command) -> Self {
        let output = command.output().expect("the command starts");
        let text = |bytes| String::from_utf8(bytes).expect("the output is text");
        let status = output.status.code().expect("the command exits by itself");
        Self { status, stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    /// Standard output, of a run that must have succeeded.
    #[track_caller]
    pub fn success(self) -> String {
        assert_eq!(self.status, 0, "{}", self.stderr);
        self.stdout
    }

    /// Everything, for a snapshot.
    pub fn transcript(&self) -> String {
        format!("{}{}[exit {}]\n", self.stdout, self.stderr, self.status)
    }
}

/// The command with these arguments, which are split at spaces.
pub fn hardcase(arguments: &str) -> assert_cmd::Command {
    let mut command = assert_cmd::Command::new(HARDCASE);
    command.args(arguments.split_whitespace()).env_remove("CLICOLOR_FORCE");
    command
}

/// An example problem as PUZZLE. Tests run in the crate's folder, so the path has no spaces.
pub fn example(name: &str) -> String {
    format!("problems/{name}")
}

pub fn run(arguments: &str, input: impl Into<Vec<u8>>) -> Run {
    Run::of(hardcase(arguments).write_stdin(input))
}

pub fn run_in(folder: &Path, arguments: &str) -> Run {
    Run::of(hardcase(arguments).current_dir(folder))
}

/// Compares `text` with `snapshots/NAME.snap`.
#[track_caller]
pub fn snapshot(name: &str, text: &str) {
    insta::with_settings!({
        snapshot_path => concat!(env!("CARGO_MANIFEST_DIR"), "/../snapshots"),
        prepend_module_to_snapshot => false,
        omit_expression => true,
    }, {
        insta::assert_snapshot!(name, text);
    });
}
