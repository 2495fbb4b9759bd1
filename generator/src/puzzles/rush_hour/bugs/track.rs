//! One vehicle's lane, as a program with a fault has it.

use hardcase::Square;
use hardcase::rush_hour::{Board, Orientation};

use super::model::{Fault, MARGIN, PLACES, bit, lane_and_place};

/// What a program believes about one vehicle.
pub(super) struct Track {
    pub(super) id: u8,
    /// For each slot, the cells that the vehicle needs there.
    pub(super) needs: [u64; PLACES],
    /// For each slot, the cells that it keeps others out of.
    pub(super) blocks: [u64; PLACES],
    /// A bit for each slot that it may take.
    pub(super) slots: u16,
    pub(super) last_slot: u8,
}

impl Track {
    pub(super) fn new(fault: Option<Fault>, board: &Board, index: usize) -> Self {
        let (vehicle, red, side) = (board.vehicles()[index], board.red(), board.side());
        let (lane, start) = lane_and_place(&vehicle);
        let is_horizontal = vehicle.orientation == Orientation::Horizontal;
        let length = if fault == Some(Fault::TrucksAsCars) { 2 } else { vehicle.length };
        let (first, start, last) = (MARGIN, start + MARGIN, side - length + MARGIN);
        let frozen = start..=start;
        let slots = match fault {
            Some(Fault::BehindRedFrozen)
                if vehicle.cells().all(|cell| cell.column < red.square.column) =>
            {
                frozen
            }
            Some(Fault::LastVehicleFrozen) if index > 0 && index + 1 == board.vehicles().len() => {
                frozen
            }
            Some(Fault::TenthFrozen | Fault::TenthLost) if vehicle.id >= 10 => frozen,
            Some(Fault::OthersLeave) if index > 0 && is_horizontal && lane == red.square.row => {
                first..=last + length
            }
            Some(Fault::BoardTooLarge) if index > 0 => first..=last + 1,
            Some(Fault::BottomRowUnused) if !is_horizontal => first..=start.max(last - 1),
            Some(Fault::Overhang { index: which, forward }) if which == index => {
                first - u8::from(!forward)..=last + u8::from(forward)
            }
            _ => first..=last,
        };

        let (lane, side) = (lane as i8, side as i8);
        let cell = |lane: i8, along: i8| {
            let (row, column) = if is_horizontal { (lane, along) } else { (along, lane) };
            let is_on = (0..side).contains(&row) && (0..side).contains(&column);
            if is_on { bit(Square::new(row as u8, column as u8)) } else { 0 }
        };
        let mut track = Self {
            id: vehicle.id,
            needs: [0; PLACES],
            blocks: [0; PLACES],
            slots: 0,
            last_slot: *slots.end(),
        };
        for (slot, part) in slots.flat_map(|slot| (0..length).map(move |part| (slot, part))) {
            track.slots |= 1 << slot;
            let along = (slot + part) as i8 - MARGIN as i8;
            let here = cell(lane, along);
            let (needs, blocks) = match fault {
                Some(Fault::TenthLost) if vehicle.id >= 10 => (0, 0),
                Some(Fault::LastColumnUnchecked) if index == 0 && along == side - 1 => (0, here),
                Some(Fault::Unseen { index: which, cell }) if (which, cell) == (index, part) => {
                    (here, 0)
                }
                Some(Fault::Overhang { .. }) if here == 0 => {
                    let wrapped = along.rem_euclid(side);
                    let both = cell(lane, wrapped) | cell(lane + along.div_euclid(side), wrapped);
                    (both, both)
                }
                _ => (here, here),
            };
            track.needs[usize::from(slot)] |= needs;
            track.blocks[usize::from(slot)] |= blocks;
        }
        track
    }
}
