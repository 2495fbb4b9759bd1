//! Boards being made: drawn at random, changed a little, or listed one by one.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::sync::Arc;

use hardcase::Square;
use hardcase::rush_hour::{Board, Orientation, Rules, Vehicle};
use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use rustc_hash::FxHashMap;

use crate::base::seed::Random;

/// How often [`BoardBuilder::uniform`] tries each piece, on average.
const SWEEPS: usize = 12;

/// A vehicle or a wall in one place, as the bits `8 * row + column` of its cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Piece(u64);

impl Piece {
    fn of(cells: impl IntoIterator<Item = Square>) -> Self {
        Self(cells.into_iter().fold(0, |bits, cell| bits | 1 << (8 * cell.row + cell.column)))
    }

    fn is_wall(self) -> bool {
        self.0.is_power_of_two()
    }

    fn square(self) -> Square {
        let first = self.0.trailing_zeros() as u8;
        Square::new(first / 8, first % 8)
    }

    fn vehicle(self, id: u8) -> Vehicle {
        let in_a_row = self.0 >> self.0.trailing_zeros() & 2 != 0;
        let orientation = if in_a_row { Orientation::Horizontal } else { Orientation::Vertical };
        Vehicle { id, square: self.square(), orientation, length: self.0.count_ones() as u8 }
    }
}

/// A valid board whose vehicles have no names.
#[derive(Clone, Debug)]
struct Draft {
    red: Piece,
    others: Vec<Piece>,
    cells: u64,
    walls: u32,
}

impl Draft {
    fn new(red: Piece) -> Self {
        Self { red, others: Vec::new(), cells: red.0, walls: 0 }
    }

    fn of(board: &Board) -> Self {
        let mut draft = Self::new(Piece::of(board.red().cells()));
        let vehicles = board.vehicles()[1..].iter().map(|vehicle| Piece::of(vehicle.cells()));
        let walls = board.walls().iter().map(|&wall| Piece::of([wall]));
        vehicles.chain(walls).for_each(|piece| draft.push(piece));
        draft
    }

    fn push(&mut self, piece: Piece) {
        self.others.push(piece);
        self.cells |= piece.0;
        self.walls += u32::from(piece.is_wall());
    }

    fn remove(&mut self, index: usize) {
        let piece = self.others.swap_remove(index);
        self.cells ^= piece.0;
        self.walls -= u32::from(piece.is_wall());
    }

    fn move_red(&mut self, to: Piece) {
        if (self.cells ^ self.red.0) & to.0 == 0 {
            self.cells ^= self.red.0 ^ to.0;
            self.red = to;
        }
    }
}

/// Makes boards that some rules admit. They come in their canonical spelling.
pub(super) struct BoardBuilder {
    rules: Rules,
    reds: Vec<Piece>,
    /// Every place for a vehicle, and for a wall if any is allowed.
    pieces: Vec<Piece>,
    /// The most vehicles on a board, the red car included.
    pub(super) most_vehicles: u32,
}

impl BoardBuilder {
    /// The builder for these rules. Each thread keeps its latest, since boards come one at a time.
    pub(super) fn of(rules: Rules) -> Arc<Self> {
        thread_local!(static LATEST: Cell<Option<Arc<BoardBuilder>>> = const { Cell::new(None) });
        let kept = LATEST.take().filter(|builder| builder.rules == rules);
        let builder = kept.unwrap_or_else(|| Arc::new(Self::new(rules)));
        LATEST.set(Some(Arc::clone(&builder)));
        builder
    }

    fn new(rules: Rules) -> Self {
        let side = rules.side();
        let mut pieces = Vec::new();
        for square in Square::all(side) {
            for orientation in [Orientation::Horizontal, Orientation::Vertical] {
                let vehicles = [2, 3].map(|length| Vehicle { id: 0, square, orientation, length });
                let fitting = vehicles.iter().filter(|it| it.cells().all(|cell| cell.is_on(side)));
                pieces.extend(fitting.map(|vehicle| Piece::of(vehicle.cells())));
            }
            pieces.extend((rules.max_walls() > 0).then(|| Piece::of([square])));
        }
        let reds = (0..side - 1).map(|column| Piece(3 << (8 * rules.exit_row() + column)));
        let room = u32::from(side * side / 2);
        let most_vehicles = rules.max_vehicles().map_or(room, |most| most.min(room));
        Self { rules, reds: reds.collect(), pieces, most_vehicles }
    }

    fn allows(&self, draft: &Draft, piece: Piece, vehicles: u32) -> bool {
        draft.cells & piece.0 == 0
            && match piece.is_wall() {
                true => draft.walls < self.rules.max_walls(),
                false => draft.others.len() as u32 - draft.walls + 1 < vehicles,
            }
    }

    fn board(&self, draft: &Draft) -> Board {
        let (walls, mut others): (Vec<Piece>, Vec<Piece>) =
            draft.others.iter().partition(|piece| piece.is_wall());
        others.sort_unstable_by_key(|piece| piece.square());
        let vehicles =
            (1..).zip([draft.red].into_iter().chain(others)).map(|(id, it)| it.vehicle(id));
        let walls = walls.into_iter().map(Piece::square).collect();
        Board::new(self.rules, vehicles.collect(), walls).expect("a draft is valid")
    }

    /// One of the boards with at most so many vehicles, each very nearly as likely as another.
    ///
    /// Each step picks a piece, and adds it if it fits or takes it away if it is there. A step is
    /// as likely as its reverse, so the walk settles on the uniform distribution.
    pub(super) fn uniform(&self, vehicles: u32, random: &mut Random) -> Board {
        let mut draft = Draft::new(self.reds[random.random_range(0..self.reds.len())]);
        // The red car seldom finds room, so it gets three times the tries.
        let choices = self.pieces.len() + 3 * self.reds.len();
        for _ in 0..SWEEPS * choices {
            let choice = random.random_range(0..choices);
            match self.pieces.get(choice) {
                None => draft.move_red(self.reds[choice % self.reds.len()]),
                Some(&piece) if self.allows(&draft, piece, vehicles) => draft.push(piece),
                Some(piece) if draft.cells & piece.0 != piece.0 => {}
                Some(piece) => {
                    if let Some(index) = draft.others.iter().position(|other| other == piece) {
                        draft.remove(index);
                    }
                }
            }
        }
        self.board(&draft)
    }

    /// The board with up to two pieces taken away and up to two added, or the red car moved.
    pub(super) fn changed(&self, board: &Board, vehicles: u32, random: &mut Random) -> Board {
        const REMOVED_AND_ADDED: [(u8, u8); 10] =
            [(0, 0), (0, 1), (0, 1), (1, 0), (1, 1), (1, 1), (1, 1), (1, 1), (1, 2), (2, 2)];
        let mut draft = Draft::of(board);
        let (mut removed, added) = REMOVED_AND_ADDED[random.random_range(0..10)];
        if (removed, added) == (0, 0) {
            draft.move_red(self.reds[random.random_range(0..self.reds.len())]);
        } else if !self.pieces.iter().any(|&piece| self.allows(&draft, piece, vehicles)) {
            removed = removed.max(1);
        }
        for _ in 0..draft.others.len().min(removed.into()) {
            draft.remove(random.random_range(0..draft.others.len()));
        }
        for _ in 0..added {
            let mut fitting = self.pieces.clone();
            fitting.retain(|&piece| self.allows(&draft, piece, vehicles));
            fitting.choose(random).into_iter().for_each(|&piece| draft.push(piece));
        }
        self.board(&draft)
    }

    /// The board with one piece less, unless only the red car is left.
    pub(super) fn thinned(&self, board: &Board, random: &mut Random) -> Option<Board> {
        let mut draft = Draft::of(board);
        let pieces = Some(draft.others.len()).filter(|&pieces| pieces > 0)?;
        draft.remove(random.random_range(0..pieces));
        Some(self.board(&draft))
    }

    /// Visits every board once, in an order that `random` chooses.
    pub(super) fn each_board(
        &self,
        random: &mut Random,
        visit: &mut dyn FnMut(Board) -> ControlFlow<()>,
    ) {
        let (mut reds, mut pieces) = (self.reds.clone(), self.pieces.clone());
        reds.shuffle(random);
        pieces.shuffle(random);
        let _ = reds.iter().try_for_each(|&red| self.extend(&mut Draft::new(red), &pieces, visit));
    }

    fn extend(
        &self,
        draft: &mut Draft,
        pieces: &[Piece],
        visit: &mut dyn FnMut(Board) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        for (index, &piece) in pieces.iter().enumerate() {
            if self.allows(draft, piece, self.most_vehicles) {
                draft.push(piece);
                self.extend(draft, &pieces[index + 1..], visit)?;
                draft.remove(draft.others.len() - 1);
            }
        }
        visit(self.board(draft))
    }

    /// How many boards there are, solvable or not. It saturates.
    pub(super) fn count_boards(&self) -> u64 {
        // Going through the cells in order, only the covered cells ahead matter, and what is used.
        let starts = self.reds.iter().map(|red| ((red.0, 1, 0), 1));
        let mut ways: FxHashMap<(u64, u32, u32), u64> = starts.collect();
        for square in Square::all(self.rules.side()) {
            let here = self.pieces.iter().filter(|piece| piece.square() == square);
            let here: Vec<&Piece> = here.collect();
            let behind = Piece::of([square]).0;
            for ((cells, vehicles, walls), count) in std::mem::take(&mut ways) {
                let placed = here.iter().filter(|piece| piece.0 & cells == 0).map(|piece| {
                    let wall = u32::from(piece.is_wall());
                    (cells | piece.0, vehicles + 1 - wall, walls + wall)
                });
                for (cells, vehicles, walls) in placed.chain([(cells, vehicles, walls)]) {
                    if vehicles <= self.most_vehicles && walls <= self.rules.max_walls() {
                        let sum = ways.entry((cells & !behind, vehicles, walls)).or_default();
                        *sum = sum.saturating_add(count);
                    }
                }
            }
        }
        ways.into_values().fold(0, u64::saturating_add)
    }
}

/// Whether nothing that can never leave the exit row stands before the red car.
pub(super) fn exit_can_clear(board: &Board) -> bool {
    let red = board.red().square;
    let lying = board.vehicles().iter().filter(|it| it.orientation == Orientation::Horizontal);
    let mut fixed = lying.map(|vehicle| &vehicle.square).chain(board.walls());
    !fixed.any(|square| square.row == red.row && square.column > red.column)
}
