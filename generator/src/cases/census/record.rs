//! The one stored form of a census: a shard, a checkpoint and an atlas entry are each a record.
//!
//! A record is [`MAGIC`], a version byte, the length of the body in eight little-endian bytes,
//! the body in postcard's encoding, and the SHA-256 of all that. An atlas is records end to end.

use std::collections::BTreeSet;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use hardcase::census::{Lead, Tally};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::Shard;
use crate::base::files;

const MAGIC: &[u8] = b"hardcase census\n";
/// Raise it when the encoding changes, or what a lead means.
const VERSION: u8 = 1;
const HEAD_BYTES: usize = MAGIC.len() + 1 + 8;
const CHECKSUM_BYTES: usize = 32;
/// Far more than any census stores.
const MOST_BYTES: u64 = 64 << 20;
const MOST_CLASSES: usize = 1 << 10;

/// Which work a record is of.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Job {
    /// The puzzle and its [`space`](hardcase::census::Census::space).
    pub(crate) name: String,
    /// See [`CUT`](super::CUT).
    pub(crate) cut: String,
    pub(crate) units: u64,
    pub(crate) leads_kept: usize,
    pub(crate) shard: Shard,
}

impl Job {
    /// How many units fall to this shard.
    pub(crate) fn steps(&self) -> u64 {
        self.shard.steps(self.units)
    }
}

/// Which of a job's steps are counted. Threads finish them a little out of order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Done {
    all_below: u64,
    others: BTreeSet<u64>,
}

impl Done {
    pub(crate) fn insert(&mut self, step: u64) {
        self.others.insert(step);
        while self.others.remove(&self.all_below) {
            self.all_below += 1;
        }
    }

    pub(crate) fn count(&self) -> u64 {
        self.all_below.saturating_add(self.others.len() as u64)
    }

    fn is_within(&self, steps: u64) -> bool {
        let is_other = |step: &u64| self.all_below < *step && *step < steps;
        self.all_below <= steps && self.others.iter().all(is_other)
    }

    /// The steps below `end` that are not done.
    pub(crate) fn missing(self, end: u64) -> impl Iterator<Item = u64> {
        (self.all_below..end).filter(move |step| !self.others.contains(step))
    }
}

/// The tally of some or all of a job's steps.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Record {
    pub(crate) job: Job,
    pub(crate) done: Done,
    pub(crate) tally: Tally,
}

#[derive(Serialize, Deserialize)]
struct StoredClass {
    class: usize,
    by_distance: Vec<u64>,
    /// For each depth, the gaps between its leads in increasing order, which are short.
    leads: Vec<(u32, Vec<u64>)>,
}

impl Record {
    pub(crate) fn empty(job: Job) -> Self {
        let tally = Tally::new(job.leads_kept);
        Self { job, done: Done::default(), tally }
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.done.count() == self.job.steps()
    }

    pub(crate) fn encode(&self) -> Vec<u8> {
        let store = |(class, by_distance): (usize, &[u64])| {
            let leads: Vec<Lead> = self.tally.leads(class).collect();
            let leads =
                leads.chunk_by(|a, b| a.depth == b.depth).map(|same| (same[0].depth, gaps(same)));
            StoredClass { class, by_distance: by_distance.to_vec(), leads: leads.collect() }
        };
        let classes: Vec<StoredClass> = self.tally.classes().map(store).collect();
        seal(&postcard::to_allocvec(&(&self.job, &self.done, classes)).expect("plain data"))
    }

    /// The record that is all of these bytes.
    pub(crate) fn decode(bytes: &[u8]) -> Result<Self> {
        let (frame, rest) = Frame::first(bytes)?;
        ensure!(rest.is_empty(), "it is damaged: it goes on past its end");
        frame.decode()
    }

    /// Reads a file that holds one record.
    pub(crate) fn read(path: &Path) -> Result<Self> {
        read_bounded(path)
            .and_then(|bytes| Self::decode(&bytes))
            .with_context(|| path.display().to_string())
    }

    pub(crate) fn write(&self, path: &Path) -> Result<()> {
        files::write_file(path, &self.encode())
    }
}

/// A record's bytes around its body.
pub(crate) fn seal(body: &[u8]) -> Vec<u8> {
    let mut bytes = [MAGIC, &[VERSION], &(body.len() as u64).to_le_bytes(), body].concat();
    bytes.extend(Sha256::digest(&bytes));
    bytes
}

fn gaps(leads: &[Lead]) -> Vec<u64> {
    let mut ids: Vec<u64> = leads.iter().map(|lead| lead.id).collect();
    ids.sort_unstable();
    let mut last = 0;
    ids.into_iter().map(|id| id - std::mem::replace(&mut last, id)).collect()
}

/// A record's bytes, not yet checked or decoded.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame<'a>(pub(crate) &'a [u8]);

impl<'a> Frame<'a> {
    /// Cuts records apart by their lengths alone.
    pub(crate) fn all(mut bytes: &'a [u8]) -> Result<Vec<Self>> {
        let mut frames = Vec::new();
        while !bytes.is_empty() {
            let (frame, rest) = Self::first(bytes)?;
            frames.push(frame);
            bytes = rest;
        }
        Ok(frames)
    }

    fn first(bytes: &'a [u8]) -> Result<(Self, &'a [u8])> {
        let cut_short = || anyhow!("it is damaged: it ends too soon");
        ensure!(!bytes.is_empty(), "it is empty");
        let Some(after) = bytes.strip_prefix(MAGIC) else {
            bail!("it is damaged, or no census wrote it");
        };
        let [version, length @ ..] = *after.first_chunk::<9>().ok_or_else(cut_short)?;
        ensure!(
            version == VERSION,
            "it is damaged or in format {version}; this release reads format {VERSION}"
        );
        let total = u64::from_le_bytes(length).saturating_add((HEAD_BYTES + CHECKSUM_BYTES) as u64);
        let parts = usize::try_from(total).ok().and_then(|total| bytes.split_at_checked(total));
        parts.map(|(frame, rest)| (Self(frame), rest)).ok_or_else(cut_short)
    }

    /// The job's name, which opens the body.
    pub(crate) fn name(self) -> Option<&'a str> {
        postcard::from_bytes(&self.0[HEAD_BYTES..]).ok()
    }

    pub(crate) fn decode(self) -> Result<Record> {
        let (checked, checksum) = self.0.split_at(self.0.len() - CHECKSUM_BYTES);
        ensure!(Sha256::digest(checked)[..] == *checksum, "it is damaged: its checksum is wrong");
        let malformed = "it is damaged: its contents make no sense";
        let (job, done, classes): (Job, Done, Vec<StoredClass>) =
            postcard::from_bytes(&checked[HEAD_BYTES..]).ok().context(malformed)?;
        ensure!(job.shard.is_valid() && done.is_within(job.steps()), malformed);
        let mut tally = Tally::new(job.leads_kept);
        for StoredClass { class, by_distance, leads } in classes {
            ensure!(class < MOST_CLASSES, malformed);
            for (distance, cases) in (0..).zip(by_distance) {
                tally.count(class, distance, cases);
            }
            for (depth, gaps) in leads {
                let mut id = 0u64;
                for gap in gaps {
                    id = id.checked_add(gap).context(malformed)?;
                    tally.offer(class, Lead { depth, id });
                }
            }
        }
        Ok(Record { job, done, tally })
    }
}

pub(crate) fn read_bounded(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    std::fs::File::open(path)?.take(MOST_BYTES + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= MOST_BYTES, "it is too large for a census to have written it");
    Ok(bytes)
}
