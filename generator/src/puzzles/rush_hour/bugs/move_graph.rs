//! The moves of all boards of one layout, with their kinds.

use hardcase::rush_hour::{Board, Orientation, Rules, Vehicle};

use super::kinds::*;
use super::model::{RushHourModel, lane_and_place, place, shifted};
use crate::bugs::{Kinds, Model, MoveGraph, MoveKind};

/// A move as a solution makes it, which is the reverse of how the survey does.
#[derive(Clone, Copy)]
pub(super) struct Move {
    index: u8,
    by: i8,
}

/// All boards whose vehicles keep the lanes of one board, and their order in them. Only the red car
/// is put first in its row, since it could not get out otherwise.
pub(super) struct Layout {
    pub(super) rules: Rules,
    pub(super) board: Board,
    pub(super) model: RushHourModel,
    /// The depth of the boards that are wanted.
    pub(super) depth: u32,
}

pub(super) fn is_vertical(vehicle: &Vehicle) -> u8 {
    u8::from(vehicle.orientation == Orientation::Vertical)
}

impl Layout {
    fn vehicles(&self) -> impl Iterator<Item = (usize, &Vehicle)> {
        self.board.vehicles().iter().enumerate()
    }

    fn lane(&self, index: usize) -> (u8, u8) {
        let vehicle = &self.board.vehicles()[index];
        (is_vertical(vehicle), lane_and_place(vehicle).0)
    }

    /// The cells of a vehicle if it were moved so far: none if that is off the board.
    fn cells(&self, state: u128, index: usize, by: i8) -> u64 {
        self.model.cells_at(index, place(state, index) as i8 + by)
    }

    /// The vehicle of the same lane that a step in `direction` would run into.
    fn next_in_lane(&self, state: u128, index: usize, direction: i8) -> Option<usize> {
        let touches =
            |other| self.cells(state, index, direction) & self.cells(state, other, 0) != 0;
        (0..self.board.vehicles().len())
            .find(|&other| other != index && self.lane(other) == self.lane(index) && touches(other))
    }

    /// Adds the solved states in which the vehicles from `index` on avoid `taken`, until `work` runs out.
    pub(super) fn add_solved(
        &self,
        state: u128,
        index: usize,
        taken: u64,
        solved: &mut Vec<u128>,
        work: &mut usize,
    ) {
        let Some(vehicle) = self.board.vehicles().get(index) else { return solved.push(state) };
        let start = self.model.start();
        let last = self.rules.side() - vehicle.length;
        for to in if index == 0 { last } else { 0 }..=last {
            let by = to as i8 - place(state, index) as i8;
            let cells = self.cells(state, index, by);
            let keeps_order = |other| {
                self.lane(other) != self.lane(index)
                    || (place(state, other) < to) == (place(start, other) < place(start, index))
            };
            if *work > 0 && cells & taken == 0 && (1..index).all(keeps_order) {
                *work -= 1;
                self.add_solved(shifted(state, index, by), index + 1, taken | cells, solved, work);
            }
        }
    }

    pub(super) fn board_at(&self, state: u128) -> Board {
        let moved = |(index, vehicle): (usize, &Vehicle)| {
            vehicle.shifted(place(state, index) as i8 - place(self.model.start(), index) as i8)
        };
        let vehicles = self.vehicles().filter_map(moved).collect();
        Board::new(self.rules, vehicles, self.board.walls().to_vec())
            .expect("legal moves keep a board valid")
    }

    /// Adds what follows from a board's needs taken together.
    pub(super) fn describe(&self, state: u128, needs: &mut Kinds) {
        let mut movers = 0;
        for (_, vehicle) in self.vehicles().skip(1) {
            let [back, forth] = [0, 1].map(|forward| {
                needs.contains(BY_ID.of([is_vertical(vehicle), forward, vehicle.id]))
            });
            movers += u8::from(back || forth);
            let (vertical, truck, lane) =
                (is_vertical(vehicle), vehicle.length - 2, lane_and_place(vehicle).0);
            for forward in [0, 1] {
                let is_crossed = |&stretch: &u8| {
                    needs.contains(ALONG_LANE.of([vertical, forward, truck, lane, stretch]))
                };
                let stretches = (0..6).filter(is_crossed).count() as u8;
                if stretches > 1 {
                    needs.insert(TRAVEL.of([vertical, forward, truck, stretches]));
                }
            }
            if back && forth {
                needs.insert(THERE_AND_BACK.of([is_vertical(vehicle), vehicle.length - 2]));
            }
        }
        needs.insert(MOVERS.of([movers]));
        needs.insert(RED_START.of([place(state, 0)]));
    }
}

impl MoveGraph for Layout {
    type State = u128;
    type Move = Move;

    #[inline(always)]
    fn moves(&self, state: u128, mut visit: impl FnMut(Move, u128)) {
        self.model.detailed_moves(state, |index, by, next| {
            visit(Move { index: index as u8, by: -by }, next)
        });
    }

    fn kinds(
        &self,
        after: u128,
        Move { index, by }: Move,
        depth: u32,
        mut visit: impl FnMut(MoveKind),
    ) {
        let index = usize::from(index);
        let before = shifted(after, index, -by);
        let (forward, is_opening) = (u8::from(by > 0), depth + 1 == self.depth);
        if index == 0 {
            visit(RED.of([forward, place(before, 0), u8::from(self.model.blockers(before) > 0)]));
            if is_opening {
                visit(RED_OPENING.of([forward]));
            }
            return;
        }
        let vehicle = &self.board.vehicles()[index];
        let ((vertical, lane), truck) = (self.lane(index), vehicle.length - 2);
        let ends = [place(before, index), place(after, index)];
        for stretch in ends[0].min(ends[1])..ends[0].max(ends[1]) {
            visit(ALONG_LANE.of([vertical, forward, truck, lane, stretch]));
        }
        visit(BY_ID.of([vertical, forward, vehicle.id]));
        visit(BY_CELLS.of([vertical, forward, by.unsigned_abs()]));
        let mut visit_if = |applies, kind| {
            if applies {
                visit(kind);
            }
        };
        let sort = [vertical, forward, truck];
        visit_if(true, BY_SORT.of(sort));
        visit_if(self.lane(index) == self.lane(0), IN_RED_ROW.of([]));
        visit_if(is_opening, OPENING.of(sort));
        visit_if(
            self.model.blockers(after) == 0 && self.model.blockers(before) > 0,
            FREEING.of(sort),
        );
        visit_if(self.next_in_lane(after, index, by.signum()).is_some(), CLOSING_UP.of(sort));
        visit_if(self.lane(index) == self.lane(0), BEHIND_RED.of([forward]));
        visit_if(index + 1 == self.board.vehicles().len(), HIGHEST_ID.of([vehicle.id]));
    }

    fn shortcuts(&self, state: u128, mut visit: impl FnMut(MoveKind, u32, u128)) {
        let occupied = self.model.occupied(state);
        let is_free = |index, by| {
            let cells = self.cells(state, index, by);
            cells != 0 && cells & occupied & !self.cells(state, index, 0) == 0
        };
        for (index, vehicle) in self.vehicles() {
            for direction in [-1, 1] {
                let (vertical, forward, red) =
                    (is_vertical(vehicle), u8::from(direction < 0), u8::from(index == 0));
                if is_free(index, direction) {
                    if is_free(index, 2 * direction) {
                        visit(
                            DOUBLE_STEP.of([vertical, forward, red]),
                            1,
                            shifted(state, index, 2 * direction),
                        );
                    }
                } else if let Some(other) = self.next_in_lane(state, index, direction) {
                    if is_free(other, direction) {
                        visit(
                            SHOVE.of([vertical, forward]),
                            1,
                            shifted(shifted(state, index, direction), other, direction),
                        );
                    }
                } else {
                    let by = direction * (vehicle.length as i8 + 1);
                    if is_free(index, by) {
                        visit(HOP.of([vertical, forward, red]), 1, shifted(state, index, by));
                    }
                }
            }
        }
    }
}
