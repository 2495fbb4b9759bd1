//! A case of an own puzzle. Two are the same if their texts are.

use std::cmp::Ordering;
use std::hash::Hasher;
use std::sync::OnceLock;

use hardcase::engine::raw::{Instance, Quantities, Rulebook};
use hardcase::engine::{Input, ParseError};

use crate::problem::{Case, Content};

pub(super) struct OwnCase {
    pub(super) instance: Instance,
    pub(super) quantities: Quantities,
    /// Written when it is first wanted, since `solve` never wants it.
    text: OnceLock<String>,
}

impl OwnCase {
    pub(super) fn read(rulebook: &dyn Rulebook, input: &mut Input<'_>) -> Result<Self, ParseError> {
        let instance = rulebook.read(input)?;
        Ok(Self { instance, quantities: input.take_quantities(), text: OnceLock::new() })
    }

    /// The case of a text that holds just one.
    pub(super) fn from_text(rulebook: &dyn Rulebook, text: &str) -> Option<Self> {
        let mut input = Input::from_text(text);
        let case = Self::read(rulebook, &mut input).ok()?;
        input.at_end().ok()?.then_some(case)
    }

    pub(super) fn of(case: &Case) -> &Self {
        case.content()
    }

    fn text(&self) -> &str {
        self.text.get_or_init(|| self.instance.text())
    }
}

impl Content for OwnCase {
    fn write(&self, out: &mut String) {
        *out += self.text();
    }

    /// Rules read words, however they are spread over lines.
    fn line(&self) -> Option<String> {
        Some(self.text().lines().collect::<Vec<_>>().join(" "))
    }

    fn compare(&self, other: &Case) -> Ordering {
        self.text().cmp(Self::of(other).text())
    }

    fn hash(&self, hasher: &mut dyn Hasher) {
        hasher.write(self.text().as_bytes());
    }
}
