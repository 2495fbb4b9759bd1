//! From signs as they were written to a board, with errors that point at the cell.

use super::Names;
use super::sheet::{Sheet, Sign};
use crate::Square;
use crate::rush_hour::{Board, Orientation, Rules, Vehicle};
use crate::text::{ParseError, Place};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cell {
    Empty,
    Wall,
    Vehicle(u8),
}

/// One cell of a vehicle.
struct Part {
    id: u8,
    square: Square,
    place: Place,
}

/// The board that a sheet shows, if `red` is the red car.
pub(super) fn board(rules: Rules, sheet: &Sheet, red: Sign) -> Result<Board, ParseError> {
    let key = Key::new(sheet, red)?;
    let (mut walls, mut parts) = (Vec::new(), Vec::with_capacity(sheet.side * sheet.side));
    for (square, sign, place) in sheet.cells() {
        match key.meaning(sign).map_err(|message| ParseError::new(place, message))? {
            Cell::Empty => {}
            Cell::Wall => walls.push(square),
            Cell::Vehicle(id) => parts.push(Part { id, square, place }),
        }
    }
    parts.sort_by_key(|part| part.id);
    let by_vehicle = parts.chunk_by(|a, b| a.id == b.id);
    let vehicles: Vec<_> =
        by_vehicle.map(|parts| vehicle(key.names, parts)).collect::<Result<_, _>>()?;
    // Cells cannot overlap, so only the red car can still be wrong.
    let mut board = Board::new(rules, vehicles, walls)
        .map_err(|reason| super::red_car::explain(rules, sheet, red, &reason.to_string()))?;
    board.names = key.names;
    Ok(board)
}

/// What each sign of one sheet means.
struct Key {
    names: Names,
    red: Sign,
    is_lettered: bool,
    has_capitals: bool,
    has_blanks: bool,
    /// Whether 0 is a vehicle.
    is_from_zero: bool,
    /// Whether a small `o` or `x`, which is no vehicle in a board string, is one here.
    has_vehicle_o: bool,
    has_vehicle_x: bool,
}

impl Key {
    fn new(sheet: &Sheet, red: Sign) -> Result<Self, ParseError> {
        let (is_lettered, has_capitals) = (sheet.is_lettered(), sheet.has_capitals());
        let has_blanks = sheet.has(Sign::Blank);
        let is_from_zero = red == Sign::Number(0) || (has_blanks && sheet.has(Sign::Number(0)));
        let is_small = is_lettered && !has_capitals;
        let is_shaped = |letter| is_small && sheet.has_vehicle(Sign::Letter(letter));
        let has = |letter| sheet.has(Sign::Letter(letter));
        // Where the red car is not `a`, this is no board string, and dots are the only empty cells.
        let is_string = red == Sign::Letter(b'a') && !sheet.is_list;
        let has_vehicle_o = sheet.is_list || (is_shaped(b'o') && has_blanks && !is_string);
        let has_vehicle_x = sheet.is_list || red == Sign::Letter(b'x');
        // Small letters may have been capitals, if they have a vehicle's shape and could be meant.
        for (letter, is_suspect, meaning) in [
            (b'o', !has_vehicle_o && (has(b'n') || has_blanks), "empty cells"),
            (b'x', !has_vehicle_x && (has(b'w') || !is_string), "walls"),
        ] {
            if is_suspect && is_shaped(letter) {
                let message = format!(
                    "`{}` could be a vehicle or {meaning} here; write the vehicles in capitals",
                    char::from(letter)
                );
                return Err(ParseError::new(sheet.place_of(Sign::Letter(letter)), message));
            }
        }
        let first = match (is_lettered, has_capitals) {
            (true, true) => Sign::Letter(b'A'),
            (true, false) => Sign::Letter(b'a'),
            (false, _) => Sign::Number((!is_from_zero).into()),
        };
        Ok(Self {
            names: Names::new(first, red),
            red,
            is_lettered,
            has_capitals,
            has_blanks,
            is_from_zero,
            has_vehicle_o,
            has_vehicle_x,
        })
    }

    fn meaning(&self, sign: Sign) -> Result<Cell, String> {
        Ok(match sign {
            _ if sign == self.red => Cell::Vehicle(Vehicle::RED),
            Sign::Blank => Cell::Empty,
            Sign::Letter(b'o') if !self.has_vehicle_o => Cell::Empty,
            Sign::Letter(b'x') if !self.has_vehicle_x => Cell::Wall,
            Sign::Number(0) if !self.is_from_zero => Cell::Empty,
            Sign::Number(-1) if self.is_from_zero && !self.has_blanks => Cell::Empty,
            Sign::Number(-1) => Cell::Wall,
            _ => Cell::Vehicle(self.names.id(sign).ok_or_else(|| self.refusal(sign))?),
        })
    }

    fn refusal(&self, sign: Sign) -> String {
        if !self.is_lettered {
            return format!("vehicles that count from 0 go up to 254, not {sign}");
        }
        if let Sign::Number(_) = sign {
            return format!("`{sign}` is a number among letters; name all vehicles in one way");
        }
        let is_stray = matches!(sign, Sign::Letter(b'*' | b'@'))
            || (self.has_capitals && sign == Sign::Letter(b'r'));
        let hint = if is_stray {
            format!("; if it is the red car, pass --red-car '{sign}'")
        } else {
            "".into()
        };
        format!(
            "unexpected `{sign}`: a board string has `o` or `.` for empty, `x` for a wall, and \
             vehicles all in capitals or all in small letters{hint}"
        )
    }
}

fn vehicle(names: Names, parts: &[Part]) -> Result<Vehicle, ParseError> {
    let Part { id, square, .. } = parts[0];
    let is_in_row = parts.get(1).is_some_and(|second| second.square.row == square.row);
    let orientation = if is_in_row { Orientation::Horizontal } else { Orientation::Vertical };
    let vehicle = Vehicle { id, square, orientation, length: parts.len() as u8 };
    let stray = parts.iter().zip(vehicle.cells()).find(|(part, cell)| part.square != *cell);
    let (fault, place) = match stray {
        Some((part, _)) if is_connected(parts) => ("bends", part.place),
        Some((part, _)) => ("is split", part.place),
        None if parts.len() == 1 => ("has one cell, but needs 2 or 3", parts[0].place),
        None if parts.len() > 3 => ("is longer than 3 cells", parts[3].place),
        None => return Ok(vehicle),
    };
    let name = names.of(id);
    let hint = match name.as_str() {
        "O" => "; if these cells are empty, write a small o or a dot",
        "X" => "; if these cells are walls, write a small x",
        _ => "",
    };
    Err(ParseError::new(place, format!("vehicle {name} {fault}: it covers {}{hint}", list(parts))))
}

fn is_connected(parts: &[Part]) -> bool {
    let touch = |a: Square, b: Square| a.row.abs_diff(b.row) + a.column.abs_diff(b.column) == 1;
    let mut joined = vec![parts[0].square];
    while let Some(next) = parts.iter().find(|part| {
        !joined.contains(&part.square) && joined.iter().any(|&square| touch(square, part.square))
    }) {
        joined.push(next.square);
    }
    joined.len() == parts.len()
}

fn list(parts: &[Part]) -> String {
    const MOST_SHOWN: usize = 5;
    let mut names: Vec<String> =
        parts.iter().take(MOST_SHOWN).map(|part| part.square.to_string()).collect();
    if parts.len() > MOST_SHOWN {
        names.push(format!("{} more", parts.len() - MOST_SHOWN));
    }
    let last = names.pop().expect("a vehicle has a cell");
    if names.is_empty() { last } else { format!("{} and {last}", names.join(", ")) }
}
