//! Building a source as judges build it, once.

mod java;
mod source;
mod store;
mod toolchain;

use std::ffi::OsString;
use std::fmt::{self, Display};
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
pub(crate) use source::{Language, Source};
use toolchain::Toolchain;

use super::process::{Ending, Folder, Launch, Limits, Run};

/// Many times what a contest's source needs, but an end to one that includes itself for ever.
const COMPILER_LIMITS: Limits = Limits { time: Duration::from_secs(120), memory: 4 << 30 };
/// The most that a compiler may print, and the most lines of it that are kept.
const MOST_MESSAGE_BYTES: usize = 16 << 20;
const KEPT_MESSAGE_LINES: usize = 40;
/// The name of what a compiler makes, in its build's folder.
const OUTPUT: &str = "program";
/// Java gives every thread the same stack, so it is less than the memory limit.
const JAVA_STACK_MIB: u64 = 256;
/// The last of Java's own flags.
const CLASS_PATH: &str = "-cp";

/// A source that does not compile, and what the compiler said.
#[derive(Clone, Debug)]
pub(crate) struct CompileError {
    pub(crate) message: String,
}

impl Display for CompileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for CompileError {}

/// A build's result. The outer error is ours or the machine's, such as a missing compiler.
pub(crate) type Built = Result<Result<Executable, CompileError>>;

/// Something that can be run.
#[derive(Clone, Debug)]
pub(crate) struct Executable {
    pub(crate) launch: Launch,
    /// The language that it was built from, if we built it.
    pub(crate) language: Option<Language>,
}

impl Executable {
    /// A command as the user typed it.
    pub(crate) fn command(command: Vec<OsString>) -> Self {
        Self { launch: Launch::new(command), language: None }
    }

    /// The file that the compiler made of C, C++ or Rust.
    pub(crate) fn path(&self) -> &Path {
        Path::new(&self.launch.command[0])
    }

    /// Runs it on one input.
    pub(crate) fn run(&self, limits: Limits, input: &[u8], most_output: usize) -> Result<Run> {
        if self.language != Some(Language::Java) {
            return self.launch.run(limits, input, most_output);
        }
        // The virtual machine sizes its heap and stacks by flags, and not by the system's limits.
        let mib = (limits.memory >> 20).max(8);
        let sizes = [format!("-Xmx{mib}m"), format!("-Xss{}m", mib.min(JAVA_STACK_MIB))];
        let mut launch = self.launch.clone();
        let at = launch.command.iter().position(|word| word == CLASS_PATH).expect("it has classes");
        launch.command.splice(at..at, sizes.map(Into::into));
        launch.run(limits, input, most_output)
    }
}

/// What a file that is given as a program holds.
pub(crate) enum Given {
    Source(Source),
    Executable(Executable),
}

impl Given {
    /// Reads a source, which its extension names. An executable is taken as it is.
    pub(crate) fn open(path: &Path) -> Result<Self> {
        let name = path.display();
        let metadata = fs::metadata(path).with_context(|| format!("cannot read {name}"))?;
        ensure!(metadata.is_file(), "{name}: this is not a file; give a source or an executable");
        let mut start = Vec::new();
        let read = File::open(path).and_then(|file| file.take(64).read_to_end(&mut start));
        read.with_context(|| format!("cannot read {name}"))?;
        let first_line = start.split(|&byte| byte == b'\n').next().unwrap_or_default();
        let is_script = first_line.starts_with(b"#!");
        // A script that asks for the usual Python is as well off as a source, and starts sooner.
        let names_interpreter = is_script && !first_line.trim_ascii().ends_with(b"env python3");
        match Language::of(path) {
            Some(language) if !(is_executable(&metadata) && names_interpreter) => {
                return Source::read(path, language).map(Self::Source);
            }
            _ if is_executable(&metadata) => {}
            _ if is_script => bail!("{name}: this script is not executable; run `chmod +x` on it"),
            _ => bail!(
                "{name}: this is neither an executable nor a source (.c, .cpp, .py, .java or .rs)"
            ),
        }
        let launch = Launch::new(vec![std::path::absolute(path)?.into()]);
        // A script may count on our working folder, and on tools that start process groups.
        let launch = if is_script { launch } else { launch.contained() };
        Ok(Self::Executable(Executable { launch, language: None }))
    }

    pub(crate) fn build(&self) -> Built {
        match self {
            Self::Source(source) => build(source),
            Self::Executable(executable) => Ok(Ok(executable.clone())),
        }
    }
}

#[cfg(unix)]
fn is_executable(metadata: &fs::Metadata) -> bool {
    std::os::unix::fs::MetadataExt::mode(metadata) & 0o111 != 0
}

#[cfg(not(unix))]
fn is_executable(_: &fs::Metadata) -> bool {
    true
}

/// The program in a file, which must compile if it is a source.
pub(crate) fn ready(path: &Path) -> Result<Executable> {
    let built = Given::open(path)?.build()?;
    let named = |error| format!("{} does not compile:\n{error}", path.display());
    Ok(built.map_err(|error| CompileError { message: named(error) })?)
}

/// The compiler's flags at a judge.
pub(crate) fn judges_flags(language: Language) -> Result<Vec<&'static str>> {
    Ok(Toolchain::of(language)?.judges_flags())
}

/// Builds a source as judges do, unless the cache has it.
pub(crate) fn build(source: &Source) -> Built {
    build_with(source, &judges_flags(source.language)?, &[])
}

/// Builds with these flags in place of the judges', and with these named files beside the source.
pub(crate) fn build_with(source: &Source, flags: &[&str], beside: &[(&str, &[u8])]) -> Built {
    let (language, toolchain) = (source.language, Toolchain::of(source.language)?);
    let (mut file, mut text) = (source.file_name(), source.text.clone());
    let mut class = "Main".to_owned();
    if matches!(language, Language::Java | Language::Rust) {
        // These compilers refuse a comment in a local encoding.
        let decoded = String::from_utf8_lossy(&source.text).into_owned();
        if language == Language::Java {
            let classes = java::classes(&decoded);
            file = classes.public.map_or(file, |public| public + ".java");
            class = classes.main.unwrap_or(class);
        }
        text = decoded.into_bytes();
    }
    let arguments: &[&str] = match language {
        Language::C | Language::Cpp => &[&file, "-o", OUTPUT, "-lm"],
        Language::Python => &["-m", "py_compile", &file],
        Language::Java => &["-J-XX:TieredStopAtLevel=1", "-d", ".", &file],
        Language::Rust => &["--crate-name=main", &file, "-o", OUTPUT],
    };
    let mut compiler = toolchain.command.clone();
    compiler.extend(flags.iter().chain(arguments).map(Into::into));
    let files = || beside.iter().copied().chain([(&*file, &*text)]);
    let words = compiler.iter().map(|word| word.as_encoded_bytes());
    let contents = files().flat_map(|(name, bytes)| [name.as_bytes(), bytes]);
    let key = store::key(words.chain(contents).chain([toolchain.version.as_bytes()]));
    let folder = store::folder(&key, &|folder| {
        for (name, bytes) in files() {
            let path = folder.join(name);
            fs::write(&path, bytes).with_context(|| format!("cannot write {}", path.display()))?;
        }
        compile(&compiler, folder)
    })?;
    Ok(folder.map(|folder| {
        let mut launch = match language {
            Language::Python => python_launch(toolchain, folder.join(&file)),
            Language::Java => java_launch(folder, class),
            _ => Launch::new(vec![folder.join(OUTPUT).into()]),
        };
        launch = launch.contained();
        Executable { launch, language: Some(language) }
    }))
}

fn python_launch(toolchain: &Toolchain, file: PathBuf) -> Launch {
    let mut launch = Launch::new([&toolchain.command[..], &[file.into()]].concat());
    // The order of a set of strings would otherwise change from run to run.
    launch.variables.push(("PYTHONHASHSEED".into(), "0".into()));
    launch
}

fn java_launch(folder: PathBuf, class: String) -> Launch {
    let mut command = toolchain::command("JAVA", "java");
    let flags = ["-XX:+UseSerialGC", "-XX:-UsePerfData", "-DONLINE_JUDGE=true", CLASS_PATH];
    command.extend(flags.map(Into::into).into_iter().chain([folder.into(), class.into()]));
    Launch::new(command)
}

fn compile(compiler: &[OsString], folder: &Path) -> Result<Result<(), CompileError>> {
    let launch = Launch {
        folder: Folder::At(folder.to_owned()),
        // A compiler that is ended leaves its temporary files behind.
        variables: vec![("TMPDIR".into(), folder.into())],
        merges_errors: true,
        ..Launch::new(compiler.to_vec()).contained()
    };
    let run = launch.run(COMPILER_LIMITS, b"", MOST_MESSAGE_BYTES)?;
    let mut lines: Vec<_> = run.output.trim_end().lines().take(KEPT_MESSAGE_LINES + 1).collect();
    if let Some(last) = lines.get_mut(KEPT_MESSAGE_LINES) {
        *last = "...";
    }
    let message = match run.ending {
        Ending::Success => return Ok(Ok(())),
        Ending::Crash(how) if lines.is_empty() => format!("the compiler failed with {how}"),
        Ending::Crash(_) | Ending::Flood => lines.join("\n"),
        Ending::OutOfTime => {
            format!("the compiler ran for more than {} s", COMPILER_LIMITS.time.as_secs())
        }
        Ending::OutOfMemory => {
            format!("the compiler used more than {} MiB", COMPILER_LIMITS.memory >> 20)
        }
    };
    Ok(Err(CompileError { message }))
}
