//! Thin ice: pick up every coin and reach the exit, over ice that breaks behind you.
//!
//! `cargo run --release --example thin_ice -- generate --out tests`

use hardcase::engine::{Choices, Definition, Input, Moves, ParseError};

/// What a case fixes: a map of ice `.`, water `~`, coins `$`, the start `S` and the exit `E`.
#[derive(Hash)]
struct ThinIce {
    columns: usize,
    cells: Vec<char>,
}

/// The walker's cell, and a bit for each cell that has been stepped on.
type State = [u32; 2];

impl ThinIce {
    fn with_start(columns: usize, cells: Vec<char>) -> (Self, State) {
        let start = cells.iter().position(|&cell| cell == 'S').unwrap_or(0);
        (Self { columns, cells }, [start as u32, 1 << start])
    }
}

impl Definition for ThinIce {
    const NAME: &'static str = "thin-ice";
    const TITLE: &'static str = "Thin Ice";
    type State = State;

    fn read(input: &mut Input<'_>) -> Result<(Self, State), ParseError> {
        let (rows, columns) = (input.integer("rows", 1, 4)?, input.integer("columns", 2, 5)?);
        let cells = (0..rows * columns).map(|_| input.symbol(".~$SE"));
        let cells: Vec<char> = cells.collect::<Result<_, _>>()?;
        let count = |symbol| cells.iter().filter(|&&cell| cell == symbol).count();
        input.require(count('S') == 1 && count('E') == 1, "one S and one E")?;
        input.note("coins", count('$'));
        Ok(Self::with_start(columns, cells))
    }

    fn write(&self, _start: &State, out: &mut String) {
        *out += &format!("{} {}\n", self.cells.len() / self.columns, self.columns);
        for row in self.cells.chunks(self.columns) {
            out.extend(row.iter().chain(&['\n']));
        }
    }

    fn build(pick: &mut Choices<'_>) -> (Self, State) {
        let (rows, columns) = (pick.named("rows", 1, 4), pick.named("columns", 2, 5));
        let ground = |_| ['.', '.', '.', '$', '~'][pick.between(0, 4)];
        let mut cells: Vec<char> = (0..rows * columns).map(ground).collect();
        for mark in ['S', 'E'] {
            cells[pick.between(0, rows * columns - 1)] = mark;
        }
        Self::with_start(columns, cells)
    }

    fn moves(&self, &[at, broken]: &State, out: &mut Moves<State>) {
        let (row, column) = (at as usize / self.columns, at as usize % self.columns);
        for (name, down, right) in [("U", -1, 0), ("D", 1, 0), ("L", 0, -1), ("R", 0, 1)] {
            let Some(row) = row.checked_add_signed(down) else { continue };
            let Some(column) = column.checked_add_signed(right) else { continue };
            let to = row * self.columns + column;
            let is_ice = column < self.columns && self.cells.get(to).is_some_and(|&it| it != '~');
            if is_ice && broken >> to & 1 == 0 {
                out.add([to as u32, broken | 1 << to], name, ());
            }
        }
    }

    fn solved(&self, &[at, broken]: &State) -> bool {
        let is_left = |(cell, &symbol): (usize, &char)| symbol == '$' && broken >> cell & 1 == 0;
        self.cells[at as usize] == 'E' && !self.cells.iter().enumerate().any(is_left)
    }
}

fn main() -> std::process::ExitCode {
    hardcase_generator::run_puzzle::<ThinIce>(std::env::args_os())
}
