//! Simpler boards.

use hardcase::Square;
use hardcase::rush_hour::{Board, Orientation, Rules};
use rand::Rng;
use rand::seq::{IndexedMutRandom, IndexedRandom};

use crate::base::seed::Random;

/// How many random places a vehicle is offered before the change is given up.
const PLACES_TRIED: usize = 8;

pub(super) fn smaller(rules: Rules, board: &Board) -> Vec<Board> {
    let without_vehicle = (1..board.vehicles().len()).map(|index| {
        let mut vehicles = board.vehicles().to_vec();
        vehicles.remove(index);
        // Ids must run from 1 without a gap, and keep their order.
        (1..).zip(&mut vehicles).for_each(|(id, vehicle)| vehicle.id = id);
        Board::new(rules, vehicles, board.walls().to_vec())
    });
    let without_wall = (0..board.walls().len()).map(|index| {
        let mut walls = board.walls().to_vec();
        walls.remove(index);
        Board::new(rules, board.vehicles().to_vec(), walls)
    });
    without_vehicle.chain(without_wall).flatten().collect()
}

/// Puts a vehicle other than the red car somewhere else, in any shape.
pub(super) fn varied(rules: Rules, board: &Board, random: &mut Random) -> Option<Board> {
    (0..PLACES_TRIED).find_map(|_| {
        let mut vehicles = board.vehicles().to_vec();
        let vehicle = vehicles[1..].choose_mut(random)?;
        let [row, column] = [(); 2].map(|()| random.random_range(0..rules.side()));
        vehicle.square = Square::new(row, column);
        vehicle.length = random.random_range(2..=3);
        vehicle.orientation = *[Orientation::Horizontal, Orientation::Vertical].choose(random)?;
        Board::new(rules, vehicles, board.walls().to_vec()).ok()
    })
}
