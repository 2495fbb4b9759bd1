//! Two sets of numbers: a bit for each possible one, and a hash table.

use crate::engine::search::words::mix;

/// What both sets do.
pub(super) trait Set {
    /// Makes room for so many calls of `insert`.
    fn reserve(&mut self, more: usize);

    /// Says whether the key is new. That is hard to predict, so it does not branch on it.
    fn insert(&mut self, key: u64) -> bool;

    /// Reads the key's place. Many such reads wait for memory together, which inserts cannot.
    fn touch(&self, key: u64) -> u64;
}

#[derive(Debug)]
pub(super) struct Bits(Vec<u64>);

impl Bits {
    /// An empty set of numbers of so many bits.
    pub(super) fn new(bits: u32) -> Self {
        Self(vec![0; 1 << bits.saturating_sub(6)])
    }

    pub(super) fn clear(&mut self) {
        self.0.fill(0);
    }

    pub(super) fn bytes(&self) -> u64 {
        self.0.len() as u64 * 8
    }

    #[inline(always)]
    pub(super) fn contains(&self, key: u64) -> bool {
        self.0[(key / 64) as usize] >> (key % 64) & 1 == 1
    }

    pub(super) fn list(&self, keys: &mut Vec<u64>) {
        for (place, &word) in (0..).zip(&self.0) {
            let mut left = word;
            while left != 0 {
                keys.push(place * 64 + u64::from(left.trailing_zeros()));
                left &= left - 1;
            }
        }
    }
}

impl Set for Bits {
    fn reserve(&mut self, _: usize) {}

    #[inline(always)]
    fn insert(&mut self, key: u64) -> bool {
        let (word, bit) = (&mut self.0[(key / 64) as usize], 1 << (key % 64));
        let is_new = *word & bit == 0;
        *word |= bit;
        is_new
    }

    #[inline(always)]
    fn touch(&self, key: u64) -> u64 {
        self.0[(key / 64) as usize]
    }
}

/// What holds one key in a table.
pub(super) trait Slot: Copy + Default + Into<u64> {
    fn holding(key: u64) -> Self;
}

impl Slot for u32 {
    #[inline(always)]
    fn holding(key: u64) -> Self {
        key as Self
    }
}

impl Slot for u64 {
    #[inline(always)]
    fn holding(key: u64) -> Self {
        key
    }
}

/// A table with open addressing, in which zero marks an empty slot.
#[derive(Debug)]
pub(super) struct Keys<S> {
    slots: Vec<S>,
    /// 64 less the number of bits in a slot's index.
    shift: u32,
    len: usize,
    has_zero: bool,
    /// Whether this is the only table of its set, so that it may be emptier and thereby quicker.
    is_roomy: bool,
}

impl<S: Slot> Keys<S> {
    const FEWEST_SLOTS: usize = 1 << 8;
    /// A cleared table keeps no more than this, since it costs time to clear.
    const MOST_CLEARED: usize = 1 << 15;

    pub(super) fn new() -> Self {
        Self { is_roomy: true, ..Self::tight() }
    }

    pub(super) fn tight() -> Self {
        let slots = vec![S::default(); Self::FEWEST_SLOTS];
        Self { shift: 64 - slots.len().ilog2(), slots, len: 0, has_zero: false, is_roomy: false }
    }

    pub(super) fn clear(&mut self) {
        // The next use is likely to be about as large as the last.
        let count = self.slots_for(self.len).clamp(Self::FEWEST_SLOTS, Self::MOST_CLEARED);
        self.slots.clear();
        self.slots.resize(count, S::default());
        (self.shift, self.len, self.has_zero) = (64 - count.ilog2(), 0, false);
    }

    pub(super) fn bytes(&self) -> u64 {
        self.slots.len() as u64 * size_of::<S>() as u64
    }

    /// Whether so many more keys would make it grow.
    #[inline]
    pub(super) fn lacks_room_for(&self, more: usize) -> bool {
        self.least_slots(self.len + more) > self.slots.len()
    }

    #[inline(always)]
    pub(super) fn contains(&self, key: u64) -> bool {
        if key == 0 { self.has_zero } else { self.slots[self.slot_for(key)].into() != 0 }
    }

    pub(super) fn list(&self, keys: &mut Vec<u64>) {
        keys.extend(self.has_zero.then_some(0));
        keys.extend(self.slots.iter().map(|&slot| slot.into()).filter(|&key| key != 0));
    }

    #[inline]
    fn least_slots(&self, len: usize) -> usize {
        if self.is_roomy { len * 4 } else { len + len / 2 }
    }

    fn slots_for(&self, len: usize) -> usize {
        self.least_slots(len).next_power_of_two()
    }

    /// The slot that holds `key`, or else the empty one where it belongs.
    #[inline(always)]
    fn slot_for(&self, key: u64) -> usize {
        let mut slot = (mix(key) >> self.shift) as usize;
        loop {
            let held: u64 = self.slots[slot].into();
            // One test for both: the lesser is zero if the slot is empty or holds the key.
            if held.min(held ^ key) == 0 {
                return slot;
            }
            slot = (slot + 1) & (self.slots.len() - 1);
        }
    }

    #[cold]
    fn grow(&mut self, count: usize) {
        let mut old = std::mem::replace(&mut self.slots, vec![S::default(); count]);
        self.shift = 64 - count.ilog2();
        let mut full = 0;
        for place in 0..old.len() {
            let key = old[place];
            old[full] = key;
            full += usize::from(key.into() != 0);
        }
        for &key in &old[..full] {
            let slot = self.slot_for(key.into());
            self.slots[slot] = key;
        }
    }
}

impl<S: Slot> Set for Keys<S> {
    #[inline]
    fn reserve(&mut self, more: usize) {
        if self.lacks_room_for(more) {
            self.grow(self.slots_for(self.len + more));
        }
    }

    #[inline(always)]
    fn insert(&mut self, key: u64) -> bool {
        if key == 0 {
            return !std::mem::replace(&mut self.has_zero, true);
        }
        let slot = self.slot_for(key);
        let is_new = std::mem::replace(&mut self.slots[slot], S::holding(key)).into() == 0;
        self.len += usize::from(is_new);
        is_new
    }

    #[inline(always)]
    fn touch(&self, key: u64) -> u64 {
        self.slots[(mix(key) >> self.shift) as usize].into()
    }
}
