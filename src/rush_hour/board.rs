//! Vehicles, boards and moves, and what makes a board valid.

use std::fmt::{self, Display};

use super::Rules;
use super::text::Names;
use crate::{Invalid, Square};

/// The way that a vehicle lies, and so moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Orientation {
    /// Along a row.
    Horizontal,
    /// Along a column.
    Vertical,
}

/// A vehicle, as given to [`Board::new`], which checks it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Vehicle {
    /// Its number in the input, from 1.
    pub id: u8,
    /// Its top or leftmost cell.
    pub square: Square,
    /// The way that it lies.
    pub orientation: Orientation,
    /// 2 for a car, 3 for a truck.
    pub length: u8,
}

impl std::hash::Hash for Vehicle {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        state.write(&[self.id, self.square.row, self.square.column, self.length]);
    }
}

impl Vehicle {
    /// The id of the red car.
    pub const RED: u8 = 1;

    /// The cells that it covers, from the top or left.
    pub fn cells(self) -> impl Iterator<Item = Square> {
        let Square { row, column } = self.square;
        (0..self.length).map(move |along| match self.orientation {
            Orientation::Horizontal => Square::new(row, column.saturating_add(along)),
            Orientation::Vertical => Square::new(row.saturating_add(along), column),
        })
    }

    /// The vehicle so many cells to the right or down, unless that is past the top or left edge.
    pub fn shifted(mut self, by: i8) -> Option<Self> {
        let along = match self.orientation {
            Orientation::Horizontal => &mut self.square.column,
            Orientation::Vertical => &mut self.square.row,
        };
        *along = along.checked_add_signed(by)?;
        Some(self)
    }
}

/// A well-formed board. It may have more vehicles or walls than a judge may set.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Board {
    side: u8,
    vehicles: Vec<Vehicle>,
    walls: Vec<Square>,
    pub(super) names: Names,
}

impl Board {
    /// # Errors
    /// If a vehicle has a bad length or shares its id, anything overlaps or is off the board, or
    /// the red car is not a car that lies along the exit row.
    pub fn new(
        rules: Rules,
        mut vehicles: Vec<Vehicle>,
        mut walls: Vec<Square>,
    ) -> Result<Self, Invalid> {
        vehicles.sort_unstable();
        walls.sort_unstable();
        if let Some(pair) = vehicles.windows(2).find(|pair| pair[0].id == pair[1].id) {
            return Err(Invalid::new(format!("two vehicles have the id {}", pair[0].id)));
        }
        if let Some(odd) =
            vehicles.iter().find(|vehicle| vehicle.id == 0 || !(2..=3).contains(&vehicle.length))
        {
            return Err(Invalid::new(format!(
                "vehicle {} has length {}, but ids start at 1 and lengths are 2 or 3",
                odd.id, odd.length
            )));
        }
        let mut covered = [[false; 8]; 8];
        for cell in vehicles.iter().flat_map(|vehicle| vehicle.cells()).chain(walls.iter().copied())
        {
            if !cell.is_on(rules.side()) {
                return Err(Invalid::new(format!("{cell} is off the board")));
            }
            if std::mem::replace(
                &mut covered[usize::from(cell.row)][usize::from(cell.column)],
                true,
            ) {
                return Err(Invalid::new(format!("{cell} is covered twice")));
            }
        }
        check_red(rules, vehicles.first())?;
        Ok(Self { side: rules.side(), vehicles, walls, names: Names::default() })
    }

    /// The number of rows, and of columns.
    pub const fn side(&self) -> u8 {
        self.side
    }

    /// The vehicles in the order of their ids, so the red car first.
    pub fn vehicles(&self) -> &[Vehicle] {
        &self.vehicles
    }

    /// The red car.
    pub fn red(&self) -> Vehicle {
        self.vehicles[0]
    }

    /// What the text that the board was read from calls the vehicle with this id, such as `K`.
    /// Boards that differ only in such names are equal.
    pub fn name_of(&self, id: u8) -> String {
        self.names.of(id)
    }

    /// The cells that never move, row by row.
    pub fn walls(&self) -> &[Square] {
        &self.walls
    }

    /// The board with the vehicle at `index` put elsewhere. Inside the plain searches the red
    /// car may hang over the edge.
    pub(super) fn with_vehicle(&self, index: usize, vehicle: Vehicle) -> Self {
        let mut board = self.clone();
        board.vehicles[index] = vehicle;
        board
    }

    /// The board with all but the red car numbered in reading order.
    pub(super) fn renumbered(&self) -> Self {
        let mut board = self.clone();
        board.names = Names::default();
        board.vehicles[1..].sort_unstable_by_key(|vehicle| vehicle.square);
        for (id, vehicle) in (1..).zip(&mut board.vehicles) {
            vehicle.id = id;
        }
        board
    }
}

fn check_red(rules: Rules, first: Option<&Vehicle>) -> Result<(), Invalid> {
    let Some(red) = first.filter(|vehicle| vehicle.id == Vehicle::RED) else {
        return Err(Invalid::new("this board has no red car (vehicle 1, or A in a board string)"));
    };
    let (row, exit_row) = (red.square.row + 1, rules.exit_row() + 1);
    let fault = if red.length != 2 {
        format!("the red car has length {}, but must have length 2", red.length)
    } else if red.orientation == Orientation::Vertical {
        format!("the red car stands in a column, but must lie along row {exit_row}")
    } else if row != exit_row {
        format!("the red car lies in row {row}, but the exit is in row {exit_row}")
    } else {
        return Ok(());
    };
    Err(Invalid::new(fault))
}

/// A step or a slide. It is shown as the id and the signed distance, such as `3-1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
pub struct Move {
    /// The id of the vehicle.
    pub vehicle: u8,
    /// How many cells it moves. Right and down are positive.
    pub by: i8,
}

impl Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{:+}", self.vehicle, self.by)
    }
}
