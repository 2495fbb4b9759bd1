//! The relaxed puzzle of one axis, for four pieces that can be told apart.
//!
//! A *placement* is the line of each piece, three bits apiece. Its moves are a shadow's: one line, or
//! two if another piece is on the line between. Once it is settled which piece ends where, the
//! rows and the columns must agree on that, which makes their sum a far stronger bound.

pub(super) const PIECES: usize = 4;
pub(super) const PLACEMENTS: usize = 1 << (3 * PIECES);
/// Tables stop here, and hold one more for every greater distance.
pub(super) const DEEPEST: u8 = 12;

/// The distance from every placement to one goal.
pub(super) type Table = [u8; PLACEMENTS];
/// A bit for each placement.
type Set = [u64; PLACEMENTS / 64];

/// By piece: the placements where it can go one line further, and where it can go two.
static CAN_ADVANCE: [[Set; 2]; PIECES] = {
    let mut sets = [[[0; PLACEMENTS / 64]; 2]; PIECES];
    let mut at = 0;
    while at < PIECES * PLACEMENTS {
        let (piece, placement) = (at / PLACEMENTS, at % PLACEMENTS);
        let next = (placement >> (3 * piece) & 7) + 1;
        let is_held = placement & 7 == next
            || placement >> 3 & 7 == next
            || placement >> 6 & 7 == next
            || placement >> 9 == next;
        sets[piece][0][placement / 64] |= ((next < 8) as u64) << (placement % 64);
        sets[piece][1][placement / 64] |= ((next < 7 && is_held) as u64) << (placement % 64);
        at += 1;
    }
    sets
};

/// By byte: its bits, each in a byte of its own.
const A_BYTE_EACH: [u64; 256] = {
    let (mut table, mut byte) = ([0; 256], 1);
    while byte < 256 {
        table[byte] = table[byte / 2] << 8 | byte as u64 & 1;
        byte += 1;
    }
    table
};

/// A table for each goal that has been asked for. Goals list their lines in order.
#[derive(Debug)]
pub(super) struct Tables(Vec<Option<Box<Table>>>);

impl Tables {
    pub(super) fn new() -> Self {
        Self(vec![None; PLACEMENTS])
    }

    #[inline]
    pub(super) fn get(&mut self, goals: [usize; 2]) -> [&Table; 2] {
        for goal in goals {
            self.0[goal].get_or_insert_with(|| build(goal));
        }
        goals.map(|goal| self.0[goal].as_deref().expect("it was just built"))
    }
}

/// Breadth-first search from the goal, 64 placements to a word. Every move can be undone.
#[cold]
fn build(goal: usize) -> Box<Table> {
    let (mut seen, mut reached): (Set, Set) = ([0; PLACEMENTS / 64], [0; PLACEMENTS / 64]);
    reached[goal / 64] = 1 << (goal % 64);
    // By binary digit: the placements whose distance has it.
    let mut digits: [Set; 4] = [[0; PLACEMENTS / 64]; 4];
    let mut record = |placements: &Set, distance: u8| {
        for (_, set) in digits.iter_mut().enumerate().filter(|(at, _)| distance >> at & 1 == 1) {
            set.iter_mut().zip(placements).for_each(|(word, more)| *word |= more);
        }
    };
    for distance in 0..=DEEPEST {
        let rim: Set = std::array::from_fn(|word| reached[word] & !seen[word]);
        seen = reached;
        record(&rim, distance);
        spread::<0>(&rim, &mut reached);
        spread::<1>(&rim, &mut reached);
        spread::<2>(&rim, &mut reached);
        spread::<3>(&rim, &mut reached);
    }
    record(&seen.map(|word| !word), DEEPEST + 1);
    table_of(&digits)
}

/// Puts the digits together, eight placements at a time.
fn table_of(digits: &[Set; 4]) -> Box<Table> {
    let mut table = Box::new([0; PLACEMENTS]);
    for (word, placements) in table.chunks_exact_mut(64).enumerate() {
        let bytes = digits.each_ref().map(|set| set[word].to_le_bytes());
        for (byte, eight) in placements.chunks_exact_mut(8).enumerate() {
            let digit = |at: usize| A_BYTE_EACH[usize::from(bytes[at][byte])] << at;
            eight.copy_from_slice(&(0..4).map(digit).sum::<u64>().to_le_bytes());
        }
    }
    table
}

/// Adds to `reached` what one move of this piece reaches.
#[inline(always)]
fn spread<const PIECE: usize>(rim: &Set, reached: &mut Set) {
    spread_by(rim, &CAN_ADVANCE[PIECE][0], 1 << (3 * PIECE), reached);
    spread_by(rim, &CAN_ADVANCE[PIECE][1], 2 << (3 * PIECE), reached);
}

/// Adds to `reached` what one kind of move, which adds `stride` to a placement, or its undoing reaches.
#[inline(always)]
fn spread_by(rim: &Set, can_advance: &Set, stride: usize, reached: &mut Set) {
    if stride < 64 {
        for word in 0..rim.len() {
            reached[word] |=
                (rim[word] & can_advance[word]) << stride | rim[word] >> stride & can_advance[word];
        }
    } else {
        let words = stride / 64;
        for word in words..rim.len() {
            reached[word] |= rim[word - words] & can_advance[word - words];
        }
        for word in words..rim.len() {
            reached[word - words] |= rim[word] & can_advance[word - words];
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines_of(placement: usize) -> [usize; PIECES] {
        std::array::from_fn(|piece| placement >> (3 * piece) & 7)
    }

    fn plain_table(goal: usize) -> Table {
        let mut table = [DEEPEST + 1; PLACEMENTS];
        table[goal] = 0;
        let mut queue = std::collections::VecDeque::from([goal]);
        while let Some(placement) = queue.pop_front() {
            let lines = lines_of(placement);
            for (piece, line) in lines.into_iter().enumerate() {
                for to in (0..8).filter(|to| line.abs_diff(*to) <= 2) {
                    let next = placement ^ (line ^ to) << (3 * piece);
                    let is_move = line.abs_diff(to) < 2 || lines.contains(&line.midpoint(to));
                    if is_move && table[next] > table[placement] + 1 {
                        table[next] = table[placement] + 1;
                        queue.push_back(next);
                    }
                }
            }
        }
        table
    }

    #[test]
    fn every_table_is_that_of_a_plain_search() {
        for goal in (0..PLACEMENTS).filter(|&goal| lines_of(goal).is_sorted()) {
            assert!(*build(goal) == plain_table(goal), "goal {:?}", lines_of(goal));
        }
    }
}
