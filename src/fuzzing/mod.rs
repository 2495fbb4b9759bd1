//! The properties that the fuzzers, the property tests and the corpus replay all check.
//!
//! Each is a function of an [`Arbitrary`] input that panics on a fault, and is written once for
//! every puzzle that implements [`Fuzzed`].

#[cfg(feature = "full")]
mod census;
#[cfg(feature = "full")]
mod engine;
mod evidence;
mod glance;
mod laws;
mod solvers;
mod text;
mod used;

use arbitrary::{Arbitrary, Result, Unstructured};

#[cfg(feature = "full")]
pub use self::census::{Unit, check_census};
#[cfg(feature = "full")]
pub use self::engine::{Questions, check_engine};
pub use self::glance::{Audit, check_audit};
pub use self::laws::{Relative, check_laws};
pub use self::solvers::check_solvers;
pub use self::text::{Document, check_text};
use crate::{MemoryCap, Outcome, Puzzle, Solver};

/// A cap under which no fast search takes more than a few milliseconds.
pub(crate) const AFFORDABLE: MemoryCap = MemoryCap::from_mib(2);

/// What the properties need to know of a puzzle.
///
/// Smaller bytes, and too few, should make simpler rules and cases, since that is how a failing
/// input shrinks.
pub trait Fuzzed: Puzzle {
    /// Any rules, or if `tiny` only those with at most some thousands of cases.
    fn arbitrary_rules(bytes: &mut Unstructured<'_>, tiny: bool) -> Result<Self::Rules>;

    /// The same rules with another limit.
    fn with_limit(rules: Self::Rules, limit: Option<u32>) -> Self::Rules;

    /// A well-formed case, built directly.
    fn arbitrary_case(rules: Self::Rules, bytes: &mut Unstructured<'_>) -> Result<Self::Case>;

    /// Moves to try on the replayer: all of [`Puzzle::neighbours`], and illegal ones like them.
    fn candidate_moves(rules: Self::Rules, case: &Self::Case) -> Vec<Self::Move>;

    /// The same case with its pieces in another order, or under other names.
    fn renamed(rules: Self::Rules, case: &Self::Case) -> Self::Case;

    /// Other cases whose distances say something about this one's.
    fn relatives(rules: Self::Rules, case: &Self::Case) -> Vec<Relative<Self>>;

    /// The bound that prunes the fast search.
    fn lower_bound(fast: &mut Self::Fast, case: &Self::Case) -> u32;

    /// The reference's answer with no limit, by the cheapest search that it has.
    fn confirm(reference: &mut Self::Reference, case: &Self::Case) -> Outcome<u32> {
        reference.distance(case, None)
    }
}

/// Cases for one solver to answer in turn.
#[derive(Clone, Debug)]
pub struct Trial<P: Puzzle> {
    /// The rules of every case.
    pub rules: P::Rules,
    /// The fast solver's cap.
    pub memory: MemoryCap,
    /// The reference's cap, which bounds the time that a case takes.
    pub effort: MemoryCap,
    /// At least one case.
    pub cases: Vec<P::Case>,
}

impl<'a, P: Fuzzed> Arbitrary<'a> for Trial<P> {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> Result<Self> {
        Self::with_at_most(3, bytes)
    }
}

impl<P: Fuzzed> Trial<P> {
    fn with_at_most(cases: u8, bytes: &mut Unstructured<'_>) -> Result<Self> {
        let rules = arbitrary_rules::<P>(bytes, false)?;
        let memory = match bytes.int_in_range(0..=47_u32)? {
            0..24 => MemoryCap::default(),
            scale => MemoryCap::from_bytes((1 << (scale - 24)) - 1),
        };
        let effort = *bytes.choose(&[128, 128, 128, 128, 512, 512, 512, 2048])?;
        let effort = MemoryCap::from_bytes(effort << 10);
        let count = bytes.int_in_range(1..=3)?.min(cases);
        let cases = (0..count).map(|_| P::arbitrary_case(rules, bytes)).collect::<Result<_>>()?;
        Ok(Self { rules, memory, effort, cases })
    }
}

/// Rules with any limit, and often the default one.
pub fn arbitrary_rules<P: Fuzzed>(bytes: &mut Unstructured<'_>, tiny: bool) -> Result<P::Rules> {
    let rules = P::arbitrary_rules(bytes, tiny)?;
    Ok(match bytes.int_in_range(0..=31_u32)? {
        0..14 => rules,
        14..30 => P::with_limit(rules, Some(bytes.int_in_range(0..=15)?)),
        30 => P::with_limit(rules, Some(*bytes.choose(&[255, 256, 1 << 16, u32::MAX])?)),
        _ => P::with_limit(rules, None),
    })
}

/// The case after up to `moves` arbitrary moves, none of which goes back to an earlier case.
pub fn wander<P: Puzzle>(
    rules: P::Rules,
    mut case: P::Case,
    moves: u32,
    bytes: &mut Unstructured<'_>,
) -> Result<P::Case> {
    let mut earlier = Vec::new();
    for _ in 0..moves {
        let mut onward = P::neighbours(rules, &case);
        onward.retain(|(_, next)| !earlier.contains(next));
        if onward.is_empty() {
            break;
        }
        let (_, next) = onward.swap_remove(bytes.choose_index(onward.len())?);
        earlier.push(std::mem::replace(&mut case, next));
    }
    Ok(case)
}
