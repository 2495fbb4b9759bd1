//! One part of a large set, in whichever form is smallest.

use super::keys::{Bits, Keys, Set};
use crate::engine::search::StateTable;

/// How many keys are fetched from memory together.
const TOUCHED: usize = 64;

/// A set of keys. Of a key of one word it keeps the low bits, since the others chose the shard.
#[derive(Debug)]
pub(super) struct Shard {
    low_bits: u32,
    form: Form,
}

#[derive(Debug)]
enum Form {
    Bits(Bits),
    Halves(Keys<u32>),
    Words(Keys<u64>),
    Wide(Box<StateTable>, usize),
}

impl Shard {
    pub(super) fn new(words: usize, low_bits: u32) -> Self {
        let form = match (words, low_bits) {
            (1, ..=32) => Form::Halves(Keys::tight()),
            (1, _) => Form::Words(Keys::tight()),
            _ => Form::Wide(Box::new(StateTable::new(words * 8)), words),
        };
        Self { low_bits, form }
    }

    pub(super) fn bytes(&self) -> u64 {
        match &self.form {
            Form::Bits(bits) => bits.bytes(),
            Form::Halves(table) => table.bytes(),
            Form::Words(table) => table.bytes(),
            Form::Wide(table, _) => table.bytes(),
        }
    }

    /// Inserts keys, moves the new ones to the front, and says how many words those take.
    pub(super) fn sift(&mut self, keys: &mut [u64]) -> usize {
        let low = (1 << self.low_bits) - 1;
        self.switch_to_bits(keys.len());
        match &mut self.form {
            Form::Bits(bits) => sift(bits, keys, low),
            Form::Halves(table) => sift(table, keys, low),
            Form::Words(table) => sift(table, keys, low),
            Form::Wide(table, words) => {
                let known = table.states().len();
                table.insert_all(bytemuck::cast_slice(keys), &mut Vec::new());
                let fresh = &table.states()[known..];
                bytemuck::cast_slice_mut(keys)[..fresh.len()].copy_from_slice(fresh);
                debug_assert!(fresh.len().is_multiple_of(*words * 8));
                fresh.len() / 8
            }
        }
    }

    pub(super) fn contains(&self, key: &[u64]) -> bool {
        let low = key[0] & ((1 << self.low_bits) - 1);
        match &self.form {
            Form::Bits(bits) => bits.contains(low),
            Form::Halves(table) => table.contains(low),
            Form::Words(table) => table.contains(low),
            Form::Wide(table, _) => table.find(bytemuck::cast_slice(key)).is_some(),
        }
    }

    /// What it keeps of each key.
    pub(super) fn list(&self) -> Vec<u64> {
        let mut keys = Vec::new();
        match &self.form {
            Form::Bits(bits) => bits.list(&mut keys),
            Form::Halves(table) => table.list(&mut keys),
            Form::Words(table) => table.list(&mut keys),
            Form::Wide(table, _) => {
                let (words, _) = table.states().as_chunks();
                keys.extend(words.iter().map(|&word| u64::from_ne_bytes(word)));
            }
        }
        keys
    }

    /// Takes a bit for each possible key, rather than grow a table to that size.
    fn switch_to_bits(&mut self, more: usize) {
        let Form::Halves(table) = &self.form else { return };
        if table.lacks_room_for(more) && table.bytes() * 2 >= (1 << self.low_bits) / 8 {
            let mut bits = Bits::new(self.low_bits);
            for key in self.list() {
                bits.insert(key);
            }
            self.form = Form::Bits(bits);
        }
    }
}

fn sift(table: &mut impl Set, keys: &mut [u64], low: u64) -> usize {
    let mut count = 0;
    for start in (0..keys.len()).step_by(TOUCHED) {
        let group = start..keys.len().min(start + TOUCHED);
        table.reserve(group.len());
        let touch = |all, key: &u64| all | table.touch(key & low);
        std::hint::black_box(keys[group.clone()].iter().fold(0, touch));
        for place in group {
            let key = keys[place];
            keys[count] = key;
            count += usize::from(table.insert(key & low));
        }
    }
    count
}
