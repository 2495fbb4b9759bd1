//! Sharing units out among independent jobs, and putting their results together.

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::path::PathBuf;
use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};
use hardcase::census::Tally;
use serde::{Deserialize, Serialize};

use super::record::{Job, Record};

/// One of several equal parts of a census, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Shard {
    pub(crate) index: u64,
    pub(crate) of: u64,
}

impl Shard {
    pub(crate) const WHOLE: Self = Self { index: 1, of: 1 };

    pub(crate) fn is_valid(self) -> bool {
        (1..=self.of).contains(&self.index)
    }

    /// How many of the units are this shard's.
    pub(crate) fn steps(self, units: u64) -> u64 {
        units.saturating_sub(self.index - 1).div_ceil(self.of)
    }

    /// The unit that a step measures. Units are shuffled and then dealt round, so each shard, and
    /// each stretch of a run, is a fair sample: shards are balanced and the time left is unbiased.
    pub(crate) fn unit(self, step: u64, units: u64) -> u64 {
        let bits = u64::BITS - units.leading_zeros();
        let mask = u64::MAX >> (u64::BITS - bits);
        // Each round permutes the numbers of so many bits. Going on until the number is a unit
        // again permutes the units.
        let mut unit = step * self.of + self.index - 1;
        loop {
            for _ in 0..3 {
                unit = unit.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15) & mask;
                unit ^= unit >> bits.div_ceil(2);
            }
            if unit < units {
                return unit;
            }
        }
    }
}

impl Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.of)
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parse = |(index, of): (&str, &str)| {
            Some(Self { index: index.parse().ok()?, of: of.parse().ok()? })
        };
        let shard = text.split_once('/').and_then(parse).filter(|shard| shard.is_valid());
        shard.ok_or("expected I/N with I from 1 to N, such as 3/8")
    }
}

/// The tally of the census called `name`, from files that hold each of its shards once.
pub(crate) fn merge(name: &str, paths: &[PathBuf]) -> Result<Tally> {
    let mut first: Option<(Job, Tally)> = None;
    let mut seen = BTreeMap::new();
    for path in paths {
        let record = Record::read(path)?;
        let (job, file) = (&record.job, path.display());
        ensure!(
            job.name == name,
            "{file}: mismatched shard: it is of {}, but the rules given are {name}; pass the rules and the flags that made it",
            job.name.escape_debug(),
        );
        ensure!(
            record.is_finished(),
            "{file}: shard {} is unfinished; run its job again",
            job.shard
        );
        let (model, total) = first.get_or_insert_with(|| (job.clone(), Tally::new(job.leads_kept)));
        let other = paths[0].display();
        ensure!(
            job.shard.of == model.shard.of,
            "{file}: mismatched shard: it is {}, but {other} is {}",
            job.shard,
            model.shard,
        );
        ensure!(
            (&job.cut, job.units, job.leads_kept) == (&model.cut, model.units, model.leads_kept),
            "{file}: mismatched shard: it and {other} come from releases that cut the work differently",
        );
        if let Some(other) = seen.insert(job.shard.index, path) {
            bail!("{file}: shard {} is repeated: {} holds it too", job.shard, other.display());
        }
        total.merge(&record.tally);
    }
    let (model, total) = first.context("there are no shards to merge")?;
    let (of, absent) = (model.shard.of, model.shard.of - seen.len() as u64);
    let missing = (1..=of).filter(|index| !seen.contains_key(index)).take(20);
    let missing: Vec<String> = missing.map(|index| Shard { index, of }.to_string()).collect();
    let more = if absent > missing.len() as u64 { ", ..." } else { "" };
    ensure!(absent == 0, "{absent} of {of} shards missing: {}{more}", missing.join(", "));
    Ok(total)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shards_hold_each_unit_once() {
        for units in (0..70).chain([255, 256, 257, 1000]) {
            for of in [1, 2, 3, 7, 100] {
                let units_of =
                    |shard: Shard| (0..shard.steps(units)).map(move |step| shard.unit(step, units));
                let mut all: Vec<u64> =
                    (1..=of).flat_map(|index| units_of(Shard { index, of })).collect();
                all.sort_unstable();
                assert_eq!(all, Vec::from_iter(0..units), "{units} units in {of} shards");
            }
        }
    }

    #[test]
    fn shards_are_balanced_when_cost_follows_a_pattern() {
        let units = 1 << 16;
        let costs: [fn(u64) -> u64; 3] =
            [|unit| unit, |unit| unit % 8, |unit| u64::from(unit < 1 << 13)];
        for cost in costs {
            let fair = (0..units).map(cost).sum::<u64>() / 8;
            for index in 1..=8 {
                let shard = Shard { index, of: 8 };
                let share: u64 =
                    (0..shard.steps(units)).map(|step| cost(shard.unit(step, units))).sum();
                assert!(
                    share.abs_diff(fair) < fair / 10,
                    "shard {shard} has {share}, not about {fair}"
                );
            }
        }
    }
}
