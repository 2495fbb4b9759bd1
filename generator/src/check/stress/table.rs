//! Judging a program on every test of a set.

use std::collections::BTreeMap;
use std::io::Write;

use anyhow::Result;

use crate::base::figures::counted;
use crate::base::{console, parallel, progress};
use crate::check::judge::{Exam, Marked};
use crate::programs::trial::{Program, mebibytes, seconds};

/// Prints a row for each test, and tells whether the program passed them all.
pub(crate) fn judge_on(program: &Program, exam: &Exam) -> Result<bool> {
    let (papers, limits) = (&exam.papers, program.limits);
    let (time, mib) = (limits.time.as_secs_f64(), limits.memory >> 20);
    progress::say(format_args!("Allowing {time} s and {mib} MiB a test."));
    let width = papers.iter().map(|paper| paper.name.chars().count()).fold(4, usize::max);
    let row = |[test, verdict, time, memory, note]: [&str; 5]| {
        let row = format!("{test:width$}  {verdict:12}  {time:>9}  {memory:>10}  {note}");
        writeln!(console::stdout(), "{}", row.trim_end())
    };
    let (mut verdicts, mut rewritten) = (BTreeMap::<_, usize>::new(), 0);
    for wave in papers.chunks(rayon::current_num_threads()) {
        let runs = parallel::map(wave, |paper| exam.mark(program, paper));
        for (paper, marked) in wave.iter().zip(runs) {
            let Marked { judged, is_rewritten } = exam.settle(program, paper, marked?)?;
            exam.confirm(paper, &judged)?;
            if verdicts.is_empty() {
                row(["test", "verdict", "time", "memory", ""])?;
            }
            let note = if is_rewritten { "once rewritten".into() } else { judged.cause() };
            row([
                &paper.name,
                judged.verdict(),
                &seconds(judged.run.time),
                &mebibytes(judged.run.memory),
                &note,
            ])?;
            *verdicts.entry(judged.verdict()).or_default() += 1;
            rewritten += usize::from(is_rewritten);
        }
    }
    if rewritten > 0 {
        progress::warn(format_args!(
            "the program fails on {} as the set has them, and passes once they are rewritten in the strict format; `audit` shows how they differ",
            counted(rewritten, "input")
        ));
    }
    let passed = verdicts.get("accepted") == Some(&papers.len());
    if exam.skipped > 0 {
        verdicts.insert("skipped", exam.skipped);
    }
    let counts: Vec<_> = verdicts.iter().map(|(name, count)| format!("{count} {name}")).collect();
    let all = counted(papers.len() + exam.skipped, "test");
    progress::say(format_args!("{all}: {}.", counts.join(", ")));
    Ok(passed)
}
