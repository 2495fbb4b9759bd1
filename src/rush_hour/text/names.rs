//! Between what a text calls each vehicle and its id.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};

use super::sheet::Sign;
use crate::rush_hour::Vehicle;

/// The id after those of the 26 letters.
const PAST_Z: u8 = 27;

/// How a text named its vehicles.
///
/// Ids count from 1 at the first name, which is `A`, `a`, 0 or 1. The red car always has the id 1,
/// so if it has another name, it trades ids with the first.
///
/// Names are no part of a board's meaning, so all are equal.
#[derive(Clone, Copy, Debug)]
pub(in crate::rush_hour) struct Names {
    first: Sign,
    red: Sign,
}

impl Names {
    pub(super) fn new(first: Sign, red: Sign) -> Self {
        Self { first, red }
    }

    /// A name's place in the alphabet or among the numbers, from 1.
    fn rank(self, name: Sign) -> Option<u8> {
        match (self.first, name) {
            (Sign::Number(first), Sign::Number(number)) => u8::try_from(number - first + 1).ok(),
            (Sign::Letter(first), Sign::Letter(letter)) => {
                (first..first + 26).contains(&letter).then(|| letter - first + 1)
            }
            _ => None,
        }
    }

    /// The id of the vehicle that has the first name.
    fn id_of_first(self) -> u8 {
        self.rank(self.red).unwrap_or(PAST_Z)
    }

    /// The id of a vehicle other than the red car, if its name is of the right kind.
    pub(super) fn id(self, name: Sign) -> Option<u8> {
        if name == self.first { Some(self.id_of_first()) } else { self.rank(name) }
    }

    pub(in crate::rush_hour) fn of(self, id: u8) -> String {
        let name = match self.first {
            _ if id == Vehicle::RED => self.red,
            first if id == self.id_of_first() => first,
            Sign::Letter(first) if (1..PAST_Z).contains(&id) => Sign::Letter(first + id - 1),
            Sign::Number(first) => Sign::Number(first + i16::from(id) - 1),
            _ => Sign::Number(id.into()),
        };
        name.to_string()
    }
}

impl Default for Names {
    fn default() -> Self {
        Self::new(Sign::Number(1), Sign::Number(1))
    }
}

impl PartialEq for Names {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Names {}

impl PartialOrd for Names {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Names {
    fn cmp(&self, _: &Self) -> Ordering {
        Ordering::Equal
    }
}

impl Hash for Names {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}
