//! The censuses' sweeps, which hold the library's `unsafe` code.

use arbitrary::{Arbitrary, Result, Unstructured};

use super::{AFFORDABLE, Fuzzed};
use crate::census::Census;
use crate::rush_hour::{self, RushHour, census::BoardCensus};
use crate::solitaire::{self, Solitaire, census::SolitaireCensus};
use crate::{Outcome, Solver};

/// Enough for tables that get large pages, and few enough for a sweep of some milliseconds.
const MOST_POSITIONS: u64 = 60_000;

/// One sweep of a census.
#[derive(Clone, Debug)]
pub enum Unit {
    /// Cases to measure together.
    Solitaire(solitaire::Rules, Vec<solitaire::Case>),
    /// A unit's number, which wraps round.
    RushHour(rush_hour::Rules, u32),
}

impl<'a> Arbitrary<'a> for Unit {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> Result<Self> {
        if bytes.arbitrary()? {
            let is_tiny = bytes.arbitrary()?;
            let rules = RushHour::arbitrary_rules(bytes, is_tiny)?;
            // On a large board, only few vehicles make units that are small.
            let few = rules.with_max_vehicles(Some(3)).expect("three vehicles fit");
            return Ok(Self::RushHour(
                if rules.side() > 6 { few } else { rules },
                bytes.arbitrary()?,
            ));
        }
        let mut rules = Solitaire::arbitrary_rules(bytes, false)?;
        while SolitaireCensus::positions(rules) > MOST_POSITIONS {
            rules = solitaire::Rules::new(rules.side(), rules.pieces() - 1).expect("some are left");
        }
        let cases =
            (0..bytes.int_in_range(1..=8)?).map(|_| Solitaire::arbitrary_case(rules, bytes));
        Ok(Self::Solitaire(rules, cases.collect::<Result<_>>()?))
    }
}

/// Checks that a Solitaire sweep agrees with the fast solver, and that a Rush Hour sweep finds the
/// same with each set of instructions that this processor has.
pub fn check_census(unit: &Unit) {
    match unit {
        Unit::Solitaire(rules, cases) => {
            let census = SolitaireCensus::new(*rules).expect("it is small");
            let mut fast = solitaire::Fast::new(*rules, AFFORDABLE);
            for (case, distance) in cases.iter().zip(census.distances(cases, &mut census.scratch()))
            {
                let found = fast.distance(case, None);
                assert!(
                    [Outcome::Solved(distance), Outcome::OverBudget].contains(&found),
                    "{case:?}"
                );
            }
        }
        Unit::RushHour(rules, unit) => BoardCensus::compare_instructions(*rules, (*unit).into()),
    }
}
