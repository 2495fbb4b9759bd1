//! The cases that the rules are tried on: built from choices, or made by changing a text.

use std::collections::BTreeSet;

use hardcase::engine::raw::{Instance, Quantities, Record, Rulebook};
use hardcase::engine::{Choices, Input};
use rand::Rng;
use rand::seq::IndexedRandom;

use super::shrink::Pick;
use crate::base::seed::{Random, Seed};

/// One run of `build`.
pub(super) struct Built {
    pub(super) record: Record,
    /// `None` if some choice was impossible.
    pub(super) text: Option<String>,
}

impl Built {
    pub(super) fn by(rulebook: &dyn Rulebook, pick: &mut Choices<'_>) -> Self {
        let instance = rulebook.build(pick);
        let record = pick.record().clone();
        Self { text: (!record.is_void).then(|| instance.text()), record }
    }
}

pub(super) fn picks(record: &Record) -> Vec<Pick> {
    record.choices.iter().map(|choice| Pick { value: choice.value, low: choice.low }).collect()
}

/// Gives `use_choices` the choices of the trial with this number. The first are the least. Most
/// mistakes are at the ends of a range, so half of the others lean to them.
pub(super) fn with_choices<T>(
    seed: Seed,
    number: u64,
    use_choices: impl FnOnce(&mut Choices<'_>) -> T,
) -> T {
    let random = &mut seed.child(number).random();
    let lean = if number.is_multiple_of(2) { random.random_range(0.1..0.95) } else { 0.0 };
    let upwards = *[0.0, 0.5, 1.0].choose(random).expect("there are three");
    let mut below = |options| match random.random_bool(lean) {
        true => u64::from(random.random_bool(upwards)) * (options - 1),
        false => random.random_range(0..options),
    };
    use_choices(&mut match number {
        0 => Choices::replay(&[]),
        _ if number % 4 == 2 => Choices::even(&mut below),
        _ => Choices::random(&mut below),
    })
}

/// The one case of a text and its quantities, or else why it is none.
pub(super) fn read(rulebook: &dyn Rulebook, text: &str) -> Result<(Instance, Quantities), String> {
    let mut input = Input::from_text(text);
    let instance = rulebook.read(&mut input).map_err(|error| error.to_string())?;
    match input.at_end() {
        Ok(true) => Ok((instance, input.take_quantities())),
        _ => Err(input.unexpected("the end of the case").to_string()),
    }
}

/// Up to so many texts that each differ a little from one of `texts`, the shortest first.
pub(super) fn changed(texts: &[String], count: usize, seed: Seed) -> Vec<String> {
    /// Past so many bytes in all, no more texts are made.
    const MOST_BYTES: usize = 8 << 20;
    let random = &mut seed.random();
    let (mut all, mut bytes) = (BTreeSet::new(), 0);
    for _ in 0..count {
        let Some(text) = texts.choose(random).filter(|_| bytes < MOST_BYTES) else { break };
        let text = change(text, random);
        bytes += text.len();
        all.insert((text.len(), text));
    }
    all.into_iter().map(|(_, text)| text).collect()
}

fn change(text: &str, random: &mut Random) -> String {
    let mut letters: Vec<char> = text.chars().collect();
    let places: Vec<_> = (0..letters.len()).filter(|&at| !letters[at].is_whitespace()).collect();
    let (Some(&at), Some(&other)) = (places.choose(random), places.choose(random)) else {
        return String::new();
    };
    let is_digit = |at: &usize| letters[*at].is_ascii_digit();
    let first = (0..=at).rev().take_while(is_digit).last().unwrap_or(at);
    let digits = first..first + (first..letters.len()).take_while(is_digit).count();
    let number = String::from_iter(&letters[digits.clone()]).parse::<i64>().ok();
    match (random.random_range(0..6), number) {
        (0 | 1, Some(number)) => {
            let near = [number - 1, number.saturating_add(1), number.saturating_mul(2), 0];
            let number = near.choose(random).expect("there are some").to_string();
            letters.splice(digits, number.chars());
        }
        (0 | 2, _) => letters[at] = letters[other],
        (3, _) => letters.swap(at, other),
        _ => letters[at] = random.random_range('!'..='~'),
    }
    String::from_iter(letters)
}
