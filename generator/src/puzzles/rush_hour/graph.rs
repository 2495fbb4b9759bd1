//! Rush Hour's states as bytes: how far along its lane each vehicle is, the red car first.

use hardcase::Square;
use hardcase::rush_hour::{Board, Goal, Metric, Move, Orientation, Rules, RushHour, Vehicle};

use crate::puzzles::built_in::States;

/// The kinds of a move backwards and forwards, for the red car and then for the two orientations.
const KINDS: [[&str; 2]; 3] = [["red left", "red right"], ["left", "right"], ["up", "down"]];

fn place(vehicle: &Vehicle) -> u8 {
    match vehicle.orientation {
        Orientation::Horizontal => vehicle.square.column,
        Orientation::Vertical => vehicle.square.row,
    }
}

fn placed(mut vehicle: Vehicle, place: u8) -> Vehicle {
    match vehicle.orientation {
        Orientation::Horizontal => vehicle.square.column = place,
        Orientation::Vertical => vehicle.square.row = place,
    }
    vehicle
}

/// One bit for each of these squares that is on the board.
fn mask(squares: impl Iterator<Item = Square>, side: u8) -> u64 {
    squares.filter(|square| square.is_on(side)).map(|it| 1 << (it.row * 8 + it.column)).sum()
}

/// The last place in a vehicle's lane. A red car that must leave ends wholly off the board.
fn last_place(rules: Rules, vehicle: Vehicle) -> u8 {
    let leaves = vehicle.id == Vehicle::RED && rules.goal() == Goal::Leave;
    if leaves { rules.side() } else { rules.side() - vehicle.length }
}

impl States for RushHour {
    fn start(board: &Board) -> Vec<u8> {
        board.vehicles().iter().map(place).collect()
    }

    fn fixed(board: &Board) -> Vec<u8> {
        let lanes = board.vehicles().iter().map(|&vehicle| placed(vehicle, 0));
        let lanes = lanes.flat_map(|it| {
            [it.id, it.length, it.orientation as u8, it.square.row, it.square.column]
        });
        mask(board.walls().iter().copied(), board.side())
            .to_le_bytes()
            .into_iter()
            .chain(lanes)
            .collect()
    }

    fn at(rules: Rules, board: &Board, state: &[u8]) -> Option<Board> {
        let vehicles = board.vehicles().iter().zip(state).map(|(&it, &place)| placed(it, place));
        Board::new(rules, vehicles.collect(), board.walls().to_vec()).ok()
    }

    fn moves(
        rules: Rules,
        board: &Board,
        state: &[u8],
        add: &mut dyn FnMut(Move, &'static str, &[u8]),
    ) {
        let covers = |vehicle, place| mask(placed(vehicle, place).cells(), rules.side());
        let vehicles = || board.vehicles().iter().copied().zip(state.iter().copied());
        let walls = mask(board.walls().iter().copied(), rules.side());
        let taken =
            vehicles().fold(walls, |taken, (vehicle, place)| taken | covers(vehicle, place));
        let reach = if rules.metric() == Metric::Steps { 1 } else { rules.side() as i8 };
        let mut next = state.to_vec();
        for (index, (vehicle, from)) in vehicles().enumerate().filter(|(_, it)| it.1 < rules.side())
        {
            let others = taken ^ covers(vehicle, from);
            let kinds = KINDS[if index == 0 { 0 } else { 1 + vehicle.orientation as usize }];
            for (sign, kind) in [-1, 1].into_iter().zip(kinds) {
                for by in (1..=reach).map(|cells| sign * cells) {
                    let is_free = |&to: &u8| {
                        to <= last_place(rules, vehicle) && covers(vehicle, to) & others == 0
                    };
                    let Some(to) = from.checked_add_signed(by).filter(is_free) else { break };
                    next[index] = to;
                    add(Move { vehicle: vehicle.id, by }, kind, &next);
                }
            }
            next[index] = from;
        }
    }

    /// A red car that has left never comes back.
    fn is_reversible(rules: Rules) -> bool {
        rules.goal() == Goal::Touch
    }

    fn is_solved(rules: Rules, board: &Board, state: &[u8]) -> bool {
        state[0] == last_place(rules, board.red())
    }
}
