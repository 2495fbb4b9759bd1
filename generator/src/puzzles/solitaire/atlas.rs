//! Which of Solitaire's censuses are built in.

use hardcase::solitaire::census::SolitaireCensus;
use hardcase::solitaire::{Rules, Solitaire};

use crate::puzzles::built_in::Countable;

impl Countable for Solitaire {
    type Census = SolitaireCensus;

    const ATLAS: &'static [u8] = include_bytes!("../../../atlas/solitaire.atlas");

    fn atlas_entries() -> Vec<Rules> {
        let on_side = |side| (1..=4).filter_map(move |pieces| Rules::new(side, pieces).ok());
        (2..=8).flat_map(on_side).collect()
    }
}
