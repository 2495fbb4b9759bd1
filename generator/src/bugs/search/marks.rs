//! A search's set of states. Grading spends most of its time here, and with the standard set it takes twice as long.

use crate::bugs::model::Packed;

const FIRST_BITS: u32 = 8;
/// A larger table costs more to clear than to grow again.
const MOST_BITS_KEPT: u32 = 15;

/// A hash of a state, whose high bits are the good ones.
#[inline(always)]
pub(in crate::bugs) fn spread<S: Packed>(state: S) -> u64 {
    let wide: u128 = state.into();
    let folded = wide as u64 ^ ((wide >> 64) as u64).wrapping_mul(0xD6E8_FEB8_6659_FD93);
    (folded ^ folded >> 21).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

/// A set of states, by open addressing.
pub(super) struct Marks<S> {
    slots: Vec<S>,
    /// 64 less the number of bits in a slot's index.
    shift: u32,
    len: usize,
}

impl<S: Packed> Default for Marks<S> {
    fn default() -> Self {
        Self::with_bits(FIRST_BITS)
    }
}

impl<S: Packed> Marks<S> {
    fn with_bits(bits: u32) -> Self {
        Self { slots: vec![S::NONE; 1 << bits], shift: 64 - bits, len: 0 }
    }

    /// Keeps room for as many states as it held, up to a point, since the next case is often alike.
    pub(super) fn clear(&mut self) {
        if self.len == 0 {
            return;
        }
        let bits = ((4 * self.len).ilog2() + 1).clamp(FIRST_BITS, MOST_BITS_KEPT);
        self.slots.clear();
        self.slots.resize(1 << bits, S::NONE);
        (self.shift, self.len) = (64 - bits, 0);
    }

    /// The slot that holds `state`, or else the empty one where it belongs.
    #[inline(always)]
    fn slot_for(&self, state: S) -> usize {
        let mut slot = (spread(state) >> self.shift) as usize;
        while self.slots[slot] != state && self.slots[slot] != S::NONE {
            slot = (slot + 1) & (self.slots.len() - 1);
        }
        slot
    }

    #[inline(always)]
    pub(super) fn contains(&self, state: S) -> bool {
        self.slots[self.slot_for(state)] == state
    }

    /// Adds a state, and says whether it is new.
    #[inline(always)]
    pub(super) fn insert(&mut self, state: S) -> bool {
        let slot = self.slot_for(state);
        if self.slots[slot] == state {
            return false;
        }
        self.slots[slot] = state;
        self.len += 1;
        if 2 * self.len > self.slots.len() {
            self.grow();
        }
        true
    }

    /// The states, in an order that depends on earlier cases.
    pub(super) fn iter(&self) -> impl Iterator<Item = S> {
        self.slots.iter().copied().filter(|&state| state != S::NONE)
    }

    #[cold]
    fn grow(&mut self) {
        let mut larger = Self::with_bits(66 - self.shift);
        self.iter().for_each(|state| _ = larger.insert(state));
        *self = larger;
    }
}
