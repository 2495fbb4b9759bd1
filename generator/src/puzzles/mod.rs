//! The puzzles that the commands can serve.

pub(crate) mod built_in;
pub(crate) mod cpp;
mod eight;
#[cfg(test)]
mod examples;
pub(crate) mod folder;
pub(crate) mod own;
mod rush_hour;
mod solitaire;

use anyhow::Result;
use clap::{ArgMatches, Command};
use hardcase::Dialect;

use crate::problem::Problem;

/// A puzzle before its rule flags are known.
pub(crate) trait Family: Sync {
    fn name(&self) -> &str;

    /// One line for the list of puzzles.
    fn about(&self) -> &str;

    /// The default of `--cases`.
    fn dialect(&self) -> Dialect;

    fn add_rule_flags(&self, command: Command) -> Command;

    /// The flags that its `hardcase.toml` sets.
    fn settings(&self) -> &[folder::Setting] {
        &[]
    }

    /// The problem under these rule flags.
    fn problem(&self, flags: &ArgMatches) -> Result<Problem>;
}

pub(crate) const BUILT_IN: [&dyn Family; 3] =
    [&hardcase::solitaire::Solitaire, &hardcase::rush_hour::RushHour, &hardcase::eight::Eight];

/// A built-in problem, or a small `pots` or `ice`, from its name and rule flags, such as `solitaire --size 4`.
#[cfg(test)]
pub(crate) fn example(words: &str) -> Problem {
    let own = [own::OwnFamily::of::<examples::Pots>(), own::OwnFamily::of::<examples::Ice>()];
    let family = BUILT_IN
        .into_iter()
        .chain(own.iter().map(|it| it as &dyn Family))
        .find(|family| words.starts_with(family.name()))
        .unwrap();
    let flags = family.add_rule_flags(Command::new("example")).get_matches_from(words.split(' '));
    family.problem(&flags).unwrap()
}
