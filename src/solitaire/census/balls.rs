//! Counting the positions near one, on boards of any size.

use super::bit_set;
use super::graph::Rays;
use crate::engine::raw::{Bare, Sweep};
use crate::solitaire::{Position, Rules};
use crate::{MemoryCap, OverBudget};

/// Measures balls, which are what a plain search from one end has to store.
#[derive(Debug)]
pub struct Balls {
    rules: Rules,
    rays: Rays,
    sweep: Sweep,
}

impl Balls {
    /// A counter whose searches each stay under `memory`.
    pub fn new(rules: Rules, memory: MemoryCap) -> Self {
        Self { rules, rays: Rays::new(rules.side().into()), sweep: Sweep::new(memory) }
    }

    /// How many positions are at most `radius` moves from `centre`.
    ///
    /// # Errors
    /// If they would pass the memory cap.
    ///
    /// # Panics
    /// If the position was made under other rules.
    pub fn size(&mut self, centre: &Position, radius: u32) -> Result<u64, OverBudget> {
        let graph = Bare(|position, out: &mut Vec<u8>| {
            for four in self.rays.moves(u64::from_le_bytes(position)) {
                out.extend_from_slice(four.map(u64::to_le_bytes).as_flattened());
            }
        });
        let centre = bit_set(self.rules, centre).to_le_bytes();
        self.sweep.count(&graph, &centre, radius).map_err(|_| OverBudget)
    }
}
