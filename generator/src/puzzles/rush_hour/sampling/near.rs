//! Boards that are common enough to be found from random ones: near ones and unsolvable ones.

use hardcase::rush_hour::census::Explorer;
use hardcase::rush_hour::{Board, Fast, Rules, RushHour};
use hardcase::{MemoryCap, Outcome, Puzzle, Solver};
use rand::Rng;

use super::board_builder::{BoardBuilder, exit_can_clear};
use super::{DRAWING, Found};
use crate::base::parallel;
use crate::base::seed::{Random, Seed};

/// A climb gives up after so many changes.
const CHANGES: u32 = 150;
/// Or after so much work, which only boards with very many states take.
const MOST_CLIMBING: u64 = 20 * SOLVING_IN_VAIN;
/// A board may be so much too far, and is then moved along its solution.
const OVERSHOOT: u32 = 2;
/// A board that needs more memory than this is passed over. The reference would crawl on it.
const SEARCH_MEMORY: MemoryCap = MemoryCap::from_mib(1);
/// What a search on 6×6 counts as, since the solver does not tell its states. See [`weight`].
const SOLVING: u64 = 300;
const SOLVING_IN_VAIN: u64 = 10_000;
/// An unsolvable board with a larger cluster is passed over, for the same reason.
const LARGEST_CLUSTER: usize = 5000;

/// How many times as much a search counts as on a larger board.
fn weight(rules: Rules) -> u64 {
    u64::from(rules.side().max(6) - 5).pow(2)
}

/// Runs attempts, each of which may bring a board and tells its work, until `found` is full or
/// `budget` is spent. The sizes of the batches do not depend on the threads.
fn gather<Tools>(
    found: &mut Found,
    budget: u64,
    seed: Seed,
    tools: impl Fn() -> Tools + Sync,
    attempt: impl Fn(&mut Tools, &mut Random) -> (Option<Board>, u64) + Sync,
) {
    let (mut spent, mut attempts, mut barren) = (0, 0u64, 0);
    // Where every attempt fails or repeats, another method is needed.
    while found.missing() > 0 && spent < budget && barren < 64 {
        let batch = (found.missing() as u64).min(2 + attempts).min(32);
        let seeds: Vec<Seed> =
            (attempts..attempts + batch).map(|index| seed.child(index)).collect();
        let results =
            parallel::map_with(&seeds, &tools, |tools, seed| attempt(tools, &mut seed.random()));
        attempts += batch;
        for (board, work) in results {
            spent += work;
            barren = if board.is_some_and(|board| found.add(board)) { 0 } else { barren + 1 };
        }
    }
}

/// Adds boards at `distance`, each with at least `fewest` vehicles allowed to it.
pub(super) fn at_distance(
    rules: Rules,
    distance: u32,
    fewest: u32,
    found: &mut Found,
    budget: u64,
    seed: Seed,
) {
    let builder = BoardBuilder::of(rules);
    let solver = || Fast::new(rules, SEARCH_MEMORY);
    gather(found, budget, seed, solver, |solver, random| {
        let most = builder.most_vehicles;
        let vehicles = random.random_range(fewest.min(most)..=most);
        let (board, work) = climb(&builder, solver, distance, vehicles, random);
        (board, work * weight(rules))
    });
}

/// Changes a random board, keeping each change that brings it no nearer, until it is far enough.
fn climb(
    builder: &BoardBuilder,
    solver: &mut Fast,
    distance: u32,
    vehicles: u32,
    random: &mut Random,
) -> (Option<Board>, u64) {
    let mut best: Option<(Board, usize)> = None;
    let mut work = 0;
    for _ in 0..CHANGES {
        if work > MOST_CLIMBING {
            break;
        }
        let board = match &best {
            Some((board, _)) => builder.changed(board, vehicles, random),
            None => {
                work += DRAWING;
                builder.uniform(vehicles, random)
            }
        };
        if !exit_can_clear(&board) {
            continue;
        }
        work += SOLVING;
        match solver.solve(&board, Some(distance.saturating_add(OVERSHOOT))) {
            Outcome::Solved(moves) if moves.len() >= distance as usize => {
                let surplus = &moves[..moves.len() - distance as usize];
                let moved = surplus.iter().try_fold(board, |board, step| {
                    let mut neighbours = RushHour::neighbours(solver.rules(), &board).into_iter();
                    neighbours.find(|(other, _)| other == step).map(|(_, board)| board)
                });
                return (moved.as_ref().map(RushHour::canonical), work);
            }
            Outcome::Solved(moves) if best.as_ref().is_none_or(|best| moves.len() >= best.1) => {
                best = Some((board, moves.len()));
            }
            Outcome::Solved(_) => {}
            Outcome::BeyondLimit | Outcome::Unsolvable => work += 4 * SOLVING,
            Outcome::OverBudget => work += SOLVING_IN_VAIN,
        }
    }
    (None, work)
}

/// Adds unsolvable boards. Most have a vehicle lying before the red car, which shows at a glance,
/// so every other attempt takes none of those.
pub(super) fn unsolvable(rules: Rules, found: &mut Found, budget: u64, seed: Seed) {
    let builder = BoardBuilder::of(rules);
    let tools = || (Explorer::new(rules), Fast::new(rules, MemoryCap::from_bytes(1 << 17)));
    gather(found, budget, seed, tools, |(explorer, quick), random| {
        let subtle: bool = random.random();
        let most = builder.most_vehicles;
        let vehicles = random.random_range(most.min(2)..=most);
        let mut work = 0;
        for _ in 0..CHANGES {
            let board = builder.uniform(vehicles, random);
            work += DRAWING;
            if subtle && !exit_can_clear(&board) {
                continue;
            }
            // Most boards are solvable in a few moves, which is far cheaper to see.
            work += SOLVING * weight(rules);
            if let Outcome::Solved(_) = quick.distance(&board, None) {
                continue;
            }
            match explorer.cluster(&board, LARGEST_CLUSTER) {
                Some(cluster) if cluster.hardest().is_none() => {
                    return (Some(board), work + cluster.size() as u64);
                }
                Some(cluster) => work += 2 * cluster.size() as u64,
                None => work += LARGEST_CLUSTER as u64,
            }
            if work > 20 * LARGEST_CLUSTER as u64 {
                break;
            }
        }
        (None, work)
    });
}
