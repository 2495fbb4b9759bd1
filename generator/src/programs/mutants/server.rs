//! Talking to the fork server that a source with switches becomes.
//!
//! A request is little-endian 64-bit numbers, and texts that start with their lengths: the work
//! that a run costs by itself; whether a run may stop at its first differing character; a text
//! that holds each test's input and expected output; and a count of jobs. A job is a switch, its
//! `enough`, its `budget`, and a count of runs. A run is its test's place in that text, and its
//! most work. Each run that is made gets a line: its job, a letter for its ending, its work, and
//! in hexadecimal its output and, from a probe, two bytes for each site.

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::sites::VARIANTS;
use super::{MEMORY_MIB, Mutated};
use crate::programs::process::{self, Limits};

/// Runs stop by their counted work, so the server itself needs no more than a last resort.
const SERVER_LIMITS: Limits =
    Limits { time: Duration::from_secs(6 * 3600), memory: (4 * MEMORY_MIB) << 20 };
/// The most input or output of a run, and of a request, that the server has room for.
pub(crate) const MOST_TEXT: usize = 32 << 20;
const MOST_REQUEST: usize = 256 << 20;
const MOST_REPLY: usize = 1 << 30;
/// The switch of a probe.
const PROBE: u64 = u64::MAX;

/// One run to make.
#[derive(Clone, Copy)]
pub(crate) struct Trial<'a> {
    /// The same number always comes with the same texts, which are then sent once.
    pub(crate) test: usize,
    pub(crate) input: &'a str,
    /// What the original prints. It is empty for a probe.
    pub(crate) expected: &'a str,
    pub(crate) most_work: u64,
}

/// Runs of one program, in their order, until either limit is met.
pub(crate) struct Job<'a> {
    /// `None` for a probe, which runs as the original and notes where mutants would differ from it.
    pub(crate) mutant: Option<usize>,
    pub(crate) trials: Vec<Trial<'a>>,
    /// How many runs may end otherwise than [`Ending::Same`].
    pub(crate) enough: usize,
    pub(crate) budget: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    /// It printed what was expected, byte for byte.
    Same,
    Printed(String),
    /// It was stopped once its output differed in more than spaces.
    Differed,
    Crashed,
    /// It ran out of work or of memory.
    Stopped,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Ran {
    pub(crate) ending: Ending,
    /// In units of about a nanosecond, less the cost of starting.
    pub(crate) work: u64,
    pub(crate) reach: Reach,
}

/// What a probe saw at each site.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Reach {
    differing: Vec<u8>,
    unfit: Vec<u8>,
}

impl Mutated {
    /// Whether the mutant ever computes something else than the original did in this probe.
    /// If not, it gives the same output and need not be run.
    pub(crate) fn differs(&self, mutant: usize, reach: &Reach) -> bool {
        let switch = self.mutants[mutant].switch;
        reach.differing[switch / VARIANTS] >> (switch % VARIANTS) & 1 == 1
    }

    /// Whether the probe showed that the mutant needs whole numbers where the source has none.
    pub(crate) fn is_unfit(&self, mutant: usize, reach: &Reach) -> bool {
        reach.unfit[self.mutants[mutant].switch / VARIANTS] != 0
    }

    /// Does the jobs in one server, and gives the runs that each made.
    pub(crate) fn run(&self, jobs: &[Job], stops_early: bool) -> Result<Vec<Vec<Ran>>> {
        let request = self.request(jobs, stops_early);
        ensure!(request.len() < MOST_REQUEST, "the tests are too large to run mutants on");
        let run = self.executable.run(SERVER_LIMITS, &request, MOST_REPLY)?;
        ensure!(
            run.ending == process::Ending::Success,
            "the server of the mutants of {} failed ({:?}): {}",
            self.name,
            run.ending,
            run.errors.trim()
        );
        let mut all = vec![Vec::new(); jobs.len()];
        for line in run.output.lines() {
            let read = read_line(line).filter(|(job, _)| *job < jobs.len());
            let (job, ran) = read.context("the server of the mutants gave a damaged reply")?;
            all[job].push(ran);
        }
        Ok(all)
    }

    fn request(&self, jobs: &[Job], stops_early: bool) -> Vec<u8> {
        let put = |out: &mut Vec<u8>, numbers: &[u64]| {
            out.extend(numbers.iter().flat_map(|number| number.to_le_bytes()));
        };
        let (mut texts, mut list, mut places) = (Vec::new(), Vec::new(), BTreeMap::new());
        put(&mut list, &[jobs.len() as u64]);
        for job in jobs {
            let switch = job.mutant.map_or(PROBE, |mutant| self.mutants[mutant].switch as u64);
            put(&mut list, &[switch, job.enough as u64, job.budget, job.trials.len() as u64]);
            for trial in &job.trials {
                let place = *places.entry(trial.test).or_insert_with(|| {
                    let place = texts.len() as u64;
                    for text in [trial.input, trial.expected] {
                        put(&mut texts, &[text.len() as u64]);
                        texts.extend(text.as_bytes());
                    }
                    place
                });
                put(&mut list, &[place, trial.most_work]);
            }
        }
        let mut request = Vec::new();
        put(&mut request, &[self.work_per_run(), stops_early.into(), texts.len() as u64]);
        [request, texts, list].concat()
    }
}

fn read_line(line: &str) -> Option<(usize, Ran)> {
    let mut words = line.split(' ');
    let (job, letter, work) = (words.next()?.parse().ok()?, words.next()?, words.next()?);
    let mut bytes = || -> Option<Vec<u8>> {
        let word = words.next()?;
        let byte = |at| u8::from_str_radix(word.get(at..at + 2)?, 16).ok();
        (0..word.len()).step_by(2).map(byte).collect()
    };
    let (output, reach) = (bytes()?, Reach { differing: bytes()?, unfit: bytes()? });
    let ending = match letter {
        "s" => Ending::Same,
        "d" => Ending::Printed(String::from_utf8_lossy(&output).into_owned()),
        "w" => Ending::Differed,
        "c" => Ending::Crashed,
        "r" => Ending::Stopped,
        _ => return None,
    };
    Some((job, Ran { ending, work: work.parse().ok()?, reach }))
}
