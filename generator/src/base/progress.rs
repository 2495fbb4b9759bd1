//! Messages and progress, on standard error.

use std::fmt::Display;
use std::io::Write;
use std::sync::LazyLock;
use std::time::Duration;

use indicatif::{HumanDuration, MultiProgress, ProgressBar, ProgressFinish, ProgressStyle};

/// Everything that is drawn on a terminal, so that a stage and its bars share it.
static SHOWN: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);
/// How often a log gets a line about a job that is still running.
const LOG_EVERY: Duration = Duration::from_secs(10);

/// Prints a line on standard error. Unlike `eprintln!`, it survives a closed pipe.
pub(crate) fn say(message: impl Display) {
    let _ = SHOWN.suspend(|| writeln!(anstream::stderr(), "{message}"));
}

pub(crate) fn warn(message: impl Display) {
    say_labelled("warning", anstyle::AnsiColor::Yellow, message);
}

pub(crate) fn error(message: impl Display) {
    say_labelled("error", anstyle::AnsiColor::Red, message);
}

fn say_labelled(label: &str, colour: anstyle::AnsiColor, message: impl Display) {
    let style = colour.on_default().bold();
    say(format_args!("{style}{label}:{style:#} {message}"));
}

/// Draws a job on a terminal. Elsewhere it logs `line` now and then, for as long as the job lasts.
fn show(job: ProgressBar, template: &str, line: fn(&ProgressBar) -> String) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    let job = job.with_style(style.progress_chars("=> ")).with_finish(ProgressFinish::AndClear);
    let job = SHOWN.add(job);
    if !job.is_hidden() {
        job.enable_steady_tick(Duration::from_millis(200));
        return job;
    }
    let watched = job.downgrade();
    // Without the thread the job only runs in silence.
    let _ = std::thread::Builder::new().spawn(move || {
        loop {
            std::thread::sleep(LOG_EVERY);
            match watched.upgrade().filter(|job| !job.is_finished()) {
                Some(job) if job.elapsed() >= LOG_EVERY => say(line(&job)),
                Some(_) => {}
                None => break,
            }
        }
    });
    job
}

/// A bar with the time left. It clears itself when dropped.
pub(crate) fn bar(label: &str, total: u64) -> ProgressBar {
    let line = |job: &ProgressBar| {
        let (done, total) = (job.position(), job.length().unwrap_or(0));
        let percent = (u128::from(done) * 100).checked_div(total.into()).unwrap_or(0).min(99);
        // The bar's own estimate follows the latest steps, and one slow step makes it weeks.
        let left = (percent > 0).then(|| {
            let left = job.elapsed().mul_f64(total.saturating_sub(done) as f64 / done as f64);
            format!(", about {} left", HumanDuration(left))
        });
        format!("{}: {percent}%{}", job.prefix(), left.unwrap_or_default())
    };
    let job = ProgressBar::hidden().with_prefix(label.to_owned());
    job.set_length(total);
    show(job, "{prefix} [{bar:30}] {percent}%, {eta} left {msg}", line)
}

/// The steps of a job: a spinner on a terminal, and a line for each step elsewhere.
pub(crate) struct Stages(ProgressBar);

impl Stages {
    pub(crate) fn new() -> Self {
        let line = |job: &ProgressBar| {
            format!("{}: {} so far", job.message(), HumanDuration(job.elapsed()))
        };
        Self(show(ProgressBar::hidden(), "{spinner} {msg} ({elapsed})", line))
    }

    pub(crate) fn start(&self, stage: &str) {
        self.0.set_message(stage.to_owned());
        self.0.reset_elapsed();
        if self.0.is_hidden() {
            say(stage);
        }
    }
}
