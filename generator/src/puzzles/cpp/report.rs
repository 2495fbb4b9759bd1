//! The message about a failure in the rules, which ends the process.

use std::path::Path;
use std::sync::atomic::Ordering;
use std::sync::mpsc;
use std::time::Duration;
use std::{ptr, thread};

use hardcase::engine::raw::Graph;

use super::FAILURE_STATUS;
use super::case::Case;
use super::guard::Function;
use super::trail::Trail;
use crate::base::{interrupt, progress};

/// How long `write` may take over the case, since it may fail too.
const TIME_TO_WRITE: Duration = Duration::from_secs(3);
/// The most of a case that is shown: a map of 1,000 by 1,000 cells.
const MOST_SHOWN_BYTES: usize = 1 << 20;
/// The most that is shown of a list of choices, which cannot be fed back in anyway.
const MOST_SHOWN_CHOICES_BYTES: usize = 2000;

/// A thread that has stopped in the rules for good.
pub(super) struct Failure {
    pub(super) file: &'static str,
    pub(super) function: Function,
    /// Words that follow the function's name.
    pub(super) what_it_did: String,
    /// `None` while the case is still being made.
    pub(super) case: Option<&'static Case>,
    pub(super) state: Option<&'static [u8]>,
    pub(super) trail: &'static Trail,
}

pub(super) fn end_with(failure: Failure) -> ! {
    let Failure { file, function, what_it_did, case, state, trail } = failure;
    let mut message = format!("{file}: {} {what_it_did}", name(function));
    let mut show = |heading: &str, text: &str, most: usize| {
        let end = (0..=most.min(text.len())).rfind(|&end| text.is_char_boundary(end)).unwrap_or(0);
        let more = if end < text.len() { " ..." } else { "" };
        message += &format!("\n{heading}:\n{}{more}", text[..end].trim_end());
    };
    let writable = case.filter(|_| function != Function::Write);
    let is_trail_its_own = case.is_none_or(|case| ptr::from_ref(case).addr() == trail.case);
    if let Some((case, text)) = writable.and_then(|case| Some((case, write(case, case.start())?))) {
        show("the case", &text, MOST_SHOWN_BYTES);
        let reached = state.and_then(|state| write(case, state));
        if let Some(reached) = reached.filter(|reached| *reached != text) {
            show("the state in hand, written as a case", &reached, MOST_SHOWN_BYTES);
        }
    } else if let Some((heading, text)) = trail.describe().filter(|_| is_trail_its_own) {
        let is_built = !trail.choices.is_empty();
        show(heading, &text, if is_built { MOST_SHOWN_CHOICES_BYTES } else { MOST_SHOWN_BYTES });
    }
    let status = FAILURE_STATUS.load(Ordering::Relaxed);
    if what_it_did.starts_with("hangs") {
        message += "\nif it only needs more time, set HARDCASE_HANG_SECONDS";
    } else if what_it_did.starts_with("crashed") && status != 1 {
        let folder = Path::new(file).parent().unwrap_or(Path::new("."));
        message += &format!("\n`hardcase check {}` looks for the line", folder.display());
    }
    progress::error(message);
    interrupt::exit(status)
}

fn name(function: Function) -> &'static str {
    match function {
        Function::StartUp => "the initialiser of a global variable",
        Function::Read => "`read`",
        Function::Write => "`write`",
        Function::Build => "`build`",
        Function::Moves => "`moves`",
        Function::Solved => "`solved`",
        Function::Goal => "`goal`",
        Function::Bound => "`bound`",
    }
}

/// The text of a case, unless `write` fails.
fn write(case: &'static Case, start: &'static [u8]) -> Option<String> {
    let (sender, receiver) = mpsc::channel();
    let writer = thread::Builder::new().spawn(move || {
        let mut text = String::new();
        case.write(start, &mut text);
        let _ = sender.send(text);
    });
    writer.ok().and_then(|_| receiver.recv_timeout(TIME_TO_WRITE).ok())
}
