//! A survey's numbers for its states. With the standard map, a survey takes twice as long.

use crate::bugs::model::Packed;
use crate::bugs::search::spread;

const FIRST_BITS: u32 = 10;

/// Numbers states from 0 in the order of their arrival, by open addressing.
pub(super) struct Places<S> {
    states: Vec<S>,
    /// One more than a state's number, or 0 in an empty slot.
    slots: Vec<u32>,
    /// 64 less the number of bits in a slot's index.
    shift: u32,
}

impl<S> Default for Places<S> {
    fn default() -> Self {
        Self { states: Vec::new(), slots: vec![0; 1 << FIRST_BITS], shift: 64 - FIRST_BITS }
    }
}

impl<S: Packed> Places<S> {
    pub(super) fn len(&self) -> usize {
        self.states.len()
    }

    /// The slot that holds `state`, or else the empty one where it belongs.
    #[inline(always)]
    fn slot_for(&self, state: S) -> usize {
        let mut slot = (spread(state) >> self.shift) as usize;
        while self.slots[slot] != 0 && self.states[self.slots[slot] as usize - 1] != state {
            slot = (slot + 1) & (self.slots.len() - 1);
        }
        slot
    }

    pub(super) fn get(&self, state: S) -> Option<u32> {
        self.slots[self.slot_for(state)].checked_sub(1)
    }

    /// The state's number, and whether it is new.
    #[inline(always)]
    pub(super) fn insert(&mut self, state: S) -> (u32, bool) {
        let slot = self.slot_for(state);
        if let Some(number) = self.slots[slot].checked_sub(1) {
            return (number, false);
        }
        self.states.push(state);
        self.slots[slot] = self.states.len() as u32;
        // Slots are small, and each that is passed over costs a look at a state.
        if 4 * self.states.len() > self.slots.len() {
            self.grow();
        }
        (self.states.len() as u32 - 1, true)
    }

    #[cold]
    fn grow(&mut self) {
        self.slots = vec![0; 4 * self.slots.len()];
        self.shift -= 2;
        for number in 0..self.states.len() {
            let slot = self.slot_for(self.states[number]);
            self.slots[slot] = number as u32 + 1;
        }
    }
}
