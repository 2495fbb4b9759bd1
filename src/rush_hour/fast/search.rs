//! Best-first search on bitboards, a layer at a time.
//!
//! A state's *estimate* is its distance from the start plus its [lower bound](super::road), so a
//! move raises it by 0, 1 or 2. A layer holds the states of one estimate. It is closed under moves
//! that raise nothing before any move seeds a later layer, and a move that raises it by two waits
//! for its turn. So a state is first met by a shortest path, and the first layer that holds a
//! clear road is the distance.

use std::cmp::Ordering;

use super::found::{Adder, Found, Node};
use super::lanes::{Lanes, State, Visit, move_between};
use super::road::Road;
use crate::rush_hour::{Board, Metric, Move, Vehicle};
use crate::{MemoryCap, Outcome};

/// No delay is this long, so with more moves to spare it need not be worked out.
const AMPLE: u32 = 1 << 11;

#[derive(Debug)]
pub(super) struct Search {
    metric: Metric,
    lanes: Lanes,
    found: Found,
    /// The seeds that wait for this layer, and for the next.
    waiting: [Vec<Node>; 2],
}

impl Search {
    pub(super) fn new(metric: Metric, memory: MemoryCap) -> Self {
        Self { metric, lanes: Lanes::new(), found: Found::new(memory), waiting: Default::default() }
    }

    /// How many states the last run found.
    pub(super) fn count(&self) -> usize {
        self.found.count()
    }

    #[cfg(feature = "fuzzing")]
    pub(super) fn lower_bound(&mut self, board: &Board, vehicles: &mut [Vehicle]) -> u32 {
        let start = self.lanes.load(board, vehicles);
        let road = Road::new(board, vehicles, self.metric);
        road.lower_bound(road.ahead(start)) + road.delay(start, road.ahead(start))
    }

    /// A shortest way for the red car to touch the edge, with only these vehicles on the board.
    pub(super) fn run(
        &mut self,
        board: &Board,
        vehicles: &mut [Vehicle],
        limit: u32,
    ) -> Outcome<Vec<Move>> {
        let start = self.lanes.load(board, vehicles);
        let road = Road::new(board, vehicles, self.metric);
        let clear = match (self.metric, self.found.restart(self.lanes.states)) {
            (Metric::Steps, true) => self.explore::<false, true>(start, &road, limit),
            (Metric::Steps, false) => self.explore::<false, false>(start, &road, limit),
            (Metric::Slides, true) => self.explore::<true, true>(start, &road, limit),
            (Metric::Slides, false) => self.explore::<true, false>(start, &road, limit),
        };
        clear.map(|clear| {
            let (path, mut vehicles) = (self.found.path_to(clear), vehicles.to_vec());
            let moves = path.windows(2).map(|pair| move_between(pair[0], pair[1], &mut vehicles));
            moves.chain(road.drive(road.ahead(self.found.state(clear)))).collect()
        })
    }

    /// Finds a state with a clear road, on a shortest solution.
    fn explore<const SLIDES: bool, const DENSE: bool>(
        &mut self,
        start: State,
        road: &Road,
        limit: u32,
    ) -> Outcome<usize> {
        self.waiting.iter_mut().for_each(Vec::clear);
        self.waiting[0].push(Node { state: start, parent: 0 });
        let (mut first, mut was_cut) = (0, false);
        for estimate in road.lower_bound(road.ahead(start))..=limit {
            for seed in self.waiting[0].drain(..) {
                self.found.adder::<DENSE>().add(seed);
            }
            if first == self.found.count() && self.waiting[1].is_empty() {
                return if was_cut { Outcome::BeyondLimit } else { Outcome::Unsolvable };
            }
            let mut end = first;
            while end < self.found.count() {
                if road.ahead(self.found.state(end)).blockers == 0 {
                    return Outcome::Solved(end);
                }
                if !self.expand::<SLIDES, DENSE, true>(road, end) {
                    return Outcome::OverBudget;
                }
                end += 1;
            }
            let spare = limit - estimate;
            if spare == 0 {
                break;
            }
            for index in first..end {
                let state = self.found.state(index);
                if spare < AMPLE && road.delay(state, road.ahead(state)) > spare {
                    was_cut = true;
                } else if !self.expand::<SLIDES, DENSE, false>(road, index) {
                    return Outcome::OverBudget;
                }
            }
            first = end;
            self.waiting.swap(0, 1);
        }
        Outcome::BeyondLimit
    }

    /// Makes the moves that reduce the bound if `CLOSING`, and else the others. Says whether
    /// the search is still within its cap.
    #[inline(always)]
    fn expand<const SLIDES: bool, const DENSE: bool, const CLOSING: bool>(
        &mut self,
        road: &Road,
        index: usize,
    ) -> bool {
        let state = self.found.state(index);
        let ahead = road.ahead(state);
        let sorter = Sorter::<SLIDES, DENSE, CLOSING> {
            parent: index as u32,
            stretch: ahead.stretch,
            on_stretch: state.cells.map(|cells| cells & ahead.stretch),
            now: self.found.adder(),
            later: &mut self.waiting[0],
        };
        let entering = if CLOSING { road.reducing(ahead) } else { [u64::MAX; 2] };
        self.lanes.each_move::<SLIDES>(state, entering, sorter);
        self.found.count() + self.waiting[0].len() + self.waiting[1].len() <= self.found.most
    }
}

/// Sorts the moves from one state by what they do to its lower bound.
struct Sorter<'a, const SLIDES: bool, const DENSE: bool, const CLOSING: bool> {
    parent: u32,
    stretch: u64,
    on_stretch: [u64; 2],
    now: Adder<'a, DENSE>,
    later: &'a mut Vec<Node>,
}

impl<const SLIDES: bool, const DENSE: bool, const CLOSING: bool> Visit
    for Sorter<'_, SLIDES, DENSE, CLOSING>
{
    #[inline(always)]
    fn visit<const AXIS: usize>(&mut self, state: State) {
        // A step of the red car, or any move across the road, covers or frees at most one cell of
        // the stretch. While the road is blocked, the red car needs one slide wherever it is.
        let (before, after) = (self.on_stretch[AXIS], state.cells[AXIS] & self.stretch);
        let change = match AXIS {
            0 if SLIDES => Ordering::Equal,
            0 => before.cmp(&after),
            _ => after.cmp(&before),
        };
        let node = Node { state, parent: self.parent };
        if !CLOSING && change.is_gt() {
            self.later.push(node);
        } else if !CLOSING || change.is_lt() {
            self.now.add(node);
        }
    }
}
