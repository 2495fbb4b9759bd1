//! Numbers as people read them.

use std::fmt::Display;

/// The length of a text histogram's longest bar.
pub(crate) const LONGEST_BAR: u64 = 40;

/// Such as "1 move" or "8 moves".
pub(crate) fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// A number with commas between its thousands.
pub(crate) fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// A bar of a text histogram whose greatest count is `most`. Only a count of zero has none.
pub(crate) fn bar(count: u64, most: u64) -> String {
    let length = (u128::from(count) * u128::from(LONGEST_BAR)).div_ceil(most.max(1).into());
    "#".repeat(length as usize)
}
