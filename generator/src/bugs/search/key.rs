//! Ways to pack a state's fields into a key under which two different states can collide.

/// How a program builds its key. Fields are known by their places.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Key {
    /// One field is left out.
    Without(usize),
    /// One field keeps only so many low bits.
    Narrow(usize, u32),
    /// Every field keeps only so many low bits.
    AllNarrow(u32),
    /// Only so many fields fit in the word.
    Leading(usize),
    /// The fields are the digits of a number in this base, which some of them reach.
    Base(u64),
    /// A field and the next are added.
    Sum(usize),
    /// A field and the next are combined by exclusive or.
    Xor(usize),
    /// The fields are sorted, though their order matters.
    Sorted,
    /// The fields are written in decimal with nothing between them.
    Digits,
}

/// Adds a number to a hash that stands for a list of numbers.
#[inline]
pub(in crate::bugs) fn mixed(hash: u64, number: u64) -> u64 {
    let product = u128::from(hash ^ number ^ 0xA076_1D64_78BD_642F) * 0x9E37_79B9_7F4A_7C15;
    product as u64 ^ (product >> 64) as u64
}

impl Key {
    /// A number that is the same for two states if their keys are. It spoils `fields`.
    pub(super) fn of(self, fields: &mut Vec<u8>) -> u64 {
        let low = |bits: u32| (1 << bits) - 1;
        let count = fields.len();
        let mut hash = 0;
        match self {
            Self::Without(place) if place < count => fields[place] = 0,
            Self::Narrow(place, bits) if place < count => fields[place] &= low(bits),
            Self::AllNarrow(bits) => fields.iter_mut().for_each(|field| *field &= low(bits)),
            Self::Leading(most) => fields.truncate(most),
            Self::Base(base) => {
                // The carries are made here, since the whole number may not fit a word.
                for field in fields.iter_mut().rev() {
                    hash += u64::from(*field);
                    (*field, hash) = ((hash % base) as u8, hash / base);
                }
            }
            Self::Sum(place) if place + 1 < count => {
                hash = u64::from(fields.remove(place)) + u64::from(fields.remove(place));
            }
            Self::Xor(place) if place + 1 < count => {
                hash = u64::from(fields.remove(place) ^ fields.remove(place));
            }
            Self::Sorted => fields.sort_unstable(),
            Self::Digits => {
                for place in 0..count {
                    let field = fields[place];
                    let units = [100, 10, 1].into_iter().filter(|&unit| field >= unit || unit == 1);
                    fields.extend(units.map(|unit| field / unit % 10));
                }
                fields.drain(..count);
            }
            // This case has fewer fields than others.
            Self::Without(_) | Self::Narrow(..) | Self::Sum(_) | Self::Xor(_) => {}
        }
        let word = |chunk: &[u8]| chunk.iter().fold(1, |word, &field| word << 8 | u64::from(field));
        // The top bit is dropped so that the result is never the empty slot's value.
        fields.chunks(7).map(word).fold(mixed(0, hash), mixed) >> 1
    }
}

#[cfg(test)]
mod tests {
    use super::Key::*;

    #[test]
    fn each_key_confuses_its_own_states_and_no_others() {
        let apart: [&[u8]; 2] = [&[3, 2, 7], &[5, 1, 4]];
        for (key, alike) in [
            (Without(1), [[1, 2, 3], [1, 9, 3]]),
            (Narrow(2, 3), [[1, 2, 3], [1, 2, 11]]),
            (AllNarrow(2), [[1, 2, 3], [5, 6, 7]]),
            (Leading(2), [[1, 2, 3], [1, 2, 4]]),
            (Base(7), [[1, 2, 7], [1, 3, 0]]),
            (Sum(0), [[1, 4, 3], [2, 3, 3]]),
            (Xor(1), [[1, 5, 5], [1, 2, 2]]),
            (Sorted, [[1, 2, 3], [3, 1, 2]]),
            (Digits, [[1, 11, 0], [11, 1, 0]]),
        ] {
            let of = |fields: &[u8]| key.of(&mut fields.to_vec());
            assert_eq!(of(&alike[0]), of(&alike[1]), "{key:?}");
            assert_ne!(of(apart[0]), of(apart[1]), "{key:?}");
        }
    }
}
